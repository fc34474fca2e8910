#include "columns/header.h"

#include "base/words.h"

/* A longer header names no column. */
enum { HEADER_LENGTH_MAX = 200 };

const struct meaning no_meaning = {.column = COLUMN_NONE, .optional = COLUMN_NONE, .number = -1};

const char *role_column_name(enum role role, enum column column) {
    if (role == ROLE_ENEMY_SKILLS && column == COLUMN_KIT)
        return "enemy";
    if (role == ROLE_ENEMY_SKILLS && column_side(column) == SIDE_ENEMY)
        return column_twin(column) == COLUMN_NONE
                   ? column_name(column) + strlen("enemy_")
                   : role_column_name(ROLE_SKILLS, column_for_side(column, SIDE_PLAYER));
    if (role != ROLE_SKILLS && role != ROLE_KITS)
        return column_name(column);
    if (column == (role == ROLE_SKILLS ? COLUMN_SKILLS : COLUMN_KIT))
        return "name";
    return column == COLUMN_MANA ? "pool" : column_name(column);
}

const char *role_prefix(enum role role) {
    if (role == ROLE_ENEMY_SKILLS)
        return "enemy_skill.";
    return role == ROLE_SKILLS ? "skill." : role == ROLE_KITS ? "kit." : "enemy.";
}

bool role_binds(enum role role, enum column column) {
    if (role >= ROLE_FURTHER)
        return false;
    if (column == COLUMN_KIT)
        return role != ROLE_SCENARIOS && role != ROLE_RESULTS;
    if (role == ROLE_KITS)
        return column_is_kit_wide(column) || column_is_of_player(column);
    if (role == ROLE_ENEMY_SKILLS)
        return column_side(column) == SIDE_ENEMY &&
               (column_is_per_skill(column) ||
                column_is_kit_wide(column_for_side(column, SIDE_PLAYER)));
    return role == ROLE_SCENARIOS ||
           (role != ROLE_RESULTS && column_is_of_kit(column) == (role == ROLE_SKILLS));
}

static enum column find_in_enemy_skills(struct span key) {
    if (is_among(key, "enemy enemyname"))
        return COLUMN_KIT;
    if (is_among(key, "weight priority"))
        return span_is(key, "weight") ? COLUMN_ENEMY_WEIGHT : COLUMN_ENEMY_PRIORITY;
    enum column column = role_find_column(ROLE_SKILLS, key, RULES_OPTIONAL);
    column = column_for_side(column, SIDE_ENEMY);
    return column_side(column) == SIDE_ENEMY ? column : COLUMN_NONE;
}

/* In a duel, a kit's body is the player's, and the skills in an enemy's row are the enemy's. */
static enum column find_in_duel(enum role role, struct span key) {
    enum column column = role_find_column(ROLE_SCENARIOS, key, RULES_OPTIONAL);
    if (role == ROLE_ENEMIES && span_is(key, "pool"))
        column = COLUMN_MANA;
    if (role == ROLE_ENEMIES && column_is_of_kit(column))
        return column_for_side(column, SIDE_ENEMY);
    if (role != ROLE_KITS)
        return COLUMN_NONE;
    if (column == COLUMN_HP)
        return COLUMN_PLAYER_HP;
    if (column == COLUMN_ARMOR)
        return COLUMN_PLAYER_ARMOR;
    return column == COLUMN_RESIST ? COLUMN_PLAYER_RESIST : COLUMN_NONE;
}

