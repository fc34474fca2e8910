#include "support/mana_oracle.h"

#include "rules/column_values.h"
#include "solve/common/formulas.h"
#include "support/harness.h"
#include "support/scenarios.h"

static decimal cast_cost(const struct skill *skill, wide done) {
    return wide_min(skill->cost + done * skill->step, skill->max_cost);
}

static decimal cheapest(const struct scenario *scenario, int index, decimal left) {
    if (left <= 0)
        return -left <= scenario->overkill ? 0 : NO_LIMIT;
    if (index == scenario->player.skill_count)
        return NO_LIMIT;
    const struct skill *skill = &scenario->player.skills[index];
    decimal damage = hit_after_defence(scenario, skill->hits[0], 0);
    decimal best = cheapest(scenario, index + 1, left);
    decimal cost = 0;
    for (wide done = 0; done < skill->uses && damage > 0 && left > 0; done++) {
        cost += cast_cost(skill, done);
        left -= damage;
        best = wide_min(best, wide_add(cost, cheapest(scenario, index + 1, left)));
    }
    return best;
}

decimal mana_oracle(const struct scenario *scenario) {
    return cheapest(scenario, 0, scenario->targets[0].hp);
}

decimal mana_textbook(const struct scenario *scenario) {
    int hp = (int)wide_div_up(scenario->targets[0].hp, DECIMAL_ONE);
    decimal *least = ARENA_NEW(test_arena(), decimal, hp); /* by damage dealt, short of a kill */
    for (int dealt = 0; dealt < hp; dealt++)
        least[dealt] = dealt == 0 ? 0 : NO_LIMIT;
    decimal best = NO_LIMIT;
    for (int i = 0; i < scenario->player.skill_count; i++) {
        const struct skill *skill = &scenario->player.skills[i];
        int damage = (int)(hit_after_defence(scenario, skill->hits[0], 0) / DECIMAL_ONE);
        for (int from = hp - 1; from >= 0 && damage > 0; from--) {
            decimal cost = least[from];
            for (int done = 0, dealt = from; done < skill->uses && dealt < hp && cost < best;
                 done++) {
                cost += cast_cost(skill, done);
                dealt += damage;
                if (dealt < hp)
                    least[dealt] = wide_min(least[dealt], cost);
                else if (dealt * DECIMAL_ONE - scenario->targets[0].hp <= scenario->overkill)
                    best = wide_min(best, cost);
            }
        }
    }
    return best;
}

decimal mana_proven(const struct scenario *scenario) {
    struct result result = solve_soundly(scenario, BUDGET_PER_EFFORT);
    if (!status_is_proven(result_status(&result)))
        ck_abort_msg("not proven: %s", scenario_text(scenario));
    return result.has_plan ? result.answer : NO_LIMIT;
}

/* What the skills of one scenario have in common. */
struct style {
    int64_t round;             /* a factor of most damage */
    int pricing;               /* 0: at random; 1: by damage; 2: by damage, plus a constant */
    int flat, capped, limited; /* percent of the skills */
};

static void draw_skill(struct random *random, struct mana_size size, struct style style,
                       struct skill *skill) {
    int64_t damage = random_in(random, 1 + size.damage / 10, size.damage);
    if (random_chance(random, 70))
        damage += style.round - 1 - (damage - 1) % style.round;
    decimal hit = random_chance(random, 3) ? 0 : damage * DECIMAL_ONE;
    skill->hits = ARENA_COPY(test_arena(), decimal, &hit, 1);
    int64_t cost = style.pricing == 0 ? random_in(random, 0, size.damage) : damage;
    skill->cost = (style.pricing == 2 ? cost + 3 : cost) * DECIMAL_ONE;
    if (random_chance(random, 2))
        skill->cost = 0;
    if (!random_chance(random, style.flat))
        skill->step = random_in(random, 1, 12) * DECIMAL_ONE / 2;
    if (random_chance(random, style.capped))
        skill->max_cost = skill->cost + random_in(random, 0, size.casts) * DECIMAL_ONE;
    if (random_chance(random, style.limited))
        skill->uses = random_in(random, 0, size.casts / 2);
}

struct scenario mana_random(struct random *random, struct mana_size size) {
    struct scenario scenario =
        scenario_new(test_arena(), KIND_MANA, random_int(random, 1, size.skills), 1);
    struct style style;
    style.round = random_chance(random, 40) ? random_in(random, 2, 2 + size.damage / 5) : 1;
    style.pricing = random_int(random, 0, 2);
    style.flat = 50 * random_int(random, 0, 2);
    style.capped = 40 * random_int(random, 0, 1);
    style.limited = 45 * random_int(random, 0, 2);
    for (int i = 0; i < scenario.player.skill_count; i++)
        draw_skill(random, size, style, &scenario.player.skills[i]);
    scenario.targets[0].hp = random_in(random, 1, size.casts * size.damage / 2) * DECIMAL_ONE;
    int overkill = random_int(random, 0, 2);
    if (overkill > 0) {
        scenario.overkill = overkill == 1 ? NO_LIMIT : random_in(random, 1, 9) * DECIMAL_ONE / 2;
        scenario.targets[0].hp -= random_in(random, 0, 3) * DECIMAL_ONE / 4;
    }
    if (random_chance(random, 20)) {
        scenario.targets[0].armor = random_in(random, 0, size.damage / 8) * DECIMAL_ONE;
        scenario.chip = random_chance(random, 50) ? (1 + size.damage / 10) * DECIMAL_ONE : 0;
    }
    return scenario;
}
