#include "rules/plan.h"

/* The longest run of items that plan_fold looks for, and the shortest plan worth folding. */
enum { FOLD_PERIOD_MAX = 256, FOLD_LENGTH_MIN = 13 };

static bool same_items(const struct plan_item *a, const struct plan_item *b, int length) {
    for (int i = 0; i < length; i++)
        if (a[i].count != b[i].count || !plan_same_content(&a[i], &b[i]))
            return false;
    return true;
}

bool plan_same_content(const struct plan_item *a, const struct plan_item *b) {
    if (a->group.length != b->group.length)
        return false;
    if (plan_is_group(a))
        return same_items(a->group.items, b->group.items, a->group.length);
    if (a->skill != b->skill || a->target_count != b->target_count)
        return false;
    if (plan_is_wait(a))
        return a->wait == b->wait;
    for (int i = 0; i < a->target_count; i++)
        if (a->targets[i] != b->targets[i])
            return false;
    return true;
}

void plan_add_item(struct arena *arena, struct plan *plan, const struct plan_item *item,
                   wide count) {
    if (count <= 0)
        return;
    if (plan->length > 0 && plan_same_content(&plan->items[plan->length - 1], item)) {
        struct plan_item *last = &plan->items[plan->length - 1];
        last->count = wide_add(last->count, count);
        return;
    }
    if (plan->length == plan->capacity) {
        plan->capacity = plan->capacity ? 2 * plan->capacity : 12;
        struct plan_item *items = ARENA_NEW(arena, struct plan_item, plan->capacity);
        if (plan->length > 0)
            memcpy(items, plan->items, (size_t)plan->length * sizeof *items);
        plan->items = items;
    }
    plan->items[plan->length] = *item;
    plan->items[plan->length++].count = count;
}

void plan_add_cast(struct arena *arena, struct plan *plan, int skill, wide count) {
    static const int first_target = 0;
    struct plan_item step = {.skill = skill, .target_count = 1, .targets = &first_target};
    plan_add_item(arena, plan, &step, count);
}

void plan_add_step(struct arena *arena, struct plan *plan, int skill, const int *targets,
                   int target_count, wide count) {
    struct plan_item step = {.skill = skill, .target_count = target_count, .targets = targets};
    int before = plan->length;
    plan_add_item(arena, plan, &step, count);
    if (plan->length > before)
        plan->items[before].targets = ARENA_COPY(arena, int, targets, target_count);
}

void plan_add_wait(struct arena *arena, struct plan *plan, int64_t wait) {
    plan_add_item(arena, plan, &(struct plan_item){.wait = wait}, 1);
}

void plan_add_group(struct arena *arena, struct plan *plan, struct plan group, wide count) {
    if (group.length > 1 && count > 1) {
        plan_add_item(arena, plan, &(struct plan_item){.group = group}, count);
        return;
    }
    for (int i = 0; i < group.length; i++)
        plan_add_item(arena, plan, &group.items[i], wide_mul(group.items[i].count, count));
}

wide plan_casts(const struct plan *plan) {
    wide casts = 0;
    for (int i = 0; i < plan->length; i++) {
        const struct plan_item *item = &plan->items[i];
        wide each = plan_is_group(item) ? plan_casts(&item->group) : 1;
        casts = wide_add(casts, wide_mul(each, item->count));
    }
    return casts;
}

bool plan_has_wait(const struct plan *plan) {
    for (int i = 0; i < plan->length; i++)
        if (plan_is_wait(&plan->items[i]) || plan_has_wait(&plan->items[i].group))
            return true;
    return false;
}

static void add_prefix(struct arena *arena, struct plan *prefix, const struct plan *plan,
                       wide casts) {
    for (int i = 0; i < plan->length && casts > 0; i++) {
        const struct plan_item *item = &plan->items[i];
        wide each = plan_is_group(item) ? wide_max(1, plan_casts(&item->group)) : 1;
        wide whole = wide_min(item->count, wide_div(casts, each));
        plan_add_item(arena, prefix, item, whole);
        casts -= whole * each;
        if (whole < item->count) {
            add_prefix(arena, prefix, &item->group, casts);
            return;
        }
    }
}

struct plan plan_prefix(struct arena *arena, const struct plan *plan, wide casts) {
    struct plan prefix = {0};
    add_prefix(arena, &prefix, plan, casts);
    return prefix;
}

/* Finds the run at the start of `items` whose folding saves the most. Returns its period, and its
 * repeats in `repeats`; both are 1 if nothing repeats. */
static int best_run(const struct plan_item *items, int length, int *repeats) {
    int best = 1;
    *repeats = 1;
    for (int period = 2; period <= FOLD_PERIOD_MAX && 2 * period <= length; period++) {
        if (best > 1 && period % best == 0 && 2 * period <= best * *repeats)
            continue; /* only the same run again, in larger pieces */
        int covered = period;
        while (covered + period <= length && same_items(items, items + covered, period))
            covered += period;
        if (covered - period > best * (*repeats - 1)) {
            best = period;
            *repeats = covered / period;
        }
    }
    return best;
}

struct plan plan_fold(struct arena *arena, const struct plan *plan) {
    if (plan->length < FOLD_LENGTH_MIN)
        return *plan;
    struct plan folded = {0};
    for (int at = 0; at < plan->length;) {
        int repeats;
        int period = best_run(plan->items + at, plan->length - at, &repeats);
        struct plan run = {plan->items + at, period, period};
        plan_add_group(arena, &folded, plan_fold(arena, &run), repeats);
        at += period * repeats;
    }
    return folded;
}
