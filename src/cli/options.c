#include "cli/options.h"

#include "base/words.h"
#include "columns/number.h"
#include "formula/syntax.h"
#include "import/input.h"
#include "system/path.h"

/* Takes a table's name off the front of `text`. Returns the roles that it means; all without it. */
static unsigned take_table(struct span *text) {
    for (enum role role = ROLE_ENEMIES; role <= ROLE_KITS; role++) {
        struct span prefix = span_of(role_prefix(role));
        if (text->length >= prefix.length && same_word(span_cut(*text, 0, prefix.length), prefix)) {
            *text = span_from(*text, prefix.length);
            return role == ROLE_ENEMIES ? ROLES_INPUT : 1U << role;
        }
    }
    return ROLES_ALL;
}

/* The number of the --table of this name, which is entered if it is new; or -1. */
static int enter_further(struct arguments *arguments, struct span name) {
    struct table_request *tables = &arguments->request.tables;
    int further = further_named(tables, name);
    if (further >= 0)
        return further;
    if (!syntax_is_plain_name(name) || span_has(name, '.') ||
        is_among(name, "skill kit enemy enemy_skill")) {
        fail(arguments->diagnostic,
             "a table's name is one word, other than skill, kit, enemy and enemy_skill");
        return -1;
    }
    if (tables->further_count == FURTHER_MAX) {
        fail(arguments->diagnostic, "the limit is %d such tables", FURTHER_MAX);
        return -1;
    }
    tables->further[tables->further_count].name = name;
    return tables->further_count++;
}

static bool table_options_add_further(struct arguments *arguments, const char *value) {
    struct span path = span_of(value);
    struct span name = trim(take_until(&path, '='));
    if (trim(path).length == 0)
        return fail(arguments->diagnostic, "write NAME=FILE, as in items=items.csv");
    int further = enter_further(arguments, name);
    if (further < 0)
        return false;
    struct further_option *table = &arguments->request.tables.further[further];
    if (table->path && !table->configured)
        return fail(arguments->diagnostic, "another table has this name");
    table->configured = arguments->config != NULL;
    table->path = config_path(arguments, arena_string(arguments->arena, trim(path)));
    request_add_option_file(&arguments->request, arguments->arena, table->path);
    return true;
}

/* Like --header-row and --ignore, --map may name its table by a prefix, such as `skill.`. */
static bool table_options_add_map(struct arguments *arguments, const char *value) {
    struct map **end = &arguments->request.tables.maps;
    while (*end)
        end = &(*end)->next;
    struct map map = {.typed = value, .yields = arguments->config != NULL};
    *end = ARENA_COPY(arguments->arena, struct map, &map, 1);
    return strchr(value, '=') || fail(arguments->diagnostic, "write COLUMN=HEADER");
}

static bool table_options_add_header_row(struct arguments *arguments, const char *value) {
    enum { DIGITS_MAX = 9 };
    struct table_request *tables = &arguments->request.tables;
    struct span digits = span_of(value);
    unsigned roles = take_table(&digits);
    if (roles == ROLES_ALL && span_has(digits, '.') && !is_digit(digits.bytes[0])) {
        int further = enter_further(arguments, take_until(&digits, '.'));
        if (further < 0)
            return false;
        roles = 1U << further_role(further);
    }
    int64_t row = 0;
    size_t at = 0;
    for (; at < digits.length && at < DIGITS_MAX && is_digit(digits.bytes[at]); at++)
        row = row * 10 + (digits.bytes[at] - '0');
    if (row == 0 || at < digits.length)
        return fail(arguments->diagnostic,
                    "write a row's number from 1, alone or after skill., kit. or enemy.");
    unsigned *named = &tables->header_row_roles[arguments->config != NULL];
    for (enum role role = ROLE_SCENARIOS; role <= ROLE_LAST; role++)
        if ((roles == ROLES_ALL ? ~*named : roles) >> role & 1)
            tables->header_rows[role] = row;
    *named |= roles == ROLES_ALL ? 0 : roles;
    return true;
}

