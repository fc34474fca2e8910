#include "kits/loadout.h"

#include "base/words.h"
#include "columns/number.h"
#include "formula/defaults.h"
#include "formula/varied.h"
#include "kits/added_skills.h"
#include "rules/plan_text.h"

/* ---- Columns that a kit has once ---- */

/* Leaves `kit_column` as it is for a blank. */
static bool read_cell(const struct scope *scope, enum table table, const struct record *record,
                      struct kit_column *kit_column) {
    const struct sheet *sheet = scope->sheets[table];
    struct field field = sheet_field(scope->keep, sheet, record, kit_column->column);
    const char *name = role_column_name(sheet->vocabulary.role, kit_column->column);
    if (field.origin == ORIGIN_CLASH) {
        fail_in(scope->diagnostic, name, "two headers name it; choose with --map %s=HEADER", name);
        return diagnostic_at(scope->diagnostic, sheet->name, sheet->header.line);
    }
    if (!sheet_check_column(sheet, record, kit_column->column, scope->diagnostic))
        return diagnostic_at(scope->diagnostic, sheet->name, record->line);
    field.cell.text = number_normalise(scope->keep, field.cell.text);
    if (field.origin != ORIGIN_NONE && !number_is_blank(field.cell.text)) {
        field.origin = ORIGIN_CELL;
        *kit_column = (struct kit_column){kit_column->column, field, .file = sheet->name,
                                          .line = record->line};
    }
    return true;
}

static bool agree(const struct field *a, const struct field *b) {
    struct number first;
    struct number second;
    return span_equal(a->cell.text, b->cell.text) ||
           (number_read(a->cell.text, a->notation.mark, UNIT_NONE, &first) == NUMBER_OK &&
            number_read(b->cell.text, b->notation.mark, UNIT_NONE, &second) == NUMBER_OK &&
            first.value == second.value);
}

static bool read_among(const struct scope *scope, enum table table, const struct member *members,
                       int count, struct kit_column *kit_column) {
    const char *name = role_column_name(scope->sheets[table]->vocabulary.role, kit_column->column);
    for (int i = 0; i < count; i++) {
        struct kit_column other = {.column = kit_column->column};
        if (!read_cell(scope, table, members[i].record, &other))
            return false;
        if (kit_column->field.origin == ORIGIN_NONE)
            *kit_column = other;
        if (other.field.origin == ORIGIN_NONE || agree(&kit_column->field, &other.field))
            continue;
        fail_in(scope->diagnostic, name, "%s differs from %s on line %s; a kit has one %s",
                quote(other.field.cell.text).text, quote(kit_column->field.cell.text).text,
                show_whole(kit_column->line).text, name);
        return diagnostic_at(scope->diagnostic, other.file, other.line);
    }
    return true;
}

/* Finds the value among `members`. It has ORIGIN_NONE if there is none, and a failure leaves
 * ORIGIN_CLASH. */
static bool kit_wide_read(const struct scope *scope, const struct member *members, int count,
                          enum column column, struct kit_column *kit_column) {
    bool of_enemy = column_side(column) == SIDE_ENEMY;
    enum table table = of_enemy ? TABLE_ENEMY_SKILL : TABLE_SKILL;
    const struct record *own = of_enemy ? NULL : scope->records[TABLE_KIT];
    *kit_column = (struct kit_column){.column = column};
    bool read = !own || read_cell(scope, TABLE_KIT, own, kit_column);
    if (read && kit_column->field.origin == ORIGIN_NONE &&
        sheet_cell_of(scope->sheets[table], column) >= 0)
        read = read_among(scope, table, members, count, kit_column);
    if (!read)
        kit_column->field.origin = ORIGIN_CLASH;
    return read;
}

const struct field *kit_wide_fields(const struct scope *scope, const struct member *members,
                                    int count) {
    struct field *fields = NULL;
    for (int i = 0; i < scope->program->slot_count; i++) {
        const struct slot *slot = &scope->program->slots[i];
        if (slot->table != TABLE_KIT || (slot->source != FROM_COLUMN && slot->source != FROM_GIVEN))
            continue;
        struct kit_column kit_column;
        kit_wide_read(scope, members, count, slot->column, &kit_column);
        if (!fields)
            fields = ARENA_ZERO(scope->keep, struct field, COLUMN_COUNT);
        fields[slot->column] = kit_column.field;
    }
    return fields;
}

/* ---- Choosing the skills ---- */

/* A member that --where has left, while it is not yet known whether it is worth casting. */
struct candidate {
    struct member member;
    int position;
    bool kept;
    bool idle; /* it is kept only because a plan casts it */
};

