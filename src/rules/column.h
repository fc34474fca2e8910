/* The table of columns. All that is known of a column stands in its row: it drives header binding,
 * reading, defaults, formulas, kits, sweeps, the choice of a solver, and --help. */
#ifndef GCSOLVE_RULES_COLUMN_H
#define GCSOLVE_RULES_COLUMN_H

#include "rules/scenario.h"

enum column {
    COLUMN_KIND,
    COLUMN_HP,
    COLUMN_DAMAGE,
    COLUMN_COST,
    COLUMN_STEP,
    COLUMN_MAX_COST,
    COLUMN_USES,
    COLUMN_OVERKILL,
    COLUMN_COOLDOWN,
    COLUMN_CAST,
    COLUMN_MANA,
    COLUMN_TIME,
    COLUMN_ARMOR,
    COLUMN_RESIST,
    COLUMN_CHIP,
    COLUMN_SKILLS,
    COLUMN_TARGETS,
    COLUMN_EXPECTED,
    COLUMN_GCD,
    COLUMN_CHARGES,
    COLUMN_GROUP,
    COLUMN_GAIN,
    COLUMN_DOT,
    COLUMN_TICK,
    COLUMN_BUFF,
    COLUMN_DURATION,
    COLUMN_BOOSTS,
    COLUMN_AFTER,
    COLUMN_BELOW,
    COLUMN_START_MANA,
    COLUMN_REGEN,
    COLUMN_REGEN_TICK,
    COLUMN_AUTO,
    COLUMN_SWING,
    COLUMN_MIN_DAMAGE,
    COLUMN_MAX_DAMAGE,
    COLUMN_ACCURACY,
    COLUMN_CRIT,
    COLUMN_CRIT_DAMAGE,
    COLUMN_STACKS,
    COLUMN_HASTE,
    COLUMN_WINDOW,
    COLUMN_RESETS,
    COLUMN_HITS,
    COLUMN_HEAL,
    COLUMN_OWN_BELOW,
    COLUMN_EFFECT,
    COLUMN_EFFECT_CHANCE,
    COLUMN_POISON,
    COLUMN_HOT,
    COLUMN_STUN,
    COLUMN_DAMAGE_BONUS,
    COLUMN_ARMOR_BONUS,
    COLUMN_GUARD,
    COLUMN_NEEDS,
    COLUMN_GIVES,
    COLUMN_PLAYER_HP,
    COLUMN_PLAYER_ARMOR,
    COLUMN_PLAYER_RESIST,
    COLUMN_ROUNDING,
    COLUMN_ENEMY_SWING,
    COLUMN_ENEMY_START,
    COLUMN_ENEMY_WEIGHT,
    COLUMN_ENEMY_PRIORITY,
    COLUMN_ENEMY_DAMAGE,
    COLUMN_ENEMY_COST,
    COLUMN_ENEMY_STEP,
    COLUMN_ENEMY_MAX_COST,
    COLUMN_ENEMY_USES,
    COLUMN_ENEMY_COOLDOWN,
    COLUMN_ENEMY_MANA,
    COLUMN_ENEMY_SKILLS,
    COLUMN_ENEMY_CHARGES,
    COLUMN_ENEMY_GROUP,
    COLUMN_ENEMY_GAIN,
    COLUMN_ENEMY_DOT,
    COLUMN_ENEMY_TICK,
    COLUMN_ENEMY_BUFF,
    COLUMN_ENEMY_DURATION,
    COLUMN_ENEMY_BOOSTS,
    COLUMN_ENEMY_AFTER,
    COLUMN_ENEMY_BELOW,
    COLUMN_ENEMY_START_MANA,
    COLUMN_ENEMY_REGEN,
    COLUMN_ENEMY_REGEN_TICK,
    COLUMN_ENEMY_MIN_DAMAGE,
    COLUMN_ENEMY_MAX_DAMAGE,
    COLUMN_ENEMY_ACCURACY,
    COLUMN_ENEMY_CRIT,
    COLUMN_ENEMY_CRIT_DAMAGE,
    COLUMN_ENEMY_STACKS,
    COLUMN_ENEMY_HASTE,
    COLUMN_ENEMY_WINDOW,
    COLUMN_ENEMY_RESETS,
    COLUMN_ENEMY_HITS,
    COLUMN_ENEMY_HEAL,
    COLUMN_ENEMY_OWN_BELOW,
    COLUMN_ENEMY_EFFECT,
    COLUMN_ENEMY_EFFECT_CHANCE,
    COLUMN_ENEMY_POISON,
    COLUMN_ENEMY_HOT,
    COLUMN_ENEMY_STUN,
    COLUMN_ENEMY_DAMAGE_BONUS,
    COLUMN_ENEMY_ARMOR_BONUS,
    COLUMN_ENEMY_GUARD,
    COLUMN_ENEMY_NEEDS,
    COLUMN_ENEMY_GIVES,
    COLUMN_KIT,
    COLUMN_PLAN,
    COLUMN_ANSWER,
    COLUMN_NONE,
};

