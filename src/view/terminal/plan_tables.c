#include "view/terminal/plan_tables.h"

#include "base/display.h"
#include "rules/plan_text.h"
#include "view/phrases.h"

/* ---- The casts, a segment to a line ---- */

/* The most targets of one step that are named, and the deepest indent. */
enum { NAMED_HITS_MAX = 4, INDENT_MAX = 4 };

/* A small group has a column of HP for each target. A larger one has its totals there, and each
 * step gives the HP of those that it hits. */
static bool is_crowd(const struct scenario *scenario) {
    return scenario->target_count > SEGMENT_TARGETS;
}

/* A traced fight shows the pool, since that can also rise. */
enum mana_column { MANA_NONE, MANA_SPENT, MANA_LEFT };

static void add_headings(const struct terminal *terminal, const struct solved_row *solved,
                         enum mana_column mana) {
    const struct scenario *scenario = solved->scenario;
    struct text *text = terminal->text;
    text_printf(text, "#\twait\tstart\tend\t%s%s\tdamage\t%s\t", phrase_cast(scenario->kind),
                is_crowd(scenario) ? " (HP left)" : "",
                scenario->player.auto_damage > 0 ? "ticks, autos" : "ticks");
    phrase_resource(text, solved, display_add);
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
                     const struct plan_segment *segment) {
    struct text *text = terminal->text;
    const struct plan_item *step = segment->step;
    bool names_skill = !kind_has_one_attack(scenario->kind);
    int hits = names_skill && scenario->target_count == 1 ? 0 : step->target_count;
    if (plan_is_wait(step))
        terminal_add(terminal, COLOUR_FAINT, "(wait)");
    else if (names_skill)
        terminal_name(terminal->text, skill_name(terminal->arena, scenario, step->skill));
    for (int i = 0; i < hits && i < NAMED_HITS_MAX; i++) {
        if (names_skill || i > 0)
            text_add(text, " > ");
        terminal_name(terminal->text, target_name(terminal->arena, scenario, step->targets[i]));
        if (is_crowd(scenario))
            text_printf(text, " (%s)", show(segment->hit_left[i]).text);
    }
    if (hits > NAMED_HITS_MAX)
        text_printf(text, " > %d more", hits - NAMED_HITS_MAX);
    if (segment->last > segment->first)
        text_printf(text, " x%s", show_whole(segment->last - segment->first + 1).text);
}

