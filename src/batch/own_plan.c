#include "batch/own_plan.h"

#include "analysis/certify.h"
#include "base/words.h"
#include "columns/number.h"
#include "rules/duel/plan_play.h"
#include "rules/plan_text.h"
#include "rules/replay.h"

static void write_plan_error(struct text *text, enum plan_error error, struct span where) {
    struct quoted at = quote(where);
    switch (error) {
    case PLAN_UNKNOWN_SKILL:
    case PLAN_UNKNOWN_TARGET:
        text_printf(text, "%s is not the name of a %s", at.text,
                    error == PLAN_UNKNOWN_SKILL ? "skill" : "target");
        break;
    case PLAN_NO_TARGET:
        text_printf(text, "the step %s names no target; on a group, write s1>t1", at.text);
        break;
    case PLAN_BAD_COUNT:
        text_printf(text, "%s is not a count; write a whole number from 1 to 10^38", at.text);
        break;
    case PLAN_BAD_WAIT:
        text_printf(text, "%s is not a wait; write one such as ~1.5, of at most %d seconds",
                    at.text, FIGHT_SECONDS_MAX);
        break;
    case PLAN_UNCLOSED:
        text_printf(text, "the { before %s is never closed", at.text);
        break;
    case PLAN_TOO_DEEP:
        text_printf(text, "the plan is past the limit of %d nested groups", PLAN_DEPTH_MAX);
        break;
    case PLAN_TOO_LONG:
        text_printf(text, "the plan is past the limit of %d items; fold repeats with *",
                    PLAN_ITEMS_MAX);
        break;
    default:
        text_printf(text, "%s %s%s",
                    error == PLAN_STRAY ? "a | or the end is due" : "a step is missing",
                    where.length ? "before " : "at the end", where.length ? at.text : "");
    }
}

static void write_fault(struct text *text, struct arena *arena, const struct scenario *scenario,
                        struct verdict verdict) {
    struct span target = target_name(arena, scenario, verdict.target);
    struct shown amount = show(wide_min(verdict.amount, DECIMAL_TOTAL_MAX));
    if (verdict.step) {
        text_printf(text, "step %s (", show_whole(verdict.cast).text);
        plan_write_step(text, scenario, verdict.step);
        text_add(text, ") ");
    }
    int index = verdict.step ? verdict.step->skill : 0;
    const struct skill *skill = &scenario->player.skills[index];
    switch (verdict.fault) {
    case FAULT_TOO_MANY_HITS:
        text_printf(text, "names more targets than its chain has hits, %d", skill->hit_count);
        break;
    case FAULT_SAME_TARGET:
    case FAULT_DEAD_TARGET:
        text_add(text, "hits ");
        text_add_span(text, target);
        text_add(text, verdict.fault == FAULT_SAME_TARGET ? " twice" : ", which is already dead");
        break;
    case FAULT_USES:
        text_printf(text, "is past the skill's uses, %s", show_whole(skill->uses).text);
        break;
    case FAULT_MANA:
        text_printf(text, "takes the cost to %s, past the mana pool of %s", amount.text,
                    show(scenario->player.mana).text);
        break;
    case FAULT_LATE:
        text_printf(text, "ends at %s, after the time of %s", amount.text,
                    show(scenario->time).text);
        break;
    case FAULT_OVERKILL:
        text_printf(text, "takes the damage to %s, past hp + overkill, %s", amount.text,
                    show(scenario->targets[0].hp + scenario->overkill).text);
        break;
    case FAULT_SURVIVOR:
        text_add_span(text, target);
        text_printf(text, " survives the plan with %s HP", amount.text);
        break;
    case FAULT_COMBO:
        text_add(text, "does not follow ");
        text_add_span(text, skill_name(arena, scenario, scenario->player.extras[index].after));
        break;
    case FAULT_UNAFFORDABLE:
        text_printf(text, "costs %s, which the pool never reaches", amount.text);
        break;
    case FAULT_PLAYER_DIES:
        text_printf(text, "the player dies at %s", amount.text);
        break;
    case FAULT_OWN_HP_TOO_HIGH:
        text_printf(text, "needs the player's HP at %s%% or below, to which it never falls",
                    show(scenario->player.extras[index].own_below * 100).text);
        break;
    case FAULT_HP_TOO_HIGH:
        text_printf(text, "needs the HP at %s%% or below, to which it never falls",
                    show(scenario->player.extras[index].below * 100).text);
        break;
    case FAULT_TOO_LONG:
        text_printf(text, FIGHT_TOO_LONG, FIGHT_SECONDS_MAX, FIGHT_STEPS_MAX);
        break;
    default:
        text_add(text, verdict.fault == FAULT_TOO_LARGE
                           ? "the plan's totals are past the limit of 10^30"
                           : "the plan is past the limit of what can be replayed");
    }
}

/* A name may itself begin with an apostrophe, so the text is first tried as it stands. */
static enum plan_error read_plan(struct arena *arena, const struct job *job, struct plan *plan,
                                 struct span *where) {
    enum plan_error error = plan_read(arena, &job->scenario, job->plan, plan, where);
    struct span unescaped = format_unescape(job->plan);
    if (error != PLAN_OK && unescaped.length != job->plan.length)
        error = plan_read(arena, &job->scenario, unescaped, plan, where);
    return error;
}

struct own_plan own_plan_judge(struct worker *worker, const struct job *job) {
    struct arena *arena = worker->work.keep;
    struct own_plan own = {.state = OWN_PLAN_NONE};
    if (number_is_blank(number_normalise(arena, job->plan)) &&
        (trim(job->plan).length != 0 || !span_is(trim(job->answer), "0")))
        return own;
    struct span where;
    enum plan_error error = read_plan(arena, job, &own.plan, &where);
    struct verdict verdict = {0};
    if (error == PLAN_OK && kind_is_two_sided(job->scenario.kind))
        verdict = plan_play(arena, &job->scenario, &own.plan);
    else if (error == PLAN_OK)
        verdict = replay(arena, &job->scenario, &own.plan);
    if (verdict.fault == FAULT_LEFT_TO_CHANCE)
        return (struct own_plan){
            .state = OWN_PLAN_NONE,
            .reason =
                span_of("the fight has chance in it, so its plan is only one way that it may go")};
    if (error == PLAN_OK && verdict.fault == FAULT_NONE)
        return (struct own_plan){.state = OWN_PLAN_LEGAL, .plan = own.plan, .score = verdict.score};
    if (error == PLAN_OK) {
        write_fault(worker_start_cell(worker), arena, &job->scenario, verdict);
        own.legal_casts =
            verdict.fault == FAULT_SURVIVOR ? plan_casts(&own.plan) : wide_max(0, verdict.cast - 1);
    } else {
        write_plan_error(worker_start_cell(worker), error, where);
        own.plan = (struct plan){0};
    }
    own.state = OWN_PLAN_ILLEGAL;
    own.reason = worker_keep_cell(worker);
    return own;
}
