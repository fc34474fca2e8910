/* What a timeline draws in its lanes: stretches of time, by type and skill. */
#ifndef GCSOLVE_VIEW_MARKS_H
#define GCSOLVE_VIEW_MARKS_H

#include "view/plan_segment.h"

/* The last two belong to no skill, and come only from a trace. A wait is time that is neither
 * spent casting nor forced by the global cooldown. */
enum mark_type { MARK_CAST, MARK_COOLDOWN, MARK_BUFF, MARK_DOT, MARK_GCD, MARK_WAIT };
enum { MARK_NO_SKILL = -1 };

struct mark {
    enum mark_type type;
    int skill;
    decimal start, end;
};

/* Those of one type and skill are in order. */
struct marks {
    struct mark *items;
    int count;
};

/* The marks of an opening, up to `length`. `trace` may be NULL. */
struct marks marks_of(struct arena *arena, const struct scenario *scenario,
                      struct plan_segments opening, const struct trace *trace, decimal length);

/* The next mark of the type and skill after `mark`, or the first after NULL. NULL if none is. */
const struct mark *marks_next(struct marks marks, const struct mark *mark, enum mark_type type,
                              int skill);

/* The time that those marks cover, up to `length`. */
decimal marks_uptime(struct marks marks, enum mark_type type, int skill, decimal length);

#endif
