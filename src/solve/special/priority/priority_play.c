/* The player casts the ready, affordable skill with the most damage, and waits only if none is
 * ready. A chain's strongest hit goes to the target with the most HP left, and so on down. `bounce`
 * is the same play with one skill of one second. `mana` has no clock, and its own rule in mana.c.
 *
 * The play is simulated cast by cast, and compared with a checkpoint that moves at doubling
 * intervals. A stretch that brings the cooldowns back to where they were repeats for as long as no
 * limit is reached and the targets keep their ranking, so those repeats are taken in one jump. */
#include "solve/special/priority/priority_play.h"

#include "solve/common/formulas.h"
#include "solve/common/method.h"
#include "solve/special/bounce/bounce.h"
#include "solve/special/mana/mana.h"

#include <stdlib.h>

enum {
    REPEATS_MIN = 16, /* a shorter jump is not worth the checkpoint, which may find a longer one */
    WORK_PER_SKILL = 15,
    WORK_PER_HIT = 6,
    WORK_PER_TARGET = 2,
};

/* Here and below, `before` is the value at the checkpoint. */
struct skill_timer {
    const decimal **by_strength; /* the skill's hits, strongest first */
    wide casts, casts_before;
    decimal ready;       /* when the skill can start again */
    decimal wait_before; /* how long it still had to wait */
};

struct ranked {
    decimal hp, hp_before;
    int index;
};

struct play {
    const struct scenario *scenario;
    struct budget *budget;
    struct skill_timer *timers; /* per skill */
    struct ranked *ranking;     /* most HP first, so the living come first */
    int alive;
    decimal now, now_before;
    decimal spent;
    int *chain; /* the targets of the last cast */
    /* The casts before and since the checkpoint, in `record`; or none, if that is NULL. */
    struct arena *record;
    struct plan plan, stretch;
    int64_t steps, hits; /* no fewer than those plans name */
};

/* A target that outlasts any burst with an answer. */
#define BURST_HP (DECIMAL_TOTAL_MAX + 1)

/* Strongest first, and equal hits in the order of their chain. */
static int compare_hits(const void *left, const void *right) {
    const decimal *a = *(const decimal *const *)left;
    const decimal *b = *(const decimal *const *)right;
    if (*a != *b)
        return *a > *b ? -1 : 1;
    return (int)(a - b);
}

static int compare_targets(const void *left, const void *right) {
    const struct ranked *a = left;
    const struct ranked *b = right;
    if (a->hp != b->hp)
        return a->hp > b->hp ? -1 : 1;
    return a->index - b->index;
}

static struct play play_start(const struct scenario *scenario, struct work *work,
                              struct arena *record) {
    struct play play = {
        scenario,
        &work->budget,
        .timers = ARENA_ZERO(work->scratch, struct skill_timer, scenario->player.skill_count),
        .ranking = ARENA_NEW(work->scratch, struct ranked, scenario->target_count),
        .chain = ARENA_NEW(work->scratch, int, scenario->target_count),
        .record = record};
    for (int i = 0; i < scenario->player.skill_count; i++) {
        const struct skill *skill = &scenario->player.skills[i];
        const decimal **hits = ARENA_NEW(work->scratch, const decimal *, skill->hit_count);
        for (int hit = 0; hit < skill->hit_count; hit++)
            hits[hit] = &skill->hits[hit];
        qsort((void *)hits, (size_t)skill->hit_count, sizeof *hits, compare_hits);
        play.timers[i].by_strength = hits;
    }
    for (int i = 0; i < scenario->target_count; i++) {
        decimal hp = wide_min(scenario->targets[i].hp, BURST_HP);
        if (hp > 0)
            play.ranking[play.alive++] = (struct ranked){hp, hp, i};
    }
    qsort(play.ranking, (size_t)play.alive, sizeof *play.ranking, compare_targets);
    return play;
}

/* The damage of a cast of the skill now. With `lands`, the targets take it. */
static decimal strike(struct play *play, int index, bool lands) {
    const struct skill *skill = &play->scenario->player.skills[index];
    budget_spend(play->budget, WORK_PER_HIT * (int64_t)skill->hit_count);
    struct ranked *target = play->ranking;
    decimal total = 0;
    for (int rank = 0; rank < skill->hit_count; rank++) {
        const decimal *hit = play->timers[index].by_strength[rank];
        if (hit - skill->hits >= play->alive)
            continue; /* the chain runs out of targets before this hit */
        decimal damage = hit_after_defence(play->scenario, *hit, target->index);
        total += damage;
        if (lands)
            target->hp -= damage;
        play->chain[hit - skill->hits] = target->index;
        target++;
    }
    return total;
}

