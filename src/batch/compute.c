#include "batch/compute.h"

#include "base/diagnostic_log.h"
#include "base/words.h"
#include "batch/overrides.h"
#include "formula/defaults.h"
#include "rules/column_values.h"

struct scope compute_scope(struct worker *worker, const struct task *task, const decimal *point,
                           struct diagnostic *diagnostic) {
    const struct program *program = &worker->batch->program;
    struct scope scope = scope_new(program, worker->work.keep, worker->work.scratch, diagnostic);
    scope.sheets[TABLE_ROW] = task->sheet;
    scope.records[TABLE_ROW] = task->record;
    scope.point = point;
    if (task->kit)
        scope_enter_kit(&scope, task->kit);
    else
        scope.shared = scope_values(scope.keep, program, NULL);
    for (int i = 0; task->values && i < program->slot_count; i++)
        if (program->slots[i].depends == ON_ROW)
            scope.shared[i] = task->values[i];
    if (program->reads_gcd && !program->sheets[TABLE_SKILL]) {
        enum kind kind = scope_kind(&scope);
        scope.has_gcd =
            kind != KIND_NONE && column_is_read(COLUMN_GCD, kind) && defaults_find_gcd(&scope);
    }
    return scope;
}

bool compute_filter(struct scope *scope, struct job *job) {
    bool lacks_kit = scope->sheets[TABLE_SKILL] && job->kit_index < 0;
    enum verdict_of_where verdict =
        scope_filter(scope, 0, ON_JOB | ON_GCD | (lacks_kit ? 0 : ON_KIT));
    job->dropped = verdict == WHERE_DROPS;
    return verdict == WHERE_FAILS ? scope_blame(scope, TABLE_ROW) : !job->dropped;
}

/* The plan whose skills the job needs, whether or not they are worth casting. A setting of damage
 * would make such a skill deal some. */
static struct span plan_to_keep(const struct batch *batch, const struct job *job, enum kind kind) {
    bool sets_damage = request_gives(batch->request, COLUMN_DAMAGE) &&
                       !program_computes(&batch->program, COLUMN_DAMAGE);
    if (!batch->action->replays_plans || kind_has_one_attack(kind) || sets_damage)
        return span_of("");
    return trim(job->plan);
}

bool compute_kit(struct worker *worker, struct scope *scope, const struct kit *kit, enum kind kind,
                 struct job *job, struct fields *fields) {
    const struct batch *batch = worker->batch;
    const struct loadout *loadout = kit->loadouts[kind];
    struct span plan = plan_to_keep(batch, job, kind);
    if (!loadout || (plan.length != 0 && loadout->skill_count < kit->member_count))
        loadout = loadout_build(
            scope, &batch->kits.skills, kit, kind, plan,
            (struct result_writer){&worker->cell_buffer,
                                   overrides_style(batch, job->sheet, COLUMN_NONE), 0});
    if (loadout->diagnostic) {
        job->diagnostic = *loadout->diagnostic;
        return false;
    }
    job->loadout = loadout;
    for (int i = 0; i < loadout->column_count; i++)
        if (fields_get(fields, loadout->columns[i].column)->origin == ORIGIN_NONE)
            fields_set(fields, loadout->columns[i].column, loadout->columns[i].field);
    return true;
}

bool compute_enemy(struct worker *worker, struct scope *scope, enum kind kind, struct job *job,
                   struct fields *fields) {
    const struct batch *batch = worker->batch;
    if (!batch->request->enemy_skills || !kind_is_two_sided(kind))
        return true;
    struct kit enemy = kits_find_enemy(scope->keep, &batch->kits, job->label);
    const struct loadout *loadout = loadout_build_enemy(
        scope, &batch->kits.enemy_skills, &enemy, kind,
        (struct result_writer){&worker->cell_buffer,
                               overrides_style(batch, job->sheet, COLUMN_NONE), 0});
    if (loadout->diagnostic) {
        job->diagnostic = *loadout->diagnostic;
        return false;
    }
    job->enemy_loadout = loadout;
    /* The row's own `skills` may list ids for --where. */
    if (!request_gives(batch->request, COLUMN_ENEMY_SKILLS))
        fields_set(fields, COLUMN_ENEMY_SKILLS, (struct field){0});
    for (int i = 0; i < loadout->column_count; i++)
        if (!request_gives(batch->request, loadout->columns[i].column))
            fields_set(fields, loadout->columns[i].column, loadout->columns[i].field);
    return true;
}

