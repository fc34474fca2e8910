#include "batch/batch.h"

#include "base/words.h"
#include "batch/grid.h"
#include "batch/pool.h"
#include "import/named_headers.h"

/* All that a run holds, so that it can be let go of after a failure at any point. */
struct run {
    struct batch batch;
    struct arena arena;
    jmp_buf escape;
    struct input table;
    struct source source;
    struct sink sink;
    struct text out, notes; /* about the skill table */
    struct problem problem;
};

static bool read_skill_table(struct run *run) {
    const struct request *request = run->batch.request;
    if (!input_open(&run->table, &run->arena, request->skills, request, ROLE_SKILLS,
                    &run->problem) ||
        !kits_read(&run->table, &run->batch.kits, &run->problem))
        return false;
    if (run->batch.action->describe)
        run->batch.action->describe(&run->table, &run->out);
    input_close(&run->table);
    return true;
}

static bool check_names(struct run *run) {
    const struct request *request = run->batch.request;
    const struct sheet *sheets[ROLE_COUNT] = {[ROLE_SKILLS] = run->batch.kits.sheet};
    sheets[request->skills ? ROLE_ENEMIES : ROLE_SCENARIOS] = run->source.first;
    struct input *inputs[ROLE_COUNT] = {[ROLE_SKILLS] = request->skills ? &run->table : NULL};
    inputs[request->skills ? ROLE_ENEMIES : ROLE_SCENARIOS] = &run->source.input;
    tables_write_notes(&run->arena, request, inputs, &run->notes);
    kits_write_notes(&run->batch.kits, &run->notes);
    return tables_check_names(&run->arena, request, sheets, &run->problem);
}

static bool kit_has_skill(const struct kit *kit, struct span name) {
    const struct list *names = &kit->fields[COLUMN_SKILLS].list;
    for (int i = 0; i < names->count; i++)
        if (same_word(trim(names->items[i].text), name))
            return true;
    return false;
}

/* A kit without the varied skill is solved as it is, but some kit must have it. */
static bool check_axes(struct run *run) {
    const struct batch *batch = &run->batch;
    for (int i = 0; i < batch->request->axis_count && batch->kits.count > 0; i++) {
        const struct axis *axis = &batch->request->axes[i];
        bool found = axis->item.length == 0 || !column_is_of_kit(axis->column) ||
                     is_digit(axis->item.bytes[0]) ||
                     batch->kits.items->fields[COLUMN_SKILLS].origin == ORIGIN_NONE;
        for (int kit = 0; kit < batch->kits.count && !found; kit++)
            found = kit_has_skill(&batch->kits.items[kit], axis->item);
        if (!found) {
            fail(&run->problem, "--vary names the skill %s, which deals damage in no kit",
                 quote(axis->item).text);
            return problem_at(&run->problem, batch->kits.sheet->name, 0);
        }
    }
    return true;
}

/* The output is written like the first input, so that it opens in the same spreadsheet. */
static struct style style_of(struct run *run) {
    const struct request *request = run->batch.request;
    const struct sheet *sheet = run->source.first;
    char mark = sheet->notation.mark;
    if (!mark && run->batch.kits.sheet && run->batch.kits.sheet->separator == sheet->separator)
        mark = run->batch.kits.sheet->notation.mark;
    if (!mark)
        mark = sheet->separator == ';' ? ',' : '.';
    struct style style = {.separator = sheet->separator,
                          .mark = mark,
                          .headings = run->batch.layout.headings,
                          .count = run->batch.layout.count,
                          .grid = grid_style_of(&run->arena, &run->batch)};
    if (run->batch.action->headings) {
        style.headings = run->batch.action->headings;
        style.count = run->batch.action->heading_count;
    }
    return sheet_style(&run->sink.writer, request, style);
}

static bool prepare(struct run *run) {
    struct batch *batch = &run->batch;
    if ((batch->request->skills && !read_skill_table(run)) ||
        !source_open(&run->source, &run->arena, batch, &run->problem) || !check_names(run) ||
        !check_axes(run))
        return false;
    int shown_axes = batch->request->axis_count - batch->action->hides_last_axis;
    if (!layout_make(&run->arena, run->source.first, batch->request, batch->action->added,
                     shown_axes, &batch->layout, &run->problem))
        return false;
    if (!sink_open(&run->sink, batch->request, &run->problem))
        return false;
    batch->style = style_of(run);
    return true;
}

static bool run_all(struct run *run) {
    if (setjmp(run->escape)) {
        fail_for_memory(&run->problem);
        return report_problem(&run->problem);
    }
    if (!prepare(run))
        return report_problem(&run->problem);
    return sink_start(&run->sink, &run->arena, &run->batch, run->source.wants_mark) &&
           sink_write(&run->sink, &run->out, &run->notes, &(struct totals){0}) &&
           (run->batch.request->header_only || pool_run(&run->batch, &run->source, &run->sink)) &&
           sink_finish(&run->sink, run->source.wants_mark);
}

enum exit_status batch_run(const struct request *request, const struct action *action) {
    struct run run = {.batch = {.request = request, .action = action}};
    run.arena.escape = &run.escape;
    run.batch.assumed = &run.sink.digest.assumed;
    bool completed = run_all(&run);
    struct totals totals = run.sink.totals;
    bool doubtful = request->tables.strict && run.sink.digest.warnings > 0;
    sink_close(&run.sink);
    source_close(&run.source);
    input_close(&run.table);
    text_free(&run.out);
    text_free(&run.notes);
    arena_free(&run.arena);
    if (!completed)
        return EXIT_TROUBLE;
    return totals.failed || doubtful ? EXIT_ROW_FAILED
           : totals.unproven         ? EXIT_NOT_PROVEN
                                     : EXIT_PROVEN;
}
