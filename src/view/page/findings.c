#include "view/page/findings.h"

#include "view/page/matchups.h"
#include "view/page/outliers.h"
#include "view/phrases.h"

#include <math.h>

enum { NAMED_MAX = 8, KIT_BYTES_MAX = 16384 };

/* ---- Lists in words, of which only the first items are named ---- */

struct name_list {
    struct span names[NAMED_MAX]; /* as HTML */
    int count;                    /* named or not */
};

static void list_name(struct name_list *list, struct span name) {
    if (list->count < NAMED_MAX)
        list->names[list->count] = name;
    list->count++;
}

/* `joint` is "and" or "or". */
static void open_item(struct text *page, int index, int count, const char *joint) {
    if (index > 0 && index == count - 1)
        text_printf(page, " %s ", joint);
    else if (index > 0)
        text_add(page, ", ");
    text_add(page, "<b>");
}

static void end_list(struct text *page, int count, const char *joint) {
    if (count > NAMED_MAX)
        text_printf(page, " %s %d more", joint, count - NAMED_MAX);
}

static void add_names(struct text *page, const struct name_list *list, const char *joint) {
    for (int i = 0; i < list->count && i < NAMED_MAX; i++) {
        open_item(page, i, list->count, joint);
        text_add_span(page, list->names[i]);
        text_add(page, "</b>");
    }
    end_list(page, list->count, joint);
}

/* ---- The best and worst kits, and the enemies that survive ---- */

/* Three enemies in four are almost everywhere. */
static bool is_almost_all(int enemies, int contested) {
    return 4 * enemies >= 3 * contested;
}

/* The kits with so many wins are the leaders, unless it is 0. */
static int most_wins(const struct matchups *matchups) {
    int most = 0;
    for (int i = 0; i < matchups->kit_count; i++)
        most = (int)wide_max(most, matchups->kits[i].wins);
    return most;
}

static void add_leaders(struct text *page, const struct matchups *matchups) {
    int contested = 0;
    int most = most_wins(matchups);
    for (int i = 0; i < matchups->enemy_count; i++)
        contested += matchups->enemies[i].best >= 0 || matchups->enemies[i].is_open;
    if (most == 0)
        return;
    int hope = 0; /* the most wins that the gaps allow a kit */
    int hopefuls = 0;
    bool may_rise = false;
    for (int i = 0; i < matchups->kit_count; i++) {
        const struct matchups_kit *kit = &matchups->kits[i];
        hope = (int)wide_max(hope, kit->may_win);
        hopefuls += kit->may_win > most || kit->wins == most;
        may_rise |= kit->wins == most && kit->may_win > most;
    }
    text_add(page, is_almost_all(hope, contested) ? "<li>" : "<li>No kit dominates. ");
    struct name_list leaders = {0};
    for (int i = 0; i < matchups->kit_count; i++) {
        const struct matchups_kit *kit = &matchups->kits[matchups->ranking[i]];
        if (kit->wins == most)
            list_name(&leaders, matchups_name(matchups, kit->name));
    }
    add_names(page, &leaders, "and");
    bool most_often = !is_almost_all(most, contested) && (hope == most || hopefuls == 1);
    text_add(page, leaders.count == 1 ? " is best" : " are each best");
    text_add(page, most_often ? " most often, against " : " against ");
    text_printf(page, "%s%d of ", may_rise ? "at least " : "", most);
    if (contested < matchups->enemy_count)
        text_printf(page, "the %d with an answer.\n", contested);
    else
        text_printf(page, "%d %s.\n", contested, contested == 1 ? "enemy" : "enemies");
}

static void add_open_contests(struct text *page, const struct matchups *matchups) {
    struct name_list enemies = {0};
    for (int i = 0; i < matchups->enemy_count; i++)
        if (matchups->enemies[i].is_open)
            list_name(&enemies, matchups_name(matchups, matchups->enemies[i].name));
    if (enemies.count == 0)
        return;
    text_add(page, "<li>It is not proven which kit is best against ");
    add_names(page, &enemies, "and");
    text_add(page, ".\n");
}

/* Whether no kit can be weaker, and some kit must be stronger. */
static bool is_surely_last(const struct matchups *matchups, const struct matchups_kit *kit) {
    const double rounding = 1e-10; /* of the sums in a merit */
    bool is_beaten = false;
    for (int i = 0; i < matchups->kit_count; i++) {
        const struct matchups_kit *other = &matchups->kits[i];
        if (other != kit && other->met > 0 && other->least_merit < kit->most_merit)
            return false;
        is_beaten |= other->least_merit > kit->most_merit + rounding;
    }
    return is_beaten;
}

