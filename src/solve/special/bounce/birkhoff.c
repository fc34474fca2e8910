/* Turns a table into attacks, by a Birkhoff-von Neumann decomposition.
 *
 * An attack seats every target: on one of the chain's hits, or on the bench. Pad the table until
 * each target has T turns and each seat has T too. Such a table always holds a full seating, and
 * still does once that seating is taken out. So repeat a seating until some target has no turn left
 * on its level, reseat that target along an augmenting path, and go on.
 *
 * Hits on the dead are left out, and the later ones move up, which only makes them stronger. Every
 * step empties a cell of the table or kills, so there are at most targets x (levels + 2) steps, and
 * most cost only a pass over the chain. */
#include "solve/special/bounce/methods.h"

#include "solve/common/formulas.h"

enum { HIT_WORK = 30, STEP_WORK = 100 };

/* Sets of levels are bits. The bench is one more level, after the chain's last, and has no bit. */
_Static_assert(LEVELS_MAX <= 64, "a set of levels must fit a word");

struct sitter {
    decimal hp;      /* as the plan so far leaves it */
    decimal damage;  /* of its hit in the attack in hand */
    wide *turns;     /* per level; on its own level, as they were when it sat down */
    uint64_t levels; /* on which it has turns */
    int index;       /* into the scenario */
};

struct seat {
    wide until;            /* the attack with which the sitter's turns on this level run out */
    struct sitter *sitter; /* NULL if vacant */
    int level;
};

struct seating {
    int bench;
    wide now, end; /* in attacks */
    struct seat *seats;
    int start[LEVELS_MAX + 2];     /* each level's first seat; then the number of seats */
    int vacancies[LEVELS_MAX + 1]; /* per level */
    uint64_t vacant;               /* the levels that have any */
    uint64_t visited;              /* by the present search for a path */
    bool bench_visited;
    int idle;       /* those on the bench before this seat stay to the end */
    wide bench_due; /* nobody has to leave the bench before this */
    struct sitter **unseated;
    int unseated_count;
};

static uint64_t bit_of(int level) {
    return UINT64_C(1) << level;
}

/* Fills every level, the strongest first, with turns from the weaker ones and then the bench. */
static void pad_levels(const struct bounce_instance *instance, struct sitter *sitters,
                       wide attacks) {
    for (int level = 0; level < instance->levels; level++) {
        wide spare = attacks * level_width(instance, level);
        for (int i = 0; i < instance->target_count; i++)
            spare -= sitters[i].turns[level];
        for (int from = level + 1; spare > 0; from++)
            for (int i = instance->target_count - 1; i >= 0 && spare > 0; i--) {
                wide moved = wide_min(spare, sitters[i].turns[from]);
                sitters[i].turns[from] -= moved;
                sitters[i].turns[level] += moved;
                spare -= moved;
            }
        for (int i = 0; i < instance->target_count; i++)
            if (sitters[i].turns[level] > 0)
                sitters[i].levels |= bit_of(level);
    }
}

static struct sitter *sitters_of(const struct scenario *scenario,
                                 const struct bounce_instance *instance,
                                 const struct bounce_table *table, struct arena *arena) {
    int levels = instance->levels;
    struct sitter *sitters = ARENA_NEW(arena, struct sitter, instance->target_count);
    wide *turns = ARENA_NEW(arena, wide, table_size(instance) + (size_t)instance->target_count);
    const wide *row = table->counts;
    for (int i = 0; i < instance->target_count; i++, row += levels, turns += levels + 1) {
        int index = instance->targets[i].index;
        sitters[i] =
            (struct sitter){.hp = scenario->targets[index].hp, .turns = turns, .index = index};
        wide rests = table->attacks;
        for (int level = 0; level < levels; level++) {
            turns[level] = row[level];
            rests -= row[level];
        }
        turns[levels] = rests;
    }
    pad_levels(instance, sitters, table->attacks);
    return sitters;
}

static inline void sit_down(struct seating *seating, struct sitter *sitter, struct seat *seat) {
    seat->sitter = sitter;
    seat->until = seating->now + sitter->turns[seat->level];
    if (seat->level == seating->bench)
        seating->bench_due = wide_min(seating->bench_due, seat->until);
}

static inline bool take_vacancy(struct seating *seating, struct sitter *sitter) {
    uint64_t choices = sitter->levels & seating->vacant;
    int level = choices ? __builtin_ctzll(choices) : seating->bench;
    if (!choices && (seating->vacancies[level] == 0 || sitter->turns[level] == 0))
        return false;
    /* The level's last vacant seat is no earlier than this. */
    struct seat *seat = &seating->seats[seating->start[level] + --seating->vacancies[level]];
    while (seat->sitter)
        seat++;
    sit_down(seating, sitter, seat);
    if (choices && seating->vacancies[level] == 0)
        seating->vacant &= ~bit_of(level);
    return true;
}

static bool displace(struct seating *seating, struct sitter *sitter);

/* Gives the sitter a seat from `first` to the end of the level, if its holder can move on. */
static inline bool take_level(struct seating *seating, struct sitter *sitter, int level,
                              int first) {
    for (int i = first; i < seating->start[level + 1]; i++) {
        struct seat *seat = &seating->seats[i];
        if (take_vacancy(seating, seat->sitter) || displace(seating, seat->sitter)) {
            seat->sitter->turns[level] = seat->until - seating->now;
            sit_down(seating, sitter, seat);
            return true;
        }
    }
    return false;
}

