#include "kits/kits.h"

#include "base/diagnostic_log.h"
#include "base/words.h"
#include "columns/number.h"
#include "import/named_headers.h"
#include "kits/added_skills.h"
#include "kits/table.h"

#include <stdlib.h>

/* ---- Which rows of a skill table name which kit or enemy ---- */

struct owner {
    struct span name, key; /* as first written, and folded; empty for the rows that name none */
    const int *rows;       /* rising */
    int count;
    int place; /* orders the owners by their first appearance */
};

struct owners {
    struct owner *items; /* sorted by key */
    int count;
};

/* One name in one row's cell. */
struct mention {
    struct span name, key;
    int row, place;
};

static bool cut_names(struct arena *arena, const struct whole_table *skills, int row, bool split,
                      struct list *names, struct diagnostic *diagnostic) {
    const struct record *record = &skills->records[row];
    struct item item = sheet_item(skills->sheet, record, sheet_cell_of(skills->sheet, COLUMN_KIT));
    item.text = trim(item.text);
    *names = (struct list){ARENA_COPY(arena, struct item, &item, 1), 1};
    if (!sheet_check_column(skills->sheet, record, COLUMN_KIT, diagnostic) ||
        (split && !list_cut(arena, without_brackets(item.text), ";|,", names, diagnostic)))
        return diagnostic_at(diagnostic, skills->sheet->name, record->line);
    int count = 0;
    for (int i = 0; i < names->count; i++)
        if (names->items[i].text.length != 0)
            names->items[count++].text =
                split ? without_quotes(names->items[i].text) : names->items[i].text;
    names->count = count ? count : 1;
    return true;
}

static int by_key(const void *left, const void *right) {
    const struct mention *a = left;
    const struct mention *b = right;
    int order = span_compare(a->key, b->key);
    return order ? order : a->place - b->place;
}

static void group(struct arena *arena, const struct mention *mentions, int count,
                  struct owners *owners) {
    int *rows = ARENA_NEW(arena, int, count);
    struct owner *last = NULL;
    *owners = (struct owners){ARENA_NEW(arena, struct owner, count), 0};
    for (const struct mention *mention = mentions; mention < mentions + count; mention++) {
        if (!last || !span_equal(last->key, mention->key)) {
            last = &owners->items[owners->count++];
            *last = (struct owner){mention->name, mention->key, rows, 0, mention->place};
        } else if (rows[-1] == mention->row) {
            continue;
        }
        *rows++ = mention->row;
        last->count++;
    }
}

/* With `split`, a cell lists several. A table with no kit column has one owner, with no name. */
static bool owners_gather(struct arena *arena, const struct whole_table *skills, bool split,
                          struct owners *owners, struct diagnostic *diagnostic) {
    enum { MENTIONS_MAX = 1000000 };
    struct list *names = ARENA_NEW(arena, struct list, skills->count);
    int count = 0;
    for (int row = 0; row < skills->own_count; row++) {
        if (!cut_names(arena, skills, row, split, &names[row], diagnostic))
            return false;
        count += names[row].count;
        if (count > MENTIONS_MAX) {
            fail(diagnostic, "the kit column is past the limit of %d names", MENTIONS_MAX);
            return diagnostic_at(diagnostic, skills->sheet->name, skills->records[row].line);
        }
    }
    struct mention *mentions = ARENA_NEW(arena, struct mention, count);
    for (int row = 0, place = 0; row < skills->own_count; row++) {
        for (int i = 0; i < names[row].count; i++, place++) {
            struct span name = names[row].items[i].text;
            mentions[place] = (struct mention){name, word_fold(arena, name), row, place};
        }
    }
    qsort(mentions, (size_t)count, sizeof *mentions, by_key);
    group(arena, mentions, count, owners);
    return true;
}

static int key_against_owner(const void *key, const void *owner) {
    return span_compare(*(const struct span *)key, ((const struct owner *)owner)->key);
}

/* The owner of this name, in any letter case, or NULL. */
static const struct owner *owners_find(struct arena *arena, const struct owners *owners,
                                       struct span name) {
    struct span key = word_fold(arena, name);
    return bsearch(&key, owners->items, (size_t)owners->count, sizeof *owners->items,
                   key_against_owner);
}

static int by_place(const void *a, const void *b) {
    return ((const struct owner *)a)->place - ((const struct owner *)b)->place;
}

/* A copy of the items, in order of first appearance. */
static struct owner *owners_in_order(struct arena *arena, const struct owners *owners) {
    struct owner *items = ARENA_COPY(arena, struct owner, owners->items, owners->count);
    qsort(items, (size_t)owners->count, sizeof *items, by_place);
    return items;
}

