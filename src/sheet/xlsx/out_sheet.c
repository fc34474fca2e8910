#include "sheet/xlsx/out_sheet.h"

#include "base/display.h"
#include "base/words.h"
#include "sheet/format.h"
#include "sheet/spool.h"
#include "sheet/xlsx/out_package.h"
#include "sheet/xlsx/strings.h"

#include <assert.h>
#include <utf8proc.h>

/* ---- Cells ---- */

/* Past this length the General format rounds, or turns to an exponent. */
enum { GENERAL_LENGTH_MAX = 10 };

/* 1.200.000 or 2.400,5 beside a decimal comma. Its like with commas may be a list. */
static bool has_point_groups(struct span cell) {
    cell = span_from(cell, span_starts(cell, "-"));
    size_t first = span_find(cell, '.');
    size_t end = span_find(cell, ',');
    if (first >= end || first == 0 || first > 3 || (end - first) % 4 != 0 || cell.bytes[0] == '0')
        return false;
    for (size_t at = 0; at < cell.length; at++) {
        bool between_groups = at < end && (end - at) % 4 == 0;
        if (at != end && (between_groups ? cell.bytes[at] != '.' : !is_digit(cell.bytes[at])))
            return false;
    }
    return end + 1 != cell.length;
}

/* Whether a number's value alone would lose some of its text: 1.10, 1.200 for 1200, or -0. */
static bool has_own_spelling(struct span number, enum shape shape, char mark) {
    return shape == SHAPE_GROUPED || span_is(number, "-0") ||
           (span_has(number, mark) && span_ends(number, "0"));
}

/* A cell becomes a number only if a spreadsheet will show the same text for it, so an id such as
 * 007, or one of 18 digits, stays text. So does 1.10, which would be read back as 1.1, unless it is
 * known to be a quantity. */
static struct cell_style style_of(struct span cell, char mark, bool quantity) {
    const struct cell_style text = {.shape = SHAPE_TEXT};
    struct cell_style style = {.shape = SHAPE_FIXED};
    if (span_ends(cell, "%")) {
        style.shape = SHAPE_PERCENT;
        cell.length--;
    }
    if (style.shape == SHAPE_FIXED && mark == ',' && has_point_groups(cell))
        style.shape = SHAPE_GROUPED;
    else if (!format_is_number(cell, mark))
        return text;
    int digits = 0;
    for (size_t at = 0; at < cell.length; at++)
        digits += is_digit(cell.bytes[at]);
    if (digits > XLSX_DIGITS || (!quantity && has_own_spelling(cell, style.shape, mark)))
        return text;
    style.places = (int)span_from(cell, span_find(cell, mark) + 1).length;
    if (style.shape == SHAPE_FIXED && cell.length <= GENERAL_LENGTH_MAX &&
        (style.places == 0 || !span_ends(cell, "0")))
        return (struct cell_style){.shape = SHAPE_GENERAL};
    return style;
}

/* As an xsd:double, which has no groups. */
static void add_number(struct text *xml, struct span cell, char mark) {
    text_add(xml, "><v>");
    for (size_t at = 0; at < cell.length; at++) {
        if (cell.bytes[at] == mark)
            text_add_char(xml, '.');
        else if (cell.bytes[at] == '%')
            text_add(xml, "E-2");
        else if (cell.bytes[at] != '.')
            text_add_char(xml, cell.bytes[at]);
    }
    text_add(xml, "</v></c>");
}

/* Whether it starts with _xHHHH, which an underscore, or a real escape, would complete. */
static bool starts_like_escape(struct span text) {
    char completed[] = "_xHHHH_";
    if (text.length < ESCAPE_LENGTH)
        return false;
    memcpy(completed, text.bytes, ESCAPE_LENGTH - 1);
    return escaped_unit(span_of(completed)) >= 0;
}

