#include "decide/result_file.h"

#include "base/words.h"
#include "batch/layout.h"
#include "columns/number.h"
#include "sheet/spool.h"

static bool is_in_set(struct arena *arena, struct span key, const struct result_columns *set) {
    for (int i = 0; i < set->count; i++)
        if (span_equal(key, word_key(arena, span_of(set->columns[i].name))))
            return true;
    return false;
}

/* A `win_rate` before the status is the user's own. */
static bool is_result(struct arena *arena, struct span header, bool follows_status) {
    int prefixes;
    struct span key = result_key(word_key(arena, header), &prefixes);
    return is_in_set(arena, key, &answer_columns) || is_in_set(arena, key, &margin_columns) ||
           is_in_set(arena, key, &verdict_columns) ||
           (follows_status && is_in_set(arena, key, &outcome_columns));
}

bool result_file_open(struct result_file *file, struct arena *arena, const char *path,
                      const struct request *request, struct diagnostic *diagnostic) {
    if (!input_open(&file->input, arena, path, request, ROLE_RESULTS, diagnostic))
        return false;
    const struct sheet *sheet = file->input.sheet;
    file->status_cell = sheet_result_cell(sheet, "status");
    file->answer_cell = sheet_result_cell(sheet, "answer");
    file->bound_cell = sheet_result_cell(sheet, "bound");
    file->kind_cell = sheet_find_header(arena, sheet, span_of(column_name(COLUMN_KIND)));
    file->win_rate_cell =
        request->estimate ? sheet_result_cell(sheet, "winrate") : -1; /* its key */
    file->cells = ARENA_NEW(arena, struct span, sheet->header.count);
    file->is_result = ARENA_NEW(arena, bool, sheet->header.count);
    for (int cell = 0; cell < sheet->header.count; cell++)
        file->is_result[cell] =
            is_result(arena, sheet->header.cells[cell], cell > file->status_cell);
    return true;
}

static bool add_key(struct result_file *file, struct arena *arena, struct span name,
                    struct diagnostic *diagnostic) {
    const struct sheet *sheet = file->input.sheet;
    if (file->key_count == KEYS_MAX)
        return fail(diagnostic, "--key is past the limit of %d columns", KEYS_MAX);
    int cell = sheet_find_header(arena, sheet, name);
    file->key_cells[file->key_count++] = cell;
    if (cell >= 0) {
        file->is_result[cell] = false;
        return true;
    }
    fail(diagnostic,
         "rows are matched by the column %s, which %s; name columns that both files have, with "
         "--key A,B",
         quote(name).text, cell == HEADER_TWICE ? "is here twice" : "is not here");
    return diagnostic_at(diagnostic, sheet->name, sheet->header.line);
}

bool result_files_find_keys(struct result_file *old, struct result_file *new, struct arena *arena,
                            const struct request *request, struct diagnostic *diagnostic) {
    const struct sheet *sheet = new->input.sheet;
    struct span names[KEYS_MAX + 1];
    int count = 0;
    for (struct span rest = span_of(request->key ? request->key : "");
         rest.length != 0 && count <= KEYS_MAX;)
        names[count++] = trim(take_until(&rest, ','));
    if (count == 0) {
        struct span kit = span_of(column_name(COLUMN_KIT));
        int kit_cell = sheet_find_header(arena, sheet, kit);
        int label;
        if (!label_find(arena, sheet, request->label, new->status_cell, &label, diagnostic))
            return false;
        bool is_value = label >= 0 && !request->label &&
                        column_find(word_key(arena, sheet->header.cells[label])) != COLUMN_NONE;
        if (label >= 0 && label != kit_cell && !is_value)
            names[count++] = sheet->header.cells[label];
        if (kit_cell >= 0 || sheet_find_header(arena, old->input.sheet, kit) >= 0)
            names[count++] = kit;
    }
    for (int i = 0; i < count; i++)
        if (!add_key(new, arena, names[i], diagnostic) ||
            !add_key(old, arena, names[i], diagnostic))
            return false;
    if (count > 0)
        return true;
    fail(diagnostic, "no column names the rows; say which ones to match them by, with --key A,B");
    return diagnostic_at(diagnostic, sheet->name, sheet->header.line);
}

static bool read_number(const struct sheet *sheet, const struct record *record, int cell,
                        struct arena *scratch, decimal *value, struct diagnostic *diagnostic) {
    struct span text = number_normalise(scratch, sheet_item(sheet, record, cell).text);
    struct number number = {0};
    bool good = number_read(text, sheet->notation.mark, UNIT_NONE, &number) == NUMBER_OK;
    *value = number.value;
    return (good && number.value >= 0) ||
           fail(diagnostic, "%s is not a number that gcsolve wrote; solve the file again",
                quote(text).text);
}

