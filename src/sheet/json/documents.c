/* json-c sets no limit on memory, clips an integer to 64 bits, and drops a repeated key without a
 * word. So each document is first measured, by a pass that knows only where strings and comments
 * end. json-c alone judges the syntax. */
#include "sheet/json/documents.h"

#include "base/words.h"

#include <json_visit.h>

enum { END = -1, END_OF_FILE_MARK = 0x1a, SAFE_DIGITS = 18 };

static bool read_more(struct documents *documents) {
    size_t before = documents->text.length;
    if (documents->stopped)
        return false;
    documents->failed = !decoder_read(documents->decoder, &documents->text, &documents->fault);
    documents->stopped = documents->failed || documents->text.length == before;
    return !documents->stopped;
}

static int byte_at(struct documents *documents, size_t at) {
    if (at - documents->at > (size_t)DOCUMENT_MIB_MAX << 20) {
        documents->stopped = documents->failed = true;
        fail(&documents->fault,
             "the JSON is past the limit of %d MiB; split it, or write an object on each line",
             DOCUMENT_MIB_MAX);
        return END;
    }
    while (at >= documents->text.length)
        if (!read_more(documents))
            return END;
    return (unsigned char)documents->text.bytes[at];
}

static bool is_one_of(int byte, const char *bytes) {
    return byte > 0 && strchr(bytes, byte);
}

static bool has_at(struct documents *documents, size_t at, const char *word) {
    while (*word && byte_at(documents, at++) == *word)
        word++;
    return !*word;
}

/* `at` itself if no comment starts there. */
static size_t past_comment(struct documents *documents, size_t at) {
    if (!has_at(documents, at, "//") && !has_at(documents, at, "/*"))
        return at;
    const char *closer = has_at(documents, at, "//") ? "\n" : "*/";
    for (at += 2; byte_at(documents, at) != END; at++)
        if (has_at(documents, at, closer))
            return at + strlen(closer);
    return at;
}

static size_t past_string(struct documents *documents, size_t at) {
    int closer = byte_at(documents, at++);
    for (int byte; (byte = byte_at(documents, at)) != END; at++) {
        if (byte == closer)
            return at + 1;
        at += byte == '\\' && byte_at(documents, at + 1) != END;
    }
    return at;
}

/* Passes white space, comments, nulls and any of the bytes in `also`. */
static size_t past_blanks(struct documents *documents, size_t at, const char *also) {
    for (size_t before = SIZE_MAX; at != before;) {
        before = at;
        int byte = byte_at(documents, at);
        if (is_one_of(byte, " \t\r\n") || byte == END_OF_FILE_MARK || is_one_of(byte, also))
            at++;
        else if (has_at(documents, at, "null"))
            at += strlen("null");
        else
            at = past_comment(documents, at);
    }
    return at;
}

static int64_t breaks_in(struct span text) {
    int64_t breaks = 0;
    for (size_t at = 0; at < text.length; at++)
        breaks += text.bytes[at] == '\n';
    return breaks;
}

static struct span text_between(const struct documents *documents, size_t from, size_t to) {
    return span_cut(text_span(&documents->text), from, to);
}

static int64_t line_at(const struct documents *documents, size_t at) {
    return 1 + documents->breaks + breaks_in(text_between(documents, documents->at, at));
}

struct seen_object {
    size_t at, keys;
};

struct measure {
    size_t at, copied; /* the text is in `fed` up to `copied` */
    int depth, values;
    size_t open[DOCUMENT_DEPTH_MAX + 1]; /* per depth, its index in `objects`; or SIZE_MAX */
};

/* A long integer is put in quotes, to keep its digits. */
static void take_number(struct documents *documents, struct measure *measure) {
    size_t start = measure->at++;
    bool whole = true;
    for (int byte; is_one_of(byte = byte_at(documents, measure->at), "0123456789.eE+-");) {
        whole &= is_digit((char)byte);
        measure->at++;
    }
    if (!whole || measure->at - start <= SAFE_DIGITS)
        return;
    text_add_span(&documents->fed, text_between(documents, measure->copied, start));
    text_add_char(&documents->fed, '"');
    text_add_span(&documents->fed, text_between(documents, start, measure->at));
    text_add_char(&documents->fed, '"');
    measure->copied = measure->at;
}

