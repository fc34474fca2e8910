/* init: prints a first configuration file for a game's own tables. */
#include "cli/init.h"

#include "base/diagnostic_log.h"
#include "base/display.h"
#include "base/words.h"
#include "batch/in_place.h"
#include "cli/commands.h"
#include "import/named_headers.h"
#include "sheet/atomic_file.h"

#include <limits.h>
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
static bool find_folder(struct arena *arena, const char *path, char folder[PATH_MAX + 1]) {
    const char *slash = strrchr(path, '/');
    struct span typed = slash ? (struct span){path, (size_t)(slash - path) + 1} : span_of(".");
    if (!realpath(arena_string(arena, typed), folder))
        return false;
    if (!span_ends(span_of(folder), "/"))
        stpcpy(folder + strlen(folder), "/");
    return true;
}

/* A configuration file's paths are relative to the file. */
static void add_path(struct draft *draft, const char *option, const char *path) {
    const char *output = draft->request->output;
    char from[PATH_MAX + 1];
    char to[PATH_MAX + 1];
    text_add(draft->text, option);
    if (output && !span_starts(span_of(output), "/dev/") && *path != '/' &&
        strcmp(path, "-") != 0 && find_folder(draft->arena, output, from) &&
        find_folder(draft->arena, path, to)) {
        size_t shared = 0;
        for (size_t at = 0; from[at] && from[at] == to[at]; at++)
            if (from[at] == '/')
                shared = at + 1;
        for (const char *rest = from + shared; *rest; rest++)
            text_add(draft->text, *rest == '/' ? "../" : "");
        display_add(draft->text, span_of(to + shared));
        const char *slash = strrchr(path, '/');
        if (slash)
            path = slash + 1;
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
    for (int i = 0; i < request->file_count; i++)
        add_path(draft, "", request->files[i]);
    text_add(draft->text, request->split_kits ? "--split-kits\n" : "");
    text_add(draft->text, request->tables.strict ? "--strict\n" : "");
    add_reading_options(draft);
    for (enum column column = COLUMN_HP; column < COLUMN_NONE; column++)
        add_line(draft->text, column_name(column), "=", request->settings[column]);
    for (int i = 0; i < request->formula_count; i++)
        add_line(draft->text, request->formulas[i].is_where ? "--where" : "--let", " ",
                 request->formulas[i].text);
}

/* The first kind with a pool and a target, and with chance if the damage is a range. */
static enum kind likely_kind(const struct draft *draft) {
    bool rolls = !tables_give(draft->request, draft->sheets, COLUMN_DAMAGE) &&
                 tables_give(draft->request, draft->sheets, COLUMN_MIN_DAMAGE);
    unsigned wanted = RULE_POOL | RULE_HP | (rolls ? RULE_CHANCE : 0U);
    enum kind kind = 0;
    while ((kind_specs[kind].reads & wanted) != wanted)
        kind++;
    return kind;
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
    if (kind == KIND_NONE)
        kind = likely_kind(draft);
    draft->kinds = 1U << kind;
    text_add(draft->text, "\n## The question. For another, change its name below.\n");
    for (enum kind other = 0; other < KIND_NONE; other++)
        text_printf(draft->text, "##   %-9s %s\n", kind_name(other), kind_specs[other].question);
    text_printf(draft->text, "kind=%s\n", kind_name(kind));
    if (cell >= 0 && !rows_have_kinds && !sheet->vocabulary.maps[COLUMN_KIND])
        text_add(draft->text, "## The table's own `kind` is something else.\n--map kind=\n");
}

static void add_headers(struct draft *draft, const struct sheet *sheet, bool read) {
    enum { WIDTH = 90, SHOWN_MAX = 200 };
    struct text *text = draft->text;
    size_t line_start = text->length;
    int count = 0;
    text_add(text, read ? "##   read: " : "##   not read: ");
    for (int cell = 0; cell < sheet->header.count && count < SHOWN_MAX; cell++) {
        struct span header = sheet->binding.uses[cell].text;
        enum column column = sheet_column_of(sheet, cell);
        bool bound = column != COLUMN_NONE &&
                     (!column_specs[column].rule || kinds_read(draft->kinds, column));
        if (header.length == 0 || read != (bound || sheet->binding.uses[cell].in_formula))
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
    text_printf(draft->text, ": %s row%s under the header on line %s\n", show_whole(rows).text,
                rows == 1 ? "" : "s", show_whole(sheet->header.line).text);
    if (sample->input.reader.tab_chosen)
        add_line(draft->text, "##   sheets (name one as FILE:SHEET)", ": ",
                 sample->input.reader.tabs);
    add_headers(draft, sheet, true);
    add_headers(draft, sheet, false);
}

/* The warnings that have no line to choose. */
static void add_other_warnings(struct init *init) {
    for (enum role role = ROLE_SCENARIOS; role <= ROLE_KITS; role++) {
        if (!init->draft.samples[role])
            continue;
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

static bool read_table(struct init *init, enum role role, const char *path) {
    struct sample *sample = &init->samples[role];
    if (!path)
        return true;
    if (!input_open(&sample->input, &init->arena, path, &init->request, role, &init->diagnostic) ||
        !sample_read(sample, &init->diagnostic))
        return false;
    init->draft.samples[role] = sample;
    init->draft.sheets[role] = sample->input.sheet;
    return true;
}

static enum exit_status write_draft(struct init *init) {
    if (setjmp(init->escape))
        return out_of_memory();
    const struct request *request = &init->request;
    struct draft *draft = &init->draft;
    enum role role = request->skills ? ROLE_ENEMIES : ROLE_SCENARIOS;
    if (!read_table(init, ROLE_SKILLS, request->skills) ||
        !read_table(init, ROLE_KITS, request->kits) ||
        !read_table(init, role, request->file_count > 0 ? request->files[0] : NULL))
        return trouble(&init->diagnostic);
    draft->enemies = draft->samples[role];
    draft->skills = draft->samples[request->skills ? ROLE_SKILLS : ROLE_SCENARIOS];
    text_add(
        &init->text,
        "## A game's rules, for `gcsolve solve -c FILE`. Under each doubt below, take the # off\n"
        "## the line that is true of your game. `gcsolve explain -c FILE` then shows every "
        "hit.\n\n");
    add_arguments(draft);
    add_kind(draft);
    for (int table = ROLE_KITS; table >= 0; table--)
        if (draft->samples[table])
            add_table(draft, draft->samples[table]);
    draft_add_doubts(draft);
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
    init.request.tables.exploring = true;
    init.arena.escape = &init.escape;
    init.draft = (struct draft){.request = &init.request, .arena = &init.arena, .text = &init.text};
    enum exit_status status = write_draft(&init);
    for (enum role role = ROLE_SCENARIOS; role <= ROLE_KITS; role++)
        input_close(&init.samples[role].input);
    text_free(&init.text);
    diagnostics_free(&init.notes);
    text_free(&init.shown);
    diagnostic_log_free(&init.log);
    arena_free(&init.arena);
    return status;
}
