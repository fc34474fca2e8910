/* Targets are of one type if their HP, armor and resistance agree in the leading bits. Ever fewer
 * bits count until the types are few enough. The bounds are true however the targets are sorted
 * into types, and tighter the more alike the members of a type are. */
#include "solve/special/group/cutting_stock.h"

#include "solve/special/group/chain.h"

#include <stdlib.h>

/* After an exact comparison, this many of a double's 52 fraction bits are ignored at first. */
enum { FIRST_IGNORED_BITS = 46, SORT_WORK = 300 };

enum { KEYS = 3 };

/* The first half of `keys` is the type. The second puts equal defences next to each other. */
struct keyed_target {
    uint64_t keys[2 * KEYS];
    int target;
};

static bool list_levels(struct aggregate *aggregate) {
    const struct target_group *group = aggregate->group;
    for (int skill = 0; skill < group->surrogate.skill_count; skill++) {
        const struct skill *chain = group_chain(group, skill);
        bool rises = chain_rises(chain, group->size);
        for (int at = 0; at < chain->hit_count; at++)
            if (at > 0 && !rises && chain->hits[at] == chain->hits[at - 1])
                aggregate->levels[aggregate->level_count - 1].count++;
            else if (aggregate->level_count == HIT_LEVELS_MAX)
                return false;
            else
                aggregate->levels[aggregate->level_count++] =
                    (struct hit_level){skill, at, 1, rises, chain->hits[at]};
        aggregate->first_level[skill + 1] = aggregate->level_count;
    }
    return true;
}

static uint64_t bits_of(decimal value) {
    double real = (double)value;
    uint64_t bits;
    memcpy(&bits, &real, sizeof bits);
    return bits;
}

static int by_keys(const void *first, const void *second) {
    const struct keyed_target *a = first;
    const struct keyed_target *b = second;
    for (int i = 0; i < 2 * KEYS; i++)
        if (a->keys[i] != b->keys[i])
            return a->keys[i] > b->keys[i] ? -1 : 1;
    return a->target - b->target;
}

/* False if there are too many. */
static bool list_types(struct aggregate *aggregate, struct keyed_target *keyed, int *members,
                       int ignored_bits) {
    const struct target_group *group = aggregate->group;
    for (int i = 0; i < group->size; i++) {
        uint64_t hp = bits_of(group->targets[i].hp);
        uint64_t armor = bits_of(group->scenario->targets[i].armor);
        uint64_t share = bits_of(DECIMAL_ONE - group->scenario->targets[i].resist);
        keyed[i] = (struct keyed_target){
            {hp >> ignored_bits, armor >> ignored_bits, share >> ignored_bits, armor, share, hp},
            i};
    }
    qsort(keyed, (size_t)group->size, sizeof *keyed, by_keys);
    aggregate->type_count = 0;
    for (int i = 0; i < group->size; i++) {
        members[i] = keyed[i].target;
        if (i > 0 && memcmp(keyed[i].keys, keyed[i - 1].keys, KEYS * sizeof(uint64_t)) == 0)
            aggregate->types[aggregate->type_count - 1].count++;
        else if (aggregate->type_count == TYPES_MAX)
            return false;
        else
            aggregate->types[aggregate->type_count++] = (struct target_type){members + i, 1};
        aggregate->type_of[members[i]] = aggregate->type_count - 1;
    }
    return true;
}

struct aggregate *aggregate_new(const struct target_group *group, struct work *work) {
    struct aggregate *aggregate = ARENA_ZERO(work->scratch, struct aggregate, 1);
    aggregate->group = group;
    if (!list_levels(aggregate))
        return NULL;
    struct keyed_target *keyed = ARENA_NEW(work->scratch, struct keyed_target, group->size);
    int *members = ARENA_NEW(work->scratch, int, group->size);
    aggregate->type_of = ARENA_NEW(work->scratch, int, group->size);
    int ignored = 0;
    while (!list_types(aggregate, keyed, members, ignored)) {
        work->budget.spent += (int64_t)SORT_WORK * group->size;
        ignored = (int)wide_max(ignored + 1, FIRST_IGNORED_BITS);
    }
    return aggregate;
}
