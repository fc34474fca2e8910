#include "base/diagnostic.h"

#include "base/display.h"

#include <stdio.h>

PRINTF_LIKE(3, 0)
static void set(struct diagnostic *diagnostic, const char *column, const char *format,
                va_list arguments) {
    diagnostic->file = NULL;
    diagnostic->line = 0;
    diagnostic->column = column;
    diagnostic->cause = CAUSE_OTHER;
    (void)vsnprintf(diagnostic->text, sizeof diagnostic->text, format, arguments);
}

bool fail(struct diagnostic *diagnostic, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set(diagnostic, NULL, format, arguments);
    va_end(arguments);
    return false;
}

bool fail_in(struct diagnostic *diagnostic, const char *column, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set(diagnostic, column, format, arguments);
    va_end(arguments);
    return false;
}

bool fail_missing(struct diagnostic *diagnostic, const char *column, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set(diagnostic, column, format, arguments);
    va_end(arguments);
    diagnostic->cause = CAUSE_MISSING;
    return false;
}

void diagnostic_add(struct diagnostic *diagnostic, const char *format, ...) {
    size_t length = strlen(diagnostic->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(diagnostic->text + length, sizeof diagnostic->text - length, format, arguments);
    va_end(arguments);
}

bool fail_for_memory(struct diagnostic *diagnostic) {
    return fail(diagnostic, "out of memory; try fewer --jobs");
}

bool diagnostic_at(struct diagnostic *diagnostic, const char *file, int64_t line) {
    diagnostic->file = file;
    diagnostic->line = line;
    return false;
}

void diagnostic_write_place(struct text *text, const char *file, int64_t line) {
    if (!file)
        return;
    display_add(text, span_of(file));
    if (line != 0) {
        text_add_char(text, ':');
        text_add_whole(text, line);
    }
    text_add(text, ": ");
}

void diagnostic_write_message(struct text *text, const struct diagnostic *diagnostic) {
    if (diagnostic->column)
        text_printf(text, "column %s: ", diagnostic->column);
    display_add(text, span_of(diagnostic->text));
}

void diagnostic_write(struct text *text, const struct diagnostic *diagnostic) {
    text_add(text, DIAGNOSTIC_PREFIX);
    diagnostic_write_place(text, diagnostic->file, diagnostic->line);
    diagnostic_write_message(text, diagnostic);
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
