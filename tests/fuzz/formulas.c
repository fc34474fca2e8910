/* Any lines as formulas over one row: those with a ? in front are conditions. A formula is refused
 * or fails in words, or else its result is text that a cell could hold. */
#include "base/words.h"
#include "formula/result.h"
#include "fuzz/fuzz.h"
#include "import/input.h"

static const char table[] =
    "name,hp,damage,def,tags,Cool Time,empty\nOgre,10|20,9>3|2.5,37.5%,a;b,1e15,\n";

static void work_out(struct arena *arena, const struct program *program,
                     const struct record *record) {
    struct diagnostic diagnostic = {0};
    struct arena scratch = {.escape = arena->escape};
    struct text buffer = {0};
    struct scope scope = scope_new(program, arena, &scratch, &diagnostic);
    scope.records[TABLE_ROW] = record;
    scope.shared = scope_values(arena, program, NULL);
    if (scope_filter(&scope, 0, ~0U) == WHERE_FAILS)
        require_worded(&diagnostic);
    for (int i = 0; i < program->computed_count; i++) {
        struct result_writer writer = {&buffer, command_line_style, 0};
        struct span text;
        if (result_write(&scope, program->computed[i], &writer, &text))
            require(as_cell(text).length == text.length);
        else
            require_worded(&diagnostic);
    }
    text_free(&buffer);
    arena_free(&scratch);
}

void fuzz_formulas(struct arena *arena, struct span input) {
    struct request *request = ARENA_ZERO(arena, struct request, 1);
    struct diagnostic diagnostic = {0};
    while (input.length != 0 && request->formula_count < FORMULAS_MAX) {
        struct span line = take_until(&input, '\n');
        bool is_where = span_starts(line, "?");
        request->formulas[request->formula_count++] = (struct formula_text){
            arena_string(arena, span_from(line, is_where)), .is_where = is_where};
    }
    if (!formulas_parse(arena, request, &diagnostic)) {
        require_worded(&diagnostic);
        return;
    }
    FILE *file = file_of(span_of(table));
    struct input sheet;
    struct record record;
    require(input_open(&sheet, arena, path_of(file).text, request, ROLE_SCENARIOS, &diagnostic));
    struct program program = {request, .sheets = {[TABLE_ROW] = sheet.sheet}};
    if (!program_bind(arena, &program, &diagnostic))
        require_worded(&diagnostic);
    else if (input_next(&sheet, &record, &diagnostic) == READ_RECORD)
        work_out(arena, &program, &record);
    input_close(&sheet);
    fclose(file);
}
