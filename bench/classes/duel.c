/* Fights in which both sides act. Each is drawn near even, so that its chance is seldom 0 or 1. */
#include "classes/draw.h"

#include "rules/column_values.h"

static wide percent(int64_t count) {
    return count * CHANCE_ONE / 100;
}

static struct scenario start(struct draw *draw, int skills, int enemy_skills) {
    struct scenario scenario = scenario_new(draw->arena, KIND_DUEL, skills, 1);
    scenario.opposition->enemy = fighter_new(draw->arena, KIND_DUEL, enemy_skills);
    return scenario;
}

/* A range that reaches `spread` percent to either side of its mean. */
static void set_range(struct draw *draw, struct fighter *fighter, int i, int64_t mean, int spread) {
    int64_t half = mean * spread / 100;
    set_damage(draw, &fighter->skills[i], mean - half);
    fighter->extras[i].dice = dice_add(draw->arena, (struct dice){0}, 1, (int)(2 * half + 1));
}

static void set_dice(struct draw *draw, struct fighter *fighter, int i, int count, int sides) {
    set_damage(draw, &fighter->skills[i], count + draw_in(draw, 0, 3));
    fighter->extras[i].dice = dice_add(draw->arena, (struct dice){0}, count, sides);
}

static void set_aim(struct fighter *fighter, int i, int64_t accuracy, int64_t crit) {
    fighter->extras[i].accuracy = percent(accuracy);
    fighter->extras[i].crit = percent(crit);
}

static double damage_rate(const struct fighter *fighter) {
    const struct extras *extras = &fighter->extras[0];
    return ((double)units(fighter->skills[0].hits[0]) + (double)extras->dice.highest / 2) *
           (double)extras->accuracy / (double)CHANCE_ONE;
}

/* Each side's first skill kills in about `turns`, but the player's HP is only `share` percent. */
static void set_hp(struct draw *draw, struct scenario *scenario, int64_t turns, int share) {
    struct opposition *opposition = scenario->opposition;
    double taken =
        damage_rate(&opposition->enemy) * (double)DECIMAL_ONE / (double)opposition->swing;
    scenario->targets[0].hp =
        whole(draw_share(draw, llround(damage_rate(&scenario->player) * (double)turns), 90, 110));
    opposition->player.hp =
        whole(draw_share(draw, llround(taken * (double)turns), share - 10, share + 10));
}

static void set_heal(struct fighter *fighter, int i, decimal hp, int share) {
    fighter->extras[i].heal.least = whole(units(hp) * share / 100 + 1);
}

/* One of poison, stun, buff and guard, about as strong as a hit of `base`. */
static void draw_effect(struct draw *draw, struct fighter *fighter, int i, int64_t base) {
    struct effect *effect = &fighter->extras[i].effect;
    effect->duration = whole(3);
    switch (draw_int(draw, 0, 3)) {
    case 0:
        set_damage(draw, &fighter->skills[i], base / 2 + 1);
        effect->poison = whole(base / 3 + 1);
        break;
    case 1:
        set_damage(draw, &fighter->skills[i], base / 2 + 1);
        effect->stun = CHANCE_ONE;
        effect->chance = percent(10 * draw_in(draw, 3, 6));
        effect->duration = whole(1);
        break;
    case 2:
        effect->buff = draw_chance(draw, 50) ? halves(1) : -DECIMAL_ONE / 4;
        break;
    default:
        effect->guard = halves(1);
        effect->duration = whole(2);
    }
}

static struct scenario make_small(struct draw *draw) {
    struct scenario scenario = start(draw, 3, 2);
    struct fighter *sides[] = {&scenario.player, &scenario.opposition->enemy};
    for (int side = 0; side < SIDE_COUNT; side++) {
        int64_t base = draw_in(draw, 2, 4);
        set_range(draw, sides[side], 0, base, draw_int(draw, 0, 50));
        set_aim(sides[side], 0, 5 * draw_in(draw, 12, 19), 10);
        draw_effect(draw, sides[side], 1, base);
        sides[side]->skills[1].cooldown = whole(draw_in(draw, 0, 3));
    }
    set_hp(draw, &scenario, draw_in(draw, 3, 6), 85);
    set_heal(&scenario.player, 2, scenario.opposition->player.hp, 50);
    scenario.player.skills[2].uses = 1;
    scenario.kind = draw->row % 2 ? KIND_DUEL : KIND_RACE;
    return scenario;
}

