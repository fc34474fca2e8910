/* libcsv has one mode for a whole file, and neither suits sheets: the strict one stops at a stray
 * quote, as in `5" nail`, and the lax one lets an open quote swallow rows. So the mode is set for
 * each cell. One that opens with a quote is read strictly, with blanks allowed around the quotes;
 * in any other, quotes and blanks are plain text. A line is fed at a time, to count them. */
#include "sheet/reader.h"

#include <stdlib.h>

enum { END_OF_FILE_MARK = 0x1a, NEVER_IN_UTF8 = 0xff };

struct record record_copy(struct arena *arena, const struct record *record) {
    struct span *cells = ARENA_NEW(arena, struct span, record->count);
    size_t length = 0;
    for (int i = 0; i < record->count; i++)
        length += record->cells[i].length;
    /* A record's cells lie end to end. */
    const char *bytes = ARENA_COPY(arena, char, record_cell(record, 0).bytes, length);
    for (int i = 0; i < record->count; i++) {
        cells[i] = (struct span){bytes, record->cells[i].length};
        bytes += cells[i].length;
    }
    return (struct record){cells, record->count, record->line};
}

static size_t cell_count(const struct reader *reader) {
    return reader->cells.length / sizeof(struct span);
}

static void on_cell(void *bytes, size_t length, void *context) {
    struct reader *reader = context;
    struct span cell = {bytes, length};
    if (cell_count(reader) > COLUMNS_MAX)
        return;
    if (length > reader->longest_cell)
        reader->longest_cell = length;
    text_add_span(&reader->bytes, cell);
    text_add_span(&reader->cells, (struct span){(const char *)&cell, sizeof cell});
}

static void on_record(int terminator, void *context) {
    (void)terminator;
    ((struct reader *)context)->record_ended = true;
}

static int is_blank(unsigned char byte) {
    return byte == ' ' || byte == '\t';
}

static int is_never_blank(unsigned char byte) {
    (void)byte;
    return 0;
}

/* A libcsv parser cannot be reused after an error. */
static void restart_parser(struct reader *reader) {
    csv_free(&reader->parser);
    (void)csv_init(&reader->parser, CSV_STRICT);
    csv_set_realloc_func(&reader->parser, realloc); /* ours, which the tests can make fail */
    csv_set_delim(&reader->parser, (unsigned char)reader->separator);
}

/* Parses the next `length` bytes; `earlier` bytes of the cell have been fed before. */
static bool feed(struct reader *reader, size_t length, size_t earlier, bool quoted) {
    csv_set_quote(&reader->parser, quoted ? '"' : NEVER_IN_UTF8);
    csv_set_space_func(&reader->parser, quoted ? is_blank : is_never_blank);
    csv_set_blk_size(&reader->parser, length + earlier + 128); /* its buffer grows by this much */
    bool parsed = csv_parse(&reader->parser, reader->buffer.bytes + reader->at, length, on_cell,
                            on_record, reader) == length;
    reader->bytes.failed |= !parsed && csv_error(&reader->parser) != CSV_EPARSE;
    reader->at += parsed ? length : 0;
    return parsed;
}

bool reader_open(struct reader *reader, int fd, const char *encoding, struct problem *problem) {
    *reader = (struct reader){.holding = true};
    reader_rewind(reader, ',');
    return decoder_open(&reader->decoder, fd, encoding, problem);
}

void reader_rewind(struct reader *reader, char separator) {
    reader->separator = separator;
    reader->at = reader->line_end = 0;
    reader->line = 0;
    reader->after_return = false;
    restart_parser(reader);
}

void reader_let_go(struct reader *reader) {
    reader->holding = false;
}

static bool row_too_long(struct problem *problem) {
    return fail(problem, "the row is past the limit of %d MiB", ROW_MIB_MAX);
}

