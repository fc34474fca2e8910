/* Kits with effects, in half seconds: a filler, and skills on cooldown under a few of the rules. */
#include "classes/draw.h"

#include "rules/column_values.h"

static struct scenario draw_skills(struct draw *draw, bool has_gcd) {
    static const int cooldowns[] = {4, 5, 6, 8, 10, 12, 15, 20, 30};
    struct scenario scenario = scenario_new(draw->arena, KIND_ROTATION, draw_int(draw, 4, 8), 1);
    decimal gcd = has_gcd ? halves(draw_in(draw, 2, 3)) : 0;
    for (int i = 0; i < scenario.player.skill_count; i++) {
        struct skill *skill = &scenario.player.skills[i];
        bool is_instant = has_gcd && draw_chance(draw, 40);
        bool is_woven = is_instant && i > 0 && draw_chance(draw, 30);
        skill->cast = is_instant ? 0 : halves(draw_in(draw, 1, 5));
        skill->cooldown = i == 0 ? 0 : whole(DRAW_FROM(draw, cooldowns));
        scenario.player.extras[i].gcd = is_woven ? 0 : gcd;
        int64_t worth = units(20 * wide_max(skill->cast, wide_max(gcd, halves(1))));
        set_damage(draw, skill, 5 * (i == 0 ? worth : draw_share(draw, worth, 130, 330)));
    }
    return scenario;
}

static void add_dot(struct draw *draw, struct scenario *scenario, int i) {
    struct extras *extras = &scenario->player.extras[i];
    extras->effect.tick = whole(draw_in(draw, 1, 3));
    extras->effect.duration = extras->effect.tick * draw_in(draw, 4, 8);
    extras->effect.dot = whole(5 * draw_in(draw, 8, 19));
    extras->gcd = scenario->player.extras[0].gcd;
    scenario->player.skills[i].cooldown = 0;
    set_damage(draw, &scenario->player.skills[i], draw_in(draw, 1, 50));
}

static void add_buff(struct draw *draw, struct scenario *scenario, int i) {
    static const decimal nothing = 0;
    scenario->player.skills[i].hits = &nothing;
    scenario->player.skills[i].cooldown = whole(15 * draw_in(draw, 2, 6));
    scenario->player.extras[i].effect.buff = DECIMAL_ONE / 20 * draw_in(draw, 3, 6);
    scenario->player.extras[i].effect.duration = whole(draw_in(draw, 6, 15));
}

static void add_regen(struct draw *draw, struct scenario *scenario) {
    scenario->player.mana = whole(draw_chance(draw, 50) ? 100 : 300);
    scenario->player.regen = whole(10);
    scenario->player.regen_tick = whole(draw_in(draw, 1, 2));
    for (int i = 1; i < scenario->player.skill_count; i++)
        scenario->player.skills[i].cost = whole(5 * draw_in(draw, 4, 10));
}

static struct scenario draw_kit(struct draw *draw, int seconds) {
    struct scenario scenario = draw_skills(draw, draw_chance(draw, 50));
    int last = scenario.player.skill_count - 1;
    scenario.time = whole(seconds);
    if (draw_chance(draw, 25))
        add_dot(draw, &scenario, last);
    else if (draw_chance(draw, 30))
        add_buff(draw, &scenario, last);
    if (draw_chance(draw, 25))
        add_regen(draw, &scenario);
    if (draw_chance(draw, 25)) {
        scenario.player.extras[1].charges = draw_in(draw, 2, 3);
    } else if (draw_chance(draw, 25)) {
        scenario.player.extras[2].group = 1;
    } else if (draw_chance(draw, 35)) {
        scenario.player.extras[1].after = 0;
        scenario.player.extras[1].gcd = scenario.player.extras[0].gcd;
        scenario.player.skills[1].cooldown = 0;
    }
    bool has_none = scenario_has_only(&scenario, COLUMNS_OF_FIGHT);
    scenario.player.auto_damage =
        has_none || draw_chance(draw, 35) ? whole(5 * draw_in(draw, 9, 20)) : 0;
    scenario.player.swing = halves(draw_in(draw, 3, 6));
    return scenario;
}

/* Its HP takes about so long. One in six has an execute. */
static struct scenario draw_kill(struct draw *draw, int seconds) {
    struct scenario scenario = draw_kit(draw, seconds);
    scenario.kind = KIND_TTK;
    scenario.time = NO_LIMIT;
    scenario.targets[0].hp = whole(seconds * draw_in(draw, 180, 240));
    if (draw_int(draw, 1, 6) == 1)
        scenario.player.extras[2].below = DECIMAL_ONE / 20 * draw_in(draw, 4, 7);
    return scenario;
}

static struct scenario make_15(struct draw *draw) {
    return draw_kit(draw, 15);
}

static struct scenario make_30(struct draw *draw) {
    return draw_kit(draw, 30);
}

static struct scenario make_60(struct draw *draw) {
    return draw_kit(draw, 60);
}

static struct scenario make_180(struct draw *draw) {
    return draw_kit(draw, 180);
}

