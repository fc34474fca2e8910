/* A lookup has a hash index over its keys. That only narrows the rows down: `=` itself judges each
 * one that is left. */
#include "formula/lookup.h"

#include "columns/number.h"
#include "formula/annotate.h"
#include "formula/fetch.h"
#include "formula/texts.h"
#include "formula/varied.h"

#include <assert.h>

/* ---- Cells ---- */

static void explain_header(struct arena *arena, const struct sheet *sheet, struct span table,
                           struct span name, int found, struct diagnostic *diagnostic) {
    struct nearest nearest = {.typed = name};
    for (int i = 0; i < sheet->header.count; i++)
        nearest_try(&nearest, arena_string(arena, header_text(sheet->header.cells, i)));
    fail(diagnostic, "the table %s has ", quote(table).text);
    if (found == HEADER_TWICE)
        diagnostic_add(diagnostic, "the header %s twice; rename one", quote(name).text);
    else if (name.length != 0 &&
             headers_have(arena, sheet->header.cells, sheet->header.count, name))
        diagnostic_add(diagnostic, "the header %s, but --ignore keeps it from being read",
                       quote(name).text);
    else if (nearest.word && name.length != 0)
        diagnostic_add(diagnostic, "no header %s; did you mean %s?", quote(name).text,
                       quote(span_of(nearest.word)).text);
    else
        diagnostic_add(diagnostic, "no header %s; `gcsolve check` lists its headers",
                       quote(name).text);
}

/* As in other tables, a column's own name finds its alias: `hp` finds MaxHealth. */
static int find_alias(struct arena *arena, const struct sheet *sheet, struct span name) {
    struct span key = word_key(arena, name);
    enum column column = column_find_typed(key);
    int found = HEADER_ABSENT;
    if (!column_has_name(arena, column, key))
        return found;
    for (int i = 0; i < sheet->binding.count; i++)
        if (!sheet->binding.uses[i].ignored &&
            column_find_typed(sheet->binding.uses[i].key) == column)
            found = found == HEADER_ABSENT ? i : HEADER_TWICE;
    return found;
}

/* `table` is the sheet's name in formulas. Less than 0 comes with a diagnostic. */
static int find_cell(struct arena *arena, const struct sheet *sheet, struct span table,
                     struct span header, struct diagnostic *diagnostic) {
    int cell = sheet_find_header(arena, sheet, header);
    if (cell == HEADER_ABSENT)
        cell = find_alias(arena, sheet, header);
    if (cell < 0)
        explain_header(arena, sheet, table, header, cell, diagnostic);
    return cell;
}

int further_find(struct arena *arena, const struct further_table *table, struct span name,
                 struct diagnostic *diagnostic) {
    return find_cell(arena, table->sheet, table->option->name,
                     further_header(arena, table->option, name), diagnostic);
}

static void add_row(struct scope *scope, int further, const struct record *record) {
    diagnostic_add(scope->diagnostic, " (line %s of the table %s)", show_whole(record->line).text,
                   quote(scope->program->further[further].option->name).text);
}

static bool pick_cell(struct scope *scope, const struct node *node, const struct value *value,
                      const struct record *record, int cell, struct cursor *cursor,
                      struct atom *result) {
    if (!evaluate_pick(scope, node, value, cursor, result))
        return false;
    if (node->view == BY_ITEM && value_is_several(value))
        result->list = &record->cells[cell];
    return true;
}

/* A cell of the row that the lookup in this table is at. */
static bool read_found(struct scope *scope, const struct node *node, int further, int cell,
                       struct cursor *cursor, struct atom *result) {
    const struct found_row *found = scope->found;
    while (found->further != further)
        found = found->outer;
    struct value *value =
        fetch_cell(scope, scope->scratch, scope->program->further[further].sheet, found->record,
                   cell, varied_of_further(scope, further, found->record, cell), true);
    if (!value) {
        scope->blamed = TABLE_ANY;
        return false;
    }
    value_join_words(value);
    if (!pick_cell(scope, node, value, found->record, cell, cursor, result))
        return false;
    result->is_fleeting = true;
    return true;
}

bool evaluate_field(struct scope *scope, const struct node *node, struct cursor *cursor,
                    struct atom *result) {
    return read_found(scope, node, node->further, scope->program->slot_of_name[node->name], cursor,
                      result);
}

