#include "sheet/xlsx/worksheet.h"

#include "base/words.h"
#include "sheet/xlsx/totals.h"

#include <stdlib.h>

/* ---- Merged ranges ---- */

enum { RANGES_MAX = 2000000 };

static bool merges_note(struct merges *merges, struct area range, struct diagnostic *diagnostic) {
    array_add(&merges->ranges, &range, sizeof range);
    if (merges->ranges.failed)
        return fail_for_memory(diagnostic);
    return merges->ranges.count <= RANGES_MAX ||
           fail(diagnostic, "the sheet is past the limit of %d merged ranges", RANGES_MAX);
}

static int compare_starts(const void *left, const void *right) {
    const struct area *a = left;
    const struct area *b = right;
    return a->first != b->first ? a->first - b->first : a->last - b->last;
}

static void drop_values(struct merges *merges) {
    for (; merges->width > 0; merges->width--) {
        text_free(&merges->columns[merges->width - 1].text);
        merges->columns[merges->width - 1].last = 0;
    }
}

void merges_rewind(struct merges *merges) {
    if (merges->ranges.count > 0)
        qsort(merges->ranges.items, merges->ranges.count, sizeof(struct area), compare_starts);
    drop_values(merges);
    merges->next = 0;
    merges->last = 0;
}

/* A range that began in a row with no values is empty. */
static void begin_ranges(struct merges *merges, const struct record *record) {
    const struct area *ranges = merges->ranges.items;
    for (; merges->next < merges->ranges.count && ranges[merges->next].first <= record->line;
         merges->next++) {
        struct area range = ranges[merges->next];
        if (range.left >= record->count)
            continue;
        struct carried *carried = &merges->columns[range.left];
        int cell = range.first == record->line ? range.left : -1;
        carried->text.length = 0;
        text_add_span(&carried->text, record_cell(record, cell));
        carried->type = record_type(record, cell);
        carried->first = range.first;
        carried->last = range.last;
        carried->right = range.right;
        if (range.last > merges->last)
            merges->last = range.last;
        if (range.left >= merges->width)
            merges->width = range.left + 1;
    }
}

static const uint8_t *mark_cells(struct merges *merges, const struct record *record) {
    int right = -1;
    for (int i = 0; i < record->count; i++) {
        const struct carried *carried = &merges->columns[i];
        merges->merged[i] = i <= right ? MERGED_LEFT : MERGED_NOT;
        if (record->line > carried->last)
            continue;
        right = carried->right;
        if (record->line > carried->first)
            merges->merged[i] = MERGED_UP;
    }
    return merges->merged;
}

bool merges_fill(struct merges *merges, struct record *record, struct diagnostic *diagnostic) {
    begin_ranges(merges, record);
    if (record->line > merges->last) {
        drop_values(merges);
        return true;
    }
    struct row *row = &merges->row;
    row_clear(row);
    for (int i = 0; i < record->count; i++) {
        struct carried *carried = &merges->columns[i];
        bool covered = record->line <= carried->last;
        if (!covered)
            text_free(&carried->text);
        text_add_span(&row->bytes, covered ? text_span(&carried->text) : record->cells[i]);
        row->bytes.failed |= carried->text.failed;
        if (!row_end_cell(row, i, covered ? carried->type : record_type(record, i), diagnostic))
            return false;
    }
    *record = row_finish(row, record->count, record->line);
    record->merged = mark_cells(merges, record);
    return true;
}

void merges_free(struct merges *merges) {
    drop_values(merges);
    array_free(&merges->ranges);
    text_free(&merges->row.bytes);
}

/* ---- The XML of a sheet ---- */

static bool damaged(const struct worksheet *sheet, const char *fault) {
    return package_damaged(sheet->part.package, fault);
}

/* Nearly every name in a sheet is one letter long. */
static char sole_letter(const char *name) {
    return (char)(name[0] && !name[1] ? name[0] : 0);
}

/* `size` is the attribute for a row's height or a column's width. */
static bool is_hidden(const char **attributes, const char *size) {
    return attribute_is_true(attributes, "hidden") ||
           is_among(span_of(attribute_of(attributes, size)), "0 0.0");
}

static void note_columns(struct worksheet *sheet, const char **attributes) {
    int first = index_of(span_of(attribute_of(attributes, "min"))) - 1;
    int end = index_of(span_of(attribute_of(attributes, "max")));
    if (first < 0 || !is_hidden(attributes, "width"))
        return;
    for (int i = first; i < end && i < XLSX_COLUMNS; i++)
        sheet->hidden_columns[i] = true;
}

