#include "view/terminal/explain.h"

#include "base/display.h"
#include "rules/plan_text.h"
#include "view/phrases.h"
#include "view/summary.h"
#include "view/terminal/steps.h"

/* The chart's columns, the most casts that it can tell apart, and the most targets described. */
enum { CHART_WIDTH = 60, CHART_CASTS = 40, DESCRIBED_MAX = 6 };

/* ---- The row ---- */

static void add_target(const struct terminal *terminal, const struct scenario *scenario,
                       int index) {
    struct text *text = terminal->text;
    const struct target *target = &scenario->targets[index];
    if (scenario->target_count > 1) {
        terminal_name(terminal, target_name(terminal->arena, scenario, index));
        text_add_char(text, ' ');
    }
    if (!kind_kills(scenario->kind))
        text_printf(text, "%s s", show(scenario->time).text);
    else
        text_printf(text, "%s HP", show(target->hp).text);
    if (target->armor != 0)
        text_printf(text, ", armor %s", show(target->armor).text);
    if (target->resist != 0)
        text_printf(text, ", resist %s%%", show(target->resist * 100).text);
}

static void add_scenario(const struct terminal *terminal, const struct scenario *scenario) {
    struct text *text = terminal->text;
    text_printf(text, "%s: ", kind_name(scenario->kind));
    if (scenario->target_count > DESCRIBED_MAX) {
        decimal hp = total_hp(scenario);
        text_printf(text, "%d targets, %s HP in all", scenario->target_count, show(hp).text);
    } else {
        for (int i = 0; i < scenario->target_count; i++) {
            text_add(text, i > 0 ? "; " : "");
            add_target(terminal, scenario, i);
        }
    }
    if (scenario->overkill == 0)
        text_add(text, "; no overkill");
    else if (scenario->overkill != NO_LIMIT)
        text_printf(text, "; overkill up to %s", show(scenario->overkill).text);
    if (scenario->mana != NO_LIMIT)
        text_printf(text, "; pool of %s mana", show(scenario->mana).text);
    text_add_char(text, '\n');
}

static void add_heading(const struct terminal *terminal, const struct subject *subject) {
    struct text *text = terminal->text;
    terminal_ink(terminal, INK_BOLD);
    phrase_title(text, subject, subject->swept_count, display_add);
    terminal_ink(terminal, INK_PLAIN);
    if (subject->name.length != 0 && subject->file) {
        text_add(text, " (");
        phrase_place(text, subject, display_add);
        text_add_char(text, ')');
    }
    text_add_char(text, '\n');
    if (subject->scenario)
        add_scenario(terminal, subject->scenario);
}

static void add_outcome(const struct terminal *terminal, const struct subject *subject) {
    static const enum ink inks[STATUS_COUNT] = {[STATUS_OPTIMAL] = INK_GOOD,
                                                [STATUS_INFEASIBLE] = INK_BAD,
                                                [STATUS_FEASIBLE] = INK_DOUBTFUL,
                                                [STATUS_UNKNOWN] = INK_DOUBTFUL,
                                                [STATUS_ERROR] = INK_BAD};
    struct text *text = terminal->text;
    text_add(text, "Answer: ");
    terminal_ink(terminal, subject->missed ? INK_BAD : inks[subject_status(subject)]);
    phrase_outcome(text, subject);
    terminal_ink(terminal, INK_PLAIN);
    if (subject->message.length != 0) {
        text_add(text, "\n  ");
        display_add(text, subject->message);
    }
    text_add_char(text, '\n');
}

/* ---- A plan ---- */

/* A cast always gets a column, however short it is. */
static void draw_lane(char lane[CHART_WIDTH], const struct scenario *scenario,
                      const struct summary *summary, int skill) {
    memset(lane, '.', CHART_WIDTH);
    for (int i = 0; i < summary->opening.count; i++) {
        const struct stretch *cast = &summary->opening.items[i];
        if (cast->step->skill != skill)
            continue;
        decimal ready_at = cast->start + scenario->skills[skill].cooldown;
        int start = scale_to(cast->start, summary->length, CHART_WIDTH);
        int end = scale_to(cast->end, summary->length, CHART_WIDTH);
        int ready = scale_to(ready_at, summary->length, CHART_WIDTH);
        lane[start < CHART_WIDTH ? start : CHART_WIDTH - 1] = '#';
        for (int at = start + 1; at < end || at < ready; at++)
            lane[at] = at < end ? '=' : '-';
    }
}

static void add_lane(const struct terminal *terminal, const char lane[CHART_WIDTH]) {
    enum ink ink = INK_PLAIN;
    for (int at = 0; at < CHART_WIDTH; at++) {
        enum ink wanted = lane[at] == '#' || lane[at] == '=' ? INK_CAST : INK_PLAIN;
        if (wanted != ink)
            terminal_ink(terminal, ink = wanted);
        text_add_char(terminal->text, lane[at]);
    }
    if (ink != INK_PLAIN)
        terminal_ink(terminal, INK_PLAIN);
}

static void add_chart(const struct terminal *terminal, const struct scenario *scenario,
                      const struct summary *summary) {
    struct text *text = terminal->text;
    size_t from = text->length;
    text_printf(text, "\t0%*s s\t\n", CHART_WIDTH - 3, show(summary->length).text);
    for (int i = 0; i < summary->skill_count; i++) {
        int skill = summary->skills[i];
        char lane[CHART_WIDTH];
        if (summary->tally.skill_casts[skill] == 0)
            continue;
        draw_lane(lane, scenario, summary, skill);
        terminal_name(terminal, skill_name(terminal->arena, scenario, skill));
        text_add_char(text, '\t');
        add_lane(terminal, lane);
        text_add(text, "\t\n");
    }
    text_add_char(text, '\t');
    terminal_ink(terminal, INK_FAINT);
    text_add(text, "#= casting  - cooldown  . ready");
    if (!summary->whole)
        text_printf(text, "  (first %d casts)", summary->opening.count);
    terminal_ink(terminal, INK_PLAIN);
    text_add(text, "\t\n");
    terminal_align(terminal, from, "ll");
}