/* All the columns. Only those before COLUMN_KIT make up a scenario. */
enum { COLUMN_COUNT = COLUMN_NONE };

enum extent { PER_ROW, PER_SKILL, PER_TARGET, PER_ENEMY_SKILL };
enum measure {
    MEASURE_TEXT,
    MEASURE_AMOUNT,
    MEASURE_SECONDS,
    MEASURE_COUNT,
    MEASURE_SHARE,    /* at most 100%, and may be negative */
    MEASURE_FRACTION, /* from 0 to 100% */
    MEASURE_CHANCE,   /* the same, but to twelve places */
    MEASURE_RISE,     /* what is added: 0.5 or 50% */
    MEASURE_FACTOR,   /* 1.5, 150% or 1.5x */
};

/* Whether a value of the measure may be written as a percentage. */
static inline bool measure_is_ratio(enum measure measure) {
    return measure >= MEASURE_SHARE;
}

/* Whether its values go from 0 to 100%. */
static inline bool measure_is_part(enum measure measure) {
    return measure == MEASURE_FRACTION || measure == MEASURE_CHANCE;
}

static inline int measure_places(enum measure measure) {
    return measure == MEASURE_CHANCE ? CHANCE_PLACES : DECIMAL_PLACES;
}

static inline wide measure_one(enum measure measure) {
    return measure == MEASURE_CHANCE ? CHANCE_ONE : DECIMAL_ONE;
}

/* The struct of a scenario that holds a column's value. */
enum holder {
    HOLDER_NONE,
    HOLDER_ROW,
    HOLDER_FIGHTER,
    HOLDER_SKILL,
    HOLDER_EXTRAS,
    HOLDER_TARGET,
    HOLDER_OPPOSITION
};

/* What a higher value does. One that helps never gives a worse answer: whatever can be played at
 * one value can be copied at a higher one, with waits where they are needed. */
enum trend { TREND_UNKNOWN, TREND_HELPS, TREND_HURTS };

enum column_trait {
    COLUMN_LEADS = 1 << 0,       /* a kind that needs its rule requires it */
    COLUMN_IS_CAP = 1 << 1,      /* "any" or "unlimited" is a value */
    COLUMN_DERIVED = 1 << 2,     /* it is numeric, but a scenario does not hold it as a number */
    COLUMN_KEEPS_SKILL = 1 << 3, /* a skill that has a value here does something */
    COLUMN_ROUNDS_DOWN = 1 << 4, /* in the player's favour, a formula's result; else it rounds up */
    COLUMN_SIGNED = 1 << 5,      /* it may be negative, where both sides act */
    COLUMN_ENDLESS = 1 << 6,     /* "any" is a value, where both sides act */
    COLUMN_UNUSED = 1 << 7,      /* it must stay empty in each kind that reads it */
};

struct column_spec {
    const char *name;
    enum measure measure;
    unsigned rule;   /* 0 if it is no part of a scenario */
    unsigned traits; /* a set of enum column_trait */
    enum extent extent;
    enum holder holder;
    size_t offset, size;      /* of its value in the holder */
    wide neutral;             /* the number with which it changes nothing, and its default */
    enum column default_from; /* the column whose value is its default instead; 0 for none */
    enum trend trend;
    enum side side;   /* whose skills or pool it describes; the player's for any other column */
    enum column twin; /* the same column of the other side; 0 for none */
    const char *help;
    const char *aliases; /* other headers, as keys (see word_key), separated by spaces */
};

/* A set of columns. */
typedef uwide column_mask;
_Static_assert(COLUMN_COUNT < 128, "a set of columns fits in a mask");
#define COLUMN_BIT(column) ((column_mask)1 << (column))

/* Takes the first column out of a set that is not empty. */
static inline enum column column_take_first(column_mask *columns) {
    uint64_t low = (uint64_t)*columns;
    int first = low != 0 ? __builtin_ctzll(low) : 64 + __builtin_ctzll((uint64_t)(*columns >> 64));
    *columns &= *columns - 1;
    return (enum column)first;
}

/* COLUMN_NONE has one too, for a variable: a plain number that no kind reads. */
extern const struct column_spec column_specs[COLUMN_COUNT + 1];

