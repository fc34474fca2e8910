#include "rules/chance/policy.h"

#include "rules/chance/outcomes.h"

/* Casts are folded a batch at a time, so that a long fight takes little memory. */
enum { BATCH_ITEMS = 4096, TYPICAL_CASTS_MAX = 50000000 };

const struct choice *policy_choose(const struct policy *policy, int node, wide layers) {
    int low = policy->first[node];
    int high = policy->first[node + 1] - 1;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (layers > policy->choices[middle].above)
            high = middle;
        else
            low = middle + 1;
    }
    return &policy->choices[low];
}

wide policy_layers(const struct policy *policy, wide units) {
    if (!policy->tops)
        return units;
    int low = 0;
    int high = policy->depth;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (policy->tops[middle] < units)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

wide policy_layer(const struct policy *policy, const struct scenario *scenario) {
    /* Nothing is dealt to a target that resists everything, so there any layer will do. */
    return wide_max(1, raw_to_exact(scenario, policy->unit));
}

struct policy_play policy_play_start(const struct policy *policy, const struct scenario *scenario) {
    wide layer = policy_layer(policy, scenario);
    wide hp = exact_hp(scenario);
    return (struct policy_play){.policy = policy,
                                .layer = layer,
                                .hp = hp,
                                .layers = policy_layers(policy, wide_div_up(hp, layer))};
}

struct typical {
    struct arena *keep, *scratch;
    const struct scenario *scenario;
    wide *medians; /* per skill; 0 until it is needed */
    struct policy_play play;
    struct plan plan, batch;
};

static wide median_of(struct typical *typical, int skill) {
    if (typical->medians[skill] == 0) {
        struct outcomes outcomes = outcomes_of(typical->scratch, typical->scenario, skill);
        typical->medians[skill] = outcomes_median(&outcomes);
    }
    return typical->medians[skill];
}

static struct plan take_batch(struct typical *typical) {
    struct plan folded = plan_fold(typical->keep, &typical->batch);
    typical->batch = (struct plan){0};
    return folded;
}

static void end_batch(struct typical *typical) {
    plan_add_group(typical->keep, &typical->plan, take_batch(typical), 1);
}

static void cast(struct typical *typical, const struct choice *choice) {
    plan_add_cast(typical->keep, &typical->batch, choice->skill, 1);
    policy_play_hit(&typical->play, choice->next, median_of(typical, choice->skill));
}

/* The play is at a node to which first choices lead back. Adds all the laps that end above the
 * policy's depth. */
static void add_laps(struct typical *typical) {
    struct policy_play *play = &typical->play;
    const struct policy *policy = play->policy;
    end_batch(typical);
    wide damage = 0;
    int node = play->node;
    do {
        const struct choice *choice = &policy->choices[policy->first[node]];
        plan_add_cast(typical->keep, &typical->batch, choice->skill, 1);
        damage = wide_add(damage, median_of(typical, choice->skill));
        node = choice->next;
    } while (node != play->node);
    wide laps = wide_div(play->hp - policy->depth * play->layer - 1, damage);
    plan_add_group(typical->keep, &typical->plan, take_batch(typical), laps);
    policy_play_hit(play, node, laps * damage);
}

static int64_t count_items(const struct plan *plan) {
    int64_t items = plan->length;
    for (int i = 0; i < plan->length; i++)
        items += count_items(&plan->items[i].group);
    return items;
}

bool policy_typical_plan(struct arena *keep, struct arena *scratch, const struct scenario *scenario,
                         const struct policy *policy, struct plan *plan) {
    struct arena_mark mark = arena_mark(scratch);
    struct typical typical = {.keep = keep,
                              .scratch = scratch,
                              .scenario = scenario,
                              .medians = ARENA_ZERO(scratch, wide, scenario->player.skill_count),
                              .play = policy_play_start(policy, scenario)};
    struct policy_play *play = &typical.play;
    bool *seen = ARENA_ZERO(scratch, bool, policy->node_count);
    bool lapped = false;
    int64_t casts = 0;
    for (const struct choice *choice;
         casts < TYPICAL_CASTS_MAX && typical.plan.length < PLAN_ITEMS_MAX &&
         (choice = policy_play_choose(play));
         casts++) {
        if (play->layers > policy->depth && seen[play->node] && !lapped) {
            add_laps(&typical);
            lapped = true;
        }
        seen[play->node] = true;
        cast(&typical, choice);
        if (typical.batch.length == BATCH_ITEMS)
            end_batch(&typical);
    }
    end_batch(&typical);
    *plan = typical.plan;
    arena_release(scratch, mark);
    return !policy_play_choose(play) && count_items(plan) <= PLAN_ITEMS_MAX;
}
