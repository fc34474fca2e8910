/* A short fight is played cast by cast, each time with the move that deals most for the time until
 * it lands. A fight too long for that gets one run of casts per move, which is slow play but can
 * be written down at any size.
 *
 * Cost: casts x moves, for at most CASTS_MAX casts. */
#include "solve/single/greedy.h"

enum { CASTS_MAX = 1000 };

struct player {
    const struct duel *duel;
    const wide *counts;
    wide *ready, *casts; /* per move */
    wide now, hp, pool;
};

static wide casts_allowed(const struct player *player, int move) {
    wide uses = player->duel->moves[move].uses;
    return player->counts ? wide_min(uses, player->counts[move]) : uses;
}

/* The move to cast next, or -1 if none can be. */
static int pick_move(const struct player *player) {
    const struct duel *duel = player->duel;
    int pick = -1;
    double pick_delay = 0;
    for (int i = 0; i < duel->move_count; i++) {
        const struct move *move = &duel->moves[i];
        wide end = wide_max(player->now, player->ready[i]) + move->cast;
        if (end > duel->horizon || player->casts[i] >= casts_allowed(player, i) ||
            price_next(move->price, player->casts[i]) > player->pool)
            continue;
        double delay = (double)(end - player->now) / (double)wide_min(move->damage, player->hp);
        if (pick < 0 || delay < pick_delay) {
            pick = i;
            pick_delay = delay;
        }
    }
    return pick;
}

static struct player player_new(const struct duel *duel, struct arena *arena, const wide *counts) {
    return (struct player){.duel = duel,
                           .counts = counts,
                           .ready = ARENA_ZERO(arena, wide, duel->move_count),
                           .casts = ARENA_ZERO(arena, wide, duel->move_count),
                           .hp = duel->hp,
                           .pool = duel->pool};
}

/* False if the fight is too long for it. */
static bool play_by_cast(struct player player, struct work *work, struct best *best) {
    const struct duel *duel = player.duel;
    int *order = ARENA_NEW(work->scratch, int, CASTS_MAX);
    int length = 0;
    for (int pick; player.hp > 0 && length < CASTS_MAX && (pick = pick_move(&player)) >= 0;) {
        const struct move *move = &duel->moves[pick];
        wide start = wide_max(player.now, player.ready[pick]);
        player.ready[pick] = start + move->cooldown;
        player.now = start + move->cast;
        player.hp -= move->damage;
        player.pool -= price_next(move->price, player.casts[pick]++);
        order[length++] = pick;
    }
    budget_spend(&work->budget, (int64_t)length * duel->move_count * 15);
    if (duel->burst || player.hp <= 0)
        duel_offer_order(duel, work, best, order, length);
    return length < CASTS_MAX;
}

static void play_by_run(struct player player, struct work *work, struct best *best) {
    const struct duel *duel = player.duel;
    struct plan plan = {0};
    wide dealt = 0;
    for (int i = 0; i < duel->move_count && dealt < duel->hp; i++) {
        const struct move *move = &duel->moves[i];
        wide casts = duel->burst ? move_casts_within(move, duel->horizon - player.now)
                                 : wide_div_up(duel->hp - dealt, move->damage);
        casts = wide_min(casts, casts_allowed(&player, i));
        if (price_total(move->price, casts) > player.pool)
            continue;
        plan_add_cast(work->keep, &plan, move->skill, casts);
        player.pool -= price_total(move->price, casts);
        player.now = wide_add(player.now, move_span(move, casts));
        dealt = wide_add(dealt, wide_mul(move->damage, casts));
    }
    if (duel->burst || dealt >= duel->hp)
        duel_offer(duel, best, plan, duel->burst ? dealt : player.now);
}

void greedy_play(const struct duel *duel, struct work *work, struct best *best,
                 const wide *counts) {
    struct arena_mark mark = arena_mark(work->scratch);
    if (!play_by_cast(player_new(duel, work->scratch, counts), work, best))
        play_by_run(player_new(duel, work->scratch, counts), work, best);
    arena_release(work->scratch, mark);
}
