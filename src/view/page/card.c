#include "view/page/card.h"

#include "rules/plan_text.h"
#include "view/page/html.h"
#include "view/page/kill_chart.h"
#include "view/page/timeline.h"
#include "view/phrases.h"

void card_add_plan(struct text *text, const struct solved_row *solved) {
    if (!solved->scenario || !solved->result.has_plan)
        return;
    struct text plan = {0};
    plan_write(&plan, solved->scenario, &solved->result.plan);
    html_plan(text, text_span(&plan));
    text->failed |= plan.failed;
    text_free(&plan);
}

void card_write(struct text *text, struct arena *arena, const struct solved_row *solved) {
    const struct result *result = &solved->result;
    text_add(text, "<h3>");
    phrase_title(text, solved, solved->swept_count, html_name);
    text_printf(text, "</h3><p class=\"outcome %s\">", status_name(solved_row_status(solved)));
    phrase_outcome(text, solved, html_name);
    text_printf(text, "</p><p class=aside>%s: ", kind_name(solved->scenario->kind));
    phrase_scenario(text, arena, solved, html_name);
    text_add(text, "</p>\n");
    if (solved->message.length != 0) {
        text_add(text, solved->missed ? "<p class=alarm>" : "<p class=aside>");
        html_message(text, solved->message);
        text_add(text, "</p>\n");
    }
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
