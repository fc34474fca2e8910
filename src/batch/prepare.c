#include "batch/prepare.h"

#include "base/words.h"
#include "batch/first_notes.h"
#include "batch/grid.h"
#include "batch/in_place.h"
#include "batch/overrides.h"
#include "import/named_headers.h"
#include "kits/bad_skills.h"

#include <unistd.h>

static bool read_table(struct run *run, struct whole_table *table, enum role role) {
    if (!whole_table_read(table, &run->arena, &run->request, role, &run->diagnostic))
        return false;
    if (run->batch.action->describe)
        run->batch.action->describe(&table->input, &run->out.text);
    input_close(&table->input);
    return true;
}

static bool check_names(struct run *run) {
    const struct sheet *sheets[ROLE_COUNT] = {
        [ROLE_SKILLS] = run->batch.kits.skills.sheet, [ROLE_KITS] = run->batch.kits.heroes.sheet};
    sheets[run->request.skills ? ROLE_ENEMIES : ROLE_SCENARIOS] = run->source.first;
    return tables_check_names(&run->arena, &run->request, sheets, &run->diagnostic);
}

static bool bind_formulas(struct run *run) {
    struct batch *batch = &run->batch;
    batch->program = (struct program){.request = &run->request,
                                      .sheets = {[TABLE_SKILL] = batch->kits.skills.sheet,
                                                 [TABLE_KIT] = batch->kits.heroes.sheet,
                                                 [TABLE_ROW] = run->source.first}};
    return check_names(run) && program_bind(&run->arena, &batch->program, &run->diagnostic);
}

/* The command line is a whole scenario only if no formula names a cell of the input row. A column
 * that has a default is such a cell only if there is input. */
static bool open_source(struct run *run) {
    static const char *standard_input[] = {"-"};
    if (!source_open(&run->source, &run->arena, &run->batch, &run->diagnostic))
        return false;
    bool bound = bind_formulas(run);
    if (run->request.file_count > 0 || !run->batch.program.misses_row || isatty(STDIN_FILENO) ||
        (bound && !input_is_offered()))
        return bound;
    struct diagnostic unknown_name = run->diagnostic;
    run->request.files = standard_input;
    run->request.file_count = 1;
    if (source_open(&run->source, &run->arena, &run->batch, &run->diagnostic))
        return bind_formulas(run);
    if (!bound)
        run->diagnostic = unknown_name;
    return false;
}

/* The output is written like the first input, so that it opens in the same spreadsheet. */
static void choose_notation(struct run *run) {
    const struct sheet *sheet = run->source.first;
    const struct sheet *skills = run->batch.kits.skills.sheet;
    char mark = sheet->notation.mark;
    if (!mark && skills && skills->separator == sheet->separator)
        mark = skills->notation.mark;
    if (!mark)
        mark = sheet->separator == ';' ? ',' : '.';
    run->batch.style.separator =
        (char)(run->request.format == FORMAT_TSV ? '\t' : sheet->separator);
    run->batch.style.mark = mark;
}

static bool kit_has_skill(const struct batch *batch, const struct kit *kit, struct span name) {
    const struct sheet *sheet = batch->kits.skills.sheet;
    bool varies = loadouts_vary(&batch->program);
    for (enum keeping keeping = 0; keeping < KEEPING_COUNT; keeping++) {
        const struct loadout *loadout = kit->loadouts[keeping];
        bool known = loadout && !loadout->diagnostic;
        if (!loadout && !varies)
            continue;
        const struct member *skills = known ? loadout->skills : kit->members;
        for (int i = 0; i < (known ? loadout->skill_count : kit->member_count); i++)
            if (same_word(name, trim(sheet_item(sheet, skills[i].record,
                                                sheet_cell_of(sheet, COLUMN_SKILLS))
                                         .text)))
                return true;
    }
    return false;
}

/* A kit without the varied skill is solved as it is, but some kit must have it. */
static bool check_axes(struct run *run) {
    const struct kits *kits = &run->batch.kits;
    for (int i = 0; i < run->request.axis_count; i++) {
        const struct axis *axis = &run->request.axes[i];
        bool found = axis->item.length == 0 || !column_is_of_kit(axis->column) ||
                     is_digit(axis->item.bytes[0]) ||
                     sheet_cell_of(kits->skills.sheet, COLUMN_SKILLS) < 0;
        for (int kit = 0; kit < kits->count && !found; kit++)
            found = kit_has_skill(&run->batch, &kits->items[kit], axis->item);
        if (!found) {
            fail(&run->diagnostic, "--vary names the skill %s, which deals damage in no kit",
                 quote(axis->item).text);
            return diagnostic_at(&run->diagnostic, kits->skills.sheet->name, 0);
        }
    }
    return true;
}

static bool make_kits(struct run *run) {
    struct batch *batch = &run->batch;
    struct result_writer writer = {&run->draft,
                                   overrides_style(batch, run->source.first, COLUMN_NONE), 0};
    if (!kits_make(&batch->kits,
                   scope_new(&batch->program, &run->arena, &run->scratch, &run->diagnostic),
                   writer))
        return false;
    run->table_is_broken =
        !kits_check(&run->arena, &batch->kits, &batch->program, &run->diagnostic);
    return (!run->table_is_broken || batch->action->lists_bad_rows) && check_axes(run);
}

static bool open_sink(struct run *run) {
    struct batch *batch = &run->batch;
    const struct action *action = batch->action;
    if (!layout_make(&run->arena, run->source.first, &batch->program, action->added,
                     run->request.axis_count - action->hides_last_axis, &batch->layout,
                     &run->diagnostic) ||
        !sink_open(&run->sink, &run->request, &run->diagnostic))
        return false;
    batch->style.headings = action->headings ? action->headings : batch->layout.headings;
    batch->style.count = action->headings ? action->heading_count : batch->layout.count;
    batch->style.grid = grid_style_of(&run->arena, batch);
    batch->style = sheet_style(&run->sink.writer, &run->request, batch->style);
    return true;
}

bool run_prepare(struct run *run) {
    const struct request *request = &run->request;
    if ((request->skills && !read_table(run, &run->batch.kits.skills, ROLE_SKILLS)) ||
        (request->kits && !read_table(run, &run->batch.kits.heroes, ROLE_KITS)) ||
        !open_source(run) ||
        !in_place_check_request(request, run->batch.action->added[0] != NULL, &run->diagnostic))
        return false;
    choose_notation(run);
    if ((request->skills && !make_kits(run)) || !source_start(&run->source, &run->diagnostic))
        return false;
    run->source.wants_mark |= input_wants_mark(&run->batch.kits.skills.input) ||
                              input_wants_mark(&run->batch.kits.heroes.input);
    run_write_notes(run);
    return open_sink(run);
}
