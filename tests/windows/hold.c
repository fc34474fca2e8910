/* usage: hold FILE
 * Holds a file open as Excel holds a workbook, for writing and shared only with readers. It prints
 * a line once it has the file, and lets go when standard input ends. */
#include <stdio.h>
#include <windows.h>

int wmain(int argc, wchar_t **argv) {
    if (argc != 2 || CreateFileW(argv[1], GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ, NULL,
                                 OPEN_EXISTING, 0, NULL) == INVALID_HANDLE_VALUE)
        return 2;
    puts("held");
    fflush(stdout);
    while (getchar() != EOF)
        continue;
    return 0;
}