/* The default of a column that rests on others is known only where a formula names it. */
static enum column column_of_cell(const struct sheet *sheet, int cell) {
    enum column column = sheet_column_of(sheet, cell);
    return column == COLUMN_CAST || column_default_from(column) != COLUMN_NONE ? COLUMN_NONE
                                                                               : column;
}

bool evaluate_cell(struct scope *scope, const struct node *node, struct cursor *cursor,
                   struct atom *result) {
    const struct node *table = node->first;
    struct span header;
    if (!evaluate_text(scope, table->next, cursor, &header))
        return false;
    header = trim(header);
    scope->blamed = TABLE_ANY;
    if (table->further >= 0) {
        int cell = further_find(scope->scratch, &scope->program->further[table->further], header,
                                scope->diagnostic);
        return cell >= 0 && read_found(scope, node, table->further, cell, cursor, result);
    }
    const struct sheet *sheet = scope->sheets[table->table];
    int cell = find_cell(scope->scratch, sheet, table->source, header, scope->diagnostic);
    if (cell < 0)
        return false;
    struct slot slot = {FROM_HEADER, table->table, cell, .column = column_of_cell(sheet, cell)};
    return pick_cell(scope, node, fetch(scope, &slot), scope->records[table->table], cell, cursor,
                     result);
}

/* ---- The index ---- */

enum { NO_ROW = -1 };

/* The rows whose keys have one hash, in the table's order. */
struct bucket {
    uint64_t hash;
    int first, last;
};

struct lookup_index {
    struct bucket *buckets; /* open addressing */
    size_t mask;
    int *next;         /* per row: the next of its bucket */
    struct bucket odd; /* the rows with a key that cannot be read, which any search must judge */
    bool *is_indexed;  /* per equality */
    int equalities;
};

/* Atoms that are equal hash alike, so a text that reads as a number hashes as that number. */
static uint64_t hash_atom(struct arena *arena, uint64_t hash, struct atom atom, char mark) {
    if (!atom.is_number && !atom.is_unlimited)
        atom = atom_read(arena, (struct item){.text = atom.text}, mark);
    decimal number = WIDE_MAX;
    if (atom.is_number)
        fraction_to_decimal(atom.number, ROUND_DOWN, &number);
    if (atom.is_number || atom.is_unlimited) {
        hash = (hash ^ (uint64_t)number) * UINT64_C(0x9e3779b97f4a7c15);
        return hash ^ hash >> 32;
    }
    struct span text = word_fold(arena, atom.text);
    for (size_t at = 0; at < text.length; at++)
        hash = hash_add(hash, text.bytes[at]);
    return hash ^ hash >> 32;
}

/* The bucket of this hash, or the free one where it belongs. */
static struct bucket *bucket_of(const struct lookup_index *index, uint64_t hash) {
    size_t at = hash & index->mask;
    while (index->buckets[at].first != NO_ROW && index->buckets[at].hash != hash)
        at = (at + 1) & index->mask;
    return &index->buckets[at];
}

/* Whether only the row of the table changes the node's value. */
static bool is_of_row_alone(const struct program *program, const struct node *node, int further) {
    if (node->operation == OP_NAME || node->operation == OP_LOOKUP || node->operation == OP_CHAIN ||
        (operation_is_part(node->operation) && !node->open) || (node->open & ~(1U << further)))
        return false;
    if (node->operation == OP_FIELD)
        return !varied_has(program, further, program->slot_of_name[node->name]);
    if (node->operation == OP_TABLE)
        return node->further >= 0 && !varied_has(program, further, ANY_CELL);
    for (const struct node *operand = node->first; operand; operand = operand->next)
        if (!is_of_row_alone(program, operand, further))
            return false;
    return true;
}

/* Whether the node is sure to read the same in two rows of the table. */
static bool reads_alike(const struct program *program, const struct node *node, int further,
                        const struct record *a, const struct record *b) {
    if (node->further == further && node->operation == OP_TABLE)
        return false;
    if (node->further == further && node->operation == OP_FIELD) {
        int cell = program->slot_of_name[node->name];
        return span_equal(record_cell(a, cell), record_cell(b, cell)) &&
               record_type(a, cell) == record_type(b, cell) && !varied_has(program, further, cell);
    }
    for (const struct node *operand = node->first; operand; operand = operand->next)
        if ((operand->open >> further & 1) && !reads_alike(program, operand, further, a, b))
            return false;
    return true;
}

/* The bucket for the row that the scope is at. NULL if a key finds nothing, and so equals nothing.
 */
