/* A sheet may hold only two or three non-ASCII words, too few for a statistical detector. The guess
 * asks instead whether nearly all of them fall in the everyday ranges of a code page. */
#include "sheet/encoding.h"

#include "base/words.h"

#include <stdint.h>
#include <utf8proc.h>

const char *encoding_from_mark(struct span start, size_t *length) {
    static const struct {
        struct span mark;
        const char *name;
    } marks[] = {
        {{"\xef\xbb\xbf", 3}, "UTF-8"},    {{"\xff\xfe\0\0", 4}, "UTF-32LE"},
        {{"\0\0\xfe\xff", 4}, "UTF-32BE"}, {{"\xff\xfe", 2}, "UTF-16LE"},
        {{"\xfe\xff", 2}, "UTF-16BE"},
    };
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++) {
        *length = marks[i].mark.length;
        if (start.length >= *length && span_equal(span_cut(start, 0, *length), marks[i].mark))
            return marks[i].name;
    }
    *length = 0;
    return NULL;
}

const char *encoding_from_zeros(struct span start) {
    size_t zeros[2] = {0, 0};
    for (size_t i = 0; i < start.length; i++)
        zeros[i % 2] += start.bytes[i] == '\0';
    for (int side = 0; side < 2; side++)
        if (zeros[side] * 16 > start.length && zeros[side] > 1 + 3 * zeros[1 - side])
            return side ? "UTF-16LE" : "UTF-16BE";
    return NULL;
}

bool encoding_is_binary(struct span start) {
    static const char *const magic[] = {"PK\3\4",   "\xd0\xcf\x11\xe0", "%PDF-",
                                        "\x1f\x8b", "\x89PNG",          "\xff\xd8\xff",
                                        "\177ELF",  "SQLite format",    "\x28\xb5\x2f\xfd"};
    for (size_t i = 0; i < sizeof magic / sizeof *magic; i++)
        if (span_starts(start, magic[i]))
            return true;
    size_t controls = 0;
    for (size_t i = 0; i < start.length; i++)
        controls += (unsigned char)start.bytes[i] < '\t';
    return controls > 3 && !encoding_from_zeros(start);
}

size_t encoding_ascii(struct span bytes) {
    size_t at = 0;
    for (uint64_t eight; bytes.length - at >= sizeof eight; at += sizeof eight) {
        memcpy(&eight, bytes.bytes + at, sizeof eight);
        if (eight & UINT64_C(0x8080808080808080))
            break;
    }
    while (at < bytes.length && (unsigned char)bytes.bytes[at] < 0x80)
        at++;
    return at;
}

size_t encoding_valid_utf8(struct span bytes) {
    size_t at = 0;
    while ((at += encoding_ascii(span_from(bytes, at))) < bytes.length) {
        int32_t code = 0;
        utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)bytes.bytes + at,
                                                   (utf8proc_ssize_t)(bytes.length - at), &code);
        if (length <= 0)
            break;
        at += (size_t)length;
    }
    return at;
}

/* A code page of two-byte characters, and the bytes of its everyday ones. */
struct double_byte {
    const char *name;
    uint8_t marks_from, marks_to;     /* first bytes of punctuation and kana */
    uint8_t letters_from, letters_to; /* first bytes of common Hangul or ideographs */
    uint8_t second_from;
};

static bool letter_at(struct span sample, size_t at) {
    return at < sample.length && is_letter(sample.bytes[at]);
}

/* Whether the sample has more than `ratio` everyday characters for each other one. */
static bool fits(const struct double_byte *page, struct span sample, size_t ratio) {
    size_t everyday = 0;
    size_t others = 0;
    for (size_t at = 0; at + 1 < sample.length; at++) {
        uint8_t first = (uint8_t)sample.bytes[at];
        uint8_t second = (uint8_t)sample.bytes[at + 1];
        if (first < 0x80)
            continue;
        if (second < 0x40)
            return false;
        bool in_range = (first >= page->marks_from && first <= page->marks_to) ||
                        (first >= page->letters_from && first <= page->letters_to);
        /* An accent or a curly quote that touches a Latin word can look like such a pair. */
        bool in_latin = letter_at(sample, at + 1)
                            ? letter_at(sample, at + 2) || (letter_at(sample, at - 1) && !everyday)
                            : letter_at(sample, at - 1) && letter_at(sample, at + 2);
        if (in_range && second >= page->second_from && !in_latin)
            everyday++;
        else
            others++;
        at++;
    }
    return everyday > ratio * others;
}

/* Cyrillic words are runs of high bytes; Western accents come alone. */
static bool looks_cyrillic(struct span sample) {
    size_t high = 0;
    size_t in_runs = 0;
    size_t run = 0;
    for (size_t at = 0; at < sample.length; at++) {
        run = (uint8_t)sample.bytes[at] >= 0xc0 ? run + 1 : 0;
        high += (uint8_t)sample.bytes[at] >= 0x80;
        in_runs += run == 3 ? 3 : run > 3;
    }
    return 2 * in_runs > high;
}

const char *encoding_guess(struct span sample) {
    static const struct double_byte pages[] = {
        {"CP949", 0xa1, 0xa4, 0xb0, 0xc8, 0xa1},
        {"GBK", 0xa1, 0xa3, 0xb0, 0xd7, 0xa1},
        {"CP932", 0x81, 0x83, 0x88, 0x9f, 0x40},
    };
    for (size_t i = 0; i < sizeof pages / sizeof *pages; i++)
        if (fits(&pages[i], sample, 5))
            return pages[i].name;
    if (fits(&pages[0], sample, 1)) /* Korean with rare syllables or Hanja */
        return pages[0].name;
    return looks_cyrillic(sample) ? "Windows-1251" : "Windows-1252";
}
