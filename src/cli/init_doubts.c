/* init: the columns that are missing or unread, each with the lines that would read it. */
#include "base/display.h"
#include "base/words.h"
#include "cli/init.h"
#include "import/named_headers.h"
#include "import/unread_notes.h"

#define DAMAGE_WORDS                                                                               \
    "damage dmg power pow potency atk attack ad ap might multiplier mult ratio coefficient coef "  \
    "=value =amount 위력 공격력 계수 배율 데미지 威力 攻撃力 倍率 攻击 伤害 系数"
#define ATTACK_WORDS                                                                               \
    "atk attack ad ap power magic strength str might damage dmg 공격력 攻撃力 攻击 物攻"
#define NOT_AMOUNT_WORDS "id type range speed cooldown cd rate time interval count radius distance"
#define MAGIC_WORDS "magic magical spell mdef magdef 마법 魔法 魔防"
#define POOL_WORDS "mp mana sp energy stamina resource rage tp 마나 法力 魔力"

enum { CANDIDATES_MAX = 4 };

static void add_when(struct draft *draft, const char *when) {
    if (when)
        text_printf(draft->text, "## %c%s:\n", *when & ~0x20, when + 1);
}

static void offer(struct draft *draft, struct advised_column column, const char *when,
                  const char *option) {
    add_when(draft, when);
    text_add(draft->text, "# ");
    advice_add_option(draft->text, column, option);
    text_add_char(draft->text, '\n');
}

void draft_offer(struct draft *draft, const struct sample *sample, int cell, const char *when,
                 const char *option) {
    offer(draft, (struct advised_column){.sheet = sample->input.sheet, .cell = cell}, when, option);
}

void draft_add_values(struct draft *draft, const struct sample *sample, int cell) {
    enum { SHOWN_MAX = 4, WIDTH = 16 };
    const struct profile *profile = &sample->profiles[cell];
    for (int i = 0; i < profile->distinct && i < SHOWN_MAX; i++) {
        text_add(draft->text, i == 0 ? " (" : ", ");
        display_add_cut(draft->text, profile->values[i], WIDTH);
    }
    text_add(draft->text, profile->distinct > SHOWN_MAX ? ", ...)" : profile->distinct ? ")" : "");
}

int draft_next_candidate(const struct sample *sample, int cell, const char *words) {
    const struct sheet *sheet = sample->input.sheet;
    while (++cell < sheet->header.count) {
        struct header_use use = sheet->binding.uses[cell];
        if (sheet->binding.meanings[cell].column == COLUMN_NONE && !use.ignored &&
            !use.in_formula && use.key.length != 0 &&
            (!words || header_has_word(sample->input.arena, sheet->header.cells[cell], words)))
            return cell;
    }
    return -1;
}

/* Finds unread columns of amounts by `words`; or, with `or_any`, any if none has those. */
static int find_amounts(const struct sample *sample, const char *words, bool or_any, int *cells) {
    int count = 0;
    for (int cell = -1; sample && count < CANDIDATES_MAX &&
                        (cell = draft_next_candidate(sample, cell, words)) >= 0;)
        if (sample->profiles[cell].is_numeric &&
            !header_has_word(sample->input.arena, sample->input.sheet->header.cells[cell],
                             NOT_AMOUNT_WORDS))
            cells[count++] = cell;
    return count == 0 && or_any ? find_amounts(sample, NULL, false, cells) : count;
}

static bool is_given(const struct draft *draft, enum column column) {
    return tables_give(draft->request, draft->sheets, column);
}

static bool lacks(const struct draft *draft, enum column column) {
    return kinds_read(draft->kinds, column) && !is_given(draft, column);
}

static void start_on_column(struct draft *draft, const struct sample *sample, int cell,
                            const char *start) {
    text_add(draft->text, start);
    advice_add_name(draft->text, sample->input.sheet, cell);
    draft_add_values(draft, sample, cell);
}

/* So that a column is offered in one place only. */
static void settle(struct sample *sample, int cell) {
    const struct account *account = &sample->input.checks.account;
    for (int i = 0; i < account->count; i++)
        account->columns[i].told |= account->columns[i].cell == cell;
}

static void offer_with_attack(struct draft *draft, int cell) {
    static const char *const ways[] = {" * @", " * @ / 100", " + @"};
    const struct sample *kits = draft->samples[ROLE_KITS];
    int attacks[CANDIDATES_MAX];
    int count = find_amounts(kits, ATTACK_WORDS, true, attacks);
    if (count == 0)
        return;
    add_when(draft, "if it multiplies the kit's attack, is a percentage of it, or adds to it");
    for (size_t way = 0; way < sizeof ways / sizeof *ways; way++) {
        text_add(draft->text, "# --let damage = ");
        advice_add_name(draft->text, kits->input.sheet, attacks[0]);
        advice_add_option(
            draft->text, (struct advised_column){.sheet = draft->skills->input.sheet, .cell = cell},
            ways[way]);
        text_add_char(draft->text, '\n');
    }
    for (int i = 1; i < count; i++)
        start_on_column(draft, kits, attacks[i], i == 1 ? "## The attack might also be " : " or ");
    text_add(draft->text, count > 1 ? ".\n" : "");
}

