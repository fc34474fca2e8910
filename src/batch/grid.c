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

const struct grid_entry *grid_entry_of(struct worker *worker, const struct job *job) {
    struct arena *arena = worker->work.keep;
    const struct style *style = &worker->batch->style;
    const int *slots = worker->batch->layout.added_slots[0];
    struct span *keys = ARENA_NEW(arena, struct span, style->grid->keys);
    keys[0] = label_of(worker, job);
    for (int axis = 0; axis < style->grid->keys - 1; axis++) {
        char *value = ARENA_NEW(arena, char, DECIMAL_TEXT_SIZE);
        wide one = column_one(worker->batch->request->axes[axis].column);
        keys[1 + axis] =
            (struct span){value, scaled_format(value, job->point[axis], one, style->mark)};
    }
    struct grid_entry entry = {.table = job->sheet,
                               .line = job->line,
                               .point = job->point_index,
                               .kit = job->kit_index,
                               .hidden = job->hidden,
                               .keys = keys,
                               .answer = job->cells[slots[RESULT_ANSWER]],
                               .status = job->cells[slots[RESULT_STATUS]]};
    return ARENA_COPY(arena, struct grid_entry, &entry, 1);
}
