/* Writes a sheet in any format, all or nothing. After a failure `failed` stays set and every call
 * does nothing, so a caller need check only writer_finish. One thread at a time may use it. */
#ifndef GCSOLVE_SHEET_WRITER_H
#define GCSOLVE_SHEET_WRITER_H

#include "base/results.h"
#include "sheet/atomic_file.h"
#include "sheet/format.h"

struct writer;

/* A row on its way to a format that needs its cells. */
struct out_row {
    const struct span *cells;
    bool is_header;
    bool hidden;                         /* in a workbook */
    const struct grid_entry *grid_entry; /* NULL for none */
};

/* The part of writing a row that any thread can do. It adds the row's text, or an out_row with
 * copies of the chosen cells. */
void rows_add(struct results *rows, const struct style *style, struct out_row row);

/* A format whose rows depend on each other. A hook that fails words the writer's diagnostic. */
struct record_sink {
    bool (*start)(struct writer *writer); /* sets the writer's state */
    bool (*add)(struct writer *writer, const struct results *rows);
    bool (*finish)(struct writer *writer);
    void (*close)(struct writer *writer); /* called if there is a state */
};

struct writer {
    struct output output;
    struct style style;
    const struct record_sink *sink; /* NULL if the bytes go out as they are */
    void *state;                    /* the sink's own */
    struct results rows;            /* from writer_row, not yet passed on */
    struct arena arena;             /* holds the chosen columns */
    bool started, has_bom;
    bool drops_rows;    /* writer_row does nothing */
    int64_t lost_cells; /* too long for a workbook. Plans are not counted: they can be made again */
    struct quoted first_lost; /* where the first of them is */
    bool failed;
    struct diagnostic diagnostic;
};

/* `path` is NULL or "-" for standard output. Call writer_close in any case. */
void writer_open(struct writer *writer, const char *path);

/* Narrows a style to the columns of `names`, a list with commas. */
void writer_choose_columns(struct writer *writer, struct style *style, const char *names);

/* Gives the output a byte order mark. After the start, only a file can still get one. */
void writer_add_bom(struct writer *writer);

/* Begins the sheet. The style's headings must outlive the writer. */
void writer_start(struct writer *writer, struct style style, bool header);

/* Takes one cell for each heading. */
void writer_row(struct writer *writer, const struct span *cells);

/* Takes whole rows from rows_add; or any text, if no sheet was begun. */
void writer_add(struct writer *writer, const struct results *rows);

/* Completes the output, and puts a file in its place. False if anything has failed. */
bool writer_finish(struct writer *writer);

/* Drops a file that was not finished. Safe on a zeroed writer. */
void writer_close(struct writer *writer);

/* Aligns the rows of the `table` format. The first thousand rows set the widths, so that memory
 * does not grow with the file; a later, wider cell widens its column from there on. */
extern const struct record_sink text_table_sink;

/* An .xlsx workbook as a sink of records. Rows wait in the temporary folder, not in memory. */
extern const struct record_sink xlsx_sink;

#endif
