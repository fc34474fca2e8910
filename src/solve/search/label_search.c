#include "solve/search/label_search.h"

#include "solve/common/quickselect.h"

#include <math.h>

enum {
    INDEX_MAX = 1 << 16,      /* a query reads the whole index, so more would not pay */
    SAMPLE_MAX = 48,          /* labels that the index's grades are fitted to */
    TRAIL_BLOCK_MIN = 1 << 9, /* blocks double, since most searches are tiny */
    TRAIL_BLOCK_MAX = 1 << 14,
    PUSH_WORK = 70,
    CULL_WORK = 40, /* per label */
};

/* What the queue needs to know of a label. It stands apart, since most are never read again. */
struct label_key {
    int64_t order;
    double bound;
    int next; /* in its list, or NONE */
};

bool label_search_open(struct label_search *search, struct work *work, struct label_rules rules) {
    struct arena *scratch = work->scratch;
    *search = (struct label_search){
        .rules = rules,
        .work = work,
        .best_dropped_bound = -INFINITY,
        .labels = arena_try(scratch, (size_t)rules.capacity, rules.label_size),
        .keys = ARENA_TRY(scratch, struct label_key, rules.capacity),
        .spare = NONE,
        .pending.entries = ARENA_TRY(scratch, struct heap_entry, rules.capacity),
        .priorities = ARENA_TRY(scratch, double, 2 * rules.pending_width + 1),
        .least_priority = -INFINITY,
        .batch.entries = ARENA_TRY(scratch, struct heap_entry, rules.capacity),
        .extended = NONE,
        .trail_block = TRAIL_BLOCK_MIN};
    for (int i = 0; i < OPEN_LISTS; i++)
        search->open[i].moment = NONE;
    int indexed = rules.moment_width > 0 ? 2 * rules.moment_width : rules.capacity;
    search->lacks_memory =
        !search->labels || !search->keys || !search->pending.entries || !search->priorities ||
        !search->batch.entries ||
        (rules.dominance.measure && !dominance_index_open(&search->index, scratch, rules.dominance,
                                                          (int)time_min(indexed, INDEX_MAX)));
    return !search->lacks_memory;
}

static void *label_at(const struct label_search *search, int64_t slot) {
    return search->labels + (size_t)slot * search->rules.label_size;
}

static void link_into(const struct label_search *search, int *list, int slot) {
    search->keys[slot].next = *list;
    *list = slot;
}

static void drop_slot(struct label_search *search, int slot) {
    label_search_drop(search, search->keys[slot].bound);
    link_into(search, &search->spare, slot);
}

/* Puts a label behind the head of its moment's open list, or opens one with it. */
static void enqueue(struct label_search *search, int slot, int64_t moment) {
    struct open_list *open = &search->open[(uint64_t)moment % OPEN_LISTS];
    search->pending_count++;
    if (open->moment == moment) {
        link_into(search, &search->keys[open->head].next, slot);
        return;
    }
    *open = (struct open_list){moment, slot};
    search->keys[slot].next = NONE;
    heap_push(&search->pending, (struct heap_entry){moment, 0, slot});
}

static void close_list(struct label_search *search, int64_t moment) {
    search->open[(uint64_t)moment % OPEN_LISTS].moment = NONE;
}

static double priority_of(const struct label_search *search, int slot, int64_t moment) {
    return search->keys[slot].bound + search->rules.bound_slope * (double)moment;
}

static double value_at(void *values, int i) {
    return ((double *)values)[i];
}

static void swap_values(void *items, int i, int j) {
    double *values = items;
    double value = values[i];
    values[i] = values[j];
    values[j] = value;
}

/* Sets the least priority, and returns how many of the labels that have just that may stay. */
static int find_least_priority(struct label_search *search) {
    int count = 0;
    for (int i = 0; i < search->pending.count; i++) {
        struct heap_entry list = search->pending.entries[i];
        for (int slot = (int)list.item; slot != NONE; slot = search->keys[slot].next)
            search->priorities[count++] = priority_of(search, slot, list.key);
    }
    int room = search->rules.pending_width;
    quickselect(search->priorities, count, count - room - 1, value_at, swap_values);
    search->least_priority = search->priorities[count - room - 1];
    for (int i = 0; i < count; i++)
        room -= search->priorities[i] > search->least_priority;
    return room;
}

/* Each list gives rise to at most one, so the heap can be rebuilt in place. */
static void cull(struct label_search *search) {
    budget_spend(&search->work->budget, (int64_t)CULL_WORK * search->pending_count);
    int ties = find_least_priority(search);
    int lists = search->pending.count;
    search->pending.count = search->pending_count = 0;
    for (int i = 0; i < lists; i++) {
        struct heap_entry list = search->pending.entries[i];
        close_list(search, list.key);
        for (int slot = (int)list.item, next; slot != NONE; slot = next) {
            double priority = priority_of(search, slot, list.key);
            next = search->keys[slot].next;
            if (priority > search->least_priority ||
                (priority == search->least_priority && ties-- > 0))
                enqueue(search, slot, list.key);
            else
                drop_slot(search, slot);
        }
    }
}