struct loadout_builder {
    struct scope *scope;
    const struct whole_table *table;
    unsigned rules; /* see loadout_rules */
    struct span plan;
    struct result_writer writer;
    struct candidate *candidates;
    int count;
    struct loadout *loadout;
    enum side side;
};

static enum table table_of(const struct loadout_builder *builder) {
    return builder->side == SIDE_ENEMY ? TABLE_ENEMY_SKILL : TABLE_SKILL;
}

bool loadouts_vary(const struct program *program) {
    unsigned depends = program->reads_gcd ? program->slots[program->gcd_slot].depends : 0;
    for (int i = 0; i < program->computed_count; i++)
        if (is_of_each_skill(program, program->computed[i].column))
            depends |= program->slots[program->computed[i].slot].depends;
    for (int i = 0; i < program->where_count; i++)
        if (program->slots[program->wheres[i]].depends & ON_SKILL)
            depends |= program->slots[program->wheres[i]].depends;
    return (depends & ON_JOB) != 0;
}

void scope_enter_kit(struct scope *scope, const struct kit *kit) {
    scope->records[TABLE_KIT] = kit->record;
    scope->kit_name = kit->name;
    scope->kit_fields = kit->fields;
    scope->shared = scope_values(scope->keep, scope->program, kit->values);
}

static void enter_member(struct scope *scope, enum table table, const struct member *member,
                         int position) {
    scope->records[table] = member->record;
    scope->skill_gives = member->added ? member->added->gives : 0;
    scope->of_skill = scope_values(scope->keep, scope->program, member->values);
    scope->position = position;
}

void scope_enter_member(struct scope *scope, const struct member *member, int position) {
    enter_member(scope, TABLE_SKILL, member, position);
}

static struct span name_in(const struct sheet *skills, const struct record *record) {
    int cell = sheet_cell_of(skills, role_name_column(skills->vocabulary.role));
    return trim(sheet_item(skills, record, cell).text);
}

void diagnostic_name_skill(struct diagnostic *diagnostic, const struct sheet *skills,
                           const struct record *record) {
    struct span name = name_in(skills, record);
    if (name.length != 0)
        diagnostic_add(diagnostic, " (skill %s)", quote(name).text);
    else if (record->line > 0)
        diagnostic_add(diagnostic, " (the skill on line %s)", show_whole(record->line).text);
}

static bool blame_formula(const struct loadout_builder *builder) {
    const struct scope *scope = builder->scope;
    enum table table = table_of(builder);
    diagnostic_name_skill(scope->diagnostic, scope->sheets[table], scope->records[table]);
    return scope_blame(scope, table);
}

static bool is_given(const struct loadout_builder *builder, enum column column) {
    return column_applies(column, builder->rules) &&
           (program_computes(builder->scope->program, column) ||
            sheet_cell_of(builder->table->sheet, column) >= 0);
}

static struct notation notation_of(const struct loadout_builder *builder, enum column column) {
    const struct sheet *sheet = builder->table->sheet;
    return program_computes(builder->scope->program, column)
               ? result_notation(builder->writer.style)
               : sheet->notation;
}

/* A cell that --add-skill gives. No formula replaces it, but --vary does. */
static struct item added_item(const struct loadout_builder *builder, const struct sheet *sheet,
                              enum column column) {
    const struct scope *scope = builder->scope;
    struct item item = sheet_item(sheet, scope->records[TABLE_SKILL], sheet_cell_of(sheet, column));
    char mark = sheet->notation.mark;
    const struct varied *varied =
        varied_of_slot(scope, &(struct slot){.source = FROM_GIVEN, .column = column});
    if (varied && varied->table == TABLE_SKILL) {
        struct field field = varied_field(scope, scope->keep, varied, item.unit);
        item = field.cell;
        mark = field.notation.mark;
    }
    item.text = with_decimal_mark(scope->keep, item.text, mark, builder->writer.style.mark);
    return item;
}

static bool item_of(struct loadout_builder *builder, const struct candidate *candidate,
                    enum column column, struct item *item) {
    struct scope *scope = builder->scope;
    const struct sheet *sheet = builder->table->sheet;
    const struct record *record = candidate->member.record;
    if (!program_computes(scope->program, column)) {
        *item = sheet_item(sheet, record, sheet_cell_of(sheet, column));
        return sheet_check_column(sheet, record, column, scope->diagnostic) ||
               diagnostic_at(scope->diagnostic, sheet->name, record->line);
    }
    scope->records[table_of(builder)] = record;
    scope->skill_gives = candidate->member.added ? candidate->member.added->gives : 0;
    if (scope->skill_gives & COLUMN_BIT(column)) {
        *item = added_item(builder, sheet, column);
        return true;
    }
    scope->of_skill = candidate->member.values;
    scope->position = candidate->position;
    *item = (struct item){0};
    struct computed computed = program_computed(scope->program, column);
    if (!defaults_check_required(scope, computed))
        return scope_blame(scope, TABLE_ROW);
    return result_write(scope, computed, &builder->writer, &item->text) || blame_formula(builder);
}

