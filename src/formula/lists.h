/* The functions of formulas that build a list or look into one. */
#ifndef GCSOLVE_FORMULA_LISTS_H
#define GCSOLVE_FORMULA_LISTS_H

#include "formula/scope.h"

/* These are parts of `evaluate`. */
bool evaluate_has(struct scope *scope, const struct node *node, struct cursor *cursor, bool *truth);
bool evaluate_item(struct scope *scope, const struct node *node, struct cursor *cursor,
                   struct atom *result);
bool evaluate_chain(struct scope *scope, const struct node *node, struct cursor *cursor,
                    struct atom *result);

/* The value of a `repeat`, in `keep`; or NULL with a diagnostic. */
const struct value *list_repeat(struct scope *scope, const struct node *node);

/* Says that the node's value is past LIST_MAX, LIST_ATOMS_MAX or LIST_BYTES_MAX. Returns false. */
bool list_refuse_size(struct scope *scope, const struct node *node);

#endif
