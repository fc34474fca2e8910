/* Keep the cooldowns of a few skills and drop all other limits, and round the waits down: the
 * states are then few, and their best cycle bounds every plan. A skill that has lost a limit earns
 * less in that graph, by a multiplier, and gets the multiplier back for as many casts as its limits
 * allow. Any multipliers give a true bound. Subgradient steps raise those of the skills that the
 * best cycle casts too often.
 *
 * Cost: STEPS policy iterations, each starting from the last. */
#include "solve/special/single/methods.h"

#include "solve/special/single/lp_bound.h"
#include "solve/special/single/periodic/state_graph.h"

#include <math.h>

enum {
    STEPS = 24,           /* by then a step is a fiftieth of the first */
    WORK_PER_NODE = 8000, /* of all steps together; it sizes the graph for the effort */
    MISFITS_MAX = 2, /* cooldowns that may fail to fit, since each failure builds a full graph */
    REWARD_TOP = 1 << 30, /* rewards are scaled to this, well within CYCLE_REWARD_MAX */
    GRAIN_PARTS_MIN = 8,  /* of an average cast, however small the graph */
    COARSE_GRAIN = 8,     /* times fewer parts than the fine grain adds to those */
    FINE_SHARE = 3,       /* the fine grain gets one in so many of the nodes */
};

/* The first step, as a share of the damage of an average cast, and how the steps shrink. */
#define FIRST_STEP 0.12
#define STEP_KEPT 0.85

struct relaxed_graph {
    const struct single *single;
    struct work *work;
    struct count_lp lp;
    bool kept[SPACE_SKILLS_MAX];  /* whether a skill keeps its cooldown */
    int origin[SPACE_SKILLS_MAX]; /* per skill of the graph: the instance's */
    int count;
    int64_t grain;
    struct state_graph graph;
    struct cycle cycle;
    int64_t rewards[SPACE_SKILLS_MAX];    /* per skill of the graph */
    double multipliers[SPACE_SKILLS_MAX]; /* likewise, in damage */
};

/* An instant skill that has lost its cooldown is left out: all its damage is multiplier. */
static bool build_graph(struct relaxed_graph *relaxation, int nodes_max) {
    struct single_skill skills[SPACE_SKILLS_MAX];
    relaxation->count = 0;
    for (int i = 0; i < relaxation->single->skill_count; i++) {
        const struct single_skill *skill = &relaxation->single->skills[i];
        wide cooldown = relaxation->kept[i] ? skill->cooldown : skill->cast;
        if (cooldown == 0)
            continue;
        relaxation->origin[relaxation->count] = i;
        skills[relaxation->count++] = (struct single_skill){.damage = 1,
                                                            .cast = skill->cast,
                                                            .cooldown = cooldown,
                                                            .cost = {.top = NO_LIMIT},
                                                            .uses = NO_LIMIT};
    }
    struct single loose = {
        .skill_count = relaxation->count, .skills = skills, .hp = NO_LIMIT, .pool = NO_LIMIT};
    struct state_space space;
    return space_open(&space, &loose, NO_LIMIT) &&
           graph_build(&relaxation->graph, &space, relaxation->work, nodes_max, relaxation->grain);
}

/* Keeps the most urgent cooldowns that fit. */
static void choose_cooldowns(struct relaxed_graph *relaxation, int nodes_max) {
    const struct single *single = relaxation->single;
    bool tried[SPACE_SKILLS_MAX] = {0};
    for (int round = 0, misfits = 0; round < single->skill_count && misfits < MISFITS_MAX;
         round++) {
        int pick = -1;
        for (int i = 0; i < single->skill_count; i++)
            if (!tried[i] && (pick < 0 || count_lp_urgency(single, &relaxation->lp, i) >
                                              count_lp_urgency(single, &relaxation->lp, pick)))
                pick = i;
        tried[pick] = relaxation->kept[pick] = true;
        struct arena_mark mark = arena_mark(relaxation->work->scratch);
        relaxation->kept[pick] = build_graph(relaxation, nodes_max);
        if (!relaxation->kept[pick])
            misfits++;
        arena_release(relaxation->work->scratch, mark);
    }
}

/* Solves the graph for the present multipliers, and records the bound. False if the work ran out.
 */
static bool prove(struct relaxed_graph *relaxation, struct incumbent *incumbent) {
    const struct single *single = relaxation->single;
    const struct cycle *cycle = &relaxation->cycle;
    wide multiplier[SPACE_SKILLS_MAX];
    struct duals duals = count_lp_duals(single, &relaxation->lp, multiplier);
    wide unit = 1;
    for (int i = 0; i < single->skill_count; i++) {
        multiplier[i] = single->skills[i].damage * duals.scale;
        unit = wide_max(unit, wide_div_up(multiplier[i], REWARD_TOP));
    }
    for (int i = 0; i < relaxation->count; i++) {
        wide *own = &multiplier[relaxation->origin[i]];
        wide rest = *own - (wide)(relaxation->multipliers[i] * (double)duals.scale);
        relaxation->rewards[i] = (int64_t)wide_div_up(rest, unit);
        *own = wide_max(0, *own - relaxation->rewards[i] * unit);
        assert(relaxation->rewards[i] >= 0 && relaxation->rewards[i] <= CYCLE_REWARD_MAX);
        /* The claim of the duals: between them, the two cover the skill's damage. */
        assert(*own + relaxation->rewards[i] * unit >=
               single->skills[relaxation->origin[i]].damage * duals.scale);
    }
    if (!cycle_solve(&relaxation->cycle, &relaxation->work->budget))
        return false;
    duals.tick = wide_add(wide_mul(unit / cycle->ticks, cycle->reward),
                          wide_div_up(unit % cycle->ticks * cycle->reward, cycle->ticks));
    duals.head_start = wide_mul(wide_div_up(cycle->potential[0], cycle->ticks), unit);
    duals_prove(single, relaxation->work, &duals, incumbent);
    return true;
}

