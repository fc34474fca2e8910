/* What the shells' completion files ask of the program. It is no part of the contract.
 *
 *     gcsolve --complete LINE [END]
 *
 * LINE is the command line up to the cursor, as typed. The output has a line for each word that
 * its last one may become. One that ends in / = or : is not whole yet.
 *
 * Bash replaces only the END of that word, and quotes nothing. So with END, each line is ready to
 * stand in its place. */
#ifndef GCSOLVE_CLI_COMPLETE_H
#define GCSOLVE_CLI_COMPLETE_H

#include "batch/batch.h"

/* `end` may be NULL. */
enum exit_status complete_run(struct arena *arena, const char *line, const char *end);

#endif
