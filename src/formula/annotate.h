/* What follows from a formula's tree alone: the table of each lookup, and how each cell is taken.
 */
#ifndef GCSOLVE_FORMULA_ANNOTATE_H
#define GCSOLVE_FORMULA_ANNOTATE_H

#include "formula/syntax.h"

#include <assert.h>

/* Sets `open`, `view` and a lookup's `further` throughout. It fails as syntax_parse does. */
bool annotate(struct node *root, struct span *place, struct diagnostic *diagnostic);

/* Which side of one of a lookup's equalities, 0 or 1, reads its table. */
static inline int key_side(const struct node *lookup, const struct node *equality) {
    return !(equality->first->open >> lookup->further & 1);
}

static inline struct node *side_of(const struct node *equality, int side) {
    assert(equality->first && equality->first->next);
    return side ? equality->first->next : equality->first;
}

#endif
