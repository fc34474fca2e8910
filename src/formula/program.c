#include "formula/program.h"

#include "base/words.h"
#include "formula/lookup.h"
#include "formula/varied.h"

#include <assert.h>

/* ---- Which cell of which table a name means ---- */

enum finding { NAME_FOUND, NAME_ABSENT, NAME_AMBIGUOUS };

static bool is_bound(const struct sheet *sheet, enum column column) {
    return sheet && sheet->binding.places[column].count > 0;
}

/* A column such as `pool` stands on any row of a skill table, but is the kit's. */
static bool is_kit_wide(const struct program *program, enum column column) {
    return program->sheets[TABLE_SKILL] && column != COLUMN_NONE && column_is_kit_wide(column);
}

static enum table table_of(const struct program *program, enum column column) {
    if (is_kit_wide(program, column) ||
        (column_is_of_player(column) && is_bound(program->sheets[TABLE_KIT], column)))
        return TABLE_KIT;
    if (is_of_each_enemy_skill(program, column) &&
        (is_bound(program->sheets[TABLE_ENEMY_SKILL], column) ||
         !is_bound(program->sheets[TABLE_ROW], column)))
        return TABLE_ENEMY_SKILL;
    return is_of_each_skill(program, column) ? TABLE_SKILL : TABLE_ROW;
}

static const char *option_of(enum table table) {
    if (table == TABLE_ENEMY_SKILL)
        return role_option(ROLE_ENEMY_SKILLS);
    return role_option(table == TABLE_KIT ? ROLE_KITS : ROLE_SKILLS);
}

/* Whether a table gives the column; `slot` is set either way. */
static bool find_column(const struct program *program, enum column column, struct slot *slot) {
    enum table table = table_of(program, column);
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
    /* Where rows have their own kinds, an empty `enemy.mana` must not take a duel's default. */
    if (column != COLUMN_NONE &&
        program->sheets[table]->binding.meanings[cell].optional == column &&
        column_specs[column].rule == RULE_ENEMY && column_find_typed(key) != column)
        column = COLUMN_NONE;
    struct slot slot = {FROM_HEADER, table, cell, column, .depends = 1U << table};
    if (program->sheets[table]->binding.meanings[cell].unit != UNIT_NONE && column != COLUMN_NONE &&
        column_find_typed(key) == column && table != TABLE_KIT)
        slot = (struct slot){FROM_COLUMN, table, .column = column, .depends = 1U << table};
    if (table == TABLE_SKILL && is_kit_wide(program, column))
        find_column(program, column, &slot);
    return slot;
}

static enum finding in_two_tables(const struct node *name, enum table first, enum table second,
                                  struct diagnostic *diagnostic) {
    int length = (int)name->source.length;
    fail(diagnostic, "two tables have this header; write %s.%.*s or %s.%.*s", table_prefixes[first],
         length, name->source.bytes, table_prefixes[second], length, name->source.bytes);
    return NAME_AMBIGUOUS;
}

/* Finds the name among the headers, of one table if it has a prefix. NAME_AMBIGUOUS comes with a
 * diagnostic. */
static enum finding find_header(struct arena *arena, const struct program *program,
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
        return NAME_ABSENT;
    if (cells[found] == HEADER_TWICE) {
        fail(diagnostic, "two columns of %s have this header; rename one",
             program->sheets[found]->name);
        return NAME_AMBIGUOUS;
    }
    *slot = slot_of_cell(program, found, cells[found], word_key(arena, name->text));
    return NAME_FOUND;
}

/* ---- Names that are unknown ---- */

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
        if (request->axes[i].item.length == 0 &&
            (request->axes[i].column != COLUMN_NONE || request->parsed->uses_axis[i]))
            suggest(&best, request->axes[i].label, TABLE_ANY);
    for (enum table table = 0; table < TABLE_ANY; table++) {
        const struct sheet *sheet = program->sheets[table];
        for (int cell = 0; sheet && cell < sheet->header.count; cell++)
            if (!sheet->binding.uses[cell].ignored)
                suggest(&best, header_text(sheet->header.cells, cell), table);
    }
    return best;
}

/* Whether --ignore names the header. */
static bool is_ignored(struct arena *arena, const struct request *request, struct span name) {
    for (const struct header_name *ignored = request->tables.ignored; ignored;
         ignored = ignored->next) {
        if (span_equal(word_key(arena, ignored->name), word_key(arena, name)))
            return true;
        for (const struct header_name *item = ignored->items; item; item = item->next)
            if (span_equal(word_key(arena, item->name), word_key(arena, name)))
                return true;
    }
    return false;
}