/* Seats a sitter for whom there is no vacancy. The depth is at most the number of levels. */
static bool displace(struct seating *seating, struct sitter *sitter) {
    if (!seating->bench_visited && sitter->turns[seating->bench] > 0) {
        seating->bench_visited = true;
        if (take_level(seating, sitter, seating->bench, seating->idle))
            return true;
    }
    for (uint64_t choices; (choices = sitter->levels & ~seating->visited) != 0;) {
        int level = 63 - __builtin_clzll(choices);
        seating->visited |= bit_of(level);
        if (take_level(seating, sitter, level, seating->start[level]))
            return true;
    }
    return false;
}

/* Seats those who have no seat. Returns the attack until which the seating can last. */
static wide seat_all(struct seating *seating) {
    while (seating->unseated_count > 0) {
        struct sitter *sitter = seating->unseated[--seating->unseated_count];
        seating->visited = 0;
        seating->bench_visited = false;
        bool seated = take_vacancy(seating, sitter) || displace(seating, sitter);
        assert(seated); /* a padded table holds a seating */
    }
    while (seating->idle < seating->start[seating->bench + 1] &&
           seating->seats[seating->idle].until == seating->end)
        seating->idle++;
    wide until = seating->bench_due;
    for (int i = 0; i < seating->start[seating->bench]; i++)
        until = wide_min(until, seating->seats[i].until);
    return until;
}

static inline void vacate(struct seating *seating, struct seat *seat) {
    seating->unseated[seating->unseated_count++] = seat->sitter;
    seating->vacancies[seat->level]++;
    if (seat->level < seating->bench) {
        seating->vacant |= bit_of(seat->level);
        seat->sitter->levels &= ~bit_of(seat->level);
    }
    seat->sitter->turns[seat->level] = 0;
    seat->sitter = NULL;
}

/* Unseats those whose turns have run out. */
static void vacate_due(struct seating *seating) {
    struct seat *bench = &seating->seats[seating->start[seating->bench]];
    for (struct seat *seat = seating->seats; seat < bench; seat++)
        if (seat->until == seating->now)
            vacate(seating, seat);
    if (seating->now < seating->bench_due)
        return;
    seating->bench_due = seating->end;
    for (int i = seating->idle; i < seating->start[seating->bench + 1]; i++)
        if (seating->seats[i].until == seating->now)
            vacate(seating, &seating->seats[i]);
        else
            seating->bench_due = wide_min(seating->bench_due, seating->seats[i].until);
}

static void open_seating(struct seating *seating, struct arena *arena,
                         const struct bounce_instance *instance, struct sitter *sitters,
                         wide attacks) {
    int count = instance->target_count;
    seating->bench = instance->levels;
    seating->now = 0;
    seating->end = seating->bench_due = attacks;
    seating->seats = ARENA_NEW(arena, struct seat, count);
    seating->unseated = ARENA_NEW(arena, struct sitter *, count);
    seating->unseated_count = count;
    seating->vacant = UINT64_MAX;
    seating->start[0] = 0;
    for (int level = 0, i = 0; level <= seating->bench; level++) {
        seating->start[level + 1] = level < seating->bench ? instance->reach[level] : count;
        seating->vacancies[level] = seating->start[level + 1] - i;
        for (; i < seating->start[level + 1]; i++) {
            seating->seats[i] = (struct seat){.level = level};
            seating->unseated[i] = &sitters[i];
        }
    }
    seating->idle = seating->start[seating->bench];
}

/* Makes the seating's attack up to `repeats` times, but not past a death. Lists its targets, and
 * returns their number. */
static int attack(const struct scenario *scenario, const struct seating *seating, int *targets,
                  wide *repeats) {
    const struct seat *bench = &seating->seats[seating->start[seating->bench]];
    int hits = 0;
    wide run = *repeats;
    for (const struct seat *seat = seating->seats; seat < bench; seat++) {
        struct sitter *sitter = seat->sitter;
        sitter->damage = 0;
        if (sitter->hp <= 0)
            continue;
        sitter->damage =
            hit_after_defence(scenario, scenario->player.skills[0].hits[hits], sitter->index);
        if (run > 1 && wide_mul(sitter->damage, run - 1) >= sitter->hp)
            run = wide_div_up(sitter->hp, sitter->damage);
        targets[hits++] = sitter->index;
    }
    for (const struct seat *seat = seating->seats; seat < bench; seat++)
        seat->sitter->hp -= run * seat->sitter->damage;
    *repeats = run;
    return hits;
}

struct plan attacks_from_table(const struct scenario *scenario,
                               const struct bounce_instance *instance,
                               const struct bounce_table *table, struct work *work) {
    int chain = instance->reach[instance->levels - 1];
    int *targets = ARENA_NEW(work->scratch, int, chain);
    struct seating seating;
    open_seating(&seating, work->scratch, instance,
                 sitters_of(scenario, instance, table, work->scratch), table->attacks);
    struct plan plan = {0};
    for (;; vacate_due(&seating)) {
        for (wide until = seat_all(&seating), run; seating.now < until; seating.now += run) {
            run = until - seating.now;
            int hits = attack(scenario, &seating, targets, &run);
            if (hits > 0)
                plan_add_step(work->keep, &plan, 0, targets, hits, run);
        }
        if (seating.now == seating.end)
            break;
    }
    budget_spend(&work->budget, (int64_t)plan.length * (chain * HIT_WORK + STEP_WORK));
    return plan;
}
