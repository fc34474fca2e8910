#include "decide/result_file.h"

#include "base/words.h"
#include "batch/layout.h"
#include "columns/number.h"

bool result_file_open(struct result_file *file, struct arena *arena, const char *path,
                      const struct request *request, struct problem *problem) {
    if (!input_open(&file->input, arena, path, request, ROLE_RESULTS, problem))
        return false;
    const struct sheet *sheet = file->input.sheet;
    file->status_cell = sheet_result_cell(sheet, "status");
    file->answer_cell = sheet_result_cell(sheet, "answer");
    file->bound_cell = sheet_result_cell(sheet, "bound");
    return true;
}

static bool add_key(struct result_file *file, struct arena *arena, struct span name,
                    struct problem *problem) {
    const struct sheet *sheet = file->input.sheet;
    if (file->key_count == KEYS_MAX)
        return fail(problem, "--key is past the limit of %d columns", KEYS_MAX);
    int cell = sheet_find_header(arena, sheet, name);
    file->key_cells[file->key_count++] = cell;
    if (cell >= 0)
        return true;
    fail(problem,
         "rows are matched by the column %s, which %s; name columns that both files have, with "
         "--key A,B",
         quote(name).text, cell == HEADER_TWICE ? "is here twice" : "is not here");
    return problem_at(problem, sheet->name, sheet->header.line);
}

bool result_files_find_keys(struct result_file *old, struct result_file *new, struct arena *arena,
                            const struct request *request, struct problem *problem) {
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
        if (!label_find(arena, sheet, request->label, new->status_cell, &label, problem))
            return false;
        bool is_value = label >= 0 && !request->label &&
                        column_find(word_key(arena, sheet->header.cells[label])) != COLUMN_NONE;
        if (label >= 0 && label != kit_cell && !is_value)
            names[count++] = sheet->header.cells[label];
        if (kit_cell >= 0 || sheet_find_header(arena, old->input.sheet, kit) >= 0)
            names[count++] = kit;
    }
    for (int i = 0; i < count; i++)
        if (!add_key(new, arena, names[i], problem) || !add_key(old, arena, names[i], problem))
            return false;
    if (count > 0)
        return true;
    fail(problem, "no column names the rows; say which ones to match them by, with --key A,B");
    return problem_at(problem, sheet->name, sheet->header.line);
}

static bool read_number(const struct sheet *sheet, const struct record *record, int cell,
                        struct arena *scratch, decimal *value, struct problem *problem) {
    struct span text = number_normalise(scratch, sheet_item(sheet, record, cell).text);
    struct number number = {0};
    bool good = number_read(text, sheet->notation.mark, UNIT_NONE, &number) == NUMBER_OK;
    *value = number.value;
    return (good && number.value >= 0) ||
           fail(problem, "%s is not a number that gcsolve wrote; solve the file again",
                quote(text).text);
}

static bool read_finding(const struct result_file *file, const struct record *record,
                         struct arena *scratch, struct finding *finding, struct problem *problem) {
    const struct sheet *sheet = file->input.sheet;
    struct span status = trim(record_cell(record, file->status_cell));
    *finding = (struct finding){0};
    while (!same_word(status, span_of(status_name(finding->status))))
        if (finding->status++ == STATUS_ERROR)
            return fail_in(problem, "status",
                           "%s is not a status; remove the row, or solve the file again",
                           quote(status).text);
    if (finding->status != STATUS_OPTIMAL && finding->status != STATUS_FEASIBLE)
        return true;
    if (!read_number(sheet, record, file->answer_cell, scratch, &finding->answer, problem)) {
        problem->column = "answer";
        return false;
    }
    finding->bound = finding->answer;
    if (finding->status == STATUS_OPTIMAL ||
        read_number(sheet, record, file->bound_cell, scratch, &finding->bound, problem))
        return true;
    if (file->bound_cell < 0)
        fail(problem, "an answer that is not proven needs its bound; keep that column");
    problem->column = "bound";
    return false;
}

enum reading result_file_next(struct result_file *file, struct arena *scratch,
                              struct result_row *row, struct problem *problem) {
    struct record record;
    enum reading reading = input_next(&file->input, &record, problem);
    if (reading != READ_RECORD)
        return reading;
    for (int i = 0; i < file->key_count; i++)
        row->keys[i] = format_unescape(record_cell(&record, file->key_cells[i]));
    if (read_finding(file, &record, scratch, &row->finding, problem))
        return READ_RECORD;
    problem_at(problem, file->input.sheet->name, record.line);
    return READ_FAILED;
}
