#include "sheet/xlsx/area.h"

#include "base/words.h"

int take_column(const char **reference) {
    int column = 0;
    for (; is_letter(**reference) && column <= XLSX_COLUMNS; ++*reference)
        column = column * 26 + ((**reference | 0x20) - 'a' + 1);
    return column - 1;
}

static bool take_corner(const char **reference, int *column, int *row) {
    *reference += **reference == '$';
    *column = take_column(reference);
    *reference += **reference == '$';
    size_t digits = strspn(*reference, "0123456789");
    *row = index_of((struct span){*reference, digits});
    *reference += digits;
    return *column >= 0 && *column < XLSX_COLUMNS && *row >= 1;
}

bool take_area(const char **reference, struct area *area) {
    if (!take_corner(reference, &area->left, &area->first) || **reference != ':')
        return false;
    ++*reference;
    return take_corner(reference, &area->right, &area->last) && area->left <= area->right &&
           area->first <= area->last;
}
