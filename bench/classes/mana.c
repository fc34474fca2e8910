/* The mana classes. Costs that follow damage closely, and round damages with one odd one, are what
 * makes such problems hard, and both are common in games. */
#include "classes/draw.h"

#include "rules/column_values.h"

static struct scenario judge_row(struct draw *draw, int skills, int top_damage, int small_percent) {
    struct scenario scenario = scenario_new(draw->arena, KIND_MANA, skills, 1);
    scenario.targets[0].hp = whole(draw_in(draw, 1, 100));
    decimal step = whole(draw_in(draw, 1, 100));
    for (int i = 0; i < skills; i++) {
        struct skill *skill = &scenario.player.skills[i];
        int top = draw_chance(draw, small_percent) ? 20 : top_damage;
        set_damage(draw, skill, draw_in(draw, 1, top));
        skill->cost = whole(draw_in(draw, 1, 100));
        skill->step = step;
    }
    return scenario;
}

static struct scenario make_mana_judge(struct draw *draw) {
    return judge_row(draw, (int)draw_log(draw, 1, 100), 100, 50);
}

struct scenario make_mana_brief(struct draw *draw) {
    return judge_row(draw, draw_int(draw, 2, 10), 40, 0);
}

struct scale {
    int skills;
    int64_t hp;
    int64_t least_damage, most_damage;
    int64_t damage_per_mana; /* where cost follows damage */
    int64_t most_cost;       /* where it does not */
    int64_t most_step;
    int64_t round_to;
};

enum pricing { PRICE_UNRELATED, PRICE_NEAR, PRICE_STRICT, PRICE_NEAR_ROUND };

static void draw_damage_and_cost(struct draw *draw, const struct scale *scale,
                                 struct scenario *scenario) {
    static const enum pricing pricings[] = {PRICE_UNRELATED, PRICE_NEAR, PRICE_STRICT,
                                            PRICE_NEAR_ROUND};
    enum pricing pricing = DRAW_FROM(draw, pricings);
    for (int i = 0; i < scale->skills; i++) {
        int64_t damage = draw_in(draw, scale->least_damage, scale->most_damage);
        if (pricing == PRICE_NEAR_ROUND && i > 0)
            damage -= damage % scale->round_to;
        int64_t cost = damage / scale->damage_per_mana;
        if (pricing == PRICE_UNRELATED)
            cost = draw_in(draw, 1, scale->most_cost);
        else if (pricing == PRICE_STRICT)
            cost += 10;
        else
            cost = draw_share(draw, cost, 90, 110);
        set_damage(draw, &scenario->player.skills[i], damage);
        scenario->player.skills[i].cost = whole(cost);
    }
}

/* Most skills get up to three times their even share of the casts. */
static void draw_uses(struct draw *draw, struct scenario *scenario) {
    decimal volley = 0;
    for (int i = 0; i < scenario->player.skill_count; i++)
        volley += scenario->player.skills[i].hits[0];
    int64_t most = (int64_t)wide_max(2, 3 * scenario->targets[0].hp / wide_max(volley, 1));
    for (int i = 0; i < scenario->player.skill_count; i++)
        if (draw_chance(draw, 62))
            scenario->player.skills[i].uses = draw_in(draw, 1, most);
}

static struct scenario scaled_row(struct draw *draw, const struct scale *scale) {
    struct scenario scenario = scenario_new(draw->arena, KIND_MANA, scale->skills, 1);
    scenario.targets[0].hp = whole(scale->hp);
    draw_damage_and_cost(draw, scale, &scenario);
    static const int flat_percents[] = {0, 0, 30, 100};
    int flat_percent = DRAW_FROM(draw, flat_percents);
    for (int i = 0; i < scale->skills; i++)
        if (!draw_chance(draw, flat_percent))
            scenario.player.skills[i].step = whole(draw_in(draw, 1, scale->most_step));
    if (draw_chance(draw, 35))
        draw_uses(draw, &scenario);
    return scenario;
}

