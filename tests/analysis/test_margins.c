#include "analysis/margins.h"
#include "solve/solve.h"
#include "support/harness.h"
#include "support/mana_oracle.h"
#include "support/scenarios.h"
#include "support/timed_oracle.h"

static struct margins margins_of(const struct scenario *scenario, int64_t effort) {
    struct result result = solve_soundly(scenario, BUDGET_PER_EFFORT);
    struct work work = test_work(effort);
    work.budget.spent = effort; /* the margins have a budget of their own */
    size_t kept = work.keep->asked;
    struct margins margins = margins_find(scenario, &result, &work, NULL);
    ck_assert(work.keep->asked == kept && work.scratch->asked == 0);
    return margins;
}

static struct shown show_margin(decimal margin) {
    return margin == MARGIN_EMPTY ? (struct shown){"-"} : show(margin);
}

/* `want` is "hp_slack damage_needed naive", with a dash for an empty one. */
static void assert_margins(const char *settings, const char *want) {
    struct scenario scenario = scenario_of(settings);
    struct margins margins = margins_of(&scenario, BUDGET_PER_EFFORT);
    struct text text = {0};
    text_printf(&text, "%s %s %s", show_margin(margins.hp_slack).text,
                show_margin(margins.damage_needed).text, show_margin(margins.naive).text);
    const char *found = test_string(text_span(&text));
    text_free(&text);
    ck_assert_msg(strcmp(found, want) == 0, "%s, not %s: %s", found, want, settings);
}

START_TEST(each_kind_has_margins) {
    assert_margins("mana hp=25 damage=10 cost=4 overkill=any", "5 25 12");
    assert_margins("cooldown hp=25.000001 damage=10 cooldown=3", "4.999999 25.1 7");
    assert_margins("bounce hp=12|10|4", "0 300 3");
    assert_margins("fight hp=20 damage=10|4 cost=5|0 mana=5 armor=2", "0 6.7 7");
    assert_margins("burst time=3 damage=9|2 cast=2|1", "- 0.1 11");
}
END_TEST

START_TEST(margins_without_a_meaning_are_empty) {
    assert_margins("mana hp=20 damage=10 cost=4", "- - -");
    assert_margins("mana hp=20 damage=10 cost=4 overkill=5", "- - -");
    assert_margins("mana hp=20 damage=3 cost=0 overkill=any", "- - 0");
    assert_margins("cooldown hp=5 damage=9 cooldown=1", "4 - 1");
    assert_margins("cooldown hp=0 damage=9 cooldown=1", "0 - 0");
    assert_margins("cooldown hp=5 damage=0 cooldown=1", "- - -");
}
END_TEST

START_TEST(an_infeasible_row_gets_the_rise_that_allows_a_kill) {
    assert_margins("mana hp=30 damage=10 cost=1 uses=2 overkill=any", "- 50 -");
    assert_margins("cooldown hp=5 damage=8 cooldown=1 armor=10", "- 25.1 -");
    assert_margins("fight hp=5 damage=8 cost=3 mana=2", "- - -");
}
END_TEST

START_TEST(an_unproven_row_has_only_its_plain_play) {
    struct scenario scenario = scenario_of("mana hp=25 damage=10 cost=4 overkill=any");
    struct result result = solve_soundly(&scenario, BUDGET_PER_EFFORT);
    result.bound = 0;
    struct work work = test_work(BUDGET_PER_EFFORT);
    struct margins margins = margins_find(&scenario, &result, &work, NULL);
    ck_assert(margins.hp_slack == MARGIN_EMPTY && margins.damage_needed == MARGIN_EMPTY);
    assert_decimal(margins.naive, "12");
}
END_TEST

/* With this work, a glance at some gain finds a plan with the row's answer, but no proof. */
START_TEST(a_probe_on_a_rising_chain_goes_on_to_its_proof) {
    struct scenario scenario = scenario_of("bounce hp=63|9|31 damage=6|7|8");
    assert_decimal(margins_of(&scenario, BUDGET_PER_EFFORT / 1000).hp_slack, "7");
}
END_TEST

/* The best answer after a gain of HP and a rise of damage in tenths of a percent, signed so that
 * less is better. */
static decimal truth_after(const struct scenario *scenario, decimal gain, wide rise) {
    struct scenario changed = scenario_copy(test_arena(), scenario);
    for (int i = 0; i < changed.target_count; i++)
        changed.targets[i].hp += gain;
    for (int i = 0; i < changed.player.skill_count; i++) {
        struct skill *skill = &changed.player.skills[i];
        decimal *hits = ARENA_NEW(test_arena(), decimal, skill->hit_count);
        for (int hit = 0; hit < skill->hit_count; hit++)
            hits[hit] = skill->hits[hit] + (2 * skill->hits[hit] * rise + 1000) / 2000;
        skill->hits = hits;
    }
    if (changed.kind == KIND_MANA)
        return mana_oracle(&changed);
    return changed.kind == KIND_BURST ? -timed_oracle(&changed) : timed_oracle(&changed);
}