static struct bucket *place_row(struct scope *scope, const struct node *lookup,
                                struct lookup_index *index) {
    char mark = scope->program->further[lookup->further].sheet->notation.mark;
    uint64_t hash = HASH_START;
    const struct node *test = lookup->first->next;
    for (int i = 0; test; i++, test = test->next) {
        struct cursor cursor = {.items = 1, .hits = 1};
        struct atom key;
        if (!index->is_indexed[i])
            continue;
        if (!evaluate(scope, side_of(test, key_side(lookup, test)), &cursor, &key))
            return scope_catch(scope) ? NULL : &index->odd;
        if (key.why_unread || cursor.picks != 0)
            return &index->odd;
        hash = hash_atom(scope->scratch, hash, key, mark);
    }
    struct bucket *bucket = bucket_of(index, hash);
    bucket->hash = hash;
    return bucket;
}

/* A row that only repeats the one before it is left out, so that many such cost a search nothing.
 */
static void index_row(struct scope *scope, const struct node *lookup, struct lookup_index *index,
                      int row) {
    const struct record *records = scope->program->further[lookup->further].records;
    struct found_row found = {NULL, lookup->further, &records[row]};
    struct arena_mark mark = arena_mark(scope->scratch);
    scope->found = &found;
    struct bucket *bucket = place_row(scope, lookup, index);
    scope->found = NULL;
    arena_release(scope->scratch, mark);
    index->next[row] = NO_ROW;
    if (!bucket)
        return;
    if (bucket->first == NO_ROW)
        bucket->first = row;
    else if (reads_alike(scope->program, lookup, lookup->further, &records[bucket->last],
                         &records[row]))
        return;
    else
        index->next[bucket->last] = row;
    bucket->last = row;
}

static const struct lookup_index *build_index(struct scope *scope, const struct node *lookup) {
    assert(lookup->first); /* its result */
    int rows = scope->program->further[lookup->further].count;
    struct lookup_index *index = ARENA_ZERO(scope->keep, struct lookup_index, 1);
    for (const struct node *test = lookup->first->next; test; test = test->next)
        index->equalities++;
    index->is_indexed = ARENA_NEW(scope->keep, bool, index->equalities);
    const struct node *test = lookup->first->next;
    for (int i = 0; test; i++, test = test->next)
        index->is_indexed[i] =
            is_of_row_alone(scope->program, side_of(test, key_side(lookup, test)), lookup->further);
    while (index->mask < 2 * (size_t)rows)
        index->mask = 2 * index->mask + 1;
    index->buckets = ARENA_NEW(scope->keep, struct bucket, index->mask + 1);
    index->next = ARENA_NEW(scope->keep, int, rows);
    index->odd.first = NO_ROW;
    for (size_t at = 0; at <= index->mask; at++)
        index->buckets[at] = index->odd;
    for (int row = 0; row < rows; row++)
        index_row(scope, lookup, index, row);
    return index;
}

static void index_under(struct scope *scope, const struct node *node,
                        const struct lookup_index **indexes) {
    for (const struct node *operand = node->first; operand; operand = operand->next)
        index_under(scope, operand, indexes);
    if (node->operation == OP_LOOKUP)
        indexes[node->name] = build_index(scope, node);
}

const struct lookup_index **lookups_index(struct scope *scope) {
    const struct formulas *formulas = scope->program->request->parsed;
    if (!formulas)
        return NULL;
    const struct lookup_index **indexes =
        ARENA_ZERO(scope->keep, const struct lookup_index *, formulas->name_count);
    for (int i = 0; i < formulas->count; i++)
        index_under(scope, formulas->items[i].root, indexes);
    return indexes;
}

/* ---- The search ---- */

struct search {
    struct scope *scope;
    const struct node *lookup;
    struct cursor *cursor;
    struct atom *wanted;        /* per equality */
    const struct record *match; /* the first, or NULL */
    struct atom *result;
};

enum match { DIFFERS, MATCHES, UNREADABLE };

/* Of the row that the scope is at. A key that differs outweighs one that cannot be read. */
static enum match match_row(const struct search *search) {
    struct scope *scope = search->scope;
    enum match match = MATCHES;
    const struct node *test = search->lookup->first->next;
    for (int i = 0; test; i++, test = test->next) {
        int side = key_side(search->lookup, test);
        struct atom atoms[2];
        bool equal = false;
        atoms[!side] = search->wanted[i];
        scope->found_nothing = false;
        bool judged = evaluate(scope, side_of(test, side), search->cursor, &atoms[side]) &&
                      evaluate_comparison(scope, test, atoms, &equal);
        if (judged ? !equal : scope_catch(scope))
            return DIFFERS;
        if (!judged)
            match = UNREADABLE;
    }
    return match;
}

