#include "sheet/xlsx/out_sheet.h"

#include "base/display.h"
#include "base/words.h"
#include "sheet/format.h"
#include "sheet/xlsx/strings.h"
#include "sheet/xlsx/values.h"

#include <stdio.h>
#include <utf8proc.h>

/* A cell's text as a workbook stores it. It becomes a number only if a spreadsheet will show the
 * same text for it, so an id such as 007, or one of 18 digits, stays text. So does 1.10, which
 * would be read back as 1.1, unless it is known to be a quantity. */
struct typed_cell {
    enum shape shape;
    int places; /* to be shown; 0 for text and the General format */
    double value;
};

/* Past this length the General format rounds, or turns to an exponent. */
enum { GENERAL_LENGTH_MAX = 10 };

/* 1.200.000 or 2.400,5 beside a decimal comma. Its like with commas may be a list. */
static bool has_point_groups(struct span cell) {
    size_t first = span_find(cell, '.');
    size_t end = span_find(cell, ',');
    if (first >= end || first > 3 || (end - first) % 4 != 0 ||
        !format_is_number(span_cut(cell, 0, first), ',') || cell.bytes[0] == '0')
        return false;
    for (size_t at = first; at < cell.length; at++)
        if (at != end &&
            (at < end && (at - first) % 4 == 0 ? cell.bytes[at] != '.' : !is_digit(cell.bytes[at])))
            return false;
    return end + 1 != cell.length;
}

/* Whether a number's value alone would lose some of its text: 1.10, 1.200 for 1200, or -0. */
static bool has_own_spelling(struct span number, enum shape shape, char mark) {
    return shape == SHAPE_GROUPED || span_is(number, "-0") ||
           (span_has(number, mark) && span_ends(number, "0"));
}

static struct typed_cell type_cell(struct span cell, char mark, bool quantity) {
    struct typed_cell typed = {SHAPE_FIXED, 0, 0};
    if (span_ends(cell, "%")) {
        typed.shape = SHAPE_PERCENT;
        cell.length--;
    }
    if (typed.shape == SHAPE_FIXED && mark == ',' && has_point_groups(cell))
        typed.shape = SHAPE_GROUPED;
    else if (!format_is_number(cell, mark))
        return (struct typed_cell){0};
    if (!quantity && has_own_spelling(cell, typed.shape, mark))
        return (struct typed_cell){0};
    /* Both the digits and the scale are exact as doubles, so their quotient is the nearest one. */
    double scale = typed.shape == SHAPE_PERCENT ? 100 : 1;
    size_t point = span_find(cell, mark);
    int digits = 0;
    for (size_t at = 0; at < cell.length; at++) {
        if (!is_digit(cell.bytes[at]))
            continue;
        if (++digits > XLSX_DIGITS)
            return (struct typed_cell){0};
        typed.value = typed.value * 10 + (cell.bytes[at] - '0');
        typed.places += at > point;
        scale *= at > point ? 10 : 1;
    }
    typed.value /= cell.bytes[0] == '-' ? -scale : scale;
    if (typed.shape == SHAPE_FIXED && cell.length <= GENERAL_LENGTH_MAX &&
        (typed.places == 0 || !span_ends(cell, "0")))
        return (struct typed_cell){SHAPE_GENERAL, 0, typed.value};
    return typed;
}

/* Adds the cell with _xHHHH_ for what XML cannot hold. Returns its length in UTF-16 units. */
static size_t escape_text(struct text *text, struct span cell) {
    size_t units = 0;
    while (cell.length != 0) {
        int32_t code = 0;
        utf8proc_ssize_t size =
            utf8proc_iterate((const uint8_t *)cell.bytes, (utf8proc_ssize_t)cell.length, &code);
        size_t used = size > 0 ? (size_t)size : 1;
        if (size <= 0 || (code < ' ' && code != '\t' && code != '\n') || code == 0xfffe ||
            code == 0xffff || (code == '_' && escaped_unit(cell) >= 0)) {
            text_printf(text, "_x%04X_", size > 0 ? (unsigned)code : 0xfffd);
            units += ESCAPE_LENGTH;
        } else {
            text_add_span(text, span_cut(cell, 0, used));
            units += code > 0xffff ? 2 : 1;
        }
        cell = span_from(cell, used);
    }
    return units;
}

/* In characters. A header needs room for its filter's button. */
enum { WIDTH_MAX = 60, WIDTH_MIN = 6, MARGIN = 3, BUTTON = 2, CELL_UNITS_MAX = 32767 };

enum cell_colour colour_of(struct span word) {
    static const char *const words[] = {
        [COLOUR_GOOD] = "optimal ok",
        [COLOUR_UNSURE] = "feasible unknown unsure",
        [COLOUR_BAD] = "error illegal mismatch",
        [COLOUR_NEUTRAL] = "infeasible up down added removed",
    };
    for (enum cell_colour colour = COLOUR_GOOD; colour <= COLOUR_NEUTRAL; colour++)
        if (is_among(word, words[colour]))
            return colour;
    return COLOUR_PLAIN;
}

static void set_colour(lxw_format *format, enum cell_colour colour) {
    static const struct {
        lxw_color_t font, fill;
    } colours[CELL_COLOURS] = {
        [COLOUR_GOOD] = {0x1e6b34, 0xe0f2e3},   [COLOUR_UNSURE] = {0x7a5200, 0xfff0c7},
        [COLOUR_BAD] = {0xa11a1a, 0xfbdedc},    [COLOUR_NEUTRAL] = {0x404854, 0xe6e8eb},
        [COLOUR_HEADER] = {0x1b2a41, 0xdbe4f0},
    };
    format_set_font_color(format, colours[colour].font);
    format_set_bg_color(format, colours[colour].fill);
    if (colour == COLOUR_HEADER) {
        format_set_bold(format);
        format_set_bottom(format, LXW_BORDER_THIN);
    }
}

