#include "columns/effects/read_links.h"

#include "base/words.h"
#include "columns/number.h"
#include "rules/plan_text.h"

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
    if (field->origin == ORIGIN_NONE || field_is_blank(row->arena, field))
        list.count = 0;
    else if (field->origin == ORIGIN_CELL && !split_cell(row, field, skills, &list))
        return field_blame(row, column);
    if (field->origin == ORIGIN_CELL && list.count > 1 && list.count != skills) {
        fail(row->diagnostic, "%s has %d values, but damage has %d; give one each, or one for all",
             quote(field->cell.text).text, list.count, skills);
        return field_blame(row, column);
    }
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

static void read_groups(struct arena *arena, struct span *words, struct scenario *scenario) {
    for (int i = 0; i < scenario->player.skill_count; i++) {
        words[i] = means_none(arena, words[i]) ? span_of("") : word_fold(arena, words[i]);
        int first = 0;
        while (!span_equal(words[first], words[i]))
            first++;
        scenario->player.extras[i].group = words[i].length && first < i ? first : NO_SKILL;
    }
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

bool links_read(struct reading_row *row, const struct field *fields, struct scenario *scenario) {
    int skills = scenario->player.skill_count;
    struct span *groups = ARENA_NEW(row->arena, struct span, skills);
    struct span *boosts = ARENA_NEW(row->arena, struct span, skills);
    struct span *afters = ARENA_NEW(row->arena, struct span, skills);
    if (!read_words(row, &fields[COLUMN_GROUP], COLUMN_GROUP, skills, groups) ||
        !read_words(row, &fields[COLUMN_BOOSTS], COLUMN_BOOSTS, skills, boosts) ||
        !read_words(row, &fields[COLUMN_AFTER], COLUMN_AFTER, skills, afters))
        return false;
    read_groups(row->arena, groups, scenario);
    for (row->item = 0; row->item < skills; row->item++)
        if ((boosts[row->item].length && !read_boosts(row, boosts[row->item], scenario)) ||
            (afters[row->item].length && !read_after(row, afters[row->item], scenario)))
            return false;
    row->item = -1;
    return true;
}
