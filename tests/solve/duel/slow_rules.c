#include "slow_rules.h"

#include <math.h>

enum { FOR_EVER = -1 };
enum part { PART_BONUS, PART_BUFF, PART_ARMOR, PART_GUARD };

/* One of the ways in which a move can go, so far. */
struct branch {
    const struct slow_rules *rules;
    struct slow_fight fight;
    double chance;
};

static double plain(decimal value) {
    return value == NO_LIMIT ? INFINITY : (double)value / (double)DECIMAL_ONE;
}

static double odds(wide chance) {
    return (double)chance / (double)CHANCE_ONE;
}

static int16_t steps(const struct slow_rules *rules, decimal time) {
    return (int16_t)(time == NO_LIMIT ? FOR_EVER : time / rules->grid);
}

static const struct fighter *kit(const struct slow_rules *rules, enum side side) {
    return scenario_fighter(rules->scenario, side);
}

static double full_hp(const struct slow_rules *rules, enum side side) {
    return plain(scenario_body(rules->scenario, side)->hp);
}

static bool regenerates(const struct fighter *fighter) {
    return fighter->mana != NO_LIMIT && fighter->regen > 0;
}

static decimal divisor(decimal grid, decimal time) {
    return time == 0 || time == NO_LIMIT ? grid : divisor(time, grid % time);
}

static decimal fighter_grid(const struct fighter *fighter, decimal grid) {
    for (int i = 0; i < fighter->skill_count; i++) {
        const struct effect *effect = &fighter->extras[i].effect;
        grid = divisor(divisor(grid, fighter->skills[i].cooldown), fighter->extras[i].gcd);
        grid = divisor(grid, effect_has_part(effect) ? effect->duration : 0);
        grid = divisor(grid, effect_ticks(effect) ? effect->tick : 0);
    }
    grid = divisor(grid, regenerates(fighter) ? fighter->regen_tick : 0);
    return divisor(grid, fighter->auto_damage > 0 ? fighter->swing : 0);
}

decimal slow_grid(const struct scenario *scenario) {
    const struct opposition *opposition = scenario->opposition;
    decimal grid = fighter_grid(&scenario->player, 0);
    for (int i = 0; i < scenario->player.skill_count; i++)
        grid = divisor(grid, scenario->player.skills[i].cast);
    if (opposition->enemy.skill_count == 0)
        return grid;
    grid = fighter_grid(&opposition->enemy, grid);
    return divisor(divisor(grid, opposition->swing), opposition_start(opposition));
}

struct slow_fight slow_start(const struct slow_rules *rules) {
    const struct scenario *scenario = rules->scenario;
    struct slow_fight fight = {.casting = NO_SKILL, .deadline = FOR_EVER};
    for (enum side side = SIDE_PLAYER; side <= SIDE_ENEMY; side++) {
        const struct fighter *fighter = kit(rules, side);
        struct slow_side *own = &fight.sides[side];
        own->hp = full_hp(rules, side);
        own->pool = fmin(plain(fighter->mana), plain(fighter->start_mana));
        own->regen = steps(rules, regenerates(fighter) ? fighter->regen_tick : NO_LIMIT);
        own->swing = steps(rules, fighter->auto_damage > 0 ? fighter->swing : NO_LIMIT);
        own->latest = NO_SKILL;
    }
    if (scenario->opposition->enemy.skill_count > 0)
        fight.sides[SIDE_ENEMY].swing = steps(rules, opposition_start(scenario->opposition));
    if (scenario->kind == KIND_DUEL)
        fight.deadline = steps(rules, scenario->time);
    return fight;
}

/* The sum of a flat part on a side, or the product of a share's factors. */
static double part_on(const struct branch *branch, enum side side, enum part part, int skill) {
    double sum = 0;
    double product = 1;
    for (enum side caster = SIDE_PLAYER; caster <= SIDE_ENEMY; caster++)
        for (int i = 0; i < kit(branch->rules, caster)->skill_count; i++) {
            const struct effect *effect = &kit(branch->rules, caster)->extras[i].effect;
            const decimal parts[] = {effect->damage_bonus, effect->buff, effect->armor_bonus,
                                     effect->guard};
            double value = plain(parts[part]) * branch->fight.sides[caster].skills[i].stacks;
            if ((value > 0) != (caster == side) ||
                (part == PART_BUFF && value > 0 && effect->boosts && !effect->boosts[skill]))
                continue;
            sum += value;
            product *= fmax(0, part == PART_GUARD ? 1 - value : 1 + value);
        }
    return part == PART_BONUS || part == PART_ARMOR ? sum : product;
}

