#include "sheet/xlsx/totals.h"

#include "base/words.h"

static bool on_table(void *totals, const char *name, const char **attributes) {
    const char *reference = attribute_of(attributes, "ref");
    int rows = index_of(span_of(attribute_of(attributes, "totalsRowCount")));
    struct area area;
    if (strcmp(name, "table") == 0 && rows > 0 && take_area(&reference, &area) &&
        rows <= area.last - area.first) {
        area.first = area.last - rows + 1;
        array_add(totals, &area, sizeof area);
    }
    return true;
}

bool totals_read_table(struct array *totals, const struct package *package, const char *part) {
    struct part table;
    return part_parse_whole(&table, package, part, (struct part_hooks){.open = on_table}, totals) &&
           (!totals->failed || fail_for_memory(package->diagnostic));
}

static void declare(struct row_traits *traits, int from, int to) {
    if (traits->totals_to == 0 || from < traits->totals_from)
        traits->totals_from = from;
    if (to > traits->totals_to)
        traits->totals_to = to;
}

void totals_mark(const struct array *totals, struct record *record) {
    const struct area *areas = totals->items;
    for (size_t i = 0; i < totals->count; i++)
        if (areas[i].first <= record->line && record->line <= areas[i].last)
            declare(&record->traits, areas[i].left, areas[i].right + 1);
}

void totals_note_formula(struct span formula, int column, int line, struct row_traits *traits) {
    char range[40];
    struct span function = take_until(&formula, '(');
    if (!is_among(function, "SUM SUBTOTAL AVERAGE MEDIAN MIN MAX COUNT COUNTA"))
        return;
    bool subtotal = is_among(function, "SUBTOTAL");
    if (subtotal)
        take_until(&formula, ',');
    formula = trim(formula);
    if (formula.length >= sizeof range)
        return;
    memcpy(range, formula.bytes, formula.length);
    range[formula.length] = '\0';
    const char *rest = range;
    struct area area;
    if (!take_area(&rest, &area) || strcmp(rest, ")") != 0 || area.left != column ||
        area.right != column || area.last >= line)
        return;
    traits->sums = true;
    if (subtotal) /* the function has no other use */
        declare(traits, 0, XLSX_COLUMNS);
}
