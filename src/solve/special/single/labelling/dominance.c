/* A k-d tree over sketches: a state's first numbers, cut down to a byte each so that one vector
 * operation compares them all. Each node knows the least sketch and the most damage below it, which
 * rules out most subtrees. A sketch only points the way: the states themselves decide.
 *
 * Cost: at most VISITS_MAX nodes for a label. */
#include "solve/special/single/labelling/dominance.h"

enum { LANES = 16, VISITS_MAX = 256, VISIT_WORK = 15, ADMIT_WORK = 30 };

typedef int8_t sketch __attribute__((vector_size(LANES)));

struct tree_node {
    sketch own, least;
    int64_t most_damage;
    const struct label *label;
    int children[2]; /* 0 for none */
    int lane;        /* that parts them */
};

bool dominance_open(struct dominance *dominance, const struct state_space *space, struct work *work,
                    int capacity) {
    *dominance = (struct dominance){.width = space->width};
    for (int i = 0; i < space->count; i++)
        while (space->skills[i].cooldown >> dominance->shifts[i] > INT8_MAX)
            dominance->shifts[i]++;
    while (space->spent && space->pool >> dominance->shifts[space->spent] > INT8_MAX)
        dominance->shifts[space->spent]++;
    dominance->nodes = ARENA_TRY(work->scratch, struct tree_node, capacity);
    return dominance->nodes != NULL;
}

static sketch sketch_of(const struct dominance *dominance, const struct label *label) {
    sketch own = {0};
    for (int i = 0; i < dominance->width && i < LANES; i++) {
        int64_t value = label->state[i] >> dominance->shifts[i];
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

static bool dominates(const struct label *a, const struct label *b, int width) {
    if (a->damage < b->damage || a->tick > b->tick)
        return false;
    for (int i = 0; i < width; i++)
        if (a->state[i] > b->state[i])
            return false;
    return true;
}

static bool is_dominated(const struct dominance *dominance, const struct label *label, sketch own,
                         int *visits) {
    int stack[VISITS_MAX + 2];
    int depth = 0;
    stack[depth++] = 0;
    for (; depth > 0 && *visits < VISITS_MAX; ++*visits) {
        const struct tree_node *node = &dominance->nodes[stack[--depth]];
        if (node->most_damage < label->damage || !none_greater(node->least, own))
            continue;
        if (none_greater(node->own, own) && dominates(node->label, label, dominance->width))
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
static void hang(struct dominance *dominance, int *visits) {
    const struct tree_node *added = &dominance->nodes[dominance->count];
    struct tree_node *node = dominance->nodes;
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
            *child = dominance->count;
            return;
        }
        node = &dominance->nodes[*child];
    }
}

bool dominance_admit(struct dominance *dominance, const struct label *label,
                     struct budget *budget) {
    sketch own = sketch_of(dominance, label);
    int visits = 0;
    bool admitted = dominance->count == 0 || !is_dominated(dominance, label, own, &visits);
    if (admitted) {
        dominance->nodes[dominance->count] = (struct tree_node){
            .own = own, .least = own, .most_damage = label->damage, .label = label};
        if (dominance->count > 0)
            hang(dominance, &visits);
        dominance->count++;
    }
    budget_spend(budget, ADMIT_WORK + (int64_t)VISIT_WORK * visits);
    return admitted;
}
