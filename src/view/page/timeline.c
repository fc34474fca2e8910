/* A timeline is a table with one small SVG to a row. Each stretches to the width that it is given,
 * and all words are outside them, so it reads as well on a phone as on a wide screen. */
#include "view/page/timeline.h"

#include "rules/plan_text.h"
#include "view/page/html.h"
#include "view/phrases.h"
#include "view/summary.h"

/* A lane's own units, and the gap that keeps casts apart. */
enum { LANE_WIDTH = 1000, LANE_HEIGHT = 40, CAST_GAP = 5 };
enum { CASTS_MAX = 100, CHANGES_MAX = LANE_WIDTH, SMALL_KIT = 6 };

/* What a level lane follows: one of these, or a target's HP by its index. */
enum { LEVEL_POOL = -4, LEVEL_DAMAGE = -3, LEVEL_MANA = -2, LEVEL_ALL_HP = -1 };

struct timeline {
    struct text *text;
    struct arena *arena;
    const struct solved_row *solved;
    const struct scenario *scenario;
    struct summary summary;
};

static int x_of(const struct timeline *timeline, decimal time) {
    return scale_to(time, timeline->summary.length, LANE_WIDTH);
}

/* Follows the lane's name. */
static void open_lane(struct text *text) {
    text_printf(text, "<td><svg viewBox=\"0 0 %d %d\" preserveAspectRatio=none aria-hidden=true>",
                LANE_WIDTH, LANE_HEIGHT);
}

static void add_cooldowns(const struct timeline *timeline, int skill) {
    const struct interval *interval =
        intervals_next(timeline->summary.intervals, NULL, INTERVAL_COOLDOWN, skill);
    if (!interval)
        return;
    text_add(timeline->text, "<path class=cool d=\"");
    for (; interval;
         interval = intervals_next(timeline->summary.intervals, interval, INTERVAL_COOLDOWN, skill))
        text_printf(timeline->text, "M%d %dH%d", x_of(timeline, interval->start), LANE_HEIGHT / 2,
                    x_of(timeline, interval->end));
    text_add(timeline->text, "\"/>");
}

/* A block is always drawn, however short it is. */
static void add_blocks(const struct timeline *timeline, const char *class, enum interval_type type,
                       int skill) {
    text_printf(timeline->text, "<path class=%s d=\"", class);
    for (const struct interval *interval = NULL;
         (interval = intervals_next(timeline->summary.intervals, interval, type, skill));) {
        int start = (int)wide_min(x_of(timeline, interval->start), LANE_WIDTH - CAST_GAP);
        int width = (int)wide_max(x_of(timeline, interval->end) - start - CAST_GAP, CAST_GAP);
        text_printf(timeline->text, "M%d 0h%dV%dH%dz", start, width, LANE_HEIGHT, start);
    }
    text_add(timeline->text, "\"/></svg><td>");
}

/* A thin lane, if there are such intervals. It ends with the share of the time that they cover. */
static void add_thin_lane(const struct timeline *timeline, const char *name,
                          enum interval_type type, int skill) {
    const struct summary *summary = &timeline->summary;
    if (!intervals_next(summary->intervals, NULL, type, skill))
        return;
    text_printf(timeline->text, "<tr class=\"thin%s\"><th>%s",
                skill == INTERVAL_NO_SKILL ? "" : " effect", name);
    open_lane(timeline->text);
    add_blocks(timeline, name, type, skill);
    if (type == INTERVAL_DOT) {
        phrase_count(timeline->text, summary->trace->sources[skill].ticks, "tick");
    } else {
        phrase_percent(timeline->text,
                       intervals_uptime(summary->intervals, type, skill, summary->length),
                       wide_max(1, summary->length));
        text_add(timeline->text, " of time");
    }
    text_add_char(timeline->text, '\n');
}

static void add_share(const struct timeline *timeline, wide casts, decimal damage) {
    text_printf(timeline->text, "&times;%s, ", show_whole(casts).text);
    phrase_percent(timeline->text, damage, wide_max(1, timeline->summary.damage));
    text_add_char(timeline->text, '\n');
}

