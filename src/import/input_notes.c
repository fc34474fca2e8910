#include "base/diagnostic_log.h"
#include "base/words.h"
#include "import/defaults.h"
#include "import/input.h"
#include "import/named_headers.h"
#include "import/unread_notes.h"
#include "import/warnings.h"

static void write_guess(struct input *input, struct text *text) {
    if (!input->reader.decoder.guessed || input->told_encoding)
        return;
    input->told_encoding = true;
    diagnostic_start(text, SEVERITY_NOTE, input->sheet->name, 0);
    text_printf(text, "not UTF-8; read as %s, which is a guess that --encoding overrides\n",
                input->reader.decoder.encoding);
}

static void write_aliases(const struct sheet *sheet, enum role role, struct text *text) {
    enum { SHOWN_MAX = 24 };
    int count = 0;
    for (int i = 0; i < sheet->binding.count; i++) {
        struct meaning meaning = sheet->binding.meanings[i];
        const char *unit = unit_remark(meaning.unit);
        if (meaning.column == COLUMN_NONE || (meaning.plain && !*unit) || ++count > SHOWN_MAX)
            continue;
        if (count == 1)
            diagnostic_start(text, SEVERITY_NOTE, sheet->name, sheet->header.line);
        text_printf(text, "%s%s as %s%s", count == 1 ? "reading " : ", ",
                    quote(trim(sheet->header.cells[i])).text,
                    role_column_name(role, meaning.column), unit);
    }
    if (count > 0)
        text_add(text, count > SHOWN_MAX ? ", and more\n" : "\n");
}

static void write_first_notes(struct input *input, unsigned kinds, struct text *text) {
    const struct sheet *sheet = input->sheet;
    reader_write_notes(&input->reader, text);
    write_guess(input, text);
    write_aliases(sheet, sheet->vocabulary.role, text);
    if (sheet->notation.doubtful) {
        diagnostic_start(text, SEVERITY_WARNING, sheet->name, 0);
        text_add(text, "1.500 is read as 1.5 here, and 1,500 as 1500; --decimal comma reads them "
                       "the other way\n");
    }
    warn_of_headers(&input->checks, kinds, text);
    warn_of_unread(&input->checks.account, kinds, text);
}

void input_write_first_notes(struct input *input, struct text *text) {
    write_first_notes(input, input->sheet->kinds, text);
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
                         struct text *text) {
    const struct sheet *sheet = input->sheet;
    struct text row = {0};
    for (int i = 0; i < labels->count; i++) {
        text_repeat(&row, (char)(sheet->separator == '\t' ? ' ' : sheet->separator), i > 0);
        text_add_span(&row, labels->cells[i]);
    }
    diagnostic_start(text, SEVERITY_NOTE, sheet->name, labels->line);
    text_printf(text, "skipped the row of labels %s\n", quote(text_span(&row)).text);
    text->failed |= row.failed;
    text_free(&row);
    for (int i = 0; i < sheet->binding.count; i++) {
        enum column column = sheet->binding.meanings[i].column;
        if (column == COLUMN_NONE || column_specs[column].measure != MEASURE_SECONDS ||
            column_is_set(input->request, column) ||
            !label_has_unknowable_unit(input->arena, record_cell(labels, i)))
            continue;
        diagnostic_start(text, SEVERITY_WARNING, sheet->name, labels->line);
        text_printf(text,
                    "column %s: it is read as seconds, but its label is %s; scale it with --let\n",
                    column_name(column), quote(labels->cells[i]).text);
    }
}

static void write_last_notes(struct input *input, unsigned kinds, struct text *text) {
    write_guess(input, text);
    account_close(&input->checks.account, kinds, text);
    warn_of_rows(&input->checks, kinds, text);
    workbook_notes_write(&input->workbook_notes, input->sheet, text);
    if (input->rows[ROW_DATA] == 0) {
        diagnostic_start(text, SEVERITY_WARNING, input->sheet->name, 0);
        text_add(text, "there is no row under the header\n");
    }
    if (input->reader.decoder.mended) {
        diagnostic_start(text, SEVERITY_WARNING, input->sheet->name, 0);
        text_add(text, "some bytes are not UTF-8; they are read as Windows-1252, which is "
                       "a guess that --encoding overrides\n");
    }
    if (input->early_rows > 0) {
        diagnostic_start(text, SEVERITY_WARNING, input->sheet->name, input->sheet->header.line);
        text_add(text, "a row above this header is read as a scenario, since it has "
                       "numbers for one\n");
    }
    for (int i = 0; i < input->rows[ROW_LABELS] && i < LABELS_KEPT; i++)
        write_labels(input, &input->labels[i], text);
    struct text skipped = {0};
    write_skipped(input, &skipped);
    if (skipped.length != 0) {
        diagnostic_start(text, SEVERITY_NOTE, input->sheet->name, 0);
        text_printf(text, "skipped %.*s\n", (int)skipped.length, skipped.bytes);
    }
    text->failed |= skipped.failed;
    text_free(&skipped);
}

void input_write_last_notes(struct input *input, struct text *text) {
    write_last_notes(input, input->sheet->kinds, text);
}

static void write_defaults(const struct request *request, const struct sheet *const *sheets,
                           unsigned kinds, struct text *text) {
    diagnostic_start(text, SEVERITY_NOTE, NULL, 0);
    text_add(text, "assuming ");
    defaults_add(text, request, sheets, kinds);
    text_add_char(text, '\n');
}

void tables_write_notes(struct arena *arena, const struct request *request,
                        struct input *const *inputs, struct text *text) {
    const struct sheet *sheets[ROLE_COUNT] = {0};
    enum kind kind = request_kind(request);
    unsigned kinds = kind == KIND_NONE ? 0 : 1U << kind;
    for (enum role role = ROLE_SCENARIOS; role <= ROLE_KITS; role++) {
        sheets[role] = inputs[role] ? inputs[role]->sheet : NULL;
        kinds |= sheets[role] ? sheets[role]->kinds : 0;
        if (sheets[role] && role >= ROLE_SKILLS) {
            write_first_notes(inputs[role], kinds, text);
            write_last_notes(inputs[role], kinds, text);
        }
    }
    tables_note_ignored(arena, request, sheets, text);
    if (request->skills)
        write_defaults(request, sheets, kinds, text);
}

void note_dropped(const struct sheet *sheet, int64_t dropped, int64_t all, const char *things,
                  struct text *text) {
    if (dropped == 0)
        return;
    diagnostic_start(text, dropped == all ? SEVERITY_WARNING : SEVERITY_NOTE, sheet->name, 0);
    text_printf(text, "--where dropped %s of %s %s\n", show_whole(dropped).text,
                show_whole(all).text, things);
}
