#include "view/summary.h"

/* Takes each skill in turn, and when there is no room drops the one that has dealt the least. */
static void choose_skills(const struct scenario *scenario, struct summary *summary) {
    const decimal *damage = summary->tally.skill_damage;
    int *chosen = summary->skills;
    for (int skill = 0; skill < scenario->skill_count; skill++) {
        if (scenario->skill_count > SUMMARY_SKILLS_MAX && summary->tally.skill_casts[skill] == 0)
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

struct summary summary_of(struct arena *arena, const struct scenario *scenario,
                          const struct plan *plan, int opening_casts) {
    struct summary summary = {0};
    if (replay_tally(arena, scenario, plan, &summary.tally))
        summary.opening = stretches_opening(arena, scenario, plan, opening_casts);
    summary.whole = summary.opening.count == summary.tally.casts;
    if (summary.whole && !kind_kills(scenario->kind))
        summary.length = scenario->time;
    else if (summary.opening.count > 0)
        summary.length = summary.opening.items[summary.opening.count - 1].end;
    for (int i = 0; i < scenario->skill_count; i++)
        summary.damage = wide_add(summary.damage, summary.tally.skill_damage[i]);
    choose_skills(scenario, &summary);
    return summary;
}

decimal total_hp(const struct scenario *scenario) {
    decimal hp = 0;
    for (int i = 0; i < scenario->target_count; i++)
        hp += scenario->targets[i].hp;
    return hp;
}