/* `samples` is the number of smaller values to check for each margin, besides the nearest. */
static bool margins_are_true(const struct scenario *scenario, struct margins margins, int samples) {
    decimal truth = truth_after(scenario, 0, 0);
    decimal slack = margins.hp_slack;
    wide rise = margins.damage_needed / (DECIMAL_ONE / 10);
    bool holds = margins.naive == MARGIN_EMPTY ||
                 (scenario->kind == KIND_BURST ? -margins.naive : margins.naive) >= truth;
    if (slack != MARGIN_EMPTY)
        holds = holds && truth_after(scenario, slack + 1, 0) != truth;
    else if (scenario->kind != KIND_BURST && scenario->kind != KIND_MANA)
        holds = holds && truth == NO_LIMIT;
    if (margins.damage_needed != MARGIN_EMPTY)
        holds = holds && truth_after(scenario, 0, rise) < truth;
    else
        holds = holds && (samples > 0 || truth_after(scenario, 0, 1000000) >= truth);
    for (int i = 0; i <= samples; i++) {
        if (slack != MARGIN_EMPTY)
            holds = holds && truth_after(scenario, slack - slack * i / (samples + 1), 0) == truth;
        if (rise > 0)
            holds = holds &&
                    truth_after(scenario, 0, rise - 1 - (rise - 1) * i / (samples + 1)) >= truth;
    }
    return holds;
}

static void assert_true_margins(const struct scenario *scenario, int samples) {
    struct margins margins = margins_of(scenario, BUDGET_PER_EFFORT);
    if (!margins_are_true(scenario, margins, samples))
        ck_abort_msg("%s %s %s: %s", show_margin(margins.hp_slack).text,
                     show_margin(margins.damage_needed).text, show_margin(margins.naive).text,
                     scenario_text(scenario));
}

static struct scenario any_scenario(struct random *random) {
    enum kind kind = (enum kind)random_int(random, 0, KIND_BURST);
    if (kind != KIND_MANA)
        return timed_random(random, kind, kind_has_groups(kind) ? random_int(random, 1, 3) : 1);
    struct scenario scenario = mana_random(random, (struct mana_size){4, 30, 8});
    scenario.overkill = NO_LIMIT;
    return scenario;
}

START_TEST(margins_match_exhaustive_search) {
    struct random random = {1};
    for (int i = 0; i < 150; i++) {
        struct scenario scenario = any_scenario(&random);
        assert_true_margins(&scenario, 0);
        test_reset();
    }
}
END_TEST

START_TEST(rising_chains_get_the_first_change) {
    struct random random = {2};
    for (int i = 0; i < 20; i++) {
        struct scenario scenario = scenario_of("bounce hp=1|1|1 damage=2|3|9");
        for (int target = 0; target < scenario.target_count; target++)
            scenario.targets[target].hp = random_in(&random, 1, 16) * DECIMAL_ONE;
        assert_true_margins(&scenario, 20);
        test_reset();
    }
}
END_TEST

START_TEST(a_small_budget_leaves_margins_exact_or_empty) {
    struct random random = {3};
    int emptied = 0;
    for (int i = 0; i < 200; i++) {
        struct scenario scenario = any_scenario(&random);
        struct margins full = margins_of(&scenario, BUDGET_PER_EFFORT);
        struct margins cut = margins_of(&scenario, random_in(&random, 1, 60000));
        ck_assert(cut.hp_slack == MARGIN_EMPTY || cut.hp_slack == full.hp_slack);
        ck_assert(cut.damage_needed == MARGIN_EMPTY || cut.damage_needed == full.damage_needed);
        ck_assert(cut.naive == MARGIN_EMPTY || cut.naive == full.naive);
        emptied += cut.damage_needed != full.damage_needed;
        test_reset();
    }
    ck_assert_int_ge(emptied, 20);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, each_kind_has_margins);
    tcase_add_test(tests, margins_without_a_meaning_are_empty);
    tcase_add_test(tests, an_infeasible_row_gets_the_rise_that_allows_a_kill);
    tcase_add_test(tests, an_unproven_row_has_only_its_plain_play);
    tcase_add_test(tests, a_probe_on_a_rising_chain_goes_on_to_its_proof);
    tcase_add_test(tests, margins_match_exhaustive_search);
    tcase_add_test(tests, rising_chains_get_the_first_change);
    tcase_add_test(tests, a_small_budget_leaves_margins_exact_or_empty);
}