/* Words the diagnostic for a name that formula number `current` cannot know, and returns false. */
static bool refuse_unknown(struct arena *arena, const struct program *program, int current,
                           const struct node *name, struct diagnostic *diagnostic) {
    const struct formulas *formulas = program->request->parsed;
    struct suggestion best = find_nearest(arena, program, current, name->text);
    if (is_ignored(arena, program->request, name->text))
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
    if (name->table == TABLE_ANY && further_named(&program->request->tables, name->text) >= 0)
        return fail(diagnostic, "this is a table; write a dot and a header after it");
    if (name->table != TABLE_ANY && !program->sheets[name->table])
        return fail(diagnostic, "the name is unknown, as there is no such table; give %s FILE",
                    option_of(name->table));
    if (formulas_find(arena, formulas, formulas->count, word_key(arena, name->text)) > current)
        return fail(diagnostic, "the name is unknown as yet; put its --let before this formula");
    return fail(diagnostic, "the name is unknown; write a header, which `gcsolve check` lists, a "
                            "variable of --let or --vary, or text in double quotes");
}

/* ---- Giving each name a slot ---- */

struct binder {
    struct arena *arena;
    struct program *program;
    const struct formulas *formulas;
    int *slot_of_let; /* per formula: what its name stands for after it */
    int current;
    struct diagnostic *diagnostic;
};

static int add_slot(struct program *program, struct slot slot) {
    for (int i = 0; i < program->slot_count; i++) {
        const struct slot *other = &program->slots[i];
        if (other->source == slot.source && other->table == slot.table &&
            other->index == slot.index && other->column == slot.column &&
            other->fallback == slot.fallback)
            return i;
    }
    program->slots[program->slot_count] = slot;
    return program->slot_count++;
}

static struct slot variable_slot(const struct request *request, int axis) {
    return (struct slot){
        FROM_VARIABLE,     TABLE_ANY, axis, COLUMN_NONE, .depends = depends_of_axis(request, axis),
        .axes = 1U << axis};
}

/* The column as the command line leaves it. False if that says nothing of it. */
static bool find_given(const struct program *program, enum column column, struct slot *slot) {
    const struct request *request = program->request;
    const char *setting = request->settings[column];
    bool whole = request_gives(request, column);
    bool in_table = find_column(program, column, slot);
    bool has_items = false;
    unsigned depends = whole ? 0 : slot->depends;
    for (int i = 0; i < request->axis_count; i++) {
        if (request->axes[i].column != column)
            continue;
        depends |= depends_of_axis(request, i);
        has_items |= request->axes[i].item.length != 0;
    }
    /* Which item is a skill's own depends on the skills before it, and so on the job. */
    if (table_has_skills(slot->table) &&
        (has_items || (setting && (!*setting || strpbrk(setting, ",|;/")))))
        depends |= 1U << slot->table | ON_KIT | ON_ROW;
    slot->source = FROM_GIVEN;
    slot->depends = depends;
    slot->givens = COLUMN_BIT(column);
    return whole || (has_items && in_table);
}

/* The slot of the last --let of the column so far, or -1. */
static int earlier_let(const struct binder *binder, enum column column) {
    for (int i = binder->current - 1; i >= 0; i--)
        if (binder->formulas->items[i].column == column)
            return binder->slot_of_let[i];
    return -1;
}

/* Whether the run can give a skill a global cooldown. */
static bool may_have_gcd(const struct program *program) {
    const struct request *request = program->request;
    enum kind kind = request_kind(request);
    struct slot gcd;
    bool given = find_column(program, COLUMN_GCD, &gcd) || request->settings[COLUMN_GCD] ||
                 request->tables.computed[COLUMN_GCD];
    for (int i = 0; i < request->axis_count; i++)
        given |= request->axes[i].column == COLUMN_GCD;
    return given && (kind == KIND_NONE || column_is_read(COLUMN_GCD, kind));
}

static int add_input(const struct binder *binder, struct slot slot);

static int add_given(const struct binder *binder, enum column column) {
    struct slot slot;
    find_given(binder->program, column, &slot);
    return add_input(binder, slot);
}

/* The ends of a roll default to the damage before it is scaled, as they are scaled in their turn.
 */
static int add_fallback(const struct binder *binder, enum column column) {
    int let = earlier_let(binder, column);
    bool scales = let >= 0 && column != COLUMN_MANA &&
                  binder->program->slots[let].source == FROM_FORMULA &&
                  program_formula(binder->program, let)->names_itself;
    return let >= 0 && !scales ? let : add_given(binder, column);
}

