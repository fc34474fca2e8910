#include "cli/solved_row.h"

#include <ctype.h>
#include <strings.h>

#include "import/header_hints.h"
#include "rules/chance/profile.h"
#include "view/duel_profile.h"

/* The header of the cost, or of a cell with that word which a formula reads. */
static struct span cost_header(struct arena *arena, const struct sheet *sheet) {
    int cell = sheet_cell_of(sheet, COLUMN_COST);
    for (int i = 0; cell < 0 && i < sheet->numeric_count; i++)
        if (header_has_word(arena, sheet->header.cells[sheet->numeric[i]], "cost"))
            cell = sheet->numeric[i];
    return cell < 0 ? span_of("") : sheet->header.cells[cell];
}

static bool is_filler(char byte) {
    return byte != '\0' && strchr(" _-.()[]0123456789", byte);
}

/* What a cost's header calls the resource: "Energy" of "Energy cost", "MP" of "mpCost", and nothing
 * of "Cost". */
static struct span resource_in(struct arena *arena, struct span header) {
    static const char *const words[] = {"costs",  "cost", "base", "skill",
                                        "소모량", "소모", "소비", "消費"};
    for (size_t before = 0; before != header.length;) {
        before = header.length;
        for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
            size_t length = strlen(words[i]);
            if (header.length >= length && strncasecmp(header.bytes, words[i], length) == 0)
                header = span_from(header, length);
            if (header.length >= length &&
                strncasecmp(header.bytes + header.length - length, words[i], length) == 0)
                header.length -= length;
        }
        if (header.length > 0 && is_filler(header.bytes[0]))
            header = span_from(header, 1);
        if (header.length > 0 && is_filler(header.bytes[header.length - 1]))
            header.length--;
    }
    if (header.length != 2)
        return header;
    char *initials = ARENA_NEW(arena, char, 2);
    for (int i = 0; i < 2; i++)
        initials[i] = (char)toupper((unsigned char)header.bytes[i]);
    return (struct span){initials, 2};
}

struct span resource_name(struct arena *arena, const struct batch *batch) {
    const struct sheet *skills = batch->kits.skills.sheet;
    return resource_in(arena,
                       cost_header(arena, skills ? skills : batch->program.sheets[TABLE_ROW]));
}

struct solved_row solved_row_of(struct worker *worker, const struct job *job,
                                const struct outcome *outcome, struct span resource) {
    const struct request *request = worker->batch->request;
    struct swept *swept = ARENA_NEW(worker->work.keep, struct swept, request->axis_count);
    struct solved_row solved = {
        .file = job->sheet->name,
        .line = job->line,
        .name = job->label,
        .kit = job->kit,
        .resource = resource,
        .swept = swept,
        .swept_count = request->axis_count,
        .scenario = job->valid ? &job->scenario : NULL,
        .in_turns = job->valid && duel_is_in_turns(&job->scenario),
        .result = outcome->result,
        .message = outcome->message,
        .is_estimate = worker->breakpoint && worker->breakpoint->is_estimate,
        .starts_unsure = worker->breakpoint && worker->breakpoint->starts_unsure,
        .missed = outcome->missed};
    for (int i = 0; i < request->axis_count; i++) {
        const struct axis *axis = &request->axes[i];
        decimal until = request->breakpoints ? axis_value(axis, axis->count - 1) : job->point[i];
        swept[i] = (struct swept){axis->label, job->point[i], until, column_one(axis->column)};
        solved.later_value |= job->point[i] != axis_value(axis, 0);
    }
    return solved;
}

void solved_row_add_profile(struct worker *worker, struct solved_row *solved, int fights) {
    if (solved_row_status(solved) == STATUS_ERROR)
        return;
    const struct scenario *scenario = solved_row_as_solved(solved).scenario;
    if (solved->result.policy)
        solved->profile =
            profile_find(worker->work.keep, worker->work.scratch, scenario, &solved->result);
    else if (solved->result.strategy)
        solved->duel =
            duel_profile_find(worker->work.keep, scenario, solved->result.strategy, fights);
}
