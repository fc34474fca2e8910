/* A scenario as the general searches see it. Times are whole numbers of the grid: the greatest
 * common divisor of the times in use. Some best plan starts every cast on it, since rounding all
 * starts down breaks no rule, and loses no buff and no tick. */
#ifndef GCSOLVE_SOLVE_MODEL_INSTANCE_H
#define GCSOLVE_SOLVE_MODEL_INSTANCE_H

#include "rules/scenario.h"
#include "solve/common/formulas.h"

enum { NONE = -1, GCD_TIMER = 0 };

/* Hits under up to so many buffs are worked out ahead. */
enum { TABLED_BUFFS_MAX = 6 };

#define NEVER (INT64_MAX / 2)

/* Where both sides act, damage has 18 places: this is a millionth of an HP. */
#define FINE_HP (DECIMAL_ONE * DECIMAL_ONE)

struct instance_skill {
    int index; /* in the scenario */
    int64_t cast, gcd, cooldown, charges;
    int64_t reserve; /* the cooldowns that its spare charges cover */
    int64_t duration, tick, ticks;
    int64_t uses, counted; /* casts past `counted` are all alike */
    struct cost cost;      /* 0 without a pool */
    wide gain;
    wide opens_at;      /* the damage that must have been dealt */
    int timer, counter; /* places among a state's timers, or NONE */
    int buff, dot;      /* its number among those, or NONE */
    int effect;         /* where both sides act, in place of those: among the instance's, or NONE */
    int after;          /* a skill of the instance, or NONE */
    bool is_opener;     /* some skill must follow it */
    bool is_seen;       /* by combos */
};

/* One side. Its auto-attack is source number `count`. */
struct instance_fighter {
    const struct fighter *given;
    struct instance_skill *skills; /* those of any use */
    const int *numbers;            /* per skill of `given`: its place among those, or NONE */
    int count;
    int *buffs, *dots; /* their skills */
    int buff_count, dot_count;
    int first_buff, first_counter, timer_count; /* see struct state_fighter */
    wide pool, start_pool, regen;               /* 0 without a pool */
    int64_t regen_tick, swing;                  /* 0 for none */
};

/* An effect where both sides act. They are in the order of their skills, the player's first. */
struct instance_effect {
    const struct effect *parts;
    enum side caster;
    int first_skill; /* in the scenario */
    int64_t tick;    /* 0 if it has none */
};

/* What an instance gains where both sides act; see turn.h. */
struct instance_opposition {
    struct instance_fighter enemy;
    int64_t swing, start; /* `start` is NEVER if the enemy has no skills */
    wide hp[SIDE_COUNT];  /* in FINE_HP; NO_LIMIT if it is not given */
    struct instance_effect *effects;
    int effect_count;
    size_t enemy_offset, turn_offset; /* in a state */
};

struct instance {
    const struct scenario *scenario;
    decimal grid;
    int64_t limit;  /* the deadline, or else the limit on a fight */
    int64_t period; /* after which regen and swings repeat; NEVER if the clock itself matters */
    bool fits;      /* if not, some time is too many steps of the grid, and the rest is void */
    bool kills;
    /* Every column is one that the shortcuts of the searches were proven for: which skills are of
     * use, the grain, bounds, dominance, and starting casts as early as they can. */
    bool has_known_rules;
    wide hp;
    struct instance_fighter player;
    struct instance_opposition *opposition; /* NULL unless both sides act */
    wide grain;                             /* a factor of all damage */
    wide *hits;                             /* see instance_hit */
    bool folds_dots;                        /* a dot's ticks all land with its cast */
    size_t state_size;
    const int *key_words; /* the 64-bit words of a state that can vary, but for the damage */
    int key_width;
    int64_t hit_work, cast_work; /* of instance_hit beyond a look-up, and of state_cast */
};

struct instance instance_new(struct arena *arena, const struct scenario *scenario);

static inline const struct instance_fighter *instance_side(const struct instance *instance,
                                                           enum side side) {
    return side == SIDE_PLAYER ? &instance->player : &instance->opposition->enemy;
}

/* The time from a skill's start until the next skill like it can start. */
static inline int64_t skill_busy(const struct instance_skill *skill) {
    return skill->cast > skill->gcd ? skill->cast : skill->gcd;
}

static inline int64_t time_min(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t time_max(int64_t a, int64_t b) {
    return a > b ? a : b;
}

bool instance_boosts(const struct instance *instance, int buff, int source);

/* The slow path of instance_hit. */
wide instance_work_out_hit(const struct instance *instance, int source, bool tick,
                           const int64_t *buff_ends, int64_t time);

/* What a source's hit or tick deals, under the buffs that last until `time`. */
static inline wide instance_hit(const struct instance *instance, int source, bool tick,
                                const int64_t *buff_ends, int64_t time) {
    if (!instance->hits)
        return instance_work_out_hit(instance, source, tick, buff_ends, time);
    size_t index = 2 * (size_t)source + tick;
    for (int buff = 0; buff < instance->player.buff_count; buff++)
        index = 2 * index + (time <= buff_ends[buff]);
    return instance->hits[index];
}

/* The same under every buff. */
wide instance_best_hit(const struct instance *instance, int source, bool tick);

#endif
