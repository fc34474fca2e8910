#include "request/table_request.h"

void table_request_use(struct table_request *tables, struct arena *arena, unsigned roles,
                       struct span name, bool as_number) {
    struct header_name used = {.next = tables->used,
                               .name = arena_span(arena, name),
                               .roles = roles,
                               .as_number = as_number};
    tables->used = ARENA_COPY(arena, struct header_name, &used, 1);
}
