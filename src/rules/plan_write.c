#include "rules/plan_text.h"

static struct span name_or_number(struct arena *arena, struct span name, char letter, int index) {
    if (name.length != 0)
        return name;
    char *text = ARENA_NEW(arena, char, DECIMAL_TEXT_SIZE + 1);
    text[0] = letter;
    return (struct span){text, 1 + wide_format(text + 1, index + 1)};
}

struct span skill_name(struct arena *arena, const struct scenario *scenario, int skill) {
    return name_or_number(arena, scenario->player.skills[skill].name, 's', skill);
}

struct span target_name(struct arena *arena, const struct scenario *scenario, int target) {
    return name_or_number(arena, scenario->targets[target].name, 't', target);
}

static void write_count(struct text *text, wide count) {
    if (count < 10)
        text_add_char(text, (char)('0' + count));
    else
        text_add_whole(text, count);
}

static void write_name(struct text *text, struct span name, char letter, int index) {
    if (name.length == 0) {
        text_add_char(text, letter);
        write_count(text, index + 1);
    }
    for (size_t i = 0; i < name.length; i++) {
        if (span_has(span_of("|*>{}\\"), name.bytes[i]))
            text_add_char(text, '\\');
        text_add_char(text, name.bytes[i]);
    }
}

void plan_write_step(struct text *text, const struct scenario *scenario,
                     const struct plan_item *step) {
    if (plan_is_wait(step)) {
        text_add_char(text, '~');
        text_add_decimal(text, step->wait, '.');
        return;
    }
    if (kind_reads(scenario->kind, RULE_EFFECTS) &&
        span_starts(scenario->player.skills[step->skill].name, "~"))
        text_add_char(text, '\\');
    bool names_skill = !kind_has_one_attack(scenario->kind);
    if (names_skill)
        write_name(text, scenario->player.skills[step->skill].name, 's', step->skill);
    if (names_skill && scenario->target_count == 1 && step->target_count == 1)
        return;
    for (int i = 0; i < step->target_count; i++) {
        if (names_skill || i > 0)
            text_add_char(text, '>');
        write_name(text, scenario->targets[step->targets[i]].name, 't', step->targets[i]);
    }
}

void plan_write(struct text *text, const struct scenario *scenario, const struct plan *plan) {
    for (int i = 0; i < plan->length && text->length >> 20 < PLAN_MIB_MAX; i++) {
        const struct plan_item *item = &plan->items[i];
        if (i > 0)
            text_add_char(text, '|');
        if (plan_is_group(item)) {
            text_add_char(text, '{');
            plan_write(text, scenario, &item->group);
            text_add_char(text, '}');
        } else {
            plan_write_step(text, scenario, item);
        }
        if (item->count != 1) {
            text_add_char(text, '*');
            write_count(text, item->count);
        }
    }
}
