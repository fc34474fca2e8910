/* Both margins are found by solving changed copies of the scenario. A probe need not be proven: a
 * plan or a bound on the right side of the row's answer settles it.
 *
 * More HP never helps and more damage never hurts, so the probes gallop and then bisect. The one
 * exception is a rising chain on a group, where a target that dies sooner no longer carries the
 * chain to its stronger hits. There every value is tried in turn. */
#include "analysis/margins.h"

#include "rules/replay.h"
#include "solve/common/formulas.h"
#include "solve/priority/priority_play.h"
#include "solve/solve.h"

enum {
    NAIVE_SHARE = 4, /* priority play may take this part of the budget */
    GLANCE_SHARE =
        64, /* a probe first gets this part, as a proof can cost far more than a verdict */
    GALLOP = 8,
    PER_MILLE = 1000,
    WORK_PER_PROBE = 2000,
    WORK_PER_VALUE = 20,
};

enum finding { REACHED, MISSED, UNDECIDED };

struct prober {
    const struct scenario *scenario;
    const struct result *result;
    struct work *work; /* its budget is the sum of the probes' own */
    bool is_monotone;
    decimal strongest; /* hit, before defence */
    int64_t hit_count; /* of all skills */
};

static struct prober prober_of(const struct scenario *scenario, const struct result *result,
                               struct work *work) {
    struct prober prober = {scenario, result, work, .is_monotone = true};
    for (int i = 0; i < scenario->skill_count; i++) {
        const struct skill *skill = &scenario->skills[i];
        prober.hit_count += skill->hit_count;
        for (int hit = 0; hit < skill->hit_count; hit++) {
            prober.strongest = wide_max(prober.strongest, skill->hits[hit]);
            if (hit > 0 && hit < scenario->target_count && skill->hits[hit] > skill->hits[hit - 1])
                prober.is_monotone = false;
        }
    }
    return prober;
}

/* A fresh budget of `limit` units, with the deadline of `row`. */
static struct budget budget_like(const struct budget *row, int64_t limit) {
    struct budget budget;
    budget_start(&budget, limit, 0);
    budget.deadline = row->deadline;
    budget_check(&budget);
    return budget;
}

/* Work with at most 1/share of the whole budget. Give it back with end_share. */
static struct work start_share(const struct work *work, int64_t share) {
    const struct budget *whole = &work->budget;
    int64_t limit = (int64_t)wide_min(whole->limit / share, whole->limit - whole->spent);
    return (struct work){work->keep, work->scratch, budget_like(whole, limit)};
}

static void end_share(struct work *work, const struct work *share) {
    budget_spend(&work->budget, share->budget.spent);
}

/* Whether the variant has a plan that scores `goal` or better. Its result goes to `found`. */
static enum finding probe(const struct prober *prober, const struct scenario *variant, decimal goal,
                          struct result *found) {
    static const int64_t shares[] = {GLANCE_SHARE, 1};
    int sign = kind_maximises(variant->kind) ? -1 : 1;
    int64_t setup = WORK_PER_PROBE + WORK_PER_VALUE * (prober->hit_count + variant->target_count);
    for (int i = 0; i < 2 && budget_spend(&prober->work->budget, setup); i++) {
        struct work share = start_share(prober->work, shares[i]);
        *found = solve(variant, &share);
        end_share(prober->work, &share);
        enum status status = result_status(found);
        if (found->has_plan && sign * found->answer <= sign * goal)
            return REACHED;
        if (status == STATUS_INFEASIBLE || sign * found->bound > sign * goal)
            return MISSED;
        if (status == STATUS_ERROR)
            break;
    }
    return UNDECIDED;
}

/* Per target, the factor of all damage that it can take. */
static decimal *damage_units(const struct prober *prober) {
    const struct scenario *scenario = prober->scenario;
    decimal *units = ARENA_ZERO(prober->work->scratch, decimal, scenario->target_count);
    for (int target = 0; target < scenario->target_count; target++) {
        if (!budget_spend(&prober->work->budget, WORK_PER_VALUE * prober->hit_count))
            return NULL;
        for (int i = 0; i < scenario->skill_count; i++)
            for (int hit = 0; hit < scenario->skills[i].hit_count; hit++) {
                decimal damage = hit_after_defence(scenario, scenario->skills[i].hits[hit], target);
                units[target] = wide_gcd(damage, units[target]);
            }
        units[target] = wide_max(units[target], 1);
    }
    return units;
}

struct range {
    decimal low, high;
};

/* The gains that no plan can tell from `gain`, as each target needs as many units of damage. */
static struct range gains_like(const struct scenario *scenario, const decimal *units,
                               decimal gain) {
    struct range range = {0, NO_LIMIT};
    for (int i = 0; i < scenario->target_count; i++) {
        decimal hp = scenario->targets[i].hp;
        decimal high = wide_div_up(hp + gain, units[i]) * units[i] - hp;
        range =
            (struct range){wide_max(range.low, high - units[i] + 1), wide_min(range.high, high)};
    }
    return range;
}

/* The most HP that every target could gain and still die to the plan. */
static decimal leftover(const struct prober *prober, const struct plan *plan) {
    const struct scenario *scenario = prober->scenario;
    struct tally tally;
    if (!prober->is_monotone || !replay_tally(prober->work->scratch, scenario, plan, &tally))
        return 0;
    decimal least = NO_LIMIT;
    for (int i = 0; i < scenario->target_count; i++)
        least = wide_min(least, tally.taken[i] - scenario->targets[i].hp);
    return least;
}

