/* The table of columns. It drives header binding, reading, settings, sweeps and --help. */
#ifndef GCSOLVE_COLUMNS_COLUMN_H
#define GCSOLVE_COLUMNS_COLUMN_H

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
    COLUMN_KIT,
    COLUMN_PLAN,
    COLUMN_ANSWER,
    COLUMN_NONE,
};

/* The columns before COLUMN_KIT make up a scenario. */
enum { COLUMN_COUNT = COLUMN_NONE };

enum extent { PER_ROW, PER_SKILL, PER_TARGET };
enum measure { MEASURE_TEXT, MEASURE_AMOUNT, MEASURE_SECONDS, MEASURE_COUNT, MEASURE_SHARE };

struct column_spec {
    const char *name;
    enum extent extent;
    enum measure measure;
    unsigned read_by, required_by; /* sets of kinds */
    size_t offset;                 /* of its number in struct scenario, skill or target */
    bool is_cap;                   /* "any" or "unlimited" is a value */
    const char *help;
    const char *aliases; /* other headers, as keys (see word_key), separated by spaces */
};

extern const struct column_spec column_specs[COLUMN_COUNT];

static inline const char *column_name(enum column column) {
    return column_specs[column].name;
}

static inline bool column_is_read(enum column column, enum kind kind) {
    return column_specs[column].read_by >> kind & 1;
}

static inline bool column_is_required(enum column column, enum kind kind) {
    return column_specs[column].required_by >> kind & 1;
}

static inline bool column_is_numeric(enum column column) {
    return column_specs[column].measure != MEASURE_TEXT;
}

/* Whether a skill table, rather than the enemy's row, gives this column under --skills. */
static inline bool column_is_of_kit(enum column column) {
    return column_specs[column].extent == PER_SKILL || column == COLUMN_MANA;
}

/* The column whose name or alias has this key, or COLUMN_NONE. */
enum column column_find(struct span key);

/* The same on the command line, where the skill table's `pool` is known too. */
enum column column_find_typed(struct span key);

/* The same within a skill table, where `name`, `mana`, `pool` and `class` mean other things. */
enum column column_find_in_skills(struct span key);

/* The kind of this name, in any case. */
bool kind_find(struct span name, enum kind *kind);

/* How many values a numeric column has in the scenario: in bounce, `damage` has one per hit. */
int column_length(const struct scenario *scenario, enum column column);

/* Value number `index` of a numeric column, or NO_LIMIT. Of a chain, it is the first hit. */
decimal column_get(const struct scenario *scenario, enum column column, int index);
void column_set(struct arena *arena, struct scenario *scenario, enum column column, int index,
                decimal value);

#endif
