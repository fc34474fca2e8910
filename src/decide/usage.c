/* usage: a row for each kit and skill, summed over all the scenarios. */
#include "decide/decide.h"

#include "analysis/estimate.h"
#include "analysis/unproven.h"
#include "batch/probe.h"
#include "decide/change.h"
#include "decide/text_index.h"
#include "rules/chance/outcomes.h"
#include "rules/duel/sample.h"
#include "rules/plan_text.h"
#include "rules/replay.h"
#include "sheet/writer.h"

#include <stdlib.h>

/* What a skill does for a row: how much the best plan casts it, and what is lost without it. */

/* Each is a sum over rows, or a count of them. */
struct skill_use {
    wide casts;
    decimal damage;
    decimal plan_damage; /* of all skills and the auto-attack; a row gives it to its first skill */
    decimal loss;        /* percent, over the rows that are `compared` */
    int64_t needed;      /* the answer is worse without the skill */
    int64_t compared;    /* both answers are proven or estimated, and have a ratio */
    int64_t impossible;  /* without the skill */
    int64_t from_zero;   /* worse, but by no percentage */
    int64_t need_unproven, loss_unproven;   /* the first implies the second */
    int64_t need_estimated, loss_estimated; /* likewise */
    struct estimate_gap gap;
    struct unproven why;
};

/* The skill keeps its place, so that combos, groups and buffs still mean what they did. */
static struct scenario without_skill(struct arena *arena, const struct scenario *scenario,
                                     int index) {
    struct scenario variant = scenario_copy(arena, scenario);
    struct skill *skill = &variant.player.skills[index];
    if (kind_has_one_attack(scenario->kind))
        skill->hits = ARENA_ZERO(arena, decimal, skill->hit_count);
    else
        skill->uses = 0;
    return variant;
}

/* The greater the worse, in any kind: the range in which the best answer lies. */
struct badness {
    decimal least, most;
};

static struct badness badness_of(enum kind kind, const struct result *result) {
    if (result_status(result) == STATUS_INFEASIBLE)
        return (struct badness){NO_LIMIT, NO_LIMIT};
    if (kind_maximises(kind))
        return (struct badness){-result->bound, result->has_plan ? -result->answer : 0};
    return (struct badness){result->bound, result->has_plan ? result->answer : NO_LIMIT};
}

static void compare(enum kind kind, struct badness with, struct badness without,
                    struct skill_use *use) {
    /* Under chance, each of the two answers may be off by a millionth. */
    decimal noise = kind_reads(kind, RULE_CHANCE) ? 1 : 0;
    bool same = without.most <= wide_add(with.least, noise);
    use->needed = without.least > wide_add(with.most, noise);
    use->need_unproven = !same && !use->needed;
    decimal whole = wide_max(with.most, -with.most);
    if (same) {
        use->compared = 1;
    } else if (use->needed && without.least == NO_LIMIT) {
        use->impossible = 1;
    } else if (with.least != with.most || without.least != without.most) {
        use->loss_unproven = 1;
    } else if (whole == 0) {
        use->from_zero = 1;
    } else {
        use->compared = 1;
        use->loss = percent_of(without.most - with.most, whole);
    }
}

/* What is known of the best answer with or without a skill. */
struct knowledge {
    struct badness proven;
    struct badness estimated; /* one value, if --estimate finds one; else as proven */
    struct estimate_gap gap;
    struct unproven why; /* it is not one value even so */
};

/* Of the worker's latest solve. */
static struct knowledge knowledge_of(struct worker *worker, const struct scenario *scenario,
                                     struct result result) {
    struct knowledge known = {.proven = badness_of(scenario->kind, &result)};
    if (worker->batch->request->estimate)
        estimate_settle(worker->work.scratch, scenario, &result, &known.gap);
    known.estimated = badness_of(scenario->kind, &result);
    if (known.estimated.least != known.estimated.most)
        known.why = unproven_find(scenario, &result, &worker->work);
    return known;
}

static void compare_estimates(enum kind kind, struct knowledge with, struct knowledge without,
                              struct skill_use *use) {
    if (with.estimated.least != with.estimated.most ||
        without.estimated.least != without.estimated.most) {
        use->why = with.why;
        unproven_join(&use->why, without.why);
        return;
    }
    use->need_estimated = use->need_unproven;
    use->loss_estimated = 1;
    use->loss_unproven = 0;
    use->gap = with.gap;
    estimate_gap_widen(&use->gap, without.gap);
    compare(kind, with.estimated, without.estimated, use);
}

static struct knowledge solve_without(struct worker *worker, const struct scenario *scenario,
                                      int skill) {
    struct arena_mark mark = arena_mark(worker->work.keep);
    struct scenario variant = without_skill(worker->work.keep, scenario, skill);
    struct result result;
    struct diagnostic diagnostic;
    struct knowledge known = {.proven = {-NO_LIMIT, NO_LIMIT}, .estimated = {-NO_LIMIT, NO_LIMIT}};
    if (probe_solve(worker, 1, &variant, &result, &diagnostic))
        known = knowledge_of(worker, &variant, result);
    arena_release(worker->work.keep, mark);
    return known;
}

