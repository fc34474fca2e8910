/* init: the unread columns that look like rules, each with the lines that suit its values. */
#include "base/display.h"
#include "base/words.h"
#include "cli/init.h"
#include "import/named_headers.h"
#include "import/unread_notes.h"

#define MAGIC_WORDS "magic magical spell mdef magdef mres =mr 마법 魔法 魔防 法防"

static void offer(struct draft *draft, const struct sample *sample, struct advised_column column,
                  const char *when, const char *option) {
    if (when)
        text_printf(draft->text, "## %c%s:\n", *when & ~0x20, when + 1);
    text_add(draft->text, "# ");
    advice_add_option(draft->text, column, option);
    text_add_char(draft->text, '\n');
    sample->profiles[column.cell].offered = true;
}

void draft_offer(struct draft *draft, const struct sample *sample, int cell, const char *when,
                 const char *option) {
    offer(draft, sample, (struct advised_column){.sheet = sample->input.sheet, .cell = cell}, when,
          option);
}

void draft_add_name(struct draft *draft, const struct sample *sample, int cell) {
    advice_add_name(draft->text, sample->input.sheet, cell);
    sample->profiles[cell].offered = true;
}

void draft_add_first_item(struct draft *draft, const struct profile *profile) {
    struct span item = profile->values[0];
    for (const char *separator = ";|,"; *separator; separator++) {
        struct span rest = item;
        item = take_until(&rest, *separator);
    }
    advice_add_literal(draft->text, trim(item));
}

void draft_describe(struct draft *draft, const char *start, const struct sample *sample, int cell,
                    const char *end) {
    enum { SHOWN_MAX = 4, WIDTH = 16 };
    const struct profile *profile = &sample->profiles[cell];
    text_add(draft->text, start);
    advice_add_name(draft->text, sample->input.sheet, cell);
    for (int i = 0; i < profile->distinct && i < SHOWN_MAX; i++) {
        text_add(draft->text, i == 0 ? " (" : ", ");
        display_add_cut(draft->text, profile->values[i], WIDTH);
    }
    text_add(draft->text, profile->distinct > SHOWN_MAX ? ", ...)" : profile->distinct ? ")" : "");
    text_add(draft->text, end);
}

int draft_next_candidate(const struct sample *sample, int cell, const char *words) {
    while (sample && ++cell < sample->input.sheet->header.count) {
        const struct sheet *sheet = sample->input.sheet;
        struct header_use use = sheet->binding.uses[cell];
        if (sheet_column_of(sheet, cell) == COLUMN_NONE && !use.ignored && !use.in_formula &&
            use.key.length != 0 && header_has_word(sample->input.arena, use.text, words))
            return cell;
    }
    return -1;
}

bool draft_lacks(const struct draft *draft, enum column column) {
    return kinds_read(draft->kinds, column) && !tables_give(draft->request, draft->sheets, column);
}

/* The column that a --let or a --map gives, or COLUMN_NONE. */
static enum column target_of(const char *option) {
    struct span rest = span_of(option);
    take_until(&rest, ' ');
    struct span name = trim(take_until(&rest, '='));
    enum column column = 0;
    while (column < COLUMN_NONE && !span_is(name, column_name(column)))
        column++;
    return column;
}

static bool is_taken(const struct draft *draft, enum column column) {
    return column != COLUMN_NONE &&
           (!draft_lacks(draft, column) || (draft->offered & COLUMN_BIT(column)));
}

static bool has_repeats(const struct sample *sample) {
    const struct sheet *sheet = sample->input.sheet;
    for (int cell = 0; cell < sheet->header.count; cell++)
        if (sample->profiles[cell].counts[0] > 1 &&
            (cell == 0 || header_has_word(sample->input.arena, sheet->header.cells[cell], "=name")))
            return true;
    return false;
}

