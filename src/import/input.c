#include "import/input.h"

#include "base/display.h"
#include "base/words.h"
#include "import/find_header.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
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

/* `gcsolve solve a.csv >> a.csv` would read its own rows until the disk is full. */
static bool is_standard_output(int fd) {
    struct stat in;
    struct stat out;
    return fstat(fd, &in) == 0 && fstat(STDOUT_FILENO, &out) == 0 && S_ISREG(in.st_mode) &&
           in.st_dev == out.st_dev && in.st_ino == out.st_ino;
}

bool input_open(struct input *input, struct arena *arena, const char *path,
                const struct request *request, enum role role, struct problem *problem) {
    struct sheet *sheet = ARENA_ZERO(arena, struct sheet, 1);
    sheet->name = input_name(path);
    *input = (struct input){.sheet = sheet,
                            .arena = arena,
                            .vocabulary = {role, request->maps, request_rules(request)},
                            .fd = input_open_path(path, problem)};
    input->is_open = input->fd >= 0;
    if (!input->is_open)
        return false;
    if (is_standard_output(input->fd)) {
        fail(problem, "the input is also standard output; to replace it, use -o");
        return problem_at(problem, sheet->name, 0);
    }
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
        input->early_rows += sort == ROW_DATA && record->line < input->sheet->header.line;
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

/* Warns of an unread header that was probably meant to be read. */
static void warn_if_meant(const struct input *input, struct span header, struct text *text) {
    const struct sheet *sheet = input->sheet;
    enum column near = header_near_miss(input->arena, header, input->vocabulary.role);
    enum column odd = header_with_odd_unit(input->arena, header, &input->vocabulary);
    struct meaning stray = header_meaning(input->arena, header, &input->vocabulary);
    bool after_gap = stray.number >= 0 && sheet->binding.places[stray.column].numbered;
    if (!after_gap && near == COLUMN_NONE &&
        (odd == COLUMN_NONE || sheet->binding.places[odd].count > 0))
        return;
    problem_write_start(text, sheet->name, sheet->header.line);
    text_printf(text, "warning: the column %s is not read", quote(header).text);
    if (after_gap)
        text_add(text, "; number the columns of a list 1, 2, 3 and so on\n");
    else if (near != COLUMN_NONE)
        text_printf(text, "; did you mean %s?\n", column_name(near));
    else
        text_printf(text,
                    ", as its unit is not known; --map %s=%s reads its numbers as they stand\n",
                    role_column_name(input->vocabulary.role, odd), quote(header).text);
}

void input_write_first_notes(struct input *input, struct text *text) {
    const struct sheet *sheet = input->sheet;
    write_guess(input, text);
    write_aliases(sheet, input->vocabulary.role, text);
    if (sheet->notation.doubtful) {
        problem_write_start(text, sheet->name, 0);
        text_add(text, "warning: 1.500 is read as 1.5 here, and 1,500 as 1500; --decimal comma "
                       "reads them the other way\n");
    }
    for (int i = 0; i < sheet->binding.count; i++) {
        struct arena_mark mark = arena_mark(input->arena);
        if (sheet->binding.meanings[i].column == COLUMN_NONE)
            warn_if_meant(input, trim(sheet->header.cells[i]), text);
        arena_release(input->arena, mark);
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
    if (input->early_rows > 0) {
        problem_write_start(text, input->sheet->name, input->sheet->header.line);
        text_add(text, "warning: a row above this header is read as a scenario, since it has "
                       "numbers for one\n");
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