static struct scenario make_potions(struct draw *draw) {
    struct scenario scenario = start(draw, 2, 1);
    set_damage(draw, &scenario.player.skills[0], draw_in(draw, 8, 60));
    set_aim(&scenario.player, 0, 100, 10);
    set_damage(draw, &scenario.opposition->enemy.skills[0], draw_in(draw, 8, 60));
    set_aim(&scenario.opposition->enemy, 0, 90, 5);
    set_hp(draw, &scenario, draw_in(draw, 8, 18), 55);
    set_heal(&scenario.player, 1, scenario.opposition->player.hp, draw_int(draw, 35, 55));
    scenario.player.skills[1].uses = draw_in(draw, 1, 5);
    return scenario;
}

static struct scenario make_dice(struct draw *draw) {
    struct scenario scenario = start(draw, 3, 1);
    int64_t accuracy = 5 * draw_in(draw, 11, 15);
    set_dice(draw, &scenario.player, 0, 1, 2 * draw_int(draw, 3, 6));
    set_aim(&scenario.player, 0, accuracy, 5);
    set_dice(draw, &scenario.player, 1, 2, 2 * draw_int(draw, 3, 4));
    set_aim(&scenario.player, 1, accuracy - 25, 0);
    scenario.player.extras[2].heal =
        (struct rolled){whole(4), dice_add(draw->arena, (struct dice){0}, 2, 4)};
    scenario.player.skills[2].uses = draw_in(draw, 1, 3);
    set_dice(draw, &scenario.opposition->enemy, 0, 1, 2 * draw_int(draw, 3, 5));
    set_aim(&scenario.opposition->enemy, 0, 5 * draw_in(draw, 9, 13), 5);
    set_hp(draw, &scenario, draw_in(draw, 6, 15), 80);
    return scenario;
}

static struct scenario make_auto(struct draw *draw) {
    struct scenario scenario = start(draw, 2, 1);
    int64_t base = draw_in(draw, 50, 150);
    set_damage(draw, &scenario.player.skills[0], base);
    set_aim(&scenario.player, 0, 90, 25);
    set_damage(draw, &scenario.player.skills[1], draw_share(draw, base, 200, 300));
    set_aim(&scenario.player, 1, 100, 25);
    scenario.player.skills[1].cooldown = whole(draw_in(draw, 4, 8));
    set_damage(draw, &scenario.opposition->enemy.skills[0], draw_in(draw, 100, 250));
    set_aim(&scenario.opposition->enemy, 0, 100, 15);
    scenario.opposition->swing = whole(draw_in(draw, 8, 16)) / 10;
    set_hp(draw, &scenario, draw_in(draw, 12, 20), 72);
    return scenario;
}

/* An attack, a strong attack, and an effect. Any further skills are left to the caller. */
static void draw_kit(struct draw *draw, struct fighter *fighter, int64_t base, int spread) {
    set_range(draw, fighter, 0, base, spread);
    set_range(draw, fighter, 1, draw_share(draw, base, 160, 210), spread);
    draw_effect(draw, fighter, 2, base);
}

static struct scenario draw_rpg(struct draw *draw, int64_t base, int64_t turns, int enemy_skills) {
    struct scenario scenario = start(draw, 4, enemy_skills);
    struct fighter *player = &scenario.player;
    struct fighter *enemy = &scenario.opposition->enemy;
    int spread = draw_chance(draw, 33) ? 0 : draw_int(draw, 10, 20);
    draw_kit(draw, player, base, spread);
    set_aim(player, 0, 95, 10);
    player->extras[0].crit_damage = halves(3);
    player->skills[1].cost = player->skills[3].cost = whole(10);
    player->skills[2].cost = whole(5);
    player->mana = whole(10 * draw_in(draw, 2, 5));
    draw_kit(draw, enemy, draw_share(draw, base, 80, 140), spread);
    set_aim(enemy, 0, 90, 0);
    enemy->extras[0].weight = whole(3);
    scenario.opposition->rounding = HITS_ROUND_DOWN;
    set_hp(draw, &scenario, turns, 75);
    set_heal(player, 3, scenario.opposition->player.hp, 40);
    return scenario;
}

static struct scenario make_rpg(struct draw *draw) {
    int64_t base = draw_in(draw, 6, 20);
    return draw_rpg(draw, base, draw_in(draw, 7, 12), 3);
}

static struct scenario make_boss(struct draw *draw) {
    int64_t base = draw_in(draw, 60, 120);
    struct scenario scenario = draw_rpg(draw, base, draw_in(draw, 10, 18), 4);
    struct fighter *enemy = &scenario.opposition->enemy;
    set_heal(enemy, 3, scenario.targets[0].hp, 20);
    enemy->skills[3].uses = 1;
    enemy->extras[3].own_below = whole(3) / 10;
    enemy->extras[3].priority = whole(1);
    return scenario;
}

