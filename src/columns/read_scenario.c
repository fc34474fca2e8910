#include "columns/read_scenario.h"

#include "base/words.h"
#include "columns/number.h"
#include "columns/read_effects.h"
#include "columns/read_rolls.h"
#include "rules/column_values.h"
#include "rules/plan_text.h"

/* ---- Names: the `skills` and `targets` columns ---- */

enum { NAME_BYTES_MAX = 1000 };

/* Splits at `separators`, where no backslash comes before one. Stores at most `most` names, and
 * returns how many there are. */
static int split_names(struct arena *arena, struct span text, const char *separators,
                       struct span *names, int most) {
    char *bytes = ARENA_NEW(arena, char, text.length);
    struct span marks = span_of(separators);
    struct span name = {bytes, 0};
    int count = 0;
    for (size_t at = 0; at <= text.length; at++) {
        if (at == text.length || span_has(marks, text.bytes[at])) {
            if (count < most)
                names[count] = trim(name);
            count++;
            name = (struct span){bytes, 0};
            continue;
        }
        at += text.bytes[at] == '\\' && at + 1 < text.length && span_has(marks, text.bytes[at + 1]);
        *bytes++ = text.bytes[at];
        name.length++;
    }
    return count;
}

/* Bars separate names. Without one, several names are due, so another separator does. */
static int split_cell(struct arena *arena, const struct field *field, struct span *names,
                      int wanted) {
    static const char *const others[] = {",", ";", "/", "\n"};
    struct span text = trim(field->cell.text);
    if (wanted == 1 || span_has(text, '|'))
        return split_names(arena, text, field->notation.commas == COMMAS_ALWAYS ? ",|" : "|", names,
                           wanted);
    bool bracketed = span_starts(text, "[") && span_ends(text, "]");
    struct span inner = bracketed ? span_cut(text, 1, text.length - 1) : text;
    int most = 1;
    for (size_t i = 0; i < sizeof others / sizeof *others && most != wanted; i++) {
        int count = split_names(arena, inner, others[i], names, wanted);
        if (count == wanted || count > most)
            most = count;
    }
    for (int i = 0; bracketed && most == wanted && i < wanted; i++)
        names[i] = without_quotes(names[i]);
    if (most == 1)
        names[0] = text;
    return most;
}

static struct span *name_of(struct scenario *scenario, enum column column, int index) {
    return column == COLUMN_SKILLS ? &scenario->player.skills[index].name
                                   : &scenario->targets[index].name;
}

/* Gives the scenario's skills or targets their names, each one distinct. */
static bool read_names(struct reading_row *row, const struct field *field, enum column column,
                       struct scenario *scenario) {
    int wanted = column_length(scenario, column);
    if (wanted == 0)
        return true;
    struct span *names = ARENA_ZERO(row->arena, struct span, wanted);
    int count = wanted;
    if (field->origin == ORIGIN_CELL)
        count = split_cell(row->arena, field, names, wanted);
    for (int i = 0; field->origin != ORIGIN_CELL && i < wanted && i < field->list.count; i++)
        names[i] = trim(field->list.items[i].text);
    if (count != 1 && count != wanted) {
        fail(row->diagnostic, "%s has %d names for %d %s; give one each",
             quote(field->cell.text).text, count, wanted, column_name(column));
        return field_blame(row, column);
    }
    for (int i = 0; i < wanted; i++) {
        struct span name = names[count == 1 ? 0 : i];
        if (name.length > NAME_BYTES_MAX) {
            row->item = i;
            fail(row->diagnostic, "%s is past the limit of %d bytes in a name", quote(name).text,
                 NAME_BYTES_MAX);
            return field_blame(row, column);
        }
        if (name_is_blank(number_normalise(row->arena, name)))
            name = (column == COLUMN_SKILLS ? skill_name : target_name)(row->arena, scenario, i);
        names[i] = name;
    }
    make_distinct(row->arena, names, wanted, " #");
    for (int i = 0; i < wanted; i++)
        *name_of(scenario, column, i) = names[i];
    return true;
}

/* ---- The scenario ---- */

struct values {
    decimal *items;
    int count;
};

const struct field default_bounce_hits = {
    .cell = {.text = {"9|3|1", 5}}, .origin = ORIGIN_CELL, .notation = {.mark = '.'}};

