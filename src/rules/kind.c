#include "rules/kind.h"

#include "base/words.h"

enum {
    KILL = RULE_HP | RULE_DAMAGE,
    KIT = RULE_COMMON | RULE_DAMAGE | RULE_COST | RULE_TIMING | RULE_POOL,
};

const struct kind_spec kind_specs[KIND_COUNT] = {
    [KIND_MANA] = {.name = "mana",
                   .question = "What is the least mana for a kill, when each repeat costs more?",
                   .example = "gcsolve mana hp=95 damage=3,10,35 cost=1,5,10 step=5",
                   .objective = OBJECTIVE_COST,
                   .measure = "mana to kill",
                   .unit = "mana",
                   .units = "mana",
                   .step = "cast",
                   .reads = RULE_COMMON | KILL | RULE_COST | RULE_OVERKILL,
                   .needs = KILL | RULE_COST,
                   .judge_format = JUDGE_COSTS},
    [KIND_COOLDOWN] = {.name = "cooldown",
                       .question = "How soon can skills that must recharge kill one target?",
                       .example = "gcsolve cooldown hp=2831 damage=1138,507,870 cooldown=7,6,9",
                       .objective = OBJECTIVE_TIME,
                       .measure = "seconds to kill",
                       .unit = "s",
                       .units = "s",
                       .step = "cast",
                       .reads = RULE_COMMON | KILL | RULE_TIMING,
                       .needs = KILL | RULE_TIMING,
                       .judge_format = JUDGE_COOLDOWNS},
    [KIND_BOUNCE] = {.name = "bounce",
                     .question =
                         "How few attacks kill a group, when an attack jumps between targets?",
                     .example = "gcsolve bounce hp=12,10,4 damage=9,3,1",
                     .objective = OBJECTIVE_ATTACKS,
                     .measure = "attacks to kill",
                     .unit = "attack",
                     .units = "attacks",
                     .step = "attack",
                     .reads = RULE_COMMON | KILL,
                     .needs = RULE_HP,
                     .chains = CHAINS_ONE_ATTACK,
                     .judge_format = JUDGE_TARGETS},
    [KIND_FIGHT] = {.name = "fight",
                    .question = "How soon can a kit with a mana pool kill a target or a group?",
                    .example =
                        "gcsolve fight hp=60,45 damage=8,30:15 cost=0,20 cooldown=0,4 mana=45",
                    .objective = OBJECTIVE_TIME,
                    .measure = "seconds to kill",
                    .unit = "s",
                    .units = "s",
                    .step = "cast",
                    .reads = KIT | RULE_HP,
                    .needs = KILL,
                    .chains = CHAINS_PER_SKILL},
    [KIND_BURST] = {.name = "burst",
                    .question = "How much damage can a kit with a mana pool deal in a given time?",
                    .example = "gcsolve burst time=10 damage=40,150 cost=0,30 cooldown=0,3 mana=90",
                    .objective = OBJECTIVE_DAMAGE,
                    .measure = "damage dealt",
                    .unit = "damage",
                    .units = "damage",
                    .step = "cast",
                    .reads = KIT | RULE_DEADLINE,
                    .needs = RULE_DAMAGE | RULE_DEADLINE,
                    .chains = CHAINS_FIRST_HIT},
    [KIND_TTK] = {.name = "ttk",
                  .question = "How soon can a rotation with dots and buffs kill?",
                  .example = "gcsolve ttk hp=400 damage=40,10 cast=0 gcd=1.5 dot=0,15 duration=0,6",
                  .objective = OBJECTIVE_TIME,
                  .measure = "seconds to kill",
                  .unit = "s",
                  .units = "s",
                  .step = "cast",
                  .reads = KIT | RULE_HP | RULE_EFFECTS | RULE_RESERVED,
                  .needs = KILL},
    [KIND_ROTATION] = {.name = "rotation",
                       .question =
                           "How much damage can a rotation with dots and buffs deal in time?",
                       .example = "gcsolve rotation time=12 damage=40,0 cooldown=0,10 buff=0,50% "
                                  "duration=0,4",
                       .objective = OBJECTIVE_DAMAGE,
                       .measure = "damage dealt",
                       .unit = "damage",
                       .units = "damage",
                       .step = "cast",
                       .reads = KIT | RULE_DEADLINE | RULE_EFFECTS | RULE_RESERVED,
                       .needs = RULE_DAMAGE | RULE_DEADLINE,
                       .chains = CHAINS_FIRST_HIT},
    [KIND_AVERAGE] = {.name = "average",
                      .question =
                          "How long does a kill take on average, with misses, crits and dice?",
                      .example = "gcsolve average hp=60 damage=8-12,4d10 accuracy=95%,60% crit=10%",
                      .objective = OBJECTIVE_TIME,
                      .measure = "mean seconds to kill",
                      .unit = "s",
                      .units = "s",
                      .step = "cast",
                      .reads = KIT | RULE_HP | RULE_CHANCE | RULE_RESERVED,
                      .needs = KILL},
    [KIND_ODDS] = {.name = "odds",
                   .question = "How likely is a kill in a given time, with misses, crits and dice?",
                   .example = "gcsolve odds hp=60 time=4 damage=8-12,4d10 accuracy=95%,60%",
                   .objective = OBJECTIVE_ODDS,
                   .measure = "chance to kill",
                   .unit = "chance",
                   .units = "chance",
                   .step = "cast",
                   .reads = KIT | RULE_HP | RULE_DEADLINE | RULE_CHANCE | RULE_RESERVED,
                   .needs = KILL},
    [KIND_DUEL] = {.name = "duel",
                   .question = "Who wins, when the enemy fights back?",
                   .example = "gcsolve duel hp=60 damage=8~12,0 heal=0,25 uses=any,2 player_hp=50 "
                              "enemy_damage=2d6+4",
                   .objective = OBJECTIVE_ODDS,
                   .measure = "chance to win",
                   .unit = "chance",
                   .units = "chance",
                   .step = "cast",
                   .reads = KIT | RULE_HP | RULE_DEADLINE | RULES_OPTIONAL,
                   .needs = KILL},
    [KIND_RACE] = {.name = "race",
                   .question = "How long does a win take on average, if a loss starts again?",
                   .example = "gcsolve race hp=60 damage=8~12,0 heal=0,25 uses=any,2 player_hp=50 "
                              "enemy_damage=2d6+4",
                   .objective = OBJECTIVE_TIME,
                   .measure = "mean seconds to win",
                   .unit = "s",
                   .units = "s",
                   .step = "cast",
                   .reads = KIT | RULE_HP | RULES_OPTIONAL,
                   .needs = KILL},
};

bool kind_find(struct span name, enum kind *kind) {
    int first = name.length != 0 ? lower_case(name.bytes[0]) : 0;
    for (enum kind other = 0; other < KIND_NONE; other++) {
        const char *word = kind_name(other);
        if (word[0] == first && same_word(name, span_of(word))) {
            *kind = other;
            return true;
        }
    }
    return false;
}

struct kind_list kind_list(unsigned rules) {
    struct kind_list list = {""};
    char *end = list.text;
    int left = 0;
    for (enum kind kind = 0; kind < KIND_NONE; kind++)
        left += (kind_specs[kind].reads & rules) == rules;
    for (enum kind kind = 0; kind < KIND_NONE; kind++) {
        if ((kind_specs[kind].reads & rules) != rules)
            continue;
        left--;
        end = stpcpy(stpcpy(end, kind_name(kind)), left > 1 ? ", " : left == 1 ? " or " : "");
    }
    return list;
}
