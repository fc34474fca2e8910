#include "view/terminal/odds.h"

#include "rules/plan_text.h"
#include "view/chance_text.h"

enum { BAR_WIDTH = 40, BARS_MAX = 12, SKILLS_MAX = 16 };

static void add_bars(const struct terminal *terminal, const struct profile *profile) {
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
        text_printf(text, "%s s\t", show(point->time).text);
        chance_text_percent(text, point->chance);
        text_add_char(text, '\t');
        terminal_ink(terminal, INK_CAST);
        text_repeat(text, '#', (size_t)scale_to(point->chance, DECIMAL_ONE, BAR_WIDTH));
        terminal_ink(terminal, INK_PLAIN);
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
        text_printf(text, "%d\t%s s\t", decision->cast, show(decision->time).text);
        chance_text_options(text, terminal->arena, solved->scenario, decision, terminal_name);
        text_add(text, "\t\n");
    }
    terminal_align(terminal, from, "rrl");
}

void odds_write(const struct terminal *terminal, const struct solved_row *solved) {
    struct text *text = terminal->text;
    if (solved->profile->point_count == 0)
        return;
    chance_text_quantiles(text, solved->profile);
    text_add(text, "\n\n");
    add_bars(terminal, solved->profile);
    text_add_char(text, '\n');
    add_means(terminal, solved);
    if (solved->profile->decision_count > 0) {
        text_add_char(text, '\n');
        add_decisions(terminal, solved);
    }
}
