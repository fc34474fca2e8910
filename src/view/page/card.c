/* A timeline is a table with one small SVG to a row. Each stretches to the width that it is given,
 * and all words are outside them, so it reads as well on a phone as on a wide screen. */
#include "view/page/card.h"

#include "rules/plan_text.h"
#include "view/page/html.h"
#include "view/phrases.h"
#include "view/summary.h"

/* A lane's own units, and the gap that keeps casts apart. */
enum { LANE_WIDTH = 1000, LANE_HEIGHT = 40, CAST_GAP = 5 };
enum { CASTS_MAX = 100, SMALL_KIT = 6 };

/* What a level lane follows: one of these, or a target's HP by its index. */
enum { LEVEL_DAMAGE = -3, LEVEL_MANA = -2, LEVEL_ALL_HP = -1 };

struct card {
    struct text *text;
    struct arena *arena;
    const struct scenario *scenario;
    struct summary summary;
};

static int x_of(const struct card *card, decimal time) {
    return scale_to(time, card->summary.length, LANE_WIDTH);
}

/* Follows the lane's name. */
static void open_lane(struct text *text) {
    text_printf(text, "<td><svg viewBox=\"0 0 %d %d\" preserveAspectRatio=none aria-hidden=true>",
                LANE_WIDTH, LANE_HEIGHT);
}

static void add_cooldowns(const struct card *card, int skill) {
    const struct skill *rules = &card->scenario->skills[skill];
    if (rules->cooldown <= rules->cast)
        return;
    text_add(card->text, "<path class=cool d=\"");
    for (int i = 0; i < card->summary.opening.count; i++) {
        const struct stretch *cast = &card->summary.opening.items[i];
        if (cast->step->skill == skill)
            text_printf(card->text, "M%d %dH%d", x_of(card, cast->start), LANE_HEIGHT / 2,
                        x_of(card, cast->start + rules->cooldown));
    }
    text_add(card->text, "\"/>");
}

/* A cast is always drawn, however short it is. */
static void add_casts(const struct card *card, int skill) {
    text_add(card->text, "<path class=cast d=\"");
    for (int i = 0; i < card->summary.opening.count; i++) {
        const struct stretch *cast = &card->summary.opening.items[i];
        if (cast->step->skill != skill)
            continue;
        int start = (int)wide_min(x_of(card, cast->start), LANE_WIDTH - CAST_GAP);
        int width = (int)wide_max(x_of(card, cast->end) - start - CAST_GAP, CAST_GAP);
        text_printf(card->text, "M%d 0h%dV%dH%dz", start, width, LANE_HEIGHT, start);
    }
    text_add(card->text, "\"/>");
}

static void add_skill_lane(const struct card *card, int skill) {
    struct text *text = card->text;
    const struct tally *tally = &card->summary.tally;
    text_add(text, tally->skill_casts[skill] == 0 ? "<tr class=idle><th>" : "<tr><th>");
    html_name(text, skill_name(card->arena, card->scenario, skill));
    if (tally->skill_casts[skill] == 0) {
        text_add(text, "<td><td>unused\n");
        return;
    }
    open_lane(text);
    add_cooldowns(card, skill);
    add_casts(card, skill);
    text_printf(text, "</svg><td>&times;%s, ", show_whole(tally->skill_casts[skill]).text);
    phrase_percent(text, tally->skill_damage[skill], wide_max(1, card->summary.damage));
    text_add_char(text, '\n');
}

