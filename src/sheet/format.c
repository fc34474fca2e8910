#include "sheet/format.h"

#include "base/display.h"
#include "base/words.h"

#include <csv.h>

/* -20%, +1.5, -1,5E-3: a spreadsheet reads these as numbers. */
static bool is_signed_number(struct span cell) {
    if (cell.bytes[0] != '-' && cell.bytes[0] != '+')
        return false;
    size_t digits = 0;
    for (size_t at = 1; at < cell.length; at++) {
        char byte = cell.bytes[at];
        bool exponent = digits > 0 && (byte == 'e' || byte == 'E') && at + 1 < cell.length;
        if (exponent && (cell.bytes[at + 1] == '-' || cell.bytes[at + 1] == '+'))
            at++;
        else if (!exponent && !is_digit(byte) && !span_has(span_of(".,% "), byte))
            return false;
        digits += is_digit(byte);
    }
    return digits > 0;
}

/* Without the spaces, control characters and byte order marks that a spreadsheet may pass over. */
static struct span without_lead(struct span cell) {
    for (;;) {
        cell = trim(cell);
        size_t skipped = span_starts(cell, BYTE_ORDER_MARK)
                             ? strlen(BYTE_ORDER_MARK)
                             : cell.length != 0 && (unsigned char)cell.bytes[0] < ' ';
        if (skipped == 0)
            return cell;
        cell = span_from(cell, skipped);
    }
}

static bool starts_like_formula(struct span cell) {
    static const char *const starts[] = {"=", "+", "-", "@", "＝", "＋", "－", "＠"};
    if (cell.bytes[0] == '\t' || cell.bytes[0] == '\r')
        return true;
    cell = without_lead(cell);
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++)
        if (span_starts(cell, starts[i]))
            return !span_is(cell, "-") && !is_signed_number(cell);
    return false;
}

static inline bool is_formula(struct span cell) {
    return cell.length != 0 && !is_digit(cell.bytes[0]) && !is_letter(cell.bytes[0]) &&
           starts_like_formula(cell);
}

struct span format_unescape(struct span cell) {
    return span_starts(cell, "'") && is_formula(span_from(cell, 1)) ? span_from(cell, 1) : cell;
}

bool format_is_number(struct span cell, char mark) {
    size_t start = span_starts(cell, "-");
    size_t end = skip_digits(cell, start);
    if (end == start || (cell.bytes[start] == '0' && end > start + 1))
        return false;
    return end == cell.length || (cell.bytes[end] == mark && end + 1 < cell.length &&
                                  skip_digits(cell, end + 1) == cell.length);
}

static bool needs_quotes(struct span cell, char separator) {
    for (size_t at = 0; at < cell.length; at++) {
        char byte = cell.bytes[at];
        if (byte == separator || byte == '"' || byte == '\n' || byte == '\r')
            return true;
    }
    return false;
}

static bool is_usual_separator(char byte) {
    return byte == ',' || byte == ';' || byte == '\t';
}

/* LibreOffice splits at commas, semicolons and tabs alike, so x;=1+2 needs quotes in any file. */
static bool hides_formula(struct span cell) {
    for (size_t at = cell.length, end = at; at-- > 0;) {
        if (!is_usual_separator(cell.bytes[at]))
            continue;
        if (is_formula(span_cut(cell, at + 1, end)))
            return true;
        end = at;
    }
    return false;
}

static void add_csv_cell(struct text *text, struct span cell, bool quoted) {
    size_t most = 2 * cell.length + 2;
    if (!quoted)
        text_add_span(text, cell);
    else if (text_reserve(text, most))
        text->length += csv_write(text->bytes + text->length, most, cell.bytes, cell.length);
}

void format_csv_cell(struct text *text, struct span cell, char separator) {
    add_csv_cell(text, cell, needs_quotes(cell, separator));
}

static void add_separated(struct text *text, const struct style *style, struct span cell) {
    bool escape = style->escape_formulas && is_formula(cell);
    struct text safe = {0};
    if (escape || style->terminal) {
        text_add(&safe, escape ? "'" : "");
        if (style->terminal)
            display_add(&safe, cell);
        else
            text_add_span(&safe, cell);
        cell = text_span(&safe);
    }
    add_csv_cell(text, cell,
                 needs_quotes(cell, style->separator) ||
                     (style->escape_formulas && hides_formula(cell)));
    text->failed |= safe.failed;
    text_free(&safe);
}

static void add_json_string(struct text *text, struct span cell) {
    text_add_char(text, '"');
    for (size_t i = 0; i < cell.length; i++) {
        unsigned char byte = (unsigned char)cell.bytes[i];
        unsigned char next = i + 1 < cell.length ? (unsigned char)cell.bytes[i + 1] : 0xff;
        if (byte == '"' || byte == '\\' || byte == '\n') {
            text_add_char(text, '\\');
            text_add_char(text, (char)(byte == '\n' ? 'n' : byte));
        } else if (byte < 0x20 || byte == 0x7f) {
            text_printf(text, "\\u%04x", byte);
        } else if (byte == 0xc2 && next < 0xa0) { /* the C1 controls */
            text_printf(text, "\\u%04x", next);
            i++;
        } else {
            text_add_char(text, (char)byte);
        }
    }
    text_add_char(text, '"');
}