/* Adds the cell with _xHHHH_ for what XML cannot hold. Returns its length in UTF-16 units. */
static size_t escape_text(struct text *xml, struct span cell) {
    size_t units = 0;
    while (cell.length != 0) {
        int32_t code = (uint8_t)cell.bytes[0];
        utf8proc_ssize_t size = 1;
        if (code >= 0x80)
            size =
                utf8proc_iterate((const uint8_t *)cell.bytes, (utf8proc_ssize_t)cell.length, &code);
        size_t used = size > 0 ? (size_t)size : 1;
        if (size <= 0 || (code < ' ' && code != '\t' && code != '\n') || code == 0xfffe ||
            code == 0xffff || (code == '_' && starts_like_escape(cell)))
            text_printf(xml, "_x%04X_", size > 0 ? (unsigned)code : 0xfffd);
        else if (code == '&' || code == '<' || code == '>')
            text_printf(xml, "&#%d;", code);
        else
            text_add_span(xml, span_cut(cell, 0, used));
        units += code > 0xffff ? 2 : 1;
        cell = span_from(cell, used);
    }
    return units;
}

enum { CELL_UNITS_MAX = 32767 };

static void add_string(struct out_sheet *sheet, struct span cell) {
    struct text *xml = &sheet->xml;
    text_add(xml, " t=\"inlineStr\"><is>");
    if (trim(cell).length != cell.length || span_has(cell, '\n'))
        text_add(xml, "<t xml:space=\"preserve\">");
    else
        text_add(xml, "<t>");
    size_t start = xml->length;
    if (escape_text(xml, cell) > CELL_UNITS_MAX) {
        sheet->palette->replaced++;
        xml->length = start;
        text_printf(
            xml, "(too long: past a workbook's limit of %d characters a cell; write CSV to get it)",
            CELL_UNITS_MAX);
    }
    text_add(xml, "</t></is></c>");
}

/* In characters. A header needs room for its filter's button. */
enum { WIDTH_MAX = 60, WIDTH_MIN = 6, MARGIN = 3, BUTTON = 2 };

static void widen(struct out_sheet *sheet, int column, size_t width) {
    if (width > sheet->widths[column])
        sheet->widths[column] = (uint8_t)(width < WIDTH_MAX ? width : WIDTH_MAX);
}

void out_sheet_put(struct out_sheet *sheet, int column, struct span cell, enum cell_colour colour) {
    struct palette *palette = sheet->palette;
    struct text *xml = &sheet->xml;
    bool header = colour == COLOUR_HEADER;
    sheet->has_header |= header;
    if (cell.length == 0 && !header)
        return;
    if (header || cell.length > sheet->widths[column])
        widen(sheet, column, display_width(cell) + (header ? BUTTON : 0));
    struct cell_style style = {.shape = SHAPE_TEXT};
    if (!header)
        style = style_of(cell, palette->mark, sheet->quantities[column]);
    style.colour = colour;
    int index = out_styles_index(&palette->styles, style);

    struct letters letters = column_letters(column);
    text_add(xml, "<c r=\"");
    text_add_span(xml, (struct span){letters.text, letters.length});
    text_add(xml, sheet->row_number.text);
    if (index != 0) {
        text_add(xml, "\" s=\"");
        text_add_whole(xml, index);
    }
    text_add_char(xml, '"');
    if (cell.length == 0)
        text_add(xml, "/>");
    else if (style.shape == SHAPE_TEXT)
        add_string(sheet, cell);
    else
        add_number(xml, cell, palette->mark);
}

/* ---- The sheet ---- */

enum { PENDING_MAX = 64 << 10 };

static bool flush(struct out_sheet *sheet) {
    struct text *xml = &sheet->xml;
    if (xml->failed)
        return fail_for_memory(sheet->palette->diagnostic);
    if (fwrite(xml->bytes, 1, xml->length, sheet->file) != xml->length || fflush(sheet->file) != 0)
        return spool_fail(sheet->palette->diagnostic);
    xml->length = 0;
    return true;
}

/* The widths come before the rows, but are known only after them. So the file begins with this many
 * spaces, and its head is written over them at the end. */
static size_t head_room(const struct out_sheet *sheet) {
    return 800 + 80 * (size_t)sheet->columns;
}

