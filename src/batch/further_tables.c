#include "batch/further_tables.h"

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
        struct record *records = NULL;
        if (!check_aliases(arena, table, diagnostic) ||
            !input_read_all(input, FURTHER_ROWS_MAX, "rows", &records, &table->count, diagnostic))
            return false;
        table->records = records;
        if (batch->action->describe)
            batch->action->describe(input, out);
        input_write_first_notes(input, notes);
        input_write_last_notes(input, notes);
        tables->wants_bom |= input_wants_bom(input);
        input_close(input);
    }
    return true;
}
