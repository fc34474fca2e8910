/* The columns of the output: the input's own, then new ones for kits, settings, sweeps and
 * formulas, then those that the command adds. A "cell" is an index into an input row, a "slot" into
 * an output row.
 */
#ifndef GCSOLVE_BATCH_LAYOUT_H
#define GCSOLVE_BATCH_LAYOUT_H

#include "formula/program.h"
#include "import/bound_sheet.h"
#include "request/request.h"

enum { RESULT_COLUMNS_MAX = 5, RESULT_SETS_MAX = 3 };

/* Columns that gcsolve adds together. If the input has them all, they are replaced. If it has only
 * some, those are the user's, and the set takes the prefix `result_`. */
struct result_columns {
    int count;
    struct {
        const char *name;
        bool numeric;
    } columns[RESULT_COLUMNS_MAX];
};

enum { RESULT_STATUS, RESULT_ANSWER, RESULT_BOUND, RESULT_PLAN, RESULT_MESSAGE };
enum { VERDICT, VERDICT_SCORE, VERDICT_REASON };
extern const struct result_columns answer_columns, outcome_columns, margin_columns, verdict_columns;

/* Every index is -1 where there is no such column. */
struct layout {
    struct heading *headings;
    int count;
    int new_from, new_count;        /* new columns go before any results that the input has */
    int column_slots[COLUMN_COUNT]; /* of kit, settings and swept columns, unless numbered */
    int axis_slots[AXES_MAX];       /* of an axis over one item or a variable */
    int result_slots[RESULT_SETS_MAX][RESULT_COLUMNS_MAX];
    int plan_cell, answer_cell, message_cell;
    int label_cell; /* what names a row */
    int shown_axes;
    bool replaces_results; /* the input is a result file, and is solved again */
    int outcome_slots[RESULT_COLUMNS_MAX], margin_slots[RESULT_COLUMNS_MAX],
        verdict_slots[RESULT_COLUMNS_MAX]; /* of those that the input has */
};

/* `result_columns` holds RESULT_SETS_MAX sets, or NULLs. Only the first `shown_axes` get columns.
 */
bool layout_make(struct arena *arena, const struct sheet *sheet, const struct program *program,
                 const struct result_columns *const *result_columns, int shown_axes,
                 struct layout *layout, struct diagnostic *diagnostic);

/* Empties a row's outcomes, margins and verdict, if they are about results that are being replaced.
 */
void layout_empty_stale(const struct layout *layout, struct span *cells);

/* Finds the cell that labels a row: that of --label, or else a likely one among the first `count`,
 * or -1. Fails if --label names no header. */
bool label_find(struct arena *arena, const struct sheet *sheet, const char *label, int count,
                int *cell, struct diagnostic *diagnostic);

/* Whether the run takes the column from --skills or --enemy-skills, and so not from the row. */
static inline bool column_is_of_skill_table(const struct request *request, enum column column) {
    return (request->skills && column_is_of_kit(column)) ||
           (request->enemy_skills && column_specs[column].extent == PER_ENEMY_SKILL);
}

static inline int layout_slot(const struct layout *layout, int cell) {
    return cell < layout->new_from ? cell : cell + layout->new_count;
}

#endif
