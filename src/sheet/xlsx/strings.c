#include "sheet/xlsx/strings.h"

#include "base/words.h"

#include <utf8proc.h>

enum { STRINGS_MIB_MAX = 256 };

int32_t escaped_unit(struct span text) {
    if (text.length < ESCAPE_LENGTH || !span_starts(text, "_x") ||
        text.bytes[ESCAPE_LENGTH - 1] != '_')
        return -1;
    int32_t unit = 0;
    for (size_t at = 2; at < ESCAPE_LENGTH - 1; at++) {
        int letter = (text.bytes[at] | 0x20) - 'a';
        if (!is_digit(text.bytes[at]) && (letter < 0 || letter > 5))
            return -1;
        unit = unit * 16 + (is_digit(text.bytes[at]) ? text.bytes[at] - '0' : letter + 10);
    }
    return unit;
}

/* Takes an escaped character off the front of `rest`, which may be a surrogate pair; or gives -1.
 */
static int32_t take_escape(struct span *rest) {
    int32_t code = escaped_unit(*rest);
    if (code < 0)
        return code;
    *rest = span_from(*rest, ESCAPE_LENGTH);
    if (code < 0xd800 || code > 0xdfff)
        return code;
    int32_t low = escaped_unit(*rest);
    if (code > 0xdbff || low < 0xdc00 || low > 0xdfff)
        return 0xfffd;
    *rest = span_from(*rest, ESCAPE_LENGTH);
    return 0x10000 + ((code - 0xd800) << 10) + (low - 0xdc00);
}

void unescape_from(struct text *text, size_t from) {
    from += span_find(span_from(text_span(text), from), '_');
    struct span rest = span_from(text_span(text), from);
    text->length = from;
    while (rest.length != 0) { /* in place: an escape is longer than its character */
        int32_t code = take_escape(&rest);
        if (code >= 0) {
            text->length +=
                (size_t)utf8proc_encode_char(code, (uint8_t *)text->bytes + text->length);
        } else {
            text->bytes[text->length++] = rest.bytes[0];
            rest = span_from(rest, 1);
        }
    }
}

void runs_open(struct runs *runs, struct part *part, const char *name, const char **attributes) {
    if (strcmp(name, "t") != 0) {
        runs->phonetic |= strcmp(name, "rPh") == 0;
    } else if (!runs->phonetic) {
        runs->spaced = strcmp(attribute_of(attributes, "space"), "preserve") == 0;
        runs->from = runs->text.length;
        part->capture = &runs->text;
    }
}

static void trim_run(struct text *text, size_t from) {
    while (text->length > from && (unsigned char)text->bytes[text->length - 1] <= ' ')
        text->length--;
    size_t start = from;
    while (start < text->length && (unsigned char)text->bytes[start] <= ' ')
        start++;
    if (start > from)
        memmove(text->bytes + from, text->bytes + start, text->length - start);
    text->length -= start - from;
}

void runs_close(struct runs *runs, const char *name) {
    if (strcmp(name, "t") != 0) {
        runs->phonetic &= strcmp(name, "rPh") != 0;
    } else if (!runs->phonetic && runs->from < runs->text.length) {
        if (!runs->spaced)
            trim_run(&runs->text, runs->from);
        unescape_from(&runs->text, runs->from);
        runs->from = runs->text.length;
    }
}

struct loading {
    struct part part;
    struct runs runs;
    struct strings *strings;
};

static bool on_open(void *context, const char *name, const char **attributes) {
    struct loading *loading = context;
    runs_open(&loading->runs, &loading->part, name, attributes);
    return true;
}

static bool on_close(void *context, const char *name) {
    struct loading *loading = context;
    struct strings *strings = loading->strings;
    struct diagnostic *diagnostic = loading->part.package->diagnostic;
    runs_close(&loading->runs, name);
    if (strcmp(name, "si") != 0)
        return true;
    text_add_span(&strings->bytes, text_span(&loading->runs.text));
    loading->runs.text.length = loading->runs.from = 0;
    uint32_t end = (uint32_t)strings->bytes.length;
    array_add(&strings->ends, &end, sizeof end);
    if (loading->runs.text.failed || strings->bytes.failed || strings->ends.failed)
        return fail_for_memory(diagnostic);
    return end + strings->ends.count * sizeof end <= (size_t)STRINGS_MIB_MAX << 20 ||
           fail(diagnostic,
                "the workbook's text is past the limit of %d MiB; save the sheet as CSV",
                STRINGS_MIB_MAX);
}

bool strings_read(struct strings *strings, const struct package *package, const char *part) {
    struct loading loading = {.strings = strings};
    bool read = part_parse_whole(&loading.part, package, part,
                                 (struct part_hooks){on_open, on_close}, &loading);
    text_free(&loading.runs.text);
    return read;
}

bool strings_at(const struct strings *strings, int index, struct span *string) {
    const uint32_t *ends = strings->ends.items;
    if (index < 0 || (size_t)index >= strings->ends.count)
        return false;
    *string = span_cut(text_span(&strings->bytes), index > 0 ? ends[index - 1] : 0, ends[index]);
    return true;
}

void strings_free(struct strings *strings) {
    text_free(&strings->bytes);
    array_free(&strings->ends);
}
