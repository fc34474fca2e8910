/* Colour and aligned columns for a terminal. */
#ifndef GCSOLVE_VIEW_TERMINAL_TERMINAL_H
#define GCSOLVE_VIEW_TERMINAL_TERMINAL_H

#include "base/arena.h"
#include "base/text.h"

struct terminal {
    struct text *text;
    struct arena *arena;
    bool colour;
};

enum colour {
    COLOUR_PLAIN,
    COLOUR_BOLD,
    COLOUR_FAINT,
    COLOUR_GOOD,
    COLOUR_DOUBTFUL,
    COLOUR_BAD,
    COLOUR_CAST
};

/* Writes in `colour` from here on. On a plain terminal it does nothing. */
void terminal_colour(const struct terminal *terminal, enum colour colour);

/* Adds the program's own words in `colour`. */
void terminal_add(const struct terminal *terminal, enum colour colour, const char *words);

/* Adds a bar that is as long as `part` is of `whole`. */
void terminal_bar(const struct terminal *terminal, wide part, wide whole);

/* Adds a user's name, made safe and cut to a width that suits a table. */
void terminal_name(struct text *text, struct span name);

/* Turns the text from offset `from` on into an indented table. That text is lines of cells that
 * each end in a tab, the first line being the headings. `sides` has an `l` or an `r` for each
 * column. A column with nothing below its heading is left out. */
void terminal_align(const struct terminal *terminal, size_t from, const char *sides);

#endif