/* ---- Making the kits ---- */

/* The most pairs of a kit and a skill that --where looks at, and that it leaves. */
enum { PAIRS_MAX = 10000000, MEMBERS_MAX = 1000000 };

/* What becomes of a row of the skill table, from worst to best. A stray names no known kit. */
enum row_status { SKILL_STRAY, SKILL_DROPPED, SKILL_KEPT };

struct kit_builder {
    struct kits *kits;
    struct scope scope;
    struct result_writer writer;
    struct member *rows; /* of the skill table, with the values that only the skill changes */
    enum row_status *row_statuses; /* per row: the best that any kit gives it */
    struct member *offered;
    int64_t members;
    bool is_trial; /* the kit only serves to look at rows that name none */
};

static bool check_damage_column(const struct kit_builder *builder) {
    const struct request *request = builder->scope.program->request;
    const struct sheet *sheet = builder->kits->skills.sheet;
    unsigned rules = request_kind(request) == KIND_NONE ? RULES_OPTIONAL : request_rules(request);
    for (enum column column = 0; column < COLUMN_KIT; column++)
        if (column_keeps_skill(column, rules) && column_side(column) == SIDE_PLAYER &&
            (sheet_cell_of(sheet, column) >= 0 || column_is_set(request, column)))
            return true;
    fail_missing(builder->scope.diagnostic, column_name(COLUMN_DAMAGE),
                 "is missing; add it, or give --map damage=HEADER or --let damage=FORMULA");
    return diagnostic_at(builder->scope.diagnostic, sheet->name, sheet->header.line);
}

static void prepare_rows(struct kit_builder *builder) {
    const struct whole_table *skills = &builder->kits->skills;
    struct scope *scope = &builder->scope;
    builder->rows = ARENA_NEW(scope->keep, struct member, skills->count);
    builder->offered = ARENA_NEW(scope->keep, struct member, skills->count);
    builder->row_statuses = ARENA_ZERO(scope->keep, enum row_status, skills->count);
    scope->shared = scope_values(scope->keep, scope->program, NULL);
    for (int row = 0; row < skills->count; row++) {
        builder->rows[row] =
            (struct member){&skills->records[row], row, .added = whole_table_added(skills, row)};
        scope_enter_member(scope, &builder->rows[row], 0);
        scope_prepare(scope, ON_SKILL);
        builder->rows[row].values = scope->of_skill;
    }
}

/* Gives the kit those of the offered rows that no --where drops whatever the job. */
static void choose_members(struct kit_builder *builder, struct kit *kit, int offered) {
    struct scope *scope = &builder->scope;
    for (int i = 0; i < offered; i++) {
        struct member member = builder->offered[i];
        struct arena_mark mark = arena_mark(scope->keep);
        scope_enter_member(scope, &member, 0);
        enum row_status status = SKILL_KEPT;
        if (!member.added && scope_filter(scope, ON_SKILL, ON_SKILL | ON_KIT) == WHERE_DROPS)
            status = SKILL_DROPPED;
        if (status > builder->row_statuses[member.row])
            builder->row_statuses[member.row] = status;
        if (status == SKILL_DROPPED) {
            arena_release(scope->keep, mark);
            continue;
        }
        scope_prepare(scope, ON_SKILL | ON_KIT);
        member.values = scope->of_skill;
        builder->offered[kit->member_count++] = member;
    }
    kit->members = ARENA_COPY(scope->keep, struct member, builder->offered, kit->member_count);
    builder->members += kit->member_count;
}

static void prepare_kit(struct scope *scope, struct kit *kit, const struct member *members,
                        int count) {
    scope_enter_kit(scope, kit);
    scope->kit_fields = kit->fields = kit_wide_fields(scope, members, count);
    scope_prepare(scope, ON_KIT);
    kit->values = scope->shared;
}

/* The owner's rows, and then those that are added to this kit. Returns their count. */
static int offer_rows(struct kit_builder *builder, const struct kit *kit,
                      const struct owner *owner) {
    const struct whole_table *skills = &builder->kits->skills;
    struct arena *arena = builder->scope.keep;
    int offered = 0;
    for (; owner && offered < owner->count; offered++)
        builder->offered[offered] = builder->rows[owner->rows[offered]];
    for (int row = skills->own_count; row < skills->count && !builder->is_trial; row++) {
        struct span named = whole_table_added(skills, row)->kit;
        if (named.length == 0 || span_equal(word_fold(arena, named), word_fold(arena, kit->name)))
            builder->offered[offered++] = builder->rows[row];
    }
    return offered;
}