static bool is_over(const struct branch *branch) {
    return branch->fight.sides[0].hp <= 0 || branch->fight.sides[1].hp <= 0;
}

static void add_hp(struct branch *branch, enum side side, double change) {
    double *hp = &branch->fight.sides[side].hp;
    if (!is_over(branch))
        *hp = fmin(*hp + change, full_hp(branch->rules, side));
}

static void add_pool(struct branch *branch, enum side side, double change) {
    double *pool = &branch->fight.sides[side].pool;
    *pool = fmin(*pool + change, plain(kit(branch->rules, side)->mana));
}

static void hurt(struct branch *branch, enum side side, double damage) {
    const struct scenario *scenario = branch->rules->scenario;
    const struct target *body = scenario_body(scenario, side);
    double armor = fmax(0, plain(body->armor) + part_on(branch, side, PART_ARMOR, 0));
    damage = fmin(damage, fmax(damage - armor, plain(scenario->chip)));
    damage *= (1 - plain(body->resist)) * part_on(branch, side, PART_GUARD, 0);
    const double rounded[] = {[HITS_UNROUNDED] = damage,
                              [HITS_ROUND_DOWN] = floor(damage),
                              [HITS_ROUND_NEAREST] = floor(damage + 0.5),
                              [HITS_ROUND_UP] = ceil(damage)};
    add_hp(branch, side, -rounded[scenario->opposition->rounding]);
}

static double price(const struct skill *skill, int casts) {
    return fmin(plain(skill->cost) + casts * plain(skill->step), plain(skill->max_cost));
}

static bool is_within(const struct branch *branch, enum side side, decimal share) {
    return branch->fight.sides[side].hp <= plain(share) * full_hp(branch->rules, side) &&
           (share >= DECIMAL_ONE || isfinite(branch->fight.sides[side].hp));
}

static bool is_usable(const struct branch *branch, enum side side, int i) {
    const struct fighter *fighter = kit(branch->rules, side);
    const struct extras *extras = &fighter->extras[i];
    const struct slow_side *own = &branch->fight.sides[side];
    return own->skills[fighter_timer_of(fighter, i)].spent_charges < extras->charges &&
           own->skills[i].casts < fighter->skills[i].uses && (extras->gcd == 0 || own->gcd == 0) &&
           (extras->after == NO_SKILL || extras->after == own->latest) &&
           price(&fighter->skills[i], own->skills[i].casts) <= own->pool &&
           is_within(branch, side, extras->own_below) &&
           is_within(branch, other_side(side), extras->below);
}

static void pay(struct branch *branch, enum side side, int i) {
    const struct fighter *fighter = kit(branch->rules, side);
    const struct skill *skill = &fighter->skills[i];
    struct slow_side *own = &branch->fight.sides[side];
    struct slow_skill *timer = &own->skills[fighter_timer_of(fighter, i)];
    double cost = price(skill, own->skills[i].casts);
    add_pool(branch, side, -cost);
    if (skill->uses != NO_LIMIT || price(skill, own->skills[i].casts + 1) > cost)
        own->skills[i].casts++;
    if (skill->cooldown > 0 && timer->spent_charges++ == 0)
        timer->recharge = steps(branch->rules, skill->cooldown);
    if (fighter->extras[i].gcd > 0)
        own->gcd = steps(branch->rules, fighter->extras[i].gcd);
    else if (fighter_has_gcd(fighter))
        return;
    own->latest = NO_SKILL;
    for (int next = 0; next < fighter->skill_count; next++)
        if (fighter->extras[next].after == i)
            own->latest = (int16_t)i;
}

static struct branch with_chance(struct branch branch, double chance) {
    branch.chance *= chance;
    return branch;
}

static void expire(struct branch *branch, enum side side) {
    for (int i = 0; i < SLOW_SKILLS; i++) {
        struct slow_skill *held = &branch->fight.sides[side].skills[i];
        if (held->lasts == 0) {
            held->stacks = held->tick = 0;
            held->dot = 0;
        }
    }
}

/* Ends the side's part of an instant. */
static void finish(struct branch branch, enum side side) {
    if (side == SIDE_ENEMY)
        expire(&branch, side);
    branch.fight.enemy_has_acted = (int16_t)(side == SIDE_ENEMY);
    if (branch.chance > 0)
        branch.rules->reach(branch.rules->context, &branch.fight, branch.chance);
}

