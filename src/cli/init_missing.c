/* init: the columns that no table gives, and where they might be found. */
#include "base/words.h"
#include "cli/init.h"
#include "import/advice.h"
#include "import/named_headers.h"

#include <assert.h>

#define DAMAGE_WORDS "damage dmg power pow potency 위력 데미지 威力 伤害"
#define ATTACK_WORDS "atk attack ad ap might strength str magic 공격력 攻撃力 攻击 物攻"
#define FACTOR_WORDS                                                                               \
    "multiplier mult ratio coefficient coef adc apc =value =amount 계수 배율 倍率 系数"
#define NOT_AMOUNT_WORDS                                                                           \
    "id type range speed cooldown cd rate time interval count radius distance growth perlevel "    \
    "regen icon level chance crit def defense defence resist death pushback"

enum { CANDIDATES_MAX = 2 };

/* Finds unread columns of amounts by `words`, and returns their count. */
static int find_amounts(const struct sample *sample, const char *words, int *cells) {
    if (!sample)
        return 0;
    int count = 0;
    for (int cell = -1;
         count < CANDIDATES_MAX && (cell = draft_next_candidate(sample, cell, words)) >= 0;)
        if (sample->profiles[cell].is_numeric &&
            !header_has_word(sample->input.arena, sample->input.sheet->header.cells[cell],
                             NOT_AMOUNT_WORDS " cost"))
            cells[count++] = cell;
    return count;
}

static int offer_amounts(struct draft *draft, const struct sample *sample, const char *words,
                         const char *option) {
    int cells[CANDIDATES_MAX];
    int count = find_amounts(sample, words, cells);
    for (int i = 0; i < count; i++) {
        draft_describe(draft, "## If it is ", sample, cells[i], ":\n");
        draft_offer(draft, sample, cells[i], NULL, option);
    }
    return count;
}

/* A skill's number: its cell, or what follows a label in it, as in `phys_dmg(1.5)`. */
struct amount {
    int cell;
    struct span label;
};

/* The first label in the text that has one of `words` and stands before a number, or none. */
static struct span find_label(struct arena *arena, struct span text, const char *words) {
    for (size_t at = 0, start = 0; at + 1 < text.length; at++) {
        char byte = text.bytes[at];
        char next = text.bytes[at + 1];
        if (is_letter(byte) || byte == '_')
            continue;
        struct span label = span_cut(text, start, at + 1);
        if (span_has(span_of("(:="), byte) && (is_digit(next) || next == '+' || next == ' ') &&
            header_has_word(arena, label, words))
            return label;
        start = at + 1;
    }
    return span_of("");
}

static bool find_in_text(const struct sample *skills, const char *words, struct amount *amount) {
    for (int row = 0; skills && row < skills->row_count; row++) {
        for (int cell = 0; cell < skills->input.sheet->header.count; cell++) {
            struct span text = record_cell(&skills->rows[row], cell);
            *amount = (struct amount){cell, find_label(skills->input.arena, text, words)};
            if (amount->label.length != 0 && !skills->input.sheet->binding.uses[cell].ignored)
                return true;
        }
    }
    return false;
}

static void add_amount(struct draft *draft, struct amount amount) {
    text_add(draft->text, amount.label.length != 0 ? "default(number(" : "");
    draft_add_name(draft, draft->skills, amount.cell);
    if (amount.label.length == 0)
        return;
    text_add(draft->text, ", ");
    advice_add_literal(draft->text, amount.label);
    text_add(draft->text, "), 0)");
}

/* Any number may multiply an attack; only large ones may be a percentage of it or add to it. */
static void offer_with_attack(struct draft *draft, struct amount amount) {
    const struct sample *kits = draft->samples[ROLE_KITS];
    int attacks[CANDIDATES_MAX];
    int count = find_amounts(kits, ATTACK_WORDS " " DAMAGE_WORDS, attacks);
    if (count == 0)
        return;
    const struct profile *profile = &draft->skills->profiles[amount.cell];
    const struct {
        const char *when, *sign, *end;
        bool fits;
    } ways[] = {
        {"multiplies", " * ", "\n", true},
        {"is a percentage of", " * ", " / 100\n",
         profile->is_text || profile->most >= 20 * DECIMAL_ONE},
        {"adds to", " + ", "\n", profile->is_text || profile->most >= 5 * DECIMAL_ONE},
    };
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        if (!ways[i].fits)
            continue;
        text_printf(draft->text, "## If it %s the kit's attack:\n# --let damage = ", ways[i].when);
        draft_add_name(draft, kits, attacks[0]);
        text_add(draft->text, ways[i].sign);
        add_amount(draft, amount);
        text_add(draft->text, ways[i].end);
    }
}