/* `owner` may be NULL. Returns whether --where keeps the kit. */
static bool make_kit(struct kit_builder *builder, struct kit *kit, const struct owner *owner) {
    struct scope *scope = &builder->scope;
    int offered = offer_rows(builder, kit, owner);
    prepare_kit(scope, kit, builder->offered, offered);
    if (scope_filter(scope, ON_KIT, ON_KIT) == WHERE_DROPS) {
        for (int i = 0; i < offered; i++)
            if (builder->row_statuses[builder->offered[i].row] == SKILL_STRAY)
                builder->row_statuses[builder->offered[i].row] = SKILL_DROPPED;
        return false;
    }
    choose_members(builder, kit, offered);
    if (kit->fields)
        prepare_kit(scope, kit, kit->members, kit->member_count);
    return true;
}

static enum kind first_with_rules(unsigned rules) {
    enum kind kind = 0;
    while (loadout_rules(kind) != rules)
        kind++;
    return kind;
}

/* Builds the loadouts that the run may need, unless they change from job to job. */
static void make_loadouts(struct kit_builder *builder, struct kit *kit) {
    if (loadouts_vary(builder->scope.program))
        return;
    enum kind given = request_kind(builder->scope.program->request);
    for (enum kind kind = 0; kind <= KIND_NONE; kind++) {
        enum kind first = first_with_rules(loadout_rules(kind));
        if (first < kind) {
            kit->loadouts[kind] = kit->loadouts[first];
        } else if (given == KIND_NONE || loadout_rules(given) == loadout_rules(kind)) {
            scope_enter_kit(&builder->scope, kit);
            kit->loadouts[kind] = loadout_build(&builder->scope, &builder->kits->skills, kit, kind,
                                                span_of(""), builder->writer);
        }
    }
}

/* Where skills name their kits, one that names none must be of no use. */
static bool check_unowned(struct kit_builder *builder, const struct owner *owner) {
    struct kit kit = {0};
    builder->is_trial = true;
    make_kit(builder, &kit, owner);
    builder->is_trial = false;
    make_loadouts(builder, &kit);
    const struct loadout *loadout = kit.loadouts[request_kind(builder->scope.program->request)];
    bool known = loadout && !loadout->diagnostic;
    if ((known ? loadout->skill_count : kit.member_count) == 0)
        return true;
    fail_in(builder->scope.diagnostic, column_name(COLUMN_KIT),
            "is empty; name the kit of every skill");
    return diagnostic_at(builder->scope.diagnostic, builder->kits->skills.sheet->name,
                         (known ? loadout->skills : kit.members)->record->line);
}

static bool refuse_size(const struct kit_builder *builder, int most, const char *things) {
    fail(builder->scope.diagnostic, "the table is past the limit of %d %s", most, things);
    return diagnostic_at(builder->scope.diagnostic, builder->kits->skills.sheet->name, 0);
}

/* Kept kits fill the items from the front, and dropped ones from the back. */
static bool add_kit(struct kit_builder *builder, struct kit kit, const struct owner *owner,
                    int room) {
    struct kits *kits = builder->kits;
    int place = make_kit(builder, &kit, owner) ? kits->count++ : room - ++kits->dropped;
    kits->items[place] = kit;
    return builder->members <= MEMBERS_MAX ||
           refuse_size(builder, MEMBERS_MAX, "skills in all kits together");
}

static bool make_from_owners(struct kit_builder *builder, const struct owners *owners) {
    bool named = sheet_cell_of(builder->kits->skills.sheet, COLUMN_KIT) >= 0;
    int room = owners->count - (named && owners->items[0].key.length == 0);
    if (room > KITS_MAX)
        return refuse_size(builder, KITS_MAX, "kits");
    const struct owner *ordered = owners_in_order(builder->scope.keep, owners);
    builder->kits->items = ARENA_NEW(builder->scope.keep, struct kit, room);
    for (const struct owner *owner = ordered; owner < ordered + owners->count; owner++)
        if (!(named && owner->key.length == 0
                  ? check_unowned(builder, owner)
                  : add_kit(builder, (struct kit){.name = owner->name}, owner, room)))
            return false;
    if (room > 0)
        return true;
    fail(builder->scope.diagnostic, "the skill table has no skills; add a row for each");
    return diagnostic_at(builder->scope.diagnostic, builder->kits->skills.sheet->name, 0);
}