/* In a duel, a negative buff or guard lies on the other side. */
static bool may_be_negative(const struct loadout_builder *builder, enum column column) {
    return (builder->rules & RULE_ENEMY) && (column_specs[column].traits & COLUMN_SIGNED);
}

/* An empty cell, a zero and a negative damage do nothing. Anything else is read in full later. */
static bool does_something(const struct loadout_builder *builder, enum column column,
                           struct span cell) {
    struct span text = number_normalise(builder->scope->keep, cell);
    struct number number;
    return !number_is_blank(text) && !is_among(text, "none passive") &&
           (number_read(text, notation_of(builder, column).mark, UNIT_NONE, &number) != NUMBER_OK ||
            number.value > 0 || (number.value < 0 && may_be_negative(builder, column)));
}

/* Where only a setting gives the damage, every skill has it. */
static bool weigh(struct loadout_builder *builder, struct candidate *candidate) {
    bool any_given = false;
    candidate->kept = builder->side == SIDE_ENEMY;
    for (enum column column = 0; column < COLUMN_KIT && !candidate->kept; column++) {
        struct item item;
        if (column_side(column) == SIDE_ENEMY || !column_keeps_skill(column, builder->rules) ||
            !is_given(builder, column))
            continue;
        if (!item_of(builder, candidate, column, &item))
            return false;
        any_given |= column_specs[column].rule != RULE_ENEMY ||
                     !request_gives(builder->scope->program->request, COLUMN_DAMAGE);
        candidate->kept = does_something(builder, column, item.text);
    }
    candidate->kept |= !any_given;
    return true;
}

static bool find_candidates(struct loadout_builder *builder, const struct kit *kit) {
    struct scope *scope = builder->scope;
    for (int i = 0, kept = 0; i < kit->member_count; i++) {
        enter_member(scope, table_of(builder), &kit->members[i], kept);
        enum verdict_of_where verdict =
            kit->members[i].added ? WHERE_KEEPS : scope_filter(scope, 1U << table_of(builder), ~0U);
        if (verdict == WHERE_FAILS)
            return blame_formula(builder);
        builder->loadout->dropped += verdict == WHERE_DROPS;
        if (verdict == WHERE_DROPS)
            continue;
        struct candidate *candidate = &builder->candidates[builder->count++];
        *candidate = (struct candidate){kit->members[i], kept, false, false};
        candidate->member.values = scope->of_skill;
        if (!weigh(builder, candidate))
            return false;
        kept += candidate->kept;
        if (kept > LIST_MAX) {
            fail(scope->diagnostic, "the kit is past the limit of %d skills", LIST_MAX);
            return diagnostic_at(scope->diagnostic, builder->table->sheet->name,
                                 candidate->member.record->line);
        }
    }
    return true;
}

static bool is_named(const struct loadout_builder *builder, const struct record *record,
                     struct span key) {
    struct arena_mark mark = arena_mark(builder->scope->keep);
    bool named =
        span_equal(key, word_key(builder->scope->keep, name_in(builder->table->sheet, record)));
    arena_release(builder->scope->keep, mark);
    return named;
}

/* A combo's first steps may deal nothing. Without names, the skills' numbers must hold. */
static bool keep_openers(struct loadout_builder *builder) {
    bool by_number = sheet_cell_of(builder->table->sheet, COLUMN_SKILLS) < 0;
    bool grew = is_given(builder, COLUMN_AFTER) || (by_number && is_given(builder, COLUMN_BOOSTS));
    for (int i = 0; grew && by_number && i < builder->count; i++)
        builder->candidates[i].kept = true;
    while (grew && !by_number) {
        grew = false;
        for (int i = 0; i < builder->count; i++) {
            struct item after = {0};
            if (builder->candidates[i].kept &&
                !item_of(builder, &builder->candidates[i], COLUMN_AFTER, &after))
                return false;
            struct span key = word_key(builder->scope->keep, after.text);
            for (int j = 0; key.length != 0 && j < builder->count; j++) {
                struct candidate *opener = &builder->candidates[j];
                if (!opener->kept && is_named(builder, opener->member.record, key))
                    grew = opener->kept = true;
            }
        }
    }
    return true;
}