/* When a cast of the skill would start. */
static decimal start_of(const struct play *play, int index) {
    return wide_max(play->now, play->timers[index].ready);
}

static bool is_usable(const struct play *play, int index) {
    const struct scenario *scenario = play->scenario;
    const struct skill *skill = &scenario->player.skills[index];
    const struct skill_timer *timer = &play->timers[index];
    return timer->casts < skill->uses && start_of(play, index) + skill->cast <= scenario->time &&
           wide_add(play->spent, cost_next(skill_cost(skill), timer->casts)) <=
               scenario->player.mana;
}

/* The skill to cast next, or -1 if none can ever do damage again. */
static int choose(struct play *play) {
    int best = -1;
    decimal most = 0;
    for (int i = 0; i < play->scenario->player.skill_count; i++) {
        decimal later = best < 0 ? -1 : start_of(play, i) - start_of(play, best);
        if (later > 0 || !is_usable(play, i))
            continue;
        decimal damage = strike(play, i, false);
        if (damage > (later < 0 ? 0 : most)) {
            best = i;
            most = damage;
        }
    }
    return best;
}

/* Restores the order of the targets after the first `struck` have lost HP, and drops the dead. */
static void rank_targets(struct play *play, int struck) {
    for (int i = struck - 1; i >= 0; i--) {
        struct ranked target = play->ranking[i];
        int at = i;
        for (; at + 1 < play->alive && compare_targets(&play->ranking[at + 1], &target) < 0; at++)
            play->ranking[at] = play->ranking[at + 1];
        play->ranking[at] = target;
        budget_spend(play->budget, WORK_PER_TARGET * (int64_t)(at - i));
    }
    while (play->alive > 0 && play->ranking[play->alive - 1].hp <= 0)
        play->alive--;
}

static void cast(struct play *play, int index) {
    const struct skill *skill = &play->scenario->player.skills[index];
    struct skill_timer *timer = &play->timers[index];
    play->now = cast_in_a_row(play->now, &timer->ready, skill->cast, skill->cooldown, 1);
    play->spent = wide_add(play->spent, cost_next(skill_cost(skill), timer->casts++));
    strike(play, index, true);
    int struck = skill->hit_count < play->alive ? skill->hit_count : play->alive;
    rank_targets(play, struck);
    play->steps++;
    play->hits += struck;
    if (play->record)
        plan_add_step(play->record, &play->stretch, index, play->chain, struck, 1);
}

static void record_stretch(struct play *play, wide times) {
    plan_add_group(play->record, &play->plan, play->stretch, times);
    play->stretch = (struct plan){0};
}

static void set_checkpoint(struct play *play) {
    budget_spend(play->budget, WORK_PER_TARGET * (int64_t)play->alive);
    record_stretch(play, 1);
    play->now_before = play->now;
    for (int i = 0; i < play->scenario->player.skill_count; i++) {
        play->timers[i].casts_before = play->timers[i].casts;
        play->timers[i].wait_before = start_of(play, i) - play->now;
    }
    for (int i = 0; i < play->alive; i++)
        play->ranking[i].hp_before = play->ranking[i].hp;
}

/* What a value becomes if its change since the checkpoint happens `repeats` more times. */
static wide after(wide value, wide before, wide repeats) {
    return wide_add(value, wide_mul(value - before, repeats));
}

static decimal spent_after(const struct play *play, wide repeats) {
    decimal spent = 0;
    for (int i = 0; i < play->scenario->player.skill_count; i++) {
        wide casts = after(play->timers[i].casts, play->timers[i].casts_before, repeats);
        spent = wide_add(spent, cost_total(skill_cost(&play->scenario->player.skills[i]), casts));
    }
    return spent;
}

/* Whether two neighbours rank at every cast of the repeats as they did in the stretch: they lose HP
 * at the same pace, or stay apart throughout the stretch and throughout its last repeat. */
static bool keep_ranking(const struct ranked *upper, const struct ranked *lower, wide repeats) {
    if (upper->hp_before - upper->hp == lower->hp_before - lower->hp)
        return true;
    return upper->hp > lower->hp_before && after(upper->hp, upper->hp_before, repeats) >
                                               after(lower->hp, lower->hp_before, repeats - 1);
}