static struct header_name *new_name(struct arena *arena, struct span text,
                                    struct header_name *next) {
    struct header_name name = {.next = next, .name = trim(text)};
    name.roles = take_table(&name.name);
    return ARENA_COPY(arena, struct header_name, &name, 1);
}

static bool table_options_add_ignore(struct arguments *arguments, const char *value) {
    struct table_request *tables = &arguments->request.tables;
    struct header_name *ignored = new_name(arguments->arena, span_of(value), tables->ignored);
    tables->ignored = ignored;
    for (struct span rest = span_of(strchr(value, ',') ? value : ""); rest.length != 0;) {
        struct header_name *item =
            new_name(arguments->arena, take_until(&rest, ','), ignored->items);
        if (item->roles == ROLES_ALL)
            item->roles = ignored->roles;
        if (item->name.length != 0)
            ignored->items = item;
    }
    return ignored->name.length != 0 || fail(arguments->diagnostic, "name a header");
}

bool no_such_column(struct span name, struct diagnostic *diagnostic) {
    struct nearest nearest = {.typed = name};
    for (enum column column = 0; column < COLUMN_NONE; column++)
        nearest_try(&nearest, column_name(column));
    if (nearest.word)
        return fail(diagnostic, "%s is not a column; did you mean %s?", quote(name).text,
                    nearest.word);
    return fail(diagnostic, "%s is not a column; `gcsolve solve --help` lists them",
                quote(name).text);
}

/* The table in whose words a --map for these roles names its column. */
static enum role speaker_of(const struct request *request, unsigned roles) {
    if (roles == 1U << ROLE_KITS)
        return ROLE_KITS;
    if (roles == 1U << ROLE_ENEMY_SKILLS)
        return ROLE_ENEMY_SKILLS;
    if (request->skills && roles == ROLES_INPUT)
        return ROLE_ENEMIES;
    return request->skills ? ROLE_SKILLS : ROLE_SCENARIOS;
}

static bool resolve_map(struct arguments *arguments, struct map *map) {
    struct span rest = span_of(map->typed);
    struct span name = take_until(&rest, '=');
    map->header = map->typed + name.length + 1;
    unsigned named = take_table(&name);
    unsigned present = named & request_roles(&arguments->request);
    if (!present)
        return fail(arguments->diagnostic, "--map %s needs %s FILE",
                    quote(span_of(map->typed)).text,
                    role_option(speaker_of(&arguments->request, named)));
    map->has_prefix = named != ROLES_ALL;
    map->column = role_find_column(speaker_of(&arguments->request, named),
                                   word_key(arguments->arena, name), RULES_OPTIONAL);
    if (map->column == COLUMN_NONE)
        return no_such_column(name, arguments->diagnostic);
    for (enum role role = ROLE_SCENARIOS; role <= ROLE_KITS; role++)
        map->roles |= present & (unsigned)role_binds(role, map->column) << role;
    /* gcsolve writes an enemy's `kit` under that name, so only a prefix moves it. */
    if (map->column == COLUMN_KIT && !map->has_prefix)
        map->roles &= ~(ROLES_INPUT | 1U << ROLE_ENEMY_SKILLS);
    return map->roles || !*map->header ||
           fail(arguments->diagnostic, "--map %s: %s", quote(span_of(map->typed)).text,
                map->has_prefix ? "that table does not give this column"
                                : "this column needs --skills FILE");
}

/* Where two maps bind one column, the command line's wins, and then the one that names its table.
 */
static bool settle_rivals(struct map *earlier, struct map *later, struct diagnostic *diagnostic) {
    unsigned shared = earlier->column == later->column ? earlier->roles & later->roles : 0;
    bool equals = earlier->yields == later->yields;
    if (shared && equals && earlier->has_prefix == later->has_prefix)
        return fail(diagnostic, "--map binds %s twice", column_name(later->column));
    (equals && earlier->has_prefix ? later : earlier)->roles &= ~shared;
    return true;
}

