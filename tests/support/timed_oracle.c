#include "support/timed_oracle.h"

#include "rules/column_values.h"
#include "solve/common/formulas.h"
#include "support/harness.h"
#include "support/scenarios.h"

enum { SKILLS_MAX = 6, TARGETS_MAX = 5, SEEN_SIZE = 1 << 12 };

/* All that the rest of a fight depends on. */
struct state {
    decimal wait[SKILLS_MAX];
    decimal casts[SKILLS_MAX]; /* counted only where they matter */
    decimal hp[TARGETS_MAX];
    decimal mana, time;
};

/* A state met before, with the best score from there on. */
struct seen {
    struct state state;
    decimal score;
    struct seen *next;
};

struct oracle {
    const struct scenario *scenario;
    struct seen *seen[SEEN_SIZE];
};

static decimal best_from(struct oracle *oracle, const struct state *state);

static decimal better(const struct scenario *scenario, decimal a, decimal b) {
    return scenario->kind == KIND_BURST ? wide_max(a, b) : wide_min(a, b);
}

/* Tries every way to go on with a chain whose first `hit` hits went to the targets in `struck`.
 * It may end only once it has `hurt` someone, or the search would go round in circles. */
static decimal best_chain(struct oracle *oracle, const struct state *state,
                          const struct skill *skill, int hit, unsigned struck, bool hurt) {
    const struct scenario *scenario = oracle->scenario;
    decimal best = hurt ? best_from(oracle, state) : NO_LIMIT;
    for (int t = 0; t < scenario->target_count && hit < skill->hit_count; t++) {
        if (state->hp[t] == 0 || struck >> t & 1)
            continue;
        struct state next = *state;
        next.hp[t] = wide_max(0, next.hp[t] - hit_after_defence(scenario, skill->hits[hit], t));
        bool now_hurt = hurt || next.hp[t] < state->hp[t];
        best =
            wide_min(best, best_chain(oracle, &next, skill, hit + 1, struck | 1U << t, now_hurt));
    }
    return best;
}

/* Casts a skill, but for its damage. Returns the time that passes, or -1 if a rule forbids it. */
static decimal cast(const struct scenario *scenario, struct state *state, int index) {
    const struct skill *skill = &scenario->player.skills[index];
    decimal passed = state->wait[index] + skill->cast;
    decimal cost = wide_min(skill->cost + state->casts[index] * skill->step, skill->max_cost);
    if (state->casts[index] >= skill->uses || cost > state->mana || passed > state->time)
        return -1;
    for (int i = 0; i < scenario->player.skill_count; i++)
        state->wait[i] = wide_max(0, state->wait[i] - passed);
    state->wait[index] = wide_max(0, skill->cooldown - skill->cast);
    if (skill->uses != NO_LIMIT || (state->mana != NO_LIMIT && skill->step > 0))
        state->casts[index]++;
    state->mana -= state->mana == NO_LIMIT ? 0 : cost;
    state->time -= state->time == NO_LIMIT ? 0 : passed;
    return passed;
}

static decimal search(struct oracle *oracle, const struct state *state) {
    const struct scenario *scenario = oracle->scenario;
    decimal best = scenario->kind == KIND_BURST ? 0 : NO_LIMIT;
    for (int i = 0; i < scenario->player.skill_count; i++) {
        const struct skill *skill = &scenario->player.skills[i];
        struct state next = *state;
        decimal passed = cast(scenario, &next, i);
        if (passed < 0)
            continue;
        decimal score =
            scenario->kind == KIND_BURST
                ? hit_after_defence(scenario, skill->hits[0], 0) + best_from(oracle, &next)
                : wide_add(passed, best_chain(oracle, &next, skill, 0, 0, false));
        best = better(scenario, best, score);
    }
    return best;
}

static decimal best_from(struct oracle *oracle, const struct state *state) {
    static const decimal all_dead[TARGETS_MAX] = {0};
    if (memcmp(state->hp, all_dead, sizeof all_dead) == 0)
        return 0;
    uint64_t hash = (uint64_t)state->mana * 3 + (uint64_t)state->time;
    for (int i = 0; i < SKILLS_MAX; i++)
        hash = hash * 1000003 + (uint64_t)(state->wait[i] + state->casts[i]);
    for (int i = 0; i < TARGETS_MAX; i++)
        hash = hash * 1000003 + (uint64_t)state->hp[i];
    struct seen **slot = &oracle->seen[random_next(&(struct random){hash}) % SEEN_SIZE];
    for (; *slot; slot = &(*slot)->next)
        if (memcmp(&(*slot)->state, state, sizeof *state) == 0)
            return (*slot)->score;
    struct seen *seen = ARENA_ZERO(test_arena(), struct seen, 1);
    *slot = seen;
    seen->state = *state;
    seen->score = search(oracle, state);
    return seen->score;
}

