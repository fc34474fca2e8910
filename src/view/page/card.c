#include "view/page/card.h"

#include "rules/plan_text.h"
#include "view/chance_text.h"
#include "view/page/duel_card.h"
#include "view/page/figure.h"
#include "view/page/html.h"
#include "view/page/timeline.h"
#include "view/phrases.h"

/* ---- Under chance: when the fights end ---- */

/* The chart's own units. */
enum { WIDTH = 1000, HEIGHT = 200 };

static void add_plot(struct text *text, const struct solved_row *solved, decimal length) {
    const struct profile *profile = solved->profile;
    text_printf(text,
                "<div class=\"plot kills\"><p class=scale><span>100%%</span><span>0</span></p>"
                "<svg viewBox=\"0 0 %d %d\" preserveAspectRatio=none aria-hidden=true>"
                "<path class=quantile d=\"",
                WIDTH, HEIGHT);
    for (int i = 0; i < PROFILE_QUANTILES; i++)
        text_printf(text, "M0 %dH%d", HEIGHT - HEIGHT * profile_percents[i] / 100, WIDTH);
    text_printf(text, "\"/><path class=optimal d=\"M0 %d", HEIGHT);
    for (int i = 0, y = HEIGHT; i < profile->point_count && profile->points[i].time <= length;
         i++) {
        int next = HEIGHT - scale_to(profile->points[i].chance, DECIMAL_ONE, HEIGHT);
        if (next != y)
            text_printf(text, "H%dV%d", scale_to(profile->points[i].time, length, WIDTH), next);
        y = next;
    }
    text_printf(text,
                "H%d\"/></svg><p class=axis><span>0</span><span>chance of the kill by then</span>"
                "<span>",
                WIDTH);
    phrase_time(text, solved, length);
    text_add(text, "</span></p></div>\n");
}

/* The row must have a profile. */
static void kill_chart_write(struct text *text, struct arena *arena,
                             const struct solved_row *solved) {
    const struct profile *profile = solved->profile;
    if (profile->point_count == 0)
        return;
    add_plot(text, solved, profile->points[chance_text_last_point(profile)].time);
    text_add(text, "<p class=aside>");
    chance_text_quantiles(text, solved);
    text_add(text, "</p><ul class=choices>");
    for (int i = 0; i < profile->decision_count; i++) {
        text_printf(text, "<li><b>Cast %d:</b> ", profile->decisions[i].cast);
        chance_text_options(text, arena, solved->scenario, &profile->decisions[i], html_name);
    }
    text_add(text, "</ul>\n");
}

/* ---- The card ---- */

void card_add_plan(struct text *text, const struct solved_row *solved) {
    if (!solved->scenario || !solved->result.has_plan)
        return;
    struct text plan = {0};
    plan_write(&plan, solved->scenario, &solved->result.plan);
    html_plan(text, text_span(&plan));
    text->failed |= plan.failed;
    text_free(&plan);
}

static void add_one_side(struct text *text, struct arena *arena, const struct solved_row *solved) {
    const struct result *result = &solved->result;
    if (!result->has_plan)
        return;
    if (solved->profile)
        kill_chart_write(text, arena, solved);
    if (result->plan.length != 0 && !kind_scores_plans(solved->scenario->kind))
        text_add(text,
                 "<p class=aside>A typical fight, in which each cast deals its median:</p>\n");
    timeline_write(text, arena, solved);
    text_add(text, "<p class=plan>");
    card_add_plan(text, solved);
    text_add(text, "</p>");
}

void card_write(struct text *text, struct arena *arena, const struct solved_row *solved) {
    text_add(text, "<h3>");
    phrase_title(text, solved, solved->swept_count, html_name);
    text_printf(text, "</h3><p class=\"outcome %s\">", status_name(solved_row_status(solved)));
    answer_add_outcome(text, solved);
    text_printf(text, "</p><p class=aside>%s: ", kind_name(solved->scenario->kind));
    phrase_scenario(text, arena, solved, html_name);
    text_add(text, "</p>\n");
    if (solved->message.length != 0) {
        text_add(text, solved->missed ? "<p class=alarm>" : "<p class=aside>");
        html_message(text, solved->message);
        text_add(text, "</p>\n");
    }
    struct solved_row inner = solved_row_as_solved(solved);
    if (solved->duel)
        duel_card_write(text, arena, solved);
    else if (!kind_is_two_sided(inner.scenario->kind))
        add_one_side(text, arena, &inner);
}