static void take_hold(struct branch *branch, enum side side, int i) {
    const struct fighter *fighter = kit(branch->rules, side);
    const struct effect *effect = &fighter->extras[i].effect;
    struct slow_skill *held = &branch->fight.sides[side].skills[fighter_effect_of(fighter, i)];
    held->dot = plain(effect->dot) * part_on(branch, side, PART_BUFF, i);
    if (held->stacks < effect->stacks)
        held->stacks++;
    held->lasts = steps(branch->rules, effect->duration);
    held->tick = steps(branch->rules, effect_ticks(effect) ? effect->tick : NO_LIMIT);
}

/* The chance of a total of the dice from number `first` on. */
static double total_chance(struct dice dice, int first, int total) {
    if (first == dice.count)
        return total == 0;
    double sum = 0;
    for (int face = 0; face < dice.sides[first]; face++)
        sum += total_chance(dice, first + 1, total - face);
    return sum / dice.sides[first];
}

static void after_strikes(struct branch before, enum side side, int i, bool has_hit) {
    const struct extras *extras = &kit(before.rules, side)->extras[i];
    double holds = has_hit && effect_has_part(&extras->effect) ? odds(extras->effect.chance) : 0;
    for (int total = 0; total <= extras->heal.dice.highest; total++) {
        struct branch branch = with_chance(before, total_chance(extras->heal.dice, 0, total));
        add_hp(&branch, side, plain(extras->heal.least) + total);
        add_pool(&branch, side, plain(extras->gain));
        finish(with_chance(branch, 1 - holds), side);
        take_hold(&branch, side, i);
        finish(with_chance(branch, holds), side);
    }
}

static void strike(struct branch before, enum side side, int i, int done, bool has_hit) {
    const struct extras *extras = &kit(before.rules, side)->extras[i];
    if (before.chance == 0)
        return;
    if (done == extras->strikes) {
        after_strikes(before, side, i, has_hit);
        return;
    }
    strike(with_chance(before, 1 - odds(extras->accuracy)), side, i, done + 1, has_hit);
    double least = plain(kit(before.rules, side)->skills[i].hits[0]);
    double bonus = least + extras->dice.highest > 0 ? part_on(&before, side, PART_BONUS, i) : 0;
    for (int total = 0; total <= extras->dice.highest; total++) {
        double damage = fmax(0, least + total + bonus) * part_on(&before, side, PART_BUFF, i);
        double chance = odds(extras->accuracy) * total_chance(extras->dice, 0, total);
        struct branch normal = with_chance(before, chance * (1 - odds(extras->crit)));
        struct branch critical = with_chance(before, chance * odds(extras->crit));
        hurt(&normal, other_side(side), damage);
        hurt(&critical, other_side(side), damage * plain(extras->crit_damage));
        strike(normal, side, i, done + 1, true);
        strike(critical, side, i, done + 1, true);
    }
}

static double chance_to_act(const struct branch *branch, enum side side) {
    const struct fighter *other = kit(branch->rules, other_side(side));
    double chance = 1;
    for (int i = 0; i < other->skill_count; i++)
        chance *= fmax(0, 1 - odds(other->extras[i].effect.stun) *
                                  branch->fight.sides[other_side(side)].skills[i].stacks);
    return chance;
}

static void end_cast(struct branch branch, int skill) {
    double acts = chance_to_act(&branch, SIDE_PLAYER);
    finish(with_chance(branch, 1 - acts), SIDE_PLAYER);
    strike(with_chance(branch, acts), SIDE_PLAYER, skill, 0, false);
}

static void tick(struct branch *branch, enum side side) {
    const struct fighter *fighter = kit(branch->rules, side);
    for (int i = 0; i < fighter->skill_count; i++) {
        const struct effect *effect = &fighter->extras[i].effect;
        struct slow_skill *held = &branch->fight.sides[side].skills[i];
        if (held->stacks == 0 || held->tick != 0)
            continue;
        held->tick = steps(branch->rules, effect->tick);
        hurt(branch, other_side(side), held->dot * held->stacks);
        add_hp(branch, other_side(side), -plain(effect->poison) * held->stacks);
        add_hp(branch, side, plain(effect->hot) * held->stacks);
    }
}

