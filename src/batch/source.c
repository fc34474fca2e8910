#include "batch/source.h"

#include "base/diagnostic_log.h"
#include "base/words.h"
#include "batch/in_place.h"
#include "batch/job.h"
#include "batch/kind_warnings.h"
#include "columns/number.h"
#include "sheet/atomic_file.h"

/* A chunk ends once its rows take this much memory. */
enum { CHUNK_BYTES = 100 << 10 };

static bool same_header(struct arena *arena, const struct sheet *first, const struct sheet *other,
                        struct diagnostic *diagnostic) {
    for (int i = 0; i < first->header.count || i < other->header.count; i++) {
        struct span wanted = record_cell(&first->header, i);
        struct span found = record_cell(&other->header, i);
        if (i < first->header.count && i < other->header.count &&
            span_equal(word_key(arena, wanted), word_key(arena, found)))
            continue;
        fail(diagnostic,
             "the header differs from that of %s: column %d is %s, not %s; solve the files "
             "one at a time",
             first->name, i + 1, quote(found).text, quote(wanted).text);
        return diagnostic_at(diagnostic, other->name, other->header.line);
    }
    return true;
}

static bool open_input(struct source *source, struct input *input, int file,
                       struct diagnostic *diagnostic) {
    const struct request *request = source->batch->request;
    if (!input_open(input, source->arena, request->files[file], request,
                    request->skills ? ROLE_ENEMIES : ROLE_SCENARIOS, diagnostic))
        return false;
    source->wants_bom |= input_wants_bom(input);
    if (!source->first)
        source->first = input->sheet;
    return same_header(source->arena, source->first, input->sheet, diagnostic);
}

static bool open_file(struct source *source, int file, struct diagnostic *diagnostic) {
    const struct request *request = source->batch->request;
    input_close(&source->input);
    source->file = file;
    source->in_place = output_is_input(request->output, request->files[file]);
    source->notes_due = true;
    source->rows = source->dropped = 0;
    return open_input(source, &source->input, file, diagnostic);
}

/* Whether a --where drops the current row whatever the kit and point. */
static bool is_dropped(struct source *source, const struct sheet *sheet) {
    const struct program *program = &source->batch->program;
    if (!program_filters(program, 0, ON_ROW))
        return false;
    struct diagnostic ignored; /* its jobs will meet it again */
    struct arena_mark mark = arena_mark(source->arena);
    source->scratch.escape = source->arena->escape;
    struct scope scope = scope_new(program, source->arena, &source->scratch, &ignored);
    scope.sheets[TABLE_ROW] = sheet;
    scope.records[TABLE_ROW] = &source->record;
    scope.shared = scope_values(source->arena, program, NULL);
    bool dropped = sheet_first_surplus(sheet, &source->record) == source->record.count &&
                   scope_filter(&scope, 0, ON_ROW) == WHERE_DROPS;
    arena_release(source->arena, mark);
    return dropped;
}

/* Sets out the tasks of the current row. */
static void start_row(struct source *source, const struct sheet *sheet) {
    const struct batch *batch = source->batch;
    source->next = 0;
    source->end = source->points;
    source->rows++;
    if (sheet->name && is_dropped(source, sheet)) {
        input_drop_row(&source->input, source->record.line);
        source->dropped++;
        source->end = 0;
        return;
    }
    if (!batch->request->skills)
        return;
    const char *setting = batch->request->settings[COLUMN_KIT];
    struct item own = sheet_item(sheet, &source->record, sheet_cell_of(sheet, COLUMN_KIT));
    struct span name = trim(setting ? span_of(setting) : own.text);
    source->kits = batch->kits.items;
    if (name_is_blank(name))
        source->end *= batch->kits.count;
    else
        source->kits = kits_find(source->arena, &batch->kits, name);
}

/* A scenario of settings is the one row, with no cells, of a sheet with no columns. */
static void open_settings(struct source *source) {
    const struct request *request = source->batch->request;
    struct sheet *sheet = ARENA_ZERO(source->arena, struct sheet, 1);
    sheet->separator = (char)(request->separator ? request->separator : ',');
    sheet->notation.mark = (char)(request->mark ? request->mark : '.');
    source->first = source->input.sheet = sheet;
}

