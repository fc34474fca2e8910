#include "sheet/reader.h"

#include "base/diagnostic_log.h"
#include "base/display.h"
#include "sheet/csv_read.h"
#include "sheet/json/json_read.h"
#include "sheet/xlsx/xlsx_read.h"
#include "system/path.h"

#include <errno.h>
#include <unistd.h>

bool reader_open(struct reader *reader, int fd, const char *encoding,
                 struct diagnostic *diagnostic) {
    *reader = (struct reader){.holding = true, .separator = ','};
    return decoder_open(&reader->decoder, fd, encoding, diagnostic) &&
           csv_read_open(reader, (struct text){0}, diagnostic);
}

const char *reader_path_name(const char *path) {
    return strcmp(path, "-") == 0 ? "stdin" : path;
}

int reader_open_file(const char *path, struct diagnostic *diagnostic) {
    int fd = strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : system_open(path);
    if (fd < 0) {
        fail(diagnostic, "cannot open: %s", strerror(errno));
        diagnostic_at(diagnostic, reader_path_name(path), 0);
    }
    return fd;
}

int64_t reader_path_size(const char *path) {
    char book[PATH_BYTES_MAX];
    const char *file = path_split_sheet(path, book) ? book : path;
    struct file_status status;
    if (strcmp(file, "-") == 0)
        return -1;
    if (!system_path_status(file, &status) || status.is_folder)
        return 0;
    return status.is_regular ? status.size : -1;
}

void reader_name_part(struct reader *reader, struct arena *arena, const char *file,
                      const char *part) {
    char *name = ARENA_NEW(arena, char, strlen(file) + strlen(part) + 2);
    stpcpy(stpcpy(stpcpy(name, file), ":"), part);
    reader->name = name;
}

static bool open_text(struct reader *reader, struct arena *arena, const char *tab,
                      struct diagnostic *diagnostic) {
    struct text start;
    enum reading json = json_read_open(reader, arena, tab, &start, diagnostic);
    if (json != READ_END)
        return json == READ_RECORD;
    return csv_read_open(reader, start, diagnostic) &&
           (!tab || fail(diagnostic, "this is no .xlsx workbook, so it has no sheet %s",
                         quote(span_of(tab)).text));
}

static bool open_content(struct reader *reader, struct arena *arena, const char *tab,
                         struct reader_options options, struct diagnostic *diagnostic) {
    int fd = reader->decoder.fd;
    struct file_status own;
    struct file_status output;
    struct span start;
    /* `gcsolve solve a.csv >> a.csv` would read its own rows until the disk is full. */
    if (system_status(fd, &own) && system_status(STDOUT_FILENO, &output) &&
        is_same_file(&own, &output))
        return fail(diagnostic, "the input is also standard output; to replace it, use -o");
    if (!decoder_peek(&reader->decoder, fd, &start, diagnostic))
        return false;
    if (span_starts(start, "PK\3\4"))
        return xlsx_read_open(reader, arena, tab, diagnostic);
    if (span_starts(start, "\xd0\xcf\x11\xe0"))
        return fail(diagnostic,
                    "this is an old .xls workbook, or an encrypted one; save it as .xlsx "
                    "without a password, or the sheet as CSV");
    return decoder_begin(&reader->decoder, start, options.encoding, diagnostic) &&
           open_text(reader, arena, tab, diagnostic);
}

bool reader_open_path(struct reader *reader, struct arena *arena, const char *path,
                      struct reader_options options, struct diagnostic *diagnostic) {
    char book[PATH_BYTES_MAX];
    const char *tab = path_split_sheet(path, book);
    if (tab)
        path = ARENA_COPY(arena, char, book, strlen(book) + 1);
    *reader = (struct reader){.holding = true, .separator = ',', .name = reader_path_name(path)};
    reader->decoder.fd = reader_open_file(path, diagnostic);
    reader->owns_file = reader->decoder.fd >= 0;
    return reader->owns_file && (open_content(reader, arena, tab, options, diagnostic) ||
                                 diagnostic_at(diagnostic, reader->name, diagnostic->line));
}

void reader_rewind(struct reader *reader, char separator) {
    reader->separator = separator;
    reader->at = 0;
    reader->line = 0;
    reader->source->rewind(reader);
}

void reader_let_go(struct reader *reader) {
    reader->holding = false;
}

void reader_write_notes(const struct reader *reader, struct diagnostics *notes) {
    if (reader->json.repeated_line != 0) {
        diagnostic_start(notes, SEVERITY_WARNING, reader->name, reader->json.repeated_line);
        text_add(&notes->text, "the object that starts on this line has a key twice, and only its "
                               "last value is read; rename or remove one\n");
    }
    if (reader->json.passed) {
        diagnostic_start(notes, SEVERITY_WARNING, reader->name, 0);
        text_printf(&notes->text,
                    "the objects are read as rows, but values beside them, such as %s, are not\n",
                    quote(span_of(reader->json.passed)).text);
    }
    if (!reader->tab_chosen)
        return;
    diagnostic_start_for(notes, CAUSE_READING, SEVERITY_NOTE, reader->name, 0);
    text_add(&notes->text, reader->tab_passed
                               ? "reading the only visible sheet with such a table, of "
                               : "reading the first visible sheet of ");
    display_add(&notes->text, span_of(reader->tabs));
    text_add(&notes->text, "; name another as FILE:SHEET\n");
}

void reader_close(struct reader *reader) {
    if (reader->source)
        reader->source->close(reader);
    decoder_close(&reader->decoder);
    if (reader->owns_file)
        close(reader->decoder.fd);
    reader->source = NULL;
    reader->owns_file = false;
}
