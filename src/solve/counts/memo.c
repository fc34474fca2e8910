/* A hash table by key. A bucket lists every dead end of its keys that no other one covers. */
#include "solve/counts/memo.h"

enum { FIRST_BUCKETS = 256 };

/* The work of reading an entry, which is slower once the table has outgrown the cache. */
enum { NEAR_WORK = 8, FAR_WORK = 60, NEAR_ENTRIES = 16384 };

struct dead_end {
    struct dead_end *next;
    uint64_t hash;
    wide reserves[]; /* the key follows them */
};

struct memo memo_new(struct work *work, size_t key_size, int reserve_count, size_t room) {
    return (struct memo){
        .work = work,
        .key_size = key_size,
        .reserve_count = reserve_count,
        .buckets = ARENA_ZERO(work->scratch, struct dead_end *, FIRST_BUCKETS),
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

static bool at_most(const wide *a, const wide *b, int count) {
    for (int i = 0; i < count; i++)
        if (a[i] > b[i])
            return false;
    return true;
}

/* Whether the entry has this key, and the reserves `low` are within `high`. */
static bool matches(const struct memo *memo, const struct dead_end *entry, const void *key,
                    uint64_t hash, const wide *low, const wide *high) {
    memo->work->budget.spent += memo->count < NEAR_ENTRIES ? NEAR_WORK : FAR_WORK;
    return entry->hash == hash && at_most(low, high, memo->reserve_count) &&
           memcmp(entry->reserves + memo->reserve_count, key, memo->key_size) == 0;
}

bool memo_rules_out(const struct memo *memo, const void *key, const wide *reserves) {
    uint64_t hash = hash_of(memo, key);
    const struct dead_end *entry = memo->buckets[hash & (memo->bucket_count - 1)];
    while (entry && !matches(memo, entry, key, hash, reserves, entry->reserves))
        entry = entry->next;
    return entry != NULL;
}

static void *take(struct memo *memo, size_t bytes) {
    if (bytes > memo->room)
        return NULL;
    memo->room -= bytes;
    return arena_try(memo->work->scratch, 1, bytes);
}

static void grow(struct memo *memo) {
    size_t count = 4 * memo->bucket_count;
    struct dead_end **buckets = take(memo, count * sizeof(struct dead_end *));
    if (!buckets)
        return;
    memset(buckets, 0, count * sizeof(struct dead_end *));
    for (size_t i = 0; i < memo->bucket_count; i++)
        while (memo->buckets[i]) {
            struct dead_end *entry = memo->buckets[i];
            memo->buckets[i] = entry->next;
            entry->next = buckets[entry->hash & (count - 1)];
            buckets[entry->hash & (count - 1)] = entry;
        }
    memo->buckets = buckets;
    memo->bucket_count = count;
    memo->work->budget.spent += (int64_t)memo->count * FAR_WORK;
}

void memo_add(struct memo *memo, const void *key, const wide *reserves) {
    if (memo->count == memo->bucket_count)
        grow(memo);
    uint64_t hash = hash_of(memo, key);
    struct dead_end **bucket = &memo->buckets[hash & (memo->bucket_count - 1)];
    struct dead_end *fresh = NULL; /* takes the place of an entry that it covers, if any */
    for (struct dead_end **link = bucket; *link;) {
        if (matches(memo, *link, key, hash, (*link)->reserves, reserves)) {
            fresh = *link;
            *link = fresh->next;
        } else {
            link = &(*link)->next;
        }
    }
    size_t reserve_size = (size_t)memo->reserve_count * sizeof(wide);
    if (!fresh) {
        fresh = take(memo, sizeof *fresh + reserve_size + memo->key_size);
        if (!fresh)
            return;
        memo->count++;
    }
    fresh->next = *bucket;
    fresh->hash = hash;
    if (reserve_size > 0)
        memcpy(fresh->reserves, reserves, reserve_size);
    memcpy(fresh->reserves + memo->reserve_count, key, memo->key_size);
    *bucket = fresh;
}