/* Whether `holds` is not proven of the answer, but its gap allows it. */
static bool may_yet_hold(struct answer answer, bool (*holds)(struct answer)) {
    if (!answer_is_open(answer) || holds(answer))
        return false;
    struct answer as_found = answer;
    struct answer at_best = answer;
    as_found.status = answer_has_value(answer) ? STATUS_OPTIMAL : STATUS_INFEASIBLE;
    at_best.status = STATUS_OPTIMAL;
    at_best.value = answer.bound;
    return holds(as_found) || holds(at_best);
}

static void add_failures(struct text *page, const struct matchups *matchups, int kit) {
    bool may_be_more = false;
    for (int i = 0; i < matchups->cell_count; i++)
        if (matchups->cells[i].kit == kit)
            may_be_more |= may_yet_hold(matchups->cells[i].answer, answer_is_failure);
    text_printf(
        page, " cannot %s %s%d of %d", matchups_all(matchups, kind_is_two_sided) ? "beat" : "kill",
        may_be_more ? "at least " : "", matchups->kits[kit].failures, matchups->kits[kit].met);
}

/* The least that a kit is behind the best: the mean for chances, and else the median. */
static double lag_of(struct matchups *matchups, int kit) {
    if (matchups_all(matchups, kind_scores_chance))
        return 1 - matchups->kits[kit].most_merit;
    int count = 0;
    for (int i = 0; i < matchups->cell_count; i++)
        if (matchups->cells[i].kit == kit && !isinf(matchups->cells[i].surely_behind))
            matchups->values[count++] = matchups->cells[i].surely_behind;
    matchups_sort_values(matchups, count);
    return count > 0 ? matchups->values[count / 2] : 0;
}

static void add_lag(struct text *page, const struct matchups *matchups,
                    const struct matchups_kit *kit, double lag) {
    bool is_open = kit->least_merit < kit->most_merit;
    if (matchups_all(matchups, kind_scores_chance)) {
        decimal points = lround(lag * 1000) * (DECIMAL_ONE / 10);
        text_printf(page, "%s is on average %s%s %s behind the best kit for each enemy",
                    kit->failures > 0 ? ", and" : "", is_open ? "at least " : "", show(points).text,
                    points == DECIMAL_ONE ? "point" : "points");
        return;
    }
    /* Among ratios, a chance's points understate its own. */
    text_printf(page, "%s is typically %s", kit->failures > 0 ? ", and otherwise" : "",
                is_open || matchups->has_chances ? "at least " : "");
    phrase_percent(page, (wide)(fmin(lag, 1e9) * 1e6), 1000000);
    text_add(page, " behind the best");
}

static bool fails_most(const struct matchups *matchups, int kit) {
    for (int i = 0; i < matchups->kit_count; i++)
        if (i != kit && matchups->kits[i].failures >= matchups->kits[kit].failures)
            return false;
    return true;
}

/* A leader may have the least merit too. It is then not called last, but its failures are told if
 * they set it apart. */
static void add_weakest(struct text *page, struct matchups *matchups) {
    const double least_lag = 0.0005; /* that shows in one decimal place */
    int place = matchups->kit_count - 1;
    while (place > 0 && matchups->kits[matchups->ranking[place]].met == 0)
        place--;
    int last = matchups->ranking[place];
    const struct matchups_kit *kit = &matchups->kits[last];
    bool leads = kit->wins > 0 && kit->wins == most_wins(matchups);
    if (leads && !fails_most(matchups, last))
        return;
    double lag = leads ? 0 : lag_of(matchups, last);
    if (!is_surely_last(matchups, kit) || (lag < least_lag && kit->failures == 0))
        return;
    text_add(page, "<li><b>");
    text_add_span(page, matchups_name(matchups, kit->name));
    text_add(page, leads ? "</b>, however," : "</b> comes last: it");
    if (kit->failures > 0)
        add_failures(page, matchups, last);
    if (lag >= least_lag)
        add_lag(page, matchups, kit, lag);
    text_add(page, ".\n");
}

static int count_fights(const struct matchups *matchups, int first, int count,
                        bool (*holds)(struct answer)) {
    int found = 0;
    for (int i = first; i < first + count; i++)
        found += holds(matchups->cells[i].answer);
    return found;
}

