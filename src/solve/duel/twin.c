#include "solve/duel/twin.h"

#include "rules/column_values.h"

#define COLUMNS_OF_ENEMY_SKILLS (COLUMN_BIT(COLUMN_KIT) - COLUMN_BIT(COLUMN_ENEMY_WEIGHT))

/* These change nothing while the enemy is idle. Its swing may refine the grid, but a player who is
 * alone gains nothing by that. */
#define COLUMNS_OF_BYSTANDER                                                                       \
    (COLUMN_BIT(COLUMN_PLAYER_HP) | COLUMN_BIT(COLUMN_PLAYER_ARMOR) |                              \
     COLUMN_BIT(COLUMN_PLAYER_RESIST) | COLUMN_BIT(COLUMN_ENEMY_SWING) |                           \
     COLUMN_BIT(COLUMN_ENEMY_START) | COLUMNS_OF_ENEMY_SKILLS)

/* Whether none of its skills does anything. */
static bool is_idle(const struct fighter *enemy) {
    for (int i = 0; i < enemy->skill_count; i++) {
        const struct extras *extras = &enemy->extras[i];
        if (enemy->skills[i].hits[0] > 0 || extras->dice.highest > 0 ||
            rolled_most(extras->heal) > 0 || effect_has_part(&extras->effect))
            return false;
    }
    return true;
}

static int places_of(decimal value) {
    int places = 0;
    for (; value % DECIMAL_ONE != 0; value *= 10)
        places++;
    return places;
}

/* Whether no buff is negative, and no hit can need more places than a decimal has. */
static bool has_plain_hits(const struct scenario *scenario) {
    const struct fighter *player = &scenario->player;
    int of_amounts = places_of(player->auto_damage);
    int of_buffs = 0;
    for (int i = 0; i < player->skill_count; i++) {
        const struct effect *effect = &player->extras[i].effect;
        if (effect->buff < 0)
            return false;
        of_amounts = (int)wide_max(
            of_amounts, wide_max(places_of(player->skills[i].hits[0]), places_of(effect->dot)));
        of_buffs += places_of(effect->buff);
    }
    const struct target *enemy = scenario->targets;
    int of_defence = places_of(enemy->resist) + places_of(scenario->chip);
    return wide_max(of_amounts + of_buffs, places_of(enemy->armor)) + of_defence <= places_of(1);
}

static enum kind kind_of_twin(const struct scenario *scenario) {
    column_mask common = COLUMNS_OF_FIGHT | COLUMNS_OF_BYSTANDER;
    if (scenario->targets->hp == 0)
        return KIND_TTK;
    if (!is_idle(&scenario->opposition->enemy))
        return KIND_NONE;
    if (scenario_has_only(scenario, common | COLUMNS_OF_EFFECTS) && has_plain_hits(scenario))
        return KIND_TTK;
    if (!scenario_has_only(scenario, common | COLUMNS_OF_ROLLS))
        return KIND_NONE;
    if (!kind_maximises(scenario->kind))
        return KIND_AVERAGE;
    return scenario->time == NO_LIMIT ? KIND_NONE : KIND_ODDS;
}

const struct scenario *twin_of(struct arena *arena, const struct scenario *scenario) {
    enum kind kind = kind_of_twin(scenario);
    if (kind == KIND_NONE)
        return NULL;
    struct scenario *twin = ARENA_COPY(arena, struct scenario, scenario, 1);
    twin->kind = kind;
    twin->opposition = NULL;
    if (!kind_reads(kind, RULE_DEADLINE))
        twin->time = NO_LIMIT;
    return twin;
}

/* Any kill in time is a sure win, even one that is not the soonest. */
static bool meet_deadline(decimal deadline, struct result *result) {
    if (result->has_plan && result->answer <= deadline) {
        result->answer = result->bound = DECIMAL_ONE;
        return true;
    }
    bool is_lost = result_status(result) == STATUS_INFEASIBLE || result->bound > deadline;
    *result = (struct result){.has_plan = true, .solved_as = result->solved_as};
    return is_lost;
}

bool twin_translate(const struct scenario *scenario, const struct scenario *twin,
                    struct result *result) {
    if (result_status(result) == STATUS_ERROR)
        return false;
    result->solved_as = twin;
    if (kind_objective(scenario->kind) != kind_objective(twin->kind))
        return meet_deadline(scenario->time, result);
    if (result->obstacle == OBSTACLE_BAD_LUCK)
        result->obstacle = OBSTACLE_NO_WIN;
    return status_is_proven(result_status(result));
}

static bool is_better(enum kind kind, decimal score, decimal other) {
    return kind_maximises(kind) ? score > other : score < other;
}

void twin_merge(const struct scenario *scenario, const struct result *of_twin,
                struct result *result) {
    enum kind kind = scenario->kind;
    if (!of_twin->solved_as || kind_objective(of_twin->solved_as->kind) != kind_objective(kind) ||
        status_is_proven(result_status(result)))
        return;
    decimal bound = of_twin->bound;
    if (result_status(result) != STATUS_ERROR && is_better(kind, bound, result->bound))
        bound = result->bound;
    if (of_twin->has_plan &&
        (!result->has_plan || is_better(kind, of_twin->answer, result->answer)))
        *result = *of_twin;
    result->bound = bound;
}