static bool open_row(struct worksheet *sheet, const char **attributes) {
    const char *number = attribute_of(attributes, "r");
    int line = *number ? index_of(span_of(number)) : sheet->line + 1;
    if (line <= sheet->line)
        return damaged(sheet, "its rows are out of order");
    sheet->line = line;
    sheet->cell.column = -1;
    sheet->traits = (struct row_traits){.hidden = is_hidden(attributes, "ht")};
    return line <= XLSX_ROWS || fail(sheet->part.package->diagnostic,
                                     "the sheet is past the limit of %d rows", XLSX_ROWS);
}

static enum stored stored_as(const char *type) {
    switch (sole_letter(type)) {
    case 'n':
        return STORED_NUMBER;
    case 's':
        return STORED_SHARED;
    case 'b':
        return STORED_TRUTH;
    case 'e':
        return STORED_ERROR;
    case 'd':
        return STORED_DATE;
    default:
        return STORED_TEXT;
    }
}

static enum number_format format_of_style(const struct worksheet *sheet, int style) {
    return style >= 0 && (size_t)style < sheet->formats.count
               ? ((const enum number_format *)sheet->formats.items)[style]
               : SHOWN_PLAIN;
}

static bool open_cell(struct worksheet *sheet, const char **attributes) {
    const char *place = NULL;
    struct open_cell cell = {.format = format_of_style(sheet, 0)};
    for (; *attributes; attributes += 2) {
        char letter = sole_letter(attributes[0]);
        if (letter == 'r')
            place = attributes[1];
        else if (letter == 't')
            cell.stored = stored_as(attributes[1]);
        else if (letter == 's')
            cell.format = format_of_style(sheet, index_of(span_of(attributes[1])));
    }
    cell.column = place ? take_column(&place) : sheet->cell.column + 1;
    if (cell.column <= sheet->cell.column)
        return damaged(sheet, "its cells are out of order");
    sheet->cell = cell;
    sheet->in_cell = true;
    sheet->unplaced |= !place;
    sheet->value.length = sheet->formula.length = sheet->runs.text.length = sheet->runs.from = 0;
    return cell.column < XLSX_COLUMNS ||
           fail(sheet->part.package->diagnostic, "the row is past the limit of %d columns",
                XLSX_COLUMNS);
}

static void open_in_cell(struct worksheet *sheet, const char *name, const char **attributes) {
    if (sole_letter(name) == 'v') {
        sheet->cell.has_value = true;
        sheet->part.capture = &sheet->value;
    } else if (sole_letter(name) == 'f') {
        sheet->cell.has_formula = true;
        sheet->part.capture = &sheet->formula;
    } else {
        sheet->cell.has_runs |= strcmp(name, "is") == 0;
        runs_open(&sheet->runs, &sheet->part, name, attributes);
    }
}

static bool note_merge(struct worksheet *sheet, const char *reference) {
    struct area range;
    return !take_area(&reference, &range) ||
           merges_note(sheet->merges, range, sheet->part.package->diagnostic);
}

/* <worksheet><sheetData><row><c> */
enum { DATA_DEPTH = 2, ROW_DEPTH, CELL_DEPTH };

static bool on_open(void *context, const char *name, const char **attributes) {
    struct worksheet *sheet = context;
    int depth = sheet->part.depth;
    if (sheet->in_cell)
        open_in_cell(sheet, name, attributes);
    else if (depth == DATA_DEPTH)
        sheet->in_data = strcmp(name, "sheetData") == 0;
    else if (sheet->in_data && depth == CELL_DEPTH && sole_letter(name) == 'c')
        return open_cell(sheet, attributes);
    else if (sheet->in_data && depth == ROW_DEPTH)
        return strcmp(name, "row") == 0 ? open_row(sheet, attributes)
                                        : damaged(sheet, "a row is of an unknown form");
    else if (sheet->merges && strcmp(name, "mergeCell") == 0)
        return note_merge(sheet, attribute_of(attributes, "ref"));
    else if (sheet->merges && strcmp(name, "col") == 0)
        note_columns(sheet, attributes);
    return true;
}

/* Libraries cannot work formulas out. Some store no value; others store 0, and ask the spreadsheet
 * to calculate when it opens the file. */
