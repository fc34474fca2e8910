#include "formula/scope.h"

#include "base/words.h"
#include "columns/number.h"
#include "formula/fetch.h"
#include "formula/lists.h"
#include "formula/lookup.h"
#include "formula/texts.h"

/* The operators and functions work on one item of each list, and one hit of each chain. A name in a
 * formula may stand for another formula, so they and scope_value call each other. */

/* For functions that word an error. Inlined, their buffers for quoted text would enlarge each stack
 * frame of the recursion. */
#define OUT_OF_LINE __attribute__((noinline, cold))

OUT_OF_LINE bool evaluate_fail(struct scope *scope, const struct node *node, const char *fault) {
    scope->blamed = TABLE_ANY;
    return fail(scope->diagnostic, "%s %s", quote(node->source).text, fault);
}

OUT_OF_LINE bool evaluate_refuse(struct scope *scope, const struct node *node,
                                 const struct atom *atom, const char *wanted) {
    const struct program *program = scope->program;
    if (atom->why_unread)
        fail(scope->diagnostic, "in %s, %s", quote(node->source).text, atom->why_unread);
    else if (node->operation == OP_TEXT)
        fail(scope->diagnostic, "%s is text, not %s", quote(atom->text).text, wanted);
    else
        fail(scope->diagnostic, "%s is the text %s, not %s", quote(node->source).text,
             quote(atom->text).text, wanted);
    scope->blamed = TABLE_ANY;
    if (node->operation != OP_NAME)
        return false;
    const struct slot *slot = &program->slots[program->slot_of_name[node->name]];
    if (slot->source == FROM_HEADER) {
        scope->blamed = slot->table;
        if (!atom->why_unread)
            record_locate(scope->records[slot->table], slot->index, scope->diagnostic);
    }
    return false;
}

OUT_OF_LINE static bool too_large(struct scope *scope, const struct node *node) {
    scope->blamed = TABLE_ANY;
    return fail(scope->diagnostic, "%s is past the limit of %d digits; round a part of it",
                quote(node->source).text, FRACTION_DIGITS_MAX);
}

OUT_OF_LINE static bool lengths_differ(struct scope *scope, const struct node *node, int count,
                                       int others, const char *things) {
    scope->blamed = TABLE_ANY;
    return fail(scope->diagnostic,
                "%s has %d %s, but another value in the formula has %d; give one each, or one for "
                "all",
                quote(node->source).text, count, things, others);
}

bool evaluate_nothing(struct scope *scope) {
    scope->blamed = TABLE_ANY;
    scope->found_nothing = true;
    return false;
}

bool evaluate_hits(struct scope *scope, const struct node *node, int count, struct cursor *cursor) {
    if (count == 1)
        return true;
    if (cursor->hits > 1 && cursor->hits != count)
        return lengths_differ(scope, node, count, cursor->hits, "hits");
    cursor->hits = count;
    cursor->picks++;
    return true;
}

bool evaluate_pick(struct scope *scope, const struct node *node, const struct value *value,
                   struct cursor *cursor, struct atom *result) {
    if (!value)
        return false;
    const struct chain *chain = value->items;
    if (node->view != BY_ITEM && value->is_cell && value_is_several(value) &&
        !(node->view == BY_WORD && value->of_words)) {
        *result = (struct atom){.text = value->whole, .is_text = true, .mark = chain->hits->mark};
        return true;
    }
    if (value->count > 1) {
        if (cursor->items > 1 && cursor->items != value->count)
            return lengths_differ(scope, node, value->count, cursor->items, "values");
        cursor->items = value->count;
        cursor->of_targets |= value->of_targets;
        cursor->picks++;
        chain += cursor->item;
    }
    if (!evaluate_hits(scope, node, chain->count, cursor))
        return false;
    *result = chain->hits[chain->count > 1 ? cursor->hit : 0];
    if (!result->nothing)
        return true;
    fail(scope->diagnostic, "%s", result->nothing);
    return evaluate_nothing(scope);
}

static const struct value *value_of(struct scope *scope, int slot);

static const struct value **place_of(const struct scope *scope, int slot) {
    return &(scope->program->slots[slot].depends & ON_EITHER_SKILL ? scope->of_skill
                                                                   : scope->shared)[slot];
}

static bool is_amount(const struct atom *atom) {
    return atom->is_number || atom->is_unlimited;
}

