#include "import/header_hints.h"

#include "base/words.h"
#include "columns/number.h"

/* An enemy's own attack is no rule of the fight, and neither is a hero's defence. */
enum {
    TARGET = 1 << ROLE_SCENARIOS | 1 << ROLE_ENEMIES,
    SKILL = 1 << ROLE_SCENARIOS | 1 << ROLE_SKILLS,
    PLAYER = SKILL | 1 << ROLE_KITS,
    NUMERIC = HINT_NUMERIC,
    IN_PLACE = HINT_NUMERIC | HINT_IF_MISSING,
};

// clang-format off
/* The narrower hint comes first: `crit_resist` is defence, and `crit_damage` is no damage. */
static const struct header_hint header_hints[] = {
    {"no rule", 0, COLUMN_NONE, 0,
     "name names desc description text note notes comment tooltip icon image sprite path prefab "
     "url sound sfx vfx fx anim animation color colour reward drop loot xp exp experience gold "
     "price bounty hpslack damageneeded poisonchance burnchance bleedchance "
     "이름 설명 아이콘 경험치 보상 名前 説明 経験値 報酬 名称 "
     "描述 图标 经验 奖励",
     {{0}}},
    {"armor penetration", PLAYER, COLUMN_NONE, 0,
     "pen penetration pierce piercing armorpen armorbreak ignorearmor ignoredef ignoredefense "
     "ignoredefence 관통 방어무시 貫通 穿透 破甲",
     {{"--let damage = max(0, damage - max(0, enemy.armor - @)) + enemy.armor",
       "if it cancels as much armor", 0}}},
    {"haste", PLAYER, COLUMN_NONE, 0,
     "haste cdr cooldownreduction castspeed castingspeed spellspeed skillspeed 가속 시전속도 "
     "쿨감 쿨타임감소 ヘイスト 詠唱速度 急速 施法速度 冷却缩减",
     {{"--let cast = cast / (1 + #)", "if it speeds up casts", FOR_SHARES},
      {"--let cooldown = cooldown * (1 - #)", "if it shortens cooldowns", FOR_SHARES}}},
    {"evasion", TARGET, COLUMN_NONE, HINT_CHANCE | HINT_EVASION,
     "evasion evade eva dodge avoid avoidance parry block 회피 막기 回避 闪避 格挡",
     {{"--let damage = damage * (1 - #)", "for its mean effect", FOR_SHARES},
      {"--let accuracy = 1 - #", "in a kind with chance", FOR_FIRST | FOR_SHARES},
      {"--let accuracy = accuracy * (1 - #)", "if it is a further chance to miss",
       FOR_FURTHER | FOR_SHARES}}},
    {"a shield", TARGET, COLUMN_NONE, 0,
     "shield shields barrier 보호막 실드 シールド バリア 护盾",
     {{"--let hp = hp + @", "if it is spent like HP", 0}}},
    {"resistance", TARGET, COLUMN_NONE, 0,
     "resist resistance resistances res mres mr =dr reduction mitigation absorb weakness "
     "vulnerability immune immunity 저항 내성 피해감소 耐性 軽減 抗性 魔抗 减伤",
     {{"--let resist = #", "if it takes a share off each hit", FOR_FIRST | FOR_SHARES},
      {"--let resist = @ / (@ + 100)", "if it is a rating", FOR_FIRST | FOR_POINTS},
      {"--let resist = 1 - (1 - resist) * (1 - #)", "if it takes a further share off each hit",
       FOR_FURTHER | FOR_SHARES},
      {"--let resist = 1 - (1 - resist) * 100 / (@ + 100)", "if it is a further rating",
       FOR_FURTHER | FOR_POINTS},
      {"--map armor=$", "if it is taken off each hit", FOR_FIRST | FOR_POINTS}}},
    {"defence", TARGET, COLUMN_ARMOR, 0,
     "defense defence def mdef pdef magdef physdef armor armour =ac =arm protection toughness "
     "방어 防御 守備 护甲 装甲 物防 魔防 法防",
     {{"--map armor=$", "if it is taken off each hit", FOR_FIRST | FOR_POINTS},
      {"--let resist = #", "if it takes a share off each hit", FOR_FIRST | FOR_SHARES},
      {"--let resist = @ / (@ + 100)", "if it is a rating", FOR_FIRST | FOR_POINTS},
      {"--let resist = 1 - (1 - resist) * (1 - #)", "if it takes a further share off each hit",
       FOR_FURTHER | FOR_SHARES},
      {"--let resist = 1 - (1 - resist) * 100 / (@ + 100)", "if it is a further rating",
       FOR_FURTHER | FOR_POINTS}}},
    {"healing", TARGET, COLUMN_NONE, 0,
     "hpregen hpregeneration healthregen healthregeneration liferegen hprecovery hp5 체력재생 "
     "체력회복 hp回復 生命恢复 生命回复",
     {{"--let hp = hp + @ * 10", "for a fight of about 10 s", 0}}},
    {"regeneration", PLAYER, COLUMN_REGEN, 0,
     "manaregen mpregen spregen energyregen staminaregen manaregeneration manarecovery "
     "mprecovery mp5 마나재생 마나회복 mp回復 法力恢复 法力回复 回蓝",
     {{0}}},
    {"healing", 1 << ROLE_ENEMIES, COLUMN_NONE, HINT_SHARED,
     "regen regeneration 재생 再生",
     {{"--let hp = hp + @ * 10", "for a fight of about 10 s", 0}}},
    {"regeneration", PLAYER, COLUMN_REGEN, 0, "regen regeneration 재생 再生", {{0}}},
    {"what a crit adds", PLAYER, COLUMN_NONE, 0,
     "critbonus critdamagebonus critdmgbonus criticalbonus criticaldamagebonus bonuscritdamage "
     "extracritdamage",
     {{"--let crit_damage = 1 + #", "in a kind with chance", FOR_SHARES}}},
    {"the damage of crits", PLAYER, COLUMN_CRIT_DAMAGE, 0,
     "critdamage critdmg critmult critmultiplier criticaldamage criticalmultiplier "
     "=crd 치명타배율 치명타피해 치명타데미지 クリティカル倍率 会心倍率 暴击伤害 暴击倍率",
     {{0}}},
    {"crits", PLAYER, COLUMN_CRIT, 0,
     "crit crits critical critchance critrate =cri =crt 치명 크리티컬 クリティカル 会心 暴击",
     {{"--let damage = damage * (1 + # * (2 - 1))",
       "for the mean, if a crit deals 2 times", FOR_SHARES}}},
    {"accuracy", PLAYER, COLUMN_ACCURACY, 0,
     "accuracy acc =hit hitchance hitrate hitprob hitprobability tohit successrate 명중 命中率 "
     "=命中",
     {{"--let damage = damage * #", "for the mean", FOR_SHARES}}},
    {"misses", PLAYER, COLUMN_NONE, HINT_CHANCE,
     "miss misschance missrate",
     {{"--let damage = damage * (1 - #)", "for the mean", FOR_SHARES},
      {"--let accuracy = 1 - #", "in a kind with chance", FOR_FIRST | FOR_SHARES},
      {"--let accuracy = accuracy * (1 - #)", "if it is a further chance to miss",
       FOR_FURTHER | FOR_SHARES}}},
    {"a count of hits", PLAYER, COLUMN_HITS, HINT_HITS,
     "hits hitcount hitnum hittimes hitreps numhits multihit attackcount strikes shots pellets projectiles "
     "projectilecount bulletcount multishot repeats "
     "타수 타격횟수 공격횟수 ヒット数 攻撃回数 段数 攻击次数 连击",
     {{"--let damage = damage * @", "if damage is that of one hit", 0}}},
    {"the low end of a damage range", PLAYER, COLUMN_MIN_DAMAGE, 0,
     "mindamage damagemin mindmg dmgmin minimumdamage minatk atkmin minattack attackmin 최소데미지 "
     "최소대미지 최소피해 최소공격 最小ダメージ 最小伤害 最小攻击",
     {{0}}},
    {"the high end of a damage range", PLAYER, COLUMN_MAX_DAMAGE, 0,
     "maxdamage damagemax maxdmg dmgmax maximumdamage maxatk atkmax maxattack attackmax 최대데미지 "
     "최대대미지 최대피해 최대공격 最大ダメージ 最大伤害 最大攻击",
     {{"--let damage = (damage + @) / 2", "for the mean", 0}}},
    {"a damage range", PLAYER, COLUMN_MAX_DAMAGE, 0,
     "variance damagerange damagespread dice 분산 分散 浮动",
     {{"--let max_damage = damage + @", "if it is the most that a roll adds", 0}}},
    {"growth by level", PLAYER | TARGET, COLUMN_NONE, NUMERIC | HINT_OF_LEAD,
     "perlevel perlv perlvl perrank growth scaling 성장 成長 成长",
     {{"--let ~ = ~ + @ * (10 - 1)", "for level 10", 0}}},
    {"the level that unlocks a skill", 1 << ROLE_SKILLS, COLUMN_NONE, HINT_SHARED,
     "requiredlevel reqlevel levelrequired levelreq unlocklevel minlevel learnlevel 요구레벨 "
     "습득레벨 習得レベル 等级要求 解锁等级",
     {{"--where @ <= 10", "for the skills of level 10", 0}}},
    {"levels", PLAYER | TARGET, COLUMN_NONE, 0,
     "level levels lv lvl 레벨 レベル 等级 等級",
     {{"--where @ = 1", "if each level has its own row", FOR_REPEATS},
      {"--let ~ = ~ * @", "if it scales with the level", FOR_NO_DRAFT}}},
    {"levels", 1 << ROLE_SKILLS, COLUMN_NONE, NUMERIC,
     "=rank =skillrank",
     {{"--where @ = 1", "if each level has its own row", FOR_REPEATS}}},
    {"charges", PLAYER, COLUMN_CHARGES, 0,
     "charges =charge chargecount maxcharge 충전횟수 チャージ数 充能",
     {{"--map uses=$", "if they never come back", 0}}},
    {"a magazine", PLAYER, COLUMN_NONE, NUMERIC,
     "=ammo maxammo magazine magsize =clip clipsize 탄창 装弾数 弹匣",
     {{"--map uses=$", "if there is no reload", 0},
      {"--let cooldown = cooldown + 2 / @", "for the mean, if a reload takes 2 s", 0}}},
    {"a global cooldown", PLAYER, COLUMN_GCD, 0,
     "gcd globalcooldown globalcd 글로벌쿨 글쿨 公共冷却",
     {{"--let cast = max(cast, @)", "to count it as part of the cast", 0}}},
    {"the time between ticks", PLAYER, COLUMN_TICK, NUMERIC,
     "tickrate tickspeed tickfrequency",
     {{"--let tick = 1 / @", "if it is ticks a second", 0}}},
    {"damage over time", PLAYER, COLUMN_DOT, 0,
     "dot dots overtime tickdamage tickdmg pertick dotdamage dotdmg bleed poison burn 도트 "
     "지속피해 지속데미지 継続ダメージ 持续伤害",
     {{"--let damage = damage + @", "to count it all at once", 0}}},
    {"a gain of the resource", PLAYER, COLUMN_GAIN, NUMERIC,
     "=gain managain mpgain resourcegain energygain ragegain =generates",
     {{0}}},
    {"an auto-attack", PLAYER, COLUMN_AUTO, NUMERIC,
     "autoattack autodamage autodmg 평타 普攻",
     {{0}}},
    {"a buff", PLAYER, COLUMN_BUFF, NUMERIC, "=buff damagebuff dmgbuff buffamount", {{0}}},
    {"a cooldown", SKILL, COLUMN_COOLDOWN, 0,
     "recast 재사용 リキャスト",
     {{"--map cooldown=$", "if it is in seconds", FOR_SMALL},
      {"--let cooldown = @ / 1000", "if in milliseconds", FOR_LARGE}}},
    {"attacks a minute", PLAYER, COLUMN_COOLDOWN, IN_PLACE | HINT_RATE,
     "rpm roundsperminute shotsperminute attacksperminute",
     {{"--let cooldown = 60 / @", "for the seconds between them", 0}}},
    {"a rate of attack", PLAYER, COLUMN_COOLDOWN, IN_PLACE | HINT_RATE,
     "attackspeed atkspeed atkspd aspd hitspeed firerate attackrate rateoffire rof 공격속도 공속 "
     "攻撃速度 攻击速度 攻速 射速",
     {{"--let cooldown = @", "if it is the seconds between attacks",
       FOR_SMALL | NOT_PER_SECOND | NOT_PER_MINUTE},
      {"--let cooldown = 1 / @", "if it is attacks a second", FOR_SMALL | NOT_PER_MINUTE},
      {"--let cooldown = 60 / @", "if it is attacks a minute", FOR_LARGE | NOT_PER_SECOND},
      {"--let cooldown = @ / 1000", "if it is milliseconds",
       FOR_LARGE | NOT_PER_SECOND | NOT_PER_MINUTE}}},
    {"a cooldown", SKILL, COLUMN_COOLDOWN, IN_PLACE,
     "cooldown cooltime cd reload recharge interval attackdelay firedelay 쿨타임 쿨다운 クールタイム "
     "クールダウン 冷却 间隔",
     {{"--map cooldown=$", "if it is in seconds", FOR_SMALL},
      {"--let cooldown = @ / 1000", "if in milliseconds", FOR_LARGE}}},
    {"a cast time", SKILL, COLUMN_CAST, IN_PLACE,
     "casttime castingtime castdelay =castint =castfloat windup channeltime 시전시간 캐스팅 詠唱 "
     "施法时间 前摇",
     {{"--map cast=$", "if it is in seconds", FOR_SMALL}, {"--let cast = @ / 1000", "if in milliseconds", FOR_LARGE}}},
    {"a cost", SKILL, COLUMN_COST, IN_PLACE,
     "cost manacost mpcost spcost =energy =stamina =sp =rage 소모 소비 消費 消耗",
     {{"--map cost=$", "if casts are paid from one pool", 0}}},
    {"damage", SKILL, COLUMN_DAMAGE, NUMERIC,
     "damage dmg 데미지 대미지 피해 ダメージ 伤害",
     {{"--map damage=$", "if it is the damage", FOR_NO_DRAFT},
      {"--let damage = damage + @", "if it adds to the damage", 0},
      {"--let damage = damage * @", "if it multiplies it", 0}}},
    {"HP", TARGET, COLUMN_HP, IN_PLACE,
     "hp health hitpoints life 체력 생명 体力 生命 血量",
     {{"--map hp=$", "if it is the HP", 0}}},
};

