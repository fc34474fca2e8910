/* Chooses targets for a fixed order of casts: it rounds the patterns of the cutting-stock program
 * to a start, and improves that by simulated annealing. It proves nothing. */
#include "solve/special/group/methods.h"

#include <stdlib.h>

/* Rounding. A type's patterns are laid end to end, and each member takes the next length of one.
 * Most members so get a whole pattern, and the rest a blend, whose fractions are carried on to the
 * next.
 *
 * The largest targets choose first, and take the earliest casts that they are not yet in. They
 * begin with the ends of the chains, so long chains come early, while their carriers live.
 *
 * Cost: about the slots, and levels x targets. */

enum { SLOT_WORK = 40, LEVEL_WORK = 5 };

/* A member that lacks less than this share of a pattern is complete. */
#define SHARE_MIN 1e-6

struct pattern_rounding {
    struct targeting targeting;
    int *casts;                         /* their first slots, skill by skill */
    int *last_target;                   /* per cast */
    int first_cast[HIT_LEVELS_MAX + 1]; /* per skill, and one more */
    int placed[HIT_LEVELS_MAX];         /* per level: no earlier one of its slots is free */
    double owed[HIT_LEVELS_MAX];        /* per level: the hits that are wanted and not yet placed */
};

static void lay_out(struct pattern_rounding *rounding, const int *order, int length,
                    struct arena *arena) {
    struct targeting *targeting = &rounding->targeting;
    const struct target_group *group = targeting->aggregate->group;
    int next[HIT_LEVELS_MAX] = {0};
    for (int i = 0; i < length; i++) {
        targeting->slot_count += group_chain_length(group, order[i]);
        rounding->first_cast[order[i] + 1]++;
    }
    for (int skill = 0; skill < group->surrogate.skill_count; skill++) {
        next[skill] = rounding->first_cast[skill];
        rounding->first_cast[skill + 1] += next[skill];
    }
    targeting->slots = ARENA_NEW(arena, struct hit_slot, targeting->slot_count);
    rounding->casts = ARENA_NEW(arena, int, length);
    rounding->last_target = ARENA_NEW(arena, int, length);
    for (int i = 0, first = 0; i < length; i++) {
        int hits = group_chain_length(group, order[i]);
        for (int at = 0; at < hits; at++)
            targeting->slots[first + at] =
                (struct hit_slot){NO_TARGET, aggregate_level(targeting->aggregate, order[i], at),
                                  first, first + hits};
        rounding->casts[next[order[i]]++] = first;
        rounding->last_target[i] = NO_TARGET;
        first += hits;
    }
}

/* A level's slots are taken cast by cast, and then for the next hit of the run. */
static void place_hits(struct pattern_rounding *rounding, int index, int target) {
    const struct hit_level *level = &rounding->targeting.aggregate->levels[index];
    int first = rounding->first_cast[level->skill];
    int casts = rounding->first_cast[level->skill + 1] - first;
    double *owed = &rounding->owed[index];
    for (int i = rounding->placed[index]; i < casts * level->count && *owed >= 0.5; i++) {
        int cast = first + i % casts;
        struct hit_slot *slot =
            &rounding->targeting.slots[rounding->casts[cast] + level->position + i / casts];
        if (slot->target == NO_TARGET && rounding->last_target[cast] != target) {
            slot->target = rounding->last_target[cast] = target;
            --*owed;
        }
        if (i == rounding->placed[index] && slot->target != NO_TARGET)
            rounding->placed[index]++;
    }
    if (*owed >= 0.5) /* hits that found no slot are not passed on to the next target */
        *owed = 0;
}

static void place_type(struct pattern_rounding *rounding, const struct stock_solution *solution,
                       int type) {
    const struct aggregate *aggregate = rounding->targeting.aggregate;
    const struct target_type *own = &aggregate->types[type];
    int member = 0;
    double wanted = 1; /* of the member in hand */
    for (int i = 0; i < solution->pattern_count; i++) {
        const struct kill_pattern *pattern = &solution->patterns[i];
        for (double left = pattern->targets;
             pattern->type == type && left > 0 && member < own->count;) {
            double share = left < wanted ? left : wanted;
            left -= share;
            wanted -= share;
            for (int level = aggregate->level_count - 1; level >= 0; level--) {
                rounding->owed[level] += share * pattern->times[level];
                if (wanted < SHARE_MIN)
                    place_hits(rounding, level, own->members[member]);
            }
            if (wanted < SHARE_MIN) {
                member++;
                wanted = 1;
            }
        }
    }
}

