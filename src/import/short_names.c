#include "import/short_names.h"

#include "base/words.h"

#include <stdlib.h>

/* What follows the last dot. A parent's cell is not the row's own, so it keeps its whole name. */
static struct span last_part(struct span header) {
    size_t at = span_starts(header, "parent.") ? 0 : header.length;
    while (at > 0 && header.bytes[at - 1] != '.')
        at--;
    return span_from(header, at < header.length ? at : 0);
}

/* Per cell, its last part if no other cell has that one; else its whole header. */
static struct span *short_names(struct arena *arena, const struct record *header) {
    int count = header->count;
    struct span *names = ARENA_COPY(arena, struct span, header->cells, count);
    struct named *sorted = ARENA_NEW(arena, struct named, count);
    for (int i = 0; i < count; i++)
        sorted[i] = (struct named){word_key(arena, last_part(names[i])), i};
    qsort(sorted, (size_t)count, sizeof *sorted, named_compare);
    for (int i = 0; i < count; i++)
        if ((i == 0 || !span_equal(sorted[i - 1].name, sorted[i].name)) &&
            (i == count - 1 || !span_equal(sorted[i + 1].name, sorted[i].name)))
            names[sorted[i].index] = last_part(names[sorted[i].index]);
    return names;
}

static enum column column_of(struct arena *arena, const struct sheet *sheet, struct span name) {
    unsigned rules = sheet->vocabulary.rules;
    return sheet_meaning_under(arena, sheet, name, rules != 0 ? rules : RULES_OPTIONAL).column;
}

/* The whole name binds if an option gives it, or if the short one would name a column again, as
 * `base.health` would beside `hp`. */
static void choose_names(struct arena *arena, const struct sheet *sheet, struct span *names) {
    const struct span *whole = sheet->header.cells;
    bool taken[COLUMN_COUNT + 1] = {0};
    for (int i = 0; i < sheet->header.count; i++)
        if (!header_use(arena, whole[i], &sheet->vocabulary).ignored)
            taken[column_of(arena, sheet, whole[i])] = true;
    taken[COLUMN_NONE] = false;
    for (int i = 0; i < sheet->header.count; i++) {
        if (names[i].length == whole[i].length ||
            header_use(arena, names[i], &sheet->vocabulary).ignored)
            continue;
        if (column_of(arena, sheet, whole[i]) != COLUMN_NONE ||
            header_use(arena, whole[i], &sheet->vocabulary).ignored ||
            taken[column_of(arena, sheet, names[i])])
            names[i] = whole[i];
    }
}

bool bind_with_short_names(struct arena *arena, struct sheet *sheet,
                           struct diagnostic *diagnostic) {
    int count = sheet->header.count;
    struct span *others = short_names(arena, &sheet->header);
    struct span *names = ARENA_COPY(arena, struct span, others, count);
    choose_names(arena, sheet, names);
    if (!header_bind(arena, names, count, &sheet->vocabulary, &sheet->binding, diagnostic))
        return false;
    for (int i = 0; i < count; i++) {
        struct span whole = sheet->header.cells[i];
        struct header_use other = header_use(
            arena, names[i].length == whole.length ? others[i] : whole, &sheet->vocabulary);
        struct header_use *use = &sheet->binding.uses[i];
        use->in_formula |= other.in_formula && !use->ignored;
        use->as_number |= other.as_number && !use->ignored;
        others[i] = other.key;
    }
    sheet->other_keys = others;
    return true;
}

bool needs_short_names(struct arena *arena, const struct sheet *sheet) {
    if (sheet_cell_of(sheet, COLUMN_HP) >= 0 || sheet_result_cell(sheet, "status") < 0)
        return false;
    const struct span *names = short_names(arena, &sheet->header);
    for (int i = 0; i < sheet->header.count; i++)
        if (names[i].length < sheet->header.cells[i].length &&
            column_of(arena, sheet, names[i]) == COLUMN_HP)
            return true;
    return false;
}

static bool has_short_name(const struct sheet *sheet, int cell) {
    if (!sheet->other_keys || cell < 0)
        return false;
    struct span whole = trim(sheet->header.cells[cell]);
    struct span last = trim(last_part(whole));
    return last.length < whole.length && span_equal(last, sheet->binding.uses[cell].text);
}

static bool binds_by_short_name(const struct sheet *sheet, int cell) {
    return has_short_name(sheet, cell) && sheet_column_of(sheet, cell) != COLUMN_NONE;
}

/* Whether formulas know the cell by its short name alone. */
static bool is_used_by_short_name(struct arena *arena, const struct sheet *sheet, int cell) {
    return has_short_name(sheet, cell) && sheet->binding.uses[cell].in_formula &&
           !header_use(arena, sheet->header.cells[cell], &sheet->vocabulary).in_formula;
}

struct span header_in_result(struct arena *arena, const struct sheet *sheet, int cell) {
    if ((binds_by_short_name(sheet, cell) || is_used_by_short_name(arena, sheet, cell)) &&
        !binds_by_short_name(sheet, sheet_cell_of(sheet, COLUMN_HP)))
        return sheet->binding.uses[cell].text;
    return sheet->header.cells[cell];
}
