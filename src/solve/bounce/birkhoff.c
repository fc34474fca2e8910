/* Turns a table into attacks.
 *
 * An attack seats every target: on one of the chain's hits, or on the bench. Pad the table until
 * each target has T turns and each seat has T too. Such a table always holds a full seating
 * (Birkhoff), and still does once that seating is taken out. So repeat a seating until some target
 * has no turn left on its level, reseat that target along an augmenting path, and go on.
 *
 * Hits on the dead are left out, and the later ones move up, which only makes them stronger.
 * Every step empties a cell of the table or kills, so there are at most targets x (levels + 2)
 * steps, and most cost only a pass over the chain. */
#include "solve/bounce/birkhoff.h"

#include "solve/common/formulas.h"

enum { VACANT = -1, HIT_WORK = 30, STEP_WORK = 100 };

struct seat {
    int target;
    wide until; /* the attack with which its turns on this level run out */
};

/* The bench is one more level, after the chain's last. */
struct seating {
    const struct bounce_instance *instance;
    int bench;
    wide now, end; /* in attacks */
    wide *turns;   /* per target and level; on its own level, as they were when it sat down */
    struct seat *seats;
    int start[LEVELS_MAX + 2];     /* each level's first seat; then the number of seats */
    int vacancies[LEVELS_MAX + 1]; /* per level */
    bool visited[LEVELS_MAX + 1];  /* by the present search for a path */
    int idle;                      /* the targets on the bench before this seat stay to the end */
    wide bench_due;                /* nobody has to leave the bench before this */
    int *unseated;
    int unseated_count;
};

struct blow {
    decimal *hp;
    decimal damage;
};

/* The fight as the plan so far leaves it. */
struct battle {
    const struct scenario *scenario;
    decimal *hp;        /* per target */
    struct blow *blows; /* of the attack in hand */
    int *targets;       /* likewise */
    struct arena *keep;
    struct plan plan;
};

static wide *turns_of(const struct seating *seating, int target) {
    return &seating->turns[(size_t)target * (size_t)(seating->bench + 1)];
}

/* Fills every level, the strongest first, with turns from the weaker ones and then the bench. */
static void pad_levels(struct seating *seating, wide attacks) {
    int targets = seating->instance->target_count;
    for (int level = 0; level < seating->bench; level++) {
        wide spare = attacks * level_width(seating->instance, level);
        for (int target = 0; target < targets; target++)
            spare -= turns_of(seating, target)[level];
        for (int from = level + 1; spare > 0; from++)
            for (int target = targets - 1; target >= 0 && spare > 0; target--) {
                wide *turns = turns_of(seating, target);
                wide moved = wide_min(spare, turns[from]);
                turns[from] -= moved;
                turns[level] += moved;
                spare -= moved;
            }
    }
}

static void fill_turns(struct seating *seating, const struct table *table) {
    for (int target = 0; target < seating->instance->target_count; target++) {
        const wide *row = &table->counts[row_start(seating->instance, target)];
        wide *turns = turns_of(seating, target);
        turns[seating->bench] = table->attacks;
        for (int level = 0; level < seating->bench; level++) {
            turns[level] = row[level];
            turns[seating->bench] -= row[level];
        }
    }
    pad_levels(seating, table->attacks);
}

static void sit_down(struct seating *seating, int target, int level, struct seat *seat) {
    *seat = (struct seat){target, seating->now + turns_of(seating, target)[level]};
    if (level == seating->bench)
        seating->bench_due = wide_min(seating->bench_due, seat->until);
}

static bool take_vacancy(struct seating *seating, int target) {
    const wide *turns = turns_of(seating, target);
    for (int level = 0; level <= seating->bench; level++) {
        if (seating->vacancies[level] == 0 || turns[level] == 0)
            continue;
        /* The level's last vacant seat is no earlier than this. */
        struct seat *seat = &seating->seats[seating->start[level] + seating->vacancies[level] - 1];
        while (seat->target != VACANT)
            seat++;
        sit_down(seating, target, level, seat);
        seating->vacancies[level]--;
        return true;
    }
    return false;
}

/* Seats a target, moving others on if it must. The depth is at most the number of levels. */
static bool find_seat(struct seating *seating, int target) {
    if (take_vacancy(seating, target))
        return true;
    const wide *turns = turns_of(seating, target);
    for (int level = seating->bench; level >= 0; level--) {
        if (seating->visited[level] || turns[level] == 0)
            continue;
        seating->visited[level] = true;
        int first = level == seating->bench ? seating->idle : seating->start[level];
        for (int i = first; i < seating->start[level + 1]; i++) {
            struct seat *seat = &seating->seats[i];
            if (find_seat(seating, seat->target)) {
                turns_of(seating, seat->target)[level] = seat->until - seating->now;
                sit_down(seating, target, level, seat);
                return true;
            }
        }
    }
    return false;
}

