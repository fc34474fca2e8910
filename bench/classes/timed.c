/* The classes in which time counts. A kit is drawn first; the target's HP and the pool then follow
 * from how long the fight should last. */
#include "classes/draw.h"

#include "rules/column_values.h"

static double real(decimal value) {
    return (double)value / (double)DECIMAL_ONE;
}

static double cycle(const struct skill *skill) {
    return real(wide_max(skill->cooldown, skill->cast));
}

static double damage_per_cast_second(const struct skill *skill) {
    return real(skill->hits[0]) / real(skill->cast);
}

/* Damage and mana a second if cooldowns never clashed: the strongest skills take all the time that
 * their cooldowns allow. Costs are taken as flat. */
struct pace {
    double damage, mana;
};

static struct pace ideal_pace(struct draw *draw, const struct scenario *scenario) {
    const struct skill *skills = scenario->player.skills;
    bool *counted = ARENA_ZERO(draw->arena, bool, scenario->player.skill_count);
    struct pace pace = {0, 0};
    double idle = 1;
    for (int round = 0; round < scenario->player.skill_count; round++) {
        int best = -1;
        for (int i = 0; i < scenario->player.skill_count; i++)
            if (!counted[i] && (best < 0 || damage_per_cast_second(&skills[i]) >
                                                damage_per_cast_second(&skills[best])))
                best = i;
        counted[best] = true;
        double share = fmin(idle, real(skills[best].cast) / cycle(&skills[best]));
        idle -= share;
        pace.damage += share * damage_per_cast_second(&skills[best]);
        pace.mana += share * real(skills[best].cost) / real(skills[best].cast);
    }
    return pace;
}

static int64_t ideal_damage(struct draw *draw, const struct scenario *scenario, int seconds) {
    return (int64_t)(ideal_pace(draw, scenario).damage * seconds);
}

/* `low` to `high` percent of what ideal play would spend. */
static decimal draw_pool(struct draw *draw, const struct scenario *scenario, int seconds, int low,
                         int high) {
    return whole(draw_share(draw, (int64_t)(ideal_pace(draw, scenario).mana * seconds), low, high));
}

static struct scenario lasting(struct draw *draw, struct scenario scenario, int least, int most) {
    scenario.targets[0].hp = whole(ideal_damage(draw, &scenario, draw_int(draw, least, most)));
    return scenario;
}

/* Makes the skill one that is always ready, and deals `low` to `high` damage a second. */
static void make_filler(struct draw *draw, struct skill *skill, int low, int high) {
    skill->cooldown = 0;
    set_damage(draw, skill, draw_share(draw, units(100 * skill->cast), low, high));
}

/* Damage grows with both the cast time and the cooldown. */
static void draw_kit_damage(struct draw *draw, struct skill *skill) {
    double worth = 100 * sqrt(real(skill->cast) * (real(skill->cooldown) + 1));
    set_damage(draw, skill, draw_share(draw, (int64_t)worth, 60, 155));
}

static void draw_kit_skill(struct draw *draw, struct skill *skill, int longest_cooldown) {
    skill->cast = halves(draw_in(draw, 1, 5));
    skill->cooldown = halves(draw_log(draw, 4, 2 * (int64_t)longest_cooldown));
    draw_kit_damage(draw, skill);
}

struct scenario make_cooldown_judge(struct draw *draw) {
    int skills = draw_int(draw, 1, 5);
    struct scenario scenario = scenario_new(draw->arena, KIND_COOLDOWN, skills, 1);
    int64_t hp = draw_in(draw, 1000, 100000);
    scenario.targets[0].hp = whole(hp);
    int cooldowns[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10};
    for (int i = 0; i < skills; i++) {
        int pick = draw_int(draw, i, COUNT_OF(cooldowns) - 1);
        scenario.player.skills[i].cooldown = whole(cooldowns[pick]);
        cooldowns[pick] = cooldowns[i];
        set_damage(draw, &scenario.player.skills[i], draw_in(draw, hp / 10 + 1, hp / (skills + 1)));
    }
    return scenario;
}

static struct scenario make_cooldown_kit(struct draw *draw) {
    struct scenario scenario = scenario_new(draw->arena, KIND_COOLDOWN, draw_int(draw, 4, 8), 1);
    for (int i = 0; i < scenario.player.skill_count; i++)
        draw_kit_skill(draw, &scenario.player.skills[i], 30);
    if (draw_chance(draw, 70))
        make_filler(draw, scenario.player.skills, 70, 120);
    return lasting(draw, scenario, 10, 60);
}

