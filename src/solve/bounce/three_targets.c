/* The method for the smallest groups, where setting up prices would cost more than a plain search.
 *
 * For each number of attacks from the bound up, try every row for the smallest target, and under it
 * every row for the next; the largest takes the best of what is left. All share one defence, so the
 * attacks deal a known total, and a row is dropped once its overkill leaves the others too little.
 * The limit on HP keeps the worst case to some ten thousand rows; most take a few dozen. */
#include "solve/bounce/three_targets.h"

enum { TRIO = 3, HP_MAX = 128, ATTACKS_MAX = 24, ROW_WORK = 4 };

/* A missing target has no HP, and a missing hit deals nothing. */
struct trio {
    int hp[TRIO];      /* rising */
    int targets[TRIO]; /* the index in the instance of each */
    int damage[TRIO];  /* per hit */
    int attacks;
    int left[TRIO]; /* per hit */
    int rows[TRIO][TRIO];
    int64_t tried;
};

static int least(int a, int b) {
    return a < b ? a : b;
}

static int divide_up(int a, int b) {
    return a <= 0 ? 0 : (a + b - 1) / b;
}

bool trio_fits(const struct bounce_instance *instance) {
    if (instance->target_count > TRIO || instance->levels != instance->reach[instance->levels - 1])
        return false;
    const wide *damage = instance->targets[0].damage;
    for (const struct bounce_target *target = instance->targets;
         target < instance->targets + instance->target_count; target++)
        if (target->damage != damage || target->hp > HP_MAX || target->hp > damage[0] * ATTACKS_MAX)
            return false;
    return damage[0] <= HP_MAX;
}

static bool largest_dies(struct trio *trio) {
    int turns = trio->attacks;
    int hp = trio->hp[TRIO - 1];
    for (int hit = 0; hit < TRIO; hit++) {
        int count = trio->rows[TRIO - 1][hit] = least(turns, trio->left[hit]);
        turns -= count;
        hp -= count * trio->damage[hit];
    }
    return hp <= 0;
}

static bool rest_die(struct trio *trio, int target, int spare);

/* Gives a target these first and second hits, and the third ones that it then needs. */
static bool try_row(struct trio *trio, int target, int first, int second, int spare) {
    int hp = trio->hp[target] - first * trio->damage[0] - second * trio->damage[1];
    int third = trio->damage[2] > 0 ? divide_up(hp, trio->damage[2]) : 0;
    int overkill = third * trio->damage[2] - hp;
    trio->tried++;
    if (overkill < 0 || overkill > spare || third > trio->left[2] ||
        first + second + third > trio->attacks)
        return false;
    int *row = trio->rows[target];
    row[0] = first;
    row[1] = second;
    row[2] = third;
    for (int hit = 0; hit < TRIO; hit++)
        trio->left[hit] -= row[hit];
    bool found = rest_die(trio, target + 1, spare - overkill);
    for (int hit = 0; hit < TRIO; hit++)
        trio->left[hit] += row[hit];
    return found;
}

/* Weak hits are tried first, since the larger targets have the more need of strong ones. */
static bool rest_die(struct trio *trio, int target, int spare) {
    if (target == TRIO - 1)
        return largest_dies(trio);
    const int *damage = trio->damage;
    for (int first = 0, hp = trio->hp[target]; first <= trio->left[0]; first++, hp -= damage[0]) {
        int most = least(trio->left[1], trio->attacks - first);
        for (int second = 0, rest = hp; second <= most; second++, rest -= damage[1]) {
            int thirds = least(trio->left[2], trio->attacks - first - second);
            if (rest <= thirds * damage[2] && try_row(trio, target, first, second, spare))
                return true;
            if (rest <= 0)
                break;
        }
        if (hp <= 0)
            break;
    }
    return false;
}

static struct trio trio_of(const struct bounce_instance *instance) {
    struct trio trio = {0};
    for (int level = 0; level < instance->levels; level++)
        trio.damage[level] = (int)instance->targets[0].damage[level];
    for (int target = 0; target < instance->target_count; target++) {
        int hp = (int)instance->targets[target].hp;
        int place = 0;
        for (; place + 1 < TRIO && trio.hp[place + 1] < hp; place++) {
            trio.hp[place] = trio.hp[place + 1];
            trio.targets[place] = trio.targets[place + 1];
        }
        trio.hp[place] = hp;
        trio.targets[place] = target;
    }
    return trio;
}

void trio_search(const struct bounce_instance *instance, struct budget *budget,
                 struct standing *standing) {
    struct trio trio = trio_of(instance);
    int hp = trio.hp[TRIO - 1];
    int damage = (int)instance->targets[0].damage[0];
    for (int i = 1; i < TRIO; i++) { /* the k largest targets get at most the k first hits */
        hp += trio.hp[TRIO - 1 - i];
        damage += trio.damage[i];
        standing->bound = wide_max(standing->bound, divide_up(hp, damage));
    }
    for (; standing->bound < standing->attacks; standing->bound++) {
        trio.attacks = (int)standing->bound;
        for (int hit = 0; hit < TRIO; hit++)
            trio.left[hit] = hit < instance->levels ? trio.attacks : 0;
        if (!rest_die(&trio, 0, trio.attacks * damage - hp))
            continue;
        standing->attacks = trio.attacks;
        for (int i = TRIO - instance->target_count; i < TRIO; i++)
            for (int level = 0; level < instance->levels; level++)
                standing->table[row_start(instance, trio.targets[i]) + (size_t)level] =
                    trio.rows[i][level];
        break;
    }
    budget_spend(budget, trio.tried * ROW_WORK);
}
