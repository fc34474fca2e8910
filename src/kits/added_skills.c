#include "kits/added_skills.h"

#include "base/words.h"
#include "columns/field.h"
#include "columns/write_cell.h"

/* One HEADER=VALUE. */
struct added_cell {
    struct span header, value;
    int row;
    int cell; /* in the table; -1 for the name of a kit */
};

struct appender {
    struct whole_table *table;
    struct arena *arena;
    struct diagnostic *diagnostic;
    struct sheet *sheet;
    struct span *headers;
    struct added_cell *cells;
    int cell_count;
};

struct span with_decimal_mark(struct arena *arena, struct span text, char from, char to) {
    char *bytes = ARENA_COPY(arena, char, text.bytes, text.length);
    for (size_t at = 1; from && to && at + 1 < text.length; at++)
        if (bytes[at] == from && is_digit(bytes[at - 1]) && is_digit(bytes[at + 1]))
            bytes[at] = to;
    return (struct span){bytes, text.length};
}

/* A comma ends a cell only if another header follows, so that a value may hold a list. */
static size_t cell_length(struct span text) {
    for (size_t at = span_find(text, '='); at < text.length; at++) {
        struct span rest = span_from(text, at + 1);
        if (text.bytes[at] == ',' && span_find(rest, '=') < span_find(rest, ','))
            return at;
    }
    return text.length;
}

static bool split_row(struct appender *appender, struct span text, int row) {
    do {
        size_t length = cell_length(text);
        struct span cell = span_cut(text, 0, length);
        size_t equals = span_find(cell, '=');
        struct span header = trim(span_cut(cell, 0, equals));
        if (equals == cell.length || header.length == 0 || span_has(header, ','))
            return fail(appender->diagnostic,
                        "%s is not HEADER=VALUE; write a row as 'name=Bomb, damage=50, uses=1'",
                        quote(cell).text);
        appender->cells[appender->cell_count++] =
            (struct added_cell){header, without_quotes(trim(span_from(cell, equals + 1))), row, -1};
        text = span_from(text, length < text.length ? length + 1 : length);
    } while (trim(text).length != 0);
    return true;
}

static enum column column_named(const struct appender *appender, struct span header) {
    return role_find_column(ROLE_SKILLS, word_key(appender->arena, header), RULES_OPTIONAL);
}

/* Under the same header; else where the table has that column; else under a new header. */
static int place_of(struct appender *appender, struct span header) {
    struct record *all = &appender->sheet->header;
    struct span key = word_key(appender->arena, header);
    enum column column = column_named(appender, header);
    for (int i = 0; i < all->count; i++) {
        struct span other = header_text(appender->headers, i);
        if (span_equal(key, word_key(appender->arena, other)))
            return i;
    }
    if (column != COLUMN_NONE && sheet_cell_of(appender->sheet, column) >= 0)
        return sheet_cell_of(appender->sheet, column);
    for (int i = appender->table->own_cells; column != COLUMN_NONE && i < all->count; i++)
        if (column_named(appender, appender->headers[i]) == column)
            return i;
    appender->headers[all->count] = header;
    return all->count++;
}

static const bool *widened(struct arena *arena, const bool *flags, int count, int room) {
    bool *wider = flags ? ARENA_ZERO(arena, bool, room) : NULL;
    return wider ? memcpy(wider, flags, (size_t)count) : NULL;
}

/* A record's cells lie end to end. */
static struct record record_of(struct arena *arena, struct span *cells, int count) {
    size_t length = 0;
    for (int i = 0; i < count; i++)
        length += cells[i].length;
    char *bytes = ARENA_NEW(arena, char, length + 1);
    for (int i = 0; i < count; i++) {
        if (cells[i].length != 0)
            memcpy(bytes, cells[i].bytes, cells[i].length);
        cells[i].bytes = bytes;
        bytes += cells[i].length;
    }
    return (struct record){cells, .count = count};
}

static bool widen_header(struct appender *appender) {
    struct sheet *sheet = appender->sheet;
    struct record *header = &sheet->header;
    int own = header->count;
    appender->headers = ARENA_NEW(appender->arena, struct span, own + appender->cell_count);
    for (int i = 0; i < own; i++)
        appender->headers[i] = header->cells[i];
    for (int i = 0; i < appender->cell_count; i++)
        if (column_named(appender, appender->cells[i].header) != COLUMN_KIT)
            appender->cells[i].cell = place_of(appender, appender->cells[i].header);
    struct record wider = record_of(appender->arena, appender->headers, header->count);
    *header = (struct record){wider.cells, wider.count, header->line, .tab = header->tab};
    sheet->hidden = widened(appender->arena, sheet->hidden, own, header->count);
    sheet->grouped = widened(appender->arena, sheet->grouped, own, header->count);
    const struct meaning *before = sheet->binding.meanings;
    if (!header_bind(appender->arena, header->cells, header->count, &sheet->vocabulary,
                     &sheet->binding, appender->diagnostic))
        return false;
    /* A row of labels may have given a unit that the header lacks. */
    for (int i = 0; i < own; i++)
        sheet->binding.meanings[i].unit = before[i].unit;
    return true;
}