/* Whether the header row of a table has this name. What is wrong with the table is told later. */
static bool table_has(struct arguments *arguments, const char *path, enum role role,
                      const struct header_name *name) {
    if (!path || !(name->roles >> role & 1) || reader_path_is_stream(path))
        return false;
    struct arena_mark mark = arena_mark(arguments->arena);
    struct input input;
    struct diagnostic ignored;
    input_open(&input, arguments->arena, path, &arguments->request, role, &ignored);
    const struct record *header = &input.sheet->header;
    bool found = headers_have(arguments->arena, header->cells, header->count, name->name);
    input_close(&input);
    arena_release(arguments->arena, mark);
    return found;
}

/* A header with a comma in one table is no list in the others, which may be bound before it. */
static void settle_ignored(struct arguments *arguments) {
    const struct request *request = &arguments->request;
    const char *enemies = request->file_count > 0 ? request->files[0] : NULL;
    for (struct header_name *name = request->tables.ignored; name; name = name->next)
        if (name->items && (request->skills || request->enemy_skills) &&
            (table_has(arguments, request_skill_file(request), ROLE_SKILLS, name) ||
             table_has(arguments, request->enemy_skills, ROLE_ENEMY_SKILLS, name) ||
             table_has(arguments, request->kits, ROLE_KITS, name) ||
             table_has(arguments, enemies, ROLE_ENEMIES, name)))
            name->items = NULL;
}

/* Gives each name that starts with that of a --table to it. `roles` is for those with no prefix. */
static void ignore_in_further(const struct table_request *tables, struct header_name *names,
                              unsigned roles) {
    for (struct header_name *name = names; name; name = name->next) {
        if (name->roles == ROLES_ALL) {
            int further = further_take_prefix(tables, &name->name);
            name->roles = further < 0 ? roles : 1U << further_role(further);
        }
        ignore_in_further(tables, name->items, name->roles);
    }
}

/* Turns each --map of a --table into an alias. */
static void map_in_further(struct arena *arena, struct table_request *tables) {
    for (struct map **link = &tables->maps; *link;) {
        struct span header = span_of((*link)->typed);
        struct span name = take_until(&header, '=');
        int further = further_take_prefix(tables, &name);
        if (further < 0) {
            link = &(*link)->next;
            continue;
        }
        struct alias alias = {tables->further[further].aliases, trim(name), trim(header)};
        tables->further[further].aliases = ARENA_COPY(arena, struct alias, &alias, 1);
        table_request_use(tables, arena, 1U << further_role(further), alias.header, false);
        *link = (*link)->next;
    }
}

bool table_options_apply(struct arguments *arguments) {
    struct table_request *tables = &arguments->request.tables;
    for (int i = 0; i < tables->further_count; i++)
        if (!tables->further[i].path)
            return fail(arguments->diagnostic,
                        "--header-row names the table %s; write skill., kit., enemy. or the name "
                        "of a --table",
                        quote(tables->further[i].name).text);
    ignore_in_further(tables, tables->ignored, ROLES_ALL);
    map_in_further(arguments->arena, tables);
    for (struct map *map = tables->maps; map; map = map->next) {
        if (!resolve_map(arguments, map))
            return false;
        for (struct map *earlier = tables->maps; earlier != map; earlier = earlier->next)
            if (!settle_rivals(earlier, map, arguments->diagnostic))
                return false;
    }
    for (const struct map *map = tables->maps; map; map = map->next)
        for (enum role role = ROLE_SCENARIOS; role <= ROLE_KITS; role++)
            if (map->roles >> role & 1)
                tables->headers[role][map->column] = map->header;
    settle_ignored(arguments);
    return true;
}

#define FORMATS "csv|tsv|jsonl|markdown|table|xlsx"

const char *joined(struct arena *arena, struct span start, struct span end) {
    char *both = ARENA_ZERO(arena, char, start.length + end.length + 1);
    memcpy(both, start.bytes, start.length);
    memcpy(both + start.length, end.bytes, end.length);
    return both;
}

