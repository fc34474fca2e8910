/* Recursive descent. From the loosest: comparisons, &, + and -, * and /, a sign, ^. */
#include "formula/syntax.h"

#include "base/words.h"

const char *const table_prefixes[TABLE_COUNT] = {"skill", "kit", "enemy_skill", "enemy"};

enum level { COMPARISON, JOINING, SUM, PRODUCT, SIGNED };

/* A longer sign comes before any that it starts with. */
static const struct {
    const char *sign;
    enum level level;
    enum operation operation;
} operators[] = {
    {"<>", COMPARISON, OP_UNEQUAL},  {"<=", COMPARISON, OP_AT_MOST},
    {">=", COMPARISON, OP_AT_LEAST}, {"<", COMPARISON, OP_LESS},
    {">", COMPARISON, OP_GREATER},   {"=", COMPARISON, OP_EQUAL},
    {"&", JOINING, OP_JOIN},         {"+", SUM, OP_ADD},
    {"-", SUM, OP_SUBTRACT},         {"*", PRODUCT, OP_MULTIPLY},
    {"/", PRODUCT, OP_DIVIDE},
};

static const struct function {
    const char *name, *usage;
    enum operation operation;
    int least, most;
} functions[] = {
    {"min", "a, b, ...", OP_MIN, 2, INT32_MAX},
    {"max", "a, b, ...", OP_MAX, 2, INT32_MAX},
    {"abs", "x", OP_ABS, 1, 1},
    {"floor", "x", OP_FLOOR, 1, 1},
    {"ceil", "x", OP_CEIL, 1, 1},
    {"round", "x) or round(x, places", OP_ROUND, 1, 2},
    {"if", "condition, then, else", OP_IF, 3, 3},
    {"and", "a, b, ...", OP_AND, 1, INT32_MAX},
    {"or", "a, b, ...", OP_OR, 1, INT32_MAX},
    {"not", "a", OP_NOT, 1, 1},
    {"has", "list, item) or has(list, item, separator", OP_HAS, 2, 3},
    {"lookup", "table.result, table.key = value, ...", OP_LOOKUP, 2, INT32_MAX},
    {"cell", "table, header", OP_CELL, 2, 2},
    {"default", "x, fallback", OP_DEFAULT, 2, 2},
    {"number", "text) or number(text, label", OP_NUMBER_IN, 1, 2},
    {"item", "list, n) or item(list, n, separator", OP_ITEM, 2, 3},
    {"contains", "text, part", OP_CONTAINS, 2, 2},
    {"repeat", "x, n", OP_REPEAT, 2, 2},
    {"chain", "x, n", OP_CHAIN, 2, 2},
};

/* How other languages write things. */
static const struct {
    const char *start, *advice;
} habits[] = {
    {"==", "write = to compare"},
    {"!=", "write <> for \"is not\""},
    {"&&", "write and(a, b)"},
    {"and ", "write and(a, b)"},
    {"|", "write or(a, b)"},
    {"or ", "write or(a, b)"},
    {"!", "write not(a)"},
    {"?", "write if(condition, then, else)"},
    {"**", "write ^ for a power"},
    {"'", "put text in double quotes"},
    {"“", "put text in straight double quotes"},
    {";", "put commas between a function's values"},
    {",", "write a decimal with a point, as in 1.5, and no thousands marks"},
    {"%", "% can only follow a number; divide by 100"},
};

struct parser {
    struct arena *arena;
    const struct table_request *tables;
    struct span rest; /* starts with no white space */
    const char *end;  /* of the last token */
    int nesting;
    struct span *place;
    struct diagnostic *diagnostic;
};

static void advance(struct parser *parser, size_t length) {
    parser->end = parser->rest.bytes + length;
    struct span rest = trim((struct span){parser->end, parser->rest.length - length});
    parser->rest = rest.length ? rest : (struct span){parser->end, 0};
}

static bool take(struct parser *parser, const char *sign) {
    bool found = span_starts(parser->rest, sign);
    if (found)
        advance(parser, strlen(sign));
    return found;
}

