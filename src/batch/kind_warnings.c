#include "batch/kind_warnings.h"

#include "import/unread_notes.h"

/* Whether the command line gives the column a value that no formula takes up. */
static bool is_given_outright(const struct program *program, enum column column) {
    const struct formulas *formulas = program->request->parsed;
    for (int i = 0; formulas && i < formulas->count; i++)
        if (formulas->items[i].column == column && !formulas->items[i].is_used)
            return true;
    for (int i = 0; i < program->slot_count; i++)
        if (program->slots[i].givens & COLUMN_BIT(column))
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
                             unsigned rules, struct diagnostics *notes) {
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
        add_unread_by(&notes->text, column, kinds_without(kinds, column), rules);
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
    warn_of_unread(&batch->kits.enemy_skills.input.checks.account, kinds, notes);
    if (batch->request->enemy_skills && !kinds_read(kinds, COLUMN_ENEMY_DAMAGE)) {
        diagnostic_start(notes, SEVERITY_WARNING, NULL, 0);
        text_printf(&notes->text, "--enemy-skills is given, but the enemy acts only in %s\n",
                    kind_list(RULE_ENEMY).text);
    }
    unsigned rules =
        rules_set(arena, batch->request) | batch->kits.skills.input.checks.account.rules;
    warn_of_settings(arena, &batch->program, kinds, rules, notes);
    warn_of_chains(arena, batch, kinds, notes);
}
