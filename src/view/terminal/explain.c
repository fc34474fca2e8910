#include "view/terminal/explain.h"

#include "base/display.h"
#include "rules/plan_text.h"
#include "view/chance_text.h"
#include "view/phrases.h"
#include "view/terminal/duel_tables.h"
#include "view/terminal/plan_tables.h"

/* ---- Under chance: when the fights end, and how the play adapts ---- */

enum { BARS_MAX = 12, SKILLS_MAX = 16 };

static void add_bars(const struct terminal *terminal, const struct solved_row *solved) {
    const struct profile *profile = solved->profile;
    struct text *text = terminal->text;
    const struct kill_point *points = profile->points;
    int first = 0;
    int last = chance_text_last_point(profile);
    while (first < last && points[first].chance * 1000 < points[last].chance)
        first++;
    int bars = (int)wide_min(last - first + 1, BARS_MAX);
    size_t from = text->length;
    text_add(text, "by\tkilled\t\t\n");
    for (int i = 0; i < bars; i++) {
        const struct kill_point *point =
            &points[last - (last - first) * (bars - 1 - i) / (int)wide_max(1, bars - 1)];
        phrase_time(text, solved, point->time);
        text_add_char(text, '\t');
        chance_text_percent(text, point->chance);
        text_add_char(text, '\t');
        terminal_bar(terminal, point->chance, DECIMAL_ONE);
        text_add(text, "\t\n");
    }
    terminal_align(terminal, from, "rrl");
}

static void add_means(const struct terminal *terminal, const struct solved_row *solved) {
    struct text *text = terminal->text;
    const struct profile *profile = solved->profile;
    decimal hundredth = DECIMAL_ONE / 100;
    size_t from = text->length;
    text_add(text, "skill\tmean casts\tshare\t\n");
    for (int i = 0; i < solved->scenario->player.skill_count; i++) {
        if (profile->casts[i] == 0 && solved->scenario->player.skill_count > SKILLS_MAX)
            continue;
        terminal_name(text, skill_name(terminal->arena, solved->scenario, i));
        text_printf(text, "\t%s\t",
                    show((profile->casts[i] + hundredth / 2) / hundredth * hundredth).text);
        phrase_percent(text, profile->shares[i], DECIMAL_ONE);
        text_add(text, "\t\n");
    }
    terminal_align(terminal, from, "lrr");
}

static void add_decisions(const struct terminal *terminal, const struct solved_row *solved) {
    struct text *text = terminal->text;
    size_t from = text->length;
    text_add(text, "cast\tat\tthe best choice, by the HP left\t\n");
    for (int i = 0; i < solved->profile->decision_count; i++) {
        const struct decision *decision = &solved->profile->decisions[i];
        text_printf(text, "%d\t", decision->cast);
        phrase_time(text, solved, decision->time);
        text_add_char(text, '\t');
        chance_text_options(text, terminal->arena, solved->scenario, decision, terminal_name);
        text_add(text, "\t\n");
    }
    terminal_align(terminal, from, "rrl");
}

/* The row must have a profile. */
static void odds_write(const struct terminal *terminal, const struct solved_row *solved) {
    struct text *text = terminal->text;
    if (solved->profile->point_count == 0)
        return;
    chance_text_quantiles(text, solved);
    text_add(text, "\n\n");
    add_bars(terminal, solved);
    text_add_char(text, '\n');
    add_means(terminal, solved);
    if (solved->profile->decision_count > 0) {
        text_add_char(text, '\n');
        add_decisions(terminal, solved);
    }
}

/* ---- The row ---- */

static void add_heading(const struct terminal *terminal, const struct solved_row *solved) {
    struct text *text = terminal->text;
    terminal_colour(terminal, COLOUR_BOLD);
    phrase_title(text, solved, solved->swept_count, display_add);
    terminal_colour(terminal, COLOUR_PLAIN);
    if (solved->name.length != 0 && solved->file) {
        text_add(text, " (");
        phrase_place(text, solved, display_add);
        text_add_char(text, ')');
    }
    text_add_char(text, '\n');
    if (solved->scenario) {
        text_printf(text, "%s: ", kind_name(solved->scenario->kind));
        phrase_scenario(text, terminal->arena, solved, terminal_name);
        text_add_char(text, '\n');
    }
}

static void add_outcome(const struct terminal *terminal, const struct solved_row *solved) {
    static const enum colour colours[STATUS_COUNT] = {[STATUS_OPTIMAL] = COLOUR_GOOD,
                                                      [STATUS_INFEASIBLE] = COLOUR_BAD,
                                                      [STATUS_FEASIBLE] = COLOUR_DOUBTFUL,
                                                      [STATUS_UNKNOWN] = COLOUR_DOUBTFUL,
                                                      [STATUS_ERROR] = COLOUR_BAD};
    struct text *text = terminal->text;
    text_add(text, "Answer: ");
    terminal_colour(terminal, solved->missed ? COLOUR_BAD : colours[solved_row_status(solved)]);
    phrase_outcome(text, solved, display_add);
    terminal_colour(terminal, COLOUR_PLAIN);
    if (solved->message.length != 0) {
        text_add(text, "\n  ");
        display_add(text, solved->message);
    }
    text_add_char(text, '\n');
}

static void add_steps(const struct terminal *terminal, const struct solved_row *solved,
                      const struct plan *plan) {
    struct playback playback = playback_of(terminal->arena, solved->scenario, plan);
    steps_write(terminal, solved, &playback);
}

