#include "rules/chance/check.h"

#include "rules/chance/forward_pass.h"
#include "rules/chance/kill_times.h"
#include "rules/chance/outcomes.h"
#include "rules/replay.h"

#include <math.h>

#define CHECK_WORK INT64_C(2000000000)

/* What the answer's own rounding and this check's floating point may come to. */
#define ABSOLUTE_TOLERANCE 1.1e-6
#define RELATIVE_TOLERANCE 1e-9

struct policy_score {
    double time;     /* the mean, in millionths */
    double given_up; /* the chance of no kill */
};

/* Plays all that lies above `floor` at one node. False if there was nothing. */
static bool drain_node(struct forward_pass *pass, struct hp_distribution *distributions, int node,
                       int floor, struct policy_score *score) {
    bool moved = false;
    struct hp_distribution part;
    for (const struct choice *choice;
         (choice = forward_split(pass, node, &distributions[node], floor, &part)); moved = true) {
        double chance = distribution_total(&part);
        if (choice->skill == POLICY_GIVES_UP) {
            score->given_up += chance;
        } else {
            bool until_hit = choice->next == node;
            double casts = until_hit ? chance / pass->spreads[choice->skill].hurts : chance;
            score->time += casts * (double)clocks_time_of(pass->clocks, node, choice);
            forward_cast(pass, &part, choice->skill, until_hit, &distributions[choice->next]);
        }
        distribution_free(pass, &part);
    }
    return moved;
}

/* How many layers to play at a time. With cycles, a narrow band keeps chance from going round
 * in many small parts. */
static int band_of(const struct forward_pass *pass) {
    const struct policy *policy = pass->policy;
    int band = pass->start;
    for (int node = 0; node < policy->node_count; node++) {
        for (int i = policy->first[node]; i < policy->first[node + 1]; i++) {
            const struct choice *choice = &policy->choices[i];
            if (choice->skill != POLICY_GIVES_UP && choice->next <= node)
                band = (int)wide_min(band, pass->spreads[choice->skill].most + 1);
        }
    }
    return band;
}

static struct policy_score play_forward(struct forward_pass *pass, int first_node) {
    struct policy_score score = {0};
    int nodes = pass->policy->node_count;
    struct hp_distribution *distributions = ARENA_ZERO(pass->arena, struct hp_distribution, nodes);
    if (pass->start > 0)
        distributions[first_node] = forward_first_distribution(pass);
    int band = pass->start > 0 ? band_of(pass) : 0;
    for (int floor = pass->start; floor > 0 && pass->work_left >= 0;) {
        floor = floor > band ? floor - band : 0;
        for (bool moved = true; moved; pass->work_left -= nodes) {
            moved = false;
            for (int node = 0; node < nodes; node++)
                if (distributions[node].high > floor)
                    moved |= drain_node(pass, distributions, node, floor, &score);
        }
    }
    return score;
}

/* Above its depth a policy casts an opening, and then one rotation for ever. By Wald's identity,
 * that costs the rotation's time per mean damage. Finds the time down to the depth, and the
 * node at which the rotation starts. That says nothing if the opening alone passes the depth. */
static enum audit time_above_depth(const struct forward_pass *pass, int *node, double *time) {
    const struct policy *policy = pass->policy;
    struct progress {
        double time, damage;
        bool seen;
    } now = {.seen = true};
    struct progress *at = ARENA_ZERO(pass->arena, struct progress, policy->node_count);
    double *means = ARENA_ZERO(pass->arena, double, pass->scenario->player.skill_count);
    for (*node = 0; !at[*node].seen;) {
        const struct choice *choice = &policy->choices[policy->first[*node]];
        if (choice->skill == POLICY_GIVES_UP)
            return AUDIT_FAILED;
        if (means[choice->skill] == 0) {
            struct outcomes outcomes = outcomes_of(pass->arena, pass->scenario, choice->skill);
            means[choice->skill] = outcomes_mean(&outcomes);
        }
        at[*node] = now;
        now.time += (double)clocks_time_of(pass->clocks, *node, choice);
        now.damage += means[choice->skill];
        *node = choice->next;
    }
    struct progress opening = at[*node];
    struct progress lap = {0};
    int from = *node;
    do {
        const struct choice *choice = &policy->choices[policy->first[from]];
        lap.time += (double)clocks_time_of(pass->clocks, from, choice);
        lap.damage += means[choice->skill];
        from = choice->next;
    } while (from != *node);
    double left = (double)(exact_hp(pass->scenario) - policy->depth * pass->layer);
    if (lap.damage <= 0)
        return AUDIT_FAILED;
    *time = opening.time + (left - opening.damage) * lap.time / lap.damage;
    return left >= opening.damage ? AUDIT_PASSED : AUDIT_TOO_LARGE;
}

