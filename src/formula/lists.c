#include "formula/lists.h"

#include "columns/number.h"
#include "formula/texts.h"

bool list_refuse_size(struct scope *scope, const struct node *node) {
    evaluate_fail(scope, node, "is past the limit");
    diagnostic_add(scope->diagnostic, " of %d items, %d hits or %d bytes of text in a list",
                   LIST_MAX, LIST_ATOMS_MAX, LIST_BYTES_MAX);
    return false;
}

/* Spaces around a separator are free, and a run of spaces is one. */
static bool cut_at(struct scope *scope, const struct node *node, struct span text,
                   struct span separator, struct list *list) {
    bool by_spaces = trim(separator).length == 0;
    if (!by_spaces)
        separator = trim(separator);
    if (separator.length == 0) {
        evaluate_fail(scope, node, "is empty, so it separates nothing");
        return false;
    }
    *list = (struct list){
        ARENA_NEW(scope->scratch, struct item, wide_min(text.length + 1, LIST_MAX)), 0};
    for (size_t at = 0; at != SIZE_MAX;) {
        if (list->count == LIST_MAX)
            return list_refuse_size(scope, node);
        at = text_find(text, separator);
        list->items[list->count++] =
            (struct item){.text = trim(at == SIZE_MAX ? text : span_cut(text, 0, at))};
        if (at != SIZE_MAX)
            text = span_from(text, at + separator.length);
        if (by_spaces)
            text = trim(text);
    }
    return true;
}

/* Cuts the text of a `has` or an `item`: at its third operand, or else at any of `usual`. */
static bool cut(struct scope *scope, const struct node *node, struct cursor *cursor,
                struct span text, const char *usual, struct list *list) {
    const struct node *given = node->first->next->next;
    struct span separator;
    scope->blamed = TABLE_ANY;
    if (!given)
        return list_cut(scope->scratch, without_brackets(text), usual, list, scope->diagnostic);
    return evaluate_text(scope, given, cursor, &separator) &&
           cut_at(scope, given, without_brackets(text), separator, list);
}

bool evaluate_has(struct scope *scope, const struct node *node, struct cursor *cursor,
                  bool *truth) {
    struct atom list;
    struct atom wanted;
    struct list items;
    if (!evaluate(scope, node->first, cursor, &list) ||
        !evaluate(scope, node->first->next, cursor, &wanted) ||
        !cut(scope, node, cursor, list.text, ";|,", &items))
        return false;
    *truth = !list.is_text && atoms_equal(scope->scratch, &list, &wanted);
    for (int i = 0; i < items.count && !*truth; i++) {
        struct item text = {.text = without_quotes(items.items[i].text)};
        struct atom item = atom_read(scope->scratch, text, '.');
        *truth = text.text.length != 0 && atoms_equal(scope->scratch, &item, &wanted);
    }
    return true;
}

/* A whole number of at least `least`. One past LIST_MAX stands for any larger. */
static bool count_of(struct scope *scope, const struct node *node, const struct atom *atom,
                     int least, int *count) {
    decimal number;
    if (!atom->is_number)
        return evaluate_refuse(scope, node, atom, "a number");
    bool exact = fraction_to_decimal(atom->number, ROUND_DOWN, &number);
    *count = (int)wide_max(wide_min(number / DECIMAL_ONE, LIST_MAX + 1), -1);
    if (*count > LIST_MAX || (exact && number % DECIMAL_ONE == 0 && *count >= least))
        return true;
    evaluate_fail(scope, node, "is ");
    diagnostic_add(scope->diagnostic, "%s, but must be a whole number%s", atom_quote(atom).text,
                   least > 0    ? " from 1"
                   : least == 0 ? " from 0"
                                : "");
    return false;
}

static bool find_no_item(struct scope *scope, const struct node *node, const struct atom *place,
                         int count) {
    evaluate_fail(scope, node, "finds no item ");
    diagnostic_add(scope->diagnostic, "%s in a list of %d; write default(item(...), 0)",
                   atom_quote(place).text, count);
    return evaluate_nothing(scope);
}

