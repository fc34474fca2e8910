/* A worker's output is, for each skill of a job, a struct entry and then its key: the kit's name,
 * the skill's, and the kit's number. */
#include "decide/usage.h"

#include "decide/percent.h"
#include "decide/skill_use.h"
#include "decide/text_index.h"
#include "rules/plan_text.h"

#include <stdlib.h>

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

struct entry {
    struct skill_use use;
    int kit, row; /* in the skill table; -1 without one */
    int number;   /* in the order of arrival */
    size_t kit_length, skill_length;
};

static void measure_job(struct worker *worker, struct job *job) {
    struct outcome outcome = answer_job(worker, job);
    if (!job->valid)
        return;
    const struct skill_use *uses = skill_uses_measure(worker, job, &outcome.result);
    bool unproven = false;
    for (int i = 0; i < job->scenario.player.skill_count; i++) {
        struct span name = skill_name(worker->work.keep, &job->scenario, i);
        struct entry entry = {
            uses[i], job->kit_index,
            job->loadout && job->loadout->skill_count > 0 ? job->loadout->skills[i].row : -1,
            .kit_length = job->kit.length, .skill_length = name.length};
        if (entry.kit >= 0 && entry.row < 0)
            continue;
        unproven |= uses[i].loss_unproven != 0;
        text_add_span(worker->out, (struct span){(const char *)&entry, sizeof entry});
        text_add_span(worker->out, job->kit);
        text_add_span(worker->out, name);
        text_add_span(worker->out, (struct span){(const char *)&entry.kit, sizeof entry.kit});
    }
    worker->totals->unproven += unproven && status_is_proven(outcome.status);
}

static void collect(void *context, const struct batch *batch, struct span bytes, struct text *out) {
    struct text_index *skills = context;
    (void)batch;
    while (bytes.length != 0 && !out->failed) {
        struct entry entry;
        memcpy(&entry, bytes.bytes, sizeof entry);
        size_t end = sizeof entry + entry.kit_length + entry.skill_length + sizeof entry.kit;
        int count = skills->hashes.count;
        entry.number = text_index_add(skills, span_cut(bytes, sizeof entry, end));
        bytes = span_from(bytes, end);
        out->failed |= entry.number == HASH_INDEX_NONE;
        if (out->failed)
            return;
        struct entry *sum = text_index_record(skills, entry.number);
        if (entry.number == count)
            *sum = entry;
        else
            skill_use_add(&sum->use, &entry.use);
    }
}

static int by_table_order(const void *left, const void *right) {
    const struct entry *a = left;
    const struct entry *b = right;
    return a->kit != b->kit   ? a->kit - b->kit
           : a->row != b->row ? a->row - b->row
                              : a->number - b->number;
}

static void add_rows_clause(struct text *text, const char *before, int64_t rows,
                            const char *after) {
    if (rows > 0)
        text_printf(answer_next_clause(text), "%s %s row%s%s", before, show_whole(rows).text,
                    rows == 1 ? "" : "s", after);
}

static void write_message(struct text *text, const struct skill_use *use) {
    add_rows_clause(text, "without it no play kills in", use->impossible, "");
    add_rows_clause(text, "loss leaves out", use->from_zero, " whose answer is 0 with it");
    add_rows_clause(
        text, use->need_unproven ? "needed and loss are not proven in" : "loss is not proven in",
        use->loss_unproven, "; a higher --effort may help");
}

static void write_row(struct text *out, const struct style *style, struct span key,
                      const struct entry *entry, decimal kit_damage) {
    const struct skill_use *use = &entry->use;
    char numbers[COLUMNS][DECIMAL_TEXT_SIZE];
    struct text message = {0};
    write_message(&message, use);
    struct span cells[COLUMNS] = {
        [KIT] = span_cut(key, 0, entry->kit_length),
        [SKILL] = span_cut(key, entry->kit_length, entry->kit_length + entry->skill_length),
        [CASTS] = {numbers[CASTS], wide_format(numbers[CASTS], use->casts)},
        [MESSAGE] = text_span(&message)};
    cells[SHARE] =
        percent_cell(numbers[SHARE], percent_of(use->damage, wide_max(1, kit_damage)), style->mark);
    if (use->need_unproven == 0)
        cells[NEEDED] = (struct span){numbers[NEEDED], wide_format(numbers[NEEDED], use->needed)};
    if (use->loss_unproven == 0 && use->compared > 0)
        cells[LOSS] = percent_cell(numbers[LOSS], use->loss / use->compared, style->mark);
    format_row(out, style, cells);
    out->failed |= message.failed;
    text_free(&message);
}

static void write_rows(void *context, const struct batch *batch, const struct totals *totals,
                       struct text *out) {
    const struct text_index *skills = context;
    int count = skills->hashes.count;
    (void)totals;
    if (count == 0 || batch->request->header_only)
        return;
    struct entry *entries = text_index_record(skills, 0);
    qsort(entries, (size_t)count, sizeof *entries, by_table_order);
    for (int from = 0, to = 0; from < count;) {
        decimal kit_damage = 0;
        for (; to < count && entries[to].kit == entries[from].kit; to++)
            kit_damage = wide_add(kit_damage, entries[to].use.plan_damage);
        for (; from < to; from++)
            write_row(out, &batch->style, text_index_text(skills, entries[from].number),
                      &entries[from], kit_damage);
    }
}

enum exit_status usage_run(const struct request *request) {
    struct text_index skills = {.record_size = sizeof(struct entry)};
    struct action action = {.run = measure_job,
                            .headings = headings,
                            .heading_count = COLUMNS,
                            .context = &skills,
                            .collect = collect,
                            .finish = write_rows};
    enum exit_status status = batch_run(request, &action);
    text_index_free(&skills);
    return status;
}
