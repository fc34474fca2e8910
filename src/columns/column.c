#include "columns/column.h"

#include "base/words.h"

enum {
    MANA = 1U << KIND_MANA,
    COOLDOWN = 1U << KIND_COOLDOWN,
    FIGHT = 1U << KIND_FIGHT,
    BURST = 1U << KIND_BURST,
    ALL = (1U << KIND_COUNT) - 1,
    PRICED = MANA | FIGHT | BURST,
    TIMED = COOLDOWN | FIGHT | BURST,
    BUT_BURST = ALL & ~BURST,
    BUT_BOUNCE = ALL & ~(1U << KIND_BOUNCE),
};

#define OF_ROW(field) offsetof(struct scenario, field)
#define OF_SKILL(field) offsetof(struct skill, field)
#define OF_TARGET(field) offsetof(struct target, field)

/* An alias must be unmistakable. Adding one to a released column changes what old sheets mean. */
const struct column_spec column_specs[COLUMN_COUNT] = {
    [COLUMN_KIND] = {"kind", PER_ROW, MEASURE_TEXT, ALL, ALL, 0, false,
                     "mana, cooldown, bounce, fight or burst", ""},
    [COLUMN_HP] = {"hp", PER_TARGET, MEASURE_AMOUNT, BUT_BURST, BUT_BURST, OF_TARGET(hp), false,
                   "hit points, per target",
                   "health maxhp hpmax maxhealth healthmax hitpoints maxhitpoints healthpoints "
                   "basehp basehealth enemyhp targethp 체력 최대체력 생명력 最大hp 生命值 血量"},
    [COLUMN_DAMAGE] =
        {"damage", PER_SKILL, MEASURE_AMOUNT, ALL, BUT_BOUNCE, 0, false,
         "per skill; per hit in bounce (9|3|1); in fight, 9>3>1 is a chain",
         "dmg damages basedamage basedmg skilldamage 데미지 대미지 피해량 ダメージ 伤害"},
    [COLUMN_COST] = {"cost", PER_SKILL, MEASURE_AMOUNT, PRICED, MANA, OF_SKILL(cost), false,
                     "of the first cast, per skill (0 unless required)",
                     "costs manacost mpcost costmp costmana 마나소모 마나소모량 소모마나 소비마나 "
                     "mp소모 mp소모량 소모mp 消費mp"},
    [COLUMN_STEP] = {"step", PER_SKILL, MEASURE_AMOUNT, PRICED, 0, OF_SKILL(step), false,
                     "how much more each repeat costs, per skill (0)", "coststep costincrease"},
    [COLUMN_MAX_COST] = {"max_cost", PER_SKILL, MEASURE_AMOUNT, PRICED, 0, OF_SKILL(max_cost), true,
                         "the most that one cast costs, per skill (no cap)", "maxcost costcap"},
    [COLUMN_USES] = {"uses", PER_SKILL, MEASURE_COUNT, PRICED, 0, OF_SKILL(uses), true,
                     "the most casts, per skill (no cap)", "maxuses"},
    [COLUMN_OVERKILL] = {"overkill", PER_ROW, MEASURE_AMOUNT, MANA, 0, OF_ROW(overkill), true,
                         "damage allowed past hp in mana: a number or any (0)", ""},
    [COLUMN_COOLDOWN] = {"cooldown", PER_SKILL, MEASURE_SECONDS, TIMED, COOLDOWN,
                         OF_SKILL(cooldown), false,
                         "seconds between starts of a skill's casts (0 unless required)",
                         "cd cooldowns cooltime cooldowntime 쿨타임 쿨다운 재사용대기시간 "
                         "クールタイム クールダウン 冷却时间"},
    [COLUMN_CAST] = {"cast", PER_SKILL, MEASURE_SECONDS, TIMED, 0, OF_SKILL(cast), false,
                     "seconds that a cast takes, per skill (1)",
                     "casttime casttimes castingtime 시전시간 캐스팅시간 詠唱時間 施法时间"},
    [COLUMN_MANA] = {"mana", PER_ROW, MEASURE_AMOUNT, FIGHT | BURST, 0, OF_ROW(mana), true,
                     "the pool in fight and burst (no limit)", "manapool maxmana"},
    [COLUMN_TIME] = {"time", PER_ROW, MEASURE_SECONDS, BURST, BURST, OF_ROW(time), false,
                     "the seconds that a burst lasts", ""},
    [COLUMN_ARMOR] = {"armor", PER_TARGET, MEASURE_AMOUNT, ALL, 0, OF_TARGET(armor), false,
                      "taken off every hit, per target (0)", "armour 방어력"},
    [COLUMN_RESIST] = {"resist", PER_TARGET, MEASURE_SHARE, ALL, 0, OF_TARGET(resist), false,
                       "25% or 0.25, per target; negative for a weakness (0)", "resistance"},
    [COLUMN_CHIP] = {"chip", PER_ROW, MEASURE_AMOUNT, ALL, 0, OF_ROW(chip), false,
                     "the least damage that armor leaves (0)", "chipdamage"},
    [COLUMN_SKILLS] = {"skills", PER_SKILL, MEASURE_TEXT, ALL, 0, 0, false,
                       "names for the plan (s1|s2...)", "skillnames"},
    [COLUMN_TARGETS] = {"targets", PER_TARGET, MEASURE_TEXT, ALL, 0, 0, false,
                        "names for the plan (t1|t2...)", "targetnames"},
    [COLUMN_EXPECTED] = {"expected", PER_ROW, MEASURE_TEXT, ALL, 0, 0, false,
                         "a number, infeasible, or a range such as 8..12", ""},
    [COLUMN_KIT] = {"kit", PER_ROW, MEASURE_TEXT, 0, 0, 0, false,
                    "the one kit to use, with --skills (all)", ""},
    [COLUMN_PLAN] = {"plan", PER_ROW, MEASURE_TEXT, 0, 0, 0, false,
                     "the plan that verify and explain replay", ""},
    [COLUMN_ANSWER] = {"answer", PER_ROW, MEASURE_TEXT, 0, 0, 0, false,
                       "the score that verify expects of the plan", ""},
};

