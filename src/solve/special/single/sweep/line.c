/* The table is swept from the horizon back. No search reads it, so it holds only the states that
 * can occur, in 32 bits. Unless it is traced, it keeps only the cells that one cast spans.
 *
 * Why it is a bound:
 * 1. Take any plan. Its casts of joint skills, and of skills that never wait, lie on the line.
 *    Each other cast buys its cells from the line. The purchases and the sales cancel.
 * 2. Casts on the line never overlap, so the plan passes only listed states.
 * 3. The line earns no more than the table says, and each other skill no more than it can alone.
 *    This holds for any prices.
 * 4. Gains are rounded up to fit 32 bits. A filler is skipped only if two shorter ones earn as
 *    much in the same cells.
 *
 * Cost: cells x states x distinct cast lengths. */
#include "solve/special/single/sweep/line.h"

enum {
    CELL_WORK = 6,
    TABLE_BYTES_MAX = 128 << 20,
    STATE_BYTES = 24,  /* about, for a state's code and its casts */
    SETUP_CELLS = 100, /* listing a state costs about as much as sweeping it through so many */
    UNITS = 1 << 29,
};

/* About the share of a state's fillers that a sweep tries, and the number of its casts. */
#define FILLERS_TRIED 0.7
#define CASTS_TRIED 0.7

static bool never_waits(const struct grid_skill *skill) {
    return skill->cooldown == skill->cast;
}

static struct line line_of(const struct time_grid *grid, const struct joint_set *set, bool traced) {
    struct line line = {.grid = grid, .set = *set, .row_count = 2, .traced = traced};
    for (int i = 0; i < grid->space->count; i++)
        line.row_count = (int)wide_max(line.row_count, grid->skills[i].cast + 1);
    for (int cells = 1; cells < line.row_count; cells++) {
        struct filler filler = {.cells = cells};
        for (int i = 0; i < grid->space->count; i++) {
            const struct grid_skill *skill = &grid->skills[i];
            if (skill->cast == cells && never_waits(skill))
                filler.profit = (int64_t)wide_max(filler.profit, skill->profit);
            else if (skill->cast == cells && !joint_set_has(set, i))
                filler.price_row = skill->price_row;
        }
        if (cells == 1 || filler.profit > 0 || filler.price_row)
            line.fillers[line.filler_count++] = filler;
    }
    if (traced)
        line.row_count = grid->cells + 1;
    return line;
}

int64_t line_states_within(const struct time_grid *grid, int64_t effort, bool traced) {
    struct line line = line_of(grid, &(struct joint_set){0}, traced);
    int64_t bytes = STATE_BYTES + (int64_t)sizeof(int32_t) * (line.row_count + line.filler_count);
    double work = (grid->cells + SETUP_CELLS) * (FILLERS_TRIED * line.filler_count + CASTS_TRIED);
    return (int64_t)wide_min((int64_t)((double)effort / work), TABLE_BYTES_MAX / bytes);
}

static int64_t filler_gain(const struct filler *filler, int cell) {
    if (filler->price_row && filler->price_row->prices[cell] > filler->profit)
        return filler->price_row->prices[cell];
    return filler->profit;
}

/* Entries have 32 bits, so profit is counted in units, rounded up. A unit is so large that all
 * fillers and casts together, even if they overlapped, would earn at most UNITS of them. Rounding
 * adds at most one for each cell, so no sum overflows. */
static void choose_unit(struct line *line) {
    const struct time_grid *grid = line->grid;
    wide total = 1;
    for (int i = 0; i < line->filler_count; i++)
        for (int cell = 0; cell + line->fillers[i].cells <= grid->cells; cell++)
            total += filler_gain(&line->fillers[i], cell);
    for (int i = 0; i < line->set.count; i++) {
        const struct grid_skill *skill = &grid->skills[line->set.skills[i]];
        total += wide_max(0, skill->profit) * (grid->cells / skill->cooldown + 1);
    }
    line->unit = (int64_t)wide_div_up(total, UNITS);
    assert(line->unit > 0);
}

static int32_t in_units(const struct line *line, int64_t gain) {
    return gain > 0 ? (int32_t)((gain - 1) / line->unit + 1) : 0;
}

static bool link_fillers(struct line *line, struct work *work) {
    int count = line->set.states;
    line->fillers[0].next = line->states.older;
    for (int i = 1; i < line->filler_count; i++) {
        const struct filler *shorter = &line->fillers[i - 1];
        int *next = line->fillers[i].next = ARENA_TRY(work->scratch, int, count);
        int cells = line->fillers[i].cells - shorter->cells;
        if (!next || !budget_spend(&work->budget, (int64_t)count * (cells + 1)))
            return false;
        memcpy(next, shorter->next, (size_t)count * sizeof *next);
        for (int cell = 0; cell < cells; cell++)
            for (int state = 0; state < count; state++)
                next[state] = line->states.older[next[state]];
    }
    return true;
}

bool line_open(struct line *line, const struct time_grid *grid, const struct joint_set *set,
               bool traced, struct work *work) {
    *line = line_of(grid, set, traced);
    line->alone = ARENA_NEW(work->scratch, int64_t, grid->cells + 2);
    line->rows = ARENA_TRY(work->scratch, int32_t, (size_t)line->row_count * (size_t)set->states);
    return line->rows && joint_states_build(&line->states, grid, set, work) &&
           link_fillers(line, work);
}

