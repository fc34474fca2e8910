#include "kits/bad_skills.h"

#include "base/diagnostic_log.h"
#include "columns/read_scenario.h"

static struct field one_of(const struct kit_column *kit_column, int skill) {
    struct field field = kit_column->field;
    field.list = (struct list){&field.list.items[skill], 1};
    return field;
}

/* Gives the fields a target and a deadline, and reads them. */
static bool reads_as(struct arena *arena, enum kind kind, struct fields *fields,
                     struct reading_row *row) {
    fields_set(fields, COLUMN_KIND, field_of_setting(span_of(kind_name(kind))));
    fields_set(fields, COLUMN_HP, field_of_setting(span_of("1")));
    fields_set(fields, COLUMN_TIME, field_of_setting(span_of("1")));
    struct arena_mark mark = arena_mark(arena);
    struct scenario scenario;
    struct expectation expected;
    row->arena = arena;
    bool read = row_read(row, (struct row_source){.fields = fields}, &scenario, &expected);
    arena_release(arena, mark);
    return read;
}

static bool some_kind_reads(struct arena *arena, struct field damage,
                            struct diagnostic *diagnostic) {
    struct fields fields = {0};
    fields_set(&fields, COLUMN_DAMAGE, damage);
    struct diagnostic ignored;
    for (enum kind kind = 0; kind < KIND_NONE; kind++) {
        struct reading_row row = {.diagnostic = kind_has_groups(kind) ? diagnostic : &ignored};
        if ((kind_has_groups(kind) || kind_reads(kind, RULE_CHANCE)) &&
            reads_as(arena, kind, &fields, &row))
            return true;
    }
    return false;
}

bool kits_check(struct arena *arena, const struct kits *kits, const struct program *program,
                struct diagnostic *diagnostic) {
    enum kind kind = request_kind(program->request);
    for (const struct kit *kit = kits->items; kit < kits->items + kits->count; kit++) {
        const struct loadout *loadout = kit->loadouts[kind];
        if (loadout && loadout->diagnostic && program->slot_count == 0 &&
            !kits->skills.input.reader.tab) {
            *diagnostic = *loadout->diagnostic;
            return false;
        }
        if (!loadout || loadout->diagnostic || program_computes(program, COLUMN_DAMAGE))
            continue;
        const struct kit_column *damage = loadout_find(loadout, COLUMN_DAMAGE);
        for (int i = 0; damage && i < loadout->skill_count; i++)
            if (!some_kind_reads(arena, one_of(damage, i), diagnostic))
                return diagnostic_at(diagnostic, kits->skills.sheet->name,
                                     loadout->skills[i].record->line);
    }
    return true;
}

/* What a setting replaces, or names other skills, is left to the scenarios. */
static bool skill_reads(struct arena *arena, const struct loadout *loadout, int skill,
                        const struct request *request, enum kind kind,
                        struct diagnostic *diagnostic) {
    struct fields fields = {0};
    for (enum column column = COLUMN_DAMAGE; column < COLUMN_KIT; column++) {
        const struct kit_column *kit_column = loadout_find(loadout, column);
        const char *setting = request->settings[column];
        if (column_specs[column].extent != PER_SKILL || column == COLUMN_BOOSTS ||
            column == COLUMN_AFTER)
            continue;
        if (request_gives(request, column) && !(kit_column && kit_column->shown.length != 0))
            fields_set(&fields, column, field_of_setting(span_of(setting ? setting : "")));
        else if (kit_column)
            fields_set(&fields, column, one_of(kit_column, skill));
    }
    struct reading_row row = {.diagnostic = diagnostic};
    if (reads_as(arena, kind, &fields, &row))
        return true;
    diagnostic->column = role_column_name(ROLE_SKILLS, row.column);
    return fields_get(&fields, row.column)->origin != ORIGIN_TABLE;
}

int kits_list_bad_skills(struct arena *arena, const struct kits *kits,
                         const struct program *program, enum kind kind, struct diagnostics *notes) {
    bool *told = ARENA_ZERO(arena, bool, kits->skills.count);
    int count = 0;
    for (const struct kit *kit = kits->items; kit < kits->items + kits->count; kit++) {
        const struct loadout *loadout = kit->loadouts[kind];
        for (int i = 0; loadout && !loadout->diagnostic && i < loadout->skill_count; i++) {
            const struct member *skill = &loadout->skills[i];
            struct diagnostic diagnostic;
            if (told[skill->row] ||
                skill_reads(arena, loadout, i, program->request, kind, &diagnostic))
                continue;
            diagnostic_at(&diagnostic, kits->skills.sheet->name, skill->record->line);
            diagnostic_row_error(notes, &diagnostic);
            told[skill->row] = true;
            count++;
        }
    }
    return count;
}