static decimal level_after(const struct stretch *cast, int level) {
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
static decimal time_of_change(const struct card *card, const struct stretch *cast, int level) {
    if (!kind_is_timed(card->scenario->kind))
        return cast->start + DECIMAL_ONE / 2;
    return level == LEVEL_MANA ? cast->start : cast->end;
}

/* A level of `full` fills the lane. */
static void add_level(const struct card *card, int level, decimal full) {
    struct text *text = card->text;
    bool rises = level == LEVEL_DAMAGE || level == LEVEL_MANA;
    int y = rises || full == 0 ? LANE_HEIGHT : 0;
    open_lane(text);
    text_printf(text, "<path class=%s d=\"M0 %dV%d", level == LEVEL_MANA ? "mana" : "hp",
                LANE_HEIGHT, y);
    for (int i = 0; i < card->summary.opening.count; i++) {
        const struct stretch *cast = &card->summary.opening.items[i];
        decimal value = level_after(cast, level);

        int next = LANE_HEIGHT - (int)wide_max(value > 0, scale_to(value, full, LANE_HEIGHT));
        if (next != y)
            text_printf(text, "H%dV%d", x_of(card, time_of_change(card, cast, level)), next);
        y = next;
    }
    text_printf(text, "H%dV%dz\"/></svg><td>", LANE_WIDTH, LANE_HEIGHT);
}

static void add_target_lanes(const struct card *card) {
    struct text *text = card->text;
    const struct scenario *scenario = card->scenario;
    if (!kind_kills(scenario->kind)) {
        text_add(text, "<tr class=level><th>Damage");
        add_level(card, LEVEL_DAMAGE, card->summary.damage);
        text_printf(text, "%s\n", show(card->summary.damage).text);
    } else if (scenario->target_count > STRETCH_TARGETS) {
        decimal hp = total_hp(scenario);
        text_printf(text, "<tr class=level><th>HP of all %d", scenario->target_count);
        add_level(card, LEVEL_ALL_HP, hp);
        text_printf(text, "%s &rarr; 0\n", show(hp).text);
    } else {
        for (int i = 0; i < scenario->target_count; i++) {
            text_add(text, "<tr class=level><th>");
            if (scenario->target_count == 1)
                text_add(text, "HP");
            else
                html_name(text, target_name(card->arena, scenario, i));
            add_level(card, i, scenario->targets[i].hp);
            text_printf(text, "%s &rarr; 0\n", show(scenario->targets[i].hp).text);
        }
    }
}

static void add_mana_lane(const struct card *card) {
    decimal spent = card->summary.tally.spent;
    decimal pool = card->scenario->mana;
    text_add(card->text, "<tr class=level><th>Mana spent");
    add_level(card, LEVEL_MANA, pool == NO_LIMIT ? spent : pool);
    text_add_decimal(card->text, spent, '.');
    if (pool != NO_LIMIT)
        text_printf(card->text, " of %s", show(pool).text);
    text_add_char(card->text, '\n');
}

static void add_axis(const struct card *card) {
    struct text *text = card->text;
    const struct summary *summary = &card->summary;
    const char *cast = phrase_cast(card->scenario->kind);
    text_add(text, "<tr><th><td><p class=axis><span>0</span><span>");
    if (kind_is_timed(card->scenario->kind))
        text_printf(text, "%s s", show(summary->length).text);
    else
        phrase_count(text, summary->opening.count, cast);
    text_add(text, "</span></p><td></table>\n");
    if (!summary->whole)
        text_printf(text, "<p class=aside>The timeline shows the first %d of %s %ss.</p>\n",
                    summary->opening.count, show_whole(summary->tally.casts).text, cast);
}

/* In a small kit, a skill that the plan does not use is worth seeing. */
static void add_timeline(const struct card *card) {
    const struct scenario *scenario = card->scenario;
    const struct summary *summary = &card->summary;
    int shown = 0;
    text_add(card->text, "<table class=lanes>\n");
    for (int i = 0; i < summary->skill_count && !kind_has_one_attack(scenario->kind); i++) {
        int skill = summary->skills[i];
        if (summary->tally.skill_casts[skill] > 0 || scenario->skill_count <= SMALL_KIT) {
            add_skill_lane(card, skill);
            shown++;
        }
    }
    add_target_lanes(card);
    if (summary->tally.spent > 0)
        add_mana_lane(card);
    add_axis(card);
    if (scenario->skill_count > SMALL_KIT && shown < scenario->skill_count)
        text_printf(card->text, "<p class=aside>Left out: %d of %d skills, which %s.</p>\n",
                    scenario->skill_count - shown, scenario->skill_count,
                    shown < SUMMARY_SKILLS_MAX ? "the plan does not use" : "deal the least");
}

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
    phrase_outcome(text, subject);
    text_printf(text, " <small>%s</small></p>\n", kind_name(subject->scenario->kind));
    if (subject->message.length != 0) {
        text_add(text, subject->missed ? "<p class=alarm>" : "<p class=aside>");
        html_message(text, subject->message);
        text_add(text, "</p>\n");
    }
    if (!result->has_plan || result->plan.length == 0)
        return;
    struct card card = {text, arena, subject->scenario,
                        summary_of(arena, subject->scenario, &result->plan, CASTS_MAX)};
    add_timeline(&card);
    text_add(text, "<p class=plan>");
    card_add_plan(text, subject);
    text_add(text, "</p>");
}