static bool read_finding(const struct result_file *file, const struct record *record,
                         struct arena *scratch, struct finding *finding,
                         struct diagnostic *diagnostic) {
    const struct sheet *sheet = file->input.sheet;
    struct span status = trim(record_cell(record, file->status_cell));
    *finding = (struct finding){0};
    while (!same_word(status, span_of(status_name(finding->status))))
        if (finding->status++ == STATUS_ERROR)
            return fail_in(diagnostic, "status",
                           "%s is not a status; remove the row, or solve the file again",
                           quote(status).text);
    if (finding->status != STATUS_OPTIMAL && finding->status != STATUS_FEASIBLE)
        return true;
    if (!read_number(sheet, record, file->answer_cell, scratch, &finding->answer, diagnostic)) {
        diagnostic->column = "answer";
        return false;
    }
    finding->bound = finding->answer;
    if (finding->status == STATUS_OPTIMAL ||
        read_number(sheet, record, file->bound_cell, scratch, &finding->bound, diagnostic))
        return true;
    if (file->bound_cell < 0)
        fail(diagnostic, "an answer that is not proven needs its bound; keep that column");
    diagnostic->column = "bound";
    return false;
}

/* Without a kind, an unproven duel is known by a bound that is above its answer. */
static bool is_unproven_duel(const struct result_file *file, const struct record *record,
                             const struct finding *finding) {
    if (finding->status != STATUS_FEASIBLE && finding->status != STATUS_UNKNOWN)
        return false;
    struct span kind =
        file->kind_cell < 0 ? (struct span){0} : trim(record_cell(record, file->kind_cell));
    return kind.length == 0 ? finding->answer < finding->bound
                            : same_word(kind, span_of(kind_name(KIND_DUEL)));
}

static bool read_win_rate(const struct result_file *file, const struct record *record,
                          struct arena *scratch, struct finding *finding,
                          struct diagnostic *diagnostic) {
    if (file->win_rate_cell <= file->status_cell || !is_unproven_duel(file, record, finding) ||
        trim(record_cell(record, file->win_rate_cell)).length == 0)
        return true;
    decimal rate;
    if (!read_number(file->input.sheet, record, file->win_rate_cell, scratch, &rate, diagnostic)) {
        diagnostic->column = "win_rate";
        return false;
    }
    if (rate > DECIMAL_ONE)
        return fail_in(diagnostic, "win_rate", "a chance is at most 1; solve the file again");
    finding->has_win_rate = true;
    finding->win_rate = (int32_t)rate;
    return true;
}

static bool spool_row(struct result_file *file, const struct record *record,
                      const struct finding *finding, struct diagnostic *diagnostic) {
    struct text *row = &file->row;
    row->length = 0;
    for (int cell = 0; cell < file->input.sheet->header.count; cell++) {
        if (!file->is_result[cell])
            text_add_span(row, format_unescape(record_cell(record, cell)));
        text_add_char(row, END_OF_CELL);
    }
    if (row->failed)
        return fail_for_memory(diagnostic);
    file->row_count++;
    return (fwrite(finding, sizeof *finding, 1, file->spool) == 1 &&
            fwrite(&row->length, sizeof row->length, 1, file->spool) == 1 &&
            fwrite(row->bytes, row->length, 1, file->spool) == 1) ||
           spool_fail(diagnostic);
}

bool result_file_load(struct result_file *file, struct arena *scratch,
                      struct diagnostic *diagnostic) {
    file->spool = spool_open_stream(diagnostic);
    if (!file->spool)
        return false;
    struct record record;
    enum reading reading;
    while ((reading = input_next(&file->input, &record, diagnostic)) == READ_RECORD) {
        struct finding finding;
        if (!read_finding(file, &record, scratch, &finding, diagnostic) ||
            !read_win_rate(file, &record, scratch, &finding, diagnostic))
            return diagnostic_at(diagnostic, file->input.sheet->name, record.line);
        if (!spool_row(file, &record, &finding, diagnostic))
            return false;
        arena_reset(scratch);
    }
    return reading == READ_END && (fflush(file->spool) == 0 || spool_fail(diagnostic));
}

void result_file_rewind(struct result_file *file) {
    (void)fseek(file->spool, 0, SEEK_SET); /* a failure shows in the next read */
}

bool result_file_next(struct result_file *file, struct result_row *row,
                      struct diagnostic *diagnostic) {
    struct text *text = &file->row; /* it has held every row, and so has the room */
    if (fread(&row->finding, sizeof row->finding, 1, file->spool) != 1 ||
        fread(&text->length, sizeof text->length, 1, file->spool) != 1 ||
        text->length > text->capacity || fread(text->bytes, text->length, 1, file->spool) != 1)
        return spool_fail(diagnostic);
    struct span rest = text_span(text);
    for (int cell = 0; cell < file->input.sheet->header.count; cell++)
        file->cells[cell] = take_until(&rest, END_OF_CELL);
    for (int i = 0; i < file->key_count; i++)
        row->keys[i] = file->cells[file->key_cells[i]];
    row->matched_keys = file->key_count;
    return true;
}

void result_file_close(struct result_file *file) {
    input_close(&file->input);
    text_free(&file->row);
    if (file->spool)
        (void)fclose(file->spool);
}