static void add_skill_damage(struct draft *draft) {
    assert(draft->skills);
    int cells[CANDIDATES_MAX];
    struct amount amounts[CANDIDATES_MAX];
    int count = find_amounts(draft->skills, DAMAGE_WORDS " " ATTACK_WORDS " " FACTOR_WORDS, cells);
    for (int i = 0; i < count; i++)
        amounts[i] = (struct amount){.cell = cells[i]};
    if (count == 0)
        count = find_in_text(draft->skills, DAMAGE_WORDS, amounts);
    for (int i = 0; i < count; i++) {
        draft_describe(draft, "## If it is in ", draft->skills, amounts[i].cell,
                       ":\n# --let damage = ");
        add_amount(draft, amounts[i]);
        text_add_char(draft->text, '\n');
        offer_with_attack(draft, amounts[i]);
    }
    if (count == 0)
        text_add(draft->text,
                 "## No header suggests it. Write a line such as: --let damage = skill.HEADER\n");
    if (!draft->request->kits)
        text_add(draft->text,
                 "## If it depends on a hero's attack, run init again with --kits FILE.\n");
}

static bool adds_damage(const struct draft *draft) {
    for (int i = 0; i < draft->request->added_skill_count; i++) {
        for (struct span cells = span_of(draft->request->added_skills[i]); cells.length != 0;) {
            struct span cell = take_until(&cells, ',');
            struct span key = word_key(draft->arena, take_until(&cell, '='));
            enum column column = role_find_column(ROLE_SKILLS, key, RULES_OPTIONAL);
            if (column == COLUMN_DAMAGE || column == COLUMN_MIN_DAMAGE)
                return true;
        }
    }
    return false;
}

static void add_damage(struct draft *draft) {
    const struct sample *skills = draft->skills;
    int own = skills ? sheet_cell_of(skills->input.sheet, COLUMN_DAMAGE) : -1;
    bool is_set =
        draft->request->settings[COLUMN_DAMAGE] || draft->request->tables.computed[COLUMN_DAMAGE];
    if (is_set || (own < 0 && kinds_read(draft->kinds, COLUMN_MIN_DAMAGE) &&
                   !draft_lacks(draft, COLUMN_MIN_DAMAGE)))
        return;
    if (own >= 0 && draft->request->kits) {
        draft_describe(draft, "\n## The damage is ", skills, own, ", whatever the kit.\n");
        offer_with_attack(draft, (struct amount){.cell = own});
    } else if (own >= 0 && skills == draft->enemies && !skills->profiles[own].has_lists &&
               sheet_cell_of(skills->input.sheet, COLUMN_KIND) < 0) {
        draft_describe(draft, "\n## The player deals ", skills, own,
                       ". If that is the enemy's own, give the player's:\n# --add-skill "
                       "name=Attack, damage=10\n");
    }
    if (own >= 0 || (!skills && adds_damage(draft)))
        return;
    text_add(draft->text, "\n## NEEDED: no column is read as the damage.\n");
    if (draft->request->skills) {
        add_skill_damage(draft);
        return;
    }
    if (offer_amounts(draft, draft->samples[ROLE_KITS], DAMAGE_WORDS " " ATTACK_WORDS,
                      "--let damage = @") > 0)
        return;
    offer_amounts(draft, skills, "=power =potency playerdamage playerattack", "--let damage = @");
    text_add(
        draft->text,
        draft->request->kits || draft->adds_skills
            ? "## For one value:\n# damage=10\n"
            : "## For an attack that is in no table (else run init again with --skills FILE):\n"
              "# --add-skill name=Attack, damage=10\n");
}

/* Offers the table's columns to the rows of `from`, if one of theirs holds its keys. */
static void add_lookups(struct draft *draft, const struct sampled_table *table,
                        const struct sample *from) {
    const struct sheet *sheet = table->sample.input.sheet;
    struct link links[LINKS_MAX];
    if (!from || sample_links(from, &table->sample, links) == 0 || links->way != LINK_EQUAL)
        return;
    bool has_gaps = from->profiles[links->skill_cell].filled < from->row_count;
    for (int cell = 0; cell < sheet->header.count; cell++) {
        enum column column =
            role_find_column(ROLE_SCENARIOS, sheet->binding.uses[cell].key, RULES_OPTIONAL);
        if (column == COLUMN_NONE || !kinds_read(draft->kinds, column) ||
            !table->sample.profiles[cell].is_numeric ||
            column_is_of_kit(column) == (from == draft->enemies))
            continue;
        draft_describe(draft, "\n## If ", from, links->skill_cell, " names the row of ");
        text_printf(draft->text, "%s that has the %s:\n# --let %s = ", table->name,
                    column_name(column), column_name(column));
        if (has_gaps) {
            text_add(draft->text, "if(");
            draft_add_name(draft, from, links->skill_cell);
            text_printf(draft->text, " = \"\", %s, ", column_name(column));
        }
        text_printf(draft->text, "lookup(%s.", table->name);
        advice_add_bare_name(draft->text, sheet, cell);
        text_printf(draft->text, ", %s.", table->name);
        advice_add_bare_name(draft->text, sheet, links->kit_cell);
        text_add(draft->text, " = ");
        draft_add_name(draft, from, links->skill_cell);
        text_add(draft->text, has_gaps ? "))\n" : ")\n");
    }
}

