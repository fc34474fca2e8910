/* A plan: casts in order, with repeats folded. It lives in the arena that built it.
 * A zeroed struct is the empty plan. */
#ifndef GCSOLVE_RULES_PLAN_H
#define GCSOLVE_RULES_PLAN_H

#include "base/arena.h"
#include "base/wide.h"

/* The most items in a plan, counting those within groups, and the deepest nesting of groups. */
enum { PLAN_ITEMS_MAX = 500000, PLAN_DEPTH_MAX = 64 };

struct plan_item;

struct plan {
    struct plan_item *items;
    int length, capacity;
};

/* A step (one cast of a skill, or a wait) or a group, repeated. */
struct plan_item {
    wide count;        /* at least 1 */
    struct plan group; /* empty in a step */
    int skill;         /* index into the scenario's skills; 0 in a wait */
    int target_count;  /* at least 1 in a cast; 0 in a wait */
    union {
        const int *targets; /* who takes the chain's first, second... hit */
        int64_t wait;       /* a decimal: seconds from the end of the step before */
    };
};

static inline bool plan_is_group(const struct plan_item *item) {
    return item->group.length != 0;
}

static inline bool plan_is_wait(const struct plan_item *item) {
    return !plan_is_group(item) && item->target_count == 0;
}

/* Each of these adds nothing when `count` is 0, and joins a repeat of the last item to it. */

/* Adds casts at the first target. */
void plan_add_cast(struct arena *arena, struct plan *plan, int skill, wide count);

/* Adds casts whose hits go to `targets`, which is copied. */
void plan_add_step(struct arena *arena, struct plan *plan, int skill, const int *targets,
                   int target_count, wide count);

/* Adds one wait. Only kinds with RULE_EFFECTS have them. */
void plan_add_wait(struct arena *arena, struct plan *plan, int64_t wait);

/* Adds `group`, which is shared and must not change afterwards. A group of one item, or one that
 * is not repeated, is added without braces. */
void plan_add_group(struct arena *arena, struct plan *plan, struct plan group, wide count);

/* Adds `count` repeats of what `item` holds, which is shared. */
void plan_add_item(struct arena *arena, struct plan *plan, const struct plan_item *item,
                   wide count);

/* Whether two items hold the same step or group, whatever their counts. */
bool plan_same_content(const struct plan_item *a, const struct plan_item *b);

/* The number of casts, saturating. Here and in plan_prefix, a wait counts as one. */
wide plan_casts(const struct plan *plan);

bool plan_has_wait(const struct plan *plan);

/* The first `casts` casts of the plan. It shares parts with it. */
struct plan plan_prefix(struct arena *arena, const struct plan *plan, wide casts);

/* The same casts, with runs of items that repeat back to back made into groups. */
struct plan plan_fold(struct arena *arena, const struct plan *plan);

#endif
