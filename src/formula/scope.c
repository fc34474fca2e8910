#include "formula/scope.h"

#include "formula/evaluate.h"
#include "formula/fetch.h"

struct scope scope_new(const struct program *program, struct arena *keep, struct arena *scratch,
                       struct diagnostic *diagnostic) {
    struct scope scope = {program, keep, scratch, .diagnostic = diagnostic, .blamed = TABLE_ANY};
    memcpy(scope.sheets, program->sheets, sizeof scope.sheets);
    return scope;
}

const struct value **scope_values(struct arena *arena, const struct program *program,
                                  const struct value *const *known) {
    return known ? ARENA_COPY(arena, const struct value *, known, program->slot_count)
                 : ARENA_ZERO(arena, const struct value *, program->slot_count);
}

static bool work_out_hit(struct scope *scope, const struct node *root, struct cursor *cursor,
                         struct atom *atom) {
    struct arena_mark mark = arena_mark(scope->scratch);
    bool done = evaluate(scope, root, cursor, atom);
    if (done && atom->is_number)
        atom->number = fraction_copy(scope->keep, atom->number);
    arena_release(scope->scratch, mark);
    return done;
}

/* The first hit shows how many there are, as the first item does of the items. */
static bool work_out_item(struct scope *scope, const struct node *root, struct cursor *cursor,
                          struct chain *chain) {
    cursor->hit = 0;
    cursor->hits = 1;
    if (!work_out_hit(scope, root, cursor, chain->hits))
        return false;
    if (cursor->hits == 1)
        return true;
    struct atom first = chain->hits[0];
    *chain = (struct chain){ARENA_NEW(scope->keep, struct atom, cursor->hits), cursor->hits};
    chain->hits[0] = first;
    while (++cursor->hit < chain->count)
        if (!work_out_hit(scope, root, cursor, &chain->hits[cursor->hit]))
            return false;
    return true;
}

static const struct value *work_out(struct scope *scope, const struct node *root) {
    if (root->operation == OP_NAME)
        return scope_value(scope, scope->program->slot_of_name[root->name]);
    struct cursor cursor = {.items = 1};
    struct value *value = value_new(scope->keep, 1);
    if (!work_out_item(scope, root, &cursor, value->items))
        return NULL;
    if (cursor.items > 1) {
        struct chain first = value->items[0];
        value = value_new(scope->keep, cursor.items);
        value->items[0] = first;
    }
    while (++cursor.item < value->count)
        if (!work_out_item(scope, root, &cursor, &value->items[cursor.item]))
            return NULL;
    value->of_targets = cursor.of_targets;
    return value;
}

const struct value *scope_value(struct scope *scope, int slot) {
    const struct slot *spec = &scope->program->slots[slot];
    const struct value **known = spec->depends & ON_SKILL ? scope->of_skill : scope->shared;
    if (!known[slot])
        known[slot] = spec->source == FROM_FORMULA
                          ? work_out(scope, program_formula(scope->program, slot)->root)
                          : fetch(scope, spec);
    return known[slot];
}

void scope_prepare(struct scope *scope, unsigned depends) {
    for (int slot = 0; slot < scope->program->slot_count; slot++)
        if ((scope->program->slots[slot].depends & ~depends) == 0)
            scope_value(scope, slot);
}

static enum verdict_of_where apply_where(struct scope *scope, int slot) {
    const struct node *root = program_formula(scope->program, slot)->root;
    const struct value *value = scope_value(scope, slot);
    bool seen[2] = {false, false};
    for (int i = 0; value && i < value->count; i++) {
        for (int hit = 0; hit < value->items[i].count; hit++) {
            bool truth;
            if (!atom_truth(scope, root, &value->items[i].hits[hit], &truth))
                return WHERE_FAILS;
            seen[truth] = true;
        }
    }
    if (seen[false] != seen[true])
        return seen[true] ? WHERE_KEEPS : WHERE_DROPS;
    if (value)
        evaluate_fail(scope, root,
                      "is true for some items of a list and false for others; to look for one "
                      "item, use has(list, item)");
    return WHERE_FAILS;
}

static bool is_of_sort(const struct program *program, int where, unsigned needed,
                       unsigned allowed) {
    unsigned depends = program->slots[program->wheres[where]].depends;
    return (depends & needed) == needed && (depends & ~allowed) == 0;
}

bool program_filters(const struct program *program, unsigned needed, unsigned allowed) {
    for (int i = 0; i < program->where_count; i++)
        if (is_of_sort(program, i, needed, allowed))
            return true;
    return false;
}

enum verdict_of_where scope_filter(struct scope *scope, unsigned needed, unsigned allowed) {
    const struct program *program = scope->program;
    enum verdict_of_where verdict = WHERE_KEEPS;
    for (int i = 0; i < program->where_count && verdict != WHERE_DROPS; i++) {
        if (!is_of_sort(program, i, needed, allowed))
            continue;
        enum verdict_of_where own = apply_where(scope, program->wheres[i]);
        if (own != WHERE_KEEPS)
            verdict = own;
    }
    return verdict;
}

bool scope_blame(const struct scope *scope, enum table table) {
    if (scope->blamed != TABLE_ANY && scope->records[scope->blamed])
        table = scope->blamed;
    return diagnostic_at(scope->diagnostic, scope->sheets[table]->name,
                         scope->records[table]->line);
}
