#include "import/unread.h"

#include "base/words.h"
#include "columns/number.h"
#include "import/labels.h"
#include "import/named_headers.h"

/* What gcsolve adds before its results: `kit_mana`, `input_hp`, and a sweep's `damage[2]`. */
static bool shows_an_input(struct span header) {
    return span_starts(header, "input_") || span_starts(header, "kit_") || span_ends(header, "]");
}

/* The columns that tell rows apart, and those that only `verify` and `explain` read. */
static bool is_label(const struct account *account, int cell) {
    const char *label = account->request->label;
    struct span key = account->sheet->binding.uses[cell].key;
    if (role_has_skills(account->sheet->vocabulary.role))
        return span_is(key, "id");
    return is_among(key, "id name kit plan answer 이름 名前 名字 名称") ||
           (label && span_equal(key, word_key(account->arena, span_of(label))));
}

/* A first column with no header, or with Unreal's ---, numbers the rows. */
static bool is_id(const struct account *account, int cell) {
    const struct header_use *use = &account->sheet->binding.uses[cell];
    return header_is_id(account->arena, use->text) ||
           (cell == 0 && (use->key.length == 0 || is_among(use->key, "--- # unnamed:0")));
}

/* gcsolve's column of this header. Where a setting gives the kind, other kinds' are not bound. */
static enum column own_column(const struct account *account, int cell) {
    const struct sheet *sheet = account->sheet;
    if (sheet_column_of(sheet, cell) != COLUMN_NONE || sheet->vocabulary.rules == 0)
        return sheet_column_of(sheet, cell);
    struct span header = sheet->binding.uses[cell].text;
    unsigned other_rules = RULES_OPTIONAL & ~sheet->vocabulary.rules;
    enum column column = sheet_meaning_under(account->arena, sheet, header, other_rules).column;
    return column_is_optional(column) ? column : COLUMN_NONE;
}

/* A kit's `hp` or an enemy's `damage` says nothing against a kind in which only the player acts. */
static bool waits_for_duel(const struct sheet *sheet, int cell, enum column own) {
    return column_specs[own].rule == RULE_ENEMY && !(sheet->vocabulary.rules & RULE_ENEMY) &&
           (sheet->vocabulary.role == ROLE_KITS || sheet->vocabulary.role == ROLE_ENEMIES) &&
           (column_side(own) == SIDE_ENEMY || column_is_of_player(own)) &&
           column_find_typed(sheet->binding.uses[cell].key) != own;
}

/* Whether every row reads the cell, or the command line has put something in its place. */
static bool is_settled(const struct account *account, int cell, enum column own) {
    const struct sheet *sheet = account->sheet;
    const struct vocabulary *vocabulary = &sheet->vocabulary;
    for (int i = 0; i < sheet->binding.bound_count; i++)
        if (sheet->binding.bound[i] != own && sheet_cell_of(sheet, sheet->binding.bound[i]) == cell)
            return true;
    unsigned rule = column_specs[own].rule;
    struct span name = word_key(account->arena, span_of(role_column_name(vocabulary->role, own)));
    return rule == 0 || (rule & (vocabulary->rules | RULE_COMMON | RULE_DAMAGE)) ||
           column_is_set(account->request, own) ||
           header_is_listed(account->arena, name, vocabulary->used, vocabulary->role, false);
}

/* A table that sets its damage on the command line is one of enemies, whose own attack is no rule.
 */
static bool is_of_enemy(const struct account *account, const struct header_hint *hint) {
    const struct sheet *sheet = account->sheet;
    bool has_kit =
        sheet_cell_of(sheet, COLUMN_DAMAGE) >= 0 || !account->request->settings[COLUMN_DAMAGE];
    return sheet->vocabulary.role == ROLE_SCENARIOS && !has_kit && (hint->traits & HINT_NUMERIC) &&
           hint->column != COLUMN_NONE && column_is_of_kit(hint->column);
}

static const struct header_hint *header_hint_at(const struct account *account, int cell) {
    const struct sheet *sheet = account->sheet;
    const struct header_hint *hint = NULL;
    if (sheet->vocabulary.rules & RULE_ENEMY)
        hint = duel_hint_of(account->arena, sheet->header.cells[cell], sheet->vocabulary.role);
    if (!hint)
        hint = header_hint_of(account->arena, sheet->header.cells[cell], sheet->vocabulary.role);
    if (!hint || is_of_enemy(account, hint))
        return NULL;
    enum column column = hint->column;
    bool given = column != COLUMN_NONE &&
                 (sheet_cell_of(sheet, column) >= 0 || sheet->vocabulary.maps[column] ||
                  column_is_set(account->request, column));
    return (hint->traits & HINT_IF_MISSING) && given ? NULL : hint;
}

