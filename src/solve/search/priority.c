#include "solve/search/priority.h"

/* So many casts in a row without damage are taken for a play that goes nowhere. */
enum { IDLE_CASTS_MAX = 2000, WORK_PER_SKILL = 15 };

/* Buffs and dots are kept up first, and then comes the most damage for its time. */
static void rank_by_effects(const void *context, const struct state *state, struct pick *pick) {
    const struct instance *instance = context;
    int number = pick->skill;
    const struct instance_skill *skill = &instance->player.skills[number];
    const int64_t *buff_ends = state->player.timers + instance->player.first_buff;
    wide damage = instance_hit(instance, number, false, buff_ends, pick->start + skill->cast);
    if (damage > 0)
        pick->urgency = URGENCY_HITS;
    else if ((skill->gain > 0 && state->player.pool < instance->player.pool) ||
             (skill->is_opener && state->player.opener != number))
        pick->urgency = URGENCY_PREPARES;

    int64_t due = NEVER;
    if (skill->dot != NONE && instance_best_hit(instance, number, true) > 0)
        due = state_dots(instance, state)[skill->dot].last - skill->cast;
    if (skill->buff != NONE)
        due = buff_ends[skill->buff] - skill->cast;
    if (due <= pick->start ||
        (pick->urgency == URGENCY_NONE && due + skill->cast <= instance->limit)) {
        pick->start = time_max(pick->start, due);
        pick->urgency = skill->buff != NONE ? URGENCY_RENEWS_BUFF : URGENCY_RENEWS_DOT;
    }
    pick->worth = damage;
    pick->time = skill_busy(skill);
}

static bool comes_first(const struct pick *a, const struct pick *b) {
    if (a->start != b->start)
        return a->start < b->start;
    if (a->urgency != b->urgency)
        return a->urgency > b->urgency;
    return a->urgency == URGENCY_HITS && wide_mul(a->worth, b->time) > wide_mul(b->worth, a->time);
}

struct pick priority_choose(const struct instance *instance, const struct state *state,
                            ranking *rank, const void *context) {
    struct pick best = {.skill = NONE, .start = NEVER};
    for (int skill = 0; skill < instance->player.count; skill++) {
        struct pick pick = {skill,
                            .start = state_earliest(instance, state, skill, instance->limit)};
        if (pick.start == NEVER)
            continue;
        rank(context, state, &pick);
        if (pick.urgency != URGENCY_NONE && comes_first(&pick, &best))
            best = pick;
    }
    return best;
}

static bool ends_fight(const struct instance *instance, const struct state *state,
                       struct pick pick) {
    return pick.skill == NONE ||
           (instance->kills &&
            state_dealt_by(instance, state,
                           pick.start + instance->player.skills[pick.skill].cast) >= instance->hp);
}

/* Notes the play so far, if it is the best beginning of a rotation. */
static void score_beginning(const struct instance *instance, const struct state *state,
                            struct schedule schedule, struct priority_play *play) {
    play->score = state_score(instance, state, instance->limit);
    if (instance->kills || play->score >= play->best_score) {
        play->best = schedule;
        play->best_score = play->score;
    }
}

struct priority_play priority_play(const struct instance *instance, struct work *work) {
    struct state *state = state_new(work->scratch, instance);
    struct priority_play play = {.end = PRIORITY_DONE};
    struct schedule schedule = {0};
    int64_t work_per_cast = (WORK_PER_SKILL + 2 * instance->hit_work) * instance->player.count +
                            3 * instance->cast_work;
    for (int idle = 0; idle < IDLE_CASTS_MAX; idle++) {
        if (!instance->kills)
            score_beginning(instance, state, schedule, &play);
        if (!budget_spend_or_fall_back(&work->budget, work_per_cast)) {
            play.end = PRIORITY_CUT_SHORT;
            return play;
        }
        struct pick pick = priority_choose(instance, state, rank_by_effects, instance);
        if (ends_fight(instance, state, pick))
            break;
        if (schedule.count == FIGHT_STEPS_MAX)
            return (struct priority_play){.end = PRIORITY_TOO_LONG};
        wide before = state->dealt;
        schedule_append(work->scratch, &schedule, (struct timed_cast){pick.skill, pick.start});
        state_cast(instance, state, pick.skill, pick.start);
        if (state->dealt > before)
            idle = 0;
    }
    score_beginning(instance, state, schedule, &play);
    if (instance->kills && play.score == NEVER)
        play.end = PRIORITY_FAILS;
    else if (schedule_steps(work->scratch, instance, schedule) > FIGHT_STEPS_MAX)
        play.end = PRIORITY_TOO_LONG;
    return play;
}