decimal timed_oracle(const struct scenario *scenario) {
    ck_assert(scenario->player.skill_count <= SKILLS_MAX && scenario->target_count <= TARGETS_MAX);
    struct arena_mark mark = arena_mark(test_arena());
    struct oracle *oracle = ARENA_ZERO(test_arena(), struct oracle, 1);
    struct state start = {.mana = scenario->player.mana, .time = scenario->time};
    oracle->scenario = scenario;
    for (int i = 0; i < scenario->target_count; i++)
        start.hp[i] = scenario->targets[i].hp;
    decimal best = best_from(oracle, &start);
    arena_release(test_arena(), mark);
    return best;
}

static decimal halves(struct random *random, int low, int high) {
    return random_in(random, low, high) * DECIMAL_ONE / 2;
}

static void draw_limits(struct random *random, struct skill *skill) {
    skill->cost = random_chance(random, 25) ? 0 : halves(random, 1, 12);
    if (random_chance(random, 40))
        skill->step = halves(random, 1, 6);
    if (random_chance(random, 30))
        skill->max_cost = skill->cost + halves(random, 0, 8);
    if (random_chance(random, 20))
        skill->uses = random_in(random, 0, 3);
}

static void draw_times(struct random *random, struct skill *skill) {
    skill->cast = random_chance(random, 12) ? 0 : halves(random, 1, 5);
    if (skill->cast == 0 || random_chance(random, 80))
        skill->cooldown = halves(random, 2, 14);
    if (random_chance(random, 15))
        skill->cooldown += random_in(random, 1, 499999);
}

static void draw_chain(struct random *random, struct skill *skill, int hit_count) {
    decimal *hits = ARENA_NEW(test_arena(), decimal, hit_count);
    hits[0] = random_chance(random, 4) ? 0 : halves(random, 8, 30);
    for (int i = 1; i < hit_count; i++)
        hits[i] = halves(random, (int)(hits[i - 1] / 2000000), (int)(hits[i - 1] / 500000));
    skill->hits = hits;
    skill->hit_count = hit_count;
}

static void draw_targets(struct random *random, struct scenario *scenario) {
    int targets = scenario->target_count;
    bool defended = random_chance(random, 35);
    for (int i = 0; i < targets; i++) {
        struct target *target = &scenario->targets[i];
        if (scenario->kind != KIND_BURST)
            target->hp = halves(random, 0, targets > 1 ? 72 / targets : 160);
        target->armor = defended ? halves(random, 0, 4) : 0;
        target->resist = defended ? random_in(random, -1, 1) * DECIMAL_ONE / 4 : 0;
    }
    scenario->chip = defended ? halves(random, 0, 4) : 0;
}

struct scenario timed_random(struct random *random, enum kind kind, int targets) {
    int skills = kind == KIND_BOUNCE ? 1 : random_int(random, 1, targets > 1 ? 3 : 4);
    struct scenario scenario = scenario_new(test_arena(), kind, skills, targets);
    bool limited = kind == KIND_FIGHT || kind == KIND_BURST;
    for (int i = 0; i < skills; i++) {
        int hits = kind == KIND_BOUNCE ? random_int(random, 2, 4) : random_int(random, 1, 3);
        draw_chain(random, &scenario.player.skills[i], kind_has_groups(kind) ? hits : 1);
        if (kind != KIND_BOUNCE)
            draw_times(random, &scenario.player.skills[i]);
        if (limited)
            draw_limits(random, &scenario.player.skills[i]);
    }
    draw_targets(random, &scenario);
    if (limited && random_chance(random, 70))
        scenario.player.mana = halves(random, 0, 70);
    if (kind == KIND_BURST)
        scenario.time = halves(random, 0, 22);
    return scenario;
}

void assert_consistent(const struct scenario *scenario, const struct result *result,
                       decimal truth) {
    bool consistent = result->bound <= truth && (!result->has_plan || truth <= result->answer);
    if (scenario->kind == KIND_BURST)
        consistent = result->answer <= truth && truth <= result->bound;
    if (result->obstacle != OBSTACLE_NONE)
        consistent = truth == NO_LIMIT;
    if (!consistent)
        ck_abort_msg("%s with answer %s and bound %s, but the best is %s: %.1500s",
                     status_name(result_status(result)), show(result->answer).text,
                     show(result->bound).text, truth == NO_LIMIT ? "none" : show(truth).text,
                     scenario_text(scenario));
}

void assert_exact(const struct scenario *scenario) {
    struct result result = solve_soundly(scenario, BUDGET_PER_EFFORT);
    assert_consistent(scenario, &result, timed_oracle(scenario));
    if (!status_is_proven(result_status(&result)))
        ck_abort_msg("not proven: %.1500s", scenario_text(scenario));
}

void shuffle_chains(struct random *random, struct scenario *scenario) {
    for (int i = 0; i < scenario->player.skill_count; i++) {
        struct skill *skill = &scenario->player.skills[i];
        decimal *hits = ARENA_COPY(test_arena(), decimal, skill->hits, skill->hit_count);
        for (int at = 1; at < skill->hit_count; at++) {
            int other = random_int(random, 0, at);
            decimal hit = hits[at];
            hits[at] = hits[other];
            hits[other] = hit;
        }
        skill->hits = hits;
    }
}
