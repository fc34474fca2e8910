/* init: prints a first config file for a game's own tables. */
#include "cli/init.h"

#include "base/diagnostic_log.h"
#include "base/display.h"
#include "base/words.h"
#include "batch/in_place.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "import/advice.h"
#include "import/named_headers.h"
#include "import/unread_notes.h"
#include "sheet/atomic_file.h"
#include "system/path.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

struct init {
    struct request request;
    struct arena arena;
    jmp_buf escape;
    struct sample samples[ROLE_COUNT];
    struct draft draft;
    struct text text, shown;
    struct diagnostics notes;
    struct diagnostic_log log;
    struct diagnostic diagnostic;
};

/* The real folder of a path, with a final slash. */
static bool find_folder(struct arena *arena, const char *path, char folder[PATH_BYTES_MAX + 1]) {
    if (!system_real_folder(beside(arena, path, "."), folder))
        return false;
    if (!span_ends(span_of(folder), "/"))
        stpcpy(folder + strlen(folder), "/");
    return true;
}

/* The way from one real folder to another. No relative one leads to another drive. */
static void add_way(struct text *text, const char *from, const char *to) {
    size_t shared = 0;
    for (size_t at = 0; from[at] && from[at] == to[at]; at++)
        if (from[at] == '/')
            shared = at + 1;
    if (shared < path_root_length(to)) {
        display_add(text, span_of(to));
        return;
    }
    for (const char *rest = from + shared; *rest; rest++)
        text_add(text, *rest == '/' ? "../" : "");
    display_add(text, span_of(to + shared));
}

/* A config file's paths are relative to the file. */
static void add_path(struct draft *draft, const char *option, const char *path) {
    const char *output = draft->request->output;
    char from[PATH_BYTES_MAX + 1];
    char to[PATH_BYTES_MAX + 1];
    text_add(draft->text, option);
    if (output && !span_starts(span_of(output), "/dev/") && path_root_length(path) == 0 &&
        strcmp(path, "-") != 0 && find_folder(draft->arena, output, from) &&
        find_folder(draft->arena, path, to)) {
        add_way(draft->text, from, to);
        path = path_without_folder(path);
    }
    bool misleads = *path == '#' || (*path == '-' && path[1]) || strchr(path, '=');
    text_add(draft->text, misleads && span_ends(text_span(draft->text), "\n") ? "./" : "");
    display_add(draft->text, span_of(path));
    text_add_char(draft->text, '\n');
}

static void add_line(struct text *text, const char *start, const char *joint, const char *value) {
    if (!value)
        return;
    text_printf(text, "%s%s", start, joint);
    display_add(text, span_of(value));
    text_add_char(text, '\n');
}

static const char *further_prefix(const struct draft *draft, int further) {
    return joined(draft->arena, draft->request->tables.further[further].name, span_of("."));
}

static void add_further_table(struct draft *draft, int further) {
    const struct table_request *tables = &draft->request->tables;
    const struct further_option *table = &tables->further[further];
    const char *prefix = further_prefix(draft, further);
    int64_t row = tables->header_rows[further_role(further)];
    text_printf(draft->text, "--table %s", draft->tables[further].name);
    add_path(draft, "=", table->path);
    if (row != 0)
        text_printf(draft->text, "--header-row %s%s\n", prefix, show_whole(row).text);
    for (const struct alias *alias = table->aliases; alias; alias = alias->next) {
        text_printf(draft->text, "--map %s", prefix);
        display_add(draft->text, alias->name);
        add_line(draft->text, "", "=",
                 arena_string(draft->arena, further_header(draft->arena, table, alias->name)));
    }
}

static void add_reading_options(struct draft *draft) {
    const struct request *request = draft->request;
    char separator[] = {request->separator, '\0'};
    struct text *text = draft->text;
    add_line(text, "--delimiter", " ", *separator == '\t' ? "tab" : *separator ? separator : NULL);
    add_line(text, "--decimal", " ",
             !request->mark         ? NULL
             : request->mark == '.' ? "point"
                                    : "comma");
    add_line(text, "--encoding", " ", request->encoding);
    add_line(text, "--label", " ", request->label);
    for (enum role role = ROLE_SCENARIOS; role <= ROLE_KITS; role++)
        if (draft->sheets[role] && request->tables.header_rows[role])
            text_printf(text, "--header-row %s%s\n", role_prefix(role),
                        show_whole(request->tables.header_rows[role]).text);
    for (const struct map *map = request->tables.maps; map; map = map->next)
        add_line(text, "--map", " ", map->typed);
    for (const struct header_name *name = request->tables.ignored; name; name = name->next) {
        const char *prefix = "";
        for (enum role role = ROLE_ENEMIES; role <= ROLE_KITS && name->roles != ROLES_ALL; role++)
            if (name->roles >> role & 1)
                prefix = role_prefix(role);
        for (int i = 0; i < request->tables.further_count; i++)
            if (name->roles == 1U << further_role(i))
                prefix = further_prefix(draft, i);
        add_line(text, "--ignore ", prefix, arena_string(draft->arena, name->name));
    }
}

