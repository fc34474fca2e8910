#include "rules/chance/forward_pass.h"

#include "rules/chance/outcomes.h"

/* A layer at the edge of a distribution is dropped if it has less chance than this. */
#define NEGLIGIBLE 1e-15

enum { LEAST_SIZE_CLASS = 4 };

static void add_hit(struct layer_spread *spread, int hit, double chance) {
    if (hit == 0) {
        spread->miss += chance;
        return;
    }
    spread->hurts += chance;
    if (hit < spread->least)
        spread->least = hit;
    if (hit > spread->most)
        spread->most = hit;
    if (spread->run_count > 0) {
        struct hit_run *last = &spread->runs[spread->run_count - 1];
        int gap = hit - last->first - (last->count - 1) * last->stride;
        if (last->chance == chance && gap > 0 && (last->count == 1 || gap == last->stride)) {
            last->stride = gap;
            last->count++;
            return;
        }
    }
    spread->runs[spread->run_count++] = (struct hit_run){hit, 1, 1, chance};
}

/* On uneven layers, this is the layer that holds the hit. */
static int layers_of(struct forward_pass *pass, const struct outcomes *outcomes, wide hit) {
    if (hit == outcomes->cap)
        return pass->start;
    wide layers = wide_div(hit, pass->layer);
    if (layers * pass->layer != hit)
        pass->rounds = true;
    return (int)wide_min(policy_layers(pass->policy, layers), pass->start);
}

/* Neighbouring totals that fall in one layer are joined first. */
static void add_hits(struct forward_pass *pass, const struct outcomes *outcomes, bool critical,
                     struct layer_spread *spread) {
    int layers = 0;
    double chance = 0;
    for (int64_t total = 0; total < outcomes->totals; total++) {
        struct weighted_hit outcome = outcomes_at(outcomes, total, critical);
        int next = layers_of(pass, outcomes, outcome.hit);
        if (next != layers) {
            add_hit(spread, layers, chance);
            layers = next;
            chance = 0;
        }
        chance += outcome.chance;
    }
    add_hit(spread, layers, chance);
}

static bool find_spread(struct forward_pass *pass, int skill) {
    struct outcomes outcomes = outcomes_of(pass->arena, pass->scenario, skill);
    struct layer_spread *spread = &pass->spreads[skill];
    size_t most = 2 * (size_t)wide_min(outcomes.totals, pass->start);
    *spread = (struct layer_spread){
        .outcomes = outcomes,
        .runs = ARENA_TRY(pass->arena, struct hit_run, most),
        .least = pass->start,
        .miss = (double)(CHANCE_ONE - pass->scenario->player.extras[skill].accuracy) /
                (double)CHANCE_ONE};
    pass->work_left -= 20 * outcomes.totals;
    if (!spread->runs || pass->work_left < 0)
        return false;
    for (int critical = 0; critical < 2; critical++)
        if (outcomes.chance[critical] > 0)
            add_hits(pass, &outcomes, critical, spread);
    return true;
}

bool forward_open(struct forward_pass *pass, struct arena *arena, const struct clocks *clocks,
                  int start, int64_t work) {
    const struct scenario *scenario = clocks->scenario;
    const struct policy *policy = clocks->policy;
    *pass = (struct forward_pass){
        .arena = arena,
        .scenario = scenario,
        .policy = policy,
        .clocks = clocks,
        .spreads = ARENA_ZERO(arena, struct layer_spread, scenario->player.skill_count),
        .layer = policy_layer(policy, scenario),
        .start = start,
        .work_left = work};
    for (int i = 0; start > 0 && i < policy->first[policy->node_count]; i++) {
        int skill = policy->choices[i].skill;
        if (skill != POLICY_GIVES_UP && !pass->spreads[skill].runs && !find_spread(pass, skill))
            return false;
    }
    return true;
}

static double *layer_at(const struct hp_distribution *distribution, int layer) {
    return distribution->room + (layer - distribution->base);
}

static size_t bytes_of(int low, int high) {
    return low > high ? 0 : (size_t)(high - low + 1) * sizeof(double);
}

void distribution_free(struct forward_pass *pass, struct hp_distribution *distribution) {
    if (distribution->room) {
        memset(layer_at(distribution, distribution->low), 0,
               bytes_of(distribution->low, distribution->high));
        memcpy(distribution->room, &pass->spare[distribution->size_class], sizeof(void *));
        pass->spare[distribution->size_class] = distribution->room;
    }
    *distribution = (struct hp_distribution){0};
}

