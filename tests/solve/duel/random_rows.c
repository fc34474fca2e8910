#include "random_rows.h"

#include "base/words.h"
#include "support/harness.h"

/* Each side has three skills. In a pattern, {a,b} is one of those at random, and @ is the prefix of
 * the side that gets the rule. A later setting of a column replaces an earlier one. */
static const struct {
    const char *pattern;
    unsigned kinds;
} rules[] = {
    {"@accuracy={50%,75%}|{50%,1}|{50%,1}", IN_AVERAGE},
    {"@crit={0,25%}|50%|0 @crit_damage={1.5,2}", IN_AVERAGE},
    {"@damage={1~3,0~2}|{2d2,1d3+1}|{0,1}", IN_AVERAGE},
    {"@hits={1,2}|{1,2}|{1,2}", 0},
    {"@heal={0,0,1}|0|{3,2~4,2d2} @uses=any|any|{1,2,any}", 0},
    {"@below=1|{25%,50%}|{50%,1}", IN_TTK},
    {"@own_below=1|{50%,75%}|{50%,1}", 0},
    {"@uses={2,4,any}|{1,2}|any", IN_TTK | IN_AVERAGE},
    {"@cooldown={0,0,2}|{2,3}|{0,3}", IN_TTK | IN_AVERAGE},
    {"@cooldown=0|{3,4}|2 @charges=1|{2,3}|1", IN_TTK},
    {"@cooldown={0,1}|3|{2,4} @group={a,b}|a|a", IN_TTK},
    {"@cooldown=0|4|4 @charges=1|2|2 @group=b|a|a", IN_TTK},
    {"@after=|{s1,s3}|{,s1,s2}", IN_TTK},
    {"@mana={3,5} @cost={0,1}|2|1", IN_TTK | IN_AVERAGE},
    {"@mana={4,7} @cost=0|1|1 @step=0|{1,2}|0 @max_cost={2,3,9}", IN_TTK | IN_AVERAGE},
    {"@mana=3 @cost=0|{2,3}|0 @start_mana={0,1} @gain={0,1}|0|2", IN_TTK},
    {"@mana=3 @cost={0,1}|3|1 @regen=1 @regen_tick={1,2}", IN_TTK},
    {"@dot=0|0|{1,2} @duration={2,3,4} @tick={1,2}", IN_TTK},
    {"@dot=0|2|0 @buff=0|0|{50%,100%} @duration={2,3}", IN_TTK},
    {"@buff=0|0|100% @duration={2,3} @boosts=||{s1,s2,s1+s3}", IN_TTK},
    {"@poison=0|0|{1,2} @duration={2,3,any} @stacks={1,2}", 0},
    {"@hot=0|0|{1,2} @duration={2,3} @tick={1,2}", 0},
    {"@stun=0|{0,50%}|{50%,100%} @duration={1,2} @effect_chance={50%,1}", 0},
    {"@buff=0|0|{-50%,50%,100%} @duration={1,2,any} @stacks={1,2,3}", 0},
    {"@damage_bonus=0|0|{-2,-1,1,2} @duration={2,any} @stacks={1,2}", 0},
    {"@guard=0|0|{-50%,50%,100%} @duration={1,2} @stacks={1,2}", 0},
    {"@armor_bonus=0|0|{-1,1,2} @duration={1,3} armor=1 player_armor={0,1}", 0},
    {"@dot=0|1|1 @effect=|a|a @duration=0|2|3 @stacks={1,2} @effect_chance=1|50%|1", 0},
    {"armor={1,2} chip={0,1} resist={0,50%,-50%}", IN_TTK | IN_AVERAGE},
    {"player_armor={0,1,2} chip={0,1} player_resist={25%,50%}", 0},
    {"rounding={down,nearest,up} resist={25%,50%} player_resist={25%,50%}", 0},
    {"cast={1,0.5}|{1.5,2}|1", IN_TTK | IN_AVERAGE},
    {"cast=1|{0,1}|0 cooldown=0|3|{2,3}", IN_TTK | IN_AVERAGE},
    {"gcd={1,2}|1|{0,1} cast={0,1}|{0,2}|0 cooldown=0|3|2 after=|{,s1}|", IN_TTK},
    {"auto={1,2} swing={1,1.5,2}", IN_TTK},
    {"auto=2 swing=2 buff=0|0|50% duration=2 boosts=||{auto,s1,s2+auto}", IN_TTK},
    {"enemy_swing={0.5,1,1.5,2} enemy_start={0,1,3}", 0},
    {"enemy_weight={0,1,3}|1|{0,2} enemy_priority=0|{0,1}|{0,1} enemy_cooldown=0|{2,3}|3", 0},
    {"time={2,3,4.5,6}", 0},
    /* Stalemates, and races that cannot be won. */
    {"heal=0|0|9 enemy_heal={0,9}|{0,9}|9", 0},
    {"uses={1,2}|1|{1,any} enemy_uses={1,2}", 0},
    {"accuracy=1 enemy_accuracy=1 enemy_damage={3,9}|4|4", 0},
};

