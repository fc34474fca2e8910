/* The parts of a path, by the rules of this system. */
#ifndef GCSOLVE_SYSTEM_PATH_H
#define GCSOLVE_SYSTEM_PATH_H

#include "system/system.h"

#include <stdio.h>
#include <string.h>

/* The length of the path's folder, with its last separator; 0 if it names none. */
static inline size_t path_folder_length(const char *path) {
    size_t length = path_root_length(path);
    for (size_t at = length; path[at]; at++)
        if (strchr(path_separators, path[at]))
            length = at + 1;
    return length;
}

static inline const char *path_without_folder(const char *path) {
    return path + path_folder_length(path);
}

/* How much of `path` goes before `name`, to make that a name as seen from the path's folder. */
static inline size_t path_folder_for(const char *path, const char *name) {
    return path_root_length(name) > 0 ? 0 : path_folder_length(path);
}

/* `name` as seen from the folder of `path`, newly allocated; NULL if memory runs out. */
static inline char *path_beside(const char *path, const char *name) {
    char *whole;
    return asprintf(&whole, "%.*s%s", (int)path_folder_for(path, name), path, name) < 0 ? NULL
                                                                                        : whole;
}

static inline bool path_exists(const char *path) {
    struct file_status status;
    return system_path_status(path, &status);
}

/* The sheet that ends BOOK:SHEET, with BOOK in `book`; NULL if the path is not of that form, or a
 * file has that very name. No sheet's name holds a colon. BOOK is a file, or - for standard input.
 */
static inline const char *path_split_sheet(const char *path, char book[PATH_BYTES_MAX]) {
    const char *colon = strrchr(path + path_root_length(path), ':');
    if (!colon || colon - path >= PATH_BYTES_MAX || path_exists(path))
        return NULL;
    memcpy(book, path, (size_t)(colon - path));
    book[colon - path] = '\0';
    return strcmp(book, "-") == 0 || path_exists(book) ? colon + 1 : NULL;
}

static inline bool is_same_file(const struct file_status *a, const struct file_status *b) {
    bool same_device = a->device == b->device || a->device == 0 || b->device == 0;
    return a->is_regular && b->is_regular && same_device && a->number == b->number;
}

#endif