/* NONE if all are in use. */
static int take_slot(struct label_search *search) {
    int slot = search->spare;
    if (slot != NONE)
        search->spare = search->keys[slot].next;
    else if (search->used < search->rules.capacity)
        slot = search->used++;
    return slot;
}

void label_search_push(struct label_search *search, const void *label, struct label_rank rank) {
    assert(rank.moment >= 0 && rank.bound > -INFINITY);
    int slot = label_search_is_crowded(search, rank.moment, rank.bound) ? NONE : take_slot(search);
    if (slot == NONE) {
        label_search_drop(search, rank.bound);
        return;
    }
    memcpy(label_at(search, slot), label, search->rules.label_size);
    search->keys[slot] = (struct label_key){rank.order, rank.bound, NONE};
    enqueue(search, slot, rank.moment);
    budget_spend(&search->work->budget, PUSH_WORK);
    if (search->pending_count == 2 * search->rules.pending_width)
        cull(search);
}

static bool has_labels_at(const struct label_search *search, int64_t moment) {
    return search->pending.count > 0 && search->pending.entries[0].key == moment;
}

static void gather_batch(struct label_search *search, int64_t moment) {
    close_list(search, moment);
    while (has_labels_at(search, moment))
        for (int slot = (int)heap_pop(&search->pending).item; slot != NONE;
             slot = search->keys[slot].next)
            heap_push(&search->batch, (struct heap_entry){search->keys[slot].order, 0, slot});
    search->pending_count -= search->batch.count;
}

static void fit_index(struct label_search *search) {
    const void *sample[SAMPLE_MAX];
    int count = 0;
    for (int i = 0; i < search->batch.count; i += search->batch.count / SAMPLE_MAX + 1)
        sample[count++] = label_at(search, search->batch.entries[i].item);
    dominance_index_fit(&search->index, sample, count);
}

static bool is_admitted(struct label_search *search, const void *label) {
    if (!search->rules.dominance.measure)
        return true;
    if (dominance_index_needs_fit(&search->index))
        fit_index(search);
    return dominance_index_admit(&search->index, label, &search->work->budget);
}

static bool has_room_for_trail(struct label_search *search) {
    if (search->trails_left > 0)
        return true;
    search->trails = ARENA_TRY(search->work->scratch, struct trail, search->trail_block);
    search->lacks_memory = !search->trails;
    if (search->lacks_memory)
        return false;
    search->trails_left = search->trail_block;
    search->trail_block = (int)time_min(2 * (int64_t)search->trail_block, TRAIL_BLOCK_MAX);
    return true;
}

static bool may_go_on(struct label_search *search) {
    return !search->lacks_memory && budget_spend(&search->work->budget, 0) &&
           has_room_for_trail(search);
}

/* Extends the label and returns true, unless it has been overtaken or is dominated. */
static bool take_label(struct label_search *search, int slot) {
    const struct label_rules *rules = &search->rules;
    const void *label = label_at(search, slot);
    budget_spend(&search->work->budget, rules->take_work);
    if (!rules->can_improve(rules->context, label) || !is_admitted(search, label)) {
        link_into(search, &search->spare, slot);
        return false;
    }
    link_into(search, &search->extended, slot);
    struct trail *trail = &search->trails[--search->trails_left];
    *trail = *(const struct trail *)label;
    rules->extend(rules->context, label, trail);
    return true;
}

static void drop_batch(struct label_search *search) {
    for (int i = 0; i < search->batch.count; i++)
        drop_slot(search, (int)search->batch.entries[i].item);
    search->batch.count = 0;
}

/* A short cast adds to the moment that is being searched, so a moment comes in batches. */
static void search_moment(struct label_search *search, int64_t moment) {
    dominance_index_clear(&search->index);
    while (has_labels_at(search, moment)) {
        gather_batch(search, moment);
        int room = search->rules.moment_width > 0 ? search->rules.moment_width : INT32_MAX;
        while (search->batch.count > 0 && room > 0 && may_go_on(search))
            room -= take_label(search, (int)heap_pop(&search->batch).item);
        drop_batch(search);
    }
    while (search->extended != NONE) {
        int slot = search->extended;
        search->extended = search->keys[slot].next;
        link_into(search, &search->spare, slot);
    }
}

bool label_search_run(struct label_search *search) {
    while (search->pending.count > 0 && may_go_on(search))
        search_moment(search, search->pending.entries[0].key);
    for (int i = 0; i < search->pending.count; i++)
        for (int slot = (int)search->pending.entries[i].item; slot != NONE;
             slot = search->keys[slot].next)
            label_search_drop(search, search->keys[slot].bound);
    return !search->lacks_memory && budget_spend(&search->work->budget, 0);
}

struct schedule trail_schedule(struct arena *arena, const struct trail *last) {
    struct schedule schedule = {0};
    for (const struct trail *at = last; at; at = at->before)
        schedule.count += at->skill != NONE;
    schedule.casts = ARENA_NEW(arena, struct timed_cast, schedule.count);
    int place = schedule.count;
    for (const struct trail *at = last; at; at = at->before)
        if (at->skill != NONE)
            schedule.casts[--place] = (struct timed_cast){(int)at->skill, at->start};
    return schedule;
}
