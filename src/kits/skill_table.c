#include "kits/skill_table.h"

#include "base/digest.h"
#include "base/words.h"
#include "columns/number.h"
#include "columns/read_scenario.h"

/* A row of the table, before the kits are gathered. */
struct entry {
    struct entry *next;
    struct record record;
    struct span kit_name;
    int row;
    int kit; /* -1 if it belongs to none */
    bool damages;
};

struct table {
    struct arena *arena;
    const struct sheet *sheet;
    struct entry *first;
    struct kit_key *keys; /* of each kit, sorted */
    int kit_count;
};

static struct item item_of(const struct table *table, const struct entry *entry,
                           enum column column) {
    return sheet_item(table->sheet, &entry->record, sheet_cell_of(table->sheet, column));
}

/* An empty cell, a zero and a heal deal no damage. Anything else is read in full later. */
static bool deals_damage(const struct table *table, struct span cell) {
    struct span text = number_normalise(table->arena, cell);
    struct number number;
    return !number_is_blank(text) && !is_among(text, "none passive") &&
           (number_read(text, table->sheet->notation.mark, UNIT_NONE, &number) != NUMBER_OK ||
            number.value > 0);
}

/* The position of the first key that is not below `key`. */
static int position_of(const struct kit_key *keys, int count, struct span key) {
    int low = 0;
    while (low < count) {
        int middle = (low + count) / 2;
        if (span_compare(keys[middle].key, key) < 0)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

static bool assign_kit(struct table *table, struct entry *entry, struct problem *problem) {
    entry->kit_name = trim(item_of(table, entry, COLUMN_KIT).text);
    entry->kit = -1;
    if (entry->kit_name.length == 0 && table->sheet->binding.places[COLUMN_KIT].count > 0)
        return !entry->damages ||
               fail_in(problem, column_name(COLUMN_KIT), "is empty; name the kit of every skill");
    struct span key = word_fold(table->arena, entry->kit_name);
    int position = position_of(table->keys, table->kit_count, key);
    struct kit_key *found = &table->keys[position];
    if (position == table->kit_count || !span_equal(found->key, key)) {
        if (table->kit_count == KITS_MAX)
            return fail(problem, "the table is past the limit of %d kits", KITS_MAX);
        memmove(found + 1, found, (size_t)(table->kit_count - position) * sizeof *found);
        *found = (struct kit_key){key, table->kit_count++};
    }
    entry->kit = found->kit;
    return true;
}

static bool check_row(const struct table *table, const struct record *record, int rows,
                      struct problem *problem) {
    int surplus = sheet_first_surplus(table->sheet, record);
    if (surplus < record->count)
        return fail(problem,
                    "the cell %s lies past the last column; put a cell that holds the "
                    "separator in quotes",
                    quote(record->cells[surplus]).text);
    return rows < SKILL_ROWS_MAX ||
           fail(problem, "the table is past the limit of %d skills", SKILL_ROWS_MAX);
}

static bool read_entries(struct input *input, struct table *table, struct problem *problem) {
    struct entry **end = &table->first;
    struct record record;
    enum reading reading;
    for (int rows = 0; (reading = input_next(input, &record, problem)) == READ_RECORD; rows++) {
        struct entry *entry = ARENA_ZERO(table->arena, struct entry, 1);
        entry->record = record_copy(table->arena, &record);
        entry->row = rows;
        entry->damages = deals_damage(table, item_of(table, entry, COLUMN_DAMAGE).text);
        if (!check_row(table, &record, rows, problem) || !assign_kit(table, entry, problem))
            return problem_at(problem, table->sheet->name, record.line);
        *end = entry;
        end = &entry->next;
    }
    return reading == READ_END;
}

/* Makes room for the kit's skills. A kit with none gets a useless one, and is infeasible. */
static void start_kit(const struct table *table, struct kit *kit) {
    int room = kit->skill_count ? kit->skill_count : 1;
    kit->lines = ARENA_ZERO(table->arena, int64_t, room);
    kit->rows = ARENA_NEW(table->arena, int, room);
    kit->rows[0] = -1;
    for (enum column column = 0; column < COLUMN_NONE; column++) {
        struct field *field = &kit->fields[column];
        field->notation = table->sheet->notation;
        if (column_specs[column].extent != PER_SKILL ||
            table->sheet->binding.places[column].count == 0)
            continue;
        field->origin = ORIGIN_TABLE;
        field->list = (struct list){ARENA_ZERO(table->arena, struct item, room), room};
    }
    kit->skill_count = 0;
}

static bool add_pool(const struct table *table, const struct entry *entry, struct kit *kit,
                     struct problem *problem) {
    struct field *pool = &kit->fields[COLUMN_MANA];
    struct item item = item_of(table, entry, COLUMN_MANA);
    item.text = number_normalise(table->arena, item.text);
    if (number_is_blank(item.text))
        return true;
    if (pool->origin == ORIGIN_NONE) {
        pool->origin = ORIGIN_CELL;
        pool->cell = item;
        kit->pool_line = entry->record.line;
    }
    struct number first;
    struct number second;
    char mark = pool->notation.mark;
    return span_equal(pool->cell.text, item.text) ||
           (number_read(pool->cell.text, mark, UNIT_NONE, &first) == NUMBER_OK &&
            number_read(item.text, mark, UNIT_NONE, &second) == NUMBER_OK &&
            first.value == second.value) ||
           fail_in(problem, "pool", "%s differs from %s on line %s; a kit has one pool",
                   quote(item.text).text, quote(pool->cell.text).text,
                   show_whole(kit->pool_line).text);
}

static bool add_entry(const struct table *table, const struct entry *entry, struct kit *kit,
                      struct problem *problem) {
    if (entry->damages && kit->skill_count == LIST_MAX)
        return fail(problem, "the kit is past the limit of %d skills", LIST_MAX);
    for (enum column column = 0; entry->damages && column < COLUMN_NONE; column++)
        if (kit->fields[column].origin == ORIGIN_TABLE)
            kit->fields[column].list.items[kit->skill_count] = item_of(table, entry, column);
    if (entry->damages) {
        kit->rows[kit->skill_count] = entry->row;
        kit->lines[kit->skill_count++] = entry->record.line;
    }
    return add_pool(table, entry, kit, problem);
}

static bool reads_as(const struct table *table, enum kind kind, struct item *damage,
                     struct problem *problem) {
    struct field fields[COLUMN_COUNT] = {
        [COLUMN_KIND] = {.cell = {.text = span_of(kind_name(kind))}, .origin = ORIGIN_CELL},
        [COLUMN_HP] = {.cell = {.text = span_of("1")}, .origin = ORIGIN_CELL},
        [COLUMN_DAMAGE] = {.list = {damage, 1},
                           .origin = ORIGIN_TABLE,
                           .notation = table->sheet->notation},
    };
    struct arena_mark mark = arena_mark(table->arena);
    struct reading_row row = {.arena = table->arena, .problem = problem};
    struct scenario scenario;
    struct expectation expected;
    bool read = row_read(&row, (struct row_source){.fields = fields}, &scenario, &expected);
    arena_release(table->arena, mark);
    return read;
}

/* A damage that no kind can read is told of once, rather than for every enemy. */
static bool check_damage(const struct table *table, const struct kit *kit,
                         struct problem *problem) {
    for (int i = 0; i < kit->skill_count; i++) {
        struct item *damage = &kit->fields[COLUMN_DAMAGE].list.items[i];
        bool reads = false;
        struct problem ignored;
        for (enum kind kind = 0; kind < KIND_NONE && !reads; kind++)
            reads = (kind_has_groups(kind) || kind_reads(kind, RULE_CHANCE)) &&
                    reads_as(table, kind, damage, kind_has_groups(kind) ? problem : &ignored);
        if (!reads)
            return problem_at(problem, table->sheet->name, kit->lines[i]);
    }
    return true;
}

bool kits_read(struct input *input, struct kits *kits, struct problem *problem) {
    const struct sheet *sheet = input->sheet;
    struct table table = {.arena = input->arena,
                          .sheet = sheet,
                          .keys = ARENA_NEW(input->arena, struct kit_key, KITS_MAX)};
    if (sheet->binding.places[COLUMN_DAMAGE].count == 0) {
        fail_in(problem, column_name(COLUMN_DAMAGE),
                "is missing; add it, or give --map damage=HEADER");
        return problem_at(problem, sheet->name, sheet->header.line);
    }
    if (!read_entries(input, &table, problem))
        return false;
    if (table.kit_count == 0) {
        fail(problem, "the skill table has no skills; add a row for each");
        return problem_at(problem, sheet->name, 0);
    }
    *kits = (struct kits){sheet, ARENA_ZERO(table.arena, struct kit, table.kit_count), table.keys,
                          table.kit_count};
    for (const struct entry *entry = table.first; entry; entry = entry->next) {
        if (entry->kit < 0)
            continue;
        struct kit *kit = &kits->items[entry->kit];
        kit->name = kit->name.length ? kit->name : entry->kit_name;
        kit->skill_count += entry->damages;
    }
    for (int i = 0; i < kits->count; i++)
        start_kit(&table, &kits->items[i]);
    for (const struct entry *entry = table.first; entry; entry = entry->next)
        if (entry->kit >= 0 && !add_entry(&table, entry, &kits->items[entry->kit], problem))
            return problem_at(problem, sheet->name, entry->record.line);
    for (int i = 0; i < kits->count; i++)
        if (!check_damage(&table, &kits->items[i], problem))
            return false;
    return true;
}

void kits_write_notes(const struct kits *kits, struct text *text) {
    for (int i = 0; i < kits->count; i++) {
        if (kits->items[i].skill_count > 0)
            continue;
        remark_start(text, REMARK_WARNING, kits->sheet->name, 0);
        text_printf(text, "no skill of the kit %s deals damage\n", quote(kits->items[i].name).text);
    }
}

const struct kit *kits_find(struct arena *arena, const struct kits *kits, struct span name) {
    struct arena_mark mark = arena_mark(arena);
    struct span key = word_fold(arena, name);
    int position = position_of(kits->keys, kits->count, key);
    bool found = position < kits->count && span_equal(kits->keys[position].key, key);
    arena_release(arena, mark);
    return found ? &kits->items[kits->keys[position].kit] : NULL;
}
