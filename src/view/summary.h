/* What both timelines draw of a plan: its opening casts, and the skills that matter most. */
#ifndef GCSOLVE_VIEW_SUMMARY_H
#define GCSOLVE_VIEW_SUMMARY_H

#include "view/plan_segment.h"

/* What a timeline draws in its lanes: intervals of time, by type and skill. The last two belong to
 * no skill, and come only from a trace. A wait is time that is neither spent casting nor forced by
 * the global cooldown. */
enum interval_type {
    INTERVAL_CAST,
    INTERVAL_COOLDOWN,
    INTERVAL_BUFF,
    INTERVAL_DOT,
    INTERVAL_GCD,
    INTERVAL_WAIT
};
enum { INTERVAL_NO_SKILL = -1 };

struct interval {
    enum interval_type type;
    int skill;
    decimal start, end;
};

/* Those of one type and skill are in order. */
struct intervals {
    struct interval *items;
    int count;
};

/* The next interval of the type and skill after `interval`, or the first after NULL. NULL if none
 * is. */
const struct interval *intervals_next(struct intervals intervals, const struct interval *interval,
                                      enum interval_type type, int skill);

/* The time that those intervals cover, up to `length`. */
decimal intervals_uptime(struct intervals intervals, enum interval_type type, int skill,
                         decimal length);

enum { SUMMARY_SKILLS_MAX = 16 };

struct summary {
    struct tally tally;        /* of the whole plan */
    decimal damage;            /* of the whole plan, overkill included */
    const struct trace *trace; /* of the whole plan, if it is played cast by cast; else NULL */
    struct plan_segments opening;
    struct intervals intervals;
    bool whole;                     /* the opening is all of the plan */
    decimal length;                 /* of the time axis */
    int skills[SUMMARY_SKILLS_MAX]; /* all, or those that deal the most; in the scenario's order */
    int skill_count;
};

/* The opening is empty if the plan is, or cannot be timed. */
struct summary summary_of(struct arena *arena, const struct playback *playback, int opening_casts);

/* Whether the trace's levels follow a pool that is drawn on. */
static inline bool summary_has_pool(const struct summary *summary,
                                    const struct scenario *scenario) {
    return summary->trace && summary->trace->level_count > 0 && scenario->player.mana != NO_LIMIT &&
           summary->tally.spent > 0;
}

/* What the auto-attack has done; NULL if it has dealt nothing. */
const struct trace_source *summary_auto(const struct summary *summary,
                                        const struct scenario *scenario);

/* The HP of all targets, in a kind that kills. */
decimal total_hp(const struct scenario *scenario);

#endif