/* What the command line has settled already. */
static void add_arguments(struct draft *draft) {
    const struct request *request = draft->request;
    if (request->skills)
        add_path(draft, "--skills ", request->skills);
    if (request->kits)
        add_path(draft, "--kits ", request->kits);
    if (request->enemy_skills)
        add_path(draft, "--enemy-skills ", request->enemy_skills);
    for (int i = 0; i < draft->table_count; i++)
        add_further_table(draft, i);
    for (int i = 0; i < request->file_count; i++)
        add_path(draft, "", request->files[i]);
    for (int i = 0; i < request->added_skill_count; i++)
        add_line(draft->text, "--add-skill", " ", request->added_skills[i]);
    if (request->kits && !request->skills && !draft->adds_skills)
        text_add(draft->text, "--add-skill name=Attack\n");
    text_add(draft->text, request->split_kits ? "--split-kits\n" : "");
    text_add(draft->text, request->tables.strict ? "--strict\n" : "");
    add_reading_options(draft);
    for (enum column column = COLUMN_HP; column < COLUMN_NONE; column++)
        add_line(draft->text, column_name(column), "=", request->settings[column]);
    for (int i = 0; i < request->formula_count; i++)
        add_line(draft->text, request->formulas[i].is_where ? "--where" : "--let", " ",
                 request->formulas[i].text);
}

/* What the tables and the settings show, and what any fight has. */
static unsigned rules_seen(const struct draft *draft) {
    unsigned rules = rules_set(draft->arena, draft->request);
    for (enum role role = ROLE_SCENARIOS; role <= ROLE_KITS; role++)
        if (draft->samples[role])
            rules |= account_rules(&draft->samples[role]->input.checks.account);
    if (draft_has_both_sides(draft))
        rules |= RULE_ENEMY;
    bool has_time = tables_give(draft->request, draft->sheets, COLUMN_TIME);
    bool has_hp = tables_give(draft->request, draft->sheets, COLUMN_HP);
    if (tables_give(draft->request, draft->sheets, COLUMN_OVERKILL))
        return rules | RULE_OVERKILL | RULE_HP | RULE_DAMAGE;
    return rules | RULE_POOL | RULE_DAMAGE | (has_time && !has_hp ? RULE_DEADLINE : RULE_HP);
}

/* The first kind that needs nothing more and leaves the fewest rules unread. A damage range counts
 * double, since a kind without chance cannot read the damage at all. */
static enum kind likely_kind(const struct draft *draft, unsigned seen) {
    bool rolls = tables_give(draft->request, draft->sheets, COLUMN_MIN_DAMAGE);
    enum kind best = 0;
    int fewest = INT_MAX;
    for (enum kind kind = 0; kind < KIND_NONE; kind++) {
        /* The chance to beat an enemy that does nothing tells nothing. */
        if (kind_is_two_sided(kind) && kind_maximises(kind) && !draft_has_both_sides(draft))
            continue;
        unsigned unread = seen & ~kind_specs[kind].reads;
        int count = __builtin_popcount(unread) + (rolls && (unread & RULE_CHANCE));
        if (count < fewest && (kind_specs[kind].needs & ~seen) == 0) {
            best = kind;
            fewest = count;
        }
    }
    return best;
}

static void add_reason(struct text *text, enum kind kind, unsigned seen) {
    text_printf(text, "\n## %s\n## ", kind_specs[kind].question);
    if (seen & ~kind_specs[kind].reads)
        text_add(text, "No kind reads all the rules seen; this one reads the most");
    else if (kind_is_two_sided(kind) && kind_maximises(kind))
        text_add(text, "The tables have the player's HP and the enemy's attack");
    else if (kind_is_two_sided(kind))
        text_add(text, "Only a kind in which both sides may act reads all the rules seen");
    else if (seen & RULE_CHANCE)
        text_add(text, "The tables have chance, which this kind reads");
    else if (seen & RULE_EFFECTS)
        text_add(text, "The tables have effects, which this kind reads");
    else
        text_add(text, "This is the plainest kind that reads all the rules seen");
    text_add(text, ". `gcsolve --help` lists the others.\n");
}

