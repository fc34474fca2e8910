/* Turns a table into attacks.
 *
 * An attack seats every foe: on one of the chain's hits, or on the bench. Pad the table until each
 * foe has T turns and each seat has T too. Such a table always holds a full seating (Birkhoff),
 * and still does once that seating is taken out. So repeat a seating until some foe has no turn
 * left on its level, reseat that foe along an augmenting path, and go on.
 *
 * Hits on the dead are left out, and the later ones move up, which only makes them stronger.
 * Every step empties a cell of the table or kills, so there are at most foes x (levels + 2) steps,
 * and most cost only a pass over the chain. */
#include "solve/bounce/birkhoff.h"

#include "solve/common/formulas.h"

enum { VACANT = -1, HIT_WORK = 30, STEP_WORK = 100 };

struct seat {
    int foe;
    wide until; /* the attack with which its turns on this level run out */
};

/* The bench is one more level, after the chain's last. */
struct seating {
    const struct group *group;
    int bench;
    wide now, end; /* in attacks */
    wide *turns;   /* per foe and level; on its own level, as they were when it sat down */
    struct seat *seats;
    int start[LEVELS_MAX + 2];     /* each level's first seat; then the number of seats */
    int vacancies[LEVELS_MAX + 1]; /* per level */
    bool visited[LEVELS_MAX + 1];  /* by the present search for a path */
    int idle;                      /* the foes on the bench before this seat stay to the end */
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
    decimal *hp;        /* per foe */
    struct blow *blows; /* of the attack in hand */
    int *targets;       /* likewise */
    struct arena *keep;
    struct plan plan;
};

static wide *turns_of(const struct seating *seating, int foe) {
    return &seating->turns[(size_t)foe * (size_t)(seating->bench + 1)];
}

/* Fills every level, the strongest first, with turns from the weaker ones and then the bench. */
static void pad_levels(struct seating *seating, wide attacks) {
    int foes = seating->group->foe_count;
    for (int level = 0; level < seating->bench; level++) {
        wide spare = attacks * level_width(seating->group, level);
        for (int foe = 0; foe < foes; foe++)
            spare -= turns_of(seating, foe)[level];
        for (int from = level + 1; spare > 0; from++)
            for (int foe = foes - 1; foe >= 0 && spare > 0; foe--) {
                wide *turns = turns_of(seating, foe);
                wide moved = wide_min(spare, turns[from]);
                turns[from] -= moved;
                turns[level] += moved;
                spare -= moved;
            }
    }
}

static void fill_turns(struct seating *seating, const struct standing *standing) {
    for (int foe = 0; foe < seating->group->foe_count; foe++) {
        const wide *row = &standing->table[row_start(seating->group, foe)];
        wide *turns = turns_of(seating, foe);
        turns[seating->bench] = standing->attacks;
        for (int level = 0; level < seating->bench; level++) {
            turns[level] = row[level];
            turns[seating->bench] -= row[level];
        }
    }
    pad_levels(seating, standing->attacks);
}

static void sit_down(struct seating *seating, int foe, int level, struct seat *seat) {
    *seat = (struct seat){foe, seating->now + turns_of(seating, foe)[level]};
    if (level == seating->bench)
        seating->bench_due = wide_min(seating->bench_due, seat->until);
}

static bool take_vacancy(struct seating *seating, int foe) {
    const wide *turns = turns_of(seating, foe);
    for (int level = 0; level <= seating->bench; level++) {
        if (seating->vacancies[level] == 0 || turns[level] == 0)
            continue;
        /* The level's last vacant seat is no earlier than this. */
        struct seat *seat = &seating->seats[seating->start[level] + seating->vacancies[level] - 1];
        while (seat->foe != VACANT)
            seat++;
        sit_down(seating, foe, level, seat);
        seating->vacancies[level]--;
        return true;
    }
    return false;
}

