/* Damage, cost and kills depend only on how often each skill is cast; only time depends on the
 * order. So the search lists the vectors of counts that could beat the best plan, and tries to
 * order each. A vector gets a few steps at first. If that leaves it open it joins a queue, and gets
 * four times as many in each later round.
 *
 * The list is an odometer over the skills, the most efficient first and high counts first, so that
 * good vectors come early. The last skill's count is the least that is enough. A choice of the
 * first counts is dropped if the later skills cannot make up the damage: either by filling the time
 * left with the best of them, or by buying damage with the time and mana left at the LP's prices.
 * Both tests overestimate, so no vector that could win is lost.
 *
 * A vector is closed only when no order of it beats the best plan, which never gets worse. Once
 * the list has ended, the best that an open vector could do is a bound, and an empty queue a proof.
 *
 * Cost: exponential in the number of skills, and at worst in the number of casts. */
#include "solve/special/single/decomposition/search.h"
#include "solve/special/single/decomposition/sequence_dfs.h"
#include "solve/special/single/instance.h"
#include "solve/special/single/lp_bound.h"

/* What some casts add up to. */
struct sums {
    wide damage, busy, cost;
};

/* Exchange rates that put damage, time and mana on one scale: the worth of one unit of each. */
struct whole_prices {
    wide damage, tick, mana;
    wide deadline; /* that they were chosen for */
};

/* The list of the vectors that could deal `need` by the deadline, within the pool. */
struct vectors {
    const struct single *single;
    struct work *work;
    bool stop_at_need; /* no vector goes on casting once it has the damage */
    wide deadline, need;
    int *caps;                  /* per skill: the most casts by the deadline */
    struct whole_prices prices; /* all 0 until a list with a pool grows long */
    wide *profits;              /* per skill: at those rates, of it and all later skills */
    int *counts;                /* the current vector; 0 for the last skill */
    struct sums *sums;          /* per skill: of the skills before it */
    int level;                  /* the skill whose count changes next; -1 at the end of the list */
    int64_t choices;            /* made so far */
    bool fresh;                 /* that skill has no count yet */
};

static inline bool vectors_ended(const struct vectors *vectors) {
    return vectors->level < 0;
}

static inline struct sums sums_add(struct sums sums, const struct single_skill *skill, int casts) {
    return (struct sums){sums.damage + skill->damage * casts, sums.busy + skill->cast * casts,
                         sums.cost + cost_total(skill->cost, casts)};
}

/* Small enough that no sum of a vector can overflow. */
enum { CAP_MAX = 20000 };

/* A list this short is over before exchange rates would repay the work of choosing them. */
enum { UNPRICED_CHOICES = 1000 };

/* The worth of a unit of damage, which makes the other rates whole; and the greatest rate. Any
 * rates give a true bound, so they may be rounded and capped. */
#define DAMAGE_PRICE 0x1p40
#define PRICE_MAX 0x1p120

enum { VECTOR_WORK = 30, CHOICE_SKILL_WORK = 4, SUM_SKILL_WORK = 10, PROFIT_CAST_WORK = 15 };

static struct vectors vectors_new(const struct single *single, struct work *work,
                                  bool stop_at_need) {
    return (struct vectors){
        .single = single,
        .work = work,
        .stop_at_need = stop_at_need,
        .deadline = -1,
        .caps = ARENA_NEW(work->scratch, int, single->skill_count),
        .profits = ARENA_ZERO(work->scratch, wide, single->skill_count + 1),
        .counts = ARENA_ZERO(work->scratch, int, single->skill_count),
        .sums = ARENA_ZERO(work->scratch, struct sums, single->skill_count),
        .fresh = true,
    };
}

static wide whole_price(double rate) {
    return (wide)(rate < PRICE_MAX ? rate : PRICE_MAX);
}

static void choose_prices(struct vectors *vectors) {
    struct arena_mark mark = arena_mark(vectors->work->scratch);
    struct count_lp prices = count_lp_solve(vectors->single, vectors->work, vectors->deadline);
    arena_release(vectors->work->scratch, mark);

    vectors->prices = (struct whole_prices){
        whole_price(DAMAGE_PRICE), whole_price(DAMAGE_PRICE * prices.tick_price),
        whole_price(DAMAGE_PRICE * prices.mana_price), vectors->deadline};
    assert(vectors->prices.tick >= 0 && vectors->prices.mana >= 0);
}

