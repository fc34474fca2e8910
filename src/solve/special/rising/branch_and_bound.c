/* A depth-first search over attacks. Each state is priced anew by lagrangian_bound.c: that rules it
 * out, or advises the attacks to try first. All other attacks follow, except those after which the
 * same prices show the remaining casts to be too few. Targets that are alike are tried once, and
 * dead ends are remembered.
 *
 * With few steps, a state tries only a few attacks, so that the search does not stay at the bottom.
 * Its reply is then open, never no.
 *
 * With one skill, the bulk search calls it. With several, it has the last word on a vector of
 * counts, and only that use has a switch. It matters on a few targets under steep chains, as in the
 * benchmark class `crowd-steep`.
 *
 * Cost: a linear program a step; at worst, exponentially many steps. */
#include "solve/special/rising/methods.h"

/* Each attack takes a frame in memory and on the stack. A longer fight is left open. */
enum { DEPTH_MAX = 400 };

/* A state searches on from this many attacks, and from one more for every so many steps that the
 * search has. So ever longer searches end up complete. */
enum { WIDTH_MIN = 2, STEPS_PER_WIDTH = 32 };

/* The work counted for a state, for a whole attack, and for a target that a chain might go on to.
 */
enum { STATE_WORK = 500, ATTACK_WORK = 100, TARGET_WORK = 20 };

struct attack_frame {
    struct dual_bound dual;
    wide spare[RISING_SKILLS_MAX]; /* per skill: the time from its earliest start to the deadline */
    wide slack;
    struct attack attack; /* in hand */
    int64_t width;        /* how many more attacks may be searched from here */
    bool cut;             /* the search after some attack was left open */
};

struct attack_search {
    const struct target_group *group;
    const struct cells *cells;
    struct work *work;
    struct attack_lp *lp;
    struct nogoods failures;
    wide *hp, *casts;       /* side by side, as the memory's key */
    int kind[MATCHING_MAX]; /* per target: the first that takes the same from every hit */
    struct attack_frame *frames[DEPTH_MAX + 1];
    int length; /* of the plan found */
    int64_t steps, width;
};

static bool hurt_alike(const struct cells *cells, int a, int b) {
    for (int first = 0; first < cell_count(cells); first += cells->targets)
        if (cells->dealt[first + a] != cells->dealt[first + b])
            return false;
    return true;
}

struct attack_search *attack_search_open(const struct target_group *group,
                                         const struct cells *cells, struct work *work) {
    size_t key_size = (size_t)(cells->targets + cells->skills) * sizeof(wide);
    struct attack_search *search = ARENA_NEW(work->scratch, struct attack_search, 1);
    *search = (struct attack_search){
        .group = group,
        .cells = cells,
        .work = work,
        .lp = lagrangian_open(cells, work),
        .failures = nogoods_new(work, key_size, cells->skills, work->scratch->cap / 4),
        .hp = arena_take(work->scratch, 1, key_size),
        .frames = {ARENA_NEW(work->scratch, struct attack_frame, 1)}};
    search->casts = search->hp + cells->targets;
    for (int target = 0; target < cells->targets; target++)
        while (!hurt_alike(cells, search->kind[target], target))
            search->kind[target]++;
    return search;
}

/* Fills in `next`, the spare times after a cast of `skill`. False if the other casts do not fit.
 * Times count back from the deadline, so that more is better and a dead end holds for any deadline.
 * A skill with no cast left has 0, so that its cooldown tells no states apart. */
static bool time_allows(const struct attack_search *search, const wide *spare, int skill,
                        wide *next) {
    const struct single_skill *skills = search->group->surrogate.skills;
    wide after = spare[skill] - skills[skill].cast;
    wide busy = 0;
    for (int i = 0; i < search->cells->skills; i++) {
        wide casts = search->casts[i] - (i == skill);
        assert(casts >= 0);
        if (casts == 0)
            next[i] = 0;
        else if (i == skill)
            next[i] = spare[i] - skills[i].cooldown;
        else
            next[i] = wide_min(spare[i], after);
        busy += skills[i].cast * casts;
        if (next[i] < skill_span(&skills[i], casts))
            return false;
    }
    return busy <= after;
}

static enum reply visit(struct attack_search *search, int depth);