static void close_gaps(struct targeting *targeting) {
    for (int i = 0, filled = 0; i < targeting->slot_count; i++) {
        struct hit_slot *slot = &targeting->slots[i];
        int target = slot->target;
        if (i == slot->first)
            filled = i;
        slot->target = NO_TARGET;
        if (target != NO_TARGET)
            targeting->slots[filled++].target = target;
    }
}

struct targeting targeting_round(const struct stock_solution *solution, const int *order,
                                 int length, struct work *work) {
    const struct aggregate *aggregate = solution->multipliers->aggregate;
    struct pattern_rounding rounding = {.targeting.aggregate = aggregate};
    lay_out(&rounding, order, length, work->scratch);
    for (int type = 0; type < aggregate->type_count; type++)
        place_type(&rounding, solution, type);
    close_gaps(&rounding.targeting);
    work->budget.spent += (int64_t)SLOT_WORK * rounding.targeting.slot_count +
                          (int64_t)LEVEL_WORK * aggregate->level_count * aggregate->group->size;
    return rounding.targeting;
}

bool targeting_plan(const struct targeting *targeting, struct work *work, struct plan *plan) {
    const struct target_group *group = targeting->aggregate->group;
    const struct hit_slot *slots = targeting->slots;
    decimal *taken = ARENA_ZERO(work->scratch, decimal, group->size);
    int *targets = ARENA_NEW(work->scratch, int, group->size);
    *plan = (struct plan){0};
    for (int first = 0; first < targeting->slot_count; first = slots[first].end) {
        int length = 0;
        for (int i = first; i < slots[first].end && slots[i].target != NO_TARGET; i++)
            targets[length++] = slots[i].target;
        group_add_cast(group, work->keep, plan, taken,
                       targeting->aggregate->levels[slots[first].level].skill, targets, length);
    }
    work->budget.spent += (int64_t)SLOT_WORK * targeting->slot_count;
    for (int target = 0; target < group->size; target++)
        if (taken[target] < group->targets[target].hp)
            return false;
    return true;
}

/* Annealing. A target's fault is the HP that it keeps, in its average hits. Where a chain rises, a
 * target is also at fault if it is dead before its last hit, which it then cannot carry. A move
 * passes a few hits between two targets, one of which is mostly at fault, or lengthens or shortens
 * a chain. Targets that stay at fault count for more and more, which leads out of local minima
 * (Morris's breakout method, 1993).
 *
 * Cost: a few slots a move, times the length of their chains. */

/* The least fault of a target that has one, and the temperatures at the start and the end. */
#define FAULT_MIN 0.05
#define HOT 0.03
#define COLD 0.003

/* After every few moves a slot, a target at fault gains weight, and any other keeps only a share of
 * its extra weight, so that old faults are forgotten. */
enum { MOVES_PER_REWEIGHING = 4 };
#define WEIGHT_GAIN 0.2
#define WEIGHT_KEPT 0.95

/* The kinds of move, which are drawn evenly. Those from SHED on are only for chains that rise. */
enum {
    TAKE_AND_LENGTHEN, /* the target takes a hit, whose holder goes to the end of the chain */
    TAKE,
    TWO_FOR_ONE,
    ONE_FOR_TWO,
    SWAP,            /* and the next three, so half of the plain moves */
    SHED = SWAP + 4, /* the target drops a hit, or in the odd kinds passes it on */
    SHED_AND_TAKE = SHED + 2,
    MOVE_KINDS = SHED + 4,
};

enum { MOVE_WORK = 60, CHANGE_WORK = 25, CHANGES_MAX = 16, NO_SLOT = -1 };

struct target_tally {
    double hp, taken; /* in its unit */
    double scale, weight;
    double fault;
    int some_slot, last_slot; /* its slots form a ring; the last is kept only if a chain rises */
    int place;                /* in `faulty`, if it is at fault */
};

struct annealing {
    struct hit_slot *slots;
    int slot_count, size, levels;
    bool rising;
    struct budget *budget;
    double *dealt;        /* per target and level */
    int *next, *previous; /* per slot: the rings */
    struct target_tally *tallies;
    int *faulty, faulty_count;
    uint64_t random;
    /* The move in hand: how it changed the weighted faults, and what each slot held before. */
    double change;
    int changes, changed[CHANGES_MAX], before[CHANGES_MAX];
};

static int draw(struct annealing *annealing, int count) {
    annealing->random =
        annealing->random * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (int)((annealing->random >> 32) * (uint64_t)count >> 32);
}

static double dealt(const struct annealing *annealing, int target, int slot) {
    return annealing->dealt[target * annealing->levels + annealing->slots[slot].level];
}

