#include "view/page/report.h"

#include "base/text.h"
#include "base/words.h"
#include "view/page/curves.h"
#include "view/page/findings.h"
#include "view/page/heat.h"
#include "view/page/html.h"
#include "view/page/matchups.h"
#include "view/phrases.h"

#include <stdatomic.h>
#include <stdlib.h>

/* Of more than CARDS_OPEN_MAX timelines, only the best kits' are on show. */
enum { CARDS_MAX = 1000, CARDS_OPEN_MAX = 24, LISTED_ROWS_MAX = 200 };

/* The first of some items, as HTML. */
struct pile {
    struct text html;
    int64_t count; /* kept or not */
};

struct report {
    int64_t total, of_status[STATUS_COUNT], missed;
    struct text first_point; /* of a sweep */
    struct pile failed, unproven, cards;
    /* Read by the workers, only to spare them cards that would be dropped anyway. */
    atomic_bool cards_full;
    size_t card_ends[CARDS_MAX + 1]; /* by number, in the pile */
    struct matchups matchups;
    struct kit_skills skills[1 + MATCHUPS_KITS_MAX]; /* see findings.h */
    struct curves curves;
};

struct report *report_new(void) {
    return calloc(1, sizeof(struct report));
}

void report_free(struct report *report) {
    text_free(&report->first_point);
    text_free(&report->failed.html);
    text_free(&report->unproven.html);
    text_free(&report->cards.html);
    text_free(&report->matchups.names);
    for (int i = 0; i <= MATCHUPS_KITS_MAX; i++)
        kit_skills_free(&report->skills[i]);
    curves_free(&report->curves);
    free(report);
}

/* ---- Gathering ---- */

bool report_wants_card(const struct report *report, const struct solved_row *solved) {
    return !solved->later_value && !atomic_load(&report->cards_full);
}

static void list_row(struct pile *pile, const struct entry *entry) {
    static const enum part columns[] = {PART_TITLE, PART_PLACE, PART_OUTCOME, PART_MESSAGE};
    if (++pile->count > LISTED_ROWS_MAX)
        return;
    text_add(&pile->html, "<tr>");
    for (size_t i = 0; i < sizeof columns / sizeof *columns; i++) {
        text_add(&pile->html, "<td>");
        text_add_span(&pile->html, entry->parts[columns[i]]);
    }
    text_add_char(&pile->html, '\n');
}

/* Returns the card's number, or 0 if it has none. */
static int add_card(struct report *report, const struct entry *entry) {
    struct pile *cards = &report->cards;
    if (entry->answer.status == STATUS_ERROR || ++cards->count > CARDS_MAX)
        return 0;
    text_add_span(&cards->html, entry->parts[PART_CARD]);
    report->card_ends[cards->count] = cards->html.length;
    atomic_store(&report->cards_full, cards->count == CARDS_MAX);
    return (int)cards->count;
}

void report_add(struct report *report, const struct entry *entry) {
    enum status status = entry->answer.status;
    if (report->total++ == 0)
        text_add_span(&report->first_point, entry->parts[PART_POINT]);
    report->of_status[status]++;
    report->missed += entry->answer.missed;
    if (status == STATUS_ERROR || entry->answer.missed)
        list_row(&report->failed, entry);
    if (answer_is_open(entry->answer))
        list_row(&report->unproven, entry);
    if (!entry->later_value)
        matchups_add(&report->matchups, entry, add_card(report, entry));
    int kit = matchups_kit(&report->matchups, entry->parts[PART_KIT]);
    if (kit < MATCHUPS_KITS_MAX)
        kit_skills_merge(&report->skills[1 + kit], entry);
    if (entry->parts[PART_AXIS].length != 0)
        curves_add(&report->curves, entry);
}

/* ---- What was assumed ---- */

enum { LINES_MAX = 100, LINE_BYTES_MAX = 1000, ENEMIES_MAX = 300 };

static const struct {
    const char *heading, *class;
} headings[ASSUMED_COUNT] = {
    [ASSUMED_WARNINGS] = {"Warnings", "warnings"}, [ASSUMED_SETTINGS] = {"Settings", "formulas"},
    [ASSUMED_FORMULAS] = {"Formulas", "formulas"}, [ASSUMED_FILTERS] = {"Only where", "formulas"},
    [ASSUMED_COLUMNS] = {"Columns", "columns"},    [ASSUMED_NOTES] = {"Notes", "notes"},
};

static void add_lines(struct text *page, enum assumption_sort sort, struct span lines) {
    int64_t count = 0;
    text_printf(page, "<dt>%s<dd class=%s><ul>", headings[sort].heading, headings[sort].class);
    while (lines.length != 0) {
        struct span line = take_until(&lines, '\n');
        if (count++ >= LINES_MAX)
            continue;
        text_add(page, "<li>");
        html_add(page, line, LINE_BYTES_MAX);
    }
    text_add(page, "</ul>\n");
    html_left_out(page, LINES_MAX, count, "lines");
}

