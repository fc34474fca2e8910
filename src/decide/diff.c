/* diff: the first file is held in memory, and the second streams past it. */
#include "decide/decide.h"

#include "base/words.h"
#include "batch/answer.h"
#include "batch/in_place.h"
#include "batch/sink.h"
#include "decide/change.h"
#include "decide/repeats.h"
#include "decide/result_file.h"
#include "decide/text_index.h"

/* ---- The rows of the first file: the build side of a hash join ---- */

/* The most that the rows may take: about a hundred bytes each, and their keys twice. */
enum { OLD_ROWS_MIB_MAX = 1024 };

/* A zeroed struct with `key_count` set is empty. Keys match as names do, whatever their case. */
struct old_rows {
    int key_count, count;
    struct text_index keys; /* of the rows that have each */
    struct array rows;      /* of struct old_row */
    struct text cells;      /* the rows' keys as typed */
    struct text joined;     /* the keys of the row in hand, folded */
};

/* What the index needs for a key, besides its text. */
enum { INDEX_BYTES = 48 };

struct old_row {
    struct finding finding;
    size_t cells; /* an offset */
    int next;     /* with the same keys; 0 for none */
    bool taken;
};

/* The rows of one key that are left, counted from 1. */
struct queue {
    int first, last;
};

static struct old_row *row_at(const struct old_rows *old, int index) {
    return (struct old_row *)old->rows.items + index;
}

static struct span joined_keys(struct old_rows *old, struct arena *scratch,
                               const struct result_row *row) {
    old->joined.length = 0;
    for (int i = 0; i < row->matched_keys; i++) {
        text_add_span(&old->joined, word_fold(scratch, trim(row->keys[i])));
        text_add_char(&old->joined, END_OF_CELL);
    }
    return text_span(&old->joined);
}

static bool old_rows_add(struct old_rows *old, struct arena *scratch, const struct result_row *row,
                         struct diagnostic *diagnostic) {
    struct old_row kept = {row->finding, .cells = old->cells.length};
    array_add(&old->rows, &kept, sizeof kept);
    for (int i = 0; i < old->key_count; i++) {
        text_add_span(&old->cells, row->keys[i]);
        text_add_char(&old->cells, END_OF_CELL);
    }
    old->keys.record_size = sizeof(struct queue);
    int key = text_index_add(&old->keys, joined_keys(old, scratch, row));
    if (key == HASH_INDEX_NONE || old->rows.failed || old->cells.failed || old->joined.failed)
        return fail_for_memory(diagnostic);
    struct queue *queue = text_index_record(&old->keys, key);
    old->count++;
    if (queue->first != 0)
        row_at(old, queue->last - 1)->next = old->count;
    else
        queue->first = old->count;
    queue->last = old->count;
    size_t bytes = old->rows.count * sizeof kept + old->cells.length + old->keys.texts.length +
                   (size_t)old->keys.hashes.count * INDEX_BYTES;
    return bytes >> 20 < OLD_ROWS_MIB_MAX ||
           fail(diagnostic,
                "the first file is past the limit of %d MiB in memory; compare the files in parts",
                OLD_ROWS_MIB_MAX);
}

/* Takes the first row that is left of those with the keys of `row`. NULL if there is none. */
static const struct finding *old_rows_take(struct old_rows *old, struct arena *scratch,
                                           const struct result_row *row) {
    int key = text_index_find(&old->keys, joined_keys(old, scratch, row));
    struct queue *queue = key == HASH_INDEX_NONE ? NULL : text_index_record(&old->keys, key);
    if (!queue || queue->first == 0)
        return NULL;
    struct old_row *found = row_at(old, queue->first - 1);
    queue->first = found->next;
    found->taken = true;
    return &found->finding;
}

/* Gives row number `index`, unless it has been taken. */
static bool old_rows_get(const struct old_rows *old, int index, struct result_row *row) {
    const struct old_row *kept = row_at(old, index);
    struct span cells = span_from(text_span(&old->cells), kept->cells);
    for (int i = 0; i < old->key_count && !kept->taken; i++)
        row->keys[i] = take_until(&cells, END_OF_CELL);
    row->finding = kept->finding;
    return !kept->taken;
}

static void old_rows_free(struct old_rows *old) {
    text_index_free(&old->keys);
    array_free(&old->rows);
    text_free(&old->cells);
    text_free(&old->joined);
}

/* ---- The comparison ---- */

enum { OLD, NEW, CHANGE, DIFFERENCE, MESSAGE, ADDED_COUNT };
static const char *const added_names[ADDED_COUNT] = {"old", "new", "change", "difference",
                                                     "message"};

/* All that a run holds, so that it can be let go of after a failure at any point. */
struct diff {
    const struct request *request;
    decimal fail_over;
    struct arena arena, scratch;
    jmp_buf escape;
    struct result_file old_file, new_file;
    struct repeats repeats;
    struct old_rows old;
    struct writer writer;
    struct heading headings[KEYS_MAX + ADDED_COUNT];
    struct text message;
    int64_t matched;
    int64_t estimable;                          /* rows whose change only --estimate would give */
    int64_t exceeding, broken, removed, unsure; /* rows, counted only under --fail-over */
    struct diagnostic diagnostic;
};

