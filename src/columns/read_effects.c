#include "columns/read_effects.h"

#include "base/words.h"
#include "columns/number.h"
#include "rules/column_values.h"
#include "rules/plan_text.h"
#include "rules/replay.h"

/* ---- The columns that link skills to each other: `group`, `effect`, `boosts` and `after` ---- */

/* Splits a cell at its bars. Without one, another separator does if it gives a word a skill. */
static bool split_cell(struct reading_row *row, const struct field *field, int skills,
                       struct list *list) {
    static const char *const others[] = {",", ";"};
    struct span text = trim(field->cell.text);
    for (size_t i = 0; i < sizeof others / sizeof *others && !span_has(text, '|'); i++)
        if (list_cut(row->arena, text, others[i], list, row->diagnostic) && list->count == skills)
            return true;
    bool at_commas = field->notation.commas == COMMAS_ALWAYS && skills > 1;
    return list_cut(row->arena, text, at_commas ? ",|" : "|", list, row->diagnostic);
}

/* Sets each skill's item of a text column, trimmed, and empty for a blank. */
static bool read_words(struct reading_row *row, const struct field *field, enum column column,
                       int skills, struct span *words) {
    struct list list = field->list;
    if (field_is_blank(row->arena, field))
        list.count = 0;
    else if (field->origin == ORIGIN_CELL && !split_cell(row, field, skills, &list))
        return field_blame(row, column);
    if (field->origin == ORIGIN_CELL && list.count > 1 && list.count != skills)
        return field_fail_length(row, field, column, list.count, COLUMN_DAMAGE, skills);
    for (int i = 0; i < skills; i++) {
        int item = field->origin == ORIGIN_CELL && list.count == 1 ? 0 : i;
        words[i] = item < list.count ? trim(list.items[item].text) : span_of("");
        if (number_is_blank(number_normalise(row->arena, words[i])))
            words[i] = span_of("");
    }
    return true;
}

/* The skill of exactly this name; else the first that is spelt alike; else that of this number. */
static int find_skill(struct arena *arena, const struct scenario *scenario, struct span word) {
    for (int i = 0; i < scenario->player.skill_count; i++)
        if (span_equal(word, skill_name(arena, scenario, i)))
            return i;
    struct arena_mark mark = arena_mark(arena);
    struct span key = word_key(arena, word);
    int found = NO_SKILL;
    for (int i = 0; i < scenario->player.skill_count && found == NO_SKILL; i++)
        if (span_equal(key, word_key(arena, skill_name(arena, scenario, i))))
            found = i;
    for (int i = 0; i < scenario->player.skill_count && found == NO_SKILL; i++)
        if (span_starts(key, "s") && span_is(span_from(key, 1), show_whole(i + 1).text))
            found = i;
    arena_release(arena, mark);
    return found;
}

static bool names_no_skill(struct reading_row *row, const struct scenario *scenario,
                           enum column column, struct span word) {
    fail(row->diagnostic, "%s is not the name of a skill; write one such as %s%s", quote(word).text,
         quote(skill_name(row->arena, scenario, 0)).text,
         column == COLUMN_BOOSTS ? " or auto, or several joined by +" : ", or leave it empty");
    return field_blame(row, column);
}

/* How tables say that there is no link: in a word, or with an id of 0 or -1. */
static bool means_none(struct arena *arena, struct span word) {
    struct number number;
    if (number_read(number_normalise(arena, word), 0, UNIT_NONE, &number) != NUMBER_OK)
        return is_among(word, "none no false");
    return number.unit == UNIT_NONE && (number.value == 0 || number.value == -DECIMAL_ONE);
}

/* The first earlier skill with this one's word, or NO_SKILL. It folds the word, so the skills must
 * come in order. */
static int first_with_word(struct arena *arena, struct span *words, int skill) {
    words[skill] = means_none(arena, words[skill]) ? span_of("") : word_fold(arena, words[skill]);
    int first = 0;
    while (!span_equal(words[first], words[skill]))
        first++;
    return words[skill].length && first < skill ? first : NO_SKILL;
}

/* A skill with no part has no effect to share or to stack. */
static bool read_shared(struct reading_row *row, const struct field *field,
                        struct fighter *fighter) {
    struct span *words = ARENA_NEW(row->arena, struct span, fighter->skill_count);
    if (!read_words(row, field, COLUMN_EFFECT, fighter->skill_count, words))
        return false;
    for (int i = 0; i < fighter->skill_count; i++) {
        struct effect *effect = &fighter->extras[i].effect;
        if (!effect_has_part(effect)) {
            words[i] = span_of("");
            effect->stacks = 1;
        }
        effect->shared = first_with_word(row->arena, words, i);
    }
    return true;
}