/* Seats the targets that have no seat. Returns the attack until which the seating can last. */
static wide seat_all(struct seating *seating) {
    while (seating->unseated_count > 0) {
        memset(seating->visited, 0, sizeof seating->visited);
        bool seated = find_seat(seating, seating->unseated[--seating->unseated_count]);
        assert(seated);
        (void)seated;
    }
    while (seating->idle < seating->instance->target_count &&
           seating->seats[seating->idle].until == seating->end)
        seating->idle++;
    wide until = seating->bench_due;
    for (int i = 0; i < seating->start[seating->bench]; i++)
        until = wide_min(until, seating->seats[i].until);
    return until;
}

/* Unseats the targets on a level whose turns have run out. Returns when the next one's do. */
static wide clear_level(struct seating *seating, int level) {
    wide due = seating->end;
    for (int i = seating->start[level]; i < seating->start[level + 1]; i++) {
        struct seat *seat = &seating->seats[i];
        if (seat->until > seating->now) {
            due = wide_min(due, seat->until);
            continue;
        }
        turns_of(seating, seat->target)[level] = 0;
        seating->unseated[seating->unseated_count++] = seat->target;
        seating->vacancies[level]++;
        seat->target = VACANT;
    }
    return due;
}

/* Adds the seating's attack `repeats` times, with a new step after each death. */
static void play(struct battle *battle, const struct seating *seating, wide repeats) {
    const decimal *chain = battle->scenario->skills[0].hits;
    while (repeats > 0) {
        int hits = 0;
        wide run = repeats;
        for (int seat = 0; seat < seating->start[seating->bench]; seat++) {
            int target = seating->seats[seat].target;
            if (battle->hp[target] <= 0)
                continue;
            int index = seating->instance->targets[target].index;
            decimal damage = hit_after_defence(battle->scenario, chain[hits], index);
            if (wide_mul(damage, run - 1) >= battle->hp[target])
                run = wide_div_up(battle->hp[target], damage);
            battle->blows[hits] = (struct blow){&battle->hp[target], damage};
            battle->targets[hits++] = index;
        }
        if (hits == 0)
            return;
        for (int hit = 0; hit < hits; hit++)
            *battle->blows[hit].hp -= run * battle->blows[hit].damage;
        plan_add_step(battle->keep, &battle->plan, 0, battle->targets, hits, run);
        repeats -= run;
    }
}

static void open_seating(struct seating *seating, struct arena *arena,
                         const struct bounce_instance *instance, const struct table *table) {
    int targets = instance->target_count;
    seating->instance = instance;
    seating->bench = instance->levels;
    seating->now = 0;
    seating->end = seating->bench_due = table->attacks;
    seating->turns = ARENA_NEW(arena, wide, table_size(instance) + (size_t)targets);
    fill_turns(seating, table);

    seating->start[0] = 0;
    for (int level = 0; level <= seating->bench; level++) {
        seating->start[level + 1] = level < instance->levels ? instance->reach[level] : targets;
        seating->vacancies[level] = seating->start[level + 1] - seating->start[level];
    }
    seating->idle = seating->start[seating->bench];
    seating->seats = ARENA_NEW(arena, struct seat, targets);
    seating->unseated = ARENA_NEW(arena, int, targets);
    seating->unseated_count = targets;
    for (int i = 0; i < targets; i++) {
        seating->seats[i].target = VACANT;
        seating->unseated[i] = i;
    }
}

struct plan attacks_from_table(const struct scenario *scenario,
                               const struct bounce_instance *instance, const struct table *table,
                               struct work *work) {
    int hits = instance->reach[instance->levels - 1];
    struct battle battle = {.scenario = scenario,
                            .hp = ARENA_NEW(work->scratch, decimal, instance->target_count),
                            .blows = ARENA_NEW(work->scratch, struct blow, hits),
                            .targets = ARENA_NEW(work->scratch, int, hits),
                            .keep = work->keep};
    for (int target = 0; target < instance->target_count; target++)
        battle.hp[target] = scenario->targets[instance->targets[target].index].hp;
    struct seating seating;
    open_seating(&seating, work->scratch, instance, table);
    for (;;) {
        wide until = seat_all(&seating);
        play(&battle, &seating, until - seating.now);
        seating.now = until;
        if (until == seating.end)
            break;
        for (int level = 0; level < seating.bench; level++)
            clear_level(&seating, level);
        if (until == seating.bench_due)
            seating.bench_due = clear_level(&seating, seating.bench);
    }
    budget_spend(&work->budget, (int64_t)battle.plan.length * (hits * HIT_WORK + STEP_WORK));
    return battle.plan;
}
