#include "batch/layout.h"

#include "base/words.h"
#include "import/short_names.h"

/* sheet_find_results knows these names too. */
const struct result_columns answer_columns = {
    5, {{"status", false}, {"answer", true}, {"bound", true}, {"plan", false}, {"message", false}}};

const struct result_columns outcome_columns = {
    3, {{"win_rate", true}, {"mean_time", true}, {"hp_left", true}}};
const struct result_columns margin_columns = {
    3, {{"hp_slack", true}, {"damage_needed", true}, {"naive", true}}};
const struct result_columns verdict_columns = {
    3, {{"verdict", false}, {"score", true}, {"reason", false}}};

#define PREFIX "result_"

/* The most times that the prefix is looked for. */
enum { PREFIXES_MAX = 8 };

struct builder {
    struct arena *arena;
    const struct sheet *sheet;
    struct span *keys; /* of the input's headers */
    struct layout *layout;
    struct span fresh[COLUMN_COUNT + AXES_MAX]; /* the headers of the new columns */
};

static struct span prefixed(struct arena *arena, const char *prefix, int times, const char *name) {
    size_t length = (size_t)times * strlen(prefix) + strlen(name);
    char *text = ARENA_NEW(arena, char, length + 1);
    char *end = text;
    for (int i = 0; i < times; i++)
        end = stpcpy(end, prefix);
    stpcpy(end, name);
    return (struct span){text, length};
}

/* The last cell with this header, or -1. */
static int cell_named(const struct builder *builder, struct span name) {
    struct span key = word_key(builder->arena, name);
    int cell = builder->sheet->header.count - 1;
    while (cell >= 0 && !span_equal(builder->keys[cell], key))
        cell--;
    return cell;
}

/* Looks the set up with so many prefixes. Returns how many of its columns the input has. */
static int find_set(const struct builder *builder, const struct result_columns *set, int prefixes,
                    int *cells) {
    int found = 0;
    for (int i = 0; i < set->count; i++) {
        cells[i] =
            cell_named(builder, prefixed(builder->arena, PREFIX, prefixes, set->columns[i].name));
        found += cells[i] >= 0;
    }
    return found;
}

/* Finds the whole set under its longest prefix, or else the shortest prefix that is free, with -1
 * in all `cells`. Returns the number of prefixes. */
static int place_set(const struct builder *builder, const struct result_columns *set, int *cells) {
    for (int prefixes = PREFIXES_MAX; prefixes >= 0; prefixes--)
        if (find_set(builder, set, prefixes, cells) == set->count)
            return prefixes;
    int prefixes = 0;
    while (find_set(builder, set, prefixes, cells) != 0)
        prefixes++;
    return prefixes;
}

static int bound_cell(const struct builder *builder, enum column column, int otherwise) {
    int cell = sheet_cell_of(builder->sheet, column);
    return cell >= 0 ? cell : otherwise;
}

static void find_results(struct builder *builder) {
    struct layout *layout = builder->layout;
    int cells[RESULT_COLUMNS_MAX];
    place_set(builder, &answer_columns, cells);
    layout->new_from = builder->sheet->header.count;
    for (int i = 0; i < answer_columns.count && cells[i] >= 0; i++)
        if (cells[i] < layout->new_from)
            layout->new_from = cells[i];
    layout->message_cell = cells[RESULT_MESSAGE];
    /* A plan that the user wrote comes without the other result columns. */
    for (int prefixes = PREFIXES_MAX; prefixes >= 0 && cells[RESULT_PLAN] < 0; prefixes--)
        find_set(builder, &answer_columns, prefixes, cells);
    layout->plan_cell = bound_cell(builder, COLUMN_PLAN, cells[RESULT_PLAN]);
    layout->answer_cell = bound_cell(builder, COLUMN_ANSWER, cells[RESULT_ANSWER]);
}

static int likely_label(struct arena *arena, const struct sheet *sheet, int count) {
    static const char *const best_first[] = {"name enemy scenario monster 이름", "id", NULL};
    for (size_t i = 0; i < sizeof best_first / sizeof *best_first; i++)
        for (int cell = 0; cell < count; cell++)
            if (sheet->binding.meanings[cell].column == COLUMN_NONE &&
                (best_first[i] ? is_among(word_key(arena, sheet->header.cells[cell]), best_first[i])
                               : cell == 0))
                return cell;
    return -1;
}