static void judge(struct annealing *annealing, int target) {
    struct target_tally *tally = &annealing->tallies[target];
    double fault = tally->hp - tally->taken;
    if (fault <= 0 && annealing->rising && tally->last_slot != NO_SLOT)
        fault = 1 - fault - dealt(annealing, target, tally->last_slot);
    fault = fault > 0 ? fault * tally->scale + FAULT_MIN : 0;
    if (fault > 0 && tally->fault == 0) {
        tally->place = annealing->faulty_count++;
        annealing->faulty[tally->place] = target;
    } else if (fault == 0 && tally->fault > 0) {
        int moved = annealing->faulty[--annealing->faulty_count];
        annealing->faulty[tally->place] = moved;
        annealing->tallies[moved].place = tally->place;
    }
    annealing->change += (fault - tally->fault) * tally->weight;
    tally->fault = fault;
}

static int later_slot(int a, int b) {
    return a > b ? a : b;
}

static void join(struct annealing *annealing, int slot, int target) {
    struct target_tally *tally = &annealing->tallies[target];
    int after = tally->some_slot == NO_SLOT ? slot : tally->some_slot;
    int before = tally->some_slot == NO_SLOT ? slot : annealing->previous[after];
    annealing->next[before] = annealing->previous[after] = slot;
    annealing->next[slot] = tally->some_slot = after;
    annealing->previous[slot] = before;
    tally->last_slot = later_slot(slot, tally->last_slot);
    tally->taken += dealt(annealing, target, slot);
    judge(annealing, target);
}

static void leave(struct annealing *annealing, int slot, int target) {
    struct target_tally *tally = &annealing->tallies[target];
    int after = annealing->next[slot];
    annealing->next[annealing->previous[slot]] = after;
    annealing->previous[after] = annealing->previous[slot];
    tally->some_slot = after == slot ? NO_SLOT : after;
    if (annealing->rising && tally->last_slot == slot) {
        tally->last_slot = tally->some_slot;
        for (int i = annealing->next[after]; i != after; i = annealing->next[i]) {
            tally->last_slot = later_slot(i, tally->last_slot);
            annealing->budget->spent += 2;
        }
    }
    tally->taken -= dealt(annealing, target, slot);
    judge(annealing, target);
}

static void set_slot(struct annealing *annealing, int slot, int target) {
    if (annealing->slots[slot].target != NO_TARGET)
        leave(annealing, slot, annealing->slots[slot].target);
    annealing->slots[slot].target = target;
    if (target != NO_TARGET)
        join(annealing, slot, target);
    annealing->budget->spent += CHANGE_WORK;
}

static void change_slot(struct annealing *annealing, int slot, int target) {
    assert(annealing->changes < CHANGES_MAX);
    annealing->changed[annealing->changes] = slot;
    annealing->before[annealing->changes++] = annealing->slots[slot].target;
    set_slot(annealing, slot, target);
}

/* The target's slot in the same cast, or else the first empty one, or else the end of the cast. */
static int find_in_cast(struct annealing *annealing, int slot, int target) {
    const struct hit_slot *slots = annealing->slots;
    int at = slots[slot].first;
    while (at < slots[slot].end && slots[at].target != target && slots[at].target != NO_TARGET)
        at++;
    annealing->budget->spent += at - slots[slot].first;
    return at;
}

/* Gives the target this hit, or the next of the chain if it stops sooner. Whoever had the hit gets
 * the target's own in that cast; or with `lengthens`, the next of the chain. */
static void give(struct annealing *annealing, int slot, int target, bool lengthens) {
    int holder = annealing->slots[slot].target;
    int other = find_in_cast(annealing, slot, target);
    bool has_other = other < annealing->slots[slot].end;
    if (holder == NO_TARGET)
        slot = other;
    else if (has_other && other != slot && (lengthens || annealing->slots[other].target == target))
        change_slot(annealing, other, holder);
    change_slot(annealing, slot, target);
}

/* Shortens a chain by its last hit, whose target takes over this one. */
static void drop(struct annealing *annealing, int slot) {
    int last = find_in_cast(annealing, slot, NO_TARGET) - 1;
    change_slot(annealing, slot, annealing->slots[last].target);
    change_slot(annealing, last, NO_TARGET);
}

/* One of the target's slots, or NO_SLOT. */
static int own_slot(struct annealing *annealing, int target) {
    int *slot = &annealing->tallies[target].some_slot;
    for (int steps = draw(annealing, 4); steps > 0 && *slot != NO_SLOT; steps--)
        *slot = annealing->next[*slot];
    return *slot;
}

static void pass(struct annealing *annealing, int slot, int target) {
    if (slot != NO_SLOT && target != NO_TARGET)
        give(annealing, slot, target, false);
    else if (slot != NO_SLOT && annealing->rising)
        drop(annealing, slot);
}

