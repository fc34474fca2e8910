#include "kits/owners.h"

#include "base/words.h"
#include "columns/number.h"

#include <stdlib.h>

/* One name in one row's cell. */
struct mention {
    struct span name, key;
    int row, place;
};

static bool cut_names(struct arena *arena, const struct whole_table *skills, int row, bool split,
                      struct list *names, struct diagnostic *diagnostic) {
    const struct record *record = &skills->records[row];
    struct item item = sheet_item(skills->sheet, record, sheet_cell_of(skills->sheet, COLUMN_KIT));
    item.text = trim(item.text);
    *names = (struct list){ARENA_COPY(arena, struct item, &item, 1), 1};
    if (!sheet_check_column(skills->sheet, record, COLUMN_KIT, diagnostic) ||
        (split && !list_cut(arena, without_brackets(item.text), ";|,", names, diagnostic)))
        return diagnostic_at(diagnostic, skills->sheet->name, record->line);
    int count = 0;
    for (int i = 0; i < names->count; i++)
        if (names->items[i].text.length != 0)
            names->items[count++].text =
                split ? without_quotes(names->items[i].text) : names->items[i].text;
    names->count = count ? count : 1;
    return true;
}

static int by_key(const void *left, const void *right) {
    const struct mention *a = left;
    const struct mention *b = right;
    int order = span_compare(a->key, b->key);
    return order ? order : a->place - b->place;
}

static void group(struct arena *arena, const struct mention *mentions, int count,
                  struct owners *owners) {
    int *rows = ARENA_NEW(arena, int, count);
    struct owner *last = NULL;
    *owners = (struct owners){ARENA_NEW(arena, struct owner, count), 0};
    for (const struct mention *mention = mentions; mention < mentions + count; mention++) {
        if (!last || !span_equal(last->key, mention->key)) {
            last = &owners->items[owners->count++];
            *last = (struct owner){mention->name, mention->key, rows, 0, mention->place};
        } else if (rows[-1] == mention->row) {
            continue;
        }
        *rows++ = mention->row;
        last->count++;
    }
}

bool owners_gather(struct arena *arena, const struct whole_table *skills, bool split,
                   struct owners *owners, struct diagnostic *diagnostic) {
    enum { MENTIONS_MAX = 1000000 };
    struct list *names = ARENA_NEW(arena, struct list, skills->count);
    int count = 0;
    for (int row = 0; row < skills->count; row++) {
        if (!cut_names(arena, skills, row, split, &names[row], diagnostic))
            return false;
        count += names[row].count;
        if (count > MENTIONS_MAX) {
            fail(diagnostic, "the kit column is past the limit of %d names", MENTIONS_MAX);
            return diagnostic_at(diagnostic, skills->sheet->name, skills->records[row].line);
        }
    }
    struct mention *mentions = ARENA_NEW(arena, struct mention, count);
    for (int row = 0, place = 0; row < skills->count; row++) {
        for (int i = 0; i < names[row].count; i++, place++) {
            struct span name = names[row].items[i].text;
            mentions[place] = (struct mention){name, word_fold(arena, name), row, place};
        }
    }
    qsort(mentions, (size_t)count, sizeof *mentions, by_key);
    group(arena, mentions, count, owners);
    return true;
}

static int key_against_owner(const void *key, const void *owner) {
    return span_compare(*(const struct span *)key, ((const struct owner *)owner)->key);
}

const struct owner *owners_find(struct arena *arena, const struct owners *owners,
                                struct span name) {
    struct span key = word_fold(arena, name);
    return bsearch(&key, owners->items, (size_t)owners->count, sizeof *owners->items,
                   key_against_owner);
}

static int by_place(const void *a, const void *b) {
    return ((const struct owner *)a)->place - ((const struct owner *)b)->place;
}

struct owner *owners_in_order(struct arena *arena, const struct owners *owners) {
    struct owner *items = ARENA_COPY(arena, struct owner, owners->items, owners->count);
    qsort(items, (size_t)owners->count, sizeof *items, by_place);
    return items;
}
