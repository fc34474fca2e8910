#include "rules/duel/sample.h"

#include <math.h>
#include <stdlib.h>

enum {
    SAMPLE_STEPS = 2000000, /* about half a second */
    STEPS_PER_FIGHT = 1000, /* so that a small sample is also a quick one */
    CUT_SHORT_LOG_STEPS = 40,
};

static int compare_decimals(const void *a, const void *b) {
    decimal left = *(const decimal *)a;
    decimal right = *(const decimal *)b;
    return (left > right) - (left < right);
}

/* Sorts the values. A bin is a multiple of their common step, so that none is empty by its place
 * alone. */
static struct spread spread_of(decimal *values, int count) {
    if (count == 0)
        return (struct spread){0};
    qsort(values, (size_t)count, sizeof *values, compare_decimals);
    int tenth = (count - 1) / 10;
    struct spread spread = {.least = values[0],
                            .low = values[tenth],
                            .median = values[(count - 1) / 2],
                            .high = values[count - 1 - tenth],
                            .most = values[count - 1]};
    decimal step = 0;
    decimal sum = 0;
    for (int i = 0; i < count; i++) {
        step = wide_gcd(values[i] - spread.least, step);
        sum += values[i];
    }
    if (step == 0)
        step = DECIMAL_ONE;
    spread.mean = decimal_to_double(sum) / count;
    spread.bin_width = ((spread.most - spread.least) / step / SPREAD_BINS_MAX + 1) * step;
    spread.bin_count = (int)((spread.most - spread.least) / spread.bin_width) + 1;
    double squares = 0;
    for (int i = 0; i < count; i++) {
        double gap = decimal_to_double(values[i]) - spread.mean;
        squares += gap * gap;
        spread.bins[wide_div(values[i] - spread.least, spread.bin_width)]++;
    }
    spread.deviation = spread.most > spread.least ? sqrt(squares / (count - 1)) : 0;
    return spread;
}

/* Writes the times of the fights with this ending, and returns their number. */
static int gather_times(const struct fight_sample *sample, enum ending ending, decimal *times) {
    int count = 0;
    for (int i = 0; i < sample->fights; i++)
        if (sample->ends[i].ending == ending)
            times[count++] = sample->ends[i].time;
    return count;
}

static int typical_of(const struct fight_sample *sample, decimal *room) {
    enum ending commonest = ENDING_WIN;
    for (enum ending ending = ENDING_WIN; ending <= ENDING_ILLEGAL; ending++)
        if (sample->endings[ending] > sample->endings[commonest])
            commonest = ending;
    decimal median = commonest == ENDING_WIN
                         ? sample->time.median
                         : spread_of(room, gather_times(sample, commonest, room)).median;
    int number = 0;
    while (sample->ends[number].ending != commonest || sample->ends[number].time != median)
        number++;
    return number;
}

static void summarise(struct arena *arena, struct fight_sample *sample) {
    struct arena_mark mark = arena_mark(arena);
    decimal *values = ARENA_NEW(arena, decimal, sample->fights);
    int with_hp = 0;
    for (int i = 0; i < sample->fights; i++) {
        const struct bout_end *end = &sample->ends[i];
        sample->endings[end->ending]++;
        if (end->ending == ENDING_WIN && end->hp[SIDE_PLAYER] != NO_LIMIT)
            values[with_hp++] = end->hp[SIDE_PLAYER];
    }
    sample->wins = sample->endings[ENDING_WIN];
    sample->hp_left = spread_of(values, with_hp);
    sample->time = spread_of(values, gather_times(sample, ENDING_WIN, values));
    sample->typical = typical_of(sample, values);
    arena_release(arena, mark);
}

static const double *mean_casts(struct arena *arena, const struct bout *bout, enum side side,
                                int played) {
    int count = scenario_fighter(bout->fight.scenario, side)->skill_count;
    double *means = ARENA_NEW(arena, double, count);
    for (int i = 0; i < count; i++)
        means[i] = (double)bout->casts[side][i] / played;
    return means;
}

struct fight_sample sample_fights(struct arena *arena, const struct scenario *scenario,
                                  const struct strategy *strategy, int fights) {
    struct bout bout = bout_new(arena, scenario);
    struct bout_end *ends = ARENA_NEW(arena, struct bout_end, fights);
    wide steps_left = wide_min(SAMPLE_STEPS, wide_mul(STEPS_PER_FIGHT, fights));
    int played = 0;
    do {
        ends[played] = bout_play(&bout, strategy, played);
        steps_left -= bout.steps;
        played++;
    } while (played < fights && bout.has_drawn && bout.ending != ENDING_ILLEGAL &&
             (steps_left > 0 || played < SAMPLE_FIGHTS_MIN));
    struct fight_sample sample = {.fights = played, .ends = ends, .is_certain = !bout.has_drawn};
    while (sample.is_certain && sample.fights < fights)
        ends[sample.fights++] = ends[0];
    for (enum side side = SIDE_PLAYER; side <= SIDE_ENEMY; side++)
        sample.casts[side] = mean_casts(arena, &bout, side, played);
    summarise(arena, &sample);
    return sample;
}

/* A first play finds the ending, and how much room the events need. */
static struct bout_log log_of(struct arena *arena, const struct scenario *scenario,
                              const struct strategy *strategy, int number, bool keeps_events) {
    struct bout bout = bout_new(arena, scenario);
    struct bout_log log = {0};
    struct arena_mark mark = arena_mark(arena);
    bout.log = &log;
    if (bout_play(&bout, strategy, number).ending == ENDING_CUT_SHORT)
        bout.step_limit = CUT_SHORT_LOG_STEPS;
    arena_release(arena, mark);
    log = (struct bout_log){
        .events = keeps_events ? ARENA_NEW(arena, struct bout_event, log.event_count) : NULL};
    log.end = bout_play(&bout, strategy, number);
    log.plan = plan_fold(arena, &log.plan);
    return log;
}

struct bout_log sample_log(struct arena *arena, const struct scenario *scenario,
                           const struct strategy *strategy, int number) {
    return log_of(arena, scenario, strategy, number, true);
}

struct plan sample_plan(struct arena *arena, const struct scenario *scenario,
                        const struct strategy *strategy, int number) {
    return log_of(arena, scenario, strategy, number, false).plan;
}

struct bout_log sample_typical_log(struct arena *arena, const struct scenario *scenario,
                                   const struct strategy *strategy) {
    struct arena_mark mark = arena_mark(arena);
    int typical = sample_fights(arena, scenario, strategy, SAMPLE_CHECKED_FIGHTS).typical;
    arena_release(arena, mark);
    return sample_log(arena, scenario, strategy, typical);
}