/* A number or no cap. A sum checks its own operands, since they may be rolls. */
static bool operand_of(struct scope *scope, const struct node *node, const struct node *operand,
                       struct cursor *cursor, struct atom *atom) {
    return evaluate(scope, operand, cursor, atom) &&
           (is_amount(atom) || node->operation == OP_ADD || node->operation == OP_SUBTRACT ||
            evaluate_refuse(scope, operand, atom, "a number"));
}

/* Compares two amounts. No cap is above every number. */
static int order_of(const struct atom *a, const struct atom *b) {
    if (a->is_unlimited || b->is_unlimited)
        return a->is_unlimited - b->is_unlimited;
    return fraction_compare(a->number, b->number);
}

static bool whole_of(struct scope *scope, const struct node *node, struct fraction number,
                     wide *whole) {
    decimal millionths;
    bool exact = fraction_to_decimal(number, ROUND_DOWN, &millionths);
    *whole = millionths / DECIMAL_ONE;
    if (millionths == WIDE_MAX || millionths == -WIDE_MAX)
        return too_large(scope, node);
    return (exact && millionths % DECIMAL_ONE == 0) ||
           evaluate_fail(scope, node,
                         "is not a whole number, as a power or a count of places must be");
}

static bool round_to_places(struct arena *arena, struct fraction *number, wide places) {
    struct fraction scale;
    return fraction_power(arena, fraction_whole(10), places, &scale) &&
           fraction_apply(arena, MULTIPLY, *number, scale, number) &&
           fraction_apply(arena, DIVIDE, fraction_round(arena, *number, ROUND_HALF_AWAY), scale,
                          number);
}

/* Works a further operand, whose value is `other`, into `number`. */
static bool combine(struct scope *scope, const struct node *node, const struct node *operand,
                    struct fraction other, struct fraction *number) {
    enum operation operation = node->operation;
    wide whole = 0;
    if ((operation == OP_POWER || operation == OP_ROUND) &&
        !whole_of(scope, operand, other, &whole))
        return false;
    if ((operation == OP_DIVIDE && fraction_sign(other) == 0) ||
        (operation == OP_POWER && fraction_sign(*number) == 0 && whole < 0))
        return evaluate_fail(scope, node, "divides by zero");
    bool fits = operation == OP_POWER   ? fraction_power(scope->scratch, *number, whole, number)
                : operation == OP_ROUND ? round_to_places(scope->scratch, number, whole)
                                        : fraction_apply(scope->scratch, (enum arithmetic)operation,
                                                         *number, other, number);
    return fits || too_large(scope, node);
}

/* An unlimited amount stays unlimited when it is shifted, scaled or rounded. It gives 0 when it is
 * multiplied by 0, or when a number is divided by it. */
static bool combine_unlimited(struct scope *scope, const struct node *node,
                              const struct atom *other, struct atom *result) {
    enum operation operation = node->operation;
    bool is_first = result->is_unlimited;
    const struct atom *second = is_first ? other : result;
    int sign = second->is_unlimited ? 1 : fraction_sign(second->number);
    if ((operation == OP_MULTIPLY && sign == 0) || (operation == OP_DIVIDE && !is_first)) {
        *result = atom_of_number(fraction_whole(0));
        return true;
    }
    bool commutes = operation == OP_ADD || operation == OP_MULTIPLY;
    bool shifts = operation == OP_ADD || operation == OP_SUBTRACT || operation == OP_ROUND;
    if ((!commutes && other->is_unlimited) || (!shifts && sign <= 0))
        return evaluate_fail(scope, node,
                             "has no value where there is no cap; set one with min(x, 100), or "
                             "test for x = \"any\"");
    if (!is_first)
        *result = *other;
    return true;
}

static bool is_skipped(const struct atom *atom) {
    return atom->is_blank && !atom->is_default;
}

/* As in a spreadsheet, min and max skip an empty cell. */
static void take_extreme(enum operation operation, const struct atom *other, struct atom *result) {
    if (!is_skipped(other) &&
        (is_skipped(result) || (order_of(other, result) < 0) == (operation == OP_MIN)))
        *result = *other;
}

static bool take_operand(struct scope *scope, const struct node *node, const struct node *operand,
                         const struct atom *other, struct atom *result) {
    if (node->operation == OP_MIN || node->operation == OP_MAX) {
        take_extreme(node->operation, other, result);
        return true;
    }
    if (!is_amount(result) || !is_amount(other))
        return add_to_roll(scope, node, other, result);
    if (result->is_unlimited || other->is_unlimited)
        return combine_unlimited(scope, node, other, result);
    return combine(scope, node, operand, other->number, &result->number);
}

