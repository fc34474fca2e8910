#include "solve/common/formulas.h"
#include "solve/special/priority/priority_play.h"
#include "support/harness.h"
#include "support/mana_oracle.h"
#include "support/scenarios.h"
#include "support/timed_oracle.h"

enum { MOST = 8 }; /* skills, hits or targets in the plain plays below */

/* NO_LIMIT if there is none. */
static decimal naive_of(const struct scenario *scenario, int64_t effort) {
    struct work work = test_work(effort);
    decimal answer;
    return naive_answer(scenario, &work, &answer) ? answer : NO_LIMIT;
}

static void assert_naive(const char *settings, const char *want) {
    struct scenario scenario = scenario_of(settings);
    decimal answer = naive_of(&scenario, 1000000);
    struct shown shown = show(answer);
    ck_assert_str_eq(answer == NO_LIMIT ? "none" : shown.text, want);
}

START_TEST(each_kind_has_its_plain_play) {
    assert_naive("mana hp=11 damage=10|1 cost=5|1 overkill=any", "10");
    assert_naive("bounce hp=12|10|4", "3");
    assert_naive("bounce hp=9|1 damage=1|9", "1");
    assert_naive("cooldown hp=10 damage=6|5 cooldown=9|0 cast=3|1", "4");
    assert_naive("cooldown hp=12 damage=5|1 cooldown=4|9", "9");
    assert_naive("burst time=3 damage=9|2 cast=2|1", "11");
    assert_naive("fight hp=0 damage=1", "0");
    assert_naive("fight hp=12 damage=7|6 cost=9|5 mana=10", "none");
}
END_TEST

START_TEST(long_plays_take_little_work) {
    assert_naive("cooldown hp=1000000000000000 damage=3|1 cooldown=2|0", "500000000000000");
    assert_naive("bounce hp=9000000000000|3000000000000|5", "1000000000000");
    assert_naive("bounce hp=13000000000000|13000000000000|13000000000000", "3000000000001");
    assert_naive("burst time=1000000000000 damage=5|1 cost=2|0 mana=2000000", "1000004000000");
    assert_naive("burst time=1000000000000000 damage=1000000000000000 cast=0.5", "none");
}
END_TEST

START_TEST(a_play_that_outlasts_the_budget_has_no_answer) {
    struct scenario scenario = scenario_of("cooldown hp=1000 damage=3|2|1 cooldown=7.1|5.3|2.9");
    ck_assert(naive_of(&scenario, 500) == NO_LIMIT);
    ck_assert(naive_of(&scenario, 1000000) != NO_LIMIT);
}
END_TEST

static decimal next_cost(const struct skill *skill, wide casts) {
    return wide_min(skill->cost + casts * skill->step, skill->max_cost);
}

static decimal plain_mana(const struct scenario *scenario) {
    wide casts[MOST] = {0};
    decimal spent = 0;
    for (decimal hp = scenario->targets[0].hp; hp > 0;) {
        int best = -1;
        decimal best_damage = 0;
        decimal best_cost = 1;
        for (int i = 0; i < scenario->player.skill_count; i++) {
            decimal damage = hit_after_defence(scenario, scenario->player.skills[i].hits[0], 0);
            decimal cost = next_cost(&scenario->player.skills[i], casts[i]);
            if (casts[i] < scenario->player.skills[i].uses &&
                damage * best_cost > best_damage * cost) {
                best = i;
                best_damage = damage;
                best_cost = cost;
            }
        }
        if (best < 0)
            return NO_LIMIT;
        casts[best]++;
        spent += best_cost;
        hp -= best_damage;
    }
    return spent;
}

static int living(const struct scenario *scenario, const decimal *hp) {
    int count = 0;
    for (int i = 0; i < scenario->target_count; i++)
        count += hp[i] > 0;
    return count;
}

/* The index of the greatest of the values that `taken` does not hold yet, which it then does. */
static int take_greatest(const decimal *values, int count, bool *taken) {
    int best = -1;
    for (int i = 0; i < count; i++)
        if (!taken[i] && (best < 0 || values[i] > values[best]))
            best = i;
    taken[best] = true;
    return best;
}

