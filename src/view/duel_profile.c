#include "view/duel_profile.h"

#include "rules/duel/sample.h"

/* ---- Turns ---- */

static bool is_whole(decimal value) {
    return value == NO_LIMIT || value % DECIMAL_ONE == 0;
}

static bool fighter_is_in_turns(const struct fighter *fighter) {
    for (int i = 0; i < fighter->skill_count; i++) {
        const struct effect *effect = &fighter->extras[i].effect;
        if (!is_whole(fighter->skills[i].cast) || !is_whole(fighter->skills[i].cooldown) ||
            !is_whole(fighter->extras[i].gcd) ||
            (effect_has_part(effect) && !is_whole(effect->duration)) ||
            (effect_ticks(effect) && !is_whole(effect->tick)))
            return false;
    }
    return (fighter->regen == 0 || is_whole(fighter->regen_tick)) &&
           (fighter->auto_damage == 0 || is_whole(fighter->swing));
}

bool duel_is_in_turns(const struct scenario *scenario) {
    const struct opposition *opposition = scenario->opposition;
    return opposition && is_whole(scenario->time) && is_whole(opposition->swing) &&
           is_whole(opposition->start) && fighter_is_in_turns(&scenario->player) &&
           fighter_is_in_turns(&opposition->enemy);
}

/* ---- The fights ---- */

/* Joins neighbouring bins. */
static struct histogram histogram_of(const struct spread *spread) {
    if (spread->bin_count == 0)
        return (struct histogram){0};
    int joined = (int)wide_div_up(spread->bin_count, HISTOGRAM_BINS_MAX);
    struct histogram histogram = {
        .mean = spread->least == spread->most ? spread->least
                                              : (decimal)(spread->mean * (double)DECIMAL_ONE),
        .low = spread->low,
        .high = spread->high,
        .from = spread->least,
        .width = spread->bin_width * joined,
        .most = spread->most,
        .is_whole = is_whole(spread->least) && is_whole(spread->low) && is_whole(spread->median) &&
                    is_whole(spread->high) && is_whole(spread->most) && is_whole(spread->bin_width),
        .bin_count = (int)wide_div_up(spread->bin_count, joined)};
    for (int i = 0; i < spread->bin_count; i++) {
        histogram.bins[i / joined] += spread->bins[i];
        histogram.tallest = (int)wide_max(histogram.tallest, histogram.bins[i / joined]);
    }
    return histogram;
}

const struct duel_profile *duel_profile_find(struct arena *arena, const struct scenario *scenario,
                                             const struct strategy *strategy, int fights) {
    struct fight_sample sample = sample_fights(arena, scenario, strategy, fights);
    if (sample.fights == 0 || sample.endings[ENDING_ILLEGAL] > 0)
        return NULL;
    struct duel_profile *profile = ARENA_NEW(arena, struct duel_profile, 1);
    *profile = (struct duel_profile){.fights = sample.fights,
                                     .wins = sample.wins,
                                     .losses = sample.endings[ENDING_DEATH],
                                     .late = sample.endings[ENDING_LATE],
                                     .time = histogram_of(&sample.time),
                                     .casts = sample.casts[SIDE_PLAYER]};
    if (scenario_body(scenario, SIDE_PLAYER)->hp != NO_LIMIT)
        profile->hp_left = histogram_of(&sample.hp_left);
    const struct strategy *recorder = choice_map_recorder(arena, strategy, &profile->map);
    profile->sample = sample_log(arena, scenario, recorder, sample.typical);
    return profile;
}