static void add_casts(const struct terminal *terminal, const struct scenario *scenario,
                      const struct plan_segment *segment) {
    struct text *text = terminal->text;
    for (int i = 0; i < segment->depth && i < INDENT_MAX; i++)
        terminal_add(terminal, COLOUR_FAINT, "| ");
    if (segment->step) {
        add_step(terminal, scenario, segment);
    } else if (segment->rounds > 0) {
        text_printf(text, "%s-%s again, ", show_whole(segment->first - segment->period).text,
                    show_whole(segment->first - 1).text);
        phrase_count(text, segment->rounds, "time");
    } else if (segment->first == 0) {
        terminal_add(terminal, COLOUR_FAINT, "(to the end)");
    } else {
        text_add(text, "... ");
        phrase_count(text, segment->last - segment->first + 1, phrase_cast(scenario->kind));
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
        terminal_add(terminal, COLOUR_GOOD, "dead");
    add_number(terminal->text, left != 0, left);
}

static void add_line(const struct terminal *terminal, const struct scenario *scenario,
                     const struct plan_segment *segment, enum mana_column mana) {
    struct text *text = terminal->text;
    if (segment->first > 0)
        text_add_whole(text, segment->first);
    if (segment->last > segment->first)
        text_printf(text, "-%s", show_whole(segment->last).text);
    text_add_char(text, '\t');
    add_number(text, segment->wait > 0, segment->wait);
    add_number(text, kind_is_timed(scenario->kind), segment->start);
    add_number(text, kind_is_timed(scenario->kind), segment->end);
    add_casts(terminal, scenario, segment);
    add_number(text, segment->first > 0 && !(segment->step && plan_is_wait(segment->step)),
               segment->damage);
    add_number(text, segment->passive > 0, segment->passive);
    add_number(text, mana != MANA_NONE && segment->first > 0,
               mana == MANA_LEFT ? segment->pool : segment->spent);
    if (!kind_kills(scenario->kind)) {
        add_number(text, true, segment->dealt);
    } else if (is_crowd(scenario)) {
        text_printf(text, "%d\t", segment->alive);
        add_number(text, true, segment->left_in_all);
    } else {
        for (int i = 0; i < scenario->target_count; i++)
            add_hp(terminal, segment->left[i]);
    }
    text_add_char(text, '\n');
}

/* What lands after the last step, as a segment without a number. */
static struct plan_segment aftermath(const struct scenario *scenario, const struct trace *trace,
                                     const struct plan_segment *last) {
    return (struct plan_segment){.start = last->end,
                                 .end = trace->end,
                                 .passive = trace->dealt - last->dealt,
                                 .dealt = trace->dealt,
                                 .left = {wide_max(0, scenario->targets->hp - trace->dealt)}};
}

void steps_write(const struct terminal *terminal, const struct solved_row *solved,
                 const struct playback *playback) {
    static const char sides[] = "rrrrlrrr"
                                "rrrrrr";
    _Static_assert(sizeof sides == 9 + SEGMENT_TARGETS, "a side for each target");
    const struct scenario *scenario = solved->scenario;
    const struct trace *trace = playback->trace;
    struct plan_segments outline = plan_segments_outline(terminal->arena, playback);
    struct plan_segment last =
        outline.count > 0 ? outline.items[outline.count - 1] : (struct plan_segment){0};
    enum mana_column mana = MANA_NONE;
    if (last.spent != 0)
        mana = trace && scenario->player.mana != NO_LIMIT ? MANA_LEFT : MANA_SPENT;
    bool whole = last.last >= plan_casts(playback->plan);
    size_t from = terminal->text->length;
    add_headings(terminal, solved, mana);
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

/* ---- Lanes and shares ---- */

/* What an interval starts and goes on with. */
static const char *const glyphs[] = {
    [INTERVAL_CAST] = "#=", [INTERVAL_COOLDOWN] = "--", [INTERVAL_BUFF] = "++",
    [INTERVAL_DOT] = "o*",  [INTERVAL_GCD] = "|-",      [INTERVAL_WAIT] = "~~"};

struct lane {
    char columns[CHART_WIDTH];
};

static struct lane lane_of(char filling) {
    struct lane lane;
    memset(lane.columns, filling, CHART_WIDTH);
    return lane;
}

/* An interval always gets a column, however short it is. False if there is none. */
static bool draw(struct lane *lane, const struct summary *summary, enum interval_type type,
                 int skill) {
    bool drawn = false;
    for (const struct interval *interval = NULL;
         (interval = intervals_next(summary->intervals, interval, type, skill));) {
        int start = scale_to(interval->start, summary->length, CHART_WIDTH);
        int end = scale_to(interval->end, summary->length, CHART_WIDTH);
        lane->columns[start < CHART_WIDTH ? start : CHART_WIDTH - 1] = glyphs[type][0];
        for (int at = start + 1; at < end; at++)
            lane->columns[at] = glyphs[type][1];
        drawn = true;
    }
    return drawn;
}

/* Follows the lane's name. */
static void add_lane(const struct terminal *terminal, const struct lane *lane) {
    enum colour colour = COLOUR_PLAIN;
    text_add_char(terminal->text, '\t');
    for (int at = 0; at < CHART_WIDTH; at++) {
        enum colour wanted =
            strchr(glyphs[INTERVAL_CAST], lane->columns[at]) ? COLOUR_CAST : COLOUR_PLAIN;
        if (wanted != colour)
            terminal_colour(terminal, colour = wanted);
        text_add_char(terminal->text, lane->columns[at]);
    }
    if (colour != COLOUR_PLAIN)
        terminal_colour(terminal, COLOUR_PLAIN);
    text_add(terminal->text, "\t\n");
}

static void add_lane_of(const struct terminal *terminal, const struct summary *summary,
                        const char *name, enum interval_type type, int skill) {
    struct lane lane = lane_of('.');
    if (!draw(&lane, summary, type, skill))
        return;
    text_add(terminal->text, name);
    add_lane(terminal, &lane);
}

/* Each column has the tenths of the pool that are left in its middle. */
static void add_pool_lane(const struct terminal *terminal, const struct solved_row *solved,
                          const struct summary *summary) {
    const struct trace *trace = summary->trace;
    struct lane lane;
    for (int at = 0, level = 0; at < CHART_WIDTH; at++) {
        decimal time = summary->length * (2 * at + 1) / 2 / CHART_WIDTH;
        while (level + 1 < trace->level_count && trace->levels[level + 1].time <= time)
            level++;
        int tenths = scale_to(trace->levels[level].pool, solved->scenario->player.mana, 10);
        lane.columns[at] = "01234567899"[tenths];
    }
    phrase_resource(terminal->text, solved, terminal_name);
    add_lane(terminal, &lane);
}

void chart_write(const struct terminal *terminal, const struct solved_row *solved,
                 const struct summary *summary) {
    const struct scenario *scenario = solved->scenario;
    struct text *text = terminal->text;
    size_t from = text->length;
    text_printf(text, "\t0%*s s\t\n", CHART_WIDTH - 3, show(summary->length).text);
    for (int i = 0; i < summary->skill_count; i++) {
        int skill = summary->skills[i];
        struct lane lane = lane_of('.');
        if (summary->tally.skill_casts[skill] == 0)
            continue;
        draw(&lane, summary, INTERVAL_COOLDOWN, skill);
        draw(&lane, summary, INTERVAL_CAST, skill);
        terminal_name(terminal->text, skill_name(terminal->arena, scenario, skill));
        add_lane(terminal, &lane);
        add_lane_of(terminal, summary, "  its buff", INTERVAL_BUFF, skill);
        add_lane_of(terminal, summary, "  its dot", INTERVAL_DOT, skill);
    }
    add_lane_of(terminal, summary, "gcd", INTERVAL_GCD, INTERVAL_NO_SKILL);
    add_lane_of(terminal, summary, "waiting", INTERVAL_WAIT, INTERVAL_NO_SKILL);
    bool has_pool = summary_has_pool(summary, scenario);
    if (has_pool)
        add_pool_lane(terminal, solved, summary);
    text_add_char(text, '\t');
    terminal_colour(terminal, COLOUR_FAINT);
    text_add(text, "#= casting  - cooldown  . ready");
    text_add(text, has_pool ? "  0-9 tenths of the pool" : "");
    if (!summary->whole)
        text_printf(text, "  (first %d casts)", summary->opening.count);
    terminal_colour(terminal, COLOUR_PLAIN);
    text_add(text, "\t\n");
    terminal_align(terminal, from, "ll");
}

static void add_share(struct text *text, wide casts, wide ticks, decimal damage, decimal all) {
    text_printf(text, "\t%s\t%s\t%s\t", show_whole(casts).text,
                ticks > 0 ? show_whole(ticks).text : "", show(damage).text);
    if (all > 0)
        phrase_percent(text, damage, all);
    text_add(text, "\t\n");
}

void chart_write_shares(const struct terminal *terminal, const struct scenario *scenario,
                        const struct summary *summary) {
    struct text *text = terminal->text;
    const struct tally *tally = &summary->tally;
    const struct trace_source *swings = summary_auto(summary, scenario);
    wide other_casts = tally->casts;
    decimal other_damage = summary->damage - (swings ? swings->direct : 0);
    size_t from = text->length;
    text_add(text, "skill\tcasts\tticks\tdamage\tshare\t\n");
    for (int i = 0; i < summary->skill_count; i++) {
        int skill = summary->skills[i];
        terminal_name(terminal->text, skill_name(terminal->arena, scenario, skill));
        add_share(text, tally->skill_casts[skill],
                  summary->trace ? summary->trace->sources[skill].ticks : 0,
                  tally->skill_damage[skill], summary->damage);
        other_casts -= tally->skill_casts[skill];
        other_damage -= tally->skill_damage[skill];
    }
    if (summary->skill_count < scenario->player.skill_count) {
        phrase_count(text, scenario->player.skill_count - summary->skill_count, "other");
        add_share(text, other_casts, 0, other_damage, summary->damage);
    }
    if (swings) {
        text_add(text, "auto-attack");
        add_share(text, swings->casts, 0, swings->direct, summary->damage);
    }
    terminal_align(terminal, from, "lrrrr");
}
