#include "sheet/spool.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

const char *spool_folder(void) {
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}

bool spool_fail(struct diagnostic *diagnostic) {
    return fail(diagnostic, "cannot write in the temporary folder %s: %s; name another in TMPDIR",
                spool_folder(), strerror(errno));
}

int spool_open(struct diagnostic *diagnostic) {
    char name[PATH_MAX];
    (void)snprintf(name, sizeof name, "%s/gcsolve-XXXXXX", spool_folder());
    int fd = mkstemp(name);
    if (fd < 0)
        spool_fail(diagnostic);
    else
        unlink(name);
    return fd;
}

FILE *spool_open_stream(struct diagnostic *diagnostic) {
    int fd = spool_open(diagnostic);
    if (fd < 0)
        return NULL;
    FILE *stream = fdopen(fd, "w+b");
    if (!stream) {
        close(fd);
        fail_for_memory(diagnostic);
    }
    return stream;
}