static enum audit check_exactly(struct arena *arena, const struct clocks *clocks,
                                const struct result *result) {
    const struct scenario *scenario = clocks->scenario;
    const struct policy *policy = clocks->policy;
    wide layers = policy_play_start(policy, scenario).layers;
    bool has_rotation = layers > policy->depth;
    struct forward_pass pass;
    if (!forward_open(&pass, arena, clocks, (int)wide_min(layers, policy->depth), CHECK_WORK))
        return AUDIT_TOO_LARGE;
    int node = 0;
    double time = 0;
    enum audit audit = has_rotation ? time_above_depth(&pass, &node, &time) : AUDIT_PASSED;
    if (audit != AUDIT_PASSED)
        return audit;
    struct policy_score score = play_forward(&pass, node);
    if (pass.work_left < 0)
        return AUDIT_TOO_LARGE;
    double answer = decimal_to_double(result->answer);
    double bound = decimal_to_double(result->bound);
    double tolerance = ABSOLUTE_TOLERANCE + (RELATIVE_TOLERANCE + 4 * pass.dropped) * (answer + 1);
    bool holds;
    if (kind_maximises(scenario->kind)) {
        double odds = 1 - score.given_up;
        holds = odds >= answer - tolerance && odds <= bound + tolerance;
    } else {
        /* The rotation may reach the depth at another node, so this is only one of the cases
         * that the answer covers, and it may lie below the bound. */
        double mean = (time + score.time) / (double)DECIMAL_ONE;
        holds = score.given_up <= RELATIVE_TOLERANCE && mean <= answer + tolerance &&
                (has_rotation || mean >= bound - tolerance);
    }
    return holds ? AUDIT_PASSED : AUDIT_FAILED;
}

/* A sample misleads by more than these margins about once in 10^9 rows: six standard errors, and
 * the share of all fights that so many draws can miss altogether. */
static enum audit check_by_sample(struct arena *arena, const struct clocks *clocks,
                                  const struct result *result) {
    struct kill_times times;
    if (!kill_times_sample(arena, clocks, &times))
        return AUDIT_TOO_LARGE;
    double fights = times.fights;
    double answer = decimal_to_double(result->answer) + ABSOLUTE_TOLERANCE;
    if (kind_maximises(clocks->scenario->kind))
        return times.count / fights >= answer - 3 / sqrt(fights) ? AUDIT_PASSED : AUDIT_FAILED;
    double mean = 0;
    double squares = 0;
    for (int i = 0; i < times.count; i++)
        mean += decimal_to_double(times.kills[i].time) / fights;
    for (int i = 0; i < times.count; i++)
        squares += pow(decimal_to_double(times.kills[i].time) - mean, 2);
    double margin = (6 * sqrt(squares) + 20 * mean) / fights;
    return times.count == times.fights && mean <= answer + margin ? AUDIT_PASSED : AUDIT_FAILED;
}

static enum audit check_policy(struct arena *arena, const struct scenario *scenario,
                               const struct result *result) {
    struct clocks clocks;
    enum audit audit = clocks_find(arena, scenario, result->policy, &clocks);
    if (audit != AUDIT_PASSED)
        return audit;
    struct arena_mark mark = arena_mark(arena);
    audit = check_exactly(arena, &clocks, result);
    arena_release(arena, mark);
    return audit == AUDIT_TOO_LARGE ? check_by_sample(arena, &clocks, result) : audit;
}

/* With no chance in the row, the plan is the whole policy. */
static enum audit check_plan(struct arena *arena, const struct scenario *scenario,
                             const struct result *result) {
    struct tally tally;
    if (!replay_tally(arena, scenario, &result->plan, &tally))
        return AUDIT_TOO_LARGE;
    wide left = exact_hp(scenario);
    for (int i = 0; i < scenario->player.skill_count && left > 0; i++) {
        const struct extras *extras = &scenario->player.extras[i];
        struct cast_outcome certain = {.misses = extras->accuracy == 0,
                                       .is_critical = extras->crit > 0};
        left -= wide_mul(exact_hit(scenario, i, certain), tally.skill_casts[i]);
    }
    bool holds = kind_maximises(scenario->kind) ? result->answer == (left <= 0 ? DECIMAL_ONE : 0)
                                                : left <= 0 && result->answer == tally.time;
    return holds ? AUDIT_PASSED : AUDIT_FAILED;
}

enum audit policy_check(struct arena *arena, const struct scenario *scenario,
                        const struct result *result) {
    struct arena_mark mark = arena_mark(arena);
    bool claims_nothing = kind_maximises(scenario->kind) && result->answer == 0;
    enum audit audit = claims_nothing ? AUDIT_PASSED : AUDIT_FAILED;
    if (result->policy)
        audit = check_policy(arena, scenario, result);
    else if (!scenario_has_chance(scenario) || scenario->targets[0].hp == 0)
        audit = check_plan(arena, scenario, result);
    arena_release(arena, mark);
    return audit;
}
