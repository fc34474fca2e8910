/* Telling a file's encoding from its bytes. Names are iconv's. */
#ifndef GCSOLVE_SHEET_ENCODING_H
#define GCSOLVE_SHEET_ENCODING_H

#include "base/span.h"

/* The encoding that a byte order mark at the start names, and the mark's length; or NULL. */
const char *encoding_from_mark(struct span start, size_t *length);

/* UTF-16LE or UTF-16BE if the zero bytes at the start suggest it, else NULL. */
const char *encoding_from_zeros(struct span start);

/* Whether a file that starts so is a workbook, an archive or the like. */
bool encoding_is_binary(struct span start);

/* The length of the start of `bytes` that is ASCII; and of that which is whole, valid UTF-8. */
size_t encoding_ascii(struct span bytes);
size_t encoding_valid_utf8(struct span bytes);

/* The likeliest legacy code page for a sample that is not UTF-8. */
const char *encoding_guess(struct span sample);

#endif
