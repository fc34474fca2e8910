/* libcsv has one mode for a whole file, and neither suits sheets: the strict one stops at a stray
 * quote, as in `5" nail`, and the lax one lets an open quote swallow rows. So the mode is set for
 * each cell. One that opens with a quote is read strictly, with blanks allowed around the quotes;
 * in any other, quotes and blanks are plain text. A line is fed at a time, to count them. */
#include "sheet/csv_read.h"

#include "base/array.h"
#include "system/system.h"

#include <csv.h>
#include <stdlib.h>
#include <unistd.h>

enum { END_OF_FILE_MARK = 0x1a, NEVER_IN_UTF8 = 0xff };

struct csv {
    struct reader *reader; /* whose `at` is the next byte to parse */
    struct text buffer;    /* decoded text */
    size_t line_end;       /* just past the current line's last byte */
    bool line_has_quote, after_return;
    struct csv_parser parser;
    struct text bytes;  /* of the record being read */
    struct array cells; /* its spans */
    size_t longest_cell;
    bool record_ended;
};

static void on_cell(void *bytes, size_t length, void *context) {
    struct csv *csv = context;
    struct span cell = {bytes, length};
    if (csv->cells.count > COLUMNS_MAX)
        return;
    if (length > csv->longest_cell)
        csv->longest_cell = length;
    text_add_span(&csv->bytes, cell);
    array_add(&csv->cells, &cell, sizeof cell);
}

static void on_record(int terminator, void *context) {
    (void)terminator;
    ((struct csv *)context)->record_ended = true;
}

static int is_blank(unsigned char byte) {
    return byte == ' ' || byte == '\t';
}

static int is_never_blank(unsigned char byte) {
    (void)byte;
    return 0;
}

/* A libcsv parser cannot be reused after an error. */
static void restart_parser(struct csv *csv) {
    csv_free(&csv->parser);
    (void)csv_init(&csv->parser, CSV_STRICT);
    csv_set_realloc_func(&csv->parser, realloc); /* ours, which the tests can make fail */
    csv_set_delim(&csv->parser, (unsigned char)csv->reader->separator);
}

/* Parses the next `length` bytes; `earlier` bytes of the cell have been fed before. */
static bool feed(struct csv *csv, size_t length, size_t earlier, bool quoted) {
    csv_set_quote(&csv->parser, quoted ? '"' : NEVER_IN_UTF8);
    csv_set_space_func(&csv->parser, quoted ? is_blank : is_never_blank);
    csv_set_blk_size(&csv->parser, length + earlier + 128); /* its buffer grows by this much */
    bool parsed = csv_parse(&csv->parser, csv->buffer.bytes + csv->reader->at, length, on_cell,
                            on_record, csv) == length;
    csv->bytes.failed |= !parsed && csv_error(&csv->parser) != CSV_EPARSE;
    csv->reader->at += parsed ? length : 0;
    return parsed;
}

/* Adds text to a buffer that holds no whole line. The last line gets a line end if it has none. */
static enum reading refill(struct csv *csv, struct diagnostic *diagnostic) {
    struct text *buffer = &csv->buffer;
    if (!csv->reader->holding) {
        text_drop(buffer, csv->reader->at);
        csv->line_end -= csv->reader->at;
        csv->reader->at = 0;
    }
    size_t before = buffer->length;
    bool fits = before - csv->reader->at <= ROW_BYTES_MAX || fail_for_long_row(diagnostic);
    if (!fits || !decoder_read(&csv->reader->decoder, buffer, diagnostic)) {
        diagnostic->line = csv->reader->line + 1;
        return READ_FAILED;
    }
    if (buffer->length > before)
        return READ_RECORD;
    if (before == csv->reader->at)
        return READ_END;
    buffer->length -= buffer->bytes[before - 1] == END_OF_FILE_MARK;
    csv->line_end = buffer->length;
    text_add_char(buffer, '\n');
    return READ_RECORD;
}

/* The offset of the first line end or quote from `at` on, or the length. */
static size_t find_line_end_or_quote(struct span text, size_t at) {
    const uint64_t ones = UINT64_MAX / 0xff;
    for (uint64_t eight; text.length - at >= sizeof eight; at += sizeof eight) {
        memcpy(&eight, text.bytes + at, sizeof eight);
        if ((eight - ones * ('"' + 1)) & ~eight & ones * 0x80) /* one of them is a quote or below */
            break;
    }
    while (at < text.length && text.bytes[at] != '\n' && text.bytes[at] != '\r' &&
           text.bytes[at] != '"')
        at++;
    return at;
}

/* Moves on to the next line, which ends in CR or LF. The LF of a CR LF is a line of no number. */
static enum reading load_line(struct csv *csv, struct diagnostic *diagnostic) {
    csv->line_has_quote = false;
    for (;;) {
        size_t at = find_line_end_or_quote(text_span(&csv->buffer), csv->line_end);
        if (at == csv->buffer.length) {
            csv->line_end = at;
            enum reading reading = refill(csv, diagnostic);
            if (reading != READ_RECORD)
                return reading;
            continue;
        }
        char found = csv->buffer.bytes[at];
        csv->line_end = at + 1;
        if (found != '"') {
            csv->reader->line += !(csv->after_return && at == csv->reader->at && found == '\n');
            csv->after_return = found == '\r';
            return READ_RECORD;
        }
        csv->line_has_quote = true;
    }
}

/* The rest of the line, up to and including its next separator. */
static struct span next_piece(const struct csv *csv) {
    struct span rest = span_cut(text_span(&csv->buffer), csv->reader->at, csv->line_end);
    size_t separator = span_find(rest, csv->reader->separator);
    return separator < rest.length ? span_cut(rest, 0, separator + 1) : rest;
}

