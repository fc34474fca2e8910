/* Turns a table into attacks.
 *
 * An attack seats every foe: on one of the chain's hits, or on the bench. Pad the table until each
 * foe has T turns and each seat has T too. Such a table always holds a full seating (Birkhoff),
 * and still does once that seating is taken out. So repeat a seating until some foe has no turn
 * left on its level, reseat that foe along an augmenting path, and go on.
 *
 * Hits on the dead are left out, and the later ones move up, which only makes them stronger.
 * Every step empties a cell of the table or kills, so there are at most foes x (levels + 2) steps,
 * and each costs about one pass over the foes that are still in play. */
#include "solve/bounce/attacks.h"

#include "solve/formulas.h"

enum { VACANT = -1 };

/* The bench is one more level, after the chain's last. */
struct seating {
    const struct group *group;
    int bench;
    wide *turns;                   /* per foe and level */
    int *seats;                    /* the foe on each */
    int start[LEVELS_MAX + 2];     /* each level's first seat; then the number of seats */
    int vacancies[LEVELS_MAX + 1]; /* per level */
    bool visited[LEVELS_MAX + 1];  /* by the present search for a path */
};

/* The fight as the plan so far leaves it. */
struct battle {
    const struct scenario *scenario;
    decimal *hp; /* per foe */
    int *living; /* room for one attack's foes */
    int *targets;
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

static bool take_vacancy(struct seating *seating, int foe) {
    const wide *turns = turns_of(seating, foe);
    for (int level = 0; level <= seating->bench; level++) {
        if (seating->vacancies[level] == 0 || turns[level] == 0)
            continue;
        int seat = seating->start[level + 1] - 1;
        while (seating->seats[seat] != VACANT)
            seat--;
        seating->seats[seat] = foe;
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
    for (int level = 0; level <= seating->bench; level++) {
        if (seating->visited[level] || turns[level] == 0)
            continue;
        seating->visited[level] = true;
        for (int seat = seating->start[level]; seat < seating->start[level + 1]; seat++)
            if (find_seat(seating, seating->seats[seat])) {
                seating->seats[seat] = foe;
                return true;
            }
    }
    return false;
}

/* Seats the foes that stand. Returns how often the seating can be repeated. */
static wide seat_all(struct seating *seating, const int *standing, int count) {
    for (int i = 0; i < count; i++) {
        memset(seating->visited, 0, sizeof seating->visited);
        find_seat(seating, standing[i]);
    }
    wide repeats = WIDE_MAX;
    for (int level = 0; level <= seating->bench; level++)
        for (int seat = seating->start[level]; seat < seating->start[level + 1]; seat++)
            repeats = wide_min(repeats, turns_of(seating, seating->seats[seat])[level]);
    return repeats;
}

/* Takes `repeats` turns from everyone. Lists the foes that must then stand, and counts them. */
static int spend_turns(struct seating *seating, wide repeats, int *standing) {
    int count = 0;
    for (int level = 0; level <= seating->bench; level++)
        for (int seat = seating->start[level]; seat < seating->start[level + 1]; seat++) {
            wide *turns = &turns_of(seating, seating->seats[seat])[level];
            *turns -= repeats;
            if (*turns == 0) {
                standing[count++] = seating->seats[seat];
                seating->seats[seat] = VACANT;
                seating->vacancies[level]++;
            }
        }
    return count;
}

/* Removes from the bench the foes that would stay there for all the attacks that are left. */
static void dismiss_finished(struct seating *seating, wide attacks) {
    int *end = &seating->start[seating->bench + 1];
    for (int seat = *end - 1; seat >= seating->start[seating->bench]; seat--)
        if (turns_of(seating, seating->seats[seat])[seating->bench] == attacks)
            seating->seats[seat] = seating->seats[--*end];
}

static decimal damage_of(const struct battle *battle, int hit) {
    const struct scenario *scenario = battle->scenario;
    return hit_after_defence(scenario, scenario->skills[0].hits[hit], battle->targets[hit]);
}

/* Adds the seating's attack `repeats` times, with a new step after each death. */
static void play(struct battle *battle, const struct seating *seating, wide repeats) {
    while (repeats > 0) {
        int hits = 0;
        wide run = repeats;
        for (int seat = 0; seat < seating->start[seating->bench]; seat++) {
            int foe = seating->seats[seat];
            if (battle->hp[foe] <= 0)
                continue;
            battle->living[hits] = foe;
            battle->targets[hits] = seating->group->foes[foe].target;
            decimal damage = damage_of(battle, hits++);
            if (wide_mul(damage, run - 1) >= battle->hp[foe])
                run = wide_div_up(battle->hp[foe], damage);
        }
        if (hits == 0)
            return;
        for (int hit = 0; hit < hits; hit++)
            battle->hp[battle->living[hit]] -= run * damage_of(battle, hit);
        plan_add_step(battle->keep, &battle->plan, 0, battle->targets, hits, run);
        repeats -= run;
    }
}

static void empty_seats(struct seating *seating) {
    const struct group *group = seating->group;
    seating->start[0] = 0;
    for (int level = 0; level <= seating->bench; level++) {
        seating->start[level + 1] = level < group->levels ? group->reach[level] : group->foe_count;
        seating->vacancies[level] = seating->start[level + 1] - seating->start[level];
    }
    for (int seat = 0; seat < group->foe_count; seat++)
        seating->seats[seat] = VACANT;
}

struct plan attacks_from_table(const struct scenario *scenario, const struct group *group,
                               const struct standing *standing, struct work *work) {
    int foes = group->foe_count;
    struct seating seating;
    seating.group = group;
    seating.bench = group->levels;
    seating.turns = ARENA_NEW(work->scratch, wide, table_size(group) + (size_t)foes);
    seating.seats = ARENA_NEW(work->scratch, int, foes);
    fill_turns(&seating, standing);
    empty_seats(&seating);

    struct battle battle = {.scenario = scenario,
                            .hp = ARENA_NEW(work->scratch, decimal, foes),
                            .living = ARENA_NEW(work->scratch, int, foes),
                            .targets = ARENA_NEW(work->scratch, int, foes),
                            .keep = work->keep};
    int *unseated = ARENA_NEW(work->scratch, int, foes);
    for (int foe = 0; foe < foes; foe++) {
        battle.hp[foe] = scenario->targets[group->foes[foe].target].hp;
        unseated[foe] = foes - 1 - foe;
    }
    int count = foes;
    for (wide left = standing->attacks; left > 0;) {
        wide repeats = seat_all(&seating, unseated, count);
        play(&battle, &seating, repeats);
        dismiss_finished(&seating, left);
        count = spend_turns(&seating, repeats, unseated);
        left -= repeats;
    }
    return battle.plan;
}