enum column role_find_column(enum role role, struct span key, unsigned rules) {
    if (role == ROLE_ENEMY_SKILLS)
        return find_in_enemy_skills(key);
    if ((role == ROLE_KITS || role == ROLE_ENEMIES) && (rules & RULE_ENEMY)) {
        enum column in_duel = find_in_duel(role, key);
        if (in_duel != COLUMN_NONE)
            return in_duel;
    }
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

static bool is_meant(struct arena *arena, struct span key, const struct header_name *name) {
    struct span start = word_key(arena, name->name);
    if (!name->is_pattern)
        return span_equal(key, start);
    struct span end = word_key(arena, name->ending);
    return key.length >= start.length + end.length &&
           span_equal(span_cut(key, 0, start.length), start) &&
           span_equal(span_from(key, key.length - end.length), end);
}

bool header_is_listed(struct arena *arena, struct span key, const struct header_name *names,
                      enum role role, bool as_number) {
    for (; names && key.length != 0; names = names->next) {
        if ((names->roles >> role & 1) && (names->as_number || !as_number) &&
            is_meant(arena, key, names))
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
        bool counts = !column_is_optional(column)
                          ? name.length >= SHORTEST
                          : name.length >= SHORTEST_OPTIONAL &&
                                column_applies(column, vocabulary->rules) &&
                                !column_is_reserved(column, vocabulary->rules);
        if (counts && role_binds(vocabulary->role, column) && typo_distance(key, name) == 1)
            return column;
    }
    return COLUMN_NONE;
}

/* `hp 2024` is not the 2,024th target: numbers go no higher than a list of such headers is long.
 * Returns the number of the first item, 0 or 1. */
static int drop_stray_numbers(struct binding *binding) {
    int numbered[COLUMN_COUNT + 1] = {0};
    int longest = 0;
    int first = 1;
    for (int i = 0; i < binding->count; i++) {
        const struct meaning *meaning = &binding->meanings[i];
        if (meaning->number >= 0 && ++numbered[meaning->column] > longest)
            longest = numbered[meaning->column];
        if (meaning->number == 0)
            first = 0;
    }
    for (int i = 0; i < binding->count; i++)
        if (binding->meanings[i].number > longest + 1)
            binding->meanings[i] = no_meaning;
    return first;
}

/* After `--map kind=`, a result file has a `kind` of gcsolve's after the user's own. It binds. */
static void prefer_added_kind(const struct span *headers, const struct vocabulary *vocabulary,
                              struct binding *binding) {
    const char *map = vocabulary->maps[COLUMN_KIND];
    int own = -1;
    int added = -1;
    if ((map && *map) || !role_binds(vocabulary->role, COLUMN_KIND))
        return;
    for (int i = 0; i < binding->count; i++) {
        if (added >= 0 && span_ends(headers[i], "status")) {
            binding->meanings[own].column = COLUMN_NONE;
            binding->meanings[added] =
                (struct meaning){COLUMN_KIND, COLUMN_NONE, -1, UNIT_NONE, true};
            return;
        }
        if (!span_is(binding->uses[i].key, column_name(COLUMN_KIND)))
            continue;
        if (own < 0)
            own = i;
        else
            added = i;
    }
}

/* A --map also finds its header with a unit or a number, unless that very header is there. */
static void prefer_exact_maps(struct arena *arena, const struct vocabulary *vocabulary,
                              struct binding *binding) {
    for (int i = 0; i < binding->count; i++) {
        enum column column = binding->meanings[i].column;
        const char *map = column == COLUMN_NONE ? NULL : vocabulary_map(vocabulary, column);
        int exact = map ? binding_find(arena, binding, span_of(map)) : HEADER_ABSENT;
        if (exact >= 0 && exact != i && binding->meanings[exact].column == column)
            binding->meanings[i] = no_meaning;
    }
}

static bool named_twice(struct diagnostic *diagnostic, const char *name, struct span first,
                        struct span second) {
    return fail_in(diagnostic, name,
                   "both %s and %s name it; rename one, or choose with --map %s=HEADER",
                   quote(first).text, quote(second).text, name);
}

/* Enters cell number `cell` in the place of `column`. Returns the cell that it clashes with, or -1.
 */
static int place_cell(struct arena *arena, struct binding *binding, enum column column, int cell,
                      int first_number) {
    struct place *place = &binding->places[column];
    int number = binding->meanings[cell].number;
    int index = number >= 0 ? number - first_number : 0;
    if (place->count == 0) {
        binding->bound[binding->bound_count++] = column;
        place->numbered = number >= 0;
        place->cells = ARENA_NEW(arena, int, place->numbered ? binding->count + 2 : 1);
    } else if ((number >= 0) != place->numbered) {
        return place->cells[place->count - 1];
    }
    while (place->count <= index)
        place->cells[place->count++] = -1;
    if (place->cells[index] >= 0)
        return place->cells[index];
    place->cells[index] = cell;
    return -1;
}

struct span header_text(const struct span *headers, int cell) {
    struct span header = trim(headers[cell]);
    bool commented = cell == 0 && header.length > 1 && span_starts(header, "#");
    return trim(span_from(header, commented || span_starts(header, "'-")));
}

struct header_use header_use(struct arena *arena, struct span header,
                             const struct vocabulary *vocabulary) {
    struct header_use use = {.text = header, .key = word_key(arena, header)};
    struct arena_mark mark = arena_mark(arena);
    enum role role = vocabulary->role;
    use.ignored = header_is_listed(arena, use.key, vocabulary->ignored, role, false);
    use.excused = role >= ROLE_FURTHER ||
                  header_is_listed(arena, span_of("*"), vocabulary->ignored, role, false);
    use.in_formula =
        !use.ignored && header_is_listed(arena, use.key, vocabulary->used, role, false);
    use.as_number =
        use.in_formula && header_is_listed(arena, use.key, vocabulary->used, role, true);
    arena_release(arena, mark);
    return use;
}

/* A reserved header that is excused, or that a formula uses, is the user's own, and its values are
 * no error. */
static struct meaning meaning_at(struct arena *arena, const struct span *headers, int cell,
                                 const struct vocabulary *vocabulary, struct header_use use) {
    /* Where each row has its own kind, some may be of one in which `stacks` is reserved. */
    unsigned rules = vocabulary->rules & RULE_COMMON ? vocabulary->rules : 0;
    struct arena_mark mark = arena_mark(arena);
    struct meaning meaning = header_meaning(arena, header_text(headers, cell), vocabulary);
    arena_release(arena, mark);
    bool reserved = column_is_reserved(meaning.column, rules);
    return use.ignored || (reserved && (use.in_formula || use.excused)) ? no_meaning : meaning;
}

/* Offers the cells that are still free to the optional columns. */
static void bind_optional(struct arena *arena, const struct span *headers,
                          struct vocabulary vocabulary, int first_number, struct binding *binding) {
    vocabulary.rules = RULES_OPTIONAL;
    for (int i = 0; i < binding->count; i++) {
        struct meaning meaning = meaning_at(arena, headers, i, &vocabulary, binding->uses[i]);
        enum column column = meaning.column;
        if (binding->meanings[i].column != COLUMN_NONE || column == COLUMN_NONE ||
            !column_is_optional(column) || meaning.number > binding->count ||
            (meaning.number == 0 && first_number != 0))
            continue;
        meaning.optional = column;
        meaning.column = COLUMN_NONE;
        binding->meanings[i] = meaning;
        binding->places[column].clashes |= place_cell(arena, binding, column, i, first_number) >= 0;
    }
}

int binding_find(struct arena *arena, const struct binding *binding, struct span name) {
    struct arena_mark mark = arena_mark(arena);
    struct span key = word_key(arena, name);
    int found = HEADER_ABSENT;
    for (int i = 0; i < binding->count && key.length != 0; i++) {
        struct span wanted = i == 0 ? header_text(&key, 0) : key;
        if (!binding->uses[i].ignored && span_equal(binding->uses[i].key, wanted))
            found = found == HEADER_ABSENT ? i : HEADER_TWICE;
    }
    arena_release(arena, mark);
    return found;
}

/* A kit is named by the header of --map, else by the first name column, else by the first cell. */
static void choose_kit_name(struct arena *arena, const struct span *headers,
                            const struct vocabulary *vocabulary, struct binding *binding) {
    const char *map = vocabulary->maps[COLUMN_KIT];
    int chosen = map ? binding_find(arena, binding, span_of(map)) : HEADER_ABSENT;
    for (int i = 0; i < binding->count; i++) {
        const struct header_use *use = &binding->uses[i];
        if (chosen < 0 && !use->ignored && role_find_column(ROLE_KITS, use->key, 0) == COLUMN_KIT)
            chosen = i;
        if (binding->meanings[i].column == COLUMN_KIT)
            binding->meanings[i] = no_meaning;
    }
    if (chosen < 0)
        chosen = 0;
    place_cell(arena, binding, COLUMN_KIT, chosen, 1);
    if (binding->meanings[chosen].column == COLUMN_NONE) {
        binding->meanings[chosen].column = COLUMN_KIT;
        binding->meanings[chosen].plain = same_word(trim(headers[chosen]), span_of("name"));
    }
}

/* With no column of names, an enemy's skills go by their ids. But where cells of boosts or after
 * may call them s1 and s2, they stay so. */
static void choose_enemy_skill_name(struct arena *arena, const struct vocabulary *vocabulary,
                                    struct binding *binding) {
    if (vocabulary->maps[COLUMN_ENEMY_SKILLS] || binding->places[COLUMN_ENEMY_SKILLS].count > 0 ||
        binding->places[COLUMN_ENEMY_BOOSTS].count > 0 ||
        binding->places[COLUMN_ENEMY_AFTER].count > 0)
        return;
    static const char *const best_first[] = {"action actionname move movename",
                                             "actionid moveid skillid abilityid", "id key"};
    for (size_t i = 0; i < sizeof best_first / sizeof *best_first; i++) {
        for (int cell = 0; cell < binding->count; cell++) {
            struct meaning *meaning = &binding->meanings[cell];
            if (meaning->column != COLUMN_NONE || meaning->optional != COLUMN_NONE ||
                binding->uses[cell].ignored || !is_among(binding->uses[cell].key, best_first[i]))
                continue;
            meaning->column = COLUMN_ENEMY_SKILLS;
            place_cell(arena, binding, COLUMN_ENEMY_SKILLS, cell, 1);
            return;
        }
    }
}

/* --map may give one header to several columns, though the cell's meaning is only the first. */
static void share_cells(struct arena *arena, const struct vocabulary *vocabulary,
                        struct binding *binding) {
    for (enum column column = 0; column < COLUMN_NONE; column++) {
        const char *map = vocabulary->maps[column];
        if (!map || binding->places[column].count > 0 ||
            (vocabulary->rules != 0 && !vocabulary_map(vocabulary, column)))
            continue;
        int cell = binding_find(arena, binding, span_of(map));
        if (cell >= 0 && binding->meanings[cell].number < 0)
            place_cell(arena, binding, column, cell, 1);
    }
}

bool headers_have(struct arena *arena, const struct span *headers, int count, struct span name) {
    struct arena_mark mark = arena_mark(arena);
    struct span key = word_key(arena, name);
    bool found = false;
    for (int i = 0; i < count && !found; i++)
        found = span_equal(word_key(arena, header_text(headers, i)), key);
    arena_release(arena, mark);
    return found;
}

/* A copy of the names, in which one that is a header here, commas and all, is no list. */
static const struct header_name *settle_lists(struct arena *arena, const struct span *headers,
                                              int count, const struct header_name *names) {
    struct header_name *settled = NULL;
    for (; names; names = names->next) {
        struct header_name name = *names;
        name.next = settled;
        if (name.items && headers_have(arena, headers, count, name.name))
            name.items = NULL;
        settled = ARENA_COPY(arena, struct header_name, &name, 1);
    }
    return settled;
}

bool header_bind(struct arena *arena, const struct span *headers, int count,
                 const struct vocabulary *vocabulary, struct binding *binding,
                 struct diagnostic *diagnostic) {
    *binding = (struct binding){.meanings = ARENA_NEW(arena, struct meaning, count),
                                .uses = ARENA_NEW(arena, struct header_use, count),
                                .count = count};
    struct vocabulary settled = *vocabulary;
    settled.ignored = settle_lists(arena, headers, count, vocabulary->ignored);
    for (int i = 0; i < count; i++) {
        binding->uses[i] = header_use(arena, header_text(headers, i), &settled);
        binding->meanings[i] = meaning_at(arena, headers, i, vocabulary, binding->uses[i]);
    }
    prefer_exact_maps(arena, vocabulary, binding);
    int first_number = drop_stray_numbers(binding);
    prefer_added_kind(headers, vocabulary, binding);
    if (vocabulary->role == ROLE_KITS)
        choose_kit_name(arena, headers, vocabulary, binding);
    for (int i = 0; i < count; i++) {
        enum column column = binding->meanings[i].column;
        int other =
            column == COLUMN_NONE ? -1 : place_cell(arena, binding, column, i, first_number);
        if (other >= 0 && other != i)
            return named_twice(diagnostic, role_column_name(vocabulary->role, column),
                               headers[other], headers[i]);
    }
    if (vocabulary->rules == 0)
        bind_optional(arena, headers, *vocabulary, first_number, binding);
    share_cells(arena, vocabulary, binding);
    if (vocabulary->role == ROLE_ENEMY_SKILLS)
        choose_enemy_skill_name(arena, vocabulary, binding);
    return true;
}
