#include "columns/header.h"

#include "base/words.h"

/* A longer header names no column. */
enum { HEADER_LENGTH_MAX = 200 };

const struct meaning no_meaning = {.column = COLUMN_NONE, .optional = COLUMN_NONE, .number = -1};

const char *role_column_name(enum role role, enum column column) {
    if (role != ROLE_SKILLS && role != ROLE_KITS)
        return column_name(column);
    if (column == (role == ROLE_SKILLS ? COLUMN_SKILLS : COLUMN_KIT))
        return "name";
    return column == COLUMN_MANA ? "pool" : column_name(column);
}

const char *role_prefix(enum role role) {
    return role == ROLE_SKILLS ? "skill." : role == ROLE_KITS ? "kit." : "enemy.";
}

bool role_binds(enum role role, enum column column) {
    if (column == COLUMN_KIT)
        return role != ROLE_SCENARIOS && role != ROLE_RESULTS;
    if (role == ROLE_KITS)
        return column_is_kit_wide(column);
    return role == ROLE_SCENARIOS ||
           (role != ROLE_RESULTS && column_is_of_kit(column) == (role == ROLE_SKILLS));
}

enum column role_find_column(enum role role, struct span key, unsigned rules) {
    enum column column = role == ROLE_SKILLS ? column_find_in_skills(key) : column_find(key);
    if (role == ROLE_KITS && is_among(key, "name kitname heroname classname charactername 이름 "
                                           "名前 名字 名称"))
        return COLUMN_KIT;
    if (role == ROLE_KITS && span_is(key, "pool"))
        return COLUMN_MANA;
    return column == COLUMN_NONE ? column_find_optional(key, rules) : column;
}

const char *vocabulary_map(const struct vocabulary *vocabulary, enum column column) {
    return column_applies(column, vocabulary->rules) ? vocabulary->maps[column] : NULL;
}

bool header_is_listed(struct arena *arena, struct span key, const struct header_name *names,
                      enum role role, bool as_number) {
    for (; names && key.length != 0; names = names->next) {
        if ((names->roles >> role & 1) && (names->as_number || !as_number) &&
            span_equal(key, word_key(arena, names->name)))
            return true;
        if (header_is_listed(arena, key, names->items, role, as_number))
            return true;
    }
    return false;
}

static enum column find(struct arena *arena, struct span key, const struct vocabulary *vocabulary) {
    for (enum column column = 0; column < COLUMN_NONE && key.length != 0; column++) {
        const char *map = vocabulary_map(vocabulary, column);
        if (map && span_equal(key, word_key(arena, span_of(map))))
            return column;
    }
    enum column column = role_find_column(vocabulary->role, key, vocabulary->rules);
    /* Without --map, `plan` and `answer` are found among the result columns. */
    if (column >= COLUMN_PLAN || !role_binds(vocabulary->role, column) ||
        vocabulary_map(vocabulary, column))
        return COLUMN_NONE;
    return column;
}

/* Takes up to four digits off the front or the back of a key; -1 if there are none. */
static int take_number(struct span *key, bool back) {
    size_t length = 0;
    while (length < key->length && is_digit(key->bytes[back ? key->length - 1 - length : length]))
        length++;
    if (length == 0 || length > 4)
        return -1;
    int number = 0;
    for (size_t i = 0; i < length; i++)
        number = number * 10 + (key->bytes[back ? key->length - length + i : i] - '0');
    *key = back ? span_cut(*key, 0, key->length - length) : span_from(*key, length);
    return number;
}

/* A name with or without a number: damage, damage2, skill2damage, skill2. */
static struct meaning find_numbered(struct arena *arena, struct span key,
                                    const struct vocabulary *vocabulary) {
    struct meaning meaning = {
        .column = find(arena, key, vocabulary), .optional = COLUMN_NONE, .number = -1};
    if (meaning.column != COLUMN_NONE || !(ROLES_INPUT >> vocabulary->role & 1))
        return meaning;
    if (span_starts(key, "skill")) {
        key = span_from(key, strlen("skill"));
        meaning.number = take_number(&key, false);
        if (key.length == 0 || span_is(key, "name"))
            key = span_of("skills");
    } else {
        meaning.number = take_number(&key, true);
        key.length -= span_ends(key, "#") || span_ends(key, ".");
        if (span_is(key, "target"))
            key = span_of("targets");
    }
    enum column column = meaning.number < 0 ? COLUMN_NONE : find(arena, key, vocabulary);
    if (column != COLUMN_NONE && column_specs[column].extent != PER_ROW)
        meaning.column = column;
    return meaning;
}

