/* `lookup` and `cell`: the rows of a --table, and cells under a computed header. */
#ifndef GCSOLVE_FORMULA_LOOKUP_H
#define GCSOLVE_FORMULA_LOOKUP_H

#include "formula/scope.h"

/* The cell that a name means in the table; or less than 0, with a diagnostic. */
int further_find(struct arena *arena, const struct further_table *table, struct span name,
                 struct diagnostic *diagnostic);

/* An index for each lookup of the scope's program, by its node's `name`, in `keep`. */
const struct lookup_index **lookups_index(struct scope *scope);

/* These are parts of `evaluate`. */
bool evaluate_lookup(struct scope *scope, const struct node *node, struct cursor *cursor,
                     struct atom *result);
bool evaluate_field(struct scope *scope, const struct node *node, struct cursor *cursor,
                    struct atom *result);
bool evaluate_cell(struct scope *scope, const struct node *node, struct cursor *cursor,
                   struct atom *result);

#endif
