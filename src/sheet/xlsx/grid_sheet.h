/* A workbook's second sheet: the answers again, with a row for each enemy and a column for each
 * kit. The jobs of one enemy come kit by kit, so they are held until the next enemy's begin. */
#ifndef GCSOLVE_SHEET_XLSX_GRID_SHEET_H
#define GCSOLVE_SHEET_XLSX_GRID_SHEET_H

#include "sheet/format.h"
#include "sheet/xlsx/out_sheet.h"

struct grid_sheet {
    const struct grid_style *style;
    struct out_sheet sheet;
    struct array entries; /* the present enemy's grid_entries */
    struct results cells; /* theirs */
};

bool grid_sheet_open(struct grid_sheet *grid, struct palette *palette,
                     const struct grid_style *style);

bool grid_sheet_add(struct grid_sheet *grid, const struct grid_entry *entry);
bool grid_sheet_finish(struct grid_sheet *grid);
void grid_sheet_free(struct grid_sheet *grid);

#endif
