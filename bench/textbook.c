/* textbook CLASS ROWS SEED: solves a judge class by gcsolve and by the method that is usually
 * taught, compares the answers, and prints the CPU seconds a row of each.
 *
 * The textbook methods get plain ints, keep their tables on the stack, and find only the answer,
 * not the plan. Like gcsolve, they carry nothing from one row to the next. */
#include "sample.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>

enum { MOST_SKILLS = 100, MOST_MANA_HP = 100, MOST_BOUNCE_HP = 60, NEVER = INT_MAX / 2 };

struct diagnostic {
    int hp[3];
    int skills, step;
    int damage[MOST_SKILLS];
    int price[MOST_SKILLS]; /* the cost or the cooldown */
};

static int least(int a, int b) {
    return a < b ? a : b;
}

static int most(int a, int b) {
    return a > b ? a : b;
}

/* A knapsack over HP, in place, that tries each number of casts of each skill. */
static int mana_knapsack(const struct diagnostic *diagnostic) {
    int hp = diagnostic->hp[0];
    int best[MOST_MANA_HP + 1] = {0};
    for (int total = 1; total <= hp; total++)
        best[total] = NEVER;
    for (int i = 0; i < diagnostic->skills; i++) {
        int damage = diagnostic->damage[i];
        for (int total = hp; total >= damage; total--) {
            int spent = 0;
            int cost = diagnostic->price[i];
            int cheapest = best[total];
            for (int rest = total - damage; rest >= 0; rest -= damage, cost += diagnostic->step) {
                spent += cost;
                cheapest = least(cheapest, best[rest] + spent);
            }
            best[total] = cheapest;
        }
    }
    return best[hp];
}

/* Backtracking: tries each ready skill at each second, until it cannot beat the best time. */
static int cooldown_search(const struct diagnostic *diagnostic, int *ready, int now, int hp,
                           int best) {
    if (hp <= 0)
        return now;
    int next = NEVER;
    for (int i = 0; i < diagnostic->skills; i++)
        next = least(next, ready[i]);
    now = most(now, next);
    for (int i = 0; i < diagnostic->skills && now + 1 < best; i++) {
        int was = ready[i];
        if (was > now)
            continue;
        ready[i] = now + diagnostic->price[i];
        best = cooldown_search(diagnostic, ready, now + 1, hp - diagnostic->damage[i], best);
        ready[i] = was;
    }
    return best;
}

static int cooldown_backtracking(const struct diagnostic *diagnostic) {
    int ready[MOST_SKILLS];
    memset(ready, 0, (size_t)diagnostic->skills * sizeof *ready);
    return cooldown_search(diagnostic, ready, 0, diagnostic->hp[0], NEVER);
}

/* The fewest attacks by sorted HP; 0 where not yet known. */
struct memo {
    int middles, lows;
    unsigned char attacks[(MOST_BOUNCE_HP + 1) * (MOST_BOUNCE_HP + 1) * (MOST_BOUNCE_HP + 1)];
};

struct triple {
    int high, middle, low;
};

static struct triple sorted_hp(int a, int b, int c) {
    int high = most(a, most(b, c));
    int low = least(a, least(b, c));
    return (struct triple){most(high, 0), most(a + b + c - high - low, 0), most(low, 0)};
}

/* Memoised recursion over the three HP, sorted, that tries the six orders of an attack. */
static int bounce_search(struct memo *memo, struct triple hp) {
    static const int orders[6][3] = {{9, 3, 1}, {9, 1, 3}, {3, 9, 1},
                                     {3, 1, 9}, {1, 9, 3}, {1, 3, 9}};
    if (hp.high == 0)
        return 0;
    unsigned char *known =
        &memo->attacks[(hp.high * memo->middles + hp.middle) * memo->lows + hp.low];
    if (*known == 0) {
        int best = NEVER;
        for (int i = 0; i < 6; i++) {
            const int *hit = orders[i];
            struct triple left = sorted_hp(hp.high - hit[0], hp.middle - hit[1], hp.low - hit[2]);
            best = least(best, bounce_search(memo, left));
        }
        *known = (unsigned char)(best + 1);
    }
    return *known;
}

