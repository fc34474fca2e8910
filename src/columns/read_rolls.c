#include "columns/read_rolls.h"

#include "columns/roll_text.h"
#include "rules/chance/outcomes.h"
#include "rules/column_values.h"
#include "rules/plan_text.h"

/* One column of damage. A blank one has no items. */
struct damage_column {
    const struct field *field;
    enum column column;
    struct list list;
};

enum { LEAST, PLAIN, MOST, DAMAGE_COLUMNS };

/* The length of a list of the skills that has several items; else 0. */
static int count_skills(struct reading_row *row, const struct fields *fields, enum kind kind) {
    struct diagnostic ignored;
    struct reading_row trial = {.arena = row->arena, .diagnostic = &ignored};
    for (enum column column = COLUMN_HP; column < COLUMN_KIT; column++) {
        struct list list;
        if (column_specs[column].extent == PER_SKILL && column_is_read(column, kind) &&
            !field_is_blank(row->arena, fields_get(fields, column)) &&
            roll_split(&trial, fields_get(fields, column), column, 0, &list) == SPLIT_OK &&
            list.count > 1)
            return list.count;
    }
    return 0;
}

static bool split_column(struct reading_row *row, const struct fields *fields, enum kind kind,
                         struct damage_column *damage) {
    damage->field = fields_get(fields, damage->column);
    if (damage->field->origin == ORIGIN_CLASH)
        return field_fail_clash(row, damage->column);
    if (field_is_blank(row->arena, damage->field))
        return true;
    struct diagnostic ignored;
    struct reading_row trial = {.arena = row->arena, .diagnostic = &ignored};
    enum splitting splitting = roll_split(&trial, damage->field, damage->column, 0, &damage->list);
    if (splitting == SPLIT_OK)
        return true;
    int length = splitting == SPLIT_AMBIGUOUS ? count_skills(row, fields, kind) : 0;
    return roll_split(row, damage->field, damage->column, length, &damage->list) == SPLIT_OK;
}

/* Reads the skill's item, if it has one. Of a kit's chain, only the first hit lands. */
static bool read_item(struct reading_row *row, const struct damage_column *damage, int skill,
                      struct rolled *rolled) {
    bool for_all = damage->field->origin == ORIGIN_CELL && damage->list.count == 1;
    *rolled = (struct rolled){.least = NO_VALUE};
    if (!for_all && skill >= damage->list.count)
        return true;
    struct item item = damage->list.items[for_all ? 0 : skill];
    struct list chain;
    if (!field_split_chain(row, damage->column, item, &chain))
        return false;
    if (chain.count > 1 && damage->field->origin != ORIGIN_TABLE) {
        fail(row->diagnostic,
             "%s is a chain, which a kind with chance cannot have; separate skills with |",
             quote(item.text).text);
        return field_blame(row, damage->column);
    }
    return roll_read(row, damage->column, chain.items[0], damage->field->notation.mark, rolled);
}

static bool read_highest(struct reading_row *row, const struct damage_column *most, int skill,
                         struct rolled *rolled) {
    struct rolled top;
    if (!read_item(row, most, skill, &top))
        return false;
    if (top.least == NO_VALUE || (top.dice.count == 0 && top.least == rolled_most(*rolled)))
        return true;
    if (top.dice.count == 0 && rolled->dice.count == 0)
        return roll_extend(row, most->column, top.least, rolled);
    fail(row->diagnostic, "%s",
         top.dice.count > 0
             ? "holds a range or dice; write those in damage, and one number here"
             : "differs from the top of the range or dice in damage; leave it empty");
    return field_blame(row, most->column);
}

static void set_roll(struct arena *arena, struct scenario *scenario, int skill,
                     const struct rolled *rolled) {
    column_set(arena, scenario, COLUMN_DAMAGE, skill, rolled->least);
    scenario->player.extras[skill].dice = rolled->dice;
}

/* A gap in numbered columns or in a skill table is 0. */
static bool read_skill(struct reading_row *row, const struct damage_column *columns,
                       const struct damage_column *leader, struct scenario *scenario) {
    struct rolled rolled;
    if (!read_item(row, &columns[LEAST], row->item, &rolled) ||
        (rolled.least == NO_VALUE && !read_item(row, &columns[PLAIN], row->item, &rolled)))
        return false;
    if (rolled.least == NO_VALUE && leader->field->origin == ORIGIN_CELL)
        return field_fail_empty_item(row, leader->field, leader->column);
    if (rolled.least == NO_VALUE)
        rolled = (struct rolled){0};
    if (!read_highest(row, &columns[MOST], row->item, &rolled))
        return false;
    set_roll(row->arena, scenario, row->item, &rolled);
    return true;
}

static bool check_length(struct reading_row *row, const struct damage_column *damage,
                         const struct damage_column *leader) {
    int count = damage->list.count;
    if (damage->field->origin != ORIGIN_CELL || count <= 1 || count == leader->list.count)
        return true;
    return field_fail_length(row, damage->field, damage->column, count, leader->column,
                             leader->list.count);
}

