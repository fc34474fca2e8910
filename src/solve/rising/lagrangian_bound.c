/* Put a toll, which may be negative, on each cell. A foe's hits must kill it with the last of them,
 * and a table over its HP gives the least toll of any such hits. A cast's hits go to distinct foes
 * from the start of its chain, and a matching gives the most toll of any cast. Every real plan pays
 * both sums alike, so if the casts cannot pay what is due, they are too few. That holds for any
 * tolls, and is worked out in whole numbers.
 *
 * The best tolls are the duals of a linear program. It blends ways to kill each foe with attacks
 * that supply those very hits, and minimises the casts, in the given proportions. A cheap way or a
 * paying attack is its next column.
 *
 * Cost: some hundred pivots, and some dozen tables of HP x hits for each foe. */
#include "solve/rising/lagrangian_bound.h"

#include "solve/common/simplex.h"
#include "solve/rising/pricing_dp.h"

/* A dual of 1 is this much toll; no dual counts for more than DUAL_MAX either way. */
#define TOLL_SCALE 0x1p36
#define DUAL_MAX 8192.0

enum { ROUNDS_MAX = 3000, ROWS_MAX = TOLLS_CELLS_MAX + FOES_MAX + TOLLS_MOVES_MAX };

struct tolls {
    const struct cells *cells;
    struct work *work;
    const wide *hp, *casts;
    double all_casts;
    double size[FOES_MAX]; /* per foe: about how many hits kill it. It keeps entries near 1 */
    double trace;
    int living[FOES_MAX], living_count;
    /* Rows of the program, or -1. A cell has one only if it can hurt a living foe. */
    int cell_row[TOLLS_CELLS_MAX], foe_row[FOES_MAX], move_row[TOLLS_MOVES_MAX];
    struct simplex simplex;
    struct attack basis[ROWS_MAX]; /* per place; of length 0 if it holds no attack */
    struct column column;          /* in hand */
    int64_t toll[TOLLS_CELLS_MAX];
    struct ways ways;
};

bool cells_fill(struct cells *cells, const struct pack *pack) {
    *cells = (struct cells){.foes = pack->size, .moves = pack->duel.move_count};
    if (cells->foes > FOES_MAX || cells->moves > TOLLS_MOVES_MAX)
        return false;
    for (int move = 0; move < cells->moves; move++) {
        const struct skill *skill = &pack->scenario->skills[pack->duel.moves[move].skill];
        cells->first_hit[move + 1] = cells->first_hit[move] + skill->hit_count;
        if (cells->first_hit[move + 1] * cells->foes > TOLLS_CELLS_MAX)
            return false;
        for (int at = 0; at < skill->hit_count; at++)
            for (int foe = 0; foe < cells->foes; foe++)
                cells->dealt[cell_of(cells, move, at, foe)] =
                    wide_div(pack_dealt(pack, skill->hits[at], foe), pack->foes[foe].unit);
    }
    return true;
}

struct tolls *tolls_open(const struct cells *cells, struct work *work) {
    struct tolls *tolls = ARENA_NEW(work->scratch, struct tolls, 1);
    tolls->cells = cells;
    tolls->work = work;
    tolls->simplex = simplex_new(work->scratch, cell_count(cells) + cells->foes + cells->moves);
    tolls->column.count = 0;
    tolls->column.rows = ARENA_NEW(work->scratch, int, ROWS_MAX);
    tolls->column.entries = ARENA_NEW(work->scratch, double, ROWS_MAX);
    return tolls;
}

/* How far a move's chain can get. */
static int reach(const struct tolls *tolls, int move) {
    int length = tolls->cells->first_hit[move + 1] - tolls->cells->first_hit[move];
    if (tolls->casts[move] == 0)
        return 0;
    return length < tolls->living_count ? length : tolls->living_count;
}

/* Adds a row that a stand-in column fills at first. Totals that would be 0 differ by a trace, so
 * that the pivots do not go round in circles. */
static int add_row(struct tolls *tolls, int *rows, double total, double cost) {
    tolls->simplex.amounts[*rows] = total + tolls->trace * (64 + *rows * 37 % 101);
    tolls->simplex.duals[*rows] = cost;
    tolls->basis[*rows].length = 0;
    return (*rows)++;
}