/* Counts the casts and the damage of the fight that `plan` shows. */
static void count_bout(struct arena *arena, const struct scenario *scenario,
                       const struct strategy *strategy, struct skill_use *uses) {
    struct bout_log log = sample_typical_log(arena, scenario, strategy);
    for (int i = 0; i < log.event_count; i++) {
        const struct bout_event *event = &log.events[i];
        if (event->side != SIDE_PLAYER)
            continue;
        uses->plan_damage = wide_add(uses->plan_damage, event->damage);
        if (event->skill == NO_SKILL)
            continue;
        uses[event->skill].casts += event->type != EVENT_TICK;
        uses[event->skill].damage = wide_add(uses[event->skill].damage, event->damage);
    }
}

static bool count_plan(struct arena *arena, const struct scenario *scenario,
                       const struct plan *plan, struct skill_use *uses) {
    struct tally tally;
    if (!replay_tally_typical(arena, scenario, typical_hits(arena, scenario), plan, &tally))
        return false;
    for (int i = 0; i < scenario->target_count; i++)
        uses->plan_damage = wide_add(uses->plan_damage, tally.taken[i]);
    for (int i = 0; i < scenario->player.skill_count; i++) {
        uses[i].casts = tally.skill_casts[i];
        uses[i].damage = tally.skill_damage[i];
    }
    return true;
}

/* One for each skill of a valid job, which has been solved. They last as long as the job. */
static struct skill_use *skill_uses_measure(struct worker *worker, const struct job *job,
                                            const struct result *result) {
    const struct scenario *scenario = &job->scenario;
    struct skill_use *uses =
        ARENA_ZERO(worker->work.keep, struct skill_use, scenario->player.skill_count);
    if (result_status(result) == STATUS_INFEASIBLE)
        return uses;
    if (result->strategy)
        count_bout(worker->work.keep, scenario, result->strategy, uses);
    else if (!count_plan(worker->work.keep, result_scenario(result, scenario), &result->plan, uses))
        return uses;
    struct knowledge with = knowledge_of(worker, scenario, *result);
    /* A policy may cast what its typical fight does not. */
    bool plan_shows_all = kind_scores_plans(scenario->kind);
    for (int i = 0; i < scenario->player.skill_count; i++) {
        bool unused = result->has_plan && plan_shows_all && uses[i].casts == 0;
        struct knowledge without = unused ? with : solve_without(worker, scenario, i);
        compare(scenario->kind, with.proven, without.proven, &uses[i]);
        if (uses[i].loss_unproven != 0)
            compare_estimates(scenario->kind, with, without, &uses[i]);
    }
    return uses;
}

static void skill_use_add(struct skill_use *sum, const struct skill_use *more) {
    sum->casts = wide_add(sum->casts, more->casts);
    sum->damage = wide_add(sum->damage, more->damage);
    sum->plan_damage = wide_add(sum->plan_damage, more->plan_damage);
    sum->loss = wide_add(sum->loss, more->loss);
    sum->needed += more->needed;
    sum->compared += more->compared;
    sum->impossible += more->impossible;
    sum->from_zero += more->from_zero;
    sum->need_unproven += more->need_unproven;
    sum->loss_unproven += more->loss_unproven;
    sum->need_estimated += more->need_estimated;
    sum->loss_estimated += more->loss_estimated;
    estimate_gap_widen(&sum->gap, more->gap);
    unproven_join(&sum->why, more->why);
}

enum { KIT, SKILL, CASTS, SHARE, NEEDED, LOSS, MESSAGE, COLUMNS };
#define NAME(text)                                                                                 \
    { text, sizeof(text) - 1 }
static const struct heading headings[COLUMNS] = {{.name = NAME("kit")},
                                                 {.name = NAME("skill")},
                                                 {.name = NAME("casts"), .numeric = true},
                                                 {.name = NAME("share"), .numeric = true},
                                                 {.name = NAME("needed"), .numeric = true},
                                                 {.name = NAME("loss"), .numeric = true},
                                                 {.name = NAME("message")}};

/* What a worker hands over for each skill of a job; and the sum of those of one kit and skill. */
struct entry {
    struct skill_use use;
    struct span kit_name, skill_name;
    int kit, row; /* in the skill table; -1 without one */
    int number;   /* of a sum, in the order of arrival */
};

struct usage {
    struct text_index sums; /* of entries, by the kit's number and the skill's name */
    struct results names;   /* that the sums point to */
    struct text key;
    bool estimating;
};

static void measure_job(struct worker *worker, struct job *job) {
    struct outcome outcome = answer_job(worker, job);
    if (!job->valid)
        return;
    const struct skill_use *uses = skill_uses_measure(worker, job, &outcome.result);
    bool unproven = false;
    for (int i = 0; i < job->scenario.player.skill_count; i++) {
        struct span name = skill_name(worker->work.keep, &job->scenario, i);
        struct entry entry = {uses[i], .kit = job->kit_index, .row = -1};
        if (job->loadout && job->loadout->skill_count > 0)
            entry.row = loadout_member(job->loadout, i)->row;
        if (entry.kit >= 0 && entry.row < 0)
            continue;
        unproven |= uses[i].loss_unproven != 0 || uses[i].loss_estimated != 0;
        entry.kit_name = results_keep_span(worker->results, job->kit);
        entry.skill_name = results_keep_span(worker->results, name);
        results_add(worker->results, &entry, sizeof entry);
    }
    worker->totals->unproven += unproven && !outcome.unproven;
}

