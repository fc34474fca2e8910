/* The manifest makes the code page UTF-8, so the calls that take bytes serve for every name. */
#include "system/libc.h"
#include "system/path.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <unistd.h>
#include <windows.h>

/* Every file is opened so, so that it can be read beside Excel, and removed at Ctrl-C. */
enum { SHARES_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

/* What a shell reports of a program that a closed pipe has ended. */
enum { EXIT_CLOSED_PIPE = 141 };

static bool fail_as_system(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
        errno = ENOENT;
        break;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT:
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
        errno = EACCES;
        break;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        errno = ENOSPC;
        break;
    case ERROR_FILENAME_EXCED_RANGE:
        errno = ENAMETOOLONG;
        break;
    case ERROR_INVALID_HANDLE:
        errno = EBADF;
        break;
    default:
        errno = EIO;
    }
    return false;
}

static HANDLE handle_of(int fd) {
    return (HANDLE)_get_osfhandle(fd); /* NOLINT(performance-no-int-to-ptr): as the call is made */
}

static int descriptor_of(HANDLE handle) {
    if (handle == INVALID_HANDLE_VALUE) {
        fail_as_system();
        return -1;
    }
    int fd = _open_osfhandle((intptr_t)handle, 0);
    if (fd < 0)
        CloseHandle(handle);
    return fd;
}

/* ---- The process ---- */

/* The lock keeps the thread of Ctrl-C from a temporary that is being made or moved. */
static SRWLOCK unfinished_lock = SRWLOCK_INIT;
static const char *unfinished;

static bool keeps_window;

/* ExitProcess would wait for locks that the other threads may hold. */
static void end_at_once(UINT status) {
    AcquireSRWLockExclusive(&unfinished_lock);
    if (unfinished)
        DeleteFileA(unfinished);
    TerminateProcess(GetCurrentProcess(), status);
}

static BOOL WINAPI on_console_event(DWORD event) {
    (void)event;
    end_at_once(STATUS_CONTROL_C_EXIT);
    return TRUE;
}

void system_start(void) {
    _fmode = _O_BINARY;
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        (void)_setmode(fd, _O_BINARY);
    SetConsoleCtrlHandler(on_console_event, TRUE);
}

void system_keep_window(void) {
    keeps_window = true;
}

/* A console that no shell shares closes with the program. */
void system_end(void) {
    static const char prompt[] = "\nPress Enter to close this window.";
    DWORD processes[2];
    char key;
    if (keeps_window && system_is_terminal(STDIN_FILENO) && system_is_terminal(STDERR_FILENO) &&
        GetConsoleProcessList(processes, 2) == 1 &&
        system_write(STDERR_FILENO, prompt, sizeof prompt - 1))
        (void)read(STDIN_FILENO, &key, 1);
}

int system_cores(void) {
    DWORD_PTR allowed = 0;
    DWORD_PTR all = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
    return __builtin_popcountll(allowed);
}

uint64_t system_address_space(void) {
    return UINT64_MAX;
}

/* ---- The standard streams ---- */

/* isatty is true of NUL. */
bool system_is_terminal(int fd) {
    DWORD mode;
    return GetConsoleMode(handle_of(fd), &mode);
}

