/* The first file is held in memory, and the second streams past it. */
#include "decide/diff.h"

#include "base/words.h"
#include "batch/sink.h"
#include "decide/old_rows.h"
#include "decide/percent.h"

enum { OLD, NEW, CHANGE, DIFFERENCE, ADDED_COUNT };
static const char *const added_names[ADDED_COUNT] = {"old", "new", "change", "difference"};

/* All that a run holds, so that it can be let go of after a failure at any point. */
struct diff {
    const struct request *request;
    decimal fail_over;
    struct arena arena, scratch;
    jmp_buf escape;
    struct result_file old_file, new_file;
    struct old_rows old;
    struct writer writer;
    struct heading headings[KEYS_MAX + ADDED_COUNT];
    int64_t new_count, matched, exceeding;
    struct problem problem;
};

static bool open_files(struct diff *diff) {
    const struct request *request = diff->request;
    return result_file_open(&diff->old_file, &diff->arena, request->files[0], request,
                            &diff->problem) &&
           result_file_open(&diff->new_file, &diff->arena, request->files[1], request,
                            &diff->problem) &&
           result_files_find_keys(&diff->old_file, &diff->new_file, &diff->arena, request,
                                  &diff->problem);
}

static bool read_old(struct diff *diff) {
    struct result_row row;
    enum reading reading;
    diff->old.key_count = diff->old_file.key_count;
    while ((reading = result_file_next(&diff->old_file, &diff->scratch, &row, &diff->problem)) ==
           READ_RECORD) {
        if (!old_rows_add(&diff->old, &diff->scratch, &row, &diff->problem))
            return problem_at(&diff->problem, diff->old_file.input.sheet->name, 0);
        arena_reset(&diff->scratch);
    }
    return reading == READ_END;
}

static void start_sheet(struct diff *diff) {
    const struct result_file *file = &diff->new_file;
    const struct sheet *sheet = file->input.sheet;
    int count = file->key_count + ADDED_COUNT;
    struct span keys[KEYS_MAX + ADDED_COUNT];
    for (int i = 0; i < count; i++) {
        int added = i - file->key_count;
        keys[i] = added < 0 ? sheet->header.cells[file->key_cells[i]] : span_of(added_names[added]);
        diff->headings[i] = (struct heading){keys[i], .numeric = added >= 0 && added != DIFFERENCE};
    }
    make_distinct(&diff->arena, keys, count, "_");
    for (int i = 0; i < count; i++)
        diff->headings[i].key = keys[i];
    sheet_start(&diff->writer, diff->request,
                (struct style){.separator = sheet->separator,
                               .mark = sheet->notation.mark,
                               .headings = diff->headings,
                               .count = count},
                input_wants_mark(&file->input));
}

static struct span finding_cell(char room[DECIMAL_TEXT_SIZE], const struct finding *finding,
                                const struct style *style) {
    if (!finding)
        return (struct span){0};
    if (finding->status != STATUS_OPTIMAL && finding->status != STATUS_FEASIBLE)
        return span_of(status_name(finding->status));
    return (struct span){room, decimal_format(room, finding->answer, style->mark)};
}

/* One of the findings may be NULL. */
static void write_row(struct diff *diff, const struct span *keys, const struct finding *old,
                      const struct finding *new) {
    enum difference difference = !old   ? DIFFERENCE_ADDED
                                 : !new ? DIFFERENCE_REMOVED
                                        : change_direction(old, new);
    if (difference == DIFFERENCE_SAME && !diff->request->all)
        return;
    const struct style *style = &diff->writer.style;
    struct span cells[KEYS_MAX + ADDED_COUNT];
    struct span *added = cells + diff->old.key_count;
    char rooms[ADDED_COUNT][DECIMAL_TEXT_SIZE];
    decimal percent;
    memcpy(cells, keys, (size_t)diff->old.key_count * sizeof *keys);
    added[OLD] = finding_cell(rooms[OLD], old, style);
    added[NEW] = finding_cell(rooms[NEW], new, style);
    added[CHANGE] = old && new &&change_percent(old, new, &percent)
                        ? percent_cell(rooms[CHANGE], percent, style->mark)
                        : (struct span){0};
    added[DIFFERENCE] = span_of(difference_name(difference));
    writer_row(&diff->writer, cells);
}

static bool join(struct diff *diff) {
    struct result_row row;
    enum reading reading = READ_END;
    while (!diff->writer.failed &&
           (reading = result_file_next(&diff->new_file, &diff->scratch, &row, &diff->problem)) ==
               READ_RECORD) {
        const struct finding *old = old_rows_take(&diff->old, &diff->scratch, &row);
        if (diff->old.draft.failed)
            return fail_for_memory(&diff->problem);
        diff->new_count++;
        diff->matched += old != NULL;
        diff->exceeding += old && diff->fail_over != NO_LIMIT &&
                           change_exceeds(old, &row.finding, diff->fail_over);
        write_row(diff, row.keys, old, &row.finding);
        arena_reset(&diff->scratch);
    }
    for (int i = 0; i < diff->old.count && reading == READ_END; i++)
        if (old_rows_get(&diff->old, i, &row))
            write_row(diff, row.keys, &row.finding, NULL);
    return reading != READ_FAILED;
}

static void tell(const struct diff *diff) {
    struct problem note;
    if (diff->matched == 0 && diff->old.count > 0 && diff->new_count > 0 && !diff->request->quiet) {
        fail(
            &note,
            "warning: the files share no value of %s%s; to match rows by other columns, give --key "
            "A,B",
            quote(diff->headings[0].name).text,
            diff->old.key_count > 1 ? " and the other keys" : "");
        report_problem(&note);
    }
    if (diff->exceeding > 0) {
        fail(&note, "%s answer%s changed by more than %s%%", show_whole(diff->exceeding).text,
             diff->exceeding == 1 ? "" : "s", show(diff->fail_over).text);
        report_problem(&note);
    }
}

static bool run(struct diff *diff) {
    if (setjmp(diff->escape))
        return fail_for_memory(&diff->problem);
    if (!open_files(diff) || !read_old(diff))
        return false;
    sheet_open(&diff->writer, diff->request);
    start_sheet(diff);
    if (!join(diff))
        return false;
    if (writer_finish(&diff->writer))
        return true;
    diff->problem = diff->writer.problem;
    return false;
}

enum exit_status diff_run(const struct request *request, decimal fail_over) {
    struct diff diff = {.request = request, .fail_over = fail_over};
    diff.arena.escape = diff.scratch.escape = &diff.escape;
    bool completed = run(&diff);
    writer_close(&diff.writer);
    if (completed)
        tell(&diff);
    else
        report_problem(&diff.problem);
    input_close(&diff.old_file.input);
    input_close(&diff.new_file.input);
    old_rows_free(&diff.old);
    arena_free(&diff.arena);
    arena_free(&diff.scratch);
    return !completed ? EXIT_TROUBLE : diff.exceeding > 0 ? EXIT_ROW_FAILED : EXIT_PROVEN;
}
