#include "analysis/trend.h"

#include "rules/column_values.h"
#include "solve/special/group/chain.h"

/* The rules under which the trends of the table are known to hold. */
#define UNDERSTOOD                                                                                 \
    (COLUMNS_OF_FIGHT | COLUMNS_OF_EFFECTS | COLUMNS_OF_ROLLS | COLUMN_BIT(COLUMN_OVERKILL))
enum trend column_trend(const struct scenario *scenario, enum column column) {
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
