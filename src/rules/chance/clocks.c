#include "rules/chance/clocks.h"

#include "rules/step.h"

/* The most numbers that one analysis reads and writes. */
enum { WORK_MAX = 1000000000 };

static wide *snapshot_of(const struct clocks *clocks, int node) {
    return clocks->snapshots + (size_t)node * (size_t)snapshot_length(clocks->scenario);
}

decimal clocks_time_of(const struct clocks *clocks, int node, const struct choice *choice) {
    decimal wait = snapshot_of(clocks, node)[snapshot_skill(choice->skill) + SNAPSHOT_WAIT];
    return wide_max(wait + clocks->scenario->player.skills[choice->skill].cast,
                    choice->ticks * clocks->policy->tick);
}

/* Makes the choice from the worst state of its node. False if the rules do not allow it at the time
 * that clocks_time_of gives. A node stands for any HP, so the cast lands as a miss. */
static bool play_choice(const struct clocks *clocks, int node, const struct choice *choice,
                        struct fight *fight) {
    fight_load(fight, snapshot_of(clocks, node));
    decimal end = fight->now + clocks_time_of(clocks, node, choice);
    decimal start = end - clocks->scenario->player.skills[choice->skill].cast;
    struct earliest earliest = fight_earliest(fight, choice->skill);
    if (earliest.fault != FAULT_NONE || earliest.time > start || end > clocks->scenario->time)
        return false;
    fight_cast(fight, choice->skill, end, (struct cast_outcome){.misses = true});
    return true;
}

/* Whether the snapshot has changed. One that is not yet reached holds -1 throughout. */
static bool take_worst(wide *snapshot, const wide *other, int length) {
    bool changed = false;
    for (int i = 0; i < length; i++) {
        changed |= other[i] > snapshot[i];
        snapshot[i] = wide_max(snapshot[i], other[i]);
    }
    return changed;
}

struct analysis {
    struct clocks *clocks;
    bool *stale;    /* per node: its snapshot has changed since its choices were followed */
    int *last_next; /* per skill: where it has just led from this node */
    struct fight fight;
    wide *after;
    int64_t work;
    bool again; /* a node that this sweep has passed is stale */
};

static bool follow_choices(struct analysis *analysis, int node) {
    const struct policy *policy = analysis->clocks->policy;
    int length = snapshot_length(analysis->clocks->scenario);
    for (int i = 0; i < analysis->clocks->scenario->player.skill_count; i++)
        analysis->last_next[i] = -1;
    analysis->stale[node] = false;
    for (int i = policy->first[node]; i < policy->first[node + 1]; i++) {
        const struct choice *choice = &policy->choices[i];
        if (choice->skill == POLICY_GIVES_UP || analysis->last_next[choice->skill] == choice->next)
            continue;
        analysis->last_next[choice->skill] = choice->next;
        analysis->work += 4 * (int64_t)length;
        if (!play_choice(analysis->clocks, node, choice, &analysis->fight))
            return false;
        fight_save(&analysis->fight, analysis->after);
        if (take_worst(snapshot_of(analysis->clocks, choice->next), analysis->after, length)) {
            analysis->stale[choice->next] = true;
            if (choice->next <= node)
                analysis->again = true;
        }
    }
    return true;
}

enum audit clocks_find(struct arena *arena, const struct scenario *scenario,
                       const struct policy *policy, struct clocks *clocks) {
    size_t snapshot_size = (size_t)snapshot_length(scenario) * sizeof(wide);
    *clocks = (struct clocks){scenario, policy,
                              arena_try(arena, (size_t)policy->node_count, snapshot_size)};
    if (!clocks->snapshots)
        return AUDIT_TOO_LARGE;
    memset(clocks->snapshots, -1, (size_t)policy->node_count * snapshot_size);
    memset(clocks->snapshots, 0, snapshot_size);
    struct analysis analysis = {.clocks = clocks,
                                .stale = ARENA_ZERO(arena, bool, policy->node_count),
                                .last_next = ARENA_NEW(arena, int, scenario->player.skill_count),
                                .fight = fight_new(arena, scenario, SCALE_EXACT, NULL),
                                .after = arena_take(arena, 1, snapshot_size),
                                .again = true};
    analysis.fight.target_hp = NO_LIMIT;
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