/* Adds a slot that is no formula, and what its default rests on. */
static int add_input(const struct binder *binder, struct slot slot) {
    struct program *program = binder->program;
    varied_enter_slot(program, &slot);
    if (column_default_from(slot.column) != COLUMN_NONE) {
        slot.fallback = add_fallback(binder, column_default_from(slot.column));
        slot.depends |= program->slots[slot.fallback].depends;
        slot.depth = program->slots[slot.fallback].depth + 1;
    }
    if (slot.column == COLUMN_CAST && may_have_gcd(program) &&
        (slot.table == TABLE_ROW || (slot.depends & ON_SKILL))) {
        slot.depends |= ON_GCD;
        program->reads_gcd = true;
    }
    return add_slot(program, slot);
}

/* Whether a name may stand for the default of a column that nothing gives. */
static bool has_default(const struct binder *binder, enum column column, struct span name) {
    const struct program *program = binder->program;
    enum kind kind = request_kind(program->request);
    if (column == COLUMN_NONE || !column_is_numeric(column))
        return false;
    for (int i = binder->current + 1; i < binder->formulas->count; i++)
        if (binder->formulas->items[i].column == column && !binder->formulas->items[i].names_itself)
            return false;
    if (is_ignored(binder->arena, program->request, name))
        return false;
    if (column == COLUMN_DAMAGE)
        return kind != KIND_NONE && kind_has_one_attack(kind) && !program->sheets[TABLE_SKILL];
    if (column == COLUMN_HP || column == COLUMN_TIME)
        return false;
    return kind == KIND_NONE || !column_is_required(column, kind) ||
           is_of_each_skill(program, column);
}

/* `kit.name` is a kit's name, wherever that comes from. */
static enum column column_named(const struct node *name, struct span key) {
    if (name->table == TABLE_KIT && span_is(key, "name"))
        return COLUMN_KIT;
    if (name->table == TABLE_SKILL && span_is(key, "name"))
        return COLUMN_SKILLS;
    if (name->table == TABLE_ENEMY_SKILL)
        return role_find_column(ROLE_ENEMY_SKILLS, key, RULES_OPTIONAL);
    return column_find_typed(key);
}

/* Finds a setting or a varied value. With a prefix, only the column's own formula means one. */
static bool find_on_command_line(const struct binder *binder, const struct node *name,
                                 struct span key, struct slot *slot) {
    const struct program *program = binder->program;
    int axis =
        name->table == TABLE_ANY ? request_variable(binder->arena, program->request, key) : -1;
    if (axis >= 0) {
        *slot = variable_slot(program->request, axis);
        return true;
    }
    enum column column = column_find_typed(key);
    return column_has_name(binder->arena, column, key) && find_given(program, column, slot) &&
           (name->table == TABLE_ANY ||
            (name->table == slot->table &&
             column == binder->formulas->items[binder->current].column));
}

/* A column that no table has. False if the prefix names another table than the column's. */
static bool find_absent(const struct program *program, enum column column, enum table table,
                        struct slot *slot) {
    if (table == TABLE_ANY)
        find_given(program, column, slot);
    else
        find_column(program, column, slot);
    return table == TABLE_ANY || table == slot->table;
}

/* The slot that the name stands for, or -1. */
static int resolve(const struct binder *binder, const struct node *name) {
    struct program *program = binder->program;
    struct span key = word_key(binder->arena, name->text);
    bool bare = name->table == TABLE_ANY;
    int let = bare ? formulas_find(binder->arena, binder->formulas, binder->current, key) : -1;
    if (let >= 0)
        return binder->slot_of_let[let];
    struct slot slot;
    enum finding finding =
        find_on_command_line(binder, name, key, &slot)
            ? NAME_FOUND
            : find_header(binder->arena, program, name, &slot, binder->diagnostic);
    enum column column = column_named(name, key);
    if (finding == NAME_ABSENT && column != COLUMN_NONE) {
        if (bare && earlier_let(binder, column) >= 0)
            return earlier_let(binder, column);
        if ((bare && find_given(program, column, &slot)) ||
            (find_column(program, column, &slot) && (bare || slot.table == name->table)))
            finding = NAME_FOUND;
    }
    if (finding == NAME_ABSENT && has_default(binder, column, name->text) &&
        find_absent(program, column, name->table, &slot)) {
        finding = NAME_FOUND;
        program->misses_row |= slot.table == TABLE_ROW;
    }
    if (finding == NAME_ABSENT && syntax_is_truth(name)) {
        program->misses_row = true;
        return add_slot(program, (struct slot){FROM_TRUTH, TABLE_ANY, is_among(name->text, "true"),
                                               .column = COLUMN_NONE});
    }
    slot.name = name->text;
    if (finding == NAME_FOUND)
        return add_input(binder, slot);
    if (finding == NAME_ABSENT) {
        program->misses_row = bare || name->table == TABLE_ROW;
        refuse_unknown(binder->arena, program, binder->current, name, binder->diagnostic);
    }
    return -1;
}

