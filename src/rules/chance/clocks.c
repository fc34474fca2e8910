#include "rules/chance/clocks.h"

enum { TIME, SPENT, FIRST_SKILL };
enum { WORK_MAX = 1000000000 };

static int wait_at(int skill) {
    return FIRST_SKILL + 2 * skill;
}

static int casts_at(int skill) {
    return wait_at(skill) + 1;
}

static int row_length(const struct scenario *scenario) {
    return wait_at(scenario->player.skill_count);
}

static wide *row_of(const struct clocks *clocks, int node) {
    return clocks->rows + (size_t)node * (size_t)row_length(clocks->scenario);
}

decimal clocks_time_of(const struct clocks *clocks, int node, const struct choice *choice) {
    decimal wait = row_of(clocks, node)[wait_at(choice->skill)];
    return wide_max(wait + clocks->scenario->player.skills[choice->skill].cast,
                    choice->ticks * clocks->tick);
}

/* Only what a rule limits is counted, so that a free cycle comes back to the same row. */
static bool cast_is_legal(const struct clocks *clocks, int node, const struct choice *choice,
                          wide *after) {
    int index = choice->skill;
    const struct scenario *scenario = clocks->scenario;
    const struct skill *skill = &scenario->player.skills[index];
    const wide *before = row_of(clocks, node);
    decimal took = clocks_time_of(clocks, node, choice);
    decimal cost = wide_min(wide_add(skill->cost, wide_mul(skill->step, before[casts_at(index)])),
                            skill->max_cost);
    bool pays = scenario->player.mana != NO_LIMIT;
    after[TIME] = scenario->time == NO_LIMIT ? 0 : before[TIME] + took;
    after[SPENT] = pays ? before[SPENT] + cost : 0;
    for (int i = 0; i < scenario->player.skill_count; i++) {
        after[wait_at(i)] = wide_max(0, before[wait_at(i)] - took);
        after[casts_at(i)] = before[casts_at(i)];
    }
    after[wait_at(index)] = wide_max(0, skill->cooldown - skill->cast);
    after[casts_at(index)] +=
        skill->uses != NO_LIMIT || (pays && skill->step > 0 && cost < skill->max_cost);
    return after[TIME] <= scenario->time && after[SPENT] <= scenario->player.mana &&
           after[casts_at(index)] <= skill->uses;
}

/* Whether the row has changed. One that is not yet reached holds -1 throughout. */
static bool take_worst(wide *row, const wide *other, int length) {
    bool changed = false;
    for (int i = 0; i < length; i++) {
        changed |= other[i] > row[i];
        row[i] = wide_max(row[i], other[i]);
    }
    return changed;
}

struct analysis {
    const struct policy *policy;
    struct clocks *clocks;
    bool *stale;    /* per node: its row has changed since its choices were followed */
    int *last_next; /* per skill: where it has just led from this node */
    wide *after;
    int64_t work;
    bool again;
};

static bool follow_choices(struct analysis *analysis, int node) {
    const struct policy *policy = analysis->policy;
    int length = row_length(analysis->clocks->scenario);
    for (int i = 0; i < analysis->clocks->scenario->player.skill_count; i++)
        analysis->last_next[i] = -1;
    analysis->stale[node] = false;
    for (int i = policy->first[node]; i < policy->first[node + 1]; i++) {
        const struct choice *choice = &policy->choices[i];
        if (choice->skill == POLICY_GIVES_UP || analysis->last_next[choice->skill] == choice->next)
            continue;
        analysis->last_next[choice->skill] = choice->next;
        analysis->work += 4 * (int64_t)length;
        if (!cast_is_legal(analysis->clocks, node, choice, analysis->after))
            return false;
        if (take_worst(row_of(analysis->clocks, choice->next), analysis->after, length)) {
            analysis->stale[choice->next] = true;
            analysis->again |= choice->next <= node;
        }
    }
    return true;
}

enum audit clocks_find(struct arena *arena, const struct scenario *scenario,
                       const struct policy *policy, struct clocks *clocks) {
    size_t row_size = (size_t)row_length(scenario) * sizeof(wide);
    *clocks = (struct clocks){scenario, policy->tick,
                              arena_try(arena, (size_t)policy->node_count, row_size)};
    if (!clocks->rows)
        return AUDIT_TOO_LARGE;
    memset(clocks->rows, -1, (size_t)policy->node_count * row_size);
    memset(clocks->rows, 0, row_size);
    struct analysis analysis = {.policy = policy,
                                .clocks = clocks,
                                .stale = ARENA_ZERO(arena, bool, policy->node_count),
                                .last_next = ARENA_NEW(arena, int, scenario->player.skill_count),
                                .after = arena_take(arena, 1, row_size),
                                .again = true};
    analysis.stale[0] = true;
    while (analysis.again && analysis.work < WORK_MAX) {
        analysis.again = false;
        analysis.work += policy->node_count;
        for (int node = 0; node < policy->node_count; node++)
            if (analysis.stale[node] && !follow_choices(&analysis, node))
                return AUDIT_FAILED;
    }
    return analysis.again ? AUDIT_TOO_LARGE : AUDIT_PASSED;
}
