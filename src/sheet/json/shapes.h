/* Which values of a JSON document are tables. */
#ifndef GCSOLVE_SHEET_JSON_SHAPES_H
#define GCSOLVE_SHEET_JSON_SHAPES_H

#include "base/text.h"

#include <json.h>

static inline bool is_object(const json_object *value) {
    return json_object_is_type(value, json_type_object);
}

static inline bool is_array(const json_object *value) {
    return json_object_is_type(value, json_type_array);
}

/* Whether it is an array with an object in it. */
bool is_array_of_rows(const json_object *value);

/* Whether a key is of the sort that stands for a comment, as `_note` and `$schema` do. */
bool is_remark(const char *key);

/* Whether it is an object with nothing in it but objects, nulls and remarks. */
bool has_only_objects(json_object *value);

/* Whether it is an array of rows, or an object whose objects are rows and not further tables. */
bool is_table(json_object *value);

/* Whether an object has no object and no array of rows in it. */
bool is_flat(json_object *object);

/* Adds a key to a path such as `player.spells`. */
void path_add_key(struct text *path, const char *key);

struct table_list {
    int count;
    json_object *first;
    struct text first_path;
    struct text shown; /* the first paths, in quotes */
};

/* Finds the outermost tables below an object at `path`. */
void tables_find(struct table_list *list, json_object *object, struct text *path);

void tables_free(struct table_list *list);

#endif
