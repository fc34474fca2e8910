#include "solve/search/dominance_index.h"

#include <math.h>

enum {
    GRADES = 32,
    SAMPLE_GRADES = GRADES - 3, /* the others are for values on either side of the sample's */
    BLOCK_WORDS = 4,            /* a block's bit set fits a vector register */
    RUN = 64,                   /* labels, which fill a word of a bit set */
    BLOCK = RUN * BLOCK_WORDS,
    VECTOR_BYTES = 16,
    GRADED_MAX = 24, /* more measures cost more ANDs than they save comparisons */
    TRIES_MAX = 48,  /* after so many comparisons have failed, the next is unlikely to succeed */
};

/* Of comparing with an ungraded label and with a sketch; and for each measure, of reading a block
 * and of grading and filing a label. */
enum { UNGRADED_WORK = 6, SKETCH_WORK = 1, READ_WORK = 3, GRADE_WORK = 6 };

typedef int8_t grade_vector __attribute__((vector_size(VECTOR_BYTES)));

struct sketch {
    grade_vector parts[2];
};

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
        .sketches = ARENA_TRY(arena, struct sketch, capacity + 1),
        .blocks = ARENA_TRY(arena, struct grade_block, (capacity / BLOCK + 1) * graded * GRADES),
        .capacity = capacity};
    return index->measures && index->labels && index->sketches && index->blocks;
}

static int64_t *measures_of(const struct dominance_index *index, int number) {
    return index->measures + (size_t)number * (size_t)index->rule.width;
}

static int8_t *grades_of(const struct dominance_index *index, int number) {
    return (int8_t *)&index->sketches[number];
}

/* A grade never falls as its measure rises, so a label that dominates has no worse a grade. */
static void draw_sketch(struct dominance_index *index, int number) {
    const int64_t *measures = measures_of(index, number);
    int8_t *grades = memset(grades_of(index, number), 0, sizeof(struct sketch));
    for (int k = 0; k < index->graded; k++) {
        double grade = ((double)measures[k] - index->low[k]) * index->scale[k] + 1;
        if (grade >= GRADES)
            grades[k] = GRADES - 1;
        else if (grade > 0)
            grades[k] = (int8_t)grade;
    }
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
    for (int kept = 0; kept < index->count; kept++)
        draw_sketch(index, kept);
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

static bool has_no_worse_grade(const struct sketch *a, const struct sketch *b) {
    grade_vector worse = (a->parts[0] > b->parts[0]) | (a->parts[1] > b->parts[1]);
    uint64_t halves[2];
    memcpy(halves, &worse, sizeof halves);
    return (halves[0] | halves[1]) == 0;
}

/* Among the labels of the last run, which is not full. */
static bool any_unfiled_dominates(const struct dominance_index *index, const void *label,
                                  int64_t *work) {
    const struct sketch *own = &index->sketches[index->count];
    *work += (int64_t)SKETCH_WORK * (index->count % RUN);
    for (int kept = index->count / RUN * RUN; kept < index->count; kept++) {
        if (!has_no_worse_grade(&index->sketches[kept], own))
            continue;
        *work += index->rule.compare_work;
        if (dominates(index, kept, label))
            return true;
    }
    return false;
}

static bool any_filed_dominates(const struct dominance_index *index, const void *label,
                                int64_t *work) {
    const int8_t *grades = grades_of(index, index->count);
    int filed = index->count / RUN * RUN;
    int tries = 0;
    for (int block = (filed + BLOCK - 1) / BLOCK - 1; block >= 0; block--) {
        const struct grade_block *sets = sets_of(index, block);
        struct grade_block left = sets[grades[0]];
        for (int k = 1; k < index->graded; k++)
            for (int word = 0; word < BLOCK_WORDS; word++)
                left.words[word] &= sets[k * GRADES + grades[k]].words[word];
        *work += (int64_t)READ_WORK * index->graded;
        for (int word = 0; word < BLOCK_WORDS; word++) {
            for (uint64_t bits = left.words[word]; bits != 0; bits &= bits - 1) {
                *work += index->rule.compare_work;
                if (dominates(index, block * BLOCK + word * RUN + __builtin_ctzll(bits), label))
                    return true;
                if (++tries == TRIES_MAX)
                    return false;
            }
        }
    }
    return false;
}

static void file_last_run(struct dominance_index *index) {
    int first = index->count - RUN;
    struct grade_block *sets = sets_of(index, first / BLOCK);
    if (first % BLOCK == 0)
        memset(sets, 0, (size_t)index->graded * GRADES * sizeof *sets);
    for (int k = 0; k < index->graded; k++) {
        uint64_t by_grade[GRADES] = {0};
        for (int i = 0; i < RUN; i++)
            by_grade[grades_of(index, first + i)[k]] |= UINT64_C(1) << i;
        uint64_t reached = 0;
        for (int grade = 0; grade < GRADES; grade++) {
            reached |= by_grade[grade];
            sets[k * GRADES + grade].words[first % BLOCK / RUN] = reached;
        }
    }
}

static bool is_dominated(struct dominance_index *index, const void *label, int64_t *work) {
    if (index->is_fitted) {
        draw_sketch(index, index->count);
        *work += (int64_t)GRADE_WORK * index->graded;
        return any_filed_dominates(index, label, work) || any_unfiled_dominates(index, label, work);
    }
    assert(index->count <= DOMINANCE_UNGRADED);
    for (int kept = 0; kept < index->count; kept++) {
        *work += UNGRADED_WORK;
        if (dominates(index, kept, label))
            return true;
    }
    return false;
}

bool dominance_index_admit(struct dominance_index *index, const void *label,
                           struct budget *budget) {
    int64_t work = index->rule.measure_work;
    index->rule.measure(index->rule.context, label, measures_of(index, index->count));
    bool admitted = !is_dominated(index, label, &work);
    if (admitted && index->count < index->capacity) {
        index->labels[index->count++] = label;
        if (index->count % RUN == 0)
            file_last_run(index);
    }
    budget_spend(budget, work);
    return admitted;
}
