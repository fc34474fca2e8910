#include "sheet/json/rows.h"

#include "sheet/json/shapes.h"

/* A parent's cells and path are repeated in each of its rows, so these can outgrow the text. */
enum { ROWS_MIB_MAX = 256 };

struct row {
    json_object *object;
    const char *key; /* in an object of objects; else NULL */
    const struct row *parent;
};

static struct span text_of(json_object *value) {
    if (json_object_is_type(value, json_type_string))
        return (struct span){json_object_get_string(value),
                             (size_t)json_object_get_string_len(value)};
    if (!value)
        return span_of("");
    struct span text = {0};
    text.bytes = json_object_to_json_string_length(
        value, JSON_C_TO_STRING_PLAIN | JSON_C_TO_STRING_NOSLASHESCAPE, &text.length);
    return text;
}

static bool is_list(const json_object *value) {
    for (size_t i = 0; is_array(value) && i < json_object_array_length(value); i++) {
        const json_object *item = json_object_array_get_idx(value, i);
        if (is_array(item) || is_object(item))
            return false;
    }
    return is_array(value);
}

/* Adds a value to the cell, and tells whether it is a number. */
static bool add_value(struct text *cell, json_object *value) {
    if (json_object_is_type(value, json_type_int)) {
        text_add_whole(cell, json_object_get_int64(value));
        return true;
    }
    struct span text = text_of(value);
    if (text.bytes)
        text_add_span(cell, text);
    else
        cell->failed = true;
    return json_object_is_type(value, json_type_double);
}

/* An array that is no list stays JSON text. */
static bool put_cell(struct row_walk *walk, json_object *value) {
    bool list = is_list(value);
    size_t count = list ? json_object_array_length(value) : 1;
    bool numbers = count > 0;
    walk->cell.length = 0;
    for (size_t i = 0; i < count; i++) {
        json_object *item = list ? json_object_array_get_idx(value, i) : value;
        text_add(&walk->cell, i > 0 ? "|" : "");
        numbers &= add_value(&walk->cell, item) || (list && !item);
    }
    if (walk->cell.failed)
        return fail_for_memory(walk->diagnostic);
    return row_store_put(walk->store, &walk->name, text_span(&walk->cell),
                         numbers ? CELL_NUMBER : CELL_TEXT, walk->diagnostic);
}

/* Of a parent, the tables are left out, and so is the object that holds `inner`. */
static bool put_members(struct row_walk *walk, json_object *object, const struct row *inner) {
    size_t length = walk->name.length;
    json_object_iter member;
    json_object_object_foreachC(object, member) {
        if (inner && (member.val == inner->object || is_array_of_rows(member.val) ||
                      has_only_objects(member.val)))
            continue;
        path_add_key(&walk->name, member.key);
        if (is_object(member.val) ? !put_members(walk, member.val, inner)
                                  : !put_cell(walk, member.val))
            return false;
        walk->name.length = length;
    }
    return true;
}

static bool put_key(struct row_walk *walk, const char *key) {
    size_t length = walk->name.length;
    path_add_key(&walk->name, "key");
    bool put = row_store_put(walk->store, &walk->name, span_of(key), CELL_TEXT, walk->diagnostic);
    walk->name.length = length;
    return put;
}

static bool add_row(struct row_walk *walk, const struct row *row) {
    walk->name.length = 0;
    for (const struct row *inner = NULL; row; inner = row, row = row->parent) {
        if ((row->key && !put_key(walk, row->key)) || !put_members(walk, row->object, inner))
            return false;
        path_add_key(&walk->name, "parent");
    }
    if (walk->path.failed)
        return fail_for_memory(walk->diagnostic);
    if (walk->store->size - walk->size_before > (size_t)ROWS_MIB_MAX << 20)
        return fail(walk->diagnostic, "the rows of the JSON are past the limit of %d MiB",
                    ROWS_MIB_MAX);
    return row_store_end_row(walk->store, walk->line, text_span(&walk->path), walk->diagnostic);
}

static bool follow(struct row_walk *walk, json_object *value, const char *rest,
                   const struct row *parent);

/* The longest key that `rest` starts with, since a key may have dots of its own. */
static bool find_step(json_object *object, const char *rest, json_object_iter *step) {
    size_t longest = 0;
    json_object_iter member;
    json_object_object_foreachC(object, member) {
        size_t length = strlen(member.key);
        if (length > longest && strncmp(rest, member.key, length) == 0 &&
            (rest[length] == '.' || !rest[length])) {
            longest = length;
            *step = member;
        }
    }
    return longest > 0;
}

static bool take_step(struct row_walk *walk, json_object_iter step, const char *rest,
                      const struct row *parent) {
    rest += strlen(step.key);
    path_add_key(&walk->path, step.key);
    return follow(walk, step.val, rest + (*rest == '.'), parent);
}

/* Notes the tables in the first row that has any. */
static void note_choices(struct row_walk *walk, json_object *row) {
    if (walk->choices.length != 0 || is_flat(row))
        return;
    struct table_list list = {0};
    walk->name.length = 0;
    tables_find(&list, row, &walk->name);
    text_add_span(&walk->choices, text_span(&list.shown));
    tables_free(&list);
}