/* Seats a foe, moving others on if it must. The depth is at most the number of levels. */
static bool find_seat(struct seating *seating, int foe) {
    if (take_vacancy(seating, foe))
        return true;
    const wide *turns = turns_of(seating, foe);
    for (int level = seating->bench; level >= 0; level--) {
        if (seating->visited[level] || turns[level] == 0)
            continue;
        seating->visited[level] = true;
        int first = level == seating->bench ? seating->idle : seating->start[level];
        for (int i = first; i < seating->start[level + 1]; i++) {
            struct seat *seat = &seating->seats[i];
            if (find_seat(seating, seat->foe)) {
                turns_of(seating, seat->foe)[level] = seat->until - seating->now;
                sit_down(seating, foe, level, seat);
                return true;
            }
        }
    }
    return false;
}

/* Seats the foes that have no seat. Returns the attack until which the seating can last. */
static wide seat_all(struct seating *seating) {
    while (seating->unseated_count > 0) {
        memset(seating->visited, 0, sizeof seating->visited);
        find_seat(seating, seating->unseated[--seating->unseated_count]);
    }
    while (seating->idle < seating->group->foe_count &&
           seating->seats[seating->idle].until == seating->end)
        seating->idle++;
    wide until = seating->bench_due;
    for (int i = 0; i < seating->start[seating->bench]; i++)
        until = wide_min(until, seating->seats[i].until);
    return until;
}

/* Unseats the foes on a level whose turns have run out. Returns when the next one's do. */
static wide clear_level(struct seating *seating, int level) {
    wide due = seating->end;
    for (int i = seating->start[level]; i < seating->start[level + 1]; i++) {
        struct seat *seat = &seating->seats[i];
        if (seat->until > seating->now) {
            due = wide_min(due, seat->until);
            continue;
        }
        turns_of(seating, seat->foe)[level] = 0;
        seating->unseated[seating->unseated_count++] = seat->foe;
        seating->vacancies[level]++;
        seat->foe = VACANT;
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
            int foe = seating->seats[seat].foe;
            if (battle->hp[foe] <= 0)
                continue;
            int target = seating->group->foes[foe].target;
            decimal damage = hit_after_defence(battle->scenario, chain[hits], target);
            if (wide_mul(damage, run - 1) >= battle->hp[foe])
                run = wide_div_up(battle->hp[foe], damage);
            battle->blows[hits] = (struct blow){&battle->hp[foe], damage};
            battle->targets[hits++] = target;
        }
        if (hits == 0)
            return;
        for (int hit = 0; hit < hits; hit++)
            *battle->blows[hit].hp -= run * battle->blows[hit].damage;
        plan_add_step(battle->keep, &battle->plan, 0, battle->targets, hits, run);
        repeats -= run;
    }
}

static void open_seating(struct seating *seating, struct arena *arena, const struct group *group,
                         const struct standing *standing) {
    int foes = group->foe_count;
    seating->group = group;
    seating->bench = group->levels;
    seating->now = 0;
    seating->end = seating->bench_due = standing->attacks;
    seating->turns = ARENA_NEW(arena, wide, table_size(group) + (size_t)foes);
    fill_turns(seating, standing);

    seating->start[0] = 0;
    for (int level = 0; level <= seating->bench; level++) {
        seating->start[level + 1] = level < group->levels ? group->reach[level] : foes;
        seating->vacancies[level] = seating->start[level + 1] - seating->start[level];
    }
    seating->idle = seating->start[seating->bench];
    seating->seats = ARENA_NEW(arena, struct seat, foes);
    seating->unseated = ARENA_NEW(arena, int, foes);
    seating->unseated_count = foes;
    for (int i = 0; i < foes; i++) {
        seating->seats[i].foe = VACANT;
        seating->unseated[i] = i;
    }
}

struct plan attacks_from_table(const struct scenario *scenario, const struct group *group,
                               const struct standing *standing, struct work *work) {
    int hits = group->reach[group->levels - 1];
    struct battle battle = {.scenario = scenario,
                            .hp = ARENA_NEW(work->scratch, decimal, group->foe_count),
                            .blows = ARENA_NEW(work->scratch, struct blow, hits),
                            .targets = ARENA_NEW(work->scratch, int, hits),
                            .keep = work->keep};
    for (int foe = 0; foe < group->foe_count; foe++)
        battle.hp[foe] = scenario->targets[group->foes[foe].target].hp;
    struct seating seating;
    open_seating(&seating, work->scratch, group, standing);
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
