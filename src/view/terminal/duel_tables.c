#include "view/terminal/duel_tables.h"

#include "view/duel_text.h"

enum { CELL_WIDTH = 3, LABEL_EVERY = 4, LETTERS = 26, EVENTS_MAX = 60 };

/* Follows a sentence on the spread. */
static void add_spread(const struct terminal *terminal, const struct histogram *spread,
                       const char *heading, int wins) {
    struct text *text = terminal->text;
    text_add_char(text, '\n');
    if (spread->bin_count < 2)
        return;
    text_add_char(text, '\n');
    size_t from = text->length;
    text_printf(text, "%s\tof wins\t\t\n", heading);
    for (int i = 0; i < spread->bin_count; i++) {
        duel_text_bin(text, spread, i);
        text_add_char(text, '\t');
        phrase_percent(text, spread->bins[i], wins);
        text_add_char(text, '\t');
        terminal_bar(terminal, spread->bins[i], spread->tallest);
        text_add(text, "\t\n");
    }
    terminal_align(terminal, from, "rrl");
}

/* Letters go to the skills in their order. */
static char mark_of(const struct map_key *key, int skill) {
    if (skill < 0)
        return skill == MOVE_PASSES ? '.' : '?';
    int place = map_key_place(key, skill) - map_key_place(key, 0);
    return (char)(place < LETTERS ? 'A' + place : '+');
}

/* Each label starts under its column. */
static void add_enemy_axis(struct text *text, const struct choice_map *map) {
    size_t start = text->length;
    for (int i = 0; i < map->column_count; i++) {
        size_t place = start + (size_t)i * CELL_WIDTH;
        bool is_due = i == 0 || map->column_count <= 2 * LABEL_EVERY ||
                      (map->column_count - 1 - i) % LABEL_EVERY == 0;
        if (!is_due || (i > 0 && text->length >= place))
            continue;
        text_repeat(text, ' ', place - text->length);
        text_add(text, show_short(map->enemy_hp[i]).text);
    }
}

static void add_map(const struct terminal *terminal, const struct solved_row *solved) {
    struct text *text = terminal->text;
    const struct choice_map *map = &solved->duel->map;
    struct map_key key = map_key_of(map);
    text_add_char(text, '\n');
    duel_text_map(text, terminal->arena, solved, terminal_name);
    text_add_char(text, '\n');
    if (key.count == 1)
        return;
    text_add_char(text, '\n');
    size_t from = text->length;
    text_add(text, "player HP\t\t\n");
    for (int row = map->row_count - 1; row >= 0; row--) {
        decimal hp = map->player_hp[row];
        text_printf(text, "%s\t", hp == NO_LIMIT ? "any" : show_short(hp).text);
        for (int i = 0; i < map->column_count; i++)
            text_printf(text, "%*c", i > 0 ? CELL_WIDTH : 1, mark_of(&key, map->skills[row][i]));
        text_add(text, "\t\n");
    }
    text_add(text, "enemy HP\t");
    add_enemy_axis(text, map);
    text_add(text, "\t\n");
    terminal_align(terminal, from, "rl");
    text_add_char(text, '\n');
    for (int i = 0; i < key.count; i++) {
        text_printf(text, "  %c  ", mark_of(&key, key.skills[i]));
        duel_text_choice(text, terminal->arena, solved->scenario, key.skills[i], terminal_name);
        text_add_char(text, '\n');
    }
}

static void add_event(struct text *text, const struct scenario *scenario,
                      const struct bout_event *event) {
    text_printf(text, "%s\t%s", show(event->time).text, event->side == SIDE_ENEMY ? "\t" : "");
    duel_text_action(text, scenario, event, terminal_name);
    text_add(text, event->side == SIDE_ENEMY ? "\t" : "\t\t");
    for (int side = 0; side < SIDE_COUNT; side++)
        text_printf(text, "%s\t",
                    event->hp[side] == NO_LIMIT ? "" : show_short(event->hp[side]).text);
    text_add_char(text, '\n');
}

static void add_sample(const struct terminal *terminal, const struct solved_row *solved) {
    struct text *text = terminal->text;
    const struct bout_log *sample = &solved->duel->sample;
    text_add_char(text, '\n');
    duel_text_sample(text, sample);
    text_add(text, "\n\n");
    size_t from = text->length;
    text_printf(text, "%s\tplayer\tenemy\tplayer HP\tenemy HP\t\n",
                solved->in_turns ? "turn" : "time");
    for (int i = 0; i < sample->event_count; i++) {
        if (sample->event_count > EVENTS_MAX && i == EVENTS_MAX / 2) {
            text_printf(text, "\t... %d more\t\t\t\t\n", sample->event_count - EVENTS_MAX);
            i += sample->event_count - EVENTS_MAX;
        }
        add_event(text, solved->scenario, &sample->events[i]);
    }
    terminal_align(terminal, from, "rllrr");
}

void duel_tables_write(const struct terminal *terminal, const struct solved_row *solved) {
    struct text *text = terminal->text;
    const struct duel_profile *profile = solved->duel;
    duel_text_ends(text, profile);
    text_add_char(text, '\n');
    if (profile->time.bin_count > 0) {
        text_add_char(text, '\n');
        duel_text_time(text, solved);
        add_spread(terminal, &profile->time, solved->in_turns ? "turns" : "seconds", profile->wins);
    }
    if (profile->hp_left.bin_count > 0) {
        text_add_char(text, '\n');
        duel_text_hp_left(text, profile);
        add_spread(terminal, &profile->hp_left, "HP left", profile->wins);
    }
    if (profile->map.row_count > 0)
        add_map(terminal, solved);
    if (profile->sample.event_count > 0)
        add_sample(terminal, solved);
}