static int32_t *row_at(const struct line *line, int cell) {
    return line->rows + (size_t)(cell % line->row_count) * (size_t)line->set.states;
}

static int32_t larger(int32_t a, int32_t b) {
    return a > b ? a : b;
}

/* Whether two shorter fillers earn as much in the same cells. They lead to the same state. */
static bool is_outdone(const struct line *line, int index, int cell) {
    const struct filler *whole = &line->fillers[index];
    for (int i = 0; i < index; i++) {
        const struct filler *first = &line->fillers[i];
        int64_t rest = 0;
        for (int j = 0; j < index && first->cells + line->fillers[j].cells <= whole->cells; j++)
            rest = (int64_t)wide_max(rest, filler_gain(&line->fillers[j], cell + first->cells));
        if (filler_gain(first, cell) + rest >= filler_gain(whole, cell))
            return true;
    }
    return false;
}

/* This and try_casts improve the cell's row, and return the number of steps that they tried. */
static int64_t try_fillers(const struct line *line, int cell) {
    int32_t *restrict row = row_at(line, cell);
    int count = line->set.states;
    int64_t tried = 0;
    for (int i = 0; i < line->filler_count; i++) {
        const struct filler *filler = &line->fillers[i];
        if (cell + filler->cells > line->grid->cells || is_outdone(line, i, cell))
            continue;
        const int32_t *later = row_at(line, cell + filler->cells);
        const int *next = filler->next;
        int32_t gain = in_units(line, filler_gain(filler, cell));
        if (i == 0)
            for (int state = 0; state < count; state++)
                row[state] = gain + later[next[state]];
        else
            for (int state = 0; state < count; state++)
                row[state] = larger(row[state], gain + later[next[state]]);
        tried += count;
    }
    return tried;
}

static int64_t try_casts(const struct line *line, int cell) {
    int32_t *restrict row = row_at(line, cell);
    int64_t tried = 0;
    for (int i = 0; i < line->set.count; i++) {
        const struct grid_skill *skill = &line->grid->skills[line->set.skills[i]];
        if (cell + skill->cast > line->grid->cells)
            continue;
        const struct joint_casts casts = line->states.casts[i];
        const int32_t *later = row_at(line, cell + skill->cast);
        int32_t gain = in_units(line, skill->profit);
        for (int at = 0; at < casts.count; at++)
            row[casts.from[at]] = larger(row[casts.from[at]], gain + later[casts.to[at]]);
        tried += casts.count;
    }
    return tried;
}

/* A place on the line. */
struct line_position {
    int cell, state;
};

static bool is_best_step(const struct line *line, struct line_position from,
                         struct line_position to, int64_t gain) {
    return to.cell <= line->grid->cells && to.state >= 0 &&
           in_units(line, gain) + row_at(line, to.cell)[to.state] ==
               row_at(line, from.cell)[from.state];
}

/* Takes a step that earns the table's entry, and notes it if it is a sale. */
static struct line_position take_best_step(const struct line *line, struct line_position from) {
    for (int i = 0; i < line->set.count; i++) {
        const struct grid_skill *skill = &line->grid->skills[line->set.skills[i]];
        struct line_position to = {from.cell + skill->cast,
                                   joint_state_after(&line->states.casts[i], from.state)};
        if (is_best_step(line, from, to, skill->profit))
            return to;
    }
    for (const struct filler *filler = &line->fillers[line->filler_count - 1];; filler--) {
        struct line_position to = {from.cell + filler->cells, filler->next[from.state]};
        int64_t gain = filler_gain(filler, from.cell);
        if (filler != line->fillers && !is_best_step(line, from, to, gain))
            continue;
        if (gain > filler->profit)
            filler->price_row->subgradient[from.cell]--;
        return to;
    }
}

static void add_lone_skills(const struct line *line, int64_t *profits) {
    const struct time_grid *grid = line->grid;
    for (int i = 0; i < grid->space->count; i++) {
        const struct grid_skill *skill = &grid->skills[i];
        if (never_waits(skill) || joint_set_has(&line->set, i))
            continue;
        grid_play_alone(grid, skill, line->alone);
        for (int cell = 0; cell <= grid->cells; cell++)
            profits[cell] += line->alone[cell];
        if (line->traced)
            grid_add_purchases(grid, skill, line->alone);
    }
}

bool line_sweep(struct line *line, struct budget *budget, int64_t *profits) {
    const struct time_grid *grid = line->grid;
    choose_unit(line);
    memset(row_at(line, grid->cells), 0, (size_t)line->set.states * sizeof *line->rows);
    int64_t cell_work =
        (int64_t)CELL_WORK * (grid->space->count + line->filler_count * line->filler_count / 2);
    for (int cell = grid->cells; cell >= 0; cell--) {
        int64_t tried = try_fillers(line, cell);
        tried += try_casts(line, cell);
        profits[cell] = row_at(line, cell)[0] * line->unit;
        if (!budget_spend(budget, cell_work + tried))
            return false;
    }
    for (struct line_position place = {0, 0}; line->traced && place.cell < grid->cells;)
        place = take_best_step(line, place);
    add_lone_skills(line, profits);
    return true;
}
