#include "sheet/atomic_file.h"

#include "base/words.h"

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

static bool cannot_write(const struct output *output, struct diagnostic *diagnostic) {
    fail(diagnostic, "cannot write: %s", strerror(errno));
    return diagnostic_at(diagnostic, output_name(output), 0);
}

/* `name` in the folder of `path`, newly allocated; NULL if memory runs out. */
static char *beside(const char *path, const char *name) {
    const char *slash = name[0] == '/' ? NULL : strrchr(path, '/');
    char *joined;
    int folder = slash ? (int)(slash - path) + 1 : 0;
    return asprintf(&joined, "%.*s%s", folder, path, name) < 0 ? NULL : joined;
}

/* The descriptor that a path such as /dev/fd/3 or /proc/self/fd/3 stands for, or -1. */
static int descriptor_of(const char *path) {
    const char *slash = strrchr(path, '/');
    char *end = NULL;
    long number = slash && is_digit(slash[1]) ? strtol(slash + 1, &end, 10) : -1;
    if (number < 0 || number > INT_MAX || *end)
        return -1;
    char *folder = beside(path, ".");
    char real[PATH_MAX];
    char descriptors[PATH_MAX];
    bool same = folder && realpath(folder, real) && realpath("/dev/fd", descriptors) &&
                strcmp(real, descriptors) == 0;
    free(folder);
    return same ? (int)number : -1;
}

/* The file or descriptor that `path` leads to, so that a symbolic link stays one. It need not
 * exist. */
static char *follow_links(const char *path) {
    enum { LINKS_MAX = 40 };
    char *file = strdup(path);
    char link[PATH_MAX];
    for (int links = 0; file && links < LINKS_MAX; links++) {
        ssize_t length = descriptor_of(file) < 0 ? readlink(file, link, sizeof link - 1) : -1;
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

static bool cannot_create(const struct output *output, struct diagnostic *diagnostic) {
    const char *slash = strrchr(output->destination, '/');
    fail(diagnostic, "cannot write in the folder %.*s: %s",
         slash && slash > output->destination ? (int)(slash - output->destination) : 1,
         slash ? output->destination : ".", strerror(errno));
    return diagnostic_at(diagnostic, output->path, 0);
}

static bool open_temporary(struct output *output, struct diagnostic *diagnostic) {
    char *name = beside(output->destination, ".gcsolve-XXXXXX");
    if (!name)
        return fail_for_memory(diagnostic);
    sigset_t handled;
    sigset_t before;
    handle_signals(&handled);
    pthread_sigmask(SIG_BLOCK, &handled, &before);
    output->fd = mkstemp(name);
    bool opened = output->fd >= 0 || cannot_create(output, diagnostic);
    if (opened)
        unfinished = output->temporary = name;
    else
        free(name);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return opened;
}

/* Only root may give a file away, and some file systems have neither owners nor modes. */
static void take_after(int fd, const struct stat *old) {
    if (fchown(fd, old->st_uid, old->st_gid) != 0)
        (void)!fchown(fd, (uid_t)-1, old->st_gid);
    (void)fchmod(fd, old->st_mode & 0777);
}

static bool open_file(struct output *output, struct diagnostic *diagnostic) {
    output->destination = follow_links(output->path);
    if (!output->destination)
        return cannot_write(output, diagnostic);
    struct stat old;
    int descriptor = descriptor_of(output->destination);
    if (descriptor >= 0) { /* the caller has opened it, and perhaps to add to a log */
        output->fd = dup(descriptor);
        output->appends = fstat(output->fd, &old) == 0 && S_ISREG(old.st_mode) && old.st_size > 0;
    } else if (stat(output->path, &old) != 0) {
        mode_t mask = umask(0);
        umask(mask);
        if (!open_temporary(output, diagnostic))
            return false;
        (void)fchmod(output->fd, 0666 & ~mask);
    } else if (!S_ISREG(old.st_mode)) { /* a device or a pipe cannot be replaced */
        output->fd = open(output->path, O_WRONLY);
    } else if (access(output->path, W_OK) == 0) {
        if (!open_temporary(output, diagnostic))
            return false;
        take_after(output->fd, &old);
    }
    return output->fd >= 0 || cannot_write(output, diagnostic);
}

static bool is_standard_output(const char *path) {
    return !path || strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
}

static bool find_input(const char *input, struct stat *status) {
    if (strcmp(input, "-") == 0)
        return fstat(STDIN_FILENO, status) == 0;
    if (stat(input, status) == 0)
        return true;
    const char *colon = strrchr(input, ':');
    char book[PATH_MAX];
    if (!colon)
        return false;
    (void)snprintf(book, sizeof book, "%.*s", (int)(colon - input), input);
    return (strcmp(book, "-") == 0 ? fstat(STDIN_FILENO, status) : stat(book, status)) == 0;
}

bool output_is_input(const char *path, const char *input) {
    struct stat written;
    struct stat read;
    return !is_standard_output(path) && stat(path, &written) == 0 && S_ISREG(written.st_mode) &&
           find_input(input, &read) && read.st_dev == written.st_dev &&
           read.st_ino == written.st_ino;
}

bool output_replaces_file(const char *path) {
    char *destination = is_standard_output(path) ? NULL : follow_links(path);
    struct stat old;
    bool replaces = destination && descriptor_of(destination) < 0 && stat(path, &old) == 0 &&
                    S_ISREG(old.st_mode);
    free(destination);
    return replaces;
}

bool output_open(struct output *output, const char *path, struct diagnostic *diagnostic) {
    bool standard = is_standard_output(path);
    *output = (struct output){.fd = standard ? STDOUT_FILENO : -1, .path = standard ? NULL : path};
    if (!standard && !open_file(output, diagnostic))
        return false;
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

bool output_write(struct output *output, const struct text *text, struct diagnostic *diagnostic) {
    if (text->failed)
        return fail_for_memory(diagnostic);
    return write_all(output->fd, text_span(text)) || cannot_write(output, diagnostic);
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

bool output_prepend(struct output *output, struct span start, struct diagnostic *diagnostic) {
    if (!output->temporary)
        return true;
    char block[65536];
    for (off_t end = lseek(output->fd, 0, SEEK_END); end > 0;) {
        size_t length = end < (off_t)sizeof block ? (size_t)end : sizeof block;
        end -= (off_t)length;
        if (pread(output->fd, block, length, end) != (ssize_t)length ||
            !write_at(output->fd, (struct span){block, length}, end + (off_t)start.length))
            return cannot_write(output, diagnostic);
    }
    return write_at(output->fd, start, 0) || cannot_write(output, diagnostic);
}

bool output_commit(struct output *output, struct diagnostic *diagnostic) {
    if (!output->path)
        return true;
    if (output->temporary && fsync(output->fd) != 0 && errno != EINVAL)
        return cannot_write(output, diagnostic);
    int closed = close(output->fd);
    output->fd = -1;
    if (closed != 0 || (output->temporary && rename(output->temporary, output->destination) != 0))
        return cannot_write(output, diagnostic);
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
