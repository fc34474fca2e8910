#include "batch/first_notes.h"

#include "import/unread_notes.h"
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
            diagnostic_start(&run->notes, SEVERITY_WARNING, sheet->name, 0);
            text_printf(&run->notes.text,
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

static bool has_varied_item(const struct request *request, enum column column) {
    for (int i = 0; i < request->axis_count; i++)
        if (request->axes[i].column == column && request_axis_of(request, column) != i)
            return true;
    return false;
}

static void warn_of_settings(struct arena *arena, const struct program *program, unsigned kinds,
                             struct diagnostics *notes) {
    const struct request *request = program->request;
    for (enum column column = 0; column < COLUMN_KIT; column++) {
        const char *setting = request->settings[column];
        if (kinds_without(kinds, column) == 0 ||
            !(is_given_outright(program, column) || has_varied_item(request, column)) ||
            (setting && value_is_neutral(arena, column, (struct item){.text = span_of(setting)},
                                         command_line_notation)))
            continue;
        diagnostic_start(notes, SEVERITY_WARNING, NULL, 0);
        text_printf(&notes->text, "%s is given, but ", column_name(column));
        add_unread_by(&notes->text, column, kinds_without(kinds, column));
        text_add_char(&notes->text, '\n');
    }
}

/* The first skill in use that has a chain, or NULL. */
static const struct record *first_chain(const struct kits *kits) {
    for (const struct kit *kit = kits->items; kit < kits->items + kits->count; kit++)
        for (int i = 0; i < kit->member_count; i++)
            if (account_find_chain(&kits->skills.input.checks.account, kit->members[i].record) >= 0)
                return kit->members[i].record;
    return NULL;
}

/* Every kind with one target cuts a skill table's chain. Most refuse that of a setting. */
static void warn_of_chains(struct arena *arena, const struct batch *batch, unsigned kinds,
                           struct diagnostics *notes) {
    const struct whole_table *skills = &batch->kits.skills;
    const char *setting = batch->request->settings[COLUMN_DAMAGE];
    unsigned cutting = 0;
    for (enum kind kind = 0; kind < KIND_NONE; kind++)
        if (skills->sheet && !setting ? !kind_has_groups(kind)
                                      : kind_specs[kind].chains == CHAINS_FIRST_HIT)
            cutting |= kinds & 1U << kind;
    if (cutting != 0 && setting && holds_chain(arena, span_of(setting)))
        warn_of_cut_chain(NULL, 0, span_of(setting), cutting, notes);
    const struct record *skill = cutting != 0 && skills->sheet ? first_chain(&batch->kits) : NULL;
    if (skill)
        warn_of_cut_chain(skills->sheet->name, skill->line,
                          skill->cells[account_find_chain(&skills->input.checks.account, skill)],
                          cutting, notes);
}

void batch_warn_of_kinds(struct arena *arena, const struct batch *batch, unsigned kinds,
                         struct diagnostics *notes) {
    if (kinds == 0)
        return;
    warn_of_unread(&batch->kits.skills.input.checks.account, kinds, notes);
    warn_of_unread(&batch->kits.heroes.input.checks.account, kinds, notes);
    warn_of_settings(arena, &batch->program, kinds, notes);
    warn_of_chains(arena, batch, kinds, notes);
}

void run_write_notes(struct run *run) {
    struct kits *kits = &run->batch.kits;
    struct input *inputs[ROLE_COUNT] = {
        [ROLE_SKILLS] = kits->skills.sheet ? &kits->skills.input : NULL,
        [ROLE_KITS] = kits->heroes.sheet ? &kits->heroes.input : NULL};
    inputs[run->request.skills ? ROLE_ENEMIES : ROLE_SCENARIOS] = &run->source.input;
    tables_write_notes(&run->arena, &run->request, inputs, &run->notes);
    warn_of_repeats(run);
    enum kind kind = request_kind(&run->request);
    batch_warn_of_kinds(&run->arena, &run->batch,
                        kind == KIND_NONE ? run->source.first->kinds : 1U << kind, &run->notes);
    if (!run->request.skills)
        return;
    kits_write_notes(kits, &run->notes);
    if (run->batch.action->lists_bad_rows && first_kind(run) != KIND_NONE)
        run->totals.bad_skills = kits_list_bad_skills(&run->arena, kits, &run->batch.program,
                                                      first_kind(run), &run->notes);
}
