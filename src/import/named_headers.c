#include "import/named_headers.h"

#include "base/diagnostic_log.h"
#include "base/words.h"

bool column_is_set(const struct request *request, enum column column) {
    return request_gives(request, column) || request->tables.computed[column];
}

/* A kit's name has a cell whatever --map says, and an optional column none in other kinds. */
static bool has_map(struct arena *arena, const struct sheet *sheet, const struct map *map) {
    bool bound = sheet->binding.places[map->column].count > 0;
    bool there = sheet_find_header(arena, sheet, span_of(map->header)) != HEADER_ABSENT;
    if (sheet->vocabulary.role == ROLE_KITS && map->column == COLUMN_KIT)
        return there;
    return bound || (there && column_is_optional(map->column));
}

static bool not_there(struct arena *arena, const struct sheet *sheet, const struct map *map,
                      struct diagnostic *diagnostic) {
    const char *column = role_column_name(sheet->vocabulary.role, map->column);
    struct nearest nearest = {.typed = span_of(map->header)};
    for (int i = 0; i < sheet->header.count; i++)
        if (!sheet->binding.uses[i].ignored)
            nearest_try(&nearest, arena_string(arena, trim(sheet->header.cells[i])));
    if (nearest.word)
        fail_in(diagnostic, column,
                "--map names the header %s, which is not there; did you mean %s?",
                quote(nearest.typed).text, quote(span_of(nearest.word)).text);
    else
        fail_in(diagnostic, column, "--map names the header %s, which is not there",
                quote(nearest.typed).text);
    return diagnostic_at(diagnostic, sheet->name, sheet->header.line);
}

/* Under either of its names, and ignored or not. */
static bool has_header(struct arena *arena, const struct sheet *sheet, struct span name) {
    struct span key = word_key(arena, name);
    for (int i = 0; sheet->other_keys && i < sheet->binding.count; i++)
        if (span_equal(sheet->binding.uses[i].key, key) || span_equal(sheet->other_keys[i], key))
            return true;
    return headers_have(arena, sheet->header.cells, sheet->header.count, name);
}

/* The table that has this header, of those in which it is meant; or NULL. */
static const struct sheet *holder_of(struct arena *arena, const struct sheet *const *sheets,
                                     const struct header_name *name) {
    for (enum role role = ROLE_SCENARIOS; role <= ROLE_KITS; role++) {
        const struct sheet *sheet = sheets[role];
        if (sheet && (name->roles >> role & 1) && has_header(arena, sheet, name->name))
            return sheet;
    }
    return NULL;
}

/* A pipe's header is not known ahead, so that other tables may have taken it for a list. */
static bool check_list(struct arena *arena, const struct sheet *const *sheets,
                       const struct header_name *list, struct diagnostic *diagnostic) {
    const struct sheet *holder = list->items ? holder_of(arena, sheets, list) : NULL;
    for (const struct header_name *item = list->items; holder && item; item = item->next) {
        const struct sheet *others[ROLE_COUNT];
        memcpy(others, sheets, sizeof others);
        others[holder->vocabulary.role] = NULL;
        if (!holder_of(arena, others, item))
            continue;
        fail(diagnostic,
             "--ignore %s names a header here, but lists one of another table; put %s in front",
             quote(list->name).text, role_prefix(holder->vocabulary.role));
        return diagnostic_at(diagnostic, holder->name, holder->header.line);
    }
    return true;
}

bool tables_check_names(struct arena *arena, const struct request *request,
                        const struct sheet *const *sheets, struct diagnostic *diagnostic) {
    for (const struct map *map = request->tables.maps; map; map = map->next) {
        const struct sheet *first = NULL;
        bool lacking = *map->header != '\0';
        for (enum role role = ROLE_SCENARIOS; role <= ROLE_KITS && lacking; role++) {
            if (!(map->roles >> role & 1))
                continue;
            lacking = sheets[role] && !has_map(arena, sheets[role], map);
            if (!first)
                first = sheets[role];
        }
        if (lacking && first)
            return not_there(arena, first, map, diagnostic);
    }
    for (const struct header_name *name = request->tables.ignored; name; name = name->next)
        if (!check_list(arena, sheets, name, diagnostic))
            return false;
    return true;
}

static void note_absent(struct arena *arena, const struct sheet *const *sheets,
                        const struct header_name *names, struct diagnostics *notes) {
    for (const struct header_name *name = names; name; name = name->next) {
        if (span_is(name->name, "*") || !(name->roles & ROLES_ALL) ||
            holder_of(arena, sheets, name))
            continue;
        if (name->items) {
            note_absent(arena, sheets, name->items, notes);
            continue;
        }
        diagnostic_start(notes, SEVERITY_NOTE, NULL, 0);
        text_printf(&notes->text, "--ignore names the header %s, which is not there\n",
                    quote(name->name).text);
    }
}

void tables_note_ignored(struct arena *arena, const struct request *request,
                         const struct sheet *const *sheets, struct diagnostics *notes) {
    note_absent(arena, sheets, request->tables.ignored, notes);
}

/* A default is in force if neither the column nor its stand-in is given. */
static const struct {
    enum column column, stand_in;
    const char *phrase;
} defaults[] = {
    {COLUMN_CAST, COLUMN_GCD, "cast 1 s"},
    {COLUMN_ARMOR, COLUMN_RESIST, "no armor"},
    {COLUMN_MANA, COLUMN_MANA, "no limit on mana"},
    {COLUMN_COOLDOWN, COLUMN_COOLDOWN, "no cooldowns"},
    {COLUMN_OVERKILL, COLUMN_OVERKILL, "no overkill (see overkill=any)"},
    {COLUMN_GCD, COLUMN_GCD, "no global cooldown"},
    {COLUMN_ACCURACY, COLUMN_ACCURACY, "no misses"},
    {COLUMN_CRIT, COLUMN_CRIT, "no crits"},
};

bool tables_give(const struct request *request, const struct sheet *const *sheets,
                 enum column column) {
    for (enum role role = ROLE_SCENARIOS; role <= ROLE_KITS; role++)
        if (sheets[role] && sheet_cell_of(sheets[role], column) >= 0)
            return true;
    return column_is_set(request, column);
}

static bool has_default(unsigned kinds, enum column column) {
    for (enum kind kind = 0; kind < KIND_NONE; kind++)
        if ((kinds >> kind & 1) && column_is_read(column, kind) &&
            !column_is_required(column, kind))
            return true;
    return false;
}

static bool enemy_is_given(const struct request *request, const struct sheet *const *sheets) {
    for (enum column column = 0; column < COLUMN_KIT; column++)
        if (column_side(column) == SIDE_ENEMY && column_keeps_skill(column, RULE_ENEMY) &&
            tables_give(request, sheets, column))
            return true;
    return false;
}

void defaults_add(struct text *text, const struct request *request,
                  const struct sheet *const *sheets, unsigned kinds) {
    const char *comma = "";
    for (size_t i = 0; i < sizeof defaults / sizeof *defaults; i++) {
        enum column stand_in = defaults[i].stand_in;
        if (!has_default(kinds, defaults[i].column) ||
            tables_give(request, sheets, defaults[i].column) ||
            (kinds_read(kinds, stand_in) && tables_give(request, sheets, stand_in)))
            continue;
        text_printf(text, "%s%s", comma, defaults[i].phrase);
        comma = ", ";
    }
    bool acts = kinds_read(kinds, COLUMN_ENEMY_SWING) && enemy_is_given(request, sheets);
    text_printf(text, "%sthat the enemy %s", *comma ? ", and " : "",
                acts ? "acts by its priorities and weights" : "does not act");
}