bool out_sheet_open(struct out_sheet *sheet, struct palette *palette, const char *name,
                    int columns) {
    *sheet = (struct out_sheet){.palette = palette, .name = name, .columns = columns};
    if (columns > XLSX_COLUMNS)
        return fail(palette->diagnostic,
                    "the output is past a workbook's limit of %d columns; write it as CSV",
                    XLSX_COLUMNS);
    text_repeat(&sheet->xml, ' ', head_room(sheet));
    text_add(&sheet->xml, "<sheetData>");
    sheet->file = spool_open_stream(palette->diagnostic);
    return sheet->file != NULL;
}

static void end_row(struct out_sheet *sheet) {
    if (sheet->rows > 0)
        text_add(&sheet->xml, "</row>");
}

bool out_sheet_add_row(struct out_sheet *sheet, bool hidden) {
    if (sheet->rows == XLSX_ROWS)
        return fail(sheet->palette->diagnostic,
                    "the output is past a workbook's limit of %d rows; write it as CSV, or in "
                    "parts with --shard",
                    XLSX_ROWS);
    end_row(sheet);
    sheet->row_number = show_whole(++sheet->rows);
    text_add(&sheet->xml, "<row r=\"");
    text_add(&sheet->xml, sheet->row_number.text);
    text_add(&sheet->xml, hidden ? "\" hidden=\"1\">" : "\">");
    return sheet->xml.length < PENDING_MAX || flush(sheet);
}

static void add_frozen_pane(struct text *xml, int columns) {
    const char *active = columns > 0 ? "bottomRight" : "bottomLeft";
    text_printf(xml,
                "<pane xSplit=\"%d\" ySplit=\"1\" topLeftCell=\"%s2\" activePane=\"%s\" "
                "state=\"frozen\"/><selection pane=\"%s\"/>",
                columns, column_letters(columns).text, active, active);
}

static void add_head(struct out_sheet *sheet, int frozen_columns) {
    struct text *xml = &sheet->xml;
    text_printf(xml,
                XML_DECLARATION
                "<worksheet xmlns=\"" SPREADSHEET_NAMESPACE "\">"
                "<sheetPr><pageSetUpPr fitToPage=\"1\"/></sheetPr><dimension ref=\"A1:%s%d\"/>"
                "<sheetViews><sheetView workbookViewId=\"0\">",
                column_letters(sheet->columns - 1).text, sheet->rows > 0 ? sheet->rows : 1);
    if (sheet->has_header)
        add_frozen_pane(xml, frozen_columns);
    text_add(xml, "</sheetView></sheetViews><sheetFormatPr defaultRowHeight=\"15\"/><cols>");
    /* The fraction is a cell's padding of five pixels. */
    for (int i = 0; i < sheet->columns; i++)
        text_printf(xml, "<col min=\"%d\" max=\"%d\" width=\"%d.7109375\"%s customWidth=\"1\"/>",
                    i + 1, i + 1,
                    (sheet->widths[i] > WIDTH_MIN ? sheet->widths[i] : WIDTH_MIN) + MARGIN,
                    sheet->hidden[i] ? " hidden=\"1\"" : "");
    text_add(xml, "</cols>");
    assert(xml->length <= head_room(sheet));
}

bool out_sheet_finish(struct out_sheet *sheet, int frozen_columns) {
    struct text *xml = &sheet->xml;
    end_row(sheet);
    text_add(xml, "</sheetData>");
    if (sheet->has_header)
        text_printf(xml, "<autoFilter ref=\"A1:%s%d\"/>", column_letters(sheet->columns - 1).text,
                    sheet->rows);
    text_add(xml, "<pageMargins left=\"0.7\" right=\"0.7\" top=\"0.75\" bottom=\"0.75\" "
                  "header=\"0.3\" footer=\"0.3\"/>"
                  "<pageSetup fitToHeight=\"0\" orientation=\"landscape\"/></worksheet>");
    if (!flush(sheet))
        return false;
    rewind(sheet->file);
    add_head(sheet, frozen_columns);
    return flush(sheet);
}

void out_sheet_free(struct out_sheet *sheet) {
    if (sheet->file)
        (void)fclose(sheet->file);
    text_free(&sheet->xml);
}