const char *beside(struct arena *arena, const char *path, const char *name) {
    return joined(arena, (struct span){path, path_folder_for(path, name)}, span_of(name));
}

const char *config_path(const struct arguments *arguments, const char *path) {
    if (!arguments->config || strcmp(path, "-") == 0)
        return path;
    return beside(arguments->arena, arguments->config, path);
}

/* The index of `value` in a|b|c, or -1. */
static int choice_of(const char *value, const char *choices) {
    struct span rest = span_of(choices);
    for (int index = 0; rest.length != 0; index++)
        if (same_word(take_until(&rest, '|'), span_of(value)))
            return index;
    return -1;
}

/* A number above 0 and at most `most`. */
static bool read_positive(struct span text, enum measure measure, int64_t most, decimal *value) {
    struct number number;
    bool read = number_read(text, '.', UNIT_NONE, &number) == NUMBER_OK && !span_has(text, ',');
    *value = number.value;
    return read && unit_suits(number.unit, measure) && *value > 0 && *value <= most * DECIMAL_ONE &&
           (measure != MEASURE_COUNT || *value % DECIMAL_ONE == 0);
}

static bool set_output(struct arguments *arguments, const char *value) {
    arguments->request.output = value;
    return *value || fail(arguments->diagnostic, "name a file");
}

static bool set_format(struct arguments *arguments, const char *value) {
    int format = choice_of(value, FORMATS);
    arguments->request.format = format < 0 ? FORMAT_CSV : (enum format)format;
    arguments->format_given = true;
    return format >= 0 ||
           fail(arguments->diagnostic, "write csv, tsv, jsonl, markdown, table or xlsx");
}

static bool set_separator(struct arguments *arguments, const char *value) {
    int named = choice_of(value, "comma|semicolon|tab|\\t");
    const char *separator = named < 0 ? value : &",;\t\t"[named];
    arguments->request.separator = *separator;
    return named >= 0 || (strlen(value) == 1 && strchr(",;\t|:^~!&", *value)) ||
           fail(arguments->diagnostic, "write comma, semicolon, tab, or one of , ; | : ^ ~ ! &");
}

static bool set_mark(struct arguments *arguments, const char *value) {
    int mark = choice_of(value, "point|comma|.|,");
    arguments->request.mark = mark % 2 ? ',' : '.';
    return mark >= 0 || fail(arguments->diagnostic, "write point or comma");
}

static bool set_encoding(struct arguments *arguments, const char *value) {
    arguments->request.encoding = value;
    return *value || fail(arguments->diagnostic, "name one, such as UTF-8 or CP949");
}

static bool set_table(struct arguments *arguments, const char *value, const char **path,
                      bool *given) {
    bool first = !*given;
    *given = !arguments->config;
    *path = config_path(arguments, value);
    request_add_option_file(&arguments->request, arguments->arena, *path);
    return first || fail(arguments->diagnostic, "give one such table");
}

static bool set_skills(struct arguments *arguments, const char *value) {
    return set_table(arguments, value, &arguments->request.skills, &arguments->skills_given);
}

static bool set_enemy_skills(struct arguments *arguments, const char *value) {
    return set_table(arguments, value, &arguments->request.enemy_skills,
                     &arguments->enemy_skills_given);
}

static bool add_skill(struct arguments *arguments, const char *value) {
    struct request *request = &arguments->request;
    if (request->added_skill_count == ADDED_SKILLS_MAX)
        return fail(arguments->diagnostic, "the limit is %d; put them in a table",
                    ADDED_SKILLS_MAX);
    request->added_skills[request->added_skill_count++] = value;
    if (!request->skills)
        request->skills = ADDED_SKILLS_NAME;
    return true;
}

static bool set_kits(struct arguments *arguments, const char *value) {
    return set_table(arguments, value, &arguments->request.kits, &arguments->kits_given);
}