/* The --map that has taken the header's own column from it: "" to leave it unread. Or NULL. */
static const char *map_against(const struct sheet *sheet, int cell) {
    enum column column =
        role_find_column(sheet->vocabulary.role, sheet->binding.uses[cell].key, RULES_OPTIONAL);
    return column == COLUMN_NONE ? NULL : sheet->vocabulary.maps[column];
}

/* Returns whether the column belongs in the account. */
static bool enter_column(const struct account *account, int cell, struct unread *unread) {
    const struct sheet *sheet = account->sheet;
    enum column own = own_column(account, cell);
    if (waits_for_duel(sheet, cell, own)) {
        if (sheet_column_of(sheet, cell) == own &&
            (sheet->vocabulary.maps[own] || kinds_read(sheet->kinds, own)))
            return false;
        own = COLUMN_NONE;
    }
    *unread = (struct unread){.cell = cell, .own = own, .kind = KIND_NONE};
    if (own != COLUMN_NONE) {
        const struct header_hint *hint =
            column_is_optional(own) ? header_hint_at(account, cell) : NULL;
        if (hint && (hint->column == own || column_specs[own].rule == RULE_RESERVED))
            unread->hint = hint;
        return !is_settled(account, cell, own);
    }
    const char *map = map_against(sheet, cell);
    if (is_label(account, cell) || (map && !*map))
        return false;
    if (is_id(account, cell))
        return cell > 0;
    unread->hint = map ? NULL : header_hint_at(account, cell);
    unread->wants_numbers = role_has_skills(sheet->vocabulary.role);
    return true;
}

void account_start(struct account *account, struct arena *arena, const struct request *request,
                   const struct sheet *sheet) {
    enum role role = sheet->vocabulary.role;
    int count = role == ROLE_RESULTS ? 0 : sheet->binding.count;
    int status = role <= ROLE_ENEMIES ? sheet_result_cell(sheet, "status") : -1;
    const bool *is_result = sheet_find_results(arena, sheet);
    *account = (struct account){.sheet = sheet,
                                .request = request,
                                .arena = arena,
                                .columns = ARENA_NEW(arena, struct unread, count),
                                .rows_have_kinds = role <= ROLE_ENEMIES &&
                                                   request_kind(request) == KIND_NONE &&
                                                   sheet_cell_of(sheet, COLUMN_KIND) >= 0};
    for (int cell = 0; cell < count; cell++) {
        struct header_use use = sheet->binding.uses[cell];
        bool is_added =
            status >= 0 && sheet_column_of(sheet, cell) == COLUMN_NONE &&
            (is_result[cell] || (cell < status && shows_an_input(sheet->header.cells[cell])));
        if (use.ignored || use.excused || use.in_formula || is_added)
            continue;
        struct arena_mark mark = arena_mark(arena);
        if (enter_column(account, cell, &account->columns[account->count]))
            account->count++;
        arena_release(arena, mark);
    }
}

/* A kind that does not read a cap has none, so for those it is "any" that changes nothing. */
static bool item_is_neutral(enum column column, struct span text, char mark, enum unit unit) {
    if (number_is_blank(text))
        return true;
    if (column_is_cap(column))
        return number_is_unlimited(text);
    struct number number;
    return number_read_as(column_specs[column].measure, text, mark, unit, &number) == NUMBER_OK &&
           number.value == column_default(column);
}

bool value_is_neutral(struct arena *arena, enum column column, struct item value,
                      struct notation notation) {
    struct span text = number_normalise(arena, value.text);
    struct list list;
    struct diagnostic ignored;
    if (number_is_blank(text))
        return true;
    if (list_split(arena, text, notation, (struct shape){0}, &list, &ignored) != SPLIT_OK)
        return false;
    for (int i = 0; i < list.count; i++)
        if (!item_is_neutral(column, list.items[i].text, notation.mark, value.unit))
            return false;
    return true;
}

/* Whether normalised text is more than a blank, a zero or a no. */
static bool says_something(struct span text) {
    bool has_digit = false;
    for (size_t at = 0; at < text.length; at++) {
        if (is_digit(text.bytes[at]) && text.bytes[at] != '0')
            return true;
        has_digit |= text.bytes[at] == '0';
    }
    return !has_digit && !number_is_blank(text) && !is_among(text, "false no none nil n");
}

/* Numbers, dice, and short amounts such as `x3` or `30 frames`, but no prose. */
static bool is_amount(struct arena *arena, struct span text) {
    enum { SHORT = 12 };
    text = span_from(text, span_starts(text, "x") || span_starts(text, "d"));
    return cell_holds_numbers(arena, text) || looks_like_range(text) ||
           (text.length <= SHORT && cell_starts_like_number(arena, text));
}

