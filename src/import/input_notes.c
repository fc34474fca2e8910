#include "base/digest.h"
#include "base/words.h"
#include "import/input.h"

static void write_guess(struct input *input, struct text *text) {
    if (!input->reader.decoder.guessed || input->told_encoding)
        return;
    input->told_encoding = true;
    remark_start(text, REMARK_NOTE, input->sheet->name, 0);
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
            remark_start(text, REMARK_NOTE, sheet->name, sheet->header.line);
        text_printf(text, "%s%s as %s%s", count == 1 ? "reading " : ", ",
                    quote(trim(sheet->header.cells[i])).text,
                    role_column_name(role, meaning.column), unit);
    }
    if (count > 0)
        text_add(text, count > SHOWN_MAX ? ", and more\n" : "\n");
}

/* Warns of an unread header that was probably meant to be read. */
static void warn_if_meant(const struct input *input, struct span header, struct text *text) {
    const struct sheet *sheet = input->sheet;
    enum column near = header_near_miss(input->arena, header, input->sheet->vocabulary.role);
    enum column odd = header_with_odd_unit(input->arena, header, &input->sheet->vocabulary);
    struct meaning stray = header_meaning(input->arena, header, &input->sheet->vocabulary);
    bool after_gap = stray.number >= 0 && sheet->binding.places[stray.column].numbered;
    if (!after_gap && near == COLUMN_NONE &&
        (odd == COLUMN_NONE || sheet->binding.places[odd].count > 0))
        return;
    remark_start(text, REMARK_WARNING, sheet->name, sheet->header.line);
    text_printf(text, "the column %s is not read", quote(header).text);
    if (after_gap)
        text_add(text, "; number the columns of a list 1, 2, 3 and so on\n");
    else if (near != COLUMN_NONE)
        text_printf(text, "; did you mean %s?\n", column_name(near));
    else
        text_printf(text,
                    ", as its unit is not known; --map %s=%s reads its numbers as they stand\n",
                    role_column_name(input->sheet->vocabulary.role, odd), quote(header).text);
}

void input_write_first_notes(struct input *input, struct text *text) {
    const struct sheet *sheet = input->sheet;
    reader_write_notes(&input->reader, text);
    write_guess(input, text);
    write_aliases(sheet, input->sheet->vocabulary.role, text);
    if (sheet->notation.doubtful) {
        remark_start(text, REMARK_WARNING, sheet->name, 0);
        text_add(text, "1.500 is read as 1.5 here, and 1,500 as 1500; --decimal comma "
                       "reads them the other way\n");
    }
    for (int i = 0; i < sheet->binding.count; i++) {
        struct arena_mark mark = arena_mark(input->arena);
        if (sheet->binding.meanings[i].column == COLUMN_NONE && !sheet->binding.uses[i].ignored &&
            !sheet->binding.uses[i].in_formula)
            warn_if_meant(input, trim(sheet->header.cells[i]), text);
        arena_release(input->arena, mark);
    }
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
        text_repeat(&row, sheet->separator == '\t' ? ' ' : sheet->separator, i > 0);
        text_add_span(&row, labels->cells[i]);
    }
    remark_start(text, REMARK_NOTE, sheet->name, labels->line);
    text_printf(text, "skipped the row of labels %s\n", quote(text_span(&row)).text);
    text->failed |= row.failed;
    text_free(&row);
}

void input_write_last_notes(struct input *input, struct text *text) {
    write_guess(input, text);
    if (input->reader.decoder.mended) {
        remark_start(text, REMARK_WARNING, input->sheet->name, 0);
        text_add(text, "some bytes are not UTF-8; they are read as Windows-1252, which is "
                       "a guess that --encoding overrides\n");
    }
    if (input->early_rows > 0) {
        remark_start(text, REMARK_WARNING, input->sheet->name, input->sheet->header.line);
        text_add(text, "a row above this header is read as a scenario, since it has "
                       "numbers for one\n");
    }
    for (int i = 0; i < input->rows[ROW_LABELS] && i < LABELS_KEPT; i++)
        write_labels(input, &input->labels[i], text);
    struct text skipped = {0};
    write_skipped(input, &skipped);
    if (skipped.length != 0) {
        remark_start(text, REMARK_NOTE, input->sheet->name, 0);
        text_printf(text, "skipped %.*s\n", (int)skipped.length, skipped.bytes);
    }
    text->failed |= skipped.failed;
    text_free(&skipped);
}
