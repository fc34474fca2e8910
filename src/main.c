#include "cli/cli.h"
#include "system/system.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

int main(int argc, char **argv) {
    system_start();
    int status = cli_run(argc, argv);
    /* Some file systems report a failed write only here. */
    if (close(STDOUT_FILENO) != 0) {
        (void)fprintf(stderr, "gcsolve: standard output: cannot write: %s\n", strerror(errno));
        status = 2;
    }
    system_end();
    return status;
}
