#include "sheet/atomic_file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static const int fatal_signals[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM, SIGPIPE,
                                    SIGALRM, SIGXCPU, SIGUSR1, SIGUSR2};

/* The temporary file, for the signal handler. */
static _Atomic(const char *) unfinished;

static void remove_and_end(int number) {
    const char *path = unfinished;
    if (path)
        unlink(path);
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

/* Handles the fatal signals that are not ignored, and returns them in `handled`. */
static void handle_signals(sigset_t *handled) {
    sigemptyset(handled);
    for (size_t i = 0; i < sizeof fatal_signals / sizeof *fatal_signals; i++) {
        struct sigaction action;
        if (sigaction(fatal_signals[i], NULL, &action) != 0 || action.sa_handler == SIG_IGN)
            continue;
        action = (struct sigaction){.sa_handler = remove_and_end};
        sigaction(fatal_signals[i], &action, NULL);
        sigaddset(handled, fatal_signals[i]);
    }
}

static bool cannot_write(const struct output *output, struct problem *problem) {
    fail(problem, "cannot write: %s", strerror(errno));
    return problem_at(problem, output_name(output), 0);
}

/* `name` in the folder of `path`, newly allocated; NULL if memory runs out. */
static char *beside(const char *path, const char *name) {
    const char *slash = name[0] == '/' ? NULL : strrchr(path, '/');
    char *joined;
    int folder = slash ? (int)(slash - path) + 1 : 0;
    return asprintf(&joined, "%.*s%s", folder, path, name) < 0 ? NULL : joined;
}

/* The file that `path` leads to, so that a symbolic link stays one. It need not exist. */
static char *follow_links(const char *path) {
    enum { LINKS_MAX = 40 };
    char *file = strdup(path);
    char link[PATH_MAX];
    for (int links = 0; file && links < LINKS_MAX; links++) {
        ssize_t length = readlink(file, link, sizeof link - 1);
        if (length < 0)
            return file;
        link[length] = '\0';
        char *next = beside(file, link);
        free(file);
        file = next;
    }
    errno = file ? ELOOP : ENOMEM;
    free(file);
    return NULL;
}

static bool open_temporary(struct output *output, mode_t mode) {
    output->destination = follow_links(output->path);
    char *name = output->destination ? beside(output->destination, ".gcsolve-XXXXXX") : NULL;
    if (!name)
        return false;
    sigset_t handled;
    sigset_t before;
    handle_signals(&handled);
    pthread_sigmask(SIG_BLOCK, &handled, &before);
    output->fd = mkstemp(name);
    if (output->fd >= 0)
        unfinished = output->temporary = name;
    else
        free(name);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (output->fd >= 0)
        (void)fchmod(output->fd, mode); /* some file systems have no modes */
    return output->fd >= 0;
}

static bool open_file(struct output *output) {
    struct stat old;
    if (stat(output->path, &old) != 0) {
        mode_t mask = umask(0);
        umask(mask);
        return open_temporary(output, 0666 & ~mask);
    }
    if (S_ISREG(old.st_mode))
        return access(output->path, W_OK) == 0 && open_temporary(output, old.st_mode & 0777);
    output->fd = open(output->path, O_WRONLY); /* a device or a pipe cannot be replaced */
    return output->fd >= 0;
}

bool output_open(struct output *output, const char *path, struct problem *problem) {
    bool standard = !path || strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
    *output = (struct output){.fd = standard ? STDOUT_FILENO : -1, .path = standard ? NULL : path};
    if (!standard && !open_file(output))
        return cannot_write(output, problem);
    output->terminal = isatty(output->fd);
    return true;
}

bool write_all(int fd, struct span bytes) {
    while (bytes.length != 0) {
        ssize_t written = write(fd, bytes.bytes, bytes.length);
        if (written >= 0)
            bytes = span_from(bytes, (size_t)written);
        else if (errno == EAGAIN)
            poll(&(struct pollfd){.fd = fd, .events = POLLOUT}, 1, -1);
        else if (errno != EINTR)
            return false;
    }
    return true;
}

bool output_write(struct output *output, const struct text *text, struct problem *problem) {
    if (text->failed)
        return fail_for_memory(problem);
    return write_all(output->fd, text_span(text)) || cannot_write(output, problem);
}

bool output_terminal_is_dumb(void) {
    const char *terminal = getenv("TERM");
    return terminal && strcmp(terminal, "dumb") == 0;
}

void output_diagnostics(const struct text *text) {
    write_all(STDERR_FILENO, text_span(text));
    if (text->failed)
        write_all(STDERR_FILENO, span_of("gcsolve: out of memory\n"));
}

static bool write_at(int fd, struct span bytes, off_t offset) {
    return lseek(fd, offset, SEEK_SET) >= 0 && write_all(fd, bytes);
}

bool output_prepend(struct output *output, struct span start, struct problem *problem) {
    if (!output->temporary)
        return true;
    char block[65536];
    for (off_t end = lseek(output->fd, 0, SEEK_END); end > 0;) {
        size_t length = end < (off_t)sizeof block ? (size_t)end : sizeof block;
        end -= (off_t)length;
        if (pread(output->fd, block, length, end) != (ssize_t)length ||
            !write_at(output->fd, (struct span){block, length}, end + (off_t)start.length))
            return cannot_write(output, problem);
    }
    return write_at(output->fd, start, 0) || cannot_write(output, problem);
}

bool output_commit(struct output *output, struct problem *problem) {
    if (!output->path)
        return true;
    if (output->temporary && fsync(output->fd) != 0 && errno != EINVAL)
        return cannot_write(output, problem);
    int closed = close(output->fd);
    output->fd = -1;
    if (closed != 0 || (output->temporary && rename(output->temporary, output->destination) != 0))
        return cannot_write(output, problem);
    unfinished = NULL;
    return true;
}

void output_close(struct output *output) {
    if (output->path && output->fd >= 0)
        close(output->fd);
    if (output->temporary && unfinished) {
        unlink(output->temporary);
        unfinished = NULL;
    }
    free(output->temporary);
    free(output->destination);
    *output = (struct output){.fd = -1};
}
