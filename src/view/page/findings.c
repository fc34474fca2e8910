#include "view/page/findings.h"

#include "view/page/matchups.h"
#include "view/phrases.h"

#include <math.h>
#include <stdlib.h>

/* ---- The enemy and the matchups that stand out from the rest ---- */

/* One sweep of Tukey's median polish, on ratios: an answer should be about its enemy's median times
 * its kit's usual ratio to that. Answers of 0 have no ratio, and are left out. */

/* The fewest values whose median means something, and the most matchups named. */
enum { SAMPLE_MIN = 3, MATCHUPS_MAX = 3 };

/* By what factor an enemy or a matchup must be off. */
static const double ENEMY_FACTOR = 4, MATCHUP_FACTOR = 2;

struct outlier {
    int index;
    double ratio;
};

/* 0 for no answer. */
static double value_of(const struct matchups_cell *cell) {
    return answer_has_value(cell->answer) ? (double)cell->answer.value : 0;
}

/* Of the first `count` of `matchups->values`; 0 if they are fewer than `least`. */
static double median(struct matchups *matchups, int count, int least) {
    if (count < least)
        return 0;
    matchups_sort_values(matchups, count);
    return (matchups->values[(count - 1) / 2] + matchups->values[count / 2]) / 2;
}

static double enemy_median(struct matchups *matchups, const struct matchups_enemy *enemy,
                           int least) {
    int count = 0;
    for (int i = enemy->first; i < enemy->first + enemy->count; i++)
        if (value_of(&matchups->cells[i]) > 0)
            matchups->values[count++] = value_of(&matchups->cells[i]);
    return median(matchups, count, least);
}

static double distance(double ratio) {
    return ratio > 0 ? fmax(ratio, 1 / ratio) : 0;
}

static struct outlier furthest(const double *ratios, int count) {
    struct outlier outlier = {0};
    for (int i = 0; i < count; i++)
        if (distance(ratios[i]) > distance(outlier.ratio))
            outlier = (struct outlier){i, ratios[i]};
    return outlier;
}

static void add_factor(struct text *page, double ratio) {
    double factor = fmin(distance(ratio), 1e15);
    decimal step = factor < 10 ? DECIMAL_ONE / 10 : DECIMAL_ONE;
    decimal rounded = (decimal)llround(factor * (double)DECIMAL_ONE / (double)step) * step;
    text_printf(page, ratio > 1 ? "%s times" : "1/%s of", show(rounded).text);
}

/* Answers of different kinds cannot be compared. */
static void add_enemy(struct text *page, struct matchups *matchups, double *ratios) {
    if ((matchups->kinds & (matchups->kinds - 1)) != 0)
        return;
    for (int i = 0; i < matchups->enemy_count; i++)
        ratios[i] = enemy_median(matchups, &matchups->enemies[i], 1);
    int count = 0;
    for (int i = 0; i < matchups->enemy_count; i++)
        if (ratios[i] > 0)
            matchups->values[count++] = ratios[i];
    double typical = median(matchups, count, SAMPLE_MIN + 1);
    for (int i = 0; i < matchups->enemy_count; i++)
        ratios[i] = typical > 0 ? ratios[i] / typical : 0;
    struct outlier outlier = furthest(ratios, matchups->enemy_count);
    if (distance(outlier.ratio) < ENEMY_FACTOR)
        return;
    const struct matchups_enemy *enemy = &matchups->enemies[outlier.index];
    text_add(page, "<li><b>");
    text_add_span(page, matchups_name(matchups, enemy->name));
    text_add(page, "</b> stands out, with ");
    add_factor(page, outlier.ratio);
    text_add(page, " the median enemy's ");
    text_add_span(
        page,
        matchups_name(matchups, matchups->measures[matchups->cells[enemy->best].answer.kind]));
    text_add(page, ".\n");
}

