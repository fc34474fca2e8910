/* Any lines as formulas over one row and the further tables t and u: those with a ? in front are
 * conditions. A formula is refused or fails in words, or else its result is text that a cell could
 * hold. */
#include "base/words.h"
#include "formula/result.h"
#include "fuzz/fuzz.h"
#include "import/input.h"

static const char table[] =
    "name,hp,damage,def,tags,Cool Time,empty\nOgre,10|20,9>3|2.5,37.5%,a;b,1e15,\n";

static void work_out(struct arena *arena, struct program *program, const struct record *record) {
    struct diagnostic diagnostic = {0};
    struct arena scratch = {.escape = arena->escape};
    struct text buffer = {0};
    program_prepare(program, arena, &scratch);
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

static const char further_text[] =
    "id,name,hp,tags\n1,Ogre,5|6,a+b\n01,OGRE,5|6,hit(3)\n2,Imp,1d8,\n,#N/A,TRUE,1;2\n";

static struct further_table read_further(struct arena *arena, const struct request *request,
                                         int index) {
    enum { ROOM = 8 };
    FILE *file = file_of(span_of(further_text));
    struct diagnostic diagnostic;
    struct input input;
    struct record record;
    struct record *records = ARENA_NEW(arena, struct record, ROOM);
    require(
        input_open(&input, arena, path_of(file).text, request, further_role(index), &diagnostic));
    struct further_table further = {&request->tables.further[index], input.sheet, records, 0};
    while (further.count < ROOM && input_next(&input, &record, &diagnostic) == READ_RECORD)
        records[further.count++] = record_copy(arena, &record);
    input_close(&input);
    fclose(file);
    return further;
}

void fuzz_formulas(struct arena *arena, struct span input) {
    struct request *request = ARENA_ZERO(arena, struct request, 1);
    struct diagnostic diagnostic = {0};
    request->tables.further[0].name = span_of("t");
    request->tables.further[1].name = span_of("u");
    request->tables.further_count = 2;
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
    struct further_table further[] = {read_further(arena, request, 0),
                                      read_further(arena, request, 1)};
    struct program program = {request, .further = further, .sheets = {[TABLE_ROW] = sheet.sheet}};
    if (!program_bind(arena, &program, &diagnostic))
        require_worded(&diagnostic);
    else if (input_next(&sheet, &record, &diagnostic) == READ_RECORD)
        work_out(arena, &program, &record);
    input_close(&sheet);
    fclose(file);
}
