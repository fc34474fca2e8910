/* One sweep of Tukey's median polish, on ratios: an answer should be about its enemy's median times
 * its kit's usual ratio to that. Answers of 0 have no ratio, and are left out. It is done in
 * interval arithmetic, so that a finding holds wherever in their gaps the answers lie. */
#include "view/page/outliers.h"

#include <math.h>
#include <stdlib.h>

/* The fewest values whose median means something, and the most matchups named. */
enum { SAMPLE_MIN = 3, MATCHUPS_MAX = 3 };

/* By what factor an enemy or a matchup must be off. */
static const double ENEMY_FACTOR = 4, MATCHUP_FACTOR = 2;

/* Both ends are above 0, or else both are 0, for none. */
struct extent {
    double low, high;
};

struct room {
    struct extent ratios[MATCHUPS_CELLS_MAX]; /* per enemy or cell */
    struct extent sample[MATCHUPS_CELLS_MAX];
};

static struct extent extent_of(const struct matchups_cell *cell) {
    struct answer answer = cell->answer;
    if (answer.status == STATUS_UNKNOWN)
        return (struct extent){1, (double)DECIMAL_TOTAL_MAX};
    double high = (double)wide_max(answer.value, answer.bound);
    return (struct extent){fmax((double)wide_min(answer.value, answer.bound), high > 0), high};
}

static struct extent quotient(struct extent a, struct extent b) {
    return b.low > 0 ? (struct extent){a.low / b.high, a.high / b.low} : (struct extent){0};
}

static double median_of_values(struct matchups *matchups, int count) {
    matchups_sort_values(matchups, count);
    return (matchups->values[(count - 1) / 2] + matchups->values[count / 2]) / 2;
}

/* Of those in the sample that are not none; none if they are fewer than `least`. */
static struct extent median(struct matchups *matchups, const struct extent *sample, int size,
                            int least) {
    double ends[2];
    for (int end = 0; end < 2; end++) {
        int count = 0;
        for (int i = 0; i < size; i++)
            if (sample[i].low > 0)
                matchups->values[count++] = end == 0 ? sample[i].low : sample[i].high;
        ends[end] = count < least ? 0 : median_of_values(matchups, count);
    }
    return (struct extent){ends[0], ends[1]};
}

static struct extent enemy_median(struct matchups *matchups, struct room *room,
                                  const struct matchups_enemy *enemy, int least) {
    for (int i = 0; i < enemy->count; i++)
        room->sample[i] = extent_of(&matchups->cells[enemy->first + i]);
    return median(matchups, room->sample, enemy->count, least);
}

/* The factor by which a ratio is sure to be off 1; at most 1 if it may be 1. */
static double distance(struct extent ratio) {
    return ratio.low > 0 ? fmax(ratio.low, 1 / ratio.high) : 0;
}

static int furthest(const struct extent *ratios, int count) {
    int index = 0;
    for (int i = 1; i < count; i++)
        if (distance(ratios[i]) > distance(ratios[index]))
            index = i;
    return index;
}

static void add_factor(struct text *page, struct extent ratio) {
    double factor = fmin(distance(ratio), 1e15);
    decimal step = factor < 10 ? DECIMAL_ONE / 10 : DECIMAL_ONE;
    double steps = factor * (double)DECIMAL_ONE / (double)step;
    bool is_open = ratio.low < ratio.high;
    if (is_open)
        text_add(page, ratio.low > 1 ? "at least " : "at most ");
    text_printf(page, ratio.low > 1 ? "%s times" : "1/%s of",
                show((decimal)(is_open ? floor(steps) : round(steps)) * step).text);
}

static void add_enemy(struct text *page, struct matchups *matchups, struct room *room) {
    struct extent *ratios = room->ratios;
    for (int i = 0; i < matchups->enemy_count; i++)
        ratios[i] = enemy_median(matchups, room, &matchups->enemies[i], 1);
    struct extent typical = median(matchups, ratios, matchups->enemy_count, SAMPLE_MIN + 1);
    for (int i = 0; i < matchups->enemy_count; i++)
        ratios[i] = quotient(ratios[i], typical);
    int outlier = furthest(ratios, matchups->enemy_count);
    const struct matchups_enemy *enemy = &matchups->enemies[outlier];
    if (distance(ratios[outlier]) < ENEMY_FACTOR || enemy->best < 0)
        return;
    text_add(page, "<li><b>");
    text_add_span(page, matchups_name(matchups, enemy->name));
    text_add(page, "</b> stands out, with ");
    add_factor(page, ratios[outlier]);
    text_add(page, " the median enemy's ");
    text_add_span(
        page,
        matchups_name(matchups, matchups->measures[matchups->cells[enemy->best].answer.kind]));
    text_add(page, ".\n");
}

/* Gives each cell its answer over the one that its enemy and kit suggest, or none. */
static void polish(struct matchups *matchups, struct room *room) {
    struct extent *ratios = room->ratios;
    for (int i = 0; i < matchups->enemy_count; i++) {
        const struct matchups_enemy *enemy = &matchups->enemies[i];
        struct extent typical = enemy_median(matchups, room, enemy, SAMPLE_MIN);
        for (int cell = enemy->first; cell < enemy->first + enemy->count; cell++)
            ratios[cell] = quotient(extent_of(&matchups->cells[cell]), typical);
    }
    for (int kit = 0; kit < matchups->kit_count; kit++) {
        int count = 0;
        for (int i = 0; i < matchups->cell_count; i++)
            if (matchups->cells[i].kit == kit)
                room->sample[count++] = ratios[i];
        struct extent typical = median(matchups, room->sample, count, SAMPLE_MIN);
        for (int i = 0; i < matchups->cell_count; i++)
            if (matchups->cells[i].kit == kit)
                ratios[i] = quotient(ratios[i], typical);
    }
}

static void add_matchups(struct text *page, struct matchups *matchups, struct room *room) {
    polish(matchups, room);
    for (int named = 0; named < MATCHUPS_MAX; named++) {
        int outlier = furthest(room->ratios, matchups->cell_count);
        if (distance(room->ratios[outlier]) < MATCHUP_FACTOR)
            return;
        const struct matchups_cell *cell = &matchups->cells[outlier];
        text_add(page, "<li><b>");
        matchups_add_title(page, matchups, cell);
        text_add(page, "</b> is an outlier: ");
        answer_add_short(page, cell->answer);
        text_add_char(page, ' ');
        text_add_span(page, matchups_name(matchups, matchups->measures[cell->answer.kind]));
        text_add(page, answer_is_open(cell->answer) ? " (not proven), which is " : ", which is ");
        add_factor(page, room->ratios[outlier]);
        text_add(page, " what their other fights suggest.\n");
        room->ratios[outlier] = (struct extent){0};
    }
}

void outliers_write(struct text *page, struct matchups *matchups) {
    /* Answers of different kinds cannot be compared. */
    if ((matchups->kinds & (matchups->kinds - 1)) != 0)
        return;
    struct room *room = calloc(1, sizeof *room);
    page->failed |= !room;
    if (room)
        add_enemy(page, matchups, room);
    if (room && matchups_compares(matchups))
        add_matchups(page, matchups, room);
    free(room);
}