/* Gives each cell its answer over the one that its enemy and kit suggest, or 0. */
static void polish(struct matchups *matchups, double *ratios) {
    for (int i = 0; i < matchups->enemy_count; i++) {
        const struct matchups_enemy *enemy = &matchups->enemies[i];
        double typical = enemy_median(matchups, enemy, SAMPLE_MIN);
        for (int cell = enemy->first; cell < enemy->first + enemy->count; cell++)
            ratios[cell] = typical > 0 ? value_of(&matchups->cells[cell]) / typical : 0;
    }
    for (int kit = 0; kit < matchups->kit_count; kit++) {
        int count = 0;
        for (int i = 0; i < matchups->cell_count; i++)
            if (matchups->cells[i].kit == kit && ratios[i] > 0)
                matchups->values[count++] = ratios[i];
        double typical = median(matchups, count, SAMPLE_MIN);
        for (int i = 0; i < matchups->cell_count; i++)
            if (matchups->cells[i].kit == kit)
                ratios[i] = typical > 0 ? ratios[i] / typical : 0;
    }
}

static void add_matchups(struct text *page, struct matchups *matchups, double *ratios) {
    polish(matchups, ratios);
    for (int named = 0; named < MATCHUPS_MAX; named++) {
        struct outlier outlier = furthest(ratios, matchups->cell_count);
        if (distance(outlier.ratio) < MATCHUP_FACTOR)
            return;
        const struct matchups_cell *cell = &matchups->cells[outlier.index];
        ratios[outlier.index] = 0;
        text_add(page, "<li><b>");
        matchups_add_title(page, matchups, cell);
        text_add(page, "</b> is an outlier: ");
        answer_add(page, answer_shortened(cell->answer));
        text_add_char(page, ' ');
        text_add_span(page, matchups_name(matchups, matchups->measures[cell->answer.kind]));
        text_add(page, ", which is ");
        add_factor(page, outlier.ratio);
        text_add(page, " what their other fights suggest.\n");
    }
}

/* Adds list items, if there is anything to say. The matchups must be ranked. */
static void outliers_write(struct text *page, struct matchups *matchups) {
    double *ratios = calloc(MATCHUPS_CELLS_MAX, sizeof *ratios);
    page->failed |= !ratios;
    if (ratios)
        add_enemy(page, matchups, ratios);
    if (ratios && matchups_compares(matchups) && (matchups->kinds & (matchups->kinds - 1)) == 0)
        add_matchups(page, matchups, ratios);
    free(ratios);
}

/* ---- The best and worst kits, and the enemies that survive ---- */

enum { NAMED_MAX = 8, KIT_BYTES_MAX = 16384 };

/* Adds item number `index` of a list in words, of which only the first are named. */
static void add_item(struct text *page, int index, struct span name) {
    if (index >= NAMED_MAX)
        return;
    text_add(page, index > 0 ? ", <b>" : "<b>");
    text_add_span(page, name);
    text_add(page, "</b>");
}

static void end_list(struct text *page, int count) {
    if (count > NAMED_MAX)
        text_printf(page, " and %d more", count - NAMED_MAX);
}

/* Three enemies in four are almost everywhere. */
static void add_leaders(struct text *page, const struct matchups *matchups) {
    int contested = 0;
    int most = 0;
    int leaders = 0;
    for (int i = 0; i < matchups->enemy_count; i++)
        contested += matchups->enemies[i].best >= 0;
    for (int i = 0; i < matchups->kit_count; i++)
        most = (int)wide_max(most, matchups->kits[i].wins);
    if (most == 0)
        return;
    bool dominant = 4 * most >= 3 * contested;
    text_add(page, dominant ? "<li>" : "<li>No kit is best almost everywhere. ");
    for (int i = 0; i < matchups->kit_count; i++)
        if (matchups->kits[matchups->ranking[i]].wins == most)
            add_item(page, leaders++,
                     matchups_name(matchups, matchups->kits[matchups->ranking[i]].name));
    end_list(page, leaders);
    text_printf(page, " %s best%s against %d of %s%d %s.\n", leaders == 1 ? "is" : "are each",
                dominant ? "" : " most often,", most,
                contested < matchups->enemy_count ? "the " : "", contested,
                contested == matchups->enemy_count ? contested == 1 ? "enemy" : "enemies"
                                                   : "with an answer");
}