/* Both return NULL. The first is for a diagnostic that is already worded. */
static struct node *blame(const struct parser *parser, struct span place) {
    *parser->place = place;
    return NULL;
}

static struct node *expected(const struct parser *parser, const char *what) {
    fail(parser->diagnostic, "%s is due", what);
    for (size_t i = 0; i < sizeof habits / sizeof *habits; i++) {
        if (same_word(span_of(habits[i].start),
                      span_cut(parser->rest, 0,
                               (size_t)wide_min(parser->rest.length, strlen(habits[i].start))))) {
            fail(parser->diagnostic, "%s", habits[i].advice);
            break;
        }
    }
    return blame(parser, parser->rest);
}

/* A node that runs from `start` to the last token. */
static struct node *new_node(const struct parser *parser, enum operation operation,
                             const char *start, struct node *first) {
    struct node node = {.operation = operation,
                        .first = first,
                        .source = {start, (size_t)(parser->end - start)},
                        .number = fraction_whole(0),
                        .further = -1};
    return ARENA_COPY(parser->arena, struct node, &node, 1);
}

static struct node *join(const struct parser *parser, enum operation operation, const char *start,
                         struct node *left, struct node *right) {
    left->next = right;
    return right ? new_node(parser, operation, start, left) : NULL;
}

/* The length of the name that `text` starts with. Any letter of any script is part of one. */
static size_t name_length(struct span text) {
    size_t at = 0;
    for (; at < text.length && !span_starts(span_from(text, at), "“"); at++) {
        char byte = text.bytes[at];
        if (!is_letter(byte) && byte != '_' && (unsigned char)byte < 0x80 &&
            (at == 0 || (!is_digit(byte) && byte != '.')))
            break;
    }
    return trim(span_cut(text, 0, at)).length;
}

/* The table that `text` starts by naming, as in kit.attack. */
static enum table table_named(struct span text) {
    size_t dot = span_find(text, '.');
    enum table table = 0;
    while (table < TABLE_ANY && !(dot < text.length && same_word(span_cut(text, 0, dot),
                                                                 span_of(table_prefixes[table]))))
        table++;
    return table;
}

enum table syntax_take_prefix(struct span *text) {
    enum table table = table_named(*text);
    if (table != TABLE_ANY)
        take_until(text, '.');
    return table;
}

bool syntax_is_truth(const struct node *name) {
    return is_among(name->source, "true false");
}

bool syntax_is_plain_name(struct span name) {
    return name.length != 0 && name_length(name) == name.length && table_named(name) == TABLE_ANY;
}

/* The offset of the ] that closes the [ at the start, or the length. A header may hold pairs. */
static size_t closing_bracket(struct span text) {
    size_t at = 1;
    for (int open = 1; at < text.length; at++) {
        open += (text.bytes[at] == '[') - (text.bytes[at] == ']');
        if (open == 0)
            break;
    }
    return at;
}

static struct node *parse_name(struct parser *parser) {
    const char *start = parser->rest.bytes;
    struct span rest = parser->rest;
    enum table table = syntax_take_prefix(&rest);
    int further = table == TABLE_ANY ? further_take_prefix(parser->tables, &rest) : -1;
    bool prefixed = rest.length < parser->rest.length;
    if (prefixed)
        advance(parser, parser->rest.length - rest.length);
    rest = parser->rest;
    bool bracketed = span_starts(rest, "[");
    size_t length = bracketed ? closing_bracket(rest) + 1 : name_length(rest);
    if (length > rest.length) {
        fail(parser->diagnostic, "this [ is never closed");
        return blame(parser, rest);
    }
    struct span name = trim(span_cut(rest, bracketed, length - bracketed));
    if (name.length == 0)
        return expected(parser, prefixed ? "a name" : "a number, a name or (");
    advance(parser, length);
    struct node *node = new_node(parser, further < 0 ? OP_NAME : OP_FIELD, start, NULL);
    node->further = further;
    node->text = name;
    node->table = table;
    return node;
}

