#include "rules/column.h"

#include "base/words.h"

enum {
    LEADS = COLUMN_LEADS,
    CAP = COLUMN_IS_CAP,
    DERIVED = COLUMN_DERIVED,
    KEEPS = COLUMN_KEEPS_SKILL,
    DOWN = COLUMN_ROUNDS_DOWN,
};

#define PLACE(extent, holder, type, field)                                                         \
    extent, holder, offsetof(type, field), sizeof(((type *)0)->field)
#define OF_ROW(field) PLACE(PER_ROW, HOLDER_ROW, struct scenario, field)
#define OF_FIGHTER(field) PLACE(PER_ROW, HOLDER_FIGHTER, struct fighter, field)
#define OF_SKILL(field) PLACE(PER_SKILL, HOLDER_SKILL, struct skill, field)
#define OF_EXTRAS(field) PLACE(PER_SKILL, HOLDER_EXTRAS, struct extras, field)
#define OF_TARGET(field) PLACE(PER_TARGET, HOLDER_TARGET, struct target, field)
#define UNPLACED(extent) extent, HOLDER_NONE, 0, 0

/* An alias must be unmistakable. Adding one to a released column changes what old sheets mean.
 *
 * Some columns have no trend: a change of tick, regen_tick or swing moves events in and out of
 * buffs and a full pool, and a gcd of 0 takes a skill out of combos. A `below` of 0 is no
 * threshold. */
