#include "view/page/card.h"

#include "rules/plan_text.h"
#include "view/luck.h"
#include "view/page/html.h"
#include "view/page/kill_chart.h"
#include "view/page/timeline.h"
#include "view/phrases.h"

void card_add_plan(struct text *text, const struct subject *subject) {
    if (!subject->scenario || !subject->result.has_plan)
        return;
    struct text plan = {0};
    plan_write(&plan, subject->scenario, &subject->result.plan);
    html_plan(text, text_span(&plan));
    text->failed |= plan.failed;
    text_free(&plan);
}

void card_write(struct text *text, struct arena *arena, const struct subject *subject) {
    const struct result *result = &subject->result;
    text_add(text, "<h3>");
    phrase_title(text, subject, subject->swept_count, html_name);
    text_printf(text, "</h3><p class=\"outcome %s\">", status_name(subject_status(subject)));
    phrase_outcome(text, subject, html_name);
    text_printf(text, "</p><p class=aside>%s: ", kind_name(subject->scenario->kind));
    phrase_scenario(text, arena, subject, html_name);
    text_add(text, "</p>\n");
    if (subject->message.length != 0) {
        text_add(text, subject->missed ? "<p class=alarm>" : "<p class=aside>");
        html_message(text, subject->message);
        text_add(text, "</p>\n");
    }
    if (!result->has_plan)
        return;
    if (subject->profile)
        kill_chart_write(text, arena, subject);
    if (result->plan.length != 0 && !kind_scores_plans(subject->scenario->kind))
        text_add(text,
                 "<p class=aside>A typical fight, in which each cast deals its median:</p>\n");
    struct subject typical = *subject;
    typical.scenario = luck_typical(arena, subject->scenario);
    timeline_write(text, arena, &typical);
    text_add(text, "<p class=plan>");
    card_add_plan(text, subject);
    text_add(text, "</p>");
}
