#include "view/summary.h"

/* A cast has itself, a cooldown, a global one and a wait before it, and starts a buff and a dot. */
enum { MARKS_PER_CAST = 6 };

static void add_mark(struct marks *marks, enum mark_type type, int skill, decimal start,
                     decimal end) {
    if (end > start || type == MARK_CAST)
        marks->items[marks->count++] = (struct mark){type, skill, start, end};
}

/* The marks of an opening, up to `length`. `trace` may be NULL. */
static struct marks marks_of(struct arena *arena, const struct scenario *scenario,
                             struct plan_segments opening, const struct trace *trace,
                             decimal length) {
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

/* Takes each skill in turn, and when there is no room drops the one that has dealt the least. */
static void choose_skills(const struct scenario *scenario, struct summary *summary) {
    const decimal *damage = summary->tally.skill_damage;
    int *chosen = summary->skills;
    for (int skill = 0; skill < scenario->player.skill_count; skill++) {
        if (scenario->player.skill_count > SUMMARY_SKILLS_MAX &&
            summary->tally.skill_casts[skill] == 0)
            continue;
        if (summary->skill_count == SUMMARY_SKILLS_MAX) {
            int least = 0;
            for (int i = 1; i < SUMMARY_SKILLS_MAX; i++)
                if (damage[chosen[i]] <= damage[chosen[least]])
                    least = i;
            if (damage[skill] <= damage[chosen[least]])
                continue;
            summary->skill_count--;
            for (int i = least; i < summary->skill_count; i++)
                chosen[i] = chosen[i + 1];
        }
        chosen[summary->skill_count++] = skill;
    }
}

static decimal axis_length(const struct scenario *scenario, const struct summary *summary) {
    if (summary->whole && !kind_kills(scenario->kind))
        return scenario->time;
    if (summary->whole && summary->trace)
        return summary->trace->end;
    return summary->opening.count > 0 ? summary->opening.items[summary->opening.count - 1].end : 0;
}

struct summary summary_of(struct arena *arena, const struct playback *playback, int opening_casts) {
    const struct scenario *scenario = playback->scenario;
    struct summary summary = {.tally = playback->tally, .trace = playback->trace};
    if (playback->is_timed)
        summary.opening = plan_segments_opening(arena, playback, opening_casts);
    summary.whole = summary.opening.count == plan_casts(playback->plan);
    summary.length = axis_length(scenario, &summary);
    summary.marks = marks_of(arena, scenario, summary.opening, summary.trace, summary.length);
    for (int i = 0; i < scenario->target_count; i++)
        summary.damage = wide_add(summary.damage, summary.tally.taken[i]);
    choose_skills(scenario, &summary);
    return summary;
}

const struct trace_source *summary_auto(const struct summary *summary,
                                        const struct scenario *scenario) {
    const struct trace_source *source =
        summary->trace ? &summary->trace->sources[scenario->player.skill_count] : NULL;
    return source && source->direct > 0 ? source : NULL;
}

decimal total_hp(const struct scenario *scenario) {
    decimal hp = 0;
    for (int i = 0; i < scenario->target_count; i++)
        hp += scenario->targets[i].hp;
    return hp;
}