bool row_read_kind(struct reading_row *row, const struct field *field, enum kind *kind) {
    struct span name = trim(field->cell.text);
    if (kind_find(name, kind) || kind_find(word_key(row->arena, name), kind))
        return true;
    struct nearest nearest = {.typed = name};
    for (int i = 0; i < KIND_COUNT; i++)
        nearest_try(&nearest, kind_name((enum kind)i));
    if (field->origin == ORIGIN_NONE)
        fail_missing(row->diagnostic, NULL, "is missing; add it, or run a kind's own command: %s",
                     kind_list(0).text);
    else if (field_is_blank(row->arena, field))
        fail(row->diagnostic, "is empty; write %s", kind_list(0).text);
    else if (nearest.word)
        fail(row->diagnostic,
             "%s is not a kind; did you mean %s? If the column is your own, give "
             "--map kind=",
             quote(name).text, nearest.word);
    else
        fail(row->diagnostic,
             "%s is not a kind; write %s, or give --map kind= if the column is your own",
             quote(name).text, kind_list(0).text);
    return field_blame(row, COLUMN_KIND);
}

static bool fail_as_missing(struct reading_row *row, const struct field *field, enum column column,
                            enum kind kind) {
    const char *name = column_name(column);
    if (field->origin == ORIGIN_NONE)
        fail_missing(row->diagnostic, NULL,
                     "is missing, and a %s scenario needs it; add it, or give %s=VALUE or "
                     "--map %s=HEADER",
                     kind_name(kind), name, name);
    else
        fail(row->diagnostic, "is empty, and a %s scenario needs it; fill it in", kind_name(kind));
    return field_blame(row, column);
}

/* The length of another list of the same extent, if one has several items; else 0. */
static int length_of_siblings(struct reading_row *row, const struct fields *fields,
                              enum column column, enum kind kind) {
    struct diagnostic ignored;
    struct reading_row trial = {.arena = row->arena, .diagnostic = &ignored};
    for (enum column other = COLUMN_HP; other < COLUMN_KIT; other++) {
        struct list list;
        if (other != column && !column_is_optional(other) &&
            column_specs[other].extent == column_specs[column].extent &&
            column_is_read(other, kind) && !field_is_blank(row->arena, fields_get(fields, other)) &&
            field_split(&trial, fields_get(fields, other), other, (struct shape){0}, &list) ==
                SPLIT_OK &&
            list.count > 1)
            return list.count;
    }
    return 0;
}

/* Splits `hp` or `damage`, whose length nothing fixes, but the other lists may hint at. */
static bool split_leading(struct reading_row *row, const struct fields *fields, enum column column,
                          enum kind kind, struct list *list) {
    struct shape shape = {.length = column == COLUMN_HP && !kind_has_groups(kind)};
    struct diagnostic note = {0};
    if (row->noted)
        note = *row->diagnostic;
    enum splitting splitting = field_split(row, fields_get(fields, column), column, shape, list);
    if (splitting == SPLIT_AMBIGUOUS)
        shape.length = length_of_siblings(row, fields, column, kind);
    if (splitting != SPLIT_AMBIGUOUS || shape.length == 0)
        return splitting == SPLIT_OK;
    *row->diagnostic = note;
    return field_split(row, fields_get(fields, column), column, shape, list) == SPLIT_OK;
}

/* Reads the items. A gap in numbered columns or in a skill table is 0 where a value is needed. */
static bool read_items(struct reading_row *row, const struct field *field, enum column column,
                       bool needed, struct list list, struct values *values) {
    *values = (struct values){ARENA_NEW(row->arena, decimal, list.count), list.count};
    for (int i = 0; i < list.count; i++) {
        row->item = i;
        if (!field_value(row, column, list.items[i], field->notation.mark, &values->items[i]))
            return false;
        if (values->items[i] != NO_VALUE || !needed)
            continue;
        if (field->origin == ORIGIN_CELL)
            return field_fail_empty_item(row, field, column);
        values->items[i] = 0;
    }
    row->item = -1;
    return true;
}