enum column column_find(struct span key) {
    for (enum column column = 0; column < COLUMN_NONE; column++)
        if (span_is(key, column_name(column)) || is_among(key, column_specs[column].aliases))
            return column;
    return COLUMN_NONE;
}

enum column column_find_typed(struct span key) {
    return span_is(key, "pool") ? COLUMN_MANA : column_find(key);
}

enum column column_find_in_skills(struct span key) {
    if (is_among(key, "name skill skillname ability abilityname spell spellname 이름 스킬 스킬명 "
                      "스킬이름 スキル名 技能名"))
        return COLUMN_SKILLS;
    if (is_among(key, "class hero classname heroname kitname 직업 클래스"))
        return COLUMN_KIT;
    if (is_among(key, "mana mp 마나"))
        return COLUMN_COST;
    return column_find_typed(key);
}

bool kind_find(struct span name, enum kind *kind) {
    for (int i = 0; i < KIND_COUNT; i++) {
        *kind = (enum kind)i;
        if (same_word(name, span_of(kind_name(*kind))))
            return true;
    }
    return false;
}

int column_length(const struct scenario *scenario, enum column column) {
    if (column == COLUMN_DAMAGE && scenario->kind == KIND_BOUNCE)
        return scenario->skills[0].hit_count;
    enum extent extent = column_specs[column].extent;
    return extent == PER_SKILL    ? scenario->skill_count
           : extent == PER_TARGET ? scenario->target_count
                                  : 1;
}

static decimal *place_of(struct scenario *scenario, enum column column, int index) {
    const struct column_spec *spec = &column_specs[column];
    void *holder = spec->extent == PER_SKILL    ? (void *)&scenario->skills[index]
                   : spec->extent == PER_TARGET ? (void *)&scenario->targets[index]
                                                : (void *)scenario;
    return (decimal *)holder + spec->offset / sizeof(decimal);
}

decimal column_get(const struct scenario *scenario, enum column column, int index) {
    if (column == COLUMN_DAMAGE)
        return scenario->kind == KIND_BOUNCE ? scenario->skills[0].hits[index]
                                             : scenario->skills[index].hits[0];
    struct scenario view = *scenario;
    decimal value = *place_of(&view, column, index);
    return column_specs[column].measure == MEASURE_COUNT ? wide_mul(value, DECIMAL_ONE) : value;
}

void column_set(struct arena *arena, struct scenario *scenario, enum column column, int index,
                decimal value) {
    if (column == COLUMN_DAMAGE) {
        bool per_hit = scenario->kind == KIND_BOUNCE;
        struct skill *skill = &scenario->skills[per_hit ? 0 : index];
        decimal *hits = ARENA_COPY(arena, decimal, skill->hits, skill->hit_count);
        hits[per_hit ? index : 0] = value;
        skill->hits = hits;
        return;
    }
    bool is_count = column_specs[column].measure == MEASURE_COUNT && value != NO_LIMIT;
    *place_of(scenario, column, index) = is_count ? wide_div(value, DECIMAL_ONE) : value;
}