static void add_weakest(struct text *page, struct matchups *matchups) {
    int place = matchups->kit_count - 1;
    while (place > 0 && matchups->kits[matchups->ranking[place]].met == 0)
        place--;
    const struct matchups_kit *kit = &matchups->kits[matchups->ranking[place]];
    int count = 0;
    for (int i = 0; i < matchups->cell_count; i++)
        if (matchups->cells[i].kit == matchups->ranking[place] && !isinf(matchups->cells[i].behind))
            matchups->values[count++] = matchups->cells[i].behind;
    matchups_sort_values(matchups, count);
    double median = count > 0 ? matchups->values[count / 2] : 0;
    if (kit->merit == matchups->kits[matchups->ranking[0]].merit ||
        (median == 0 && kit->failures == 0))
        return;
    text_add(page, "<li>");
    add_item(page, 0, matchups_name(matchups, kit->name));
    text_add(page, " comes last: it");
    if (kit->failures > 0)
        text_printf(page, " cannot %s %d of %d%s",
                    matchups_all(matchups, kind_is_two_sided) ? "beat" : "kill", kit->failures,
                    kit->met, median > 0 ? ", and otherwise" : "");
    if (median > 0) {
        text_add(page, " is typically ");
        phrase_percent(page, (wide)(fmin(median, 1e9) * 1e6), 1000000);
        text_add(page, " behind the best");
    }
    text_add(page, ".\n");
}

static void add_survivors(struct text *page, const struct matchups *matchups) {
    int count = 0;
    for (int i = 0; i < matchups->enemy_count; i++) {
        const struct matchups_enemy *enemy = &matchups->enemies[i];
        int failures = 0;
        for (int cell = enemy->first; cell < enemy->first + enemy->count; cell++)
            failures += answer_is_failure(matchups->cells[cell].answer);
        if (failures < enemy->count)
            continue;
        if (count == 0)
            text_printf(page, "<li>%s can kill ", matchups->kit_count > 1 ? "No kit" : "No play");
        add_item(page, count++, matchups_name(matchups, enemy->name));
    }
    end_list(page, count);
    text_add(page, count > 0 ? ".\n" : "");
}

/* ---- Where both sides act: the fights whose end is certain ---- */

static bool is_lost_cause(struct answer answer) {
    return answer_is_failure(answer) && kind_scores_wins(answer.kind);
}

static bool is_endless_race(struct answer answer) {
    return answer.status == STATUS_INFEASIBLE && kind_is_two_sided(answer.kind);
}

static int count_fights(const struct matchups *matchups, int first, int count,
                        bool (*holds)(struct answer)) {
    int found = 0;
    for (int i = first; i < first + count; i++)
        found += holds(matchups->cells[i].answer);
    return found;
}

static bool holds_for_every_kit(const struct matchups *matchups, const struct matchups_enemy *enemy,
                                bool (*holds)(struct answer)) {
    return enemy->count > 1 &&
           count_fights(matchups, enemy->first, enemy->count, holds) == enemy->count;
}

/* Names the enemies against which it holds for every kit, and then the other fights. */
static void name_fights(struct text *page, const struct matchups *matchups,
                        bool (*holds)(struct answer)) {
    int enemies = 0;
    for (int i = 0; i < matchups->enemy_count; i++)
        if (holds_for_every_kit(matchups, &matchups->enemies[i], holds)) {
            text_add(page, enemies == 0 ? "every kit against " : "");
            add_item(page, enemies++, matchups_name(matchups, matchups->enemies[i].name));
        }
    end_list(page, enemies);
    int fights = 0;
    for (int i = 0; i < matchups->cell_count; i++) {
        const struct matchups_cell *cell = &matchups->cells[i];
        if (!holds(cell->answer) ||
            holds_for_every_kit(matchups, &matchups->enemies[cell->enemy], holds) ||
            fights++ >= NAMED_MAX)
            continue;
        text_add(page, fights == 1 && enemies > 0 ? "; " : "");
        text_add(page, fights > 1 ? ", <b>" : "<b>");
        matchups_add_title(page, matchups, cell);
        text_add(page, "</b>");
    }
    end_list(page, fights);
}

static void add_fights(struct text *page, const struct matchups *matchups,
                       bool (*holds)(struct answer), const char *claim) {
    int count = count_fights(matchups, 0, matchups->cell_count, holds);
    if (count == 0)
        return;
    text_printf(page, "<li>%d of ", count);
    phrase_count(page, matchups->cell_count, "fight");
    text_printf(page, " %s: ", claim);
    name_fights(page, matchups, holds);
    text_add(page, ".\n");
}

