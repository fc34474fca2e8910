#include "formula/formulas.h"

#include "base/words.h"
#include "columns/number.h"
#include "formula/annotate.h"
#include "sheet/encoding.h"

#include <assert.h>

struct reader_of_names {
    struct arena *arena;
    struct request *request;
    struct formulas *formulas;
    int current;
};

bool formula_blame(const struct formula *formula, struct span place,
                   struct diagnostic *diagnostic) {
    struct diagnostic cause = *diagnostic;
    const char *text = formula->given.text;
    const char *option = formula->given.is_where ? "where" : "let";
    int character = 1;
    for (const char *at = text; place.length != 0 && at < place.bytes; at++)
        character += (*at & 0xc0) != 0x80;
    if (place.length == 0)
        fail(diagnostic, "--%s %s: at the end: %s", option, quote(span_of(text)).text, cause.text);
    else
        fail(diagnostic, "--%s %s: at character %d, %s: %s", option, quote(span_of(text)).text,
             character, quote(place).text, cause.text);
    return diagnostic_at(diagnostic, formula->given.file, formula->given.line);
}

static bool refuse(const struct formula *formula, const char *reason,
                   struct diagnostic *diagnostic) {
    fail(diagnostic, "--%s %s: %s", formula->given.is_where ? "where" : "let",
         quote(span_of(formula->given.text)).text, reason);
    return diagnostic_at(diagnostic, formula->given.file, formula->given.line);
}

bool column_has_name(struct arena *arena, enum column column, struct span key) {
    return column != COLUMN_NONE && span_equal(key, word_key(arena, span_of(column_name(column))));
}

static bool is_called(struct arena *arena, const struct formula *formula, struct span key) {
    return !formula->given.is_where &&
           (span_equal(formula->key, key) || column_has_name(arena, formula->column, key));
}

int formulas_find(struct arena *arena, const struct formulas *formulas, int before,
                  struct span key) {
    struct arena_mark mark = arena_mark(arena);
    int found = before - 1;
    while (found >= 0 && !is_called(arena, &formulas->items[found], key))
        found--;
    arena_release(arena, mark);
    return found;
}

int request_variable(struct arena *arena, const struct request *request, struct span key) {
    for (int i = 0; i < request->axis_count; i++)
        if (request->axes[i].column == COLUMN_NONE &&
            span_equal(key, word_key(arena, request->axes[i].label)))
            return i;
    return -1;
}

/* Takes NAME= off the front of `text`. */
static bool read_name(struct arena *arena, struct formula *formula, struct span *text,
                      struct diagnostic *diagnostic) {
    bool has_sign = span_has(*text, '=');
    const struct node *name = syntax_parse_name(arena, take_until(text, '='));
    if (!has_sign || !name)
        return refuse(formula, "write NAME=FORMULA, as in damage=attack*power", diagnostic);
    formula->name = name->text;
    formula->key = word_key(arena, name->text);
    formula->column = column_find_typed(formula->key);
    if (name->table != TABLE_ANY && formula->column == COLUMN_NONE)
        return refuse(formula, "a variable belongs to no table; leave its prefix out", diagnostic);
    if (formula->column == COLUMN_KIND ||
        (formula->column >= COLUMN_KIT && formula->column != COLUMN_NONE))
        return refuse(formula, "no formula gives kind, kit, plan or answer; use a setting or --map",
                      diagnostic);
    return true;
}

static bool names(struct arena *arena, const struct node *node, const struct formula *formula) {
    if (node->operation == OP_NAME)
        return is_called(arena, formula, word_key(arena, node->text));
    for (node = node->first; node; node = node->next)
        if (names(arena, node, formula))
            return true;
    return false;
}

static bool parse(struct arena *arena, const struct table_request *tables, struct formula *formula,
                  struct diagnostic *diagnostic) {
    struct span text = span_of(formula->given.text);
    if (text.length > FORMULA_BYTES_MAX) {
        fail(diagnostic, "it is past the limit of %d bytes; split it up with variables",
             FORMULA_BYTES_MAX);
        return refuse(formula, arena_string(arena, span_of(diagnostic->text)), diagnostic);
    }
    if (encoding_valid_utf8(text) != text.length)
        return refuse(formula, "it is not UTF-8", diagnostic);
    if (!formula->given.is_where && !read_name(arena, formula, &text, diagnostic))
        return false;
    struct span place;
    formula->root = syntax_parse(arena, tables, text, &place, diagnostic);
    if (!formula->root || !annotate(formula->root, &place, diagnostic))
        return formula_blame(formula, place, diagnostic);
    formula->names_itself = names(arena, formula->root, formula);
    return true;
}