static bool read_hp(struct reading_row *row, const struct fields *fields, enum kind kind,
                    struct values *hp) {
    const struct field *field = fields_get(fields, COLUMN_HP);
    struct list list;
    hp->count = field_plain_values(row->arena, field, COLUMN_HP, &hp->items);
    if (hp->count == 0 && field_is_blank(row->arena, field))
        return fail_as_missing(row, field, COLUMN_HP, kind);
    if (hp->count == 0 && (!split_leading(row, fields, COLUMN_HP, kind, &list) ||
                           !read_items(row, field, COLUMN_HP, true, list, hp)))
        return false;
    if (hp->count == 1 || kind_has_groups(kind))
        return true;
    fail(row->diagnostic,
         "has %d values, but a %s scenario has one target; use fight or bounce for "
         "a group",
         hp->count, kind_name(kind));
    return field_blame(row, COLUMN_HP);
}

static bool read_chain(struct reading_row *row, const struct field *field, struct item item,
                       struct values *hits) {
    struct list list;
    return field_split_chain(row, COLUMN_DAMAGE, item, &list) &&
           read_items(row, field, COLUMN_DAMAGE, true, list, hits);
}

/* The hits of a bounce come as a list, as a chain, or from a kit's one skill. */
static bool read_bounce_hits(struct reading_row *row, const struct field *field, struct list list,
                             struct values *hits) {
    if (field->origin == ORIGIN_TABLE && list.count > 1) {
        fail(row->diagnostic,
             "a kit for bounce is one skill whose damage is a chain, such as 9>3>1, "
             "but this kit has %d skills; use fight",
             list.count);
        return field_blame(row, COLUMN_DAMAGE);
    }
    if (field->origin == ORIGIN_TABLE && !number_is_blank(list.items[0].text)) {
        struct field cell = {
            .cell = list.items[0], .origin = ORIGIN_CELL, .notation = field->notation};
        if (field_split(row, &cell, COLUMN_DAMAGE, (struct shape){0}, &list) != SPLIT_OK)
            return false;
    }
    return list.count == 1 ? read_chain(row, field, list.items[0], hits)
                           : read_items(row, field, COLUMN_DAMAGE, true, list, hits);
}

static bool read_skill_chains(struct reading_row *row, const struct field *field, struct list list,
                              struct scenario *scenario) {
    for (int i = 0; i < list.count; i++) {
        struct values hits = {0};
        bool read = read_chain(row, field, list.items[i], &hits);
        row->item = i;
        if (!read)
            return false;
        /* A kit serves every kind: against one target, only a chain's first hit lands. */
        bool may_chain = kind_specs[scenario->kind].chains != CHAINS_REFUSED;
        if (hits.count > 1 && !may_chain && field->origin != ORIGIN_TABLE) {
            fail(row->diagnostic,
                 "%s is a chain, which a %s scenario cannot have; use fight, or "
                 "separate skills with |",
                 quote(list.items[i].text).text, kind_name(scenario->kind));
            return field_blame(row, COLUMN_DAMAGE);
        }
        scenario->player.skills[i].hits = hits.items;
        scenario->player.skills[i].hit_count = kind_has_groups(scenario->kind) ? hits.count : 1;
    }
    row->item = -1;
    return true;
}

/* `damage` fixes the number of skills, so reading it makes the scenario. */
static bool read_damage(struct reading_row *row, const struct fields *fields, enum kind kind,
                        int targets, struct scenario *scenario) {
    const struct field *field = fields_get(fields, COLUMN_DAMAGE);
    if (field_is_blank(row->arena, field)) {
        if (!kind_has_one_attack(kind))
            return fail_as_missing(row, field, COLUMN_DAMAGE, kind);
        field = &default_bounce_hits;
    }
    struct list list = {0};
    struct values plain;
    plain.count = field_plain_values(row->arena, field, COLUMN_DAMAGE, &plain.items);
    if (plain.count == 0 && !split_leading(row, fields, COLUMN_DAMAGE, kind, &list))
        return false;
    int skills = kind_has_one_attack(kind) ? 1 : plain.count + list.count;
    *scenario = scenario_new(row->arena, kind, skills, targets);
    if (!kind_has_one_attack(kind)) {
        for (int i = 0; i < plain.count; i++)
            scenario->player.skills[i].hits = &plain.items[i];
        return read_skill_chains(row, field, list, scenario);
    }
    if (plain.count == 0 && !read_bounce_hits(row, field, list, &plain))
        return false;
    scenario->player.skills[0].hits = plain.items;
    scenario->player.skills[0].hit_count = plain.count;
    return true;
}

