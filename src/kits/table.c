#include "kits/table.h"

static bool read_file(struct whole_table *table, struct arena *arena, const struct request *request,
                      enum role role, struct diagnostic *diagnostic) {
    bool of_skills = role_has_skills(role);
    const char *path = role == ROLE_SKILLS ? request->skills : request->kits;
    if (role == ROLE_ENEMY_SKILLS)
        path = request->enemy_skills;
    if (!input_open(&table->input, arena, path, request, role, diagnostic))
        return false;
    table->sheet = table->input.sheet;
    if (!input_read_all(&table->input, of_skills ? SKILL_ROWS_MAX : KITS_MAX,
                        of_skills ? "skills" : "kits", &table->records, &table->count, diagnostic))
        return false;
    if (table->count > 0)
        return true;
    fail(diagnostic, "the %s; add a row for each",
         of_skills ? "skill table has no skills" : "kit table has no kits");
    return diagnostic_at(diagnostic, table->sheet->name, 0);
}

/* A table with no header and no rows, for --add-skill to fill. */
static void start_empty(struct whole_table *table, struct arena *arena,
                        const struct request *request) {
    const struct table_request *tables = &request->tables;
    struct sheet *sheet = ARENA_ZERO(arena, struct sheet, 1);
    sheet->name = ADDED_SKILLS_NAME;
    sheet->separator = ',';
    sheet->grouped = ARENA_ZERO(arena, bool, 1);
    sheet->notation = (struct notation){.mark = '.', .commas = COMMAS_LIST};
    sheet->vocabulary = (struct vocabulary){ROLE_SKILLS, tables->headers[ROLE_SKILLS],
                                            request_rules(request), tables->ignored, tables->used};
    table->sheet = sheet;
    table->input = (struct input){.sheet = sheet, .request = request, .arena = arena};
    table->input.rows[ROW_DATA] = request->added_skill_count;
    sheet_checks_start(&table->input.checks, arena, request, sheet);
}

bool whole_table_read(struct whole_table *table, struct arena *arena, const struct request *request,
                      enum role role, struct diagnostic *diagnostic) {
    if (role == ROLE_SKILLS && !request_skill_file(request))
        start_empty(table, arena, request);
    else if (!read_file(table, arena, request, role, diagnostic))
        return false;
    table->own_count = table->count;
    table->own_cells = table->sheet->header.count;
    return true;
}
