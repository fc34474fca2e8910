/* generate CLASS ROWS SEED: prints a sheet of scenarios. */
#include "sample.h"

#include <stdio.h>

bool run(struct sample *sample) {
    printf("id,kind,%s\n", sample->row_class->columns);
    struct text line = {0};
    for (int64_t row = 1; row <= sample->rows && !line.failed; row++) {
        struct scenario scenario = sample_row(sample, row);
        line.length = 0;
        text_printf(&line, "r%s,%s", show_whole(row).text, kind_name(scenario.kind));
        class_write_cells(&line, sample->arena, sample->row_class, &scenario);
        text_add_char(&line, '\n');
        fwrite(text_span(&line).bytes, 1, line.length, stdout);
        arena_reset(sample->arena);
    }
    bool complete = !line.failed;
    text_free(&line);
    if (!complete)
        fputs("generate: out of memory\n", stderr);
    return complete;
}