static bool fits(const struct draft *draft, const struct sample *sample, int cell,
                 const struct suggested_option *choice) {
    const struct profile *profile = &sample->profiles[cell];
    enum column target = target_of(choice->option);
    struct span header = sample->input.sheet->header.cells[cell];
    bool is_share = profile->most < DECIMAL_ONE || span_has(profile->values[0], '%') ||
                    header_says_percent(draft->arena, header);
    unsigned met = is_taken(draft, target) ? FOR_FURTHER : FOR_FIRST;
    met |= profile->most < 300 * DECIMAL_ONE ? FOR_SMALL : 0;
    met |= profile->most >= 20 * DECIMAL_ONE ? FOR_LARGE : 0;
    met |= profile->most <= 100 * DECIMAL_ONE || is_share ? FOR_SHARES : 0;
    met |= is_share ? 0 : FOR_POINTS;
    met |= profile->distinct > 1 && has_repeats(sample) ? FOR_REPEATS : 0;
    met |= header_has_word(draft->arena, header, "persec hz") ? 0 : NOT_PER_SECOND;
    met |= header_has_word(draft->arena, header, "permin") ? 0 : NOT_PER_MINUTE;
    /* A formula for the damage would take the place of a range. */
    if (target == COLUMN_DAMAGE && !draft_lacks(draft, COLUMN_MIN_DAMAGE) &&
        kinds_read(draft->kinds, COLUMN_MIN_DAMAGE))
        return false;
    return (choice->fits & ~met) == 0 &&
           (target == COLUMN_NONE || kinds_read(draft->kinds, target));
}

/* Gathers the lines for a column, and returns their count. Where the kind can read the rule itself,
 * none bends the damage for it, which would count it twice. */
static int gather_choices(const struct draft *draft, const struct sample *sample,
                          const struct unread *unread, const struct way_in *way,
                          struct suggested_option *choices) {
    const struct suggested_option *all = unread_choices(&sample->input.checks.account, unread);
    bool is_exact = way->column != COLUMN_NONE && !way->needs_kind;
    int count = 0;
    if (is_exact && way->option.text[0]) {
        const char *when =
            strchr(way->option.text, '#') ? "if it is in per cent" : "if it needs no scaling";
        if (unread->own == COLUMN_NONE && is_taken(draft, way->column))
            when = "if it counts in place of the other such column";
        choices[count++] = (struct suggested_option){way->option.text, when, 0};
    }
    for (const struct suggested_option *choice = all; choice->option; choice++) {
        enum column target = target_of(choice->option);
        is_exact |= column_is_optional(target) && fits(draft, sample, unread->cell, choice);
    }
    for (const struct suggested_option *choice = all; choice->option; choice++)
        if (fits(draft, sample, unread->cell, choice) &&
            !(is_exact && target_of(choice->option) == COLUMN_DAMAGE))
            choices[count++] = *choice;
    return count;
}

/* A column of the skills with a value such as `magic`, which is then in `value`; or -1. */
static int find_school(const struct draft *draft, struct span *value) {
    const struct sample *skills = draft->samples[ROLE_SKILLS];
    for (int cell = -1;
         (cell = draft_next_candidate(
              skills, cell, "type kind category school element 타입 속성 属性 类型")) >= 0;) {
        const struct profile *profile = &skills->profiles[cell];
        for (int i = 0; i < profile->distinct && i < VALUES_KEPT; i++) {
            *value = profile->values[i];
            if (is_among(*value, MAGIC_WORDS))
                return cell;
        }
    }
    return -1;
}

/* `armor` meets every skill alike, so a defence against some of them goes into their damage, and
 * must leave the `chip` as armor would. */
static void offer_by_school(struct draft *draft, const struct sample *sample, int cell) {
    struct span value;
    int school = find_school(draft, &value);
    const struct suggested_option line = {"--let damage =", NULL, FOR_POINTS};
    if (school < 0 || !fits(draft, sample, cell, &line))
        return;
    bool magic =
        header_has_word(draft->arena, sample->input.sheet->header.cells[cell], MAGIC_WORDS);
    text_printf(draft->text, "## If it is taken off %s:\n", magic ? "magic only" : "all but magic");
    text_add(draft->text, "# --let damage = max(min(damage, chip), damage - if(");
    draft_add_name(draft, draft->skills, school);
    text_add(draft->text, magic ? " = " : " <> ");
    advice_add_literal(draft->text, value);
    text_add(draft->text, ", ");
    draft_add_name(draft, sample, cell);
    text_add(draft->text, ", 0))\n");
}

/* Armor is taken once off a cast, so the formula takes it off the other hits. */
static void offer_against_armor(struct draft *draft, const struct sample *sample, int cell) {
    if (!draft_lacks(draft, COLUMN_ARMOR) ||
        draft_next_candidate(draft->enemies, -1, "def defense defence armor armour =dr") >= 0)
        draft_offer(draft, sample, cell, "in place of that, if armor is taken off each hit",
                    "--let damage = if(damage > 0, @ * max(min(damage, chip), damage - "
                    "enemy.armor) + enemy.armor, 0)");
}

