#include "rules/column.h"

#include "base/words.h"

enum { LEADS = COLUMN_LEADS, CAP = COLUMN_IS_CAP, KIT = COLUMN_OF_KIT, DERIVED = COLUMN_DERIVED };

#define OF_ROW(field) offsetof(struct scenario, field)
#define OF_SKILL(field) offsetof(struct skill, field)
#define OF_EFFECT(field) offsetof(struct effect, field)
#define OF_ROLL(field) offsetof(struct roll, field)
#define OF_TARGET(field) offsetof(struct target, field)

/* An alias must be unmistakable. Adding one to a released column changes what old sheets mean. */
const struct column_spec column_specs[COLUMN_COUNT + 1] = {
    [COLUMN_KIND] = {"kind", PER_ROW, MEASURE_TEXT, RULE_COMMON, 0, 0,
                     "the question to answer; each kind is also a command", ""},
    [COLUMN_HP] = {"hp", PER_TARGET, MEASURE_AMOUNT, RULE_HP, LEADS, OF_TARGET(hp),
                   "hit points, per target",
                   "health maxhp hpmax maxhealth healthmax hitpoints maxhitpoints healthpoints "
                   "basehp basehealth enemyhp targethp 체력 최대체력 생명력 最大hp 生命值 血量"},
    [COLUMN_DAMAGE] =
        {"damage", PER_SKILL, MEASURE_AMOUNT, RULE_DAMAGE, LEADS, 0,
         "per skill; per hit in bounce (9|3|1); in fight, 9>3>1 is a chain",
         "dmg damages basedamage basedmg skilldamage 데미지 대미지 피해량 ダメージ 伤害"},
    [COLUMN_COST] = {"cost", PER_SKILL, MEASURE_AMOUNT, RULE_COST, LEADS, OF_SKILL(cost),
                     "of the first cast, per skill (0 unless required)",
                     "costs manacost mpcost costmp costmana 마나소모 마나소모량 소모마나 소비마나 "
                     "mp소모 mp소모량 소모mp 消費mp"},
    [COLUMN_STEP] = {"step", PER_SKILL, MEASURE_AMOUNT, RULE_COST, 0, OF_SKILL(step),
                     "how much more each repeat costs, per skill (0)", "coststep costincrease"},
    [COLUMN_MAX_COST] = {"max_cost", PER_SKILL, MEASURE_AMOUNT, RULE_COST, CAP, OF_SKILL(max_cost),
                         "the most that one cast costs, per skill (no cap)", "maxcost costcap"},
    [COLUMN_USES] = {"uses", PER_SKILL, MEASURE_COUNT, RULE_COST, CAP, OF_SKILL(uses),
                     "the most casts, per skill (no cap)", "maxuses"},
    [COLUMN_OVERKILL] = {"overkill", PER_ROW, MEASURE_AMOUNT, RULE_OVERKILL, CAP, OF_ROW(overkill),
                         "damage allowed past hp in mana: a number or any (0)", ""},
    [COLUMN_COOLDOWN] = {"cooldown", PER_SKILL, MEASURE_SECONDS, RULE_TIMING, LEADS,
                         OF_SKILL(cooldown),
                         "seconds between starts of a skill's casts (0 unless required)",
                         "cd cooldowns cooltime cooldowntime 쿨타임 쿨다운 재사용대기시간 "
                         "クールタイム クールダウン 冷却时间"},
    [COLUMN_CAST] = {"cast", PER_SKILL, MEASURE_SECONDS, RULE_TIMING, 0, OF_SKILL(cast),
                     "seconds that a cast takes, per skill (1; 0 in a kit with a gcd)",
                     "casttime casttimes castingtime 시전시간 캐스팅시간 詠唱時間 施法时间"},
    [COLUMN_MANA] = {"mana", PER_ROW, MEASURE_AMOUNT, RULE_POOL, CAP | KIT, OF_ROW(mana),
                     "the pool, in kinds that have both costs and time (no limit)",
                     "manapool maxmana"},
    [COLUMN_TIME] = {"time", PER_ROW, MEASURE_SECONDS, RULE_DEADLINE, LEADS, OF_ROW(time),
                     "the seconds that burst and rotation last; the deadline in odds", ""},
    [COLUMN_ARMOR] = {"armor", PER_TARGET, MEASURE_AMOUNT, RULE_COMMON, 0, OF_TARGET(armor),
                      "taken off every hit, per target (0)", "armour 방어력"},
    [COLUMN_RESIST] = {"resist", PER_TARGET, MEASURE_SHARE, RULE_COMMON, 0, OF_TARGET(resist),
                       "25% or 0.25, per target; negative for a weakness (0)", "resistance"},
    [COLUMN_CHIP] = {"chip", PER_ROW, MEASURE_AMOUNT, RULE_COMMON, 0, OF_ROW(chip),
                     "the least damage that armor leaves (0)", "chipdamage"},
    [COLUMN_SKILLS] = {"skills", PER_SKILL, MEASURE_TEXT, RULE_COMMON, 0, 0,
                       "names for the plan (s1|s2...)", "skillnames"},
    [COLUMN_TARGETS] = {"targets", PER_TARGET, MEASURE_TEXT, RULE_COMMON, 0, 0,
                        "names for the plan (t1|t2...)", "targetnames"},
    [COLUMN_EXPECTED] = {"expected", PER_ROW, MEASURE_TEXT, RULE_COMMON, 0, 0,
                         "a number, infeasible, or a range such as 8..12", ""},
    [COLUMN_GCD] = {"gcd", PER_SKILL, MEASURE_SECONDS, RULE_EFFECTS, 0, OF_EFFECT(gcd),
                    "the global cooldown that a skill starts; with 0 it ignores one (0)",
                    "globalcooldown globalcd gcdtime 글로벌쿨타임 글쿨 公共冷却 公共冷却时间"},
    [COLUMN_CHARGES] = {"charges", PER_SKILL, MEASURE_COUNT, RULE_EFFECTS, 0, OF_EFFECT(charges),
                        "casts in stock; one comes back each cooldown (1)",
                        "maxcharges chargecount numcharges 충전횟수 充能次数"},
    [COLUMN_GROUP] = {"group", PER_SKILL, MEASURE_TEXT, RULE_EFFECTS, 0, 0,
                      "skills of one group share one cooldown",
                      "cooldowngroup cdgroup sharedcooldown sharedcd recastgroup"},
    [COLUMN_GAIN] = {"gain", PER_SKILL, MEASURE_AMOUNT, RULE_EFFECTS, 0, OF_EFFECT(gain),
                     "the resource that a cast gives when it ends (0)",
                     "managain mpgain resourcegain energygain ragegain generates"},
    [COLUMN_DOT] = {"dot", PER_SKILL, MEASURE_AMOUNT, RULE_EFFECTS, 0, OF_EFFECT(dot),
                    "the damage of each tick after a cast (0)",
                    "dotdamage dotdmg tickdamage tickdmg damagepertick damageovertime 도트데미지 "
                    "지속피해 持续伤害"},
    [COLUMN_TICK] = {"tick", PER_SKILL, MEASURE_SECONDS, RULE_EFFECTS, 0, OF_EFFECT(tick),
                     "seconds between the ticks of a dot (1)",
                     "tickinterval ticktime tickperiod dotinterval dottick"},
    [COLUMN_BUFF] = {"buff", PER_SKILL, MEASURE_RISE, RULE_EFFECTS, 0, OF_EFFECT(buff),
                     "20% or 0.2: the rise in damage for its duration (0)",
                     "damagebuff dmgbuff buffamount"},
    [COLUMN_DURATION] = {"duration", PER_SKILL, MEASURE_SECONDS, RULE_EFFECTS, 0,
                         OF_EFFECT(duration), "seconds that a dot or a buff lasts",
                         "dotduration buffduration effectduration 지속시간 効果時間 持续时间"},
    [COLUMN_BOOSTS] = {"boosts", PER_SKILL, MEASURE_TEXT, RULE_EFFECTS, 0, 0,
                       "what a buff raises, such as s1+s3+auto (all)", "bufftargets buffedskills"},
    [COLUMN_AFTER] = {"after", PER_SKILL, MEASURE_TEXT, RULE_EFFECTS, 0, 0,
                      "the skill that must come just before, in a combo", "comboafter combofrom"},
    [COLUMN_BELOW] = {"below", PER_SKILL, MEASURE_FRACTION, RULE_EFFECTS, 0, OF_EFFECT(below),
                      "a skill needs at most this share of hp left (100%)",
                      "hpbelow belowhp executebelow executethreshold"},
    [COLUMN_START_MANA] = {"start_mana", PER_ROW, MEASURE_AMOUNT, RULE_EFFECTS, KIT,
                           OF_ROW(start_mana), "the resource at the start (full)",
                           "startmana startingmana initialmana startmp startpool startresource"},
    [COLUMN_REGEN] = {"regen", PER_ROW, MEASURE_AMOUNT, RULE_EFFECTS, KIT, OF_ROW(regen),
                      "the resource regained each regen_tick (0)",
                      "regeneration manaregen mpregen energyregen resourceregen manaregeneration "
                      "마나재생 마나회복"},
    [COLUMN_REGEN_TICK] = {"regen_tick", PER_ROW, MEASURE_SECONDS, RULE_EFFECTS, KIT,
                           OF_ROW(regen_tick), "seconds between gains of regen (1)",
                           "regentick regeninterval regenperiod"},
    [COLUMN_AUTO] = {"auto", PER_ROW, MEASURE_AMOUNT, RULE_EFFECTS, KIT, OF_ROW(auto_damage),
                     "the damage of the auto-attack (0)",
                     "autoattack autodamage autodmg autoattackdamage"},
    [COLUMN_SWING] = {"swing", PER_ROW, MEASURE_SECONDS, RULE_EFFECTS, KIT, OF_ROW(swing),
                      "seconds between auto-attacks (1)",
                      "swingtime swingtimer autointerval autoattackinterval"},
    [COLUMN_MIN_DAMAGE] = {"min_damage", PER_SKILL, MEASURE_AMOUNT, RULE_CHANCE, DERIVED, 0,
                           "the lowest roll, in place of damage",
                           "mindamage damagemin mindmg dmgmin minimumdamage 최소데미지 최소피해 "
                           "最小ダメージ 最小伤害"},
    [COLUMN_MAX_DAMAGE] = {"max_damage", PER_SKILL, MEASURE_AMOUNT, RULE_CHANCE, DERIVED, 0,
                           "the highest roll (damage)",
                           "maxdamage damagemax maxdmg dmgmax maximumdamage 최대데미지 최대피해 "
                           "最大ダメージ 最大伤害"},
    [COLUMN_ACCURACY] = {"accuracy", PER_SKILL, MEASURE_CHANCE, RULE_CHANCE, 0, OF_ROLL(accuracy),
                         "85% or 0.85: the chance to hit (100%)",
                         "acc hitchance hitrate chancetohit hitprobability 명중률 명중 命中率"},
    [COLUMN_CRIT] = {"crit", PER_SKILL, MEASURE_CHANCE, RULE_CHANCE, 0, OF_ROLL(crit),
                     "the chance that a hit is critical (0)",
                     "critchance critrate criticalchance criticalrate criticalhitchance "
                     "criticalhitrate 치명타확률 크리티컬확률 クリティカル率 会心率 暴击率"},
    [COLUMN_CRIT_DAMAGE] = {"crit_damage", PER_SKILL, MEASURE_FACTOR, RULE_CHANCE, 0,
                            OF_ROLL(crit_damage), "multiplies a critical roll (2)",
                            "critdamage critdmg critmult critmultiplier criticaldamage "
                            "criticalmultiplier 치명타배율 치명타피해 クリティカル倍率 暴击伤害"},
    [COLUMN_STACKS] = {"stacks", PER_SKILL, MEASURE_TEXT, RULE_RESERVED, 0, 0,
                       "reserved: leave it empty", ""},
    [COLUMN_HASTE] = {"haste", PER_SKILL, MEASURE_TEXT, RULE_RESERVED, 0, 0,
                      "reserved: leave it empty", ""},
    [COLUMN_WINDOW] = {"window", PER_SKILL, MEASURE_TEXT, RULE_RESERVED, 0, 0,
                       "reserved: leave it empty", ""},
    [COLUMN_RESETS] = {"resets", PER_SKILL, MEASURE_TEXT, RULE_RESERVED, 0, 0,
                       "reserved: leave it empty", ""},
    [COLUMN_KIT] = {"kit", PER_ROW, MEASURE_TEXT, 0, 0, 0,
                    "the one kit to use, with --skills (all)", ""},
    [COLUMN_PLAN] = {"plan", PER_ROW, MEASURE_TEXT, 0, 0, 0,
                     "the plan that verify and explain replay", ""},
    [COLUMN_ANSWER] = {"answer", PER_ROW, MEASURE_TEXT, 0, 0, 0,
                       "the score that verify expects of the plan", ""},
    [COLUMN_NONE] = {"", PER_ROW, MEASURE_AMOUNT, 0, 0, 0, "", ""},
};