static bool refuse_two(const struct search *search, const struct record *other) {
    struct scope *scope = search->scope;
    evaluate_fail(scope, search->lookup, "finds different results");
    diagnostic_add(scope->diagnostic,
                   " on lines %s and %s of the table %s; add an equality that tells them apart",
                   show_whole(search->match->line).text, show_whole(other->line).text,
                   quote(scope->program->further[search->lookup->further].option->name).text);
    return false;
}

/* A row in which the result finds nothing gives a result of that sort, to compare with the others.
 */
static bool read_result(const struct search *search, struct atom *result) {
    struct scope *scope = search->scope;
    if (evaluate(scope, search->lookup->first, search->cursor, result))
        return true;
    if (!scope_catch(scope))
        return false;
    *result =
        (struct atom){.nothing = arena_string(scope->scratch, span_of(scope->diagnostic->text))};
    return true;
}

static bool try_row(struct search *search, int row) {
    struct scope *scope = search->scope;
    int further = search->lookup->further;
    struct found_row found = {scope->found, further,
                              &scope->program->further[further].records[row]};
    struct arena_mark mark = arena_mark(scope->scratch);
    struct atom result;
    scope->found = &found;
    enum match match = match_row(search);
    bool read = match == DIFFERS || (match == MATCHES && read_result(search, &result));
    scope->found = found.outer;
    if (!read) {
        add_row(scope, further, found.record);
        return false;
    }
    if (match == MATCHES && !search->match) {
        search->match = found.record;
        *search->result = result;
        return true;
    }
    bool agrees = match == DIFFERS || (result.nothing && search->result->nothing) ||
                  (result.is_blank == search->result->is_blank &&
                   atoms_equal(scope->scratch, &result, search->result));
    arena_release(scope->scratch, mark);
    return agrees || refuse_two(search, found.record);
}

static bool try_bucket(struct search *search, const struct lookup_index *index,
                       const struct bucket *bucket) {
    for (int row = bucket->first; row != NO_ROW; row = index->next[row])
        if (!try_row(search, row))
            return false;
    return true;
}

static bool find_no_row(const struct search *search) {
    struct scope *scope = search->scope;
    fail(scope->diagnostic, "lookup finds no row where");
    const struct node *test = search->lookup->first->next;
    for (int i = 0; test; i++, test = test->next)
        diagnostic_add(scope->diagnostic, "%s %s is %s", i > 0 ? " and" : "",
                       quote(side_of(test, key_side(search->lookup, test))->source).text,
                       atom_quote(&search->wanted[i]).text);
    diagnostic_add(scope->diagnostic, "; add one, or write default(lookup(...), 0)");
    return evaluate_nothing(scope);
}

bool evaluate_lookup(struct scope *scope, const struct node *node, struct cursor *cursor,
                     struct atom *result) {
    const struct further_table *table = &scope->program->further[node->further];
    const struct lookup_index *index = scope->program->indexes[node->name];
    struct search search = {scope,  node,
                            cursor, ARENA_NEW(scope->scratch, struct atom, index->equalities),
                            NULL,   result};
    uint64_t hash = HASH_START;
    bool in_doubt = false; /* a value that may be a number cannot be hashed */
    const struct node *test = node->first->next;
    for (int i = 0; test; i++, test = test->next) {
        if (!evaluate(scope, side_of(test, !key_side(node, test)), cursor, &search.wanted[i]))
            return false;
        in_doubt |= search.wanted[i].why_unread != NULL;
        if (index->is_indexed[i])
            hash = hash_atom(scope->scratch, hash, search.wanted[i], table->sheet->notation.mark);
    }
    for (int row = 0; in_doubt && row < table->count; row++)
        if (!try_row(&search, row))
            return false;
    if (!in_doubt && (!try_bucket(&search, index, bucket_of(index, hash)) ||
                      !try_bucket(&search, index, &index->odd)))
        return false;
    if (!search.match)
        return find_no_row(&search);
    if (!result->nothing)
        return true;
    fail(scope->diagnostic, "%s", result->nothing);
    add_row(scope, node->further, search.match);
    return evaluate_nothing(scope);
}
