#include "batch/axis_trend.h"

enum trend axis_trend(struct worker *worker, const struct task *task, int64_t first, int64_t last) {
    const struct request *request = worker->batch->request;
    const struct axis *axis = &request->axes[request->axis_count - 1];
    enum trend trend = TREND_HELPS;
    int64_t ends[] = {first, last};
    for (int i = 0; i < 2 && trend != TREND_UNKNOWN; i++) {
        struct task end = task_at_index(worker->batch, task, ends[i]);
        struct job job;
        job_load(worker, &end, &job);
        if (job.valid)
            trend = column_trend(&job.scenario, axis->column);
        arena_reset(worker->work.keep);
    }
    return axis->listed ? TREND_UNKNOWN : trend;
}