static inline const char *column_name(enum column column) {
    return column_specs[column].name;
}

/* What stands for 1 in the column's values, wherever they are: in a scenario, a sweep or a cell. */
static inline wide column_one(enum column column) {
    return measure_one(column_specs[column].measure);
}

static inline bool column_is_read(enum column column, enum kind kind) {
    return (column_specs[column].rule & kind_specs[kind].reads) != 0;
}

static inline enum side column_side(enum column column) {
    return column_specs[column].side;
}

/* The same column of the other side, or COLUMN_NONE. */
static inline enum column column_twin(enum column column) {
    return column_specs[column].twin == 0 ? COLUMN_NONE : column_specs[column].twin;
}

/* `damage` or `enemy_damage`, from either. A column with no twin stays as it is. */
static inline enum column column_for_side(enum column column, enum side side) {
    bool stays = column_side(column) == side || column_twin(column) == COLUMN_NONE;
    return stays ? column : column_twin(column);
}

/* Whether it is `player_column` or its twin. */
static inline bool column_is_either(enum column column, enum column player_column) {
    return column_for_side(column, SIDE_PLAYER) == player_column;
}

/* Whether it has an item for each skill of its side. */
static inline bool column_is_per_skill(enum column column) {
    return column_specs[column].extent == PER_SKILL ||
           column_specs[column].extent == PER_ENEMY_SKILL;
}

/* Whether a kind that reads `rules` has no meaning for it yet. `stacks` has one under RULE_ENEMY.
 */
static inline bool column_is_reserved(enum column column, unsigned rules) {
    return (column_specs[column].traits & COLUMN_UNUSED) ||
           (column_specs[column].rule == RULE_RESERVED && !(rules & RULE_ENEMY));
}

static inline bool column_is_required(enum column column, enum kind kind) {
    return (column_specs[column].traits & COLUMN_LEADS) &&
           (column_specs[column].rule & kind_specs[kind].needs);
}

static inline bool column_is_cap(enum column column) {
    return (column_specs[column].traits & COLUMN_IS_CAP) != 0;
}

static inline bool column_is_optional(enum column column) {
    return (column_specs[column].rule & RULES_OPTIONAL) != 0;
}

/* Whether the column means anything under a kind that reads `rules`. */
static inline bool column_applies(enum column column, unsigned rules) {
    return !column_is_optional(column) || (column_specs[column].rule & rules);
}

/* Whether a cell of the column can make a skill worth casting, under `rules`. */
static inline bool column_keeps_skill(enum column column, unsigned rules) {
    return (column_specs[column].traits & COLUMN_KEEPS_SKILL) && column_applies(column, rules);
}

/* The column whose value is this one's default, or COLUMN_NONE. */
static inline enum column column_default_from(enum column column) {
    enum column other = column_specs[column].default_from;
    return other == 0 ? COLUMN_NONE : column_for_side(other, column_side(column));
}

/* What an empty cell stands for, in parts of column_one. Only a cap can be NO_LIMIT: a column such
 * as `time`, which no cell can make endless, gives 0. */
static inline wide column_default(enum column column) {
    wide neutral = column_specs[column].neutral;
    return neutral == NO_LIMIT && !column_is_cap(column) ? 0 : neutral;
}

static inline bool column_is_numeric(enum column column) {
    return column_specs[column].measure != MEASURE_TEXT;
}

/* Whether a kit has it once, as it has one pool. */
static inline bool column_is_kit_wide(enum column column) {
    return column_specs[column].holder == HOLDER_FIGHTER && column_side(column) == SIDE_PLAYER;
}

/* Whether it is the player's HP or defence, which a table of kits may give. */
static inline bool column_is_of_player(enum column column) {
    return column == COLUMN_PLAYER_HP || column == COLUMN_PLAYER_ARMOR ||
           column == COLUMN_PLAYER_RESIST;
}

/* Whether a skill table, rather than the enemy's row, gives this column under --skills. */
static inline bool column_is_of_kit(enum column column) {
    return column_specs[column].extent == PER_SKILL || column_is_kit_wide(column);
}

/* The column whose name or alias has this key, or COLUMN_NONE. No optional one is found. */
enum column column_find(struct span key);

/* The same among the optional columns of `rules`. */
enum column column_find_optional(struct span key, unsigned rules);

/* Any column, as it is named on the command line, where the skill table's `pool` is known too. */
enum column column_find_typed(struct span key);

/* Like column_find, within a skill table, where `name`, `mana`, `pool` and `class` mean other
 * things. */
enum column column_find_in_skills(struct span key);

#endif
