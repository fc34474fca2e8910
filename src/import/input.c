#include "import/input.h"

#include "import/named_headers.h"
#include "import/survey.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

bool input_is_offered(void) {
    struct pollfd input = {STDIN_FILENO, POLLIN, 0};
    int bytes = 0;
    return poll(&input, 1, 2000) > 0 && ioctl(STDIN_FILENO, FIONREAD, &bytes) == 0 && bytes > 0;
}

const char *input_name(const char *path) {
    return strcmp(path, "-") == 0 ? "stdin" : path;
}

int input_open_path(const char *path, struct diagnostic *diagnostic) {
    int fd = strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : open(path, O_RDONLY);
    if (fd < 0) {
        fail(diagnostic, "cannot open: %s", strerror(errno));
        diagnostic_at(diagnostic, input_name(path), 0);
    }
    return fd;
}

/* Most faults of a sheet show in the first rows, and so are told before a long run and in every
 * shard. */
static void preview(struct input *input, int surveyed) {
    enum { PREVIEW_ROWS = 100 };
    struct classifier classifier = {.sheet = input->sheet};
    struct record record;
    struct diagnostic ignored; /* the real reading will meet it again */
    reader_rewind(&input->reader, input->sheet->separator);
    for (int rows = 0; rows < surveyed && rows < PREVIEW_ROWS &&
                       reader_next(&input->reader, &record, &ignored) == READ_RECORD;) {
        if (classify_row(&classifier, input->arena, &record) != ROW_DATA)
            continue;
        sheet_checks_preview(&input->checks, &record);
        rows += classifier.began;
    }
}

static enum time_use time_use_of(const struct request *request, const struct sheet *sheet,
                                 int cell) {
    enum column column = sheet_column_of(sheet, cell);
    if (column == COLUMN_NONE)
        return sheet->binding.uses[cell].as_number ? TIME_IN_FORMULA : TIME_NOT;
    if (column_specs[column].measure != MEASURE_SECONDS)
        return TIME_NOT;
    return column_is_set(request, column) ? TIME_IN_FORMULA : TIME_IN_SECONDS;
}

/* A format's unit of time counts where a time is read. Elsewhere a cell passes through as it is. */
static void bind_workbook(struct arena *arena, const struct request *request, struct reader *reader,
                          struct sheet *sheet) {
    enum time_use *timed = ARENA_NEW(arena, enum time_use, sheet->binding.count);
    for (int i = 0; i < sheet->binding.count; i++)
        timed[i] = time_use_of(request, sheet, i);
    reader->timed = timed;
    reader->timed_count = sheet->binding.count;
    sheet->hidden = ARENA_COPY(arena, bool, reader->hidden_columns, sheet->header.count);
}

bool input_open(struct input *input, struct arena *arena, const char *path,
                const struct request *request, enum role role, struct diagnostic *diagnostic) {
    const struct table_request *tables = &request->tables;
    struct sheet *sheet = ARENA_ZERO(arena, struct sheet, 1);
    sheet->vocabulary = (struct vocabulary){role, tables->headers[role], request_rules(request),
                                            tables->ignored, tables->used};
    *input = (struct input){
        .sheet = sheet, .request = request, .arena = arena, .classifier = {.sheet = sheet}};
    struct reader *reader = &input->reader;
    struct reader_options options = {.encoding = request->encoding};
    if (!reader_open_path(reader, arena, path, options, diagnostic))
        return false;
    sheet->name = reader->name;
    reader->mark = request->mark;
    if (!find_header(arena, reader, request, sheet, diagnostic))
        return diagnostic_at(diagnostic, sheet->name, diagnostic->line);
    if (reader->tab)
        bind_workbook(arena, request, reader, sheet);
    int rows = survey(arena, reader, request, sheet);
    reader->mark = sheet->notation.mark;
    sheet_checks_start(&input->checks, arena, request, sheet);
    preview(input, rows);
    reader_rewind(reader, sheet->separator);
    reader_let_go(reader);
    const struct sheet *alone[ROLE_COUNT] = {0};
    alone[role] = sheet;
    return tables_check_names(arena, request, alone, diagnostic);
}

static enum reading other_header(const struct sheet *sheet, int64_t line,
                                 struct diagnostic *diagnostic) {
    fail(diagnostic,
         "this header has other columns than that on line %s, so the rows under it would be "
         "misread; give them the same columns, or a file of their own",
         show_whole(sheet->header.line).text);
    diagnostic_at(diagnostic, sheet->name, line);
    return READ_FAILED;
}

/* Rows stream, so numbers far down that speak against an assumed point can only stop the run. */
static bool mark_holds(struct input *input, const struct record *record) {
    const struct sheet *sheet = input->sheet;
    struct evidence *evidence = &input->evidence;
    if (!sheet->notation.assumed || evidence->point || evidence->comma_list)
        return true;
    struct span text = record_text(record);
    if (!span_has(text, '.') && !span_has(text, ','))
        return true;
    struct arena_mark mark = arena_mark(input->arena);
    for (int i = 0; i < sheet->numeric_count; i++)
        if (record_type(record, sheet->numeric[i]) == CELL_TEXT)
            evidence_add(evidence, input->arena, record_cell(record, sheet->numeric[i]));
    arena_release(input->arena, mark);
    return evidence->point || !evidence_doubts_point(evidence);
}

static enum reading take_data_row(struct input *input, const struct record *record,
                                  struct diagnostic *diagnostic) {
    sheet_checks_watch(&input->checks, record, input->reader.line);
    if (mark_holds(input, record))
        return READ_RECORD;
    fail(diagnostic, "by this line, the file has both a number such as 2.400 and one that needs a "
                     "decimal comma; give --decimal point or --decimal comma");
    diagnostic_at(diagnostic, input->sheet->name, record->line);
    return READ_FAILED;
}

enum reading input_next(struct input *input, struct record *record, struct diagnostic *diagnostic) {
    for (;;) {
        enum reading reading = reader_next(&input->reader, record, diagnostic);
        if (reading == READ_FAILED)
            diagnostic->file = input->sheet->name;
        if (reading != READ_RECORD)
            return reading;
        enum row_sort sort = classify_row(&input->classifier, input->arena, record);
        if (sort == ROW_OTHER_HEADER)
            return other_header(input->sheet, record->line, diagnostic);
        if (sort == ROW_LABELS && input->rows[sort] < LABELS_KEPT)
            input->labels[input->rows[sort]] = record_copy(input->arena, record);
        if (record->types || sort == ROW_TOTALS)
            workbook_notes_watch(&input->workbook_notes, input->sheet, record, sort);
        input->rows[sort]++;
        input->early_rows += sort == ROW_DATA && record->line < input->sheet->header.line;
        if (sort == ROW_DATA)
            return take_data_row(input, record, diagnostic);
    }
}

void input_drop_row(struct input *input, int64_t line) {
    sheet_checks_drop_row(&input->checks, line);
}

bool input_wants_mark(const struct input *input) {
    const struct decoder *decoder = &input->reader.decoder;
    return decoder->has_mark || decoder->converts || decoder->mended;
}

void input_close(struct input *input) {
    reader_close(&input->reader);
}
