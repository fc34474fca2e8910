#include "cli/options.h"

#include "base/words.h"
#include "cli/config.h"
#include "cli/table_options.h"
#include "columns/number.h"

#include <getopt.h>

#define FORMATS "csv|tsv|jsonl|markdown|table|xlsx"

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
     "FROM..TO:STEP or A,B,C for a column, damage[2] or a variable; may repeat", add_axis, 0},
    {"breakpoints", 0, NULL, GROUP_BREAKPOINTS,
     "keep the first value, and those where the answer changes", FIELD(request.breakpoints)},
    {"skills", 0, "FILE", GROUP_INPUT, "take kits from a table of skills; each row is an enemy",
     set_skills, 0},
    {"kits", 0, "FILE", GROUP_INPUT, "a table with a kit a row, whose cells serve formulas",
     set_kits, 0},
    {"split-kits", 0, NULL, GROUP_INPUT, "a skill's kit cell lists its owners, as in sword;axe",
     FIELD(request.split_kits)},
    {"let", 0, "NAME=FORMULA", GROUP_INPUT,
     "compute a column or a variable: damage=kit.attack*power", add_let, 0},
    {"where", 0, "FORMULA", GROUP_INPUT, "keep only the skills, kits or rows for which it is true",
     add_where, 0},
    {"margins", 0, NULL, GROUP_MARGINS, "add hp_slack, damage_needed and naive",
     FIELD(request.margins)},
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

enum { OPTION_COUNT = sizeof option_specs / sizeof *option_specs - 1, FIRST_LONG = 256 };

/* What getopt_long returns for an option. */
static int code_of(const struct option_spec *spec) {
    return spec->letter ? spec->letter : FIRST_LONG + (int)(spec - option_specs);
}

static const struct option_spec *spec_of(int code) {
    for (const struct option_spec *spec = option_specs; spec->name; spec++)
        if (code_of(spec) == code)
            return spec;
    return NULL;
}

static bool not_an_option(struct span typed, struct diagnostic *diagnostic) {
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

static bool refuse_value(const struct option_spec *spec, struct diagnostic *diagnostic) {
    return fail(diagnostic, "--%s %s%s", spec->name,
                spec->value ? "needs a value: " : "takes no value", spec->value ? spec->value : "");
}

static bool refuse(const char *argument, struct diagnostic *diagnostic) {
    const struct option_spec *spec = spec_of(optopt);
    if (spec)
        return refuse_value(spec, diagnostic);
    char letter[] = {'-', (char)optopt, '\0'};
    struct span rest = span_of(optopt ? letter : argument);
    return not_an_option(take_until(&rest, '='), diagnostic);
}

bool option_apply(const struct option_spec *spec, const char *value, struct arguments *arguments) {
    struct diagnostic *diagnostic = arguments->diagnostic;
    if (!value != !spec->value)
        return refuse_value(spec, diagnostic);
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

static bool apply(const struct command *command, const struct option_spec *spec,
                  struct arguments *arguments) {
    if (!(command->groups & spec->group))
        return fail(arguments->diagnostic, "%s has no option --%s; see %s", command->name,
                    spec->name,
                    spec->group & (GROUP_SWEEP | GROUP_BREAKPOINTS) ? "gcsolve sweep --help"
                                                                    : "its --help");
    return option_apply(spec, spec->value ? optarg : NULL, arguments);
}

int options_read(const struct command *command, int argc, char **argv,
                 struct arguments *arguments) {
    struct option longs[OPTION_COUNT + 1] = {{0}};
    char letters[2 * OPTION_COUNT + 2] = ":";
    char *end = letters + 1;
    for (int i = 0; i < OPTION_COUNT; i++) {
        const struct option_spec *spec = &option_specs[i];
        longs[i] = (struct option){spec->name, spec->value ? required_argument : no_argument, NULL,
                                   code_of(spec)};
        if (spec->letter)
            *end++ = spec->letter;
        if (spec->letter && spec->value)
            *end++ = ':';
    }
    char **copy = ARENA_COPY(arguments->arena, char *, argv, argc + 1);
    optind = 0; /* starts getopt afresh */
    for (int code; (code = getopt_long(argc, copy, letters, longs, NULL)) != -1;)
        if (code == 'c' && (command->groups & spec_of(code)->group) &&
            !config_read(command, optarg, arguments))
            return -1;
    optind = 0;
    for (int code; (code = getopt_long(argc, argv, letters, longs, NULL)) != -1;) {
        const struct option_spec *spec = spec_of(code);
        if (!(spec ? apply(command, spec, arguments)
                   : refuse(argv[optind - 1], arguments->diagnostic)))
            return -1;
    }
    return optind;
}
