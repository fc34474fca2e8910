#include "view/page/matchups.h"

#include <math.h>
#include <stdlib.h>

static struct matchups_name keep_name(struct matchups *matchups, struct span name) {
    size_t start = matchups->names.length;
    text_add_span(&matchups->names, name);
    return (struct matchups_name){start, matchups->names.length};
}

int matchups_kit(struct matchups *matchups, struct span name) {
    if (name.length == 0)
        return MATCHUPS_NO_KIT;
    for (int i = 0; i < matchups->kit_count; i++)
        if (span_equal(matchups_name(matchups, matchups->kits[i].name), name))
            return i;
    if (matchups->kit_count == MATCHUPS_KITS_MAX)
        return MATCHUPS_KITS_MAX;
    matchups->kits[matchups->kit_count].name = keep_name(matchups, name);
    return matchups->kit_count++;
}

static void note_stats(struct matchups *matchups, struct matchups_enemy *enemy, struct span stats) {
    if (enemy->stats.start == enemy->stats.end)
        enemy->stats = keep_name(matchups, stats);
    else if (stats.length != 0)
        enemy->stats_differ |= !span_equal(matchups_name(matchups, enemy->stats), stats);
}

/* Where only some rows are in turns, the kind's own words serve for all. */
static void note_measure(struct matchups *matchups, enum kind kind, struct span measure) {
    struct matchups_name known = matchups->measures[kind];
    if (known.end == 0 || (!span_equal(matchups_name(matchups, known), measure) &&
                           span_equal(measure, span_of(kind_specs[kind].measure))))
        matchups->measures[kind] = keep_name(matchups, measure);
}

void matchups_add(struct matchups *matchups, const struct entry *entry, int card) {
    bool new_enemy =
        matchups->cell_count == 0 || entry->file != matchups->file || entry->line != matchups->line;
    matchups->offered++;
    /* An enemy is kept with all its kits or not at all. */
    matchups->full |=
        matchups->cell_count + (new_enemy ? MATCHUPS_KITS_MAX : 1) > MATCHUPS_CELLS_MAX;
    int kit = matchups->full ? MATCHUPS_KITS_MAX : matchups_kit(matchups, entry->parts[PART_KIT]);
    if (kit == MATCHUPS_KITS_MAX)
        return;
    if (new_enemy)
        matchups->enemies[matchups->enemy_count++] = (struct matchups_enemy){
            .name = keep_name(matchups, entry->parts[PART_NAME]), .first = matchups->cell_count};
    struct matchups_enemy *enemy = &matchups->enemies[matchups->enemy_count - 1];
    enemy->count++;
    note_stats(matchups, enemy, entry->parts[PART_STATS]);
    matchups->cells[matchups->cell_count++] = (struct matchups_cell){
        .answer = entry->answer, .enemy = matchups->enemy_count - 1, .kit = kit, .card = card};
    enum kind kind = entry->answer.kind;
    if (entry->answer.status != STATUS_ERROR)
        note_measure(matchups, kind, entry->parts[PART_MEASURE]);
    if (answer_has_value(entry->answer)) {
        matchups->kinds |= 1U << kind;
        matchups->has_chances |= kind_scores_chance(kind);
    }
    matchups->has_gaps |= answer_is_open(entry->answer);
    matchups->file = entry->file;
    matchups->line = entry->line;
}

static int best_cell(const struct matchups *matchups, const struct matchups_enemy *enemy) {
    int best = -1;
    for (int i = enemy->first; i < enemy->first + enemy->count; i++) {
        struct answer answer = matchups->cells[i].answer;
        if (answer_has_value(answer) && !answer_is_failure(answer) &&
            (best < 0 ||
             shortfall(answer.kind, answer.value, matchups->cells[best].answer.value) < 0))
            best = i;
    }
    return best;
}

/* Which end of its gap an answer is taken at. Each is the same for one that is proven. */
enum outlook { AS_FOUND, AT_BEST };

/* False if it has no score there, and then `score` is 0. */
static bool score_of(struct answer answer, enum outlook outlook, decimal *score) {
    *score = outlook == AT_BEST ? answer.bound : answer.value;
    return answer_has_value(answer) || (outlook == AT_BEST && answer_is_open(answer));
}

struct standing {
    double behind; /* as in a cell */
    /* The lesser of its score and the best, over the greater. For a chance, 1 less their
     * difference. */
    double merit;
};

