/* What both timelines draw of a plan: its opening casts, and the skills that matter most. */
#ifndef GCSOLVE_VIEW_SUMMARY_H
#define GCSOLVE_VIEW_SUMMARY_H

#include "view/stretch.h"

enum { SUMMARY_SKILLS_MAX = 16 };

struct summary {
    struct tally tally; /* of the whole plan */
    decimal damage;     /* of the whole plan, overkill included */
    struct stretches opening;
    bool whole;                     /* the opening is all of the plan */
    decimal length;                 /* of the time axis */
    int skills[SUMMARY_SKILLS_MAX]; /* all, or those that deal the most; in the scenario's order */
    int skill_count;
};

/* The plan's casts must be legal. The opening is empty if the plan is, or cannot be timed. */
struct summary summary_of(struct arena *arena, const struct scenario *scenario,
                          const struct plan *plan, int opening_casts);

/* The HP of all targets, in any kind but burst. */
decimal total_hp(const struct scenario *scenario);

#endif
