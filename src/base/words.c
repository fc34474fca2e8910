#include "base/words.h"

#include "base/decimal.h"

#include <stdlib.h>
#include <utf8proc.h>

static const char *const wide_spaces[] = {"\u00a0", "\u202f", "\u2009",
                                          "\u200b", "\u3000", "\ufeff"};

/* The length of the white space character at one end of `span`, or 0. */
static size_t space_at(struct span span, bool end) {
    if (span.length == 0)
        return 0;
    unsigned char byte = (unsigned char)span.bytes[end ? span.length - 1 : 0];
    if (byte < 0x80)
        return byte == ' ' || (byte >= '\t' && byte <= '\r');
    for (size_t i = 0; i < sizeof wide_spaces / sizeof *wide_spaces; i++)
        if (end ? span_ends(span, wide_spaces[i]) : span_starts(span, wide_spaces[i]))
            return strlen(wide_spaces[i]);
    return 0;
}

struct span trim_slowly(struct span span) {
    for (size_t space; (space = space_at(span, false)) != 0;)
        span = span_from(span, space);
    for (size_t space; (space = space_at(span, true)) != 0;)
        span.length -= space;
    return span;
}

bool same_word(struct span a, struct span b) {
    if (a.length != b.length)
        return false;
    for (size_t i = 0; i < a.length; i++)
        if (a.bytes[i] != b.bytes[i] && lower_case(a.bytes[i]) != lower_case(b.bytes[i]))
            return false;
    return true;
}

struct span take_until(struct span *rest, char separator) {
    size_t end = span_find(*rest, separator);
    struct span taken = span_cut(*rest, 0, end);
    *rest = span_from(*rest, end + 1);
    return taken;
}

bool is_among(struct span word, const char *list) {
    for (const char *at = list; *at;) {
        size_t same = 0;
        while (same < word.length && at[same] != ' ' && at[same] != '\0' &&
               lower_case(at[same]) == lower_case(word.bytes[same]))
            same++;
        at += same;
        if (same == word.length && (*at == ' ' || *at == '\0'))
            return true;
        while (*at != '\0' && *at++ != ' ')
            ;
    }
    return false;
}

struct span word_fold(struct arena *arena, struct span word) {
    enum { LONGEST = 256, GROWTH = 18 }; /* NFKC makes at most 18 characters of one */
    const utf8proc_option_t options =
        UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE;
    utf8proc_int32_t codes[LONGEST * GROWTH + 1];
    if (word.length == 0 || word.length > LONGEST)
        return arena_span(arena, word);
    utf8proc_ssize_t length =
        utf8proc_decompose((const uint8_t *)word.bytes, (utf8proc_ssize_t)word.length, codes,
                           (utf8proc_ssize_t)LONGEST * GROWTH, options);
    if (length < 0)
        return arena_span(arena, word);
    length = utf8proc_reencode(codes, length, options);
    return arena_span(arena, (struct span){(const char *)codes, length < 0 ? 0 : (size_t)length});
}

struct span word_key(struct arena *arena, struct span word) {
    struct span folded = word_fold(arena, word);
    char *key = ARENA_NEW(arena, char, folded.length);
    size_t kept = 0;
    for (size_t i = 0; i < folded.length; i++)
        if (!span_has(span_of(" \t\r\n_-"), folded.bytes[i]))
            key[kept++] = folded.bytes[i];
    return kept != 0 ? (struct span){key, kept} : trim(folded);
}

int typo_distance(struct span a, struct span b) {
    enum { LONGEST = 32 };
    if (a.length > LONGEST || b.length > LONGEST)
        return LONGEST;
    int cost[LONGEST + 1][LONGEST + 1];
    for (size_t i = 0; i <= a.length; i++) {
        for (size_t j = 0; j <= b.length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = (int)(i + j);
                continue;
            }
            int best =
                cost[i - 1][j - 1] + (lower_case(a.bytes[i - 1]) != lower_case(b.bytes[j - 1]));
            best = (int)wide_min(best, 1 + wide_min(cost[i - 1][j], cost[i][j - 1]));
            if (i > 1 && j > 1 && a.bytes[i - 1] == b.bytes[j - 2] &&
                a.bytes[i - 2] == b.bytes[j - 1])
                best = (int)wide_min(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[a.length][b.length];
}

void nearest_try(struct nearest *nearest, const char *word) {
    int distance = typo_distance(nearest->typed, span_of(word));
    if (distance <= ((int)strlen(word) + 1) / 3 &&
        (!nearest->word || distance < nearest->distance)) {
        nearest->word = word;
        nearest->distance = distance;
    }
}

int named_compare(const void *a, const void *b) {
    return span_compare(((const struct named *)a)->name, ((const struct named *)b)->name);
}

static int by_name_then_index(const void *a, const void *b) {
    int order = named_compare(a, b);
    return order ? order : ((const struct named *)a)->index - ((const struct named *)b)->index;
}

static struct span with_suffix(struct arena *arena, struct span name, struct span joint,
                               int number) {
    char *text = ARENA_NEW(arena, char, name.length + joint.length + DECIMAL_TEXT_SIZE);
    if (name.length != 0)
        memcpy(text, name.bytes, name.length);
    memcpy(text + name.length, joint.bytes, joint.length);
    size_t length = name.length + joint.length;
    return (struct span){text, length + wide_format(text + length, number)};
}

void make_distinct(struct arena *arena, struct span *names, int count, const char *joint) {
    struct named *sorted = ARENA_NEW(arena, struct named, count);
    for (int i = 0; i < count; i++)
        sorted[i] = (struct named){names[i], i};
    qsort(sorted, (size_t)count, sizeof *sorted, by_name_then_index);
    int number = 1;
    for (int i = 1; i < count; i++) {
        if (named_compare(&sorted[i - 1], &sorted[i]) != 0) {
            number = 1;
            continue;
        }
        struct named fresh;
        do
            fresh.name = with_suffix(arena, sorted[i].name, span_of(joint), ++number);
        while (bsearch(&fresh, sorted, (size_t)count, sizeof *sorted, named_compare));
        names[sorted[i].index] = fresh.name;
    }
}
