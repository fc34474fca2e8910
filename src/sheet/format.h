/* Writes rows of cells in each output format. */
#ifndef GCSOLVE_SHEET_FORMAT_H
#define GCSOLVE_SHEET_FORMAT_H

#include "base/text.h"

enum format { FORMAT_CSV, FORMAT_TSV, FORMAT_JSONL, FORMAT_MARKDOWN, FORMAT_TABLE };

struct heading {
    struct span name;
    struct span key; /* the name in JSON, distinct from every other; unset for `name` */
    bool numeric;    /* its cells are gcsolve's own; those that are numbers are written so */
};

struct style {
    enum format format;
    char separator;       /* of csv and tsv */
    char mark;            /* the decimal mark of gcsolve's own numbers */
    bool escape_formulas; /* in csv and tsv */
    bool terminal;        /* the bytes go to one */
    const struct heading *headings;
    int count;
};

/* The part of writing that needs no other row, so that any thread can do it. sheet/writer.h takes
 * the bytes, and does the rest. */
void format_header(struct text *text, const struct style *style);
void format_row(struct text *text, const struct style *style, const struct span *cells);

/* Whether the cell is a number as decimal_format writes one. */
bool format_is_number(struct span cell, char mark);

/* Adds a cell as CSV, in quotes if it needs them. */
void format_csv_cell(struct text *text, struct span cell, char separator);

/* The cell without the apostrophe that keeps a spreadsheet from running it as a formula. */
struct span format_unescape(struct span cell);

#endif