/* ---- Binding whole formulas ---- */

static void add_needs(struct slot *whole, const struct slot *read, int depth) {
    whole->depends |= read->depends;
    whole->givens |= read->givens;
    whole->axes |= read->axes;
    if (depth + read->depth > whole->depth)
        whole->depth = depth + read->depth;
}

/* The table of `cell`, any of whose cells may be read. */
static bool bind_table(const struct binder *binder, const struct node *node, struct slot *own) {
    struct program *program = binder->program;
    own->depends |= varied_enter(program, node->table, node->further, ANY_CELL);
    if (node->further >= 0)
        return true;
    own->depends |= 1U << node->table;
    program->misses_row |= node->table == TABLE_ROW;
    return program->sheets[node->table] ||
           fail(binder->diagnostic, "there is no such table; give %s FILE", option_of(node->table));
}

static bool bind_field(const struct binder *binder, const struct node *node, struct slot *own) {
    struct program *program = binder->program;
    int cell = further_find(binder->arena, &program->further[node->further], node->text,
                            binder->diagnostic);
    program->slot_of_name[node->name] = cell;
    if (cell >= 0)
        own->depends |= varied_enter(program, TABLE_ANY, node->further, cell);
    return cell >= 0;
}

/* `own` has what the node's operands read, and gains what the node itself does. */
static bool bind_own(const struct binder *binder, const struct node *node, struct slot *own) {
    struct program *program = binder->program;
    if (node->operation == OP_TABLE)
        return bind_table(binder, node, own);
    if (node->operation == OP_FIELD)
        return bind_field(binder, node, own);
    if (operation_is_part(node->operation))
        program->slot_of_name[node->name] = node->open ? -1 : add_slot(program, *own);
    if (node->operation != OP_NAME)
        return true;
    int slot = program->slot_of_name[node->name] = resolve(binder, node);
    if (slot >= 0)
        add_needs(own, &program->slots[slot], 0);
    return slot >= 0;
}

/* Binds the names under `node`, and adds what they read to `whole`. */
static bool bind_node(const struct binder *binder, const struct node *node, struct slot *whole) {
    struct slot own = {FROM_PART, TABLE_ANY, node->name, COLUMN_NONE, .part = node};
    for (const struct node *operand = node->first; operand; operand = operand->next)
        if (!bind_node(binder, operand, &own))
            return false;
    if (!bind_own(binder, node, &own))
        return formula_blame(&binder->formulas->items[binder->current], node->source,
                             binder->diagnostic);
    add_needs(whole, &own, 1);
    return true;
}

/* Whether a setting or --vary takes the place of a --let, which it does unless the formula starts
 * from it. `other` is then what the name stands for. */
static bool is_overridden(const struct binder *binder, const struct formula *formula,
                          const struct slot *slot, struct slot *other) {
    const struct request *request = binder->program->request;
    if (formula->column != COLUMN_NONE)
        return request_gives(request, formula->column) &&
               !(slot->givens & COLUMN_BIT(formula->column)) &&
               find_given(binder->program, formula->column, other);
    int axis = request_variable(binder->arena, request, formula->key);
    if (axis < 0 || (slot->axes >> axis & 1))
        return false;
    *other = variable_slot(request, axis);
    return true;
}

/* Whether an added skill may keep a cell of its own where a formula gives this column. */
static bool may_be_added(const struct program *program, enum column column) {
    return program->request->added_skill_count > 0 && column != COLUMN_NONE &&
           is_of_each_skill(program, column) &&
           sheet_cell_of(program->sheets[TABLE_SKILL], column) >= 0;
}