/* Searches on after the frame's attack, unless it leaves no slack at the frame's prices, which hold
 * for the next state too. Open means that the frame must stop. A search below that was only too
 * narrow gives no, and sets `cut`. */
static enum reply try_attack(struct attack_search *search, int depth) {
    struct attack_frame *frame = search->frames[depth];
    const struct attack *attack = &frame->attack;
    wide slack = frame->slack - frame->dual.value[attack->skill];
    for (int at = 0; at < attack->length; at++)
        slack = wide_add(
            slack,
            frame->dual.relief[cell_of(search->cells, attack->skill, at, attack->targets[at])]);
    if (slack < 0 ||
        !time_allows(search, frame->spare, attack->skill, search->frames[depth + 1]->spare))
        return REPLY_NO;
    if (frame->width == 0)
        return REPLY_OPEN;
    wide before[MATCHING_MAX];
    for (int at = 0; at < attack->length; at++) {
        int target = attack->targets[at];
        assert(search->hp[target] > 0); /* only the living carry a chain */
        before[at] = search->hp[target];
        search->hp[target] = wide_max(
            0,
            before[at] - search->cells->dealt[cell_of(search->cells, attack->skill, at, target)]);
    }
    search->casts[attack->skill]--;
    int64_t steps = search->steps;
    enum reply reply = visit(search, depth + 1);
    search->casts[attack->skill]++;
    for (int at = 0; at < attack->length; at++)
        search->hp[attack->targets[at]] = before[at];
    if (search->steps != steps)
        frame->width--;
    if (reply != REPLY_OPEN)
        return reply;
    frame->cut = true;
    return search->steps > 0 ? REPLY_NO : REPLY_OPEN;
}

static bool is_advised(const struct dual_bound *dual, const struct attack *attack) {
    for (int i = 0; i < dual->advice_count; i++) {
        const struct attack *advised = &dual->advice[i].attack;
        if (advised->skill == attack->skill && advised->length == attack->length &&
            memcmp(advised->targets, attack->targets, (size_t)attack->length) == 0)
            return true;
    }
    return false;
}

/* Whether a chain may go on to this target. Of equal targets that it has not struck, only the first
 * is tried, since the others give the same states. */
static bool is_next_choice(const struct attack_search *search, int target, uint64_t struck) {
    for (int other = search->kind[target]; other < target; other++)
        if (!(struck >> other & 1) && search->kind[other] == search->kind[target] &&
            search->hp[other] == search->hp[target])
            return false;
    return search->hp[target] > 0 && !(struck >> target & 1);
}

/* Tries all attacks that go on from the first `at` hits of the frame's one, which leave `slack`.
 * The hits from position i on can add at most `most_relief[i]` to that. */
static enum reply try_chains(struct attack_search *search, int depth, int at, uint64_t struck,
                             wide slack, const wide *most_relief) {
    struct attack_frame *frame = search->frames[depth];
    struct attack *attack = &frame->attack;
    if (at == group_chain_length(search->group, attack->skill))
        return REPLY_NO;
    if (!budget_spend(&search->work->budget, TARGET_WORK * (int64_t)search->cells->targets))
        return REPLY_OPEN;
    enum reply reply = REPLY_NO;
    for (int target = 0; target < search->cells->targets && reply == REPLY_NO; target++) {
        int cell = cell_of(search->cells, attack->skill, at, target);
        if (!is_next_choice(search, target, struck))
            continue;
        wide next = wide_add(slack, frame->dual.relief[cell]);
        if (next < -most_relief[at + 1])
            continue;
        attack->targets[at] = (unsigned char)target;
        reply =
            try_chains(search, depth, at + 1, struck | UINT64_C(1) << target, next, most_relief);
        if (reply != REPLY_NO || next < 0 || search->cells->dealt[cell] == 0)
            continue;
        attack->length = at + 1;
        search->work->budget.spent += ATTACK_WORK;
        if (!is_advised(&frame->dual, attack))
            reply = try_attack(search, depth);
    }
    return reply;
}

