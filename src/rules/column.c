#include "rules/column.h"

#include "base/words.h"

enum {
    LEADS = COLUMN_LEADS,
    CAP = COLUMN_IS_CAP,
    DERIVED = COLUMN_DERIVED,
    KEEPS = COLUMN_KEEPS_SKILL,
    DOWN = COLUMN_ROUNDS_DOWN,
    SIGNED = COLUMN_SIGNED,
    ENDLESS = COLUMN_ENDLESS,
};

#define PLACE(extent, holder, type, field)                                                         \
    extent, holder, offsetof(type, field), sizeof(((type *)0)->field)
#define OF_ROW(field) PLACE(PER_ROW, HOLDER_ROW, struct scenario, field)
#define OF_FIGHTER(field) PLACE(PER_ROW, HOLDER_FIGHTER, struct fighter, field)
#define OF_SKILL(field) PLACE(PER_SKILL, HOLDER_SKILL, struct skill, field)
#define OF_EXTRAS(field) PLACE(PER_SKILL, HOLDER_EXTRAS, struct extras, field)
#define OF_TARGET(field) PLACE(PER_TARGET, HOLDER_TARGET, struct target, field)
#define UNPLACED(extent) extent, HOLDER_NONE, 0, 0
#define OF_OPPOSITION(field) PLACE(PER_ROW, HOLDER_OPPOSITION, struct opposition, field)
#define OF_SCRIPT(field)                                                                           \
    PLACE(PER_ENEMY_SKILL, HOLDER_EXTRAS, struct extras, field), .side = SIDE_ENEMY

/* A column of the player, and its twin with the prefix enemy_. The twin is never required, and what
 * favours the player rounds it the other way. The first macro only expands the place. */
