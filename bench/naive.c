/* naive CLASS ROWS SEED: prints a line for each row with the exact score of priority play, or with
 * a dash if that is not known:
 *
 *     row score
 */
#include "sample.h"
#include "solve/solve.h"

#include <stdio.h>

bool run(struct sample *sample) {
    for (int64_t row = 1; row <= sample->rows; row++) {
        struct scenario scenario = sample_row(sample, row);
        decimal score = 0;
        budget_start(&sample->work.budget, sample->effort, 0);
        bool is_known = solve_naive(&scenario, &sample->work, &score);
        printf("%s %s\n", show_whole(row).text, is_known ? show(score).text : "-");
        arena_reset(sample->work.keep);
        arena_reset(sample->arena);
    }
    return true;
}
