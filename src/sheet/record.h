/* A row of cells, whatever kind of file it came from. */
#ifndef GCSOLVE_SHEET_RECORD_H
#define GCSOLVE_SHEET_RECORD_H

#include "base/arena.h"
#include "base/diagnostic.h"

enum { CELL_MIB_MAX = 16, ROW_MIB_MAX = 32, COLUMNS_MAX = 20000 };
#define CELL_BYTES_MAX ((size_t)CELL_MIB_MAX << 20)
#define ROW_BYTES_MAX ((size_t)ROW_MIB_MAX << 20)

/* What a workbook or JSON knows of a cell beyond its text. */
enum cell_type {
    CELL_TEXT,
    CELL_NUMBER,
    CELL_DATE,    /* or a time of day; the text is ISO 8601 */
    CELL_ERROR,   /* such as #DIV/0! */
    CELL_UNSAVED, /* a formula with no stored value; the text is the formula */
};

/* How a cell belongs to a merged range that begins in another. */
enum merged { MERGED_NOT, MERGED_UP /* it repeats the range's value */, MERGED_LEFT /* empty */ };

/* Whether a column is read as a length of time. A formula may give it any scale. */
enum time_use { TIME_NOT, TIME_IN_FORMULA, TIME_IN_SECONDS };

/* What a workbook knows of a row beyond its cells. */
struct row_traits {
    bool hidden;
    bool stale;  /* it has a formula's value, which the workbook does not vouch for */
    bool sums;   /* a formula sums up the cells above it */
    bool frames; /* a time that is read as seconds is formatted as frames or ticks */
    int totals_from, totals_to; /* these cells, without the last, are declared to be totals */
};

struct record {
    const struct span *cells; /* valid UTF-8, as typed, end to end; valid until the next read */
    int count;
    int64_t line;          /* where it begins, or its row in a workbook or a JSON document */
    const uint8_t *types;  /* an enum cell_type for each cell; NULL for CSV */
    const char *tab;       /* the name of its sheet, if from a workbook */
    const uint8_t *merged; /* an enum merged for each cell; NULL if no range meets the row */
    struct row_traits traits;
    const char *path;        /* in JSON, to its object: "enemies[2]", or ""; else NULL */
    const struct span *keys; /* in JSON, the path from there to each cell */
};

enum reading { READ_RECORD, READ_END, READ_FAILED };

/* A cell past the end of a short record is empty. */
static inline struct span record_cell(const struct record *record, int index) {
    return index >= 0 && index < record->count ? record->cells[index] : (struct span){"", 0};
}

static inline enum cell_type record_type(const struct record *record, int index) {
    return record->types && index >= 0 && index < record->count ? record->types[index] : CELL_TEXT;
}

static inline enum merged record_merged(const struct record *record, int index) {
    return record->merged && index >= 0 && index < record->count ? record->merged[index]
                                                                 : MERGED_NOT;
}

/* These say that a cell is past CELL_BYTES_MAX, or a row past ROW_BYTES_MAX, and return false. */
bool fail_for_long_cell(struct diagnostic *diagnostic);
bool fail_for_long_row(struct diagnostic *diagnostic);

/* A copy that lives in the arena. */
struct record record_copy(struct arena *arena, const struct record *record);

/* The slow path of record_check_cell. */
bool record_refuse_cell(const struct record *record, int index, struct diagnostic *diagnostic);

/* Whether a cell has a value to read. Its text alone does not tell: the time 1:30 is also a chain
 * of two hits. The diagnostic names the cell; the caller adds the column, file and line. */
static inline bool record_check_cell(const struct record *record, int index, bool as_number,
                                     struct diagnostic *diagnostic) {
    return record_type(record, index) < (as_number ? CELL_DATE : CELL_ERROR) ||
           record_refuse_cell(record, index, diagnostic);
}

/* Ends a diagnostic's text with "(cell Skills!C7)" or "(at enemies[2].hp)", unless it is CSV. */
void record_locate(const struct record *record, int index, struct diagnostic *diagnostic);

/* A, B ... Z, AA: a spreadsheet's name for a column, which counts from 0. */
struct letters {
    char text[8];
    size_t length;
};
struct letters column_letters(int column);

/* A cell as a spreadsheet's formulas name it. `column` counts from 0, and `row` from 1. */
struct quoted cell_reference(const char *tab, int column, int64_t row);

#endif
