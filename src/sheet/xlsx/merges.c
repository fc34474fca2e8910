#include "sheet/xlsx/merges.h"

#include <stdlib.h>

enum { RANGES_MAX = 2000000 };

static size_t range_count(const struct merges *merges) {
    return merges->ranges.length / sizeof(struct area);
}

bool merges_note(struct merges *merges, struct area range, struct diagnostic *diagnostic) {
    text_add_span(&merges->ranges, (struct span){(const char *)&range, sizeof range});
    if (merges->ranges.failed)
        return fail_for_memory(diagnostic);
    return range_count(merges) <= RANGES_MAX ||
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
    if (range_count(merges) > 0)
        qsort(merges->ranges.bytes, range_count(merges), sizeof(struct area), compare_starts);
    drop_values(merges);
    merges->next = 0;
    merges->last = 0;
}

/* A range that began in a row with no values is empty. */
static void begin_ranges(struct merges *merges, const struct record *record) {
    const struct area *ranges = (const void *)merges->ranges.bytes;
    for (; merges->next < range_count(merges) && ranges[merges->next].first <= record->line;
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
    text_free(&merges->ranges);
    text_free(&merges->row.bytes);
}
