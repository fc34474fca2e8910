/* Kits with misses, crits and damage rolls. */
#include "classes/draw.h"

#include "rules/column_values.h"

static wide percent(int64_t count) {
    return count * CHANCE_ONE / 100;
}

static void set_roll(struct draw *draw, struct scenario *scenario, int i, int64_t mean,
                     int spread) {
    int64_t half = mean * spread / 100;
    set_damage(draw, &scenario->player.skills[i], mean - half);
    scenario->player.extras[i] = scenario->player.extras[0];
    scenario->player.extras[i].dice =
        dice_add(draw->arena, (struct dice){0}, 1, (int)(2 * half + 1));
}

static struct scenario draw_start(struct draw *draw, int skills) {
    struct scenario scenario = scenario_new(draw->arena, KIND_AVERAGE, skills, 1);
    scenario.player.extras[0].crit = percent(5 * draw_in(draw, 1, 6));
    scenario.player.extras[0].crit_damage = whole(draw_chance(draw, 50) ? 3 : 4) / 2;
    return scenario;
}

static double mean_damage(const struct scenario *scenario, int i) {
    const struct extras *extras = &scenario->player.extras[i];
    double mean =
        (double)units(scenario->player.skills[i].hits[0]) + (double)extras->dice.highest / 2;
    return mean * (double)extras->accuracy / 1e12 *
           (1 + (double)extras->crit / 1e12 * ((double)extras->crit_damage / 1e6 - 1));
}

/* The deadline is about what the kill takes, so that the chance is seldom 0 or 1. */
static struct scenario with_deadline(struct draw *draw, struct scenario scenario) {
    double rate = mean_damage(&scenario, 0) / (double)scenario.player.skills[0].cast;
    double extra = 0;
    for (int i = 1; i < scenario.player.skill_count; i++) {
        const struct skill *skill = &scenario.player.skills[i];
        extra += fmax(0, mean_damage(&scenario, i) - rate * (double)skill->cast) /
                 (double)wide_max(skill->cooldown, whole(scenario.player.skill_count));
    }
    scenario.kind = KIND_ODDS;
    scenario.time = whole(
        draw_share(draw, llround((double)scenario.targets[0].hp / 1e12 / (rate + extra)), 75, 110));
    return scenario;
}

static struct scenario make_single(struct draw *draw) {
    struct scenario scenario = draw_start(draw, 1);
    int64_t mean = draw_log(draw, 5, 300);
    scenario.player.extras[0].accuracy = percent(5 * draw_in(draw, 11, 19));
    set_roll(draw, &scenario, 0, mean, draw_int(draw, 5, 90));
    scenario.player.skills[0].cast = whole(draw_in(draw, 5, 30)) / 10;
    scenario.targets[0].hp = whole(mean * draw_log(draw, 2, 60));
    return scenario;
}

static struct scenario make_huge(struct draw *draw) {
    struct scenario scenario = make_single(draw);
    scenario.targets[0].hp = whole(draw_log(draw, 10000000, 1000000000));
    return scenario;
}

static struct scenario make_rpg(struct draw *draw) {
    struct scenario scenario = draw_start(draw, draw_int(draw, 3, 6));
    int64_t base = draw_log(draw, 12, 200);
    int spread = draw_int(draw, 8, 30);
    for (int i = 0; i < scenario.player.skill_count; i++) {
        set_roll(draw, &scenario, i, i == 0 ? base : draw_share(draw, base, 140, 230), spread);
        scenario.player.extras[i].accuracy = percent(5 * draw_in(draw, i == 0 ? 18 : 14, 20));
        scenario.player.skills[i].cooldown = i == 0 ? 0 : whole(draw_in(draw, 2, 5));
    }
    scenario.targets[0].hp = whole(draw_share(draw, base, 500, 1800));
    return scenario;
}

static struct scenario make_pooled(struct draw *draw) {
    struct scenario scenario = make_rpg(draw);
    for (int i = 1; i < scenario.player.skill_count; i++) {
        scenario.player.skills[i].cost = whole(draw_in(draw, 4, 13));
        scenario.player.skills[i].cooldown =
            draw_chance(draw, 50) ? 0 : scenario.player.skills[i].cooldown;
    }
    scenario.player.mana = whole(draw_in(draw, 30, 100));
    return scenario;
}

/* Fixed damage, and a crit that the game rounds down, so that its multiplier has six decimals. */
static struct scenario make_odd_crits(struct draw *draw) {
    struct scenario scenario = draw_chance(draw, 50) ? make_pooled(draw) : make_rpg(draw);
    for (int i = 0; i < scenario.player.skill_count; i++) {
        int64_t damage = units(scenario.player.skills[i].hits[0]);
        scenario.player.extras[i].dice = (struct dice){0};
        scenario.player.extras[i].crit_damage = (whole(damage * 3 / 2) + damage / 2) / damage;
    }
    return scenario;
}