const struct column_spec column_specs[COLUMN_COUNT + 1] = {
    [COLUMN_KIND] = {"kind", MEASURE_TEXT, RULE_COMMON, 0, UNPLACED(PER_ROW),
                     .help = "the question to answer; each kind is also a command", .aliases = ""},
    [COLUMN_HP] =
        {"hp", MEASURE_AMOUNT, RULE_HP, LEADS | DOWN, OF_TARGET(hp), .trend = TREND_HURTS,
         .help = "hit points, per target",
         .aliases = "health maxhp hpmax maxhealth healthmax hitpoints maxhitpoints healthpoints "
                    "basehp basehealth enemyhp targethp 체력 최대체력 생명력 最大hp 生命值 血量"},
    [COLUMN_DAMAGE] =
        {"damage", MEASURE_AMOUNT, RULE_DAMAGE, LEADS | KEEPS, UNPLACED(PER_SKILL),
         .trend = TREND_HELPS,
         .help = "per skill; per hit in bounce (9|3|1); in fight, 9>3>1 is a chain",
         .aliases =
             "dmg damages basedamage basedmg skilldamage 데미지 대미지 피해량 ダメージ 伤害"},
    [COLUMN_COST] = {"cost", MEASURE_AMOUNT, RULE_COST, LEADS | DOWN, OF_SKILL(cost),
                     .trend = TREND_HURTS,
                     .help = "of the first cast, per skill (0 unless required)",
                     .aliases = "costs manacost mpcost costmp costmana 마나소모 마나소모량 "
                                "소모마나 소비마나 mp소모 mp소모량 소모mp 消費mp"},
    [COLUMN_STEP] = {"step", MEASURE_AMOUNT, RULE_COST, DOWN, OF_SKILL(step), .trend = TREND_HURTS,
                     .help = "how much more each repeat costs, per skill (0)",
                     .aliases = "coststep costincrease"},
    [COLUMN_MAX_COST] = {"max_cost", MEASURE_AMOUNT, RULE_COST, CAP | DOWN, OF_SKILL(max_cost),
                         .neutral = NO_LIMIT, .trend = TREND_HURTS,
                         .help = "the most that one cast costs, per skill (no cap)",
                         .aliases = "maxcost costcap"},
    [COLUMN_USES] = {"uses", MEASURE_COUNT, RULE_COST, CAP, OF_SKILL(uses), .neutral = NO_LIMIT,
                     .trend = TREND_HELPS, .help = "the most casts, per skill (no cap)",
                     .aliases = "maxuses"},
    [COLUMN_OVERKILL] = {"overkill", MEASURE_AMOUNT, RULE_OVERKILL, CAP, OF_ROW(overkill),
                         .trend = TREND_HELPS,
                         .help = "damage allowed past hp in mana: a number or any (0)",
                         .aliases = ""},
    [COLUMN_COOLDOWN] = {"cooldown", MEASURE_SECONDS, RULE_TIMING, LEADS | DOWN, OF_SKILL(cooldown),
                         .trend = TREND_HURTS,
                         .help = "seconds between starts of a skill's casts (0 unless required)",
                         .aliases = "cd cooldowns cooltime cooldowntime 쿨타임 쿨다운 "
                                    "재사용대기시간 クールタイム クールダウン 冷却时间"},
    [COLUMN_CAST] = {"cast", MEASURE_SECONDS, RULE_TIMING, DOWN, OF_SKILL(cast),
                     .neutral = DECIMAL_ONE, .trend = TREND_HURTS,
                     .help = "seconds that a cast takes, per skill (1; 0 in a kit with a gcd)",
                     .aliases =
                         "casttime casttimes castingtime 시전시간 캐스팅시간 詠唱時間 施法时间"},
    [COLUMN_MANA] = {"mana", MEASURE_AMOUNT, RULE_POOL, CAP, OF_FIGHTER(mana), .neutral = NO_LIMIT,
                     .trend = TREND_HELPS,
                     .help = "the pool, in kinds that have both costs and time (no limit)",
                     .aliases = "manapool maxmana"},
    [COLUMN_TIME] = {"time", MEASURE_SECONDS, RULE_DEADLINE, LEADS, OF_ROW(time),
                     .neutral = NO_LIMIT, .trend = TREND_HELPS,
                     .help = "the seconds that burst and rotation last; the deadline in odds",
                     .aliases = ""},
    [COLUMN_ARMOR] = {"armor", MEASURE_AMOUNT, RULE_COMMON, DOWN, OF_TARGET(armor),
                      .trend = TREND_HURTS, .help = "taken off every hit, per target (0)",
                      .aliases = "armour 방어력"},
    [COLUMN_RESIST] = {"resist", MEASURE_SHARE, RULE_COMMON, DOWN, OF_TARGET(resist),
                       .trend = TREND_HURTS,
                       .help = "25% or 0.25, per target; negative for a weakness (0)",
                       .aliases = "resistance"},
    [COLUMN_CHIP] = {"chip", MEASURE_AMOUNT, RULE_COMMON, 0, OF_ROW(chip), .trend = TREND_HELPS,
                     .help = "the least damage that armor leaves (0)", .aliases = "chipdamage"},
    [COLUMN_SKILLS] = {"skills", MEASURE_TEXT, RULE_COMMON, 0, UNPLACED(PER_SKILL),
                       .help = "names for the plan (s1|s2...)", .aliases = "skillnames"},
    [COLUMN_TARGETS] = {"targets", MEASURE_TEXT, RULE_COMMON, 0, UNPLACED(PER_TARGET),
                        .help = "names for the plan (t1|t2...)", .aliases = "targetnames"},
    [COLUMN_EXPECTED] = {"expected", MEASURE_TEXT, RULE_COMMON, 0, UNPLACED(PER_ROW),
                         .help = "a number, infeasible, or a range such as 8..12", .aliases = ""},
    [COLUMN_GCD] = {"gcd", MEASURE_SECONDS, RULE_EFFECTS, DOWN, OF_EXTRAS(gcd),
                    .help = "the global cooldown that a skill starts; with 0 it ignores one (0)",
                    .aliases =
                        "globalcooldown globalcd gcdtime 글로벌쿨타임 글쿨 公共冷却 公共冷却时间"},
    [COLUMN_CHARGES] = {"charges", MEASURE_COUNT, RULE_EFFECTS, 0, OF_EXTRAS(charges),
                        .neutral = DECIMAL_ONE, .trend = TREND_HELPS,
                        .help = "casts in stock; one comes back each cooldown (1)",
                        .aliases = "maxcharges chargecount numcharges 충전횟수 充能次数"},
    [COLUMN_GROUP] = {"group", MEASURE_TEXT, RULE_EFFECTS, 0, OF_EXTRAS(group),
                      .help = "skills of one group share one cooldown",
                      .aliases = "cooldowngroup cdgroup sharedcooldown sharedcd recastgroup"},
    [COLUMN_GAIN] = {"gain", MEASURE_AMOUNT, RULE_EFFECTS, KEEPS, OF_EXTRAS(gain),
                     .trend = TREND_HELPS,
                     .help = "the resource that a cast gives when it ends (0)",
                     .aliases = "managain mpgain resourcegain energygain ragegain generates"},
    [COLUMN_DOT] = {"dot", MEASURE_AMOUNT, RULE_EFFECTS, KEEPS, OF_EXTRAS(effect.dot),
                    .trend = TREND_HELPS, .help = "the damage of each tick after a cast (0)",
                    .aliases = "dotdamage dotdmg tickdamage tickdmg damagepertick damageovertime "
                               "도트데미지 지속피해 持续伤害"},
    [COLUMN_TICK] = {"tick", MEASURE_SECONDS, RULE_EFFECTS, DOWN, OF_EXTRAS(effect.tick),
                     .neutral = DECIMAL_ONE, .help = "seconds between the ticks of a dot (1)",
                     .aliases = "tickinterval ticktime tickperiod dotinterval dottick"},
    [COLUMN_BUFF] = {"buff", MEASURE_RISE, RULE_EFFECTS, KEEPS, OF_EXTRAS(effect.buff),
                     .trend = TREND_HELPS,
                     .help = "20% or 0.2: the rise in damage for its duration (0)",
                     .aliases = "damagebuff dmgbuff buffamount"},
    [COLUMN_DURATION] = {"duration", MEASURE_SECONDS, RULE_EFFECTS, 0, OF_EXTRAS(effect.duration),
                         .trend = TREND_HELPS, .help = "seconds that a dot or a buff lasts",
                         .aliases =
                             "dotduration buffduration effectduration 지속시간 効果時間 持续时间"},
    [COLUMN_BOOSTS] = {"boosts", MEASURE_TEXT, RULE_EFFECTS, 0, OF_EXTRAS(effect.boosts),
                       .help = "what a buff raises, such as s1+s3+auto (all)",
                       .aliases = "bufftargets buffedskills"},
    [COLUMN_AFTER] = {"after", MEASURE_TEXT, RULE_EFFECTS, 0, OF_EXTRAS(after),
                      .help = "the skill that must come just before, in a combo",
                      .aliases = "comboafter combofrom"},
    [COLUMN_BELOW] = {"below", MEASURE_FRACTION, RULE_EFFECTS, 0, OF_EXTRAS(below),
                      .neutral = DECIMAL_ONE,
                      .help = "a skill needs at most this share of hp left (100%)",
                      .aliases = "hpbelow belowhp executebelow executethreshold"},
    [COLUMN_START_MANA] =
        {"start_mana", MEASURE_AMOUNT, RULE_EFFECTS, 0, OF_FIGHTER(start_mana), .neutral = NO_LIMIT,
         .default_from = COLUMN_MANA, .trend = TREND_HELPS,
         .help = "the resource at the start (full)",
         .aliases = "startmana startingmana initialmana startmp startpool startresource"},
    [COLUMN_REGEN] = {"regen", MEASURE_AMOUNT, RULE_EFFECTS, 0, OF_FIGHTER(regen),
                      .trend = TREND_HELPS, .help = "the resource regained each regen_tick (0)",
                      .aliases = "regeneration manaregen mpregen energyregen resourceregen "
                                 "manaregeneration 마나재생 마나회복"},
    [COLUMN_REGEN_TICK] = {"regen_tick", MEASURE_SECONDS, RULE_EFFECTS, DOWN,
                           OF_FIGHTER(regen_tick), .neutral = DECIMAL_ONE,
                           .help = "seconds between gains of regen (1)",
                           .aliases = "regentick regeninterval regenperiod"},
    [COLUMN_AUTO] = {"auto", MEASURE_AMOUNT, RULE_EFFECTS, 0, OF_FIGHTER(auto_damage),
                     .trend = TREND_HELPS, .help = "the damage of the auto-attack (0)",
                     .aliases = "autoattack autodamage autodmg autoattackdamage"},
    [COLUMN_SWING] = {"swing", MEASURE_SECONDS, RULE_EFFECTS, DOWN, OF_FIGHTER(swing),
                      .neutral = DECIMAL_ONE, .help = "seconds between auto-attacks (1)",
                      .aliases = "swingtime swingtimer autointerval autoattackinterval"},
    [COLUMN_MIN_DAMAGE] = {"min_damage", MEASURE_AMOUNT, RULE_CHANCE, DERIVED | KEEPS,
                           UNPLACED(PER_SKILL), .default_from = COLUMN_DAMAGE, .trend = TREND_HELPS,
                           .help = "the lowest roll, in place of damage",
                           .aliases = "mindamage damagemin mindmg dmgmin minimumdamage 최소데미지 "
                                      "최소피해 最小ダメージ 最小伤害"},
    [COLUMN_MAX_DAMAGE] = {"max_damage", MEASURE_AMOUNT, RULE_CHANCE, DERIVED | KEEPS,
                           OF_EXTRAS(dice.highest), .default_from = COLUMN_MIN_DAMAGE,
                           .trend = TREND_HELPS, .help = "the highest roll (damage)",
                           .aliases = "maxdamage damagemax maxdmg dmgmax maximumdamage 최대데미지 "
                                      "최대피해 最大ダメージ 最大伤害"},
    [COLUMN_ACCURACY] = {"accuracy", MEASURE_CHANCE, RULE_CHANCE, 0, OF_EXTRAS(accuracy),
                         .neutral = CHANCE_ONE, .trend = TREND_HELPS,
                         .help = "85% or 0.85: the chance to hit (100%)",
                         .aliases =
                             "acc hitchance hitrate chancetohit hitprobability 명중률 명중 命中率"},
    [COLUMN_CRIT] = {"crit", MEASURE_CHANCE, RULE_CHANCE, 0, OF_EXTRAS(crit), .trend = TREND_HELPS,
                     .help = "the chance that a hit is critical (0)",
                     .aliases =
                         "critchance critrate criticalchance criticalrate criticalhitchance "
                         "criticalhitrate 치명타확률 크리티컬확률 クリティカル率 会心率 暴击率"},
    [COLUMN_CRIT_DAMAGE] =
        {"crit_damage", MEASURE_FACTOR, RULE_CHANCE, 0, OF_EXTRAS(crit_damage),
         .neutral = 2 * DECIMAL_ONE, .trend = TREND_HELPS, .help = "multiplies a critical roll (2)",
         .aliases = "critdamage critdmg critmult critmultiplier criticaldamage criticalmultiplier "
                    "치명타배율 치명타피해 クリティカル倍率 暴击伤害"},
    [COLUMN_STACKS] = {"stacks", MEASURE_TEXT, RULE_RESERVED, 0, UNPLACED(PER_SKILL),
                       .help = "reserved: leave it empty", .aliases = ""},
    [COLUMN_HASTE] = {"haste", MEASURE_TEXT, RULE_RESERVED, 0, UNPLACED(PER_SKILL),
                      .help = "reserved: leave it empty", .aliases = ""},
    [COLUMN_WINDOW] = {"window", MEASURE_TEXT, RULE_RESERVED, 0, UNPLACED(PER_SKILL),
                       .help = "reserved: leave it empty", .aliases = ""},
    [COLUMN_RESETS] = {"resets", MEASURE_TEXT, RULE_RESERVED, 0, UNPLACED(PER_SKILL),
                       .help = "reserved: leave it empty", .aliases = ""},
    [COLUMN_KIT] = {"kit", MEASURE_TEXT, 0, 0, UNPLACED(PER_ROW),
                    .help = "the one kit to use, with --skills (all)", .aliases = ""},
    [COLUMN_PLAN] = {"plan", MEASURE_TEXT, 0, 0, UNPLACED(PER_ROW),
                     .help = "the plan that verify and explain replay", .aliases = ""},
    [COLUMN_ANSWER] = {"answer", MEASURE_TEXT, 0, 0, UNPLACED(PER_ROW),
                       .help = "the score that verify expects of the plan", .aliases = ""},
    [COLUMN_NONE] = {"", MEASURE_AMOUNT, 0, 0, UNPLACED(PER_ROW), .help = "", .aliases = ""},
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
