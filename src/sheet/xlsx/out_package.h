/* The zip archive of a workbook that is being written, and the parts that tie its sheets together.
 */
#ifndef GCSOLVE_SHEET_XLSX_OUT_PACKAGE_H
#define GCSOLVE_SHEET_XLSX_OUT_PACKAGE_H

#include "sheet/atomic_file.h"

#define XML_DECLARATION "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n"
#define SPREADSHEET_NAMESPACE "http://schemas.openxmlformats.org/spreadsheetml/2006/main"

struct out_sheet;

/* Takes finished sheets that share a palette, and closes their files. */
bool out_package_write(struct output *output, struct out_sheet *const *sheets, int count,
                       struct diagnostic *diagnostic);

#endif