static bool add_formula(struct arguments *arguments, const char *value, bool is_where) {
    struct request *request = &arguments->request;
    if (request->formula_count == FORMULAS_MAX)
        return fail(arguments->diagnostic, "the limit is %d formulas", FORMULAS_MAX);
    request->formulas[request->formula_count++] =
        (struct formula_text){value, is_where, arguments->config, arguments->line};
    return true;
}

static bool add_let(struct arguments *arguments, const char *value) {
    return add_formula(arguments, value, false);
}

static bool add_where(struct arguments *arguments, const char *value) {
    return add_formula(arguments, value, true);
}

/* It has been read before the other options. */
static bool pass_config(struct arguments *arguments, const char *value) {
    (void)arguments;
    (void)value;
    return true;
}

static bool set_jobs(struct arguments *arguments, const char *value) {
    decimal jobs;
    if (!read_positive(span_of(value), MEASURE_COUNT, JOBS_MAX, &jobs))
        return fail(arguments->diagnostic, "write a whole number from 1 to %d", JOBS_MAX);
    arguments->request.jobs = (int)(jobs / DECIMAL_ONE);
    return true;
}

static bool set_effort(struct arguments *arguments, const char *value) {
    decimal effort;
    if (!read_positive(span_of(value), MEASURE_AMOUNT, 1000000, &effort))
        return fail(arguments->diagnostic, "write a number from 0.000001 to 1000000");
    arguments->request.work = (int64_t)(effort * BUDGET_PER_EFFORT / DECIMAL_ONE);
    return true;
}

static bool set_time_limit(struct arguments *arguments, const char *value) {
    decimal seconds;
    if (!read_positive(span_of(value), MEASURE_SECONDS, 10000000, &seconds))
        return fail(arguments->diagnostic, "write seconds, from 0.000001 to 10000000");
    arguments->request.time_limit = (int64_t)(seconds * 1000);
    return true;
}

static bool set_gap(struct arguments *arguments, const char *value) {
    struct number number;
    if (number_read(span_of(value), '.', UNIT_NONE, &number) != NUMBER_OK || strchr(value, ',') ||
        number.unit != UNIT_PERCENT || number.value < 0 || number.value > DECIMAL_ONE)
        return fail(arguments->diagnostic, "write a percentage from 0%% to 100%%, such as 5%%");
    arguments->request.gap = number.value;
    return true;
}

static bool set_shard(struct arguments *arguments, const char *value) {
    struct span rest = span_of(value);
    decimal shard;
    decimal shards;
    if (!read_positive(take_until(&rest, '/'), MEASURE_COUNT, INT32_MAX, &shard) ||
        !read_positive(rest, MEASURE_COUNT, INT32_MAX, &shards) || shard > shards)
        return fail(arguments->diagnostic, "write I/N, with I from 1 to N");
    arguments->request.shard = (int64_t)(shard / DECIMAL_ONE);
    arguments->request.shards = (int64_t)(shards / DECIMAL_ONE);
    return true;
}

static bool same_axis(const struct axis *a, const struct axis *b) {
    return a->column == b->column && same_word(a->item, b->item) &&
           (a->column != COLUMN_NONE || same_word(a->label, b->label));
}

static bool add_axis(struct arguments *arguments, const char *value) {
    struct request *request = &arguments->request;
    struct axis axis;
    if (!axis_read(arguments->arena, value, &axis, arguments->diagnostic))
        return false;
    int place = 0;
    while (place < request->axis_count && !same_axis(&request->axes[place], &axis))
        place++;
    if (place == AXES_MAX)
        return fail(arguments->diagnostic, "the limit is %d of them", AXES_MAX);
    if (place < request->axis_count) {
        if (arguments->config || place >= arguments->configured_axes)
            return fail(arguments->diagnostic, "it is varied already");
        for (request->axis_count--; place < request->axis_count; place++)
            request->axes[place] = request->axes[place + 1];
        arguments->configured_axes--;
    }
    request->axes[request->axis_count++] = axis;
    arguments->configured_axes += arguments->config != NULL;
    return request_points(request) <= (wide)1000000000 * 1000000000 ||
           fail(arguments->diagnostic, "the sweep is past the limit of 10^18 points");
}

