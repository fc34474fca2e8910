/* Which cell of which table a name in a formula means. */
#ifndef GCSOLVE_FORMULA_LOOKUP_H
#define GCSOLVE_FORMULA_LOOKUP_H

#include "formula/program.h"

enum lookup { LOOKUP_FOUND, LOOKUP_ABSENT, LOOKUP_FAILED };

/* Finds the name among the headers, of one table if it has a prefix. LOOKUP_FAILED is for one that
 * is there twice. */
enum lookup lookup_header(struct arena *arena, const struct program *program,
                          const struct node *name, struct slot *slot,
                          struct diagnostic *diagnostic);

/* Whether a table gives the column; `slot` is set either way. */
bool lookup_column(const struct program *program, enum column column, struct slot *slot);

/* Words the diagnostic for a name that formula number `current` cannot know, and returns false. */
bool lookup_fail(struct arena *arena, const struct program *program, int current,
                 const struct node *name, struct diagnostic *diagnostic);

/* Whether --ignore names the header. */
bool lookup_is_ignored(struct arena *arena, const struct request *request, struct span name);

#endif
