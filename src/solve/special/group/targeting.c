/* A type's patterns are laid end to end, and each member takes the next length of one. Most members
 * so get a whole pattern, and the rest a blend, whose fractions are carried on to the next.
 *
 * The largest targets choose first, and take the earliest casts that they are not yet in. They
 * begin with the ends of the chains, so long chains come early, while their carriers live.
 *
 * Cost: about the slots, and levels x targets. */
#include "solve/special/group/targeting.h"

enum { SLOT_WORK = 40, LEVEL_WORK = 5 };

struct rounding {
    struct targeting targeting;
    int *casts;                         /* their first slots, skill by skill */
    int *last_target;                   /* per cast */
    int first_cast[HIT_LEVELS_MAX + 1]; /* per skill, and one more */
    int placed[HIT_LEVELS_MAX];         /* per level: no earlier one of its slots is free */
    double owed[HIT_LEVELS_MAX];        /* per level: the hits that are wanted and not yet placed */
};

static void lay_out(struct rounding *rounding, const int *order, int length, struct arena *arena) {
    struct targeting *targeting = &rounding->targeting;
    const struct group *group = targeting->aggregate->group;
    int next[HIT_LEVELS_MAX] = {0};
    for (int i = 0; i < length; i++) {
        targeting->slot_count += group_chain_length(group, order[i]);
        rounding->first_cast[order[i] + 1]++;
    }
    for (int skill = 0; skill < group->surrogate.skill_count; skill++) {
        next[skill] = rounding->first_cast[skill];
        rounding->first_cast[skill + 1] += next[skill];
    }
    targeting->slots = ARENA_NEW(arena, struct slot, targeting->slot_count);
    rounding->casts = ARENA_NEW(arena, int, length);
    rounding->last_target = ARENA_NEW(arena, int, length);
    for (int i = 0, first = 0; i < length; i++) {
        int hits = group_chain_length(group, order[i]);
        for (int at = 0; at < hits; at++)
            targeting->slots[first + at] =
                (struct slot){NO_TARGET, aggregate_level(targeting->aggregate, order[i], at), first,
                              first + hits};
        rounding->casts[next[order[i]]++] = first;
        rounding->last_target[i] = NO_TARGET;
        first += hits;
    }
}

/* A level's slots are taken cast by cast, and then for the next hit of the run. */
static void place_hits(struct rounding *rounding, int index, int target) {
    const struct hit_level *level = &rounding->targeting.aggregate->levels[index];
    int first = rounding->first_cast[level->skill];
    int casts = rounding->first_cast[level->skill + 1] - first;
    double *owed = &rounding->owed[index];
    for (int i = rounding->placed[index]; i < casts * level->count && *owed >= 0.5; i++) {
        int cast = first + i % casts;
        struct slot *slot =
            &rounding->targeting.slots[rounding->casts[cast] + level->position + i / casts];
        if (slot->target == NO_TARGET && rounding->last_target[cast] != target) {
            slot->target = rounding->last_target[cast] = target;
            --*owed;
        }
        rounding->placed[index] += i == rounding->placed[index] && slot->target != NO_TARGET;
    }
    *owed = *owed < 0.5 ? *owed : 0;
}

static void place_type(struct rounding *rounding, const struct stock_solution *solution, int type) {
    const struct aggregate *aggregate = rounding->targeting.aggregate;
    const struct target_type *own = &aggregate->types[type];
    int member = 0;
    double wanted = 1; /* of the member in hand */
    for (int i = 0; i < solution->pattern_count; i++) {
        const struct pattern *pattern = &solution->patterns[i];
        for (double left = pattern->targets;
             pattern->type == type && left > 0 && member < own->count;) {
            double share = left < wanted ? left : wanted;
            left -= share;
            wanted -= share;
            for (int level = aggregate->level_count - 1; level >= 0; level--) {
                rounding->owed[level] += share * pattern->times[level];
                if (wanted < 1e-6)
                    place_hits(rounding, level, own->members[member]);
            }
            member += wanted < 1e-6;
            wanted = wanted < 1e-6 ? 1 : wanted;
        }
    }
}

static void close_gaps(struct targeting *targeting) {
    for (int i = 0, filled = 0; i < targeting->slot_count; i++) {
        struct slot *slot = &targeting->slots[i];
        int target = slot->target;
        filled = i == slot->first ? i : filled;
        slot->target = NO_TARGET;
        if (target != NO_TARGET)
            targeting->slots[filled++].target = target;
    }
}

struct targeting targeting_round(const struct stock_solution *solution, const int *order,
                                 int length, struct work *work) {
    const struct aggregate *aggregate = solution->multipliers->aggregate;
    struct rounding rounding = {.targeting.aggregate = aggregate};
    lay_out(&rounding, order, length, work->scratch);
    for (int type = 0; type < aggregate->type_count; type++)
        place_type(&rounding, solution, type);
    close_gaps(&rounding.targeting);
    work->budget.spent += (int64_t)SLOT_WORK * rounding.targeting.slot_count +
                          (int64_t)LEVEL_WORK * aggregate->level_count * aggregate->group->size;
    return rounding.targeting;
}

bool targeting_plan(const struct targeting *targeting, struct work *work, struct plan *plan) {
    const struct group *group = targeting->aggregate->group;
    const struct slot *slots = targeting->slots;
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