#define FIELD(field) NULL, offsetof(struct arguments, field)

const struct option_spec option_specs[] = {
    {"config", 'c', "FILE", GROUP_INPUT | GROUP_DIFF,
     "read options, settings and inputs from FILE, one a line", pass_config, 0},
    {"vary", 0, "NAME=VALUES", GROUP_SWEEP,
     "FROM..TO:STEP or A,B,C for a column, damage[2], a variable or kit.attack", add_axis, 0},
    {"breakpoints", 0, NULL, GROUP_BREAKPOINTS,
     "keep the first value, and those where the answer changes", FIELD(request.breakpoints)},
    {"estimate", 0, NULL, GROUP_SWEEP | GROUP_DIFF,
     "where there is no proof, go on with the best value known", FIELD(request.estimate)},
    {"skills", 0, "FILE", GROUP_INPUT, "take kits from a table of skills; each row is an enemy",
     set_skills, 0},
    {"add-skill", 0, "CELLS", GROUP_INPUT,
     "add a skill to every kit: 'name=Bomb, damage=50, uses=1'", add_skill, 0},
    {"kits", 0, "FILE", GROUP_INPUT, "a table with a kit a row, whose cells serve formulas",
     set_kits, 0},
    {"enemy-skills", 0, "FILE", GROUP_INPUT, "a table of the enemies' skills, for duel and race",
     set_enemy_skills, 0},
    {"table", 0, "NAME=FILE", GROUP_INPUT,
     "a further table, for lookup(NAME.x, NAME.id = ...); may repeat", table_options_add_further,
     0},
    {"split-kits", 0, NULL, GROUP_INPUT, "a skill's kit cell lists its owners, as in sword;axe",
     FIELD(request.split_kits)},
    {"let", 0, "NAME=FORMULA", GROUP_INPUT,
     "compute a column or a variable: damage=kit.attack*power", add_let, 0},
    {"where", 0, "FORMULA", GROUP_INPUT, "keep only the skills, kits or rows for which it is true",
     add_where, 0},
    {"margins", 0, NULL, GROUP_MARGINS, "add hp_slack, damage_needed and naive",
     FIELD(request.margins)},
    {"outcomes", 0, NULL, GROUP_MARGINS, "add win_rate, mean_time and hp_left",
     FIELD(request.outcomes)},
    {"output", 'o', "FILE", GROUP_BASIC, "write to FILE, whole or not at all", set_output, 0},
    {"format", 'f', FORMATS, GROUP_ROWS, "the output format (csv, or xlsx with -o NAME.xlsx)",
     set_format, 0},
    {"columns", 0, "A,B,C", GROUP_ROWS, "write only these columns, in this order",
     FIELD(request.columns)},
    {"label", 0, "HEADER", GROUP_INPUT | GROUP_DIFF, "the column that labels a row (detected)",
     FIELD(request.label)},
    {"title", 0, "TEXT", GROUP_REPORT, "the title of the page", FIELD(request.title)},
    {"key", 0, "A,B", GROUP_DIFF, "match rows by these columns (the label and kit)",
     FIELD(request.key)},
    {"all", 0, NULL, GROUP_DIFF, "keep the rows that are the same", FIELD(request.all)},
    {"fail-over", 0, "PERCENT", GROUP_DIFF, "exit with 1 if an answer changes by more or is lost",
     FIELD(request.fail_over)},
    {"bom", 0, NULL, GROUP_ROWS, "start the output with a byte order mark", FIELD(request.bom)},
    {"no-escape", 0, NULL, GROUP_ROWS, "put no ' before cells that look like formulas",
     FIELD(request.no_escape)},
    {"delimiter", 'd', "CHARACTER", GROUP_INPUT | GROUP_DIFF,
     "the separator: comma, semicolon or tab (detected)", set_separator, 0},
    {"decimal", 0, "point|comma", GROUP_INPUT | GROUP_DIFF, "the decimal mark (detected)", set_mark,
     0},
    {"encoding", 0, "NAME", GROUP_INPUT | GROUP_DIFF, "the input's encoding (detected)",
     set_encoding, 0},
    {"map", 0, "COLUMN=HEADER", GROUP_INPUT,
     "read COLUMN from HEADER, or from nowhere; skill.COLUMN for one table", table_options_add_map,
     0},
    {"ignore", 0, "LIST", GROUP_INPUT, "do not read these columns; with *, name no unread one",
     table_options_add_ignore, 0},
    {"header-row", 0, "N", GROUP_INPUT | GROUP_DIFF,
     "the header's row; skill.N, kit.N or enemy.N for one table (detected)",
     table_options_add_header_row, 0},
    {"strict", 0, NULL, GROUP_INPUT, "exit with 1 after any warning", FIELD(request.tables.strict)},
    {"effort", 0, "N", GROUP_SEARCH, "the work allowed for a row; 1 is about two seconds (1)",
     set_effort, 0},
    {"gap", 0, "PERCENT", GROUP_SEARCH, "end a row once it is proven this near to its bound (0%)",
     set_gap, 0},
    {"time-limit", 0, "SECONDS", GROUP_SEARCH,
     "also stop a row by the clock; results may then vary", set_time_limit, 0},
    {"jobs", 'j', "N", GROUP_INPUT, "the number of threads (all cores)", set_jobs, 0},
    {"shard", 0, "I/N", GROUP_SHARD, "write only the I-th of N consecutive parts", set_shard, 0},
    {"header-only", 0, NULL, GROUP_ROWS, "write the header and no rows",
     FIELD(request.header_only)},
    {"no-header-out", 0, NULL, GROUP_ROWS, "write the rows and no header",
     FIELD(request.no_header)},
    {"quiet", 'q', NULL, GROUP_BASIC, "show no notes, warnings or progress", FIELD(request.quiet)},
    {"help", 'h', NULL, GROUP_BASIC, "show this help", FIELD(help)},
    {"version", 0, NULL, GROUP_BASIC, "show the version", FIELD(version)},
    {0},
};
const int option_count = sizeof option_specs / sizeof *option_specs - 1;

