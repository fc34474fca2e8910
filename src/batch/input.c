#include "batch/input.h"

#include "base/display.h"
#include "base/words.h"
#include "batch/survey.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

const char *input_name(const char *path) {
    return strcmp(path, "-") == 0 ? "stdin" : path;
}

int input_open_path(const char *path, struct problem *problem) {
    int fd = strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : open(path, O_RDONLY);
    if (fd < 0) {
        fail(problem, "cannot open: %s", strerror(errno));
        problem_at(problem, input_name(path), 0);
    }
    return fd;
}

bool input_open(struct input *input, struct arena *arena, const char *path,
                const struct request *request, enum role role, struct problem *problem) {
    struct sheet *sheet = ARENA_ZERO(arena, struct sheet, 1);
    sheet->name = input_name(path);
    *input = (struct input){
        .sheet = sheet, .arena = arena, .role = role, .fd = input_open_path(path, problem)};
    input->is_open = input->fd >= 0;
    if (!input->is_open)
        return false;
    if (!reader_open(&input->reader, input->fd, request->encoding, problem) ||
        !survey(arena, &input->reader, request, role, sheet, problem))
        return problem_at(problem, sheet->name, problem->line);
    reader_let_go(&input->reader);
    return true;
}

enum reading input_next(struct input *input, struct record *record, struct problem *problem) {
    for (;;) {
        enum reading reading = reader_next(&input->reader, record, problem);
        if (reading == READ_FAILED)
            problem->file = input->sheet->name;
        if (reading != READ_RECORD)
            return reading;
        struct arena_mark mark = arena_mark(input->arena);
        enum row_sort sort = record_sort(input->arena, input->sheet, record);
        arena_release(input->arena, mark);
        input->rows[sort]++;
        if (sort == ROW_DATA)
            return READ_RECORD;
    }
}

bool input_wants_mark(const struct input *input) {
    const struct decoder *decoder = &input->reader.decoder;
    return decoder->has_mark || decoder->converts || decoder->mended;
}

static void write_guess(struct input *input, struct text *text) {
    if (!input->reader.decoder.guessed || input->told_encoding)
        return;
    input->told_encoding = true;
    problem_write_start(text, input->sheet->name, 0);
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
            problem_write_start(text, sheet->name, sheet->header.line);
        text_printf(text, "%s%s as %s%s", count == 1 ? "reading " : ", ",
                    quote(trim(sheet->header.cells[i])).text,
                    role_column_name(role, meaning.column), unit);
    }
    if (count > 0)
        text_add(text, count > SHOWN_MAX ? ", and more\n" : "\n");
}

void input_write_first_notes(struct input *input, struct text *text) {
    const struct sheet *sheet = input->sheet;
    write_guess(input, text);
    write_aliases(sheet, input->role, text);
    if (sheet->notation.doubtful) {
        problem_write_start(text, sheet->name, 0);
        text_add(text, "warning: a cell such as 1.500 is read as 1.5, since the lists use a "
                       "decimal point; --decimal comma reads it as 1500\n");
    }
    for (int i = 0; i < sheet->binding.count; i++) {
        if (sheet->binding.meanings[i].column != COLUMN_NONE)
            continue;
        struct arena_mark mark = arena_mark(input->arena);
        enum column near = header_near_miss(input->arena, sheet->header.cells[i], input->role);
        arena_release(input->arena, mark);
        if (near == COLUMN_NONE)
            continue;
        problem_write_start(text, sheet->name, sheet->header.line);
        text_printf(text, "warning: the column %s is not read; did you mean %s?\n",
                    quote(trim(sheet->header.cells[i])).text, column_name(near));
    }
}

static void write_skipped(const struct input *input, struct text *text) {
    static const char *const names[ROW_SORTS][2] = {
        [ROW_TITLE] = {"row above the header", "rows above the header"},
        [ROW_COMMENT] = {"comment row", "comment rows"},
        [ROW_LABELS] = {"row of types, units or headers", "rows of types, units or headers"},
        [ROW_EMPTY] = {"empty row", "empty rows"},
    };
    const char *comma = "";
    for (enum row_sort sort = ROW_TITLE; sort < ROW_SORTS; sort++) {
        if (input->rows[sort] == 0)
            continue;
        text_printf(text, "%s%s %s", comma, show_whole(input->rows[sort]).text,
                    names[sort][input->rows[sort] != 1]);
        comma = ", ";
    }
}

void input_write_last_notes(struct input *input, struct text *text) {
    write_guess(input, text);
    if (input->reader.decoder.mended) {
        problem_write_start(text, input->sheet->name, 0);
        text_add(text, "warning: some bytes are not UTF-8; they are read as Windows-1252, which is "
                       "a guess that --encoding overrides\n");
    }
    struct text skipped = {0};
    write_skipped(input, &skipped);
    if (skipped.length != 0) {
        problem_write_start(text, input->sheet->name, 0);
        text_printf(text, "skipped %.*s\n", (int)skipped.length, skipped.bytes);
    }
    text->failed |= skipped.failed;
    text_free(&skipped);
}

void input_close(struct input *input) {
    if (!input->is_open)
        return;
    reader_close(&input->reader);
    close(input->fd);
    input->is_open = false;
}