/* With no table at all, the added skills name the kits, or else make one. */
static bool make_from_added(struct kit_builder *builder) {
    struct kits *kits = builder->kits;
    struct arena *arena = builder->scope.keep;
    struct span *names = ARENA_ZERO(arena, struct span, kits->skills.count);
    int count = 0;
    for (int row = 0; row < kits->skills.count; row++) {
        struct span name = whole_table_added(&kits->skills, row)->kit;
        int place = 0;
        while (place < count && !span_equal(word_fold(arena, names[place]), word_fold(arena, name)))
            place++;
        if (place == count && name.length != 0)
            names[count++] = name;
    }
    if (count == 0)
        names[count++] = span_of("");
    kits->items = ARENA_NEW(arena, struct kit, count);
    for (int i = 0; i < count; i++)
        if (!add_kit(builder, (struct kit){.name = names[i]}, NULL, count))
            return false;
    return true;
}

static bool make_from_table(struct kit_builder *builder, const struct owners *owners) {
    struct kits *kits = builder->kits;
    const struct whole_table *heroes = &kits->heroes;
    bool named = sheet_cell_of(kits->skills.sheet, COLUMN_KIT) >= 0;
    if (!named && (int64_t)heroes->count * kits->skills.count > PAIRS_MAX)
        return refuse_size(builder, PAIRS_MAX,
                           "pairs of a kit and a skill; match them with --map skill.kit=HEADER");
    kits->items = ARENA_NEW(builder->scope.keep, struct kit, heroes->count);
    for (const struct record *record = heroes->records; record < heroes->records + heroes->count;
         record++) {
        int cell = sheet_cell_of(heroes->sheet, COLUMN_KIT);
        struct kit kit = {trim(sheet_item(heroes->sheet, record, cell).text), .record = record};
        int count = kits->count;
        const struct owner *owner =
            owners_find(builder->scope.keep, owners, named ? kit.name : span_of(""));
        if (!add_kit(builder, kit, owner, heroes->count))
            return false;
        if (kits->count == count) {
            input_drop_row(&kits->heroes.input, record->line);
        } else if (kit.name.length == 0) {
            fail_in(builder->scope.diagnostic, "name",
                    "is empty; name every kit, or choose a column with --map kit.name=HEADER");
            return diagnostic_at(builder->scope.diagnostic, heroes->sheet->name, record->line);
        }
    }
    return true;
}

/* A dropped kit keeps its name unless a kept one has it, so that a row can still name it. */
static void name_kits(struct kits *kits, struct arena *arena) {
    int all = kits->count + kits->dropped;
    struct span *names = ARENA_NEW(arena, struct span, all);
    for (int i = 0; i < all; i++)
        names[i] = word_fold(arena, kits->items[i].name);
    make_distinct(arena, names, all, " #");
    kits->keys = ARENA_NEW(arena, struct named, all);
    for (int i = 0; i < all; i++) {
        struct span *name = &kits->items[i].name;
        struct span suffix = span_from(names[i], word_fold(arena, *name).length);
        char *text = ARENA_NEW(arena, char, name->length + suffix.length + 1);
        kits->keys[i] = (struct named){names[i], i};
        if (suffix.length == 0)
            continue;
        memcpy(text, name->bytes, name->length);
        memcpy(text + name->length, suffix.bytes, suffix.length);
        *name = (struct span){text, name->length + suffix.length};
        kits->renamed |= i < kits->count;
    }
    qsort(kits->keys, (size_t)all, sizeof *kits->keys, named_compare);
}

static bool make_items(struct kit_builder *builder, const struct owners *owners) {
    if (builder->kits->heroes.sheet)
        return make_from_table(builder, owners);
    return owners->count > 0 ? make_from_owners(builder, owners) : make_from_added(builder);
}

static bool check_added(const struct kit_builder *builder) {
    const struct whole_table *skills = &builder->kits->skills;
    for (int row = skills->own_count; row < skills->count; row++) {
        if (builder->row_statuses[row] != SKILL_STRAY)
            continue;
        fail_in(builder->scope.diagnostic, column_name(COLUMN_KIT),
                "%s is not a kit; name one, or leave it out for all",
                quote(whole_table_added(skills, row)->kit).text);
        return diagnostic_at(builder->scope.diagnostic, ADDED_SKILLS_NAME, 0);
    }
    return true;
}