static bool bind_formula(const struct binder *binder) {
    struct program *program = binder->program;
    const struct formula *formula = &binder->formulas->items[binder->current];
    struct slot slot = {FROM_FORMULA, TABLE_ANY, binder->current, formula->column,
                        .name = formula->name};
    struct slot other;
    if (!bind_node(binder, formula->root, &slot))
        return false;
    if (may_be_added(program, formula->column))
        slot.depends |= ON_SKILL;
    if ((slot.depends & ON_EITHER_SKILL) == ON_EITHER_SKILL) {
        fail(binder->diagnostic, "no formula can depend on both a skill and an enemy skill");
        return formula_blame(formula, formula->root->source, binder->diagnostic);
    }
    if (slot.depth > DEPTH_MAX) {
        fail(binder->diagnostic,
             "with its variables, it is past the limit of %d operations in a row", DEPTH_MAX);
        return formula_blame(formula, formula->root->source, binder->diagnostic);
    }
    if (!formula->given.is_where && is_overridden(binder, formula, &slot, &other)) {
        other.name = formula->name;
        slot = other;
    }
    binder->slot_of_let[binder->current] =
        slot.source == FROM_FORMULA ? add_slot(program, slot) : add_input(binder, slot);
    if (formula->given.is_where)
        program->wheres[program->where_count++] = binder->slot_of_let[binder->current];
    return true;
}

/* Enters the column, if its last --let is in force and some row may read it. */
static bool add_computed(const struct binder *binder, enum column column) {
    struct program *program = binder->program;
    enum kind kind = request_kind(program->request);
    int slot = earlier_let(binder, column);
    if (program_computes(program, column) || program->slots[slot].source != FROM_FORMULA ||
        (kind != KIND_NONE && !column_is_read(column, kind)))
        return true;
    unsigned allowed = (is_of_each_skill(program, column) ? ON_SKILL : 0) |
                       (is_of_each_enemy_skill(program, column) ? ON_ENEMY_SKILL : 0);
    if (program->slots[slot].depends & ON_EITHER_SKILL & ~allowed) {
        const struct formula *formula = program_formula(program, slot);
        if (column_is_per_skill(column))
            fail(binder->diagnostic, "%s cannot depend on a cell of the other side's skills",
                 column_name(column));
        else
            fail(binder->diagnostic,
                 "%s is the same for all skills, so it cannot depend on a skill's cell%s",
                 column_name(column),
                 column_specs[column].extent == PER_TARGET ? "; work that into damage" : "");
        return formula_blame(formula, formula->root->source, binder->diagnostic);
    }
    program->computed[program->computed_count++] = (struct computed){column, slot};
    program->computes |= COLUMN_BIT(column);
    return true;
}

/* A varied cell that a column is read from gives that column its value, unless something else does.
 */
static void relay_varied(const struct binder *binder, int index) {
    struct program *program = binder->program;
    enum column column = program->varied[index].column;
    enum kind kind = request_kind(program->request);
    if (column == COLUMN_NONE || program_computes(program, column) ||
        request_gives(program->request, column) ||
        (kind != KIND_NONE && !column_is_read(column, kind)))
        return;
    assert(binder->formulas->items); /* each varied cell has a relay after the formulas */
    struct slot cell;
    struct slot relay = {FROM_FORMULA, TABLE_ANY, binder->formulas->count + index,
                         .column = column};
    find_column(program, column, &cell);
    int read = add_input(binder, cell);
    program->slot_of_name[binder->formulas->items[relay.index].root->name] = read;
    add_needs(&relay, &program->slots[read], 1);
    program->computed[program->computed_count++] =
        (struct computed){column, add_slot(program, relay)};
    program->computes |= COLUMN_BIT(column);
}

bool program_bind(struct arena *arena, struct program *program, struct diagnostic *diagnostic) {
    static const struct formulas none = {0};
    const struct formulas *formulas = program->request->parsed ? program->request->parsed : &none;
    struct binder binder = {.arena = arena,
                            .program = program,
                            .formulas = formulas,
                            .slot_of_let = ARENA_NEW(arena, int, formulas->count),
                            .diagnostic = diagnostic};
    /* A column brings at most two fallbacks, and one more slot is for the gcd. */
    program->slots =
        ARENA_NEW(arena, struct slot, 3 * (formulas->count + formulas->name_count) + AXES_MAX + 1);
    program->slot_of_name = ARENA_NEW(arena, int, formulas->name_count);
    program->wheres = ARENA_NEW(arena, int, formulas->count);
    program->slot_count = program->where_count = 0;
    if (!varied_find(arena, program, diagnostic))
        return false;
    for (; binder.current < formulas->count; binder.current++)
        if (!bind_formula(&binder))
            return false;
    for (int i = 0; i < formulas->count; i++)
        if (formulas->items[i].column != COLUMN_NONE &&
            !add_computed(&binder, formulas->items[i].column))
            return false;
    for (int i = 0; i < program->varied_count; i++)
        relay_varied(&binder, i);
    if (program->reads_gcd)
        program->gcd_slot = program_computes(program, COLUMN_GCD)
                                ? program_computed(program, COLUMN_GCD).slot
                                : add_given(&binder, COLUMN_GCD);
    return varied_check(arena, program, diagnostic);
}
