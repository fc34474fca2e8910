#include "batch/sorting.h"

#include "base/words.h"
#include "columns/number.h"

bool cell_starts_like_number(struct arena *arena, struct span cell) {
    struct span text = number_normalise(arena, cell);
    size_t at = 0;
    while (at < text.length && span_has(span_of("[({-+., "), text.bytes[at]))
        at++;
    return at < text.length && is_digit(text.bytes[at]);
}

bool record_is_empty(const struct record *record) {
    for (int i = 0; i < record->count; i++) {
        struct span cell = trim(record->cells[i]);
        if (!number_is_blank(cell) && !span_is(cell, "–"))
            return false;
    }
    return true;
}

bool record_is_comment(const struct record *record) {
    struct span first = trim(record->cells[0]);
    bool spreadsheet_error = first.length > 2 && first.bytes[1] >= 'A' && first.bytes[1] <= 'Z' &&
                             is_among(first, "#REF! #N/A #NAME? #VALUE! #DIV/0! #NUM! #NULL!");
    return (span_starts(first, "#") && !spreadsheet_error) || span_starts(first, "//") ||
           span_starts(first, "```");
}

/* Whether a cell under a numeric column is a type, a unit, or the column's name once more. */
static bool is_label(struct arena *arena, struct span cell, enum column column, enum unit *unit) {
    struct span word = word_key(arena, cell);
    if (span_starts(word, "(") || span_starts(word, "["))
        word = span_cut(word, 1, word.length - 1);
    *unit = unit_find(word);
    if (*unit != UNIT_NONE || column_find(word) == column)
        return true;
    size_t letters = 0;
    while (letters < word.length && is_letter(word.bytes[letters]))
        letters++;
    return is_among(span_cut(word, 0, letters),
                    "int uint integer long short byte float double decimal number numeric num real "
                    "string str text bool enum list array vector repeated unit units");
}

static bool is_label_row(struct arena *arena, const struct sheet *sheet,
                         const struct record *record, struct meaning *learn) {
    int labels = 0;
    for (int i = 0; i < sheet->binding.count; i++) {
        enum column column = sheet->binding.meanings[i].column;
        struct span cell = record_cell(record, i);
        enum unit unit;
        if (column == COLUMN_NONE || !column_is_numeric(column) ||
            number_is_blank(number_normalise(arena, cell)))
            continue;
        if (!is_label(arena, cell, column, &unit))
            return false;
        if (learn && learn[i].unit == UNIT_NONE && *unit_remark(unit) &&
            unit_suits(unit, column_specs[column].measure))
            learn[i].unit = unit;
        labels++;
    }
    return labels > 0;
}

/* How many of `hp`, `damage` and `time` the row gives numbers for, out of those that it could. */
static int numbers_given(struct arena *arena, const struct sheet *sheet,
                         const struct record *record, int *possible) {
    static const enum column telling[] = {COLUMN_HP, COLUMN_DAMAGE, COLUMN_TIME};
    int given = 0;
    *possible = 0;
    for (size_t i = 0; i < sizeof telling / sizeof *telling; i++) {
        const struct place *place = &sheet->binding.places[telling[i]];
        *possible += place->count > 0;
        given += place->count > 0 &&
                 cell_starts_like_number(arena, record_cell(record, place->cells[0]));
    }
    return given;
}

/* A title such as `Version,3` has a number too, so a row above the header needs more than that. */
static bool holds_scenario(struct arena *arena, const struct sheet *sheet,
                           const struct record *record) {
    const struct place *kinds = &sheet->binding.places[COLUMN_KIND];
    enum kind kind;
    int possible;
    int given = numbers_given(arena, sheet, record, &possible);
    if (record->line > sheet->header.line || given == 0)
        return given > 0;
    return given >= 2 || possible == 1 ||
           (kinds->count > 0 && kind_find(trim(record_cell(record, kinds->cells[0])), &kind));
}

static bool repeats_header(const struct sheet *sheet, const struct record *record) {
    for (int i = 0; i < sheet->header.count; i++)
        if (!span_equal(trim(record_cell(record, i)), trim(sheet->header.cells[i])))
            return false;
    return record->count == sheet->header.count;
}

enum row_sort record_sort(struct arena *arena, const struct sheet *sheet,
                          const struct record *record) {
    if (record->line == sheet->header.line ||
        (record->line == 1 && span_starts(record->cells[0], "sep=")))
        return ROW_HEADER;
    if (record_is_empty(record))
        return ROW_EMPTY;
    if (record_is_comment(record))
        return holds_scenario(arena, sheet, record) ? ROW_DATA : ROW_COMMENT;
    if (repeats_header(sheet, record) ||
        (record->line < sheet->data_line && is_label_row(arena, sheet, record, NULL)))
        return ROW_LABELS;
    bool title = record->line < sheet->header.line && !holds_scenario(arena, sheet, record);
    return title ? ROW_TITLE : ROW_DATA;
}

void record_learn_units(struct arena *arena, struct sheet *sheet, const struct record *record) {
    if (is_label_row(arena, sheet, record, NULL))
        is_label_row(arena, sheet, record, sheet->binding.meanings);
}
