/* A hash table by key. A key's dead ends lie side by side, and none of them covers another.
 * Reserves are kept in 64 bits; one that does not fit is neither kept nor ruled out. */
#include "solve/common/nogoods.h"

enum { FIRST_BUCKETS = 256 };

/* The work of finding a key, which is slower once the table has outgrown the cache. */
enum { NEAR_WORK = 25, FAR_WORK = 120, NEAR_KEYS = 8192 };

struct nogood_list {
    struct nogood_list *next;
    uint64_t hash;
    int64_t *reserves; /* room for 2^size dead ends */
    int count, size;
    char key[];
};

struct nogoods nogoods_new(struct work *work, size_t key_size, int reserve_count, size_t room) {
    return (struct nogoods){
        .work = work,
        .key_size = key_size,
        .reserve_count = reserve_count,
        .buckets = ARENA_ZERO(work->scratch, struct nogood_list *, FIRST_BUCKETS),
        .bucket_count = FIRST_BUCKETS,
        .room = room,
    };
}

static uint64_t hash_of(const struct nogoods *nogoods, const char *key) {
    uint64_t hash = 0;
    for (size_t at = 0; at < nogoods->key_size; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, key + at, sizeof word);
        hash = (hash + word) * UINT64_C(0x9e3779b97f4a7c15);
    }
    return hash ^ hash >> 32;
}

static struct nogood_list *find(const struct nogoods *nogoods, const void *key, uint64_t hash) {
    struct nogood_list *ends = nogoods->buckets[hash & (nogoods->bucket_count - 1)];
    while (ends && (ends->hash != hash || memcmp(ends->key, key, nogoods->key_size) != 0))
        ends = ends->next;
    nogoods->work->budget.spent += nogoods->key_count < NEAR_KEYS ? NEAR_WORK : FAR_WORK;
    return ends;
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
    const struct nogood_list *ends = find(nogoods, key, hash_of(nogoods, key));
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

static void add_buckets(struct nogoods *nogoods) {
    size_t count = 4 * nogoods->bucket_count;
    struct nogood_list **buckets = take(nogoods, count * sizeof(struct nogood_list *));
    if (!buckets)
        return;
    memset(buckets, 0, count * sizeof(struct nogood_list *));
    for (size_t i = 0; i < nogoods->bucket_count; i++)
        while (nogoods->buckets[i]) {
            struct nogood_list *ends = nogoods->buckets[i];
            nogoods->buckets[i] = ends->next;
            ends->next = buckets[ends->hash & (count - 1)];
            buckets[ends->hash & (count - 1)] = ends;
        }
    nogoods->buckets = buckets;
    nogoods->bucket_count = count;
    nogoods->work->budget.spent += (int64_t)nogoods->key_count * NEAR_WORK;
}

/* NULL without the room. */
static struct nogood_list *find_or_add(struct nogoods *nogoods, const void *key) {
    uint64_t hash = hash_of(nogoods, key);
    struct nogood_list *ends = find(nogoods, key, hash);
    if (ends)
        return ends;
    size_t row_size = (size_t)nogoods->reserve_count * sizeof(int64_t);
    int64_t *reserves = take(nogoods, row_size);
    ends = reserves ? take(nogoods, sizeof *ends + nogoods->key_size) : NULL;
    if (!ends)
        return NULL;
    if (nogoods->key_count++ == nogoods->bucket_count)
        add_buckets(nogoods);
    struct nogood_list **bucket = &nogoods->buckets[hash & (nogoods->bucket_count - 1)];
    *ends = (struct nogood_list){.next = *bucket, .hash = hash, .reserves = reserves};
    memcpy(ends->key, key, nogoods->key_size);
    return *bucket = ends;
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
