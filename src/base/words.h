/* Comparing the words that people type. */
#ifndef GCSOLVE_BASE_WORDS_H
#define GCSOLVE_BASE_WORDS_H

#include "base/arena.h"
#include "base/span.h"

static inline bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

/* The offset of the first byte from `at` on that is no digit, or the length. */
static inline size_t skip_digits(struct span text, size_t at) {
    while (at < text.length && is_digit(text.bytes[at]))
        at++;
    return at;
}

static inline bool is_letter(char byte) {
    return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z';
}

static inline int lower_case(char byte) {
    return is_letter(byte) ? byte | 0x20 : (unsigned char)byte;
}

/* Without white space at either end, no-break and ideographic spaces included. */
struct span trim_slowly(struct span span);
static inline struct span trim(struct span span) {
    bool tight = span.length == 0 || ((signed char)span.bytes[0] > ' ' &&
                                      (signed char)span.bytes[span.length - 1] > ' ');
    return tight ? span : trim_slowly(span);
}

/* Equal but for the case of ASCII letters. */
bool same_word(struct span a, struct span b);

/* Whether `word` is in `list`, whose words are separated by spaces. ASCII case is ignored. */
bool is_among(struct span word, const char *list);

/* Takes the text before the first `separator`, or all of it, off the front of `rest`. */
struct span take_until(struct span *rest, char separator);

/* The form in which names are compared: Unicode NFKC, case folded. */
struct span word_fold(struct arena *arena, struct span word);

/* The form in which headers are compared: the same, without spaces, _ and -, unless it has
 * nothing else, like the `---` of an Unreal table. */
struct span word_key(struct arena *arena, struct span word);

/* How many bytes must be added, removed, changed or swapped to turn one into the other. Words past
 * 32 bytes count as far apart. */
int typo_distance(struct span a, struct span b);

/* Keeps the nearest of the words that it is shown, for a "did you mean". */
struct nearest {
    struct span typed;
    const char *word; /* NULL until one is near enough */
    int distance;
};
void nearest_try(struct nearest *nearest, const char *word);

/* A name and its place in a list. named_compare orders them by name, for qsort and bsearch. */
struct named {
    struct span name;
    int index;
};
int named_compare(const void *a, const void *b);

/* Gives each repeat of a name the first free suffix: with `joint` " #", "SCV", "SCV #2"... */
void make_distinct(struct arena *arena, struct span *names, int count, const char *joint);

#endif
