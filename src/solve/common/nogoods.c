/* A hash table by key. A key's dead ends lie side by side, and none of them covers another.
 * Reserves are kept in 64 bits; one that does not fit is neither kept nor ruled out. */
#include "solve/common/nogoods.h"

enum { FIRST_BUCKETS = 256 };

/* The work of finding a key, which is slower once the table has outgrown the cache. */
enum { NEAR_WORK = 25, FAR_WORK = 120, NEAR_KEYS = 8192 };

struct dead_ends {
    struct dead_ends *next;
    uint64_t hash;
    int64_t *reserves; /* room for 2^size dead ends */
    int count, size;
    char key[];
};

struct memo memo_new(struct work *work, size_t key_size, int reserve_count, size_t room) {
    return (struct memo){
        .work = work,
        .key_size = key_size,
        .reserve_count = reserve_count,
        .buckets = ARENA_ZERO(work->scratch, struct dead_ends *, FIRST_BUCKETS),
        .bucket_count = FIRST_BUCKETS,
        .room = room,
    };
}

static uint64_t hash_of(const struct memo *memo, const char *key) {
    uint64_t hash = 0;
    for (size_t at = 0; at < memo->key_size; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, key + at, sizeof word);
        hash = (hash + word) * UINT64_C(0x9e3779b97f4a7c15);
    }
    return hash ^ hash >> 32;
}

static struct dead_ends *find(const struct memo *memo, const void *key, uint64_t hash) {
    struct dead_ends *ends = memo->buckets[hash & (memo->bucket_count - 1)];
    while (ends && (ends->hash != hash || memcmp(ends->key, key, memo->key_size) != 0))
        ends = ends->next;
    memo->work->budget.spent += memo->key_count < NEAR_KEYS ? NEAR_WORK : FAR_WORK;
    return ends;
}

static bool narrow(const struct memo *memo, const wide *reserves, int64_t *narrowed) {
    bool fits = true;
    for (int i = 0; i < memo->reserve_count; i++) {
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

static int64_t *dead_end(const struct memo *memo, const struct dead_ends *ends, int index) {
    return ends->reserves + (size_t)index * (size_t)memo->reserve_count;
}

/* The work of comparing so many dead ends. */
static void charge(const struct memo *memo, int count) {
    memo->work->budget.spent +=
        (int64_t)count * (memo->reserve_count > 4 ? memo->reserve_count : 4);
}

bool memo_rules_out(const struct memo *memo, const void *key, const wide *reserves) {
    int64_t mine[MEMO_RESERVES_MAX];
    const struct dead_ends *ends = find(memo, key, hash_of(memo, key));
    if (!ends || !narrow(memo, reserves, mine))
        return false;
    int at = ends->count - 1;
    while (at >= 0 && !at_most(mine, dead_end(memo, ends, at), memo->reserve_count))
        at--;
    charge(memo, ends->count - at);
    return at >= 0;
}

static void *take(struct memo *memo, size_t bytes) {
    if (bytes > memo->room)
        return NULL;
    memo->room -= bytes;
    return arena_try(memo->work->scratch, 1, bytes);
}

static void add_buckets(struct memo *memo) {
    size_t count = 4 * memo->bucket_count;
    struct dead_ends **buckets = take(memo, count * sizeof(struct dead_ends *));
    if (!buckets)
        return;
    memset(buckets, 0, count * sizeof(struct dead_ends *));
    for (size_t i = 0; i < memo->bucket_count; i++)
        while (memo->buckets[i]) {
            struct dead_ends *ends = memo->buckets[i];
            memo->buckets[i] = ends->next;
            ends->next = buckets[ends->hash & (count - 1)];
            buckets[ends->hash & (count - 1)] = ends;
        }
    memo->buckets = buckets;
    memo->bucket_count = count;
    memo->work->budget.spent += (int64_t)memo->key_count * NEAR_WORK;
}

/* NULL without the room. */
static struct dead_ends *find_or_add(struct memo *memo, const void *key) {
    uint64_t hash = hash_of(memo, key);
    struct dead_ends *ends = find(memo, key, hash);
    if (ends)
        return ends;
    size_t row_size = (size_t)memo->reserve_count * sizeof(int64_t);
    int64_t *reserves = take(memo, row_size);
    ends = reserves ? take(memo, sizeof *ends + memo->key_size) : NULL;
    if (!ends)
        return NULL;
    if (memo->key_count++ == memo->bucket_count)
        add_buckets(memo);
    struct dead_ends **bucket = &memo->buckets[hash & (memo->bucket_count - 1)];
    *ends = (struct dead_ends){.next = *bucket, .hash = hash, .reserves = reserves};
    memcpy(ends->key, key, memo->key_size);
    return *bucket = ends;
}

/* Doubles the room for a key's dead ends, if it can. Their old place is kept for another key. */
static bool widen(struct memo *memo, struct dead_ends *ends) {
    size_t bytes = (size_t)ends->count * (size_t)memo->reserve_count * sizeof(int64_t);
    if (ends->size + 1 == MEMO_SIZES)
        return false;
    int64_t *wider = memo->vacant[ends->size + 1];
    if (wider)
        memcpy(&memo->vacant[ends->size + 1], wider, sizeof(void *));
    else
        wider = take(memo, 2 * bytes);
    if (!wider)
        return false;
    memcpy(wider, ends->reserves, bytes);
    memcpy(ends->reserves, &memo->vacant[ends->size], sizeof(void *));
    memo->vacant[ends->size++] = ends->reserves;
    ends->reserves = wider;
    return true;
}

void memo_add(struct memo *memo, const void *key, const wide *reserves) {
    int64_t mine[MEMO_RESERVES_MAX];
    struct dead_ends *ends = narrow(memo, reserves, mine) ? find_or_add(memo, key) : NULL;
    if (!ends)
        return;
    size_t row_size = (size_t)memo->reserve_count * sizeof(int64_t);
    charge(memo, ends->count);
    for (int at = ends->count - 1; at >= 0; at--)
        if (at_most(dead_end(memo, ends, at), mine, memo->reserve_count))
            memmove(dead_end(memo, ends, at), dead_end(memo, ends, --ends->count), row_size);
    /* Without more room, the newest dead end is the likeliest to be of use. */
    if (ends->count == 1 << ends->size && !widen(memo, ends))
        memmove(ends->reserves, dead_end(memo, ends, 1), (size_t)--ends->count * row_size);
    memcpy(dead_end(memo, ends, ends->count++), mine, row_size);
}