static void add_skill_lanes(const struct timeline *timeline, int skill) {
    struct text *text = timeline->text;
    const struct tally *tally = &timeline->summary.tally;
    text_add(text, tally->skill_casts[skill] == 0 ? "<tr class=idle><th>" : "<tr><th>");
    html_name(text, skill_name(timeline->arena, timeline->scenario, skill));
    if (tally->skill_casts[skill] == 0) {
        text_add(text, "<td><td>unused\n");
        return;
    }
    open_lane(text);
    add_cooldowns(timeline, skill);
    add_blocks(timeline, "cast", INTERVAL_CAST, skill);
    add_share(timeline, tally->skill_casts[skill], tally->skill_damage[skill]);
    add_thin_lane(timeline, "buff", INTERVAL_BUFF, skill);
    add_thin_lane(timeline, "dot", INTERVAL_DOT, skill);
}

static decimal level_after(const struct plan_segment *cast, int level) {
    switch (level) {
    case LEVEL_DAMAGE:
        return cast->dealt;
    case LEVEL_MANA:
        return cast->spent;
    case LEVEL_ALL_HP:
        return cast->left_in_all;
    default:
        return cast->left[level];
    }
}

/* Mana goes as a cast starts, and damage lands as it ends. Where time does not count, both are put
 * in its middle, so that the last change shows too. */
static decimal time_of_change(const struct timeline *timeline, const struct plan_segment *cast,
                              int level) {
    if (!kind_is_timed(timeline->scenario->kind))
        return cast->start + DECIMAL_ONE / 2;
    return level == LEVEL_MANA ? cast->start : cast->end;
}

struct change {
    decimal time, value;
};

/* A trace has the changes between casts too, but not what has been spent. */
static bool is_traced(const struct timeline *timeline, int level) {
    return timeline->summary.trace && level != LEVEL_MANA;
}

static struct change change_at(const struct timeline *timeline, int level, int index) {
    if (!is_traced(timeline, level)) {
        const struct plan_segment *cast = &timeline->summary.opening.items[index];
        return (struct change){time_of_change(timeline, cast, level), level_after(cast, level)};
    }
    const struct trace_level *at = &timeline->summary.trace->levels[index];
    decimal left = wide_max(0, timeline->scenario->targets->hp - at->dealt);
    return (struct change){at->time, level == LEVEL_POOL     ? at->pool
                                     : level == LEVEL_DAMAGE ? at->dealt
                                                             : left};
}

/* A level of `full` fills the lane. */
static void add_level(const struct timeline *timeline, int level, decimal full) {
    const struct summary *summary = &timeline->summary;
    struct text *text = timeline->text;
    bool of_mana = level == LEVEL_MANA || level == LEVEL_POOL;
    int y = of_mana || level == LEVEL_DAMAGE || full == 0 ? LANE_HEIGHT : 0;
    int count = is_traced(timeline, level) ? summary->trace->level_count : summary->opening.count;
    open_lane(text);
    text_printf(text, "<path class=%s d=\"M0 %dV%d", of_mana ? "mana" : "hp", LANE_HEIGHT, y);
    for (int i = 0, drawn = 0; i < count && drawn < CHANGES_MAX; i++) {
        struct change change = change_at(timeline, level, i);
        int next = LANE_HEIGHT -
                   (int)wide_max(change.value > 0, scale_to(change.value, full, LANE_HEIGHT));
        if (next == y || change.time > summary->length)
            continue;
        text_printf(text, "H%dV%d", x_of(timeline, change.time), next);
        y = next;
        drawn++;
    }
    text_printf(text, "H%dV%dz\"/></svg><td>", LANE_WIDTH, LANE_HEIGHT);
}

static void add_target_lanes(const struct timeline *timeline) {
    struct text *text = timeline->text;
    const struct scenario *scenario = timeline->scenario;
    if (!kind_kills(scenario->kind)) {
        text_add(text, "<tr class=level><th>Damage");
        add_level(timeline, LEVEL_DAMAGE, timeline->summary.damage);
        text_printf(text, "%s\n", show(timeline->summary.damage).text);
    } else if (scenario->target_count > SEGMENT_TARGETS) {
        decimal hp = total_hp(scenario);
        text_printf(text, "<tr class=level><th>HP of all %d", scenario->target_count);
        add_level(timeline, LEVEL_ALL_HP, hp);
        text_printf(text, "%s &rarr; 0\n", show(hp).text);
    } else {
        for (int i = 0; i < scenario->target_count; i++) {
            text_add(text, "<tr class=level><th>");
            if (scenario->target_count == 1)
                text_add(text, "HP");
            else
                html_name(text, target_name(timeline->arena, scenario, i));
            decimal hp = scenario->targets[i].hp;
            add_level(timeline, i, hp);
            text_printf(text, "%s &rarr; %s\n", show(hp).text,
                        show(wide_max(0, hp - timeline->summary.tally.taken[i])).text);
        }
    }
}

