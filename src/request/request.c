#include "request/request.h"

#include "base/words.h"

void table_request_use(struct table_request *tables, struct arena *arena, unsigned roles,
                       struct span name, bool as_number) {
    struct header_name used = {.next = tables->used,
                               .name = arena_span(arena, name),
                               .roles = roles,
                               .as_number = as_number};
    tables->used = ARENA_COPY(arena, struct header_name, &used, 1);
}

void table_request_use_like(struct table_request *tables, struct arena *arena, unsigned roles,
                            struct span start, struct span end) {
    table_request_use(tables, arena, roles, start, false);
    tables->used->is_pattern = true;
    tables->used->ending = end;
}

int further_named(const struct table_request *tables, struct span name) {
    int further = tables->further_count - 1;
    while (further >= 0 && !same_word(tables->further[further].name, name))
        further--;
    return further;
}

int further_take_prefix(const struct table_request *tables, struct span *text) {
    struct span rest = *text;
    int further = span_has(rest, '.') ? further_named(tables, take_until(&rest, '.')) : -1;
    if (further >= 0)
        *text = rest;
    return further;
}

struct span further_header(struct arena *arena, const struct further_option *table,
                           struct span name) {
    for (const struct alias *alias = table->aliases; alias; alias = alias->next)
        if (span_equal(word_key(arena, alias->name), word_key(arena, name)))
            return alias->header;
    return name;
}

void request_add_option_file(struct request *request, struct arena *arena, const char *path) {
    struct option_file file = {request->option_files, path};
    request->option_files = ARENA_COPY(arena, struct option_file, &file, 1);
}

int request_axis_of(const struct request *request, enum column column) {
    for (int i = 0; i < request->axis_count; i++)
        if (request->axes[i].column == column && request->axes[i].item.length == 0)
            return i;
    return -1;
}

void request_drop_configured(struct request *request, enum column column) {
    if (!request->configured[column])
        return;
    int count = 0;
    for (int i = 0; i < request->setting_count; i++)
        if (request->set_in_order[i] != column)
            request->set_in_order[count++] = request->set_in_order[i];
    request->setting_count = count;
    request->settings[column] = NULL;
    request->configured[column] = false;
}

static bool supplies(const struct request *request, enum column column) {
    bool rolls = column == COLUMN_DAMAGE && (request_rules(request) & RULE_CHANCE);
    return request_gives(request, column) || request->tables.computed[column] ||
           (request->skills && column_is_of_kit(column)) ||
           (rolls && supplies(request, COLUMN_MIN_DAMAGE));
}

enum kind request_kind(const struct request *request) {
    enum kind kind = KIND_NONE;
    if (request->settings[COLUMN_KIND])
        kind_find(span_of(request->settings[COLUMN_KIND]), &kind);
    return kind;
}

unsigned request_rules(const struct request *request) {
    enum kind kind = request_kind(request);
    return kind == KIND_NONE ? 0 : kind_specs[kind].reads;
}

unsigned request_roles(const struct request *request) {
    return (request->skills ? 1U << ROLE_ENEMIES | 1U << ROLE_SKILLS : 1U << ROLE_SCENARIOS) |
           (request->kits ? 1U << ROLE_KITS : 0) |
           (request->enemy_skills ? 1U << ROLE_ENEMY_SKILLS : 0);
}

enum column request_lacks(const struct request *request) {
    enum kind kind = request_kind(request);
    if (kind == KIND_NONE)
        return COLUMN_KIND;
    for (enum column column = 0; column < COLUMN_NONE; column++)
        if (column_is_required(column, kind) && !supplies(request, column))
            return column;
    return COLUMN_NONE;
}

wide request_points(const struct request *request) {
    wide points = 1;
    for (int i = 0; i < request->axis_count; i++)
        points = wide_mul(points, request->axes[i].count);
    return points;
}
