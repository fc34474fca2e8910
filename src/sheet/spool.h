/* Nameless files in the temporary folder, for bytes that a pipe cannot give twice or out of order.
 */
#ifndef GCSOLVE_SHEET_SPOOL_H
#define GCSOLVE_SHEET_SPOOL_H

#include "base/diagnostic.h"

#include <stdio.h>

/* An empty file that vanishes when it is closed, or -1. */
int spool_open(struct diagnostic *diagnostic);

/* The same as a stream, or NULL. */
FILE *spool_open_stream(struct diagnostic *diagnostic);

/* Words errno as a failure in the temporary folder, and returns false. */
bool spool_fail(struct diagnostic *diagnostic);

#endif