static void add_enemies(struct text *page, const struct matchups *matchups) {
    text_add(page, "<dt>Enemies<dd class=enemies><ul>");
    for (int i = 0; i < matchups->enemy_count && i < ENEMIES_MAX; i++) {
        const struct matchups_enemy *enemy = &matchups->enemies[i];
        struct span stats = matchups_name(matchups, enemy->stats);
        text_add(page, "<li><b>");
        text_add_span(page, matchups_name(matchups, enemy->name));
        text_add(page, "</b> ");
        text_add_span(page, stats.length != 0 ? stats : span_of("could not be read"));
        text_add(page, enemy->stats_differ ? " (differs from kit to kit)\n" : "\n");
    }
    text_add(page, "</ul>\n");
    html_left_out(page, ENEMIES_MAX, matchups->enemy_count, "enemies");
}

static bool is_one_sided(enum kind kind) {
    return !kind_is_two_sided(kind);
}

/* Adds the section on what was assumed, with the stats of the matchups' enemies. */
static void assumptions_write(struct text *page, const struct assumptions *assumptions,
                              const struct matchups *matchups) {
    text_add(page, "<h2 id=assumed>What was assumed</h2><p>The proofs hold for the game that is "
                   "described here. ");
    if (matchups_all(matchups, kind_is_two_sided))
        text_add(page, "The enemy follows its script. The player sees everything and makes no "
                       "mistake, so real players may do worse.");
    else
        text_printf(page,
                    "%s does not act: it deals no damage, so a best plan may be one that the hero "
                    "would not survive.",
                    matchups_all(matchups, is_one_sided) || matchups->kinds == 0
                        ? "The enemy"
                        : "Except in a duel or a race, the enemy");
    text_add(page, "</p><dl class=premises>\n");
    for (enum assumption_sort sort = 0; sort <= ASSUMED_NOTES; sort++)
        if (assumptions->lines[sort].length != 0)
            add_lines(page, sort, assumptions->lines[sort]);
    if (matchups->enemy_count > 0)
        add_enemies(page, matchups);
    text_add(page, "</dl>\n");
}

/* ---- Writing ---- */

static void add_figure(struct text *page, const char *class, int64_t count, const char *label) {
    if (count > 0)
        text_printf(page, "<li class=%s><b>%s</b> %s", class, show_whole(count).text, label);
}

static void add_header(struct text *page, const struct report *report,
                       const struct assumptions *assumptions) {
    struct span title =
        assumptions->title.length != 0 ? assumptions->title : span_of("Balance report");
    const int64_t *of_status = report->of_status;
    text_add(page,
             REPORT_START "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
                          "<meta name=viewport content=\"width=device-width, initial-scale=1\">\n"
                          "<title>");
    html_message(page, title);
    text_add(page, "</title>\n<style>\n");
    text_add(page, PAGE_STYLE);
    text_add(page, "</style></head><body>\n<header><h1>");
    html_message(page, title);
    text_add(page, "</h1><p>");
    phrase_count(page, report->total, "scenario");
    if (assumptions->source.length != 0) {
        text_add(page, " from ");
        html_message(page, assumptions->source);
    }
    text_add(page, "</p>\n<ul class=figures>");
    add_figure(page, "good", of_status[STATUS_OPTIMAL], "proven best");
    add_figure(page, "plain", of_status[STATUS_INFEASIBLE], "proven impossible");
    add_figure(page, "doubt", report->unproven.count, "not proven");
    add_figure(page, "bad", report->missed, "not as expected");
    add_figure(page, "bad", of_status[STATUS_ERROR], "in error");
    if (assumptions->lines[ASSUMED_WARNINGS].length != 0)
        text_add(page, "<li class=doubt><a href=#assumed><b>!</b> see the warnings</a>");
    text_add(page, "</ul></header><main>\n");
}

/* `opening` is the section's heading and introduction. */
static void add_listed_rows(struct text *page, const struct pile *pile, const char *opening) {
    if (pile->count == 0)
        return;
    text_add(page, opening);
    html_left_out(page, LISTED_ROWS_MAX, pile->count, "rows");
    text_add(page, "<div class=scroll tabindex=0><table class=\"list problems\"><thead>"
                   "<tr><th>Scenario<th>Where<th>Answer<th>Message<tbody>\n");
    text_add_span(page, text_span(&pile->html));
    page->failed |= pile->html.failed;
    text_add(page, "</table></div>\n");
}

