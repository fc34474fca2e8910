#include "sheet/json/shapes.h"

#include "base/diagnostic.h"

bool is_array_of_rows(const json_object *value) {
    for (size_t i = 0; is_array(value) && i < json_object_array_length(value); i++)
        if (is_object(json_object_array_get_idx(value, i)))
            return true;
    return false;
}

bool is_remark(const char *key) {
    return *key && strchr("_$/#", *key);
}

/* What an object has in it. Plain values do not count if they are nulls or remarks. */
struct contents {
    int objects, arrays_of_rows, plain;
};

static struct contents contents_of(json_object *value) {
    struct contents contents = {0};
    json_object_iter member;
    if (!is_object(value))
        return contents;
    json_object_object_foreachC(value, member) {
        if (is_object(member.val))
            contents.objects++;
        else if (is_array_of_rows(member.val))
            contents.arrays_of_rows++;
        else if (member.val && !is_remark(member.key))
            contents.plain++;
    }
    return contents;
}

bool has_only_objects(json_object *value) {
    struct contents contents = contents_of(value);
    return contents.objects > 0 && contents.arrays_of_rows == 0 && contents.plain == 0;
}

bool is_flat(json_object *object) {
    struct contents contents = contents_of(object);
    return contents.objects == 0 && contents.arrays_of_rows == 0;
}

/* Adds the keys of `object` to the set, and tells whether one was there. */
static bool meets_keys(json_object *set, json_object *object) {
    json_object_iter member;
    json_object_object_foreachC(object, member) {
        if (is_remark(member.key))
            continue;
        if (json_object_object_get_ex(set, member.key, NULL))
            return true;
        json_object_object_add(set, member.key, NULL);
    }
    return false;
}

static bool objects_share_a_key(json_object *object) {
    json_object *set = json_object_new_object();
    bool shared = false;
    json_object_iter member;
    json_object_object_foreachC(object, member) {
        shared = shared || (set && is_object(member.val) && meets_keys(set, member.val));
    }
    json_object_put(set);
    return shared;
}

/* Rows have keys in common, and the sections of a file do not. */
bool is_table(json_object *value) {
    struct contents own = contents_of(value);
    if (own.objects == 0 || own.arrays_of_rows > 0)
        return is_array_of_rows(value);
    if (objects_share_a_key(value))
        return true;
    json_object_iter member;
    json_object_object_foreachC(value, member) {
        struct contents inner = contents_of(member.val);
        if (inner.plain == 0 && inner.objects + inner.arrays_of_rows > 0)
            return false;
    }
    return own.plain == 0;
}

void path_add_key(struct text *path, const char *key) {
    text_add(path, path->length != 0 ? "." : "");
    text_add(path, key);
}

static void add_table(struct table_list *list, json_object *table, struct span path) {
    enum { SHOWN_MAX = 20 };
    if (list->count++ == 0) {
        list->first = table;
        text_add_span(&list->first_path, path);
    }
    if (list->count <= SHOWN_MAX)
        text_printf(&list->shown, "%s%s", list->count > 1 ? ", " : "", quote(path).text);
    else if (list->count == SHOWN_MAX + 1)
        text_add(&list->shown, " and more");
}

void tables_find(struct table_list *list, json_object *object, struct text *path) {
    size_t length = path->length;
    json_object_iter member;
    json_object_object_foreachC(object, member) {
        path_add_key(path, member.key);
        if (is_table(member.val))
            add_table(list, member.val, text_span(path));
        else if (is_object(member.val))
            tables_find(list, member.val, path);
        path->length = length;
    }
}

void tables_free(struct table_list *list) {
    text_free(&list->first_path);
    text_free(&list->shown);
}
