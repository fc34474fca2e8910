/* A column helps if whatever can be played at one value can be copied at a higher one, with waits
 * where they are needed, and do no worse. */
#include "analysis/trend.h"

#include "solve/group/chain.h"

/* Left out: a change of tick, regen_tick or swing moves events in and out of buffs and a full pool,
 * a gcd of 0 takes a skill out of combos, and a below of 0 is no threshold. */
static const enum trend trends[COLUMN_COUNT] = {
    [COLUMN_HP] = TREND_HURTS,          [COLUMN_DAMAGE] = TREND_HELPS,
    [COLUMN_COST] = TREND_HURTS,        [COLUMN_STEP] = TREND_HURTS,
    [COLUMN_MAX_COST] = TREND_HURTS,    [COLUMN_USES] = TREND_HELPS,
    [COLUMN_OVERKILL] = TREND_HELPS,    [COLUMN_COOLDOWN] = TREND_HURTS,
    [COLUMN_CAST] = TREND_HURTS,        [COLUMN_MANA] = TREND_HELPS,
    [COLUMN_TIME] = TREND_HELPS,        [COLUMN_ARMOR] = TREND_HURTS,
    [COLUMN_RESIST] = TREND_HURTS,      [COLUMN_CHIP] = TREND_HELPS,
    [COLUMN_CHARGES] = TREND_HELPS,     [COLUMN_GAIN] = TREND_HELPS,
    [COLUMN_DOT] = TREND_HELPS,         [COLUMN_BUFF] = TREND_HELPS,
    [COLUMN_DURATION] = TREND_HELPS,    [COLUMN_START_MANA] = TREND_HELPS,
    [COLUMN_REGEN] = TREND_HELPS,       [COLUMN_AUTO] = TREND_HELPS,
    [COLUMN_MIN_DAMAGE] = TREND_HELPS,  [COLUMN_MAX_DAMAGE] = TREND_HELPS,
    [COLUMN_ACCURACY] = TREND_HELPS,    [COLUMN_CRIT] = TREND_HELPS,
    [COLUMN_CRIT_DAMAGE] = TREND_HELPS,
};

enum trend column_trend(const struct scenario *scenario, enum column column) {
    /* More HP or less damage may meet an exact total, or keep a target alive to carry a chain. */
    bool changes_damage = column == COLUMN_DAMAGE || column == COLUMN_CHIP ||
                          column_specs[column].extent == PER_TARGET;
    if (changes_damage && (scenario->overkill != NO_LIMIT || any_chain_rises(scenario)))
        return TREND_UNKNOWN;
    /* Timers run from a cast's start, and buffs and dots from its end, so a longer cast can help.
     */
    if (column == COLUMN_CAST && kind_reads(scenario->kind, RULE_EFFECTS))
        return TREND_UNKNOWN;
    return trends[column];
}
