#include "cli/table_options.h"

#include "base/words.h"
#include "import/input.h"

/* Takes a table's name off the front of `text`. Returns the roles that it means; all without it. */
static unsigned take_table(struct span *text) {
    for (enum role role = ROLE_ENEMIES; role <= ROLE_KITS; role++) {
        struct span prefix = span_of(role_prefix(role));
        if (text->length >= prefix.length && same_word(span_cut(*text, 0, prefix.length), prefix)) {
            *text = span_from(*text, prefix.length);
            return role == ROLE_ENEMIES ? ROLES_INPUT : 1U << role;
        }
    }
    return ROLES_ALL;
}

bool table_options_add_map(struct arguments *arguments, const char *value) {
    struct map **end = &arguments->request.tables.maps;
    while (*end)
        end = &(*end)->next;
    struct map map = {.typed = value, .yields = arguments->config != NULL};
    *end = ARENA_COPY(arguments->arena, struct map, &map, 1);
    return strchr(value, '=') || fail(arguments->diagnostic, "write COLUMN=HEADER");
}

bool table_options_add_header_row(struct arguments *arguments, const char *value) {
    enum { DIGITS_MAX = 9 };
    struct table_request *tables = &arguments->request.tables;
    struct span digits = span_of(value);
    unsigned roles = take_table(&digits);
    int64_t row = 0;
    size_t at = 0;
    for (; at < digits.length && at < DIGITS_MAX && is_digit(digits.bytes[at]); at++)
        row = row * 10 + (digits.bytes[at] - '0');
    if (row == 0 || at < digits.length)
        return fail(arguments->diagnostic,
                    "write a row's number from 1, alone or after skill., kit. or enemy.");
    unsigned *named = &tables->header_row_roles[arguments->config != NULL];
    for (enum role role = ROLE_SCENARIOS; role <= ROLE_RESULTS; role++)
        if ((roles == ROLES_ALL ? ~*named : roles) >> role & 1)
            tables->header_rows[role] = row;
    *named |= roles == ROLES_ALL ? 0 : roles;
    return true;
}

static struct header_name *new_name(struct arena *arena, struct span text,
                                    struct header_name *next) {
    struct header_name name = {.next = next, .name = trim(text)};
    name.roles = take_table(&name.name);
    return ARENA_COPY(arena, struct header_name, &name, 1);
}

bool table_options_add_ignore(struct arguments *arguments, const char *value) {
    struct table_request *tables = &arguments->request.tables;
    struct header_name *ignored = new_name(arguments->arena, span_of(value), tables->ignored);
    tables->ignored = ignored;
    for (struct span rest = span_of(strchr(value, ',') ? value : ""); rest.length != 0;) {
        struct header_name *item =
            new_name(arguments->arena, take_until(&rest, ','), ignored->items);
        if (item->roles == ROLES_ALL)
            item->roles = ignored->roles;
        if (item->name.length != 0)
            ignored->items = item;
    }
    return ignored->name.length != 0 || fail(arguments->diagnostic, "name a header");
}

bool no_such_column(struct span name, struct diagnostic *diagnostic) {
    struct nearest nearest = {.typed = name};
    for (enum column column = 0; column < COLUMN_NONE; column++)
        nearest_try(&nearest, column_name(column));
    if (nearest.word)
        return fail(diagnostic, "%s is not a column; did you mean %s?", quote(name).text,
                    nearest.word);
    return fail(diagnostic, "%s is not a column; `gcsolve solve --help` lists them",
                quote(name).text);
}

/* The table in whose words a --map for these roles names its column. */
static enum role speaker_of(const struct request *request, unsigned roles) {
    if (roles == 1U << ROLE_KITS)
        return ROLE_KITS;
    return request->skills && roles != ROLES_INPUT ? ROLE_SKILLS : ROLE_SCENARIOS;
}

