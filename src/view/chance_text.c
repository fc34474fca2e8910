#include "view/chance_text.h"

#include "rules/plan_text.h"

int chance_text_last_point(const struct profile *profile) {
    int last = profile->point_count - 1;
    decimal top = profile->points[last].chance;
    while (last > 0 && (top - profile->points[last - 1].chance) * 100 < top)
        last--;
    return last;
}

void chance_text_quantiles(struct text *text, const struct solved_row *solved) {
    const struct profile *profile = solved->profile;
    int reached = 0;
    while (reached < PROFILE_QUANTILES && profile->ends_by[reached] != NO_LIMIT)
        reached++;
    for (int i = 0; i < reached; i++) {
        text_printf(text, "%s%d%%%s by ",
                    i == 0            ? ""
                    : i + 1 < reached ? ", "
                                      : " and ",
                    profile_percents[i], i == 0 ? " of fights end in a kill" : "");
        phrase_time(text, solved, profile->ends_by[i]);
    }
    if (reached < PROFILE_QUANTILES)
        text_printf(text,
                    reached > 0 ? "; under %d%% ever do" : "Under %d%% of fights end in a kill",
                    profile_percents[reached]);
    text_add_char(text, '.');
    if (profile->fights > 0)
        text_printf(text, " That is estimated from %d seeded fights.", profile->fights);
}

void chance_text_options(struct text *text, struct arena *arena, const struct scenario *scenario,
                         const struct decision *decision, name_writer *write) {
    for (int i = 0; i < decision->option_count; i++) {
        const struct hp_option *option = &decision->options[decision->option_count - 1 - i];
        text_add(text, i > 0 ? ", " : "");
        write(text, skill_name(arena, scenario, option->skill));
        if (i == 0 && option->above > 0)
            text_printf(text, " above %s and", show(option->above).text);
        text_printf(text, " up to %s%s", show(option->up_to).text, i == 0 ? " HP" : "");
    }
}

void chance_text_percent(struct text *text, decimal chance) {
    if (chance < DECIMAL_ONE && chance >= DECIMAL_ONE - DECIMAL_ONE / 2000)
        text_add(text, "over 99.9%");
    else
        phrase_percent(text, chance, DECIMAL_ONE);
}
