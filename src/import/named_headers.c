#include "import/named_headers.h"

#include "base/digest.h"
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
                      struct problem *problem) {
    const char *column = role_column_name(sheet->vocabulary.role, map->column);
    struct nearest nearest = {.typed = span_of(map->header)};
    for (int i = 0; i < sheet->header.count; i++)
        if (!sheet->binding.uses[i].ignored)
            nearest_try(&nearest, arena_string(arena, trim(sheet->header.cells[i])));
    if (nearest.word)
        fail_in(problem, column, "--map names the header %s, which is not there; did you mean %s?",
                quote(nearest.typed).text, quote(span_of(nearest.word)).text);
    else
        fail_in(problem, column, "--map names the header %s, which is not there",
                quote(nearest.typed).text);
    return problem_at(problem, sheet->name, sheet->header.line);
}

bool tables_check_names(struct arena *arena, const struct request *request,
                        const struct sheet *const *sheets, struct problem *problem) {
    for (const struct map *map = request->tables.maps; map; map = map->next) {
        const struct sheet *first = NULL;
        bool lacking = *map->header != '\0';
        for (enum role role = ROLE_SCENARIOS; role <= ROLE_KITS && lacking; role++) {
            if (!(map->roles >> role & 1))
                continue;
            lacking = sheets[role] && !has_map(arena, sheets[role], map);
            first = first ? first : sheets[role];
        }
        if (lacking && first)
            return not_there(arena, first, map, problem);
    }
    return true;
}

void tables_note_ignored(struct arena *arena, const struct request *request,
                         const struct sheet *const *sheets, struct text *text) {
    for (const struct header_name *name = request->tables.ignored; name; name = name->next) {
        struct span key = word_key(arena, name->name);
        bool found = false;
        for (enum role role = ROLE_SCENARIOS; role <= ROLE_KITS; role++)
            for (int i = 0; sheets[role] && i < sheets[role]->binding.count; i++)
                found |= sheets[role]->binding.uses[i].ignored &&
                         span_equal(sheets[role]->binding.uses[i].key, key);
        if (found)
            continue;
        remark_start(text, REMARK_NOTE, NULL, 0);
        text_printf(text, "--ignore names the header %s, which is not there\n",
                    quote(name->name).text);
    }
}