/* A player's plan may spend time on a heal. Such skills come last, so that the others keep their
 * numbers. */
static void keep_planned(struct loadout_builder *builder) {
    int count = builder->count;
    int kept = 0;
    for (int i = 0; i < count; i++)
        kept += builder->candidates[i].kept;
    for (int i = 0; i < count && kept < LIST_MAX; i++) {
        struct member member = builder->candidates[i].member;
        struct span name = name_in(builder->table->sheet, member.record);
        if (!builder->candidates[i].kept && name.length != 0 &&
            plan_has_name(builder->scope->keep, builder->plan, name))
            builder->candidates[builder->count++] = (struct candidate){member, kept++, true, true};
    }
}

/* ---- Loading their columns ---- */

static bool is_left_out(const struct loadout_builder *builder, struct span name) {
    struct span key = word_key(builder->scope->keep, name);
    for (int i = 0; i < builder->count; i++)
        if (builder->candidates[i].kept &&
            is_named(builder, builder->candidates[i].member.record, key))
            return false;
    for (int i = 0; key.length != 0 && i < builder->table->count; i++)
        if (is_named(builder, &builder->table->records[i], key))
            return true;
    return false;
}

/* A buff may name skills of the table that this kit lacks. Those are left out, and a leading "none"
 * keeps what remains from being empty, which would boost every skill. */
static struct span boosts_within_kit(struct loadout_builder *builder, struct span cell) {
    struct diagnostic ignored;
    struct list names;
    struct text *buffer = builder->writer.buffer;
    bool changed = false;
    if (!list_cut(builder->scope->keep, cell, "+,;", &names, &ignored))
        return cell;
    buffer->length = 0;
    text_add(buffer, "none");
    for (int i = 0; i < names.count; i++) {
        bool left_out = is_left_out(builder, names.items[i].text);
        changed |= left_out;
        text_add_char(buffer, '+');
        text_add_span(buffer, left_out ? span_of("") : names.items[i].text);
    }
    return changed ? arena_span(builder->scope->keep, text_span(buffer)) : cell;
}

static struct span join(const struct loadout_builder *builder, struct list list) {
    struct text *buffer = builder->writer.buffer;
    buffer->length = 0;
    for (int i = 0; i < list.count; i++) {
        text_add(buffer, i > 0 ? "|" : "");
        text_add_span(buffer, list.items[i].text);
    }
    return arena_span(builder->scope->keep, text_span(buffer));
}

/* A dot or a buff may come with a damage of "none", or with a heal. */
static bool is_no_hit(const struct loadout_builder *builder, enum column column, struct span cell) {
    return column_is_either(column, COLUMN_DAMAGE) && (builder->rules & RULE_EFFECTS) &&
           !does_something(builder, column, cell);
}

static bool load_skill_column(struct loadout_builder *builder, enum column column,
                              struct kit_column *kit_column) {
    int room = builder->loadout->skill_count ? builder->loadout->skill_count : 1;
    struct list list = {ARENA_ZERO(builder->scope->keep, struct item, room), room};
    struct item *item = list.items;
    for (int i = 0; i < builder->count; i++) {
        if (!builder->candidates[i].kept)
            continue;
        if (!item_of(builder, &builder->candidates[i], column, item))
            return false;
        if (builder->candidates[i].idle ? column_keeps_skill(column, builder->rules)
                                        : is_no_hit(builder, column, item->text))
            item->text = span_of("0");
        if (column_is_either(column, COLUMN_BOOSTS))
            item->text = boosts_within_kit(builder, item->text);
        item++;
    }
    bool computed = program_computes(builder->scope->program, column);
    bool clashes = !computed && builder->table->sheet->binding.places[column].clashes;
    *kit_column = (struct kit_column){column,
                                      {.list = list,
                                       .origin = clashes ? ORIGIN_CLASH : ORIGIN_TABLE,
                                       .notation = notation_of(builder, column)},
                                      .shown = computed ? join(builder, list) : span_of("")};
    return true;
}

/* A table may have only dots or heals, whose skills then hit for 0. */
static bool is_implied(const struct loadout_builder *builder, enum column column) {
    if (!column_is_either(column, COLUMN_DAMAGE))
        return false;
    if (is_given(builder, column_for_side(COLUMN_DOT, builder->side)))
        return true;
    return (builder->rules & RULE_ENEMY) &&
           !is_given(builder, column_for_side(COLUMN_MIN_DAMAGE, builder->side));
}

