#include "base/diagnostic_log.h"

#include "base/hash.h"
#include "base/words.h"

/* A remark is its sort as one byte, its place, CAUSE_MARK, and its cause. Users' text cannot hold
 * these bytes, since it is shown with control characters spelled out. */
enum { CAUSE_MARK = 0x1f };

/* Errors that differ only in their values are one cause, of which so many examples are told. */
enum { EXAMPLES_MAX = 5, CAUSES_MAX = 500 };

struct cause {
    uint64_t hash, shape; /* of its text, and of that without its values */
    enum severity severity;
    int64_t count;
    bool has_variants;         /* the count includes errors with other values */
    size_t place, place_until; /* in `places` */
};

void diagnostic_start(struct text *text, enum severity severity, const char *file, int64_t line) {
    text_add_char(text, (char)severity);
    diagnostic_write_start(text, file, line);
    text_add_char(text, CAUSE_MARK);
    text_add(text, severity == SEVERITY_WARNING ? "warning: " : "");
}

void diagnostic_row_error(struct text *text, const struct diagnostic *diagnostic) {
    diagnostic_start(text, SEVERITY_ERROR, diagnostic->file, diagnostic->line);
    diagnostic_write_message(text, diagnostic);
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
static struct cause *find_cause(const struct diagnostic_log *log, const struct cause *fresh) {
    struct cause *causes = (void *)log->causes.bytes;
    bool has_examples = fresh->severity == SEVERITY_ERROR && !log->every_line;
    struct cause *example = NULL;
    int examples = 0;
    for (size_t i = 0; i < log->causes.length / sizeof *causes; i++) {
        if (causes[i].hash == fresh->hash)
            return &causes[i];
        if (has_examples && causes[i].shape == fresh->shape && ++examples == EXAMPLES_MAX)
            example = &causes[i];
    }
    if (example)
        example->has_variants = true;
    return example;
}

static void add_line(struct diagnostic_log *log, enum severity severity, struct span place,
                     struct span cause, struct text *shown) {
    if (severity >= SEVERITY_ERROR || !log->quiet) {
        text_add_span(shown, place);
        text_add_span(shown, cause);
        text_add_char(shown, '\n');
    }
    if (severity < SEVERITY_ERROR) {
        text_add_span(&log->assumed, span_from(place, span_find(place, ' ') + 1));
        text_add_span(&log->assumed, cause);
        text_add_char(&log->assumed, '\n');
    }
}

static void add_remark(struct diagnostic_log *log, struct span line, struct text *shown) {
    struct cause fresh = {.severity = (enum severity)line.bytes[0], .count = 1};
    struct span cause = span_from(line, 1);
    struct span place = take_until(&cause, CAUSE_MARK);
    bool by_place =
        fresh.severity == SEVERITY_NOTE || (fresh.severity == SEVERITY_ERROR && log->every_line);
    fresh.hash = hash_of(by_place ? line : cause, true);
    fresh.shape = hash_of(cause, false);
    log->warnings += fresh.severity == SEVERITY_WARNING;
    struct cause *told = find_cause(log, &fresh);
    if (told) {
        told->count += !by_place;
        return;
    }
    add_line(log, fresh.severity, place, cause, shown);
    if (log->causes.length == CAUSES_MAX * sizeof fresh)
        return;
    fresh.place = log->places.length;
    text_add_span(&log->places, place);
    fresh.place_until = log->places.length;
    text_add_span(&log->causes, (struct span){(const char *)&fresh, sizeof fresh});
}

static void pass_on_failure(const struct diagnostic_log *log, struct text *shown) {
    shown->failed |= log->assumed.failed || log->causes.failed || log->places.failed;
}

void diagnostic_log_add(struct diagnostic_log *log, struct span lines, struct text *shown) {
    while (lines.length != 0) {
        struct span line = take_until(&lines, '\n');
        if (line.length != 0 && line.bytes[0] >= SEVERITY_NOTE &&
            line.bytes[0] <= SEVERITY_SHARED_ERROR) {
            add_remark(log, line, shown);
        } else {
            text_add_span(shown, line);
            text_add_char(shown, '\n');
        }
    }
    pass_on_failure(log, shown);
}

void diagnostic_log_finish(struct diagnostic_log *log, struct text *shown) {
    const struct cause *causes = (const void *)log->causes.bytes;
    struct text count = {0};
    for (size_t i = 0; i < log->causes.length / sizeof *causes; i++) {
        if (causes[i].count == 1)
            continue;
        count.length = 0;
        if (causes[i].severity == SEVERITY_WARNING)
            text_printf(&count, "the warning for this line applies %s times in all",
                        show_whole(causes[i].count).text);
        else
            text_printf(&count, "the error for this line%s fails %s rows in all",
                        causes[i].has_variants ? ", or one like it," : "",
                        show_whole(causes[i].count).text);
        add_line(log, causes[i].severity,
                 span_cut(text_span(&log->places), causes[i].place, causes[i].place_until),
                 text_span(&count), shown);
    }
    log->causes.length = 0;
    shown->failed |= count.failed;
    pass_on_failure(log, shown);
    text_free(&count);
}

void diagnostic_log_free(struct diagnostic_log *log) {
    text_free(&log->assumed);
    text_free(&log->causes);
    text_free(&log->places);
}
