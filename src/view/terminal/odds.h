/* For a terminal, how the fights go under chance: when they end, and how the play adapts. */
#ifndef GCSOLVE_VIEW_TERMINAL_ODDS_H
#define GCSOLVE_VIEW_TERMINAL_ODDS_H

#include "view/solved_row.h"
#include "view/terminal/terminal.h"

/* The subject must have a profile. */
void odds_write(const struct terminal *terminal, const struct solved_row *solved);

#endif
