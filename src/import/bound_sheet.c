#include "import/bound_sheet.h"

#include "base/words.h"
#include "sheet/format.h"

struct item sheet_item(const struct sheet *sheet, const struct record *record, int cell) {
    return (struct item){format_unescape(record_cell(record, cell)),
                         cell < 0 ? UNIT_NONE : sheet->binding.meanings[cell].unit};
}

void sheet_fields(struct arena *arena, const struct sheet *sheet, const struct record *record,
                  struct field *fields) {
    for (enum column column = 0; column < COLUMN_NONE; column++) {
        const struct place *place = &sheet->binding.places[column];
        struct field *field = &fields[column];
        *field = (struct field){.notation = sheet->notation};
        if (place->count == 0)
            continue;
        field->origin = place->clashes    ? ORIGIN_CLASH
                        : place->numbered ? ORIGIN_NUMBERED
                                          : ORIGIN_CELL;
        field->cell = sheet_item(sheet, record, place->cells[0]);
        if (!place->numbered)
            continue;
        field->list = (struct list){ARENA_NEW(arena, struct item, place->count), place->count};
        for (int i = 0; i < place->count; i++)
            field->list.items[i] = sheet_item(sheet, record, place->cells[i]);
    }
}

int sheet_first_surplus(const struct sheet *sheet, const struct record *record) {
    int cell = sheet->header.count;
    while (cell < record->count && trim(record->cells[cell]).length == 0)
        cell++;
    return cell < record->count ? cell : record->count;
}
