/* Any bytes as a sheet: decoded, surveyed, bound to columns, and read row by row into scenarios.
 * Rows that were read must read back the same once they are written as CSV.
 * A sheet that starts with S is read as a skill table, with E as a table of enemies, and with K as
 * one of kits. One that starts with a bracket may be JSON. */
#include "columns/read_scenario.h"
#include "fuzz/fuzz.h"
#include "import/input.h"

#include <stdio.h>

static void read_scenario(struct arena *arena, const struct sheet *sheet,
                          const struct record *record) {
    struct fields fields;
    sheet_fields(arena, sheet, record, &fields);
    struct diagnostic diagnostic = {0};
    struct reading_row row = {.arena = arena, .diagnostic = &diagnostic};
    struct scenario scenario;
    struct expectation expected;
    bool valid = row_read(&row, (struct row_source){.fields = &fields}, &scenario, &expected);
    if (valid)
        require_valid_scenario(&scenario);
    if (!valid || row.noted)
        require_worded(&diagnostic);
}

/* Each row gets a last cell, as it gets results, so that none is a blank line. */
static void require_round_trip(struct arena *arena, const struct record *records, int count,
                               char separator) {
    struct text text = {0};
    text_add(&text, "a plain first line\n");
    for (int i = 0; i < count; i++) {
        for (int cell = 0; cell < records[i].count; cell++) {
            format_csv_cell(&text, records[i].cells[cell], separator);
            text_add_char(&text, separator);
        }
        text_add(&text, "last\n");
    }
    FILE *file = file_of(kept(arena, &text));
    struct reader reader;
    struct diagnostic diagnostic = {0};
    struct record again;
    require(reader_open(&reader, fileno(file), NULL, &diagnostic));
    reader_rewind(&reader, separator);
    require(reader_next(&reader, &again, &diagnostic) == READ_RECORD);
    for (int i = 0; i < count; i++) {
        require(reader_next(&reader, &again, &diagnostic) == READ_RECORD);
        require(again.count == records[i].count + 1);
        for (int cell = 0; cell < records[i].count; cell++)
            require(span_equal(again.cells[cell], records[i].cells[cell]));
    }
    require(reader_next(&reader, &again, &diagnostic) == READ_END);
    reader_close(&reader);
    fclose(file);
}

/* A sheet of `size` bytes has no more rows or lines than that. */
static void read_rows(struct arena *arena, struct input *input, size_t size) {
    struct record *records = ARENA_NEW(arena, struct record, size + 1);
    int count = 0;
    struct diagnostic diagnostic = {0};
    enum reading reading;
    struct record record;
    while ((reading = input_next(input, &record, &diagnostic)) == READ_RECORD) {
        require(record.line > (count ? records[count - 1].line : 0));
        require(record.line <= (int64_t)size);
        for (int i = 0; i < record.count; i++)
            require(as_cell(record.cells[i]).length == record.cells[i].length);
        records[count++] = record_copy(arena, &record);
        read_scenario(arena, input->sheet, &record);
    }
    if (reading == READ_FAILED)
        require_worded(&diagnostic);
    require_round_trip(arena, records, count, input->sheet->separator);

    struct diagnostics notes = {0};
    input_write_first_notes(input, &notes);
    input_write_last_notes(input, &notes);
    struct text lines = {0};
    for (size_t i = 0; i < notes.items.count; i++) {
        struct message message = diagnostics_get(&notes, i);
        message_write(&lines, &message);
    }
    diagnostics_free(&notes);
    struct span written = kept(arena, &lines);
    require(as_cell(written).length == written.length && !span_has(written, '\x1b'));
}

void fuzz_dialect(struct arena *arena, struct span input) {
    enum role role = span_starts(input, "E")   ? ROLE_ENEMIES
                     : span_starts(input, "S") ? ROLE_SKILLS
                     : span_starts(input, "K") ? ROLE_KITS
                                               : ROLE_SCENARIOS;
    FILE *file = file_of(input);

    struct input sheet;
    struct diagnostic diagnostic = {0};
    if (input_open(&sheet, arena, path_of(file).text, &(struct request){0}, role, &diagnostic))
        read_rows(arena, &sheet, input.length);
    else
        require_worded(&diagnostic);
    input_close(&sheet);
    fclose(file);
}