static void add_survivors(struct text *page, const struct matchups *matchups) {
    struct name_list survivors = {0};
    for (int i = 0; i < matchups->enemy_count; i++) {
        const struct matchups_enemy *enemy = &matchups->enemies[i];
        if (count_fights(matchups, enemy->first, enemy->count, answer_is_failure) == enemy->count)
            list_name(&survivors, matchups_name(matchups, enemy->name));
    }
    if (survivors.count == 0)
        return;
    text_printf(page, "<li>%s can kill ", matchups->kit_count > 1 ? "No kit" : "No play");
    add_names(page, &survivors, "or");
    text_add(page, ".\n");
}

/* ---- Where both sides act: the fights whose end is certain ---- */

static bool is_lost_cause(struct answer answer) {
    return answer_is_failure(answer) && kind_scores_wins(answer.kind);
}

static bool is_endless_race(struct answer answer) {
    return answer.status == STATUS_INFEASIBLE && kind_is_two_sided(answer.kind);
}

static bool holds_for_every_kit(const struct matchups *matchups, const struct matchups_enemy *enemy,
                                bool (*holds)(struct answer)) {
    return enemy->count > 1 &&
           count_fights(matchups, enemy->first, enemy->count, holds) == enemy->count;
}

/* Names the enemies against which it holds for every kit, and then the rest of the `count` fights.
 */
static void name_fights(struct text *page, const struct matchups *matchups,
                        bool (*holds)(struct answer), int count) {
    struct name_list enemies = {0};
    int others = count;
    for (int i = 0; i < matchups->enemy_count; i++) {
        const struct matchups_enemy *enemy = &matchups->enemies[i];
        if (holds_for_every_kit(matchups, enemy, holds)) {
            list_name(&enemies, matchups_name(matchups, enemy->name));
            others -= enemy->count;
        }
    }
    if (enemies.count > 0) {
        text_add(page, "every kit against ");
        add_names(page, &enemies, "and");
        text_add(page, others > 0 ? "; " : "");
    }
    for (int i = 0, named = 0; i < matchups->cell_count && named < NAMED_MAX; i++) {
        const struct matchups_cell *cell = &matchups->cells[i];
        if (!holds(cell->answer) ||
            holds_for_every_kit(matchups, &matchups->enemies[cell->enemy], holds))
            continue;
        open_item(page, named++, others, "and");
        matchups_add_title(page, matchups, cell);
        text_add(page, "</b>");
    }
    end_list(page, others, "and");
}

static void add_fights(struct text *page, const struct matchups *matchups,
                       bool (*holds)(struct answer), const char *claim) {
    int count = count_fights(matchups, 0, matchups->cell_count, holds);
    if (count == 0)
        return;
    bool may_be_more = false;
    for (int i = 0; i < matchups->cell_count; i++)
        may_be_more |= may_yet_hold(matchups->cells[i].answer, holds);
    text_printf(page, "<li>%s%d of ", may_be_more ? "At least " : "", count);
    phrase_count(page, matchups->cell_count, "fight");
    text_printf(page, " %s: ", claim);
    name_fights(page, matchups, holds, count);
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

static struct name_list unused_skills(const struct kit_skills *kit) {
    const struct entry_skill *skills = kit->skills.items;
    struct name_list unused = {0};
    for (size_t i = 0; i < kit->skills.count; i++)
        if (!skills[i].used)
            list_name(&unused, skills[i].name);
    return unused;
}

static void add_unused_skills(struct text *page, const struct matchups *matchups,
                              const struct kit_skills *skills) {
    const char *opening = matchups_all(matchups, kind_is_two_sided)
                              ? "<li>No fight that was played uses "
                              : "<li>No printed plan uses ";
    int kits = 0;
    for (int kit = MATCHUPS_NO_KIT; kit < matchups->kit_count; kit++) {
        struct name_list unused = unused_skills(&skills[kit + 1]);
        if (unused.count == 0 || kits++ >= NAMED_MAX)
            continue;
        text_add(page, kits == 1 ? opening : "; nor ");
        add_names(page, &unused, "or");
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
    if (matchups->has_gaps)
        text_add(page, "<p class=note>Some answers are not proven. The findings hold wherever in "
                       "their ranges those lie.</p>\n");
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
        add_open_contests(page, matchups);
    }
    if (!matchups_all(matchups, kind_is_two_sided))
        add_survivors(page, matchups);
    if (!matchups->has_chances)
        outliers_write(page, matchups);
    add_unused_skills(page, matchups, skills);
    if (page->length == items) {
        page->length = section;
        return;
    }
    text_add(page, "</ul>\n");
    add_caveats(page, matchups);
}
