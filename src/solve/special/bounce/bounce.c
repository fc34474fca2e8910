/* For hits that do not rise: find a table of hits (instance.h), and turn it into attacks. */
#include "solve/special/bounce/bounce.h"

#include "rules/plan_text.h"
#include "solve/common/formulas.h"
#include "solve/special/bounce/methods.h"

/* The bound of a chain that had to be rounded gets a fifth of the default effort, and leaves the
 * rest to the plan. */
enum { GENEROUS_WORK = 400000000 };

_Static_assert(PLAN_HITS_MAX *(sizeof "t10000>" - 1) < PLAN_MIB_MAX << 20,
               "a plan must fit its cell");

static struct bounce_search find_table(const struct bounce_instance *instance, decimal gap,
                                       struct work *work) {
    struct bounce_search search = bounce_search_start(instance, work);
    search.incumbent.gap = gap;
    struct method_run run;
    if (incumbent_needs_work(&search.incumbent) && depth_first_suits(instance) &&
        method_begin(&run, work, &search.incumbent, "bounce/depth-first")) {
        depth_first_search(&search);
        method_end(&run);
    }
    if (incumbent_needs_work(&search.incumbent) &&
        method_begin(&run, work, &search.incumbent, "bounce/column-generation")) {
        bounce_column_generation(&search);
        method_end(&run);
    }
    return search;
}

/* Whether the steps of the instance's plan could name too many hits. */
static bool is_too_long(const struct bounce_instance *instance, struct work *work) {
    int hits = instance->reach[instance->levels - 1];
    return (int64_t)instance->target_count * (instance->levels + 2) * hits > PLAN_HITS_MAX &&
           bounce_search_start(instance, work).best->attacks * hits > PLAN_HITS_MAX;
}

/* A bound for a chain that the plan's instance had to shorten or round down. */
static wide generous_bound(const struct scenario *scenario, int hits, struct work *work) {
    struct arena_mark mark = arena_mark(work->scratch);
    int64_t outer = budget_open_slice(&work->budget, GENEROUS_WORK);
    struct bounce_instance instance = bounce_instance_new(work->scratch, scenario, hits, ROUND_UP);
    wide bound = find_table(&instance, 0, work).incumbent.bound;
    budget_close_slice(&work->budget, outer);
    arena_release(work->scratch, mark);
    return bound;
}

/* A plan may take fewer attacks than its table, so an earlier table can have the better one. Trying
 * them all keeps more effort from giving a worse answer. */
static const struct bounce_table *table_to_play(const struct scenario *scenario,
                                                const struct bounce_search *search) {
    struct work *work = search->work;
    const struct bounce_table *best = search->best;
    wide least = NO_LIMIT;
    for (const struct bounce_table *table = best; table && search->best->worse;
         table = table->worse) {
        struct arena_mark mark = arena_mark(work->keep);
        struct plan plan = attacks_from_table(scenario, search->instance, table, work);
        if (plan_casts(&plan) < least) {
            least = plan_casts(&plan);
            best = table;
        }
        arena_release(work->keep, mark);
    }
    return best;
}

static bool someone_is_immune(const struct scenario *scenario, struct result *result) {
    for (int i = 0; i < scenario->target_count; i++)
        if (hit_after_defence(scenario, scenario->player.skills[0].hits[0], i) == 0) {
            result->obstacle = OBSTACLE_NO_DAMAGE;
            result->target = i;
            return true;
        }
    return false;
}

void falling_solve(const struct scenario *scenario, int hits, decimal gap, struct work *work,
                   struct result *result) {
    if (someone_is_immune(scenario, result))
        return;
    int kept = hits;
    struct bounce_instance instance =
        bounce_instance_new(work->scratch, scenario, kept, ROUND_DOWN);
    while (is_too_long(&instance, work)) {
        kept /= 2;
        instance = bounce_instance_new(work->scratch, scenario, kept, ROUND_DOWN);
    }
    bool faithful = instance.exact && kept == hits;
    wide bound = faithful ? 0 : generous_bound(scenario, hits, work);
    struct bounce_search search = find_table(&instance, faithful ? gap : 0, work);
    if (faithful)
        bound = search.incumbent.bound;
    const struct bounce_table *table =
        search.best->attacks == bound ? search.best : table_to_play(scenario, &search);
    result->has_plan = true;
    result->plan = attacks_from_table(scenario, &instance, table, work);
    result->answer = plan_casts(&result->plan) * DECIMAL_ONE;
    result->bound = bound * DECIMAL_ONE;
    assert(result->bound <= result->answer);
}