static bool has_key(enum column column, struct span key) {
    return span_is(key, column_name(column)) || is_among(key, column_specs[column].aliases);
}

enum column column_find(struct span key) {
    for (enum column column = 0; column < COLUMN_NONE; column++)
        if (!column_is_optional(column) && has_key(column, key))
            return column;
    return COLUMN_NONE;
}

enum column column_find_optional(struct span key, unsigned rules) {
    for (enum column column = 0; column < COLUMN_NONE; column++)
        if ((column_specs[column].rule & rules & RULES_OPTIONAL) && has_key(column, key))
            return column;
    return COLUMN_NONE;
}

enum column column_find_typed(struct span key) {
    enum column column = span_is(key, "pool") ? COLUMN_MANA : column_find(key);
    return column == COLUMN_NONE ? column_find_optional(key, RULES_OPTIONAL) : column;
}

enum column column_find_in_skills(struct span key) {
    if (is_among(key, "name skill skillname ability abilityname spell spellname 이름 스킬 스킬명 "
                      "스킬이름 スキル名 技能名"))
        return COLUMN_SKILLS;
    if (is_among(key, "class hero classname heroname kitname 직업 클래스"))
        return COLUMN_KIT;
    if (is_among(key, "mana mp 마나"))
        return COLUMN_COST;
    return span_is(key, "pool") ? COLUMN_MANA : column_find(key);
}

