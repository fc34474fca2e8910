/* Parsing a long sheet twice would double its cost. So its start is parsed, and the rest only if
 * a search of the bytes finds what may be a merged range, or a cell further to the right. */
#include "sheet/xlsx/outline.h"

enum { START_BYTES = 256 << 10, BLOCK_SIZE = 64 << 10, OVERLAP = 16 };

/* `block` ends in a NUL. Both mergeCell and r="C7" have an r, which is quick to find. */
static bool may_add(struct span block, int width) {
    const char *end = block.bytes + block.length;
    for (const char *at = block.bytes; (at = memchr(at, 'r', (size_t)(end - at))) != NULL;) {
        at++;
        if (at[0] == '=' && at[1]) {
            at += 2;
            if (take_column(&at) >= width)
                return true;
        } else if (at[0] == 'g' && strncmp(at, "geCell", strlen("geCell")) == 0) {
            return true;
        }
    }
    return span_has(block, '\0'); /* UTF-16 hides them from this search */
}

static bool search(const struct package *package, const char *name, int width, bool *found) {
    char block[OVERLAP + BLOCK_SIZE + 1];
    memset(block, ' ', OVERLAP);
    struct part part;
    int count = part_open(&part, package, name, (struct part_hooks){0}, NULL) ? 1 : -1;
    while (count > 0 && !*found && (count = part_read(&part, block + OVERLAP, BLOCK_SIZE)) > 0) {
        block[OVERLAP + count] = '\0';
        *found = may_add((struct span){block, OVERLAP + (size_t)count}, width);
        memmove(block, block + count, OVERLAP);
    }
    part_close(&part);
    return count >= 0;
}

static bool parse_to(struct worksheet *sheet, uint64_t bytes, int *width) {
    enum reading reading = READ_RECORD;
    while (sheet->part.read <= bytes && (reading = worksheet_next(sheet)) == READ_RECORD)
        *width = sheet->row.count > *width ? sheet->row.count : *width;
    return reading != READ_FAILED;
}

bool outline_read(struct worksheet *sheet, const char *part, struct merges *merges, int *width) {
    sheet->merges = merges;
    bool read = parse_to(sheet, START_BYTES, width);
    bool parses_rest = sheet->part.ended || sheet->unplaced;
    read = read && (parses_rest || search(sheet->part.package, part, *width, &parses_rest)) &&
           (!parses_rest || parse_to(sheet, UINT64_MAX, width));
    sheet->merges = NULL;
    return read;
}
