/* The table of kinds. Other code asks a kind for a trait, and names none. */
#ifndef GCSOLVE_RULES_KIND_H
#define GCSOLVE_RULES_KIND_H

#include "base/span.h"

enum kind {
    KIND_MANA,
    KIND_COOLDOWN,
    KIND_BOUNCE,
    KIND_FIGHT,
    KIND_BURST,
    KIND_TTK,
    KIND_ROTATION,
    KIND_AVERAGE,
    KIND_ODDS,
    KIND_DUEL,
    KIND_RACE,
    KIND_NONE,
};
enum { KIND_COUNT = KIND_NONE };

/* What an answer measures. */
enum objective {
    OBJECTIVE_COST,    /* least, to kill */
    OBJECTIVE_ATTACKS, /* fewest, to kill */
    OBJECTIVE_TIME,    /* least, to kill; under RULE_CHANCE, its mean */
    OBJECTIVE_DAMAGE,  /* most, by `time`, to a target that never dies */
    OBJECTIVE_ODDS,    /* the greatest chance to kill by `time` */
};

/* Each column of a scenario belongs to one rule, and a kind reads the columns of its rules. */
enum rule {
    RULE_COMMON = 1 << 0, /* defence, names and `expected` */
    RULE_HP = 1 << 1,
    RULE_DAMAGE = 1 << 2,
    RULE_COST = 1 << 3, /* rising costs and uses */
    RULE_OVERKILL = 1 << 4,
    RULE_TIMING = 1 << 5, /* cooldowns and casts */
    RULE_POOL = 1 << 6,
    RULE_DEADLINE = 1 << 7,
    RULE_EFFECTS = 1 << 8,   /* those whose outcome depends on the order of the casts */
    RULE_CHANCE = 1 << 9,    /* misses, crits and damage rolls */
    RULE_RESERVED = 1 << 10, /* columns that must stay empty, to be given a meaning later */
    RULE_ENEMY = 1 << 11,    /* the enemy acts, and the player can heal and die */
};

/* The rules whose columns passed through in release 1.0.0. Their headers mean nothing to a kind
 * that does not read them. */
enum { RULES_OPTIONAL = RULE_EFFECTS | RULE_CHANCE | RULE_RESERVED | RULE_ENEMY };

/* What a chain of hits, such as 9>3>1, means. */
enum chains {
    CHAINS_REFUSED,    /* an error, except in a skill table, where the first hit counts */
    CHAINS_FIRST_HIT,  /* only the first hit lands */
    CHAINS_PER_SKILL,  /* any skill may be one, and there may be several targets */
    CHAINS_ONE_ATTACK, /* `damage` lists the hits of the only skill, which plans do not name */
};

/* The online judge's input format; see columns/judge_format.h. */
enum judge_format { JUDGE_NONE, JUDGE_COSTS, JUDGE_COOLDOWNS, JUDGE_TARGETS };

struct kind_spec {
    const char *name;
    const char *question, *example; /* for --help */
    enum objective objective;
    const char *measure;      /* "seconds to kill" */
    const char *unit, *units; /* after an answer of 1, and after any other */
    const char *step;         /* what one step of a plan is called */
    unsigned reads;           /* a set of rules */
    unsigned needs;           /* those of them whose leading column must have a value */
    enum chains chains;
    enum judge_format judge_format;
};

extern const struct kind_spec kind_specs[KIND_COUNT];

/* The kind of this name, in any case. */
bool kind_find(struct span name, enum kind *kind);

/* "mana, cooldown, ... or odds": the kinds that read all of `rules`. */
struct kind_list {
    char text[16 * KIND_COUNT];
};
struct kind_list kind_list(unsigned rules);

static inline const char *kind_name(enum kind kind) {
    return kind_specs[kind].name;
}

static inline enum objective kind_objective(enum kind kind) {
    return kind_specs[kind].objective;
}

static inline bool kind_reads(enum kind kind, enum rule rule) {
    return (kind_specs[kind].reads & rule) != 0;
}

/* Whether casts take time. */
static inline bool kind_is_timed(enum kind kind) {
    return kind_reads(kind, RULE_TIMING);
}

/* Whether the targets have HP, and can die. */
static inline bool kind_kills(enum kind kind) {
    return kind_reads(kind, RULE_HP);
}

/* Whether there is one skill, whose hits are the items of `damage`. */
static inline bool kind_has_one_attack(enum kind kind) {
    return kind_specs[kind].chains == CHAINS_ONE_ATTACK;
}

/* Whether there can be several targets, and chains of hits. */
static inline bool kind_has_groups(enum kind kind) {
    return kind_specs[kind].chains == CHAINS_PER_SKILL || kind_has_one_attack(kind);
}

/* Whether the answer is the score of its plan, rather than of a policy. */
static inline bool kind_scores_plans(enum kind kind) {
    return !kind_reads(kind, RULE_CHANCE);
}

/* Whether both sides act. */
static inline bool kind_is_two_sided(enum kind kind) {
    return kind_reads(kind, RULE_ENEMY);
}

/* Whether a larger answer is the better one. */
static inline bool kind_maximises(enum kind kind) {
    return kind_objective(kind) == OBJECTIVE_DAMAGE || kind_objective(kind) == OBJECTIVE_ODDS;
}

#endif
