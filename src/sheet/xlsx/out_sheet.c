#include "sheet/xlsx/out_sheet.h"

#include "base/display.h"
#include "base/words.h"

#include <stdio.h>

/* In characters. A header needs room for its filter's button. */
enum { WIDTH_MAX = 60, WIDTH_MIN = 6, MARGIN = 3, BUTTON = 2, CELL_UNITS_MAX = 32767 };

enum tone tone_of(struct span word) {
    static const char *const words[] = {
        [TONE_GOOD] = "optimal ok",
        [TONE_UNSURE] = "feasible unknown unsure",
        [TONE_BAD] = "error illegal mismatch",
        [TONE_NEUTRAL] = "infeasible up down added removed",
    };
    for (enum tone tone = TONE_GOOD; tone <= TONE_NEUTRAL; tone++)
        if (is_among(word, words[tone]))
            return tone;
    return TONE_PLAIN;
}

static void set_tone(lxw_format *format, enum tone tone) {
    static const struct {
        lxw_color_t ink, fill;
    } colours[TONES] = {
        [TONE_GOOD] = {0x1e6b34, 0xe0f2e3},   [TONE_UNSURE] = {0x7a5200, 0xfff0c7},
        [TONE_BAD] = {0xa11a1a, 0xfbdedc},    [TONE_NEUTRAL] = {0x404854, 0xe6e8eb},
        [TONE_HEADER] = {0x1b2a41, 0xdbe4f0},
    };
    format_set_font_color(format, colours[tone].ink);
    format_set_bg_color(format, colours[tone].fill);
    if (tone == TONE_HEADER) {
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
                              enum tone tone) {
    lxw_format **format = &palette->formats[tone][cell->shape][cell->places];
    if (!*format && (*format = workbook_add_format(palette->workbook)) != NULL) {
        set_shape(*format, cell);
        if (tone != TONE_PLAIN)
            set_tone(*format, tone);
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

bool out_sheet_put(struct out_sheet *sheet, int column, struct span cell, enum tone tone) {
    struct palette *palette = sheet->palette;
    if (sheet->rows >= XLSX_ROWS)
        return fail(palette->diagnostic,
                    "the output is past a workbook's limit of %d rows; write it as CSV, or in "
                    "parts with --shard",
                    XLSX_ROWS);
    bool header = tone == TONE_HEADER;
    sheet->has_header |= header;
    if (cell.length == 0 && !header)
        return true;
    struct typed_cell typed =
        header ? (struct typed_cell){0} : type_cell(cell, palette->mark, sheet->quantities[column]);
    lxw_format *format = format_for(palette, &typed, tone);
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
