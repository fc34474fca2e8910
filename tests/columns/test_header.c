#include "columns/header.h"
#include "support/harness.h"

static const struct {
    const char *header;
    enum role role;
    enum column column;
    int number;
    enum unit unit;
} cases[] = {
    {" Max-Cost ", ROLE_SCENARIOS, COLUMN_MAX_COST, -1, UNIT_NONE},
    {"mpCost", ROLE_SCENARIOS, COLUMN_COST, -1, UNIT_NONE},
    {"대미지", ROLE_SCENARIOS, COLUMN_DAMAGE, -1, UNIT_NONE},
    {"쿨타임(초)", ROLE_SCENARIOS, COLUMN_COOLDOWN, -1, UNIT_SECOND},
    {"cooldown_ms", ROLE_SCENARIOS, COLUMN_COOLDOWN, -1, UNIT_MILLISECOND},
    {"CastTimeMs", ROLE_SCENARIOS, COLUMN_CAST, -1, UNIT_MILLISECOND},
    {"Cast 2 [ms]", ROLE_SCENARIOS, COLUMN_CAST, 2, UNIT_MILLISECOND},
    {"resist %", ROLE_SCENARIOS, COLUMN_RESIST, -1, UNIT_PERCENT},
    {"damage_2", ROLE_SCENARIOS, COLUMN_DAMAGE, 2, UNIT_NONE},
    {"Skill 3 Dmg", ROLE_SCENARIOS, COLUMN_DAMAGE, 3, UNIT_NONE},
    {"Skill 3", ROLE_SCENARIOS, COLUMN_SKILLS, 3, UNIT_NONE},
    /* These could mean something else, so they pass through. */
    {"casts", ROLE_SCENARIOS, COLUMN_NONE, -1, UNIT_NONE},
    {"cooldown_min", ROLE_SCENARIOS, COLUMN_NONE, -1, UNIT_NONE},
    {"Cooldown (frames)", ROLE_SCENARIOS, COLUMN_NONE, -1, UNIT_NONE},
    {"Damage (%)", ROLE_SCENARIOS, COLUMN_NONE, -1, UNIT_NONE},
    {"damage[2]", ROLE_SCENARIOS, COLUMN_NONE, -1, UNIT_NONE},
    {"kit", ROLE_SCENARIOS, COLUMN_NONE, -1, UNIT_NONE},
    {"damage", ROLE_ENEMIES, COLUMN_NONE, -1, UNIT_NONE},
    {"class", ROLE_ENEMIES, COLUMN_NONE, -1, UNIT_NONE},
    {"class", ROLE_SKILLS, COLUMN_KIT, -1, UNIT_NONE},
    {"스킬명", ROLE_SKILLS, COLUMN_SKILLS, -1, UNIT_NONE},
    {"mana", ROLE_SKILLS, COLUMN_COST, -1, UNIT_NONE},
    {"pool", ROLE_SKILLS, COLUMN_MANA, -1, UNIT_NONE},
    {"Name", ROLE_KITS, COLUMN_KIT, -1, UNIT_NONE},
    {"Max Mana", ROLE_KITS, COLUMN_MANA, -1, UNIT_NONE},
    {"damage", ROLE_KITS, COLUMN_NONE, -1, UNIT_NONE},
    {"hp", ROLE_RESULTS, COLUMN_NONE, -1, UNIT_NONE},
};

START_TEST(a_header_names_a_column_only_unmistakably) {
    const char *maps[COLUMN_COUNT] = {0};
    struct meaning meaning =
        header_meaning(test_arena(), span_of(cases[_i].header),
                       &(struct vocabulary){.role = cases[_i].role, .maps = maps});
    ck_assert_int_eq(meaning.column, cases[_i].column);
    ck_assert_int_eq(meaning.number, cases[_i].number);
    ck_assert_int_eq(meaning.unit, cases[_i].unit);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_header_names_a_column_only_unmistakably, 0,
                        sizeof cases / sizeof *cases);
}
