#include "import/unread_notes.h"

#include "base/diagnostic_log.h"
#include "base/words.h"

/* `hp_growth` is about an enemy's HP, and says nothing of a hero's damage. */
static bool is_about_lead(const struct account *account, const struct unread *unread) {
    struct span header = account->sheet->header.cells[unread->cell];
    return header_has_word(account->arena, header, "=growth =perlevel =perrank =scaling") ||
           header_has_word(account->arena, header,
                           account->sheet->vocabulary.role <= ROLE_ENEMIES
                               ? "hp health life 체력 体力 生命"
                               : "damage dmg 데미지 ダメージ 伤害");
}

const struct suggested_option *unread_choices(const struct account *account,
                                              const struct unread *unread) {
    static const struct suggested_option none[] = {{0}};
    static const struct suggested_option for_words[] = {
        {"--let damage = damage * if(@ = ^, 1.5, 1)", "with the factor of that word", 0}, {0}};
    if (unread->word.length != 0)
        return for_words;
    if ((unread->hint->traits & HINT_OF_LEAD) && !is_about_lead(account, unread))
        return none;
    return unread->hint->choices;
}

/* The rules that a kind must read besides the column's, for advice to name it. */
static unsigned rules_beside(const struct account *account, const struct unread *unread) {
    if (account->rows_have_kinds)
        return unread->rules | rules_set(account->arena, account->request);
    return account_rules(account);
}

#define NO_KIND "no kind reads it together with the other rules given"

struct way_in unread_way_in(const struct account *account, const struct unread *unread,
                            unsigned kinds) {
    const struct sheet *sheet = account->sheet;
    struct arena_mark mark = arena_mark(account->arena);
    struct span header = sheet->binding.uses[unread->cell].text;
    struct meaning named = sheet_meaning_under(account->arena, sheet, header,
                                               RULES_OPTIONAL & ~(unsigned)RULE_RESERVED);
    arena_release(account->arena, mark);
    enum column column = named.column != COLUMN_NONE ? named.column : unread->hint->column;
    if (column == COLUMN_NONE || !column_is_optional(column) ||
        (unread->word.length != 0 && named.column == COLUMN_NONE))
        return (struct way_in){.column = COLUMN_NONE};
    struct way_in way = {.column = column,
                         .needs_kind = kinds_without(kinds, column) != 0 || !kinds};
    if (unread->in_percent && named.unit == UNIT_NONE &&
        measure_is_part(column_specs[column].measure))
        way.option = option_for("--let ", column, " = #");
    else if (named.column == COLUMN_NONE && role_binds(sheet->vocabulary.role, column))
        way.option = option_for("--map ", column, "=$");
    else if (named.column == COLUMN_NONE)
        way.option = option_for("--let ", column, " = @");
    return way;
}

/* Returns whether there is such a way. */
static bool add_way_in(struct text *text, struct advised_column subject, struct way_in way,
                       unsigned rules) {
    if (way.column == COLUMN_NONE)
        return false;
    struct kind_list readers = kind_list(rules | column_specs[way.column].rule);
    if (!way.needs_kind && way.option.text[0]) {
        text_add(text, "give ");
    } else if (readers.text[0]) {
        text_printf(text, "solve as %s%s", readers.text, way.option.text[0] ? " with " : "");
    } else {
        text_add(text, NO_KIND "; ");
        return false;
    }
    advice_add_option(text, subject, way.option.text);
    return true;
}

static void warn_of_rule(const struct account *account, const struct unread *unread, unsigned kinds,
                         struct diagnostics *notes) {
    enum { WAYS_SHOWN = 2 };
    const struct header_hint *hint = unread->hint;
    struct advised_column subject = advice_about(account->sheet, unread->cell);
    const struct suggested_option *choices = unread_choices(account, unread);
    subject.in_percent = unread->in_percent;
    subject.word = unread->word;
    advice_start_warning(notes, account->sheet, unread->cell, account->sheet->header.line);
    text_printf(&notes->text, "looks like %s, but is not read; ", hint->name);
    struct way_in way = unread_way_in(account, unread, kinds);
    int ways = add_way_in(&notes->text, subject, way, rules_beside(account, unread));
    if (ways == 0 && !choices->option)
        text_add(&notes->text, "model it with --let");
    for (int i = 0; ways < WAYS_SHOWN && choices[i].option; i++, ways++) {
        text_add(&notes->text, ways == 0 ? "give " : i == 0 ? ", give " : ", ");
        advice_add_option(&notes->text, subject, choices[i].option);
        text_printf(&notes->text, " %s", choices[i].when);
    }
    text_add(&notes->text, ", or ");
    advice_add_option(&notes->text, subject, "--ignore $");
    text_add_char(&notes->text, '\n');
}

/* Adds "the kind fight", or "the kinds mana and bounce". */
static void add_kinds(struct text *text, unsigned kinds) {
    const char *joint = kinds & (kinds - 1) ? "the kinds " : "the kind ";
    for (enum kind kind = 0; kind < KIND_NONE; kind++) {
        if (!(kinds >> kind & 1))
            continue;
        text_printf(text, "%s%s", joint, kind_name(kind));
        kinds &= kinds - 1;
        joint = kinds & (kinds - 1) ? ", " : " and ";
    }
}

void add_unread_by(struct text *text, enum column column, unsigned kinds, unsigned rules) {
    if (column_is_reserved(column, RULES_OPTIONAL)) {
        text_add(text, "is not read by any kind; model it with --let");
        return;
    }
    text_add(text, "is not read by ");
    add_kinds(text, kinds);
    unsigned rule = column_is_reserved(column, 0) ? RULE_ENEMY : column_specs[column].rule;
    struct kind_list readers = kind_list(rules | rule);
    if (readers.text[0])
        text_printf(text, "; solve as %s", readers.text);
    else
        text_add(text, ", and " NO_KIND "; model it with --let");
}

