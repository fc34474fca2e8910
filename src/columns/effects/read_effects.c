#include "columns/effects/read_effects.h"

#include "columns/effects/read_links.h"
#include "rules/plan_text.h"
#include "rules/replay.h"

/* The column at fault in a skill's own values, or COLUMN_NONE. `fault` follows the skill's name. */
static enum column skill_fault(const struct skill *skill, const struct extras *extras,
                               const char **fault) {
    const struct {
        bool found;
        enum column column;
        const char *text;
    } faults[] = {
        {skill->cast == 0 && skill->cooldown == 0 && extras->gcd == 0, COLUMN_CAST,
         "has cast, cooldown and gcd 0, so it can be cast endlessly at once; give it one of them"},
        {extras->charges == 0, COLUMN_CHARGES, "has 0 charges; write 1 or more, or leave it empty"},
        {extras->effect.dot > 0 && extras->effect.tick == 0, COLUMN_TICK,
         "has a dot with a tick of 0; write the seconds between ticks"},
        {extras->effect.dot > 0 && extras->effect.duration == 0, COLUMN_DURATION,
         "has a dot with no duration; write the seconds that it lasts"},
        {extras->effect.dot > 0 && extras->effect.tick > extras->effect.duration, COLUMN_TICK,
         "has a tick above its duration, so its dot never lands; lower it, or raise the duration"},
        {extras->effect.buff > 0 && extras->effect.duration == 0, COLUMN_DURATION,
         "has a buff with no duration; write the seconds that it lasts"},
    };
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        *fault = faults[i].text;
        if (faults[i].found)
            return faults[i].column;
    }
    return COLUMN_NONE;
}

static struct quoted name_of(const struct reading_row *row, const struct scenario *scenario,
                             int skill) {
    return quote(skill_name(row->arena, scenario, skill));
}

static bool check_skill(struct reading_row *row, const struct scenario *scenario, int index) {
    const struct skill *skill = &scenario->player.skills[index];
    const struct extras *extras = &scenario->player.extras[index];
    const char *fault;
    enum column column = skill_fault(skill, extras, &fault);
    if (column != COLUMN_NONE) {
        bool by_default = column == COLUMN_CAST && fighter_has_gcd(&scenario->player);
        fail(row->diagnostic, "%s %s%s", name_of(row, scenario, index).text, fault,
             by_default ? " (in a kit with a gcd, an empty cast is 0)" : "");
        return field_blame(row, column);
    }
    int leader = fighter_timer_of(&scenario->player, index);
    bool same_charges = scenario->player.extras[leader].charges == extras->charges;
    if (!same_charges ||
        (extras->charges > 1 && scenario->player.skills[leader].cooldown != skill->cooldown)) {
        fail(row->diagnostic,
             "%s and %s share a stock of charges; give them equal charges and an equal cooldown",
             name_of(row, scenario, leader).text, name_of(row, scenario, index).text);
        return field_blame(row, same_charges ? COLUMN_COOLDOWN : COLUMN_CHARGES);
    }
    if (extras->after >= 0 && scenario->player.extras[extras->after].gcd == 0 &&
        fighter_has_gcd(&scenario->player)) {
        fail(row->diagnostic, "%s follows %s, but combos see only skills with a gcd; give it one",
             name_of(row, scenario, index).text, name_of(row, scenario, extras->after).text);
        return field_blame(row, COLUMN_AFTER);
    }
    return true;
}

static bool check_row(struct reading_row *row, const struct scenario *scenario) {
    if (scenario->player.start_mana != NO_LIMIT && scenario->player.mana == NO_LIMIT) {
        fail(row->diagnostic, "is given without mana; give the size of the pool too");
        return field_blame(row, COLUMN_START_MANA);
    }
    if (scenario->player.start_mana != NO_LIMIT &&
        scenario->player.start_mana > scenario->player.mana) {
        fail(row->diagnostic, "%s is above mana, %s; lower it, or leave it empty for a full pool",
             show(scenario->player.start_mana).text, show(scenario->player.mana).text);
        return field_blame(row, COLUMN_START_MANA);
    }
    if (scenario->player.regen_tick == 0 || scenario->player.swing == 0) {
        fail(row->diagnostic, "is 0; write the seconds from one to the next, or leave it empty");
        return field_blame(row, scenario->player.swing == 0 ? COLUMN_SWING : COLUMN_REGEN_TICK);
    }
    return true;
}

static bool check_size(struct reading_row *row, const struct scenario *scenario) {
    if (scenario->player.skill_count > FIGHT_SKILLS_MAX) {
        fail(row->diagnostic,
             "has %d skills, past the limit of %d in a %s scenario; leave some out",
             scenario->player.skill_count, FIGHT_SKILLS_MAX, kind_name(scenario->kind));
        return field_blame(row, COLUMN_DAMAGE);
    }
    return true;
}

static bool check_length(struct reading_row *row, const struct scenario *scenario) {
    if (scenario->time == NO_LIMIT || scenario->time <= FIGHT_TIME_MAX ||
        !replay_is_cast_by_cast(scenario, &(struct plan){0}))
        return true;
    fail(row->diagnostic, "%s is past the limit of %d seconds in a fight; solve a shorter one",
         show(scenario->time).text, FIGHT_SECONDS_MAX);
    return field_blame(row, COLUMN_TIME);
}

/* Tables write 0 for "no threshold". No skill is meant for a target that is already dead. */
static void clear_zero_thresholds(struct scenario *scenario) {
    for (int i = 0; i < scenario->player.skill_count; i++)
        if (scenario->player.extras[i].below == 0)
            scenario->player.extras[i].below = DECIMAL_ONE;
}

bool effects_read(struct reading_row *row, const struct field *fields, struct scenario *scenario) {
    row->item = -1;
    if (!check_size(row, scenario) || !links_read(row, fields, scenario))
        return false;
    clear_zero_thresholds(scenario);
    for (row->item = 0; row->item < scenario->player.skill_count; row->item++)
        if (!check_skill(row, scenario, row->item))
            return false;
    row->item = -1;
    return check_row(row, scenario) && check_length(row, scenario);
}
