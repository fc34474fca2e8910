#include "sheet/json/row_store.h"

#include "sheet/spool.h"

enum { HELD_MAX = 4 << 20 };

/* A row is packed as its head, its path with a NUL, and then the head and text of each cell. */
struct row_head {
    int64_t line;
    uint32_t path_size, cells_size;
};

struct cell_head {
    uint32_t length;
    uint16_t column, type;
};

struct slot {
    int64_t after_line; /* the cell is of the row that follows this line */
    size_t at, length;
};

static void add_bytes(struct text *text, const void *bytes, size_t size) {
    text_add_span(text, (struct span){bytes, size});
}

/* The index of the column, which is added if it is new; or -1. */
static int column_of(struct row_store *store, struct text *name, struct diagnostic *diagnostic) {
    if (!store->indexes)
        store->indexes = json_object_new_object();
    if (!store->indexes || !text_reserve(name, 1) || name->failed) {
        fail_for_memory(diagnostic);
        return -1;
    }
    name->bytes[name->length] = '\0';
    json_object *index;
    if (json_object_object_get_ex(store->indexes, name->bytes, &index))
        return json_object_get_int(index);
    int column = (int)store->slots.count;
    store->name_bytes += name->length;
    if (column == COLUMNS_MAX || store->name_bytes > ROW_BYTES_MAX) {
        fail(diagnostic, "the keys are past the limit of %d columns or %d MiB", COLUMNS_MAX,
             ROW_MIB_MAX);
        return -1;
    }
    array_add(&store->slots, &(struct slot){.after_line = -1}, sizeof(struct slot));
    index = json_object_new_int(column);
    if (index && !store->slots.failed &&
        json_object_object_add(store->indexes, name->bytes, index) == 0)
        return column;
    json_object_put(index);
    fail_for_memory(diagnostic);
    return -1;
}

bool row_store_put(struct row_store *store, struct text *name, struct span text,
                   enum cell_type type, struct diagnostic *diagnostic) {
    if (text.length > CELL_BYTES_MAX)
        return fail_for_long_cell(diagnostic);
    if (store->row.length + text.length > ROW_BYTES_MAX)
        return fail_for_long_row(diagnostic);
    size_t length = name->length;
    for (int number = 2; !store->row.failed; number++) {
        int column = column_of(store, name, diagnostic);
        name->length = length;
        if (column < 0)
            return false;
        struct slot *slot = (struct slot *)store->slots.items + column;
        if (slot->after_line != store->last_line) {
            struct cell_head head = {(uint32_t)text.length, (uint16_t)column, (uint16_t)type};
            add_bytes(&store->row, &head, sizeof head);
            *slot = (struct slot){store->last_line, store->row.length, text.length};
            text_add_span(&store->row, text);
            return true;
        }
        if (span_equal(text, span_cut(text_span(&store->row), slot->at, slot->at + slot->length)))
            return true;
        text_printf(name, " #%d", number);
    }
    return fail_for_memory(diagnostic);
}

static bool spill(struct row_store *store, struct diagnostic *diagnostic) {
    if (!store->file)
        store->file = spool_open_stream(diagnostic);
    if (!store->file)
        return false;
    size_t length = store->held.length;
    store->held.length = 0;
    return (fwrite(store->held.bytes, 1, length, store->file) == length &&
            fflush(store->file) == 0) ||
           spool_fail(diagnostic);
}

bool row_store_end_row(struct row_store *store, int64_t line, struct span path,
                       struct diagnostic *diagnostic) {
    store->last_line = line > store->last_line ? line : store->last_line + 1;
    struct row_head head = {store->last_line, (uint32_t)path.length + 1,
                            (uint32_t)store->row.length};
    add_bytes(&store->held, &head, sizeof head);
    text_add_span(&store->held, path);
    text_add_char(&store->held, '\0');
    text_add_span(&store->held, text_span(&store->row));
    store->size += sizeof head + head.path_size + head.cells_size;
    store->row.length = 0;
    if (store->held.failed || store->row.failed)
        return fail_for_memory(diagnostic);
    return store->held.length < HELD_MAX || spill(store, diagnostic);
}

bool row_store_finish(struct row_store *store, struct arena *arena, struct record *header,
                      struct diagnostic *diagnostic) {
    size_t count = store->slots.count;
    if (count == 0)
        return true;
    struct span *names = ARENA_NEW(arena, struct span, count);
    char *bytes = ARENA_NEW(arena, char, store->name_bytes + 1);
    json_object_iter member;
    json_object_object_foreachC(store->indexes, member) {
        names[json_object_get_int(member.val)] = (struct span){bytes, strlen(member.key)};
        bytes = stpcpy(bytes, member.key);
    }
    *header = (struct record){.cells = names, .count = (int)count};
    store->names = names;
    store->cells = ARENA_NEW(arena, struct span, count);
    store->types = ARENA_NEW(arena, uint8_t, count);
    return !store->file || spill(store, diagnostic);
}

/* The file is read in order, so only `held` needs the offset. */
static bool read_stored(struct row_store *store, size_t offset, void *bytes, size_t size) {
    if (store->file)
        return fread(bytes, size, 1, store->file) == 1;
    memcpy(bytes, store->held.bytes + offset, size);
    return true;
}

/* Lays the cells end to end, in the order of the columns. `bytes` has room for them. */
static void unpack(struct row_store *store, struct span packed, char mark) {
    size_t count = store->slots.count;
    memset(store->cells, 0, count * sizeof *store->cells);
    memset(store->types, CELL_TEXT, count);
    for (struct cell_head head; packed.length != 0;) {
        memcpy(&head, packed.bytes, sizeof head);
        store->cells[head.column] = (struct span){packed.bytes + sizeof head, head.length};
        store->types[head.column] = (uint8_t)head.type;
        packed = span_from(packed, sizeof head + head.length);
    }
    char *end = store->bytes.bytes;
    for (size_t i = 0; i < count; i++) {
        struct span cell = store->cells[i];
        bool respells = mark == ',' && store->types[i] == CELL_NUMBER;
        store->cells[i].bytes = end;
        for (size_t at = 0; at < cell.length; at++)
            *end++ = (char)(respells && cell.bytes[at] == '.' ? mark : cell.bytes[at]);
    }
}

enum reading row_store_next(struct row_store *store, char mark, size_t *at, struct record *record,
                            struct diagnostic *diagnostic) {
    if (!store->names || *at == store->size)
        return READ_END;
    struct row_head head = {0};
    bool read = read_stored(store, *at, &head, sizeof head);
    size_t size = (size_t)head.path_size + head.cells_size;
    if (!text_reserve(&store->row, size) || !text_reserve(&store->bytes, size)) {
        fail_for_memory(diagnostic);
        return READ_FAILED;
    }
    if (!read || !read_stored(store, *at + sizeof head, store->row.bytes, size)) {
        spool_fail(diagnostic);
        return READ_FAILED;
    }
    *at += sizeof head + size;
    unpack(store, (struct span){store->row.bytes + head.path_size, head.cells_size}, mark);
    *record = (struct record){.cells = store->cells,
                              .count = (int)store->slots.count,
                              .line = head.line,
                              .types = store->types,
                              .path = store->row.bytes,
                              .keys = store->names};
    return READ_RECORD;
}

void row_store_rewind(struct row_store *store) {
    if (store->file)
        (void)fseek(store->file, 0, SEEK_SET);
}

void row_store_close(struct row_store *store) {
    if (store->file)
        (void)fclose(store->file);
    json_object_put(store->indexes);
    array_free(&store->slots);
    text_free(&store->row);
    text_free(&store->held);
    text_free(&store->bytes);
}
