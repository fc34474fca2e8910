#include "system/path.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

_Static_assert(PATH_MAX <= PATH_BYTES_MAX, "realpath has the room that it may fill");

/* ---- The process ---- */

void system_start(void) {
    (void)signal(SIGPIPE, SIG_DFL);
    (void)signal(SIGXFSZ, SIG_IGN); /* so that a limit on a file's size is a failed write */
    /* A closed standard descriptor would be reused for a file, which would get its messages. */
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0 && open("/dev/null", O_RDONLY) < 0)
            return;
}

/* Here a window belongs to its shell. */
void system_keep_window(void) {
}
void system_end(void) {
}

int system_cores(void) {
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    return (int)sysconf(_SC_NPROCESSORS_ONLN);
}

uint64_t system_address_space(void) {
    struct rlimit limit;
    bool is_limited = getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
    return is_limited ? limit.rlim_cur : UINT64_MAX;
}

/* ---- The standard streams ---- */

bool system_is_terminal(int fd) {
    return isatty(fd);
}

bool system_takes_escapes(int fd) {
    const char *terminal = getenv("TERM");
    (void)fd;
    return !terminal || strcmp(terminal, "dumb") != 0;
}

bool system_input_arrives(int milliseconds) {
    struct pollfd input = {STDIN_FILENO, POLLIN, 0};
    int bytes = 0;
    return poll(&input, 1, milliseconds) > 0 && ioctl(STDIN_FILENO, FIONREAD, &bytes) == 0 &&
           bytes > 0;
}

bool system_write(int fd, const char *bytes, size_t length) {
    while (length != 0) {
        ssize_t written = write(fd, bytes, length);
        if (written >= 0) {
            bytes += written;
            length -= (size_t)written;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){.fd = fd, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            return false;
        }
    }
    return true;
}

/* ---- Paths ---- */

const char path_separators[] = "/";

size_t path_root_length(const char *path) {
    return path[0] == '/';
}

bool system_real_folder(const char *folder, char real[PATH_BYTES_MAX]) {
    return realpath(folder, real);
}

/* The shell has expanded them. */
void system_match(const char *pattern, void (*take)(void *context, const char *name),
                  void *context) {
    (void)pattern;
    (void)take;
    (void)context;
}

/* ---- Files ---- */

static struct file_status status_of(const struct stat *file) {
    return (struct file_status){S_ISREG(file->st_mode), S_ISDIR(file->st_mode), file->st_size,
                                (uint64_t)file->st_dev, file->st_ino};
}

bool system_status(int fd, struct file_status *status) {
    struct stat file;
    if (fstat(fd, &file) != 0)
        return false;
    *status = status_of(&file);
    return true;
}

bool system_path_status(const char *path, struct file_status *status) {
    struct stat file;
    if (stat(path, &file) != 0)
        return false;
    *status = status_of(&file);
    return true;
}

int system_open(const char *path) {
    struct file_status status;
    if (system_path_status(path, &status) && status.is_folder) {
        errno = EISDIR;
        return -1;
    }
    return open(path, O_RDONLY);
}

const char *system_temporary_folder(void) {
    return "/tmp";
}

int system_open_nameless(const char *folder) {
    char name[PATH_MAX];
    (void)snprintf(name, sizeof name, "%s/gcsolve-XXXXXX", folder);
    int fd = mkstemp(name);
    if (fd >= 0)
        unlink(name);
    return fd;
}

/* ---- A file that appears whole or not at all ---- */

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

/* The descriptor that a path such as /dev/fd/3 or /proc/self/fd/3 stands for, or -1. */
static int descriptor_of(const char *path) {
    const char *slash = strrchr(path, '/');
    char *end = NULL;
    long number = slash && isdigit((unsigned char)slash[1]) ? strtol(slash + 1, &end, 10) : -1;
    if (number < 0 || number > INT_MAX || *end)
        return -1;
    char *folder = path_beside(path, ".");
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
        char *next = path_beside(file, link);
        free(file);
        file = next;
    }
    errno = file ? ELOOP : ENOMEM;
    free(file);
    return NULL;
}

static bool open_temporary(struct new_file *file) {
    char *name = path_beside(file->destination, ".gcsolve-XXXXXX");
    if (!name)
        return false;
    sigset_t handled;
    sigset_t before;
    handle_signals(&handled);
    pthread_sigmask(SIG_BLOCK, &handled, &before);
    file->fd = mkstemp(name);
    file->temporary = name;
    if (file->fd >= 0)
        unfinished = name;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return file->fd >= 0;
}

/* Only root may give a file away, and some file systems have neither owners nor modes. */
static void take_after(int fd, const struct stat *old) {
    if (fchown(fd, old->st_uid, old->st_gid) != 0)
        (void)!fchown(fd, (uid_t)-1, old->st_gid);
    (void)fchmod(fd, old->st_mode & 0777);
}

enum opening new_file_open(struct new_file *file, const char *path) {
    *file = (struct new_file){.fd = -1, .destination = follow_links(path)};
    if (!file->destination)
        return OPENING_FILE_FAILED;
    struct stat old;
    int descriptor = descriptor_of(file->destination);
    if (descriptor >= 0) { /* the caller has opened it, and perhaps to add to a log */
        file->fd = dup(descriptor);
        file->appends = fstat(file->fd, &old) == 0 && S_ISREG(old.st_mode) && old.st_size > 0;
    } else if (stat(path, &old) != 0) {
        mode_t mask = umask(0);
        umask(mask);
        if (!open_temporary(file))
            return OPENING_FOLDER_FAILED;
        (void)fchmod(file->fd, 0666 & ~mask);
    } else if (!S_ISREG(old.st_mode)) { /* a device or a pipe cannot be replaced */
        file->fd = open(path, O_WRONLY);
    } else if (access(path, W_OK) == 0) {
        if (!open_temporary(file))
            return OPENING_FOLDER_FAILED;
        take_after(file->fd, &old);
    }
    return file->fd >= 0 ? OPENING_DONE : OPENING_FILE_FAILED;
}

bool new_file_replaces(const char *path) {
    char *destination = follow_links(path);
    struct stat old;
    bool replaces = destination && descriptor_of(destination) < 0 && stat(path, &old) == 0 &&
                    S_ISREG(old.st_mode);
    free(destination);
    return replaces;
}

bool new_file_commit(struct new_file *file) {
    if (file->temporary && fsync(file->fd) != 0 && errno != EINVAL)
        return false;
    int closed = close(file->fd);
    file->fd = -1;
    if (closed != 0 || (file->temporary && rename(file->temporary, file->destination) != 0))
        return false;
    unfinished = NULL;
    return true;
}

void new_file_close(struct new_file *file) {
    if (file->fd >= 0)
        close(file->fd);
    if (file->temporary && unfinished) {
        unlink(file->temporary);
        unfinished = NULL;
    }
    free(file->temporary);
    free(file->destination);
}
