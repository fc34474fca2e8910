/* The documents of a JSON text, one after another. This is the one wrapper around json-c's parser.
 */
#ifndef GCSOLVE_SHEET_JSON_DOCUMENTS_H
#define GCSOLVE_SHEET_JSON_DOCUMENTS_H

#include "base/array.h"
#include "sheet/decoder.h"
#include "sheet/record.h"

#include <json.h>

/* The limits of one document. json-c takes some 800 bytes for an object and 100 for a value. */
enum {
    DOCUMENT_MIB_MAX = 32,
    DOCUMENT_DEPTH_MAX = 64,
    DOCUMENT_OBJECTS_MAX = 400000,
    DOCUMENT_VALUES_MAX = 3000000,
};

/* Set `decoder`, and zero the rest. */
struct documents {
    struct decoder *decoder;
    struct text text;        /* decoded */
    size_t at;               /* where the next document is looked for */
    int64_t breaks;          /* the line breaks before `at` */
    bool stopped;            /* `text` can grow no more */
    bool failed;             /* it stopped before the file's end */
    struct diagnostic fault; /* why */
    struct array objects;    /* what the measuring saw of each, in order */
    struct text fed;         /* the document as json-c gets it */
    json_tokener *tokener;
    int64_t line;          /* where the last document began */
    int64_t repeated_line; /* of the first object that has a key twice, or 0 */
};

/* Whether the text is JSON, sound or not, rather than CSV whose first cell starts with a bracket.
 * `path` decides only where the content leaves a doubt. All that was read stays in `text`. */
bool documents_are_json(struct documents *documents, const char *path);

/* The next array or object, which the caller must put. A failure sets the diagnostic's line. */
enum reading documents_next(struct documents *documents, json_object **root,
                            struct diagnostic *diagnostic);

/* Whether anything follows the last document. */
bool documents_go_on(struct documents *documents);

void documents_close(struct documents *documents);

#endif
