#include "rules/chance/flow.h"

#include "rules/chance/outcomes.h"

/* A layer at the edge of a parcel is dropped if it has less chance than this. */
#define NEGLIGIBLE 1e-15

enum { LEAST_SIZE_CLASS = 4 };

static void add_hit(struct spread *spread, int hit, double chance) {
    if (hit == 0) {
        spread->miss += chance;
        return;
    }
    spread->hurts += chance;
    spread->least = hit < spread->least ? hit : spread->least;
    spread->most = hit > spread->most ? hit : spread->most;
    if (spread->streak_count > 0) {
        struct streak *last = &spread->streaks[spread->streak_count - 1];
        int gap = hit - last->first - (last->count - 1) * last->stride;
        if (last->chance == chance && gap > 0 && (last->count == 1 || gap == last->stride)) {
            last->stride = gap;
            last->count++;
            return;
        }
    }
    spread->streaks[spread->streak_count++] = (struct streak){hit, 1, 1, chance};
}

static int layers_of(struct flow *flow, const struct outcomes *outcomes, wide hit) {
    if (hit == outcomes->cap)
        return flow->start;
    wide layers = wide_div(hit, flow->policy->unit);
    flow->rounds |= layers * flow->policy->unit != hit;
    return (int)wide_min(layers, flow->start);
}

/* Neighbouring totals that fall in one layer are joined first. */
static void add_hits(struct flow *flow, const struct outcomes *outcomes, bool critical,
                     struct spread *spread) {
    int layers = 0;
    double chance = 0;
    for (int64_t total = 0; total < outcomes->totals; total++) {
        struct outcome_of_cast outcome = outcomes_at(outcomes, total, critical);
        int next = layers_of(flow, outcomes, outcome.hit);
        if (next != layers) {
            add_hit(spread, layers, chance);
            layers = next;
            chance = 0;
        }
        chance += outcome.chance;
    }
    add_hit(spread, layers, chance);
}

static bool find_spread(struct flow *flow, int skill) {
    struct outcomes outcomes = outcomes_of(flow->arena, flow->scenario, skill);
    struct spread *spread = &flow->spreads[skill];
    size_t most = 2 * (size_t)wide_min(outcomes.totals, flow->start);
    *spread = (struct spread){.streaks = ARENA_TRY(flow->arena, struct streak, most),
                              .least = flow->start,
                              .miss = (double)(CHANCE_ONE - flow->scenario->rolls[skill].accuracy) /
                                      (double)CHANCE_ONE};
    flow->work_left -= 20 * outcomes.totals;
    if (!spread->streaks || flow->work_left < 0)
        return false;
    for (int critical = 0; critical < 2; critical++)
        if (outcomes.chance[critical] > 0)
            add_hits(flow, &outcomes, critical, spread);
    return true;
}

enum audit flow_open(struct flow *flow, struct arena *arena, const struct scenario *scenario,
                     const struct policy *policy, int start, int64_t work) {
    *flow = (struct flow){.arena = arena,
                          .scenario = scenario,
                          .policy = policy,
                          .spreads = ARENA_ZERO(arena, struct spread, scenario->skill_count),
                          .start = start,
                          .work_left = work};
    enum audit audit = clocks_find(arena, scenario, policy, &flow->clocks);
    for (int i = 0; audit == AUDIT_PASSED && start > 0 && i < policy->first[policy->node_count];
         i++) {
        int skill = policy->choices[i].skill;
        if (skill != POLICY_GIVES_UP && !flow->spreads[skill].streaks && !find_spread(flow, skill))
            audit = AUDIT_TOO_LARGE;
    }
    return audit;
}

static double *layer_at(const struct parcel *parcel, int layer) {
    return parcel->room + (layer - parcel->base);
}

static size_t bytes_of(int low, int high) {
    return low > high ? 0 : (size_t)(high - low + 1) * sizeof(double);
}

void parcel_free(struct flow *flow, struct parcel *parcel) {
    if (parcel->room) {
        memset(layer_at(parcel, parcel->low), 0, bytes_of(parcel->low, parcel->high));
        memcpy(parcel->room, &flow->spare[parcel->size_class], sizeof(void *));
        flow->spare[parcel->size_class] = parcel->room;
    }
    *parcel = (struct parcel){0};
}

/* Zeroed room, or NULL. */
static double *take_room(struct flow *flow, int size_class) {
    double *room = flow->spare[size_class];
    if (room) {
        memcpy(&flow->spare[size_class], room, sizeof(void *));
        room[0] = 0;
        return room;
    }
    room = ARENA_TRY(flow->arena, double, (size_t)1 << size_class);
    return room ? memset(room, 0, sizeof(double) << size_class) : NULL;
}

/* Widens the parcel to hold low..high. New room is left below, where later chance will fall. */
static bool cover(struct flow *flow, struct parcel *parcel, int low, int high) {
    if (parcel->room) {
        low = parcel->low < low ? parcel->low : low;
        high = parcel->high > high ? parcel->high : high;
    }
    if (!parcel->room || low < parcel->base ||
        (int64_t)high - parcel->base >= INT64_C(1) << parcel->size_class) {
        struct parcel wider = {.size_class = LEAST_SIZE_CLASS};
        while (INT64_C(1) << wider.size_class <= high - low)
            wider.size_class++;
        wider.base = (int)(high + 1 - (INT64_C(1) << wider.size_class));
        wider.room = take_room(flow, wider.size_class);
        if (!wider.room) {
            flow->work_left = -1;
            return false;
        }
        if (parcel->room)
            memcpy(layer_at(&wider, parcel->low), layer_at(parcel, parcel->low),
                   bytes_of(parcel->low, parcel->high));
        parcel_free(flow, parcel);
        *parcel = wider;
    }
    parcel->low = low;
    parcel->high = high;
    return true;
}