static void add_mana_lane(const struct timeline *timeline) {
    decimal spent = timeline->summary.tally.spent;
    decimal pool = timeline->scenario->player.mana;
    text_add(timeline->text, "<tr class=level><th class=resource>");
    phrase_resource(timeline->text, timeline->solved, html_name);
    if (summary_has_pool(&timeline->summary, timeline->scenario)) {
        add_level(timeline, LEVEL_POOL, pool);
        text_printf(timeline->text, "%s spent\n", show(spent).text);
        return;
    }
    text_add(timeline->text, " spent");
    add_level(timeline, LEVEL_MANA, pool == NO_LIMIT ? spent : pool);
    text_add_decimal(timeline->text, spent, '.');
    if (pool != NO_LIMIT)
        text_printf(timeline->text, " of %s", show(pool).text);
    text_add_char(timeline->text, '\n');
}

static void add_axis(const struct timeline *timeline) {
    struct text *text = timeline->text;
    const struct summary *summary = &timeline->summary;
    const char *cast = phrase_cast(timeline->scenario->kind);
    text_add(text, "<tr><th><td><p class=axis><span>0</span><span>");
    if (kind_is_timed(timeline->scenario->kind))
        phrase_time(text, timeline->solved, summary->length);
    else
        phrase_count(text, summary->opening.count, cast);
    text_add(text, "</span></p><td></table>\n");
    if (!summary->whole)
        text_printf(text, "<p class=aside>The timeline shows the first %d of %s %ss.</p>\n",
                    summary->opening.count, show_whole(summary->tally.casts).text, cast);
}

/* In a small kit, a skill that the plan does not use is worth seeing. */
static void add_timeline(const struct timeline *timeline) {
    const struct scenario *scenario = timeline->scenario;
    const struct summary *summary = &timeline->summary;
    int shown = 0;
    text_add(timeline->text, "<table class=lanes>\n");
    for (int i = 0; i < summary->skill_count && !kind_has_one_attack(scenario->kind); i++) {
        int skill = summary->skills[i];
        if (summary->tally.skill_casts[skill] > 0 || scenario->player.skill_count <= SMALL_KIT) {
            add_skill_lanes(timeline, skill);
            shown++;
        }
    }
    const struct trace_source *swings = summary_auto(summary, scenario);
    if (swings) {
        text_add(timeline->text, "<tr><th>Auto-attack<td><td>");
        add_share(timeline, swings->casts, swings->direct);
    }
    add_thin_lane(timeline, "gcd", INTERVAL_GCD, INTERVAL_NO_SKILL);
    add_thin_lane(timeline, "waiting", INTERVAL_WAIT, INTERVAL_NO_SKILL);
    add_target_lanes(timeline);
    if (summary->tally.spent > 0)
        add_mana_lane(timeline);
    add_axis(timeline);
    if (scenario->player.skill_count > SMALL_KIT && shown < scenario->player.skill_count)
        text_printf(timeline->text, "<p class=aside>Left out: %d of %d skills, which %s.</p>\n",
                    scenario->player.skill_count - shown, scenario->player.skill_count,
                    shown < SUMMARY_SKILLS_MAX ? "the plan does not use" : "deal the least");
}

void timeline_write(struct text *text, struct arena *arena, const struct solved_row *solved) {
    const struct plan *plan = &solved->result.plan;
    struct playback playback = playback_of(arena, solved->scenario, plan);
    struct timeline timeline = {text, arena, solved, solved->scenario,
                                summary_of(arena, &playback, CASTS_MAX)};
    if (plan->length != 0 || timeline.summary.damage > 0)
        add_timeline(&timeline);
}