/* The command line wins over a config file. So its new value for a variable stands where
 * the file's did, before the formulas that use it. */
static void add(struct arena *arena, struct formulas *formulas, const struct formula *formula) {
    int old = -1;
    if (!formula->given.is_where && !formula->given.file && !formula->names_itself &&
        formula->column == COLUMN_NONE)
        old = formulas_find(arena, formulas, formulas->count, formula->key);
    bool replaces = old >= 0 && formulas->items[old].given.file;
    formulas->items[replaces ? old : formulas->count++] = *formula;
}

/* Whether the name is given on the command line, which then counts as used. */
static bool use_given(const struct reader_of_names *reader, struct span key) {
    struct formulas *formulas = reader->formulas;
    int let = formulas_find(reader->arena, formulas, reader->current, key);
    int variable = request_variable(reader->arena, reader->request, key);
    enum column column = column_find_typed(key);
    bool is_set =
        column_has_name(reader->arena, column, key) && request_gives(reader->request, column);
    if (let >= 0)
        formulas->items[let].is_used = true;
    if (variable >= 0)
        formulas->uses_axis[variable] = true;
    return let >= 0 || variable >= 0 || is_set;
}

/* Whether an operand of `parent` must be a number. `wanted` says so of the parent's own value. */
static bool is_numeric(const struct node *parent, const struct node *operand, bool wanted) {
    if (parent->operation == OP_IF)
        return wanted && operand != parent->first;
    if (parent->operation == OP_LOOKUP)
        return wanted && operand == parent->first;
    if (parent->operation == OP_DEFAULT)
        return wanted;
    if (parent->operation == OP_REPEAT || parent->operation == OP_CHAIN)
        return wanted || operand != parent->first;
    if (parent->operation < OP_LESS || parent->operation > OP_UNEQUAL)
        return operation_is_numeric(parent->operation);
    enum operation other = (operand == parent->first ? operand->next : parent->first)->operation;
    return parent->operation < OP_EQUAL ? other != OP_TEXT
                                        : other == OP_NUMBER || operation_is_numeric(other);
}

static unsigned roles_of(const struct node *name) {
    static const unsigned roles[] = {[TABLE_SKILL] = 1U << ROLE_SKILLS,
                                     [TABLE_KIT] = 1U << ROLE_KITS,
                                     [TABLE_ENEMY_SKILL] = 1U << ROLE_ENEMY_SKILLS,
                                     [TABLE_ROW] = ROLES_INPUT,
                                     [TABLE_ANY] = ROLES_ALL};
    return name->further >= 0 ? 1U << further_role(name->further) : roles[name->table];
}

/* cell(kit, "base_" & stat) may read any header that starts so. */
static void use_computed_header(const struct reader_of_names *reader, const struct node *cell) {
    assert(cell->first && cell->first->next); /* a table and a header */
    const struct node *first = cell->first->next;
    const struct node *last = first->operation == OP_JOIN ? first->first->next : first;
    while (first->operation == OP_JOIN)
        first = first->first;
    struct span start = first->operation == OP_TEXT ? first->text : span_of("");
    struct span end = last->operation == OP_TEXT ? last->text : span_of("");
    struct table_request *tables = &reader->request->tables;
    reader->formulas->computes_headers = true;
    if (first == last && start.length != 0)
        table_request_use(tables, reader->arena, roles_of(cell->first), start, false);
    else if (start.length + end.length != 0)
        table_request_use_like(tables, reader->arena, roles_of(cell->first), start, end);
}

static void read_names(const struct reader_of_names *reader, struct node *node, bool as_number) {
    struct table_request *tables = &reader->request->tables;
    for (struct node *operand = node->first; operand; operand = operand->next)
        read_names(reader, operand, is_numeric(node, operand, as_number));
    if (node->operation >= OP_NAME)
        node->name = reader->formulas->name_count++;
    if (node->operation == OP_CELL)
        use_computed_header(reader, node);
    if (node->operation == OP_FIELD)
        table_request_use(
            tables, reader->arena, roles_of(node),
            further_header(reader->arena, &tables->further[node->further], node->text), as_number);
    if (node->operation != OP_NAME ||
        (node->table == TABLE_ANY && use_given(reader, word_key(reader->arena, node->text))))
        return;
    /* The search for the header row must not take each TRUE in the data for a header. */
    if (!syntax_is_truth(node))
        table_request_use(tables, reader->arena, roles_of(node), node->text, as_number);
}

