/* One formula, from its text to a tree. */
#ifndef GCSOLVE_FORMULA_SYNTAX_H
#define GCSOLVE_FORMULA_SYNTAX_H

#include "base/diagnostic.h"
#include "formula/fraction.h"
#include "request/request.h"

enum { FORMULA_BYTES_MAX = 4000, NESTING_MAX = 100 };

enum operation {
    OP_ADD = ADD,
    OP_SUBTRACT = SUBTRACT,
    OP_MULTIPLY = MULTIPLY,
    OP_DIVIDE = DIVIDE,
    OP_POWER,
    OP_MIN,
    OP_MAX,
    OP_ABS,
    OP_FLOOR,
    OP_CEIL,
    OP_ROUND,
    OP_LESS,
    OP_AT_MOST,
    OP_GREATER,
    OP_AT_LEAST,
    OP_EQUAL,
    OP_UNEQUAL,
    OP_HAS,
    OP_IF,
    OP_AND,
    OP_OR,
    OP_NOT,
    OP_NUMBER,
    OP_TEXT,
    OP_NAME,
    OP_FIELD, /* a cell of the row that a lookup has found */
    OP_TABLE, /* what `cell` starts with */
    OP_LOOKUP,
    OP_CELL,
    OP_DEFAULT,
    OP_JOIN,
    OP_NUMBER_IN,
    OP_ITEM,
    OP_CONTAINS,
    OP_REPEAT,
    OP_CHAIN,
};

/* Whether the operands must be numbers. */
static inline bool operation_is_numeric(enum operation operation) {
    return operation <= OP_ROUND;
}

/* Whether its value is kept like a variable's, and so is worked out once for what it depends on. */
static inline bool operation_is_part(enum operation operation) {
    return operation >= OP_LOOKUP;
}

/* How a cell that holds a list is taken: item by item, as one text, or as one text unless it lists
 * words. */
enum view { BY_ITEM, AS_WHOLE, BY_WORD };

/* Whose cell a name is. */
enum table { TABLE_SKILL, TABLE_KIT, TABLE_ENEMY_SKILL, TABLE_ROW, TABLE_ANY };
enum { TABLE_COUNT = TABLE_ANY };

/* "skill", "kit", "enemy_skill" and "enemy". */
extern const char *const table_prefixes[TABLE_COUNT];

static inline bool table_has_skills(enum table table) {
    return table == TABLE_SKILL || table == TABLE_ENEMY_SKILL;
}

struct node {
    enum operation operation;
    struct node *first, *next; /* its first operand, and the one after itself; -x is 0 - x */
    struct span source;        /* its stretch of the formula */
    struct fraction number;    /* of OP_NUMBER */
    struct span text;          /* of a text or a name, without quotes, brackets or prefix */
    enum table table;          /* of OP_NAME and OP_TABLE */
    int further;               /* the --table of OP_FIELD, OP_TABLE or OP_LOOKUP; else -1 */
    unsigned open;             /* the --tables, as bits, whose row a lookup around it must give */
    enum view view;
    int name; /* of a name or a part: its number among all those of a run */
};

/* `text` is at most FORMULA_BYTES_MAX long. On failure, the diagnostic's text says what is wrong,
 * and `place` is the part of `text` at fault. */
struct node *syntax_parse(struct arena *arena, const struct table_request *tables, struct span text,
                          struct span *place, struct diagnostic *diagnostic);

/* The name that is all of `text`, or NULL. */
struct node *syntax_parse_name(struct arena *arena, struct span text);

/* Takes a prefix such as "skill." off the front of `text`. TABLE_ANY if none is there. */
enum table syntax_take_prefix(struct span *text);

/* TRUE or FALSE, which a header or a variable of that name outranks. */
bool syntax_is_truth(const struct node *name);

/* Whether a header can be written without brackets. */
bool syntax_is_plain_name(struct span name);

#endif