/* The functions of one operand. */
static void apply_alone(struct arena *arena, enum operation operation, struct fraction *number) {
    if (operation == OP_ABS)
        fraction_apply(arena, MULTIPLY, *number, fraction_whole(fraction_sign(*number)), number);
    else if (operation != OP_MIN && operation != OP_MAX)
        *number = fraction_round(arena, *number,
                                 operation == OP_FLOOR  ? ROUND_DOWN
                                 : operation == OP_CEIL ? ROUND_UP
                                                        : ROUND_HALF_AWAY);
}

static bool calculate(struct scope *scope, const struct node *node, struct cursor *cursor,
                      struct atom *result) {
    if (!operand_of(scope, node, node->first, cursor, result))
        return false;
    const char *missing = result->missing;
    for (const struct node *operand = node->first->next; operand; operand = operand->next) {
        struct atom other = {0};
        if (!operand_of(scope, node, operand, cursor, &other) ||
            !take_operand(scope, node, operand, &other, result))
            return false;
        if (!missing)
            missing = other.missing;
    }
    if (result->is_number) {
        *result = atom_of_number(result->number);
        if (!node->first->next)
            apply_alone(scope->scratch, node->operation, &result->number);
    }
    result->missing = missing;
    return true;
}

bool evaluate_comparison(struct scope *scope, const struct node *node, const struct atom *atoms,
                         bool *truth) {
    const struct node *sides[] = {node->first, node->first->next};
    bool orders = node->operation < OP_EQUAL;
    bool numeric = is_amount(&atoms[0]) && is_amount(&atoms[1]);
    for (int i = 0; i < 2 && !numeric; i++) {
        const struct atom *other = &atoms[1 - i];
        bool beside_number = other->is_number && !other->is_blank && sides[i]->operation != OP_TEXT;
        if (!atoms[i].is_number && (beside_number || !other->is_text) &&
            (orders || atoms[i].why_unread))
            return evaluate_refuse(scope, sides[i], &atoms[i], "a number");
    }
    if (!orders) {
        *truth = atoms_equal(scope->scratch, &atoms[0], &atoms[1]) == (node->operation == OP_EQUAL);
        return true;
    }
    int order = numeric ? order_of(&atoms[0], &atoms[1])
                        : text_compare(scope->scratch, atoms[0].text, atoms[1].text);
    *truth = order == 0 ? node->operation == OP_AT_MOST || node->operation == OP_AT_LEAST
                        : (order < 0) == (node->operation <= OP_AT_MOST);
    return true;
}

static bool compare(struct scope *scope, const struct node *node, struct cursor *cursor,
                    bool *truth) {
    struct atom atoms[2];
    return evaluate(scope, node->first, cursor, &atoms[0]) &&
           evaluate(scope, node->first->next, cursor, &atoms[1]) &&
           evaluate_comparison(scope, node, atoms, truth);
}

bool atom_truth(struct scope *scope, const struct node *node, const struct atom *atom,
                bool *truth) {
    *truth = atom->is_number ? fraction_sign(atom->number) != 0
                             : atom->is_unlimited || is_among(atom->text, "true yes");
    return atom->is_number || *truth || is_among(atom->text, "false no") ||
           evaluate_refuse(scope, node, atom, "true or false");
}

static bool truth_of(struct scope *scope, const struct node *node, struct cursor *cursor,
                     bool *truth) {
    struct atom atom;
    return evaluate(scope, node, cursor, &atom) && atom_truth(scope, node, &atom, truth);
}

/* `and` and `or` stop at the first operand that settles them. */
static bool decide(struct scope *scope, const struct node *node, struct cursor *cursor,
                   bool *truth) {
    if (node->operation == OP_HAS)
        return evaluate_has(scope, node, cursor, truth);
    if (node->operation <= OP_UNEQUAL)
        return compare(scope, node, cursor, truth);
    for (const struct node *operand = node->first; operand; operand = operand->next) {
        if (!truth_of(scope, operand, cursor, truth))
            return false;
        if (*truth == (node->operation == OP_OR))
            break;
    }
    *truth ^= node->operation == OP_NOT;
    return true;
}

static bool evaluate_default(struct scope *scope, const struct node *node, struct cursor *cursor,
                             struct atom *result) {
    scope->found_nothing = false;
    if (!evaluate(scope, node->first, cursor, result))
        return scope_catch(scope) && evaluate(scope, node->first->next, cursor, result);
    bool is_empty = result->is_blank || (result->is_text && result->text.length == 0);
    return !is_empty || evaluate(scope, node->first->next, cursor, result);
}