static void add_kind(struct draft *draft) {
    const struct sheet *sheet = draft->enemies ? draft->enemies->input.sheet : NULL;
    enum kind kind = request_kind(draft->request);
    int cell = sheet ? sheet_cell_of(sheet, COLUMN_KIND) : -1;
    bool rows_have_kinds = false;
    for (int row = 0; cell >= 0 && row < draft->enemies->row_count; row++)
        rows_have_kinds |= sheet_row_kind(sheet, &draft->enemies->rows[row]) != KIND_NONE;
    if (kind == KIND_NONE && rows_have_kinds) {
        draft->kinds = sheet->kinds;
        return;
    }
    if (kind == KIND_NONE) {
        unsigned seen = rules_seen(draft);
        kind = likely_kind(draft, seen);
        add_reason(draft->text, kind, seen);
    }
    draft->kinds = 1U << kind;
    text_printf(draft->text, "kind=%s\n", kind_name(kind));
    if (cell >= 0 && !rows_have_kinds && !sheet->vocabulary.maps[COLUMN_KIND])
        text_add(draft->text, "## The table's own `kind` is something else.\n--map kind=\n");
}

static bool is_read(const struct draft *draft, enum column column) {
    return column != COLUMN_NONE &&
           (!column_specs[column].rule || kinds_read(draft->kinds, column));
}

static void add_headers(struct draft *draft, const struct sheet *sheet) {
    enum { WIDTH = 90, SHOWN_MAX = 200 };
    struct text *text = draft->text;
    size_t line_start = text->length;
    int count = 0;
    text_add(text, "##   read: ");
    for (int cell = 0; cell < sheet->header.count && count < SHOWN_MAX; cell++) {
        struct span header = sheet->binding.uses[cell].text;
        enum column column = sheet_column_of(sheet, cell);
        bool bound = is_read(draft, column);
        if (header.length == 0 || !(bound || sheet->binding.uses[cell].in_formula))
            continue;
        bool wraps = text->length - line_start + header.length > WIDTH;
        text_add(text, count++ == 0 ? "" : wraps ? ",\n##     " : ", ");
        if (wraps)
            line_start = text->length;
        display_add_cut(text, header, WIDTH);
        struct meaning meaning = sheet->binding.meanings[cell];
        if (bound && (!meaning.plain || *unit_remark(meaning.unit)))
            text_printf(text, " as %s%s", role_column_name(sheet->vocabulary.role, column),
                        unit_remark(meaning.unit));
    }
    text_add(text, count == 0 ? "nothing\n" : "\n");
}

static void add_table(struct draft *draft, const struct sample *sample) {
    const struct sheet *sheet = sample->input.sheet;
    int64_t rows = sample->input.rows[ROW_DATA];
    text_add(draft->text, "\n## ");
    display_add(draft->text, span_of(sheet->name));
    text_printf(draft->text, ": %s row%s", show_whole(rows).text, rows == 1 ? "" : "s");
    if (sample->input.reader.json.is_json)
        text_add(draft->text, " of JSON\n");
    else
        text_printf(draft->text, " under the header on line %s\n",
                    show_whole(sheet->header.line).text);
    if (sample->input.reader.tab_chosen)
        add_line(draft->text, "##   sheets (name one as FILE:SHEET)", ": ",
                 sample->input.reader.tabs);
    add_headers(draft, sheet);
}

/* The unread columns that no line names, but for those of another kind, which get a warning. A
 * header with a comma would be taken for two. */
