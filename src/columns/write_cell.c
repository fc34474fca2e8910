#include "columns/write_cell.h"

#include "base/words.h"
#include "columns/field.h"
#include "columns/list.h"
#include "columns/roll_text.h"
#include "rules/column_values.h"

const struct cell_style command_line_style = {.mark = '.', .mark_is_sure = true};

void cell_write_value(struct text *text, enum column column, decimal value,
                      struct cell_style style) {
    if (value == NO_LIMIT) {
        text_add(text, "any");
        return;
    }
    bool percent = measure_is_ratio(column_specs[column].measure);
    number_write_as(column_specs[column].measure, text, percent ? value * 100 : value, style.mark,
                    style.mark_is_sure);
    if (percent)
        text_add_char(text, '%');
    else if (style.unit == UNIT_MILLISECOND || style.unit == UNIT_MINUTE)
        text_add_char(text, 's');
}

void cell_write_roll(struct text *text, const struct scenario *scenario, int skill,
                     struct cell_style style) {
    struct rolled rolled = {scenario->player.skills[skill].hits[0],
                            scenario->player.extras[skill].dice};
    roll_write(text, rolled, style.mark, style.mark_is_sure);
}

/* Two ends do not tell several dice, so those stand whole in the lower one. */
static void write_end(struct text *text, const struct scenario *scenario, enum column column,
                      int skill, struct cell_style style) {
    struct rolled rolled = {scenario->player.skills[skill].hits[0],
                            scenario->player.extras[skill].dice};
    if (column == COLUMN_MAX_DAMAGE)
        cell_write_value(text, column, rolled_most(rolled), style);
    else if (rolled.dice.count > 1)
        cell_write_roll(text, scenario, skill, style);
    else
        cell_write_value(text, column, rolled.least, style);
}

void cell_write_item(struct text *text, const struct scenario *scenario, enum column column,
                     int index, struct cell_style style) {
    if (kind_reads(scenario->kind, RULE_CHANCE) && column_is_of_roll(column)) {
        struct scenario view = scenario_with_skills_of(scenario, column_side(column));
        write_end(text, &view, column_for_side(column, SIDE_PLAYER), index, style);
        return;
    }
    if (column_is_either(column, COLUMN_HEAL)) {
        roll_write(text, scenario_fighter(scenario, column_side(column))->extras[index].heal,
                   style.mark, style.mark_is_sure);
        return;
    }
    decimal value = column_get(scenario, column, index);
    if (value == NO_LIMIT && (column == COLUMN_PLAYER_HP || column == COLUMN_ENEMY_START))
        return;
    cell_write_value(text, column, column == COLUMN_BELOW ? wide_min(value, DECIMAL_ONE) : value,
                     style);
    if (column != COLUMN_DAMAGE || kind_specs[scenario->kind].chains != CHAINS_PER_SKILL)
        return;
    for (int hit = 1; hit < scenario->player.skills[index].hit_count; hit++) {
        text_add_char(text, '>');
        cell_write_value(text, column, scenario->player.skills[index].hits[hit], style);
    }
}

/* Text that holds several numbers, such as 1.5-2.5 or 2d6+0.5. */
static void write_with_mark(struct text *text, struct span typed, struct cell_style style) {
    for (size_t at = 0; at < typed.length; at++) {
        bool is_mark = typed.bytes[at] == '.' && !span_starts(span_from(typed, at), "..") &&
                       (at == 0 || typed.bytes[at - 1] != '.');
        text_add_char(text, (char)(is_mark ? style.mark : typed.bytes[at]));
    }
}

static void write_typed_number(struct text *text, enum column column, struct span typed,
                               struct cell_style style) {
    struct number number;
    bool same_style = style.mark == '.' && style.mark_is_sure && style.unit == UNIT_NONE;
    enum measure measure = column_specs[column].measure;
    struct diagnostic ignored;
    if (number_read_as(measure, typed, '.', UNIT_NONE, &number) != NUMBER_OK)
        write_with_mark(text, typed, style);
    else if (same_style || !column_check(column, typed, number, &ignored))
        text_add_span(text, typed);
    else
        cell_write_value(text, column, number.value, style);
}

void cell_write_setting(struct text *text, struct arena *arena, enum column column,
                        struct span setting, struct cell_style style) {
    bool numeric = column_is_numeric(column) || column == COLUMN_EXPECTED;
    struct list list;
    struct diagnostic diagnostic;
    if (!numeric) {
        for (size_t i = 0; i < setting.length; i++) {
            bool lists = setting.bytes[i] == ',' && column_specs[column].extent != PER_ROW;
            text_add_char(text, (char)(lists ? '|' : setting.bytes[i]));
        }
        return;
    }
    struct span normal = number_normalise(arena, setting);
    if (number_is_blank(normal) || list_split(arena, normal, command_line_notation,
                                              (struct shape){0}, &list, &diagnostic) != SPLIT_OK) {
        text_add_span(text, setting);
        return;
    }
    for (int i = 0; i < list.count; i++) {
        struct list hits = {&list.items[i], 1};
        if (column == COLUMN_DAMAGE)
            list_cut(arena, list.items[i].text, ">:", &hits, &diagnostic);
        for (int hit = 0; hit < hits.count; hit++) {
            text_add(text, hit > 0 ? ">" : i > 0 ? "|" : "");
            write_typed_number(text, column, hits.items[hit].text, style);
        }
    }
}