static void add_damage(struct draft *draft) {
    struct sample *skills = draft->skills;
    int cells[CANDIDATES_MAX];
    int own = skills ? sheet_cell_of(skills->input.sheet, COLUMN_DAMAGE) : -1;
    if (own >= 0 && draft->request->kits && !column_is_set(draft->request, COLUMN_DAMAGE)) {
        start_on_column(draft, skills, own, "\n## The damage is ");
        text_add(draft->text, ", whatever the kit.\n");
        offer_with_attack(draft, own);
    }
    if (!skills || !lacks(draft, COLUMN_DAMAGE) ||
        (kinds_read(draft->kinds, COLUMN_MIN_DAMAGE) && is_given(draft, COLUMN_MIN_DAMAGE)))
        return;
    text_add(draft->text, "\n## NEEDED: no column is read as the damage.\n");
    int count = find_amounts(skills, DAMAGE_WORDS, true, cells);
    for (int i = 0; i < count; i++) {
        start_on_column(draft, skills, cells[i], "## If it is ");
        text_add(draft->text, ":\n");
        draft_offer(draft, skills, cells[i], NULL, "--let damage = @");
        offer_with_attack(draft, cells[i]);
        settle(skills, cells[i]);
    }
    if (count == 0 || !draft->request->kits)
        text_add(draft->text,
                 draft->request->skills
                     ? "## If it depends on a hero's attack, run init again with --kits FILE.\n"
                     : "## If it is in a table of skills, run init again with --skills FILE.\n");
}

static void add_hp(struct draft *draft) {
    int cells[CANDIDATES_MAX];
    if (!draft->enemies || !lacks(draft, COLUMN_HP))
        return;
    text_add(draft->text, "\n## NEEDED: no column is read as the HP.\n");
    int count =
        find_amounts(draft->enemies, "hp health life vitality vit hitpoints 체력 생명 体力 生命 血",
                     true, cells);
    for (int i = 0; i < count; i++) {
        start_on_column(draft, draft->enemies, cells[i], "## If it is ");
        text_add(draft->text, ":\n");
        draft_offer(draft, draft->enemies, cells[i], NULL, "--let hp = @");
        settle(draft->enemies, cells[i]);
    }
    text_add(draft->text, "## For one value:\n# hp=100\n");
}

static void add_milliseconds(struct draft *draft, struct sample *sample) {
    struct sheet_checks *checks = &sample->input.checks;
    for (struct measured *measured = checks->measured;
         measured < checks->measured + checks->measured_count; measured++) {
        enum column column = sheet_column_of(checks->sheet, measured->cell);
        if (!looks_like_milliseconds(checks, measured) || !kinds_read(draft->kinds, column))
            continue;
        start_on_column(draft, sample, measured->cell, "\n## ");
        text_add(draft->text, " is read as seconds.\n");
        draft_offer(draft, sample, measured->cell, "if it is in milliseconds",
                    option_to_scale(checks->sheet, measured->cell, " / 1000").text);
        measured->least = measured->most = 0;
    }
}

/* A column of the skills with a value such as `magic`, which is then in `value`; or -1. */
static int find_school(const struct draft *draft, struct span *value) {
    for (int cell = -1;
         (cell = draft_next_candidate(draft->skills, cell,
                                      "type kind school element 타입 속성 属性 类型")) >= 0;) {
        const struct profile *profile = &draft->skills->profiles[cell];
        for (int i = 0; i < profile->distinct && i < VALUES_KEPT; i++) {
            *value = profile->values[i];
            if (header_has_word(draft->arena, *value, MAGIC_WORDS))
                return cell;
        }
    }
    return -1;
}

/* `armor` meets every skill alike, so a defence against some of them goes into their damage. */
static void offer_by_school(struct draft *draft, struct advised_column column) {
    struct span value;
    int school = draft->request->skills ? find_school(draft, &value) : -1;
    if (school < 0)
        return;
    bool magic =
        header_has_word(draft->arena, column.sheet->header.cells[column.cell], MAGIC_WORDS);
    add_when(draft, magic ? "if it is taken off magic only" : "if it is taken off all but magic");
    text_add(draft->text, "# --let damage = max(0, damage - if(");
    advice_add_name(draft->text, draft->skills->input.sheet, school);
    text_add(draft->text, magic ? " = " : " <> ");
    advice_add_literal(draft->text, value);
    advice_add_option(draft->text, column, ", @, 0))\n");
}