typedef bool function(struct scope *scope, const struct node *node, struct cursor *cursor,
                      struct atom *result);

/* A part's value is kept if it is the same for all items and hits. Else each is worked out when it
 * is asked for, so that one which `if` passes by cannot fail. */
static bool evaluate_part(struct scope *scope, const struct node *node, struct cursor *cursor,
                          struct atom *result) {
    static function *const functions[] = {
        [OP_LOOKUP] = evaluate_lookup,     [OP_CELL] = evaluate_cell,
        [OP_DEFAULT] = evaluate_default,   [OP_JOIN] = evaluate_join,
        [OP_NUMBER_IN] = evaluate_number,  [OP_ITEM] = evaluate_item,
        [OP_CONTAINS] = evaluate_contains, [OP_CHAIN] = evaluate_chain,
    };
    const struct value **place =
        node->open ? NULL : place_of(scope, scope->program->slot_of_name[node->name]);
    if (place && *place)
        return evaluate_pick(scope, node, *place, cursor, result);
    unsigned picks = cursor->picks;
    if (!functions[node->operation](scope, node, cursor, result))
        return false;
    if (place && cursor->picks == picks) {
        struct value *value = value_new(scope->keep, 1);
        atom_keep(scope->keep, result);
        *value->items->hits = *result;
        *place = value;
    }
    return true;
}

bool evaluate(struct scope *scope, const struct node *node, struct cursor *cursor,
              struct atom *result) {
    bool truth = false;
    switch (node->operation) {
    case OP_NAME:
    case OP_REPEAT:
        return evaluate_pick(scope, node, value_of(scope, scope->program->slot_of_name[node->name]),
                             cursor, result);
    case OP_FIELD:
        return evaluate_field(scope, node, cursor, result);
    case OP_NUMBER:
        *result = atom_of_number(node->number);
        return true;
    case OP_TEXT:
        *result = atom_of_text(node->text);
        result->is_unlimited = number_is_unlimited(result->text);
        return true;
    case OP_IF:
        return truth_of(scope, node->first, cursor, &truth) &&
               evaluate(scope, truth ? node->first->next : node->first->next->next, cursor, result);
    default:
        if (operation_is_part(node->operation))
            return evaluate_part(scope, node, cursor, result);
        *result = atom_of_number(fraction_whole(0));
        if (operation_is_numeric(node->operation))
            return calculate(scope, node, cursor, result);
        if (!decide(scope, node, cursor, &truth))
            return false;
        result->number = fraction_whole(truth);
        return true;
    }
}

struct scope scope_new(const struct program *program, struct arena *keep, struct arena *scratch,
                       struct diagnostic *diagnostic) {
    struct scope scope = {program, keep, scratch, .diagnostic = diagnostic, .blamed = TABLE_ANY};
    memcpy(scope.sheets, program->sheets, sizeof scope.sheets);
    return scope;
}

const struct value **scope_values(struct arena *arena, const struct program *program,
                                  const struct value *const *known) {
    if (!known)
        known = program->constants;
    return known ? ARENA_COPY(arena, const struct value *, known, program->slot_count)
                 : ARENA_ZERO(arena, const struct value *, program->slot_count);
}

/* A value that is being worked out. */
struct working {
    struct scope *scope;
    const struct node *root;
    struct cursor cursor;
    size_t atoms, bytes;
    const char *nothing;
};

/* An item that finds nothing fails only where it is used, since a later `default` may catch it. */
static bool work_out_hit(struct working *working, struct atom *atom) {
    struct scope *scope = working->scope;
    struct arena_mark mark = arena_mark(scope->scratch);
    scope->found_nothing = false;
    bool done = evaluate(scope, working->root, &working->cursor, atom);
    if (done) {
        working->bytes += atom->is_fleeting ? atom->text.length : 0;
        atom_keep(scope->keep, atom);
    } else if (scope_catch(scope)) {
        *atom =
            (struct atom){.nothing = arena_string(scope->keep, span_of(scope->diagnostic->text))};
        if (!working->nothing)
            working->nothing = atom->nothing;
        done = true;
    }
    arena_release(scope->scratch, mark);
    if (done && (++working->atoms > LIST_ATOMS_MAX || working->bytes > LIST_BYTES_MAX))
        return list_refuse_size(scope, working->root);
    return done;
}

