#include "columns/binding.h"

#include "base/words.h"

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
    use.excused = header_is_listed(arena, span_of("*"), vocabulary->ignored, role, false);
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
    struct arena_mark mark = arena_mark(arena);
    struct meaning meaning = header_meaning(arena, header_text(headers, cell), vocabulary);
    arena_release(arena, mark);
    bool reserved =
        meaning.column != COLUMN_NONE && column_specs[meaning.column].rule == RULE_RESERVED;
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
    return true;
}