/* Where the comma is the decimal mark, it separates only a list that has nothing else. */
static const char *usual_separators(const struct atom *list) {
    return list->mark == ',' && (span_has(list->text, ';') || span_has(list->text, '|')) ? ";|"
                                                                                         : ";|,";
}

bool evaluate_item(struct scope *scope, const struct node *node, struct cursor *cursor,
                   struct atom *result) {
    struct atom place;
    int number = 0;
    if (!evaluate(scope, node->first->next, cursor, &place) ||
        !count_of(scope, node->first->next, &place, -1, &number))
        return false;
    struct cursor own = {.items = 1, .hits = 1};
    bool read = evaluate(scope, node->first, &own, result);
    if (own.items > 1 && (read || scope_catch(scope))) {
        own = (struct cursor){.item = number - 1, .items = own.items, .hits = 1};
        if (number < 1 || number > own.items)
            return find_no_item(scope, node, &place, own.items);
        return evaluate(scope, node->first, &own, result);
    }
    struct list items = {.count = 1};
    if (!read || (result->is_text &&
                  !cut(scope, node, cursor, result->text, usual_separators(result), &items)))
        return false;
    if (result->is_blank || (result->is_text && result->text.length == 0))
        items.count = 0;
    if (number < 1 || number > items.count)
        return find_no_item(scope, node, &place, items.count);
    if (result->is_text) {
        *result = atom_read(scope->scratch,
                            (struct item){.text = without_quotes(items.items[number - 1].text)},
                            result->mark);
        result->is_fleeting = true;
    }
    return true;
}

bool evaluate_chain(struct scope *scope, const struct node *node, struct cursor *cursor,
                    struct atom *result) {
    struct atom length;
    int count = 0;
    if (!evaluate(scope, node->first->next, cursor, &length) ||
        !count_of(scope, node->first->next, &length, 1, &count))
        return false;
    if (count > LIST_MAX)
        return list_refuse_size(scope, node);
    return evaluate_hits(scope, node, count, cursor) &&
           evaluate(scope, node->first, cursor, result);
}

static const struct chain *item_at(const struct value *value, int index) {
    return &value->items[value->count > 1 ? index : 0];
}

/* Sets how often each item comes, and returns the sum; or 0 with a diagnostic. */
static int count_repeats(struct scope *scope, const struct node *node, const struct value *items,
                         const struct value *counts, int length, int *times) {
    int total = 0;
    int64_t atoms = 0;
    for (int i = 0; i < length; i++) {
        if (!count_of(scope, node->first->next, item_at(counts, i)->hits, length == 1, &times[i]))
            return 0;
        total += times[i];
        atoms += (int64_t)times[i] * item_at(items, i)->count;
        if (total > LIST_MAX || atoms > LIST_ATOMS_MAX)
            return list_refuse_size(scope, node);
    }
    if (total == 0)
        evaluate_fail(scope, node, "is an empty list");
    return total;
}

/* Lists go item by item: repeat(10|20, 2|1) is 10|10|20. */
const struct value *list_repeat(struct scope *scope, const struct node *node) {
    const struct value *items = scope_work_out(scope, node->first);
    const struct value *counts = items ? scope_work_out(scope, node->first->next) : NULL;
    if (!counts)
        return NULL;
    if (counts->nothing) {
        struct value *value = value_new(scope->keep, 1);
        *value->items->hits = (struct atom){.nothing = value->nothing = counts->nothing};
        return value;
    }
    if (items->count > 1 && counts->count > 1 && items->count != counts->count) {
        evaluate_fail(scope, node, "has lists of two lengths; give one count each, or one for all");
        return NULL;
    }
    int length = (int)wide_max(items->count, counts->count);
    int *times = ARENA_NEW(scope->keep, int, length);
    int total = count_repeats(scope, node, items, counts, length, times);
    if (total == 0)
        return NULL;
    struct value *value = ARENA_ZERO(scope->keep, struct value, 1);
    value->items = ARENA_NEW(scope->keep, struct chain, total);
    for (int i = 0; i < length; i++)
        for (int time = 0; time < times[i]; time++)
            value->items[value->count++] = *item_at(items, i);
    value->nothing = items->nothing;
    value->of_targets = total > 1 && (items->of_targets || scope->sheets[TABLE_SKILL]);
    return value;
}
