/* Reads a CSV stream record by record. This is the one wrapper around libcsv's parser. */
#ifndef GCSOLVE_SHEET_READER_H
#define GCSOLVE_SHEET_READER_H

#include "base/arena.h"
#include "sheet/decoder.h"

#include <csv.h>

enum { CELL_MIB_MAX = 16, ROW_MIB_MAX = 32, COLUMNS_MAX = 20000 };
#define CELL_BYTES_MAX ((size_t)CELL_MIB_MAX << 20)
#define ROW_BYTES_MAX ((size_t)ROW_MIB_MAX << 20)

struct record {
    const struct span *cells; /* valid UTF-8, as typed; valid until the next read */
    int count;
    int64_t line; /* where it begins */
};

/* A cell past the end of a short record is empty. */
static inline struct span record_cell(const struct record *record, int index) {
    return index >= 0 && index < record->count ? record->cells[index] : (struct span){"", 0};
}

/* A copy that lives in the arena. */
struct record record_copy(struct arena *arena, const struct record *record);

struct reader {
    struct decoder decoder;
    char separator;
    struct text buffer; /* decoded text */
    size_t at;          /* the next byte to parse */
    size_t line_end;    /* just past the current line's last byte */
    int64_t line;
    bool line_has_quote, after_return;
    bool holding; /* the buffer still begins with the file's first byte */
    struct csv_parser parser;
    struct text bytes, cells; /* the record being read: its text, and an array of spans */
    size_t longest_cell;
    bool record_ended;
};

enum reading { READ_RECORD, READ_END, READ_FAILED };

/* `fd` stays the caller's. Call reader_close whatever this returns. */
bool reader_open(struct reader *reader, int fd, const char *encoding, struct problem *problem);

/* Goes back to the first line, to read with this separator. It can be done until reader_let_go;
 * until then all that is read stays in memory. */
void reader_rewind(struct reader *reader, char separator);
void reader_let_go(struct reader *reader);

/* Blank lines are passed over. A failure sets the problem's line. */
enum reading reader_next(struct reader *reader, struct record *record, struct problem *problem);

/* Whether reader_next would have to wait for the file. */
bool reader_is_dry(const struct reader *reader);

void reader_close(struct reader *reader);

#endif
