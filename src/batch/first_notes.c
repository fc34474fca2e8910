#include "batch/first_notes.h"

#include "kits/bad_skills.h"

static enum kind first_kind(const struct run *run) {
    for (enum kind kind = 0; kind < KIND_NONE; kind++)
        if (run->source.first->kinds >> kind & 1)
            return kind;
    return request_kind(&run->request);
}

/* A result file holds what such a formula gave, so that it would be applied twice. */
static void warn_of_repeats(struct run *run) {
    const struct program *program = &run->batch.program;
    const struct sheet *sheet = run->source.first;
    for (int i = 0; i < program->computed_count && sheet_result_cell(sheet, "status") >= 0; i++) {
        enum column column = program->computed[i].column;
        for (int slot = 0; slot < program->slot_count; slot++) {
            const struct slot *read = &program->slots[slot];
            if (read->table != TABLE_ROW || read->column != column || !(read->depends & ON_ROW))
                continue;
            remark_start(&run->notes, REMARK_WARNING, sheet->name, 0);
            text_printf(&run->notes,
                        "column %s: in a result file it may already hold what its --let gave; if "
                        "so, leave that out\n",
                        column_name(column));
        }
    }
}

/* Whether the command line gives the column a value that no formula takes up. */
static bool is_given_outright(const struct program *program, enum column column) {
    const struct formulas *formulas = program->request->parsed;
    for (int i = 0; formulas && i < formulas->count; i++)
        if (formulas->items[i].column == column && !formulas->items[i].is_used)
            return true;
    for (int i = 0; i < program->slot_count; i++)
        if (program->slots[i].givens & column_bit(column))
            return false;
    return request_gives(program->request, column);
}

static void warn_of_unread_rules(struct run *run) {
    enum kind kind = request_kind(&run->request);
    unsigned kinds = kind == KIND_NONE ? run->source.first->kinds : 1U << kind;
    for (enum column column = 0; column < COLUMN_KIT && kinds != 0; column++) {
        if (!column_is_optional(column) || kinds_read(kinds, column) ||
            !is_given_outright(&run->batch.program, column))
            continue;
        remark_start(&run->notes, REMARK_WARNING, NULL, 0);
        text_printf(&run->notes, "%s is given, but is not read", column_name(column));
        if (column_specs[column].rule != RULE_RESERVED)
            text_printf(&run->notes, "; solve as %s", kind_list(column_specs[column].rule).text);
        text_add_char(&run->notes, '\n');
    }
}

void run_write_notes(struct run *run) {
    struct kits *kits = &run->batch.kits;
    struct input *inputs[ROLE_COUNT] = {
        [ROLE_SKILLS] = kits->skills.sheet ? &kits->skills.input : NULL,
        [ROLE_KITS] = kits->heroes.sheet ? &kits->heroes.input : NULL};
    inputs[run->request.skills ? ROLE_ENEMIES : ROLE_SCENARIOS] = &run->source.input;
    tables_write_notes(&run->arena, &run->request, inputs, &run->notes);
    warn_of_repeats(run);
    warn_of_unread_rules(run);
    if (!run->request.skills)
        return;
    kits_write_notes(kits, &run->notes);
    if (run->batch.action->lists_bad_rows && first_kind(run) != KIND_NONE)
        run->totals.bad_skills = kits_list_bad_skills(&run->arena, kits, &run->batch.program,
                                                      first_kind(run), &run->notes);
}
