#include "base/digest.h"

#include "base/hash.h"
#include "base/words.h"

/* A remark is its sort as one byte, its place, CAUSE_MARK, and its cause. Users' text cannot hold
 * these bytes, since it is shown with control characters spelled out. */
enum { CAUSE_MARK = 0x1f };

/* Errors that differ only in their values are one cause, of which so many examples are told. */
enum { EXAMPLES_MAX = 5, CAUSES_MAX = 500 };

struct cause {
    uint64_t hash, shape; /* of its text, and of that without its values */
    enum remark remark;
    int64_t count;
    bool has_variants;         /* the count includes errors with other values */
    size_t place, place_until; /* in `places` */
};

void remark_start(struct text *text, enum remark remark, const char *file, int64_t line) {
    text_add_char(text, (char)remark);
    problem_write_start(text, file, line);
    text_add_char(text, CAUSE_MARK);
    text_add(text, remark == REMARK_WARNING ? "warning: " : "");
}

void remark_row_error(struct text *text, const struct problem *problem) {
    remark_start(text, REMARK_ERROR, problem->file, problem->line);
    problem_write_message(text, problem);
    text_add_char(text, '\n');
}

/* Values are what stands in quotes, and digits. */
static uint64_t hash_of(struct span text, bool with_values) {
    uint64_t hash = HASH_START;
    bool quoted = false;
    for (size_t at = 0; at < text.length; at++) {
        quoted ^= text.bytes[at] == '"';
        if (with_values || (!quoted && !is_digit(text.bytes[at])))
            hash = hash_add(hash, text.bytes[at]);
    }
    return hash;
}

/* The cause already told that `fresh` repeats, or NULL. */
static struct cause *find_cause(const struct digest *digest, const struct cause *fresh) {
    struct cause *causes = (void *)digest->causes.bytes;
    bool has_examples = fresh->remark == REMARK_ERROR && !digest->every_line;
    struct cause *example = NULL;
    int examples = 0;
    for (size_t i = 0; i < digest->causes.length / sizeof *causes; i++) {
        if (causes[i].hash == fresh->hash)
            return &causes[i];
        if (has_examples && causes[i].shape == fresh->shape && ++examples == EXAMPLES_MAX)
            example = &causes[i];
    }
    if (example)
        example->has_variants = true;
    return example;
}

static void add_line(struct digest *digest, enum remark remark, struct span place,
                     struct span cause, struct text *shown) {
    if (remark >= REMARK_ERROR || !digest->quiet) {
        text_add_span(shown, place);
        text_add_span(shown, cause);
        text_add_char(shown, '\n');
    }
    if (remark < REMARK_ERROR) {
        text_add_span(&digest->assumed, span_from(place, span_find(place, ' ') + 1));
        text_add_span(&digest->assumed, cause);
        text_add_char(&digest->assumed, '\n');
    }
}

static void add_remark(struct digest *digest, struct span line, struct text *shown) {
    struct cause fresh = {.remark = (enum remark)line.bytes[0], .count = 1};
    struct span cause = span_from(line, 1);
    struct span place = take_until(&cause, CAUSE_MARK);
    bool by_place =
        fresh.remark == REMARK_NOTE || (fresh.remark == REMARK_ERROR && digest->every_line);
    fresh.hash = hash_of(by_place ? line : cause, true);
    fresh.shape = hash_of(cause, false);
    digest->warnings += fresh.remark == REMARK_WARNING;
    struct cause *told = find_cause(digest, &fresh);
    if (told) {
        told->count += !by_place;
        return;
    }
    add_line(digest, fresh.remark, place, cause, shown);
    if (digest->causes.length == CAUSES_MAX * sizeof fresh)
        return;
    fresh.place = digest->places.length;
    text_add_span(&digest->places, place);
    fresh.place_until = digest->places.length;
    text_add_span(&digest->causes, (struct span){(const char *)&fresh, sizeof fresh});
}

static void pass_on_failure(const struct digest *digest, struct text *shown) {
    shown->failed |= digest->assumed.failed || digest->causes.failed || digest->places.failed;
}

void digest_add(struct digest *digest, struct span lines, struct text *shown) {
    while (lines.length != 0) {
        struct span line = take_until(&lines, '\n');
        if (line.length != 0 && line.bytes[0] >= REMARK_NOTE &&
            line.bytes[0] <= REMARK_SHARED_ERROR) {
            add_remark(digest, line, shown);
        } else {
            text_add_span(shown, line);
            text_add_char(shown, '\n');
        }
    }
    pass_on_failure(digest, shown);
}

void digest_finish(struct digest *digest, struct text *shown) {
    const struct cause *causes = (const void *)digest->causes.bytes;
    struct text count = {0};
    for (size_t i = 0; i < digest->causes.length / sizeof *causes; i++) {
        if (causes[i].count == 1)
            continue;
        count.length = 0;
        if (causes[i].remark == REMARK_WARNING)
            text_printf(&count, "the warning for this line applies %s times in all",
                        show_whole(causes[i].count).text);
        else
            text_printf(&count, "the error for this line%s fails %s rows in all",
                        causes[i].has_variants ? ", or one like it," : "",
                        show_whole(causes[i].count).text);
        add_line(digest, causes[i].remark,
                 span_cut(text_span(&digest->places), causes[i].place, causes[i].place_until),
                 text_span(&count), shown);
    }
    digest->causes.length = 0;
    shown->failed |= count.failed;
    pass_on_failure(digest, shown);
    text_free(&count);
}

void digest_free(struct digest *digest) {
    text_free(&digest->assumed);
    text_free(&digest->causes);
    text_free(&digest->places);
}