/* Sets a multiplier, between what the skill pays for its mana and its whole damage. */
static void set_multiplier(struct relaxed_graph *relaxation, int index, double multiplier) {
    const struct single_skill *skill = &relaxation->single->skills[relaxation->origin[index]];
    wide casts = (wide)relaxation->lp.casts[relaxation->origin[index]];
    double least = relaxation->lp.mana_price * (double)cost_next(skill->cost, casts);
    if (multiplier < least)
        multiplier = least;
    relaxation->multipliers[index] =
        multiplier < (double)skill->damage ? multiplier : (double)skill->damage;
}

static void step_multipliers(struct relaxed_graph *relaxation, double step) {
    const struct count_lp *lp = &relaxation->lp;
    double excess[SPACE_SKILLS_MAX];
    double length = 0;
    for (int i = 0; i < relaxation->count; i++) {
        const struct single_skill *skill = &relaxation->single->skills[relaxation->origin[i]];
        double allowed = skill->cost.step > 0 ? lp->casts[relaxation->origin[i]]
                                              : (double)skill_casts_within(skill, lp->ticks);
        excess[i] = relaxation->cycle.casts[i] / (double)relaxation->cycle.round_ticks -
                    allowed / ((double)lp->ticks + 1);
        double before = relaxation->multipliers[i];
        set_multiplier(relaxation, i, before + (excess[i] > 0 ? step : -step));
        if (relaxation->multipliers[i] != before)
            length += excess[i] * excess[i];
        relaxation->multipliers[i] = before;
    }
    for (int i = 0; i < relaxation->count && length > 0; i++)
        set_multiplier(relaxation, i, relaxation->multipliers[i] + step * excess[i] / sqrt(length));
}

static void tune(struct relaxed_graph *relaxation, struct incumbent *incumbent) {
    const struct single *single = relaxation->single;
    const struct count_lp *lp = &relaxation->lp;
    double damage = 0;
    double casts = 1;
    for (int i = 0; i < relaxation->count; i++) {
        int origin = relaxation->origin[i];
        const struct single_skill *skill = &single->skills[origin];
        double surplus = (double)skill->damage - lp->tick_price * (double)skill->cast;
        set_multiplier(relaxation, i,
                       relaxation->kept[origin] ? count_lp_limit_price(single, lp, origin)
                                                : surplus);
        damage += lp->casts[origin] * (double)skill->damage;
        casts += lp->casts[origin];
    }
    double step = FIRST_STEP * damage / casts;
    for (int i = 0; i < STEPS && !incumbent_is_optimal(incumbent) && prove(relaxation, incumbent);
         i++) {
        step_multipliers(relaxation, step);
        step *= STEP_KEPT;
    }
}

/* About 1 / `parts` of an average cast. A multiple of the casts' common factor rounds less. */
static int64_t grain_of(const struct single *single, const struct count_lp *lp, int parts) {
    double casts = 1;
    wide factor = 0;
    wide limit = SPACE_TICKS_MAX;
    for (int i = 0; i < single->skill_count; i++) {
        const struct single_skill *skill = &single->skills[i];
        casts += lp->casts[i];
        factor = wide_gcd(skill->cast, factor);
        if (skill->cast == 0)
            limit = wide_min(limit, skill->cooldown);
    }
    wide grain = wide_min(limit, (wide)((double)lp->ticks / casts / parts) + 1);
    return (int64_t)(factor > 0 && factor < grain ? grain - grain % factor : grain);
}

static void prove_with_grain(struct relaxed_graph relaxation, struct incumbent *incumbent,
                             int nodes_max, int64_t grain) {
    struct arena_mark mark = arena_mark(relaxation.work->scratch);
    relaxation.grain = grain;
    choose_cooldowns(&relaxation, nodes_max);
    if (build_graph(&relaxation, nodes_max) &&
        cycle_open(&relaxation.cycle, &relaxation.graph, relaxation.rewards, relaxation.work))
        tune(&relaxation, incumbent);
    arena_release(relaxation.work->scratch, mark);
}

/* A coarse grain leaves room for more cooldowns, and a fine one gives less of each away. Either
 * may prove more, so where they differ they share the work. */
bool relaxed_cycle_bound(const struct single *single, struct work *work,
                         struct incumbent *incumbent, int64_t effort) {
    if (single->skill_count > SPACE_SKILLS_MAX)
        return false;
    struct arena_mark mark = arena_mark(work->scratch);
    struct relaxed_graph relaxation = {
        .single = single, .work = work, .lp = count_lp_bound(single, work, incumbent)};
    int nodes_max = (int)wide_min(effort / WORK_PER_NODE + SPACE_SKILLS_MAX, GRAPH_NODES_MAX);
    int parts = (int)sqrt(nodes_max);
    int64_t coarse = grain_of(single, &relaxation.lp, GRAIN_PARTS_MIN + parts / COARSE_GRAIN);
    int64_t fine = grain_of(single, &relaxation.lp, GRAIN_PARTS_MIN + parts);
    if (fine < coarse) {
        prove_with_grain(relaxation, incumbent, nodes_max / FINE_SHARE, fine);
        nodes_max -= nodes_max / FINE_SHARE;
    }
    prove_with_grain(relaxation, incumbent, nodes_max, coarse);
    arena_release(work->scratch, mark);
    return true;
}