/* Marks what `word` names. False if it names nothing. */
static bool mark_boosted(struct arena *arena, const struct scenario *scenario, struct span word,
                         bool *boosts) {
    int skill = find_skill(arena, scenario, word);
    bool is_auto = is_among(word_key(arena, word), "auto autos autoattack");
    bool is_all = skill == NO_SKILL && is_among(word, "all any");
    for (int i = 0; i <= scenario->player.skill_count; i++)
        boosts[i] |= is_all || i == skill || (is_auto && i == scenario->player.skill_count);
    return skill != NO_SKILL || is_auto || is_all || is_among(word, "none");
}

/* Names are joined by + , or ; and may hold these, so the longest that fits is taken each time. */
static bool read_boosts(struct reading_row *row, struct span text, struct scenario *scenario) {
    static const char joints[] = "+,;";
    enum { NAME_JOINTS_MAX = 4 };
    bool *boosts = ARENA_ZERO(row->arena, bool, scenario->player.skill_count + 1);
    scenario->player.extras[row->item].effect.boosts = boosts;
    while (text.length > 0) {
        size_t ends[NAME_JOINTS_MAX + 1];
        int count = 0;
        for (size_t at = 0; at <= text.length && count <= NAME_JOINTS_MAX; at++)
            if (at == text.length || span_has(span_of(joints), text.bytes[at]))
                ends[count++] = at;
        for (bool found = false; !found;) {
            struct span word = trim(span_cut(text, 0, ends[--count]));
            found = word.length == 0 || mark_boosted(row->arena, scenario, word, boosts);
            if (!found && count == 0)
                return names_no_skill(row, scenario, COLUMN_BOOSTS, word);
        }
        text = span_from(text, ends[count] + 1);
    }
    return true;
}

static bool read_after(struct reading_row *row, struct span word, struct scenario *scenario) {
    int skill = find_skill(row->arena, scenario, word);
    scenario->player.extras[row->item].after = skill;
    return skill != NO_SKILL || means_none(row->arena, word) ||
           names_no_skill(row, scenario, COLUMN_AFTER, word);
}

/* `scenario` already has its names. */
static bool read_links(struct reading_row *row, const struct fields *fields,
                       struct scenario *scenario) {
    int skills = scenario->player.skill_count;
    struct span *groups = ARENA_NEW(row->arena, struct span, skills);
    struct span *boosts = ARENA_NEW(row->arena, struct span, skills);
    struct span *afters = ARENA_NEW(row->arena, struct span, skills);
    if (!read_words(row, fields_get(fields, COLUMN_GROUP), COLUMN_GROUP, skills, groups) ||
        !read_words(row, fields_get(fields, COLUMN_BOOSTS), COLUMN_BOOSTS, skills, boosts) ||
        !read_words(row, fields_get(fields, COLUMN_AFTER), COLUMN_AFTER, skills, afters))
        return false;
    if (row->two_sided && !read_shared(row, fields_get(fields, COLUMN_EFFECT), &scenario->player))
        return false;
    for (int i = 0; i < skills; i++)
        scenario->player.extras[i].group = first_with_word(row->arena, groups, i);
    for (row->item = 0; row->item < skills; row->item++)
        if ((boosts[row->item].length && !read_boosts(row, boosts[row->item], scenario)) ||
            (afters[row->item].length && !read_after(row, afters[row->item], scenario)))
            return false;
    row->item = -1;
    return true;
}

/* ---- Checks across columns ---- */

