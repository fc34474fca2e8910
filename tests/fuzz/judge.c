/* Any bytes as the online judge's input. An accepted problem, written in that format again, must
 * hold the input's own numbers in their order. */
#include "base/words.h"
#include "columns/judge_format.h"
#include "fuzz/fuzz.h"

static void add_number(struct text *text, decimal value) {
    text_printf(text, "%s ", show(value).text);
}

static struct span problem_text(struct arena *arena, const struct scenario *scenario) {
    struct text text = {0};
    enum kind kind = scenario->kind;
    int count = kind == KIND_BOUNCE ? scenario->target_count : scenario->player.skill_count;
    add_number(&text, count * DECIMAL_ONE);
    for (int i = 0; i < scenario->target_count; i++)
        add_number(&text, scenario->targets[i].hp);
    if (kind == KIND_MANA)
        add_number(&text, scenario->player.skills[count - 1].step);
    for (int i = 0; i < count && kind != KIND_BOUNCE; i++) {
        const struct skill *skill = &scenario->player.skills[i];
        add_number(&text, kind == KIND_MANA ? skill->cost : skill->cooldown);
        add_number(&text, skill->hits[0]);
    }
    return kept(arena, &text);
}

/* Each run of digits, without its leading zeros, and with one space after it. */
static struct span numbers_in(struct arena *arena, struct span input) {
    struct text text = {0};
    bool started = false;
    for (size_t i = 0; i < input.length; i++) {
        char byte = input.bytes[i];
        if (!is_digit(byte)) {
            require(byte > 0 && byte <= ' ');
            continue;
        }
        bool last = i + 1 == input.length || !is_digit(input.bytes[i + 1]);
        if (started || last || byte != '0')
            text_add_char(&text, byte);
        started = !last && (started || byte != '0');
        text_add(&text, last ? " " : "");
    }
    return kept(arena, &text);
}

void fuzz_judge(struct arena *arena, struct span input) {
    for (enum kind kind = KIND_MANA; judge_has(kind); kind++) {
        struct scenario scenario;
        struct diagnostic diagnostic = {0};
        if (judge_read(arena, kind, input, &scenario, &diagnostic)) {
            require_valid_scenario(&scenario);
            require(span_equal(problem_text(arena, &scenario), numbers_in(arena, input)));
        } else {
            require_worded(&diagnostic);
            require(diagnostic.line >= 1 && diagnostic.line <= (int64_t)input.length + 1);
        }
    }
}