static void size_up_foes(struct tolls *tolls) {
    const struct cells *cells = tolls->cells;
    tolls->living_count = 0;
    tolls->trace = 1e-9;
    for (int foe = 0; foe < cells->foes; foe++) {
        if (tolls->hp[foe] == 0)
            continue;
        wide strongest = 1;
        for (int cell = foe; cell < cell_count(cells); cell += cells->foes)
            strongest = wide_max(strongest, cells->dealt[cell]);
        tolls->living[tolls->living_count++] = foe;
        tolls->size[foe] = (double)wide_div_up(tolls->hp[foe], strongest);
        tolls->trace += 1e-15 * tolls->size[foe];
    }
}

static void start_program(struct tolls *tolls) {
    const struct cells *cells = tolls->cells;
    int rows = 0;
    size_up_foes(tolls);
    tolls->all_casts = 0;
    for (int i = 0; i < tolls->living_count; i++) {
        int foe = tolls->living[i];
        tolls->foe_row[foe] = add_row(tolls, &rows, tolls->size[foe], 100 * DUAL_MAX);
    }
    for (int cell = 0; cell < cell_count(cells); cell++)
        tolls->cell_row[cell] = -1;
    for (int move = 0; move < cells->moves; move++) {
        tolls->move_row[move] = add_row(tolls, &rows, 0, 0);
        tolls->all_casts += (double)tolls->casts[move];
        for (int i = 0; i < reach(tolls, move) * tolls->living_count; i++) {
            int foe = tolls->living[i % tolls->living_count];
            int cell = cell_of(cells, move, i / tolls->living_count, foe);
            if (cells->dealt[cell] > 0)
                tolls->cell_row[cell] = add_row(tolls, &rows, 0, DUAL_MAX);
        }
    }
    simplex_start(&tolls->simplex, rows);
}

static void add_entry(struct tolls *tolls, int row, double entry) {
    tolls->column.rows[tolls->column.count] = row;
    tolls->column.entries[tolls->column.count++] = entry;
}

/* Offers the column in hand, and empties it. `attack` is NULL unless it is one. */
static bool offer(struct tolls *tolls, double cost, const struct attack *attack) {
    tolls->column.cost = cost;
    int place = simplex_offer(&tolls->simplex, &tolls->column, &tolls->work->budget);
    if (place >= 0)
        tolls->basis[place] = attack ? *attack : (struct attack){0};
    tolls->column.count = 0;
    return place >= 0;
}

static void read_tolls(struct tolls *tolls) {
    for (int cell = 0; cell < cell_count(tolls->cells); cell++) {
        double dual = tolls->cell_row[cell] < 0 ? 0 : tolls->simplex.duals[tolls->cell_row[cell]];
        dual = dual < DUAL_MAX ? dual : DUAL_MAX;
        tolls->toll[cell] = (int64_t)((dual > -DUAL_MAX ? dual : -DUAL_MAX) * TOLL_SCALE);
    }
    tolls->work->budget.spent += 2 * (int64_t)cell_count(tolls->cells);
}

/* The most that a cast of the move pays, and in `attack` how. */
static int64_t best_attack(const struct tolls *tolls, int move, struct attack *attack) {
    int64_t gains[FOES_MAX][FOES_MAX];
    struct matching matching = {.foes = tolls->living_count};
    int64_t best = 0;
    *attack = (struct attack){.move = move};
    for (int at = 0; at < reach(tolls, move); at++) {
        for (int i = 0; i < matching.foes; i++)
            gains[at][i] = tolls->toll[cell_of(tolls->cells, move, at, tolls->living[i])];
        int64_t pays = matching_add(&matching, gains[at]);
        if (pays <= best)
            continue;
        best = pays;
        attack->length = at + 1;
        for (int hit = 0; hit <= at; hit++)
            attack->foes[hit] = (unsigned char)tolls->living[matching.picks[hit]];
    }
    tolls->work->budget.spent += 100 + 6 * (int64_t)matching.hits * matching.hits * matching.foes;
    return best;
}

/* A hit that nobody takes costs as much as one that nobody gives, which keeps the duals in range.
 */
static bool offer_stand_ins(struct tolls *tolls) {
    bool better = false;
    for (int cell = 0; cell < cell_count(tolls->cells); cell++) {
        int row = tolls->cell_row[cell];
        double dual = row < 0 ? 0 : tolls->simplex.duals[row];
        if (dual > DUAL_MAX || dual < -DUAL_MAX) {
            add_entry(tolls, row, dual > 0 ? 1 : -1);
            better = offer(tolls, DUAL_MAX, NULL) || better;
        }
    }
    return better;
}