static void add_leftovers(struct draft *draft, const struct sample *sample, bool *is_first) {
    const struct account *account = &sample->input.checks.account;
    int count = 0;
    for (struct unread *unread = account->columns; unread < account->columns + account->count;
         unread++) {
        struct span key = account->sheet->binding.uses[unread->cell].key;
        const struct profile *profile = &sample->profiles[unread->cell];
        unread->told |= profile->offered || unread->own == COLUMN_NONE;
        if (key.length == 0 || span_has(key, ',') || unread->own != COLUMN_NONE)
            continue;
        if (profile->offered || profile->filled == 0 ||
            is_read(draft, sheet_column_of(account->sheet, unread->cell)))
            continue;
        if (*is_first)
            text_add(draft->text, "\n## Nothing reads these. Give each rule among them a --map or "
                                  "a --let, and then:\n");
        *is_first = false;
        text_add(draft->text, count == 0 ? "# " : "");
        advice_add_option(draft->text,
                          (struct advised_column){.sheet = account->sheet, .cell = unread->cell},
                          count++ == 0 ? "--ignore &$" : ",$");
    }
    text_add(draft->text, count > 0 ? "\n" : "");
}

/* Offers each of the headers that name one column, such as `hp` and `maxHp`. */
static void add_clash(struct draft *draft, const struct sample *sample, enum column column) {
    static const char *const no_maps[COLUMN_COUNT];
    const struct sheet *sheet = sample->input.sheet;
    struct vocabulary vocabulary = {sheet->vocabulary.role, no_maps, RULES_OPTIONAL, NULL, NULL};
    const char *name = role_column_name(vocabulary.role, column);
    char option[sizeof(struct option_text)];
    (void)snprintf(option, sizeof option, "--map &%s=$", name);
    text_printf(draft->text, "\n## NEEDED: several headers name the column %s.\n", name);
    for (int cell = 0; cell < sheet->header.count; cell++) {
        struct header_use use = sheet->binding.uses[cell];
        if (use.ignored || header_meaning(draft->arena, use.text, &vocabulary).column != column)
            continue;
        draft_describe(draft, "## If it is ", sample, cell, ":\n");
        draft_offer(draft, sample, cell, NULL, option);
    }
}

static void add_clashes(struct draft *draft, enum role role) {
    for (enum column column = 0; column < COLUMN_NONE; column++)
        if ((draft->clashes[role] & COLUMN_BIT(column)) ||
            (draft->sheets[role]->binding.places[column].clashes && is_read(draft, column)))
            add_clash(draft, draft->samples[role], column);
}

static void add_doubts(struct draft *draft) {
    for (int role = ROLE_KITS; role >= 0; role--)
        if (draft->samples[role])
            add_clashes(draft, (enum role)role);
    draft_add_owners(draft);
    for (int role = ROLE_KITS; role >= 0; role--)
        if (draft->samples[role] && draft->samples[role]->row_count > 0)
            draft_add_filters(draft, draft->samples[role]);
    draft_add_missing(draft);
    draft_add_enemy(draft);
    draft_add_rules(draft);
    draft_add_defaults(draft);
    bool is_first = true;
    for (int role = ROLE_KITS; role >= 0; role--)
        if (draft->samples[role])
            add_leftovers(draft, draft->samples[role], &is_first);
}

/* The warnings that have no line to choose. */
static void add_other_warnings(struct init *init) {
    for (enum role role = ROLE_SCENARIOS; role <= ROLE_KITS; role++) {
        if (!init->draft.samples[role])
            continue;
        warn_of_unread(&init->samples[role].input.checks.account, init->draft.kinds, &init->notes);
        input_write_first_notes(&init->samples[role].input, &init->notes);
        input_write_last_notes(&init->samples[role].input, &init->notes);
    }
    diagnostic_log_add(&init->log, &init->notes, &init->shown);
    for (size_t i = 0; i < init->log.assumed.items.count; i++) {
        struct message message = diagnostics_get(&init->log.assumed, i);
        if (message.severity != SEVERITY_WARNING && message.cause != CAUSE_ENCODING)
            continue;
        text_add(&init->text, "\n## ");
        message_write(&init->text, &message);
    }
    init->text.failed |= diagnostics_failed(&init->notes) || init->shown.failed;
}

/* If a table did not open since two headers name one column, chooses one for the sake of the
 * draft, and returns true. */
static bool pass_over_clash(struct init *init, enum role role) {
    const struct sheet *sheet = init->samples[role].input.sheet;
    const char **maps = init->request.tables.headers[role];
    for (enum column column = 0; init->diagnostic.column && column < COLUMN_NONE; column++) {
        int cell = sheet_cell_of(sheet, column);
        if (cell < 0 || maps[column] ||
            strcmp(init->diagnostic.column, role_column_name(role, column)) != 0)
            continue;
        /* A map to `cooldown` would also take in `cooldown_ms`. */
        for (int other = 0; other < sheet->binding.count; other++)
            if (sheet_column_of(sheet, other) == column &&
                sheet->binding.meanings[other].unit != UNIT_NONE)
                cell = other;
        maps[column] = arena_string(&init->arena, sheet->binding.uses[cell].text);
        init->draft.clashes[role] |= COLUMN_BIT(column);
        return true;
    }
    return false;
}

