#include "solve/search/dominance_index.h"

#include <math.h>

enum {
    GRADES = 32,
    SAMPLE_GRADES = GRADES - 3, /* the others are for values on either side of the sample's */
    BLOCK_WORDS = 4,            /* a block's bit set fits a vector register */
    BLOCK = 64 * BLOCK_WORDS,
    GRADED_MAX = 24, /* more measures cost more ANDs than they save comparisons */
    TRIES_MAX = 48,  /* after so many comparisons have failed, the next is unlikely to succeed */
};

/* Of comparing with an ungraded label, and for each measure of reading a block and of filing. */
enum { UNGRADED_WORK = 6, READ_WORK = 3, FILE_WORK = 16 };

struct grade_block {
    uint64_t words[BLOCK_WORDS];
};

bool dominance_index_open(struct dominance_index *index, struct arena *arena,
                          struct dominance_rule rule, int capacity) {
    int graded = rule.width < GRADED_MAX ? rule.width : GRADED_MAX;
    *index = (struct dominance_index){
        .rule = rule,
        .graded = graded,
        .low = ARENA_ZERO(arena, double, graded),
        .scale = ARENA_ZERO(arena, double, graded),
        .measures = ARENA_TRY(arena, int64_t, (int64_t)rule.width * (capacity + 1)),
        .labels = ARENA_TRY(arena, const void *, capacity),
        .blocks = ARENA_TRY(arena, struct grade_block, (capacity / BLOCK + 1) * graded * GRADES),
        .capacity = capacity};
    return index->measures && index->labels && index->blocks;
}

static int64_t *measures_of(const struct dominance_index *index, int number) {
    return index->measures + (size_t)number * (size_t)index->rule.width;
}

void dominance_index_fit(struct dominance_index *index, const void *const *sample, int count) {
    assert(dominance_index_needs_fit(index) && index->count > 0);
    index->is_fitted = true;
    double high[GRADED_MAX];
    for (int k = 0; k < index->graded; k++) {
        index->low[k] = INFINITY;
        high[k] = -INFINITY;
    }
    for (int i = 0; i < index->count + count; i++) {
        int64_t *measures = measures_of(index, i < index->count ? i : index->count);
        if (i >= index->count)
            index->rule.measure(index->rule.context, sample[i - index->count], measures);
        for (int k = 0; k < index->graded; k++) {
            double value = (double)measures[k];
            if (value < index->low[k])
                index->low[k] = value;
            if (value > high[k])
                high[k] = value;
        }
    }
    for (int k = 0; k < index->graded; k++)
        index->scale[k] = SAMPLE_GRADES / fmax(high[k] - index->low[k], SAMPLE_GRADES);
}

/* It never falls as the value rises, so a label that dominates has no worse a grade. */
static int grade_of(const struct dominance_index *index, int measure, int64_t value) {
    double grade = ((double)value - index->low[measure]) * index->scale[measure] + 1;
    if (grade < 0)
        return 0;
    return grade < GRADES ? (int)grade : GRADES - 1;
}

/* The newcomer's measures follow those of the kept labels. */
static inline bool dominates(const struct dominance_index *index, int kept, const void *label) {
    const struct dominance_rule *rule = &index->rule;
    const int64_t *own = measures_of(index, kept);
    const int64_t *other = measures_of(index, index->count);
    bool is_worse = false;
    /* Which measure decides is hard to predict, so reading them all is quicker than stopping. */
    for (int k = 0; k < rule->width; k++)
        is_worse |= own[k] > other[k];
    return !is_worse &&
           (!rule->confirm || rule->confirm(rule->context, index->labels[kept], label));
}

static struct grade_block *sets_of(const struct dominance_index *index, int block) {
    return index->blocks + (size_t)block * (size_t)index->graded * GRADES;
}

static bool any_graded_dominates(const struct dominance_index *index, const void *label,
                                 const int *grades, int64_t *work) {
    int tries = 0;
    for (int block = (index->count - index->rule.ungraded - 1) / BLOCK; block >= 0; block--) {
        const struct grade_block *sets = sets_of(index, block);
        struct grade_block left = sets[grades[0]];
        for (int k = 1; k < index->graded; k++)
            for (int word = 0; word < BLOCK_WORDS; word++)
                left.words[word] &= sets[k * GRADES + grades[k]].words[word];
        *work += (int64_t)READ_WORK * index->graded;
        for (int word = 0; word < BLOCK_WORDS; word++) {
            int first = index->rule.ungraded + block * BLOCK + word * 64;
            for (uint64_t bits = left.words[word]; bits != 0; bits &= bits - 1) {
                *work += index->rule.compare_work;
                if (dominates(index, first + __builtin_ctzll(bits), label))
                    return true;
                if (++tries == TRIES_MAX)
                    return false;
            }
        }
    }
    return false;
}

static void file_grades(struct dominance_index *index, const int *grades) {
    int place = index->count - index->rule.ungraded;
    struct grade_block *sets = sets_of(index, place / BLOCK);
    if (place % BLOCK == 0)
        memset(sets, 0, (size_t)index->graded * GRADES * sizeof *sets);
    for (int k = 0; k < index->graded; k++)
        for (int grade = grades[k]; grade < GRADES; grade++)
            sets[k * GRADES + grade].words[place % BLOCK / 64] |= UINT64_C(1) << place % 64;
}

static bool admit(struct dominance_index *index, const void *label, int64_t *work) {
    int64_t *measures = measures_of(index, index->count);
    index->rule.measure(index->rule.context, label, measures);
    for (int kept = 0; kept < index->count && kept < index->rule.ungraded; kept++) {
        *work += UNGRADED_WORK;
        if (dominates(index, kept, label))
            return false;
    }
    if (index->count >= index->rule.ungraded) {
        int grades[GRADED_MAX] = {0};
        for (int k = 0; k < index->graded; k++)
            grades[k] = grade_of(index, k, measures[k]);
        if (index->count > index->rule.ungraded && any_graded_dominates(index, label, grades, work))
            return false;
        if (index->count < index->capacity) {
            file_grades(index, grades);
            *work += (int64_t)FILE_WORK * index->graded;
        }
    }
    if (index->count < index->capacity)
        index->labels[index->count++] = label;
    return true;
}

bool dominance_index_admit(struct dominance_index *index, const void *label,
                           struct budget *budget) {
    int64_t work = index->rule.measure_work;
    bool admitted = admit(index, label, &work);
    budget_spend(budget, work);
    return admitted;
}
