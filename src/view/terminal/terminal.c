#include "view/terminal/terminal.h"

#include "base/display.h"
#include "base/words.h"
#include "view/phrases.h"

enum { NAME_WIDTH = 24, BAR_WIDTH = 40, GUTTER = 2 };

struct column {
    size_t width;
    bool filled;
};

void terminal_colour(const struct terminal *terminal, enum colour colour) {
    static const int codes[] = {
        [COLOUR_PLAIN] = 0,     [COLOUR_BOLD] = 1, [COLOUR_FAINT] = 2, [COLOUR_GOOD] = 32,
        [COLOUR_DOUBTFUL] = 33, [COLOUR_BAD] = 31, [COLOUR_CAST] = 36};
    if (terminal->colour)
        text_printf(terminal->text, "\033[%dm", codes[colour]);
}

void terminal_add(const struct terminal *terminal, enum colour colour, const char *words) {
    terminal_colour(terminal, colour);
    text_add(terminal->text, words);
    terminal_colour(terminal, COLOUR_PLAIN);
}

void terminal_bar(const struct terminal *terminal, wide part, wide whole) {
    terminal_colour(terminal, COLOUR_CAST);
    text_repeat(terminal->text, '#', (size_t)scale_to(part, whole, BAR_WIDTH));
    terminal_colour(terminal, COLOUR_PLAIN);
}

void terminal_name(struct text *text, struct span name) {
    display_add_cut(text, name, NAME_WIDTH);
}

/* Users' control characters are spelled out by now, so every escape is a colour's. */
static size_t cell_width(struct span cell) {
    size_t width = 0;
    while (cell.length != 0) {
        width += display_width(take_until(&cell, '\033'));
        take_until(&cell, 'm');
    }
    return width;
}

static void measure(struct span table, struct column *columns, size_t count) {
    for (bool heading = true; table.length != 0; heading = false) {
        struct span line = take_until(&table, '\n');
        for (size_t i = 0; i < count; i++) {
            size_t width = cell_width(take_until(&line, '\t'));
            if (width > columns[i].width)
                columns[i].width = width;
            columns[i].filled |= !heading && width != 0;
        }
    }
}

static void add_line(struct text *text, struct span line, const struct column *columns,
                     const char *sides) {
    size_t owed = 0; /* spaces, written only if something follows them */
    for (size_t i = 0; sides[i]; i++) {
        struct span cell = take_until(&line, '\t');
        if (!columns[i].filled)
            continue;
        size_t spare = columns[i].width - cell_width(cell);
        size_t after = sides[i] == 'l' ? spare : 0;
        owed += GUTTER + spare - after;
        if (cell.length != 0) {
            text_repeat(text, ' ', owed);
            text_add_span(text, cell);
            owed = 0;
        }
        owed += after;
    }
}

void terminal_align(const struct terminal *terminal, size_t from, const char *sides) {
    struct text *text = terminal->text;
    struct span table = arena_span(terminal->arena, span_from(text_span(text), from));
    struct column *columns = ARENA_ZERO(terminal->arena, struct column, strlen(sides));
    measure(table, columns, strlen(sides));
    text->length = from;
    terminal_colour(terminal, COLOUR_FAINT);
    add_line(text, take_until(&table, '\n'), columns, sides);
    terminal_colour(terminal, COLOUR_PLAIN);
    text_add_char(text, '\n');
    while (table.length != 0) {
        add_line(text, take_until(&table, '\n'), columns, sides);
        text_add_char(text, '\n');
    }
}
