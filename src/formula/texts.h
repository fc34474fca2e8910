/* The functions of formulas that build text or look into it. */
#ifndef GCSOLVE_FORMULA_TEXTS_H
#define GCSOLVE_FORMULA_TEXTS_H

#include "formula/scope.h"

/* A node's value as text, with any white space around it. It may lie in the scratch arena. */
bool evaluate_text(struct scope *scope, const struct node *node, struct cursor *cursor,
                   struct span *text);

/* An atom for a message. */
struct quoted atom_quote(const struct atom *atom);

/* These are parts of `evaluate`. */
bool evaluate_join(struct scope *scope, const struct node *node, struct cursor *cursor,
                   struct atom *result);
bool evaluate_number(struct scope *scope, const struct node *node, struct cursor *cursor,
                     struct atom *result);
bool evaluate_contains(struct scope *scope, const struct node *node, struct cursor *cursor,
                       struct atom *result);

/* Works `other` into `result`, for a sum or difference in which one of them is no number. */
bool add_to_roll(struct scope *scope, const struct node *node, const struct atom *other,
                 struct atom *result);

/* The offset of the first `part`, or SIZE_MAX. */
size_t text_find(struct span text, struct span part);

#endif
