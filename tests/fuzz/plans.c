/* A line of skill names, a line of target names, and then a plan, which is tried in each kind.
 * The plan must get one verdict as it was read, written and read back, folded, and unrolled. */
#include "base/words.h"
#include "columns/read_scenario.h"
#include "fuzz/fuzz.h"
#include "rules/plan_text.h"
#include "rules/replay.h"

/* Small enough for short plans to win, lose and break each rule. */
static const char *const settings[KIND_COUNT][COLUMN_COUNT] = {
    {"mana", "95", "3|10|0", "1|5|10", "5", "12||", "|9|", "4"},
    {"cooldown", "1000", "7|30|2", [COLUMN_COOLDOWN] = "1.7|5|0", "0.35|1|0.000001"},
    {"bounce", "40|9|0", "9|3|1"},
    {"fight", "90|20|5", "9>3>1|2>7|1", "0|3|1", "0|1|0", [COLUMN_COOLDOWN] = "0|3|2.5", "1|0|2",
     "60", [COLUMN_ARMOR] = "0|1|2"},
    {"burst", "", "7|30|1000000000000000", "0|2|0", [COLUMN_COOLDOWN] = "3.1|7|0.2", "1|2.5|0",
     "1000000", "1000000000000"},
};

static bool read_scenario(struct arena *arena, enum kind kind, struct span skills,
                          struct span targets, struct scenario *scenario) {
    const struct notation notation = {.mark = '.', .commas = COMMAS_LIST};
    struct fields fields = {0};
    for (int i = 0; i < COLUMN_COUNT; i++)
        fields_set(&fields, (enum column)i,
                   field_of(span_of(settings[kind][i] ? settings[kind][i] : ""), notation));
    fields_set(&fields, COLUMN_SKILLS, field_of(skills, notation));
    fields_set(&fields, COLUMN_TARGETS, field_of(targets, notation));
    struct diagnostic diagnostic = {0};
    struct reading_row row = {.arena = arena, .diagnostic = &diagnostic};
    struct expectation expected;
    if (row_read(&row, (struct row_source){.fields = &fields}, scenario, &expected))
        return true;
    require(row.column == COLUMN_SKILLS || row.column == COLUMN_TARGETS);
    return false;
}

static struct span text_of(struct arena *arena, const struct scenario *scenario,
                           const struct plan *plan) {
    struct text text = {0};
    plan_write(&text, scenario, plan);
    return kept(arena, &text);
}

/* `flat` has room for every cast. */
static void unroll(const struct plan *plan, struct plan *flat) {
    for (int i = 0; i < plan->length; i++) {
        struct plan_item once = plan->items[i];
        once.count = 1;
        for (wide repeat = 0; repeat < plan->items[i].count; repeat++) {
            if (plan_is_group(&once))
                unroll(&once.group, flat);
            else
                flat->items[flat->length++] = once;
        }
    }
}

static void require_verdict(struct arena *arena, const struct scenario *scenario,
                            const struct plan *plan, struct verdict wanted) {
    struct verdict found = replay(arena, scenario, plan);
    if (found.fault == FAULT_TOO_INTRICATE || wanted.fault == FAULT_TOO_INTRICATE)
        return;
    require(found.fault == wanted.fault && found.cast == wanted.cast);
    require(found.score == wanted.score && found.amount == wanted.amount);
}

static void try_plan(struct arena *arena, const struct scenario *scenario, struct span typed) {
    enum { UNROLLED_MAX = 500 };
    struct plan plan;
    struct span where;
    if (plan_read(arena, scenario, typed, &plan, &where) != PLAN_OK) {
        require(where.length == 0 || (where.bytes >= typed.bytes &&
                                      where.bytes + where.length <= typed.bytes + typed.length));
        return;
    }
    struct span written = text_of(arena, scenario, &plan);
    struct plan again;
    require(plan_read(arena, scenario, written, &again, &where) == PLAN_OK);
    require(span_equal(text_of(arena, scenario, &again), written));

    wide casts = plan_casts(&plan);
    struct verdict verdict = replay(arena, scenario, &plan);
    require(plan_casts(&again) == casts && verdict.cast <= casts);
    require_verdict(arena, scenario, &again, verdict);
    struct plan folded = plan_fold(arena, &plan);
    require(plan_casts(&folded) == casts);
    require_verdict(arena, scenario, &folded, verdict);
    if (casts <= UNROLLED_MAX) {
        struct plan flat = {ARENA_NEW(arena, struct plan_item, casts), 0, (int)casts};
        unroll(&plan, &flat);
        require_verdict(arena, scenario, &flat, verdict);
    }
}

void fuzz_plans(struct arena *arena, struct span input) {
    struct span rest = as_cell(input);
    struct span skills = take_until(&rest, '\n');
    struct span targets = take_until(&rest, '\n');
    for (enum kind kind = KIND_MANA; kind <= KIND_BURST; kind++) {
        struct scenario scenario;
        if (read_scenario(arena, kind, skills, targets, &scenario))
            try_plan(arena, &scenario, rest);
    }
}
