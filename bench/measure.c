/* measure CLASS ROWS SEED: solves and replays each row, and prints a line for it:
 *
 *     row status answer bound gap cpu-seconds
 */
#include "rules/replay.h"
#include "sample.h"

#include <stdio.h>

static bool plan_holds(struct arena *arena, const struct scenario *scenario,
                       const struct result *result) {
    struct verdict verdict = replay(arena, scenario, &result->plan);
    return verdict.fault == FAULT_NONE && verdict.score == result->answer;
}

bool run(struct sample *sample) {
    for (int64_t row = 1; row <= sample->rows; row++) {
        struct scenario scenario = sample_row(sample, row);
        double start = cpu_seconds();
        struct result result = sample_solve(sample, &scenario);
        bool sound = !result.has_plan || plan_holds(sample->work.keep, &scenario, &result);
        double seconds = cpu_seconds() - start;
        if (!sound) {
            fprintf(stderr, "measure: %s, row %s: the plan fails its replay\n",
                    sample->row_class->name, show_whole(row).text);
            return false;
        }
        printf("%s %s %s %s %.6f %.9f\n", show_whole(row).text, status_name(result_status(&result)),
               result.has_plan ? show(result.answer).text : "-", show(result.bound).text,
               sample_gap(&result), seconds);
        arena_reset(sample->arena);
    }
    return true;
}
