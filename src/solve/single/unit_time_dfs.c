/* Time is a row of slots, one cast each. A depth-first search fills them, strongest move first, so
 * its first plan is priority play; each later one must be shorter. A branch ends when the slots
 * left could not kill even if each move came as often as its own cooldown allows. A slot stays
 * empty only if nothing is ready, since moving a later cast into it would never hurt.
 *
 * Cost: at most STEPS_MAX passes over the moves, in machine words. */
#include "solve/single/unit_time_dfs.h"

enum { MOVES_MAX = 8, CASTS_MAX = 16, COOLDOWN_MAX = 1 << 20, STEPS_MAX = 2000 };

struct slots {
    int moves, steps;
    int64_t damage[MOVES_MAX];
    int cooldown[MOVES_MAX], ready[MOVES_MAX];
    unsigned char casts[CASTS_MAX], best[CASTS_MAX];
    int best_count; /* 0 before the first plan */
    int deadline;   /* one slot before that plan's end */
};

static inline int later(int a, int b) {
    return a > b ? a : b;
}

static bool could_kill(const struct slots *slots, int now, int64_t hp) {
    int spare = slots->deadline - now;
    for (int i = 0; i < slots->moves; i++) {
        int open = later(0, slots->deadline - later(now, slots->ready[i]));
        int casts = (open + slots->cooldown[i] - 1) / slots->cooldown[i];
        casts = casts < spare ? casts : spare;
        hp -= slots->damage[i] * casts;
        spare -= casts;
    }
    return hp <= 0;
}

static void fill(struct slots *slots, int count, int now, int64_t hp) {
    if (hp <= 0) {
        memcpy(slots->best, slots->casts, sizeof slots->best);
        slots->best_count = count;
        slots->deadline = now - 1;
        return;
    }
    slots->steps = count == CASTS_MAX ? -1 : slots->steps - 1;
    int soonest = slots->ready[0];
    for (int i = 1; i < slots->moves; i++)
        soonest = slots->ready[i] < soonest ? slots->ready[i] : soonest;
    now = later(now, soonest);
    unsigned choices = 0;
    for (int i = 0; i < slots->moves; i++)
        choices |= (unsigned)(slots->ready[i] <= now) << i;
    for (; choices != 0 && slots->steps >= 0; choices &= choices - 1) {
        if (slots->best_count > 0 && (now >= slots->deadline || !could_kill(slots, now, hp)))
            return;
        int move = __builtin_ctz(choices);
        int ready = slots->ready[move];
        slots->casts[count] = (unsigned char)move;
        slots->ready[move] = now + slots->cooldown[move];
        fill(slots, count + 1, now + 1, hp - slots->damage[move]);
        slots->ready[move] = ready;
    }
}

static bool take_moves(struct slots *slots, const struct duel *duel) {
    if (duel->hp > INT64_MAX / CASTS_MAX / COOLDOWN_MAX || duel->pool != NO_LIMIT ||
        duel->move_count > MOVES_MAX)
        return false;
    slots->moves = duel->move_count;
    for (int i = 0; i < slots->moves; i++) {
        const struct move *move = &duel->moves[i];
        if (move->cast != 1 || move->uses != NO_LIMIT || move->cooldown > COOLDOWN_MAX)
            return false;
        slots->damage[i] = (int64_t)wide_min(move->damage, duel->hp);
        slots->cooldown[i] = (int)move->cooldown;
    }
    return true;
}

bool slots_solve(const struct duel *duel, struct work *work, struct best *best) {
    struct slots slots = {.steps = STEPS_MAX};
    if (!take_moves(&slots, duel))
        return false;
    fill(&slots, 0, 0, (int64_t)duel->hp);
    work->budget.spent += 30 * (int64_t)(STEPS_MAX - later(0, slots.steps));
    if (slots.steps < 0)
        return false;
    *best =
        (struct best){.has_plan = true, .score = slots.deadline + 1, .bound = slots.deadline + 1};
    for (int i = 0; i < slots.best_count; i++)
        plan_add_cast(work->keep, &best->plan, duel->moves[slots.best[i]].skill, 1);
    return true;
}
