#include "rules/chance/kill_times.h"

#include "rules/chance/forward_pass.h"
#include "rules/chance/outcomes.h"

#include <stdlib.h>

enum {
    EXACT_WORK = 150000000,  /* of the forward pass, before a sample is drawn instead */
    KILLS_MAX = 100000,      /* distinct times, or seeded fights */
    SAMPLE_CASTS = 4000000,  /* no new fight starts after so many */
    SAMPLE_FIGHTS_MIN = 100, /* a sample that is set to hold fewer is given up early */
};

/* The fights that come to one node at one time. */
struct visit {
    decimal time;
    int node;
    struct hp_distribution distribution;
    struct visit *later; /* at the same node */
};

/* The visits to come, in a list for each node. */
struct agenda {
    struct forward_pass pass;
    struct visit **visits;
    struct visit *spare;
    decimal next_time;
};

static struct hp_distribution *distribution_at(struct agenda *agenda, int node, decimal time) {
    struct visit **place = &agenda->visits[node];
    for (; *place && (*place)->time < time; agenda->pass.work_left -= 2)
        place = &(*place)->later;
    if (!*place || (*place)->time > time) {
        struct visit *visit = agenda->spare;
        if (visit)
            agenda->spare = visit->later;
        else
            visit = ARENA_NEW(agenda->pass.arena, struct visit, 1);
        *visit = (struct visit){.time = time, .node = node, .later = *place};
        *place = visit;
    }
    agenda->next_time = wide_min(agenda->next_time, time);
    return &(*place)->distribution;
}

static void add_kill(struct kill_times *times, decimal time, double chance) {
    int at = times->count;
    while (at > 0 && times->kills[at - 1].time > time)
        at--;
    if (at > 0 && times->kills[at - 1].time == time) {
        times->kills[at - 1].chance += chance;
        return;
    }
    memmove(&times->kills[at + 1], &times->kills[at],
            (size_t)(times->count++ - at) * sizeof *times->kills);
    times->kills[at] = (struct kill){time, chance};
}

static void play_visit(struct agenda *agenda, struct visit *visit, struct kill_times *times) {
    struct forward_pass *pass = &agenda->pass;
    struct hp_distribution part;
    for (const struct choice *choice;
         (choice = forward_split(pass, visit->node, &visit->distribution, 0, &part));
         distribution_free(pass, &part)) {
        if (choice->skill == POLICY_GIVES_UP)
            continue;
        decimal end = visit->time + clocks_time_of(pass->clocks, visit->node, choice);
        struct hp_distribution *to = distribution_at(agenda, choice->next, end);
        double chance = distribution_total(&part);
        bool may_kill = part.low <= pass->spreads[choice->skill].most;
        double before = may_kill ? distribution_total(to) : 0;
        times->casts[choice->skill] += chance;
        forward_cast(pass, &part, choice->skill, false, to);
        if (may_kill)
            add_kill(times, end, before + chance - distribution_total(to));
        if (times->count == KILLS_MAX)
            pass->work_left = -1;
    }
}

static bool follow_exactly(struct agenda *agenda, struct kill_times *times) {
    struct forward_pass *pass = &agenda->pass;
    int nodes = pass->policy->node_count;
    agenda->visits = ARENA_ZERO(pass->arena, struct visit *, nodes);
    *distribution_at(agenda, 0, 0) = forward_first_distribution(pass);
    while (agenda->next_time != NO_LIMIT && pass->work_left >= 0) {
        decimal now = agenda->next_time;
        agenda->next_time = NO_LIMIT;
        pass->work_left -= nodes;
        for (int node = 0; node < nodes; node++) {
            struct visit *visit = agenda->visits[node];
            if (visit && visit->time == now) {
                agenda->visits[node] = visit->later;
                play_visit(agenda, visit, times);
                visit->later = agenda->spare;
                agenda->spare = visit;
            }
            if (agenda->visits[node])
                agenda->next_time = wide_min(agenda->next_time, agenda->visits[node]->time);
        }
    }
    return pass->work_left >= 0;
}