static struct scenario make_hour(struct draw *draw) {
    return draw_kit(draw, 3600);
}

static struct scenario make_kill_10(struct draw *draw) {
    return draw_kill(draw, 10);
}

static struct scenario make_kill_30(struct draw *draw) {
    return draw_kill(draw, 30);
}

static struct scenario make_kill_120(struct draw *draw) {
    return draw_kill(draw, 120);
}

/* Nothing is free and the pool never refills, so about half of these cannot be won. */
static struct scenario make_dry_kill(struct draw *draw) {
    struct scenario scenario = draw_skills(draw, true);
    scenario.kind = KIND_TTK;
    scenario.player.mana = whole(100);
    int64_t most = 0;
    for (int i = 0; i < scenario.player.skill_count; i++) {
        struct skill *skill = &scenario.player.skills[i];
        skill->cost = whole(draw_in(draw, 15, 45));
        most = (int64_t)wide_max(most, units(skill->hits[0]) * 100 / units(skill->cost));
    }
    scenario.targets[0].hp = whole(draw_share(draw, most, 70, 110));
    return scenario;
}

static struct scenario make_hasted(struct draw *draw) {
    struct scenario scenario = draw_kit(draw, 60);
    int64_t haste = draw_in(draw, 107, 131);
    for (int i = 0; i < scenario.player.skill_count; i++) {
        scenario.player.skills[i].cast = scenario.player.skills[i].cast * 100 / haste;
        scenario.player.extras[i].gcd = scenario.player.extras[i].gcd * 100 / haste;
    }
    return scenario;
}

/* A whole number of frames at 120 a second, to six places, within a fifth of the time. */
static decimal in_frames(struct draw *draw, decimal time) {
    return time == 0 ? 0 : (whole(draw_share(draw, units(120 * time), 80, 120)) + 60) / 120;
}

/* Gives the kit a buff or two, and times that have no useful grid. */
static struct scenario as_opener(struct draw *draw, struct scenario scenario) {
    decimal gcd = in_frames(draw, scenario.player.extras[0].gcd);
    for (int i = 0; i < scenario.player.skill_count; i++) {
        struct extras *extras = &scenario.player.extras[i];
        if (extras->effect.dot == 0 && (i == 2 || (i == 3 && draw_chance(draw, 30))))
            add_buff(draw, &scenario, i);
        scenario.player.skills[i].cast = in_frames(draw, scenario.player.skills[i].cast);
        extras->gcd = extras->gcd > 0 ? gcd : 0;
    }
    return scenario;
}

static struct scenario make_frames(struct draw *draw) {
    return as_opener(draw, draw_kit(draw, 20));
}

static struct scenario make_kill_frames(struct draw *draw) {
    return as_opener(draw, draw_kill(draw, 15));
}

/* Its buffs are free, but can be cast only once. */
static struct scenario make_dry_frames(struct draw *draw) {
    struct scenario scenario = as_opener(draw, make_dry_kill(draw));
    for (int i = 0; i < scenario.player.skill_count; i++)
        if (scenario.player.extras[i].effect.buff > 0) {
            scenario.player.skills[i].cost = 0;
            scenario.player.skills[i].uses = 1;
        }
    return scenario;
}

static struct scenario make_caster(struct draw *draw) {
    struct scenario scenario = draw_skills(draw, true);
    scenario.time = whole(30);
    add_dot(draw, &scenario, scenario.player.skill_count - 1);
    if (draw_chance(draw, 50))
        add_dot(draw, &scenario, scenario.player.skill_count - 2);
    add_regen(draw, &scenario);
    return scenario;
}

#define KIT                                                                                        \
    "hp,time,damage,cast,cooldown,gcd,charges,group,after,below,cost,mana,regen,regen_tick,dot,"   \
    "tick,buff,duration,auto,swing"

const struct row_class effects_classes[] = {
    {"rotation-15", make_15, KIT, "4-8 skills under a few of the rules, for 15 s"},
    {"rotation-30", make_30, KIT, "the same for 30 s"},
    {"rotation-60", make_60, KIT, "the same for 60 s"},
    {"rotation-180", make_180, KIT, "the same for 180 s"},
    {"rotation-hour", make_hour, KIT, "the same for an hour"},
    {"rotation-hasted", make_hasted, KIT, "the same for 60 s, with no useful grid"},
    {"rotation-frames", make_frames, KIT, "the same for 20 s, with buffs, and times in frames"},
    {"rotation-caster", make_caster, KIT, "a GCD, dots and regen, for 30 s"},
    {"ttk-10", make_kill_10, KIT, "such kits against HP for about 10 s"},
    {"ttk-30", make_kill_30, KIT, "the same for about 30 s"},
    {"ttk-120", make_kill_120, KIT, "the same for about 120 s"},
    {"ttk-frames", make_kill_frames, KIT,
     "the same for about 15 s, with buffs, and times in frames"},
    {"dry-ttk", make_dry_kill, KIT, "a GCD, and a pool that may run dry before the kill"},
    {"dry-frames", make_dry_frames, KIT ",uses", "the same with buffs, and times in frames"},
    {0},
};
