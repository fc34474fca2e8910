#include "batch/batch.h"

#include "base/words.h"
#include "batch/further_tables.h"
#include "batch/in_place.h"
#include "batch/kind_warnings.h"
#include "batch/overrides.h"
#include "batch/pool.h"
#include "batch/sink.h"
#include "batch/source.h"
#include "formula/varied.h"
#include "import/named_headers.h"
#include "import/unread_notes.h"
#include "kits/added_skills.h"
#include "kits/bad_skills.h"
#include "system/system.h"

#include <unistd.h>

/* What comes before the first row: the tables, the formulas, the kits and the output's columns. */

/* All that a run holds, so that it can be let go of after a failure at any point. */
struct run {
    struct batch batch;
    struct request request; /* the caller's, but for an input that only the formulas ask for */
    struct arena arena, scratch;
    jmp_buf escape;
    struct further_tables further;
    struct source source;
    struct sink sink;
    struct results out; /* about the tables of skills and kits */
    struct diagnostics notes;
    struct totals totals; /* their bad rows */
    bool table_is_broken; /* the run goes on only to list its faults */
    struct text cell_buffer;
    struct diagnostic diagnostic;
};

static bool read_table(struct run *run, struct whole_table *table, enum role role) {
    if (!whole_table_read(table, &run->arena, &run->request, role, &run->diagnostic))
        return false;
    if (run->batch.action->describe && table->own_count > 0)
        run->batch.action->describe(&table->input, &run->out.text);
    input_close(&table->input);
    if (role == ROLE_ENEMY_SKILLS)
        return kits_index_enemies(&run->batch.kits, &run->arena, run->request.split_kits,
                                  &run->diagnostic);
    return role != ROLE_SKILLS ||
           added_skills_append(table, &run->arena, &run->request, &run->diagnostic);
}

static bool check_names(struct run *run) {
    const struct sheet *sheets[ROLE_COUNT] = {[ROLE_SKILLS] = run->batch.kits.skills.sheet,
                                              [ROLE_ENEMY_SKILLS] =
                                                  run->batch.kits.enemy_skills.sheet,
                                              [ROLE_KITS] = run->batch.kits.heroes.sheet};
    sheets[run->request.skills ? ROLE_ENEMIES : ROLE_SCENARIOS] = run->source.first;
    return tables_check_names(&run->arena, &run->request, sheets, &run->diagnostic);
}

