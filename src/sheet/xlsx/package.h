/* The zip archive of a workbook, the XML parts in it as streams, and their references to cells. */
#ifndef GCSOLVE_SHEET_XLSX_PACKAGE_H
#define GCSOLVE_SHEET_XLSX_PACKAGE_H

#include "base/diagnostic.h"

#include <expat.h>
#include <zip.h>

enum { XLSX_ROWS = 1048576, XLSX_COLUMNS = 16384, PART_MIB_MAX = 2048 };

struct package {
    zip_t *zip;
    struct diagnostic *diagnostic; /* where every function of this folder words a failure */
};

/* `fd` is a regular file, and stays the caller's. */
bool package_open(struct package *package, int fd);
bool package_has(const struct package *package, const char *name);
void package_close(struct package *package);

/* Fails with advice to save the workbook again. */
bool package_damaged(const struct package *package, const char *fault);

/* Names come without their namespace prefix. Either hook may be NULL; false ends the reading. */
struct part_hooks {
    bool (*open)(void *context, const char *name, const char **attributes);
    bool (*close)(void *context, const char *name);
};

struct part {
    const struct package *package;
    struct part_hooks hooks;
    void *context;
    struct text *capture; /* a hook sets it to have the character data added there */
    zip_file_t *file;
    XML_Parser parser;
    uint64_t size, read; /* inflated bytes */
    int depth;
    bool paused, ended, failed;
};

/* The part must not move until part_close, which is due whatever this returns. */
bool part_open(struct part *part, const struct package *package, const char *name,
               struct part_hooks hooks, void *context);

/* Parses until a hook calls part_pause, or until `ended`. */
bool part_parse(struct part *part);
void part_pause(struct part *part);

/* Inflates without parsing. Returns the count of bytes, 0 at the end, or -1. */
int part_read(struct part *part, char *bytes, int most);

void part_close(struct part *part);

/* Opens, parses and closes a part whose hooks never pause. */
bool part_parse_whole(struct part *part, const struct package *package, const char *name,
                      struct part_hooks hooks, void *context);

/* The value of the attribute of this name under any prefix, or "". */
const char *attribute_of(const char **attributes, const char *name);

/* Whether the attribute is there, and true. */
bool attribute_is_true(const char **attributes, const char *name);

/* The number that `digits` spell, or -1 if they are anything else, or more than nine. */
int index_of(struct span digits);

/* Columns count from 0, and rows from 1. The ends belong to it. */
struct area {
    int left, right;
    int first, last;
};

/* Takes the letters off the front of a reference such as C7. Returns their column, from 0: -1 if
 * there are none, and XLSX_COLUMNS or more if it is past the last. */
int take_column(const char **reference);

/* Takes a range such as C7:E9 off the front. False if there is none that fits in a sheet. */
bool take_area(const char **reference, struct area *area);

#endif
