/* A scenario's values, by column. */
#ifndef GCSOLVE_RULES_COLUMN_VALUES_H
#define GCSOLVE_RULES_COLUMN_VALUES_H

#include "rules/column.h"
#include "rules/scenario.h"

/* A scenario with every column at its neutral value. Each skill has one hit of 0. */
struct scenario scenario_new(struct arena *arena, enum kind kind, int skills, int targets);

/* The same for one side, once a scenario has been made. */
struct fighter fighter_new(struct arena *arena, enum kind kind, int skills);

/* How many values a numeric column has in the scenario: in bounce, `damage` has one per hit. */
int column_length(const struct scenario *scenario, enum column column);

/* Value number `index` of a numeric column, or NO_LIMIT. Of a chain, it is the first hit. */
decimal column_get(const struct scenario *scenario, enum column column, int index);
void column_set(struct arena *arena, struct scenario *scenario, enum column column, int index,
                decimal value);

/* Those of the columns in `among` that can make a difference to this scenario.
 *
 * Every method that is not general declares the columns that it understands, and is used only if
 * the scenario has no other. So a rule that a method has forgotten costs a proof, and never gives a
 * false one. `enemy_damage` counts if the enemy has a skill, and `duration` only if it is `any`. */
column_mask scenario_columns(const struct scenario *scenario, column_mask among);

static inline bool scenario_has_only(const struct scenario *scenario, column_mask understood) {
    return scenario_columns(scenario, ~understood) == 0;
}

/* Parts of such declarations. They are closed lists: a new column joins none of them. */
#define COLUMNS_OF_DAMAGE                                                                          \
    (COLUMN_BIT(COLUMN_HP) | COLUMN_BIT(COLUMN_ARMOR) | COLUMN_BIT(COLUMN_RESIST) |                \
     COLUMN_BIT(COLUMN_CHIP))
#define COLUMNS_OF_COST                                                                            \
    (COLUMN_BIT(COLUMN_COST) | COLUMN_BIT(COLUMN_STEP) | COLUMN_BIT(COLUMN_MAX_COST) |             \
     COLUMN_BIT(COLUMN_USES))
#define COLUMNS_OF_FIGHT                                                                           \
    (COLUMNS_OF_DAMAGE | COLUMNS_OF_COST | COLUMN_BIT(COLUMN_COOLDOWN) | COLUMN_BIT(COLUMN_CAST) | \
     COLUMN_BIT(COLUMN_MANA) | COLUMN_BIT(COLUMN_TIME))
#define COLUMNS_OF_EFFECTS                                                                         \
    (COLUMN_BIT(COLUMN_GCD) | COLUMN_BIT(COLUMN_CHARGES) | COLUMN_BIT(COLUMN_GROUP) |              \
     COLUMN_BIT(COLUMN_GAIN) | COLUMN_BIT(COLUMN_DOT) | COLUMN_BIT(COLUMN_BUFF) |                  \
     COLUMN_BIT(COLUMN_AFTER) | COLUMN_BIT(COLUMN_BELOW) | COLUMN_BIT(COLUMN_START_MANA) |         \
     COLUMN_BIT(COLUMN_REGEN) | COLUMN_BIT(COLUMN_AUTO))
#define COLUMNS_OF_ROLLS                                                                           \
    (COLUMN_BIT(COLUMN_MAX_DAMAGE) | COLUMN_BIT(COLUMN_ACCURACY) | COLUMN_BIT(COLUMN_CRIT) |       \
     COLUMN_BIT(COLUMN_CRIT_DAMAGE))

/* Those for which column_is_required holds. */
column_mask columns_required(enum kind kind);

#endif