bool label_find(struct arena *arena, const struct sheet *sheet, const char *label, int count,
                int *cell, struct diagnostic *diagnostic) {
    if (!label) {
        *cell = likely_label(arena, sheet, count);
        return true;
    }
    struct span key = word_key(arena, span_of(label));
    for (*cell = 0; *cell < sheet->header.count; ++*cell)
        if (span_equal(key, word_key(arena, sheet->header.cells[*cell])))
            return true;
    fail(diagnostic, "--label names the header %s, which is not there", quote(span_of(label)).text);
    return diagnostic_at(diagnostic, sheet->name, sheet->header.line);
}

/* Until all new columns are known, one of them is told by a slot below -1. */
static int cell_or_new(struct builder *builder, int cell, struct span name) {
    if (cell >= 0)
        return cell;
    builder->fresh[builder->layout->new_count] = name;
    return -2 - builder->layout->new_count++;
}

static int final_slot(const struct layout *layout, int slot) {
    return slot < -1 ? layout->new_from - 2 - slot : layout_slot(layout, slot);
}

/* Under --skills a setting is the kit's, so it must not overwrite an enemy's own `damage` or
 * `mana`. It then shows as `kit_mana`. One that an earlier run added, after `kit`, is not the
 * enemy's. In a duel it would be read back as the enemy's, so there it always has the prefix. */
static struct span name_for_kit(const struct builder *builder, enum column column) {
    struct span name = span_of(column_name(column));
    int cell = cell_named(builder, name);
    bool added = builder->layout->message_cell >= 0 && cell > bound_cell(builder, COLUMN_KIT, cell);
    struct span other = prefixed(builder->arena, "kit_", 1, column_name(column));
    if (kinds_read(builder->sheet->kinds, COLUMN_ENEMY_DAMAGE))
        return other;
    return (cell < 0 || added) && cell_named(builder, other) < 0 ? name : other;
}

static void place_column(struct builder *builder, const struct request *request,
                         enum column column) {
    struct layout *layout = builder->layout;
    if (layout->column_slots[column] != -1 || builder->sheet->binding.places[column].numbered)
        return;
    struct span name = span_of(column_name(column));
    int cell = sheet_cell_of(builder->sheet, column);
    if (column == COLUMN_PLAN || column == COLUMN_ANSWER)
        cell = column == COLUMN_PLAN ? layout->plan_cell : layout->answer_cell;
    if (request->skills && column_is_of_kit(column)) {
        name = name_for_kit(builder, column);
        cell = cell_named(builder, name);
    }
    layout->column_slots[column] = cell_or_new(builder, cell, name);
}

/* A varied cell of the row itself shows in its own place. */
static int cell_of_axis(const struct builder *builder, const struct program *program, int axis) {
    for (int i = 0; i < program->varied_count; i++)
        if (program->varied[i].axis == axis && program->varied[i].table == TABLE_ROW)
            return program->varied[i].cell;
    return cell_named(builder, program->request->axes[axis].label);
}

static void place_new_columns(struct builder *builder, const struct program *program) {
    const struct request *request = program->request;
    struct layout *layout = builder->layout;
    for (enum column column = 0; column < COLUMN_NONE; column++)
        layout->column_slots[column] = -1;
    if (request->skills)
        place_column(builder, request, COLUMN_KIT);
    for (int i = 0; i < request->setting_count; i++)
        place_column(builder, request, request->set_in_order[i]);
    for (int i = 0; i < AXES_MAX; i++)
        layout->axis_slots[i] = -1;
    for (int i = 0; i < layout->shown_axes; i++) {
        const struct axis *axis = &request->axes[i];
        bool whole = axis_is_column(axis);
        if (whole ||
            (axis->column != COLUMN_NONE && !column_is_of_skill_table(request, axis->column)))
            place_column(builder, request, axis->column);
        if (!whole)
            layout->axis_slots[i] =
                cell_or_new(builder, cell_of_axis(builder, program, i), axis->label);
    }
    for (int i = 0; i < program->computed_count; i++)
        place_column(builder, request, program->computed[i].column);
    for (enum column column = 0; column < COLUMN_NONE; column++)
        layout->column_slots[column] = final_slot(layout, layout->column_slots[column]);
    for (int i = 0; i < request->axis_count; i++)
        layout->axis_slots[i] = final_slot(layout, layout->axis_slots[i]);
}

static void place_added(struct builder *builder, const struct result_columns *set, int *slots) {
    struct layout *layout = builder->layout;
    int prefixes = place_set(builder, set, slots);
    for (int i = 0; i < set->count; i++) {
        slots[i] = slots[i] >= 0 ? layout_slot(layout, slots[i]) : layout->count++;
        struct heading *heading = &layout->headings[slots[i]];
        heading->key = prefixed(builder->arena, PREFIX, prefixes, set->columns[i].name);
        if (heading->name.length == 0)
            heading->name = heading->key;
        heading->numeric = set->columns[i].numeric;
    }
}