/* These come first where the enemy acts. */
static const struct header_hint duel_hints[] = {
    {"the player's defence", 1 << ROLE_KITS, COLUMN_PLAYER_ARMOR, IN_PLACE,
     "=defense =defence =def basedefense basedefence basedef",
     {{"--let player_resist = @ / (@ + 100)", "if it is a rating", 0}}},
    {"the enemy's attack", 1 << ROLE_ENEMIES, COLUMN_ENEMY_DAMAGE, IN_PLACE,
     "=attack =atk baseattack baseatk attackpower 공격력 攻撃力 攻击力",
     {{0}}},
    {"how often the enemy uses a skill", 1 << ROLE_ENEMY_SKILLS, COLUMN_ENEMY_WEIGHT, IN_PLACE,
     "=probability =chance =frequency",
     {{0}}},
};
// clang-format on

/* A header's letters in lower case, and where its words part: at signs, digits and capitals. */
enum { LETTERS_MAX = 200 };
struct letters {
    char bytes[LETTERS_MAX];
    bool parts[LETTERS_MAX + 1];
    size_t length;
};

static bool is_capital(char byte) {
    return byte >= 'A' && byte <= 'Z';
}

static bool starts_word(struct span text, size_t at) {
    if (at == 0 || !is_letter(text.bytes[at]) || !is_letter(text.bytes[at - 1]))
        return true;
    bool before_small = at + 1 < text.length && text.bytes[at + 1] >= 'a';
    return is_capital(text.bytes[at]) && (!is_capital(text.bytes[at - 1]) || before_small);
}

