#include "cli/cli.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

int main(int argc, char **argv) {
    /* A closed pipe ends the run quietly, as for any filter. A file size limit is a failed write.
     */
    (void)signal(SIGPIPE, SIG_DFL);
    (void)signal(SIGXFSZ, SIG_IGN);
    int status = cli_run(argc, argv);
    /* Some file systems report a failed write only here. */
    if (close(STDOUT_FILENO) != 0 && errno != EBADF) {
        (void)fprintf(stderr, "gcsolve: standard output: cannot write: %s\n", strerror(errno));
        return 2;
    }
    return status;
}