bool not_an_option(struct span typed, struct diagnostic *diagnostic) {
    struct nearest nearest = {.typed = span_from(typed, 2)};
    for (const struct option_spec *spec = option_specs; spec->name; spec++)
        nearest_try(&nearest, spec->name);
    if (nearest.word)
        return fail(diagnostic, "%s is not an option; did you mean --%s?", quote(typed).text,
                    nearest.word);
    return fail(diagnostic, "%s is not an option; see --help", quote(typed).text);
}

const struct option_spec *option_find(struct span name, struct diagnostic *diagnostic) {
    for (const struct option_spec *spec = option_specs; spec->name; spec++)
        if (span_is(span_from(name, 2), spec->name))
            return spec;
    not_an_option(name, diagnostic);
    return NULL;
}

bool option_refuse_value(const struct option_spec *spec, struct diagnostic *diagnostic) {
    return fail(diagnostic, "--%s %s%s", spec->name,
                spec->value ? "needs a value: " : "takes no value", spec->value ? spec->value : "");
}

bool option_apply(const struct option_spec *spec, const char *value, struct arguments *arguments) {
    struct diagnostic *diagnostic = arguments->diagnostic;
    if (!value != !spec->value)
        return option_refuse_value(spec, diagnostic);
    if (!spec->set) {
        void *field = (char *)arguments + spec->field;
        if (value)
            *(const char **)field = value;
        else
            *(bool *)field = true;
        return true;
    }
    if (spec->set(arguments, value))
        return true;
    struct diagnostic cause = *diagnostic;
    return fail(diagnostic, "--%s %s: %s", spec->name, quote(span_of(value ? value : "")).text,
                cause.text);
}
