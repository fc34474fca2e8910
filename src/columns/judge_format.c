#include "columns/judge_format.h"

#include "base/words.h"
#include "rules/column_values.h"

struct tokens {
    struct span rest;
    int64_t line; /* of the last token */
    struct diagnostic *diagnostic;
};

static bool is_space(char byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r') || byte == 0x1a;
}

static struct span next_token(struct tokens *tokens) {
    struct span rest = tokens->rest;
    size_t start = 0;
    int64_t lines = 0;
    for (; start < rest.length && is_space(rest.bytes[start]); start++)
        lines += rest.bytes[start] == '\n';
    size_t end = start;
    while (end < rest.length && !is_space(rest.bytes[end]))
        end++;
    tokens->line += end > start ? lines : 0;
    tokens->rest = span_from(rest, end);
    return span_cut(rest, start, end);
}

static bool take(struct tokens *tokens, const char *what, decimal *value) {
    struct span token = next_token(tokens);
    if (token.length == 0)
        return fail(tokens->diagnostic, "the input ends where %s should be", what);
    *value = 0;
    for (size_t i = 0; i < token.length && *value <= DECIMAL_VALUE_MAX; i++)
        *value = is_digit(token.bytes[i]) ? *value * 10 + (token.bytes[i] - '0') * DECIMAL_ONE
                                          : WIDE_MAX;
    return *value <= DECIMAL_VALUE_MAX ||
           fail(tokens->diagnostic, "%s cannot be %s; write a whole number from 0 to 10^15",
                quote(token).text, what);
}

static bool read_targets(struct arena *arena, struct tokens *tokens, enum kind kind, int count,
                         struct scenario *scenario) {
    static const decimal hits[] = {9 * DECIMAL_ONE, 3 * DECIMAL_ONE, DECIMAL_ONE};
    *scenario = scenario_new(arena, kind, 1, count);
    scenario->player.skills[0].hits = hits;
    scenario->player.skills[0].hit_count = sizeof hits / sizeof *hits;
    for (int i = 0; i < count; i++)
        if (!take(tokens, "a target's HP", &scenario->targets[i].hp))
            return false;
    return true;
}

static bool read_skills(struct arena *arena, struct tokens *tokens, enum kind kind, int count,
                        struct scenario *scenario) {
    *scenario = scenario_new(arena, kind, count, 1);
    decimal *damage = ARENA_NEW(arena, decimal, count);
    decimal step = 0;
    bool has_costs = kind_specs[kind].judge_format == JUDGE_COSTS;
    if (!take(tokens, "the HP", &scenario->targets[0].hp) ||
        (has_costs && !take(tokens, "the step", &step)))
        return false;
    for (int i = 0; i < count; i++) {
        struct skill *skill = &scenario->player.skills[i];
        skill->step = step;
        skill->hits = &damage[i];
        if (!(has_costs ? take(tokens, "a skill's cost", &skill->cost)
                        : take(tokens, "a skill's cooldown", &skill->cooldown)) ||
            !take(tokens, "a skill's damage", &damage[i]))
            return false;
    }
    return true;
}

static bool read_problem(struct arena *arena, struct tokens *tokens, enum kind kind,
                         struct scenario *scenario) {
    decimal stated = 0;
    if (!take(tokens, "the count N", &stated))
        return false;
    if (stated == 0 || stated > LIST_MAX * DECIMAL_ONE)
        return fail(tokens->diagnostic, "the count N is %s; the limit is 1 to %d",
                    show(stated).text, LIST_MAX);
    int count = (int)(stated / DECIMAL_ONE);
    if (!(kind_specs[kind].judge_format == JUDGE_TARGETS
              ? read_targets(arena, tokens, kind, count, scenario)
              : read_skills(arena, tokens, kind, count, scenario)))
        return false;
    struct span extra = next_token(tokens);
    return extra.length == 0 ||
           fail(tokens->diagnostic, "%s follows the end of the problem; check the count N",
                quote(extra).text);
}

bool judge_read(struct arena *arena, enum kind kind, struct span text, struct scenario *scenario,
                struct diagnostic *diagnostic) {
    struct tokens tokens = {text, 1, diagnostic};
    return read_problem(arena, &tokens, kind, scenario) ||
           diagnostic_at(diagnostic, NULL, tokens.line);
}
