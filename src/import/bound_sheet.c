#include "import/bound_sheet.h"

#include "base/words.h"
#include "sheet/format.h"

int sheet_find_header(struct arena *arena, const struct sheet *sheet, struct span name) {
    int found = binding_find(arena, &sheet->binding, name);
    if (found != HEADER_ABSENT || !sheet->other_keys)
        return found;
    struct arena_mark mark = arena_mark(arena);
    struct span key = word_key(arena, name);
    for (int i = 0; i < sheet->binding.count && key.length != 0; i++)
        if (!sheet->binding.uses[i].ignored && span_equal(sheet->other_keys[i], key))
            found = i;
    arena_release(arena, mark);
    return found;
}

struct meaning sheet_meaning_under(struct arena *arena, const struct sheet *sheet,
                                   struct span header, unsigned rules) {
    struct vocabulary vocabulary = sheet->vocabulary;
    vocabulary.rules = rules;
    return header_meaning(arena, header, &vocabulary);
}

struct span result_key(struct span key, int *prefixes) {
    for (*prefixes = 0; span_starts(key, "result"); ++*prefixes)
        key = span_from(key, strlen("result"));
    return key;
}

static int cell_under_prefixes(const struct sheet *sheet, const char *name, int wanted) {
    int prefixes;
    int cell = sheet->binding.count - 1;
    while (cell >= 0 && !(span_is(result_key(sheet->binding.uses[cell].key, &prefixes), name) &&
                          prefixes == wanted))
        cell--;
    return cell;
}

int sheet_result_cell(const struct sheet *sheet, const char *name) {
    enum { PREFIXES_MAX = 8 };
    for (int prefixes = PREFIXES_MAX; prefixes >= 0; prefixes--)
        if (cell_under_prefixes(sheet, "status", prefixes) >= 0 &&
            cell_under_prefixes(sheet, "answer", prefixes) >= 0)
            return cell_under_prefixes(sheet, name, prefixes);
    return -1;
}

const bool *sheet_find_results(struct arena *arena, const struct sheet *sheet) {
    /* The keys of the sets in batch/layout.c and decide/tune.c. */
    static const char keys[] = "status answer bound plan message winrate meantime hpleft hpslack "
                               "damageneeded naive verdict score reason least greatest";
    bool *is_result = ARENA_NEW(arena, bool, sheet->binding.count);
    int status = sheet_result_cell(sheet, "status");
    bool began = false;
    for (int cell = 0; cell < sheet->binding.count; cell++) {
        int prefixes;
        struct span key = result_key(sheet->binding.uses[cell].key, &prefixes);
        began |= cell == status || span_is(key, "verdict");
        is_result[cell] = began && is_among(key, keys);
    }
    return is_result;
}

unsigned kinds_without(unsigned kinds, enum column column) {
    for (enum kind kind = 0; kind < KIND_NONE; kind++)
        kinds &= ~((unsigned)column_is_read(column, kind) << kind);
    return kinds;
}

enum kind sheet_row_kind(const struct sheet *sheet, const struct record *record) {
    enum kind kind = KIND_NONE;
    kind_find(trim(record_cell(record, sheet_cell_of(sheet, COLUMN_KIND))), &kind);
    return kind;
}

static inline struct item item_at(const struct sheet *sheet, const struct record *record,
                                  int cell) {
    struct span text = record_cell(record, cell);
    return (struct item){span_starts(text, "'") ? format_unescape(text) : text,
                         cell < 0 ? UNIT_NONE : sheet->binding.meanings[cell].unit};
}

struct item sheet_item(const struct sheet *sheet, const struct record *record, int cell) {
    return item_at(sheet, record, cell);
}

static inline void set_field(struct arena *arena, const struct sheet *sheet,
                             const struct record *record, const struct place *place,
                             struct field *field) {
    field->notation = sheet->notation;
    field->origin = place->clashes ? ORIGIN_CLASH : place->numbered ? ORIGIN_NUMBERED : ORIGIN_CELL;
    field->cell = item_at(sheet, record, place->cells[0]);
    field->notation.grouped = sheet->grouped[place->cells[place->count - 1]];
    field->list = (struct list){0};
    if (!place->numbered)
        return;
    field->list = (struct list){ARENA_NEW(arena, struct item, place->count), place->count};
    for (int i = 0; i < place->count; i++)
        field->list.items[i] = sheet_item(sheet, record, place->cells[i]);
}

struct field sheet_field(struct arena *arena, const struct sheet *sheet,
                         const struct record *record, enum column column) {
    struct field field = {.notation = sheet->notation};
    if (sheet->binding.places[column].count > 0)
        set_field(arena, sheet, record, &sheet->binding.places[column], &field);
    return field;
}

void sheet_fields(struct arena *arena, const struct sheet *sheet, const struct record *record,
                  struct fields *fields) {
    fields_clear(fields);
    for (int i = 0; i < sheet->binding.bound_count; i++) {
        enum column column = sheet->binding.bound[i];
        set_field(arena, sheet, record, &sheet->binding.places[column], fields_add(fields, column));
    }
    if (sheet->chosen_kind)
        fields_set(
            fields, COLUMN_KIND,
            (struct field){.cell = {.text = span_of(sheet->chosen_kind)}, .origin = ORIGIN_CELL});
}

bool sheet_check_column(const struct sheet *sheet, const struct record *record, enum column column,
                        struct diagnostic *diagnostic) {
    const struct place *place = &sheet->binding.places[column];
    for (int i = 0; i < place->count; i++) {
        if (!record_check_cell(record, place->cells[i], column_is_numeric(column), diagnostic)) {
            diagnostic->column = role_column_name(sheet->vocabulary.role, column);
            return false;
        }
    }
    return true;
}

int sheet_first_surplus(const struct sheet *sheet, const struct record *record) {
    int cell = sheet->header.count;
    while (cell < record->count && trim(record->cells[cell]).length == 0)
        cell++;
    return cell < record->count ? cell : record->count;
}