/* Under chance, a plan's shares are those of one fight, and say little. */
static void add_plan(const struct terminal *terminal, const struct solved_row *solved,
                     const struct plan *plan) {
    const struct scenario *scenario = solved->scenario;
    struct playback playback = playback_of(terminal->arena, scenario, plan);
    struct summary summary = summary_of(terminal->arena, &playback, CHART_CASTS);
    if (plan->length == 0 && summary.damage == 0)
        return;
    text_add_char(terminal->text, '\n');
    steps_write(terminal, solved, &playback);
    if (kind_is_timed(scenario->kind) && summary.length > 0) {
        text_add_char(terminal->text, '\n');
        chart_write(terminal, solved, &summary);
    }
    if (!kind_has_one_attack(scenario->kind) && !solved->profile) {
        text_add_char(terminal->text, '\n');
        chart_write_shares(terminal, scenario, &summary);
    }
}

/* ---- The row's own plan ---- */

static void add_gap(struct text *text, const struct solved_row *solved, decimal gap, decimal best) {
    phrase_amount(text, solved, gap, display_add);
    if (best > 0) {
        text_add(text, " (");
        phrase_percent(text, gap, best);
        text_add_char(text, ')');
    }
}

static void add_distance(const struct terminal *terminal, const struct solved_row *solved,
                         decimal score) {
    struct text *text = terminal->text;
    const struct result *result = &solved->result;
    enum kind kind = solved->scenario->kind;
    decimal at_most = shortfall(kind, score, result->bound);
    decimal at_least = result->has_plan ? shortfall(kind, score, result->answer) : 0;
    terminal_colour(terminal, at_most == 0 ? COLOUR_GOOD : COLOUR_DOUBTFUL);
    phrase_amount(text, solved, score, display_add);
    if (at_most == 0) {
        text_add(text, ", as good as the best");
    } else {
        text_add(text, ", which is ");
        if (at_least > 0 && at_least < at_most) {
            text_add(text, "at least ");
            add_gap(text, solved, at_least, result->answer);
            text_add(text, " and ");
        }
        text_add(text, at_least < at_most ? "at most " : "");
        add_gap(text, solved, at_most, result->bound);
        text_add(text, " worse than the best");
    }
    terminal_colour(terminal, COLOUR_PLAIN);
    text_add_char(text, '\n');
}

/* An illegal plan is shown as far as it is legal. */
static void add_refusal(const struct terminal *terminal, const struct solved_row *solved,
                        const struct attempt *own) {
    terminal_add(terminal, COLOUR_BAD, "illegal");
    text_add(terminal->text, "\n  ");
    display_add(terminal->text, own->reason);
    text_add_char(terminal->text, '\n');
    if (own->plan.length != 0) {
        text_add_char(terminal->text, '\n');
        add_steps(terminal, solved, &own->plan);
    }
}

/* Returns whether the solver has a better plan to show. */
static bool add_own_plan(const struct terminal *terminal, const struct solved_row *solved,
                         const struct attempt *own) {
    const struct result *result = &solved->result;
    text_add(terminal->text, solved->profile ? "\nThe row's plan: " : "The row's plan: ");
    if (own->reason.length != 0) {
        add_refusal(terminal, solved, own);
        return result->has_plan;
    }
    enum kind kind = solved->scenario->kind;
    if (kind_scores_plans(kind))
        add_distance(terminal, solved, own->score);
    else
        text_add(terminal->text, "legal; here each cast deals its median\n");
    add_plan(terminal, solved, &own->plan);
    return result->has_plan && kind_scores_plans(kind) &&
           shortfall(kind, own->score, result->answer) > 0;
}

static void add_one_side(const struct terminal *terminal, const struct solved_row *solved,
                         const struct attempt *own) {
    if (solved->profile)
        odds_write(terminal, solved);
    if (!own) {
        if (solved->result.plan.length != 0 && !kind_scores_plans(solved->scenario->kind))
            text_add(terminal->text, "\nA typical fight, in which each cast deals its median:\n");
        if (solved->result.has_plan)
            add_plan(terminal, solved, &solved->result.plan);
    } else if (add_own_plan(terminal, solved, own) && solved->result.plan.length != 0) {
        bool proven = solved_row_status(solved) == STATUS_OPTIMAL;
        text_printf(terminal->text, "\nThe best plan%s:\n\n", proven ? "" : " found");
        add_steps(terminal, solved, &solved->result.plan);
    }
}

/* A list of casts is no way to play against an enemy that acts, so only a fault in it is told. */
static void add_both_sides(const struct terminal *terminal, const struct solved_row *solved,
                           const struct attempt *own) {
    if (own && own->reason.length != 0) {
        text_add(terminal->text, "The row's plan: ");
        add_refusal(terminal, solved, &(struct attempt){.reason = own->reason});
    }
    if (solved->duel)
        duel_tables_write(terminal, solved);
}

void explain_write(const struct terminal *terminal, const struct solved_row *solved,
                   const struct attempt *own) {
    add_heading(terminal, solved);
    add_outcome(terminal, solved);
    if (solved_row_status(solved) == STATUS_ERROR)
        return;
    struct solved_row inner = solved_row_as_solved(solved);
    if (kind_is_two_sided(inner.scenario->kind))
        add_both_sides(terminal, &inner, own);
    else
        add_one_side(terminal, &inner, own);
}
