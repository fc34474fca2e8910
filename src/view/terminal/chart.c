#include "view/terminal/chart.h"

#include "rules/plan_text.h"
#include "view/phrases.h"

/* What a mark starts and goes on with. */
static const char *const glyphs[] = {
    [MARK_CAST] = "#=", [MARK_COOLDOWN] = "--", [MARK_BUFF] = "++",
    [MARK_DOT] = "o*",  [MARK_GCD] = "|-",      [MARK_WAIT] = "~~"};

struct lane {
    char columns[CHART_WIDTH];
};

static struct lane lane_of(char filling) {
    struct lane lane;
    memset(lane.columns, filling, CHART_WIDTH);
    return lane;
}

/* A mark always gets a column, however short it is. False if there is none. */
static bool draw(struct lane *lane, const struct summary *summary, enum mark_type type, int skill) {
    bool drawn = false;
    for (const struct mark *mark = NULL; (mark = marks_next(summary->marks, mark, type, skill));) {
        int start = scale_to(mark->start, summary->length, CHART_WIDTH);
        int end = scale_to(mark->end, summary->length, CHART_WIDTH);
        lane->columns[start < CHART_WIDTH ? start : CHART_WIDTH - 1] = glyphs[type][0];
        for (int at = start + 1; at < end; at++)
            lane->columns[at] = glyphs[type][1];
        drawn = true;
    }
    return drawn;
}

/* Follows the lane's name. */
static void add_lane(const struct terminal *terminal, const struct lane *lane) {
    enum ink ink = INK_PLAIN;
    text_add_char(terminal->text, '\t');
    for (int at = 0; at < CHART_WIDTH; at++) {
        enum ink wanted = strchr(glyphs[MARK_CAST], lane->columns[at]) ? INK_CAST : INK_PLAIN;
        if (wanted != ink)
            terminal_ink(terminal, ink = wanted);
        text_add_char(terminal->text, lane->columns[at]);
    }
    if (ink != INK_PLAIN)
        terminal_ink(terminal, INK_PLAIN);
    text_add(terminal->text, "\t\n");
}

static void add_lane_of(const struct terminal *terminal, const struct summary *summary,
                        const char *name, enum mark_type type, int skill) {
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
        draw(&lane, summary, MARK_COOLDOWN, skill);
        draw(&lane, summary, MARK_CAST, skill);
        terminal_name(terminal->text, skill_name(terminal->arena, scenario, skill));
        add_lane(terminal, &lane);
        add_lane_of(terminal, summary, "  its buff", MARK_BUFF, skill);
        add_lane_of(terminal, summary, "  its dot", MARK_DOT, skill);
    }
    add_lane_of(terminal, summary, "gcd", MARK_GCD, MARK_NO_SKILL);
    add_lane_of(terminal, summary, "waiting", MARK_WAIT, MARK_NO_SKILL);
    bool has_pool = summary_has_pool(summary, scenario);
    if (has_pool)
        add_pool_lane(terminal, solved, summary);
    text_add_char(text, '\t');
    terminal_ink(terminal, INK_FAINT);
    text_add(text, "#= casting  - cooldown  . ready");
    text_add(text, has_pool ? "  0-9 tenths of the pool" : "");
    if (!summary->whole)
        text_printf(text, "  (first %d casts)", summary->opening.count);
    terminal_ink(terminal, INK_PLAIN);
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