static enum reply try_skill(struct attack_search *search, int depth, int skill) {
    struct attack_frame *frame = search->frames[depth];
    wide most_relief[MATCHING_MAX + 1] = {0};
    for (int at = group_chain_length(search->group, skill) - 1; at >= 0; at--)
        for (int target = 0; target < search->cells->targets; target++)
            if (search->hp[target] > 0)
                most_relief[at] =
                    wide_max(most_relief[at],
                             most_relief[at + 1] +
                                 frame->dual.relief[cell_of(search->cells, skill, at, target)]);
    frame->attack.skill = skill;
    return try_chains(search, depth, 0, 0, frame->slack - frame->dual.value[skill], most_relief);
}

static bool kills(const struct attack_search *search, const struct attack *attack) {
    for (int at = 0; at < attack->length; at++)
        if (search->cells->dealt[cell_of(search->cells, attack->skill, at, attack->targets[at])] >=
            search->hp[attack->targets[at]])
            return true;
    return false;
}

/* Tries the advised attacks. Those that kill come last, as the others may need their targets. */
static enum reply try_advice(struct attack_search *search, int depth) {
    struct attack_frame *frame = search->frames[depth];
    int count = frame->dual.advice_count;
    enum reply reply = REPLY_NO;
    for (int i = 0; i < 2 * count && reply == REPLY_NO; i++) {
        frame->attack = frame->dual.advice[i % count].attack;
        if (kills(search, &frame->attack) == (i >= count))
            reply = try_attack(search, depth);
    }
    return reply;
}

static bool all_zero(const wide *values, int count) {
    for (int i = 0; i < count; i++)
        if (values[i] != 0)
            return false;
    return true;
}

static enum reply visit(struct attack_search *search, int depth) {
    const struct cells *cells = search->cells;
    struct attack_frame *frame = search->frames[depth];
    search->length = depth;
    if (all_zero(search->hp, cells->targets))
        return REPLY_YES;
    if (all_zero(search->casts, cells->skills) ||
        nogoods_rule_out(&search->failures, search->hp, frame->spare))
        return REPLY_NO;
    if (depth < DEPTH_MAX && !search->frames[depth + 1])
        search->frames[depth + 1] = ARENA_TRY(search->work->scratch, struct attack_frame, 1);
    if (depth == DEPTH_MAX || !search->frames[depth + 1] ||
        !budget_spend(&search->work->budget, STATE_WORK))
        search->steps = 0;
    if (--search->steps < 0)
        return REPLY_OPEN;
    lagrangian_solve(search->lp, search->hp, search->casts, false, &frame->dual);
    frame->slack = dual_bound_slack(&frame->dual, search->casts, cells->skills);
    frame->width = search->width;
    frame->cut = false;
    enum reply reply = frame->slack < 0 ? REPLY_NO : try_advice(search, depth);
    for (int skill = 0; skill < cells->skills && reply == REPLY_NO && frame->slack >= 0; skill++)
        if (search->casts[skill] > 0)
            reply = try_skill(search, depth, skill);
    if (reply != REPLY_NO)
        return reply;
    if (frame->cut)
        return REPLY_OPEN;
    nogoods_add(&search->failures, search->hp, frame->spare);
    return REPLY_NO;
}

enum reply attack_search_find(struct attack_search *search, const wide *hp, const wide *casts,
                              wide deadline, int64_t steps) {
    memcpy(search->hp, hp, (size_t)search->cells->targets * sizeof *hp);
    for (int skill = 0; skill < search->cells->skills; skill++) {
        search->casts[skill] = casts[skill];
        search->frames[0]->spare[skill] = casts[skill] > 0 ? deadline : 0;
    }
    search->steps = steps;
    search->width = WIDTH_MIN + steps / STEPS_PER_WIDTH;
    return visit(search, 0);
}

void attack_add(const struct target_group *group, struct work *work, struct plan *plan,
                const struct attack *attack, wide times) {
    int targets[MATCHING_MAX];
    for (int at = 0; at < attack->length; at++)
        targets[at] = attack->targets[at];
    plan_add_step(work->keep, plan, group->surrogate.skills[attack->skill].id, targets,
                  attack->length, times);
}

void attack_search_add_plan(const struct attack_search *search, struct plan *plan) {
    for (int depth = 0; depth < search->length; depth++)
        attack_add(search->group, search->work, plan, &search->frames[depth]->attack, 1);
}
