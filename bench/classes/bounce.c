/* The bounce classes. */
#include "classes/draw.h"

#include "rules/column_values.h"

static struct scenario contest_row(struct draw *draw, int targets) {
    struct scenario scenario = scenario_new(draw->arena, KIND_BOUNCE, 1, targets);
    set_chain(draw, scenario.player.skills, 9, 3, 33);
    for (int i = 0; i < targets; i++)
        scenario.targets[i].hp = whole(draw_in(draw, 1, 60));
    return scenario;
}

struct scenario make_bounce_judge(struct draw *draw) {
    return contest_row(draw, 3);
}

static struct scenario make_bounce_contest(struct draw *draw) {
    return contest_row(draw, draw_int(draw, 4, 20));
}

/* Hits with no pattern, strongest first. */
static void draw_ragged_chain(struct draw *draw, struct skill *skill, int length) {
    decimal *hits = ARENA_NEW(draw->arena, decimal, length);
    for (int i = 0; i < length; i++) {
        decimal hit = whole(draw_in(draw, 1, 200));
        int at = i;
        for (; at > 0 && hits[at - 1] < hit; at--)
            hits[at] = hits[at - 1];
        hits[at] = hit;
    }
    skill->hits = hits;
    skill->hit_count = length;
}

static void draw_falling_chain(struct draw *draw, struct skill *skill, int longest) {
    static const struct preset {
        int first, length, percent;
    } presets[] = {{9, 3, 33}, {100, 2, 50}, {100, 3, 70}, {140, 5, 85}, {120, 6, 75}};
    int length = draw_int(draw, 2, longest);
    int shape = draw_int(draw, 1, 100);
    if (shape <= 45) {
        struct preset preset = DRAW_FROM(draw, presets);
        length = preset.length < longest ? preset.length : longest;
        set_chain(draw, skill, preset.first, length, preset.percent);
    } else if (shape <= 83) {
        int first = draw_int(draw, 20, 200);
        set_chain(draw, skill, first, length, draw_int(draw, 45, 90));
    } else {
        draw_ragged_chain(draw, skill, length);
    }
}

/* HP spread evenly, or mostly small, or of up to three types of monster. */
static struct scenario game_group(struct draw *draw, int targets) {
    struct scenario scenario = scenario_new(draw->arena, KIND_BOUNCE, 1, targets);
    int shape = draw_int(draw, 1, 100);
    int64_t types[3];
    for (int i = 0; i < COUNT_OF(types); i++)
        types[i] = draw_log(draw, 20, 2000);
    int type_count = draw_int(draw, 1, COUNT_OF(types));
    for (int i = 0; i < targets; i++) {
        decimal *hp = &scenario.targets[i].hp;
        if (shape <= 53)
            *hp = whole(draw_in(draw, 20, 2000));
        else if (shape <= 80)
            *hp = whole(draw_log(draw, 20, 2000));
        else
            *hp = whole(types[draw_int(draw, 0, type_count - 1)]);
    }
    return scenario;
}

static struct scenario make_bounce_game(struct draw *draw) {
    struct scenario scenario = game_group(draw, draw_int(draw, 3, 30));
    draw_falling_chain(draw, scenario.player.skills, 6);
    return scenario;
}

/* Armor is of a few grades or differs for each target, and may stop the weakest hits. */
static struct scenario make_bounce_armor(struct draw *draw) {
    struct scenario scenario = make_bounce_game(draw);
    int64_t most = units(scenario.player.skills[0].hits[0]) * 3 / 10;
    int64_t grade = draw_chance(draw, 50) ? 1 : most / 3 + 1;
    for (int i = 0; i < scenario.target_count; i++)
        scenario.targets[i].armor = whole(draw_in(draw, 0, most / grade) * grade);
    return scenario;
}

static struct scenario make_rising_horde(struct draw *draw) {
    struct scenario scenario = game_group(draw, (int)draw_log(draw, 100, 3000));
    int first = draw_int(draw, 10, 40);
    int length = draw_int(draw, 2, 5);
    set_chain(draw, scenario.player.skills, first, length, draw_int(draw, 110, 140));
    return scenario;
}

static struct scenario make_bounce_rising(struct draw *draw) {
    struct scenario scenario = game_group(draw, draw_int(draw, 3, 10));
    int first = draw_int(draw, 20, 150);
    int length = draw_int(draw, 2, 5);
    set_chain(draw, scenario.player.skills, first, length, draw_int(draw, 110, 160));
    return scenario;
}

/* HP spread evenly, or over every magnitude, or a few bosses among minions. */
static struct scenario make_bounce_huge(struct draw *draw) {
    static const int64_t tops[] = {1000000000, 10000000000, 100000000000, 1000000000000};
    int targets = draw_chance(draw, 7) ? 1000 : (int)draw_log(draw, 4, 300);
    struct scenario scenario = scenario_new(draw->arena, KIND_BOUNCE, 1, targets);
    draw_falling_chain(draw, scenario.player.skills, 4);
    int64_t top = DRAW_FROM(draw, tops);
    int shape = draw_int(draw, 1, 100);
    int bosses = shape <= 27 ? draw_int(draw, 1, 3) : targets;
    for (int i = 0; i < targets; i++) {
        decimal *hp = &scenario.targets[i].hp;
        if (i >= bosses)
            *hp = whole(draw_in(draw, 20, 2000));
        else
            *hp = whole(shape <= 85 ? draw_in(draw, 1, top) : draw_log(draw, 1, top));
    }
    return scenario;
}

const struct row_class bounce_classes[] = {
    {"bounce-judge", make_bounce_judge, "hp,damage", "3 targets, HP to 60"},
    {"bounce-contest", make_bounce_contest, "hp,damage", "4-20 targets, HP to 60"},
    {"bounce-game", make_bounce_game, "hp,damage", "3-30 targets, 2-6 hits, HP to 2,000"},
    {"bounce-armor", make_bounce_armor, "hp,damage,armor", "bounce-game with armor per target"},
    {"bounce-rising", make_bounce_rising, "hp,damage", "3-10 targets, 2-5 hits that rise"},
    {"bounce-horde-rising", make_rising_horde, "hp,damage",
     "100-3,000 targets, 2-5 hits that rise"},
    {"bounce-huge", make_bounce_huge, "hp,damage", "up to 1,000 targets, HP to 10^12"},
    {0},
};
