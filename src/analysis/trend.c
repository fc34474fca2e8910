#include "analysis/trend.h"

#include "rules/column_values.h"
#include "solve/special/group/chain.h"

/* The rules under which the trends of the table are known to hold. */
#define UNDERSTOOD                                                                                 \
    (COLUMNS_OF_FIGHT | COLUMNS_OF_EFFECTS | COLUMNS_OF_ROLLS | COLUMN_BIT(COLUMN_OVERKILL))

/* A fight with an easier enemy can be played as if it were the harder one, unless a threshold
 * tells them apart. Other columns can change the grid or the enemy's choices. */
static enum trend two_sided_trend(const struct scenario *scenario, enum column column) {
    column_mask on_enemy_hp = COLUMN_BIT(COLUMN_ENEMY_OWN_BELOW);
    column_mask on_player_hp = COLUMN_BIT(COLUMN_OWN_BELOW) | COLUMN_BIT(COLUMN_ENEMY_BELOW);
    switch (column) {
    case COLUMN_TIME:
        return TREND_HELPS;
    case COLUMN_HP:
    case COLUMN_ARMOR:
    case COLUMN_RESIST:
        return scenario_columns(scenario, on_enemy_hp) ? TREND_UNKNOWN : TREND_HURTS;
    case COLUMN_DAMAGE:
        /* A skill that begins to deal damage has more strikes to bring its effect on. */
        return scenario_columns(scenario, on_enemy_hp | COLUMN_BIT(COLUMN_HITS)) ? TREND_UNKNOWN
                                                                                 : TREND_HELPS;
    case COLUMN_PLAYER_HP:
    case COLUMN_PLAYER_ARMOR:
    case COLUMN_PLAYER_RESIST:
        /* In a race, a fight that is lost later wastes more time. */
        return !kind_maximises(scenario->kind) || scenario_columns(scenario, on_player_hp)
                   ? TREND_UNKNOWN
                   : TREND_HELPS;
    default:
        return TREND_UNKNOWN;
    }
}

enum trend column_trend(const struct scenario *scenario, enum column column) {
    if (kind_is_two_sided(scenario->kind))
        return two_sided_trend(scenario, column);
    if (!scenario_has_only(scenario, UNDERSTOOD))
        return TREND_UNKNOWN;
    /* More HP or less damage may meet an exact total, or keep a target alive to carry a chain. */
    bool changes_damage = column == COLUMN_DAMAGE || column == COLUMN_CHIP ||
                          column_specs[column].extent == PER_TARGET;
    if (changes_damage && (scenario->overkill != NO_LIMIT || any_chain_rises(scenario)))
        return TREND_UNKNOWN;
    /* Timers run from a cast's start, and buffs and dots from its end, so a longer cast can help.
     */
    if (column == COLUMN_CAST && kind_reads(scenario->kind, RULE_EFFECTS))
        return TREND_UNKNOWN;
    return column_specs[column].trend;
}
