/* The master LP gives each target an average of cheap rows, and there may be no cheap whole row
 * near that average. But targets can trade shares of the tables. Among more shifts than there are
 * levels, some cancel out, and making those until a share is gone changes no total. In the end no
 * more targets than levels have a mixed row (Caratheodory's theorem).
 *
 * This only guides the beam, so it works in floats. Cost: targets x levels^4. */
#include "solve/bounce/corner.h"

#include "solve/common/double_double.h"

/* In a larger instance the targets' misfits average out. */
enum { FOES_MAX = 100 };
enum { CORNER_LEVELS_MAX = 12, SHIFTS_MAX = CORNER_LEVELS_MAX + 1, PRODUCT_WORK = 4 };

/* A move is taken for none if this part of its squared length is left. */
#define NOISE 1e-22

/* One target's share goes from one table to another. */
struct shift {
    double *from, *to;
    double move[CORNER_LEVELS_MAX]; /* of the totals, less what the earlier shifts can undo */
    double amounts[SHIFTS_MAX];     /* of the shifts up to this one, which together make `move` */
};

struct corner {
    const struct bounce_instance *instance;
    struct fractional *fractional;
    double *shares; /* per target and table */
    struct shift shifts[SHIFTS_MAX];
    int count; /* of shifts, none of which cancel out */
};

static double *shares_of(const struct corner *corner, int target) {
    return &corner->shares[(size_t)target * (size_t)corner->fractional->table_count];
}

static double dot(const double *a, const double *b, int length) {
    double sum = 0;
    for (int i = 0; i < length; i++)
        sum += a[i] * b[i];
    return sum;
}

/* Adds a shift, and returns whether the earlier ones can undo it (Gram-Schmidt). */
static bool add_shift(struct corner *corner, int target, int from, int to) {
    int levels = corner->instance->levels;
    const wide *const *tables = corner->fractional->tables;
    struct shift *shift = &corner->shifts[corner->count];
    *shift = (struct shift){.from = &shares_of(corner, target)[from],
                            .to = &shares_of(corner, target)[to]};
    shift->amounts[corner->count++] = 1;
    for (int level = 0; level < levels; level++) {
        size_t cell = row_start(corner->instance, target) + (size_t)level;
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

/* Lists the shifts of the targets up to `last`, until some cancel out. False if none do. */
static bool find_trade(struct corner *corner, int last) {
    corner->count = 0;
    for (int target = 0; target <= last; target++) {
        int from = -1;
        for (int table = 0; table < corner->fractional->table_count; table++) {
            if (shares_of(corner, target)[table] <= 0)
                continue;
            if (from < 0)
                from = table;
            else if (add_shift(corner, target, from, table))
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

/* Writes a target's row of the fractional solution, and how far the rows that it mixes lie from it.
 */
static void write_row(const struct corner *corner, int target) {
    struct fractional *fractional = corner->fractional;
    const double *shares = shares_of(corner, target);
    fractional->spreads[target] = 0;
    for (size_t cell = row_start(corner->instance, target);
         cell < row_start(corner->instance, target + 1); cell++) {
        double grains = 0;
        for (int i = 0; i < fractional->table_count; i++)
            grains += shares[i] * wide_to_double(fractional->tables[i][cell]);
        fractional->grains[cell] = wide_max(0, wide_of_double(grains));
        for (int i = 0; i < fractional->table_count; i++)
            if (shares[i] > 0)
                fractional->spreads[target] +=
                    wide_max(0, fractional->tables[i][cell] - fractional->grains[cell]);
    }
}

bool corner_suits(const struct bounce_instance *instance) {
    return instance->levels <= CORNER_LEVELS_MAX && instance->target_count <= FOES_MAX;
}

void corner_guide(const struct bounce_instance *instance, struct fractional *fractional,
                  struct work *work) {
    struct arena_mark mark = arena_mark(work->scratch);
    struct corner corner = {instance, fractional,
                            .shares = ARENA_NEW(work->scratch, double, table_size(instance))};
    for (int target = 0; target < instance->target_count; target++) {
        memcpy(shares_of(&corner, target), fractional->shares,
               (size_t)fractional->table_count * sizeof(double));
        while (find_trade(&corner, target) &&
               budget_spend(&work->budget, (int64_t)instance->levels * PRODUCT_WORK *
                                               (target + corner.count * corner.count)))
            make_trade(&corner);
    }
    for (int target = 0; target < instance->target_count; target++)
        write_row(&corner, target);
    arena_release(work->scratch, mark);
}
