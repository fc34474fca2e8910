/* Both margins are found by solving changed copies of the scenario. A probe need not be proven: a
 * plan or a bound on the right side of the row's answer settles it.
 *
 * More HP never helps and more damage never hurts, so the probes gallop and then bisect. The one
 * exception is a rising chain on a group, where a target that dies sooner no longer carries the
 * chain to its stronger hits. There every value is tried in turn. */
#include "analysis/margins.h"

#include "analysis/threshold.h"
#include "analysis/trend.h"
#include "rules/column_values.h"
#include "rules/replay.h"
#include "solve/common/formulas.h"
#include "solve/solve.h"
#include "solve/special/priority/priority_play.h"

enum { PER_MILLE = 1000, WORK_PER_PROBE = 2000, WORK_PER_VALUE = 20 };

enum finding { REACHED, MISSED, UNDECIDED };

/* What a probe asks of the best answer: that it is `score` or better, or else just that. */
struct goal {
    decimal score;
    bool is_exact;
};

struct prober {
    const struct scenario *scenario;
    const struct result *result;
    struct work *work; /* its budget is the sum of the probes' own */
    const struct probe_counter *counter;
    bool is_monotone;
    decimal strongest;    /* hit, before defence */
    int64_t hit_count;    /* of all skills */
    const decimal *units; /* per target, a factor of all damage that it can take */
    struct unproven why;  /* the latest probe was undecided */
};

static struct prober prober_of(const struct scenario *scenario, const struct result *result,
                               struct work *work) {
    struct prober prober = {scenario, result, work, .strongest = scenario->player.auto_damage,
                            .is_monotone = column_trend(scenario, COLUMN_HP) != TREND_UNKNOWN};
    for (int i = 0; i < scenario->player.skill_count; i++) {
        const struct skill *skill = &scenario->player.skills[i];
        prober.hit_count += skill->hit_count;
        for (int hit = 0; hit < skill->hit_count; hit++)
            prober.strongest = wide_max(prober.strongest, skill->hits[hit]);
        if (scenario->player.extras)
            prober.strongest = wide_max(prober.strongest, scenario->player.extras[i].effect.dot);
    }
    return prober;
}

/* Work with at most 1/share of the whole budget. Give it back with end_share. */
static struct work start_share(const struct work *work, int64_t share) {
    const struct budget *whole = &work->budget;
    int64_t limit = (int64_t)wide_min(whole->limit / share, whole->limit - whole->spent);
    struct work part = *work;
    part.budget = budget_like(whole, limit);
    return part;
}

static void end_share(struct work *work, const struct work *share) {
    budget_spend(&work->budget, share->budget.spent);
}

/* Spends on what is no solve. False if the work has run out. */
static bool spend(struct prober *prober, int64_t work) {
    if (budget_spend(&prober->work->budget, work))
        return true;
    prober->why = unproven_find(prober->scenario, prober->result, prober->work);
    return false;
}

static enum finding finding_of(enum kind kind, const struct result *found, struct goal goal) {
    int sign = kind_maximises(kind) ? -1 : 1;
    if (found->has_plan && sign * found->answer < sign * goal.score)
        return goal.is_exact ? MISSED : REACHED;
    if (found->has_plan && found->answer == goal.score)
        return goal.is_exact && found->bound != goal.score ? UNDECIDED : REACHED;
    if (result_status(found) == STATUS_INFEASIBLE || sign * found->bound > sign * goal.score)
        return MISSED;
    return UNDECIDED;
}

/* Whether the variant's best answer meets the goal. Its result goes to `found`. */
static enum finding probe(struct prober *prober, const struct scenario *variant, struct goal goal,
                          struct result *found) {
    static const int64_t shares[] = {GLANCE_SHARE, 1};
    int64_t setup = WORK_PER_PROBE + WORK_PER_VALUE * (prober->hit_count + variant->target_count);
    for (int i = 0; i < 2 && spend(prober, setup); i++) {
        struct work share = start_share(prober->work, shares[i]);
        *found = solve(variant, &share);
        end_share(prober->work, &share);
        if (prober->counter)
            prober->counter->count(prober->counter->context);
        enum finding finding = finding_of(variant->kind, found, goal);
        if (finding != UNDECIDED || result_status(found) == STATUS_ERROR)
            return finding;
        if (shares[i] == 1)
            prober->why = unproven_find(variant, found, &share);
    }
    return UNDECIDED;
}