/* Casts and cooldowns are whole numbers of these parts of a second. */
static struct scenario draw_action(struct draw *draw, int64_t base, int casts_in_second,
                                   int cooldowns_in_second) {
    struct scenario scenario = draw_start(draw, draw_int(draw, 4, 6));
    int spread = draw_int(draw, 5, 30);
    scenario.player.extras[0].accuracy =
        draw_chance(draw, 50) ? CHANCE_ONE : percent(5 * draw_in(draw, 17, 19));
    for (int i = 0; i < scenario.player.skill_count; i++) {
        struct skill *skill = &scenario.player.skills[i];
        skill->cast =
            whole(draw_in(draw, casts_in_second / 2, casts_in_second * (i == 0 ? 3 : 5) / 2)) /
            casts_in_second;
        skill->cooldown = i == 0 ? 0
                                 : whole(draw_in(draw, INT64_C(3) * cooldowns_in_second,
                                                 INT64_C(12) * cooldowns_in_second)) /
                                       cooldowns_in_second;
        int64_t worth = units(base * skill->cast);
        set_roll(draw, &scenario, i, i == 0 ? worth : draw_share(draw, worth, 130, 320), spread);
    }
    scenario.targets[0].hp = whole(2 * base * draw_log(draw, 15, 150));
    return scenario;
}

static struct scenario make_action(struct draw *draw) {
    return draw_action(draw, draw_in(draw, 40, 130), 2, 2);
}

static struct scenario make_fine(struct draw *draw) {
    return draw_action(draw, draw_in(draw, 40, 130), 100, 10);
}

static struct scenario make_opener(struct draw *draw) {
    int64_t base = draw_in(draw, 40, 130);
    struct scenario scenario = draw_action(draw, base, 120, 10);
    for (int i = 0; i < scenario.player.skill_count; i++)
        scenario.player.extras[i].accuracy = CHANCE_ONE;
    scenario.targets[0].hp = whole(base * draw_in(draw, 6, 14));
    return scenario;
}

static struct scenario make_raid(struct draw *draw) {
    struct scenario scenario = draw_action(draw, draw_in(draw, 600, 2500), 2, 2);
    scenario.targets[0].hp = whole(draw_log(draw, 1000000, 100000000));
    return scenario;
}

static struct scenario make_single_odds(struct draw *draw) {
    return with_deadline(draw, make_single(draw));
}

static struct scenario make_rpg_odds(struct draw *draw) {
    return with_deadline(draw, make_rpg(draw));
}

static struct scenario make_pooled_odds(struct draw *draw) {
    return with_deadline(draw, make_pooled(draw));
}

static struct scenario make_action_odds(struct draw *draw) {
    int64_t base = draw_in(draw, 40, 130);
    struct scenario scenario = draw_action(draw, base, 2, 2);
    scenario.targets[0].hp = whole(2 * base * draw_in(draw, 9, 18));
    return with_deadline(draw, scenario);
}

#define KIT "hp,time,damage,max_damage,accuracy,crit,crit_damage,cast,cooldown,cost,mana"

const struct row_class chance_classes[] = {
    {"average-single", make_single, KIT, "one weapon, for 2-60 hits"},
    {"average-single-huge", make_huge, KIT, "one weapon, and HP from 10^7 to 10^9"},
    {"average-rpg", make_rpg, KIT, "3-6 skills in turns, for about 4-12 turns"},
    {"average-rpg-pool", make_pooled, KIT, "the same with a pool"},
    {"average-odd-crits", make_odd_crits, KIT,
     "those two with fixed damage, and crits rounded down"},
    {"average-action", make_action, KIT, "4-6 skills in half seconds, for 15-150 s"},
    {"average-action-fine", make_fine, KIT, "the same in hundredths"},
    {"average-opener", make_opener, KIT, "the same in frames, with no misses, for about 3-8 s"},
    {"average-raid", make_raid, KIT, "4-6 skills in half seconds, and HP from 10^6 to 10^8"},
    {"odds-single", make_single_odds, KIT, "one weapon, and a deadline near the mean"},
    {"odds-rpg", make_rpg_odds, KIT, "3-6 skills in turns"},
    {"odds-rpg-pool", make_pooled_odds, KIT, "the same with a pool"},
    {"odds-action", make_action_odds, KIT, "4-6 skills in half seconds, for 10-20 s"},
    {0},
};
