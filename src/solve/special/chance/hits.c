/* A layer is the greatest common divisor of the hits, unless a pass asks for a coarser unit.
 * Each skill's results are split into runs that are evenly spaced and equally likely. A run then
 * costs a pass one sliding sum, however wide the roll. */
#include "solve/special/chance/hits.h"

#include "solve/common/arithmetic.h"

#include <assert.h>
#include <math.h>

enum { WORK_PER_TOTAL = 25 };

/* The results of one skill that are critical, or those that are not. */
struct half {
    const struct scenario *scenario;
    int skill;
    decimal factor;
    wide share;       /* the chance of all together, in parts of CHANCE_ONE squared */
    wide chance;      /* the same in parts of CERTAIN, rounded down */
    int64_t totals;   /* 0 if that is 0 */
    const wide *dice; /* per total, its share of the chance; NULL if all are alike */
};

static const wide *roll_dice(struct arena *arena, struct dice dice) {
    int64_t totals = dice.highest + 1;
    wide *shares = ARENA_ZERO(arena, wide, totals);
    wide *sums = ARENA_ZERO(arena, wide, totals + 1);
    shares[0] = CERTAIN;
    for (int die = 0; die < dice.count; die++) {
        int sides = dice.sides[die];
        for (int64_t total = 0; total < totals; total++)
            sums[total + 1] = sums[total] + shares[total];
        for (int64_t total = 0; total < totals; total++)
            shares[total] =
                (sums[total + 1] - sums[total + 1 > sides ? total + 1 - sides : 0]) / sides;
    }
    return shares;
}

static struct half half_of(const struct scenario *scenario, int skill, bool critical,
                           struct work *work) {
    const struct extras *extras = &scenario->player.extras[skill];
    wide share = extras->accuracy * (critical ? extras->crit : CHANCE_ONE - extras->crit);
    struct half half = {scenario,
                        skill,
                        critical ? extras->crit_damage : DECIMAL_ONE,
                        share,
                        scale(CERTAIN, share, CHANCE_ONE * CHANCE_ONE).whole,
                        share > 0 ? extras->dice.highest + 1 : 0,
                        NULL};
    if (half.totals > 0 && extras->dice.count > 1) {
        half.dice = roll_dice(work->scratch, extras->dice);
        budget_spend(&work->budget, WORK_PER_TOTAL * half.totals * extras->dice.count);
    }
    return half;
}

static wide hit_of(const struct half *half, int64_t total) {
    const struct scenario *scenario = half->scenario;
    wide damage =
        wide_mul(scenario->player.skills[half->skill].hits[0] + total * DECIMAL_ONE, half->factor);
    return wide_min(damage, wide_max(damage - scenario->targets[0].armor * DECIMAL_ONE,
                                     scenario->chip * DECIMAL_ONE));
}

/* Bounds rest on the means, so this gives back what rounding may have taken from a tiny chance. */
static double chance_at_most(const struct half *half, int64_t total) {
    double all = (double)half->share / (double)(CHANCE_ONE * CHANCE_ONE);
    if (!half->dice)
        return all / (double)half->totals;
    int lost = half->scenario->player.extras[half->skill].dice.count;
    return all * (double)(half->dice[total] + lost) / (double)CERTAIN;
}

/* Adds the totals from `first` to `last`. A hit never falls as its total rises, and never rises
 * faster than the roll, so the two ends show whether those between are evenly spaced. A range has
 * at most four such stretches, which halving finds. */
