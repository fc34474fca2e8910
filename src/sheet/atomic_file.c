#include "sheet/atomic_file.h"

#include "system/path.h"

#include <errno.h>
#include <unistd.h>

static bool cannot_write(const struct output *output, struct diagnostic *diagnostic) {
    fail(diagnostic, "cannot write: %s",
         errno == ETXTBSY ? "it is open in another program; close it there, and run again"
                          : strerror(errno));
    return diagnostic_at(diagnostic, output_name(output), 0);
}

static bool cannot_create(const struct output *output, struct diagnostic *diagnostic) {
    const char *path = output->file.destination;
    size_t length = path_folder_length(path);
    if (length > path_root_length(path))
        length--;
    fail(diagnostic, "cannot write in the folder %.*s: %s", length > 0 ? (int)length : 1,
         length > 0 ? path : ".", strerror(errno));
    return diagnostic_at(diagnostic, output->path, 0);
}

static bool open_file(struct output *output, struct diagnostic *diagnostic) {
    switch (new_file_open(&output->file, output->path)) {
    case OPENING_DONE:
        return true;
    case OPENING_FOLDER_FAILED:
        return cannot_create(output, diagnostic);
    default:
        return cannot_write(output, diagnostic);
    }
}

static bool is_standard_output(const char *path) {
    return !path || strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
}

static bool find_input(const char *input, struct file_status *status) {
    char book[PATH_BYTES_MAX];
    const char *file = path_split_sheet(input, book) ? book : input;
    return strcmp(file, "-") == 0 ? system_status(STDIN_FILENO, status)
                                  : system_path_status(file, status);
}

bool output_is_input(const char *path, const char *input) {
    struct file_status written;
    struct file_status read;
    return !is_standard_output(path) && system_path_status(path, &written) &&
           find_input(input, &read) && is_same_file(&read, &written);
}

bool output_replaces_file(const char *path) {
    return !is_standard_output(path) && new_file_replaces(path);
}

bool output_open(struct output *output, const char *path, struct diagnostic *diagnostic) {
    bool standard = is_standard_output(path);
    *output = (struct output){.file.fd = STDOUT_FILENO, .path = standard ? NULL : path};
    if (!standard && !open_file(output, diagnostic))
        return false;
    output->terminal = system_is_terminal(output->file.fd);
    return true;
}

bool output_write(struct output *output, const struct text *text, struct diagnostic *diagnostic) {
    if (text->failed)
        return fail_for_memory(diagnostic);
    return write_all(output->file.fd, text_span(text)) || cannot_write(output, diagnostic);
}

void output_diagnostics(const struct text *text) {
    write_all(STDERR_FILENO, text_span(text));
    if (text->failed)
        write_all(STDERR_FILENO, span_of("gcsolve: out of memory\n"));
}

static bool read_at(int fd, char *bytes, size_t length, off_t offset) {
    return lseek(fd, offset, SEEK_SET) >= 0 && read(fd, bytes, (unsigned)length) == (ssize_t)length;
}

static bool write_at(int fd, struct span bytes, off_t offset) {
    return lseek(fd, offset, SEEK_SET) >= 0 && write_all(fd, bytes);
}

bool output_prepend(struct output *output, struct span start, struct diagnostic *diagnostic) {
    if (!output->file.temporary)
        return true;
    int fd = output->file.fd;
    char block[65536];
    for (off_t end = lseek(fd, 0, SEEK_END); end > 0;) {
        size_t length = end < (off_t)sizeof block ? (size_t)end : sizeof block;
        end -= (off_t)length;
        if (!read_at(fd, block, length, end) ||
            !write_at(fd, (struct span){block, length}, end + (off_t)start.length))
            return cannot_write(output, diagnostic);
    }
    return (write_at(fd, start, 0) && lseek(fd, 0, SEEK_END) >= 0) ||
           cannot_write(output, diagnostic);
}

bool output_commit(struct output *output, struct diagnostic *diagnostic) {
    return !output->path || new_file_commit(&output->file) || cannot_write(output, diagnostic);
}

void output_close(struct output *output) {
    if (output->path)
        new_file_close(&output->file);
    *output = (struct output){.file.fd = -1};
}
