/* A k-d tree over sketches: a stance's first numbers, cut down to a byte each so that one vector
 * operation compares them all. Each node knows the least sketch and the most damage below it, which
 * rules out most subtrees. A sketch only points the way: the stances themselves decide.
 *
 * Cost: at most VISITS_MAX nodes for a play. */
#include "solve/single/labelling/dominance.h"

enum { LANES = 16, VISITS_MAX = 256, VISIT_WORK = 15, ADMIT_WORK = 30 };

typedef int8_t sketch __attribute__((vector_size(LANES)));

struct rival {
    sketch own, least;
    int64_t most_damage;
    const struct play *play;
    int children[2]; /* 0 for none */
    int lane;        /* that parts them */
};

bool rivals_open(struct rivals *rivals, const struct kit *kit, struct work *work, int capacity) {
    *rivals = (struct rivals){.width = kit->width};
    for (int i = 0; i < kit->count; i++)
        while (kit->moves[i].cooldown >> rivals->shifts[i] > INT8_MAX)
            rivals->shifts[i]++;
    while (kit->spent && kit->pool >> rivals->shifts[kit->spent] > INT8_MAX)
        rivals->shifts[kit->spent]++;
    rivals->nodes = ARENA_TRY(work->scratch, struct rival, capacity);
    return rivals->nodes != NULL;
}

static sketch sketch_of(const struct rivals *rivals, const struct play *play) {
    sketch own = {0};
    for (int i = 0; i < rivals->width && i < LANES; i++) {
        int64_t value = play->stance[i] >> rivals->shifts[i];
        own[i] = (int8_t)(value < INT8_MAX ? value : INT8_MAX);
    }
    return own;
}

static bool none_greater(sketch a, sketch b) {
    sketch greater = a > b;
    uint64_t halves[2];
    memcpy(halves, &greater, sizeof halves);
    return (halves[0] | halves[1]) == 0;
}

static bool dominates(const struct play *a, const struct play *b, int width) {
    if (a->damage < b->damage || a->tick > b->tick)
        return false;
    for (int i = 0; i < width; i++)
        if (a->stance[i] > b->stance[i])
            return false;
    return true;
}

static bool is_dominated(const struct rivals *rivals, const struct play *play, sketch own,
                         int *visits) {
    int stack[VISITS_MAX + 2];
    int depth = 0;
    stack[depth++] = 0;
    for (; depth > 0 && *visits < VISITS_MAX; ++*visits) {
        const struct rival *node = &rivals->nodes[stack[--depth]];
        if (node->most_damage < play->damage || !none_greater(node->least, own))
            continue;
        if (none_greater(node->own, own) && dominates(node->play, play, rivals->width))
            return true;
        if (node->children[0])
            stack[depth++] = node->children[0];
        if (node->children[1] && own[node->lane] > node->own[node->lane])
            stack[depth++] = node->children[1];
    }
    return false;
}

/* The next lane after `lane` in which two sketches differ, so that the tree parts them. */
static int parting_lane(sketch a, sketch b, int lane) {
    for (int i = 1; i <= LANES; i++)
        if (a[(lane + i) % LANES] != b[(lane + i) % LANES])
            return (lane + i) % LANES;
    return lane;
}

/* Hangs the last node into the tree, unless that would make it too deep to be found. */
static void hang(struct rivals *rivals, int *visits) {
    const struct rival *added = &rivals->nodes[rivals->count];
    struct rival *node = rivals->nodes;
    for (int depth = 0, lane = 0; depth < VISITS_MAX; depth++, ++*visits) {
        sketch lower = added->own < node->least;
        node->least = (added->own & lower) | (node->least & ~lower);
        if (added->most_damage > node->most_damage)
            node->most_damage = added->most_damage;
        if (!node->children[0] && !node->children[1])
            node->lane = parting_lane(node->own, added->own, lane);
        lane = node->lane;
        int *child = &node->children[added->own[lane] > node->own[lane]];
        if (*child == 0) {
            *child = rivals->count;
            return;
        }
        node = &rivals->nodes[*child];
    }
}

bool rivals_admit(struct rivals *rivals, const struct play *play, struct budget *budget) {
    sketch own = sketch_of(rivals, play);
    int visits = 0;
    bool admitted = rivals->count == 0 || !is_dominated(rivals, play, own, &visits);
    if (admitted) {
        rivals->nodes[rivals->count] =
            (struct rival){.own = own, .least = own, .most_damage = play->damage, .play = play};
        if (rivals->count > 0)
            hang(rivals, &visits);
        rivals->count++;
    }
    budget_spend(budget, ADMIT_WORK + (int64_t)VISIT_WORK * visits);
    return admitted;
}
