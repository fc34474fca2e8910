#include "import/header_hints.h"
#include "support/harness.h"

static const struct {
    const char *header;
    enum role role;
    const char *hint; /* empty for none */
} cases[] = {
    {"Defense", ROLE_ENEMIES, "defence"},
    {"Base Armor", ROLE_SCENARIOS, "defence"},
    {"armor:int", ROLE_ENEMIES, "defence"},
    {"basearmour", ROLE_ENEMIES, "defence"},
    {"PhysDEF", ROLE_ENEMIES, "defence"},
    {"ＤＥＦ", ROLE_ENEMIES, "defence"},
    {"물리 방어력", ROLE_ENEMIES, "defence"},
    {"fire_res[2]", ROLE_ENEMIES, "resistance"},
    {"crit_resist", ROLE_SCENARIOS, "resistance"},
    {"HPRegen", ROLE_ENEMIES, "healing"},
    {"regen", ROLE_ENEMIES, "healing"},
    {"regen", ROLE_KITS, "regeneration"},
    {"armor_pen", ROLE_SKILLS, "armor penetration"},
    {"critDamage", ROLE_KITS, "the damage of crits"},
    {"会心率", ROLE_SKILLS, "crits"},
    {"HIT", ROLE_SKILLS, "accuracy"},
    {"hitcount", ROLE_SKILLS, "a count of hits"},
    {"Multishot", ROLE_SKILLS, "a count of hits"},
    {"Crit Damage Bonus", ROLE_SKILLS, "what a crit adds"},
    {"tick rate", ROLE_SKILLS, "the time between ticks"},
    {"RPM", ROLE_SKILLS, "attacks a minute"},
    {"damage[0]", ROLE_SKILLS, "damage"},
    {"Lv", ROLE_SKILLS, "levels"},
    {"requiredLevel", ROLE_SKILLS, "the level that unlocks a skill"},
    /* An enemy's own attack, a hero's own defence, and look-alikes. */
    {"crit_chance", ROLE_ENEMIES, ""},
    {"armor_pen", ROLE_ENEMIES, ""},
    {"mp_regen", ROLE_ENEMIES, ""},
    {"attackCooldownMs", ROLE_ENEMIES, ""},
    {"DropExpLevelFactor", ROLE_ENEMIES, ""},
    {"defense", ROLE_KITS, ""},
    {"Hit Points", ROLE_SKILLS, ""},
    {"ProjectileStartZ", ROLE_SKILLS, ""},
    {"ChargeSpeed", ROLE_KITS, ""},
    {"poison_chance", ROLE_SKILLS, ""},
    {"default", ROLE_ENEMIES, ""},
    {"resource", ROLE_ENEMIES, ""},
    {"critter", ROLE_SCENARIOS, ""},
    {"crit_sound", ROLE_SKILLS, ""},
    {"", ROLE_SCENARIOS, ""},
};

START_TEST(a_header_is_known_by_its_words) {
    const struct header_hint *hint =
        header_hint_of(test_arena(), span_of(cases[_i].header), cases[_i].role);
    ck_assert_str_eq(hint ? hint->name : "", cases[_i].hint);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_header_is_known_by_its_words, 0, sizeof cases / sizeof *cases);
}