static bool fills(const struct account *account, const struct unread *unread, struct span text) {
    if (unread->own == COLUMN_NONE)
        return unread->hint && (!(unread->hint->traits & HINT_NUMERIC) ||
                                cell_starts_like_number(account->arena, text));
    const struct sheet *sheet = account->sheet;
    struct item value = {text, sheet->binding.meanings[unread->cell].unit};
    if (sheet_column_of(sheet, unread->cell) == COLUMN_NONE) {
        struct span header = sheet->header.cells[unread->cell];
        value.unit = sheet_meaning_under(account->arena, sheet, header, RULES_OPTIONAL).unit;
    }
    return !value_is_neutral(account->arena, unread->own, value, sheet->notation);
}

/* The rule of the game that a value in the column shows. The HP and the time only put the question,
 * and a column such as `duration` does nothing alone. */
static unsigned rule_shown_by(enum column column) {
    if (column == COLUMN_DURATION || column == COLUMN_TICK || column == COLUMN_CRIT_DAMAGE)
        return 0;
    return column_specs[column].rule & ~(unsigned)(RULE_COMMON | RULE_HP | RULE_DAMAGE |
                                                   RULE_DEADLINE | RULE_OVERKILL | RULE_RESERVED);
}

static unsigned rule_of_value(struct arena *arena, enum column column, struct item value,
                              struct notation notation) {
    struct arena_mark mark = arena_mark(arena);
    unsigned rule = rule_shown_by(column);
    if (column == COLUMN_DAMAGE && looks_like_range(number_normalise(arena, value.text)))
        rule = RULE_CHANCE;
    else if (rule != 0 &&
             (value_is_neutral(arena, column, value, notation) ||
              (column_is_numeric(column) && !cell_starts_like_number(arena, value.text))))
        rule = 0;
    arena_release(arena, mark);
    return rule;
}

static unsigned rules_of_row(const struct account *account, const struct record *record) {
    const struct sheet *sheet = account->sheet;
    unsigned rules = 0;
    for (int cell = 0; cell < sheet->binding.count; cell++) {
        enum column column = sheet_column_of(sheet, cell);
        /* One skill has no list of values, so its `[2]` under `buff` names other rows. */
        bool lists_ids =
            sheet->vocabulary.role == ROLE_SKILLS && span_starts(record_cell(record, cell), "[");
        if (column != COLUMN_NONE && !lists_ids && !waits_for_duel(sheet, cell, column) &&
            !column_is_set(account->request, column))
            rules |= rule_of_value(account->arena, column, sheet_item(sheet, record, cell),
                                   sheet->notation);
    }
    return rules;
}

static unsigned rules_of_added_skill(struct arena *arena, struct span cells) {
    unsigned rules = 0;
    while (cells.length != 0) {
        struct span value = take_until(&cells, ',');
        enum column column =
            role_find_column(ROLE_SKILLS, word_key(arena, take_until(&value, '=')), RULES_OPTIONAL);
        if (column != COLUMN_NONE)
            rules |= rule_of_value(arena, column, (struct item){.text = trim(value)},
                                   command_line_notation);
    }
    return rules;
}

unsigned rules_set(struct arena *arena, const struct request *request) {
    unsigned rules = 0;
    for (int i = 0; i < request->added_skill_count; i++)
        rules |= rules_of_added_skill(arena, span_of(request->added_skills[i]));
    for (enum column column = 0; column < COLUMN_KIT; column++) {
        const char *setting = request->settings[column];
        if (setting)
            rules |= rule_of_value(arena, column, (struct item){.text = span_of(setting)},
                                   command_line_notation);
        else if (column_is_set(request, column))
            rules |= rule_shown_by(column);
    }
    return rules;
}

unsigned account_rules(const struct account *account) {
    unsigned rules = account->rules | rules_set(account->arena, account->request);
    for (int i = 0; i < account->count; i++) {
        const struct unread *unread = &account->columns[i];
        enum column column = unread->own;
        if (!unread->filled || sheet_column_of(account->sheet, unread->cell) != COLUMN_NONE)
            continue;
        if (column == COLUMN_NONE)
            column = unread->hint->column;
        if (unread->word.length == 0 || (unread->own != COLUMN_NONE && !column_is_numeric(column)))
            rules |= rule_shown_by(column);
        if (unread->word.length == 0 && unread->hint && (unread->hint->traits & HINT_CHANCE))
            rules |= RULE_CHANCE;
    }
    return rules;
}

