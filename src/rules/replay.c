/* Damage, cost and uses depend only on how often each step occurs, so one walk over the written
 * plan adds them up. Every rule, once broken, stays broken as casts are added. A plan is therefore
 * judged at its end, and the first cast at fault is found by bisection. */
#include "rules/replay.h"

#include "rules/column_values.h"
#include "rules/timing.h"

/* The columns of this fast path. A row with any other is played cast by cast, on rules/step.h. */
#define UNDERSTOOD (COLUMNS_OF_FIGHT | COLUMNS_OF_ROLLS | COLUMN_BIT(COLUMN_OVERKILL))

static decimal cost_of(const struct skill *skill, wide casts) {
    if (skill->step == 0)
        return wide_mul(skill->cost, casts);
    wide rising = casts;
    if (skill->max_cost != NO_LIMIT)
        rising = wide_min(casts, (skill->max_cost - skill->cost) / skill->step + 1);
    wide steps = rising % 2 ? wide_mul(rising, rising / 2) : wide_mul(rising / 2, rising - 1);
    decimal cost = wide_add(wide_mul(skill->cost, rising), wide_mul(skill->step, steps));
    return rising == casts ? cost : wide_add(cost, wide_mul(skill->max_cost, casts - rising));
}

static void count_casts(const struct scenario *scenario, const decimal *typical_hits,
                        const struct plan *plan, wide times, struct tally *tally) {
    for (int i = 0; i < plan->length; i++) {
        const struct plan_item *item = &plan->items[i];
        wide casts = wide_mul(item->count, times);
        if (plan_is_group(item)) {
            count_casts(scenario, typical_hits, &item->group, casts, tally);
            continue;
        }
        const struct skill *skill = &scenario->player.skills[item->skill];
        decimal dealt = 0;
        tally->casts = wide_add(tally->casts, casts);
        tally->skill_casts[item->skill] = wide_add(tally->skill_casts[item->skill], casts);
        for (int hit = 0; hit < item->target_count && hit < skill->hit_count; hit++) {
            int target = item->targets[hit];
            decimal each = typical_hits ? typical_hits[item->skill]
                                        : damage_after_defence(scenario, skill->hits[hit], target);
            decimal damage = wide_mul(each, casts);
            tally->last_hit[target] = each;
            tally->taken[target] = wide_add(tally->taken[target], damage);
            dealt = wide_add(dealt, damage);
        }
        tally->skill_damage[item->skill] = wide_add(tally->skill_damage[item->skill], dealt);
    }
}

bool replay_is_cast_by_cast(const struct scenario *scenario, const struct plan *plan) {
    return !scenario_has_only(scenario, UNDERSTOOD) ||
           (kind_reads(scenario->kind, RULE_EFFECTS) && plan_has_wait(plan));
}

static void clear_tally(struct arena *arena, const struct scenario *scenario, struct tally *tally) {
    int skills = scenario->player.skill_count;
    int targets = scenario->target_count;
    wide *totals = ARENA_ZERO(arena, wide, 2 * (skills + targets));
    *tally = (struct tally){.skill_casts = totals,
                            .skill_damage = totals + skills,
                            .taken = totals + skills + skills,
                            .last_hit = totals + skills + skills + targets};
    for (int i = 0; i < targets; i++)
        tally->last_hit[i] = -1;
}

static bool tally_folded(struct arena *arena, const struct scenario *scenario,
                         const decimal *typical_hits, const struct plan *plan,
                         struct tally *tally) {
    count_casts(scenario, typical_hits, plan, 1, tally);
    for (int i = 0; i < scenario->player.skill_count; i++)
        if (tally->skill_casts[i] != 0)
            tally->spent =
                wide_add(tally->spent, cost_of(&scenario->player.skills[i], tally->skill_casts[i]));
    return !kind_is_timed(scenario->kind) || timing_length(arena, scenario, plan, &tally->time);
}