/* The most that up to `casts` casts of a skill are worth beyond their time and mana, saturating. */
static wide profit_of(struct whole_prices prices, const struct single_skill *skill, int casts) {
    wide worth = wide_mul(prices.damage, skill->damage);
    if (worth == WIDE_MAX)
        return WIDE_MAX;
    wide surplus = worth - wide_mul(prices.tick, skill->cast);
    wide profit = 0;
    for (int done = 0; done < casts; done++) {
        wide mana = wide_mul(prices.mana, cost_next(skill->cost, done));
        if (surplus <= mana)
            break;
        profit = wide_add(profit, surplus - mana);
    }
    return profit;
}

static void price_skills(struct vectors *vectors) {
    if (vectors->prices.damage == 0 || vectors->deadline < vectors->prices.deadline / 4 * 3)
        choose_prices(vectors);
    for (int i = vectors->single->skill_count - 1; i >= 0; i--) {
        wide profit = profit_of(vectors->prices, &vectors->single->skills[i], vectors->caps[i]);
        vectors->profits[i] = wide_add(vectors->profits[i + 1], profit);
        vectors->work->budget.spent += PROFIT_CAST_WORK * (int64_t)vectors->caps[i];
    }
}

/* Sets the deadline, which may only fall, and the damage, which may only rise. The list goes on
 * from where it is. False if a skill could be cast too often to be listed. */
static bool vectors_aim(struct vectors *vectors, wide deadline, wide need) {
    const struct single *single = vectors->single;
    if (deadline == vectors->deadline && need == vectors->need)
        return true;
    for (int i = 0; i < single->skill_count; i++) {
        wide cap = skill_casts_within(&single->skills[i], deadline);
        if (vectors->stop_at_need)
            cap = wide_min(cap, wide_div_up(need, single->skills[i].damage));
        if (cap > CAP_MAX)
            return false;
        vectors->caps[i] = (int)cap;
    }
    vectors->deadline = deadline;
    vectors->need = need;
    if (vectors->prices.damage > 0)
        price_skills(vectors);
    return true;
}

/* Whether the skills from `first` on could make up the damage in the time left. */
static bool time_allows(const struct vectors *vectors, int first, struct sums sums) {
    wide missing = vectors->need - sums.damage;
    wide spare = vectors->deadline - sums.busy;
    for (int i = first; i < vectors->single->skill_count && missing > 0; i++) {
        const struct single_skill *skill = &vectors->single->skills[i];
        if (skill->cast * vectors->caps[i] > spare)
            return wide_mul(spare, skill->damage) >= wide_mul(missing, skill->cast);
        missing -= skill->damage * vectors->caps[i];
        spare -= skill->cast * vectors->caps[i];
    }
    return missing <= 0;
}

/* The same, with the time and the mana left. */
static bool pool_allows(const struct vectors *vectors, int first, struct sums sums) {
    if (vectors->single->pool == NO_LIMIT)
        return true;
    if (sums.cost > vectors->single->pool)
        return false;
    struct whole_prices prices = vectors->prices;
    wide funds = wide_add(wide_mul(prices.tick, vectors->deadline - sums.busy),
                          wide_mul(prices.mana, vectors->single->pool - sums.cost));
    return wide_add(funds, vectors->profits[first]) >=
           wide_mul(prices.damage, vectors->need - sums.damage);
}

/* The highest count worth trying at a level, or -1 if the earlier counts miss the deadline. */
static int highest_count(const struct vectors *vectors, int level) {
    const struct single_skill *skill = &vectors->single->skills[level];
    struct sums sums = vectors->sums[level];
    wide count = vectors->caps[level];
    if (sums.busy > vectors->deadline)
        return -1;
    if (skill->cast * count > vectors->deadline - sums.busy)
        count = wide_div(vectors->deadline - sums.busy, skill->cast);
    if (vectors->stop_at_need && skill->damage * count > vectors->need - sums.damage)
        count = wide_min(count, wide_div_up(vectors->need - sums.damage, skill->damage));
    return (int)count;
}

/* Moves `counts` to the next vector. False at the end of the list or of the budget. */
static bool vectors_next(struct vectors *vectors) {
    int last = vectors->single->skill_count - 1;
    while (vectors->level >= 0) {
        int level = vectors->level;
        if (level == last) {
            vectors->level--;
            vectors->fresh = false;
            return true;
        }
        if (!budget_spend(&vectors->work->budget, VECTOR_WORK + CHOICE_SKILL_WORK * (last - level)))
            return false;
        if (++vectors->choices == UNPRICED_CHOICES && vectors->single->pool != NO_LIMIT)
            price_skills(vectors);
        int count = highest_count(vectors, level);
        if (!vectors->fresh && vectors->counts[level] <= count)
            count = vectors->counts[level] - 1;
        vectors->counts[level] = count;
        vectors->fresh = false;
        if (count >= 0)
            vectors->sums[level + 1] =
                sums_add(vectors->sums[level], &vectors->single->skills[level], count);
        /* Fewer casts of this skill, the best of those left, would make no better use of the time.
         */
        if (count < 0 || !time_allows(vectors, level + 1, vectors->sums[level + 1])) {
            vectors->level--;
        } else if (pool_allows(vectors, level + 1, vectors->sums[level + 1])) {
            vectors->level++;
            vectors->fresh = true;
        }
    }
    return false;
}