static void watch_column(struct account *account, struct unread *unread,
                         const struct record *record, enum kind kind) {
    enum { WORD_MAX = 60 };
    struct span cell = record_cell(record, unread->cell);
    if (cell.length == 0 || span_is(cell, "0"))
        return;
    struct arena_mark mark = arena_mark(account->arena);
    struct span text = number_normalise(account->arena, cell);
    bool speaks = says_something(text);
    bool filled = speaks && !unread->filled && fills(account, unread, text);
    bool is_word = filled && !cell_starts_like_number(account->arena, text);
    unread->has_numbers |= speaks && unread->wants_numbers && is_amount(account->arena, text);
    arena_release(account->arena, mark);
    if (!filled)
        return;
    unread->filled = true;
    unread->kind = kind;
    unread->line = record->line;
    if (account->rows_have_kinds)
        unread->rules = rules_of_row(account, record);
    if (is_word && cell.length <= WORD_MAX)
        unread->word = arena_span(account->arena, trim(cell));
}

/* `kind` is the row's own, or KIND_NONE. */
static bool is_open(const struct unread *unread, enum kind kind) {
    if (unread->own != COLUMN_NONE)
        return !unread->filled && (kind == KIND_NONE || !column_is_read(unread->own, kind));
    return (unread->hint && !unread->filled) || (unread->wants_numbers && !unread->has_numbers);
}

bool holds_chain(struct arena *arena, struct span text) {
    struct arena_mark mark = arena_mark(arena);
    struct span rest = number_normalise(arena, text);
    bool later = false;
    bool found = false;
    for (size_t at = 1; at < rest.length && !found; at++) {
        char byte = rest.bytes[at];
        later = byte == '>' || byte == ':' || (later && !span_has(span_of("|;,/"), byte));
        found = later && is_digit(byte) && byte != '0';
    }
    found &= cell_starts_like_number(arena, rest);
    arena_release(arena, mark);
    return found;
}

int account_find_chain(const struct account *account, const struct record *record) {
    const struct sheet *sheet = account->sheet;
    const struct request *request = account->request;
    for (int cell = 0; cell < sheet->binding.count; cell++) {
        struct header_use use = sheet->binding.uses[cell];
        bool gives_damage = (sheet_column_of(sheet, cell) == COLUMN_DAMAGE &&
                             !request_gives(request, COLUMN_DAMAGE)) ||
                            (use.as_number && request->tables.computed[COLUMN_DAMAGE]);
        if (gives_damage && !use.excused && holds_chain(account->arena, record_cell(record, cell)))
            return cell;
    }
    return -1;
}

/* In a scenario, the kinds that cannot cut a chain refuse it. */
static void watch_chain(struct account *account, const struct record *record, enum kind kind) {
    if (account->sheet->vocabulary.role == ROLE_SCENARIOS && kind != KIND_NONE &&
        kind_specs[kind].chains == CHAINS_FIRST_HIT && account->cut_chain.line == 0 &&
        account_find_chain(account, record) >= 0)
        account->cut_chain = record_copy(account->arena, record);
}

void account_watch(struct account *account, const struct record *record) {
    enum { ROWS_FOR_RULES = 1000 }; /* they only shape advice, and a long file must stream fast */
    enum kind kind = account->rows_have_kinds ? sheet_row_kind(account->sheet, record) : KIND_NONE;
    if (account->rows_watched < ROWS_FOR_RULES) {
        account->rows_watched++;
        account->rules |= rules_of_row(account, record);
    }
    account->kinds |= kind == KIND_NONE ? 0 : 1U << kind;
    /* A row that names no kind is an error, and must not stand for the kinds of the others. */
    bool is_stray = kind == KIND_NONE && account->rows_have_kinds && account->sheet->kinds != 0;
    for (int i = 0; i < account->count && !is_stray; i++)
        if (is_open(&account->columns[i], kind))
            watch_column(account, &account->columns[i], record, kind);
    watch_chain(account, record, account->rows_have_kinds ? kind : request_kind(account->request));
}

unsigned unread_kinds(const struct unread *unread, unsigned kinds) {
    if (!unread->filled)
        return 0;
    return unread->kind == KIND_NONE ? kinds_without(kinds, unread->own) : 1U << unread->kind;
}

enum unread_sort unread_sort(const struct unread *unread, unsigned kinds) {
    if (unread->own != COLUMN_NONE && unread_kinds(unread, kinds) == 0)
        return UNREAD_HARMLESS;
    /* A rule's advice would also change the rows that read the column. */
    if (unread->own != COLUMN_NONE)
        return unread->hint && !kinds_read(kinds, unread->own) ? UNREAD_RULE : UNREAD_OWN;
    if (unread->filled &&
        (!(unread->hint->traits & HINT_IF_MISSING) || kinds_read(kinds, unread->hint->column)))
        return UNREAD_RULE;
    return unread->has_numbers ? UNREAD_NUMBERS : UNREAD_PASSES;
}