/* The first hit shows how many there are, as the first item does of the items. */
static bool work_out_item(struct working *working, struct chain *chain) {
    struct cursor *cursor = &working->cursor;
    cursor->hit = 0;
    cursor->hits = 1;
    if (!work_out_hit(working, chain->hits))
        return false;
    if (cursor->hits == 1)
        return true;
    struct atom first = chain->hits[0];
    *chain =
        (struct chain){ARENA_NEW(working->scope->keep, struct atom, cursor->hits), cursor->hits};
    chain->hits[0] = first;
    while (++cursor->hit < chain->count)
        if (!work_out_hit(working, &chain->hits[cursor->hit]))
            return false;
    return true;
}

/* A list that `lookup` or `cell` gives is still a cell, for `has` and the like to take whole. */
static void restore_cell(const struct node *root, struct value *value) {
    const struct span *list = value->items->hits->list;
    if (!list || root->operation == OP_IF)
        return;
    for (int i = 1; i < value->count; i++)
        if (value->items[i].hits->list != list)
            return;
    value->is_cell = true;
    value->whole = trim(*list);
}

const struct value *scope_work_out(struct scope *scope, const struct node *root) {
    if (root->operation == OP_NAME || root->operation == OP_REPEAT)
        return value_of(scope, scope->program->slot_of_name[root->name]);
    struct working working = {scope, root, .cursor = {.items = 1}};
    struct cursor *cursor = &working.cursor;
    struct value *value = value_new(scope->keep, 1);
    if (!work_out_item(&working, value->items))
        return NULL;
    if (cursor->items > 1) {
        struct chain first = value->items[0];
        value = value_new(scope->keep, cursor->items);
        value->items[0] = first;
    }
    while (++cursor->item < value->count)
        if (!work_out_item(&working, &value->items[cursor->item]))
            return NULL;
    value->of_targets = cursor->of_targets;
    value->nothing = working.nothing;
    restore_cell(root, value);
    return value;
}

/* NULL also for a part that is not the same for all items. */
static const struct value *work_out_part(struct scope *scope, int slot) {
    const struct node *part = scope->program->slots[slot].part;
    if (part->operation == OP_REPEAT)
        return list_repeat(scope, part);
    struct working working = {scope, part, .cursor = {.items = 1, .hits = 1}};
    struct atom atom;
    work_out_hit(&working, &atom);
    return *place_of(scope, slot);
}

/* Later formulas must read the value that an added skill really has. */
static bool is_kept_by_skill(const struct scope *scope, const struct slot *slot) {
    return slot->source == FROM_FORMULA && slot->column != COLUMN_NONE &&
           (slot->depends & ON_SKILL) && (scope->skill_gives & COLUMN_BIT(slot->column));
}

static const struct value *value_of(struct scope *scope, int slot) {
    const struct slot *spec = &scope->program->slots[slot];
    const struct value **place = place_of(scope, slot);
    if (*place)
        return *place;
    if (is_kept_by_skill(scope, spec))
        *place = fetch(scope, &(struct slot){FROM_COLUMN, TABLE_SKILL, .column = spec->column,
                                             .name = spec->name});
    else if (spec->source == FROM_FORMULA)
        *place = scope_work_out(scope, program_formula(scope->program, slot)->root);
    else if (spec->source == FROM_PART)
        *place = work_out_part(scope, slot);
    else
        *place = fetch(scope, spec);
    return *place;
}

const struct value *scope_value(struct scope *scope, int slot) {
    const struct value *value = value_of(scope, slot);
    if (!value || !value->nothing)
        return value;
    scope->blamed = TABLE_ANY;
    fail(scope->diagnostic, "%s", value->nothing);
    return NULL;
}

void program_prepare(struct program *program, struct arena *keep, struct arena *scratch) {
    struct diagnostic ignored; /* a job that needs the value will meet it again */
    struct scope scope = scope_new(program, keep, scratch, &ignored);
    program->indexes = lookups_index(&scope);
    scope.shared = scope_values(keep, program, NULL);
    for (int i = 0; i < program->slot_count; i++)
        if (program->slots[i].source == FROM_PART && !program->slots[i].depends &&
            !program->slots[i].givens)
            value_of(&scope, i);
    program->constants = scope.shared;
}

void scope_prepare(struct scope *scope, unsigned depends) {
    for (int slot = 0; slot < scope->program->slot_count; slot++)
        if ((scope->program->slots[slot].depends & ~depends) == 0)
            value_of(scope, slot);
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
