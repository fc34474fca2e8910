#include "decide/skill_use.h"

#include "decide/percent.h"
#include "rules/replay.h"
#include "view/chance_text.h"

/* The skill keeps its place, so that combos, groups and buffs still mean what they did. */
static struct scenario without_skill(struct arena *arena, const struct scenario *scenario,
                                     int index) {
    struct scenario variant = scenario_copy(arena, scenario);
    struct skill *skill = &variant.player.skills[index];
    if (kind_has_one_attack(scenario->kind))
        skill->hits = ARENA_ZERO(arena, decimal, skill->hit_count);
    else
        skill->uses = 0;
    return variant;
}

/* The greater the worse, in any kind: the range in which the best answer lies. */
struct badness {
    decimal least, most;
};

static struct badness badness_of(enum kind kind, const struct result *result) {
    if (result_status(result) == STATUS_INFEASIBLE)
        return (struct badness){NO_LIMIT, NO_LIMIT};
    if (kind_maximises(kind))
        return (struct badness){-result->bound, result->has_plan ? -result->answer : 0};
    return (struct badness){result->bound, result->has_plan ? result->answer : NO_LIMIT};
}

static void compare(enum kind kind, struct badness with, struct badness without,
                    struct skill_use *use) {
    /* Under chance, each of the two answers may be off by a millionth. */
    decimal noise = kind_reads(kind, RULE_CHANCE) ? 1 : 0;
    bool same = without.most <= wide_add(with.least, noise);
    use->needed = without.least > wide_add(with.most, noise);
    use->need_unproven = !same && !use->needed;
    decimal whole = wide_max(with.most, -with.most);
    if (same) {
        use->compared = 1;
    } else if (use->needed && without.least == NO_LIMIT) {
        use->impossible = 1;
    } else if (with.least != with.most || without.least != without.most) {
        use->loss_unproven = 1;
    } else if (whole == 0) {
        use->from_zero = 1;
    } else {
        use->compared = 1;
        use->loss = percent_of(without.most - with.most, whole);
    }
}

static struct badness solve_without(struct worker *worker, const struct scenario *scenario,
                                    int skill) {
    struct arena_mark mark = arena_mark(worker->work.keep);
    struct scenario variant = without_skill(worker->work.keep, scenario, skill);
    struct result result;
    struct diagnostic diagnostic;
    struct badness badness = {-NO_LIMIT, NO_LIMIT};
    if (answer_find(worker->batch->request, 1, &variant, &worker->work, &result, &diagnostic))
        badness = badness_of(scenario->kind, &result);
    arena_release(worker->work.keep, mark);
    return badness;
}

struct skill_use *skill_uses_measure(struct worker *worker, const struct job *job,
                                     const struct result *result) {
    const struct scenario *scenario = &job->scenario;
    struct skill_use *uses =
        ARENA_ZERO(worker->work.keep, struct skill_use, scenario->player.skill_count);
    struct tally tally;
    if (result_status(result) == STATUS_INFEASIBLE ||
        !replay_tally(worker->work.keep, chance_text_typical(worker->work.keep, scenario),
                      &result->plan, &tally))
        return uses;
    for (int i = 0; i < scenario->target_count; i++)
        uses->plan_damage = wide_add(uses->plan_damage, tally.taken[i]);
    struct badness with = badness_of(scenario->kind, result);
    /* A policy may cast what its typical fight does not. */
    bool plan_shows_all = kind_scores_plans(scenario->kind);
    for (int i = 0; i < scenario->player.skill_count; i++) {
        bool unused = result->has_plan && plan_shows_all && tally.skill_casts[i] == 0;
        compare(scenario->kind, with, unused ? with : solve_without(worker, scenario, i), &uses[i]);
        uses[i].casts = tally.skill_casts[i];
        uses[i].damage = tally.skill_damage[i];
    }
    return uses;
}

void skill_use_add(struct skill_use *sum, const struct skill_use *more) {
    sum->casts = wide_add(sum->casts, more->casts);
    sum->damage = wide_add(sum->damage, more->damage);
    sum->plan_damage = wide_add(sum->plan_damage, more->plan_damage);
    sum->loss = wide_add(sum->loss, more->loss);
    sum->needed += more->needed;
    sum->compared += more->compared;
    sum->impossible += more->impossible;
    sum->from_zero += more->from_zero;
    sum->need_unproven += more->need_unproven;
    sum->loss_unproven += more->loss_unproven;
}