static bool is_unsaved(const struct worksheet *sheet, struct span value) {
    const struct open_cell *cell = &sheet->cell;
    if (!cell->has_formula || cell->has_runs)
        return false;
    if (cell->stored == STORED_TEXT)
        return !cell->has_value;
    return value.length == 0 ||
           (sheet->uncalculated && cell->stored == STORED_NUMBER && span_is(value, "0"));
}

/* Adds the text of a value that is not empty. */
static bool add_value(struct worksheet *sheet, struct span value, enum cell_type *type) {
    struct text *bytes = &sheet->row.bytes;
    enum time_use time =
        sheet->cell.column < sheet->timed_count ? sheet->timed[sheet->cell.column] : TIME_NOT;
    switch (sheet->cell.stored) {
    case STORED_NUMBER:
        sheet->spelling.timed = time != TIME_NOT;
        sheet->traits.frames |=
            time == TIME_IN_SECONDS && sheet->cell.format == SHOWN_FRAMES && !span_is(value, "0");
        *type = value_write(bytes, value, sheet->cell.format, sheet->spelling);
        if (*type != CELL_ERROR) /* such as NaN */
            return true;
        break;
    case STORED_SHARED:
        if (!strings_at(&sheet->strings, index_of(value), &value))
            return damaged(sheet, "a cell's text is missing");
        break;
    case STORED_TRUTH:
        value = span_of(is_among(value, "0 false") ? "FALSE" : "TRUE");
        break;
    case STORED_ERROR:
        *type = CELL_ERROR;
        break;
    case STORED_DATE:
        *type = CELL_DATE;
        if (span_has(value, 'T') && is_digit(value.bytes[0])) {
            text_add_span(bytes, take_until(&value, 'T'));
            text_add_char(bytes, ' ');
        }
        break;
    case STORED_TEXT:
        unescape_from(&sheet->value, 0);
        value = text_span(&sheet->value);
        break;
    }
    text_add_span(bytes, value);
    return true;
}

static bool close_cell(struct worksheet *sheet) {
    struct text *bytes = &sheet->row.bytes;
    struct span value = text_span(&sheet->value);
    enum cell_type type = CELL_TEXT;
    sheet->in_cell = false;
    if (sheet->cell.stored != STORED_TEXT)
        value = trim(value);
    if (is_unsaved(sheet, value)) {
        type = CELL_UNSAVED;
        text_add_char(bytes, '=');
        text_add_span(bytes, sheet->formula.length ? text_span(&sheet->formula) : span_of("..."));
    } else if (sheet->cell.has_runs) {
        text_add_span(bytes, text_span(&sheet->runs.text));
    } else if (value.length != 0 && !add_value(sheet, value, &type)) {
        return false;
    }
    if (sheet->cell.has_formula) {
        sheet->traits.stale |= sheet->stale && type != CELL_UNSAVED;
        totals_note_formula(text_span(&sheet->formula), sheet->cell.column, sheet->line,
                            &sheet->traits);
    }
    bytes->failed |= sheet->value.failed || sheet->formula.failed || sheet->runs.text.failed;
    return row_end_cell(&sheet->row, sheet->cell.column, type, sheet->part.package->diagnostic);
}

static bool on_close(void *context, const char *name) {
    struct worksheet *sheet = context;
    int depth = sheet->part.depth + 1;
    if (sheet->in_cell && depth == CELL_DEPTH)
        return close_cell(sheet);
    if (sheet->in_cell && sheet->cell.has_runs)
        runs_close(&sheet->runs, name);
    else if (depth == ROW_DEPTH && sheet->row.count > 0)
        part_pause(&sheet->part);
    return true;
}

bool worksheet_open(struct worksheet *sheet, const struct package *package, const char *part) {
    part_close(&sheet->part);
    sheet->line = 0;
    sheet->in_data = sheet->in_cell = sheet->runs.phonetic = false;
    return part_open(&sheet->part, package, part, (struct part_hooks){on_open, on_close}, sheet);
}

enum reading worksheet_next(struct worksheet *sheet) {
    row_clear(&sheet->row);
    return !part_parse(&sheet->part) ? READ_FAILED : sheet->part.ended ? READ_END : READ_RECORD;
}

void worksheet_free(struct worksheet *sheet) {
    part_close(&sheet->part);
    strings_free(&sheet->strings);
    array_free(&sheet->formats);
    text_free(&sheet->value);
    text_free(&sheet->formula);
    text_free(&sheet->runs.text);
    text_free(&sheet->row.bytes);
}