/* Casts in hundredths, and whole cooldowns that haste has shortened. */
static struct scenario hasted_kit(struct draw *draw) {
    static const int hastes[] = {108, 112, 115, 120, 130, 135, 140, 145};
    int haste = DRAW_FROM(draw, hastes);
    struct scenario scenario = scenario_new(draw->arena, KIND_COOLDOWN, draw_int(draw, 3, 6), 1);
    for (int i = 0; i < scenario.player.skill_count; i++) {
        struct skill *skill = &scenario.player.skills[i];
        skill->cast = whole(draw_in(draw, 20, 250)) / 100;
        skill->cooldown = whole(draw_log(draw, 2, 20));
        draw_kit_damage(draw, skill);
        skill->cooldown = (skill->cooldown * 100 + haste / 2) / haste;
    }
    if (draw_chance(draw, 75)) {
        scenario.player.skills[0].cast = whole(draw_in(draw, 30, 150)) / 100;
        make_filler(draw, scenario.player.skills, 60, 110);
    }
    return scenario;
}

static struct scenario make_cooldown_fine(struct draw *draw) {
    return lasting(draw, hasted_kit(draw), 8, 30);
}

static struct scenario make_cooldown_tickless(struct draw *draw) {
    struct scenario scenario = hasted_kit(draw);
    scenario.targets[0].hp = whole(draw_log(draw, 100000, 1000000000000));
    return scenario;
}

/* Half of these kits have one global cast time. */
static struct scenario raid_kit(struct draw *draw, enum kind kind, int skills) {
    struct scenario scenario = scenario_new(draw->arena, kind, skills, 1);
    bool global_cast = draw_chance(draw, 50);
    for (int i = 0; i < skills; i++) {
        struct skill *skill = &scenario.player.skills[i];
        int cooldown = (int)draw_log(draw, 5, 120);
        skill->cast = halves(global_cast ? 3 : draw_in(draw, 2, 6));
        skill->cooldown = whole(cooldown);
        set_damage(draw, skill, units(skill->cast * draw_int(draw, 240, 470 + 10 * cooldown)));
    }
    make_filler(draw, scenario.player.skills, 180, 220);
    return scenario;
}

static struct scenario make_cooldown_opener(struct draw *draw) {
    return lasting(draw, raid_kit(draw, KIND_COOLDOWN, draw_int(draw, 8, 14)), 57, 63);
}

static struct scenario make_cooldown_raid(struct draw *draw) {
    return lasting(draw, raid_kit(draw, KIND_COOLDOWN, draw_int(draw, 8, 14)), 180, 600);
}

/* One row in six has the most states: six long cooldowns, often with nearly equal damage. */
static struct scenario make_cooldown_long(struct draw *draw) {
    const int64_t most_hp = 1000000000000000;
    bool worst = draw_chance(draw, 17);
    int least_damage = worst && draw_chance(draw, 80) ? 9990 : 1;
    int skills = worst ? 6 : draw_int(draw, 2, 6);
    struct scenario scenario = scenario_new(draw->arena, KIND_COOLDOWN, skills, 1);
    for (int i = 0; i < skills; i++) {
        set_damage(draw, &scenario.player.skills[i], draw_in(draw, least_damage, 10000));
        scenario.player.skills[i].cooldown = whole(draw_in(draw, worst ? 7 : 1, 12));
    }
    scenario.targets[0].hp =
        whole(worst ? most_hp - draw_in(draw, 0, 1000000000) : draw_log(draw, 10000000, most_hp));
    return scenario;
}

static void draw_cost(struct draw *draw, struct skill *skill) {
    int64_t cost = draw_share(draw, units(skill->hits[0]), 8, 30);
    skill->cost = whole(cost);
    if (draw_chance(draw, 60))
        return;
    int64_t step = draw_share(draw, cost, 15, 90);
    skill->step = whole(step);
    if (draw_chance(draw, 60))
        skill->max_cost = whole(cost + draw_share(draw, step, 100, 400));
}

/* Nearly always a free attack, then skills that cost mana, some of them with no cooldown. */
static struct scenario pooled_kit(struct draw *draw, enum kind kind, int skills, int targets) {
    struct scenario scenario = scenario_new(draw->arena, kind, skills, targets);
    for (int i = 0; i < skills; i++) {
        struct skill *skill = &scenario.player.skills[i];
        if (i == 0 && draw_chance(draw, 95)) {
            skill->cast = halves(draw_in(draw, 1, 4));
            make_filler(draw, skill, 50, 100);
            continue;
        }
        bool always_ready = draw_chance(draw, 18);
        draw_kit_skill(draw, skill, always_ready ? 3 : 20);
        if (always_ready)
            skill->cooldown = 0;
        draw_cost(draw, skill);
    }
    return scenario;
}

