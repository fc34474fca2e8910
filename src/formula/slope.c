/* A part of a formula that is monotone takes its extremes at the ends of the range. So its two end
 * values give both its direction and its sign, and only monotony itself needs rules. */
#include "formula/slope.h"

#include "formula/scope.h"

/* A variable is looked at anew wherever it is named, so the search is cut off. */
enum { NODES_MAX = 2000 };

enum form { CONSTANT, LINEAR, MONOTONE, ANY_FORM };

struct curve {
    enum form form;
    int direction; /* -1, 0 or 1 */
    int sign;      /* 1 if it is never below 0, -1 if never above, else 0 */
    bool has_zero; /* it may be 0 somewhere */
};

struct ends {
    struct scope *scopes[2];
    struct cursor cursor;
    int nodes;
};

static enum form wider(enum form a, enum form b) {
    return a > b ? a : b;
}

/* Of a sum, or of the least or greatest, of two parts that move in these directions. */
static enum form form_of_blend(enum form form, int first, int second) {
    return form > LINEAR && first * second < 0 ? ANY_FORM : form;
}

/* Of a * b, or with `inverse` -1 of a / b. */
static enum form form_of_product(struct curve a, struct curve b, int inverse) {
    if (b.form == CONSTANT || (a.form == CONSTANT && inverse > 0))
        return wider(a.form, b.form);
    if (inverse < 0 && b.has_zero)
        return ANY_FORM;
    if (a.form == CONSTANT || (inverse < 0 && wider(a.form, b.form) == LINEAR))
        return MONOTONE;
    bool sizes_agree = a.direction * a.sign * b.direction * b.sign * inverse >= 0;
    return a.sign != 0 && b.sign != 0 && sizes_agree ? MONOTONE : ANY_FORM;
}

static enum form form_of_power(struct curve base, struct curve exponent) {
    if (exponent.form == CONSTANT)
        return base.sign != 0 && (exponent.sign > 0 || !base.has_zero) ? MONOTONE : ANY_FORM;
    return base.form == CONSTANT && base.sign > 0 && !base.has_zero ? MONOTONE : ANY_FORM;
}

static enum form form_of_pair(enum operation operation, struct curve a, struct curve b) {
    enum form form = wider(a.form, b.form);
    if (form == CONSTANT || form == ANY_FORM)
        return form;
    switch (operation) {
    case OP_ADD:
    case OP_SUBTRACT:
        return form_of_blend(form, a.direction, operation == OP_ADD ? b.direction : -b.direction);
    case OP_MULTIPLY:
    case OP_DIVIDE:
        return form_of_product(a, b, operation == OP_MULTIPLY ? 1 : -1);
    case OP_POWER:
        return form_of_power(a, b);
    case OP_MIN:
    case OP_MAX:
        return form_of_blend(MONOTONE, a.direction, b.direction);
    default:
        return b.form == CONSTANT ? MONOTONE : ANY_FORM;
    }
}

static struct curve curve_of(struct ends *ends, const struct node *node);

static enum form form_of_numeric(struct ends *ends, const struct node *node) {
    struct curve curve = curve_of(ends, node->first);
    if (!node->first->next && curve.form != CONSTANT)
        return node->operation == OP_ABS && curve.sign == 0 ? ANY_FORM
                                                            : wider(curve.form, MONOTONE);
    for (const struct node *operand = node->first->next; operand; operand = operand->next) {
        struct curve other = curve_of(ends, operand);
        curve.form = form_of_pair(node->operation, curve, other);
        if (curve.direction == 0)
            curve.direction = other.direction;
    }
    return curve.form;
}

static enum form form_of_slot(struct ends *ends, int slot) {
    const struct program *program = ends->scopes[0]->program;
    if (!(program->slots[slot].depends & ON_LAST_AXIS))
        return CONSTANT;
    if (program->slots[slot].source == FROM_FORMULA)
        return curve_of(ends, program_formula(program, slot)->root).form;
    if (column_default_from(program->slots[slot].column) != COLUMN_NONE)
        return wider(LINEAR, form_of_slot(ends, program->slots[slot].fallback));
    return LINEAR;
}

/* `default`, `repeat` and `chain` pass their first operand on, unless it is empty or a count moves.
 */
