#include "batch/axis_trend.h"

#include "batch/compute.h"
#include "batch/job.h"
#include "batch/overrides.h"
#include "formula/slope.h"

/* The axis moves its own column, and each column whose formula reads it. The answer is monotone if
 * all these moves help, or all hurt. */

struct ends {
    struct job jobs[2];
    struct scope scopes[2];
};

/* What a column's slope does, as a slope of the player's advantage. */
static enum slope advantage(const struct ends *ends, enum column column, enum slope slope) {
    enum slope joined = SLOPE_FLAT;
    for (int i = 0; i < 2 && slope != SLOPE_FLAT; i++) {
        const struct job *job = &ends->jobs[i];
        enum trend trend = job->valid ? column_trend(&job->scenario, column) : TREND_UNKNOWN;
        if (job->valid && (trend == TREND_UNKNOWN || slope == SLOPE_UNKNOWN))
            return SLOPE_UNKNOWN;
        if (job->valid)
            joined =
                slope_join(joined, (trend == TREND_HELPS) == (slope == SLOPE_RISES) ? SLOPE_RISES
                                                                                    : SLOPE_FALLS);
    }
    return joined;
}

static enum slope slope_of(struct ends *ends, struct computed computed) {
    struct scope *scopes = ends->scopes;
    /* No column of an enemy's skill has a trend, so it only matters whether it moves. */
    if (is_of_each_enemy_skill(scopes->program, computed.column)) {
        bool moves = scopes->program->slots[computed.slot].depends & ON_LAST_AXIS;
        return moves ? SLOPE_UNKNOWN : SLOPE_FLAT;
    }
    if (!is_of_each_skill(scopes->program, computed.column))
        return slope_between(&scopes[0], &scopes[1], computed.slot);
    /* A skill may be of use at only one end. */
    enum slope slope = SLOPE_FLAT;
    for (int end = 0; end < 2; end++) {
        const struct loadout *loadout = ends->jobs[end].loadout;
        for (int i = 0; loadout && i < loadout->skill_count; i++) {
            scopes[0].has_gcd = scopes[1].has_gcd = loadout->has_gcd;
            struct member member = {.record = loadout->skills[i].record};
            scope_enter_member(&scopes[0], &member, i);
            scope_enter_member(&scopes[1], &member, i);
            slope = slope_join(slope, slope_between(&scopes[0], &scopes[1], computed.slot));
        }
    }
    return slope;
}

enum trend axis_trend(struct worker *worker, const struct task *task, int64_t first, int64_t last) {
    const struct program *program = &worker->batch->program;
    const struct axis *axis = &program->request->axes[program->request->axis_count - 1];
    if (axis->listed || program_filters(program, ON_LAST_AXIS, ~0U))
        return TREND_UNKNOWN;

    struct ends ends;
    struct diagnostic ignored;
    for (int i = 0; i < 2; i++) {
        bool takes_first = (i == 0) == (axis->step > 0);
        struct task end = task_at_index(worker->batch, task, takes_first ? first : last);
        job_load(worker, &end, &ends.jobs[i]);
        ends.scopes[i] = compute_scope(worker, &end, ends.jobs[i].point, &ignored);
    }
    enum slope slope = ends.jobs[0].valid || ends.jobs[1].valid ? SLOPE_FLAT : SLOPE_UNKNOWN;
    const struct job *valid = &ends.jobs[!ends.jobs[0].valid];
    if (slope == SLOPE_FLAT && column_is_read(axis->column, valid->scenario.kind) &&
        !overrides_feed_formula(program, axis->column))
        slope = advantage(&ends, axis->column, SLOPE_RISES);
    for (int i = 0; i < program->computed_count && slope != SLOPE_UNKNOWN; i++)
        if (column_is_read(program->computed[i].column, valid->scenario.kind))
            slope = slope_join(slope, advantage(&ends, program->computed[i].column,
                                                slope_of(&ends, program->computed[i])));
    arena_reset(worker->work.keep);
    return slope == SLOPE_UNKNOWN ? TREND_UNKNOWN
           : slope == SLOPE_FALLS ? TREND_HURTS
                                  : TREND_HELPS;
}
