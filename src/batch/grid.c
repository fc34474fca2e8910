#include "batch/grid.h"

const struct grid_style *grid_style_of(struct arena *arena, const struct batch *batch) {
    const struct layout *layout = &batch->layout;
    if (batch->request->format != FORMAT_XLSX || batch->kits.count == 0 ||
        batch->action->added[0] != &added_results)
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

static struct span label_of(struct worker *worker, const struct job *job) {
    if (job->label.length != 0 || job->line == 0)
        return job->label;
    text_printf(worker_draft(worker), "line %s", show_whole(job->line).text);
    return worker_keep_draft(worker);
}

void grid_write_job(struct worker *worker, const struct job *job) {
    const struct style *style = &worker->batch->style;
    const int *results = worker->batch->layout.added_slots[0];
    if (job->kit_index < 0)
        return;
    struct span cells[1 + AXES_MAX + 2] = {label_of(worker, job)};
    char values[AXES_MAX][DECIMAL_TEXT_SIZE];
    int keys = style->grid->keys;
    for (int i = 0; i < keys - 1; i++) {
        wide one = column_one(worker->batch->request->axes[i].column);
        cells[1 + i] =
            (struct span){values[i], scaled_format(values[i], job->point[i], one, style->mark)};
    }
    cells[keys] = job->cells[results[RESULT_ANSWER]];
    cells[keys + 1] = job->cells[results[RESULT_STATUS]];
    format_grid_entry(
        worker->out, style,
        &(struct grid_place){job->sheet, job->line, job->point_index, job->kit_index, job->hidden},
        cells);
}
