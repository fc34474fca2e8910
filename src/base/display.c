#include "base/display.h"

#include <stdio.h>
#include <utf8proc.h>

/* One character as it is shown. */
struct glyph {
    size_t taken;     /* bytes of the source */
    size_t width;     /* terminal columns */
    char spelled[12]; /* what stands in for it; empty if it is shown as it is */
};

static bool is_control(int32_t code) {
    return code < 0x20 || (code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

static struct glyph first_glyph(struct span span) {
    int32_t code = 0;
    utf8proc_ssize_t taken =
        utf8proc_iterate((const uint8_t *)span.bytes, (utf8proc_ssize_t)span.length, &code);
    struct glyph glyph = {.taken = taken > 0 ? (size_t)taken : 1};
    if (taken > 0 && !is_control(code)) {
        glyph.width = (size_t)utf8proc_charwidth(code);
        return glyph;
    }
    unsigned shown = taken > 0 ? (unsigned)code : (unsigned char)span.bytes[0];
    if (shown == '\n' || shown == '\r' || shown == '\t') {
        glyph.spelled[0] = '\\';
        glyph.spelled[1] = (char)(shown == '\n' ? 'n' : shown == '\r' ? 'r' : 't');
    } else if (shown < 0x100) {
        (void)snprintf(glyph.spelled, sizeof glyph.spelled, "\\x%02x", shown);
    } else {
        (void)snprintf(glyph.spelled, sizeof glyph.spelled, "\\u%04x", shown);
    }
    glyph.width = strlen(glyph.spelled);
    return glyph;
}

/* Shows as much of `span` as fits in `most` columns; `text` may be NULL. Returns the columns. */
static size_t show_within(struct text *text, struct span span, size_t most) {
    size_t width = 0;
    /* Most text is printable ASCII, a column to a byte. */
    while (width < span.length && width < most && span.bytes[width] >= ' ' &&
           span.bytes[width] <= '~')
        width++;
    if (text)
        text_add_span(text, span_cut(span, 0, width));
    span = span_from(span, width);
    while (span.length != 0) {
        struct glyph glyph = first_glyph(span);
        if (glyph.width > most - width)
            break;
        if (text && glyph.spelled[0])
            text_add(text, glyph.spelled);
        else if (text)
            text_add_span(text, span_cut(span, 0, glyph.taken));
        width += glyph.width;
        span = span_from(span, glyph.taken);
    }
    return width;
}

void display_add(struct text *text, struct span span) {
    show_within(text, span, SIZE_MAX);
}

size_t display_width(struct span span) {
    return show_within(NULL, span, SIZE_MAX);
}

size_t display_add_cut(struct text *text, struct span span, size_t width) {
    if (width < 3 || display_width(span) <= width)
        return show_within(text, span, width);
    size_t used = show_within(text, span, width - 3);
    text_add(text, "...");
    return used + 3;
}
