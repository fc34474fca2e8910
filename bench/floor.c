/* Parses CSV from standard input with libcsv and writes it out again: the least that any program
 * built on that parser must spend on a sheet. */
#include <csv.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#ifdef __APPLE__
#define fwrite_unlocked fwrite
#endif

static void write_cell(void *cell, size_t length, void *in_row) {
    if (*(bool *)in_row)
        putchar_unlocked(',');
    *(bool *)in_row = true;
    if (strpbrk(cell, ",\"\r\n"))
        csv_fwrite(stdout, cell, length);
    else
        fwrite_unlocked(cell, 1, length, stdout);
}

static void end_row(int terminator, void *in_row) {
    (void)terminator;
    putchar_unlocked('\n');
    *(bool *)in_row = false;
}

int main(void) {
    struct csv_parser parser;
    if (csv_init(&parser, CSV_APPEND_NULL) != 0)
        return 2;
    char block[1 << 16];
    bool in_row = false;
    bool parsed = true;
    for (size_t length; parsed && (length = fread(block, 1, sizeof block, stdin)) > 0;)
        parsed = csv_parse(&parser, block, length, write_cell, end_row, &in_row) == length;
    csv_fini(&parser, write_cell, end_row, &in_row);
    csv_free(&parser);
    return parsed && !ferror(stdin) && fflush(stdout) == 0 && !ferror(stdout) ? 0 : 2;
}
