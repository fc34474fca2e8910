/* One thread must write a workbook, so the workers pack their cells for it: a tag, then each cell's
 * length and bytes. */
#ifndef GCSOLVE_SHEET_XLSX_PACKED_H
#define GCSOLVE_SHEET_XLSX_PACKED_H

#include "base/text.h"

enum packed_tag {
    PACKED_HEADER,
    PACKED_ROW,
    PACKED_GRID,
    PACKED_HIDE /* the next row; it has no cells */
};

static inline void pack_cell(struct text *text, struct span cell) {
    uint32_t length = (uint32_t)cell.length;
    text_add_span(text, (struct span){(const char *)&length, sizeof length});
    text_add_span(text, cell);
}

static inline struct span unpack_cell(struct span *rest) {
    uint32_t length;
    memcpy(&length, rest->bytes, sizeof length);
    struct span cell = span_cut(*rest, sizeof length, sizeof length + length);
    *rest = span_from(*rest, sizeof length + length);
    return cell;
}

#endif