static struct scenario make_action_race(struct draw *draw) {
    struct scenario scenario = scenario_new(draw->arena, KIND_RACE, 4, 1);
    struct skill *skills = scenario.player.skills;
    struct extras *extras = scenario.player.extras;
    int64_t base = 10 * draw_in(draw, 4, 8);
    set_damage(draw, &skills[0], base);
    set_damage(draw, &skills[1], 3 * base);
    extras[0].crit = extras[1].crit = percent(5 * draw_in(draw, 3, 6));
    skills[1].cast = halves(3);
    skills[1].cooldown = whole(draw_in(draw, 5, 9));
    set_damage(draw, &skills[2], base / 2);
    extras[2].effect.dot = whole(base / 2);
    extras[2].effect.tick = whole(2);
    extras[2].effect.duration = whole(2 * draw_in(draw, 3, 4));
    skills[3].cast = halves(1);
    skills[3].cooldown = whole(draw_in(draw, 12, 20));
    extras[3].effect.buff = DECIMAL_ONE / 5;
    extras[3].effect.duration = whole(5);
    scenario.targets[0].hp = whole(draw_share(draw, base, 3000, 6000));
    return scenario;
}

static struct scenario make_fine_race(struct draw *draw) {
    struct scenario scenario = make_action_race(draw);
    for (int i = 1; i < scenario.player.skill_count; i++)
        scenario.player.skills[i].cast += whole(draw_in(draw, 1, 4)) / 10;
    return scenario;
}

static struct scenario make_rpg_race(struct draw *draw) {
    struct scenario scenario = make_rpg(draw);
    scenario.kind = KIND_RACE;
    return scenario;
}

static struct scenario make_ambush(struct draw *draw) {
    struct scenario scenario = start(draw, 2, 1);
    struct opposition *opposition = scenario.opposition;
    scenario.kind = KIND_RACE;
    set_dice(draw, &scenario.player, 0, 1, 2 * draw_int(draw, 3, 6));
    set_aim(&scenario.player, 0, 5 * draw_in(draw, 11, 19), 5);
    opposition->swing = whole(draw_in(draw, 2, 4));
    opposition->start = 0;
    scenario.player.skills[1].cast = 0;
    scenario.player.skills[1].cooldown = opposition->swing;
    scenario.player.extras[1].effect.guard = DECIMAL_ONE;
    scenario.player.extras[1].effect.duration = whole(1);
    set_aim(&scenario.player, 1, 5 * draw_in(draw, 15, 19), 0);
    opposition->player.hp = whole(20);
    set_damage(draw, &opposition->enemy.skills[0], 20);
    scenario.targets[0].hp = whole(draw_in(draw, 30, 90));
    return scenario;
}

#define ACTION "hp,damage,crit,cast,cooldown,dot,tick,buff,duration"
#define PLAIN                                                                                      \
    "hp,damage,accuracy,crit,heal,uses,cooldown,player_hp,enemy_damage,enemy_accuracy,enemy_crit," \
    "enemy_swing"
#define RICH                                                                                       \
    PLAIN ",crit_damage,cost,mana,rounding,poison,stun,buff,guard,duration,effect_chance,"         \
          "enemy_poison,enemy_stun,enemy_buff,enemy_guard,enemy_duration,enemy_effect_chance,"     \
          "enemy_cooldown,enemy_heal,enemy_uses,enemy_own_below,enemy_weight,enemy_priority"

const struct row_class duel_classes[] = {
    {"duel-small", make_small, RICH, "duels and races of 3-6 turns, with an effect on each side"},
    {"duel-potions", make_potions, PLAIN, "fixed damage, crits and 1-5 potions"},
    {"duel-dice", make_dice, PLAIN, "two attacks with dice, and 1-3 potions"},
    {"duel-auto", make_auto, PLAIN, "a filler and a cooldown, against swings in tenths"},
    {"duel-rpg", make_rpg, RICH, "rolls, a pool, a heal and effects, for 7-12 turns"},
    {"duel-boss", make_boss, RICH, "the same with HP near 1,000, and a boss that heals when low"},
    {"race-action", make_action_race, ACTION,
     "crits, a dot and a buff in half seconds, against a passive enemy"},
    {"race-action-fine", make_fine_race, ACTION, "the same in tenths"},
    {"race-ambush", make_ambush, PLAIN ",cast,guard,duration,enemy_start",
     "an enemy that goes first and kills in one hit, unless it is parried"},
    {"race-rpg", make_rpg_race, RICH, "duel-rpg with restarts"},
    {0},
};