static struct standing standing_of(const struct matchups *matchups,
                                   const struct matchups_cell *cell, enum outlook own_outlook,
                                   enum outlook rivals_outlook) {
    const struct matchups_enemy *enemy = &matchups->enemies[cell->enemy];
    enum kind kind = cell->answer.kind;
    decimal own;
    bool has_score = score_of(cell->answer, own_outlook, &own);
    if (!has_score && !kind_scores_chance(kind))
        return (struct standing){INFINITY, 0};
    decimal top = own;
    for (int i = enemy->first; i < enemy->first + enemy->count; i++) {
        const struct matchups_cell *rival = &matchups->cells[i];
        decimal score;
        if (rival != cell && score_of(rival->answer, rivals_outlook, &score) &&
            shortfall(kind, score, top) < 0)
            top = score;
    }
    if (kind_scores_chance(kind)) {
        /* As a ratio, 0% beside 2% would outweigh 60% beside 40%. */
        double behind = decimal_to_double(top - own);
        return (struct standing){has_score && top > 0 ? behind : INFINITY, 1 - behind};
    }
    if (own == top)
        return (struct standing){0, 1};
    return (struct standing){top > 0 ? (double)shortfall(kind, own, top) / (double)top : INFINITY,
                             (double)wide_min(own, top) / (double)wide_max(own, top)};
}

static void rank_enemy(struct matchups *matchups, struct matchups_enemy *enemy) {
    bool has_winner = false;
    bool may_have_winner = false;
    enemy->best = best_cell(matchups, enemy);
    for (int i = enemy->first; i < enemy->first + enemy->count; i++) {
        struct matchups_cell *cell = &matchups->cells[i];
        struct standing found = standing_of(matchups, cell, AS_FOUND, AS_FOUND);
        struct standing least = standing_of(matchups, cell, AS_FOUND, AT_BEST);
        struct standing most = standing_of(matchups, cell, AT_BEST, AS_FOUND);
        cell->behind = found.behind;
        cell->surely_behind = most.behind;
        has_winner |= least.behind == 0;
        may_have_winner |= most.behind == 0;
        if (cell->kit == MATCHUPS_NO_KIT || cell->answer.status == STATUS_ERROR)
            continue;
        struct matchups_kit *kit = &matchups->kits[cell->kit];
        kit->met++;
        kit->wins += least.behind == 0;
        kit->may_win += most.behind == 0;
        kit->failures += answer_is_failure(cell->answer);
        kit->merit += found.merit;
        kit->least_merit += least.merit;
        kit->most_merit += most.merit;
    }
    enemy->is_open = may_have_winner && !has_winner;
}

void matchups_rank(struct matchups *matchups) {
    for (int i = 0; i < matchups->enemy_count; i++)
        rank_enemy(matchups, &matchups->enemies[i]);
    for (int i = 0; i < matchups->kit_count; i++) {
        struct matchups_kit *kit = &matchups->kits[i];
        kit->merit = kit->met > 0 ? kit->merit / kit->met : -1;
        kit->least_merit /= fmax(kit->met, 1);
        kit->most_merit /= fmax(kit->met, 1);
        int place = i;
        for (; place > 0 && matchups->kits[matchups->ranking[place - 1]].merit < kit->merit;
             place--)
            matchups->ranking[place] = matchups->ranking[place - 1];
        matchups->ranking[place] = i;
    }
}

bool matchups_all(const struct matchups *matchups, bool (*trait)(enum kind)) {
    bool any = false;
    for (enum kind kind = 0; kind < KIND_NONE; kind++) {
        bool occurs = matchups->measures[kind].end != 0;
        if (occurs && !trait(kind))
            return false;
        any |= occurs;
    }
    return any;
}

bool matchups_compares(const struct matchups *matchups) {
    return matchups->kit_count > 1 && matchups->cell_count > matchups->enemy_count &&
           matchups->kit_count * matchups->enemy_count <= 2 * MATCHUPS_CELLS_MAX;
}

const struct matchups_cell *matchups_cell(const struct matchups *matchups, int enemy, int kit) {
    const struct matchups_cell *cells = &matchups->cells[matchups->enemies[enemy].first];
    for (int i = 0; i < matchups->enemies[enemy].count; i++)
        if (cells[i].kit == kit || cells[i].kit == MATCHUPS_NO_KIT)
            return &cells[i];
    return NULL;
}

void matchups_add_title(struct text *page, const struct matchups *matchups,
                        const struct matchups_cell *cell) {
    if (cell->kit != MATCHUPS_NO_KIT) {
        text_add_span(page, matchups_name(matchups, matchups->kits[cell->kit].name));
        text_add(page, " vs ");
    }
    text_add_span(page, matchups_name(matchups, matchups->enemies[cell->enemy].name));
}

static int by_value(const void *left, const void *right) {
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

void matchups_sort_values(struct matchups *matchups, int count) {
    qsort(matchups->values, (size_t)count, sizeof *matchups->values, by_value);
}
