/* Rows are counted by their hashes. A collision can only make rows be taken for repeats. */
#include "decide/repeats.h"

#include "base/span.h"
#include "base/words.h"

#include <stdlib.h>

enum { FILES = 2 };

struct search {
    struct result_file *files[FILES];
    uint64_t *hashes; /* room for the rows of either file */
    struct arena *arena, *scratch;
    struct diagnostic *diagnostic;
};

static uint64_t hash_span(uint64_t hash, struct span text) {
    for (size_t at = 0; at < text.length; at++)
        hash = hash_add(hash, text.bytes[at]);
    return hash_add(hash, END_OF_CELL);
}

static uint64_t hash_keys(struct arena *scratch, const struct result_row *row, int count) {
    uint64_t hash = HASH_START;
    for (int i = 0; i < count; i++)
        hash = hash_span(hash, word_fold(scratch, trim(row->keys[i])));
    return hash;
}

static int by_hash(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left;
    uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

/* Leaves the sorted hashes of the file's keys in the search. */
static bool hash_rows(struct search *search, struct result_file *file, bool with_answers) {
    result_file_rewind(file);
    for (int64_t i = 0; i < file->row_count; i++) {
        struct result_row row;
        if (!result_file_next(file, &row, search->diagnostic))
            return false;
        uint64_t hash = hash_keys(search->scratch, &row, file->key_count);
        if (with_answers)
            hash = hash_span(hash_add(hash, (char)row.finding.status),
                             span_of(show(row.finding.answer).text));
        search->hashes[i] = hash;
        arena_reset(search->scratch);
    }
    qsort(search->hashes, (size_t)file->row_count, sizeof *search->hashes, by_hash);
    return true;
}

/* Counts the rows that have the keys of an earlier row of their file. `repeated` gets a hash for
 * each, unless it is NULL. */
static bool count_repeats(struct search *search, bool with_answers, uint64_t *repeated,
                          size_t *count) {
    *count = 0;
    for (int side = 0; side < FILES; side++) {
        if (!hash_rows(search, search->files[side], with_answers))
            return false;
        for (int64_t i = 1; i < search->files[side]->row_count; i++) {
            if (search->hashes[i] != search->hashes[i - 1])
                continue;
            if (repeated)
                repeated[*count] = search->hashes[i];
            ++*count;
        }
    }
    return true;
}

/* Makes the column a key if both files have it, and it lowers the repeats that are `left`. */
static bool try_column(struct search *search, struct span header, size_t *left) {
    for (int side = 0; side < FILES; side++) {
        struct result_file *file = search->files[side];
        int cell = sheet_find_header(search->arena, file->input.sheet, header);
        if (cell < 0 || file->is_result[cell] || file->key_count == KEYS_MAX)
            return true;
        file->key_cells[file->key_count] = cell;
    }
    for (int side = 0; side < FILES; side++)
        search->files[side]->key_count++;
    size_t count;
    if (!count_repeats(search, false, NULL, &count))
        return false;
    for (int side = 0; side < FILES && count == *left; side++)
        search->files[side]->key_count--;
    *left = count;
    return true;
}

/* The user's own columns come first: an id or a swept variable names a row, and gcsolve's columns
 * may be computed from it. */
static bool add_keys(struct search *search, const struct record *header, size_t *left) {
    for (int of_gcsolve = 0; of_gcsolve < 2; of_gcsolve++) {
        for (int cell = 0; cell < header->count && *left != 0; cell++) {
            struct span name = trim(header->cells[cell]);
            bool is_column = column_find(word_key(search->arena, name)) != COLUMN_NONE;
            if (is_column == of_gcsolve && !try_column(search, name, left))
                return false;
        }
    }
    return true;
}

bool repeats_find(struct repeats *repeats, struct result_file *old, struct result_file *new,
                  struct arena *arena, struct arena *scratch, struct diagnostic *diagnostic) {
    size_t most = (size_t)wide_max(old->row_count, new->row_count);
    struct search search = {
        {old, new}, ARENA_NEW(arena, uint64_t, most), arena, scratch, diagnostic};
    *repeats = (struct repeats){old->key_count, .hashes = ARENA_NEW(arena, uint64_t, FILES * most)};
    if (!count_repeats(&search, false, repeats->hashes, &repeats->count))
        return false;
    qsort(repeats->hashes, repeats->count, sizeof *repeats->hashes, by_hash);
    size_t left = repeats->count;
    size_t alike = 0;
    if (!add_keys(&search, &new->input.sheet->header, &left) ||
        (left != 0 && !count_repeats(&search, true, NULL, &alike)))
        return false;
    repeats->ambiguous = alike < left;
    return true;
}

void repeats_choose_keys(const struct repeats *repeats, struct arena *scratch,
                         struct result_row *row) {
    if (row->matched_keys == repeats->key_count)
        return;
    uint64_t hash = hash_keys(scratch, row, repeats->key_count);
    if (!bsearch(&hash, repeats->hashes, repeats->count, sizeof hash, by_hash))
        row->matched_keys = repeats->key_count;
}