static void survey_totals(const struct half *half, int64_t first, int64_t last,
                          struct hit_survey *survey, struct hit_summary *summary) {
    wide low = hit_of(half, first);
    wide high = hit_of(half, last);
    bool is_even =
        high == low || high - low == wide_mul((last - first) * DECIMAL_ONE, half->factor);
    bool kills_in_part = low < survey->hp && high >= survey->hp;
    if (first < last && (half->dice || !is_even || kills_in_part)) {
        int64_t middle = first + (last - first) / 2;
        survey_totals(half, first, middle, survey, summary);
        survey_totals(half, middle + 1, last, survey, summary);
        return;
    }
    double chance = chance_at_most(half, first) * (double)(last - first + 1);
    double mean = ((double)low + (double)high) / 2;
    summary->mean += chance * mean;
    summary->capped_mean += chance * (low < survey->hp ? mean : (double)survey->hp);
    summary->least = wide_min(summary->least, wide_min(low, survey->hp));
    summary->most = wide_max(summary->most, wide_min(high, survey->hp));
    if (low < survey->hp) {
        wide spacing = high > low ? DECIMAL_ONE * half->factor : 0;
        survey->unit = wide_gcd(low, wide_gcd(spacing, survey->unit));
    }
}

struct hit_survey hits_survey(const struct scenario *scenario, struct work *work) {
    const struct target *target = scenario->targets;
    struct hit_survey survey = {
        .hp = wide_div_up(target->hp * DECIMAL_ONE * DECIMAL_ONE, DECIMAL_ONE - target->resist),
        .weakest = INFINITY,
        .skills = ARENA_NEW(work->scratch, struct hit_summary, scenario->player.skill_count)};
    struct arena_mark mark = arena_mark(work->scratch);
    for (int skill = 0; skill < scenario->player.skill_count; skill++) {
        struct hit_summary *summary = &survey.skills[skill];
        if (!budget_spend_or_fall_back(&work->budget, WORK_PER_TOTAL))
            return (struct hit_survey){.is_cut_short = true};
        *summary = (struct hit_summary){
            .least = scenario->player.extras[skill].accuracy < CHANCE_ONE ? 0 : NO_LIMIT};
        for (int critical = 0; critical < 2 && scenario->player.skills[skill].uses > 0 &&
                               scenario->player.skills[skill].cost <= scenario->player.mana;
             critical++) {
            struct half half = half_of(scenario, skill, critical, work);
            if (half.totals > 0)
                survey_totals(&half, 0, half.totals - 1, &survey, summary);
            arena_release(work->scratch, mark);
        }
        survey.most = wide_max(survey.most, summary->most);
        if (summary->most > 0)
            survey.weakest = fmin(survey.weakest, summary->capped_mean);
    }
    if (survey.unit == 0)
        survey.unit = survey.hp;
    return survey;
}

static void add_hit(struct hit_spread *spread, int hit, wide chance) {
    if (hit == 0)
        return;
    if (spread->least == 0 || hit < spread->least)
        spread->least = hit;
    if (hit > spread->most)
        spread->most = hit;
    spread->hit_chance += chance;
    spread->mean += chance * hit;
    if (spread->run_count > 0) {
        struct layer_run *last = &spread->runs[spread->run_count - 1];
        int gap = hit - last->first - (last->count - 1) * last->stride;
        if (last->chance == chance && gap > 0 &&
            (last->count == 1 ? gap <= 4096 : gap == last->stride)) {
            last->stride = gap;
            last->count++;
            return;
        }
    }
    spread->runs[spread->run_count++] = (struct layer_run){hit, 1, 1, .chance = chance};
}

static void add_half(const struct half *half, const struct hit_table *table, wide hp,
                     bool rounds_up, struct hit_spread *spread) {
    wide each = half->totals > 0 ? half->chance / half->totals : 0;
    wide chance = 0;
    wide layers = 0;
    for (int64_t total = 0; total < half->totals; total++) {
        wide hit = hit_of(half, total);
        wide next = hit >= hp ? table->layers
                              : wide_div(hit + (rounds_up ? table->unit - 1 : 0), table->unit);
        assert(next <= HIT_LAYERS_MAX);
        if (next != layers) {
            add_hit(spread, (int)layers, chance);
            layers = next;
            chance = 0;
        }
        chance += half->dice ? scale(half->chance, half->dice[total], CERTAIN).whole : each;
    }
    add_hit(spread, (int)layers, chance);
}

static uint64_t weight_of(wide chance) {
    return (uint64_t)wide_min(chance >> 32, UINT64_MAX);
}