static struct kill_times no_kills(struct arena *arena, const struct scenario *scenario) {
    return (struct kill_times){.kills = ARENA_NEW(arena, struct kill, KILLS_MAX),
                               .casts = ARENA_ZERO(arena, double, scenario->player.skill_count)};
}

/* False if that is too much work, or if the policy's count of layers is not the true HP. */
static bool find_exactly(struct arena *arena, const struct clocks *clocks,
                         struct kill_times *times) {
    wide layers = policy_play_start(clocks->policy, clocks->scenario).layers;
    if (layers == 0 || layers > POLICY_DEPTH_MAX)
        return false;
    *times = no_kills(arena, clocks->scenario);
    struct agenda agenda = {.next_time = NO_LIMIT};
    return forward_open(&agenda.pass, arena, clocks, (int)layers, EXACT_WORK) &&
           !agenda.pass.rounds && follow_exactly(&agenda, times);
}

/* A draw from 0 to count - 1, by Knuth's 64-bit congruential generator. */
static int64_t draw(uint64_t *seed, int64_t count) {
    *seed = *seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (int64_t)((uwide)*seed * (uint64_t)count >> 64);
}

static struct cast_outcome draw_outcome(uint64_t *seed, const struct extras *extras) {
    if (draw(seed, CHANCE_ONE) >= extras->accuracy)
        return (struct cast_outcome){.misses = true};
    struct cast_outcome outcome = {0};
    for (int die = 0; die < extras->dice.count; die++)
        outcome.roll += draw(seed, extras->dice.sides[die]);
    outcome.is_critical = draw(seed, CHANCE_ONE) < extras->crit;
    return outcome;
}

static int compare_kills(const void *a, const void *b) {
    decimal first = ((const struct kill *)a)->time;
    decimal second = ((const struct kill *)b)->time;
    return (first > second) - (first < second);
}

bool kill_times_sample(struct arena *arena, const struct clocks *clocks, struct kill_times *times) {
    const struct scenario *scenario = clocks->scenario;
    *times = no_kills(arena, scenario);
    struct fight fight = fight_new(arena, scenario, SCALE_EXACT, NULL);
    const struct policy_play opening = policy_play_start(clocks->policy, scenario);
    uint64_t seed = 1;
    int64_t casts = 0;
    for (; casts < SAMPLE_CASTS && times->fights < KILLS_MAX; times->fights++) {
        struct policy_play play = opening;
        fight_restart(&fight);
        for (const struct choice *choice; (choice = policy_play_choose(&play)); casts++) {
            if (casts > (times->fights + INT64_C(2)) * (SAMPLE_CASTS / SAMPLE_FIGHTS_MIN))
                return false;
            decimal end = fight.now + clocks_time_of(clocks, play.node, choice);
            times->casts[choice->skill]++;
            struct cast_outcome outcome =
                draw_outcome(&seed, &scenario->player.extras[choice->skill]);
            policy_play_hit(&play, choice->next, fight_cast(&fight, choice->skill, end, outcome));
        }
        if (fight_is_won(&fight))
            times->kills[times->count++].time = fight.now;
    }
    for (int i = 0; i < times->count; i++)
        times->kills[i].chance = 1.0 / times->fights;
    for (int i = 0; i < scenario->player.skill_count; i++)
        times->casts[i] /= times->fights;
    return true;
}

bool kill_times_find(struct arena *arena, const struct clocks *clocks, struct kill_times *times) {
    struct arena_mark mark = arena_mark(arena);
    if (find_exactly(arena, clocks, times))
        return true;
    arena_release(arena, mark);
    if (!kill_times_sample(arena, clocks, times))
        return false;
    qsort(times->kills, (size_t)times->count, sizeof *times->kills, compare_kills);
    return true;
}