/* Writes the HP after a cast to `left`, and returns its damage. */
static decimal plain_cast(const struct scenario *scenario, const struct skill *skill,
                          const decimal *hp, decimal *left) {
    int hits = (int)wide_min(skill->hit_count, living(scenario, hp));
    bool hit_used[MOST] = {0};
    bool target_used[MOST] = {0};
    decimal total = 0;
    memcpy(left, hp, MOST * sizeof *left);
    for (int i = 0; i < hits; i++) {
        int target = take_greatest(hp, scenario->target_count, target_used);
        decimal hit = skill->hits[take_greatest(skill->hits, hits, hit_used)];
        left[target] -= hit_after_defence(scenario, hit, target);
        total += hit_after_defence(scenario, hit, target);
    }
    return total;
}

static decimal plain_timed(const struct scenario *scenario) {
    decimal hp[MOST] = {0};
    decimal left[MOST];
    decimal ready[MOST] = {0};
    wide casts[MOST] = {0};
    decimal now = 0;
    decimal spent = 0;
    for (int i = 0; i < scenario->target_count; i++)
        hp[i] = scenario->targets[i].hp;
    while (living(scenario, hp) > 0) {
        int best = -1;
        decimal best_start = NO_LIMIT;
        decimal best_damage = 0;
        for (int i = 0; i < scenario->player.skill_count; i++) {
            const struct skill *skill = &scenario->player.skills[i];
            decimal start = wide_max(now, ready[i]);
            decimal damage = plain_cast(scenario, skill, hp, left);
            if (damage > 0 && casts[i] < skill->uses && start + skill->cast <= scenario->time &&
                spent + next_cost(skill, casts[i]) <= scenario->player.mana &&
                (start < best_start || (start == best_start && damage > best_damage))) {
                best = i;
                best_start = start;
                best_damage = damage;
            }
        }
        if (best < 0)
            return scenario->kind == KIND_BURST ? NO_LIMIT - hp[0] : NO_LIMIT;
        const struct skill *skill = &scenario->player.skills[best];
        plain_cast(scenario, skill, hp, left);
        memcpy(hp, left, sizeof hp);
        spent += next_cost(skill, casts[best]++);
        ready[best] = best_start + skill->cooldown;
        now = best_start + skill->cast;
    }
    return now;
}

static void assert_plays(const struct scenario *scenario, decimal want) {
    decimal answer = naive_of(scenario, BUDGET_PER_EFFORT);
    if (answer != want)
        ck_abort_msg("%s, not %s: %s", show(answer).text, show(want).text, scenario_text(scenario));
    test_reset();
}

START_TEST(mana_matches_play_cast_by_cast) {
    struct random random = {1};
    for (int i = 0; i < 2000; i++) {
        struct scenario scenario = mana_random(&random, (struct mana_size){MOST, 40, 60});
        scenario.overkill = NO_LIMIT;
        assert_plays(&scenario, plain_mana(&scenario));
    }
}
END_TEST

/* Makes a short fight long enough to have cycles, and lets some chains rise. */
static void lengthen(struct random *random, struct scenario *scenario) {
    int times = random_int(random, 1, 150);
    for (int i = 0; i < scenario->target_count; i++)
        scenario->targets[i].hp = wide_mul(scenario->targets[i].hp, times);
    scenario->time = wide_mul(scenario->time, times);
    scenario->player.mana =
        wide_mul(scenario->player.mana, (wide)times * random_int(random, 1, 20));
    for (int i = 0; i < scenario->player.skill_count; i++) {
        struct skill *skill = &scenario->player.skills[i];
        skill->uses = wide_mul(skill->uses, times);
        decimal *hits = ARENA_COPY(test_arena(), decimal, skill->hits, skill->hit_count);
        hits[skill->hit_count - 1] *= random_chance(random, 20) ? 4 : 1;
        skill->hits = hits;
    }
}

START_TEST(jumps_match_play_cast_by_cast) {
    struct random random = {2};
    for (int i = 0; i < 2000; i++) {
        enum kind kind = (enum kind)random_int(&random, KIND_COOLDOWN, KIND_BURST);
        int targets = kind_has_groups(kind) ? random_int(&random, 1, 5) : 1;
        struct scenario scenario = timed_random(&random, kind, targets);
        lengthen(&random, &scenario);
        assert_plays(&scenario, plain_timed(&scenario));
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, each_kind_has_its_plain_play);
    tcase_add_test(tests, long_plays_take_little_work);
    tcase_add_test(tests, a_play_that_outlasts_the_budget_has_no_answer);
    tcase_add_test(tests, mana_matches_play_cast_by_cast);
    tcase_add_test(tests, jumps_match_play_cast_by_cast);
}
