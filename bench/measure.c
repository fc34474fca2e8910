/* measure CLASS ROWS SEED: solves and replays each row, and prints a line for it:
 *
 *     row status answer bound gap cpu-seconds
 */
#include "analysis/certify.h"
#include "sample.h"

#include <stdio.h>

bool run(struct sample *sample) {
    for (int64_t row = 1; row <= sample->rows; row++) {
        struct scenario scenario = sample_row(sample, row);
        double start = cpu_seconds();
        struct result result = sample_solve(sample, &scenario);
        struct diagnostic diagnostic;
        bool sound =
            certify(sample->work.keep, sample->work.scratch, &scenario, &result, &diagnostic);
        double seconds = cpu_seconds() - start;
        if (!sound) {
            fprintf(stderr, "measure: %s, row %s: %s\n", sample->row_class->name,
                    show_whole(row).text, diagnostic.text);
            return false;
        }
        printf("%s %s %s %s %.6f %.9f\n", show_whole(row).text, status_name(result_status(&result)),
               result.has_plan ? show(result.answer).text : "-", show(result.bound).text,
               sample_gap(scenario.kind, &result), seconds);
        arena_reset(sample->arena);
    }
    return true;
}