static bool open_files(struct diff *diff) {
    const struct request *request = diff->request;
    return in_place_check_request(request, false, &diff->diagnostic) &&
           result_file_open(&diff->old_file, &diff->arena, request->files[0], request,
                            &diff->diagnostic) &&
           result_file_open(&diff->new_file, &diff->arena, request->files[1], request,
                            &diff->diagnostic) &&
           result_files_find_keys(&diff->old_file, &diff->new_file, &diff->arena, request,
                                  &diff->diagnostic);
}

static bool load_files(struct diff *diff) {
    return result_file_load(&diff->old_file, &diff->scratch, &diff->diagnostic) &&
           result_file_load(&diff->new_file, &diff->scratch, &diff->diagnostic) &&
           repeats_find(&diff->repeats, &diff->old_file, &diff->new_file, &diff->arena,
                        &diff->scratch, &diff->diagnostic);
}

static bool next_row(struct diff *diff, struct result_file *file, struct result_row *row) {
    arena_reset(&diff->scratch);
    if (!result_file_next(file, row, &diff->diagnostic))
        return false;
    repeats_choose_keys(&diff->repeats, &diff->scratch, row);
    return true;
}

static bool read_old(struct diff *diff) {
    diff->old.key_count = diff->old_file.key_count;
    result_file_rewind(&diff->old_file);
    for (int64_t i = 0; i < diff->old_file.row_count; i++) {
        struct result_row row;
        if (!next_row(diff, &diff->old_file, &row))
            return false;
        if (!old_rows_add(&diff->old, &diff->scratch, &row, &diff->diagnostic))
            return diagnostic_at(&diff->diagnostic, diff->old_file.input.sheet->name, 0);
    }
    return true;
}

static void start_sheet(struct diff *diff) {
    const struct result_file *file = &diff->new_file;
    const struct sheet *sheet = file->input.sheet;
    int count = file->key_count + (diff->request->estimate ? ADDED_COUNT : MESSAGE);
    struct span keys[KEYS_MAX + ADDED_COUNT];
    for (int i = 0; i < count; i++) {
        int added = i - file->key_count;
        keys[i] = added < 0 ? sheet->header.cells[file->key_cells[i]] : span_of(added_names[added]);
        diff->headings[i] = (struct heading){keys[i], .numeric = added >= 0 && added < DIFFERENCE};
    }
    make_distinct(&diff->arena, keys, count, "_");
    for (int i = 0; i < count; i++)
        diff->headings[i].key = keys[i];
    sheet_start(&diff->writer, diff->request,
                (struct style){.separator = sheet->separator,
                               .mark = sheet->notation.mark,
                               .headings = diff->headings,
                               .count = count},
                input_wants_bom(&file->input));
}

static struct span finding_cell(char room[DECIMAL_TEXT_SIZE], const struct finding *finding,
                                const struct style *style) {
    if (!finding)
        return (struct span){0};
    decimal value;
    if (!finding_value(finding, &value))
        return span_of(status_name(finding->status));
    return (struct span){room, decimal_format(room, value, style->mark)};
}

static struct span change_cell(struct diff *diff, char room[DECIMAL_TEXT_SIZE],
                               const struct finding *old, const struct finding *new) {
    decimal percent;
    if (!old || !new || !change_estimate(old, new, &percent))
        return (struct span){0};
    if (diff->request->estimate || change_percent(old, new, &percent))
        return percent_cell(room, percent, diff->writer.style.mark);
    diff->estimable++;
    return (struct span){0};
}

static void add_estimate_clause(struct text *text, int column, const struct finding *finding) {
    decimal value;
    if (!finding || finding->status == STATUS_OPTIMAL || !finding_value(finding, &value))
        return;
    decimal bound = finding->status == STATUS_UNKNOWN ? DECIMAL_ONE : finding->bound;
    text_printf(answer_next_clause(text), "%s is an estimate, with a gap from %s to %s",
                added_names[column], show(wide_min(finding->answer, bound)).text,
                show(wide_max(finding->answer, bound)).text);
}

static struct span message_cell(struct diff *diff, const struct finding *old,
                                const struct finding *new) {
    diff->message.length = 0;
    add_estimate_clause(&diff->message, OLD, old);
    add_estimate_clause(&diff->message, NEW, new);
    diff->writer.rows.text.failed |= diff->message.failed;
    return text_span(&diff->message);
}

static void guard_row(struct diff *diff, enum difference difference, const struct finding *old,
                      const struct finding *new) {
    if (!new)
        diff->removed++;
    else if (new->status == STATUS_ERROR && difference != DIFFERENCE_SAME)
        diff->broken++;
    else if (difference == DIFFERENCE_UNSURE)
        diff->unsure++;
    else if (old && change_exceeds(old, new, diff->fail_over))
        diff->exceeding++;
}