/* The column at fault in a skill's own values, or COLUMN_NONE. `fault` follows the skill's name. */
static enum column skill_fault(const struct reading_row *row, const struct skill *skill,
                               const struct extras *extras, const char **fault) {
    const struct effect *effect = &extras->effect;
    const struct {
        bool found;
        enum column column;
        const char *text;
    } faults[] = {
        {row->side == SIDE_PLAYER && (skill->cast | skill->cooldown | extras->gcd) == 0,
         COLUMN_CAST,
         "has cast, cooldown and gcd 0, so it can be cast endlessly at once; give it one of them"},
        {extras->charges == 0, COLUMN_CHARGES, "has 0 charges; write 1 or more, or leave it empty"},
        {extras->strikes == 0, COLUMN_HITS, "has 0 hits; write 1 or more, or leave it empty"},
        {extras->strikes > STRIKES_MAX, COLUMN_HITS, "has more hits than the limit of 1000"},
        {effect->dot > 0 && effect->tick == 0, COLUMN_TICK,
         "has a dot with a tick of 0; write the seconds between ticks"},
        {effect->dot > 0 && effect->duration == 0, COLUMN_DURATION,
         "has a dot with no duration; write the seconds that it lasts"},
        {effect->dot > 0 && effect->tick > effect->duration, COLUMN_TICK,
         "has a tick above its duration, so its dot never lands; lower it, or raise the duration"},
        {effect->buff > 0 && effect->duration == 0, COLUMN_DURATION,
         "has a buff with no duration; write the seconds that it lasts"},
        {!row->two_sided && effect->buff < 0, COLUMN_BUFF, "has a negative buff; write 0 or more"},
        {!row->two_sided && effect->duration == NO_LIMIT, COLUMN_DURATION,
         "has an endless effect; write the seconds that it lasts"},
        {effect_has_part(effect) && effect->duration == 0, COLUMN_DURATION,
         "has an effect with no duration; write the seconds that it lasts, or any"},
        {effect_ticks(effect) && effect->tick == 0, COLUMN_TICK,
         "has an effect with a tick of 0; write the seconds between ticks"},
        {effect_ticks(effect) && effect->tick > effect->duration, COLUMN_TICK,
         "has a tick above its duration, so its effect never ticks; lower it, or raise the "
         "duration"},
        {effect->stacks == 0, COLUMN_STACKS, "has 0 stacks; write 1 or more, or leave it empty"},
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

static bool same_boosts(const bool *one, const bool *other, int skills) {
    for (int i = 0; i <= skills; i++)
        if ((!one || one[i]) != (!other || other[i]))
            return false;
    return true;
}

/* A column in which two skills that share an effect must agree and do not, or COLUMN_NONE. */
static enum column disagreement(const struct scenario *scenario, int first, int second) {
    static const enum column parts[] = {COLUMN_DOT,         COLUMN_POISON,       COLUMN_HOT,
                                        COLUMN_STUN,        COLUMN_DAMAGE_BONUS, COLUMN_BUFF,
                                        COLUMN_ARMOR_BONUS, COLUMN_GUARD,        COLUMN_STACKS};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        if (column_get(scenario, parts[i], first) != column_get(scenario, parts[i], second))
            return parts[i];
    const struct effect *one = &scenario->player.extras[first].effect;
    const struct effect *other = &scenario->player.extras[second].effect;
    if (effect_ticks(one) && one->tick != other->tick)
        return COLUMN_TICK;
    if (one->buff > 0 && !same_boosts(one->boosts, other->boosts, scenario->player.skill_count))
        return COLUMN_BOOSTS;
    return COLUMN_NONE;
}

static bool check_shared(struct reading_row *row, const struct scenario *scenario, int skill) {
    int first = scenario->player.extras[skill].effect.shared;
    enum column column = first == NO_SKILL ? COLUMN_NONE : disagreement(scenario, first, skill);
    if (column == COLUMN_NONE)
        return true;
    fail(row->diagnostic,
         "%s and %s share an effect, but differ here; make them agree, or give them different "
         "words in %s",
         name_of(row, scenario, first).text, name_of(row, scenario, skill).text,
         reading_name(row, COLUMN_EFFECT));
    return field_blame(row, column);
}

static bool check_skill(struct reading_row *row, const struct scenario *scenario, int index) {
    const struct skill *skill = &scenario->player.skills[index];
    const struct extras *extras = &scenario->player.extras[index];
    const char *fault;
    enum column column = skill_fault(row, skill, extras, &fault);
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
        fail(row->diagnostic, "is given without %s; give the size of the pool too",
             reading_name(row, COLUMN_MANA));
        return field_blame(row, COLUMN_START_MANA);
    }
    if (scenario->player.start_mana != NO_LIMIT &&
        scenario->player.start_mana > scenario->player.mana) {
        fail(row->diagnostic, "%s is above %s, %s; lower it, or leave it empty for a full pool",
             show(scenario->player.start_mana).text, reading_name(row, COLUMN_MANA),
             show(scenario->player.mana).text);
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
        (!row->two_sided && !replay_is_cast_by_cast(scenario, &(struct plan){0})))
        return true;
    fail(row->diagnostic, "%s is past the limit of %d seconds in a fight; solve a shorter one",
         show(scenario->time).text, FIGHT_SECONDS_MAX);
    return field_blame(row, COLUMN_TIME);
}

/* Tables write 0 for "no threshold". No skill is meant for a target that is already dead. */
static void clear_zero_thresholds(struct scenario *scenario) {
    for (int i = 0; i < scenario->player.skill_count; i++) {
        struct extras *extras = &scenario->player.extras[i];
        if (extras->below == 0)
            extras->below = DECIMAL_ONE;
        if (extras->own_below == 0)
            extras->own_below = DECIMAL_ONE;
    }
}

bool effects_read(struct reading_row *row, const struct fields *fields, struct scenario *scenario) {
    row->item = -1;
    if (!check_size(row, scenario) || !read_links(row, fields, scenario))
        return false;
    clear_zero_thresholds(scenario);
    for (row->item = 0; row->item < scenario->player.skill_count; row->item++)
        if (!check_skill(row, scenario, row->item) || !check_shared(row, scenario, row->item))
            return false;
    row->item = -1;
    return check_row(row, scenario) && check_length(row, scenario);
}