/* The unit that the key has from `at` on. A bare s or ms must stand apart in the header, so that
 * `casts` is not a cast in seconds; nor is `cooldown_min` one in minutes. */
static enum unit unit_at(struct span header, struct span key, size_t at) {
    struct span word = span_from(key, at);
    bool bracketed = (span_starts(word, "(") && span_ends(word, ")")) ||
                     (span_starts(word, "[") && span_ends(word, "]"));
    if (bracketed)
        word = span_cut(word, 1, word.length - 1);
    enum unit unit = unit_find(span_starts(word, "in") ? span_from(word, 2) : word);
    if (bracketed || unit == UNIT_NONE)
        return unit;
    if (is_among(word, "s ms") && header.length > word.length) {
        const char *start = header.bytes + header.length - word.length;
        bool apart = !is_letter(start[-1]) || (start[-1] >= 'a' && start[0] < 'a');
        return apart || span_ends(key, "timems") || span_ends(key, "downms") ? unit : UNIT_NONE;
    }
    return unit == UNIT_POINT || span_is(word, "min") ? UNIT_NONE : unit;
}

struct meaning header_meaning(struct arena *arena, struct span header,
                              const struct vocabulary *vocabulary) {
    header = trim(header);
    if (header.length == 0 || header.length > HEADER_LENGTH_MAX)
        return no_meaning;
    struct span key = word_key(arena, header);
    struct meaning meaning = find_numbered(arena, key, vocabulary);
    for (size_t at = 1; at < key.length; at++) {
        enum unit unit = unit_at(header, key, at);
        if (unit == UNIT_NONE)
            continue;
        struct meaning named = meaning;
        if (named.column == COLUMN_NONE)
            named = find_numbered(arena, span_cut(key, 0, at), vocabulary);
        if (named.column != COLUMN_NONE && unit_suits(unit, column_specs[named.column].measure)) {
            named.unit = unit;
            return named;
        }
    }
    if (meaning.column == COLUMN_NONE)
        return no_meaning;
    meaning.plain = span_equal(
        key, word_key(arena, span_of(role_column_name(vocabulary->role, meaning.column))));
    return meaning;
}

enum column header_with_odd_unit(struct arena *arena, struct span header,
                                 const struct vocabulary *vocabulary) {
    struct span key = word_key(arena, header);
    for (size_t at = 1; at < key.length && at < HEADER_LENGTH_MAX; at++) {
        struct span rest = span_from(key, at);
        if (span_starts(rest, "(") || span_is(rest, "%") || span_is(rest, "min") ||
            unit_is_unknowable(rest))
            return find_numbered(arena, span_cut(key, 0, at), vocabulary).column;
    }
    return COLUMN_NONE;
}

enum column header_near_miss(struct arena *arena, struct span header,
                             const struct vocabulary *vocabulary) {
    enum { SHORTEST = 3, SHORTEST_OPTIONAL = 6 }; /* `dog` is no mistyped `dot` */
    struct span key = word_key(arena, header);
    if (column_find_typed(key) != COLUMN_NONE || is_among(key, "skill target"))
        return COLUMN_NONE;
    for (enum column column = 0; column < COLUMN_KIT; column++) {
        struct span name = word_key(arena, span_of(column_name(column)));
        bool counts =
            !column_is_optional(column)
                ? name.length >= SHORTEST
                : name.length >= SHORTEST_OPTIONAL &&
                      (column_specs[column].rule & vocabulary->rules & ~(unsigned)RULE_RESERVED);
        if (counts && role_binds(vocabulary->role, column) && typo_distance(key, name) == 1)
            return column;
    }
    return COLUMN_NONE;
}