static struct letters letters_of(struct arena *arena, struct span header) {
    struct span text = number_normalise(arena, header);
    struct letters letters = {0};
    for (size_t at = 0; at < text.length && letters.length < LETTERS_MAX; at++) {
        char byte = text.bytes[at];
        if (!is_letter(byte) && !is_digit(byte) && (signed char)byte >= 0)
            continue;
        letters.parts[letters.length] = starts_word(text, at);
        letters.bytes[letters.length++] = (char)(is_capital(byte) ? byte | 0x20 : byte);
    }
    letters.parts[letters.length] = true;
    return letters;
}

/* A long word may be glued to another, as in `basearmor`; `def` is not found in `default`,
 * nor `charges` in `ChargeSpeed`. */
static bool has_word(const struct letters *letters, struct span word) {
    enum { LONG_WORD = 5 };
    struct span key = {letters->bytes, letters->length};
    if (span_starts(word, "="))
        return span_equal(key, span_from(word, 1));
    for (size_t at = 0; at + word.length <= key.length; at++) {
        int ends = letters->parts[at] + letters->parts[at + word.length];
        bool takes_initial =
            letters->parts[at + word.length - 1] && !letters->parts[at + word.length];
        if (!takes_initial && ends > (word.length < LONG_WORD) &&
            memcmp(key.bytes + at, word.bytes, word.length) == 0)
            return true;
    }
    return false;
}