const int random_rule_count = sizeof rules / sizeof *rules;

static struct span pick(struct random *random, struct span options) {
    struct span chosen = take_until(&options, ',');
    for (int seen = 2; options.length > 0; seen++) {
        struct span option = take_until(&options, ',');
        if (random_int(random, 1, seen) == 1)
            chosen = option;
    }
    return chosen;
}

static void expand(struct text *row, struct random *random, const char *pattern,
                   const char *prefix) {
    text_add(row, " ");
    for (struct span rest = span_of(pattern); rest.length > 0;) {
        for (struct span fixed = take_until(&rest, '{'); fixed.length > 0;) {
            bool has_prefix = span_has(fixed, '@');
            text_add(row, test_string(take_until(&fixed, '@')));
            text_add(row, has_prefix ? prefix : "");
        }
        text_add(row, test_string(pick(random, take_until(&rest, '}'))));
    }
}

static const char *finished(struct text *row) {
    const char *string = test_string(text_span(row));
    text_free(row);
    return string + 1;
}

/* Whether the pattern sets no column on which the row's other values may depend. */
static bool is_apart(const struct text *row, const char *pattern) {
    static const char *const tied[] = {"duration=", "cooldown=", "mana=", "after="};
    for (size_t i = 0; i < sizeof tied / sizeof *tied; i++)
        if (strstr(pattern, tied[i]) && strstr(test_string(text_span(row)), tied[i]))
            return false;
    return true;
}

const char *random_duel(struct random *random, int rule) {
    struct text row = {0};
    expand(&row, random,
           "hp={5,6,7,8,9} damage={1,2}|{2,3}|{0,0,1} accuracy={75%,1}|50%|1 player_hp={4,5,6,8} "
           "enemy_damage={1,2}|{2,3}|{0,1} enemy_accuracy={50%,75%}",
           "");
    for (int left = random_int(random, 1, 3); left > 0; left--) {
        if (is_apart(&row, rules[rule].pattern))
            expand(&row, random, rules[rule].pattern, random_chance(random, 50) ? "enemy_" : "");
        rule = random_int(random, 0, random_rule_count - 1);
    }
    return finished(&row);
}

const char *random_one_sided(struct random *random, unsigned kind) {
    struct text row = {0};
    expand(&row, random, "hp={7,10,13,18} damage={1,2}|{3,4}|{0,1}", "");
    if (kind == IN_AVERAGE)
        expand(&row, random, rules[0].pattern, "");
    for (int tries = 0; tries < 8; tries++) {
        int rule = random_int(random, 0, random_rule_count - 1);
        if ((rules[rule].kinds & kind) && is_apart(&row, rules[rule].pattern))
            expand(&row, random, rules[rule].pattern, "");
    }
    return finished(&row);
}
