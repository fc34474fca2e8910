#include "import/workbook_rows.h"

#include "base/words.h"

/* "Total", "Total damage:", "Max". It is asked only of a row whose formula sums up those above, so
 * it can take words that names_a_total must leave to skills. */
static bool labels_a_sum(struct span cell) {
    static const char words[] = "total totals subtotal sum average avg mean median min max count "
                                "summe gesamt ergebnis somme totale suma итого всего "
                                "합계 총계 소계 평균 合計 合计 总计 總計 小計 小计 平均";
    cell.length -= span_ends(cell, ":");
    struct span first = take_until(&cell, ' ');
    struct span last = first;
    while (cell.length != 0)
        last = take_until(&cell, ' ');
    return is_among(first, "total totals") || is_among(last, words);
}

/* The cell that names a row: that of its skill or kit, or else the first that has a header. */
static int name_cell(const struct sheet *sheet) {
    enum role role = sheet->vocabulary.role;
    int cell = -1;
    if (role == ROLE_SKILLS || role == ROLE_KITS)
        cell = sheet_cell_of(sheet, role == ROLE_SKILLS ? COLUMN_SKILLS : COLUMN_KIT);
    for (int i = 0; i < sheet->header.count && cell < 0; i++)
        if (trim(sheet->header.cells[i]).length != 0)
            cell = i;
    return cell;
}

/* The totals may be those of another table, beside this one. */
static bool is_declared_totals(const struct sheet *sheet, const struct record *record) {
    int from = record->traits.totals_from;
    int to = record->traits.totals_to;
    int name = name_cell(sheet);
    bool meets = name >= from && name < to;
    for (int i = 0; i < sheet->numeric_count; i++) {
        int cell = sheet->numeric[i];
        if (cell >= from && cell < to)
            meets = true;
        else if (record_cell(record, cell).length != 0)
            return false;
    }
    return meets;
}

bool row_is_totals(const struct sheet *sheet, const struct record *record) {
    if (record->traits.totals_to > 0 && is_declared_totals(sheet, record))
        return true;
    if (!record->traits.sums)
        return false;
    int name = name_cell(sheet);
    struct span label = trim(record_cell(record, name));
    if (label.length != 0)
        return labels_a_sum(label);
    for (int i = 0; i < record->count; i++) {
        label = trim(record->cells[i]);
        if (label.length != 0 && record_type(record, i) == CELL_TEXT && !record_merged(record, i))
            return labels_a_sum(label);
    }
    return true;
}

/* What a row has of its own in the cells that are read. */
struct own_values {
    bool number, key; /* a key, such as a kit, may put the row elsewhere */
};

static struct own_values own_values(const struct sheet *sheet, const struct record *record) {
    struct own_values own = {0};
    for (int i = 0; i < sheet->binding.count; i++) {
        enum column column = sheet_column_of(sheet, i);
        if (record_merged(record, i) || trim(record_cell(record, i)).length == 0)
            continue;
        if (column != COLUMN_NONE && column_is_numeric(column))
            own.number = true;
        else if (column != COLUMN_NONE || sheet->binding.uses[i].in_formula)
            own.key = true;
    }
    return own;
}

/* Where no name is merged, only the numbers tell. Any text before them may name another skill. */
static bool starts_with_merged_number(const struct sheet *sheet, const struct record *record) {
    for (int i = 0; i < sheet->binding.count; i++) {
        enum column column = sheet_column_of(sheet, i);
        if (!record_merged(record, i) && trim(record_cell(record, i)).length != 0)
            return false;
        if (record_merged(record, i) == MERGED_UP && column != COLUMN_NONE &&
            column_is_numeric(column))
            return true;
    }
    return false;
}

bool row_continues(const struct sheet *sheet, const struct record *record) {
    enum role role = sheet->vocabulary.role;
    if (role != ROLE_SKILLS && role != ROLE_KITS)
        return false;
    int name = sheet_cell_of(sheet, role == ROLE_SKILLS ? COLUMN_SKILLS : COLUMN_KIT);
    if (record_merged(record, name) != MERGED_UP && !starts_with_merged_number(sheet, record))
        return false;
    struct own_values own = own_values(sheet, record);
    return !own.number && !own.key;
}

bool row_splits_skill(const struct sheet *sheet, const struct record *record) {
    return sheet->vocabulary.role == ROLE_SKILLS &&
           record_merged(record, sheet_cell_of(sheet, COLUMN_SKILLS)) == MERGED_UP &&
           !own_values(sheet, record).key;
}