static int bounce_recursion(const struct diagnostic *diagnostic) {
    struct triple hp = sorted_hp(diagnostic->hp[0], diagnostic->hp[1], diagnostic->hp[2]);
    struct memo memo;
    memo.middles = hp.middle + 1;
    memo.lows = hp.low + 1;
    memset(memo.attacks, 0, (size_t)(hp.high + 1) * (size_t)memo.middles * (size_t)memo.lows);
    return bounce_search(&memo, hp);
}

static struct diagnostic problem_of(const struct scenario *scenario) {
    struct diagnostic diagnostic = {.skills = scenario->player.skill_count,
                                    .step = (int)(scenario->player.skills[0].step / DECIMAL_ONE)};
    for (int i = 0; i < scenario->target_count; i++)
        diagnostic.hp[i] = (int)(scenario->targets[i].hp / DECIMAL_ONE);
    for (int i = 0; i < scenario->player.skill_count; i++) {
        const struct skill *skill = &scenario->player.skills[i];
        diagnostic.damage[i] = (int)(skill->hits[0] / DECIMAL_ONE);
        diagnostic.price[i] = (int)((skill->cost + skill->cooldown) / DECIMAL_ONE);
    }
    return diagnostic;
}

/* Rows are timed in batches that stay in the cache, and each side keeps its best of a few runs. */
enum { BATCH = 100, RUNS = 3 };

struct timing {
    double ours, textbook;
};

static bool race_batch(struct sample *sample, int64_t first, int count, struct timing *total) {
    static int (*const methods[])(const struct diagnostic *) = {
        [KIND_MANA] = mana_knapsack,
        [KIND_COOLDOWN] = cooldown_backtracking,
        [KIND_BOUNCE] = bounce_recursion,
    };
    struct scenario *scenarios = ARENA_NEW(sample->arena, struct scenario, count);
    struct diagnostic *problems = ARENA_NEW(sample->arena, struct diagnostic, count);
    for (int i = 0; i < count; i++) {
        scenarios[i] = sample_row(sample, first + i);
        problems[i] = problem_of(&scenarios[i]);
    }
    struct result results[BATCH];
    int answers[BATCH];
    struct timing best = {INFINITY, INFINITY};
    for (int round = 0; round < RUNS; round++) {
        double start = cpu_seconds();
        for (int i = 0; i < count; i++)
            results[i] = sample_solve(sample, &scenarios[i]);
        double middle = cpu_seconds();
        for (int i = 0; i < count; i++)
            answers[i] = methods[scenarios[i].kind](&problems[i]);
        best.textbook = fmin(best.textbook, cpu_seconds() - middle);
        best.ours = fmin(best.ours, middle - start);
    }
    total->ours += best.ours;
    total->textbook += best.textbook;
    for (int i = 0; i < count; i++) {
        enum status status = result_status(&results[i]);
        if (answers[i] >= NEVER
                ? status == STATUS_INFEASIBLE
                : status == STATUS_OPTIMAL && results[i].answer == answers[i] * DECIMAL_ONE)
            continue;
        fprintf(stderr, "textbook: %s, row %s: the answers differ\n", sample->row_class->name,
                show_whole(first + i).text);
        return false;
    }
    return true;
}

bool run(struct sample *sample) {
    if (!span_ends(span_of(sample->row_class->name), "-judge") || sample->rows == 0) {
        fputs("textbook: it needs some rows of a judge class\n", stderr);
        return false;
    }
    struct timing total = {0, 0};
    for (int64_t done = 0; done < sample->rows; done += BATCH) {
        if (!race_batch(sample, done + 1, (int)wide_min(BATCH, sample->rows - done), &total))
            return false;
        arena_reset(sample->arena);
    }
    double rows = (double)sample->rows;
    printf("%.12f %.12f\n", total.ours / rows, total.textbook / rows);
    return true;
}