static struct scenario make_fight_kit(struct draw *draw) {
    struct scenario scenario = pooled_kit(draw, KIND_FIGHT, draw_int(draw, 4, 7), 1);
    int seconds = draw_int(draw, 10, 28);
    bool ample = draw_chance(draw, 20);
    scenario.targets[0].hp = whole(ideal_damage(draw, &scenario, seconds));
    scenario.player.mana = draw_pool(draw, &scenario, seconds, ample ? 150 : 55, ample ? 400 : 130);
    return scenario;
}

static struct scenario make_burst_kit(struct draw *draw) {
    struct scenario scenario = pooled_kit(draw, KIND_BURST, draw_int(draw, 4, 7), 1);
    scenario.time = halves(draw_in(draw, 24, 60));
    scenario.player.mana = draw_pool(draw, &scenario, (int)units(scenario.time), 45, 160);
    return scenario;
}

static struct scenario make_fight_pack(struct draw *draw) {
    static const int falloffs[] = {33, 50, 65, 70, 85};
    int skills = draw_int(draw, 3, 4);
    struct scenario scenario = pooled_kit(draw, KIND_FIGHT, skills, draw_int(draw, 2, 5));
    int sure_chain = draw_int(draw, 0, skills - 1);
    for (int i = 0; i < skills; i++) {
        struct skill *skill = &scenario.player.skills[i];
        int length = i == sure_chain || draw_chance(draw, 25) ? draw_int(draw, 2, 4) : 1;
        set_chain(draw, skill, units(skill->hits[0]), length, DRAW_FROM(draw, falloffs));
    }
    int seconds = draw_int(draw, 12, 32);
    int64_t mean_hp = ideal_damage(draw, &scenario, seconds) / scenario.target_count;
    int spread = draw_chance(draw, 20) ? 0 : 60;
    for (int i = 0; i < scenario.target_count; i++)
        scenario.targets[i].hp = whole(draw_share(draw, mean_hp, 100 - spread, 100 + spread));
    if (draw_chance(draw, 65))
        scenario.player.mana = draw_pool(draw, &scenario, seconds, 45, 120);
    return scenario;
}

/* The pool is short of ideal play even before costs rise, so the fight runs to about ten minutes.
 */
static struct scenario make_fight_raid(struct draw *draw) {
    const int ideal_seconds = 450;
    struct scenario scenario = raid_kit(draw, KIND_FIGHT, 12);
    for (int i = 1; i < scenario.player.skill_count; i++)
        draw_cost(draw, &scenario.player.skills[i]);
    scenario.targets[0].hp = whole(ideal_damage(draw, &scenario, ideal_seconds));
    scenario.player.mana = draw_pool(draw, &scenario, ideal_seconds, 50, 95);
    return scenario;
}

#define TIMED "hp,damage,cooldown,cast"
#define POOLED "damage,cost,step,max_cost,cooldown,cast,mana"

const struct row_class timed_classes[] = {
    {"cooldown-judge", make_cooldown_judge, "hp,damage,cooldown", "1-5 skills, up to 10 casts"},
    {"cooldown-fine", make_cooldown_fine, TIMED, "3-6 skills, 30 s, no common tick"},
    {"cooldown-kit", make_cooldown_kit, TIMED, "4-8 skills, up to 60 s"},
    {"cooldown-opener", make_cooldown_opener, TIMED, "8-14 skills, 60 s"},
    {"cooldown-raid", make_cooldown_raid, TIMED, "8-14 skills, 3-10 minutes"},
    {"cooldown-long", make_cooldown_long, TIMED, "2-6 skills, HP to 10^15"},
    {"cooldown-tickless", make_cooldown_tickless, TIMED, "3-6 skills, HP to 10^12, no common tick"},
    {"fight-kit", make_fight_kit, "hp," POOLED, "4-7 skills, a pool, 30 s"},
    {"fight-pack", make_fight_pack, "hp," POOLED, "3-4 skills with chains, 2-5 targets"},
    {"fight-raid", make_fight_raid, "hp," POOLED, "12 skills, a binding pool, 10 minutes"},
    {"burst-kit", make_burst_kit, POOLED ",time", "4-7 skills, a pool, 12-30 s"},
    {0},
};
