/* A workbook's text: strings made of runs, and the table of those that its cells share. */
#ifndef GCSOLVE_SHEET_XLSX_STRINGS_H
#define GCSOLVE_SHEET_XLSX_STRINGS_H

#include "base/array.h"
#include "sheet/xlsx/package.h"

enum { ESCAPE_LENGTH = sizeof "_x0000_" - 1 };

/* Joins the <t> runs of one string, given the elements inside it. */
struct runs {
    struct text text;
    size_t from;   /* where the open run began */
    bool spaced;   /* its outer white space counts */
    bool phonetic; /* it is a reading aid, and no part of the text */
};

void runs_open(struct runs *runs, struct part *part, const char *name, const char **attributes);
void runs_close(struct runs *runs, const char *name);

/* The UTF-16 unit that a leading _xHHHH_ stands for, or -1. */
int32_t escaped_unit(struct span text);

/* Decodes the _xHHHH_ escapes from an offset on. */
void unescape_from(struct text *text, size_t from);

struct strings {
    struct text bytes;
    struct array ends; /* of uint32_t: where each string ends in `bytes` */
};

bool strings_read(struct strings *strings, const struct package *package, const char *part);

/* False if there is no string of that index. */
bool strings_at(const struct strings *strings, int index, struct span *string);

void strings_free(struct strings *strings);

#endif