/* A value is typed as a setting is, and is stored as the table would have it. Under the table's own
 * header, it is in that header's unit already. */
static bool spell_value(const struct appender *appender, const struct added_cell *added,
                        struct span *text) {
    const struct sheet *sheet = appender->sheet;
    enum column column = sheet_column_of(sheet, added->cell);
    enum unit unit = sheet->binding.meanings[added->cell].unit;
    *text = with_decimal_mark(appender->arena, added->value, '.', sheet->notation.mark);
    if (column == COLUMN_NONE || !column_is_numeric(column) || column_is_of_roll(column) ||
        unit == UNIT_NONE || column_named(appender, added->header) != column)
        return true;
    struct reading_row row = {.arena = appender->arena, .diagnostic = appender->diagnostic};
    decimal value;
    struct item item = {number_normalise(appender->arena, added->value), UNIT_NONE};
    if (!field_value(&row, column, item, '.', &value))
        return false;
    struct text cell = {0};
    if (value != NO_VALUE)
        cell_write_value(
            &cell, column, value,
            (struct cell_style){(char)(sheet->notation.mark == ',' ? ',' : '.'), true, unit});
    *text = arena_span(appender->arena, text_span(&cell));
    bool failed = cell.failed;
    text_free(&cell);
    return !failed || fail_for_memory(appender->diagnostic);
}

static bool append_row(const struct appender *appender, int row) {
    struct whole_table *table = appender->table;
    struct added_skill *added = &table->added[row];
    int count = appender->sheet->header.count;
    struct span *cells = ARENA_ZERO(appender->arena, struct span, count);
    for (int i = 0; i < appender->cell_count; i++) {
        const struct added_cell *cell = &appender->cells[i];
        if (cell->row != row)
            continue;
        if (cell->cell < 0) {
            added->kit = cell->value;
            continue;
        }
        if (cells[cell->cell].bytes)
            return fail(appender->diagnostic, "a row gives %s twice; keep one",
                        quote(cell->header).text);
        if (!spell_value(appender, cell, &cells[cell->cell]))
            return false;
        if (cell->value.length != 0)
            added->gives |= COLUMN_BIT(sheet_column_of(appender->sheet, cell->cell));
    }
    table->records[table->count++] = record_of(appender->arena, cells, count);
    return true;
}

static bool append_rows(struct appender *appender, const struct request *request) {
    struct whole_table *table = appender->table;
    int rows = request->added_skill_count;
    size_t most_cells = 0;
    for (int row = 0; row < rows; row++)
        most_cells += strlen(request->added_skills[row]) / 2 + 1;
    appender->cells = ARENA_NEW(appender->arena, struct added_cell, most_cells);
    for (int row = 0; row < rows; row++)
        if (!split_row(appender, span_of(request->added_skills[row]), row))
            return false;
    if (appender->cell_count > COLUMNS_MAX)
        return fail(appender->diagnostic, "the limit is %d cells in all", COLUMNS_MAX);
    if (!widen_header(appender))
        return false;
    struct record *records = ARENA_NEW(appender->arena, struct record, table->count + rows);
    for (int i = 0; i < table->count; i++)
        records[i] = table->records[i];
    table->records = records;
    table->added = ARENA_ZERO(appender->arena, struct added_skill, rows);
    for (int row = 0; row < rows; row++)
        if (!append_row(appender, row))
            return false;
    return true;
}

bool added_skills_append(struct whole_table *table, struct arena *arena,
                         const struct request *request, struct diagnostic *diagnostic) {
    if (request->added_skill_count == 0)
        return true;
    struct appender appender = {table, arena, diagnostic,
                                .sheet = ARENA_COPY(arena, struct sheet, table->sheet, 1)};
    if (!append_rows(&appender, request))
        return diagnostic_at(diagnostic, ADDED_SKILLS_NAME, 0);
    table->input.sheet = table->sheet = appender.sheet;
    return true;
}

void added_skills_write_notes(const struct whole_table *table, struct diagnostics *notes) {
    const struct sheet *sheet = table->sheet;
    for (int cell = table->own_cells; cell < sheet->header.count; cell++) {
        const struct header_use *use = &sheet->binding.uses[cell];
        enum column column = sheet_column_of(sheet, cell);
        enum kind kind = request_kind(table->input.request);
        bool is_read = column != COLUMN_NONE && (kind == KIND_NONE || column_is_read(column, kind));
        if (is_read || use->in_formula || use->ignored || use->excused)
            continue;
        diagnostic_start(notes, SEVERITY_WARNING, ADDED_SKILLS_NAME, 0);
        text_printf(&notes->text, "%s is not read", quote(use->text).text);
        column = column_find_typed(use->key);
        if (column != COLUMN_NONE && column_is_of_kit(column))
            text_printf(&notes->text, "; solve as %s", kind_list(column_specs[column].rule).text);
        else
            text_add(&notes->text, "; use it in a formula");
        text_add(&notes->text, ", or leave it out\n");
    }
}