/* A quote within the text is written twice. */
static struct node *parse_text(struct parser *parser) {
    struct span rest = parser->rest;
    char *text = ARENA_NEW(parser->arena, char, rest.length);
    size_t length = 0;
    for (size_t at = 1; at < rest.length; at++) {
        if (rest.bytes[at] == '"' && !span_starts(span_from(rest, ++at), "\"")) {
            advance(parser, at);
            struct node *node = new_node(parser, OP_TEXT, rest.bytes, NULL);
            node->text = (struct span){text, length};
            return node;
        }
        text[length++] = rest.bytes[at];
    }
    fail(parser->diagnostic, "this quote is never closed");
    return blame(parser, rest);
}

/* The length of the 2d6 that `text` starts with, or 0. */
static size_t dice_length(struct span text) {
    size_t sign = 0;
    while (sign < text.length && is_digit(text.bytes[sign]))
        sign++;
    struct span sides = span_from(text, sign);
    sides.length = name_length(sides);
    for (size_t at = 1; at < sides.length; at++)
        if (!is_digit(sides.bytes[at]))
            return 0;
    return sign > 0 && sides.length > 1 && (text.bytes[sign] | 0x20) == 'd' ? sign + sides.length
                                                                            : 0;
}

static struct node *parse_dice(struct parser *parser) {
    const char *start = parser->rest.bytes;
    advance(parser, dice_length(parser->rest));
    struct node *node = new_node(parser, OP_TEXT, start, NULL);
    node->text = node->source;
    return node;
}

static struct node *parse_number(struct parser *parser) {
    struct span start = parser->rest;
    struct span rest = start;
    struct fraction number;
    bool fits = fraction_take(parser->arena, &rest, ".", &number);
    struct span figures = span_cut(start, 0, start.length - rest.length);
    if (span_is(figures, ".") || span_has(span_from(figures, span_find(figures, '.') + 1), '.') ||
        (fits && name_length(rest) != 0 && trim(rest).bytes == rest.bytes)) {
        fail(parser->diagnostic,
             "this is not a number; write one such as 12.5 or 25%%, with no unit, "
             "and a header that starts with a digit in [ ]");
        return blame(parser, start);
    }
    advance(parser, figures.length);
    if (!fits || (take(parser, "%") &&
                  !fraction_apply(parser->arena, DIVIDE, number, fraction_whole(100), &number))) {
        fail(parser->diagnostic, "the number is past the limit of %d digits", FRACTION_DIGITS_MAX);
        return blame(parser, start);
    }
    struct node *node = new_node(parser, OP_NUMBER, start.bytes, NULL);
    node->number = number;
    return node;
}

static const struct function *find_function(const struct parser *parser, struct span name) {
    struct nearest nearest = {.typed = name};
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++) {
        if (same_word(name, span_of(functions[i].name)))
            return &functions[i];
        nearest_try(&nearest, functions[i].name);
    }
    if (nearest.word)
        fail(parser->diagnostic, "%s is not a function; did you mean %s?", quote(name).text,
             nearest.word);
    else
        fail(parser->diagnostic,
             "%s is not a function; they are min, max, abs, floor, ceil, round, if, and, or, not, "
             "has, lookup, cell, default, number, item, contains, repeat and chain, and a header "
             "with a ( goes in [ ]",
             quote(name).text);
    blame(parser, name);
    return NULL;
}

static struct node *parse_level(struct parser *parser, enum level level);

/* Makes the first operand of `cell` the table that it names. */
static bool name_table(const struct parser *parser, struct node *node) {
    node->further = further_named(parser->tables, node->source);
    node->table = 0;
    while (node->table < TABLE_ANY &&
           !same_word(node->source, span_of(table_prefixes[node->table])))
        node->table++;
    node->operation = OP_TABLE;
    return node->further >= 0 || node->table != TABLE_ANY ||
           fail(parser->diagnostic,
                "this is no table; write skill, kit, enemy or the name of a --table");
}