/* Whether the side has the column once, for all its skills. */
static bool is_read_once(const struct loadout_builder *builder, enum column column) {
    return (column_is_kit_wide(column_for_side(column, SIDE_PLAYER)) ||
            column_is_of_player(column)) &&
           column_applies(column, builder->rules) &&
           !program_computes(builder->scope->program, column);
}

static bool load_columns(struct loadout_builder *builder) {
    struct scope *scope = builder->scope;
    struct loadout *loadout = builder->loadout;
    struct member *members = ARENA_NEW(scope->keep, struct member, builder->count);
    struct member *skills = ARENA_NEW(scope->keep, struct member, builder->count);
    for (int i = 0; i < builder->count; i++) {
        members[i] = builder->candidates[i].member;
        if (builder->candidates[i].kept)
            skills[loadout->skill_count++] = members[i];
    }
    loadout->skills = skills;

    struct kit_column columns[COLUMN_COUNT];
    struct kit_column *next = columns;
    for (enum column column = 0; column < COLUMN_KIT; column++) {
        if (column_side(column) != builder->side)
            continue;
        if (is_read_once(builder, column)) {
            if (!kit_wide_read(scope, members, builder->count, column, next))
                return false;
            next += next->field.origin != ORIGIN_NONE;
        } else if (column_is_per_skill(column) &&
                   (is_implied(builder, column) || is_given(builder, column)) &&
                   !load_skill_column(builder, column, next++)) {
            return false;
        }
    }
    loadout->column_count = (int)(next - columns);
    loadout->columns = ARENA_COPY(scope->keep, struct kit_column, columns, loadout->column_count);
    if (builder->side == SIDE_PLAYER && (!scope->kit_fields || loadout->dropped > 0))
        scope->kit_fields = kit_wide_fields(scope, members, builder->count);
    return true;
}

/* `builder` has no candidates yet. */
static const struct loadout *build(struct loadout_builder builder, const struct kit *kit,
                                   bool has_gcd) {
    struct scope *scope = builder.scope;
    builder.candidates = ARENA_NEW(scope->keep, struct candidate, 2 * (size_t)kit->member_count);
    builder.loadout = ARENA_ZERO(scope->keep, struct loadout, 1);
    builder.loadout->has_gcd = scope->has_gcd = has_gcd;
    scope->kit_fields = kit->fields;
    bool built =
        find_candidates(&builder, kit) && (builder.side == SIDE_ENEMY || keep_openers(&builder));
    if (built && builder.plan.length != 0) {
        keep_planned(&builder);
        built = keep_openers(&builder);
    }
    if (!built || !load_columns(&builder))
        builder.loadout->diagnostic =
            ARENA_COPY(scope->keep, struct diagnostic, scope->diagnostic, 1);
    if (builder.writer.buffer->failed)
        longjmp(*scope->keep->escape, 1);
    builder.loadout->rounded = builder.writer.rounded;
    return builder.loadout;
}

const struct loadout *loadout_build_enemy(struct scope *scope, const struct whole_table *skills,
                                          const struct kit *enemy, enum kind kind,
                                          struct result_writer writer) {
    struct loadout_builder builder = {scope, skills, loadout_rules(kind), .writer = writer,
                                      .side = SIDE_ENEMY};
    struct kit facing = *enemy;
    facing.fields = scope->kit_fields;
    return build(builder, &facing, scope->has_gcd);
}

static bool starts_gcd(struct scope *scope, const struct loadout *loadout) {
    for (int i = 0; !loadout->diagnostic && i < loadout->skill_count; i++) {
        scope_enter_member(scope, &loadout->skills[i], i);
        if (defaults_find_gcd(scope))
            return true;
    }
    return false;
}

/* The default of cast depends on the skills that are kept, and formulas that read cast may choose
 * those. So a global cooldown is first assumed, and then checked. */
const struct loadout *loadout_build(struct scope *scope, const struct whole_table *skills,
                                    const struct kit *kit, enum kind kind, struct span plan,
                                    struct result_writer writer) {
    struct loadout_builder builder = {scope, skills,           loadout_rules(kind),
                                      plan,  .writer = writer, .side = SIDE_PLAYER};
    if (!(builder.rules & RULE_EFFECTS) || !scope->program->reads_gcd)
        return build(builder, kit, false);
    const struct loadout *with_gcd = build(builder, kit, true);
    if (starts_gcd(scope, with_gcd))
        return with_gcd;
    const struct loadout *without = build(builder, kit, false);
    return with_gcd->diagnostic && starts_gcd(scope, without) ? with_gcd : without;
}
