#include "formula/annotate.h"

#include <assert.h>

/* A function that hands an operand on takes it as it is taken itself. */
static void set_view(struct node *node, enum view view) {
    assert(node); /* the parser has counted each function's operands */
    node->view = view;
    if (node->operation == OP_LOOKUP || node->operation == OP_DEFAULT)
        set_view(node->first, view);
    if (node->operation == OP_DEFAULT)
        set_view(node->first->next, view);
    if (node->operation == OP_IF && view == AS_WHOLE) {
        set_view(node->first->next, view);
        set_view(node->first->next->next, view);
    }
}

static void set_operand_views(struct node *node) {
    enum operation operation = node->operation;
    if (operation == OP_HAS || operation == OP_NUMBER_IN || operation == OP_ITEM ||
        operation == OP_CONTAINS)
        set_view(node->first, AS_WHOLE);
    for (int side = 0; side < 2 && operation >= OP_LESS && operation <= OP_UNEQUAL; side++) {
        const struct node *other = side_of(node, !side);
        if (other->operation == OP_TEXT && side_of(node, side)->operation != OP_IF)
            set_view(side_of(node, side), span_has(other->text, '|') ? AS_WHOLE : BY_WORD);
    }
}

/* The table is on one side of each equality. An outer lookup's may be too, so the result decides,
 * and then the left side. */
static bool choose_table(struct node *lookup, struct span *place, struct diagnostic *diagnostic) {
    assert(lookup->first && lookup->first->next); /* a result and at least one test */
    unsigned tables = ~0U;
    for (const struct node *test = lookup->first->next; test; test = test->next) {
        *place = test->source;
        if (test->operation != OP_EQUAL)
            return fail(diagnostic, "a lookup takes only equalities, as in items.id = skill.item");
        tables &= test->first->open ^ test->first->next->open;
        if (tables == 0)
            return fail(diagnostic,
                        "one side must be a cell of the lookup's table, as in items.id = "
                        "skill.item; give that table with --table items=FILE");
    }
    if (tables & lookup->first->open)
        tables &= lookup->first->open;
    if (tables & lookup->first->next->first->open)
        tables &= lookup->first->next->first->open;
    lookup->further = __builtin_ctz(tables);
    lookup->open &= ~(1U << lookup->further);
    for (const struct node *test = lookup->first->next; test; test = test->next)
        set_view(side_of(test, key_side(lookup, test)), AS_WHOLE);
    return true;
}

static bool annotate_node(struct node *node, struct span *place, struct diagnostic *diagnostic) {
    if (node->further >= 0)
        node->open = 1U << node->further;
    for (struct node *operand = node->first; operand; operand = operand->next) {
        if (!annotate_node(operand, place, diagnostic))
            return false;
        node->open |= operand->open;
    }
    set_operand_views(node);
    *place = node->source;
    if (node->operation == OP_REPEAT && node->open)
        return fail(
            diagnostic,
            "a cell of a --table needs a lookup within repeat, as in repeat(lookup(...), n)");
    return node->operation != OP_LOOKUP || choose_table(node, place, diagnostic);
}

bool annotate(struct node *root, struct span *place, struct diagnostic *diagnostic) {
    if (!annotate_node(root, place, diagnostic))
        return false;
    if (!root->open)
        return true;
    const struct node *node = root;
    int further = __builtin_ctz(root->open);
    while (node->first)
        for (node = node->first; !(node->open >> further & 1);)
            node = node->next;
    *place = node->source;
    return fail(diagnostic,
                "which row of its table is meant? Write lookup(table.result, table.key = value)");
}