/* Probes one gain, and narrows `slack`: gains up to its low end keep the answer, and its high end
 * does not. False if the probe is undecided. */
static bool probe_gain(const struct prober *prober, const decimal *units, decimal gain,
                       struct range *slack) {
    struct work *work = prober->work;
    struct arena_mark kept = arena_mark(work->keep);
    struct arena_mark mark = arena_mark(work->scratch);
    struct scenario variant = scenario_copy(work->scratch, prober->scenario);
    for (int i = 0; i < variant.target_count; i++)
        variant.targets[i].hp += gain;
    decimal answer = prober->result->answer;
    struct result found;
    enum finding finding = probe(prober, &variant, answer, &found);
    if (finding == REACHED && !prober->is_monotone && found.bound != answer)
        finding = found.answer < answer ? MISSED : UNDECIDED;
    struct range same = gains_like(prober->scenario, units, gain);
    if (finding == REACHED)
        slack->low = wide_max(same.high, leftover(prober, &found.plan));
    else
        slack->high = same.low;
    arena_release(work->scratch, mark);
    arena_release(work->keep, kept);
    return finding != UNDECIDED;
}

/* Few gains are some plan's leftover, so every other probe asks whether the best so far is it. */
static decimal find_hp_slack(const struct prober *prober) {
    const struct scenario *scenario = prober->scenario;
    const decimal *units = damage_units(prober);
    if (!units)
        return MARGIN_EMPTY;
    decimal most = NO_LIMIT;
    for (int i = 0; i < scenario->target_count; i++)
        most = wide_min(most, DECIMAL_VALUE_MAX - scenario->targets[i].hp);
    struct range slack = {gains_like(scenario, units, 0).high, NO_LIMIT};
    slack.low = wide_max(slack.low, leftover(prober, &prober->result->plan));
    decimal stride = wide_max(1, prober->strongest);
    for (bool leaps = false; slack.high - slack.low > 1; leaps = !leaps && prober->is_monotone) {
        decimal gain = slack.low + (leaps ? wide_min(stride, (slack.high - slack.low) / 2) : 1);
        stride = leaps ? wide_mul(stride, GALLOP) : stride;
        if (slack.low >= most || !probe_gain(prober, units, wide_min(gain, most), &slack))
            return MARGIN_EMPTY;
    }
    return slack.low;
}

/* Whether `rise` tenths of a percent more damage improve the answer. */
static enum finding probe_rise(const struct prober *prober, wide rise) {
    struct work *work = prober->work;
    struct arena_mark kept = arena_mark(work->keep);
    struct arena_mark mark = arena_mark(work->scratch);
    struct scenario variant = scenario_copy(work->scratch, prober->scenario);
    for (int i = 0; i < variant.skill_count; i++) {
        struct skill *skill = &variant.skills[i];
        decimal *hits = ARENA_NEW(work->scratch, decimal, skill->hit_count);
        for (int hit = 0; hit < skill->hit_count; hit++)
            hits[hit] = wide_div(skill->hits[hit] * (PER_MILLE + rise) + PER_MILLE / 2, PER_MILLE);
        skill->hits = hits;
    }
    decimal goal = NO_LIMIT;
    if (prober->result->has_plan)
        goal = prober->result->answer + (kind_maximises(variant.kind) ? 1 : -1);
    struct result found;
    enum finding finding = probe(prober, &variant, goal, &found);
    arena_release(work->scratch, mark);
    arena_release(work->keep, kept);
    return finding;
}

static decimal find_damage_needed(const struct prober *prober) {
    if (prober->strongest == 0)
        return MARGIN_EMPTY;
    wide most = wide_div(DECIMAL_VALUE_MAX * PER_MILLE, prober->strongest) - PER_MILLE;
    wide low = 0;         /* too little */
    wide high = NO_LIMIT; /* enough */
    while (high - low > 1) {
        if (low == most)
            return MARGIN_EMPTY;
        bool gallops = high == NO_LIMIT;
        wide rise = prober->is_monotone ? low + (high - low) / 2 : low + 1;
        rise = gallops ? wide_min(wide_max(1, low * GALLOP), most) : rise;
        enum finding finding = probe_rise(prober, rise);
        if (finding == UNDECIDED)
            return MARGIN_EMPTY;
        *(finding == REACHED ? &high : &low) = rise;
        if (finding == REACHED && gallops && !prober->is_monotone)
            low = 0; /* the rises that the gallop passed over may be enough too */
    }
    return high * (DECIMAL_ONE / 10);
}

struct margins margins_find(const struct scenario *scenario, const struct result *result,
                            struct work *work) {
    struct margins margins = {MARGIN_EMPTY, MARGIN_EMPTY, MARGIN_EMPTY};
    enum status status = result_status(result);
    if (status == STATUS_ERROR || scenario->overkill != NO_LIMIT)
        return margins;
    work->budget = budget_like(&work->budget, work->budget.limit);
    struct arena_mark mark = arena_mark(work->scratch);

    struct work share = start_share(work, NAIVE_SHARE);
    if (status == STATUS_INFEASIBLE || !naive_answer(scenario, &share, &margins.naive))
        margins.naive = MARGIN_EMPTY;
    end_share(work, &share);

    struct prober prober = prober_of(scenario, result, work);
    if (status == STATUS_OPTIMAL && kind_kills(scenario->kind))
        margins.hp_slack = find_hp_slack(&prober);
    if (status_is_proven(status))
        margins.damage_needed = find_damage_needed(&prober);
    arena_release(work->scratch, mark);
    return margins;
}