/* Adds text to a buffer that holds no whole line. The last line gets a line end if it has none. */
static enum reading refill(struct reader *reader, struct problem *problem) {
    struct text *buffer = &reader->buffer;
    if (!reader->holding) {
        text_drop(buffer, reader->at);
        reader->line_end -= reader->at;
        reader->at = 0;
    }
    size_t before = buffer->length;
    bool fits = before - reader->at <= ROW_BYTES_MAX || row_too_long(problem);
    if (!fits || !decoder_read(&reader->decoder, buffer, problem)) {
        problem->line = reader->line + 1;
        return READ_FAILED;
    }
    if (buffer->length > before)
        return READ_RECORD;
    if (before == reader->at)
        return READ_END;
    buffer->length -= buffer->bytes[before - 1] == END_OF_FILE_MARK;
    reader->line_end = buffer->length;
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
static enum reading load_line(struct reader *reader, struct problem *problem) {
    reader->line_has_quote = false;
    for (;;) {
        size_t at = find_line_end_or_quote(text_span(&reader->buffer), reader->line_end);
        if (at == reader->buffer.length) {
            reader->line_end = at;
            enum reading reading = refill(reader, problem);
            if (reading != READ_RECORD)
                return reading;
            continue;
        }
        char found = reader->buffer.bytes[at];
        reader->line_end = at + 1;
        if (found != '"') {
            reader->line += !(reader->after_return && at == reader->at && found == '\n');
            reader->after_return = found == '\r';
            return READ_RECORD;
        }
        reader->line_has_quote = true;
    }
}

/* The rest of the line, up to and including its next separator. */
static struct span next_piece(const struct reader *reader) {
    struct span rest = span_cut(text_span(&reader->buffer), reader->at, reader->line_end);
    size_t separator = span_find(rest, reader->separator);
    return separator < rest.length ? span_cut(rest, 0, separator + 1) : rest;
}

static bool opens_with_quote(struct span piece) {
    size_t at = 0;
    while (at + 1 < piece.length && is_blank((unsigned char)piece.bytes[at]))
        at++;
    return piece.bytes[at] == '"';
}

static bool open_quote(struct problem *problem, int64_t line, const char *fault) {
    fail(problem, "a quote opens on this line and %s; close it, and double any quote within a cell",
         fault);
    return problem_at(problem, NULL, line);
}

static bool read_cell(struct reader *reader, struct problem *problem) {
    size_t count = cell_count(reader);
    int64_t line = reader->line;
    struct span piece = next_piece(reader);
    if (!feed(reader, piece.length, 0, opens_with_quote(piece))) {
        restart_parser(reader); /* `"Big" Bob`: these quotes are part of the text */
        feed(reader, piece.length, 0, false);
    }
    for (size_t fed = piece.length; cell_count(reader) == count; fed += piece.length) {
        if (reader->bytes.failed || reader->cells.failed)
            return fail_for_memory(problem);
        if (fed > CELL_BYTES_MAX)
            return open_quote(problem, line, "is not closed within the size limit of a cell");
        enum reading more =
            reader->at < reader->line_end ? READ_RECORD : load_line(reader, problem);
        if (more != READ_RECORD)
            return more == READ_END && open_quote(problem, line, "is never closed");
        piece = next_piece(reader);
        if (!feed(reader, piece.length, fed, true) && !reader->bytes.failed)
            return open_quote(problem, line, "is not closed at the end of its cell");
    }
    return true;
}

static bool within_limits(const struct reader *reader, struct problem *problem) {
    if (reader->bytes.failed || reader->cells.failed)
        return fail_for_memory(problem);
    if (cell_count(reader) > COLUMNS_MAX)
        return fail(problem, "the row is past the limit of %d columns", COLUMNS_MAX);
    if (reader->longest_cell > CELL_BYTES_MAX)
        return fail(problem, "a cell is past the limit of %d MiB", CELL_MIB_MAX);
    return reader->bytes.length <= ROW_BYTES_MAX || row_too_long(problem);
}

static bool read_record(struct reader *reader, struct problem *problem) {
    int64_t line = reader->line;
    reader->bytes.length = reader->cells.length = reader->longest_cell = 0;
    reader->record_ended = false;
    while (!reader->record_ended) {
        if (!reader->line_has_quote)
            feed(reader, reader->line_end - reader->at, 0, false);
        else if (!read_cell(reader, problem))
            return false;
        if (!within_limits(reader, problem))
            return problem_at(problem, NULL, line);
    }
    return true;
}

enum reading reader_next(struct reader *reader, struct record *record, struct problem *problem) {
    for (;; reader->at = reader->line_end) {
        enum reading reading = load_line(reader, problem);
        if (reading != READ_RECORD)
            return reading;
        size_t length = reader->line_end - reader->at - 1;
        if (length > (reader->buffer.bytes[reader->at] == END_OF_FILE_MARK))
            break;
    }
    record->line = reader->line;
    if (!read_record(reader, problem))
        return READ_FAILED;
    struct span *cells = (void *)reader->cells.bytes;
    const char *bytes = text_span(&reader->bytes).bytes;
    record->cells = cells;
    record->count = (int)cell_count(reader);
    for (int i = 0; i < record->count; i++) {
        cells[i].bytes = bytes;
        bytes += cells[i].length;
    }
    return READ_RECORD;
}

bool reader_is_dry(const struct reader *reader) {
    struct span rest = span_from(text_span(&reader->buffer), reader->at + reader->after_return);
    return !span_has(rest, reader->after_return ? '\r' : '\n');
}

void reader_close(struct reader *reader) {
    csv_free(&reader->parser);
    decoder_close(&reader->decoder);
    text_free(&reader->buffer);
    text_free(&reader->bytes);
    text_free(&reader->cells);
}
