#include "import/advice.h"

#include "base/diagnostic_log.h"
#include "base/display.h"
#include "base/words.h"

#include <stdio.h>

void advice_start_warning(struct diagnostics *notes, const struct sheet *sheet, int cell,
                          int64_t line) {
    diagnostic_start(notes, SEVERITY_WARNING, sheet->name, line);
    text_printf(&notes->text, "the column %s ", quote(trim(sheet->header.cells[cell])).text);
}

/* Spaces do not matter in a header, so one with a line break can be named on one line. */
static void add_header(struct text *text, const struct sheet *sheet, int cell) {
    struct span header = sheet->binding.uses[cell].text;
    for (size_t at = 0, start = 0; at <= header.length; at++) {
        if (at < header.length && !span_has(span_of("\r\n\t"), header.bytes[at]))
            continue;
        display_add(text, span_cut(header, start, at));
        text_repeat(text, ' ', at < header.length);
        start = at + 1;
    }
}

static const char *prefix_of(const struct sheet *sheet) {
    return sheet->vocabulary.role == ROLE_SCENARIOS ? "" : role_prefix(sheet->vocabulary.role);
}

void advice_add_name(struct text *text, const struct sheet *sheet, int cell) {
    text_add(text, prefix_of(sheet));
    advice_add_bare_name(text, sheet, cell);
}

void advice_add_bare_name(struct text *text, const struct sheet *sheet, int cell) {
    struct span header = sheet->binding.uses[cell].text;
    bool plain = true;
    for (size_t at = 0; at < header.length; at++) {
        char byte = header.bytes[at];
        plain &= is_letter(byte) || byte == '_' || (signed char)byte < 0 || (at && is_digit(byte));
    }
    text_add(text, plain ? "" : "[");
    add_header(text, sheet, cell);
    text_add(text, plain ? "" : "]");
}

void advice_add_literal(struct text *text, struct span cell) {
    text_add_char(text, '"');
    for (struct span rest = cell; rest.length != 0;) {
        bool has_quote = span_has(rest, '"');
        display_add(text, take_until(&rest, '"'));
        text_add(text, has_quote ? "\"\"" : "");
    }
    text_add_char(text, '"');
}

static void add_sign(struct text *text, struct advised_column column, char sign) {
    enum role role = column.sheet->vocabulary.role;
    if (sign == '$') {
        add_header(text, column.sheet, column.cell);
    } else if (sign == '@' || sign == '#') {
        advice_add_name(text, column.sheet, column.cell);
        text_add(text, sign == '#' && column.in_percent ? " / 100" : "");
    } else if (sign == '^') {
        advice_add_literal(text, column.word);
    } else if (sign == '&') {
        text_add(text, prefix_of(column.sheet));
    } else if (sign == '~') {
        text_add(text, column_name(role <= ROLE_ENEMIES ? COLUMN_HP : COLUMN_DAMAGE));
    } else {
        text_add_char(text, sign);
    }
}

/* Double quotes work in cmd too, so they are used unless a POSIX shell would look inside them. */
static const char *quote_for(struct span value) {
    const char *mark = "";
    for (size_t at = 0; at < value.length; at++) {
        char byte = value.bytes[at];
        if (span_has(span_of("\"$`\\!"), byte))
            return "'";
        if (!is_letter(byte) && !is_digit(byte) && (signed char)byte >= 0 &&
            !span_has(span_of("_=.,:/%-"), byte))
            mark = "\"";
    }
    return mark;
}

void advice_add_for_shell(struct text *text, struct span value) {
    const char *mark = quote_for(value);
    text_add(text, mark);
    for (size_t at = 0; at < value.length; at++) {
        if (value.bytes[at] == '\'' && *mark == '\'')
            text_add(text, "'\\''");
        else
            text_add_char(text, value.bytes[at]);
    }
    text_add(text, mark);
}

void advice_add_option(struct text *text, struct advised_column column, const char *option) {
    struct text spelled = {0};
    for (; *option; option++)
        add_sign(&spelled, column, *option);
    struct span value = text_span(&spelled);
    if (column.for_shell && span_starts(value, "--")) {
        text_add_span(text, take_until(&value, ' '));
        text_add_char(text, ' ');
        advice_add_for_shell(text, value);
    } else {
        text_add_span(text, value);
    }
    text->failed |= spelled.failed;
    text_free(&spelled);
}

struct option_text option_for(const char *start, enum column column, const char *rest) {
    struct option_text option;
    (void)snprintf(option.text, sizeof option.text, "%s%s%s", start, column_name(column), rest);
    return option;
}

struct option_text option_to_scale(const struct sheet *sheet, int cell, const char *scale) {
    enum column column = sheet_column_of(sheet, cell);
    struct option_text option;
    (void)snprintf(option.text, sizeof option.text, "--let %s = %s%s", column_name(column),
                   sheet->binding.places[column].numbered ? column_name(column) : "@", scale);
    return option;
}