bool compute_columns(struct worker *worker, struct scope *scope, enum kind kind, struct job *job,
                     struct fields *fields, column_mask *rounded) {
    const struct batch *batch = worker->batch;
    for (int i = 0; i < batch->program.computed_count; i++) {
        struct computed computed = batch->program.computed[i];
        enum column column = computed.column;
        struct span text;
        if (kind == KIND_NONE || !column_is_read(column, kind))
            continue;
        bool of_enemy = is_of_each_enemy_skill(&batch->program, column);
        if (of_enemy || is_of_each_skill(&batch->program, column)) {
            const struct loadout *loadout = of_enemy ? job->enemy_loadout : job->loadout;
            const struct kit_column *loaded = loadout_find(loadout, column);
            fields_set(fields, column, loaded->field);
            text = loaded->shown;
            *rounded |= loadout->rounded & COLUMN_BIT(column);
        } else {
            struct result_writer writer = {&worker->cell_buffer,
                                           overrides_style(batch, job->sheet, column), 0};
            if (!defaults_check_required(scope, computed) ||
                !result_write(scope, computed, &writer, &text))
                return scope_blame(scope, TABLE_ROW);
            fields_set(fields, column,
                       (struct field){.cell = {.text = text},
                                      .origin = ORIGIN_CELL,
                                      .notation = result_notation(writer.style)});
            *rounded |= writer.rounded;
        }
        if (batch->layout.column_slots[column] >= 0)
            job->cells[batch->layout.column_slots[column]] = text;
    }
    return true;
}

bool compute_check_rounding(struct job *job, column_mask rounded) {
    column_mask exact = COLUMNS_OF_DAMAGE | COLUMN_BIT(COLUMN_DAMAGE) | COLUMN_BIT(COLUMN_OVERKILL);
    column_mask unsafe = job->scenario.overkill == NO_LIMIT ? 0 : rounded & exact;
    for (enum column column = 0; unsafe != 0 && column < COLUMN_NONE; column++)
        if (unsafe & COLUMN_BIT(column))
            return fail_in(&job->diagnostic, column_name(column),
                           "its formula needs more than 6 places, and with limited overkill no "
                           "rounding is safe; use round(x) as the game does, or give overkill=any");
    return true;
}

void compute_write_notes(const struct totals *totals, struct diagnostics *notes) {
    if (totals->dropped > 0) {
        diagnostic_start(notes, totals->jobs > 0 ? SEVERITY_NOTE : SEVERITY_WARNING, NULL, 0);
        text_printf(&notes->text, "--where dropped %s of %s scenarios\n",
                    show_whole(totals->dropped).text,
                    show_whole(totals->dropped + totals->jobs).text);
    }
    if (totals->skills_dropped > 0) {
        diagnostic_start(notes, SEVERITY_NOTE, NULL, 0);
        text_printf(&notes->text, "--where dropped %s skill%s from single scenarios\n",
                    show_whole(totals->skills_dropped).text,
                    totals->skills_dropped == 1 ? "" : "s");
    }
    if (totals->rounded == 0)
        return;
    const char *joint = "";
    bool has_chance = false;
    diagnostic_start(notes, SEVERITY_NOTE, NULL, 0);
    for (enum column column = 0; column < COLUMN_NONE; column++) {
        if (totals->rounded & COLUMN_BIT(column)) {
            text_printf(&notes->text, "%s%s", joint, column_name(column));
            has_chance |= column_specs[column].measure == MEASURE_CHANCE;
            joint = ", ";
        }
    }
    text_printf(&notes->text,
                ": some results of --let are rounded to 6 places%s, in the player's favour\n",
                has_chance ? " (12 for a chance)" : "");
}
