#include "import/classify_row.h"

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

/* Takes the next word, or a % sign, off the front of `rest`; empty at the end. */
static struct span take_word(struct span *rest) {
    size_t start = 0;
    while (start < rest->length && (signed char)rest->bytes[start] >= 0 &&
           !is_letter(rest->bytes[start]) && rest->bytes[start] != '%')
        start++;
    size_t end = start + (start < rest->length);
    while (end < rest->length && rest->bytes[start] != '%' &&
           ((signed char)rest->bytes[end] < 0 || is_letter(rest->bytes[end])))
        end++;
    struct span word = span_cut(*rest, start, end);
    *rest = span_from(*rest, end);
    return word;
}

/* What a cell under a numeric column says, in a row that may be one of labels. */
struct label {
    bool is_one;    /* it names a type, a unit, or the column once more */
    bool forbids;   /* it holds a value, or a unit such as frames that must not go unnoticed */
    enum unit unit; /* one that changes the column's values */
};

static struct label label_of(struct arena *arena, struct span cell, enum column column) {
    struct label label = {.is_one = column_find(word_key(arena, cell)) == column,
                          .forbids = cell_starts_like_number(arena, cell)};
    bool several_words = span_has(trim(cell), ' ');
    for (struct span word; (word = take_word(&cell)).length != 0;) {
        /* Within a sentence, `min` is likelier to be a minimum. */
        bool doubtful = several_words && same_word(word, span_of("min")) && !span_starts(cell, ")");
        enum unit unit = doubtful ? UNIT_NONE : unit_find(word);
        label.forbids |= unit_is_unknowable(word);
        label.is_one |=
            unit != UNIT_NONE ||
            is_among(word,
                     "int uint integer long short byte float double decimal number "
                     "numeric num real string str text bool enum list array vector unit units");
        if (*unit_remark(unit) && unit_suits(unit, column_specs[column].measure))
            label.unit = unit;
    }
    return label;
}

static bool is_numeric_cell(const struct sheet *sheet, int cell) {
    enum column column = sheet->binding.meanings[cell].column;
    return column != COLUMN_NONE && column_is_numeric(column);
}

static bool names_kind(const struct sheet *sheet, const struct record *record) {
    enum kind kind;
    return kind_find(trim(record_cell(record, sheet_cell_of(sheet, COLUMN_KIND))), &kind);
}

static bool is_label_row(struct arena *arena, const struct sheet *sheet,
                         const struct record *record) {
    bool has_label = false;
    for (int i = 0; i < sheet->binding.count && i < record->count; i++) {
        if (!is_numeric_cell(sheet, i))
            continue;
        struct label label = label_of(arena, record->cells[i], sheet->binding.meanings[i].column);
        if (label.forbids)
            return false;
        has_label |= label.is_one;
    }
    return has_label && !names_kind(sheet, record);
}

/* Whether a cell is numbers and no prose: not `2024 balance pass`, nor a date. */
static bool holds_numbers(struct arena *arena, struct span cell) {
    if (!cell_starts_like_number(arena, cell))
        return false;
    struct span rest = number_normalise(arena, cell);
    bool numbers = !looks_like_date(rest);
    for (struct span word; (word = take_word(&rest)).length != 0;)
        numbers &= unit_find(word) != UNIT_NONE || is_among(word, "e");
    return numbers;
}

/* Below the header, one number makes a scenario, and so does an id such as #2. Above it, a title
 * such as `Version,3` has a number too, so it takes two of them, or a kind, if there can be. */
static bool holds_scenario(struct arena *arena, const struct sheet *sheet,
                           const struct record *record) {
    int possible = 0;
    int given = 0;
    for (int i = 0; i < sheet->binding.count; i++) {
        possible += is_numeric_cell(sheet, i);
        given += is_numeric_cell(sheet, i) && holds_numbers(arena, record_cell(record, i));
    }
    struct span first = trim(record->cells[0]);
    if (record->line > sheet->header.line)
        return given > 0 || (first.length > 1 && first.bytes[0] == '#' && is_digit(first.bytes[1]));
    return given > 0 && (given >= 2 || possible == 1 || names_kind(sheet, record));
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
        (record->line < sheet->data_line && is_label_row(arena, sheet, record)))
        return ROW_LABELS;
    bool title = record->line < sheet->header.line && !holds_scenario(arena, sheet, record);
    return title ? ROW_TITLE : ROW_DATA;
}

void record_learn_units(struct arena *arena, struct sheet *sheet, const struct record *record) {
    if (!is_label_row(arena, sheet, record))
        return;
    for (int i = 0; i < sheet->binding.count; i++) {
        struct meaning *meaning = &sheet->binding.meanings[i];
        if (is_numeric_cell(sheet, i) && meaning->unit == UNIT_NONE)
            meaning->unit = label_of(arena, record_cell(record, i), meaning->column).unit;
    }
}
