/* An .xlsx workbook as a sink of records. Rows wait in the temporary folder, not in memory. */
#ifndef GCSOLVE_SHEET_XLSX_XLSX_WRITE_H
#define GCSOLVE_SHEET_XLSX_XLSX_WRITE_H

#include "sheet/writer.h"

extern const struct record_sink xlsx_sink;

#endif
