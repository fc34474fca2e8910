#include "base/diagnostic_log.h"

#include "base/span.h"
#include "base/words.h"

/* Of errors that differ only in their values, so many examples are told. */
enum { EXAMPLES_MAX = 5, TOLD_MAX = 500 };

struct item {
    struct message message; /* without its text, which moves as the list grows */
    size_t text_from;       /* it ends where the next begins */
};

struct told {
    uint64_t hash, shape; /* of its text, and of that without its values */
    enum severity severity;
    const char *file;
    int64_t line;
    int64_t count;
    bool has_variants; /* the count includes errors with other values */
};

void diagnostic_start_for(struct diagnostics *list, enum cause cause, enum severity severity,
                          const char *file, int64_t line) {
    struct item item = {{severity, cause, file, line, {0}}, list->text.length};
    array_add(&list->items, &item, sizeof item);
}

void diagnostic_start(struct diagnostics *list, enum severity severity, const char *file,
                      int64_t line) {
    diagnostic_start_for(list, CAUSE_OTHER, severity, file, line);
}

void diagnostics_add(struct diagnostics *list, enum severity severity,
                     const struct diagnostic *diagnostic) {
    diagnostic_start_for(list, diagnostic->cause, severity, diagnostic->file, diagnostic->line);
    diagnostic_write_message(&list->text, diagnostic);
    text_add_char(&list->text, '\n');
}

void diagnostic_row_error(struct diagnostics *list, const struct diagnostic *diagnostic) {
    diagnostics_add(list, SEVERITY_ERROR, diagnostic);
}

struct message diagnostics_get(const struct diagnostics *list, size_t index) {
    const struct item *items = list->items.items;
    size_t end = index + 1 < list->items.count ? items[index + 1].text_from : list->text.length;
    struct message message = items[index].message;
    message.text = span_cut(text_span(&list->text), items[index].text_from, end);
    return message;
}

size_t diagnostics_size(const struct diagnostics *list) {
    return list->items.count * sizeof(struct item) + list->text.length;
}

void diagnostics_free(struct diagnostics *list) {
    array_free(&list->items);
    text_free(&list->text);
}

void message_write(struct text *text, const struct message *message) {
    diagnostic_write_place(text, message->file, message->line);
    if (message->severity == SEVERITY_WARNING)
        text_add(text, "warning: ");
    text_add_span(text, message->text);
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

static bool same_place(const struct told *a, const struct told *b) {
    return a->line == b->line && span_is(span_of(a->file ? a->file : ""), b->file ? b->file : "");
}

/* What `fresh` repeats, or NULL. */
static struct told *find_told(const struct diagnostic_log *log, const struct told *fresh,
                              bool by_place) {
    bool has_examples = fresh->severity == SEVERITY_ERROR && !log->every_line;
    struct told *example = NULL;
    int examples = 0;
    for (size_t i = 0; i < log->told.count; i++) {
        struct told *told = (struct told *)log->told.items + i;
        if (told->severity != fresh->severity)
            continue;
        if (told->hash == fresh->hash && (!by_place || same_place(told, fresh)))
            return told;
        if (has_examples && told->shape == fresh->shape && ++examples == EXAMPLES_MAX)
            example = told;
    }
    if (example)
        example->has_variants = true;
    return example;
}

/* Counts the message, and remembers it if it is new. */
static bool is_repeat(struct diagnostic_log *log, const struct message *message) {
    struct told fresh = {.hash = hash_of(message->text, true),
                         .shape = hash_of(message->text, false),
                         .severity = message->severity,
                         .file = message->file,
                         .line = message->line,
                         .count = 1};
    bool by_place =
        fresh.severity == SEVERITY_NOTE || (fresh.severity == SEVERITY_ERROR && log->every_line);
    struct told *told = find_told(log, &fresh, by_place);
    if (told && !by_place)
        told->count++;
    if (!told && log->told.count < TOLD_MAX)
        array_add(&log->told, &fresh, sizeof fresh);
    return told != NULL;
}

static void tell(struct diagnostic_log *log, const struct message *message, struct text *shown) {
    if (message->severity >= SEVERITY_ERROR || !log->quiet) {
        text_add(shown, DIAGNOSTIC_PREFIX);
        message_write(shown, message);
    }
    if (message->severity < SEVERITY_ERROR) {
        diagnostic_start_for(&log->assumed, message->cause, message->severity, message->file,
                             message->line);
        text_add_span(&log->assumed.text, message->text);
    }
    shown->failed |= diagnostics_failed(&log->assumed) || log->told.failed;
}

void diagnostic_log_add(struct diagnostic_log *log, const struct diagnostics *list,
                        struct text *shown) {
    shown->failed |= diagnostics_failed(list);
    for (size_t i = 0; i < list->items.count && !diagnostics_failed(list); i++) {
        struct message message = diagnostics_get(list, i);
        log->warnings += message.severity == SEVERITY_WARNING;
        if (message.severity == SEVERITY_ALWAYS || !is_repeat(log, &message))
            tell(log, &message, shown);
    }
}

static void tell_count(struct diagnostic_log *log, const struct told *told, struct text *shown) {
    struct message message = {.severity = told->severity, .file = told->file, .line = told->line};
    struct text count = {0};
    if (told->severity == SEVERITY_WARNING) {
        message.severity = SEVERITY_NOTE;
        text_printf(&count, "the warning for this line applies %s times in all\n",
                    show_whole(told->count).text);
    } else {
        text_printf(&count, "the error for this line%s fails %s rows in all\n",
                    told->has_variants ? ", or one like it," : "", show_whole(told->count).text);
    }
    message.text = text_span(&count);
    tell(log, &message, shown);
    shown->failed |= count.failed;
    text_free(&count);
}

void diagnostic_log_finish(struct diagnostic_log *log, struct text *shown) {
    const struct told *told = log->told.items;
    for (size_t i = 0; i < log->told.count; i++)
        if (told[i].count > 1)
            tell_count(log, &told[i], shown);
    log->told.count = 0;
}

void diagnostic_log_free(struct diagnostic_log *log) {
    diagnostics_free(&log->assumed);
    array_free(&log->told);
}
