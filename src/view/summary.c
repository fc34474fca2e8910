#include "view/summary.h"

/* A cast has itself, a cooldown, a global one and a wait before it, and starts a buff and a dot. */
enum { INTERVALS_PER_CAST = 6 };

static void add_interval(struct intervals *intervals, enum interval_type type, int skill,
                         decimal start, decimal end) {
    if (end > start || type == INTERVAL_CAST)
        intervals->items[intervals->count++] = (struct interval){type, skill, start, end};
}

/* The intervals of an opening, up to `length`. `trace` may be NULL. */
static struct intervals intervals_of(struct arena *arena, const struct scenario *scenario,
                                     struct plan_segments opening, const struct trace *trace,
                                     decimal length) {
    int room = INTERVALS_PER_CAST * opening.count + 1;
    struct intervals intervals = {ARENA_NEW(arena, struct interval, room), 0};
    decimal busy_until = 0;
    for (int i = 0; i < opening.count; i++) {
        const struct plan_segment *cast = &opening.items[i];
        if (plan_is_wait(cast->step))
            continue;
        int skill = cast->step->skill;
        const struct skill *rules = &scenario->player.skills[skill];
        add_interval(&intervals, INTERVAL_CAST, skill, cast->start, cast->end);
        /* With charges, a cooldown need not start at the cast, nor stop the next. */
        if (rules->cooldown > rules->cast &&
            (!trace || scenario->player.extras[skill].charges == 1))
            add_interval(&intervals, INTERVAL_COOLDOWN, skill, cast->start,
                         cast->start + rules->cooldown);
        if (!trace)
            continue;
        decimal gcd_end = cast->start + scenario->player.extras[skill].gcd;
        add_interval(&intervals, INTERVAL_GCD, INTERVAL_NO_SKILL, cast->start, gcd_end);
        add_interval(&intervals, INTERVAL_WAIT, INTERVAL_NO_SKILL, busy_until, cast->start);
        busy_until = wide_max(busy_until, wide_max(cast->end, gcd_end));
    }
    if (trace)
        add_interval(&intervals, INTERVAL_WAIT, INTERVAL_NO_SKILL, busy_until, length);
    for (int i = 0; trace && i < trace->span_count && intervals.count < room; i++) {
        const struct trace_span *span = &trace->spans[i];
        add_interval(&intervals, span->is_dot ? INTERVAL_DOT : INTERVAL_BUFF, span->skill,
                     span->start, wide_min(span->end, length));
    }
    return intervals;
}

const struct interval *intervals_next(struct intervals intervals, const struct interval *interval,
                                      enum interval_type type, int skill) {
    for (interval = interval ? interval + 1 : intervals.items;
         interval < intervals.items + intervals.count; interval++)
        if (interval->type == type && interval->skill == skill)
            return interval;
    return NULL;
}

decimal intervals_uptime(struct intervals intervals, enum interval_type type, int skill,
                         decimal length) {
    decimal uptime = 0;
    for (const struct interval *interval = NULL;
         (interval = intervals_next(intervals, interval, type, skill));)
        uptime += wide_max(0, wide_min(interval->end, length) - interval->start);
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
    summary.intervals =
        intervals_of(arena, scenario, summary.opening, summary.trace, summary.length);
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