bool system_takes_escapes(int fd) {
    DWORD mode;
    return GetConsoleMode(handle_of(fd), &mode) &&
           SetConsoleMode(handle_of(fd), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

bool system_input_arrives(int milliseconds) {
    enum { PAUSE = 10 };
    struct file_status status;
    if (system_status(STDIN_FILENO, &status) && status.is_regular)
        return lseek(STDIN_FILENO, 0, SEEK_CUR) < status.size;
    DWORD bytes = 0;
    while (PeekNamedPipe(handle_of(STDIN_FILENO), NULL, 0, NULL, &bytes, NULL) && bytes == 0 &&
           milliseconds > 0) {
        Sleep(PAUSE);
        milliseconds -= PAUSE;
    }
    return bytes > 0;
}

/* A console would read bytes by its code page, which all programs of a pipeline share. */
static bool write_console(HANDLE console, const char *bytes, size_t length) {
    enum { PIECE_MAX = 4096, CHARACTER_MAX = 4 };
    while (length != 0) {
        size_t piece = length < PIECE_MAX ? length : PIECE_MAX;
        while (piece < length && piece > PIECE_MAX - CHARACTER_MAX && (bytes[piece] & 0xc0) == 0x80)
            piece--; /* to the start of a character */
        wchar_t wide[PIECE_MAX];
        int count = MultiByteToWideChar(CP_UTF8, 0, bytes, (int)piece, wide, PIECE_MAX);
        DWORD written;
        if (!WriteConsoleW(console, wide, (DWORD)count, &written, NULL))
            return fail_as_system();
        bytes += piece;
        length -= piece;
    }
    return true;
}

bool system_write(int fd, const char *bytes, size_t length) {
    if (system_is_terminal(fd))
        return write_console(handle_of(fd), bytes, length);
    while (length != 0) {
        DWORD written;
        if (!WriteFile(handle_of(fd), bytes, length < INT_MAX ? (DWORD)length : INT_MAX, &written,
                       NULL)) {
            DWORD error = GetLastError();
            if (error == ERROR_NO_DATA || error == ERROR_BROKEN_PIPE ||
                error == ERROR_PIPE_NOT_CONNECTED)
                end_at_once(EXIT_CLOSED_PIPE);
            return fail_as_system();
        }
        bytes += written;
        length -= written;
    }
    return true;
}

/* ---- Paths ---- */

const char path_separators[] = "/\\";

static bool is_separator(char byte) {
    return byte == '/' || byte == '\\';
}

size_t path_root_length(const char *path) {
    char letter = (char)(path[0] | 0x20);
    if (letter >= 'a' && letter <= 'z' && path[1] == ':')
        return is_separator(path[2]) ? 3 : 2;
    if (!is_separator(path[0]) || !is_separator(path[1]))
        return is_separator(path[0]);
    size_t length = 2;
    for (int names = 0; names < 2 && path[length]; length++) /* a server, and its share */
        names += is_separator(path[length]);
    return length;
}

bool system_real_folder(const char *folder, char real[PATH_BYTES_MAX]) {
    struct file_status status;
    if (!system_path_status(folder, &status) || !_fullpath(real, folder, PATH_BYTES_MAX))
        return false;
    for (char *at = real; (at = strchr(at, '\\'));)
        *at = '/';
    return true;
}

static bool matches(const wchar_t *pattern, const wchar_t *name) {
    if (*pattern == '*')
        return matches(pattern + 1, name) || (*name && matches(pattern, name + 1));
    if (!*pattern || !*name)
        return *pattern == *name;
    return (*pattern == '?' || CompareStringOrdinal(pattern, 1, name, 1, TRUE) == CSTR_EQUAL) &&
           matches(pattern + 1, name + 1);
}

/* Hidden files are left out, as the lock files of Excel are. The search also tries short names, by
 * which *.xls finds book.xlsx, so each name is matched again. Its call for bytes has too little
 * room for a long Korean name. */
void system_match(const char *pattern, void (*take)(void *context, const char *name),
                  void *context) {
    const char *last = path_without_folder(pattern);
    wchar_t wide[PATH_BYTES_MAX];
    wchar_t wide_last[PATH_BYTES_MAX];
    if (!strpbrk(last, "*?") ||
        !MultiByteToWideChar(CP_UTF8, 0, pattern, -1, wide, PATH_BYTES_MAX) ||
        !MultiByteToWideChar(CP_UTF8, 0, last, -1, wide_last, PATH_BYTES_MAX))
        return;
    WIN32_FIND_DATAW found;
    HANDLE search = FindFirstFileW(wide, &found);
    if (search == INVALID_HANDLE_VALUE)
        return;
    do {
        char name[PATH_BYTES_MAX];
        if (!(found.dwFileAttributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_HIDDEN)) &&
            matches(wide_last, found.cFileName) &&
            WideCharToMultiByte(CP_UTF8, 0, found.cFileName, -1, name, sizeof name, NULL, NULL))
            take(context, name);
    } while (FindNextFileW(search, &found));
    FindClose(search);
}

/* ---- Files ---- */

static HANDLE open_existing(const char *path, DWORD access, DWORD flags) {
    return CreateFileA(path, access, SHARES_ALL, NULL, OPEN_EXISTING, flags, NULL);
}

/* Under wine only the second call knows a file that a Unix shell has opened, and not its device. */
static bool identify(HANDLE handle, struct file_status *status) {
    BY_HANDLE_FILE_INFORMATION file;
    if (GetFileInformationByHandle(handle, &file)) {
        status->device = file.dwVolumeSerialNumber;
        status->number = (uint64_t)file.nFileIndexHigh << 32 | file.nFileIndexLow;
        return true;
    }
    FILE_ID_INFO id;
    if (!GetFileInformationByHandleEx(handle, FileIdInfo, &id, sizeof id))
        return fail_as_system();
    memcpy(&status->number, &id.FileId, sizeof status->number);
    return true;
}

/* Some drives, such as those of WebDAV, give every file the number 0. A hash of its name serves. */
static uint64_t number_from_name(HANDLE handle) {
    wchar_t name[PATH_BYTES_MAX];
    DWORD length = GetFinalPathNameByHandleW(handle, name, PATH_BYTES_MAX, VOLUME_NAME_NONE);
    if (length >= PATH_BYTES_MAX)
        return 0;
    LCMapStringW(LOCALE_INVARIANT, LCMAP_UPPERCASE, name, (int)length, name, (int)length);
    uint64_t hash = 0;
    for (DWORD at = 0; at < length; at++)
        hash = (hash ^ name[at]) * UINT64_C(0x100000001b3);
    return hash;
}

static bool status_of(HANDLE handle, struct file_status *status) {
    FILE_STANDARD_INFO file;
    *status = (struct file_status){0};
    if (handle == INVALID_HANDLE_VALUE)
        return fail_as_system();
    if (GetFileType(handle) != FILE_TYPE_DISK)
        return true;
    if (!GetFileInformationByHandleEx(handle, FileStandardInfo, &file, sizeof file))
        return fail_as_system();
    status->is_regular = !file.Directory;
    status->is_folder = file.Directory;
    status->size = file.EndOfFile.QuadPart;
    if (!identify(handle, status))
        return false;
    if (status->number == 0)
        status->number = number_from_name(handle);
    return true;
}

bool system_status(int fd, struct file_status *status) {
    return status_of(handle_of(fd), status);
}

bool system_path_status(const char *path, struct file_status *status) {
    HANDLE handle = open_existing(path, FILE_READ_ATTRIBUTES, FILE_FLAG_BACKUP_SEMANTICS);
    bool found = status_of(handle, status);
    if (handle != INVALID_HANDLE_VALUE)
        CloseHandle(handle);
    return found;
}

int system_open(const char *path) {
    struct file_status status;
    if (system_path_status(path, &status) && status.is_folder) {
        errno = EISDIR;
        return -1;
    }
    return descriptor_of(open_existing(path, GENERIC_READ, 0));
}

static char temporary_folder[PATH_BYTES_MAX];

static BOOL CALLBACK find_temporary_folder(INIT_ONCE *once, void *parameter, void **context) {
    (void)once, (void)parameter, (void)context;
    return GetTempPathA(sizeof temporary_folder, temporary_folder) > 0;
}

const char *system_temporary_folder(void) {
    static INIT_ONCE once = INIT_ONCE_STATIC_INIT;
    return InitOnceExecuteOnce(&once, find_temporary_folder, NULL, NULL) ? temporary_folder : ".";
}

/* Makes a file that was not there, whose name starts with `start`. Free `name` afterwards. */
static int create_unique(const char *start, DWORD flags, char **name) {
    static LONG count;
    for (;;) {
        if (asprintf(name, "%s%lx-%lx", start, GetCurrentProcessId(),
                     (DWORD)InterlockedIncrement(&count)) < 0) {
            *name = NULL;
            return -1;
        }
        HANDLE handle = CreateFileA(*name, GENERIC_READ | GENERIC_WRITE, SHARES_ALL, NULL,
                                    CREATE_NEW, flags, NULL);
        if (handle != INVALID_HANDLE_VALUE || GetLastError() != ERROR_FILE_EXISTS)
            return descriptor_of(handle);
        free(*name);
    }
}

int system_open_nameless(const char *folder) {
    char start[PATH_BYTES_MAX];
    char *name;
    (void)snprintf(start, sizeof start, "%s/gcsolve-", folder);
    int fd = create_unique(start, FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, &name);
    free(name);
    return fd;
}

/* ---- A file that appears whole or not at all ---- */

static enum opening open_temporary(struct new_file *file) {
    char *start = file->destination ? path_beside(file->destination, ".gcsolve-") : NULL;
    if (!start)
        return OPENING_FILE_FAILED;
    AcquireSRWLockExclusive(&unfinished_lock);
    file->fd = create_unique(start, FILE_ATTRIBUTE_NORMAL, &file->temporary);
    if (file->fd >= 0)
        unfinished = file->temporary;
    ReleaseSRWLockExclusive(&unfinished_lock);
    free(start);
    return file->fd >= 0 ? OPENING_DONE : OPENING_FOLDER_FAILED;
}

/* Asks for the rights that replacing takes, so that a refusal comes before the run. */
static enum opening open_over(struct new_file *file, const char *path) {
    char real[PATH_BYTES_MAX];
    HANDLE old = open_existing(path, GENERIC_WRITE | DELETE, 0);
    if (old == INVALID_HANDLE_VALUE) {
        if (GetLastError() == ERROR_SHARING_VIOLATION)
            errno = ETXTBSY;
        else
            fail_as_system();
        return OPENING_FILE_FAILED;
    }
    bool is_link = GetFileAttributesA(path) & FILE_ATTRIBUTE_REPARSE_POINT;
    DWORD length = is_link ? GetFinalPathNameByHandleA(old, real, sizeof real, 0) : 0;
    CloseHandle(old);
    file->destination = strdup(length > 0 && length < sizeof real ? real : path);
    return open_temporary(file);
}

enum opening new_file_open(struct new_file *file, const char *path) {
    struct file_status old;
    *file = (struct new_file){.fd = -1};
    /* A colon would name a hidden stream of another file. */
    if (strpbrk(path_without_folder(path), ":*?\"<>|")) {
        errno = EINVAL;
        return OPENING_FILE_FAILED;
    }
    if (!system_path_status(path, &old)) {
        file->destination = strdup(path);
        return open_temporary(file);
    }
    if (old.is_regular)
        return open_over(file, path);
    errno = EISDIR;
    if (!old.is_folder)
        file->fd = descriptor_of(open_existing(path, GENERIC_WRITE, 0));
    return file->fd >= 0 ? OPENING_DONE : OPENING_FILE_FAILED;
}

bool new_file_replaces(const char *path) {
    struct file_status old;
    return system_path_status(path, &old) && old.is_regular;
}

/* Any handle on the old file keeps it from being replaced, with ERROR_ACCESS_DENIED. */
static bool move_into_place(const struct new_file *file) {
    AcquireSRWLockExclusive(&unfinished_lock);
    bool moved = MoveFileExA(file->temporary, file->destination,
                             MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
    if (moved)
        unfinished = NULL;
    else if (GetLastError() == ERROR_ACCESS_DENIED || GetLastError() == ERROR_SHARING_VIOLATION)
        errno = ETXTBSY;
    else
        fail_as_system();
    ReleaseSRWLockExclusive(&unfinished_lock);
    return moved;
}

/* Some network drives cannot flush. */
static bool flush(int fd) {
    return FlushFileBuffers(handle_of(fd)) || GetLastError() == ERROR_INVALID_FUNCTION ||
           GetLastError() == ERROR_NOT_SUPPORTED || fail_as_system();
}

bool new_file_commit(struct new_file *file) {
    enum { TRIES = 60, PAUSE = 50 };
    if (file->temporary && !flush(file->fd))
        return false;
    int closed = close(file->fd);
    file->fd = -1;
    if (closed != 0 || !file->temporary)
        return closed == 0;
    /* A virus scanner, an indexer or a sync client may hold either file for a moment. */
    for (int tries = 1; !move_into_place(file); tries++) {
        if (errno != ETXTBSY || tries == TRIES)
            return false;
        Sleep(PAUSE);
    }
    return true;
}

void new_file_close(struct new_file *file) {
    if (file->fd >= 0)
        close(file->fd);
    AcquireSRWLockExclusive(&unfinished_lock);
    if (file->temporary && unfinished) {
        DeleteFileA(file->temporary);
        unfinished = NULL;
    }
    ReleaseSRWLockExclusive(&unfinished_lock);
    free(file->temporary);
    free(file->destination);
}

/* ---- libc.h ---- */

char *stpcpy(char *to, const char *from) {
    size_t length = strlen(from);
    return (char *)memcpy(to, from, length + 1) + length;
}

void *memmem(const void *whole, size_t whole_length, const void *part, size_t part_length) {
    for (size_t at = 0; at + part_length <= whole_length; at++)
        if (memcmp((const char *)whole + at, part, part_length) == 0)
            return (char *)whole + at;
    return NULL;
}