static bool fail_as_wrong_length(struct reading_row *row, const struct field *field,
                                 enum column column, int count, int wanted) {
    enum extent extent = column_specs[column].extent;
    if (extent == PER_ROW) {
        fail(row->diagnostic, "%s has %d values; write one", quote(field->cell.text).text, count);
        return field_blame(row, column);
    }
    enum column leader =
        extent == PER_TARGET ? COLUMN_HP : column_for_side(COLUMN_DAMAGE, column_side(column));
    return field_fail_length(row, field, column, count, leader, wanted);
}

static bool read_numbers(struct reading_row *row, const struct field *field, enum column column,
                         struct scenario *scenario) {
    int wanted = column_length(scenario, column);
    struct values values;
    struct list list;
    values.count = field_plain_values(row->arena, field, column, &values.items);
    if (values.count == 0 &&
        (field_split(row, field, column, (struct shape){wanted, true}, &list) != SPLIT_OK ||
         !read_items(row, field, column, column_is_required(column, scenario->kind), list,
                     &values)))
        return false;
    bool for_all = values.count == 1 &&
                   (field->origin == ORIGIN_CELL || column_is_either(column, COLUMN_MANA));
    if (field->origin == ORIGIN_CELL && !for_all && values.count != wanted)
        return fail_as_wrong_length(row, field, column, values.count, wanted);
    for (int i = 0; i < wanted && (for_all || i < values.count); i++)
        if (values.items[for_all ? 0 : i] != NO_VALUE)
            column_set(row->arena, scenario, column, i, values.items[for_all ? 0 : i]);
    return true;
}

static bool check_unused(struct reading_row *row, const struct field *field, enum column column) {
    if (field->origin == ORIGIN_TABLE && field->list.count == 0)
        return true;
    row->item = field->origin == ORIGIN_TABLE ? 0 : -1;
    while (row->item >= 0 && number_is_blank(trim(field->list.items[row->item].text)))
        if (++row->item == field->list.count)
            return true;
    fail(row->diagnostic, "is a rule that %s; to solve without it, give --ignore %s",
         column_is_reserved(column, RULE_ENEMY) ? "gcsolve does not have"
                                                : "only duel and race have",
         column_name(column));
    return field_blame(row, column);
}

static bool read_rounding(struct reading_row *row, const struct field *field,
                          enum hit_rounding *rounding) {
    static const char *const words[] = {[HITS_UNROUNDED] = "none no exact",
                                        [HITS_ROUND_DOWN] = "down floor rounddown truncate",
                                        [HITS_ROUND_NEAREST] = "nearest round halfup",
                                        [HITS_ROUND_UP] = "up ceil ceiling roundup"};
    struct span key = word_key(row->arena, trim(field->cell.text));
    for (enum hit_rounding way = HITS_UNROUNDED; way <= HITS_ROUND_UP; way++) {
        if (is_among(key, words[way])) {
            *rounding = way;
            return true;
        }
    }
    fail(row->diagnostic, "%s is not a way to round; write down, nearest or up, or leave it empty",
         quote(field->cell.text).text);
    return field_blame(row, COLUMN_ROUNDING);
}

static bool read_enemy_names(struct reading_row *row, const struct field *field,
                             struct scenario *scenario) {
    struct scenario view = scenario_with_skills_of(scenario, SIDE_ENEMY);
    return read_names(row, field, COLUMN_SKILLS, &view) || field_blame(row, COLUMN_ENEMY_SKILLS);
}

