#include "view/page/duel_card.h"

#include "view/duel_text.h"
#include "view/page/html.h"

/* The bars' own units, the colours k0 and up of the style sheet, and the lines of a sample. */
enum { BAR_STEP = 10, BAR_HEIGHT = 40, MAP_COLOURS = 6, LINES_MAX = 24 };

/* Ends a figure that has its caption. */
static void add_spread(struct text *text, const struct histogram *spread) {
    text_add(text, "</p>");
    if (spread->bin_count > 1) {
        text_printf(text,
                    "<svg viewBox=\"0 0 %d %d\" preserveAspectRatio=none aria-hidden=true>"
                    "<path d=\"",
                    spread->bin_count * BAR_STEP, BAR_HEIGHT);
        for (int i = 0; i < spread->bin_count; i++)
            if (spread->bins[i] > 0)
                text_printf(text, "M%d %dv-%dh%dV%d", i * BAR_STEP, BAR_HEIGHT,
                            1 + scale_to(spread->bins[i], spread->tallest, BAR_HEIGHT - 1),
                            BAR_STEP - 1, BAR_HEIGHT);
        text_add(text, "\"/></svg><p class=axis><span>");
        text_printf(text, "%s</span><span>%s</span></p>", show_short(spread->from).text,
                    show_short(spread->most).text);
    }
    text_add(text, "</div>");
}

static void add_spreads(struct text *text, const struct solved_row *solved) {
    text_add(text, "<div class=spreads><div class=cast><p class=aside>");
    duel_text_time(text, solved);
    add_spread(text, &solved->duel->time);
    if (solved->duel->hp_left.bin_count > 0) {
        text_add(text, "<div class=hp><p class=aside>");
        duel_text_hp_left(text, solved->duel);
        add_spread(text, &solved->duel->hp_left);
    }
    text_add(text, "</div>\n");
}

/* A skill has the same colour in each card of its kit, and its number tells it from any other. */
static void open_choice(struct text *text, const char *element, int skill) {
    if (skill < 0)
        text_printf(text, "<%s class=unchosen", element);
    else
        text_printf(text, "<%s class=k%d", element, skill % MAP_COLOURS);
}

static void add_mark(struct text *text, int skill) {
    if (skill < 0)
        text_add(text, skill == MOVE_PASSES ? "&middot;" : "?");
    else
        text_printf(text, "%d", skill + 1);
}

static void add_map_row(struct text *text, const struct choice_map *map, int row) {
    decimal hp = map->player_hp[row];
    text_printf(text, "<tr><th>%s", hp == NO_LIMIT ? "any" : show_short(hp).text);
    for (int from = 0, to = 0; from < map->column_count; from = to) {
        int skill = map->skills[row][from];
        while (to < map->column_count && map->skills[row][to] == skill)
            to++;
        open_choice(text, "td", skill);
        text_printf(text, " colspan=%d>", to - from);
        add_mark(text, skill);
    }
}

static void add_map(struct text *text, struct arena *arena, const struct solved_row *solved) {
    const struct choice_map *map = &solved->duel->map;
    struct map_key key = map_key_of(map);
    text_add(text, "<p class=aside>");
    duel_text_map(text, arena, solved, html_name);
    text_add(text, "</p>");
    if (key.count == 1)
        return;
    text_add(text, "<ul class=key>");
    for (int i = 0; i < key.count; i++) {
        open_choice(text, "li", key.skills[i]);
        text_add(text, "><b>");
        add_mark(text, key.skills[i]);
        text_add(text, "</b> ");
        duel_text_choice(text, arena, solved->scenario, key.skills[i], html_name);
    }
    text_printf(text, "</ul><table class=map><col><col span=%d><tr><th>player HP<td colspan=%d>",
                map->column_count, map->column_count);
    for (int row = map->row_count - 1; row >= 0; row--)
        add_map_row(text, map, row);
    text_printf(text,
                "<tr><th><td colspan=%d><p class=axis><span>%s</span><span>enemy HP</span>"
                "<span>%s</span></p></table>\n",
                map->column_count, show_short(map->enemy_hp[0]).text,
                show_short(map->enemy_hp[map->column_count - 1]).text);
}

static void add_event(struct text *text, const struct scenario *scenario,
                      const struct bout_event *event) {
    text_printf(text, "<tr><td>%s<td%s", show(event->time).text,
                event->side == SIDE_ENEMY ? " class=foe>Enemy " : ">");
    duel_text_action(text, scenario, event, html_name);
    for (int side = 0; side < SIDE_COUNT; side++)
        text_printf(text, "<td>%s",
                    event->hp[side] == NO_LIMIT ? "" : show_short(event->hp[side]).text);
}

static void add_sample(struct text *text, const struct solved_row *solved) {
    const struct bout_log *sample = &solved->duel->sample;
    int skipped = (int)wide_max(0, sample->event_count - LINES_MAX);
    text_add(text, "<p class=aside>");
    duel_text_sample(text, sample);
    text_printf(text, "</p><table class=sample><tr><th>%s<th>Action<th>Player HP<th>Enemy HP",
                solved->in_turns ? "Turn" : "Time");
    for (int i = 0; i < sample->event_count; i++) {
        if (skipped > 0 && i == LINES_MAX / 2) {
            text_printf(text, "<tr><td><td class=idle>&hellip; %d more<td><td>", skipped);
            i += skipped;
        }
        add_event(text, solved->scenario, &sample->events[i]);
    }
    text_add(text, "</table>\n");
}

void duel_card_write(struct text *text, struct arena *arena, const struct solved_row *solved) {
    const struct duel_profile *profile = solved->duel;
    text_add(text, "<p class=aside>");
    duel_text_ends(text, profile);
    text_add(text, "</p>");
    if (profile->wins > 0)
        add_spreads(text, solved);
    if (profile->map.row_count > 0)
        add_map(text, arena, solved);
    if (profile->sample.event_count > 0)
        add_sample(text, solved);
}
