#include "view/page/kill_chart.h"

#include "view/chance_text.h"
#include "view/page/html.h"

/* The chart's own units. */
enum { WIDTH = 1000, HEIGHT = 200 };

static void add_plot(struct text *text, const struct profile *profile, decimal length) {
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
                "<span>%s s</span></p></div>\n",
                WIDTH, show(length).text);
}

void kill_chart_write(struct text *text, struct arena *arena, const struct solved_row *solved) {
    const struct profile *profile = solved->profile;
    if (profile->point_count == 0)
        return;
    add_plot(text, profile, profile->points[chance_text_last_point(profile)].time);
    text_add(text, "<p class=aside>");
    chance_text_quantiles(text, profile);
    text_add(text, "</p><ul class=choices>");
    for (int i = 0; i < profile->decision_count; i++) {
        text_printf(text, "<li><b>Cast %d:</b> ", profile->decisions[i].cast);
        chance_text_options(text, arena, solved->scenario, &profile->decisions[i], html_name);
    }
    text_add(text, "</ul>\n");
}
