/* The output formats, and the writing of those in which a row needs no other row. */
#ifndef GCSOLVE_SHEET_FORMAT_H
#define GCSOLVE_SHEET_FORMAT_H

#include "base/results.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum format { FORMAT_CSV, FORMAT_TSV, FORMAT_JSONL, FORMAT_MARKDOWN, FORMAT_TABLE, FORMAT_XLSX };

struct heading {
    struct span name;
    struct span key; /* the name in JSON, distinct from every other; unset for `name` */
    bool numeric;    /* its cells are gcsolve's own; those that are numbers are written so */
    bool quantity;   /* it is read as numbers, so 1.50 need not keep its spelling */
    bool hidden;     /* in a workbook */
};

static inline struct span heading_key(const struct heading *heading) {
    return heading->key.bytes ? heading->key : heading->name;
}

/* The second sheet of a workbook. Its first columns say what a row is about; then each kit has one.
 */
struct grid_style {
    const struct span *names;
    int keys, kits;
    bool hides_label; /* the first key */
};

/* A job's answer in that sheet. Entries that differ only in `kit` share a row. Those of one line
 * must come together. */
struct grid_entry {
    const void *table;
    int64_t line, point;
    int kit;
    bool hidden;
    const struct span *keys;
    struct span answer, status;
};

/* The entry with its cells copied into `results`. */
struct grid_entry grid_entry_keep(struct results *results, const struct grid_style *style,
                                  struct grid_entry entry);

struct style {
    enum format format;
    char separator;       /* of csv and tsv */
    char mark;            /* the decimal mark of gcsolve's own numbers */
    bool escape_formulas; /* in csv and tsv */
    bool terminal;        /* the bytes go to one */
    const struct heading *headings;
    int count;
    const int *picks;              /* per heading, its cell in a row; NULL for all, in order */
    const struct grid_style *grid; /* NULL for none */
};

/* Whether rows depend on each other, as in a table's widths or a workbook. */
static inline bool format_needs_cells(enum format format) {
    return format == FORMAT_TABLE || format == FORMAT_XLSX;
}

/* For the other formats. Any thread may call them. */
void format_header(struct text *text, const struct style *style);
void format_row(struct text *text, const struct style *style, const struct span *cells);

/* The format that an output's name implies. `path` may be NULL. */
enum format format_of_path(const char *path);

/* Whether the cell is a number as decimal_format writes one. */
bool format_is_number(struct span cell, char mark);

/* Adds a cell as CSV, in quotes if it needs them. */
void format_csv_cell(struct text *text, struct span cell, char separator);

/* The cell without the apostrophe that keeps a spreadsheet from running it as a formula. */
struct span format_unescape(struct span cell);

#endif