/* NULL if the work runs out. Under buffs, a hit may be any number of millionths. */
static decimal *damage_units(struct prober *prober) {
    const struct scenario *scenario = prober->scenario;
    decimal *units = ARENA_ZERO(prober->work->scratch, decimal, scenario->target_count);
    for (int target = 0; target < scenario->target_count; target++) {
        if (!spend(prober, WORK_PER_VALUE * prober->hit_count))
            return NULL;
        for (int i = 0; i < scenario->player.skill_count; i++)
            for (int hit = 0; hit < scenario->player.skills[i].hit_count; hit++) {
                decimal damage =
                    hit_after_defence(scenario, scenario->player.skills[i].hits[hit], target);
                units[target] = wide_gcd(damage, units[target]);
            }
        if (scenario->player.extras || units[target] == 0)
            units[target] = 1;
    }
    return units;
}

/* The gains that no plan can tell from `gain`, as each target needs as many units of damage. */
static struct bracket gains_like(const struct prober *prober, decimal gain) {
    const struct scenario *scenario = prober->scenario;
    const decimal *units = prober->units;
    struct bracket range = {0, NO_LIMIT};
    for (int i = 0; i < scenario->target_count; i++) {
        decimal hp = scenario->targets[i].hp;
        decimal high = wide_div_up(hp + gain, units[i]) * units[i] - hp;
        range =
            (struct bracket){wide_max(range.low, high - units[i] + 1), wide_min(range.high, high)};
    }
    return range;
}

/* Whether some skill waits for a share of the HP to be gone. */
static bool has_execute(const struct scenario *scenario) {
    for (int i = 0; i < scenario->player.skill_count && scenario->player.extras; i++)
        if (scenario->player.extras[i].below < DECIMAL_ONE)
            return true;
    return false;
}

/* HP that every target of `scenario` is sure to be able to gain, and die to the plan as soon. */
static decimal leftover(const struct prober *prober, const struct scenario *scenario,
                        const struct plan *plan) {
    struct tally tally;
    if (!prober->is_monotone || has_execute(scenario) ||
        !replay_tally(prober->work->scratch, scenario, plan, &tally))
        return 0;
    decimal least = NO_LIMIT;
    for (int i = 0; i < scenario->target_count; i++)
        least = wide_min(least, tally.taken[i] - scenario->targets[i].hp);
    return least;
}

/* Gains up to the low end of `slack` keep the answer, and its high end does not. */
static bool probe_gain(void *context, decimal gain, struct bracket *slack) {
    struct prober *prober = context;
    struct work *work = prober->work;
    struct arena_mark kept = arena_mark(work->keep);
    struct arena_mark mark = arena_mark(work->scratch);
    struct scenario variant = scenario_copy(work->scratch, prober->scenario);
    for (int i = 0; i < variant.target_count; i++)
        variant.targets[i].hp += gain;
    /* Where more HP may help, a better answer is a change too. */
    struct goal goal = {prober->result->answer, .is_exact = !prober->is_monotone};
    struct result found;
    enum finding finding = probe(prober, &variant, goal, &found);
    struct bracket same = gains_like(prober, gain);
    if (finding == REACHED)
        slack->low = wide_max(same.high, gain + leftover(prober, &variant, &found.plan));
    else
        slack->high = same.low;
    arena_release(work->scratch, mark);
    arena_release(work->keep, kept);
    return finding != UNDECIDED;
}

/* Few gains are some plan's leftover, so every other probe asks whether the best so far is it. */
static decimal find_hp_slack(struct prober *prober) {
    const struct scenario *scenario = prober->scenario;
    prober->units = damage_units(prober);
    if (!prober->units)
        return MARGIN_EMPTY;
    struct threshold_search search = {probe_gain,
                                      prober,
                                      .most = NO_LIMIT,
                                      .stride = wide_max(1, prober->strongest),
                                      .linear = !prober->is_monotone,
                                      .hopeful = true};
    for (int i = 0; i < scenario->target_count; i++)
        search.most = wide_min(search.most, DECIMAL_VALUE_MAX - scenario->targets[i].hp);
    decimal sure = leftover(prober, scenario, &prober->result->plan);
    struct bracket slack = {wide_max(gains_like(prober, 0).high, sure), NO_LIMIT};
    return threshold_find(&search, &slack) ? slack.low : MARGIN_EMPTY;
}