/* Zeroed room, or NULL. */
static double *take_room(struct forward_pass *pass, int size_class) {
    double *room = pass->spare[size_class];
    if (room) {
        memcpy(&pass->spare[size_class], room, sizeof(void *));
        room[0] = 0;
        return room;
    }
    room = ARENA_TRY(pass->arena, double, (size_t)1 << size_class);
    return room ? memset(room, 0, sizeof(double) << size_class) : NULL;
}

/* Widens the distribution to hold low..high. New room is left below, where later chance will fall.
 */
static bool cover(struct forward_pass *pass, struct hp_distribution *distribution, int low,
                  int high) {
    if (distribution->room) {
        if (distribution->low < low)
            low = distribution->low;
        if (distribution->high > high)
            high = distribution->high;
    }
    if (!distribution->room || low < distribution->base ||
        (int64_t)high - distribution->base >= INT64_C(1) << distribution->size_class) {
        struct hp_distribution wider = {.size_class = LEAST_SIZE_CLASS};
        while (INT64_C(1) << wider.size_class <= high - low)
            wider.size_class++;
        wider.base = (int)(high + 1 - (INT64_C(1) << wider.size_class));
        wider.room = take_room(pass, wider.size_class);
        if (!wider.room) {
            pass->work_left = -1;
            return false;
        }
        if (distribution->room)
            memcpy(layer_at(&wider, distribution->low), layer_at(distribution, distribution->low),
                   bytes_of(distribution->low, distribution->high));
        distribution_free(pass, distribution);
        *distribution = wider;
    }
    distribution->low = low;
    distribution->high = high;
    return true;
}

struct hp_distribution forward_first_distribution(struct forward_pass *pass) {
    struct hp_distribution distribution = {0};
    if (cover(pass, &distribution, pass->start, pass->start))
        *layer_at(&distribution, pass->start) = 1;
    return distribution;
}

double distribution_total(const struct hp_distribution *distribution) {
    if (!distribution->room)
        return 0;
    const double *layers = layer_at(distribution, distribution->low);
    int count = distribution->high - distribution->low + 1;
    double sums[4] = {0};
    int i = 0;
    for (; i + 4 <= count; i += 4)
        for (int lane = 0; lane < 4; lane++)
            sums[lane] += layers[i + lane];
    for (; i < count; i++)
        sums[0] += layers[i];
    return sums[0] + sums[1] + sums[2] + sums[3];
}

static bool drop_if_negligible(struct forward_pass *pass, double *chance) {
    if (*chance > NEGLIGIBLE)
        return false;
    if (*chance > 0)
        pass->dropped += *chance;
    *chance = 0;
    return true;
}

/* The bottom is trimmed only above `floor`, as more chance will come below it. */
static void trim_distribution(struct forward_pass *pass, struct hp_distribution *distribution,
                              int floor) {
    while (distribution->high > floor && distribution->high >= distribution->low &&
           drop_if_negligible(pass, layer_at(distribution, distribution->high)))
        distribution->high--;
    while (distribution->low > floor && distribution->low < distribution->high &&
           drop_if_negligible(pass, layer_at(distribution, distribution->low)))
        distribution->low++;
    if (distribution->low > distribution->high)
        distribution_free(pass, distribution);
}

const struct choice *forward_split(struct forward_pass *pass, int node,
                                   struct hp_distribution *distribution, int floor,
                                   struct hp_distribution *part) {
    *part = (struct hp_distribution){0};
    if (distribution->room)
        trim_distribution(pass, distribution, floor);
    if (distribution->high <= floor || pass->work_left < 0)
        return NULL;
    int bottom = distribution->low > floor ? distribution->low : floor + 1;
    if (!cover(pass, part, bottom, distribution->high))
        return NULL;
    const struct choice *top = policy_choose(pass->policy, node, distribution->high);
    int high = distribution->high;
    for (const struct choice *choice = top; high >= bottom; choice++) {
        int low = choice->above >= bottom ? choice->above + 1 : bottom;
        if (choice->skill == top->skill && choice->next == top->next) {
            memcpy(layer_at(part, low), layer_at(distribution, low), bytes_of(low, high));
            memset(layer_at(distribution, low), 0, bytes_of(low, high));
            part->low = low;
        }
        high = low - 1;
    }
    distribution->high = top->above >= bottom ? top->above : bottom - 1;
    pass->work_left -= 100 + part->high - bottom;
    if (distribution->low > distribution->high)
        distribution_free(pass, distribution);
    return top;
}

