/* Reads a table record by record, from a CSV stream, a sheet of a workbook, or JSON. */
#ifndef GCSOLVE_SHEET_READER_H
#define GCSOLVE_SHEET_READER_H

#include "base/diagnostic_log.h"
#include "sheet/decoder.h"
#include "sheet/record.h"

struct reader;

/* One kind of file. Each hook does the work of the reader_ function of its name. */
struct record_source {
    enum reading (*next)(struct reader *reader, struct record *record,
                         struct diagnostic *diagnostic);
    void (*rewind)(struct reader *reader);
    bool (*is_dry)(const struct reader *reader);
    double (*share)(const struct reader *reader);
    void (*close)(struct reader *reader);
};

/* What is known of a JSON file once it is open. All zero for any other. */
struct json_facts {
    bool is_json;
    struct record header;     /* its keys; they are not among the records */
    const char *inner_tables; /* those that its rows hold, as a list to show; or NULL */
    const char *passed;       /* the path of a value that stands among the rows, and is none */
    int64_t repeated_line;    /* of an object that has a key twice, or 0 */
};

struct reader {
    const struct record_source *source;
    void *state;            /* the source's own */
    struct decoder decoder; /* has the file; decodes nothing of a workbook */
    bool owns_file;
    bool holding;     /* all that was read is still in memory */
    size_t at;        /* while holding, about how many bytes of text lie behind */
    int64_t line;     /* the last that was read */
    char separator;   /* of CSV */
    char mark;        /* the decimal mark for typed numbers; 0 for a point */
    const char *name; /* for messages: "stdin", "book.xlsx:Skills" */
    const char *tab;  /* the sheet of a workbook; else NULL */
    const char *tabs; /* all its sheets, as a list to show */
    bool tab_chosen;  /* the path named no sheet, and there are several */
    bool tab_passed;  /* the first visible one was passed over */
    int tab_count;
    const bool *hidden_columns; /* of a workbook, for each cell of its records; else NULL */
    const enum time_use *timed; /* per cell: a workbook's format may give it a unit of time */
    int timed_count;
    struct json_facts json;
};

struct reader_options {
    const char *encoding; /* NULL to detect it */
};

/* Opens a file, "-", "BOOK:SHEET" or "JSON:TABLE". The names live in the arena. A failure sets the
 * diagnostic's file. Call reader_close whatever this or reader_open returns. */
bool reader_open_path(struct reader *reader, struct arena *arena, const char *path,
                      struct reader_options options, struct diagnostic *diagnostic);

/* The bytes in the file of such a path: 0 if there is none, and -1 if it can be read only once. */
int64_t reader_path_size(const char *path);

static inline bool reader_path_is_stream(const char *path) {
    return reader_path_size(path) < 0;
}

/* For a source: names the reader FILE:PART, after the sheet or table that it reads. */
void reader_name_part(struct reader *reader, struct arena *arena, const char *file,
                      const char *part);

/* Opens a CSV stream whose `fd` stays the caller's. */
bool reader_open(struct reader *reader, int fd, const char *encoding,
                 struct diagnostic *diagnostic);

/* Goes back to the first line, to read with this separator. It can be done until reader_let_go;
 * until then all that is read stays in memory. */
void reader_rewind(struct reader *reader, char separator);
void reader_let_go(struct reader *reader);

/* Blank lines are passed over. A failure sets the diagnostic's line. */
static inline enum reading reader_next(struct reader *reader, struct record *record,
                                       struct diagnostic *diagnostic) {
    return reader->source->next(reader, record, diagnostic);
}

/* Whether reader_next would have to wait for the file. */
static inline bool reader_is_dry(const struct reader *reader) {
    return reader->source->is_dry(reader);
}

/* About how much of the table has been read, from 0 to 1; negative if its size is not known. */
static inline double reader_share(const struct reader *reader) {
    return reader->source ? reader->source->share(reader) : -1;
}

/* Adds lines for standard error: a sheet that was chosen among several, or JSON that is not read.
 */
void reader_write_notes(const struct reader *reader, struct diagnostics *notes);

/* Safe on a zeroed or closed reader. */
void reader_close(struct reader *reader);

/* Opens `path` for reading, or takes standard input for "-". Returns -1 on failure. */
int reader_open_file(const char *path, struct diagnostic *diagnostic);

/* The name of a path in messages. */
const char *reader_path_name(const char *path);

#endif
