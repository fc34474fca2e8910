/* A workbook's second sheet: the answers again, with a row for each enemy and a column for each
 * kit. The jobs of one enemy come kit by kit, so they are held until the next enemy's begin. */
#ifndef GCSOLVE_SHEET_XLSX_GRID_SHEET_H
#define GCSOLVE_SHEET_XLSX_GRID_SHEET_H

#include "sheet/format.h"
#include "sheet/xlsx/out_sheet.h"

struct grid_sheet {
    const struct grid_style *style;
    struct out_sheet sheet;
    struct text entries; /* an array */
    struct text cells;   /* theirs, packed */
};

bool grid_sheet_open(struct grid_sheet *grid, struct palette *palette,
                     const struct grid_style *style);

/* Takes one entry of format_grid_entry, past its tag, off the front of `rest`. */
bool grid_sheet_add(struct grid_sheet *grid, struct span *rest);

bool grid_sheet_finish(struct grid_sheet *grid);
void grid_sheet_free(struct grid_sheet *grid);

#endif