static bool tally_cast_by_cast(struct arena *arena, const struct scenario *scenario,
                               const decimal *typical_hits, const struct plan *plan,
                               struct trace *trace, struct tally *tally) {
    enum fault fault = simulate(arena, scenario, typical_hits, plan, trace).fault;
    for (int i = 0; i < scenario->player.skill_count; i++) {
        const struct trace_source *source = &trace->sources[i];
        tally->skill_casts[i] = source->casts;
        tally->skill_damage[i] = wide_add(source->direct, source->over_time);
        tally->casts += source->casts;
        tally->spent += source->spent;
    }
    tally->time = trace->steps_end;
    tally->taken[0] = trace->dealt;
    return fault != FAULT_TOO_LONG;
}

bool replay_tally_typical(struct arena *arena, const struct scenario *scenario,
                          const decimal *typical_hits, const struct plan *plan,
                          struct tally *tally) {
    clear_tally(arena, scenario, tally);
    if (!replay_is_cast_by_cast(scenario, plan))
        return tally_folded(arena, scenario, typical_hits, plan, tally);
    struct trace *totals = trace_new(arena, scenario->player.skill_count, TRACE_TOTALS);
    return tally_cast_by_cast(arena, scenario, typical_hits, plan, totals, tally);
}

bool replay_tally(struct arena *arena, const struct scenario *scenario, const struct plan *plan,
                  struct tally *tally) {
    return replay_tally_typical(arena, scenario, NULL, plan, tally);
}

bool replay_trace(struct arena *arena, const struct scenario *scenario, const decimal *typical_hits,
                  const struct plan *plan, struct tally *tally, const struct trace **trace) {
    clear_tally(arena, scenario, tally);
    *trace = NULL;
    if (!replay_is_cast_by_cast(scenario, plan))
        return tally_folded(arena, scenario, typical_hits, plan, tally);
    struct trace *moments = trace_new(arena, scenario->player.skill_count, TRACE_MOMENTS);
    *trace = moments;
    return tally_cast_by_cast(arena, scenario, typical_hits, plan, moments, tally);
}

/* Finds a step that is wrong in itself. `seen` is per target: the step that last named it. */
static struct verdict judge_steps(const struct scenario *scenario, const struct plan *plan,
                                  int *seen, int *serial) {
    for (int i = 0; i < plan->length; i++) {
        const struct plan_item *item = &plan->items[i];
        if (plan_is_group(item)) {
            struct verdict verdict = judge_steps(scenario, &item->group, seen, serial);
            if (verdict.fault != FAULT_NONE)
                return verdict;
            continue;
        }
        if (item->target_count > scenario->player.skills[item->skill].hit_count)
            return (struct verdict){.fault = FAULT_TOO_MANY_HITS};
        ++*serial;
        for (int hit = 0; hit < item->target_count; hit++) {
            if (seen[item->targets[hit]] == *serial)
                return (struct verdict){.fault = FAULT_SAME_TARGET, .target = item->targets[hit]};
            seen[item->targets[hit]] = *serial;
        }
    }
    return (struct verdict){.fault = FAULT_NONE};
}

/* Whether a plan leaves the damage of its casts to chance. */
static bool is_typical(const struct scenario *scenario) {
    return !kind_scores_plans(scenario->kind);
}

static struct verdict judge_totals(const struct scenario *scenario, const struct tally *tally) {
    for (int i = 0; i < scenario->target_count && !is_typical(scenario); i++)
        if (tally->last_hit[i] >= 0 &&
            tally->taken[i] - tally->last_hit[i] >= scenario->targets[i].hp)
            return (struct verdict){.fault = FAULT_DEAD_TARGET, .target = i};
    for (int i = 0; i < scenario->player.skill_count; i++)
        if (tally->skill_casts[i] > scenario->player.skills[i].uses)
            return (struct verdict){.fault = FAULT_USES};
    if (tally->spent > scenario->player.mana)
        return (struct verdict){.fault = FAULT_MANA, .amount = tally->spent};
    if (tally->time > scenario->time)
        return (struct verdict){.fault = FAULT_LATE, .amount = tally->time};
    if (tally->taken[0] > wide_add(scenario->targets[0].hp, scenario->overkill))
        return (struct verdict){.fault = FAULT_OVERKILL, .amount = tally->taken[0]};
    return (struct verdict){.fault = FAULT_NONE};
}

