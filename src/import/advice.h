/* Options that a warning or `init` offers for a column, spelled with its table's own header. */
#ifndef GCSOLVE_IMPORT_ADVICE_H
#define GCSOLVE_IMPORT_ADVICE_H

#include "base/diagnostic_log.h"
#include "import/bound_sheet.h"

/* The column that the advice is about. */
struct advised_column {
    const struct sheet *sheet;
    int cell;
    bool in_percent;  /* as a share, it is written 25 and not 0.25 or 25% */
    struct span word; /* one of its values, if they are no numbers */
    bool for_shell;   /* else for a config file, where nothing is quoted */
};

/* A column of which a warning speaks. */
static inline struct advised_column advice_about(const struct sheet *sheet, int cell) {
    return (struct advised_column){.sheet = sheet, .cell = cell, .for_shell = true};
}

/* Starts a warning with `the column "dodge" `. */
void advice_start_warning(struct diagnostics *notes, const struct sheet *sheet, int cell,
                          int64_t line);

/* Adds an option, in which these signs stand for the column:
 *     $  its header        @  its name in a formula        #  its value as a share of 1
 *     &  its table's prefix, if the run has several        ~  `hp` or `damage`, as its table has
 *     ^  its word, as a literal */
void advice_add_option(struct text *text, struct advised_column column, const char *option);

/* Adds an option's value, in quotes if a shell needs them. */
void advice_add_for_shell(struct text *text, struct span value);

/* An option with those signs in it. */
struct option_text {
    char text[64];
};

/* `start`, the column's name, and `rest`: "--let ", cast, " = @". */
struct option_text option_for(const char *start, enum column column, const char *rest);

/* The --let that gives a cell's column its value from the cell, followed by `scale`: " / 1000". */
struct option_text option_to_scale(const struct sheet *sheet, int cell, const char *scale);

/* Adds the header as a formula names it: `kit.attack`, `[damage/shot]`. */
void advice_add_name(struct text *text, const struct sheet *sheet, int cell);

/* The same, without its table. */
void advice_add_bare_name(struct text *text, const struct sheet *sheet, int cell);

/* Adds a cell's text as a formula's literal. */
void advice_add_literal(struct text *text, struct span cell);

#endif