static bool count_tasks(struct source *source, wide *total, struct diagnostic *diagnostic) {
    const struct request *request = source->batch->request;
    *total = source->end;
    for (int file = 0; file < request->file_count; file++) {
        if (!open_file(source, file, diagnostic))
            return false;
        enum reading reading;
        while ((reading = input_next(&source->input, &source->record, diagnostic)) == READ_RECORD) {
            start_row(source, source->input.sheet);
            *total += source->end;
        }
        source->wants_bom |= input_wants_bom(&source->input);
        source->end = 0;
        if (reading == READ_FAILED)
            return false;
    }
    return true;
}

static bool cut_shard(struct source *source, struct diagnostic *diagnostic) {
    const struct request *request = source->batch->request;
    wide total;
    if (!count_tasks(source, &total, diagnostic))
        return false;
    wide size = total / request->shards;
    wide larger = total % request->shards; /* so many of the first shards get one more */
    source->skip = size * (request->shard - 1) + wide_min(request->shard - 1, larger);
    source->left = size + (request->shard <= larger);
    return true;
}

/* A file that is missing or has another header is told of before any row is written. */
static bool check_later_files(struct source *source, struct diagnostic *diagnostic) {
    const struct request *request = source->batch->request;
    bool fine = true;
    for (int file = 1; file < request->file_count && fine; file++) {
        struct arena_mark mark = arena_mark(source->arena);
        fine = reader_path_is_stream(request->files[file]) ||
               open_input(source, &source->later, file, diagnostic);
        input_close(&source->later);
        arena_release(source->arena, mark);
    }
    return fine;
}

bool source_open(struct source *source, struct arena *arena, const struct batch *batch,
                 struct diagnostic *diagnostic) {
    const struct request *request = batch->request;
    *source = (struct source){.batch = batch, .arena = arena, .left = WIDE_MAX};
    source->points = (int64_t)request_points(request);
    if (batch_walks(batch))
        source->points /= request->axes[request->axis_count - 1].count;
    if (request->file_count == 0)
        open_settings(source);
    for (int file = 0; file < request->file_count && request->shards > 1; file++) {
        if (reader_path_is_stream(request->files[file])) {
            fail(diagnostic, "--shard reads its input twice, so it needs a named, regular file");
            return diagnostic_at(diagnostic, reader_path_name(request->files[file]), 0);
        }
    }
    return request->file_count == 0 || open_file(source, 0, diagnostic);
}

bool source_start(struct source *source, struct diagnostic *diagnostic) {
    const struct request *request = source->batch->request;
    if (request->file_count == 0)
        start_row(source, source->first);
    if (request->shards > 1 && (!cut_shard(source, diagnostic) ||
                                (request->file_count > 0 && !open_file(source, 0, diagnostic))))
        return false;
    return check_later_files(source, diagnostic);
}

/* Works out what only the row changes, once for all its kits and points. With few of those, the
 * workers do it sooner than this one thread. */
static const struct value **values_of_row(struct source *source, struct arena *arena,
                                          const struct record *record) {
    enum { FEW_TASKS = 4 };
    const struct program *program = &source->batch->program;
    if (program->slot_count == 0 || source->end - source->next < FEW_TASKS)
        return NULL;
    struct diagnostic ignored; /* a job that needs the value will meet it again */
    source->scratch.escape = arena->escape;
    struct scope scope = scope_new(program, arena, &source->scratch, &ignored);
    scope.sheets[TABLE_ROW] = source->input.sheet;
    scope.records[TABLE_ROW] = record;
    scope.shared = scope_values(arena, program, NULL);
    scope_prepare(&scope, ON_ROW);
    return scope.shared;
}

static void add_tasks(struct source *source, struct chunk *chunk, int most) {
    wide skipped = wide_min(source->skip, source->end - source->next);
    source->skip -= skipped;
    source->next += skipped;
    if (source->next == source->end)
        return;
    struct record *record = ARENA_NEW(&chunk->arena, struct record, 1);
    *record = record_copy(&chunk->arena, &source->record);
    const struct value **values = values_of_row(source, &chunk->arena, record);
    for (; source->next < source->end && source->left > 0 && chunk->count < most; source->next++) {
        wide kit = source->next < source->points ? 0 : source->next / source->points;
        chunk->tasks[chunk->count++] = (struct task){source->input.sheet,
                                                     record,
                                                     source->kits ? source->kits + kit : NULL,
                                                     (int64_t)(source->next - kit * source->points),
                                                     source->in_place,
                                                     values};
        source->left--;
    }
}

