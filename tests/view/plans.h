/* What the views' tests share. */
#ifndef GCSOLVE_TESTS_VIEW_PLANS_H
#define GCSOLVE_TESTS_VIEW_PLANS_H

#include "rules/plan_text.h"
#include "rules/replay.h"
#include "support/harness.h"
#include "support/scenarios.h"
#include "view/solved_row.h"

static inline struct plan plan_of(const struct scenario *scenario, const char *text) {
    struct plan plan = {0};
    struct span where;
    ck_assert_int_eq(plan_read(test_arena(), scenario, span_of(text), &plan, &where), PLAN_OK);
    return plan;
}

/* A row named Ogre, with a legal plan that is taken as proven best. */
static inline struct solved_row solved_row_of(const char *settings, const char *plan) {
    struct scenario scenario = scenario_of(settings);
    struct result result = {.has_plan = true, .plan = plan_of(&scenario, plan)};
    struct verdict verdict = replay(test_arena(), &scenario, &result.plan);
    ck_assert_int_eq(verdict.fault, FAULT_NONE);
    result.answer = result.bound = verdict.score;
    return (struct solved_row){.name = span_of("Ogre"),
                               .scenario = ARENA_COPY(test_arena(), struct scenario, &scenario, 1),
                               .result = result};
}

/* Frees the text, and returns a copy of it. */
static inline const char *take_string(struct text *text) {
    ck_assert(!text->failed);
    const char *string = test_string(text_span(text));
    text_free(text);
    return string;
}

static inline int occurrences(const char *text, const char *part) {
    int count = 0;
    for (const char *at = strstr(text, part); at; at = strstr(at + 1, part))
        count++;
    return count;
}

static inline void assert_has(const char *text, const char *part) {
    const char *body = strstr(text, "<body>");
    ck_assert_msg(strstr(text, part), "no \"%s\" in:\n%.3000s", part, body ? body : text);
}

static inline void assert_lacks(const char *text, const char *part) {
    ck_assert_int_eq(occurrences(text, part), 0);
}

#endif