static void move(struct annealing *annealing) {
    int target = draw(annealing, 2) ? annealing->faulty[draw(annealing, annealing->faulty_count)]
                                    : draw(annealing, annealing->size);
    int slot = draw(annealing, annealing->slot_count);
    int other = annealing->slots[slot].target;
    int kind = draw(annealing, annealing->rising ? MOVE_KINDS : SHED);
    int own = own_slot(annealing, target);
    if (kind >= SHED) {
        pass(annealing, own, kind % 2 ? other : NO_TARGET);
        if (kind == SHED_AND_TAKE)
            give(annealing, slot, target, true);
        return;
    }
    give(annealing, slot, target, kind == TAKE_AND_LENGTHEN);
    if (kind == TWO_FOR_ONE && other != NO_TARGET)
        pass(annealing, own_slot(annealing, other), target);
    if (kind > TAKE && own != NO_SLOT && annealing->slots[own].target == target)
        pass(annealing, own, other);
    if (kind == ONE_FOR_TWO)
        pass(annealing, own_slot(annealing, target), other);
}

static struct annealing annealing_new(struct targeting *targeting, struct work *work) {
    const struct aggregate *aggregate = targeting->aggregate;
    int size = aggregate->group->size;
    struct annealing annealing = {
        .slots = targeting->slots,
        .slot_count = targeting->slot_count,
        .size = size,
        .levels = aggregate->level_count,
        .rising = aggregate->group->rising,
        .budget = &work->budget,
        .dealt = ARENA_NEW(work->scratch, double, (size * aggregate->level_count)),
        .next = ARENA_NEW(work->scratch, int, targeting->slot_count),
        .previous = ARENA_NEW(work->scratch, int, targeting->slot_count),
        .tallies = ARENA_NEW(work->scratch, struct target_tally, size),
        .faulty = ARENA_NEW(work->scratch, int, size),
        .random = (uint64_t)work->budget.spent};
    double shares[HIT_LEVELS_MAX] = {0};
    for (int slot = 0; slot < annealing.slot_count; slot++)
        shares[annealing.slots[slot].level] += 1.0 / annealing.slot_count;
    for (int target = 0; target < size; target++) {
        wide hp = group_hp_units(aggregate->group, target);
        double mean = 1e-9;
        for (int level = 0; level < annealing.levels; level++) {
            double damage = (double)wide_min(aggregate_dealt(aggregate, level, target), hp);
            annealing.dealt[target * annealing.levels + level] = damage;
            mean += shares[level] * damage;
        }
        annealing.tallies[target] = (struct target_tally){
            (double)hp, .scale = 1 / mean, .weight = 1, .some_slot = NO_SLOT, .last_slot = NO_SLOT};
        judge(&annealing, target);
    }
    for (int slot = 0; slot < annealing.slot_count; slot++)
        if (annealing.slots[slot].target != NO_TARGET)
            join(&annealing, slot, annealing.slots[slot].target);
    work->budget.spent += CHANGE_WORK * ((int64_t)size * annealing.levels + annealing.slot_count);
    return annealing;
}

static void reweigh(struct annealing *annealing) {
    for (int target = 0; target < annealing->size; target++) {
        struct target_tally *tally = &annealing->tallies[target];
        if (tally->fault > 0)
            tally->weight += WEIGHT_GAIN;
        else
            tally->weight = 1 + (tally->weight - 1) * WEIGHT_KEPT;
    }
    annealing->budget->spent += 3 * (int64_t)annealing->size;
}

bool anneal(struct targeting *targeting, struct work *work, int64_t effort) {
    struct annealing annealing = annealing_new(targeting, work);
    int64_t start = work->budget.spent;
    double temperature = HOT;
    for (int64_t moves = 1; annealing.faulty_count > 0; moves++) {
        if (annealing.slot_count == 0 || work->budget.spent - start > effort ||
            !budget_spend(&work->budget, MOVE_WORK))
            return false;
        if (moves % (MOVES_PER_REWEIGHING * (int64_t)annealing.slot_count) == 0) {
            reweigh(&annealing);
            temperature =
                HOT + (COLD - HOT) * (double)(work->budget.spent - start) / (double)effort;
        }
        annealing.change = 0;
        annealing.changes = 0;
        move(&annealing);
        /* The trailing zeros of a random number are near enough to an exponential variate. */
        int variate = __builtin_ctz((unsigned)draw(&annealing, 1 << 16) | 1U << 16);
        if (annealing.change > temperature * variate + 1e-12)
            for (int i = annealing.changes - 1; i >= 0; i--)
                set_slot(&annealing, annealing.changed[i], annealing.before[i]);
    }
    return true;
}