static bool has_any_word(const struct letters *letters, const char *words) {
    for (struct span rest = span_of(words); rest.length != 0;)
        if (has_word(letters, take_until(&rest, ' ')))
            return true;
    return false;
}

bool header_has_word(struct arena *arena, struct span header, const char *words) {
    struct letters letters = letters_of(arena, header);
    return has_any_word(&letters, words);
}

bool header_is_id(struct arena *arena, struct span header) {
    return header_has_word(arena, header,
                           "id ids uid guid uuid idx =index =no =key =code skillid spellid "
                           "abilityid heroid classid kitid iconid =skillno =skillindex 번호 아이디 "
                           "番号 编号");
}

bool header_says_percent(struct arena *arena, struct span header) {
    return span_has(number_normalise(arena, header), '%') ||
           header_has_word(arena, header, "pct percent percentage");
}

const struct header_hint *duel_hint_of(struct arena *arena, struct span header, enum role role) {
    for (size_t i = 0; i < sizeof duel_hints / sizeof *duel_hints; i++)
        if ((duel_hints[i].roles >> role & 1) &&
            header_has_word(arena, header, duel_hints[i].words))
            return &duel_hints[i];
    return NULL;
}

const struct header_hint *header_hint_of(struct arena *arena, struct span header, enum role role) {
    struct letters letters = letters_of(arena, header);
    for (size_t i = 0; i < sizeof header_hints / sizeof *header_hints; i++) {
        bool is_rule = header_hints[i].roles >> role & 1;
        if ((is_rule || !(header_hints[i].traits & HINT_SHARED)) &&
            has_any_word(&letters, header_hints[i].words))
            return is_rule ? &header_hints[i] : NULL;
    }
    return NULL;
}
