#include "exact_search.h"

#include "slow_rules.h"

#include <math.h>
#include <string.h>

enum { NODES_MAX = 8000, ARCS_MAX = 150000, SLOTS = 1 << 15, VISITS_MAX = 20000000 };
#define LONGEST_TIME 1e6

enum { WIN, LOSS, START };

struct arc {
    int to;
    double chance;
};

/* A move, with a range of arcs. */
struct choice {
    int from, first, end;
    double time;
};

/* Choices are in the order of their nodes. */
struct graph {
    struct slow_fight *nodes;
    struct choice *choices;
    struct arc *arcs;
    int *slots;
    int node_count, choice_count, arc_count;
    bool is_full;
};

static int node_of(struct graph *graph, const struct slow_fight *fight) {
    if (fight->sides[SIDE_PLAYER].hp <= 0)
        return LOSS;
    if (fight->sides[SIDE_ENEMY].hp <= 0)
        return WIN;
    uint64_t words[sizeof *fight / sizeof(uint64_t)];
    memcpy(words, fight, sizeof words);
    uint64_t hash = 0;
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        hash = (hash ^ hash >> 32 ^ words[i]) * UINT64_C(0x9e3779b97f4a7c15);
    for (hash >>= 40; graph->slots[hash % SLOTS] != 0; hash++) {
        const void *bytes = &graph->nodes[graph->slots[hash % SLOTS]];
        if (memcmp(bytes, words, sizeof words) == 0)
            return graph->slots[hash % SLOTS];
    }
    graph->nodes[graph->node_count] = *fight;
    graph->slots[hash % SLOTS] = graph->node_count;
    return graph->node_count++;
}

static void add_arc(void *context, const struct slow_fight *fight, double chance) {
    struct graph *graph = context;
    graph->is_full |= graph->node_count == NODES_MAX || graph->arc_count == ARCS_MAX;
    if (!graph->is_full)
        graph->arcs[graph->arc_count++] = (struct arc){node_of(graph, fight), chance};
}

static void explore(struct graph *graph, const struct scenario *scenario) {
    struct slow_rules rules = {scenario, slow_grid(scenario), add_arc, graph};
    struct slow_fight start = slow_start(&rules);
    node_of(graph, &start);
    for (int node = START; node < graph->node_count && !graph->is_full; node++)
        for (int move = SLOW_PASS; move < scenario->player.skill_count; move++) {
            const struct slow_fight *fight = &graph->nodes[node];
            if (!slow_allows(&rules, fight, move))
                continue;
            int first = graph->arc_count;
            slow_play(&rules, *fight, move);
            double time = fight->enemy_has_acted ? (double)rules.grid / (double)DECIMAL_ONE : 0;
            graph->choices[graph->choice_count++] =
                (struct choice){node, first, graph->arc_count, time};
        }
}

static bool stays_safe(const struct graph *graph, const struct choice *choice, const double *values,
                       const bool *wins) {
    bool advances = false;
    for (int i = choice->first; i < choice->end; i++) {
        if (isinf(values[graph->arcs[i].to]))
            return false;
        advances |= wins[graph->arcs[i].to];
    }
    return advances;
}

/* Gives an infinite time to each node that cannot reach a win without risking such a node. True if
 * it found a new one. */
static bool drop_traps(struct arena *arena, const struct graph *graph, double *values) {
    bool *wins = ARENA_ZERO(arena, bool, graph->node_count);
    wins[WIN] = true;
    for (bool grows = true; grows;) {
        grows = false;
        for (int i = graph->choice_count - 1; i >= 0; i--) {
            const struct choice *choice = &graph->choices[i];
            if (!wins[choice->from] && stays_safe(graph, choice, values, wins))
                grows = wins[choice->from] = true;
        }
        wins[LOSS] = wins[START];
    }
    bool found = false;
    for (int node = 0; node < graph->node_count; node++)
        if (!wins[node] && !isinf(values[node])) {
            values[node] = INFINITY;
            found = true;
        }
    return found;
}

/* Returns the greatest gain of a value: a chance rises, and a time falls. */
static double sweep(const struct graph *graph, double *values, bool is_race) {
    double gain = 0;
    int next = graph->choice_count - 1;
    for (int node = graph->node_count - 1; node >= START; node--) {
        double best = is_race ? INFINITY : 0;
        for (; next >= 0 && graph->choices[next].from == node; next--) {
            const struct choice *choice = &graph->choices[next];
            double value = is_race ? choice->time : 0;
            for (int i = choice->first; i < choice->end; i++)
                value += graph->arcs[i].chance * values[graph->arcs[i].to];
            if (is_race ? value < best : value > best)
                best = value;
        }
        if (is_race ? best < values[node] && !isinf(values[node]) : best > values[node]) {
            gain = fmax(gain, fabs(best - values[node]));
            values[node] = best;
        }
    }
    if (is_race)
        values[LOSS] = values[START];
    return gain;
}

double exact_answer(struct arena *arena, const struct scenario *scenario) {
    struct graph graph = {ARENA_NEW(arena, struct slow_fight, NODES_MAX),
                          ARENA_NEW(arena, struct choice, (SLOW_SKILLS + 1L) * NODES_MAX),
                          ARENA_NEW(arena, struct arc, ARCS_MAX), ARENA_ZERO(arena, int, SLOTS),
                          .node_count = START};
    explore(&graph, scenario);
    if (graph.is_full)
        return NAN;
    bool is_race = scenario->kind == KIND_RACE;
    double *values = ARENA_ZERO(arena, double, graph.node_count);
    values[WIN] = is_race ? 0 : 1;
    while (is_race && drop_traps(arena, &graph, values))
        if (isinf(values[START]))
            return INFINITY;
    /* From below, a player who can die at time 0 would seem to need no time. */
    for (int node = LOSS; is_race && node < graph.node_count; node++)
        values[node] = fmax(values[node], LONGEST_TIME);
    for (int visits = 0; visits < VISITS_MAX; visits += graph.arc_count)
        if (sweep(&graph, values, is_race) < 1e-12)
            return values[START] < LONGEST_TIME / 10 ? values[START] : NAN;
    return NAN;
}
