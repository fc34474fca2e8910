#include "support/scenarios.h"

#include "base/words.h"
#include "columns/read_scenario.h"
#include "columns/write_cell.h"
#include "rules/column_values.h"

#include "analysis/certify.h"
#include "solve/solve.h"
#include "support/harness.h"

struct scenario scenario_of(const char *settings) {
    struct fields fields = {0};
    for (struct span rest = span_of(settings); rest.length != 0;) {
        struct span value = take_until(&rest, ' ');
        enum column column =
            span_has(value, '=')
                ? column_find_typed(word_key(test_arena(), take_until(&value, '=')))
                : COLUMN_KIND;
        ck_assert_msg(column != COLUMN_NONE, "an unknown column in %s", settings);
        fields_set(&fields, column,
                   (struct field){.cell = {.text = value},
                                  .origin = ORIGIN_CELL,
                                  .notation = command_line_notation});
    }
    struct diagnostic diagnostic;
    struct reading_row row = {.arena = test_arena(), .diagnostic = &diagnostic};
    struct scenario scenario;
    struct expectation expected;
    if (!row_read(&row, (struct row_source){.fields = &fields}, &scenario, &expected))
        ck_abort_msg("column %s: %.300s: %.1000s", diagnostic.column, diagnostic.text, settings);
    return scenario;
}

const char *scenario_text(const struct scenario *scenario) {
    struct text text = {0};
    text_add(&text, kind_name(scenario->kind));
    for (enum column column = 0; column < COLUMN_NONE; column++) {
        if (!column_is_numeric(column) || (column_specs[column].traits & COLUMN_DERIVED) ||
            !column_is_read(column, scenario->kind) ||
            column_is_reserved(column, kind_specs[scenario->kind].reads))
            continue;
        text_printf(&text, " %s=", column_name(column));
        for (int i = 0; i < column_length(scenario, column); i++) {
            text_add(&text, i > 0 ? "|" : "");
            cell_write_item(&text, scenario, column, i, command_line_style);
        }
    }
    const char *string = test_string(text_span(&text));
    text_free(&text);
    return string;
}

struct single single_of(const struct scenario *scenario) {
    decimal *damage = ARENA_NEW(test_arena(), decimal, scenario->player.skill_count);
    for (int i = 0; i < scenario->player.skill_count; i++)
        damage[i] = hit_after_defence(scenario, scenario->player.skills[i].hits[0], 0);
    return single_new(test_arena(), scenario, damage, scenario->targets[0].hp);
}

void assert_sound(const struct scenario *scenario, const struct result *result) {
    if (!result->has_plan)
        return;
    struct diagnostic diagnostic = {.text = "too large to check"};
    struct result checked = *result;
    if (!certify(test_arena(), test_arena(), scenario, &checked, &diagnostic) || checked.unchecked)
        ck_abort_msg("%.200s: answer %s, bound %s: %.1500s", diagnostic.text,
                     show(result->answer).text, show(result->bound).text, scenario_text(scenario));
}

struct result solve_soundly(const struct scenario *scenario, int64_t effort) {
    struct work work = test_work(effort);
    struct result result = solve(scenario, &work);
    assert_sound(scenario, &result);
    return result;
}

void assert_answer(const char *settings, const char *answer) {
    struct scenario scenario = scenario_of(settings);
    struct result result = solve_soundly(&scenario, BUDGET_PER_EFFORT);
    enum status status = result_status(&result);
    struct shown shown = show(result.answer);
    const char *found = status == STATUS_OPTIMAL ? shown.text : status_name(status);
    ck_assert_msg(strcmp(found, answer) == 0, "%s, not %s: %.1500s", found, answer, settings);
}
