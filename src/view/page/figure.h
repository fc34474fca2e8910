/* An answer as the page shows it: one that is not proven has only the digits that are known. */
#ifndef GCSOLVE_VIEW_PAGE_FIGURE_H
#define GCSOLVE_VIEW_PAGE_FIGURE_H

#include "base/text.h"
#include "view/solved_row.h"

/* An answer, apart from its scenario. */
struct answer {
    decimal value; /* 0 without a plan */
    decimal bound; /* 0 if it is impossible or an error */
    enum status status;
    enum kind kind; /* means nothing in an error */
    bool missed;
};

struct answer answer_of(const struct solved_row *solved);

static inline bool answer_has_value(struct answer answer) {
    return answer.status == STATUS_OPTIMAL || answer.status == STATUS_FEASIBLE;
}

/* Whether it is proven that nothing kills. */
static inline bool answer_is_failure(struct answer answer) {
    return answer.status == STATUS_INFEASIBLE ||
           (answer.status == STATUS_OPTIMAL && kind_scores_chance(answer.kind) &&
            answer.value == 0);
}

/* Whether it is proven that the best play wins, to within a millionth of always. */
static inline bool answer_is_sure_win(struct answer answer) {
    return answer_has_value(answer) && kind_scores_wins(answer.kind) && answer.value == DECIMAL_ONE;
}

/* Whether a limit or --gap left it between its value and its bound. */
static inline bool answer_is_open(struct answer answer) {
    return answer.status == STATUS_FEASIBLE || answer.status == STATUS_UNKNOWN;
}

/* A proven answer with three places, unless that would pass it off as a whole number. One that is
 * not proven has those places too if its bound agrees on them. Otherwise the two are rounded apart,
 * to the second digit of their gap. */
struct answer answer_shortened(struct answer answer);

/* A value of that kind, without its unit: "7.45", "71.2%". */
void answer_add_number(struct text *text, enum kind kind, decimal value);

/* The answer in a few characters of HTML: "7.45", "71.2%", "impossible"; and if it is not proven,
 * "87&ndash;90" or "&asymp;17.732". */
void answer_add(struct text *text, struct answer answer);

/* The same, with a proven answer shortened too. */
static inline void answer_add_short(struct text *text, struct answer answer) {
    answer_add(text, answer.status == STATUS_OPTIMAL ? answer_shortened(answer) : answer);
}

/* The same in words, with its unit: "87&ndash;90 s, not proven best". */
void answer_add_outcome(struct text *text, const struct solved_row *solved);

#endif
