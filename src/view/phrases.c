#include "view/phrases.h"

#include "rules/plan_text.h"
#include "system/path.h"
#include "view/summary.h"

#define RESOURCE_WORD "mana"

/* The most targets that are described one by one. */
enum { DESCRIBED_MAX = 6 };

static void add_place(struct text *text, const char *file, int64_t line, name_writer *write) {
    write(text, span_of(file));
    text_printf(text, ":%s", show_whole(line).text);
}

void phrase_place(struct text *text, const struct solved_row *solved, name_writer *write) {
    if (solved->file)
        add_place(text, solved->file, solved->line, write);
}

void phrase_name(struct text *text, const struct solved_row *solved, name_writer *write) {
    if (solved->name.length != 0)
        write(text, solved->name);
    else if (solved->file)
        add_place(text, path_without_folder(solved->file), solved->line, write);
    else
        text_add(text, "Scenario");
}

struct shown show_swept(wide value, wide one) {
    return value == NO_LIMIT ? (struct shown){"any"} : show_scaled(value, one);
}

void phrase_point(struct text *text, const struct solved_row *solved, int swept_count,
                  name_writer *write) {
    for (int i = 0; i < swept_count; i++) {
        text_add(text, i > 0 ? ", " : "");
        write(text, solved->swept[i].name);
        text_printf(text, "=%s", show_swept(solved->swept[i].value, solved->swept[i].one).text);
    }
}

void phrase_title(struct text *text, const struct solved_row *solved, int swept_count,
                  name_writer *write) {
    if (solved->kit.length != 0) {
        write(text, solved->kit);
        text_add(text, " vs ");
    }
    phrase_name(text, solved, write);
    text_add(text, swept_count > 0 ? ", " : "");
    phrase_point(text, solved, swept_count, write);
}

static void add_defence(struct text *text, const struct target *target) {
    if (target->armor != 0)
        text_printf(text, ", armor %s", show(target->armor).text);
    if (target->resist != 0)
        text_printf(text, ", resist %s%%", show(target->resist * 100).text);
}

static void add_target(struct text *text, const struct scenario *scenario, int index) {
    const struct target *target = &scenario->targets[index];
    if (kind_kills(scenario->kind))
        text_printf(text, "%s HP", show(target->hp).text);
    else
        text_printf(text, "%s s", show(scenario->time).text);
    add_defence(text, target);
}

void phrase_targets(struct text *text, struct arena *arena, const struct solved_row *solved,
                    name_writer *write) {
    const struct scenario *scenario = solved->scenario;
    if (scenario->target_count > DESCRIBED_MAX) {
        text_printf(text, "%d targets, %s HP in all", scenario->target_count,
                    show(total_hp(scenario)).text);
        return;
    }
    for (int i = 0; i < scenario->target_count; i++) {
        text_add(text, i > 0 ? "; " : "");
        if (scenario->target_count > 1) {
            write(text, target_name(arena, scenario, i));
            text_add_char(text, ' ');
        }
        add_target(text, scenario, i);
    }
}

void phrase_scenario(struct text *text, struct arena *arena, const struct solved_row *solved,
                     name_writer *write) {
    const struct scenario *scenario = solved->scenario;
    phrase_targets(text, arena, solved, write);
    if (scenario->opposition && scenario->opposition->player.hp != NO_LIMIT) {
        text_printf(text, "; the player has %s HP", show(scenario->opposition->player.hp).text);
        add_defence(text, &scenario->opposition->player);
    }
    if (kind_kills(scenario->kind) && scenario->time != NO_LIMIT) {
        text_add(text, "; within ");
        phrase_time(text, solved, scenario->time);
    }
    if (scenario->overkill == 0)
        text_add(text, "; no overkill");
    else if (scenario->overkill != NO_LIMIT)
        text_printf(text, "; overkill up to %s", show(scenario->overkill).text);
    if (scenario->player.mana == NO_LIMIT)
        return;
    text_printf(text, "; pool of %s ", show(scenario->player.mana).text);
    phrase_resource(text, solved, write);
    if (scenario->player.regen > 0) {
        text_printf(text, ", and %s more every ", show(scenario->player.regen).text);
        phrase_time(text, solved, scenario->player.regen_tick);
    }
}

void phrase_outcome(struct text *text, const struct solved_row *solved, name_writer *write) {
    enum status status = solved_row_status(solved);
    if (status == STATUS_INFEASIBLE || status == STATUS_ERROR) {
        text_add(text, status == STATUS_ERROR ? "error" : "proven impossible");
        return;
    }
    if (status == STATUS_UNKNOWN) {
        text_add(text, "no plan found");
    } else {
        phrase_amount(text, solved, solved->result.answer, write);
        text_add(text, status == STATUS_OPTIMAL ? ", proven best" : ", not proven best");
    }
    if (status != STATUS_OPTIMAL) {
        text_add(text, "; no plan beats ");
        phrase_amount(text, solved, solved->result.bound, write);
    }
}

void phrase_resource(struct text *text, const struct solved_row *solved, name_writer *write) {
    write(text, solved->resource.length != 0 ? solved->resource : span_of(RESOURCE_WORD));
}

/* Adds a kind's words, in which a leading RESOURCE_WORD stands for the row's resource. */
static void add_words(struct text *text, const struct solved_row *solved, const char *words,
                      name_writer *write) {
    bool of_resource = span_starts(span_of(words), RESOURCE_WORD);
    if (of_resource)
        phrase_resource(text, solved, write);
    text_add(text, words + (of_resource ? strlen(RESOURCE_WORD) : 0));
}

void phrase_measure(struct text *text, const struct solved_row *solved, name_writer *write) {
    enum kind kind = solved->scenario->kind;
    if (solved->in_turns && kind_objective(kind) == OBJECTIVE_TIME)
        text_add(text, "mean turns to win");
    else
        add_words(text, solved, kind_specs[kind].measure, write);
}

void phrase_amount(struct text *text, const struct solved_row *solved, decimal value,
                   name_writer *write) {
    const struct kind_spec *kind = &kind_specs[solved->scenario->kind];
    if (kind_scores_wins(solved->scenario->kind)) {
        phrase_chance(text, value);
        text_add(text, " chance to win");
        return;
    }
    if (solved->in_turns && kind->objective == OBJECTIVE_TIME) {
        phrase_time(text, solved, value);
        return;
    }
    text_printf(text, "%s ", show(value).text);
    add_words(text, solved, value == DECIMAL_ONE ? kind->unit : kind->units, write);
}

void phrase_time(struct text *text, const struct solved_row *solved, decimal time) {
    const char *turns = time == DECIMAL_ONE ? "turn" : "turns";
    text_printf(text, "%s %s", show(time).text, solved->in_turns ? turns : "s");
}

void phrase_chance(struct text *text, decimal chance) {
    text_printf(text, "%s%%", show(chance * 100).text);
}

void phrase_count(struct text *text, wide count, const char *noun) {
    text_printf(text, "%s %s%s", show_whole(count).text, noun, count == 1 ? "" : "s");
}

void phrase_percent(struct text *text, wide part, wide whole) {
    double tenths = (double)part * 1000 / (double)whole + 0.5;
    if (part != 0 && tenths < 1)
        text_add(text, "under 0.1");
    else if (tenths > 1e9)
        text_add(text, "over 100000000");
    else
        text_add_decimal(text, (int64_t)tenths * (DECIMAL_ONE / 10), '.');
    text_add_char(text, '%');
}

int scale_to(wide part, wide whole, int size) {
    if (part <= 0)
        return 0;
    return part >= whole ? size : (int)((double)part * size / (double)whole);
}
