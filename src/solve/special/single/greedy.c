/* A short fight is played cast by cast, each time with the skill that deals most for the time until
 * it lands. A fight too long for that gets one run of casts per skill, which is slow play but can
 * be written down at any size.
 *
 * This is not the loop of priority_play.c. That one plays a scenario by a rule that users are
 * promised, and jumps over repeats. This one plays an instance, often a miniature or a remainder
 * that no scenario describes, and keeps to given counts.
 *
 * Cost: casts x skills, for at most CASTS_MAX casts. */
#include "solve/special/single/methods.h"

/* A longer plan that is not folded is of no use to read, and the periodic methods do better. */
enum { CASTS_MAX = 1000 };

enum { WORK_PER_SKILL = 15 }; /* at each cast */

struct greedy_player {
    const struct single *single;
    const wide *counts;
    wide *ready, *casts; /* per skill */
    wide now, hp, pool;
};

static wide casts_allowed(const struct greedy_player *player, int skill) {
    wide uses = player->single->skills[skill].uses;
    return player->counts ? wide_min(uses, player->counts[skill]) : uses;
}

/* The skill to cast next, or -1 if none can be. */
static int pick_skill(const struct greedy_player *player) {
    const struct single *single = player->single;
    int pick = -1;
    double pick_delay = 0;
    for (int i = 0; i < single->skill_count; i++) {
        const struct single_skill *skill = &single->skills[i];
        wide end = wide_max(player->now, player->ready[i]) + skill->cast;
        if (end > single->horizon || player->casts[i] >= casts_allowed(player, i) ||
            cost_next(skill->cost, player->casts[i]) > player->pool)
            continue;
        double delay = (double)(end - player->now) / (double)wide_min(skill->damage, player->hp);
        if (pick < 0 || delay < pick_delay) {
            pick = i;
            pick_delay = delay;
        }
    }
    return pick;
}

static struct greedy_player player_new(const struct single *single, struct arena *arena,
                                       const wide *counts) {
    return (struct greedy_player){.single = single,
                                  .counts = counts,
                                  .ready = ARENA_ZERO(arena, wide, single->skill_count),
                                  .casts = ARENA_ZERO(arena, wide, single->skill_count),
                                  .hp = single->hp,
                                  .pool = single->pool};
}

/* False if the fight is too long for it. */
static bool play_by_cast(struct greedy_player player, struct work *work,
                         struct incumbent *incumbent) {
    const struct single *single = player.single;
    int *order = ARENA_NEW(work->scratch, int, CASTS_MAX);
    int length = 0;
    for (int pick; player.hp > 0 && length < CASTS_MAX && (pick = pick_skill(&player)) >= 0;) {
        const struct single_skill *skill = &single->skills[pick];
        player.now = single_cast(skill, 1, player.now, &player.ready[pick]);
        player.hp -= skill->damage;
        player.pool -= cost_next(skill->cost, player.casts[pick]++);
        order[length++] = pick;
    }
    budget_spend(&work->budget, (int64_t)length * single->skill_count * WORK_PER_SKILL);
    if (single->maximises || player.hp <= 0)
        single_offer_order(single, work, incumbent, order, length);
    return length < CASTS_MAX;
}

static void play_by_run(struct greedy_player player, struct work *work,
                        struct incumbent *incumbent) {
    const struct single *single = player.single;
    struct plan plan = {0};
    wide dealt = 0;
    for (int i = 0; i < single->skill_count && dealt < single->hp; i++) {
        const struct single_skill *skill = &single->skills[i];
        wide casts = single->maximises ? skill_casts_within(skill, single->horizon - player.now)
                                       : wide_div_up(single->hp - dealt, skill->damage);
        casts = wide_min(casts, casts_allowed(&player, i));
        if (cost_total(skill->cost, casts) > player.pool)
            continue;
        plan_add_cast(work->keep, &plan, skill->id, casts);
        player.pool -= cost_total(skill->cost, casts);
        player.now = wide_add(player.now, skill_span(skill, casts));
        dealt = wide_add(dealt, wide_mul(skill->damage, casts));
    }
    if (single->maximises || dealt >= single->hp)
        incumbent_offer(incumbent, plan, single->maximises ? dealt : player.now);
}

void greedy_play(const struct single *single, struct work *work, struct incumbent *incumbent,
                 const wide *counts) {
    struct arena_mark mark = arena_mark(work->scratch);
    if (!play_by_cast(player_new(single, work->scratch, counts), work, incumbent))
        play_by_run(player_new(single, work->scratch, counts), work, incumbent);
    arena_release(work->scratch, mark);
}
