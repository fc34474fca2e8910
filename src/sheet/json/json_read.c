#include "sheet/json/json_read.h"

#include "sheet/json/documents.h"
#include "sheet/json/rows.h"

static enum reading next_record(struct reader *reader, struct record *record,
                                struct diagnostic *diagnostic) {
    enum reading reading =
        row_store_next(reader->state, reader->mark, &reader->at, record, diagnostic);
    if (reading == READ_RECORD)
        reader->line = record->line;
    return reading;
}

static void rewind_rows(struct reader *reader) {
    row_store_rewind(reader->state);
}

static bool is_never_dry(const struct reader *reader) {
    (void)reader;
    return false;
}

static double share_read(const struct reader *reader) {
    const struct row_store *store = reader->state;
    return store->size ? (double)reader->at / (double)store->size : -1;
}

static void close_rows(struct reader *reader) {
    row_store_close(reader->state);
    free(reader->state);
}

static bool add_documents(struct documents *documents, struct row_walk *walk) {
    json_object *root;
    enum reading reading;
    while ((reading = documents_next(documents, &root, walk->diagnostic)) == READ_RECORD) {
        bool alone = walk->documents == 0 && !documents_go_on(documents);
        bool added = alone ? rows_add_file(walk, root) : rows_add_line(walk, root, documents->line);
        json_object_put(root);
        if (!added)
            return diagnostic_at(walk->diagnostic, NULL, walk->line);
    }
    return reading == READ_END && rows_finish(walk);
}

static const char *kept(struct arena *arena, const struct text *text) {
    return text->length != 0 ? arena_string(arena, text_span(text)) : NULL;
}

static bool read_table(struct reader *reader, struct arena *arena, struct documents *documents,
                       const char *table, struct diagnostic *diagnostic) {
    static const struct record_source source = {next_record, rewind_rows, is_never_dry, share_read,
                                                close_rows};
    struct row_store *store = calloc(1, sizeof *store);
    if (!store)
        return fail_for_memory(diagnostic);
    reader->source = &source;
    reader->state = store;
    struct row_walk walk = {.store = store, .wanted = table ? table : "", .diagnostic = diagnostic};
    bool read = add_documents(documents, &walk);
    reader->json = (struct json_facts){.is_json = true,
                                       .inner_tables = kept(arena, &walk.choices),
                                       .passed = kept(arena, &walk.passed),
                                       .repeated_line = documents->repeated_line};
    rows_close(&walk);
    if (read && table)
        reader_name_part(reader, arena, reader->name, table);
    return read && row_store_finish(store, arena, &reader->json.header, diagnostic);
}

enum reading json_read_open(struct reader *reader, struct arena *arena, const char *table,
                            struct text *start, struct diagnostic *diagnostic) {
    struct documents documents = {.decoder = &reader->decoder};
    enum reading reading = READ_END;
    if (!documents_are_json(&documents, reader->name)) {
        *start = documents.text;
        documents.text = (struct text){0};
    } else if (read_table(reader, arena, &documents, table, diagnostic)) {
        reading = READ_RECORD;
    } else {
        reading = READ_FAILED;
    }
    documents_close(&documents);
    return reading;
}
