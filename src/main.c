#include "cli/cli.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* A closed standard descriptor would be reused for a file, which would then get its messages. */
static void hold_standard_descriptors(void) {
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0 && open("/dev/null", O_RDONLY) < 0)
            return;
}

int main(int argc, char **argv) {
    /* A closed pipe ends the run quietly, as for any filter. A file size limit is a failed write.
     */
    (void)signal(SIGPIPE, SIG_DFL);
    (void)signal(SIGXFSZ, SIG_IGN);
    hold_standard_descriptors();
    int status = cli_run(argc, argv);
    /* Some file systems report a failed write only here. */
    if (close(STDOUT_FILENO) != 0) {
        (void)fprintf(stderr, "gcsolve: standard output: cannot write: %s\n", strerror(errno));
        return 2;
    }
    return status;
}