static enum form form_of_part(struct ends *ends, const struct node *node) {
    const struct program *program = ends->scopes[0]->program;
    if (!(program->slots[program->slot_of_name[node->name]].depends & ON_LAST_AXIS))
        return CONSTANT;
    struct cursor alone = {.items = 1, .hits = 1};
    struct atom atom;
    bool passes = false;
    if (node->operation == OP_DEFAULT)
        passes = evaluate(ends->scopes[0], node->first, &ends->cursor, &atom) && atom.is_number &&
                 !atom.is_blank;
    else if (node->operation == OP_REPEAT || node->operation == OP_CHAIN)
        passes = evaluate(ends->scopes[0], node->first->next, &alone, &atom) && alone.picks == 0 &&
                 curve_of(ends, node->first->next).form == CONSTANT;
    return passes ? curve_of(ends, node->first).form : ANY_FORM;
}

static enum form form_of(struct ends *ends, const struct node *node) {
    if (node->operation == OP_NAME)
        return form_of_slot(ends, ends->scopes[0]->program->slot_of_name[node->name]);
    if (operation_is_part(node->operation))
        return form_of_part(ends, node);
    if (operation_is_numeric(node->operation))
        return form_of_numeric(ends, node);
    if (node->operation == OP_IF) {
        struct curve condition = curve_of(ends, node->first);
        struct atom atom;
        bool truth;
        if (condition.form != CONSTANT ||
            !evaluate(ends->scopes[0], node->first, &ends->cursor, &atom) ||
            !atom_truth(ends->scopes[0], node->first, &atom, &truth))
            return ANY_FORM;
        return curve_of(ends, truth ? node->first->next : node->first->next->next).form;
    }
    for (const struct node *operand = node->first; operand; operand = operand->next)
        if (curve_of(ends, operand).form != CONSTANT)
            return ANY_FORM;
    return CONSTANT;
}

static struct curve curve_of(struct ends *ends, const struct node *node) {
    struct curve curve = {.form = ++ends->nodes > NODES_MAX ? ANY_FORM : form_of(ends, node)};
    struct atom low;
    struct atom high;
    if (curve.form == ANY_FORM || !evaluate(ends->scopes[0], node, &ends->cursor, &low) ||
        !evaluate(ends->scopes[1], node, &ends->cursor, &high))
        return (struct curve){.form = ANY_FORM};
    if (!low.is_number || !high.is_number)
        return (struct curve){.form = curve.form == CONSTANT ? CONSTANT : ANY_FORM};
    int order = fraction_compare(high.number, low.number);
    int signs[] = {fraction_sign(low.number), fraction_sign(high.number)};
    curve.direction = (order > 0) - (order < 0);
    if (order == 0)
        curve.form = CONSTANT;
    curve.sign = signs[0] >= 0 && signs[1] >= 0 ? 1 : signs[0] <= 0 && signs[1] <= 0 ? -1 : 0;
    curve.has_zero = signs[0] * signs[1] <= 0;
    return curve;
}

enum slope slope_between(struct scope *low, struct scope *high, int slot) {
    const struct node *root = program_formula(low->program, slot)->root;
    if (!(low->program->slots[slot].depends & ON_LAST_AXIS))
        return SLOPE_FLAT;
    const struct value *value = scope_value(low, slot);
    enum slope slope = value ? SLOPE_FLAT : SLOPE_UNKNOWN;
    for (int i = 0; slope != SLOPE_UNKNOWN && i < value->count; i++) {
        for (int hit = 0; slope != SLOPE_UNKNOWN && hit < value->items[i].count; hit++) {
            struct ends ends = {
                {low, high}, {i, hit, value->count, value->items[i].count, false, 0}, 0};
            struct arena_mark mark = arena_mark(low->scratch);
            struct curve curve = curve_of(&ends, root);
            arena_release(low->scratch, mark);
            slope = slope_join(slope, curve.form == ANY_FORM ? SLOPE_UNKNOWN
                                      : curve.direction > 0  ? SLOPE_RISES
                                      : curve.direction < 0  ? SLOPE_FALLS
                                                             : SLOPE_FLAT);
        }
    }
    return slope;
}
