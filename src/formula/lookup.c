#include "formula/lookup.h"

#include "base/words.h"

static bool is_bound(const struct sheet *sheet, enum column column) {
    return sheet && sheet->binding.places[column].count > 0;
}

/* A column such as `pool` stands on any row of a skill table, but is the kit's. */
static bool is_kit_wide(const struct program *program, enum column column) {
    return program->sheets[TABLE_SKILL] && column != COLUMN_NONE &&
           column_specs[column].holder == HOLDER_FIGHTER;
}

bool lookup_column(const struct program *program, enum column column, struct slot *slot) {
    enum table table = is_kit_wide(program, column)        ? TABLE_KIT
                       : is_of_each_skill(program, column) ? TABLE_SKILL
                                                           : TABLE_ROW;
    if (column == COLUMN_KIT && program->sheets[TABLE_SKILL]) {
        *slot = (struct slot){FROM_KIT_NAME, TABLE_KIT, .column = column, .depends = ON_KIT};
        return true;
    }
    *slot = (struct slot){FROM_COLUMN, table, .column = column, .depends = 1U << table};
    return is_bound(program->sheets[table], column) ||
           (table == TABLE_KIT && is_bound(program->sheets[TABLE_SKILL], column));
}

/* A result file has gained columns, from `kit` on, that the formulas did not see when they made it.
 * So that they mean the same again, one that shows a varied value outranks another table's header,
 * and the others yield to it. */
enum rank { YIELDS, PLAIN, OUTRANKS };

static enum rank rank_of(const struct program *program, enum table table, int cell) {
    const struct sheet *sheet = program->sheets[table];
    int kit = sheet_cell_of(sheet, COLUMN_KIT);
    if (table != TABLE_ROW || kit < 0 || cell < kit)
        return PLAIN;
    int status = sheet_result_cell(sheet, "status");
    if (status < 0)
        return PLAIN;
    return cell < status && column_find_typed(sheet->binding.uses[cell].key) == COLUMN_NONE
               ? OUTRANKS
               : YIELDS;
}

/* A name that leaves out its cell's unit, as when a row of labels gives that, means the column. */
static struct slot slot_of_cell(const struct program *program, enum table table, int cell,
                                struct span key) {
    enum column column = sheet_column_of(program->sheets[table], cell);
    struct slot slot = {FROM_HEADER, table, cell, column, .depends = 1U << table};
    if (program->sheets[table]->binding.meanings[cell].unit != UNIT_NONE && column != COLUMN_NONE &&
        column_find_typed(key) == column && table != TABLE_KIT)
        slot = (struct slot){FROM_COLUMN, table, .column = column, .depends = 1U << table};
    if (table == TABLE_SKILL && is_kit_wide(program, column))
        lookup_column(program, column, &slot);
    return slot;
}

static enum lookup in_two_tables(const struct node *name, enum table first, enum table second,
                                 struct diagnostic *diagnostic) {
    int length = (int)name->source.length;
    fail(diagnostic, "two tables have this header; write %s.%.*s or %s.%.*s", table_prefixes[first],
         length, name->source.bytes, table_prefixes[second], length, name->source.bytes);
    return LOOKUP_FAILED;
}

enum lookup lookup_header(struct arena *arena, const struct program *program,
                          const struct node *name, struct slot *slot,
                          struct diagnostic *diagnostic) {
    int cells[TABLE_COUNT];
    enum table found = TABLE_ANY;
    for (int table = TABLE_ROW; table >= 0; table--) {
        const struct sheet *sheet = program->sheets[table];
        bool meant = sheet && (name->table == TABLE_ANY || (int)name->table == table);
        cells[table] = meant ? sheet_find_header(arena, sheet, name->text) : HEADER_ABSENT;
        if (cells[table] == HEADER_ABSENT)
            continue;
        enum rank rank = found == TABLE_ANY ? YIELDS : rank_of(program, found, cells[found]);
        if (rank == PLAIN)
            return in_two_tables(name, (enum table)table, found, diagnostic);
        if (rank == YIELDS)
            found = (enum table)table;
    }
    if (found == TABLE_ANY)
        return LOOKUP_ABSENT;
    if (cells[found] == HEADER_TWICE) {
        fail(diagnostic, "two columns of %s have this header; rename one",
             program->sheets[found]->name);
        return LOOKUP_FAILED;
    }
    *slot = slot_of_cell(program, found, cells[found], word_key(arena, name->text));
    return LOOKUP_FOUND;
}

/* Keeps the name that is nearest to the typed one, spelt as a formula must have it. */
struct suggestion {
    struct arena *arena;
    struct nearest nearest;
    struct span name;
    enum table table;
};

static void suggest(struct suggestion *best, struct span name, enum table table) {
    const char *key = arena_string(best->arena, word_key(best->arena, name));
    nearest_try(&best->nearest, key);
    if (best->nearest.word == key) {
        best->name = name;
        best->table = table;
    }
}

static struct suggestion find_nearest(struct arena *arena, const struct program *program,
                                      int current, struct span typed) {
    const struct request *request = program->request;
    struct suggestion best = {.arena = arena, .nearest = {.typed = word_key(arena, typed)}};
    for (int i = 0; i < current; i++)
        if (!request->parsed->items[i].given.is_where)
            suggest(&best, request->parsed->items[i].name, TABLE_ANY);
    for (int i = 0; i < request->axis_count; i++)
        if (request->axes[i].item.length == 0)
            suggest(&best, request->axes[i].label, TABLE_ANY);
    for (enum table table = 0; table < TABLE_ANY; table++) {
        const struct sheet *sheet = program->sheets[table];
        for (int cell = 0; sheet && cell < sheet->header.count; cell++)
            if (!sheet->binding.uses[cell].ignored)
                suggest(&best, header_text(sheet->header.cells, cell), table);
    }
    return best;
}

bool lookup_is_ignored(struct arena *arena, const struct request *request, struct span name) {
    for (const struct header_name *ignored = request->tables.ignored; ignored;
         ignored = ignored->next)
        if (span_equal(word_key(arena, ignored->name), word_key(arena, name)))
            return true;
    return false;
}

bool lookup_fail(struct arena *arena, const struct program *program, int current,
                 const struct node *name, struct diagnostic *diagnostic) {
    const struct formulas *formulas = program->request->parsed;
    struct suggestion best = find_nearest(arena, program, current, name->text);
    if (lookup_is_ignored(arena, program->request, name->text))
        return fail(diagnostic, "--ignore keeps this column from being read");
    if (best.nearest.word) {
        bool prefixed = name->table != TABLE_ANY && best.table != TABLE_ANY;
        bool plain = syntax_is_plain_name(best.name);
        struct quoted quoted = quote(best.name);
        return fail(diagnostic, "the name is unknown; did you mean %s%s%s%.*s%s?",
                    prefixed ? table_prefixes[best.table] : "", prefixed ? "." : "",
                    plain ? "" : "[", (int)strlen(quoted.text) - 2, quoted.text + 1,
                    plain ? "" : "]");
    }
    if (name->table != TABLE_ANY && !program->sheets[name->table])
        return fail(diagnostic, "the name is unknown, as there is no such table; give %s FILE",
                    name->table == TABLE_KIT ? "--kits" : "--skills");
    if (formulas_find(arena, formulas, formulas->count, word_key(arena, name->text)) > current)
        return fail(diagnostic, "the name is unknown as yet; put its --let before this formula");
    return fail(diagnostic, "the name is unknown; write a header, which `gcsolve check` lists, a "
                            "variable of --let or --vary, or text in double quotes");
}