/* Words are a rule only as a weakness. In a table with HP and no damage, what looks like damage is
 * the enemy's own. */
static bool is_players_concern(const struct draft *draft, const struct sample *sample,
                               const struct unread *unread) {
    const struct profile *profile = &sample->profiles[unread->cell];
    const char *first = unread->hint->choices->option;
    if (profile->is_text)
        return unread->word.length != 0 && first && target_of(first) == COLUMN_RESIST;
    bool is_enemys = sample == draft->enemies && draft_lacks(draft, COLUMN_DAMAGE) &&
                     unread->hint->column == COLUMN_DAMAGE;
    return profile->is_numeric && !is_enemys;
}

/* Words that an enemy is weak to, or resists, are matched with the skill's element. */
static void offer_by_element(struct draft *draft, const struct sample *sample, int cell) {
    const struct sample *skills = draft->samples[ROLE_SKILLS];
    struct span header = sample->input.sheet->header.cells[cell];
    int element = draft_next_candidate(skills, -1, "element elem school damagetype 속성 属性");
    if (element < 0)
        element = draft_next_candidate(skills, -1, "type tags 타입 类型");
    const char *factor = "0.5";
    if (header_has_word(draft->arena, header, "weakness vulnerability"))
        factor = "1.5";
    else if (header_has_word(draft->arena, header, "immune immunity"))
        factor = "0";
    text_printf(draft->text, "## If a skill of a listed element deals %s times its damage:\n",
                factor);
    text_add(draft->text, "# --let damage = damage * if(has(");
    draft_add_name(draft, sample, cell);
    text_add(draft->text, ", ");
    if (element >= 0) {
        draft_add_name(draft, skills, element);
    } else {
        draft_add_first_item(draft, &sample->profiles[cell]);
    }
    text_printf(draft->text, "), %s, 1)\n", factor);
}

/* Evasions around 1 scale the chance to hit. As chances they would leave next to no hit. */
static bool is_evasion_factor(const struct sample *sample, const struct unread *unread) {
    const struct profile *profile = &sample->profiles[unread->cell];
    return (unread->hint->traits & HINT_EVASION) &&
           !header_says_percent(sample->input.arena,
                                sample->input.sheet->header.cells[unread->cell]) &&
           !span_has(profile->values[0], '%') && profile->most >= DECIMAL_ONE &&
           profile->most <= 2 * DECIMAL_ONE && profile->numbers == profile->filled;
}

/* A rate is the whole time between attacks, so the default cast must not slow it. */
static void offer_choice(struct draft *draft, const struct sample *sample,
                         struct advised_column column, const struct unread *unread,
                         struct suggested_option choice) {
    offer(draft, sample, column, choice.when, choice.option);
    draft->offered |= COLUMN_BIT(target_of(choice.option));
    if ((unread->hint->traits & HINT_RATE) && draft_lacks(draft, COLUMN_CAST)) {
        text_add(draft->text, "# cast=0\n");
        draft->offered |= COLUMN_BIT(COLUMN_CAST);
    }
}

/* A column with no line that suits it is left over. */
static void add_rule(struct draft *draft, const struct sample *sample, struct unread *unread) {
    const struct profile *profile = &sample->profiles[unread->cell];
    if (!profile->is_text)
        unread->word = span_of("");
    if (profile->offered || !is_players_concern(draft, sample, unread))
        return;
    struct way_in way = unread_way_in(&sample->input.checks.account, unread, draft->kinds);
    struct suggested_option choices[CHOICES_MAX + 1];
    int count = gather_choices(draft, sample, unread, &way, choices);
    if (count == 0 || unread_sort(unread, draft->kinds) != UNREAD_RULE)
        return;
    struct advised_column column = {.sheet = sample->input.sheet,
                                    .cell = unread->cell,
                                    .in_percent = unread->in_percent,
                                    .word = unread->word};
    draft_describe(draft, "\n## ", sample, unread->cell, " looks like ");
    text_printf(draft->text, "%s.\n", unread->hint->name);
    if (profile->is_text) {
        offer_by_element(draft, sample, unread->cell);
        return;
    }
    if (is_evasion_factor(sample, unread)) {
        bool has_chance = kinds_read(draft->kinds, COLUMN_ACCURACY);
        offer(draft, sample, column, "if it divides the chance to hit",
              has_chance ? "--let accuracy = min(1, accuracy / @)"
                         : "--let damage = damage / max(1, @)");
        draft->offered |= has_chance ? COLUMN_BIT(COLUMN_ACCURACY) : 0;
        return;
    }
    for (int i = 0; i < count; i++)
        offer_choice(draft, sample, column, unread, choices[i]);
    if (unread->hint->column == COLUMN_ARMOR)
        offer_by_school(draft, sample, unread->cell);
    if (unread->hint->traits & HINT_HITS)
        offer_against_armor(draft, sample, unread->cell);
}