static bool opens_with_quote(struct span piece) {
    size_t at = 0;
    while (at + 1 < piece.length && is_blank((unsigned char)piece.bytes[at]))
        at++;
    return piece.bytes[at] == '"';
}

static bool open_quote(struct diagnostic *diagnostic, int64_t line, const char *fault) {
    fail(diagnostic,
         "a quote opens on this line and %s; close it, and double any quote within a cell", fault);
    return diagnostic_at(diagnostic, NULL, line);
}

static bool read_cell(struct csv *csv, struct diagnostic *diagnostic) {
    size_t count = csv->cells.count;
    int64_t line = csv->reader->line;
    struct span piece = next_piece(csv);
    if (!feed(csv, piece.length, 0, opens_with_quote(piece))) {
        restart_parser(csv); /* `"Big" Bob`: these quotes are part of the text */
        feed(csv, piece.length, 0, false);
    }
    for (size_t fed = piece.length; csv->cells.count == count; fed += piece.length) {
        if (csv->bytes.failed || csv->cells.failed)
            return fail_for_memory(diagnostic);
        if (fed > CELL_BYTES_MAX)
            return open_quote(diagnostic, line, "is not closed within the size limit of a cell");
        enum reading more =
            csv->reader->at < csv->line_end ? READ_RECORD : load_line(csv, diagnostic);
        if (more != READ_RECORD)
            return more == READ_END && open_quote(diagnostic, line, "is never closed");
        piece = next_piece(csv);
        if (!feed(csv, piece.length, fed, true) && !csv->bytes.failed)
            return open_quote(diagnostic, line, "is not closed at the end of its cell");
    }
    return true;
}

static bool within_limits(const struct csv *csv, struct diagnostic *diagnostic) {
    if (csv->bytes.failed || csv->cells.failed)
        return fail_for_memory(diagnostic);
    if (csv->cells.count > COLUMNS_MAX)
        return fail(diagnostic, "the row is past the limit of %d columns", COLUMNS_MAX);
    if (csv->longest_cell > CELL_BYTES_MAX)
        return fail_for_long_cell(diagnostic);
    return csv->bytes.length <= ROW_BYTES_MAX || fail_for_long_row(diagnostic);
}

static bool read_record(struct csv *csv, struct diagnostic *diagnostic) {
    int64_t line = csv->reader->line;
    csv->bytes.length = csv->cells.count = csv->longest_cell = 0;
    csv->record_ended = false;
    while (!csv->record_ended) {
        if (!csv->line_has_quote)
            feed(csv, csv->line_end - csv->reader->at, 0, false);
        else if (!read_cell(csv, diagnostic))
            return false;
        if (!within_limits(csv, diagnostic))
            return diagnostic_at(diagnostic, NULL, line);
    }
    return true;
}

static enum reading next_record(struct reader *reader, struct record *record,
                                struct diagnostic *diagnostic) {
    struct csv *csv = reader->state;
    for (;; reader->at = csv->line_end) {
        enum reading reading = load_line(csv, diagnostic);
        if (reading != READ_RECORD)
            return reading;
        size_t length = csv->line_end - reader->at - 1;
        if (length > (csv->buffer.bytes[reader->at] == END_OF_FILE_MARK))
            break;
    }
    int64_t line = reader->line;
    if (!read_record(csv, diagnostic))
        return READ_FAILED;
    struct span *cells = csv->cells.items;
    const char *bytes = text_span(&csv->bytes).bytes;
    *record = (struct record){.cells = cells, .count = (int)csv->cells.count, .line = line};
    for (int i = 0; i < record->count; i++) {
        cells[i].bytes = bytes;
        bytes += cells[i].length;
    }
    return READ_RECORD;
}

static void rewind_text(struct reader *reader) {
    struct csv *csv = reader->state;
    csv->line_end = 0;
    csv->after_return = false;
    restart_parser(csv);
}

static bool is_dry(const struct reader *reader) {
    const struct csv *csv = reader->state;
    struct span rest = span_from(text_span(&csv->buffer), reader->at + csv->after_return);
    return !span_has(rest, csv->after_return ? '\r' : '\n');
}

/* Text that waits in the buffer is counted as if it had not changed its size in decoding. */
static double share_read(const struct reader *reader) {
    const struct csv *csv = reader->state;
    struct file_status status;
    if (!system_status(reader->decoder.fd, &status) || !status.is_regular || status.size == 0)
        return -1;
    size_t waiting = reader->decoder.raw.length + csv->buffer.length - reader->at;
    double behind = (double)lseek(reader->decoder.fd, 0, SEEK_CUR) - (double)waiting;
    return behind > 0 ? behind / (double)status.size : 0;
}

static void close_text(struct reader *reader) {
    struct csv *csv = reader->state;
    csv_free(&csv->parser);
    text_free(&csv->buffer);
    text_free(&csv->bytes);
    array_free(&csv->cells);
    free(csv);
}

bool csv_read_open(struct reader *reader, struct text start, struct diagnostic *diagnostic) {
    static const struct record_source source = {next_record, rewind_text, is_dry, share_read,
                                                close_text};
    struct csv *csv = calloc(1, sizeof *csv);
    if (!csv) {
        text_free(&start);
        return fail_for_memory(diagnostic);
    }
    csv->buffer = start;
    csv->reader = reader;
    reader->state = csv;
    reader->source = &source;
    restart_parser(csv);
    return true;
}