struct parcel flow_first_parcel(struct flow *flow) {
    struct parcel parcel = {0};
    if (cover(flow, &parcel, flow->start, flow->start))
        *layer_at(&parcel, flow->start) = 1;
    return parcel;
}

double parcel_total(const struct parcel *parcel) {
    if (!parcel->room)
        return 0;
    const double *layers = layer_at(parcel, parcel->low);
    int count = parcel->high - parcel->low + 1;
    double sums[4] = {0};
    int i = 0;
    for (; i + 4 <= count; i += 4)
        for (int lane = 0; lane < 4; lane++)
            sums[lane] += layers[i + lane];
    for (; i < count; i++)
        sums[0] += layers[i];
    return sums[0] + sums[1] + sums[2] + sums[3];
}

static bool drop_if_negligible(struct flow *flow, double *chance) {
    if (*chance > NEGLIGIBLE)
        return false;
    flow->dropped += *chance > 0 ? *chance : 0;
    *chance = 0;
    return true;
}

/* The bottom is trimmed only above `floor`, as more chance will come below it. */
static void trim_parcel(struct flow *flow, struct parcel *parcel, int floor) {
    while (parcel->high > floor && parcel->high >= parcel->low &&
           drop_if_negligible(flow, layer_at(parcel, parcel->high)))
        parcel->high--;
    while (parcel->low > floor && parcel->low < parcel->high &&
           drop_if_negligible(flow, layer_at(parcel, parcel->low)))
        parcel->low++;
    if (parcel->low > parcel->high)
        parcel_free(flow, parcel);
}

const struct choice *flow_split(struct flow *flow, int node, struct parcel *parcel, int floor,
                                struct parcel *part) {
    *part = (struct parcel){0};
    if (parcel->room)
        trim_parcel(flow, parcel, floor);
    if (parcel->high <= floor || flow->work_left < 0)
        return NULL;
    int bottom = parcel->low > floor ? parcel->low : floor + 1;
    if (!cover(flow, part, bottom, parcel->high))
        return NULL;
    const struct choice *top = policy_choose(flow->policy, node, parcel->high);
    int high = parcel->high;
    for (const struct choice *choice = top; high >= bottom; choice++) {
        int low = choice->above >= bottom ? choice->above + 1 : bottom;
        if (choice->skill == top->skill && choice->next == top->next) {
            memcpy(layer_at(part, low), layer_at(parcel, low), bytes_of(low, high));
            memset(layer_at(parcel, low), 0, bytes_of(low, high));
            part->low = low;
        }
        high = low - 1;
    }
    parcel->high = top->above >= bottom ? top->above : bottom - 1;
    flow->work_left -= 100 + part->high - bottom;
    if (parcel->low > parcel->high)
        parcel_free(flow, parcel);
    return top;
}

/* Adds `factor` times the layers low..high of `from`, moved down by `hit`, as far as they live. */
static void add_moved(struct parcel *to, const struct parcel *from, int low, int high, int hit,
                      double factor) {
    low = low > hit ? low : hit + 1;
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

/* A streak is the difference of two endless ones, and an endless one is a running sum. */
static void add_streak(struct flow *flow, const struct parcel *part, const struct streak *streak,
                       double chance, struct parcel *to) {
    int span = (streak->count - 1) * streak->stride;
    int low = part->low - span > streak->first ? part->low - span : streak->first + 1;
    struct parcel sums = {0};
    if (low > part->high || !cover(flow, &sums, low, part->high))
        return;
    int from = part->low > low ? part->low : low;
    memcpy(layer_at(&sums, from), layer_at(part, from), bytes_of(from, part->high));
    double *running = layer_at(&sums, low);
    for (int top = part->high - low; top >= 0 && top > part->high - low - streak->stride; top--) {
        double sum = 0;
        for (int i = top; i >= 0; i -= streak->stride)
            running[i] = sum += running[i];
    }
    int past = streak->count * streak->stride;
    add_moved(to, &sums, low, part->high, streak->first, chance);
    if (past <= part->high - low)
        add_moved(to, &sums, low + past, part->high, streak->first + past, -chance);
    flow->work_left -= 3 * (int64_t)(part->high - low);
    parcel_free(flow, &sums);
}

void flow_cast(struct flow *flow, const struct parcel *part, int skill, bool until_hit,
               struct parcel *to) {
    const struct spread *spread = &flow->spreads[skill];
    bool stays = spread->miss > 0 && !until_hit;
    int low = part->low > spread->most ? part->low - spread->most : 1;
    int high = stays ? part->high : part->high - spread->least;
    if (high < low || !cover(flow, to, low, high))
        return;
    if (stays)
        add_moved(to, part, part->low, part->high, 0, spread->miss);
    for (int i = 0; i < spread->streak_count; i++) {
        const struct streak *streak = &spread->streaks[i];
        double chance = until_hit ? streak->chance / spread->hurts : streak->chance;
        if (streak->count > 1)
            add_streak(flow, part, streak, chance, to);
        else
            add_moved(to, part, part->low, part->high, streak->first, chance);
        flow->work_left -= 10 + (part->high - part->low) / 2;
    }
}
