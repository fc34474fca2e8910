/* The rows that --add-skill adds to the skill table. */
#ifndef GCSOLVE_KITS_ADDED_SKILLS_H
#define GCSOLVE_KITS_ADDED_SKILLS_H

#include "kits/table.h"

/* Appends the request's added skills to the table, whose header gains the cells that it lacks. */
bool added_skills_append(struct whole_table *table, struct arena *arena,
                         const struct request *request, struct diagnostic *diagnostic);

/* Warns of each new header that nothing reads. */
void added_skills_write_notes(const struct whole_table *table, struct diagnostics *notes);

/* Text with its numbers' decimal marks changed. The points of a range such as 1..3 stay. */
struct span with_decimal_mark(struct arena *arena, struct span text, char from, char to);

#endif