/* Whether the player would play the stretch since the checkpoint `repeats` more times. */
static bool would_repeat(const struct play *play, wide repeats) {
    const struct scenario *scenario = play->scenario;
    for (int i = 0; i < scenario->player.skill_count; i++) {
        const struct skill_timer *timer = &play->timers[i];
        if (start_of(play, i) - play->now != timer->wait_before ||
            after(timer->casts, timer->casts_before, repeats) > scenario->player.skills[i].uses)
            return false;
    }
    for (int i = 0; i < play->alive; i++) {
        const struct ranked *target = &play->ranking[i];
        budget_spend(play->budget, WORK_PER_HIT);
        if (after(target->hp, target->hp_before, repeats) <= 0 ||
            (i > 0 && !keep_ranking(target - 1, target, repeats)))
            return false;
    }
    budget_spend(play->budget, WORK_PER_SKILL * (int64_t)scenario->player.skill_count);
    decimal end = after(play->now, play->now_before, repeats);
    return end <= wide_min(scenario->time, DECIMAL_TOTAL_MAX) &&
           spent_after(play, repeats) <= scenario->player.mana;
}

/* Plays the stretch as often as the player would, which is at least REPEATS_MIN times. */
static void jump(struct play *play) {
    wide repeats = REPEATS_MIN;
    while (would_repeat(play, 2 * repeats))
        repeats *= 2;
    for (wide more = repeats / 2; more > 0; more /= 2)
        if (would_repeat(play, repeats + more))
            repeats += more;
    record_stretch(play, 1 + repeats);
    play->steps++;
    play->spent = spent_after(play, repeats);
    decimal skipped = after(play->now, play->now_before, repeats) - play->now;
    play->now += skipped;
    for (int i = 0; i < play->scenario->player.skill_count; i++) {
        struct skill_timer *timer = &play->timers[i];
        timer->casts = after(timer->casts, timer->casts_before, repeats);
        timer->ready += skipped;
    }
    for (int i = 0; i < play->alive; i++)
        play->ranking[i].hp = after(play->ranking[i].hp, play->ranking[i].hp_before, repeats);
}

/* Plays until all are dead or nothing can be cast. False if a limit comes first. */
static bool play_out(struct play *play) {
    int64_t interval = 1;
    int64_t played = 0;
    while (play->alive > 0) {
        int alive = play->alive;
        if (!budget_spend(play->budget,
                          WORK_PER_SKILL * (int64_t)play->scenario->player.skill_count))
            return false;
        int skill = choose(play);
        if (skill < 0)
            break;
        cast(play, skill);
        if (play->now > DECIMAL_TOTAL_MAX)
            return false;
        bool jumps = play->alive == alive && would_repeat(play, REPEATS_MIN);
        if (jumps)
            jump(play);
        bool is_new_phase = jumps || play->alive != alive;
        if (is_new_phase || ++played == interval) {
            interval = is_new_phase ? 1 : 2 * interval;
            played = 0;
            set_checkpoint(play);
        }
    }
    record_stretch(play, 1);
    return true;
}

/* The score of the whole play, or NO_LIMIT if it has none. */
static decimal play_score(struct play *play) {
    if (!play_out(play))
        return NO_LIMIT;
    if (!kind_kills(play->scenario->kind))
        return BURST_HP - play->ranking[0].hp;
    return play->alive == 0 ? play->now : NO_LIMIT;
}

bool naive_answer(const struct scenario *scenario, struct work *work, decimal *answer) {
    struct arena_mark mark = arena_mark(work->scratch);
    if (kind_objective(scenario->kind) == OBJECTIVE_COST) {
        *answer = mana_priority_cost(scenario, work);
    } else {
        struct play play = play_start(scenario, work, NULL);
        *answer = play_score(&play);
    }
    arena_release(work->scratch, mark);
    return *answer <= DECIMAL_TOTAL_MAX;
}

void priority_offer(const struct scenario *scenario, struct work *work, struct result *result) {
    if (status_is_proven(result_status(result)) ||
        kind_objective(scenario->kind) == OBJECTIVE_COST || !method_is_on(work, "priority/play"))
        return;
    struct work own = *work;
    int64_t limit = work->budget.deadline ? 0 : work->budget.limit / PRIORITY_SHARE;
    budget_start(&own.budget, (int64_t)wide_max(limit, BUDGET_FALLBACK), 0);
    struct arena_mark mark = arena_mark(work->scratch);
    struct play play = play_start(scenario, &own, NULL);
    decimal score = play_score(&play);
    bool better = kind_maximises(scenario->kind) ? score > result->answer : score < result->answer;
    if (score <= DECIMAL_TOTAL_MAX && (better || !result->has_plan) &&
        play.steps <= PLAN_ITEMS_MAX && play.hits <= PLAN_HITS_MAX) {
        budget_start(&own.budget, INT64_MAX, 0);
        play = play_start(scenario, &own, work->keep);
        result->answer = play_score(&play);
        result->plan = play.plan;
        result->has_plan = true;
    }
    arena_release(work->scratch, mark);
}
