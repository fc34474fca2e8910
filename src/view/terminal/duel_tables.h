/* A fight in which both sides act, for a terminal. */
#ifndef GCSOLVE_VIEW_TERMINAL_DUEL_TABLES_H
#define GCSOLVE_VIEW_TERMINAL_DUEL_TABLES_H

#include "view/solved_row.h"
#include "view/terminal/terminal.h"

/* How the fights end, the map of choices, and a sample. The row must have a duel profile. */
void duel_tables_write(const struct terminal *terminal, const struct solved_row *solved);

#endif