static void add_json_member(struct text *text, const struct heading *heading, struct span cell) {
    add_json_string(text, heading_key(heading));
    text_add_char(text, ':');
    if (heading->numeric && (cell.length == 0 || format_is_number(cell, '.')))
        text_add_span(text, cell.length ? cell : span_of("null"));
    else
        add_json_string(text, cell);
}

static void add_markdown(struct text *text, struct span cell) {
    struct text shown = {0};
    display_add(&shown, cell);
    text_add_char(text, ' ');
    for (size_t i = 0; i < shown.length; i++) {
        char byte = shown.bytes[i];
        if (byte == '<' || byte == '&') {
            text_add(text, byte == '<' ? "&lt;" : "&amp;");
            continue;
        }
        if (span_has(span_of("\\|*_`[]~$"), byte))
            text_add_char(text, '\\');
        text_add_char(text, byte);
    }
    text_add(text, " |");
    text->failed |= shown.failed;
    text_free(&shown);
}

static void add_cell(struct text *text, const struct style *style, int index, struct span cell) {
    switch (style->format) {
    case FORMAT_CSV:
    case FORMAT_TSV:
        if (index > 0)
            text_add_char(text, style->separator);
        add_separated(text, style, cell);
        break;
    case FORMAT_JSONL:
        text_add_char(text, index > 0 ? ',' : '{');
        add_json_member(text, &style->headings[index], cell);
        break;
    case FORMAT_MARKDOWN:
        text_add(text, index > 0 ? "" : "|");
        add_markdown(text, cell);
        break;
    case FORMAT_TABLE:
    case FORMAT_XLSX: /* see format_needs_cells */
        break;
    }
}

/* What a byte may call for. Any formula holds a SIGN, of which 0xef begins the full-width ones. */
enum { QUOTES = 1, SIGN = 2, COMMA = 4, SEMICOLON = 8, BAR = 16 };
static const uint8_t byte_classes[256] = {
    ['"'] = QUOTES, ['\n'] = QUOTES, ['\r'] = QUOTES,   ['\t'] = QUOTES,
    ['='] = SIGN,   ['+'] = SIGN,    ['-'] = SIGN,      ['@'] = SIGN,
    [0xef] = SIGN,  [','] = COMMA,   [';'] = SEMICOLON, ['|'] = BAR};

/* The quick way for the usual row, none of whose cells needs quotes or an escape. It adds nothing
 * if one may. */
static bool add_plain_row(struct text *text, const struct style *style, const struct span *cells) {
    char separator = style->separator;
    unsigned own_class = byte_classes[(uint8_t)separator];
    const struct span *last = cells + style->count;
    size_t length = (size_t)style->count;
    for (const struct span *cell = cells; cell < last; cell++)
        length += cell->length;
    if (own_class == 0 || !text_reserve(text, length))
        return false;
    char *end = text->bytes + text->length;
    for (const struct span *cell = cells; cell < last; cell++) {
        const uint8_t *bytes = (const uint8_t *)cell->bytes;
        unsigned classes = 0;
        for (size_t at = 0, count = cell->length; at < count; at++) {
            classes |= byte_classes[bytes[at]];
            *end++ = (char)bytes[at];
        }
        if ((classes & (QUOTES | SIGN | own_class)) != 0 &&
            ((classes & (QUOTES | own_class)) != 0 || is_formula(*cell) || hides_formula(*cell)))
            return false;
        *end++ = separator;
    }
    end[-1] = '\n';
    text->length += length;
    return true;
}

void format_row(struct text *text, const struct style *style, const struct span *cells) {
    bool separated = style->format == FORMAT_CSV || style->format == FORMAT_TSV;
    if (separated && !style->terminal && !style->picks && add_plain_row(text, style, cells))
        return;
    for (int i = 0; i < style->count; i++)
        add_cell(text, style, i, cells[style->picks ? style->picks[i] : i]);
    /* A blank line would be passed over by whatever reads it. */
    if (separated && style->count == 1 && cells[style->picks ? style->picks[0] : 0].length == 0)
        text_add(text, "\"\"");
    text_add(text, style->format == FORMAT_JSONL ? "}\n" : "\n");
}

void format_header(struct text *text, const struct style *style) {
    if (style->format == FORMAT_JSONL)
        return;
    for (int i = 0; i < style->count; i++)
        add_cell(text, style, i, style->headings[i].name);
    text_add_char(text, '\n');
    if (style->format != FORMAT_MARKDOWN)
        return;
    for (int i = 0; i < style->count; i++)
        text_add(text, style->headings[i].numeric ? "| ---: " : "| --- ");
    text_add(text, "|\n");
}

struct grid_entry grid_entry_keep(struct results *results, const struct grid_style *style,
                                  struct grid_entry entry) {
    entry.keys = results_keep_cells(results, entry.keys, NULL, style->keys);
    entry.answer = results_keep_span(results, entry.answer);
    entry.status = results_keep_span(results, entry.status);
    return entry;
}

enum format format_of_path(const char *path) {
    const char *extension = path ? strrchr(path, '.') : NULL;
    return extension && same_word(span_of(extension), span_of(".xlsx")) ? FORMAT_XLSX : FORMAT_CSV;
}