bool kits_make(struct kits *kits, struct scope scope, struct result_writer writer) {
    struct kit_builder builder = {kits, scope, .writer = writer};
    struct owners owners = {0};
    if (!check_damage_column(&builder) ||
        !owners_gather(scope.keep, &kits->skills, scope.program->request->split_kits, &owners,
                       scope.diagnostic))
        return false;
    prepare_rows(&builder);
    if (!make_items(&builder, &owners) || !check_added(&builder))
        return false;
    name_kits(kits, scope.keep);
    for (int i = 0; i < kits->count; i++)
        make_loadouts(&builder, &kits->items[i]);
    for (int row = 0; row < kits->skills.own_count; row++) {
        kits->strays += builder.row_statuses[row] == SKILL_STRAY;
        kits->skills_dropped += builder.row_statuses[row] == SKILL_DROPPED;
        if (builder.row_statuses[row] != SKILL_KEPT)
            input_drop_row(&kits->skills.input, kits->skills.records[row].line);
    }
    return true;
}

static bool is_harmless(const struct kit *kit) {
    bool is_built = false;
    for (enum kind kind = 0; kind < KIND_NONE; kind++) {
        const struct loadout *loadout = kit->loadouts[kind];
        if (!loadout)
            continue;
        if (loadout->diagnostic || loadout->skill_count > 0)
            return false;
        is_built = true;
    }
    return is_built || kit->member_count == 0;
}

void kits_write_notes(const struct kits *kits, struct diagnostics *notes) {
    const struct sheet *skills = kits->skills.sheet;
    const struct sheet *heroes = kits->heroes.sheet ? kits->heroes.sheet : skills;
    added_skills_write_notes(&kits->skills, notes);
    note_dropped(skills, kits->skills_dropped, kits->skills.own_count, "skills", notes);
    note_dropped(heroes, kits->dropped, kits->count + kits->dropped, "kits", notes);
    if (kits->strays > 0) {
        diagnostic_start(notes, SEVERITY_WARNING, skills->name, 0);
        text_printf(&notes->text,
                    "%d of %d skills name no kit of the table of --kits, and are not used\n",
                    kits->strays, kits->skills.count);
    }
    if (kits->renamed) {
        diagnostic_start(notes, SEVERITY_NOTE, heroes->name, 0);
        text_add(&notes->text, "some kits have one name, so the later ones end in #2, #3...\n");
    }
    for (int i = 0; i < kits->count; i++) {
        if (!is_harmless(&kits->items[i]))
            continue;
        diagnostic_start(notes, SEVERITY_WARNING, skills->name, 0);
        text_printf(&notes->text, "no skill of the kit %s deals damage\n",
                    quote(kits->items[i].name).text);
    }
}

/* ---- Finding an enemy's skills, or a kit ---- */

bool kits_index_enemies(struct kits *kits, struct arena *arena, bool split,
                        struct diagnostic *diagnostic) {
    const struct whole_table *skills = &kits->enemy_skills;
    struct owners *owners = ARENA_ZERO(arena, struct owners, 1);
    kits->enemies = owners;
    if (!owners_gather(arena, skills, split, owners, diagnostic))
        return false;
    const struct owner *nobody = owners_find(arena, owners, span_of(""));
    if (!nobody || sheet_cell_of(skills->sheet, COLUMN_KIT) < 0)
        return true;
    fail_in(diagnostic, role_column_name(ROLE_ENEMY_SKILLS, COLUMN_KIT),
            "is empty; name the enemy of every skill, or give --map enemy_skill.enemy= and match "
            "them with --where");
    return diagnostic_at(diagnostic, skills->sheet->name, skills->records[nobody->rows[0]].line);
}

struct kit kits_find_enemy(struct arena *arena, const struct kits *kits, struct span label) {
    const struct whole_table *skills = &kits->enemy_skills;
    bool named = sheet_cell_of(skills->sheet, COLUMN_KIT) >= 0;
    const struct owner *owner = owners_find(arena, kits->enemies, named ? label : span_of(""));
    struct kit enemy = {label, .member_count = owner ? owner->count : 0};
    enemy.members = ARENA_NEW(arena, struct member, enemy.member_count);
    for (int i = 0; i < enemy.member_count; i++)
        enemy.members[i] = (struct member){&skills->records[owner->rows[i]], .row = owner->rows[i]};
    return enemy;
}

const struct kit *kits_find(struct arena *arena, const struct kits *kits, struct span name) {
    struct arena_mark mark = arena_mark(arena);
    struct named key = {word_fold(arena, name), 0};
    const struct named *found = bsearch(
        &key, kits->keys, (size_t)kits->count + (size_t)kits->dropped, sizeof key, named_compare);
    arena_release(arena, mark);
    return found ? &kits->items[found->index] : NULL;
}
