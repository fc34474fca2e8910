/* Users' text on a terminal. */
#ifndef GCSOLVE_BASE_DISPLAY_H
#define GCSOLVE_BASE_DISPLAY_H

#include "base/text.h"

/* Adds `span` with control characters, direction overrides and broken UTF-8 spelled out (\n, \x1b,
 * \u202e), so that it stays on its line and cannot drive the terminal. */
void display_add(struct text *text, struct span span);

/* The terminal columns that display_add's version of `span` takes. */
size_t display_width(struct span span);

/* As display_add, but cut to `width` columns with a final "...". Returns the columns used. */
size_t display_add_cut(struct text *text, struct span span, size_t width);

#endif