static bool resolve_map(struct arguments *arguments, struct map *map) {
    struct span rest = span_of(map->typed);
    struct span name = take_until(&rest, '=');
    map->header = map->typed + name.length + 1;
    unsigned named = take_table(&name);
    unsigned present = named & request_roles(&arguments->request);
    if (!present)
        return fail(arguments->diagnostic, "--map %s needs --%s FILE",
                    quote(span_of(map->typed)).text, named == 1U << ROLE_KITS ? "kits" : "skills");
    map->has_prefix = named != ROLES_ALL;
    map->column = role_find_column(speaker_of(&arguments->request, named),
                                   word_key(arguments->arena, name), RULES_OPTIONAL);
    if (map->column == COLUMN_NONE)
        return no_such_column(name, arguments->diagnostic);
    for (enum role role = ROLE_SCENARIOS; role <= ROLE_KITS; role++)
        map->roles |= present & (unsigned)role_binds(role, map->column) << role;
    /* gcsolve writes an enemy's `kit` under that name, so only a prefix moves it. */
    if (map->column == COLUMN_KIT && !map->has_prefix)
        map->roles &= ~(unsigned)ROLES_INPUT;
    return map->roles || !*map->header ||
           fail(arguments->diagnostic, "--map %s: %s", quote(span_of(map->typed)).text,
                map->has_prefix ? "that table does not give this column"
                                : "this column needs --skills FILE");
}

/* Where two maps bind one column, the command line's wins, and then the one that names its table.
 */
static bool settle_rivals(struct map *earlier, struct map *later, struct diagnostic *diagnostic) {
    unsigned shared = earlier->column == later->column ? earlier->roles & later->roles : 0;
    bool equals = earlier->yields == later->yields;
    if (shared && equals && earlier->has_prefix == later->has_prefix)
        return fail(diagnostic, "--map binds %s twice", column_name(later->column));
    (equals && earlier->has_prefix ? later : earlier)->roles &= ~shared;
    return true;
}

/* Whether the header row of a table has this name. What is wrong with the table is told later. */
static bool table_has(struct arguments *arguments, const char *path, enum role role,
                      const struct header_name *name) {
    if (!path || !(name->roles >> role & 1) || reader_path_is_stream(path))
        return false;
    struct arena_mark mark = arena_mark(arguments->arena);
    struct input input;
    struct diagnostic ignored;
    input_open(&input, arguments->arena, path, &arguments->request, role, &ignored);
    const struct record *header = &input.sheet->header;
    bool found = headers_have(arguments->arena, header->cells, header->count, name->name);
    input_close(&input);
    arena_release(arguments->arena, mark);
    return found;
}

/* A header with a comma in one table is no list in the others, which may be bound before it. */
static void settle_ignored(struct arguments *arguments) {
    const struct request *request = &arguments->request;
    const char *enemies = request->file_count > 0 ? request->files[0] : NULL;
    for (struct header_name *name = request->tables.ignored; name; name = name->next)
        if (name->items && request->skills &&
            (table_has(arguments, request->skills, ROLE_SKILLS, name) ||
             table_has(arguments, request->kits, ROLE_KITS, name) ||
             table_has(arguments, enemies, ROLE_ENEMIES, name)))
            name->items = NULL;
}

bool table_options_apply(struct arguments *arguments) {
    struct table_request *tables = &arguments->request.tables;
    for (struct map *map = tables->maps; map; map = map->next) {
        if (!resolve_map(arguments, map))
            return false;
        for (struct map *earlier = tables->maps; earlier != map; earlier = earlier->next)
            if (!settle_rivals(earlier, map, arguments->diagnostic))
                return false;
    }
    for (const struct map *map = tables->maps; map; map = map->next)
        for (enum role role = ROLE_SCENARIOS; role <= ROLE_KITS; role++)
            if (map->roles >> role & 1)
                tables->headers[role][map->column] = map->header;
    settle_ignored(arguments);
    return true;
}