/* The cell whose chance to win is nearest to a half, or -1. A tie goes to the weaker kit. */
static int closest_fight(const struct matchups *matchups, const struct matchups_enemy *enemy) {
    int closest = -1;
    decimal least = NO_LIMIT;
    double weakest = 0;
    for (int i = enemy->first; i < enemy->first + enemy->count; i++) {
        struct answer answer = matchups->cells[i].answer;
        decimal lead = wide_max(answer.value, DECIMAL_ONE - answer.value);
        int kit = matchups->cells[i].kit;
        double merit = kit == MATCHUPS_NO_KIT ? 0 : matchups->kits[kit].merit;
        if (answer_has_value(answer) && (lead < least || (lead == least && merit < weakest))) {
            weakest = merit;
            closest = i;
            least = lead;
        }
    }
    return closest;
}

/* A timeline that is not on show appears when its link is followed. */
static void add_cards(struct text *page, const struct report *report) {
    const struct matchups *matchups = &report->matchups;
    const struct pile *cards = &report->cards;
    bool of_wins = matchups_all(matchups, kind_scores_wins);
    bool selects = matchups_compares(matchups) && cards->count > CARDS_OPEN_MAX;
    if (matchups_all(matchups, kind_is_two_sided))
        text_add(page,
                 "<h2 id=timelines>Fights</h2><p>The spreads come from seeded fights with the best "
                 "play found. &ldquo;Mostly&rdquo; leaves out the lowest and the highest tenth.");
    else
        text_add(page,
                 "<h2 id=timelines>Timelines</h2><p>A block is a cast, and the line after it is "
                 "the cooldown. On the right are each skill's casts and share of the damage.");
    if (selects && of_wins)
        text_add(
            page,
            " These are the closest against each enemy. Select an answer above to see its fight.");
    else if (selects)
        text_add(page, " These are the best kit's against each enemy. Select an answer above to "
                       "see its timeline.");
    text_add(page, "</p>\n");
    html_left_out(page, CARDS_MAX, cards->count, "timelines");
    text_add(page, "<div class=cards>\n");
    for (int i = 0; i < matchups->cell_count; i++) {
        int card = matchups->cells[i].card;
        if (card == 0)
            continue;
        const struct matchups_enemy *enemy = &matchups->enemies[matchups->cells[i].enemy];
        bool hidden = selects && (of_wins ? closest_fight(matchups, enemy) : enemy->best) != i;
        text_printf(page, "<article id=s%d%s>", card, hidden ? " class=extra" : "");
        text_add_span(page, span_cut(text_span(&cards->html), report->card_ends[card - 1],
                                     report->card_ends[card]));
        text_add(page, "</article>\n");
    }
    text_add(page, "</div>\n");
    page->failed |= cards->html.failed;
}

static void add_answers(struct text *page, struct report *report) {
    matchups_rank(&report->matchups);
    if (report->curves.count > 0) {
        text_add(page, "<p class=note>The comparisons, answers and timelines are for the start of "
                       "the sweep: ");
        text_add_span(page, text_span(&report->first_point));
        text_add(page, ".</p>\n");
    }
    findings_write(page, &report->matchups, report->skills);
    text_add(page, "<h2 id=answers>Answers</h2>\n");
    heat_write(page, &report->matchups);
    page->failed |= report->first_point.failed || report->matchups.names.failed;
    for (int i = 0; i <= MATCHUPS_KITS_MAX; i++)
        page->failed |= report->skills[i].skills.failed || report->skills[i].names.text.failed;
}

void report_write(struct text *page, struct report *report, const struct assumptions *assumptions,
                  int64_t unproven) {
    add_header(page, report, assumptions);
    if (report->total > 0)
        add_answers(page, report);
    add_listed_rows(
        page, &report->failed,
        "<h2 id=failed>Failed</h2><p>These rows are in error, or their answer is not the "
        "expected one.</p>\n");
    add_listed_rows(page, &report->unproven,
                    "<h2 id=unproven>Not proven</h2><p>A limit or <code>--gap</code> stopped the "
                    "search. A higher <code>--effort</code> may finish it.</p>\n");
    assumptions_write(page, assumptions, &report->matchups);
    if (report->curves.count > 0) {
        text_add(page, "<h2 id=breakpoints>Breakpoints</h2>");
        if (unproven > report->unproven.count)
            text_add(page,
                     "<p class=note>The search for breakpoints passed over values that are not "
                     "proven. Each dot holds, but a line between dots may hide more steps. Without "
                     "<code>--breakpoints</code>, the charts show where.</p>\n");
        curves_write(page, &report->curves);
    }
    if (report->cards.count > 0)
        add_cards(page, report);
    text_add(page, "</main><footer>Made by gcsolve. Every plan was replayed under the rules."
                   "</footer></body></html>\n");
}