/* Adds `factor` times the layers low..high of `from`, moved down by `hit`, as far as they live. */
static void add_moved(struct hp_distribution *to, const struct hp_distribution *from, int low,
                      int high, int hit, double factor) {
    if (low <= hit)
        low = hit + 1;
    if (low > high)
        return;
    double *restrict sums = layer_at(to, low - hit);
    const double *restrict chances = layer_at(from, low);
    int count = high - low + 1;
    int i = 0;
    for (; i + 2 <= count; i += 2) {
        sums[i] += factor * chances[i];
        sums[i + 1] += factor * chances[i + 1];
    }
    if (i < count)
        sums[i] += factor * chances[i];
}

/* A run of hits is the difference of two endless ones, and an endless one is a running sum. */
static void add_hit_run(struct forward_pass *pass, const struct hp_distribution *part,
                        const struct hit_run *run, double chance, struct hp_distribution *to) {
    int span = (run->count - 1) * run->stride;
    int low = part->low - span > run->first ? part->low - span : run->first + 1;
    struct hp_distribution sums = {0};
    if (low > part->high || !cover(pass, &sums, low, part->high))
        return;
    int from = part->low > low ? part->low : low;
    memcpy(layer_at(&sums, from), layer_at(part, from), bytes_of(from, part->high));
    double *running = layer_at(&sums, low);
    for (int top = part->high - low; top >= 0 && top > part->high - low - run->stride; top--) {
        double sum = 0;
        for (int i = top; i >= 0; i -= run->stride)
            running[i] = sum += running[i];
    }
    int past = run->count * run->stride;
    add_moved(to, &sums, low, part->high, run->first, chance);
    if (past <= part->high - low)
        add_moved(to, &sums, low + past, part->high, run->first + past, -chance);
    pass->work_left -= 3 * (int64_t)(part->high - low);
    distribution_free(pass, &sums);
}

/* On uneven layers a hit crosses more of them in some places than in others. */
static void add_uneven_hit(struct forward_pass *pass, const struct hp_distribution *part,
                           wide units, double chance, struct hp_distribution *to) {
    const wide *tops = pass->policy->tops;
    int landing = (int)policy_layers(pass->policy, tops[part->low] - units);
    for (int layer = part->low; layer <= part->high; layer++) {
        while (tops[landing] < tops[layer] - units)
            landing++;
        if (landing > 0 && cover(pass, to, landing, landing))
            *layer_at(to, landing) += chance * *layer_at(part, layer);
    }
    pass->work_left -= 50 + 4 * (int64_t)(part->high - part->low);
}

static void cast_on_uneven_layers(struct forward_pass *pass, const struct hp_distribution *part,
                                  const struct layer_spread *spread, bool until_hit,
                                  struct hp_distribution *to) {
    const struct outcomes *outcomes = &spread->outcomes;
    if (spread->miss > 0 && !until_hit)
        add_uneven_hit(pass, part, 0, spread->miss, to);
    for (int64_t i = 0; i < 2 * outcomes->totals; i++) {
        struct weighted_hit outcome = outcomes_at(outcomes, i / 2, i % 2);
        if (outcome.chance > 0 && outcome.hit >= pass->layer && outcome.hit < outcomes->cap)
            add_uneven_hit(pass, part, wide_div(outcome.hit, pass->layer),
                           until_hit ? outcome.chance / spread->hurts : outcome.chance, to);
    }
}

void forward_cast(struct forward_pass *pass, const struct hp_distribution *part, int skill,
                  bool until_hit, struct hp_distribution *to) {
    const struct layer_spread *spread = &pass->spreads[skill];
    if (pass->policy->tops) {
        cast_on_uneven_layers(pass, part, spread, until_hit, to);
        return;
    }
    bool stays = spread->miss > 0 && !until_hit;
    int low = part->low > spread->most ? part->low - spread->most : 1;
    int high = stays ? part->high : part->high - spread->least;
    if (high < low || !cover(pass, to, low, high))
        return;
    if (stays)
        add_moved(to, part, part->low, part->high, 0, spread->miss);
    for (int i = 0; i < spread->run_count; i++) {
        const struct hit_run *run = &spread->runs[i];
        double chance = until_hit ? run->chance / spread->hurts : run->chance;
        if (run->count > 1)
            add_hit_run(pass, part, run, chance, to);
        else
            add_moved(to, part, part->low, part->high, run->first, chance);
        pass->work_left -= 10 + (part->high - part->low) / 2;
    }
}
