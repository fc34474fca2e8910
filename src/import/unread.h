/* The account of a table's columns that some row leaves unread. Every such column is in it: the
 * words of a header only choose how it is told, and with what advice. */
#ifndef GCSOLVE_IMPORT_UNREAD_H
#define GCSOLVE_IMPORT_UNREAD_H

#include "import/bound_sheet.h"
#include "import/header_hints.h"
#include "request/request.h"

struct unread {
    int cell;
    enum column own;                /* gcsolve's column of this header, or COLUMN_NONE */
    const struct header_hint *hint; /* the rule that the header looks like, or NULL */
    bool wants_numbers;             /* it is a skill's, and no id, so any number may be a rule */
    bool filled;                    /* with a value that would count for `own` or `hint` */
    bool has_numbers;               /* other than 0; known only with `wants_numbers` */
    bool in_percent;                /* as a share, it is written 25 and not 0.25 or 25% */
    struct span word;               /* what filled it, if that is no number */
    enum kind kind; /* of the row that filled it, if rows have their own; else none */
    int64_t line;   /* of that row */
    unsigned rules; /* those that the row uses, if rows have their own kinds */
    bool told;
};

struct account {
    const struct sheet *sheet;
    const struct request *request;
    struct arena *arena;
    struct unread *columns; /* in the table's order */
    int count;
    bool rows_have_kinds;
    unsigned kinds; /* of the rows so far, if they have their own */
    unsigned rules; /* those that the first rows use, here or in a table that goes with it */
    int rows_watched;
    struct record cut_chain; /* the first scenario whose chain is cut; else of line 0 */
};

enum unread_sort {
    UNREAD_HARMLESS, /* gcsolve's own column, with no value that goes unread */
    UNREAD_PASSES,   /* nothing suggests a rule */
    UNREAD_NUMBERS,  /* numbers in a skill table */
    UNREAD_RULE,     /* its header looks like a rule */
    UNREAD_OWN,      /* gcsolve's own column, with a value that a row's kind does not read */
};

void account_start(struct account *account, struct arena *arena, const struct request *request,
                   const struct sheet *sheet);

/* Looks at a data row. A column is looked at only until its sort is known. */
void account_watch(struct account *account, const struct record *record);

/* What is known of a column so far, in a run that solves this set of kinds. */
enum unread_sort unread_sort(const struct unread *unread, unsigned kinds);

/* The rules of the game that the settings and formulas use, whether or not the kind reads them. */
unsigned rules_set(struct arena *arena, const struct request *request);

/* Those, and the ones that the table uses or whose look its unread columns have. */
unsigned account_rules(const struct account *account);

/* Those kinds that leave a value of gcsolve's own column unread. */
unsigned unread_kinds(const struct unread *unread, unsigned kinds);

/* Whether each item of a value is empty or the default, so that a kind without the column's rule
 * loses nothing. */
bool value_is_neutral(struct arena *arena, enum column column, struct item value,
                      struct notation notation);

/* Whether the text has a chain with damage after its first hit. */
bool holds_chain(struct arena *arena, struct span text);

/* The cell of a row that gives the damage a chain, itself or through a formula; or -1. */
int account_find_chain(const struct account *account, const struct record *record);

#endif
