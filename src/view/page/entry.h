/* What the page needs of one solved row, in a form that outlives the scenario. */
#ifndef GCSOLVE_VIEW_PAGE_ENTRY_H
#define GCSOLVE_VIEW_PAGE_ENTRY_H

#include "base/results.h"
#include "view/solved_row.h"

/* Each part is ready to stand in HTML, and may be empty. */
enum part {
    PART_NAME,
    PART_KIT,
    PART_PLACE,
    PART_TITLE,
    PART_CURVE, /* the title without the last swept value: it names the step chart */
    PART_POINT, /* the swept values */
    PART_AXIS,  /* the last swept column */
    PART_STATS, /* of the targets */
    PART_MEASURE,
    PART_OUTCOME,
    PART_MESSAGE,
    PART_PLAN, /* only in a sweep */
    PART_CARD,
};
enum { PART_COUNT = PART_CARD + 1 };

/* An answer, apart from its scenario. */
struct answer {
    decimal value; /* 0 without a plan */
    enum status status;
    enum kind kind; /* means nothing in an error */
    bool missed;
};

struct entry_skill {
    struct span name; /* as HTML */
    bool used;        /* by the plan */
};

struct entry {
    const char *file; /* with the line, it tells one input row from the next */
    int64_t line;
    struct answer answer;
    decimal value, until; /* of the last swept column */
    wide one;             /* what stands for 1 in those */
    bool later_value;
    struct span parts[PART_COUNT];
    const struct entry_skill *skills; /* none without a plan, or if they have no names */
    int skill_count;
};

static inline bool answer_has_value(struct answer answer) {
    return answer.status == STATUS_OPTIMAL || answer.status == STATUS_FEASIBLE;
}

/* Whether it is proven that nothing kills. */
static inline bool answer_is_failure(struct answer answer) {
    return answer.status == STATUS_INFEASIBLE ||
           (answer.status == STATUS_OPTIMAL && kind_objective(answer.kind) == OBJECTIVE_ODDS &&
            answer.value == 0);
}

/* Whether it is proven that the best play wins, to within a millionth of always. */
static inline bool answer_is_sure_win(struct answer answer) {
    return answer_has_value(answer) && kind_scores_wins(answer.kind) && answer.value == DECIMAL_ONE;
}

/* A proven answer with three places, unless that would pass it off as a whole number. A
 * chance to win that is not proven is rounded down. */
struct answer answer_shortened(struct answer answer);

/* The answer in a few characters of HTML: "7.45", "&le;8", "71.2%", "impossible". */
void answer_add(struct text *text, struct answer answer);

/* Adds the row's entry to the results, which also hold its texts. */
void entry_make(struct results *results, struct arena *arena, const struct solved_row *solved,
                bool with_card);

#endif