void draft_add_missing(struct draft *draft) {
    add_damage(draft);
    if (draft_lacks(draft, COLUMN_HP)) {
        text_add(draft->text, "\n## NEEDED: no column is read as the HP.\n");
        if (offer_amounts(draft, draft->enemies,
                          "hp health life vitality vit hitpoints 체력 생명 体力 生命 血",
                          "--let hp = @") == 0)
            text_add(draft->text, "## For one value:\n# hp=100\n");
    }
    for (int i = 0; i < draft->table_count; i++)
        for (enum role role = ROLE_SCENARIOS; role <= ROLE_KITS; role++)
            add_lookups(draft, &draft->tables[i], draft->samples[role]);
}

static bool may_have(const struct draft *draft, enum column column) {
    return !draft_lacks(draft, column) || (draft->offered & COLUMN_BIT(column));
}

static void add_pool(struct draft *draft) {
    if (!draft_lacks(draft, COLUMN_MANA) || !may_have(draft, COLUMN_COST))
        return;
    text_add(draft->text, "\n## There is no pool, so costs do not count.\n");
    if (offer_amounts(draft, draft->samples[ROLE_KITS], POOL_WORDS, "--let mana = @") == 0)
        text_add(draft->text, "## For one value:\n# mana=100\n");
    struct amount gain;
    if (!find_in_text(draft->samples[ROLE_SKILLS], POOL_WORDS, &gain))
        return;
    text_add(draft->text, "## If casts fill it");
    if (!kinds_read(draft->kinds, COLUMN_GAIN))
        text_printf(draft->text, ", change the kind to %s, and",
                    kind_list(column_specs[COLUMN_GAIN].rule).text);
    text_add(draft->text, ":\n# --let gain = ");
    add_amount(draft, gain);
    text_add(draft->text, "\n## If it starts empty, in such a kind:\n# start_mana=0\n");
}

static bool has_column(const struct draft *draft, enum column column) {
    return tables_give(draft->request, draft->sheets, column);
}

static bool has_enemy_damage(const struct draft *draft) {
    return has_column(draft, COLUMN_ENEMY_DAMAGE) || has_column(draft, COLUMN_ENEMY_MIN_DAMAGE);
}

/* In a table of scenarios, an attack would be the player's. */
static int find_enemy_attacks(const struct draft *draft, int *cells) {
    return find_amounts(draft->samples[ROLE_ENEMIES], ATTACK_WORDS " " DAMAGE_WORDS, cells);
}

bool draft_has_both_sides(const struct draft *draft) {
    int cells[CANDIDATES_MAX];
    return draft->request->enemy_skills ||
           (has_column(draft, COLUMN_PLAYER_HP) &&
            (has_enemy_damage(draft) || find_enemy_attacks(draft, cells) > 0));
}

/* The player's defence is taken off later, so the formulas leave it out. */
static void add_enemy_damage(struct draft *draft) {
    const struct sample *skills = draft->samples[ROLE_ENEMY_SKILLS];
    int attacks[CANDIDATES_MAX];
    int powers[CANDIDATES_MAX];
    int attack_count = find_enemy_attacks(draft, attacks);
    int power_count = find_amounts(skills, DAMAGE_WORDS " " ATTACK_WORDS " " FACTOR_WORDS, powers);
    text_add(draft->text, "\n## NEEDED: the enemy's damage.\n");
    offer_amounts(draft, skills, DAMAGE_WORDS " " ATTACK_WORDS " " FACTOR_WORDS,
                  "--let enemy_damage = @");
    if (attack_count > 0 && power_count > 0) {
        text_add(draft->text, "## If it multiplies the enemy's attack:\n# --let enemy_damage = ");
        draft_add_name(draft, draft->enemies, attacks[0]);
        text_add(draft->text, " * ");
        draft_add_name(draft, skills, powers[0]);
        text_add_char(draft->text, '\n');
    } else if (attack_count > 0) {
        offer_amounts(draft, draft->enemies, ATTACK_WORDS " " DAMAGE_WORDS,
                      "--let enemy_damage = @");
    } else if (power_count == 0) {
        text_add(draft->text,
                 "## No header suggests it. If it is the same for all:\n# enemy_damage=10\n");
    }
}

