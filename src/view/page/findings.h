/* What the page opens with: what a designer would otherwise have to read off the heat map. */
#ifndef GCSOLVE_VIEW_PAGE_FINDINGS_H
#define GCSOLVE_VIEW_PAGE_FINDINGS_H

#include "view/page/matchups.h"

/* The skills of one kit, and whether any plan uses each. A zeroed struct is empty. */
struct kit_skills {
    struct array skills;  /* of struct entry_skill */
    struct results names; /* their size has a bound, past which skills are left out */
};

void kit_skills_merge(struct kit_skills *kit, const struct entry *entry);
void kit_skills_free(struct kit_skills *kit);

/* The matchups must be ranked. `skills` are those of the rows without a kit, and then each kit's.
 */
void findings_write(struct text *page, struct matchups *matchups, const struct kit_skills *skills);

#endif
