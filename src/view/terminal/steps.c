#include "view/terminal/steps.h"

#include "base/display.h"
#include "rules/plan_text.h"
#include "view/phrases.h"
#include "view/stretch.h"

/* The most targets of one step that are named, and the deepest indent. */
enum { NAMED_HITS_MAX = 4, INDENT_MAX = 4 };

/* A small group has a column of HP for each target. A larger one has its totals there, and each
 * step gives the HP of those that it hits. */
static bool is_crowd(const struct scenario *scenario) {
    return scenario->target_count > STRETCH_TARGETS;
}

/* A traced fight shows the pool, since that can also rise. */
enum mana_column { MANA_NONE, MANA_SPENT, MANA_LEFT };

static void add_headings(const struct terminal *terminal, const struct subject *subject,
                         enum mana_column mana) {
    const struct scenario *scenario = subject->scenario;
    struct text *text = terminal->text;
    text_printf(text, "#\twait\tstart\tend\t%s%s\tdamage\t%s\t", phrase_cast(scenario->kind),
                is_crowd(scenario) ? " (HP left)" : "",
                scenario->auto_damage > 0 ? "ticks, autos" : "ticks");
    phrase_resource(text, subject, display_add);
    text_add(text, mana == MANA_LEFT ? " left\t" : " spent\t");
    if (!kind_kills(scenario->kind)) {
        text_add(text, "total\t");
    } else if (scenario->target_count == 1) {
        text_add(text, "HP left\t");
    } else if (is_crowd(scenario)) {
        text_add(text, "alive\tHP left\t");
    } else {
        for (int i = 0; i < scenario->target_count; i++) {
            terminal_name(terminal->text, target_name(terminal->arena, scenario, i));
            text_add_char(text, '\t');
        }
    }
    text_add_char(text, '\n');
}

static void add_step(const struct terminal *terminal, const struct scenario *scenario,
                     const struct stretch *stretch) {
    struct text *text = terminal->text;
    const struct plan_item *step = stretch->step;
    bool names_skill = !kind_has_one_attack(scenario->kind);
    int hits = names_skill && scenario->target_count == 1 ? 0 : step->target_count;
    if (plan_is_wait(step))
        terminal_add(terminal, INK_FAINT, "(wait)");
    else if (names_skill)
        terminal_name(terminal->text, skill_name(terminal->arena, scenario, step->skill));
    for (int i = 0; i < hits && i < NAMED_HITS_MAX; i++) {
        if (names_skill || i > 0)
            text_add(text, " > ");
        terminal_name(terminal->text, target_name(terminal->arena, scenario, step->targets[i]));
        if (is_crowd(scenario))
            text_printf(text, " (%s)", show(stretch->hit_left[i]).text);
    }
    if (hits > NAMED_HITS_MAX)
        text_printf(text, " > %d more", hits - NAMED_HITS_MAX);
    if (stretch->last > stretch->first)
        text_printf(text, " x%s", show_whole(stretch->last - stretch->first + 1).text);
}

static void add_casts(const struct terminal *terminal, const struct scenario *scenario,
                      const struct stretch *stretch) {
    struct text *text = terminal->text;
    for (int i = 0; i < stretch->depth && i < INDENT_MAX; i++)
        terminal_add(terminal, INK_FAINT, "| ");
    if (stretch->step) {
        add_step(terminal, scenario, stretch);
    } else if (stretch->rounds > 0) {
        text_printf(text, "%s-%s again, ", show_whole(stretch->first - stretch->period).text,
                    show_whole(stretch->first - 1).text);
        phrase_count(text, stretch->rounds, "time");
    } else if (stretch->first == 0) {
        terminal_add(terminal, INK_FAINT, "(to the end)");
    } else {
        text_add(text, "... ");
        phrase_count(text, stretch->last - stretch->first + 1, phrase_cast(scenario->kind));
    }
    text_add_char(text, '\t');
}

static void add_number(struct text *text, bool wanted, decimal value) {
    if (wanted)
        text_add_decimal(text, value, '.');
    text_add_char(text, '\t');
}

static void add_hp(const struct terminal *terminal, decimal left) {
    if (left == 0)
        terminal_add(terminal, INK_GOOD, "dead");
    add_number(terminal->text, left != 0, left);
}

static void add_line(const struct terminal *terminal, const struct scenario *scenario,
                     const struct stretch *stretch, enum mana_column mana) {
    struct text *text = terminal->text;
    if (stretch->first > 0)
        text_add_whole(text, stretch->first);
    if (stretch->last > stretch->first)
        text_printf(text, "-%s", show_whole(stretch->last).text);
    text_add_char(text, '\t');
    add_number(text, stretch->wait > 0, stretch->wait);
    add_number(text, kind_is_timed(scenario->kind), stretch->start);
    add_number(text, kind_is_timed(scenario->kind), stretch->end);
    add_casts(terminal, scenario, stretch);
    add_number(text, stretch->first > 0 && !(stretch->step && plan_is_wait(stretch->step)),
               stretch->damage);
    add_number(text, stretch->passive > 0, stretch->passive);
    add_number(text, mana != MANA_NONE && stretch->first > 0,
               mana == MANA_LEFT ? stretch->pool : stretch->spent);
    if (!kind_kills(scenario->kind)) {
        add_number(text, true, stretch->dealt);
    } else if (is_crowd(scenario)) {
        text_printf(text, "%d\t", stretch->alive);
        add_number(text, true, stretch->left_in_all);
    } else {
        for (int i = 0; i < scenario->target_count; i++)
            add_hp(terminal, stretch->left[i]);
    }
    text_add_char(text, '\n');
}

/* What lands after the last step, as a stretch without a number. */
static struct stretch aftermath(const struct scenario *scenario, const struct trace *trace,
                                const struct stretch *last) {
    return (struct stretch){.start = last->end,
                            .end = trace->end,
                            .passive = trace->dealt - last->dealt,
                            .dealt = trace->dealt,
                            .left = {wide_max(0, scenario->targets->hp - trace->dealt)}};
}

void steps_write(const struct terminal *terminal, const struct subject *subject,
                 const struct plan *plan) {
    static const char sides[] = "rrrrlrrr"
                                "rrrrrr";
    _Static_assert(sizeof sides == 9 + STRETCH_TARGETS, "a side for each target");
    const struct scenario *scenario = subject->scenario;
    const struct trace *trace = stretches_trace(terminal->arena, scenario, plan);
    struct stretches outline = stretches_outline(terminal->arena, scenario, plan, trace);
    struct stretch last =
        outline.count > 0 ? outline.items[outline.count - 1] : (struct stretch){0};
    enum mana_column mana = last.spent == 0                       ? MANA_NONE
                            : trace && scenario->mana != NO_LIMIT ? MANA_LEFT
                                                                  : MANA_SPENT;
    bool whole = last.last >= plan_casts(plan);
    size_t from = terminal->text->length;
    add_headings(terminal, subject, mana);
    for (int i = 0; i < outline.count; i++)
        add_line(terminal, scenario, &outline.items[i], mana);
    if (whole && trace && trace->dealt > last.dealt) {
        last = aftermath(scenario, trace, &last);
        add_line(terminal, scenario, &last, mana);
    }
    terminal_align(terminal, from, sides);
    if (!whole)
        text_add(terminal->text, "  The rest is too long or intricate to show.\n");
}