static void set_shape(lxw_format *format, const struct typed_cell *cell) {
    if (cell->shape == SHAPE_TEXT) { /* clear of the number on its left */
        format_set_align(format, LXW_ALIGN_LEFT);
        format_set_indent(format, 1);
    } else if (cell->shape != SHAPE_GENERAL) {
        char code[32];
        (void)snprintf(code, sizeof code, "%s0%.*s%s", cell->shape == SHAPE_GROUPED ? "#,##" : "",
                       cell->places ? cell->places + 1 : 0, ".000000000000000",
                       cell->shape == SHAPE_PERCENT ? "%" : "");
        format_set_num_format(format, code);
    }
}

static lxw_format *format_for(struct palette *palette, const struct typed_cell *cell,
                              enum cell_colour colour) {
    lxw_format **format = &palette->formats[colour][cell->shape][cell->places];
    if (!*format && (*format = workbook_add_format(palette->workbook)) != NULL) {
        set_shape(*format, cell);
        if (colour != COLOUR_PLAIN)
            set_colour(*format, colour);
    }
    return *format;
}

static bool check(const struct out_sheet *sheet, lxw_error error) {
    return error == LXW_NO_ERROR ||
           fail(sheet->palette->diagnostic, "cannot write the workbook: %s", lxw_strerror(error));
}

bool out_sheet_open(struct out_sheet *sheet, struct palette *palette, const char *name,
                    int columns) {
    *sheet = (struct out_sheet){.palette = palette, .columns = columns};
    if (columns > XLSX_COLUMNS)
        return fail(palette->diagnostic,
                    "the output is past a workbook's limit of %d columns; write it as CSV",
                    XLSX_COLUMNS);
    sheet->worksheet = workbook_add_worksheet(palette->workbook, name);
    return sheet->worksheet || check(sheet, LXW_ERROR_CREATING_TMPFILE);
}

static bool put_text(struct out_sheet *sheet, int column, struct span cell, lxw_format *format) {
    struct palette *palette = sheet->palette;
    palette->string.length = 0;
    size_t units = escape_text(&palette->string, cell);
    if (units > CELL_UNITS_MAX) {
        palette->replaced++;
        palette->string.length = 0;
        text_printf(
            &palette->string,
            "(too long: past a workbook's limit of %d characters a cell; write CSV to get it)",
            CELL_UNITS_MAX);
    }
    text_add_char(&palette->string, '\0');
    if (palette->string.failed)
        return fail_for_memory(palette->diagnostic);
    return check(sheet, worksheet_write_string(sheet->worksheet, (lxw_row_t)sheet->rows,
                                               (lxw_col_t)column, palette->string.bytes, format));
}

static void widen(struct out_sheet *sheet, int column, size_t width) {
    if (width > sheet->widths[column])
        sheet->widths[column] = (uint8_t)(width < WIDTH_MAX ? width : WIDTH_MAX);
}

bool out_sheet_put(struct out_sheet *sheet, int column, struct span cell, enum cell_colour colour) {
    struct palette *palette = sheet->palette;
    if (sheet->rows >= XLSX_ROWS)
        return fail(palette->diagnostic,
                    "the output is past a workbook's limit of %d rows; write it as CSV, or in "
                    "parts with --shard",
                    XLSX_ROWS);
    bool header = colour == COLOUR_HEADER;
    sheet->has_header |= header;
    if (cell.length == 0 && !header)
        return true;
    struct typed_cell typed =
        header ? (struct typed_cell){0} : type_cell(cell, palette->mark, sheet->quantities[column]);
    lxw_format *format = format_for(palette, &typed, colour);
    if (!format)
        return fail_for_memory(palette->diagnostic);
    palette->cells++;
    if (header || cell.length > sheet->widths[column])
        widen(sheet, column, display_width(cell) + (header ? BUTTON : 0));
    if (typed.shape == SHAPE_TEXT)
        return put_text(sheet, column, cell, format);
    return check(sheet, worksheet_write_number(sheet->worksheet, (lxw_row_t)sheet->rows,
                                               (lxw_col_t)column, typed.value, format));
}

bool out_sheet_hide_row(struct out_sheet *sheet) {
    return sheet->rows >= XLSX_ROWS || /* which the first cell will tell */
           check(sheet,
                 worksheet_set_row_opt(sheet->worksheet, (lxw_row_t)sheet->rows, LXW_DEF_ROW_HEIGHT,
                                       NULL, &(lxw_row_col_options){.hidden = true}));
}

bool out_sheet_finish(struct out_sheet *sheet, int frozen_columns) {
    for (int i = 0; i < sheet->columns; i++) {
        double width = (sheet->widths[i] > WIDTH_MIN ? sheet->widths[i] : WIDTH_MIN) + MARGIN;
        lxw_row_col_options options = {.hidden = sheet->hidden[i]};
        if (!check(sheet, worksheet_set_column_opt(sheet->worksheet, (lxw_col_t)i, (lxw_col_t)i,
                                                   width, NULL, &options)))
            return false;
    }
    worksheet_set_landscape(sheet->worksheet);
    worksheet_fit_to_pages(sheet->worksheet, 1, 0);
    if (!sheet->has_header)
        return true;
    worksheet_freeze_panes(sheet->worksheet, 1, (lxw_col_t)frozen_columns);
    return check(sheet, worksheet_repeat_rows(sheet->worksheet, 0, 0)) &&
           check(sheet, worksheet_autofilter(sheet->worksheet, 0, 0, (lxw_row_t)sheet->rows - 1,
                                             (lxw_col_t)(sheet->columns - 1)));
}
