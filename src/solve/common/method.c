#include "solve/common/method.h"

struct method *method_find(struct method_table *table, const char *name) {
    for (int i = 0; i < table->count; i++)
        if (table->methods[i].name == name || strcmp(table->methods[i].name, name) == 0)
            return &table->methods[i];
    assert(table->count < METHODS_MAX);
    table->methods[table->count] = (struct method){.name = name};
    return &table->methods[table->count++];
}

struct method *method_count(struct method_table *table, const char *name) {
    struct method *method = method_find(table, name);
    if (method->off)
        return NULL;
    method->runs++;
    return method;
}

static wide score_or_none(const struct incumbent *incumbent) {
    return incumbent->has_plan ? incumbent->score : -1;
}

bool method_begin_counted(struct method_run *run, const struct work *work,
                          const struct incumbent *incumbent, const char *name) {
    *run = (struct method_run){.method = method_count(work->methods, name),
                               .budget = &work->budget,
                               .incumbent = incumbent,
                               .spent = work->budget.spent,
                               .score = score_or_none(incumbent),
                               .bound = incumbent->bound};
    return run->method != NULL;
}

void method_end_counted(const struct method_run *run) {
    run->method->work += run->budget->spent - run->spent;
    run->method->plans += score_or_none(run->incumbent) != run->score;
    run->method->bounds += run->incumbent->bound != run->bound;
}
