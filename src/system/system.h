/* What differs between systems. posix.c and windows.c each implement all of it. Paths are UTF-8,
 * files are descriptors, and a failure sets errno. */
#ifndef GCSOLVE_SYSTEM_SYSTEM_H
#define GCSOLVE_SYSTEM_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* ---- The process ---- */

/* The first and the last call of a run. The standard streams then carry bytes as they are, and a
 * closed pipe ends the run quietly. */
void system_start(void);
void system_end(void);

/* Asks system_end to wait for a key if the window was opened just for this run. */
void system_keep_window(void);

/* The cores that the process may use; 0 or less if that is not known. */
int system_cores(void);

/* The limit on the address space in bytes, or UINT64_MAX. */
uint64_t system_address_space(void);

/* ---- The standard streams ---- */

bool system_is_terminal(int fd);

/* Whether a terminal on `fd` would take escape sequences. */
bool system_takes_escapes(int fd);

/* Whether standard input has bytes to read, now or within that time. */
bool system_input_arrives(int milliseconds);

/* Writes all the bytes, through short writes, signals and a full pipe. */
bool system_write(int fd, const char *bytes, size_t length);

/* ---- Paths ---- */

enum { PATH_BYTES_MAX = 4096 };

/* The bytes that end a folder's name. A slash is one everywhere. */
extern const char path_separators[];

/* The length of the start that ties a path to a place, such as / or C:\; 0 if it is relative. */
size_t path_root_length(const char *path);

/* The absolute form of a folder that exists, with slashes and without links. */
bool system_real_folder(const char *folder, char real[PATH_BYTES_MAX]);

/* Where the shell leaves wildcards to the program, this hands over each file that matches, in no
 * order. `take` gets the name without its folder. */
void system_match(const char *pattern, void (*take)(void *context, const char *name),
                  void *context);

/* ---- Files ---- */

struct file_status {
    bool is_regular, is_folder;
    int64_t size;
    uint64_t device; /* 0 if it is not known */
    uint64_t number; /* of a regular file on its device: the same by whatever name */
};

bool system_status(int fd, struct file_status *status);
bool system_path_status(const char *path, struct file_status *status);

/* Opens a file to read, even one that a spreadsheet holds open; -1 on failure, as for a
 * folder. */
int system_open(const char *path);

/* The one to use where TMPDIR names none. */
const char *system_temporary_folder(void);

/* An empty file in the folder that vanishes when it is closed; -1 on failure. */
int system_open_nameless(const char *folder);

/* ---- A file that appears whole or not at all ---- */

/* Only one can be open at a time. A signal or Ctrl-C that ends the run removes its temporary.
 * The errno ETXTBSY says that another program keeps the old file from being replaced. */
struct new_file {
    int fd;
    bool appends;      /* to a descriptor's file, which is not empty */
    char *destination; /* where the path leads */
    char *temporary; /* the file that will replace it; NULL for a device, a pipe or a descriptor */
};

enum opening {
    OPENING_DONE,
    OPENING_FILE_FAILED,
    OPENING_FOLDER_FAILED, /* that of `destination` takes no new file */
};

/* Call new_file_close afterwards, whatever the result. */
enum opening new_file_open(struct new_file *file, const char *path);

/* Whether a new file at `path` would take the place of one that is there. */
bool new_file_replaces(const char *path);

/* Closes the file, and puts it in its place. The run must not hold the old one open. */
bool new_file_commit(struct new_file *file);

/* Drops a file that was not committed. */
void new_file_close(struct new_file *file);

#endif