/* `slack` is the most that the chances have lost to rounding. */
static void finish(struct hit_spread *spread, wide slack, struct hit_table *table) {
    spread->miss = weight_of(wide_max(0, CERTAIN - spread->hit_chance - slack));
    spread->mean >>= 16;
    spread->mean_error = (slack * spread->most >> 16) + 2;
    for (struct layer_run *run = spread->runs; run < spread->runs + spread->run_count; run++) {
        run->weight = weight_of(run->chance);
        run->weight_if_hit =
            weight_of(scale(run->chance, CERTAIN, spread->hit_chance + slack).whole);
        spread->strides += run->count > 1 ? run->stride : 0;
        if (run->count > table->longest_run)
            table->longest_run = run->count;
    }
    if (spread->run_count > table->most_runs)
        table->most_runs = spread->run_count;
    if (spread->most > table->most)
        table->most = spread->most;
}

bool hits_in_layers(const struct scenario *scenario, const struct hit_survey *survey, wide unit,
                    bool rounds_up, struct work *work, struct hit_table *table) {
    *table = (struct hit_table){
        unit, wide_div_up(survey->hp, unit), unit != survey->unit,
        .spreads = ARENA_ZERO(work->scratch, struct hit_spread, scenario->player.skill_count)};
    for (int skill = 0; skill < scenario->player.skill_count; skill++) {
        struct hit_spread *spread = &table->spreads[skill];
        if (survey->skills[skill].most == 0)
            continue;
        struct half halves[] = {half_of(scenario, skill, false, work),
                                half_of(scenario, skill, true, work)};
        int64_t totals = halves[0].totals + halves[1].totals;
        spread->runs = ARENA_TRY(work->scratch, struct layer_run,
                                 wide_min(totals, 2 * (survey->skills[skill].most / unit + 2)));
        /* A wide range may outlast a slice, and its table still gives a first policy. */
        budget_spend(&work->budget, WORK_PER_TOTAL * totals);
        if (!spread->runs || budget_over(&work->budget))
            return false;
        for (int i = 0; i < 2; i++)
            add_half(&halves[i], table, survey->hp, rounds_up, spread);
        finish(spread, (wide)(totals + 2) * (scenario->player.extras[skill].dice.count + 1), table);
    }
    return true;
}

/* Returns the chance of damage, rounded up. */
static wide list_half(const struct half *half, const struct hit_survey *survey,
                      struct hit_list *list) {
    wide hurts = 0;
    for (int64_t total = 0; total < half->totals; total++) {
        wide hit = wide_min(hit_of(half, total), survey->hp);
        if (hit == 0)
            continue;
        wide chance = half->dice ? scale(half->chance, half->dice[total], CERTAIN).whole
                                 : half->chance / half->totals;
        list->items[list->count++] =
            (struct listed_hit){half->skill, wide_div_up(hit, survey->unit), weight_of(chance)};
        hurts += chance + half->scenario->player.extras[half->skill].dice.count + 2;
    }
    return hurts;
}

bool hits_list(const struct scenario *scenario, const struct hit_survey *survey, int most,
               struct work *work, struct hit_list *list) {
    const struct fighter *player = &scenario->player;
    wide count = 0;
    for (int skill = 0; skill < player->skill_count; skill++)
        if (survey->skills[skill].most > 0)
            count += (1 + (player->extras[skill].crit > 0)) *
                     ((wide)player->extras[skill].dice.highest + 1);
    if (count > most)
        return false;
    *list = (struct hit_list){ARENA_NEW(work->scratch, struct listed_hit, count),
                              .misses = ARENA_ZERO(work->scratch, uint64_t, player->skill_count)};
    for (int skill = 0; skill < player->skill_count; skill++) {
        if (survey->skills[skill].most == 0)
            continue;
        wide hurts = 0;
        for (int critical = 0; critical < 2; critical++) {
            struct half half = half_of(scenario, skill, critical, work);
            hurts += list_half(&half, survey, list);
        }
        list->misses[skill] = weight_of(wide_max(0, CERTAIN - hurts));
        list->has_misses |= list->misses[skill] > 0;
    }
    return true;
}