static bool read_table(struct init *init, enum role role, const char *path) {
    struct sample *sample = &init->samples[role];
    if (!path)
        return true;
    while (
        !input_open(&sample->input, &init->arena, path, &init->request, role, &init->diagnostic)) {
        if (reader_path_is_stream(path) || !pass_over_clash(init, role))
            return false;
        input_close(&sample->input);
    }
    if (!sample_read(sample, &init->diagnostic))
        return false;
    init->draft.samples[role] = sample;
    init->draft.sheets[role] = sample->input.sheet;
    return true;
}

static bool read_further_tables(struct init *init) {
    const struct table_request *tables = &init->request.tables;
    struct draft *draft = &init->draft;
    draft->tables = ARENA_ZERO(&init->arena, struct sampled_table, tables->further_count);
    for (int i = 0; i < tables->further_count; i++) {
        struct sampled_table *table = &draft->tables[draft->table_count++];
        table->name = arena_string(&init->arena, tables->further[i].name);
        if (!input_open(&table->sample.input, &init->arena, tables->further[i].path, &init->request,
                        further_role(i), &init->diagnostic) ||
            !sample_read(&table->sample, &init->diagnostic))
            return false;
    }
    return true;
}

static enum exit_status write_draft(struct init *init) {
    if (setjmp(init->escape))
        return out_of_memory();
    const struct request *request = &init->request;
    struct draft *draft = &init->draft;
    enum role role =
        request->skills || request->kits || draft->adds_skills ? ROLE_ENEMIES : ROLE_SCENARIOS;
    if (!read_table(init, ROLE_SKILLS, request->skills) ||
        !read_table(init, ROLE_ENEMY_SKILLS, request->enemy_skills) ||
        !read_table(init, ROLE_KITS, request->kits) || !read_further_tables(init) ||
        !read_table(init, role, request->file_count > 0 ? request->files[0] : NULL))
        return trouble(&init->diagnostic);
    draft->enemies = draft->samples[role];
    draft->skills = draft->samples[role == ROLE_ENEMIES ? ROLE_SKILLS : ROLE_SCENARIOS];
    text_add(
        &init->text,
        "## A game's rules. Under each doubt below, take the # off the line that is true of your\n"
        "## game. Then drop this .conf file on gcsolve, or run `gcsolve FILE.conf`.\n"
        "## `gcsolve explain -c FILE.conf` shows every hit.\n\n");
    add_arguments(draft);
    if (!draft->enemies)
        text_add(&init->text,
                 "## For a table of enemies, run init again with its FILE at the end.\n");
    add_kind(draft);
    for (int table = ROLE_KITS; table >= 0; table--)
        if (draft->samples[table])
            add_table(draft, draft->samples[table]);
    add_doubts(draft);
    add_other_warnings(init);
    return print_and_free(request->output, &init->text);
}

/* A file that is there may hold rules that someone has worked out since. */
static bool check_output(const struct request *request, struct diagnostic *diagnostic) {
    if (!output_replaces_file(request->output))
        return in_place_check_request(request, false, diagnostic);
    fail(diagnostic, "init overwrites no file; remove this one, or write to another");
    return diagnostic_at(diagnostic, request->output, 0);
}

enum exit_status run_init(const struct request *request) {
    struct init init = {.request = *request};
    if (!check_output(request, &init.diagnostic))
        return trouble(&init.diagnostic);
    init.arena.escape = &init.escape;
    init.draft = (struct draft){.request = &init.request, .arena = &init.arena, .text = &init.text};
    init.request.skills = request_skill_file(request);
    init.draft.adds_skills = request->added_skill_count > 0;
    enum exit_status status = write_draft(&init);
    for (enum role role = ROLE_SCENARIOS; role <= ROLE_KITS; role++)
        input_close(&init.samples[role].input);
    for (int i = 0; i < init.draft.table_count; i++)
        input_close(&init.draft.tables[i].sample.input);
    text_free(&init.text);
    diagnostics_free(&init.notes);
    text_free(&init.shown);
    diagnostic_log_free(&init.log);
    arena_free(&init.arena);
    return status;
}