static bool is_unused(struct span name, const char *option, bool numeric,
                      struct diagnostic *diagnostic) {
    struct nearest nearest = {.typed = name};
    for (enum column column = 0; column < COLUMN_KIT; column++)
        if (!numeric || column_is_numeric(column))
            nearest_try(&nearest, column_name(column));
    return fail(diagnostic, "%s: %s is not a %scolumn, and no %sformula uses it%s%s%s", option,
                quote(name).text, numeric ? "numeric " : "", numeric ? "" : "later ",
                nearest.word ? "; did you mean " : "",
                nearest.word ? nearest.word : "; name one such as hp or damage",
                nearest.word ? "?" : "");
}

/* Whether the axis may be over a cell, which only the tables can tell. */
static bool may_be_cell(struct arena *arena, const struct request *request,
                        const struct axis *axis) {
    struct span name = axis->name;
    if (request->parsed->computes_headers || syntax_take_prefix(&name) != TABLE_ANY ||
        further_take_prefix(&request->tables, &name) >= 0)
        return true;
    struct span key = word_key(arena, span_starts(name, "[") ? without_brackets(name) : name);
    for (const struct header_name *used = request->tables.used; used; used = used->next)
        if (span_equal(key, word_key(arena, used->name)))
            return true;
    return false;
}

static bool check_variables(struct arena *arena, const struct request *request,
                            const struct formulas *formulas, struct diagnostic *diagnostic) {
    for (int i = 0; i < request->axis_count; i++)
        if (request->axes[i].column == COLUMN_NONE && !formulas->uses_axis[i] &&
            !may_be_cell(arena, request, &request->axes[i]))
            return is_unused(request->axes[i].name, "--vary", true, diagnostic);
    for (int i = 0; i < formulas->count; i++) {
        const struct formula *formula = &formulas->items[i];
        if (!formula->given.is_where && formula->column == COLUMN_NONE && !formula->is_used) {
            is_unused(formula->name, "--let", false, diagnostic);
            return diagnostic_at(diagnostic, formula->given.file, formula->given.line);
        }
    }
    return true;
}

static void add_relays(struct arena *arena, struct formulas *formulas) {
    for (int i = 0; i < AXES_MAX; i++) {
        struct node *root = syntax_parse_name(arena, span_of("cell"));
        root->name = formulas->name_count++;
        formulas->items[formulas->count + i] =
            (struct formula){.column = COLUMN_NONE, .root = root, .names_itself = true};
    }
}

bool formulas_parse(struct arena *arena, struct request *request, struct diagnostic *diagnostic) {
    struct formulas *formulas = ARENA_ZERO(arena, struct formulas, 1);
    formulas->items = ARENA_NEW(arena, struct formula, request->formula_count + AXES_MAX);
    request->parsed = formulas;
    for (int i = 0; i < request->formula_count; i++) {
        struct formula formula = {.given = request->formulas[i], .column = COLUMN_NONE};
        if (!parse(arena, &request->tables, &formula, diagnostic))
            return false;
        add(arena, formulas, &formula);
        if (formula.column != COLUMN_NONE && !formula.given.file && !formula.names_itself)
            request_drop_configured(request, formula.column);
    }
    struct reader_of_names reader = {arena, request, formulas, 0};
    for (; reader.current < formulas->count; reader.current++) {
        const struct formula *formula = &formulas->items[reader.current];
        request->formulas[reader.current] = formula->given;
        read_names(&reader, formula->root,
                   formula->column != COLUMN_NONE && column_is_numeric(formula->column));
        if (formula->column != COLUMN_NONE)
            request->tables.computed[formula->column] = true;
        if (formulas->name_count > NAMES_MAX)
            return fail(diagnostic, "the formulas are past the limit of %d names", NAMES_MAX);
    }
    request->formula_count = formulas->count;
    add_relays(arena, formulas);
    return check_variables(arena, request, formulas, diagnostic);
}
