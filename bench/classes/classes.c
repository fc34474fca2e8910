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

static const struct row_class mixed_classes[] = {
    {"mixed", make_mixed, "hp,damage,cost,step,cooldown", "three kinds in turn, at judge size"},
    {0},
};

const struct row_class *class_at(int index) {
    static const struct row_class *const families[] = {
        mana_classes,    bounce_classes, timed_classes, crowd_classes,
        effects_classes, chance_classes, duel_classes,  mixed_classes};
    for (int i = 0; i < COUNT_OF(families); i++)
        for (const struct row_class *row_class = families[i]; row_class->name; row_class++)
            if (index-- == 0)
                return row_class;
    return NULL;
}

const struct row_class *class_named(const char *name) {
    for (int i = 0; class_at(i); i++)
        if (strcmp(class_at(i)->name, name) == 0)
            return class_at(i);
    return NULL;
}

struct scenario class_row(const struct row_class *row_class, struct arena *arena, uint64_t seed,
                          int64_t row) {
    struct random sheet = {seed};
    struct random mixer = {random_next(&sheet) + (uint64_t)row};
    struct draw draw = {arena, {random_next(&mixer)}, row};
    return row_class->make(&draw);
}
