/* A drawn scenario as the cells of a sheet. */
#include "classes/classes.h"

/* Adds item `index` of a list, which is empty for an absent cap. */
static void add_item(struct text *line, int index, decimal value) {
    if (index > 0)
        text_add_char(line, '|');
    if (value != NO_LIMIT)
        text_add_decimal(line, value, '.');
}

static void add_damage(struct text *line, const struct scenario *scenario) {
    for (int i = 0; i < scenario->skill_count; i++) {
        const struct skill *skill = &scenario->skills[i];
        add_item(line, i, skill->hits[0]);
        for (int hit = 1; hit < skill->hit_count; hit++) {
            text_add_char(line, scenario->kind == KIND_BOUNCE ? '|' : '>');
            text_add_decimal(line, skill->hits[hit], '.');
        }
    }
}

/* NO_LIMIT where the kind does not read the column. */
static decimal skill_value(struct span column, enum kind kind, const struct skill *skill) {
    if (span_is(column, "cooldown"))
        return kind_is_timed(kind) ? skill->cooldown : NO_LIMIT;
    if (span_is(column, "cast"))
        return kind_is_timed(kind) ? skill->cast : NO_LIMIT;
    if (kind == KIND_COOLDOWN || kind == KIND_BOUNCE)
        return NO_LIMIT;
    if (span_is(column, "cost"))
        return skill->cost;
    if (span_is(column, "step"))
        return skill->step;
    if (span_is(column, "max_cost"))
        return skill->max_cost;
    return wide_mul(skill->uses, DECIMAL_ONE);
}

static void add_per_skill(struct text *line, struct span column, const struct scenario *scenario) {
    decimal first = skill_value(column, scenario->kind, &scenario->skills[0]);
    bool all_equal = true;
    for (int i = 1; i < scenario->skill_count; i++)
        all_equal &= skill_value(column, scenario->kind, &scenario->skills[i]) == first;
    for (int i = 0; i < (all_equal ? 1 : scenario->skill_count); i++)
        add_item(line, i, skill_value(column, scenario->kind, &scenario->skills[i]));
}

static void add_overkill(struct text *line, decimal overkill) {
    if (overkill == NO_LIMIT)
        text_add(line, "any");
    else if (overkill > 0)
        add_item(line, 0, overkill);
}

static void add_cell(struct text *line, struct span column, const struct scenario *scenario) {
    bool hp = span_is(column, "hp");
    if (hp || span_is(column, "armor"))
        for (int i = 0; i < scenario->target_count; i++)
            add_item(line, i, hp ? scenario->targets[i].hp : scenario->targets[i].armor);
    else if (span_is(column, "damage"))
        add_damage(line, scenario);
    else if (span_is(column, "overkill"))
        add_overkill(line, scenario->overkill);
    else if (span_is(column, "mana"))
        add_item(line, 0, scenario->mana);
    else if (span_is(column, "time"))
        add_item(line, 0, scenario->time);
    else
        add_per_skill(line, column, scenario);
}

void class_write_cells(struct text *line, const struct row_class *row_class,
                       const struct scenario *scenario) {
    for (struct span rest = span_of(row_class->columns); rest.length > 0;) {
        size_t end = span_find(rest, ',');
        text_add_char(line, ',');
        struct span column = span_cut(rest, 0, end);
        if (!row_class->write_cell || !row_class->write_cell(line, column, scenario))
            add_cell(line, column, scenario);
        rest = span_from(rest, end + 1);
    }
}
