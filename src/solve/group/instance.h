/* A fight on a group, and the duels that bound it.
 *
 * A foe's `need` is its HP, weighted by its defence. A hit's `value` is the most of any need that
 * it can meet. A cast's value is that of its hits, or less where they would all want the same
 * foe. The values of the casts must add up to the sum of the needs, as in a duel. */
#ifndef GCSOLVE_SOLVE_GROUP_INSTANCE_H
#define GCSOLVE_SOLVE_GROUP_INSTANCE_H

#include "solve/common/hungarian.h"
#include "solve/single/instance.h"

/* The most by which a need exceeds the HP. */
enum { WEIGHT_MAX = 64 };

/* The most hits x foes x foes, which is what it costs to match every cast to the foes. */
enum { MATCHING_STEPS_MAX = 1 << 20 };

struct foe {
    int target;   /* index into the scenario */
    decimal hp;   /* rounded up to the unit */
    decimal unit; /* every hit on it is a multiple of this */
    decimal need;
};

struct hit {
    decimal damage; /* before defence */
    decimal value;
    int skill, position;
};

struct pack {
    /* Every target is alive and can be hurt, and no chain has more hits than there are targets. */
    const struct scenario *scenario;
    int size;
    struct foe *foes;    /* as the targets */
    struct foe *by_need; /* the same, the greatest need first */
    int hit_count;
    struct hit *all_hits; /* skill by skill */
    struct hit **hits;    /* per skill, the strongest first */
    bool uneven;          /* defences differ, and the needs are weighted */
    bool rising;          /* some move's chain has a hit stronger than the one before */
    struct duel duel;     /* all the needs together; its moves are the pack's, with limited uses */
};

struct pack pack_new(const struct scenario *scenario, struct work *work);

/* Makes each foe of a matched pack need its HP times its weight, from 1 to WEIGHT_MAX. The duel is
 * made anew in work->scratch: it keeps its tick, but its moves may change places. */
void pack_set_weights(struct pack *pack, struct work *work, const double *weights);

/* The most need that one cast meets, as its hits go to different foes. No hit meets more of a
 * foe's need than their two shares together, and `value` is the sum of all shares. */
struct best_cast {
    decimal value;
    int rows[FOES_MAX]; /* per hit, the strongest first: its foe in `by_need` */
    decimal hit_shares[FOES_MAX];
    decimal foe_shares[FOES_MAX]; /* as `by_need` */
};

/* Whether casts are valued so. Otherwise each hit counts with its own value. */
static inline bool pack_is_matched(const struct pack *pack) {
    return pack->uneven && pack->size <= FOES_MAX &&
           pack->hit_count <= MATCHING_STEPS_MAX / pack->size / pack->size;
}

/* A skill's best cast on the `size` foes of greatest need, in a matched pack. */
struct best_cast pack_best_cast(const struct pack *pack, int skill, int size);

/* What a hit takes from a target that is still unhurt. */
static inline decimal pack_dealt(const struct pack *pack, decimal damage, int target) {
    return wide_min(hit_after_defence(pack->scenario, damage, target), pack->foes[target].hp);
}

static inline wide pack_hp_units(const struct pack *pack, int target) {
    return wide_div(pack->foes[target].hp, pack->foes[target].unit);
}

/* Whether a fight on a group is neither solved nor proven impossible. */
static inline bool best_is_open(const struct best *best) {
    return !best_is_proven(best) && best->bound != NO_LIMIT;
}

static inline int pack_chain_length(const struct pack *pack, int move) {
    return pack->scenario->skills[pack->duel.moves[move].skill].hit_count;
}

/* Of some duels that no plan for the pack can beat, the one that looks the longest. It may lack
 * some moves, or all, and have another tick. `priced` takes longer, and judges a pool better. */
struct duel pack_hardest_duel(const struct pack *pack, struct work *work, bool priced);

/* A copy, fit only to be aimed at, in which the foes that best resist the weakest skill need most.
 * False if defences do not differ. */
bool pack_weigh_by_weakest(const struct pack *pack, struct work *work, struct pack *weighed);

/* Offers a legal plan, in work->keep, that kills everyone. True if it is now the best. */
bool pack_offer(const struct pack *pack, struct work *work, struct best *best, struct plan plan);

/* Per skill, in `arena`: no cast of it deals more damage. */
decimal *pack_most_damage(const struct pack *pack, struct arena *arena);

/* Orders hits from the strongest down, for qsort. */
int hit_by_strength(const void *first, const void *second);

#endif