static void warn_of_own(const struct account *account, const struct unread *unread, unsigned kinds,
                        struct diagnostics *notes) {
    const struct sheet *sheet = account->sheet;
    advice_start_warning(notes, sheet, unread->cell,
                         account->rows_have_kinds ? unread->line : sheet->header.line);
    add_unread_by(&notes->text, unread->own, unread_kinds(unread, kinds),
                  rules_beside(account, unread));
    /* To ignore it by name would take it from the kinds that read it. */
    bool is_read = kinds_read(kinds | account->kinds, unread->own);
    text_add(&notes->text,
             is_read && account->rows_have_kinds ? ", empty it in such rows, or " : ", or ");
    advice_add_option(&notes->text, advice_about(sheet, unread->cell),
                      is_read ? "--ignore &*" : "--ignore &$");
    text_add_char(&notes->text, '\n');
}

void warn_of_unread(const struct account *account, unsigned kinds, struct diagnostics *notes) {
    for (int i = 0; i < account->count; i++) {
        struct unread *unread = &account->columns[i];
        enum unread_sort sort = unread_sort(unread, kinds | account->kinds);
        if (unread->told || (sort != UNREAD_RULE && sort != UNREAD_OWN))
            continue;
        unread->told = true;
        if (sort == UNREAD_RULE)
            warn_of_rule(account, unread, kinds | account->kinds, notes);
        else
            warn_of_own(account, unread, kinds, notes);
    }
}

void warn_of_cut_chain(const char *file, int64_t line, struct span chain, unsigned kinds,
                       struct diagnostics *notes) {
    diagnostic_start(notes, SEVERITY_WARNING, file, line);
    text_printf(&notes->text, "column damage: in %s, a chain is cut to its first hit by ",
                quote(trim(chain)).text);
    add_kinds(&notes->text, kinds);
    text_add(&notes->text,
             "; write the sum if all its hits land on one target, or solve a group as fight\n");
}

/* The cells of the untold columns of one sort. */
struct group {
    int *cells;
    int count;
};

static struct group gather(const struct account *account, unsigned kinds, enum unread_sort sort) {
    struct group group = {ARENA_NEW(account->arena, int, account->count), 0};
    for (int i = 0; i < account->count; i++) {
        const struct unread *unread = &account->columns[i];
        bool has_header = account->sheet->binding.uses[unread->cell].key.length != 0;
        if (!unread->told && unread_sort(unread, kinds) == sort &&
            (has_header || unread->has_numbers))
            group.cells[group.count++] = unread->cell;
    }
    return group;
}

static void start_on_group(const struct sheet *sheet, struct group group, enum severity severity,
                           struct diagnostics *notes) {
    diagnostic_start(notes, severity, sheet->name, sheet->header.line);
    text_add(&notes->text, group.count == 1 ? "the column " : "the columns ");
    for (int i = 0; i < group.count; i++) {
        struct span header = trim(sheet->header.cells[group.cells[i]]);
        text_add(&notes->text, i == 0 ? "" : i + 1 < group.count ? ", " : " and ");
        if (header.length == 0)
            text_printf(&notes->text, "%d (with no header)", group.cells[i] + 1);
        else
            text_add(&notes->text, quote(header).text);
    }
}

/* A list of the headers, if it is short and can name them all. */
static void add_ignore(const struct sheet *sheet, struct group group, struct text *text) {
    enum { LISTED_MAX = 8 };
    struct text list = {0};
    bool can_list = group.count <= LISTED_MAX;
    for (int i = 0; i < group.count && can_list; i++) {
        struct span key = sheet->binding.uses[group.cells[i]].key;
        can_list = key.length != 0 && (group.count == 1 || !span_has(key, ','));
        advice_add_option(&list, (struct advised_column){.sheet = sheet, .cell = group.cells[i]},
                          i == 0 ? "&$" : ",$");
    }
    if (can_list) {
        text_add(text, "--ignore ");
        advice_add_for_shell(text, text_span(&list));
    } else {
        advice_add_option(text, advice_about(sheet, 0), "--ignore &*");
    }
    text->failed |= list.failed;
    text_free(&list);
}

void account_close(const struct account *account, unsigned kinds, struct diagnostics *notes) {
    const struct sheet *sheet = account->sheet;
    struct arena_mark mark = arena_mark(account->arena);
    warn_of_unread(account, kinds, notes);
    struct group numbers = gather(account, kinds, UNREAD_NUMBERS);
    if (numbers.count > 0) {
        start_on_group(sheet, numbers, SEVERITY_WARNING, notes);
        text_add(&notes->text, numbers.count == 1 ? " holds numbers, but is not read; give it"
                                                  : " hold numbers, but are not read; give each");
        text_add(&notes->text, " a --map or a --let if it is a rule, or ");
        add_ignore(sheet, numbers, &notes->text);
        text_add_char(&notes->text, '\n');
    }
    struct group rest = gather(account, kinds, UNREAD_PASSES);
    if (rest.count > 0) {
        start_on_group(sheet, rest, SEVERITY_NOTE, notes);
        text_add(&notes->text, rest.count == 1 ? " is not read\n" : " are not read\n");
    }
    const struct record *cut = &account->cut_chain;
    if (cut->line != 0)
        warn_of_cut_chain(sheet->name, cut->line, cut->cells[account_find_chain(account, cut)],
                          account->rows_have_kinds ? 1U << sheet_row_kind(sheet, cut) : kinds,
                          notes);
    arena_release(account->arena, mark);
}