static void add_rule(struct draft *draft, const struct sample *sample, const struct unread *unread,
                     struct way_in way) {
    const struct header_hint *hint = unread->hint;
    struct advised_column column = {.sheet = sample->input.sheet,
                                    .cell = unread->cell,
                                    .in_percent = unread->in_percent,
                                    .word = unread->word};
    start_on_column(draft, sample, unread->cell, "\n## ");
    text_printf(draft->text, " looks like %s, and is not read.\n", hint->name);
    if (way.needs_kind)
        text_printf(draft->text, "## The kinds %s read it%s\n",
                    kind_list(column_specs[way.column].rule).text,
                    way.option.text[0] ? ", with:" : ".");
    if (way.option.text[0])
        offer(draft, column, way.needs_kind ? NULL : "to read it", way.option.text);
    for (const struct suggested_option *choice = unread_choices(unread); choice->option; choice++)
        offer(draft, column, choice->when, choice->option);
    if (hint->column == COLUMN_ARMOR && unread->word.length == 0)
        offer_by_school(draft, column);
    offer(draft, column, "if it does not matter", "--ignore &$");
}

/* Those that stand in for a missing column come first, since the others' formulas build on it. */
static void add_unread(struct draft *draft, struct sample *sample, unsigned traits) {
    const struct account *account = &sample->input.checks.account;
    for (int i = 0; i < account->count; i++) {
        struct unread *unread = &account->columns[i];
        if (unread->told || !unread->hint || (unread->hint->traits & traits) != traits)
            continue;
        struct way_in way = unread_way_in(account, unread, draft->kinds);
        bool misread = unread->filled && unread->in_percent && way.option.text[0];
        unread->told = misread || unread_sort(unread, draft->kinds) == UNREAD_RULE;
        if (unread->told)
            add_rule(draft, sample, unread, way);
    }
}

static void add_other_kinds(struct draft *draft, struct sample *sample) {
    const struct account *account = &sample->input.checks.account;
    for (int i = 0; i < account->count; i++) {
        struct unread *unread = &account->columns[i];
        if (unread->told || unread_sort(unread, draft->kinds) != UNREAD_OWN ||
            kinds_read(draft->kinds, unread->own))
            continue;
        unread->told = true;
        start_on_column(draft, sample, unread->cell, "\n## ");
        text_add_char(draft->text, ' ');
        add_unread_by(draft->text, unread->own, unread_kinds(unread, draft->kinds));
        text_add(draft->text, ".\n");
        draft_offer(draft, sample, unread->cell, "if it does not matter", "--ignore &$");
    }
}

static void add_pool(struct draft *draft) {
    int cells[CANDIDATES_MAX];
    const struct sample *kits = draft->samples[ROLE_KITS];
    bool has_costs = is_given(draft, COLUMN_COST) ||
                     find_amounts(draft->skills, POOL_WORDS " cost", false, cells) > 0;
    if (!lacks(draft, COLUMN_MANA) || !has_costs)
        return;
    text_add(draft->text, "\n## There is no limit on mana, so costs do not count.\n");
    int count = find_amounts(kits, POOL_WORDS, false, cells);
    for (int i = 0; i < count; i++) {
        start_on_column(draft, kits, cells[i], "## If the pool is ");
        text_add(draft->text, ":\n");
        draft_offer(draft, kits, cells[i], NULL, "--let mana = @");
    }
    text_add(draft->text, "## For one value:\n# mana=100\n");
}

static void add_defaults(struct draft *draft) {
    if (lacks(draft, COLUMN_CAST))
        text_add(draft->text,
                 "\n## Every cast takes 1 s, or one turn.\n## If attacks take no time, and "
                 "only wait for their cooldowns:\n# cast=0\n");
    add_pool(draft);
    if (lacks(draft, COLUMN_OVERKILL))
        text_add(draft->text,
                 "\n## The damage must add up to the HP exactly.\n## If it may be more:\n"
                 "# overkill=any\n");
    if (lacks(draft, COLUMN_TIME))
        text_add(draft->text, "\n## How many seconds there are:\n# time=30\n");
    bool has_armor =
        is_given(draft, COLUMN_ARMOR) ||
        (draft->enemies &&
         draft_next_candidate(draft->enemies, -1, "def defense defence armor armour") >= 0);
    if (has_armor && lacks(draft, COLUMN_CHIP))
        text_add(
            draft->text,
            "\n## Armor can take a hit down to 0.\n## If every hit deals at least 1:\n# chip=1\n");
}

void draft_add_doubts(struct draft *draft) {
    draft_add_owners(draft);
    for (int role = ROLE_KITS; role >= 0; role--)
        if (draft->samples[role] && draft->samples[role]->row_count > 0)
            draft_add_filters(draft, draft->samples[role]);
    add_damage(draft);
    add_hp(draft);
    static const enum role order[] = {ROLE_SKILLS, ROLE_KITS, ROLE_ENEMIES, ROLE_SCENARIOS};
    for (size_t i = 0; i < sizeof order / sizeof *order; i++) {
        if (!draft->samples[order[i]])
            continue;
        add_milliseconds(draft, draft->samples[order[i]]);
        add_unread(draft, draft->samples[order[i]], HINT_IF_MISSING);
        add_unread(draft, draft->samples[order[i]], 0);
        add_other_kinds(draft, draft->samples[order[i]]);
    }
    add_defaults(draft);
}
