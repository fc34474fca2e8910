/* tune, usage and diff: what they need of the command line. */
#include "decide/decide.h"
#include "cli/commands.h"
#include "columns/number.h"

#include <stdlib.h>

static enum exit_status refuse(const char *reason) {
    struct diagnostic diagnostic;
    fail(&diagnostic, "%s", reason);
    return trouble(&diagnostic);
}

static int by_value(const void *left, const void *right) {
    decimal a = *(const decimal *)left;
    decimal b = *(const decimal *)right;
    return (a > b) - (a < b);
}

static enum exit_status tune_listed(struct request *request, struct axis *axis) {
    size_t count = (size_t)axis->count;
    decimal *values = calloc(count, sizeof *values);
    if (!values)
        return out_of_memory();
    qsort(memcpy(values, axis->listed, count * sizeof *values), count, sizeof *values, by_value);
    axis->listed = values;
    enum exit_status status = values[count - 1] == NO_LIMIT
                                  ? refuse("tune varies numbers; give a large one in place of any")
                                  : tune_run(request);
    free(values);
    return status;
}

enum exit_status run_tune(const struct request *request) {
    if (request->axis_count == 0)
        return refuse("tune needs --vary NAME=FROM..TO:STEP, and an answer to aim at, such as "
                      "expected=8..12");
    struct request rising = *request;
    struct axis *axis = &rising.axes[rising.axis_count - 1];
    if (axis->listed)
        return tune_listed(&rising, axis);
    axis->from = wide_min(axis->from, axis_value(axis, axis->count - 1));
    axis->step = wide_max(axis->step, -axis->step);
    return tune_run(&rising);
}

enum exit_status run_usage(const struct request *request) {
    return usage_run(request);
}

/* A bare 10 is 10%, but a bare 0.1 could be either. */
static bool read_percent(const char *typed, decimal *percent) {
    struct number number;
    if (number_read(span_of(typed), '.', UNIT_PERCENT, &number) != NUMBER_OK)
        return false;
    *percent = number.value * 100;
    return *percent == 0 || *percent >= DECIMAL_ONE || (*percent > 0 && strchr(typed, '%'));
}

enum exit_status run_diff(const struct request *request) {
    decimal fail_over = NO_LIMIT;
    if (request->file_count != 2)
        return refuse(
            "diff needs two result files, OLD and NEW; `gcsolve solve -o FILE` makes one");
    if (strcmp(request->files[0], "-") == 0 && strcmp(request->files[1], "-") == 0)
        return refuse("OLD and NEW cannot both come from standard input");
    if (request->fail_over && !read_percent(request->fail_over, &fail_over))
        return refuse("--fail-over needs a percentage, such as 10% or 0.5%");
    return diff_run(request, fail_over);
}
