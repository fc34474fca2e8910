/* The operators and functions. They work on one item of each list, and one hit of each chain. */
#ifndef GCSOLVE_FORMULA_EVALUATE_H
#define GCSOLVE_FORMULA_EVALUATE_H

#include "formula/scope.h"

/* Which item and hit are being worked out, and how many of each the values read so far have. */
struct cursor {
    int item, hit;
    int items, hits;
    bool of_targets;
};

/* A large number in `result` lives in the scope's scratch arena. */
bool evaluate(struct scope *scope, const struct node *node, struct cursor *cursor,
              struct atom *result);

/* Whether the value of `node` counts as true: a number other than 0, "true" or "yes". */
bool atom_truth(struct scope *scope, const struct node *node, const struct atom *atom, bool *truth);

/* Words a diagnostic as the node's text and then `fault`, and returns false. */
bool evaluate_fail(struct scope *scope, const struct node *node, const char *fault);

/* The same for a value that is not `wanted`, such as "a number". */
bool evaluate_refuse(struct scope *scope, const struct node *node, const struct atom *atom,
                     const char *wanted);

#endif