static void add_share(struct text *text, wide casts, decimal damage, decimal all) {
    text_printf(text, "\t%s\t%s\t", show_whole(casts).text, show(damage).text);
    if (all > 0)
        phrase_percent(text, damage, all);
    text_add(text, "\t\n");
}

static void add_shares(const struct terminal *terminal, const struct scenario *scenario,
                       const struct summary *summary) {
    struct text *text = terminal->text;
    const struct tally *tally = &summary->tally;
    wide other_casts = tally->casts;
    decimal other_damage = summary->damage;
    size_t from = text->length;
    text_add(text, "skill\tcasts\tdamage\tshare\t\n");
    for (int i = 0; i < summary->skill_count; i++) {
        int skill = summary->skills[i];
        terminal_name(terminal, skill_name(terminal->arena, scenario, skill));
        add_share(text, tally->skill_casts[skill], tally->skill_damage[skill], summary->damage);
        other_casts -= tally->skill_casts[skill];
        other_damage -= tally->skill_damage[skill];
    }
    if (summary->skill_count < scenario->skill_count) {
        phrase_count(text, scenario->skill_count - summary->skill_count, "other");
        add_share(text, other_casts, other_damage, summary->damage);
    }
    terminal_align(terminal, from, "lrrr");
}

static void add_plan(const struct terminal *terminal, const struct scenario *scenario,
                     const struct plan *plan) {
    if (plan->length == 0)
        return;
    struct summary summary = summary_of(terminal->arena, scenario, plan, CHART_CASTS);
    text_add_char(terminal->text, '\n');
    steps_write(terminal, scenario, plan);
    if (kind_is_timed(scenario->kind) && summary.length > 0) {
        text_add_char(terminal->text, '\n');
        add_chart(terminal, scenario, &summary);
    }
    if (!kind_has_one_attack(scenario->kind)) {
        text_add_char(terminal->text, '\n');
        add_shares(terminal, scenario, &summary);
    }
}

/* ---- The row's own plan ---- */

static void add_gap(struct text *text, enum kind kind, decimal gap, decimal best) {
    phrase_amount(text, kind, gap);
    if (best > 0) {
        text_add(text, " (");
        phrase_percent(text, gap, best);
        text_add_char(text, ')');
    }
}

static void add_distance(const struct terminal *terminal, const struct subject *subject,
                         decimal score) {
    struct text *text = terminal->text;
    const struct result *result = &subject->result;
    enum kind kind = subject->scenario->kind;
    decimal at_most = shortfall(kind, score, result->bound);
    decimal at_least = result->has_plan ? shortfall(kind, score, result->answer) : 0;
    terminal_ink(terminal, at_most == 0 ? INK_GOOD : INK_DOUBTFUL);
    phrase_amount(text, kind, score);
    if (at_most == 0) {
        text_add(text, ", as good as the best");
    } else {
        text_add(text, ", which is ");
        if (at_least > 0 && at_least < at_most) {
            text_add(text, "at least ");
            add_gap(text, kind, at_least, result->answer);
            text_add(text, " and ");
        }
        text_add(text, at_least < at_most ? "at most " : "");
        add_gap(text, kind, at_most, result->bound);
        text_add(text, " worse than the best");
    }
    terminal_ink(terminal, INK_PLAIN);
    text_add_char(text, '\n');
}

/* An illegal plan is shown as far as it is legal. */
static void add_refusal(const struct terminal *terminal, const struct scenario *scenario,
                        const struct attempt *own) {
    terminal_add(terminal, INK_BAD, "illegal");
    text_add(terminal->text, "\n  ");
    display_add(terminal->text, own->reason);
    text_add_char(terminal->text, '\n');
    if (own->plan.length != 0) {
        text_add_char(terminal->text, '\n');
        steps_write(terminal, scenario, &own->plan);
    }
}

/* Returns whether the solver has a better plan to show. */
static bool add_own_plan(const struct terminal *terminal, const struct subject *subject,
                         const struct attempt *own) {
    const struct result *result = &subject->result;
    text_add(terminal->text, "The row's plan: ");
    if (own->reason.length != 0) {
        add_refusal(terminal, subject->scenario, own);
        return result->has_plan;
    }
    add_distance(terminal, subject, own->score);
    add_plan(terminal, subject->scenario, &own->plan);
    return result->has_plan && shortfall(subject->scenario->kind, own->score, result->answer) > 0;
}

void explain_write(const struct terminal *terminal, const struct subject *subject,
                   const struct attempt *own) {
    add_heading(terminal, subject);
    add_outcome(terminal, subject);
    if (subject_status(subject) == STATUS_ERROR)
        return;
    if (!own) {
        if (subject->result.has_plan)
            add_plan(terminal, subject->scenario, &subject->result.plan);
    } else if (add_own_plan(terminal, subject, own) && subject->result.plan.length != 0) {
        bool proven = subject_status(subject) == STATUS_OPTIMAL;
        text_printf(terminal->text, "\nThe best plan%s:\n\n", proven ? "" : " found");
        steps_write(terminal, subject->scenario, &subject->result.plan);
    }
}
