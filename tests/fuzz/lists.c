/* Any text as a list of numbers: in a cell, as a setting, and as a sweep. The first byte is no part
 * of it, but chooses the column and the file's notation. */
#include "columns/axis.h"
#include "columns/write_cell.h"
#include "fuzz/fuzz.h"

struct values {
    decimal *items;
    int count; /* 0 if the cell is blank or wrong */
};

static struct values read_values(struct arena *arena, struct field field, enum column column,
                                 struct shape shape) {
    struct diagnostic diagnostic = {0};
    struct reading_row row = {.arena = arena, .diagnostic = &diagnostic};
    if (field_is_blank(arena, &field))
        return (struct values){0};
    struct list list;
    bool valid = field_split(&row, &field, column, shape, &list) == SPLIT_OK;
    require(!valid || (list.count >= 1 && list.count <= LIST_MAX));
    struct values values = {ARENA_NEW(arena, decimal, valid ? list.count : 0), 0};
    for (; valid && values.count < list.count; values.count++)
        valid = field_value(&row, column, list.items[values.count], field.notation.mark,
                            &values.items[values.count]);
    if (valid)
        return values;
    require_worded(&diagnostic);
    return (struct values){0};
}

/* One empty item is a blank cell. */
static void require_same(struct values found, struct values wanted) {
    if (found.count == 0 && wanted.count == 1 && wanted.items[0] == NO_VALUE)
        return;
    require(found.count == wanted.count);
    for (int i = 0; i < wanted.count; i++)
        require(found.items[i] == wanted.items[i]);
}

/* A file whose mark is unsettled gets a point, written so that it cannot be mistaken. */
static struct cell_style style_for(struct notation notation) {
    return (struct cell_style){notation.mark == ',' ? ',' : '.', notation.mark != 0, UNIT_NONE};
}

static void require_round_trip(struct arena *arena, struct values values, enum column column,
                               struct notation notation) {
    struct text text = {0};
    for (int i = 0; i < values.count; i++) {
        text_add(&text, i > 0 ? "|" : "");
        if (values.items[i] != NO_VALUE)
            cell_write_value(&text, column, values.items[i], style_for(notation));
    }
    struct field written = field_of(kept(arena, &text), notation);
    require_same(read_values(arena, written, column, (struct shape){0}), values);
}

static void try_cell(struct arena *arena, struct field field, enum column column) {
    static const struct shape shapes[] = {{0, false}, {1, false}, {2, true}, {3, true}};
    struct values quick = {0};
    quick.count = field_plain_values(arena, &field, column, &quick.items);
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
        struct values values = read_values(arena, field, column, shapes[i]);
        if (quick.count > 0)
            require_same(values, quick);
        if (values.count > 0)
            require_round_trip(arena, values, column, field.notation);
    }
}

/* A setting is copied into the result file, where it must mean the same. */
static void try_setting(struct arena *arena, struct span setting, enum column column,
                        struct notation notation) {
    struct values values =
        read_values(arena, field_of(setting, command_line_notation), column, (struct shape){0});
    struct text text = {0};
    cell_write_setting(&text, arena, column, setting, style_for(notation));
    struct field written = field_of(kept(arena, &text), notation);
    if (values.count > 0)
        require_same(read_values(arena, written, column, (struct shape){0}), values);
}

static void try_axis(struct arena *arena, struct span input) {
    char *string = ARENA_ZERO(arena, char, input.length + 1);
    memcpy(string, input.bytes, input.length);
    struct axis axis;
    struct diagnostic diagnostic = {0};
    if (!axis_read(arena, string, &axis, &diagnostic)) {
        require_worded(&diagnostic);
        return;
    }
    require(axis.count >= 1 && column_is_numeric(axis.column));
    decimal last = axis_value(&axis, axis.count - 1);
    if (axis.column == COLUMN_NONE) /* a variable has the range of a total */
        require(last >= -DECIMAL_TOTAL_MAX && last <= DECIMAL_TOTAL_MAX);
    else
        require(last == NO_LIMIT || (last >= RESIST_MIN && last <= DECIMAL_VALUE_MAX));
}

void fuzz_lists(struct arena *arena, struct span input) {
    static const struct notation notations[] = {
        {.mark = '.', .commas = COMMAS_LIST},    {.mark = '.', .commas = COMMAS_DOUBTFUL},
        {.mark = ',', .commas = COMMAS_DECIMAL}, {.mark = 0, .commas = COMMAS_DOUBTFUL},
        {.mark = '.', .commas = COMMAS_GROUP},   {.mark = 0, .commas = COMMAS_DECIMAL}};
    static const enum column columns[] = {COLUMN_HP,     COLUMN_USES,     COLUMN_CAST,
                                          COLUMN_RESIST, COLUMN_ACCURACY, COLUMN_CRIT_DAMAGE,
                                          COLUMN_BUFF};
    if (input.length == 0)
        return;
    unsigned choice = (unsigned char)input.bytes[0];
    struct notation notation = notations[choice % (sizeof notations / sizeof *notations)];
    enum column column = columns[choice / 4 % (sizeof columns / sizeof *columns)];
    struct span text = span_from(input, 1);
    try_cell(arena, field_of(as_cell(text), notation), column);
    try_setting(arena, as_cell(text), column, notation);
    try_axis(arena, text);
}
