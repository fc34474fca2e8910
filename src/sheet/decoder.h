/* Turns a stream in any encoding into UTF-8. What it decides depends on the bytes alone, never on
 * how a pipe cuts them up. */
#ifndef GCSOLVE_SHEET_DECODER_H
#define GCSOLVE_SHEET_DECODER_H

#include "base/diagnostic.h"

#include <iconv.h>

struct decoder {
    int fd;
    struct text raw;      /* read, but not yet decoded */
    bool drained;         /* the file has no more bytes */
    const char *encoding; /* NULL while all has been ASCII */
    bool has_mark;        /* the file began with a byte order mark */
    bool guessed;
    bool forced;
    bool mended; /* bytes that broke a UTF-8 file were read as Windows-1252 */
    bool converts;
    iconv_t converter; /* valid if `converts` */
};

/* Reads the start of `fd`, which stays the caller's. `encoding` is NULL to detect it.
 * Call decoder_close whatever it returns. */
bool decoder_open(struct decoder *decoder, int fd, const char *encoding,
                  struct diagnostic *diagnostic);

/* The two halves of decoder_open, for a caller that first looks at what the file starts with. */
bool decoder_peek(struct decoder *decoder, int fd, struct span *start,
                  struct diagnostic *diagnostic);
bool decoder_begin(struct decoder *decoder, struct span start, const char *encoding,
                   struct diagnostic *diagnostic);

/* Adds to `raw` without decoding; nothing at the end of the file. */
bool decoder_read_raw(struct decoder *decoder, struct diagnostic *diagnostic);

/* Adds more text to `text`; nothing at the end of the file. Text that comes before an error is
 * delivered first. */
bool decoder_read(struct decoder *decoder, struct text *text, struct diagnostic *diagnostic);

void decoder_close(struct decoder *decoder);

/* Adds all the text of `fd`, in the encoding that is detected, but stops once it has more than
 * `most` bytes. */
bool decoder_read_all(int fd, size_t most, struct text *text, struct diagnostic *diagnostic);

#endif
