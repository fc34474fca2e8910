#include "cli/subject.h"

#include "batch/answer.h"
#include "rules/chance/profile.h"

struct subject subject_solve(struct worker *worker, struct job *job) {
    const struct request *request = worker->batch->request;
    struct outcome outcome = answer_job(worker, job);
    struct swept *swept = ARENA_NEW(worker->work.keep, struct swept, request->axis_count);
    struct subject subject = {.file = job->sheet->name,
                              .line = job->line,
                              .name = job->label,
                              .kit = job->kit,
                              .swept = swept,
                              .swept_count = request->axis_count,
                              .scenario = job->valid ? &job->scenario : NULL,
                              .result = outcome.result,
                              .message = outcome.message,
                              .missed = outcome.missed};
    for (int i = 0; i < request->axis_count; i++) {
        const struct axis *axis = &request->axes[i];
        decimal until = request->breakpoints ? axis_value(axis, axis->count - 1) : job->point[i];
        swept[i] = (struct swept){axis->label, job->point[i], until};
        subject.later_value |= job->point[i] != axis_value(axis, 0);
    }
    return subject;
}

void subject_add_profile(struct worker *worker, struct subject *subject) {
    if (subject->scenario && subject->result.policy)
        subject->profile = profile_find(worker->work.keep, worker->work.scratch, subject->scenario,
                                        &subject->result);
}