static void add_milliseconds(struct draft *draft, struct sample *sample) {
    struct sheet_checks *checks = &sample->input.checks;
    for (struct measured *measured = checks->measured;
         measured < checks->measured + checks->measured_count; measured++) {
        enum column column = sheet_column_of(checks->sheet, measured->cell);
        if (!looks_like_milliseconds(checks, measured) || !kinds_read(draft->kinds, column))
            continue;
        draft_describe(draft, "\n## ", sample, measured->cell, " is read as seconds.\n");
        draft_offer(draft, sample, measured->cell, "if it is in milliseconds",
                    option_to_scale(checks->sheet, measured->cell, " / 1000").text);
        measured->least = measured->most = 0;
    }
}

/* A chance is at most 1, so a 95 with no percent sign would be an error. */
static void add_percentages(struct draft *draft, const struct sample *sample) {
    const struct sheet *sheet = sample->input.sheet;
    for (int i = 0; i < sheet->binding.bound_count; i++) {
        enum column column = sheet->binding.bound[i];
        int cell = sheet_cell_of(sheet, column);
        if (cell < 0 || !measure_is_part(column_specs[column].measure) ||
            !kinds_read(draft->kinds, column) || column_is_set(draft->request, column) ||
            sheet->binding.meanings[cell].unit != UNIT_NONE ||
            sample->profiles[cell].most <= DECIMAL_ONE)
            continue;
        draft_describe(draft, "\n## NEEDED: ", sample, cell, " goes past 1.\n");
        draft_offer(draft, sample, cell, "if it is in per cent",
                    option_to_scale(sheet, cell, " / 100").text);
    }
}

/* Headers such as `stunRate`, which name a column of chances and have no hint. */
static void add_chances(struct draft *draft, const struct sample *sample, const char *name) {
    enum role role = sample->input.sheet->vocabulary.role;
    enum column column = role_find_column(role, span_of(name), RULES_OPTIONAL);
    for (int cell = -1; (cell = draft_next_candidate(sample, cell, name)) >= 0;) {
        struct span header = sample->input.sheet->header.cells[cell];
        const struct profile *profile = &sample->profiles[cell];
        bool says_percent = header_says_percent(draft->arena, header);
        if (is_taken(draft, column) || !profile->is_numeric ||
            header_hint_of(draft->arena, header, role) ||
            header_has_word(draft->arena, header, "resist res damage dmg") ||
            !(says_percent ||
              header_has_word(draft->arena, header, "rate chance prob probability")))
            continue;
        bool in_percent =
            profile->most > DECIMAL_ONE || (says_percent && !span_has(profile->values[0], '%'));
        draft_describe(draft, "\n## If ", sample, cell, " is the chance of a ");
        text_printf(draft->text, "%s:\n", name);
        draft_offer(draft, sample, cell, NULL,
                    option_for("--let ", column, in_percent ? " = @ / 100" : " = @").text);
    }
}

static void add_unread(struct draft *draft, struct sample *sample, bool stand_ins) {
    const struct account *account = &sample->input.checks.account;
    if (stand_ins) {
        add_milliseconds(draft, sample);
        add_percentages(draft, sample);
        add_chances(draft, sample, "stun");
        add_chances(draft, sample, "crit");
    }
    for (int i = 0; i < account->count; i++) {
        const struct header_hint *hint = account->columns[i].hint;
        if (hint && ((hint->traits & HINT_IF_MISSING) != 0) == stand_ins)
            add_rule(draft, sample, &account->columns[i]);
    }
}

/* Columns that stand in for a missing one come first, since the others' formulas build on it. */
void draft_add_rules(struct draft *draft) {
    static const enum role order[] = {ROLE_SKILLS, ROLE_KITS, ROLE_ENEMY_SKILLS, ROLE_ENEMIES,
                                      ROLE_SCENARIOS};
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = 0; i < sizeof order / sizeof *order; i++)
            if (draft->samples[order[i]])
                add_unread(draft, draft->samples[order[i]], pass == 0);
}