#define BOTH(...) BOTH_ROWS(__VA_ARGS__)
#define BOTH_ROWS(id, name, measure, rule, traits, own_trend, enemy_trend, extent, ...)            \
    [COLUMN_##id] = {name,                                                                         \
                     measure,                                                                      \
                     rule,                                                                         \
                     traits,                                                                       \
                     extent,                                                                       \
                     __VA_ARGS__,                                                                  \
                     .trend = (own_trend),                                                         \
                     .twin = COLUMN_ENEMY_##id},                                                   \
    [COLUMN_ENEMY_##id] = {"enemy_" name,                                                          \
                           measure,                                                                \
                           RULE_ENEMY,                                                             \
                           ((traits) & ~LEADS) ^ DOWN,                                             \
                           (extent) == PER_SKILL ? PER_ENEMY_SKILL : (extent),                     \
                           __VA_ARGS__,                                                            \
                           .trend = (enemy_trend),                                                 \
                           .side = SIDE_ENEMY,                                                     \
                           .twin = COLUMN_##id}
#define RESERVED(id, name, rule)                                                                   \
    BOTH(id, name, MEASURE_TEXT, rule, COLUMN_UNUSED, TREND_UNKNOWN, TREND_UNKNOWN,                \
         UNPLACED(PER_SKILL), .help = "reserved: leave it empty", .aliases = "")

/* An alias must be unmistakable. Adding one to a released column changes what old sheets mean.
 *
 * Some columns have no trend: a change of tick, regen_tick or swing moves events in and out of
 * buffs and a full pool, and a gcd of 0 takes a skill out of combos. A `below` of 0 is no
 * threshold. The enemy follows a script, so what only lets it use a skill may well make it use a
 * worse one. A signed part changes sides at 0. */
const struct column_spec column_specs[COLUMN_COUNT + 1] = {
    [COLUMN_KIND] = {"kind", MEASURE_TEXT, RULE_COMMON, 0, UNPLACED(PER_ROW),
                     .help = "the question to answer; each kind is also a command", .aliases = ""},
    [COLUMN_HP] =
        {"hp", MEASURE_AMOUNT, RULE_HP, LEADS | DOWN, OF_TARGET(hp), .trend = TREND_HURTS,
         .help = "hit points, per target",
         .aliases = "health maxhp hpmax maxhealth healthmax hitpoints maxhitpoints healthpoints "
                    "basehp basehealth enemyhp targethp 체력 최대체력 생명력 最大hp 生命值 血量"},
    BOTH(DAMAGE, "damage", MEASURE_AMOUNT, RULE_DAMAGE, LEADS | KEEPS, TREND_HELPS, TREND_HURTS,
         UNPLACED(PER_SKILL),
         .help = "per skill; per hit in bounce (9|3|1); in fight, 9>3>1 is a chain",
         .aliases =
             "dmg damages basedamage basedmg skilldamage 데미지 대미지 피해량 ダメージ 伤害"),
    BOTH(COST, "cost", MEASURE_AMOUNT, RULE_COST, LEADS | DOWN, TREND_HURTS, TREND_UNKNOWN,
         OF_SKILL(cost), .help = "of the first cast, per skill (0 unless required)",
         .aliases = "costs manacost mpcost costmp costmana 마나소모 마나소모량 "
                    "소모마나 소비마나 mp소모 mp소모량 소모mp 消費mp"),
    BOTH(STEP, "step", MEASURE_AMOUNT, RULE_COST, DOWN, TREND_HURTS, TREND_UNKNOWN, OF_SKILL(step),
         .help = "how much more each repeat costs, per skill (0)",
         .aliases = "coststep costincrease"),
    BOTH(MAX_COST, "max_cost", MEASURE_AMOUNT, RULE_COST, CAP | DOWN, TREND_HURTS, TREND_UNKNOWN,
         OF_SKILL(max_cost), .neutral = NO_LIMIT,
         .help = "the most that one cast costs, per skill (no cap)", .aliases = "maxcost costcap"),
    BOTH(USES, "uses", MEASURE_COUNT, RULE_COST, CAP, TREND_HELPS, TREND_UNKNOWN, OF_SKILL(uses),
         .neutral = NO_LIMIT, .help = "the most casts, per skill (no cap)", .aliases = "maxuses"),
    [COLUMN_OVERKILL] = {"overkill", MEASURE_AMOUNT, RULE_OVERKILL, CAP, OF_ROW(overkill),
                         .trend = TREND_HELPS,
                         .help = "damage allowed past hp in mana: a number or any (0)",
                         .aliases = ""},
    BOTH(COOLDOWN, "cooldown", MEASURE_SECONDS, RULE_TIMING, LEADS | DOWN, TREND_HURTS,
         TREND_UNKNOWN, OF_SKILL(cooldown),
         .help = "seconds between starts of a skill's casts (0 unless required)",
         .aliases = "cd cooldowns cooltime cooldowntime 쿨타임 쿨다운 "
                    "재사용대기시간 クールタイム クールダウン 冷却时间"),
    [COLUMN_CAST] = {"cast", MEASURE_SECONDS, RULE_TIMING, DOWN, OF_SKILL(cast),
                     .neutral = DECIMAL_ONE, .trend = TREND_HURTS,
                     .help = "seconds that a cast takes, per skill (1; 0 in a kit with a gcd)",
                     .aliases =
                         "casttime casttimes castingtime 시전시간 캐스팅시간 詠唱時間 施法时间"},
    BOTH(MANA, "mana", MEASURE_AMOUNT, RULE_POOL, CAP, TREND_HELPS, TREND_UNKNOWN, OF_FIGHTER(mana),
         .neutral = NO_LIMIT, .help = "the pool, in kinds that have both costs and time (no limit)",
         .aliases = "manapool maxmana"),
    [COLUMN_TIME] = {"time", MEASURE_SECONDS, RULE_DEADLINE, LEADS, OF_ROW(time),
                     .neutral = NO_LIMIT, .trend = TREND_HELPS,
                     .help =
                         "the seconds that burst and rotation last; the deadline in odds and duel",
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
    BOTH(SKILLS, "skills", MEASURE_TEXT, RULE_COMMON, 0, TREND_UNKNOWN, TREND_UNKNOWN,
         UNPLACED(PER_SKILL), .help = "names for the plan (s1|s2...)", .aliases = "skillnames"),
    [COLUMN_TARGETS] = {"targets", MEASURE_TEXT, RULE_COMMON, 0, UNPLACED(PER_TARGET),
                        .help = "names for the plan (t1|t2...)", .aliases = "targetnames"},
    [COLUMN_EXPECTED] = {"expected", MEASURE_TEXT, RULE_COMMON, 0, UNPLACED(PER_ROW),
                         .help = "a number, infeasible, or a range such as 8..12", .aliases = ""},
    [COLUMN_GCD] = {"gcd", MEASURE_SECONDS, RULE_EFFECTS, DOWN, OF_EXTRAS(gcd),
                    .help = "the global cooldown that a skill starts; with 0 it ignores one (0)",
                    .aliases =
                        "globalcooldown globalcd gcdtime 글로벌쿨타임 글쿨 公共冷却 公共冷却时间"},
    BOTH(CHARGES, "charges", MEASURE_COUNT, RULE_EFFECTS, 0, TREND_HELPS, TREND_UNKNOWN,
         OF_EXTRAS(charges), .neutral = DECIMAL_ONE,
         .help = "casts in stock; one comes back each cooldown (1)",
         .aliases = "maxcharges chargecount numcharges 충전횟수 充能次数"),
    BOTH(GROUP, "group", MEASURE_TEXT, RULE_EFFECTS, 0, TREND_UNKNOWN, TREND_UNKNOWN,
         OF_EXTRAS(group), .help = "skills of one group share one cooldown",
         .aliases = "cooldowngroup cdgroup sharedcooldown sharedcd recastgroup"),
    BOTH(GAIN, "gain", MEASURE_AMOUNT, RULE_EFFECTS, KEEPS, TREND_HELPS, TREND_UNKNOWN,
         OF_EXTRAS(gain), .help = "the resource that a cast gives when it ends (0)",
         .aliases = "managain mpgain resourcegain energygain ragegain generates"),
    BOTH(DOT, "dot", MEASURE_AMOUNT, RULE_EFFECTS, KEEPS, TREND_HELPS, TREND_HURTS,
         OF_EXTRAS(effect.dot), .help = "the damage of each tick after a cast (0)",
         .aliases = "dotdamage dotdmg tickdamage tickdmg damagepertick damageovertime "
                    "도트데미지 지속피해 持续伤害"),
    BOTH(TICK, "tick", MEASURE_SECONDS, RULE_EFFECTS, DOWN, TREND_UNKNOWN, TREND_UNKNOWN,
         OF_EXTRAS(effect.tick), .neutral = DECIMAL_ONE,
         .help = "seconds between the ticks of an effect (1)",
         .aliases = "tickinterval ticktime tickperiod dotinterval dottick"),
    BOTH(BUFF, "buff", MEASURE_RISE, RULE_EFFECTS, KEEPS | SIGNED, TREND_HELPS, TREND_UNKNOWN,
         OF_EXTRAS(effect.buff),
         .help =
             "20% or 0.2: the rise in damage; in duel and race, -20% weakens the other side (0)",
         .aliases = "damagebuff dmgbuff buffamount"),
    BOTH(DURATION, "duration", MEASURE_SECONDS, RULE_EFFECTS, ENDLESS, TREND_HELPS, TREND_UNKNOWN,
         OF_EXTRAS(effect.duration),
         .help = "seconds that an effect lasts; in duel and race, any is to the end",
         .aliases = "dotduration buffduration effectduration 지속시간 効果時間 持续时间"),
    BOTH(BOOSTS, "boosts", MEASURE_TEXT, RULE_EFFECTS, 0, TREND_UNKNOWN, TREND_UNKNOWN,
         OF_EXTRAS(effect.boosts), .help = "what a buff raises, such as s1+s3+auto (all)",
         .aliases = "bufftargets buffedskills"),
    BOTH(AFTER, "after", MEASURE_TEXT, RULE_EFFECTS, 0, TREND_UNKNOWN, TREND_UNKNOWN,
         OF_EXTRAS(after), .help = "the skill that must come just before, in a combo",
         .aliases = "comboafter combofrom"),
    BOTH(BELOW, "below", MEASURE_FRACTION, RULE_EFFECTS, 0, TREND_UNKNOWN, TREND_UNKNOWN,
         OF_EXTRAS(below), .neutral = DECIMAL_ONE,
         .help = "a skill needs at most this share of hp left (100%)",
         .aliases = "hpbelow belowhp executebelow executethreshold"),
    BOTH(START_MANA, "start_mana", MEASURE_AMOUNT, RULE_EFFECTS, 0, TREND_HELPS, TREND_UNKNOWN,
         OF_FIGHTER(start_mana), .neutral = NO_LIMIT, .default_from = COLUMN_MANA,
         .help = "the resource at the start (full)",
         .aliases = "startmana startingmana initialmana startmp startpool startresource"),
    BOTH(REGEN, "regen", MEASURE_AMOUNT, RULE_EFFECTS, 0, TREND_HELPS, TREND_UNKNOWN,
         OF_FIGHTER(regen), .help = "the resource regained each regen_tick (0)",
         .aliases = "regeneration manaregen mpregen energyregen resourceregen "
                    "manaregeneration 마나재생 마나회복"),
    BOTH(REGEN_TICK, "regen_tick", MEASURE_SECONDS, RULE_EFFECTS, DOWN, TREND_UNKNOWN,
         TREND_UNKNOWN, OF_FIGHTER(regen_tick), .neutral = DECIMAL_ONE,
         .help = "seconds between gains of regen (1)",
         .aliases = "regentick regeninterval regenperiod"),
    [COLUMN_AUTO] = {"auto", MEASURE_AMOUNT, RULE_EFFECTS, 0, OF_FIGHTER(auto_damage),
                     .trend = TREND_HELPS, .help = "the damage of the auto-attack (0)",
                     .aliases = "autoattack autodamage autodmg autoattackdamage"},
    [COLUMN_SWING] = {"swing", MEASURE_SECONDS, RULE_EFFECTS, DOWN, OF_FIGHTER(swing),
                      .neutral = DECIMAL_ONE, .help = "seconds between auto-attacks (1)",
                      .aliases = "swingtime swingtimer autointerval autoattackinterval"},
    BOTH(MIN_DAMAGE, "min_damage", MEASURE_AMOUNT, RULE_CHANCE, DERIVED | KEEPS, TREND_HELPS,
         TREND_HURTS, UNPLACED(PER_SKILL), .default_from = COLUMN_DAMAGE,
         .help = "the lowest roll, in place of damage",
         .aliases = "mindamage damagemin mindmg dmgmin minimumdamage 최소데미지 "
                    "최소피해 最小ダメージ 最小伤害"),
    BOTH(MAX_DAMAGE, "max_damage", MEASURE_AMOUNT, RULE_CHANCE, DERIVED | KEEPS, TREND_HELPS,
         TREND_HURTS, OF_EXTRAS(dice.highest), .default_from = COLUMN_MIN_DAMAGE,
         .help = "the highest roll (damage)",
         .aliases = "maxdamage damagemax maxdmg dmgmax maximumdamage 최대데미지 "
                    "최대피해 最大ダメージ 最大伤害"),
    BOTH(ACCURACY, "accuracy", MEASURE_CHANCE, RULE_CHANCE, 0, TREND_HELPS, TREND_HURTS,
         OF_EXTRAS(accuracy), .neutral = CHANCE_ONE,
         .help = "85% or 0.85: the chance to hit (100%)",
         .aliases = "acc hitchance hitrate chancetohit hitprobability 명중률 명중 命中率"),
    BOTH(CRIT, "crit", MEASURE_CHANCE, RULE_CHANCE, 0, TREND_HELPS, TREND_HURTS, OF_EXTRAS(crit),
         .help = "the chance that a hit is critical (0)",
         .aliases = "critchance critrate criticalchance criticalrate criticalhitchance "
                    "criticalhitrate 치명타확률 크리티컬확률 クリティカル率 会心率 暴击率"),
    BOTH(CRIT_DAMAGE, "crit_damage", MEASURE_FACTOR, RULE_CHANCE, 0, TREND_HELPS, TREND_HURTS,
         OF_EXTRAS(crit_damage), .neutral = 2 * DECIMAL_ONE,
         .help = "multiplies a critical roll (2)",
         .aliases = "critdamage critdmg critmult critmultiplier criticaldamage criticalmultiplier "
                    "치명타배율 치명타피해 クリティカル倍率 暴击伤害"),
    BOTH(STACKS, "stacks", MEASURE_COUNT, RULE_RESERVED, 0, TREND_UNKNOWN, TREND_UNKNOWN,
         OF_EXTRAS(effect.stacks), .neutral = DECIMAL_ONE,
         .help = "the most times that an effect adds up, in duel and race (1)", .aliases = ""),
    RESERVED(HASTE, "haste", RULE_RESERVED),
    RESERVED(WINDOW, "window", RULE_RESERVED),
    RESERVED(RESETS, "resets", RULE_RESERVED),
    BOTH(HITS, "hits", MEASURE_COUNT, RULE_ENEMY, 0, TREND_HELPS, TREND_HURTS, OF_EXTRAS(strikes),
         .neutral = DECIMAL_ONE, .help = "strikes in one cast, each with its own roll (1)",
         .aliases = "strikes hitcount numhits numberofhits multihit 타수 타격횟수 ヒット数"),
    BOTH(HEAL, "heal", MEASURE_AMOUNT, RULE_ENEMY, KEEPS, TREND_HELPS, TREND_HURTS, OF_EXTRAS(heal),
         .help = "hp for the caster: a number, a range or dice (0)",
         .aliases =
             "heals healing healamount selfheal hpheal hprestore 회복량 치유량 回復量 治疗量"),
    BOTH(OWN_BELOW, "own_below", MEASURE_FRACTION, RULE_ENEMY, 0, TREND_UNKNOWN, TREND_UNKNOWN,
         OF_EXTRAS(own_below), .neutral = DECIMAL_ONE,
         .help = "a skill needs at most this share of the caster's hp left (100%)",
         .aliases = "ownbelow ownhpbelow selfbelow selfhpbelow"),
    BOTH(EFFECT, "effect", MEASURE_TEXT, RULE_ENEMY, 0, TREND_UNKNOWN, TREND_UNKNOWN,
         OF_EXTRAS(effect.shared), .help = "skills with the same word here share one effect",
         .aliases = "effectname effectid statuseffect"),
    BOTH(EFFECT_CHANCE, "effect_chance", MEASURE_CHANCE, RULE_ENEMY, 0, TREND_UNKNOWN,
         TREND_UNKNOWN, OF_EXTRAS(effect.chance), .neutral = CHANCE_ONE,
         .help = "the chance that the effect takes hold after a hit (100%)",
         .aliases =
             "effectchance effectrate statuschance procchance procrate applychance inflictchance"),
    BOTH(POISON, "poison", MEASURE_AMOUNT, RULE_ENEMY, KEEPS, TREND_HELPS, TREND_HURTS,
         OF_EXTRAS(effect.poison),
         .help = "hp that the other side loses each tick, past all defence (0)",
         .aliases = "poisondamage poisondmg 독데미지 毒ダメージ"),
    BOTH(HOT, "hot", MEASURE_AMOUNT, RULE_ENEMY, KEEPS, TREND_HELPS, TREND_HURTS,
         OF_EXTRAS(effect.hot), .help = "hp that the caster regains each tick (0)",
         .aliases = "healovertime healpertick tickheal 지속회복"),
    BOTH(STUN, "stun", MEASURE_CHANCE, RULE_ENEMY, KEEPS, TREND_UNKNOWN, TREND_UNKNOWN,
         OF_EXTRAS(effect.stun), .help = "the chance that the other side loses each action (0)",
         .aliases = "paralysis skipchance"),
    BOTH(DAMAGE_BONUS, "damage_bonus", MEASURE_AMOUNT, RULE_ENEMY, KEEPS | SIGNED, TREND_UNKNOWN,
         TREND_UNKNOWN, OF_EXTRAS(effect.damage_bonus),
         .help = "added to the caster's rolls; if negative, to the other side's (0)",
         .aliases = "damagebonus dmgbonus"),
    BOTH(ARMOR_BONUS, "armor_bonus", MEASURE_AMOUNT, RULE_ENEMY, KEEPS | SIGNED, TREND_UNKNOWN,
         TREND_UNKNOWN, OF_EXTRAS(effect.armor_bonus),
         .help = "added to the caster's armor; if negative, to the other side's (0)",
         .aliases = "armorbonus armourbonus armorbuff armourbuff defensebonus defencebonus"),
    BOTH(GUARD, "guard", MEASURE_RISE, RULE_ENEMY, KEEPS | SIGNED, TREND_UNKNOWN, TREND_UNKNOWN,
         OF_EXTRAS(effect.guard),
         .help = "the share of damage not taken; if negative, the other side takes more (0)",
         .aliases = "damagereduction dmgreduction mitigation 피해감소"),
    RESERVED(NEEDS, "needs", RULE_ENEMY),
    RESERVED(GIVES, "gives", RULE_ENEMY),
    [COLUMN_PLAYER_HP] =
        {"player_hp", MEASURE_AMOUNT, RULE_ENEMY, 0, OF_OPPOSITION(player.hp), .neutral = NO_LIMIT,
         .trend = TREND_HELPS, .help = "the player's hit points; required if the enemy can hurt",
         .aliases =
             "playerhp playerhealth playermaxhp playerhitpoints herohp herohealth 플레이어체력"},
    [COLUMN_PLAYER_ARMOR] = {"player_armor", MEASURE_AMOUNT, RULE_ENEMY, 0,
                             OF_OPPOSITION(player.armor), .trend = TREND_HELPS,
                             .help = "taken off every hit on the player (0)",
                             .aliases =
                                 "playerarmor playerarmour heroarmor heroarmour 플레이어방어력"},
    [COLUMN_PLAYER_RESIST] = {"player_resist", MEASURE_SHARE, RULE_ENEMY, 0,
                              OF_OPPOSITION(player.resist), .trend = TREND_HELPS,
                              .help = "the player's resistance; negative for a weakness (0)",
                              .aliases = "playerresist playerresistance heroresist heroresistance"},
    [COLUMN_ROUNDING] =
        {"rounding", MEASURE_TEXT, RULE_ENEMY, 0, OF_OPPOSITION(rounding),
         .help = "down, nearest or up: makes each hit and each tick of a dot whole (none)",
         .aliases = "damagerounding roundingmode"},
    [COLUMN_ENEMY_SWING] =
        {"enemy_swing", MEASURE_SECONDS, RULE_ENEMY, 0, OF_OPPOSITION(swing),
         .neutral = DECIMAL_ONE, .help = "seconds between the enemy's actions (1)",
         .aliases = "enemyswing enemyswingtime enemyswingtimer enemyinterval enemyattackinterval"},
    [COLUMN_ENEMY_START] = {"enemy_start", MEASURE_SECONDS, RULE_ENEMY, 0, OF_OPPOSITION(start),
                            .neutral = NO_LIMIT, .default_from = COLUMN_ENEMY_SWING,
                            .help =
                                "the time of its first action; with 0 it goes first (enemy_swing)",
                            .aliases = "enemystart enemystarttime enemyfirstaction"},
    [COLUMN_ENEMY_WEIGHT] = {"enemy_weight", MEASURE_AMOUNT, RULE_ENEMY, 0, OF_SCRIPT(weight),
                             .neutral = DECIMAL_ONE,
                             .help = "how often the enemy draws a skill, beside its others (1)",
                             .aliases = "enemyweight enemyweights enemyskillweight"},
    [COLUMN_ENEMY_PRIORITY] = {"enemy_priority", MEASURE_AMOUNT, RULE_ENEMY, SIGNED,
                               OF_SCRIPT(priority),
                               .help =
                                   "it draws among the usable skills that are highest in this (0)",
                               .aliases = "enemypriority enemyprio enemyskillpriority"},
    [COLUMN_KIT] = {"kit", MEASURE_TEXT, 0, 0, UNPLACED(PER_ROW),
                    .help = "the one kit to use, with --skills (all)", .aliases = ""},
    [COLUMN_PLAN] = {"plan", MEASURE_TEXT, 0, 0, UNPLACED(PER_ROW),
                     .help = "the plan that verify and explain replay", .aliases = ""},
    [COLUMN_ANSWER] = {"answer", MEASURE_TEXT, 0, 0, UNPLACED(PER_ROW),
                       .help = "the score that verify expects of the plan", .aliases = ""},
    [COLUMN_NONE] = {"", MEASURE_AMOUNT, 0, 0, UNPLACED(PER_ROW), .help = "", .aliases = ""},
};

static bool has_key(enum column column, struct span key) {
    enum column player_column = column_for_side(column, SIDE_PLAYER);
    if (player_column != column) {
        struct span rest = span_from(key, strlen("enemy"));
        return span_starts(key, "enemy") &&
               (has_key(player_column, rest) ||
                (player_column == COLUMN_MANA && span_is(rest, "pool")));
    }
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
