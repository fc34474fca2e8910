#include "batch/batch.h"

#include "batch/pool.h"
#include "batch/prepare.h"

static bool run_all(struct run *run) {
    if (setjmp(run->escape)) {
        fail_for_memory(&run->diagnostic);
        return report_diagnostic(&run->diagnostic);
    }
    if (!run_prepare(run))
        return report_diagnostic(&run->diagnostic);
    return sink_start(&run->sink, &run->batch, run->source.wants_mark) &&
           sink_write(&run->sink, &run->out, &run->notes, &run->totals) &&
           (run->request.header_only || pool_run(&run->batch, &run->source, &run->sink)) &&
           sink_finish(&run->sink, run->source.wants_mark);
}

enum exit_status batch_run(const struct request *request, const struct action *action) {
    struct run run = {.batch = {.action = action}, .request = *request};
    run.batch.request = &run.request;
    run.batch.assumed = &run.sink.log.assumed;
    run.arena.escape = run.scratch.escape = &run.escape;
    bool completed = run_all(&run);
    struct totals totals = run.sink.totals;
    bool doubtful = request->tables.strict && run.sink.log.warnings > 0;
    sink_close(&run.sink);
    source_close(&run.source);
    input_close(&run.batch.kits.skills.input);
    input_close(&run.batch.kits.heroes.input);
    results_free(&run.out);
    diagnostics_free(&run.notes);
    text_free(&run.draft);
    arena_free(&run.arena);
    arena_free(&run.scratch);
    if (!completed || run.table_is_broken)
        return EXIT_TROUBLE;
    if (totals.failed || totals.bad_skills || doubtful)
        return EXIT_ROW_FAILED;
    return totals.unproven ? EXIT_NOT_PROVEN : EXIT_PROVEN;
}