static decimal raised(decimal damage, wide rise) {
    return wide_div(damage * (PER_MILLE + rise) + PER_MILLE / 2, PER_MILLE);
}

/* A rise, in tenths of a percent, is past the threshold if it improves the answer. */
static bool probe_rise(void *context, wide rise, struct bracket *rises) {
    struct prober *prober = context;
    struct work *work = prober->work;
    struct arena_mark kept = arena_mark(work->keep);
    struct arena_mark mark = arena_mark(work->scratch);
    struct scenario variant = scenario_copy(work->scratch, prober->scenario);
    for (int i = 0; i < variant.player.skill_count; i++) {
        struct skill *skill = &variant.player.skills[i];
        decimal *hits = ARENA_NEW(work->scratch, decimal, skill->hit_count);
        for (int hit = 0; hit < skill->hit_count; hit++)
            hits[hit] = raised(skill->hits[hit], rise);
        skill->hits = hits;
        if (variant.player.extras)
            variant.player.extras[i].effect.dot = raised(variant.player.extras[i].effect.dot, rise);
    }
    variant.player.auto_damage = raised(variant.player.auto_damage, rise);
    struct goal goal = {.score = NO_LIMIT};
    if (prober->result->has_plan)
        goal.score = prober->result->answer + (kind_maximises(variant.kind) ? 1 : -1);
    struct result found;
    enum finding finding = probe(prober, &variant, goal, &found);
    arena_release(work->scratch, mark);
    arena_release(work->keep, kept);
    if (finding == REACHED)
        rises->high = rise;
    else
        rises->low = rise;
    return finding != UNDECIDED;
}

/* Where a rise that is enough says nothing of those above it, bisection still finds one, or shows
 * that even the greatest is too little. Those below it are then tried in turn. */
static decimal find_damage_needed(struct prober *prober) {
    if (prober->strongest == 0)
        return MARGIN_EMPTY;
    wide most = wide_div(DECIMAL_VALUE_MAX * PER_MILLE, prober->strongest) - PER_MILLE;
    struct threshold_search search = {probe_rise, prober, .most = most, .stride = 1};
    struct bracket rises = {0, NO_LIMIT};
    bool found = threshold_find(&search, &rises);
    if (found && !prober->is_monotone) {
        search.linear = true;
        rises.low = 0;
        found = threshold_find(&search, &rises);
    }
    return found ? rises.high * (DECIMAL_ONE / 10) : MARGIN_EMPTY;
}

struct margins margins_find(const struct scenario *scenario, const struct result *result,
                            struct work *work, const struct probe_counter *counter) {
    struct margins margins = NO_MARGINS;
    enum status status = result_status(result);
    if (status == STATUS_ERROR || scenario->overkill != NO_LIMIT)
        return margins;
    work->budget = budget_like(&work->budget, work->budget.limit);
    struct arena_mark mark = arena_mark(work->scratch);

    struct work share = start_share(work, PRIORITY_SHARE);
    if (status == STATUS_INFEASIBLE || !solve_naive(scenario, &share, &margins.naive))
        margins.naive = MARGIN_EMPTY;
    end_share(work, &share);

    /* A mean or a chance moves with almost any change, so it has no breakpoint to be near. */
    bool has_steps = !kind_reads(scenario->kind, RULE_CHANCE);
    struct prober prober = prober_of(scenario, result, work);
    prober.counter = counter;
    if (has_steps && status == STATUS_OPTIMAL && kind_kills(scenario->kind))
        margins.hp_slack = find_hp_slack(&prober);
    margins.hp_slack_why = prober.why;
    prober.why = (struct unproven){0};
    if (has_steps && status_is_proven(status))
        margins.damage_needed = find_damage_needed(&prober);
    margins.damage_needed_why = prober.why;
    arena_release(work->scratch, mark);
    return margins;
}