static int64_t draw_roundness(struct draw *draw) {
    static const int64_t factors[] = {10, 25, 50};
    return DRAW_FROM(draw, factors);
}

static struct scenario make_mana_game(struct draw *draw) {
    struct scale scale = {.least_damage = 50,
                          .most_damage = 5000,
                          .damage_per_mana = 10,
                          .most_cost = 500,
                          .most_step = 20};
    scale.skills = draw_int(draw, 3, 30);
    scale.hp = draw_log(draw, 10000, 10000000);
    scale.round_to = draw_roundness(draw);
    struct scenario scenario = scaled_row(draw, &scale);
    scenario.overkill = draw_chance(draw, 50) ? NO_LIMIT : 0;
    return scenario;
}

static struct scenario make_mana_capped(struct draw *draw) {
    struct scenario scenario = make_mana_game(draw);
    for (int i = 0; i < scenario.player.skill_count; i++) {
        struct skill *skill = &scenario.player.skills[i];
        if (draw_chance(draw, 70))
            skill->max_cost = whole(draw_share(draw, units(skill->cost), 110, 400));
    }
    return scenario;
}

/* Hits of a few points against the largest HP: the total cost passes 64 bits. */
static struct scenario pinprick_row(struct draw *draw) {
    struct scale scale = {.least_damage = 2,
                          .most_damage = 12,
                          .damage_per_mana = 1,
                          .most_cost = 50,
                          .most_step = 1000,
                          .round_to = 1};
    scale.skills = draw_int(draw, 2, 3);
    scale.hp = 1000000000000 - draw_in(draw, 0, 9);
    return scaled_row(draw, &scale);
}

static struct scenario make_mana_huge(struct draw *draw) {
    bool exact = draw_chance(draw, 50);
    struct scale scale = {.least_damage = exact ? 100 : 1000,
                          .most_damage = exact ? 10000 : 1000000,
                          .damage_per_mana = 1,
                          .most_cost = 1000000,
                          .most_step = 1000};
    scale.skills = draw_chance(draw, 33) ? 100 : (int)draw_log(draw, 3, 100);
    scale.hp = draw_log(draw, 100000000, 1000000000000);
    scale.round_to = draw_roundness(draw);
    struct scenario scenario = draw_chance(draw, 5) ? pinprick_row(draw) : scaled_row(draw, &scale);
    if (!exact)
        scenario.overkill = NO_LIMIT;
    else if (draw_chance(draw, 15))
        scenario.overkill = whole(draw_in(draw, 1, 10));
    return scenario;
}

/* Armor leaves round damage with one remainder, so an exact total fixes the number of casts modulo
 * the roundness. */
static struct scenario make_mana_armor(struct draw *draw) {
    struct scenario scenario = make_mana_huge(draw);
    int64_t round_to = draw_roundness(draw);
    for (int i = 0; i < scenario.player.skill_count; i++) {
        int64_t damage = units(scenario.player.skills[i].hits[0]);
        set_damage(draw, &scenario.player.skills[i], damage - damage % round_to + round_to);
    }
    scenario.targets[0].armor = whole(draw_in(draw, 1, 9));
    scenario.overkill = 0;
    return scenario;
}

#define MANA "hp,damage,cost,step,uses,overkill"

const struct row_class mana_classes[] = {
    {"mana-judge", make_mana_judge, "hp,damage,cost,step", "up to 100 skills, exact HP to 100"},
    {"mana-game", make_mana_game, MANA, "3-30 skills, HP to 10^7"},
    {"mana-capped", make_mana_capped, MANA ",max_cost", "mana-game with capped costs"},
    {"mana-huge", make_mana_huge, MANA, "up to 100 skills, HP to 10^12"},
    {"mana-armor", make_mana_armor, MANA ",armor", "exact mana-huge, with round damage and armor"},
    {0},
};
