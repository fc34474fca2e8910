#include "import/input.h"

#include "base/diagnostic_log.h"
#include "base/words.h"
#include "import/named_headers.h"
#include "import/survey.h"
#include "import/unread_notes.h"
#include "system/system.h"

bool input_is_offered(void) {
    return system_input_arrives(2000);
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

static bool check_surplus(const struct sheet *sheet, const struct record *record,
                          struct diagnostic *diagnostic) {
    int surplus = sheet_first_surplus(sheet, record);
    if (surplus == record->count)
        return true;
    fail(diagnostic,
         "the cell %s lies past the last column; put a cell that holds the separator in quotes",
         quote(record->cells[surplus]).text);
    return diagnostic_at(diagnostic, sheet->name, record->line);
}

bool input_read_all(struct input *input, int most, const char *things, struct record **records,
                    int *count, struct diagnostic *diagnostic) {
    struct record record;
    enum reading reading;
    int room = 0;
    *count = 0;
    while ((reading = input_next(input, &record, diagnostic)) == READ_RECORD) {
        if (!check_surplus(input->sheet, &record, diagnostic))
            return false;
        if (*count == most) {
            fail(diagnostic, "the table is past the limit of %d %s", most, things);
            return diagnostic_at(diagnostic, input->sheet->name, record.line);
        }
        if (*count == room) {
            room = 2 * room + 16;
            struct record *larger = ARENA_NEW(input->arena, struct record, room);
            for (int i = 0; i < *count; i++)
                larger[i] = (*records)[i];
            *records = larger;
        }
        (*records)[(*count)++] = record_copy(input->arena, &record);
    }
    return reading == READ_END;
}

void input_drop_row(struct input *input, int64_t line) {
    sheet_checks_drop_row(&input->checks, line);
}

bool input_wants_bom(const struct input *input) {
    const struct decoder *decoder = &input->reader.decoder;
    return decoder->has_mark || decoder->converts || decoder->mended;
}

void input_close(struct input *input) {
    reader_close(&input->reader);
}

static void write_guess(struct input *input, struct diagnostics *notes) {
    if (!input->reader.decoder.guessed || input->told_encoding)
        return;
    input->told_encoding = true;
    diagnostic_start(notes, SEVERITY_NOTE, input->sheet->name, 0);
    text_printf(&notes->text, "not UTF-8; read as %s, which is a guess that --encoding overrides\n",
                input->reader.decoder.encoding);
}

static void write_aliases(const struct sheet *sheet, struct diagnostics *notes) {
    enum { SHOWN_MAX = 24 };
    int count = 0;
    for (int i = 0; i < sheet->binding.count; i++) {
        struct meaning meaning = sheet->binding.meanings[i];
        const char *unit = unit_remark(meaning.unit);
        if (meaning.column == COLUMN_NONE || (meaning.plain && !*unit) || ++count > SHOWN_MAX)
            continue;
        if (count == 1)
            diagnostic_start_for(notes, CAUSE_READING, SEVERITY_NOTE, sheet->name,
                                 sheet->header.line);
        text_printf(&notes->text, "%s%s as %s%s", count == 1 ? "reading " : ", ",
                    quote(trim(sheet->header.cells[i])).text,
                    role_column_name(sheet->vocabulary.role, meaning.column), unit);
    }
    if (count > 0)
        text_add(&notes->text, count > SHOWN_MAX ? ", and more\n" : "\n");
}

static void write_first_notes(struct input *input, unsigned kinds, struct diagnostics *notes) {
    const struct sheet *sheet = input->sheet;
    reader_write_notes(&input->reader, notes);
    write_guess(input, notes);
    write_aliases(sheet, notes);
    if (sheet->notation.doubtful) {
        diagnostic_start(notes, SEVERITY_WARNING, sheet->name, 0);
        text_add(&notes->text,
                 "1.500 is read as 1.5 here, and 1,500 as 1500; --decimal comma reads them "
                 "the other way\n");
    }
    warn_of_headers(&input->checks, kinds, notes);
    warn_of_unread(&input->checks.account, kinds, notes);
}

void input_write_first_notes(struct input *input, struct diagnostics *notes) {
    write_first_notes(input, input->sheet->kinds, notes);
}

static void write_skipped(const struct input *input, struct text *text) {
    static const char *const names[ROW_SORTS][2] = {
        [ROW_TITLE] = {"row above the header", "rows above the header"},
        [ROW_COMMENT] = {"comment row", "comment rows"},
        [ROW_LABELS] = {"more row of labels", "more rows of labels"},
        [ROW_REPEAT] = {"repeat of the header", "repeats of the header"},
        [ROW_EMPTY] = {"empty row", "empty rows"},
    };
    const char *comma = "";
    for (enum row_sort sort = ROW_TITLE; sort < ROW_SORTS; sort++) {
        int64_t count = input->rows[sort] - (sort == ROW_LABELS ? LABELS_KEPT : 0);
        if (count <= 0)
            continue;
        text_printf(text, "%s%s %s", comma, show_whole(count).text, names[sort][count != 1]);
        comma = ", ";
    }
}

static void write_labels(const struct input *input, const struct record *labels,
                         struct diagnostics *notes) {
    const struct sheet *sheet = input->sheet;
    struct text row = {0};
    for (int i = 0; i < labels->count; i++) {
        text_repeat(&row, (char)(sheet->separator == '\t' ? ' ' : sheet->separator), i > 0);
        text_add_span(&row, labels->cells[i]);
    }
    diagnostic_start(notes, SEVERITY_NOTE, sheet->name, labels->line);
    text_printf(&notes->text, "skipped the row of labels %s\n", quote(text_span(&row)).text);
    notes->text.failed |= row.failed;
    text_free(&row);
    for (int i = 0; i < sheet->binding.count; i++) {
        enum column column = sheet->binding.meanings[i].column;
        if (column == COLUMN_NONE || column_specs[column].measure != MEASURE_SECONDS ||
            column_is_set(input->request, column) ||
            !label_has_unknowable_unit(input->arena, record_cell(labels, i)))
            continue;
        diagnostic_start(notes, SEVERITY_WARNING, sheet->name, labels->line);
        text_printf(&notes->text,
                    "column %s: it is read as seconds, but its label is %s; scale it with --let\n",
                    column_name(column), quote(labels->cells[i]).text);
    }
}

static void write_last_notes(struct input *input, unsigned kinds, struct diagnostics *notes) {
    write_guess(input, notes);
    account_close(&input->checks.account, kinds, notes);
    warn_of_rows(&input->checks, kinds, notes);
    workbook_notes_write(&input->workbook_notes, input->sheet, notes);
    if (input->rows[ROW_DATA] == 0) {
        diagnostic_start(notes, SEVERITY_WARNING, input->sheet->name, 0);
        text_add(&notes->text, "there is no row under the header\n");
    }
    if (input->reader.decoder.mended) {
        diagnostic_start(notes, SEVERITY_WARNING, input->sheet->name, 0);
        text_add(&notes->text, "some bytes are not UTF-8; they are read as Windows-1252, which is "
                               "a guess that --encoding overrides\n");
    }
    if (input->early_rows > 0) {
        diagnostic_start(notes, SEVERITY_WARNING, input->sheet->name, input->sheet->header.line);
        text_add(&notes->text, "a row above this header is read as a scenario, since it has "
                               "numbers for one\n");
    }
    for (int i = 0; i < input->rows[ROW_LABELS] && i < LABELS_KEPT; i++)
        write_labels(input, &input->labels[i], notes);
    struct text skipped = {0};
    write_skipped(input, &skipped);
    if (skipped.length != 0) {
        diagnostic_start(notes, SEVERITY_NOTE, input->sheet->name, 0);
        text_printf(&notes->text, "skipped %.*s\n", (int)skipped.length, skipped.bytes);
    }
    notes->text.failed |= skipped.failed;
    text_free(&skipped);
}

void input_write_last_notes(struct input *input, struct diagnostics *notes) {
    write_last_notes(input, input->sheet->kinds, notes);
}

static void write_defaults(const struct request *request, const struct sheet *const *sheets,
                           unsigned kinds, struct diagnostics *notes) {
    diagnostic_start(notes, SEVERITY_NOTE, NULL, 0);
    text_add(&notes->text, "assuming ");
    defaults_add(&notes->text, request, sheets, kinds);
    text_add_char(&notes->text, '\n');
}

void tables_write_notes(struct arena *arena, const struct request *request,
                        struct input *const *inputs, struct diagnostics *notes) {
    const struct sheet *sheets[ROLE_COUNT] = {0};
    enum kind kind = request_kind(request);
    unsigned kinds = kind == KIND_NONE ? 0 : 1U << kind;
    unsigned rules = 0;
    for (enum role role = ROLE_SCENARIOS; role <= ROLE_KITS; role++)
        if (inputs[role] && inputs[role]->checks.account.sheet)
            rules |= account_rules(&inputs[role]->checks.account);
    for (enum role role = ROLE_SCENARIOS; role <= ROLE_KITS; role++) {
        sheets[role] = inputs[role] ? inputs[role]->sheet : NULL;
        kinds |= sheets[role] ? sheets[role]->kinds : 0;
        if (inputs[role])
            inputs[role]->checks.account.rules |= rules;
        if (sheets[role] && role >= ROLE_SKILLS) {
            write_first_notes(inputs[role], kinds, notes);
            write_last_notes(inputs[role], kinds, notes);
        }
    }
    tables_note_ignored(arena, request, sheets, notes);
    if (request->skills)
        write_defaults(request, sheets, kinds, notes);
}

void note_dropped(const struct sheet *sheet, int64_t dropped, int64_t all, const char *things,
                  struct diagnostics *notes) {
    if (dropped == 0)
        return;
    diagnostic_start(notes, dropped == all ? SEVERITY_WARNING : SEVERITY_NOTE, sheet->name, 0);
    text_printf(&notes->text, "--where dropped %s of %s %s\n", show_whole(dropped).text,
                show_whole(all).text, things);
}
