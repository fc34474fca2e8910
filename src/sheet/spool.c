#include "sheet/spool.h"

#include "system/system.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const char *spool_folder(void) {
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : system_temporary_folder();
}

bool spool_fail(struct diagnostic *diagnostic) {
    return fail(diagnostic, "cannot write in the temporary folder %s: %s; name another in TMPDIR",
                spool_folder(), strerror(errno));
}

int spool_open(struct diagnostic *diagnostic) {
    int fd = system_open_nameless(spool_folder());
    if (fd < 0)
        spool_fail(diagnostic);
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
