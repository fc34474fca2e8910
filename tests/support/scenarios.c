#include "support/scenarios.h"

#include "rules/replay.h"
#include "solve/solve.h"
#include "support/harness.h"

#include <stddef.h>
#include <stdlib.h>

static const char *value_of(const char *settings, const char *name) {
    size_t length = strlen(name);
    for (const char *at = strchr(settings, ' '); at; at = strchr(at + 1, ' '))
        if (strncmp(at + 1, name, length) == 0 && at[length + 1] == '=')
            return at + length + 2;
    return NULL;
}

static int count_of(const char *list, char separator, const char *ends) {
    int count = 1;
    for (; list && *list && !strchr(ends, *list); list++)
        count += *list == separator;
    return count;
}

static decimal read_number(const char **at, decimal fallback) {
    const char *start = *at;
    bool negative = **at == '-';
    decimal value = 0;
    decimal unit = 0;
    for (*at += negative; **at && strchr("0123456789.", **at); ++*at) {
        if (**at == '.')
            unit = DECIMAL_ONE;
        else if (unit == 0)
            value = value * 10 + (**at - '0') * DECIMAL_ONE;
        else
            value += (**at - '0') * (unit /= 10);
    }
    if (**at == 'a')
        return NO_LIMIT;
    return *at == start ? fallback : negative ? -value : value;
}

static void read_list(const char *settings, const char *name, decimal *first, size_t stride,
                      int count) {
    const char *list = value_of(settings, name);
    const char *at = list;
    for (int i = 0; list && i < count; i++) {
        decimal *field = first + (size_t)i * stride / sizeof(decimal);
        *field = read_number(&at, *field);
        at = *at == '|' ? at + 1 : list;
    }
}

struct scenario scenario_of(const char *settings) {
    enum kind kind = KIND_MANA;
    while (!span_starts(span_of(settings), kind_name(kind)))
        kind++;
    const char *at = value_of(settings, "damage");
    at = at ? at : "9|3|1";
    int skills = kind == KIND_BOUNCE ? 1 : count_of(at, '|', " ");
    int targets = count_of(value_of(settings, "hp"), '|', " ");
    struct scenario s = scenario_new(test_arena(), kind, skills, targets);
    for (int i = 0; i < skills; i++) {
        int count = kind == KIND_BOUNCE ? count_of(at, '|', " ") : count_of(at, '>', " |");
        decimal *hits = ARENA_NEW(test_arena(), decimal, count);
        for (int hit = 0; hit < count; hit++, at++)
            hits[hit] = read_number(&at, 0);
        s.skills[i].hits = hits;
        s.skills[i].hit_count = count;
    }
    read_list(settings, "cost", &s.skills->cost, sizeof *s.skills, skills);
    read_list(settings, "step", &s.skills->step, sizeof *s.skills, skills);
    read_list(settings, "max_cost", &s.skills->max_cost, sizeof *s.skills, skills);
    read_list(settings, "uses", &s.skills->uses, sizeof *s.skills, skills);
    read_list(settings, "cooldown", &s.skills->cooldown, sizeof *s.skills, skills);
    read_list(settings, "cast", &s.skills->cast, sizeof *s.skills, skills);
    read_list(settings, "hp", &s.targets->hp, sizeof *s.targets, targets);
    read_list(settings, "armor", &s.targets->armor, sizeof *s.targets, targets);
    read_list(settings, "resist", &s.targets->resist, sizeof *s.targets, targets);
    read_list(settings, "overkill", &s.overkill, 0, 1);
    read_list(settings, "mana", &s.mana, 0, 1);
    read_list(settings, "time", &s.time, 0, 1);
    read_list(settings, "chip", &s.chip, 0, 1);
    for (int i = 0; i < skills; i++)
        if (s.skills[i].uses != NO_LIMIT)
            s.skills[i].uses /= DECIMAL_ONE;
    return s;
}

static void write_list(struct text *text, const char *name, const decimal *first, size_t stride,
                       int count) {
    text_printf(text, " %s=", name);
    for (int i = 0; i < count; i++) {
        decimal value = first[(size_t)i * stride / sizeof(decimal)];
        if (i > 0)
            text_add_char(text, '|');
        if (value != NO_LIMIT)
            text_add(text, strcmp(name, "uses") == 0 ? show_whole(value).text : show(value).text);
        else if (strcmp(name, "overkill") == 0)
            text_add(text, "any");
    }
}

const char *scenario_text(const struct scenario *scenario) {
    const struct skill *skills = scenario->skills;
    const struct target *targets = scenario->targets;
    struct text text = {0};
    text_printf(&text, "%s damage=", kind_name(scenario->kind));
    for (int i = 0; i < scenario->skill_count; i++)
        for (int hit = 0; hit < skills[i].hit_count; hit++) {
            if (i + hit > 0)
                text_add(&text, hit == 0 || scenario->kind == KIND_BOUNCE ? "|" : ">");
            text_add_decimal(&text, skills[i].hits[hit], '.');
        }
    write_list(&text, "hp", &targets->hp, sizeof *targets, scenario->target_count);
    write_list(&text, "armor", &targets->armor, sizeof *targets, scenario->target_count);
    write_list(&text, "resist", &targets->resist, sizeof *targets, scenario->target_count);
    write_list(&text, "cost", &skills->cost, sizeof *skills, scenario->skill_count);
    write_list(&text, "step", &skills->step, sizeof *skills, scenario->skill_count);
    write_list(&text, "max_cost", &skills->max_cost, sizeof *skills, scenario->skill_count);
    write_list(&text, "uses", &skills->uses, sizeof *skills, scenario->skill_count);
    write_list(&text, "cooldown", &skills->cooldown, sizeof *skills, scenario->skill_count);
    write_list(&text, "cast", &skills->cast, sizeof *skills, scenario->skill_count);
    write_list(&text, "overkill", &scenario->overkill, 0, 1);
    write_list(&text, "mana", &scenario->mana, 0, 1);
    write_list(&text, "time", &scenario->time, 0, 1);
    write_list(&text, "chip", &scenario->chip, 0, 1);
    const char *string = test_string(text_span(&text));
    text_free(&text);
    return string;
}

void assert_sound(const struct scenario *scenario, const struct result *result) {
    if (!result->has_plan)
        return;
    struct verdict verdict = replay(test_arena(), scenario, &result->plan);
    bool past_bound = kind_maximises(scenario->kind) ? result->answer > result->bound
                                                     : result->answer < result->bound;
    if (verdict.fault != FAULT_NONE || verdict.score != result->answer || past_bound)
        ck_abort_msg("fault %d, score %s, answer %s, bound %s: %.1500s", (int)verdict.fault,
                     show(verdict.score).text, show(result->answer).text, show(result->bound).text,
                     scenario_text(scenario));
}

struct result solve_soundly(const struct scenario *scenario, int64_t effort) {
    struct work work = test_work(effort);
    struct result result = solve(scenario, &work);
    assert_sound(scenario, &result);
    return result;
}

void assert_answer(const char *settings, const char *answer) {
    struct scenario scenario = scenario_of(settings);
    struct result result = solve_soundly(&scenario, BUDGET_PER_EFFORT);
    enum status status = result_status(&result);
    struct shown shown = show(result.answer);
    const char *found = status == STATUS_OPTIMAL ? shown.text : status_name(status);
    ck_assert_msg(strcmp(found, answer) == 0, "%s, not %s: %.1500s", found, answer, settings);
}