static bool read_column(struct reading_row *row, const struct field *field, enum column column,
                        struct scenario *scenario, struct expectation *expected) {
    if (field->origin == ORIGIN_CLASH)
        return field_fail_clash(row, column);
    if (field_is_blank(row->arena, field))
        return !column_is_required(column, scenario->kind) ||
               fail_as_missing(row, field, column, scenario->kind);
    if (column == COLUMN_EXPECTED)
        return expected_read(row, field, expected);
    if (column == COLUMN_SKILLS || column == COLUMN_TARGETS)
        return read_names(row, field, column, scenario);
    if (column == COLUMN_ENEMY_SKILLS)
        return read_enemy_names(row, field, scenario);
    if (column == COLUMN_ROUNDING)
        return read_rounding(row, field, &scenario->opposition->rounding);
    if (column_is_either(column, COLUMN_HEAL))
        return rolls_read_heal(row, field, column, scenario);
    if (column_is_reserved(column, kind_specs[scenario->kind].reads))
        return check_unused(row, field, column);
    /* The others are left to their rule's own reader. */
    return !column_is_numeric(column) || (column_specs[column].traits & COLUMN_DERIVED) ||
           column == COLUMN_ENEMY_DAMAGE || read_numbers(row, field, column, scenario);
}

/* Those after `hp` and `damage`. One that is neither given nor required keeps its default. */
static bool read_columns(struct reading_row *row, const struct fields *fields,
                         struct scenario *scenario, struct expectation *expected) {
    for (column_mask left = fields->given | columns_required(scenario->kind); left != 0;) {
        enum column column = column_take_first(&left);
        if (column >= COLUMN_COST && column < COLUMN_KIT &&
            column_is_read(column, scenario->kind) &&
            !read_column(row, fields_get(fields, column), column, scenario, expected))
            return false;
    }
    return true;
}

static bool apply_item_override(struct reading_row *row, const struct item_override *override,
                                struct scenario *scenario) {
    enum side side = column_side(override->column);
    struct scenario view = scenario_with_skills_of(scenario, side);
    if (column_is_reserved(override->column, kind_specs[scenario->kind].reads))
        return check_unused(row, &(struct field){.origin = ORIGIN_CELL}, override->column);
    bool of_skill = column_is_per_skill(override->column);
    int named = of_skill ? view.player.skill_count : scenario->target_count;
    int length = column_length(scenario, override->column);
    for (int i = 0; i < length; i++) {
        if (span_is(override->item, show_whole(i + 1).text) ||
            (i < named && same_word(override->item,
                                    (of_skill ? skill_name : target_name)(row->arena, &view, i)))) {
            if (column_specs[override->column].traits & COLUMN_DERIVED)
                return rolls_set_end(row, scenario, override->column, i, override->value);
            column_set(row->arena, scenario, override->column, i, override->value);
            return true;
        }
    }
    if (override->optional)
        return true;
    fail(row->diagnostic, "has no item %s to vary; give a name from %s, or a number from 1 to %d",
         quote(override->item).text,
         column_name(of_skill ? column_for_side(COLUMN_SKILLS, side) : COLUMN_TARGETS), length);
    return field_blame(row, override->column);
}

static bool deals_damage(const struct skill *skill) {
    for (int i = 0; i < skill->hit_count; i++)
        if (skill->hits[i] > 0)
            return true;
    return false;
}

static bool check_skills(struct reading_row *row, const struct scenario *scenario) {
    for (int i = 0; i < scenario->player.skill_count; i++) {
        const struct skill *skill = &scenario->player.skills[i];
        row->item = i;
        if (skill->max_cost < skill->cost) {
            fail(row->diagnostic, "%s is below the cost of %s, %s; raise it or leave it empty",
                 show(skill->max_cost).text, quote(skill_name(row->arena, scenario, i)).text,
                 show(skill->cost).text);
            return field_blame(row, COLUMN_MAX_COST);
        }
        if (skill->cast == 0 && skill->cooldown == 0 && !kind_reads(scenario->kind, RULE_EFFECTS) &&
            deals_damage(skill)) {
            fail(row->diagnostic,
                 "%s has cast 0 and cooldown 0, so it deals endless damage at once; "
                 "give it one of them",
                 quote(skill_name(row->arena, scenario, i)).text);
            return field_blame(row, COLUMN_CAST);
        }
    }
    return true;
}

/* Their default depends on the kit's gcd, so casts stay empty until all else is read. */
static void empty_casts(struct scenario *scenario) {
    for (int i = 0; i < scenario->player.skill_count; i++)
        scenario->player.skills[i].cast = NO_VALUE;
}