/* Most vectors are settled in a few steps, and the hard ones must not hold up the list. */
enum { FIRST_STEPS = 100, STEPS_GROWTH = 4 };

/* One part in so many of the memory cap. The rest is for the methods that take turns with this. */
enum { NOGOODS_SHARE = 4, QUEUE_SHARE = 16 };

struct open_vector {
    struct open_vector *next;
    wide bound; /* on the score of these counts, with any more casts of the last skill */
    int counts[];
};

struct decomposition {
    const struct single *single;
    const struct side_constraint *side;
    struct vectors vectors;
    struct sequencer sequencer;
    int64_t steps;             /* for each vector in this round */
    struct open_vector *trial; /* the listed vector in hand, if `holding` */
    bool holding;
    struct open_vector *queue, **cursor;
    size_t room;     /* bytes left for the queue */
    wide lost_bound; /* of the open vectors that did not fit */
};

static size_t vector_size(const struct single *single) {
    return sizeof(struct open_vector) + (size_t)single->skill_count * sizeof(int);
}

struct decomposition *decomposition_open(const struct single *single,
                                         const struct side_constraint *side, struct work *work) {
    struct decomposition *search = ARENA_ZERO(work->scratch, struct decomposition, 1);
    if (single->skill_count > SEQUENCE_SKILLS_MAX)
        return search;
    *search = (struct decomposition){
        .single = single,
        .side = side,
        .vectors = vectors_new(single, work, !single->maximises && !side),
        .sequencer = sequencer_new(single, work, work->scratch->cap / NOGOODS_SHARE),
        .steps = FIRST_STEPS,
        .trial = arena_take(work->scratch, 1, vector_size(single)),
        .cursor = &search->queue,
        .room = work->scratch->cap / QUEUE_SHARE,
        .lost_bound = single->maximises ? 0 : NO_LIMIT,
    };
    return search;
}

/* No plan that is worth finding takes longer. */
static wide longest_fight(const struct decomposition *search) {
    const struct single *single = search->single;
    wide ticks = 0;
    for (int i = 0; i < single->skill_count; i++) {
        const struct single_skill *skill = &single->skills[i];
        wide casts = search->side ? NO_LIMIT : wide_div_up(single->hp, skill->damage);
        ticks = wide_add(ticks, wide_mul(skill->cooldown, wide_min(casts, skill->uses)));
    }
    return ticks;
}

/* Asks for vectors that beat the best plan. False if they are too large. */
static bool aim(struct decomposition *search, const struct incumbent *incumbent) {
    const struct single *single = search->single;
    if (single->maximises)
        return vectors_aim(&search->vectors, single->horizon,
                           incumbent->has_plan ? incumbent->score + 1 : 1);
    wide deadline = incumbent->has_plan ? incumbent->score - 1 : longest_fight(search);
    return vectors_aim(&search->vectors, wide_min(deadline, WIDE_MAX / 2), single->hp);
}

/* Whether the vector would still kill without one of its casts. */
static bool has_idle_cast(const struct single *single, const int *vector, wide damage) {
    for (int i = 0; i < single->skill_count; i++)
        if (vector[i] > 0 && damage - single->skills[i].damage >= single->hp)
            return true;
    return false;
}

/* Raises the last skill's count until the damage beats the best plan, and sets the vector's bound.
 * False if that rules it out. */
static bool complete(struct decomposition *search, struct open_vector *vector) {
    const struct single *single = search->single;
    const struct vectors *vectors = &search->vectors;
    int last = single->skill_count - 1;
    const struct single_skill *skill = &single->skills[last];
    struct sums others = {0};
    for (int i = 0; i < last; i++)
        others = sums_add(others, &single->skills[i], vector->counts[i]);
    vectors->work->budget.spent += VECTOR_WORK + SUM_SKILL_WORK * last;
    wide casts = wide_div_up(vectors->need - others.damage, skill->damage);
    casts = wide_max(casts, vector->counts[last]);
    if (casts > vectors->caps[last])
        return false;
    vector->counts[last] = (int)casts;
    struct sums sums = sums_add(others, skill, (int)casts);
    if (sums.cost > single->pool || sums.busy > vectors->deadline ||
        (vectors->stop_at_need && has_idle_cast(single, vector->counts, sums.damage)))
        return false;
    wide ticks = sequencer_bound(&search->sequencer, vector->counts);
    wide more = vectors->caps[last] - casts;
    if (skill->cast > 0)
        more = wide_min(more, wide_div(vectors->deadline - sums.busy, skill->cast));
    vector->bound = single->maximises ? sums.damage + more * skill->damage : ticks;
    assert(sums.damage >= vectors->need && ticks >= sums.busy);
    return ticks <= vectors->deadline;
}