bool rolls_read(struct reading_row *row, const struct fields *fields, enum kind kind,
                struct scenario *scenario) {
    struct damage_column columns[DAMAGE_COLUMNS] = {[LEAST] = {.column = COLUMN_MIN_DAMAGE},
                                                    [PLAIN] = {.column = COLUMN_DAMAGE},
                                                    [MOST] = {.column = COLUMN_MAX_DAMAGE}};
    for (int i = 0; i < DAMAGE_COLUMNS; i++)
        if (!split_column(row, fields, kind, &columns[i]))
            return false;
    const struct damage_column *leader =
        &columns[columns[LEAST].list.count > columns[PLAIN].list.count ? LEAST : PLAIN];
    if (leader->list.count == 0) {
        if (row->side == SIDE_ENEMY) {
            *scenario = scenario_new(row->arena, kind, 0, 1);
            return true;
        }
        fail(row->diagnostic, "is %s, and %s needs it or min_damage; %s",
             leader->field->origin == ORIGIN_NONE ? "missing" : "empty", kind_name(kind),
             leader->field->origin == ORIGIN_NONE
                 ? "add it, or give damage=VALUE or --map damage=HEADER"
                 : "fill it in");
        return field_blame(row, COLUMN_DAMAGE);
    }
    for (int i = 0; i < DAMAGE_COLUMNS; i++)
        if (!check_length(row, &columns[i], leader))
            return false;
    *scenario = scenario_new(row->arena, kind, leader->list.count, 1);
    for (row->item = 0; row->item < scenario->player.skill_count; row->item++)
        if (!read_skill(row, columns, leader, scenario))
            return false;
    row->item = -1;
    return true;
}

bool rolls_read_enemy(struct reading_row *row, const struct fields *fields,
                      struct scenario *scenario) {
    struct scenario read = {0};
    if (!rolls_read(row, fields, scenario->kind, &read))
        return false;
    for (int i = 0; i < read.player.skill_count; i++)
        read.player.skills[i].cast = 0;
    scenario->opposition->enemy = read.player;
    return true;
}

bool rolls_read_heal(struct reading_row *row, const struct field *field, enum column column,
                     struct scenario *scenario) {
    const struct fighter *fighter = scenario_fighter(scenario, column_side(column));
    struct damage_column heal = {.field = field, .column = column};
    struct damage_column leader = {.column = column_for_side(COLUMN_DAMAGE, column_side(column)),
                                   .list.count = fighter->skill_count};
    if (roll_split(row, field, column, fighter->skill_count, &heal.list) != SPLIT_OK ||
        !check_length(row, &heal, &leader))
        return false;
    for (row->item = 0; row->item < fighter->skill_count; row->item++) {
        struct rolled rolled;
        if (!read_item(row, &heal, row->item, &rolled))
            return false;
        if (rolled.least != NO_VALUE)
            fighter->extras[row->item].heal = rolled;
    }
    row->item = -1;
    return true;
}

bool rolls_set_end(struct reading_row *row, struct scenario *scenario, enum column column,
                   int skill, decimal value) {
    struct scenario view = scenario_with_skills_of(scenario, column_side(column));
    struct rolled rolled = {view.player.skills[skill].hits[0], view.player.extras[skill].dice};
    row->item = skill;
    if (rolled.dice.count > 1) {
        fail(row->diagnostic, "cannot be varied for dice; vary damage, which moves the whole roll");
        return field_blame(row, column);
    }
    bool is_top = column_is_either(column, COLUMN_MAX_DAMAGE);
    decimal most = is_top || rolled.dice.count == 0 ? value : rolled_most(rolled);
    if (!is_top)
        rolled.least = value;
    if (!roll_extend(row, column, most, &rolled))
        return false;
    set_roll(row->arena, &view, skill, &rolled);
    row->item = -1;
    return true;
}

bool rolls_check(struct reading_row *row, const struct scenario *scenario) {
    for (row->item = 0; row->item < scenario->player.skill_count; row->item++) {
        const struct skill *skill = &scenario->player.skills[row->item];
        const struct extras *extras = &scenario->player.extras[row->item];
        if (extras->crit_damage < DECIMAL_ONE) {
            fail(row->diagnostic, "%s is below 1; write a crit that adds half as 1.5 or 150%%",
                 show(extras->crit_damage).text);
            return field_blame(row, COLUMN_CRIT_DAMAGE);
        }
        if (row->side == SIDE_PLAYER && !kind_reads(scenario->kind, RULE_EFFECTS) &&
            skill->cast == 0 && skill->cooldown == 0 && roll_totals(extras) > 1) {
            fail(row->diagnostic,
                 "%s has cast 0 and cooldown 0, so it deals endless damage at once; give it one "
                 "of them",
                 quote(skill_name(row->arena, scenario, row->item)).text);
            return field_blame(row, COLUMN_CAST);
        }
    }
    row->item = -1;
    return true;
}