static void fill_casts(struct scenario *scenario) {
    decimal usual = fighter_default_cast(&scenario->player);
    for (int i = 0; i < scenario->player.skill_count; i++)
        if (scenario->player.skills[i].cast == NO_VALUE)
            scenario->player.skills[i].cast = usual;
}

static bool finish_skills(struct reading_row *row, const struct fields *fields,
                          struct scenario *scenario) {
    return check_skills(row, scenario) &&
           (!kind_reads(scenario->kind, RULE_EFFECTS) || effects_read(row, fields, scenario)) &&
           (!kind_reads(scenario->kind, RULE_CHANCE) || rolls_check(row, scenario));
}

/* The enemy's fields in the places of the player's, so that the same code reads both sides. */
static void mirror_fields(const struct fields *fields, struct fields *mirrored) {
    fields_clear(mirrored);
    for (column_mask left = fields->given; left != 0;) {
        enum column column = column_take_first(&left);
        if (column_twin(column) != COLUMN_NONE)
            fields_set(mirrored, column_twin(column), *fields_get(fields, column));
    }
}

static bool read_enemy_damage(struct reading_row *row, const struct fields *fields,
                              struct scenario *scenario) {
    struct fields mirrored;
    mirror_fields(fields, &mirrored);
    row->side = SIDE_ENEMY;
    bool read = rolls_read_enemy(row, &mirrored, scenario);
    row->side = SIDE_PLAYER;
    return read;
}

static bool finish_enemy_skills(struct reading_row *row, const struct fields *fields,
                                struct scenario *scenario) {
    struct fields mirrored;
    mirror_fields(fields, &mirrored);
    struct scenario view = scenario_with_skills_of(scenario, SIDE_ENEMY);
    row->side = SIDE_ENEMY;
    bool fine = finish_skills(row, &mirrored, &view);
    row->side = SIDE_PLAYER;
    return fine;
}

static bool check_opposition(struct reading_row *row, const struct fields *fields,
                             const struct opposition *opposition) {
    if (opposition->swing == 0) {
        fail(row->diagnostic,
             "is 0; write the seconds from one action to the next, or leave it empty");
        return field_blame(row, COLUMN_ENEMY_SWING);
    }
    if (opposition->player.hp == 0)
        fail(row->diagnostic, "is 0, so the player is dead from the start; write more");
    else if (opposition->player.hp != NO_LIMIT || !enemy_can_hurt(opposition))
        return true;
    else if (fields_get(fields, COLUMN_PLAYER_HP)->origin == ORIGIN_NONE)
        fail(row->diagnostic, "is missing, and the enemy can hurt; add it, or give player_hp=VALUE "
                              "or --map player_hp=HEADER");
    else
        fail(row->diagnostic, "is empty, and the enemy can hurt; fill it in");
    return field_blame(row, COLUMN_PLAYER_HP);
}

bool row_read(struct reading_row *row, struct row_source source, struct scenario *scenario,
              struct expectation *expected) {
    enum kind kind;
    struct values hp = {0};
    row->item = -1;
    expected->given = false;
    if (!row_read_kind(row, fields_get(source.fields, COLUMN_KIND), &kind))
        return false;
    row->two_sided = kind_is_two_sided(kind);
    if ((column_is_read(COLUMN_HP, kind) && !read_hp(row, source.fields, kind, &hp)) ||
        !(kind_reads(kind, RULE_CHANCE)
              ? rolls_read(row, source.fields, kind, scenario)
              : read_damage(row, source.fields, kind, hp.count ? hp.count : 1, scenario)))
        return false;
    for (int i = 0; i < hp.count; i++)
        scenario->targets[i].hp = hp.items[i];
    if (row->two_sided && !read_enemy_damage(row, source.fields, scenario))
        return false;
    empty_casts(scenario);
    if (!read_columns(row, source.fields, scenario, expected))
        return false;
    for (int i = 0; i < source.override_count; i++)
        if (column_is_read(source.overrides[i].column, kind) &&
            !apply_item_override(row, &source.overrides[i], scenario))
            return false;
    fill_casts(scenario);
    return finish_skills(row, source.fields, scenario) &&
           (!row->two_sided || (finish_enemy_skills(row, source.fields, scenario) &&
                                check_opposition(row, source.fields, scenario->opposition)));
}
