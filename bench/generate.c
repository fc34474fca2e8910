/* generate CLASS ROWS SEED: prints a sheet of scenarios. */
#include "classes/classes.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static int usage(void) {
    fputs("usage: generate CLASS ROWS SEED\n\nclasses:\n", stderr);
    for (const struct row_class *row_class = classes; row_class->name; row_class++)
        fprintf(stderr, "  %-18s %s\n", row_class->name, row_class->about);
    return 2;
}

/* -1 unless it is a whole number. */
static int64_t number_of(const char *text) {
    char *end;
    int64_t number = strtoll(text, &end, 10);
    return end == text || *end ? -1 : number;
}

static bool print_sheet(const struct row_class *row_class, int64_t rows, uint64_t seed,
                        struct arena *arena) {
    printf("id,kind,%s\n", row_class->columns);
    struct text line = {0};
    for (int64_t row = 1; row <= rows && !line.failed; row++) {
        struct scenario scenario = class_row(row_class, arena, seed, row);
        line.length = 0;
        text_printf(&line, "r%" PRId64 ",%s", row, kind_name(scenario.kind));
        class_write_cells(&line, row_class, &scenario);
        text_add_char(&line, '\n');
        fwrite(line.bytes, 1, line.length, stdout);
        arena_reset(arena);
    }
    bool complete = !line.failed;
    text_free(&line);
    arena_free(arena);
    return complete && fflush(stdout) == 0 && !ferror(stdout);
}

int main(int argc, char **argv) {
    if (argc != 4 || !class_named(argv[1]) || number_of(argv[2]) < 0 || number_of(argv[3]) < 0)
        return usage();
    jmp_buf escape;
    struct arena arena = {.escape = &escape};
    if (setjmp(escape) == 0)
        if (print_sheet(class_named(argv[1]), number_of(argv[2]), (uint64_t)number_of(argv[3]),
                        &arena))
            return 0;
    perror("generate");
    return 2;
}
