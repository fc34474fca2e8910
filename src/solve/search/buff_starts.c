#include "solve/search/buff_starts.h"

/* Regen and autos go by the clock, so a wait can always gain by them. A kit with `below` is left
 * out because the bound lets such a skill start only from a given time, which a sooner plan may
 * miss. */
bool buff_starts_are_settled(const struct instance *instance, const struct state *state,
                             int64_t start, int64_t horizon) {
    const struct instance_fighter *player = &instance->player;
    const int64_t *timers = state->player.timers;
    if (player->swing > 0 || player->regen_tick > 0 || timers[GCD_TIMER] > start)
        return false;
    for (const struct instance_skill *skill = player->skills;
         skill < player->skills + player->count; skill++) {
        int64_t full = skill->timer == NONE ? 0 : timers[skill->timer];
        if (skill->opens_at > 0 || (full > start && full - skill->reserve <= horizon) ||
            (skill->dot != NONE && state_dots(instance, state)[skill->dot].last > start))
            return false;
    }
    return true;
}

/* The place of the first learned start that comes after the cast. */
static int place_after(const struct buff_starts *starts, struct timed_cast cast) {
    int low = 0;
    for (int high = starts->learned.count; low < high;) {
        int middle = (low + high) / 2;
        struct timed_cast other = starts->learned.casts[middle];
        if (other.skill < cast.skill || (other.skill == cast.skill && other.start <= cast.start))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

int64_t buff_starts_next(const struct buff_starts *starts, int skill, int64_t start) {
    const struct instance_fighter *player = &starts->instance->player;
    const struct instance_skill *spec = &player->skills[skill];
    int64_t next = NEVER;
    int place = place_after(starts, (struct timed_cast){skill, start});
    if (place < starts->learned.count && starts->learned.casts[place].skill == skill)
        next = starts->learned.casts[place].start;
    if (player->swing == 0 || !instance_boosts(starts->instance, spec->buff, player->count))
        return next;
    int64_t end = start + spec->cast + spec->duration;
    return time_min(next, start + player->swing - end % player->swing);
}

void buff_starts_want(struct buff_starts *starts, struct timed_cast cast, wide merit) {
    struct wanted_start *least = starts->wanted;
    for (int i = 0; i < starts->wanted_count; i++) {
        struct wanted_start *wanted = &starts->wanted[i];
        if (wanted->cast.skill == cast.skill && wanted->cast.start == cast.start) {
            wanted->merit = wide_max(wanted->merit, merit);
            return;
        }
        if (wanted->merit < least->merit)
            least = wanted;
    }
    if (starts->wanted_count < WANTED_MAX)
        starts->wanted[starts->wanted_count++] = (struct wanted_start){cast, merit};
    else if (merit > least->merit)
        *least = (struct wanted_start){cast, merit};
}

static void learn(struct buff_starts *starts, struct arena *arena, struct timed_cast cast) {
    struct schedule *learned = &starts->learned;
    int place = place_after(starts, cast);
    schedule_append(arena, learned, cast);
    for (int i = learned->count - 1; i > place; i--)
        learned->casts[i] = learned->casts[i - 1];
    learned->casts[place] = cast;
}

wide buff_starts_learn(struct buff_starts *starts, struct arena *arena, wide merit) {
    wide best = merit;
    for (int i = 0; i < starts->wanted_count; i++)
        if (starts->wanted[i].merit > merit) {
            learn(starts, arena, starts->wanted[i].cast);
            best = wide_max(best, starts->wanted[i].merit);
        }
    starts->wanted_count = 0;
    return best;
}

/* Takes a cast, and any wait for the GCD before it, off the duration. Below 0, all is alike. */
static void run_clock(struct buff_clock *clock, const struct instance_skill *skill) {
    if (skill->gcd > 0) {
        clock->left = time_min(clock->left, clock->left_after_gcd);
        clock->left_after_gcd = time_max(-1, clock->left - skill->gcd);
    }
    clock->left = time_max(-1, clock->left - skill->cast);
}

static bool gains_by(const struct instance *instance, int buff, int skill) {
    return instance_boosts(instance, buff, skill) &&
           (instance->player.skills[skill].dot != NONE ||
            instance_best_hit(instance, skill, false) > 0);
}

void buff_clocks_cast(const struct instance *instance, struct state *state,
                      struct buff_clock *clocks, struct timed_cast cast, int64_t latest,
                      struct timed_cast *lacking) {
    const struct instance_fighter *player = &instance->player;
    const struct instance_skill *skill = &player->skills[cast.skill];
    int64_t *ends = state->player.timers + player->first_buff;
    int64_t lands = cast.start + skill->cast;
    for (int buff = 0; buff < player->buff_count; buff++) {
        struct buff_clock *clock = &clocks[buff];
        if (ends[buff] < state->time)
            continue;
        run_clock(clock, skill);
        if (clock->left < 0)
            ends[buff] = clock->sure_end;
        if (lands > clock->sure_end && lands <= ends[buff] &&
            gains_by(instance, buff, cast.skill)) {
            const struct instance_skill *giver = &player->skills[player->buffs[buff]];
            *lacking =
                (struct timed_cast){player->buffs[buff], lands - giver->duration - giver->cast};
        }
    }
    state_cast(instance, state, cast.skill, cast.start);
    if (skill->buff == NONE)
        return;
    clocks[skill->buff] = (struct buff_clock){ends[skill->buff], skill->duration,
                                              skill->duration + skill->cast - skill_busy(skill)};
    ends[skill->buff] += latest - cast.start;
}

/* More of a duration than there is time for is of no use. */
void buff_clocks_measure(const struct instance *instance, const struct state *state,
                         const struct buff_clock *clocks, int64_t horizon, int64_t *measures) {
    const int64_t *timers = state->player.timers;
    for (int buff = 0; buff < instance->player.buff_count; buff++) {
        int64_t end = time_min(timers[instance->player.first_buff + buff], horizon);
        int64_t left = time_min(clocks[buff].left, end - state->time);
        int64_t after_gcd = time_min(clocks[buff].left_after_gcd, end - timers[GCD_TIMER]);
        *measures++ = -time_max(-1, left);
        *measures++ = -time_max(-1, time_min(left, after_gcd));
    }
}
