#include "sheet/record.h"

#include <stdio.h>

bool fail_for_long_cell(struct diagnostic *diagnostic) {
    return fail(diagnostic, "a cell is past the limit of %d MiB", CELL_MIB_MAX);
}

bool fail_for_long_row(struct diagnostic *diagnostic) {
    return fail(diagnostic, "the row is past the limit of %d MiB", ROW_MIB_MAX);
}

struct record record_copy(struct arena *arena, const struct record *record) {
    struct record copy = *record;
    struct span *cells = ARENA_NEW(arena, struct span, record->count);
    size_t length = 0;
    for (int i = 0; i < record->count; i++)
        length += record->cells[i].length;
    const char *bytes = ARENA_COPY(arena, char, record_cell(record, 0).bytes, length);
    for (int i = 0; i < record->count; i++) {
        cells[i] = (struct span){bytes, record->cells[i].length};
        bytes += cells[i].length;
    }
    copy.cells = cells;
    if (record->types)
        copy.types = ARENA_COPY(arena, uint8_t, record->types, record->count);
    if (record->merged)
        copy.merged = ARENA_COPY(arena, uint8_t, record->merged, record->count);
    if (record->path)
        copy.path = arena_string(arena, span_of(record->path));
    return copy;
}

struct letters column_letters(int column) {
    struct letters letters = {0};
    for (int rest = column + 1; rest > 0; rest = (rest - 1) / 26)
        letters.length++;
    for (size_t at = letters.length; at-- > 0; column = column / 26 - 1)
        letters.text[at] = (char)('A' + column % 26);
    return letters;
}

struct quoted cell_reference(const char *tab, int column, int64_t row) {
    struct quoted name;
    (void)snprintf(name.text, sizeof name.text, "%.200s!%s%s", tab, column_letters(column).text,
                   show_whole(row).text);
    return name;
}

bool record_refuse_cell(const struct record *record, int index, struct diagnostic *diagnostic) {
    struct quoted name = cell_reference(record->tab, index, record->line);
    struct quoted text = quote(record->cells[index]);
    if (record->types[index] == CELL_DATE && !span_has(record->cells[index], '-'))
        return fail(diagnostic,
                    "%s holds the time %s, not a number; type a duration in seconds, or format "
                    "the cell as text and type it again",
                    name.text, text.text);
    if (record->types[index] == CELL_DATE)
        return fail(diagnostic,
                    "%s holds the date or time %s, not a number; format the cell as text, and "
                    "type it again",
                    name.text, text.text);
    if (record->types[index] == CELL_ERROR)
        return fail(diagnostic, "%s holds the error %s; mend its formula", name.text, text.text);
    return fail(diagnostic,
                "%s holds the formula %s with no stored value; open the workbook in a spreadsheet, "
                "and save it",
                name.text, text.text);
}

static void locate_in_json(const struct record *record, int index, struct diagnostic *diagnostic) {
    if (!*record->path || index >= record->count)
        return;
    struct text path = {0};
    text_printf(&path, "%s.", record->path);
    text_add_span(&path, record->keys[index]);
    struct quoted shown = quote(text_span(&path));
    if (!strstr(diagnostic->text, shown.text))
        diagnostic_add(diagnostic, " (at %s)", shown.text);
    text_free(&path);
}

void record_locate(const struct record *record, int index, struct diagnostic *diagnostic) {
    if (!record->types || index < 0)
        return;
    if (record->path) {
        locate_in_json(record, index, diagnostic);
        return;
    }
    struct quoted name = cell_reference(record->tab, index, record->line);
    if (!strstr(diagnostic->text, name.text))
        diagnostic_add(diagnostic, " (cell %s)", name.text);
}
