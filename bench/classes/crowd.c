/* Fights on groups. Each kit has a free attack, and skills on cooldown of which about half chain.
 */
#include "classes/draw.h"

#include "rules/column_values.h"

/* `rising` is the share of chains that rise, in percent. Unless it is 0, the first one does. */
static struct scenario draw_kit(struct draw *draw, int targets, int longest_chain, int rising) {
    static const int cooldowns[] = {3, 4, 5, 6, 8, 10, 12, 15, 20};
    static const int falls[] = {50, 70, 80, 100, 100};
    static const int rises[] = {115, 125, 150};
    struct scenario scenario = scenario_new(draw->arena, KIND_FIGHT, draw_int(draw, 4, 9), targets);
    set_damage(draw, scenario.player.skills, 5 * draw_in(draw, 8, 14));
    scenario.player.skills[0].cast = halves(draw_in(draw, 2, 3));
    for (int i = 1; i < scenario.player.skill_count; i++) {
        struct skill *skill = &scenario.player.skills[i];
        int cooldown = DRAW_FROM(draw, cooldowns);
        int64_t damage = draw_share(draw, 80 + 10 * cooldown, 70, 130) / 5;
        skill->cooldown = whole(cooldown);
        skill->cast = halves(draw_in(draw, 1, 5));
        if (i > 1 && draw_chance(draw, 50)) {
            set_damage(draw, skill, 5 * damage);
            continue;
        }
        int length = draw_int(draw, 2, longest_chain);
        bool does_rise = rising > 0 && (i == 1 || draw_chance(draw, rising));
        set_chain(draw, skill, 3 * damage, length,
                  does_rise ? DRAW_FROM(draw, rises) : DRAW_FROM(draw, falls));
    }
    return scenario;
}

/* Up to about four types of enemy, with HP in tens. */
static struct scenario with_types(struct draw *draw, struct scenario scenario, int low, int high) {
    for (int i = 0; i < scenario.target_count; i++) {
        bool is_new = i == 0 || draw_int(draw, 1, scenario.target_count) <= 3;
        scenario.targets[i].hp =
            is_new ? whole(10 * draw_in(draw, low / 10, high / 10)) : scenario.targets[i - 1].hp;
    }
    return scenario;
}

static struct scenario with_boss(struct draw *draw, struct scenario scenario) {
    scenario.targets[0].hp = whole(100 * draw_in(draw, 30, 120));
    return scenario;
}

static struct scenario make_group(struct draw *draw) {
    return with_types(draw, draw_kit(draw, draw_int(draw, 9, 30), 5, 0), 150, 700);
}

static struct scenario make_boss(struct draw *draw) {
    return with_boss(draw, with_types(draw, draw_kit(draw, draw_int(draw, 5, 11), 5, 0), 100, 400));
}

static struct scenario make_wave(struct draw *draw) {
    return with_types(draw, draw_kit(draw, draw_int(draw, 50, 100), 10, 0), 40, 200);
}

/* Nothing is free, and the pool pays for little more than the weakest skill alone would need. */
static struct scenario make_pooled_wave(struct draw *draw) {
    struct scenario scenario = make_wave(draw);
    scenario.player.skills[0].cost = whole(10);
    for (int i = 1; i < scenario.player.skill_count; i++)
        scenario.player.skills[i].cost =
            whole(5 * draw_share(draw, units(scenario.player.skills[i].hits[0]), 3, 7));
    int64_t hp = 0;
    for (int i = 0; i < scenario.target_count; i++)
        hp += units(scenario.targets[i].hp);
    scenario.player.mana =
        whole(10 * draw_share(draw, hp / units(scenario.player.skills[0].hits[0]), 45, 100));
    return scenario;
}

static struct scenario make_horde(struct draw *draw) {
    return with_types(draw, draw_kit(draw, (int)draw_log(draw, 300, 3000), 10, 0), 40, 400);
}

static struct scenario make_varied(struct draw *draw) {
    struct scenario scenario = draw_kit(draw, (int)draw_log(draw, 10, 150), 6, 0);
    for (int i = 0; i < scenario.target_count; i++)
        scenario.targets[i].hp = whole(draw_in(draw, 50, 500));
    return scenario;
}

static struct scenario make_armored(struct draw *draw) {
    struct scenario scenario = draw_kit(draw, draw_int(draw, 3, 8), 4, 0);
    for (int i = 0; i < scenario.target_count; i++) {
        scenario.targets[i].hp = whole(draw_in(draw, 200, 1500));
        scenario.targets[i].armor = whole(draw_in(draw, 0, 30));
    }
    return scenario;
}

static struct scenario make_rising(struct draw *draw) {
    struct scenario scenario = draw_kit(draw, draw_int(draw, 5, 15), 5, 40);
    if (draw_chance(draw, 50))
        return with_types(draw, scenario, 150, 700);
    return with_boss(draw, with_types(draw, scenario, 100, 400));
}

/* So few targets that the carriers run out, under chains that rise so steeply that it matters. */
static struct scenario make_steep(struct draw *draw) {
    static const int rises[] = {150, 200, 300};
    int targets = draw_int(draw, 3, 6);
    struct scenario scenario = scenario_new(draw->arena, KIND_FIGHT, draw_int(draw, 2, 3), targets);
    for (int i = 0; i < scenario.player.skill_count; i++) {
        struct skill *skill = &scenario.player.skills[i];
        int first = draw_int(draw, 10, 40);
        int length = i == 0 || draw_chance(draw, 50) ? draw_int(draw, 2, 3) : 1;
        set_chain(draw, skill, first, length, DRAW_FROM(draw, rises));
        skill->cooldown = i == 0 ? 0 : whole(draw_in(draw, 2, 6));
        skill->cast = whole(draw_in(draw, 1, 2));
    }
    for (int i = 0; i < targets; i++)
        scenario.targets[i].hp = whole(10 * draw_in(draw, 5, 40));
    return scenario;
}

static struct scenario make_rising_bounce(struct draw *draw) {
    struct scenario scenario = scenario_new(draw->arena, KIND_BOUNCE, 1, draw_int(draw, 12, 40));
    int first = 5 * draw_int(draw, 10, 24);
    int length = draw_int(draw, 3, 7);
    set_chain(draw, scenario.player.skills, first, length, draw_int(draw, 115, 150));
    return with_boss(draw, with_types(draw, scenario, 150, 700));
}

#define KIT "hp,damage,cooldown,cast"

const struct row_class crowd_classes[] = {
    {"crowd-group", make_group, KIT, "4-9 skills, 9-30 targets of a few types"},
    {"crowd-boss", make_boss, KIT, "4-9 skills, a boss and 4-10 adds"},
    {"crowd-wave", make_wave, KIT, "4-9 skills, 50-100 weak targets of a few types"},
    {"crowd-pool", make_pooled_wave, KIT ",cost,mana", "the same, a pool and no free skill"},
    {"crowd-horde", make_horde, KIT, "4-9 skills, 300-3,000 targets of a few types"},
    {"crowd-varied", make_varied, KIT, "4-9 skills, 10-150 targets that all differ"},
    {"crowd-armor", make_armored, KIT ",armor", "4-9 skills, 3-8 targets that differ in armor"},
    {"crowd-rising", make_rising, KIT, "4-9 skills, chains that rise, 5-15 targets"},
    {"crowd-steep", make_steep, KIT, "2-3 skills, chains that rise steeply, 3-6 targets"},
    {"crowd-bounce-rising", make_rising_bounce, "hp,damage", "3-7 hits that rise, a boss and adds"},
    {0},
};
