#include "batch/further_tables.h"

static bool check_row(const struct further_table *table, const struct record *record,
                      struct diagnostic *diagnostic) {
    int surplus = sheet_first_surplus(table->sheet, record);
    if (surplus < record->count)
        return fail(diagnostic,
                    "the cell %s lies past the last column; put a cell that holds the "
                    "separator in quotes",
                    quote(record->cells[surplus]).text);
    return table->count < FURTHER_ROWS_MAX ||
           fail(diagnostic, "the table is past the limit of %d rows", FURTHER_ROWS_MAX);
}

static bool read_rows(struct further_table *table, struct input *input,
                      struct diagnostic *diagnostic) {
    struct record record;
    struct record *records = NULL;
    enum reading reading;
    for (int room = 0; (reading = input_next(input, &record, diagnostic)) == READ_RECORD;) {
        if (!check_row(table, &record, diagnostic))
            return diagnostic_at(diagnostic, table->sheet->name, record.line);
        if (table->count == room) {
            room = 2 * room + 16;
            records = ARENA_NEW(input->arena, struct record, room);
            for (int i = 0; i < table->count; i++)
                records[i] = table->records[i];
            table->records = records;
        }
        records[table->count++] = record_copy(input->arena, &record);
    }
    return reading == READ_END;
}

static bool check_aliases(struct arena *arena, const struct further_table *table,
                          struct diagnostic *diagnostic) {
    const struct record *header = &table->sheet->header;
    for (const struct alias *alias = table->option->aliases; alias; alias = alias->next) {
        struct span wanted = further_header(arena, table->option, alias->name);
        if (wanted.length == 0 || headers_have(arena, header->cells, header->count, wanted))
            continue;
        fail(diagnostic, "--map names the header %s, which is not there", quote(wanted).text);
        return diagnostic_at(diagnostic, table->sheet->name, header->line);
    }
    return true;
}

bool further_tables_read(struct further_tables *tables, struct arena *arena,
                         const struct batch *batch, struct text *out, struct diagnostics *notes,
                         struct diagnostic *diagnostic) {
    const struct request *request = batch->request;
    struct input *input = &tables->input;
    for (int i = 0; i < request->tables.further_count; i++) {
        struct further_table *table = &tables->items[i];
        table->option = &request->tables.further[i];
        if (!input_open(input, arena, table->option->path, request, further_role(i), diagnostic))
            return false;
        table->sheet = input->sheet;
        if (!check_aliases(arena, table, diagnostic) || !read_rows(table, input, diagnostic))
            return false;
        if (batch->action->describe)
            batch->action->describe(input, out);
        input_write_first_notes(input, notes);
        input_write_last_notes(input, notes);
        tables->wants_bom |= input_wants_mark(input);
        input_close(input);
    }
    return true;
}
