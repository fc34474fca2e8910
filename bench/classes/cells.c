/* A drawn scenario as the cells of a sheet. */
#include "base/words.h"
#include "classes/classes.h"
#include "columns/write_cell.h"
#include "rules/column.h"
#include "rules/column_values.h"

/* Adds item `index` of a list, which is empty for an absent cap. */
static void add_item(struct text *line, int index, wide value, wide one) {
    if (index > 0)
        text_add_char(line, '|');
    if (value != NO_LIMIT)
        text_add(line, show_scaled(value, one).text);
}

static void add_damage(struct text *line, const struct scenario *scenario) {
    for (int i = 0; i < scenario->player.skill_count; i++) {
        const struct skill *skill = &scenario->player.skills[i];
        add_item(line, i, skill->hits[0], DECIMAL_ONE);
        for (int hit = 1; hit < skill->hit_count; hit++) {
            text_add_char(line, scenario->kind == KIND_BOUNCE ? '|' : '>');
            text_add_decimal(line, skill->hits[hit], '.');
        }
    }
}

/* NO_LIMIT for an empty item. */
static decimal value_of(const struct scenario *scenario, enum column column, int i) {
    if (column == COLUMN_MAX_DAMAGE)
        return scenario->player.skills[i].hits[0] +
               scenario->player.extras[i].dice.highest * DECIMAL_ONE;
    if (column == COLUMN_GROUP)
        return (fighter_timer_of(&scenario->player, i) + 1) * DECIMAL_ONE;
    return column_get(scenario, column, i);
}

static void add_list(struct text *line, enum column column, const struct scenario *scenario) {
    int count = column_length(scenario, column);
    bool all_equal = column_specs[column].extent == PER_SKILL && column != COLUMN_GROUP;
    for (int i = 1; i < count; i++)
        all_equal &= value_of(scenario, column, i) == value_of(scenario, column, 0);
    for (int i = 0; i < (all_equal ? 1 : count); i++)
        add_item(line, i, value_of(scenario, column, i), column_one(column));
}

static void add_combos(struct text *line, const struct scenario *scenario) {
    for (int i = 0; i < scenario->player.skill_count; i++) {
        text_add(line, i > 0 ? "|" : "");
        if (scenario->player.extras[i].after >= 0)
            text_printf(line, "s%d", scenario->player.extras[i].after + 1);
    }
}

static void add_two_sided(struct text *line, enum column column, const struct scenario *scenario) {
    static const char *const roundings[] = {"", "down", "nearest", "up"};
    if (column == COLUMN_ROUNDING) {
        text_add(line, roundings[scenario->opposition->rounding]);
        return;
    }
    struct scenario view = scenario_with_skills_of(scenario, column_side(column));
    for (int i = 0; i < column_length(scenario, column); i++) {
        text_add(line, i > 0 ? "|" : "");
        if (column_is_of_roll(column))
            cell_write_roll(line, &view, i, command_line_style);
        else
            cell_write_item(line, scenario, column, i, command_line_style);
    }
}

static void add_cell(struct text *line, enum column column, const struct scenario *scenario) {
    if (!column_is_read(column, scenario->kind) ||
        (column == COLUMN_OVERKILL && scenario->overkill == 0))
        return;
    if (kind_is_two_sided(scenario->kind))
        add_two_sided(line, column, scenario);
    else if (column == COLUMN_DAMAGE)
        add_damage(line, scenario);
    else if (column == COLUMN_OVERKILL && scenario->overkill == NO_LIMIT)
        text_add(line, "any");
    else if (column == COLUMN_AFTER)
        add_combos(line, scenario);
    else
        add_list(line, column, scenario);
}

void class_write_cells(struct text *line, struct arena *arena, const struct row_class *row_class,
                       const struct scenario *scenario) {
    for (struct span rest = span_of(row_class->columns); rest.length > 0;) {
        text_add_char(line, ',');
        add_cell(line, column_find_typed(word_key(arena, take_until(&rest, ','))), scenario);
    }
}