static void take_sign(struct documents *documents, struct measure *measure, int byte) {
    struct array *objects = &documents->objects;
    if (byte == '{' || byte == '[')
        measure->open[measure->depth++] = byte == '{' ? objects->count : SIZE_MAX;
    if (byte == '{')
        array_add(objects, &(struct seen_object){.at = measure->at}, sizeof(struct seen_object));
    if (byte == ':' && measure->open[measure->depth - 1] < objects->count)
        ((struct seen_object *)objects->items)[measure->open[measure->depth - 1]].keys++;
    measure->depth -= byte == '}' || byte == ']';
    measure->values += byte == ',' || byte == '[' || byte == '{';
    measure->at++;
}

static bool within_limits(const struct documents *documents, const struct measure *measure,
                          struct diagnostic *diagnostic) {
    if (measure->depth > DOCUMENT_DEPTH_MAX)
        return fail(diagnostic, "the JSON is nested past the limit of %d levels",
                    DOCUMENT_DEPTH_MAX);
    return (documents->objects.count <= DOCUMENT_OBJECTS_MAX &&
            measure->values <= DOCUMENT_VALUES_MAX) ||
           fail(diagnostic,
                "the JSON is past the limit of %d objects or %d values; split it, or write an "
                "object on each line",
                DOCUMENT_OBJECTS_MAX, DOCUMENT_VALUES_MAX);
}

/* Goes from the bracket at `start` to its partner or the file's end, and fills `fed`. */
static bool measure_document(struct documents *documents, size_t start, struct measure *measure,
                             struct diagnostic *diagnostic) {
    *measure = (struct measure){.at = start, .copied = start};
    documents->objects.count = documents->fed.length = 0;
    for (int byte; (byte = byte_at(documents, measure->at)) != END;) {
        if (byte == '"' || byte == '\'')
            measure->at = past_string(documents, measure->at);
        else if (byte == '-' || is_digit((char)byte))
            take_number(documents, measure);
        else if (byte == '/' && past_comment(documents, measure->at) > measure->at)
            measure->at = past_comment(documents, measure->at);
        else
            take_sign(documents, measure, byte);
        if (!within_limits(documents, measure, diagnostic))
            return false;
        if (measure->depth == 0)
            break;
    }
    if (measure->depth > 0 && documents->failed) {
        *diagnostic = documents->fault;
        return false;
    }
    text_add_span(&documents->fed, text_between(documents, measure->copied, measure->at));
    return (!documents->fed.failed && !documents->objects.failed) || fail_for_memory(diagnostic);
}

static bool has_json_name(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && is_among(span_of(dot + 1), "json jsonl ndjson jsonc");
}

bool documents_are_json(struct documents *documents, const char *path) {
    size_t start = past_blanks(documents, 0, "");
    int opener = byte_at(documents, start);
    if (!is_one_of(opener, "[{"))
        return false;
    size_t inner = past_blanks(documents, start, "[,");
    bool has_key = byte_at(documents, inner) == '{' &&
                   is_one_of(byte_at(documents, past_blanks(documents, inner + 1, "")), "\"'");
    int second = byte_at(documents, past_blanks(documents, start + 1, ""));
    if (!has_key && !is_one_of(second, opener == '{' ? "}" : "[]{\",-0123456789"))
        return has_json_name(path) && !is_letter((char)byte_at(documents, start + 1));
    if (has_json_name(path))
        return true;
    struct measure measure;
    struct diagnostic ignored; /* the real reading will meet it again */
    if (!measure_document(documents, start, &measure, &ignored) || measure.depth > 0)
        return has_key || measure.depth > DOCUMENT_DEPTH_MAX;
    int next = byte_at(documents, past_blanks(documents, measure.at, ""));
    if (next == END || (opener == '{' && next == '{'))
        return true;
    return has_key && (next == '[' || span_has(text_between(documents, start, measure.at), '\n'));
}

struct key_count {
    const struct seen_object *next, *end;
    bool differs;
};