/* Offers the first header that looks like the column. `when` ends the line of prose. */
static void offer_column(struct draft *draft, const struct sample *sample, enum column column,
                         const char *when) {
    const struct sheet *sheet = sample && !has_column(draft, column) ? sample->input.sheet : NULL;
    for (int cell = 0; sheet && cell < sheet->header.count; cell++) {
        const struct header_hint *hint =
            duel_hint_of(draft->arena, sheet->header.cells[cell], sheet->vocabulary.role);
        struct header_use use = sheet->binding.uses[cell];
        if (!hint || hint->column != column || use.ignored || use.in_formula)
            continue;
        draft_describe(draft, "\n## If ", sample, cell, when);
        draft_offer(draft, sample, cell, NULL, option_for("--let ", column, " = @").text);
        return;
    }
}

void draft_add_enemy(struct draft *draft) {
    if (!kinds_read(draft->kinds, COLUMN_ENEMY_DAMAGE) ||
        !(draft_has_both_sides(draft) || request_kind(draft->request) != KIND_NONE))
        return;
    const struct sample *skills = draft->samples[ROLE_ENEMY_SKILLS];
    if (skills && sheet_cell_of(skills->input.sheet, COLUMN_KIT) < 0)
        draft_add_links(draft, skills, draft->enemies);
    if (!has_enemy_damage(draft))
        add_enemy_damage(draft);
    /* With the kind given, these come with the other unread rules. */
    if (request_kind(draft->request) == KIND_NONE) {
        offer_column(draft, draft->samples[ROLE_KITS], COLUMN_PLAYER_ARMOR,
                     " is taken off each hit on the player:\n");
        offer_column(draft, draft->samples[ROLE_ENEMY_SKILLS], COLUMN_ENEMY_WEIGHT,
                     " says how often the enemy uses it:\n");
    }
    if (has_column(draft, COLUMN_PLAYER_HP))
        return;
    text_add(draft->text, "\n## NEEDED: the player's HP.\n");
    if (offer_amounts(draft, draft->samples[ROLE_KITS], "hp health life", "--let player_hp = @") ==
        0)
        text_add(draft->text, "# player_hp=100\n");
}

static void add_wave(struct draft *draft) {
    int cell = draft_next_candidate(draft->enemies, -1,
                                    "=count =quantity =qty enemycount =spawncount groupsize");
    if (cell < 0 || !draft->enemies->profiles[cell].is_numeric)
        return;
    draft_describe(draft, "\n## Each row is one enemy. If ", draft->enemies, cell,
                   " of them come together");
    for (enum kind kind = 0; kind < KIND_NONE; kind++) {
        if (kind_specs[kind].chains == CHAINS_PER_SKILL && (draft->kinds >> kind & 1)) {
            text_add(draft->text, ":\n");
            draft_offer(draft, draft->enemies, cell, NULL, "--let hp = repeat(hp, @)");
            return;
        }
    }
    text_add(draft->text, ", this kind cannot say so.\n");
}

/* A skill with neither a cast nor a cooldown is an error. */
static bool all_have_cooldowns(const struct draft *draft) {
    const struct sample *skills = draft->skills;
    int cell = skills ? sheet_cell_of(skills->input.sheet, COLUMN_COOLDOWN) : -1;
    if (cell < 0)
        return may_have(draft, COLUMN_COOLDOWN);
    return skills->profiles[cell].numbers == skills->row_count;
}

void draft_add_defaults(struct draft *draft) {
    add_wave(draft);
    if (!may_have(draft, COLUMN_CAST) && all_have_cooldowns(draft) &&
        (draft_lacks(draft, COLUMN_GCD) || !kinds_read(draft->kinds, COLUMN_GCD)))
        text_add(draft->text, "\n## Every cast takes 1 s, or one turn. If attacks only wait for "
                              "their cooldowns:\n# cast=0\n");
    add_pool(draft);
    if (draft_lacks(draft, COLUMN_OVERKILL))
        text_add(
            draft->text,
            "\n## The damage must add up to the HP exactly. If it may be more:\n# overkill=any\n");
    /* A duel ends by itself. */
    if (draft_lacks(draft, COLUMN_TIME) &&
        kinds_read(kinds_without(draft->kinds, COLUMN_PLAYER_HP), COLUMN_TIME))
        text_add(draft->text, "\n## NEEDED: how many seconds there are.\n# time=30\n");
    if (may_have(draft, COLUMN_ARMOR) && draft_lacks(draft, COLUMN_CHIP))
        text_add(draft->text,
                 "\n## Armor can take a hit down to 0. If every hit deals at least 1:\n# chip=1\n");
    if (draft_lacks(draft, COLUMN_ROUNDING))
        text_add(draft->text, "\n## A hit keeps its fraction. If the game rounds it (down, nearest "
                              "or up):\n# rounding=down\n");
}