/* What follows the ( after a name. */
static struct node *parse_call(struct parser *parser, struct span name) {
    const struct function *function = find_function(parser, name);
    if (!function)
        return NULL;
    struct node *first = NULL;
    int count = 0;
    for (struct node **end = &first; count == 0 || take(parser, ","); end = &(*end)->next) {
        *end = parse_level(parser, COMPARISON);
        if (!*end)
            return NULL;
        count++;
    }
    if (!take(parser, ")"))
        return expected(parser, "a comma or )");
    if (function->operation == OP_CELL && count == 2 && !name_table(parser, first))
        return blame(parser, first->source);
    if (count >= function->least && count <= function->most)
        return new_node(parser, function->operation, name.bytes, first);
    fail(parser->diagnostic, "write %s(%s)", function->name, function->usage);
    return blame(parser, name);
}

static struct node *parse_operand(struct parser *parser) {
    struct span rest = parser->rest;
    if (take(parser, "(")) {
        struct node *inner = parse_level(parser, COMPARISON);
        return !inner || take(parser, ")") ? inner : expected(parser, "an operator or )");
    }
    if (span_starts(rest, "\""))
        return parse_text(parser);
    if (dice_length(rest) != 0)
        return parse_dice(parser);
    if (rest.length != 0 && (is_digit(rest.bytes[0]) || rest.bytes[0] == '.'))
        return parse_number(parser);
    struct node *name = parse_name(parser);
    return name && take(parser, "(") ? parse_call(parser, name->source) : name;
}

/* -2^2 is -(2^2), 2^-2 is allowed, and 2^3^2 is 2^(3^2). */
static struct node *parse_signed(struct parser *parser) {
    const char *start = parser->rest.bytes;
    if (take(parser, "-") || take(parser, "+")) {
        struct node *zero = new_node(parser, OP_NUMBER, start, NULL);
        return join(parser, *start == '-' ? OP_SUBTRACT : OP_ADD, start, zero,
                    parse_level(parser, SIGNED));
    }
    struct node *base = parse_operand(parser);
    return base && take(parser, "^")
               ? join(parser, OP_POWER, start, base, parse_level(parser, SIGNED))
               : base;
}

static bool take_operator(struct parser *parser, enum level level, enum operation *operation) {
    if (span_starts(parser->rest, "==") || span_starts(parser->rest, "**") ||
        span_starts(parser->rest, "&&"))
        return false;
    for (size_t i = 0; i < sizeof operators / sizeof *operators; i++) {
        *operation = operators[i].operation;
        if (operators[i].level == level && take(parser, operators[i].sign))
            return true;
    }
    return false;
}

static struct node *parse_level(struct parser *parser, enum level level) {
    const char *start = parser->rest.bytes;
    if (level == SIGNED) {
        if (parser->nesting++ > NESTING_MAX) {
            fail(parser->diagnostic, "it is past the limit of %d levels of nesting", NESTING_MAX);
            return blame(parser, parser->rest);
        }
        struct node *node = parse_signed(parser);
        parser->nesting--;
        return node;
    }
    struct node *left = parse_level(parser, level + 1);
    enum operation operation;
    for (int count = 0; left && take_operator(parser, level, &operation); count++) {
        if (level == COMPARISON && count > 0) {
            fail(parser->diagnostic, "comparisons do not chain; write and(a < b, b < c)");
            return blame(parser, parser->rest);
        }
        left = join(parser, operation, start, left, parse_level(parser, level + 1));
    }
    return left;
}

struct node *syntax_parse(struct arena *arena, const struct table_request *tables, struct span text,
                          struct span *place, struct diagnostic *diagnostic) {
    struct parser parser = {
        .arena = arena, .tables = tables, .rest = text, .place = place, .diagnostic = diagnostic};
    advance(&parser, 0);
    struct node *root = parse_level(&parser, COMPARISON);
    if (!root || parser.rest.length == 0)
        return root;
    return expected(&parser, name_length(parser.rest) == 0
                                 ? "an operator or the end"
                                 : "an operator, or _ for a space within a name,");
}

struct node *syntax_parse_name(struct arena *arena, struct span text) {
    struct span place;
    struct diagnostic ignored;
    static const struct table_request no_tables;
    struct node *node = syntax_parse(arena, &no_tables, text, &place, &ignored);
    return node && node->operation == OP_NAME ? node : NULL;
}
