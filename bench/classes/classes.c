#include "classes/classes.h"

#include "classes/draw.h"

static struct scenario make_mixed(struct draw *draw) {
    switch (draw->row % 3) {
    case 1:
        return make_mana_brief(draw);
    case 2:
        return make_cooldown_judge(draw);
    default:
        return make_bounce_judge(draw);
    }
}

#define MANA "hp,damage,cost,step,uses,overkill"
#define TIMED "hp,damage,cooldown,cast"
#define POOLED "damage,cost,step,max_cost,cooldown,cast,mana"

const struct row_class classes[] = {
    {"mana-judge", make_mana_judge, "hp,damage,cost,step", "up to 100 skills, exact HP to 100"},
    {"mana-game", make_mana_game, MANA, "3-30 skills, HP to 10^7"},
    {"mana-capped", make_mana_capped, MANA ",max_cost", "mana-game with capped costs"},
    {"mana-huge", make_mana_huge, MANA, "up to 100 skills, HP to 10^12"},
    {"bounce-judge", make_bounce_judge, "hp,damage", "3 targets, HP to 60"},
    {"bounce-contest", make_bounce_contest, "hp,damage", "4-20 targets, HP to 60"},
    {"bounce-game", make_bounce_game, "hp,damage", "3-30 targets, 2-6 hits, HP to 2,000"},
    {"bounce-armor", make_bounce_armor, "hp,damage,armor", "bounce-game with armor per target"},
    {"bounce-rising", make_bounce_rising, "hp,damage", "3-10 targets, 2-5 hits that rise"},
    {"bounce-huge", make_bounce_huge, "hp,damage", "up to 1,000 targets, HP to 10^12"},
    {"cooldown-judge", make_cooldown_judge, "hp,damage,cooldown", "1-5 skills, up to 10 casts"},
    {"cooldown-fine", make_cooldown_fine, TIMED, "3-6 skills, 30 s, no common tick"},
    {"cooldown-kit", make_cooldown_kit, TIMED, "4-8 skills, up to 60 s"},
    {"cooldown-opener", make_cooldown_opener, TIMED, "8-14 skills, 60 s"},
    {"cooldown-raid", make_cooldown_raid, TIMED, "8-14 skills, 3-10 minutes"},
    {"cooldown-long", make_cooldown_long, TIMED, "2-6 skills, HP to 10^15"},
    {"cooldown-tickless", make_cooldown_tickless, TIMED, "3-6 skills, HP to 10^12, no common tick"},
    {"fight-kit", make_fight_kit, "hp," POOLED, "4-7 skills, a pool, 30 s"},
    {"fight-pack", make_fight_pack, "hp," POOLED, "3-4 skills with chains, 2-5 targets"},
    {"fight-raid", make_fight_raid, "hp," POOLED, "12 skills, a binding pool, 10 minutes"},
    {"burst-kit", make_burst_kit, POOLED ",time", "4-7 skills, a pool, 12-30 s"},
    {"mixed", make_mixed, "hp,damage,cost,step,cooldown", "three kinds in turn, at judge size"},
    {0},
};

const struct row_class *class_named(const char *name) {
    for (const struct row_class *row_class = classes; row_class->name; row_class++)
        if (strcmp(row_class->name, name) == 0)
            return row_class;
    return NULL;
}

struct scenario class_row(const struct row_class *row_class, struct arena *arena, uint64_t seed,
                          int64_t row) {
    struct random sheet = {seed};
    struct random mixer = {random_next(&sheet) + (uint64_t)row};
    struct draw draw = {arena, {random_next(&mixer)}, row};
    return row_class->make(&draw);
}