static void find_slots(const struct builder *builder, const struct result_columns *set,
                       int *slots) {
    place_set(builder, set, slots);
    for (int i = 0; i < set->count; i++)
        slots[i] = layout_slot(builder->layout, slots[i]);
}

static void empty_set(const struct result_columns *set, const int *slots, struct span *cells) {
    for (int i = 0; i < set->count && slots[i] >= 0; i++)
        cells[slots[i]] = span_of("");
}

void layout_empty_stale(const struct layout *layout, struct span *cells) {
    if (!layout->replaces_results)
        return;
    /* Before the results, they are the user's own figures. */
    if (layout->outcome_slots[0] > layout_slot(layout, layout->message_cell))
        empty_set(&outcome_columns, layout->outcome_slots, cells);
    empty_set(&margin_columns, layout->margin_slots, cells);
    int slot = layout->verdict_slots[VERDICT];
    /* Any other word is the user's own. */
    if (slot >= 0 && (cells[slot].length == 0 || is_among(cells[slot], "ok illegal mismatch")))
        empty_set(&verdict_columns, layout->verdict_slots, cells);
}

static void name_headings(const struct builder *builder) {
    const struct sheet *sheet = builder->sheet;
    struct layout *layout = builder->layout;
    for (int cell = 0; cell < sheet->header.count; cell++) {
        enum column column = sheet_column_of(sheet, cell);
        struct heading *heading = &layout->headings[layout_slot(layout, cell)];
        *heading =
            (struct heading){.name = header_in_result(builder->arena, sheet, cell),
                             .quantity = sheet->binding.uses[cell].as_number ||
                                         (column != COLUMN_NONE && column_is_numeric(column)),
                             .hidden = sheet->hidden && sheet->hidden[cell]};
        if (heading->name.length != sheet->header.cells[cell].length)
            heading->key = sheet->header.cells[cell];
    }
    for (int i = 0; i < layout->new_count; i++) {
        int slot = layout->new_from + i;
        layout->headings[slot] = (struct heading){
            .name = builder->fresh[i], .quantity = slot != layout->column_slots[COLUMN_KIT]};
    }
}

/* Gives each column a JSON key of its own. gcsolve's columns, which have theirs, keep them. */
static void make_keys(struct arena *arena, struct layout *layout) {
    int *order = ARENA_NEW(arena, int, layout->count);
    struct span *keys = ARENA_NEW(arena, struct span, layout->count);
    int count = 0;
    for (int own = 1; own >= 0; own--) {
        for (int slot = 0; slot < layout->count; slot++) {
            const struct heading *heading = &layout->headings[slot];
            if ((heading->key.length != 0) != own)
                continue;
            order[count] = slot;
            keys[count++] = own                    ? heading->key
                            : heading->name.length ? heading->name
                                                   : span_of("column");
        }
    }
    make_distinct(arena, keys, count, "_");
    for (int i = 0; i < count; i++)
        layout->headings[order[i]].key = keys[i];
}

bool layout_make(struct arena *arena, const struct sheet *sheet, const struct program *program,
                 const struct result_columns *const *result_columns, int shown_axes,
                 struct layout *layout, struct diagnostic *diagnostic) {
    int cells = sheet->header.count;
    struct builder builder = {.arena = arena,
                              .sheet = sheet,
                              .keys = ARENA_NEW(arena, struct span, cells),
                              .layout = layout};
    *layout = (struct layout){.shown_axes = shown_axes};
    for (int cell = 0; cell < cells; cell++)
        builder.keys[cell] = word_key(arena, sheet->header.cells[cell]);
    find_results(&builder);
    if (!label_find(arena, sheet, program->request->label, layout->new_from, &layout->label_cell,
                    diagnostic))
        return false;
    place_new_columns(&builder, program);
    layout->count = cells + layout->new_count;
    layout->headings =
        ARENA_ZERO(arena, struct heading, layout->count + RESULT_SETS_MAX * RESULT_COLUMNS_MAX);
    name_headings(&builder);
    for (int i = 0; i < RESULT_SETS_MAX; i++)
        if (result_columns[i])
            place_added(&builder, result_columns[i], layout->result_slots[i]);
    layout->replaces_results = result_columns[0] == &answer_columns && layout->message_cell >= 0;
    find_slots(&builder, &outcome_columns, layout->outcome_slots);
    find_slots(&builder, &margin_columns, layout->margin_slots);
    find_slots(&builder, &verdict_columns, layout->verdict_slots);
    make_keys(arena, layout);
    return layout->count <= COLUMNS_MAX ||
           fail(diagnostic, "the output would be past the limit of %d columns", COLUMNS_MAX);
}
