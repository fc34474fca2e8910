#include "view/marks.h"

/* A cast has itself, a cooldown, a global one and a wait before it, and starts a buff and a dot. */
enum { MARKS_PER_CAST = 6 };

static void add_mark(struct marks *marks, enum mark_type type, int skill, decimal start,
                     decimal end) {
    if (end > start || type == MARK_CAST)
        marks->items[marks->count++] = (struct mark){type, skill, start, end};
}

struct marks marks_of(struct arena *arena, const struct scenario *scenario,
                      struct plan_segments opening, const struct trace *trace, decimal length) {
    int room = MARKS_PER_CAST * opening.count + 1;
    struct marks marks = {ARENA_NEW(arena, struct mark, room), 0};
    decimal busy_until = 0;
    for (int i = 0; i < opening.count; i++) {
        const struct plan_segment *cast = &opening.items[i];
        if (plan_is_wait(cast->step))
            continue;
        int skill = cast->step->skill;
        const struct skill *rules = &scenario->player.skills[skill];
        add_mark(&marks, MARK_CAST, skill, cast->start, cast->end);
        /* With charges, a cooldown need not start at the cast, nor stop the next. */
        if (rules->cooldown > rules->cast &&
            (!trace || scenario->player.extras[skill].charges == 1))
            add_mark(&marks, MARK_COOLDOWN, skill, cast->start, cast->start + rules->cooldown);
        if (!trace)
            continue;
        decimal gcd_end = cast->start + scenario->player.extras[skill].gcd;
        add_mark(&marks, MARK_GCD, MARK_NO_SKILL, cast->start, gcd_end);
        add_mark(&marks, MARK_WAIT, MARK_NO_SKILL, busy_until, cast->start);
        busy_until = wide_max(busy_until, wide_max(cast->end, gcd_end));
    }
    if (trace)
        add_mark(&marks, MARK_WAIT, MARK_NO_SKILL, busy_until, length);
    for (int i = 0; trace && i < trace->span_count && marks.count < room; i++) {
        const struct trace_span *span = &trace->spans[i];
        add_mark(&marks, span->is_dot ? MARK_DOT : MARK_BUFF, span->skill, span->start,
                 wide_min(span->end, length));
    }
    return marks;
}

const struct mark *marks_next(struct marks marks, const struct mark *mark, enum mark_type type,
                              int skill) {
    for (mark = mark ? mark + 1 : marks.items; mark < marks.items + marks.count; mark++)
        if (mark->type == type && mark->skill == skill)
            return mark;
    return NULL;
}

decimal marks_uptime(struct marks marks, enum mark_type type, int skill, decimal length) {
    decimal uptime = 0;
    for (const struct mark *mark = NULL; (mark = marks_next(marks, mark, type, skill));)
        uptime += wide_max(0, wide_min(mark->end, length) - mark->start);
    return uptime;
}
