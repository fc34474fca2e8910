#include "solve/special/single/state_space.h"

const int64_t space_start[STATE_WIDTH_MAX] = {0};

static bool needs_tally(const struct single *single, const struct single_skill *skill, wide ticks) {
    if (skill->cost.step > 0 || skill->uses == NO_LIMIT)
        return skill->cost.step > 0;
    bool pool_stops_it = skill->cost.first > 0 && skill->uses >= single->pool / skill->cost.first;
    return !pool_stops_it && skill->uses <= wide_div(ticks, skill->cooldown);
}

bool space_open(struct state_space *space, const struct single *single, wide ticks) {
    bool has_pool = single->pool != NO_LIMIT;
    if (single->skill_count > SPACE_SKILLS_MAX || (has_pool && single->pool > SPACE_AMOUNT_MAX))
        return false;
    space->single = single;
    space->count = space->width = single->skill_count;
    space->pool = has_pool ? (int64_t)single->pool : 0;
    wide never = wide_add(ticks, 1);
    for (int i = 0; i < space->count; i++) {
        const struct single_skill *skill = &single->skills[i];
        wide damage = wide_min(skill->damage, single->hp);
        wide cooldown = wide_min(skill->cooldown, never);
        if (damage > SPACE_AMOUNT_MAX || cooldown > SPACE_TICKS_MAX)
            return false;
        space->skills[i] = (struct space_skill){.damage = (int64_t)damage,
                                                .cast = (int64_t)wide_min(skill->cast, never),
                                                .cooldown = (int64_t)cooldown,
                                                .uses = (int64_t)wide_min(skill->uses, INT64_MAX),
                                                .cost = (int64_t)skill->cost.first,
                                                .free = cost_next(skill->cost, 1) == 0};
        if (needs_tally(single, skill, ticks))
            space->skills[i].tally = space->width++;
    }
    space->spent = has_pool ? space->width++ : 0;
    return true;
}

static wide next_cost(const struct state_space *space, const int64_t *state, int skill) {
    int tally = space->skills[skill].tally;
    return tally ? cost_next(space->single->skills[skill].cost, state[tally])
                 : space->skills[skill].cost;
}

static bool can_cast(const struct state_space *space, const int64_t *state, int skill) {
    const struct space_skill *own = &space->skills[skill];
    if (own->tally && state[own->tally] >= own->uses)
        return false;
    return own->free || next_cost(space, state, skill) <= space->pool - state[space->spent];
}

/* If a free skill can end before another starts, casting it first delays nothing: its next cast is
 * only brought forward, or one is added. A skill with a cost might leave too little for later. */
uint64_t space_options(const struct state_space *space, const int64_t *state) {
    uint64_t options = 0;
    int64_t first_end = INT64_MAX;
    for (int i = 0; i < space->count; i++) {
        int64_t end = state[i] + space->skills[i].cast;
        if (end < first_end && space->skills[i].free && can_cast(space, state, i)) {
            first_end = end;
            options = UINT64_C(1) << i;
        }
    }
    for (int i = 0; i < space->count; i++)
        if (state[i] < first_end && can_cast(space, state, i))
            options |= UINT64_C(1) << i;
    return options;
}

/* Not cast_in_a_row: a state counts its waits from now, so that states at different times can be
 * equal. */
int64_t space_cast(const struct state_space *space, const int64_t *state, int skill,
                   int64_t *next) {
    const struct space_skill *own = &space->skills[skill];
    int64_t ticks = state[skill] + own->cast;
    for (int i = 0; i < space->count; i++)
        next[i] = state[i] > ticks ? state[i] - ticks : 0;
    next[skill] = own->cooldown - own->cast;
    for (int i = space->count; i < space->width; i++)
        next[i] = state[i];
    if (own->tally)
        next[own->tally]++;
    if (!own->free)
        next[space->spent] += (int64_t)next_cost(space, state, skill);
    return ticks;
}