/* One of the findings may be NULL. */
static void write_row(struct diff *diff, const struct span *keys, const struct finding *old,
                      const struct finding *new) {
    enum difference difference = !old   ? DIFFERENCE_ADDED
                                 : !new ? DIFFERENCE_REMOVED
                                        : change_direction(old, new);
    if (diff->fail_over != NO_LIMIT)
        guard_row(diff, difference, old, new);
    if (difference == DIFFERENCE_SAME && !diff->request->all)
        return;
    const struct style *style = &diff->writer.style;
    struct span cells[KEYS_MAX + ADDED_COUNT];
    struct span *added = cells + diff->old.key_count;
    char rooms[ADDED_COUNT][DECIMAL_TEXT_SIZE];
    memcpy(cells, keys, (size_t)diff->old.key_count * sizeof *keys);
    added[OLD] = finding_cell(rooms[OLD], old, style);
    added[NEW] = finding_cell(rooms[NEW], new, style);
    added[CHANGE] = change_cell(diff, rooms[CHANGE], old, new);
    added[DIFFERENCE] = span_of(difference_name(difference));
    if (diff->request->estimate)
        added[MESSAGE] = message_cell(diff, old, new);
    writer_row(&diff->writer, cells);
}

static bool join(struct diff *diff) {
    struct result_row row;
    result_file_rewind(&diff->new_file);
    for (int64_t i = 0; i < diff->new_file.row_count && !diff->writer.failed; i++) {
        if (!next_row(diff, &diff->new_file, &row))
            return false;
        const struct finding *old = old_rows_take(&diff->old, &diff->scratch, &row);
        if (diff->old.joined.failed)
            return fail_for_memory(&diff->diagnostic);
        diff->matched += old != NULL;
        write_row(diff, row.keys, old, &row.finding);
    }
    for (int i = 0; i < diff->old.count; i++)
        if (old_rows_get(&diff->old, i, &row))
            write_row(diff, row.keys, &row.finding, NULL);
    return true;
}

static void tell_count(int64_t count, const char *one, const char *many) {
    struct diagnostic note;
    if (count == 0)
        return;
    fail(&note, "%s %s", show_whole(count).text, count == 1 ? one : many);
    report_diagnostic(&note);
}

static void tell_totals(const struct diff *diff) {
    struct diagnostic note;
    if (diff->matched == 0 && diff->old.count > 0 && diff->new_file.row_count > 0 &&
        !diff->request->quiet) {
        fail(
            &note,
            "warning: the files share no value of %s%s; to match rows by other columns, give --key "
            "A,B",
            quote(diff->headings[0].name).text,
            diff->old.key_count > 1 ? " and the other keys" : "");
        report_diagnostic(&note);
    }
    if (diff->repeats.ambiguous && !diff->request->quiet) {
        fail(&note, "warning: some rows share a key, and no column of both files tells them apart, "
                    "so they are matched in order; give each a name of its own");
        report_diagnostic(&note);
    }
    if (!diff->request->quiet)
        tell_count(diff->estimable, "change is not proven; --estimate gives a figure",
                   "changes are not proven; --estimate gives figures");
    tell_count(diff->broken, "row has become an error", "rows have become errors");
    tell_count(diff->removed, "row is gone", "rows are gone");
    tell_count(diff->unsure, "row is unsure", "rows are unsure");
    if (diff->exceeding > 0) {
        fail(&note, "%s answer%s changed by more than %s%%", show_whole(diff->exceeding).text,
             diff->exceeding == 1 ? "" : "s", show(diff->fail_over).text);
        report_diagnostic(&note);
    }
}

static bool run(struct diff *diff) {
    if (setjmp(diff->escape))
        return fail_for_memory(&diff->diagnostic);
    if (!open_files(diff) || !load_files(diff) || !read_old(diff))
        return false;
    sheet_open(&diff->writer, diff->request);
    start_sheet(diff);
    if (!join(diff))
        return false;
    if (writer_finish(&diff->writer))
        return true;
    diff->diagnostic = diff->writer.diagnostic;
    return false;
}

enum exit_status diff_run(const struct request *request, decimal fail_over) {
    struct diff diff = {.request = request, .fail_over = fail_over};
    diff.arena.escape = diff.scratch.escape = &diff.escape;
    bool completed = run(&diff);
    writer_close(&diff.writer);
    if (completed)
        tell_totals(&diff);
    else
        report_diagnostic(&diff.diagnostic);
    result_file_close(&diff.old_file);
    result_file_close(&diff.new_file);
    old_rows_free(&diff.old);
    text_free(&diff.message);
    arena_free(&diff.arena);
    arena_free(&diff.scratch);
    if (!completed)
        return EXIT_TROUBLE;
    if (diff.exceeding > 0 || diff.broken > 0 || diff.removed > 0)
        return EXIT_ROW_FAILED;
    return diff.unsure > 0 ? EXIT_NOT_PROVEN : EXIT_PROVEN;
}