/* Fills in the weight of each skill in the enemy's draw, and returns their sum. */
static double weigh_script(const struct branch *branch, double weights[SLOW_SKILLS]) {
    const struct fighter *enemy = kit(branch->rules, SIDE_ENEMY);
    double top = -INFINITY;
    double sum = 0;
    for (int i = 0; i < enemy->skill_count; i++) {
        weights[i] = is_usable(branch, SIDE_ENEMY, i) ? plain(enemy->extras[i].weight) : 0;
        if (weights[i] > 0)
            top = fmax(top, plain(enemy->extras[i].priority));
    }
    for (int i = 0; i < enemy->skill_count; i++) {
        if (plain(enemy->extras[i].priority) < top)
            weights[i] = 0;
        sum += weights[i];
    }
    return sum;
}

static void enemy_turn(struct branch branch) {
    expire(&branch, SIDE_PLAYER);
    tick(&branch, SIDE_ENEMY);
    double weights[SLOW_SKILLS] = {0};
    double sum = 0;
    if (branch.fight.sides[SIDE_ENEMY].swing == 0) {
        branch.fight.sides[SIDE_ENEMY].swing =
            steps(branch.rules, branch.rules->scenario->opposition->swing);
        sum = weigh_script(&branch, weights);
    }
    double acts = sum > 0 ? chance_to_act(&branch, SIDE_ENEMY) : 0;
    finish(with_chance(branch, 1 - acts), SIDE_ENEMY);
    for (int i = 0; i < SLOW_SKILLS; i++)
        if (weights[i] > 0) {
            struct branch drawn = with_chance(branch, acts * weights[i] / sum);
            pay(&drawn, SIDE_ENEMY, i);
            strike(drawn, SIDE_ENEMY, i, 0, false);
        }
}

/* Whether the timer runs out with this step. */
static bool count_down(int16_t *timer) {
    return *timer > 0 && --*timer == 0;
}

static void age(struct branch *branch, enum side side) {
    const struct fighter *fighter = kit(branch->rules, side);
    struct slow_side *own = &branch->fight.sides[side];
    count_down(&own->gcd);
    count_down(&own->swing);
    if (count_down(&own->regen)) {
        own->regen = steps(branch->rules, fighter->regen_tick);
        add_pool(branch, side, plain(fighter->regen));
    }
    for (int i = 0; i < fighter->skill_count; i++) {
        struct slow_skill *skill = &own->skills[i];
        count_down(&skill->lasts);
        count_down(&skill->tick);
        if (count_down(&skill->recharge) && --skill->spent_charges > 0)
            skill->recharge = steps(branch->rules, fighter->skills[i].cooldown);
    }
}

static void next_instant(struct branch branch) {
    const struct fighter *player = kit(branch.rules, SIDE_PLAYER);
    struct slow_side *own = &branch.fight.sides[SIDE_PLAYER];
    if (branch.fight.deadline == 0)
        own->hp = 0;
    count_down(&branch.fight.deadline);
    age(&branch, SIDE_PLAYER);
    age(&branch, SIDE_ENEMY);
    tick(&branch, SIDE_PLAYER);
    if (own->swing == 0) {
        own->swing = steps(branch.rules, player->swing);
        hurt(&branch, SIDE_ENEMY,
             plain(player->auto_damage) *
                 part_on(&branch, SIDE_PLAYER, PART_BUFF, player->skill_count));
    }
    int skill = branch.fight.casting;
    if (count_down(&branch.fight.cast)) {
        branch.fight.casting = NO_SKILL;
        end_cast(branch, skill);
    } else {
        finish(branch, SIDE_PLAYER);
    }
}

bool slow_allows(const struct slow_rules *rules, const struct slow_fight *fight, int move) {
    return move == SLOW_PASS ||
           (fight->casting == NO_SKILL &&
            (rules->scenario->player.skills[move].cast > 0) == fight->enemy_has_acted &&
            is_usable(&(struct branch){rules, *fight, 1}, SIDE_PLAYER, move));
}

void slow_play(const struct slow_rules *rules, struct slow_fight fight, int move) {
    struct branch branch = {rules, fight, 1};
    if (move != SLOW_PASS)
        pay(&branch, SIDE_PLAYER, move);
    if (fight.enemy_has_acted) {
        if (move != SLOW_PASS) {
            branch.fight.casting = (int16_t)move;
            branch.fight.cast = steps(rules, rules->scenario->player.skills[move].cast);
        }
        next_instant(branch);
    } else if (move == SLOW_PASS) {
        enemy_turn(branch);
    } else {
        end_cast(branch, move);
    }
}