/* Takes from a vector every plan that it finds. True if nothing better is left in it. */
static bool close_vector(struct decomposition *search, struct open_vector *vector,
                         struct work *work, struct incumbent *incumbent) {
    const struct side_constraint *side = search->side;
    struct sequencer *sequencer = &search->sequencer;
    while (!incumbent_is_optimal(incumbent) && complete(search, vector)) {
        wide deadline = search->vectors.deadline;
        enum reply ordered = sequencer_find(sequencer, vector->counts, deadline, search->steps);
        if (ordered == REPLY_NO)
            return true;
        enum reply met = REPLY_YES;
        if (side)
            met = side->holds(side->context, vector->counts,
                              ordered == REPLY_YES ? sequencer->casts : NULL, sequencer->length,
                              deadline, search->steps);
        if (met == REPLY_NO) {
            vector->counts[search->single->skill_count - 1]++;
            continue;
        }
        if (ordered == REPLY_OPEN || met == REPLY_OPEN)
            return false;
        if (side)
            side->offer(side->context, sequencer->casts, sequencer->length, incumbent);
        else
            single_offer_order(search->single, work, incumbent, sequencer->casts,
                               sequencer->length);
        if (!incumbent->has_plan || (side && incumbent->score > deadline))
            return false; /* it could not be timed */
        aim(search, incumbent);
    }
    return true;
}

static void enqueue(struct decomposition *search, const struct open_vector *vector,
                    struct work *work) {
    size_t size = vector_size(search->single);
    struct open_vector *copy = size <= search->room ? arena_try(work->scratch, 1, size) : NULL;
    if (!copy) {
        search->lost_bound = single_better(search->single, search->lost_bound, vector->bound);
        return;
    }
    search->room -= size;
    *search->cursor = memcpy(copy, vector, size);
    copy->next = NULL;
    search->cursor = &copy->next;
}

/* Tries each listed vector once. False if it stops before the end. */
static bool first_round(struct decomposition *search, struct work *work,
                        struct incumbent *incumbent) {
    size_t size = (size_t)search->single->skill_count * sizeof(int);
    while (!incumbent_is_optimal(incumbent) &&
           (search->holding || vectors_next(&search->vectors))) {
        if (!search->holding)
            memcpy(search->trial->counts, search->vectors.counts, size);
        bool closed = close_vector(search, search->trial, work, incumbent);
        search->holding = !closed && !budget_spend(&work->budget, 0);
        if (search->holding)
            return false;
        if (!closed)
            enqueue(search, search->trial, work);
    }
    return !incumbent_is_optimal(incumbent) && vectors_ended(&search->vectors);
}

/* Tries the rest of the queue. False if it stops before the end. */
static bool later_round(struct decomposition *search, struct work *work,
                        struct incumbent *incumbent) {
    while (*search->cursor && !incumbent_is_optimal(incumbent)) {
        struct open_vector *vector = *search->cursor;
        if (close_vector(search, vector, work, incumbent))
            *search->cursor = vector->next;
        else if (budget_spend(&work->budget, 0))
            search->cursor = &vector->next;
        else
            return false;
    }
    return !incumbent_is_optimal(incumbent);
}

static void record_bound(const struct decomposition *search, struct incumbent *incumbent) {
    const struct single *single = search->single;
    wide bound = search->lost_bound;
    if (incumbent->has_plan)
        bound = single_better(single, bound, incumbent->score);
    for (const struct open_vector *vector = search->queue; vector; vector = vector->next)
        bound = single_better(single, bound, vector->bound);
    incumbent_tighten(incumbent, bound);
}

bool decomposition_run(struct decomposition *search, struct work *work,
                       struct incumbent *incumbent) {
    if (!search->single || plan_casts(&incumbent->plan) > SEQUENCE_CASTS_MAX ||
        !aim(search, incumbent))
        return false;
    if (!first_round(search, work, incumbent))
        return !incumbent_is_optimal(incumbent);
    while (later_round(search, work, incumbent)) {
        record_bound(search, incumbent);
        if (!search->queue || search->steps > INT64_MAX / STEPS_GROWTH / 2)
            return false;
        search->steps *= STEPS_GROWTH;
        search->cursor = &search->queue;
    }
    return !incumbent_is_optimal(incumbent);
}