/* Judges the casts of a folded plan, but not whether they finish the fight. */
static struct verdict judge_casts(struct arena *arena, const struct scenario *scenario,
                                  const struct plan *plan, struct tally *tally) {
    clear_tally(arena, scenario, tally);
    if (!tally_folded(arena, scenario, NULL, plan, tally))
        return (struct verdict){.fault = FAULT_TOO_INTRICATE};
    if (kind_has_groups(scenario->kind)) {
        int serial = 0;
        struct verdict verdict =
            judge_steps(scenario, plan, ARENA_ZERO(arena, int, scenario->target_count), &serial);
        if (verdict.fault != FAULT_NONE)
            return verdict;
    }
    return judge_totals(scenario, tally);
}

/* The step of the plan's cast number `cast`, counted from 0. */
static const struct plan_item *step_at(const struct plan *plan, wide cast) {
    for (const struct plan_item *item = plan->items;; item++) {
        wide each = plan_is_group(item) ? wide_max(1, plan_casts(&item->group)) : 1;
        wide all = wide_mul(each, item->count);
        if (cast < all)
            return plan_is_group(item) ? step_at(&item->group, cast % each) : item;
        cast -= all;
    }
}

/* `verdict` is that of the whole plan, which has `broken` casts. */
static struct verdict first_fault(struct arena *arena, const struct scenario *scenario,
                                  const struct plan *plan, struct verdict verdict, wide broken) {
    wide legal = 0;
    while (broken - legal > 1 && verdict.fault != FAULT_TOO_INTRICATE) {
        /* Doubling first keeps an early fault in a vast plan cheap. */
        wide middle = legal + wide_min(legal + 1, (broken - legal) / 2);
        struct arena_mark mark = arena_mark(arena);
        struct plan prefix = plan_prefix(arena, plan, middle);
        struct tally tally;
        struct verdict found = judge_casts(arena, scenario, &prefix, &tally);
        arena_release(arena, mark);
        if (found.fault == FAULT_NONE) {
            legal = middle;
        } else {
            broken = middle;
            verdict = found;
        }
    }
    if (verdict.fault != FAULT_TOO_INTRICATE) {
        verdict.cast = broken;
        verdict.step = step_at(plan, broken - 1);
    }
    return verdict;
}

static decimal score_of(enum kind kind, const struct tally *tally) {
    switch (kind_objective(kind)) {
    case OBJECTIVE_COST:
        return tally->spent;
    case OBJECTIVE_ATTACKS:
        return wide_mul(tally->casts, DECIMAL_ONE);
    case OBJECTIVE_TIME:
        return tally->time;
    case OBJECTIVE_DAMAGE:
        return tally->taken[0];
    case OBJECTIVE_ODDS:
        break; /* no one fight has this score */
    }
    return 0;
}

struct verdict replay(struct arena *arena, const struct scenario *scenario,
                      const struct plan *plan) {
    if (replay_is_cast_by_cast(scenario, plan))
        return simulate(arena, scenario, NULL, plan, NULL);
    struct tally tally;
    struct verdict verdict = judge_casts(arena, scenario, plan, &tally);
    if (verdict.fault != FAULT_NONE)
        return first_fault(arena, scenario, plan, verdict, tally.casts);
    if (is_typical(scenario))
        return verdict;
    for (int i = 0; i < scenario->target_count && kind_kills(scenario->kind); i++) {
        decimal left = scenario->targets[i].hp - tally.taken[i];
        if (left > 0)
            return (struct verdict){.fault = FAULT_SURVIVOR, .target = i, .amount = left};
    }
    verdict.score = score_of(scenario->kind, &tally);
    if (verdict.score > DECIMAL_TOTAL_MAX || tally.casts == WIDE_MAX)
        verdict.fault = FAULT_TOO_LARGE;
    return verdict;
}