static void collect(void *context, const void *value, struct text *out) {
    struct usage *usage = context;
    const struct entry *entry = value;
    usage->key.length = 0;
    text_add_whole(&usage->key, entry->kit);
    text_add_char(&usage->key, ' ');
    text_add_span(&usage->key, entry->skill_name);
    int count = usage->sums.hashes.count;
    int number = text_index_add(&usage->sums, text_span(&usage->key));
    if (number == HASH_INDEX_NONE || usage->key.failed) {
        out->failed = true;
        return;
    }
    struct entry *sum = text_index_record(&usage->sums, number);
    if (number < count) {
        skill_use_add(&sum->use, &entry->use);
        return;
    }
    *sum = *entry;
    sum->number = number;
    sum->kit_name = results_keep_span(&usage->names, entry->kit_name);
    sum->skill_name = results_keep_span(&usage->names, entry->skill_name);
    out->failed |= usage->names.text.failed;
}

static int by_table_order(const void *left, const void *right) {
    const struct entry *a = left;
    const struct entry *b = right;
    if (a->kit != b->kit)
        return a->kit - b->kit;
    return a->row != b->row ? a->row - b->row : a->number - b->number;
}

static void add_rows_clause(struct text *text, const char *before, int64_t rows,
                            const char *after) {
    if (rows > 0)
        text_printf(answer_next_clause(text), "%s %s row%s%s", before, show_whole(rows).text,
                    rows == 1 ? "" : "s", after);
}

static void write_message(struct text *text, const struct skill_use *use, bool estimating) {
    add_rows_clause(text, "without it no play kills in", use->impossible, "");
    add_rows_clause(text, "loss leaves out", use->from_zero, " whose answer is 0 with it");
    add_rows_clause(
        text, use->need_unproven ? "needed and loss are not proven in" : "loss is not proven in",
        use->loss_unproven, unproven_limit(use->why));
    if (use->loss_unproven != 0) {
        unproven_write_advice(text, use->why);
        text_add(text, estimate_advice(estimating));
    }
    if (use->loss_estimated == 0)
        return;
    add_rows_clause(
        text, use->need_estimated ? "needed and loss are estimates in" : "loss is an estimate in",
        use->loss_estimated, "");
    estimate_write_gap(text, use->gap);
}

static void write_row(struct writer *writer, const struct entry *entry, decimal kit_damage,
                      bool estimating) {
    const struct skill_use *use = &entry->use;
    const struct style *style = &writer->style;
    char numbers[COLUMNS][DECIMAL_TEXT_SIZE];
    struct text message = {0};
    write_message(&message, use, estimating);
    struct span cells[COLUMNS] = {
        [KIT] = entry->kit_name,
        [SKILL] = entry->skill_name,
        [CASTS] = {numbers[CASTS], wide_format(numbers[CASTS], use->casts)},
        [MESSAGE] = text_span(&message)};
    cells[SHARE] =
        percent_cell(numbers[SHARE], percent_of(use->damage, wide_max(1, kit_damage)), style->mark);
    if (use->need_unproven == 0)
        cells[NEEDED] = (struct span){numbers[NEEDED], wide_format(numbers[NEEDED], use->needed)};
    if (use->loss_unproven == 0 && use->compared > 0)
        cells[LOSS] = percent_cell(numbers[LOSS], use->loss / use->compared, style->mark);
    writer_row(writer, cells);
    writer->rows.text.failed |= message.failed;
    text_free(&message);
}

static void write_rows(void *context, struct writer *writer) {
    const struct usage *usage = context;
    int count = usage->sums.hashes.count;
    if (count == 0)
        return;
    struct entry *entries = text_index_record(&usage->sums, 0);
    qsort(entries, (size_t)count, sizeof *entries, by_table_order);
    for (int from = 0, to = 0; from < count;) {
        decimal kit_damage = 0;
        for (; to < count && entries[to].kit == entries[from].kit; to++)
            kit_damage = wide_add(kit_damage, entries[to].use.plan_damage);
        for (; from < to; from++)
            write_row(writer, &entries[from], kit_damage, usage->estimating);
    }
}

enum exit_status usage_run(const struct request *request) {
    struct usage usage = {.sums = {.record_size = sizeof(struct entry)},
                          .estimating = request->estimate};
    struct action action = {.run = measure_job,
                            .headings = headings,
                            .heading_count = COLUMNS,
                            .context = &usage,
                            .collect = collect,
                            .write_rows = write_rows};
    /* A loss compares a row with its probes, so --gap ends both or neither. */
    struct request alike = *request;
    alike.gap = request->estimate ? request->gap : 0;
    enum exit_status status = batch_run(&alike, &action);
    text_index_free(&usage.sums);
    results_free(&usage.names);
    text_free(&usage.key);
    return status;
}
