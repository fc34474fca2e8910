/* Plans as text:
 *
 *     plan = item ("|" item)*
 *     item = (step | "{" plan "}") ["*" count]
 *     step = skill | target (">" target)* | skill (">" target)+ | "~" seconds
 *
 * A backslash escapes | * > { } and itself in a name. Only kinds with RULE_EFFECTS have waits, and
 * there it escapes a name's leading ~ too. */
#ifndef GCSOLVE_RULES_PLAN_TEXT_H
#define GCSOLVE_RULES_PLAN_TEXT_H

#include "base/text.h"
#include "rules/plan.h"
#include "rules/scenario.h"

/* A skill's or target's name, unescaped: its own, or s1, t1 and so on. */
struct span skill_name(struct arena *arena, const struct scenario *scenario, int skill);
struct span target_name(struct arena *arena, const struct scenario *scenario, int target);

/* Stops early once the text is PLAN_MIB_MAX long, which is all that a cell can hold. */
enum { PLAN_MIB_MAX = 16 };
void plan_write(struct text *text, const struct scenario *scenario, const struct plan *plan);

/* Writes one cast of a step, without its count. */
void plan_write_step(struct text *text, const struct scenario *scenario,
                     const struct plan_item *step);

enum plan_error {
    PLAN_OK,
    PLAN_NO_STEP,        /* a name or a group is missing */
    PLAN_UNKNOWN_SKILL,  /* `where` is the name */
    PLAN_UNKNOWN_TARGET, /* `where` is the name */
    PLAN_NO_TARGET,      /* a step in a fight on a group names none */
    PLAN_BAD_COUNT,
    PLAN_BAD_WAIT, /* `where` is not ~ and up to FIGHT_SECONDS_MAX, in at most 6 places */
    PLAN_UNCLOSED,
    PLAN_STRAY, /* something other than | follows an item */
    PLAN_TOO_DEEP,
    PLAN_TOO_LONG,
};

/* Reads `text`. On an error, `where` is the part of it at fault. */
enum plan_error plan_read(struct arena *arena, const struct scenario *scenario, struct span text,
                          struct plan *plan, struct span *where);

/* Whether a word of a plan's text is this name, which is not empty. It needs no scenario. */
bool plan_has_name(struct arena *arena, struct span text, struct span name);

#endif
