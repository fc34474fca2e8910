#include "base/problem.h"

#include "base/display.h"

#include <stdio.h>

__attribute__((format(printf, 3, 0))) static void set(struct problem *problem, const char *column,
                                                      const char *format, va_list arguments) {
    problem->file = NULL;
    problem->line = 0;
    problem->column = column;
    (void)vsnprintf(problem->text, sizeof problem->text, format, arguments);
}

bool fail(struct problem *problem, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set(problem, NULL, format, arguments);
    va_end(arguments);
    return false;
}

bool fail_in(struct problem *problem, const char *column, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set(problem, column, format, arguments);
    va_end(arguments);
    return false;
}

void problem_add(struct problem *problem, const char *format, ...) {
    size_t length = strlen(problem->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem->text + length, sizeof problem->text - length, format, arguments);
    va_end(arguments);
}

bool fail_for_memory(struct problem *problem) {
    return fail(problem, "out of memory; try fewer --jobs");
}

bool problem_at(struct problem *problem, const char *file, int64_t line) {
    problem->file = file;
    problem->line = line;
    return false;
}

void problem_write_start(struct text *text, const char *file, int64_t line) {
    text_add(text, "gcsolve: ");
    if (!file)
        return;
    display_add(text, span_of(file));
    if (line != 0) {
        text_add_char(text, ':');
        text_add_whole(text, line);
    }
    text_add(text, ": ");
}

void problem_write_message(struct text *text, const struct problem *problem) {
    if (problem->column)
        text_printf(text, "column %s: ", problem->column);
    display_add(text, span_of(problem->text));
}

void problem_write(struct text *text, const struct problem *problem) {
    problem_write_start(text, problem->file, problem->line);
    problem_write_message(text, problem);
    text_add_char(text, '\n');
}

struct quoted quote(struct span span) {
    enum { COLUMNS = 60, BYTES = 240 };
    struct quoted quoted;
    /* The text never grows: spelling out adds at most one byte for each column. */
    struct text shown = {.bytes = quoted.text, .capacity = sizeof quoted.text};
    _Static_assert(sizeof quoted.text > COLUMNS + BYTES + 8, "room for the longest quote");
    text_add_char(&shown, '"');
    display_add_cut(&shown, span_cut(span, 0, span.length < BYTES ? span.length : BYTES), COLUMNS);
    text_add_span(&shown, (struct span){"\"", sizeof "\""});
    return quoted;
}