static void add_certain_fights(struct text *page, const struct matchups *matchups) {
    add_fights(page, matchups, is_lost_cause, "cannot be won, to within one in a million");
    add_fights(page, matchups, is_endless_race, "cannot be won for sure, even with retries");
    add_fights(page, matchups, answer_is_sure_win,
               "cannot be lost with the best play, to within one in a million");
}

/* ---- Unused skills ---- */

static struct entry_skill *find_skill(const struct kit_skills *kit, struct span name) {
    struct entry_skill *skills = kit->skills.items;
    for (size_t i = 0; i < kit->skills.count; i++)
        if (span_equal(skills[i].name, name))
            return &skills[i];
    return NULL;
}

void kit_skills_merge(struct kit_skills *kit, const struct entry *entry) {
    for (int i = 0; i < entry->skill_count; i++) {
        struct entry_skill skill = entry->skills[i];
        struct entry_skill *known = find_skill(kit, skill.name);
        if (known) {
            known->used |= skill.used;
        } else if (results_size(&kit->names) < KIT_BYTES_MAX) {
            skill.name = results_keep_span(&kit->names, skill.name);
            array_add(&kit->skills, &skill, sizeof skill);
        }
    }
}

void kit_skills_free(struct kit_skills *kit) {
    array_free(&kit->skills);
    results_free(&kit->names);
}

static bool uses_all(const struct kit_skills *kit) {
    const struct entry_skill *skills = kit->skills.items;
    for (size_t i = 0; i < kit->skills.count; i++)
        if (!skills[i].used)
            return false;
    return true;
}

static void add_unused_skills(struct text *page, const struct matchups *matchups,
                              const struct kit_skills *skills) {
    const char *opening = matchups_all(matchups, kind_is_two_sided)
                              ? "<li>No fight that was played uses "
                              : "<li>No printed plan uses ";
    int kits = 0;
    for (int kit = MATCHUPS_NO_KIT; kit < matchups->kit_count; kit++) {
        const struct kit_skills *own = &skills[kit + 1];
        const struct entry_skill *list = own->skills.items;
        if (uses_all(own) || kits++ >= NAMED_MAX)
            continue;
        text_add(page, kits == 1 ? opening : "; nor ");
        int count = 0;
        for (size_t i = 0; i < own->skills.count; i++)
            if (!list[i].used)
                add_item(page, count++, list[i].name);
        end_list(page, count);
        if (kit != MATCHUPS_NO_KIT) {
            text_add(page, " of ");
            text_add_span(page, matchups_name(matchups, matchups->kits[kit].name));
        }
    }
    if (kits > NAMED_MAX) {
        text_add(page, "; nor skills of ");
        phrase_count(page, kits - NAMED_MAX, "more kit");
    }
    text_add(page, kits > 0 ? ".\n" : "");
}

static void add_caveats(struct text *page, const struct matchups *matchups) {
    bool unproven = false;
    for (int i = 0; i < matchups->cell_count; i++)
        unproven |= matchups->cells[i].answer.status == STATUS_FEASIBLE ||
                    matchups->cells[i].answer.status == STATUS_UNKNOWN;
    if (unproven)
        text_add(page, "<p class=note>Some answers are not proven. The comparisons go by the best "
                       "plans found.</p>\n");
    if (matchups->cell_count < matchups->offered)
        text_printf(page, "<p class=note>The comparisons cover the first %d answers.</p>\n",
                    matchups->cell_count);
}

void findings_write(struct text *page, struct matchups *matchups, const struct kit_skills *skills) {
    size_t section = page->length;
    text_add(page, "<h2 id=findings>Findings</h2><ul class=findings>\n");
    size_t items = page->length;
    add_certain_fights(page, matchups);
    if (matchups_compares(matchups)) {
        add_leaders(page, matchups);
        add_weakest(page, matchups);
    }
    if (!matchups_all(matchups, kind_is_two_sided))
        add_survivors(page, matchups);
    if (!matchups_all(matchups, kind_scores_wins))
        outliers_write(page, matchups);
    add_unused_skills(page, matchups, skills);
    if (page->length == items) {
        page->length = section;
        return;
    }
    text_add(page, "</ul>\n");
    add_caveats(page, matchups);
}
