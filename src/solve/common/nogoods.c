/* A key's dead ends lie side by side, and none of them covers another.
 * Reserves are kept in 64 bits; one that does not fit is neither kept nor ruled out. */
#include "solve/common/nogoods.h"

/* An arena cannot take an outgrown index back, so it grows in few, large steps. */
enum { FIRST_KEYS = 256, GROWTH = 4 };

/* The work of finding a key, which is slower once the table has outgrown the cache. */
enum { NEAR_WORK = 25, FAR_WORK = 120, NEAR_KEYS = 8192 };

struct nogood_list {
    int64_t *reserves; /* room for 2^size dead ends */
    int count, size;
};

struct nogoods nogoods_new(struct work *work, size_t key_size, int reserve_count, size_t room) {
    assert(key_size > 0 && reserve_count <= NOGOOD_RESERVES_MAX);
    return (struct nogoods){
        .work = work,
        .key_size = key_size,
        .reserve_count = reserve_count,
        .keys = {.width = (int)((key_size + sizeof(int64_t) - 1) / sizeof(int64_t))},
        .room = room,
    };
}

/* The key in whole words, in the index's place for the next one. */
static const int64_t *padded(const struct nogoods *nogoods, const void *key) {
    int64_t *words = hash_index_key(&nogoods->keys, nogoods->keys.count);
    words[nogoods->keys.width - 1] = 0;
    return memcpy(words, key, nogoods->key_size);
}

static struct nogood_list *find(const struct nogoods *nogoods, const void *key) {
    nogoods->work->budget.spent += nogoods->keys.count < NEAR_KEYS ? NEAR_WORK : FAR_WORK;
    if (nogoods->keys.count == 0)
        return NULL;
    int number = hash_index_find(&nogoods->keys, padded(nogoods, key));
    return number == HASH_INDEX_NONE ? NULL : &nogoods->lists[number];
}

static bool narrow(const struct nogoods *nogoods, const wide *reserves, int64_t *narrowed) {
    bool fits = true;
    for (int i = 0; i < nogoods->reserve_count; i++) {
        narrowed[i] = (int64_t)reserves[i];
        fits = fits && reserves[i] == narrowed[i];
    }
    return fits;
}

/* Without a branch per reserve, which could not be predicted. No reserve is negative. */
static bool at_most(const int64_t *a, const int64_t *b, int count) {
    int64_t signs = 0;
    for (int i = 0; i < count; i++)
        signs |= b[i] - a[i];
    return signs >= 0;
}

static int64_t *nogood_at(const struct nogoods *nogoods, const struct nogood_list *ends,
                          int index) {
    return ends->reserves + (size_t)index * (size_t)nogoods->reserve_count;
}

/* The work of comparing so many dead ends. */
static void charge(const struct nogoods *nogoods, int count) {
    nogoods->work->budget.spent +=
        (int64_t)count * (nogoods->reserve_count > 4 ? nogoods->reserve_count : 4);
}

bool nogoods_rule_out(const struct nogoods *nogoods, const void *key, const wide *reserves) {
    int64_t mine[NOGOOD_RESERVES_MAX];
    const struct nogood_list *ends = find(nogoods, key);
    if (!ends || !narrow(nogoods, reserves, mine))
        return false;
    int at = ends->count - 1;
    while (at >= 0 && !at_most(mine, nogood_at(nogoods, ends, at), nogoods->reserve_count))
        at--;
    charge(nogoods, ends->count - at);
    return at >= 0;
}

static void *take(struct nogoods *nogoods, size_t bytes) {
    if (bytes > nogoods->room)
        return NULL;
    nogoods->room -= bytes;
    return arena_try(nogoods->work->scratch, 1, bytes);
}

/* Makes room for more keys, but no more than leave room for a dead end each. False if it cannot. */
static bool grow(struct nogoods *nogoods) {
    struct hash_index *keys = &nogoods->keys;
    size_t key_bytes = hash_index_bytes_per_key(keys->width);
    size_t row_size = (size_t)nogoods->reserve_count * sizeof(int64_t);
    size_t count = (size_t)keys->count;
    size_t affordable =
        (nogoods->room + count * row_size) / (key_bytes + sizeof *nogoods->lists + row_size);
    size_t capacity = count == 0 ? FIRST_KEYS : GROWTH * count;
    if (capacity > affordable)
        capacity = affordable;
    if (capacity <= count)
        return false;
    struct nogood_list *lists = take(nogoods, capacity * sizeof *lists);
    if (!lists || !hash_index_grow(keys, nogoods->work->scratch, (int)capacity))
        return false;
    nogoods->room -= capacity * key_bytes;
    if (count > 0)
        memcpy(lists, nogoods->lists, count * sizeof *lists);
    nogoods->lists = lists;
    nogoods->work->budget.spent += (int64_t)count * NEAR_WORK;
    return true;
}

/* NULL without the room. */
static struct nogood_list *find_or_add(struct nogoods *nogoods, const void *key) {
    struct nogood_list *ends = find(nogoods, key);
    if (ends)
        return ends;
    if (nogoods->keys.count == nogoods->keys.capacity && !grow(nogoods))
        return NULL;
    int64_t *reserves = take(nogoods, (size_t)nogoods->reserve_count * sizeof(int64_t));
    if (!reserves)
        return NULL;
    ends = &nogoods->lists[hash_index_add(&nogoods->keys, padded(nogoods, key))];
    *ends = (struct nogood_list){.reserves = reserves};
    return ends;
}

/* Doubles the room for a key's dead ends, if it can. Their old place is kept for another key. */
static bool widen(struct nogoods *nogoods, struct nogood_list *ends) {
    size_t bytes = (size_t)ends->count * (size_t)nogoods->reserve_count * sizeof(int64_t);
    if (ends->size + 1 == NOGOOD_SIZES)
        return false;
    int64_t *wider = nogoods->vacant[ends->size + 1];
    if (wider)
        memcpy(&nogoods->vacant[ends->size + 1], wider, sizeof(void *));
    else
        wider = take(nogoods, 2 * bytes);
    if (!wider)
        return false;
    memcpy(wider, ends->reserves, bytes);
    memcpy(ends->reserves, &nogoods->vacant[ends->size], sizeof(void *));
    nogoods->vacant[ends->size++] = ends->reserves;
    ends->reserves = wider;
    return true;
}

void nogoods_add(struct nogoods *nogoods, const void *key, const wide *reserves) {
    int64_t mine[NOGOOD_RESERVES_MAX];
    struct nogood_list *ends = narrow(nogoods, reserves, mine) ? find_or_add(nogoods, key) : NULL;
    if (!ends)
        return;
    size_t row_size = (size_t)nogoods->reserve_count * sizeof(int64_t);
    charge(nogoods, ends->count);
    for (int at = ends->count - 1; at >= 0; at--)
        if (at_most(nogood_at(nogoods, ends, at), mine, nogoods->reserve_count))
            memmove(nogood_at(nogoods, ends, at), nogood_at(nogoods, ends, --ends->count),
                    row_size);
    /* Without more room, the newest dead end is the likeliest to be of use. */
    if (ends->count == 1 << ends->size && !widen(nogoods, ends))
        memmove(ends->reserves, nogood_at(nogoods, ends, 1), (size_t)--ends->count * row_size);
    memcpy(nogood_at(nogoods, ends, ends->count++), mine, row_size);
}