static bool bind_formulas(struct run *run) {
    struct batch *batch = &run->batch;
    batch->program =
        (struct program){.request = &run->request,
                         .further = run->further.items,
                         .sheets = {[TABLE_SKILL] = batch->kits.skills.sheet,
                                    [TABLE_KIT] = batch->kits.heroes.sheet,
                                    [TABLE_ENEMY_SKILL] = batch->kits.enemy_skills.sheet,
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
    if (run->request.file_count > 0 || !run->batch.program.misses_row || run->request.shuns_stdin ||
        system_is_terminal(STDIN_FILENO) || (bound && !input_is_offered()))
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
    for (enum kind kind = 0; kind < KIND_NONE; kind++) {
        const struct loadout *loadout = kit->loadouts[kind];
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

static bool check_varied_cell(struct run *run, const struct varied *varied) {
    const struct kits *kits = &run->batch.kits;
    bool of_skill = table_has_skills(varied->table);
    if (varied->axis < 0 || varied->item.length == 0 || (!of_skill && varied->table != TABLE_KIT))
        return true;
    const struct whole_table *table = of_skill ? &kits->skills : &kits->heroes;
    if (varied->table == TABLE_ENEMY_SKILL)
        table = &kits->enemy_skills;
    for (int i = 0; i < table->count; i++)
        if (varied_means_row(&run->arena, varied, table->sheet, &table->records[i]))
            return true;
    fail(&run->diagnostic, "--vary names the %s %s, which is not there",
         table_prefixes[varied->table], quote(varied->item).text);
    return diagnostic_at(&run->diagnostic, table->sheet->name, 0);
}

/* A kit or an enemy without the varied skill is solved as it is, but one must have it. */
static bool check_varied_skill(struct run *run, int index) {
    const struct kits *kits = &run->batch.kits;
    const struct axis *axis = &run->request.axes[index];
    if (axis->item.length == 0 || axis->column == COLUMN_NONE || is_digit(axis->item.bytes[0]) ||
        !column_is_of_skill_table(&run->request, axis->column))
        return true;
    if (column_side(axis->column) == SIDE_ENEMY) {
        struct varied varied = {TABLE_ENEMY_SKILL, .further = -1, .item = axis->item,
                                .axis = index};
        return request_gives(&run->request, COLUMN_ENEMY_SKILLS) || check_varied_cell(run, &varied);
    }
    if (sheet_cell_of(kits->skills.sheet, COLUMN_SKILLS) < 0)
        return true;
    for (int kit = 0; kit < kits->count; kit++)
        if (kit_has_skill(&run->batch, &kits->items[kit], axis->item))
            return true;
    fail(&run->diagnostic, "--vary names the skill %s, which deals damage in no kit",
         quote(axis->item).text);
    return diagnostic_at(&run->diagnostic, kits->skills.sheet->name, 0);
}

static bool check_axes(struct run *run) {
    for (int i = 0; i < run->request.axis_count; i++)
        if (!check_varied_skill(run, i))
            return false;
    for (int i = 0; i < run->batch.program.varied_count; i++)
        if (!check_varied_cell(run, &run->batch.program.varied[i]))
            return false;
    return true;
}

static bool make_kits(struct run *run) {
    struct batch *batch = &run->batch;
    struct result_writer writer = {&run->cell_buffer,
                                   overrides_style(batch, run->source.first, COLUMN_NONE), 0};
    if (!kits_make(&batch->kits,
                   scope_new(&batch->program, &run->arena, &run->scratch, &run->diagnostic),
                   writer))
        return false;
    run->table_is_broken =
        !kits_check(&run->arena, &batch->kits, &batch->program, &run->diagnostic);
    return !run->table_is_broken || batch->action->lists_bad_rows;
}

/* The kits by enemies on a workbook's second sheet. NULL unless the run writes answers for kits to
 * a workbook. The batch has its layout. */
static const struct grid_style *grid_style_of(struct arena *arena, const struct batch *batch) {
    const struct layout *layout = &batch->layout;
    if (batch->request->format != FORMAT_XLSX || batch->kits.count == 0 ||
        batch->action->result_columns[0] != &answer_columns)
        return NULL;
    int keys = 1 + layout->shown_axes;
    struct span *names = ARENA_NEW(arena, struct span, keys + batch->kits.count);
    names[0] = layout->label_cell < 0
                   ? span_of("enemy")
                   : layout->headings[layout_slot(layout, layout->label_cell)].name;
    for (int i = 1; i < keys; i++)
        names[i] = batch->request->axes[i - 1].label;
    for (int i = 0; i < batch->kits.count; i++) {
        struct span name = batch->kits.items[i].name;
        names[keys + i] = name.length != 0 ? name : span_of("answer");
    }
    bool hidden =
        layout->label_cell >= 0 && layout->headings[layout_slot(layout, layout->label_cell)].hidden;
    return ARENA_COPY(arena, struct grid_style,
                      (&(struct grid_style){names, keys, batch->kits.count, hidden}), 1);
}

static bool open_sink(struct run *run) {
    struct batch *batch = &run->batch;
    const struct action *action = batch->action;
    if (!layout_make(&run->arena, run->source.first, &batch->program, action->result_columns,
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

static enum kind first_kind(const struct run *run) {
    for (enum kind kind = 0; kind < KIND_NONE; kind++)
        if (run->source.first->kinds >> kind & 1)
            return kind;
    return request_kind(&run->request);
}

/* A result file holds what such a formula gave, so that it would be applied twice. */
static void warn_of_repeats(struct run *run) {
    const struct program *program = &run->batch.program;
    const struct sheet *sheet = run->source.first;
    for (int i = 0; i < program->computed_count && sheet_result_cell(sheet, "status") >= 0; i++) {
        enum column column = program->computed[i].column;
        for (int slot = 0; slot < program->slot_count; slot++) {
            const struct slot *read = &program->slots[slot];
            if (read->table != TABLE_ROW || read->column != column || !(read->depends & ON_ROW) ||
                (read->depends & ON_POINT))
                continue;
            diagnostic_start(&run->notes, SEVERITY_WARNING, sheet->name, 0);
            text_printf(&run->notes.text,
                        "column %s: in a result file it may already hold what its --let gave; if "
                        "so, leave that out\n",
                        column_name(column));
        }
    }
}

/* What a run says of its tables and formulas before the first row. */
static void run_write_notes(struct run *run) {
    struct kits *kits = &run->batch.kits;
    struct input *inputs[ROLE_COUNT] = {
        [ROLE_SKILLS] = kits->skills.sheet ? &kits->skills.input : NULL,
        [ROLE_ENEMY_SKILLS] = kits->enemy_skills.sheet ? &kits->enemy_skills.input : NULL,
        [ROLE_KITS] = kits->heroes.sheet ? &kits->heroes.input : NULL};
    inputs[run->request.skills ? ROLE_ENEMIES : ROLE_SCENARIOS] = &run->source.input;
    tables_write_notes(&run->arena, &run->request, inputs, &run->notes);
    warn_of_repeats(run);
    enum kind kind = request_kind(&run->request);
    batch_warn_of_kinds(&run->arena, &run->batch,
                        kind == KIND_NONE ? run->source.first->kinds : 1U << kind, &run->notes);
    if (!run->request.skills)
        return;
    kits_write_notes(kits, &run->notes);
    if (run->batch.action->lists_bad_rows && first_kind(run) != KIND_NONE)
        run->totals.bad_skills = kits_list_bad_skills(&run->arena, kits, &run->batch.program,
                                                      first_kind(run), &run->notes);
}

/* Leaves the source and the sink open. `run` is zeroed but for its request, action and arenas. */
static bool run_prepare(struct run *run) {
    const struct request *request = &run->request;
    if ((request->skills && !read_table(run, &run->batch.kits.skills, ROLE_SKILLS)) ||
        (request->kits && !read_table(run, &run->batch.kits.heroes, ROLE_KITS)) ||
        (request->enemy_skills &&
         !read_table(run, &run->batch.kits.enemy_skills, ROLE_ENEMY_SKILLS)) ||
        !further_tables_read(&run->further, &run->arena, &run->batch, &run->out.text, &run->notes,
                             &run->diagnostic) ||
        !open_source(run) ||
        !in_place_check_request(request, run->batch.action->result_columns[0] != NULL,
                                &run->diagnostic))
        return false;
    choose_notation(run);
    program_prepare(&run->batch.program, &run->arena, &run->scratch);
    if ((request->skills && !make_kits(run)) || !check_axes(run) ||
        !source_start(&run->source, &run->diagnostic))
        return false;
    run->source.wants_bom |= run->further.wants_bom ||
                             input_wants_bom(&run->batch.kits.skills.input) ||
                             input_wants_bom(&run->batch.kits.enemy_skills.input) ||
                             input_wants_bom(&run->batch.kits.heroes.input);
    run_write_notes(run);
    return open_sink(run);
}

static bool run_all(struct run *run) {
    if (setjmp(run->escape)) {
        fail_for_memory(&run->diagnostic);
        return report_diagnostic(&run->diagnostic);
    }
    if (!run_prepare(run))
        return report_diagnostic(&run->diagnostic);
    const struct action *action = run->batch.action;
    if (action->start)
        action->start(action->context, &run->arena, &run->batch);
    bool written = sink_start(&run->sink, &run->batch, run->source.wants_bom) &&
                   sink_write(&run->sink, &run->out, &run->notes, &run->totals) &&
                   (run->request.header_only || pool_run(&run->batch, &run->source, &run->sink));
    input_close(&run->source.input); /* the output may now take its place */
    return written && sink_finish(&run->sink, run->source.wants_bom);
}

enum exit_status batch_run(const struct request *request, const struct action *action) {
    struct run run = {.batch = {.action = action}, .request = *request};
    run.batch.request = &run.request;
    run.batch.assumed = &run.sink.log.assumed;
    run.arena.escape = run.scratch.escape = &run.escape;
    bool completed = run_all(&run);
    struct totals totals = run.sink.totals;
    bool doubtful = request->tables.strict && run.sink.log.warnings > 0;
    sink_close(&run.sink);
    source_close(&run.source);
    input_close(&run.further.input);
    input_close(&run.batch.kits.skills.input);
    input_close(&run.batch.kits.heroes.input);
    input_close(&run.batch.kits.enemy_skills.input);
    results_free(&run.out);
    diagnostics_free(&run.notes);
    text_free(&run.cell_buffer);
    arena_free(&run.arena);
    arena_free(&run.scratch);
    if (!completed || run.table_is_broken)
        return EXIT_TROUBLE;
    if (totals.failed || totals.bad_skills || doubtful)
        return EXIT_ROW_FAILED;
    return totals.unproven ? EXIT_NOT_PROVEN : EXIT_PROVEN;
}
