/* The blend gives each foe an average of cheap rows, and there may be no cheap whole row near that
 * average. But foes can trade shares of the tables. Among more shifts than there are levels, some
 * cancel out, and making those until a share is gone changes no total. In the end no more foes than
 * levels have a mixed row (Caratheodory's theorem).
 *
 * This only guides the beam, so it works in floats. Cost: foes x levels^4. */
#include "solve/bounce/corner.h"

#include "solve/common/double_double.h"

/* In a larger group the foes' misfits average out. */
enum { FOES_MAX = 100 };
enum { CORNER_LEVELS_MAX = 12, SHIFTS_MAX = CORNER_LEVELS_MAX + 1, PRODUCT_WORK = 4 };

/* A move is taken for none if this part of its squared length is left. */
#define NOISE 1e-22

/* One foe's share goes from one table to another. */
struct shift {
    double *from, *to;
    double move[CORNER_LEVELS_MAX]; /* of the totals, less what the earlier shifts can undo */
    double amounts[SHIFTS_MAX];     /* of the shifts up to this one, which together make `move` */
};

struct corner {
    const struct group *group;
    struct guide *guide;
    double *shares; /* per foe and table */
    struct shift shifts[SHIFTS_MAX];
    int count; /* of shifts, none of which cancel out */
};

static double *shares_of(const struct corner *corner, int foe) {
    return &corner->shares[(size_t)foe * (size_t)corner->guide->table_count];
}

static double dot(const double *a, const double *b, int length) {
    double sum = 0;
    for (int i = 0; i < length; i++)
        sum += a[i] * b[i];
    return sum;
}

/* Adds a shift, and returns whether the earlier ones can undo it (Gram-Schmidt). */
static bool add_shift(struct corner *corner, int foe, int from, int to) {
    int levels = corner->group->levels;
    const wide *const *tables = corner->guide->tables;
    struct shift *shift = &corner->shifts[corner->count];
    *shift =
        (struct shift){.from = &shares_of(corner, foe)[from], .to = &shares_of(corner, foe)[to]};
    shift->amounts[corner->count++] = 1;
    for (int level = 0; level < levels; level++) {
        size_t cell = row_start(corner->group, foe) + (size_t)level;
        shift->move[level] = wide_to_double(tables[to][cell] - tables[from][cell]);
    }
    double whole = dot(shift->move, shift->move, levels);
    for (const struct shift *other = corner->shifts; other < shift; other++) {
        double part = dot(shift->move, other->move, levels) / dot(other->move, other->move, levels);
        for (int level = 0; level < levels; level++)
            shift->move[level] -= part * other->move[level];
        for (int i = 0; i < corner->count; i++)
            shift->amounts[i] -= part * other->amounts[i];
    }
    return corner->count > levels || dot(shift->move, shift->move, levels) <= whole * NOISE;
}

/* Lists the shifts of the foes up to `last`, until some cancel out. False if none do. */
static bool find_trade(struct corner *corner, int last) {
    corner->count = 0;
    for (int foe = 0; foe <= last; foe++) {
        int from = -1;
        for (int table = 0; table < corner->guide->table_count; table++) {
            if (shares_of(corner, foe)[table] <= 0)
                continue;
            if (from < 0)
                from = table;
            else if (add_shift(corner, foe, from, table))
                return true;
        }
    }
    return false;
}

/* How fast a share falls while the shifts that cancel out are made. */
static double drain_of(const struct corner *corner, const double *share) {
    double drain = 0;
    for (int i = 0; i < corner->count; i++) {
        const struct shift *shift = &corner->shifts[i];
        drain += corner->shifts[corner->count - 1].amounts[i] *
                 ((shift->from == share) - (shift->to == share));
    }
    return drain;
}

/* Makes those shifts until a share is gone. */
static void make_trade(struct corner *corner) {
    double *gone = corner->shifts[corner->count - 1].to;
    double extent = -1;
    for (int i = 0; i < 2 * corner->count; i++) {
        double *share = i % 2 ? corner->shifts[i / 2].to : corner->shifts[i / 2].from;
        double drain = drain_of(corner, share);
        if (drain > 0 && (extent < 0 || *share < extent * drain)) {
            gone = share;
            extent = *share / drain;
        }
    }
    for (int i = 0; i < corner->count; i++) {
        double amount = extent * corner->shifts[corner->count - 1].amounts[i];
        *corner->shifts[i].from -= amount;
        *corner->shifts[i].to += amount;
    }
    *gone = 0;
}

/* Writes a foe's row of the guide, and how far the rows that it mixes lie from it. */
static void write_row(const struct corner *corner, int foe) {
    struct guide *guide = corner->guide;
    const double *shares = shares_of(corner, foe);
    guide->spreads[foe] = 0;
    for (size_t cell = row_start(corner->group, foe); cell < row_start(corner->group, foe + 1);
         cell++) {
        double grains = 0;
        for (int i = 0; i < guide->table_count; i++)
            grains += shares[i] * wide_to_double(guide->tables[i][cell]);
        guide->grains[cell] = wide_max(0, wide_of_double(grains));
        for (int i = 0; i < guide->table_count; i++)
            if (shares[i] > 0)
                guide->spreads[foe] += wide_max(0, guide->tables[i][cell] - guide->grains[cell]);
    }
}

bool corner_suits(const struct group *group) {
    return group->levels <= CORNER_LEVELS_MAX && group->foe_count <= FOES_MAX;
}

void corner_guide(const struct group *group, struct guide *guide, struct work *work) {
    struct arena_mark mark = arena_mark(work->scratch);
    struct corner corner = {group, guide,
                            .shares = ARENA_NEW(work->scratch, double, table_size(group))};
    for (int foe = 0; foe < group->foe_count; foe++) {
        memcpy(shares_of(&corner, foe), guide->shares, (size_t)guide->table_count * sizeof(double));
        while (find_trade(&corner, foe) &&
               budget_spend(&work->budget, (int64_t)group->levels * PRODUCT_WORK *
                                               (foe + corner.count * corner.count)))
            make_trade(&corner);
    }
    for (int foe = 0; foe < group->foe_count; foe++)
        write_row(&corner, foe);
    arena_release(work->scratch, mark);
}
