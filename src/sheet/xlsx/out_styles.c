#include "sheet/xlsx/out_styles.h"

#include "base/words.h"
#include "sheet/xlsx/out_package.h"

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

int out_styles_index(struct out_styles *styles, struct cell_style style) {
    int *index = &styles->indexes[style.shape][style.places][style.colour];
    if (*index == 0 && (style.shape != SHAPE_GENERAL || style.colour != COLOUR_PLAIN)) {
        styles->used[styles->count++] = style;
        *index = styles->count;
    }
    return *index;
}

/* Ids below 164 are those of the built-in formats, and 0 is General. */
static int format_id(struct cell_style style) {
    if (style.shape < SHAPE_FIXED)
        return 0;
    return 164 + (int)(style.shape - SHAPE_FIXED) * (XLSX_DIGITS + 1) + style.places;
}

static bool is_first_with_format(const struct out_styles *styles, int index) {
    for (int i = 0; i < index; i++)
        if (format_id(styles->used[i]) == format_id(styles->used[index]))
            return false;
    return format_id(styles->used[index]) != 0;
}

static void write_formats(const struct out_styles *styles, struct text *xml) {
    int count = 0;
    for (int i = 0; i < styles->count; i++)
        count += is_first_with_format(styles, i);
    if (count == 0)
        return;
    text_printf(xml, "<numFmts count=\"%d\">", count);
    for (int i = 0; i < styles->count; i++) {
        struct cell_style style = styles->used[i];
        if (is_first_with_format(styles, i))
            text_printf(xml, "<numFmt numFmtId=\"%d\" formatCode=\"%s0%.*s%s\"/>", format_id(style),
                        style.shape == SHAPE_GROUPED ? "#,##" : "",
                        style.places ? style.places + 1 : 0, ".000000000000000",
                        style.shape == SHAPE_PERCENT ? "%" : "");
    }
    text_add(xml, "</numFmts>");
}

/* A font for each colour, and a fill for each but the plain one. Excel reserves two fills. */
static void write_colours(struct text *xml) {
    static const struct {
        const char *font, *fill;
    } colours[CELL_COLOURS] = {
        [COLOUR_GOOD] = {"1E6B34", "E0F2E3"},   [COLOUR_UNSURE] = {"7A5200", "FFF0C7"},
        [COLOUR_BAD] = {"A11A1A", "FBDEDC"},    [COLOUR_NEUTRAL] = {"404854", "E6E8EB"},
        [COLOUR_HEADER] = {"1B2A41", "DBE4F0"},
    };
    const char *face = "<name val=\"Calibri\"/><family val=\"2\"/>";
    text_printf(xml, "<fonts count=\"%d\"><font><sz val=\"11\"/>%s</font>", CELL_COLOURS, face);
    for (int colour = COLOUR_GOOD; colour < CELL_COLOURS; colour++)
        text_printf(xml, "<font>%s<sz val=\"11\"/><color rgb=\"FF%s\"/>%s</font>",
                    colour == COLOUR_HEADER ? "<b/>" : "", colours[colour].font, face);
    text_printf(xml,
                "</fonts><fills count=\"%d\"><fill><patternFill patternType=\"none\"/></fill>"
                "<fill><patternFill patternType=\"gray125\"/></fill>",
                CELL_COLOURS + 1);
    for (int colour = COLOUR_GOOD; colour < CELL_COLOURS; colour++)
        text_printf(xml,
                    "<fill><patternFill patternType=\"solid\"><fgColor rgb=\"FF%s\"/>"
                    "<bgColor indexed=\"64\"/></patternFill></fill>",
                    colours[colour].fill);
    text_add(xml, "</fills>");
}

static void write_style(struct cell_style style, struct text *xml) {
    text_printf(xml,
                "<xf numFmtId=\"%d\" fontId=\"%d\" fillId=\"%d\" borderId=\"%d\" xfId=\"0\" "
                "applyNumberFormat=\"1\" applyFont=\"1\" applyFill=\"1\" applyBorder=\"1\" "
                "applyAlignment=\"1\">",
                format_id(style), (int)style.colour,
                style.colour == COLOUR_PLAIN ? 0 : (int)style.colour + 1,
                style.colour == COLOUR_HEADER);
    if (style.shape == SHAPE_TEXT) /* clear of the number on its left */
        text_add(xml, "<alignment horizontal=\"left\" indent=\"1\"/>");
    text_add(xml, "</xf>");
}

void out_styles_write(const struct out_styles *styles, struct text *xml) {
    text_add(xml, XML_DECLARATION "<styleSheet xmlns=\"" SPREADSHEET_NAMESPACE "\">");
    write_formats(styles, xml);
    write_colours(xml);
    text_printf(xml,
                "<borders count=\"2\"><border><left/><right/><top/><bottom/><diagonal/></border>"
                "<border><left/><right/><top/><bottom style=\"thin\"><color auto=\"1\"/></bottom>"
                "<diagonal/></border></borders><cellStyleXfs count=\"1\">"
                "<xf numFmtId=\"0\" fontId=\"0\" fillId=\"0\" borderId=\"0\"/></cellStyleXfs>"
                "<cellXfs count=\"%d\">",
                1 + styles->count);
    write_style((struct cell_style){.shape = SHAPE_GENERAL}, xml);
    for (int i = 0; i < styles->count; i++)
        write_style(styles->used[i], xml);
    text_add(xml,
             "</cellXfs><cellStyles count=\"1\">"
             "<cellStyle name=\"Normal\" xfId=\"0\" builtinId=\"0\"/></cellStyles></styleSheet>");
}