/* Offers each move's best attack, and the columns that balance the casts. */
static bool offer_attacks(struct tolls *tolls) {
    const struct cells *cells = tolls->cells;
    for (int move = 0; move < cells->moves; move++)
        add_entry(tolls, tolls->move_row[move], -(double)tolls->casts[move] / tolls->all_casts);
    bool better = offer(tolls, 1, NULL);
    better = offer_stand_ins(tolls) || better;
    for (int move = 0; move < cells->moves; move++) {
        add_entry(tolls, tolls->move_row[move], 1);
        better = offer(tolls, 0, NULL) || better;
        struct attack attack;
        read_tolls(tolls);
        best_attack(tolls, move, &attack);
        add_entry(tolls, tolls->move_row[move], 1);
        for (int at = 0; at < attack.length; at++) {
            int row = tolls->cell_row[cell_of(cells, move, at, attack.foes[at])];
            if (row >= 0)
                add_entry(tolls, row, 1);
        }
        better = offer(tolls, 0, &attack) || better;
    }
    return better;
}

/* Adds what is due for a foe to the quote, and offers its cheapest way to die. */
static bool offer_way(struct tolls *tolls, int foe, struct quote *quote) {
    const struct cells *cells = tolls->cells;
    struct ways *ways = &tolls->ways;
    int cell_at[WAYS_HITS_MAX] = {0};
    ways->count = 0;
    for (int cell = foe; cell < cell_count(cells); cell += cells->foes) {
        quote->relief[cell] = 0;
        if (tolls->cell_row[cell] < 0)
            continue;
        cell_at[ways->count] = cell;
        ways->hits[ways->count++] = (struct tolled_hit){cells->dealt[cell], tolls->toll[cell]};
    }
    if (ways->count == 0) {
        quote->hopeless = true;
        return false;
    }
    double times[WAYS_HITS_MAX];
    wide due = ways_cheapest(ways, tolls->hp[foe], times, &tolls->work->budget);
    quote->due += due;
    add_entry(tolls, tolls->foe_row[foe], 1);
    for (int i = 0; i < ways->count; i++) {
        quote->relief[cell_at[i]] = due - ways_toll(ways, tolls->hp[foe] - ways->hits[i].damage);
        if (times[i] > 0)
            add_entry(tolls, tolls->cell_row[cell_at[i]], -times[i] / tolls->size[foe]);
    }
    return offer(tolls, 0, NULL);
}

static void read_advice(const struct tolls *tolls, struct quote *quote) {
    for (int place = 0; place < tolls->simplex.rows; place++) {
        struct advice advice = {tolls->basis[place], tolls->simplex.amounts[place]};
        if (advice.attack.length == 0 || !(advice.times > 1e-4) ||
            quote->advice_count == ADVICE_MAX)
            continue;
        int at = quote->advice_count++;
        for (; at > 0 && quote->advice[at - 1].times < advice.times; at--)
            quote->advice[at] = quote->advice[at - 1];
        quote->advice[at] = advice;
    }
}

wide quote_slack(const struct quote *quote, const wide *casts, int moves) {
    wide slack = -quote->due;
    for (int move = 0; move < moves; move++)
        slack = wide_add(slack, wide_mul(casts[move], quote->pays[move]));
    return quote->hopeless ? -1 : slack;
}

void tolls_quote(struct tolls *tolls, const wide *hp, const wide *casts, bool to_the_end,
                 struct quote *quote) {
    const struct cells *cells = tolls->cells;
    tolls->hp = hp;
    tolls->casts = casts;
    start_program(tolls);
    quote->hopeless = false;
    quote->advice_count = 0;
    struct budget *budget = &tolls->work->budget;
    int64_t ways_work = 0;
    bool better = true;
    for (int round = 0; better && round < ROUNDS_MAX; round++) {
        /* Attacks and ways get about equal work. */
        int64_t until = budget->spent + ways_work;
        do
            better = offer_attacks(tolls);
        while (better && budget->spent < until);
        ways_work = -budget->spent;
        read_tolls(tolls);
        struct attack attack;
        for (int move = 0; move < cells->moves; move++)
            quote->pays[move] = best_attack(tolls, move, &attack);
        quote->due = 0;
        for (int i = 0; i < tolls->living_count; i++)
            better = offer_way(tolls, tolls->living[i], quote) || better;
        ways_work += budget->spent;
        if (quote->hopeless || !budget_spend(budget, 0) ||
            (!to_the_end && quote_slack(quote, casts, cells->moves) < 0))
            return;
    }
    read_advice(tolls, quote);
}
