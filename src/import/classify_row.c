#include "import/classify_row.h"

#include "base/words.h"
#include "columns/number.h"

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
    if (role_has_skills(role) || role == ROLE_KITS)
        cell = sheet_cell_of(sheet, role_name_column(role));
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

/* A sum alone is not enough, since a combo's damage may be that of the skills above it. */
static bool row_is_totals(const struct sheet *sheet, const struct record *record) {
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

/* Whether a skill or kit is merged down over this row, which adds nothing that is read. The rows of
 * other tables are written back, so they all stay. */
static bool row_continues(const struct sheet *sheet, const struct record *record) {
    enum role role = sheet->vocabulary.role;
    if (!role_has_skills(role) && role != ROLE_KITS)
        return false;
    int name = sheet_cell_of(sheet, role_name_column(role));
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

/* More rows of mere words than this are data that is not filled in yet. */
enum { LABEL_ROWS_MAX = 4 };

/* One dash of any width, or a line of them. */
static bool is_dashes(struct span cell) {
    static const char *const dashes[] = {"-", "–", "—", "−", "－"};
    for (size_t i = 0; i < sizeof dashes / sizeof *dashes; i++)
        while (span_starts(cell, dashes[i]))
            cell = span_from(cell, strlen(dashes[i]));
    return cell.length == 0;
}

bool record_is_empty(const struct record *record) {
    for (int i = 0; i < record->count; i++) {
        struct span cell = trim(record->cells[i]);
        if (!number_is_blank(cell) && !is_dashes(cell))
            return false;
    }
    return true;
}

bool record_is_comment(const struct record *record) {
    struct span first = trim(record_cell(record, 0));
    if (span_starts(first, "#"))
        return record_type(record, 0) != CELL_ERROR &&
               !(first.length > 2 && first.bytes[1] >= 'A' && first.bytes[1] <= 'Z' &&
                 is_among(first, "#REF! #N/A #NAME? #VALUE! #DIV/0! #NUM! #NULL!"));
    return span_starts(first, "//") || span_starts(first, "```");
}

/* Below the header, one number makes a scenario, and so does an id such as #2. Above it, a title
 * such as `Version,3` has a number too, so it takes two of them, or a kind, if there can be. */
static bool holds_scenario(struct arena *arena, const struct sheet *sheet,
                           const struct record *record) {
    int given = 0;
    for (int i = 0; i < sheet->numeric_count; i++)
        given += cell_holds_numbers(arena, record_cell(record, sheet->numeric[i]));
    struct span first = trim(record->cells[0]);
    if (record->line > sheet->header.line)
        return given > 0 || (first.length > 1 && first.bytes[0] == '#' && is_digit(first.bytes[1]));
    return given > 0 && !sheet->header_is_given &&
           (given >= 2 || sheet->numeric_count == 1 || sheet_row_kind(sheet, record) != KIND_NONE);
}

static bool equals_header(const struct sheet *sheet, const struct record *record) {
    for (int i = 0; i < sheet->header.count; i++)
        if (!span_equal(trim(record_cell(record, i)), trim(sheet->header.cells[i])))
            return false;
    return record->count == sheet->header.count;
}

/* How a row of words compares with the header. */
struct likeness {
    int headers;      /* cells that could be a header of this sheet */
    bool over_number; /* one of them stands where numbers do */
    bool differs;     /* a cell would be read otherwise than its header has it */
    bool moves;       /* a cell names a column that the header has elsewhere */
};

static void compare_cell(struct arena *arena, const struct sheet *sheet, struct span text, int cell,
                         struct likeness *likeness) {
    bool inside = cell < sheet->binding.count;
    struct meaning own = inside ? sheet->binding.meanings[cell] : no_meaning;
    struct header_use use = inside ? sheet->binding.uses[cell] : (struct header_use){0};
    struct meaning named = header_meaning(arena, text, &sheet->vocabulary);
    int found = sheet_find_header(arena, sheet, text);
    bool is_header = named.column != COLUMN_NONE || found != HEADER_ABSENT;
    bool is_number = use.as_number || (own.column != COLUMN_NONE && column_is_numeric(own.column));
    bool same =
        span_equal(word_key(arena, text), use.key) ||
        (named.column != COLUMN_NONE && named.column == own.column && named.number == own.number &&
         strcmp(unit_remark(named.unit), unit_remark(own.unit)) == 0);
    likeness->headers += is_header;
    likeness->over_number |= is_header && is_number;
    likeness->differs |=
        !same && (is_number || (named.column != COLUMN_NONE && column_is_numeric(named.column)));
    likeness->moves |= !same && is_number && found >= 0;
}

static struct likeness compare_with_header(struct arena *arena, const struct sheet *sheet,
                                           const struct record *record) {
    struct likeness likeness = {0};
    for (int i = 0; i < record->count; i++)
        if (trim(record->cells[i]).length != 0)
            compare_cell(arena, sheet, header_text(record->cells, i), i, &likeness);
    return likeness;
}

/* A row below the header that has words, and no value, where numbers belong. */
static enum row_sort sort_words(const struct classifier *classifier, struct arena *arena,
                                const struct record *record, struct labels labels) {
    struct likeness likeness = compare_with_header(arena, classifier->sheet, record);
    if (likeness.over_number && likeness.headers > 1 && likeness.differs &&
        (classifier->began || (likeness.moves && !classifier->after_types)))
        return ROW_OTHER_HEADER;
    if (classifier->began)
        return likeness.over_number && !likeness.differs ? ROW_REPEAT : ROW_DATA;
    bool enough = labels.words > !classifier->after_types;
    return labels.describes || (likeness.over_number && !likeness.differs) ||
                   (enough && !labels.has_digit && classifier->labels < LABEL_ROWS_MAX)
               ? ROW_LABELS
               : ROW_DATA;
}

static enum row_sort sort_filled(struct classifier *classifier, struct arena *arena,
                                 const struct record *record) {
    const struct sheet *sheet = classifier->sheet;
    if (equals_header(sheet, record))
        return ROW_REPEAT;
    if (record->line < sheet->header.line && !holds_scenario(arena, sheet, record))
        return record_is_comment(record) ? ROW_COMMENT : ROW_TITLE;
    if (sheet->vocabulary.role == ROLE_RESULTS || record->line < sheet->header.line)
        return ROW_DATA;
    if (record_is_comment(record))
        return holds_scenario(arena, sheet, record) ? ROW_DATA : ROW_COMMENT;
    struct labels labels = labels_of(arena, sheet, record);
    if (labels.has_value)
        return ROW_DATA;
    if (!classifier->began && labels_are_types(record))
        return ROW_LABELS;
    return labels.words > 0 || labels.describes ? sort_words(classifier, arena, record, labels)
                                                : ROW_DATA;
}

/* The quick way for the usual row. */
static bool has_plain_number(const struct sheet *sheet, const struct record *record) {
    for (int i = 0; i < sheet->numeric_count; i++) {
        struct span cell = record_cell(record, sheet->numeric[i]);
        if (cell.length != 0 && is_digit(cell.bytes[0]))
            return !span_equal(cell, sheet->header.cells[sheet->numeric[i]]);
    }
    return false;
}

static enum row_sort sort_row(struct classifier *classifier, struct arena *arena,
                              const struct record *record) {
    const struct sheet *sheet = classifier->sheet;
    if (record->path) { /* JSON has no titles, labels or comments among its rows */
        classifier->began = true;
        return record_is_empty(record) ? ROW_EMPTY : ROW_DATA;
    }
    if (classifier->began && record->types && row_is_totals(sheet, record))
        return ROW_TOTALS;
    if (classifier->began && record->merged && row_continues(sheet, record))
        return ROW_CONTINUED;
    if (classifier->began && has_plain_number(sheet, record) && !record_is_comment(record))
        return ROW_DATA;
    if (record->line == sheet->header.line || record->line == sheet->upper_line ||
        (record->line == 1 && span_starts(record_cell(record, 0), "sep=")))
        return ROW_HEADER;
    if (record_is_empty(record))
        return ROW_EMPTY;
    struct arena_mark mark = arena_mark(arena);
    enum row_sort sort = sort_filled(classifier, arena, record);
    classifier->began |= sort == ROW_DATA && record->line > sheet->header.line;
    classifier->labels += sort == ROW_LABELS;
    classifier->after_types = !classifier->began && (sort == ROW_LABELS || sort == ROW_COMMENT) &&
                              record->line > sheet->header.line &&
                              labels_of(arena, sheet, record).has_type;
    arena_release(arena, mark);
    return sort;
}

bool names_a_total(struct span text) {
    enum { LONGEST = 12 };
    text.length -= span_ends(text, ":");
    if (text.length == 0)
        return false;
    /* A spreadsheet names a subtotal "Mage Total". */
    if (span_ends(text, " Total") || span_ends(text, " total") || span_ends(text, " TOTAL"))
        return true;
    char first = (char)(text.bytes[0] | 0x20);
    if (text.length > LONGEST ||
        ((signed char)first >= 0 && first != 't' && first != 's' && first != 'a' && first != 'g'))
        return false;
    return same_word(text, span_of("grand total")) ||
           is_among(text, "total totals subtotal sum average avg summe gesamt 합계 총계 소계 평균 "
                          "合計 合计 总计 小計 平均 Итого");
}

/* A total of typed numbers is known by its name and its damage together: that of all the skills
 * above, or of those since the last total. Any other row's damage is added to the sums. */
static bool sums_up_skills(struct classifier *classifier, const struct record *record) {
    const struct sheet *sheet = classifier->sheet;
    struct span damage = trim(record_cell(record, sheet_cell_of(sheet, COLUMN_DAMAGE)));
    struct span name = trim(record_cell(record, sheet_cell_of(sheet, COLUMN_SKILLS)));
    struct number number;
    if (damage.length == 0 ||
        number_read(damage, sheet->notation.mark, UNIT_NONE, &number) != NUMBER_OK ||
        number.value <= 0)
        return false;
    if ((number.value == classifier->damage || number.value == classifier->group_damage) &&
        names_a_total(name.length != 0 ? name : trim(record->cells[0]))) {
        classifier->group_damage = 0;
        return true;
    }
    classifier->damage = wide_add(classifier->damage, number.value);
    classifier->group_damage = wide_add(classifier->group_damage, number.value);
    return false;
}

enum row_sort classify_row(struct classifier *classifier, struct arena *arena,
                           const struct record *record) {
    enum row_sort sort = sort_row(classifier, arena, record);
    if (sort == ROW_DATA && classifier->sheet->vocabulary.role == ROLE_SKILLS &&
        sums_up_skills(classifier, record))
        return ROW_TOTALS;
    return sort;
}
