/* A plan cut into segments of casts, each with where the fight stands at its end. Every figure
 * comes from the replayer, so the cost follows the plan as written, not its number of casts. */
#ifndef GCSOLVE_VIEW_PLAN_SEGMENT_H
#define GCSOLVE_VIEW_PLAN_SEGMENT_H

#include "rules/replay.h"

/* Of a larger group, only the totals and the first targets that a step hits are kept. */
enum { SEGMENT_TARGETS = 6 };

struct plan_segment {
    wide first, last;             /* casts and waits, counted from 1 */
    const struct plan_item *step; /* what all of them are; NULL if they differ */
    wide rounds;                  /* if not 0: so many more rounds of the `period` casts before */
    wide period;
    int depth;            /* how many repeated groups it lies in */
    decimal start, end;   /* where time does not count, each cast takes one unit */
    decimal wait;         /* the idle time before and between its casts */
    decimal damage;       /* of these casts, overkill included */
    decimal passive;      /* of ticks and autos since the segment before */
    decimal dealt, spent; /* damage and mana since the start of the fight */
    decimal pool;         /* the mana left; only from a trace */
    int alive;
    decimal left_in_all;               /* HP; this and the next two mean nothing in burst */
    decimal left[SEGMENT_TARGETS];     /* of the scenario's first targets */
    decimal hit_left[SEGMENT_TARGETS]; /* of the step's first targets */
};

/* They follow each other without a gap, from the first cast on. */
struct plan_segments {
    struct plan_segment *items;
    int count;
};

/* A plan, played once for all that is shown of it. Under chance, each cast deals its median. */
struct playback {
    const struct scenario *scenario;
    const struct plan *plan;
    const decimal *typical_hits; /* NULL in a kind without chance */
    const struct trace *trace;   /* NULL unless it is played cast by cast */
    struct tally tally;          /* of the whole plan */
    bool is_timed;               /* false if it is too long or intricate for that */
};

/* The plan's casts must be legal, though they need not finish the fight. */
struct playback playback_of(struct arena *arena, const struct scenario *scenario,
                            const struct plan *plan);

/* In both functions, the segments end early if the plan is too intricate to time, or a total
 * overflows. */

/* The first `most` casts, one by one. */
struct plan_segments plan_segments_opening(struct arena *arena, const struct playback *playback,
                                           int most);

/* The whole plan in at most OUTLINE_SEGMENTS_MAX segments: a short one cast by cast, a long one
 * with its repeats folded and, if that is not enough, with its middle as one segment. */
enum { OUTLINE_SEGMENTS_MAX = 48 };
struct plan_segments plan_segments_outline(struct arena *arena, const struct playback *playback);

#endif