int column_length(const struct scenario *scenario, enum column column) {
    if (column == COLUMN_DAMAGE && kind_has_one_attack(scenario->kind))
        return scenario->skills[0].hit_count;
    enum extent extent = column_specs[column].extent;
    return extent == PER_SKILL    ? scenario->skill_count
           : extent == PER_TARGET ? scenario->target_count
                                  : 1;
}

static void *holder_of(struct scenario *scenario, const struct column_spec *spec, int index) {
    if (spec->extent != PER_SKILL)
        return spec->extent == PER_TARGET ? (void *)&scenario->targets[index] : (void *)scenario;
    if (spec->rule == RULE_EFFECTS)
        return &scenario->effects[index];
    return spec->rule == RULE_CHANCE ? (void *)&scenario->rolls[index]
                                     : (void *)&scenario->skills[index];
}

static decimal *place_of(struct scenario *scenario, enum column column, int index) {
    const struct column_spec *spec = &column_specs[column];
    return (decimal *)holder_of(scenario, spec, index) + spec->offset / sizeof(decimal);
}

decimal column_get(const struct scenario *scenario, enum column column, int index) {
    if (column == COLUMN_DAMAGE)
        return kind_has_one_attack(scenario->kind) ? scenario->skills[0].hits[index]
                                                   : scenario->skills[index].hits[0];
    struct scenario view = *scenario;
    decimal value = *place_of(&view, column, index);
    return column_specs[column].measure == MEASURE_COUNT ? wide_mul(value, DECIMAL_ONE) : value;
}

void column_set(struct arena *arena, struct scenario *scenario, enum column column, int index,
                decimal value) {
    if (column == COLUMN_DAMAGE) {
        bool per_hit = kind_has_one_attack(scenario->kind);
        struct skill *skill = &scenario->skills[per_hit ? 0 : index];
        decimal *hits = ARENA_COPY(arena, decimal, skill->hits, skill->hit_count);
        hits[per_hit ? index : 0] = value;
        skill->hits = hits;
        return;
    }
    bool is_count = column_specs[column].measure == MEASURE_COUNT && value != NO_LIMIT;
    *place_of(scenario, column, index) = is_count ? wide_div(value, DECIMAL_ONE) : value;
}