/* Adds the row, or the rows that `rest` names in it. */
static bool take_row(struct row_walk *walk, struct row row, const char *rest) {
    json_object_iter step;
    if (!row.parent)
        note_choices(walk, row.object);
    if (!*rest)
        return add_row(walk, &row);
    return !find_step(row.object, rest, &step) || take_step(walk, step, rest, &row);
}

static bool no_rows(struct row_walk *walk, json_object *value, const char *expected) {
    return fail(walk->diagnostic, "%s holds %s, not %s", quote(text_span(&walk->path)).text,
                quote(text_of(value)).text, expected);
}

static bool take_array(struct row_walk *walk, json_object *array, const char *rest,
                       const struct row *parent) {
    size_t length = walk->path.length;
    for (size_t i = 0; i < json_object_array_length(array); i++) {
        json_object *item = json_object_array_get_idx(array, i);
        text_printf(&walk->path, "[%zu]", i);
        if (item && !is_object(item))
            return no_rows(walk, item, "an object; write each row as {\"key\": value, ...}");
        if (item && !take_row(walk, (struct row){item, NULL, parent}, rest))
            return false;
        walk->path.length = length;
    }
    return true;
}

static bool take_keyed(struct row_walk *walk, json_object *object, const char *rest,
                       const struct row *parent) {
    size_t length = walk->path.length;
    json_object_iter member;
    json_object_object_foreachC(object, member) {
        path_add_key(&walk->path, member.key);
        if (is_object(member.val)) {
            if (!take_row(walk, (struct row){member.val, member.key, parent}, rest))
                return false;
        } else if (member.val && !is_remark(member.key) && walk->passed.length == 0) {
            text_add_span(&walk->passed, text_span(&walk->path));
        }
        walk->path.length = length;
    }
    return true;
}

/* An object that is neither a row nor a table stands for the only table in it. */
static bool take_only_table(struct row_walk *walk, json_object *object, const char *rest) {
    struct table_list list = {0};
    tables_find(&list, object, &walk->path);
    struct span shown = text_span(&list.shown);
    bool taken = true;
    if (list.count == 1) {
        walk->path.length = 0;
        text_add_span(&walk->path, text_span(&list.first_path));
        taken = is_array(list.first) ? take_array(walk, list.first, rest, NULL)
                                     : take_keyed(walk, list.first, rest, NULL);
    } else if (!*rest && list.count > 1) {
        taken = fail(walk->diagnostic, "there are several tables; name one of %.*s as FILE:TABLE",
                     (int)shown.length, shown.bytes);
    } else if (!*rest) {
        taken = fail(walk->diagnostic, "this object holds no table; if it is one row, put [ ] "
                                       "around it, or else name a part of it as FILE:KEY");
    }
    if (*rest && !walk->found) {
        text_add(&walk->choices, walk->choices.length != 0 ? ", " : "");
        text_add_span(&walk->choices, shown);
    }
    tables_free(&list);
    return taken;
}

static bool follow(struct row_walk *walk, json_object *value, const char *rest,
                   const struct row *parent) {
    json_object_iter step;
    walk->found |= !*rest;
    if (is_array(value))
        return take_array(walk, value, rest, parent);
    if (!is_object(value))
        return !value || *rest || no_rows(walk, value, "a table");
    if (find_step(value, rest, &step))
        return take_step(walk, step, rest, parent);
    bool named = !*rest && *walk->wanted;
    if ((named && has_only_objects(value)) || (!parent && is_table(value)))
        return take_keyed(walk, value, rest, parent);
    if (!parent && !is_flat(value))
        return take_only_table(walk, value, rest);
    return json_object_object_length(value) == 0 ||
           take_row(walk, (struct row){value, NULL, parent}, rest);
}

bool rows_add_file(struct row_walk *walk, json_object *root) {
    return follow(walk, root, walk->wanted, NULL);
}

bool rows_add_line(struct row_walk *walk, json_object *root, int64_t line) {
    walk->line = line;
    walk->size_before = walk->store->size;
    walk->path.length = 0;
    /* Where a line has several rows, their numbers no longer tell it. */
    if (*walk->wanted || is_array(root))
        text_printf(&walk->path, "[%s]", show_whole(walk->documents).text);
    walk->documents++;
    return is_array(root) ? take_array(walk, root, walk->wanted, NULL)
                          : take_row(walk, (struct row){.object = root}, walk->wanted);
}

bool rows_finish(struct row_walk *walk) {
    if (walk->found || !*walk->wanted)
        return true;
    fail(walk->diagnostic, "there is no table %s", quote(span_of(walk->wanted)).text);
    if (walk->choices.length != 0)
        diagnostic_add(walk->diagnostic, "; the tables are %.*s", (int)walk->choices.length,
                       walk->choices.bytes);
    return false;
}

void rows_close(struct row_walk *walk) {
    text_free(&walk->path);
    text_free(&walk->name);
    text_free(&walk->cell);
    text_free(&walk->choices);
    text_free(&walk->passed);
}
