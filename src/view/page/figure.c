#include "view/page/figure.h"

#include "view/page/html.h"
#include "view/phrases.h"

struct answer answer_of(const struct solved_row *solved) {
    struct answer answer = {.status = solved_row_status(solved), .missed = solved->missed};
    if (solved->scenario)
        answer.kind = solved->scenario->kind;
    if (answer_has_value(answer))
        answer.value = solved->result.answer;
    if (answer_has_value(answer) || answer_is_open(answer))
        answer.bound = solved->result.bound;
    return answer;
}

static decimal to_three_places(decimal value) {
    decimal step = DECIMAL_ONE / 1000;
    decimal rounded = (value + step / 2) / step * step;
    return rounded % DECIMAL_ONE != 0 ? rounded : value;
}

struct answer answer_shortened(struct answer answer) {
    if (!answer_has_value(answer))
        return answer;
    if (to_three_places(answer.value) == to_three_places(answer.bound)) {
        answer.value = answer.bound = to_three_places(answer.value);
        return answer;
    }
    decimal *low = answer.value < answer.bound ? &answer.value : &answer.bound;
    decimal *high = answer.value < answer.bound ? &answer.bound : &answer.value;
    decimal step = 1;
    while (step < DECIMAL_ONE && step * 100 <= *high - *low)
        step *= 10;
    *low = *low / step * step;
    *high = wide_div_up(*high, step) * step;
    return answer;
}

void answer_add_number(struct text *text, enum kind kind, decimal value) {
    if (kind_scores_wins(kind))
        phrase_chance(text, value);
    else
        text_add_decimal(text, value, '.');
}

/* Adds all of an unproven figure but its last number, and returns that. */
static decimal start_range(struct text *text, struct answer answer) {
    answer = answer_shortened(answer);
    if (answer.value != answer.bound)
        answer_add_number(text, answer.kind, wide_min(answer.value, answer.bound));
    text_add(text, answer.value != answer.bound ? "&ndash;" : "&asymp;");
    return wide_max(answer.value, answer.bound);
}

void answer_add(struct text *text, struct answer answer) {
    if (answer.status == STATUS_FEASIBLE)
        answer_add_number(text, answer.kind, start_range(text, answer));
    else if (answer.status == STATUS_OPTIMAL)
        answer_add_number(text, answer.kind, answer.value);
    else
        text_add(text,
                 answer.status == STATUS_INFEASIBLE ? "impossible" : status_name(answer.status));
}

void answer_add_outcome(struct text *text, const struct solved_row *solved) {
    struct answer answer = answer_of(solved);
    if (answer.status != STATUS_FEASIBLE) {
        phrase_outcome(text, solved, html_name);
        return;
    }
    phrase_amount(text, solved, start_range(text, answer), html_name);
    text_add(text, ", not proven best");
    if (kind_scores_plans(answer.kind)) {
        text_add(text, "; the plan found gives ");
        phrase_amount(text, solved, answer.value, html_name);
    }
}