/* Objects are visited in the order of the text, up to the first that has lost a key. */
static int count_keys(json_object *value, int flags, json_object *parent, const char *key,
                      size_t *index __attribute__((unused)), void *context) {
    (void)parent;
    (void)key;
    struct key_count *count = context;
    if (flags == JSON_C_VISIT_SECOND || !json_object_is_type(value, json_type_object) ||
        count->next == count->end)
        return JSON_C_VISIT_RETURN_CONTINUE;
    count->differs = (size_t)json_object_object_length(value) != count->next->keys;
    count->next += !count->differs;
    return count->differs ? JSON_C_VISIT_RETURN_STOP : JSON_C_VISIT_RETURN_CONTINUE;
}

static void find_repeated_key(struct documents *documents, json_object *root) {
    if (documents->repeated_line != 0 || documents->objects.count == 0)
        return;
    const struct seen_object *objects = documents->objects.items;
    struct key_count count = {.next = objects, .end = objects + documents->objects.count};
    json_c_visit(root, 0, count_keys, &count);
    if (count.differs)
        documents->repeated_line = line_at(documents, count.next->at);
}

static bool parse(struct documents *documents, json_object **root, struct diagnostic *diagnostic) {
    struct span fed = text_span(&documents->fed);
    if (!documents->tokener)
        documents->tokener = json_tokener_new_ex(DOCUMENT_DEPTH_MAX + 1);
    if (!documents->tokener)
        return fail_for_memory(diagnostic);
    *root = json_tokener_parse_ex(documents->tokener, fed.bytes, (int)fed.length);
    enum json_tokener_error error = json_tokener_get_error(documents->tokener);
    size_t end = json_tokener_get_parse_end(documents->tokener);
    if (*root && end == fed.length)
        return true;
    json_object_put(*root);
    /* Before 0.17, json-c has no error for this, and just stops. */
    if (error == json_tokener_success)
        return fail_for_memory(diagnostic);
    if (error == json_tokener_continue) {
        fail(diagnostic, "the JSON that starts here never ends; close its brackets and quotes");
        return diagnostic_at(diagnostic, NULL, documents->line);
    }
    struct span rest = span_from(fed, end);
    fail(diagnostic, "this is not valid JSON: %s, at %s", json_tokener_error_desc(error),
         quote(trim(take_until(&rest, '\n'))).text);
    return diagnostic_at(diagnostic, NULL, documents->line + breaks_in(span_cut(fed, 0, end)));
}

/* Text is dropped once that moves less than it frees, which keeps the cost linear. */
static void advance(struct documents *documents, size_t to) {
    documents->breaks = line_at(documents, to) - 1;
    documents->at = to;
    if (to > documents->text.length / 2) {
        text_drop(&documents->text, to);
        documents->at = 0;
    }
}

bool documents_go_on(struct documents *documents) {
    advance(documents, past_blanks(documents, documents->at, ""));
    return byte_at(documents, documents->at) != END || documents->failed;
}

enum reading documents_next(struct documents *documents, json_object **root,
                            struct diagnostic *diagnostic) {
    if (!documents_go_on(documents))
        return READ_END;
    documents->line = documents->breaks + 1;
    int opener = byte_at(documents, documents->at);
    struct measure measure;
    if (opener == END) {
        *diagnostic = documents->fault;
    } else if (!is_one_of(opener, "[{")) {
        struct span rest = span_from(text_span(&documents->text), documents->at);
        fail(diagnostic, "this is not valid JSON: an object or the file's end is expected, at %s",
             quote(trim(take_until(&rest, '\n'))).text);
    } else if (measure_document(documents, documents->at, &measure, diagnostic)) {
        if (!parse(documents, root, diagnostic))
            return READ_FAILED;
        find_repeated_key(documents, *root);
        advance(documents, measure.at);
        return READ_RECORD;
    }
    diagnostic->line = documents->line;
    return READ_FAILED;
}

void documents_close(struct documents *documents) {
    if (documents->tokener)
        json_tokener_free(documents->tokener);
    text_free(&documents->text);
    text_free(&documents->fed);
    array_free(&documents->objects);
}
