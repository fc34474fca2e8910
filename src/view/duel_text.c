#include "view/duel_text.h"

#include "rules/plan_text.h"

static const decimal HUNDREDTH = DECIMAL_ONE / 100;

static decimal shortened(decimal value) {
    return value < HUNDREDTH ? value : (value + HUNDREDTH / 2) / HUNDREDTH * HUNDREDTH;
}

struct shown show_short(decimal value) {
    return show(shortened(value));
}

void duel_text_ends(struct text *text, const struct duel_profile *profile) {
    static const char *const words[] = {"won", "lost", "out of time", "unfinished"};
    const int counts[] = {profile->wins, profile->losses, profile->late,
                          profile->fights - profile->wins - profile->losses - profile->late};
    text_add(text, "Of ");
    phrase_count(text, profile->fights, "seeded fight");
    for (int i = 0, told = 0; told < profile->fights; i++) {
        if (counts[i] == 0)
            continue;
        bool is_last = told + counts[i] == profile->fights;
        text_add(text, told > 0 && is_last ? " and " : ", ");
        if (counts[i] == profile->fights)
            text_add(text, "all");
        else
            text_printf(text, "%d", counts[i]);
        text_printf(text, " %s %s", counts[i] == 1 ? "is" : "are", words[i]);
        told += counts[i];
    }
    text_add_char(text, '.');
}

static void add_range(struct text *text, const struct histogram *spread) {
    if (spread->low != spread->high)
        text_printf(text, " on average, and mostly %s to %s", show_short(spread->low).text,
                    show_short(spread->high).text);
    else if (spread->mean != spread->low)
        text_printf(text, " on average, and mostly %s", show_short(spread->low).text);
    text_add_char(text, '.');
}

/* A mean of seeded fights supports one place. */
static decimal rough_mean(const struct histogram *spread) {
    decimal tenth = DECIMAL_ONE / 10;
    if (spread->mean == spread->low || spread->mean < DECIMAL_ONE)
        return shortened(spread->mean);
    return (spread->mean + tenth / 2) / tenth * tenth;
}

void duel_text_time(struct text *text, const struct solved_row *solved) {
    text_add(text, "A win takes ");
    phrase_time(text, solved, rough_mean(&solved->duel->time));
    add_range(text, &solved->duel->time);
}

void duel_text_hp_left(struct text *text, const struct duel_profile *profile) {
    text_printf(text, "A win leaves %s HP", show(rough_mean(&profile->hp_left)).text);
    add_range(text, &profile->hp_left);
}

void duel_text_bin(struct text *text, const struct histogram *spread, int bin) {
    decimal from = spread->from + bin * spread->width;
    decimal to =
        wide_min(spread->most, from + spread->width - (spread->is_whole ? DECIMAL_ONE : 0));
    text_add(text, show_short(from).text);
    if (to > from)
        text_printf(text, "-%s", show_short(to).text);
}

int map_key_place(const struct map_key *key, int skill) {
    int place = 0;
    while (place < key->count && key->skills[place] < skill)
        place++;
    return place;
}

struct map_key map_key_of(const struct choice_map *map) {
    struct map_key key = {0};
    for (int i = 0; i < map->row_count * map->column_count; i++) {
        int skill = map->skills[i / map->column_count][i % map->column_count];
        int place = map_key_place(&key, skill);
        if (place < key.count && key.skills[place] == skill)
            continue;
        for (int later = key.count++; later > place; later--)
            key.skills[later] = key.skills[later - 1];
        key.skills[place] = skill;
    }
    return key;
}

void duel_text_choice(struct text *text, struct arena *arena, const struct scenario *scenario,
                      int skill, name_writer *write) {
    if (skill >= 0)
        write(text, skill_name(arena, scenario, skill));
    else
        text_add(text, skill == MOVE_PASSES ? "wait" : "not known");
}

void duel_text_map(struct text *text, struct arena *arena, const struct solved_row *solved,
                   name_writer *write) {
    struct map_key key = map_key_of(&solved->duel->map);
    if (key.count > 1) {
        /* The search stops at the first play that always wins, whatever it does at other HP. */
        bool is_sure =
            kind_scores_wins(solved->scenario->kind) && solved->result.answer == DECIMAL_ONE;
        text_printf(text, "%s, by the HP left, with all else as at the start:",
                    is_sure ? "The choice of one play that is sure to win"
                            : "The best choice found");
        return;
    }
    text_add(text, "The first choice is ");
    duel_text_choice(text, arena, solved->scenario, key.skills[0], write);
    text_add(text, ", at every HP that was tried.");
}

void duel_text_sample(struct text *text, const struct bout_log *sample) {
    static const char *const endings[ENDING_COUNT] = {[ENDING_WIN] = "is won",
                                                      [ENDING_DEATH] = "is lost",
                                                      [ENDING_LATE] = "runs out of time",
                                                      [ENDING_STALEMATE] = "never ends",
                                                      [ENDING_CUT_SHORT] = "is too long to finish",
                                                      [ENDING_ILLEGAL] = "breaks a rule"};
    text_printf(text, "A sample fight, which %s:", endings[sample->end.ending]);
}

static void add_actor(struct text *text, const struct scenario *scenario,
                      const struct bout_event *event, name_writer *write) {
    if (event->skill == NO_SKILL) {
        text_add(text, event->type == EVENT_AUTO ? "auto-attack" : "action");
        return;
    }
    struct span name = scenario_fighter(scenario, event->side)->skills[event->skill].name;
    if (name.length != 0)
        write(text, name);
    else
        text_printf(text, "s%d", event->skill + 1);
}

static const char *note_on(const struct scenario *scenario, const struct bout_event *event) {
    if (event->type == EVENT_LOST_CAST)
        return " (lost to a stun)";
    if (event->type != EVENT_CAST)
        return event->type == EVENT_TICK ? " (tick)" : "";
    const struct extras *extras = &scenario_fighter(scenario, event->side)->extras[event->skill];
    if (event->hits == 0 && event->healed == 0 && extras->accuracy < CHANCE_ONE)
        return " (miss)";
    if (effect_has_part(&extras->effect) && !event->took_hold &&
        event->hp[other_side(event->side)] > 0)
        return event->crits > 0 ? " (crit, no effect)" : " (no effect)";
    return event->crits > 0 ? " (crit)" : "";
}

void duel_text_action(struct text *text, const struct scenario *scenario,
                      const struct bout_event *event, name_writer *write) {
    add_actor(text, scenario, event, write);
    if (event->damage > 0)
        text_printf(text, ": %s", show_short(event->damage).text);
    if (event->healed > 0)
        text_printf(text, "%s heals %s", event->damage > 0 ? "," : ":",
                    show_short(event->healed).text);
    text_add(text, note_on(scenario, event));
}
