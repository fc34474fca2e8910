#include "rules/trace.h"

#include <string.h>

struct trace *trace_new(struct arena *arena, int skill_count, enum trace_detail detail) {
    struct trace *trace = ARENA_NEW(arena, struct trace, 1);
    *trace = (struct trace){.arena = arena,
                            .detail = detail,
                            .sources = ARENA_ZERO(arena, struct trace_source, skill_count + 1)};
    return trace;
}

static bool keeps_moments(const struct trace *trace) {
    return trace && trace->detail == TRACE_MOMENTS;
}

/* `items`, or a larger copy, with room for one more than `count`. The room is a power of two. */
static void *make_room(struct arena *arena, void *items, int count, size_t size) {
    if ((count & (count - 1)) != 0)
        return items;
    if (count == 0)
        return arena_take(arena, 1, size);
    return memcpy(arena_take(arena, 2 * (size_t)count, size), items, (size_t)count * size);
}

void trace_add_step(struct trace *trace, struct trace_step step) {
    if (!keeps_moments(trace))
        return;
    trace->steps = make_room(trace->arena, trace->steps, trace->step_count, sizeof step);
    trace->steps[trace->step_count++] = step;
}

void trace_add_level(struct trace *trace, struct trace_level level) {
    if (!keeps_moments(trace))
        return;
    int count = trace->level_count;
    if (count > 0 && trace->levels[count - 1].dealt == level.dealt &&
        trace->levels[count - 1].pool == level.pool)
        return;
    trace->levels = make_room(trace->arena, trace->levels, count, sizeof level);
    trace->levels[trace->level_count++] = level;
}

void trace_add_span(struct trace *trace, struct trace_span span) {
    if (!keeps_moments(trace))
        return;
    struct trace_source *source = &trace->sources[span.skill];
    int *latest = span.is_dot ? &source->dot_span : &source->buff_span;
    if (*latest > 0 && trace->spans[*latest - 1].end >= span.start) {
        struct trace_span *running = &trace->spans[*latest - 1];
        if (!span.is_dot) {
            running->end = span.end;
            return;
        }
        running->end = span.start;
    }
    trace->spans = make_room(trace->arena, trace->spans, trace->span_count, sizeof span);
    trace->spans[trace->span_count++] = span;
    *latest = trace->span_count;
}

void trace_finish(struct trace *trace, decimal end, decimal dealt) {
    trace->end = end;
    trace->dealt = dealt;
    for (int i = 0; i < trace->span_count; i++)
        trace->spans[i].end = wide_min(trace->spans[i].end, end);
}