/* Ends a file in a chunk that has no tasks, so that its notes have one place in the output. */
static bool end_file(struct source *source, struct chunk *chunk, struct diagnostic *diagnostic) {
    const struct batch *batch = source->batch;
    source->wants_bom |= input_wants_bom(&source->input);
    if (batch->action->describe)
        batch->action->describe(&source->input, &chunk->out);
    input_write_last_notes(&source->input, &chunk->diagnostics);
    batch_warn_of_kinds(source->arena, batch,
                        source->input.checks.account.kinds & ~source->first->kinds,
                        &chunk->diagnostics);
    note_dropped(source->input.sheet, source->dropped, source->rows, "rows", &chunk->diagnostics);
    return ++source->file == batch->request->file_count ||
           open_file(source, source->file, diagnostic);
}

static void write_first_notes(struct source *source, struct diagnostics *notes) {
    const struct sheet *sheet = source->input.sheet;
    input_write_first_notes(&source->input, notes);
    if (!sheet->notation.mark || sheet->notation.mark == source->batch->style.mark)
        return;
    diagnostic_start(notes, SEVERITY_WARNING, sheet->name, 0);
    text_add(&notes->text, "its decimal mark is not the first file's, so the output will not read "
                           "back the same\n");
}

static enum reading read_row(struct source *source) {
    enum reading reading = input_next(&source->input, &source->record, &source->diagnostic);
    if (reading == READ_RECORD)
        start_row(source, source->input.sheet);
    if (reading == READ_FAILED || !source->in_place ||
        in_place_check_rows(&source->input, source->dropped > 0, &source->diagnostic))
        return reading;
    source->end = source->next;
    return READ_FAILED;
}

/* Reads rows until the chunk is ready. */
static enum reading fill(struct source *source, struct chunk *chunk, int most) {
    const struct request *request = source->batch->request;
    if (source->notes_due && source->in_place &&
        !in_place_check_header(source->batch, &source->input, &source->diagnostic))
        return READ_FAILED;
    if (source->notes_due)
        write_first_notes(source, &chunk->diagnostics);
    source->notes_due = false;
    chunk->tasks = ARENA_NEW(&chunk->arena, struct task, most);
    while (source->stop == READ_RECORD) {
        add_tasks(source, chunk, most);
        if (source->left == 0 || (request->file_count == 0 && source->next == source->end))
            return READ_END;
        if (chunk->count == most || (chunk->count > 0 && (chunk->arena.asked > CHUNK_BYTES ||
                                                          reader_is_dry(&source->input.reader))))
            return READ_RECORD;
        source->stop = read_row(source);
    }
    if (chunk->count > 0)
        return READ_RECORD;
    if (source->stop == READ_FAILED || !end_file(source, chunk, &source->diagnostic))
        return READ_FAILED;
    source->stop = READ_RECORD;
    return source->file == request->file_count ? READ_END : READ_RECORD;
}

static bool end_in_failure(struct source *source, struct chunk *chunk) {
    diagnostics_add(&chunk->diagnostics, SEVERITY_ALWAYS, &source->diagnostic);
    chunk->count = 0;
    chunk->failed = true;
    return false;
}

bool source_fill(struct source *source, struct chunk *chunk, int most) {
    jmp_buf escape;
    if (setjmp(escape)) {
        fail_for_memory(&source->diagnostic);
        return end_in_failure(source, chunk);
    }
    source->arena->escape = chunk->arena.escape = &escape;
    enum reading reading = fill(source, chunk, most);
    return reading == READ_FAILED ? end_in_failure(source, chunk) : reading == READ_RECORD;
}

void source_close(struct source *source) {
    input_close(&source->input);
    input_close(&source->later);
    arena_free(&source->scratch);
}
