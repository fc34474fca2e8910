#include "view/summary.h"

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
