#include "fuzz/fuzz.h"

#include "sheet/encoding.h"

#include <stdio.h>
#include <stdlib.h>

const struct fuzz_target fuzz_targets[FUZZ_TARGET_COUNT] = {
    {"dialect", fuzz_dialect},   {"formulas", fuzz_formulas}, {"judge", fuzz_judge},
    {"lists", fuzz_lists},       {"numbers", fuzz_numbers},   {"plans", fuzz_plans},
    {"workbook", fuzz_workbook},
};

void fuzz_run(const struct fuzz_target *target, struct span input) {
    jmp_buf no_memory;
    struct arena arena = {.cap = (size_t)64 << 20, .escape = &no_memory};
    if (setjmp(no_memory))
        abort();
    target->run(&arena, input);
    arena_free(&arena);
}

void fuzz_fail(const char *file, int line, const char *promise) {
    fprintf(stderr, "%s:%d: broken: %s\n", file, line, promise);
    abort();
}

static bool is_value(decimal value) {
    return value >= 0 && value <= DECIMAL_VALUE_MAX;
}

static bool is_cap(decimal value) {
    return value == NO_LIMIT || is_value(value);
}

static void require_valid_skill(enum kind kind, const struct skill *skill) {
    require(skill->hit_count >= 1 && skill->hit_count <= (kind_has_groups(kind) ? LIST_MAX : 1));
    bool hurts = false;
    for (int i = 0; i < skill->hit_count; i++) {
        require(is_value(skill->hits[i]));
        hurts |= skill->hits[i] > 0;
    }
    require(is_value(skill->cost) && is_value(skill->step));
    require(is_cap(skill->max_cost) && skill->max_cost >= skill->cost);
    require(is_cap(wide_mul(skill->uses, DECIMAL_ONE)));
    require(is_value(skill->cooldown) && is_value(skill->cast));
    require(!kind_is_timed(kind) || kind_reads(kind, RULE_EFFECTS) || !hurts ||
            skill->cooldown + skill->cast > 0);
}

void require_valid_scenario(const struct scenario *scenario) {
    enum kind kind = scenario->kind;
    require(scenario->player.skill_count >= 1);
    require(scenario->player.skill_count <= (kind == KIND_BOUNCE ? 1 : LIST_MAX));
    require(scenario->target_count >= 1);
    require(scenario->target_count <= (kind_has_groups(kind) ? LIST_MAX : 1));
    for (int i = 0; i < scenario->player.skill_count; i++)
        require_valid_skill(kind, &scenario->player.skills[i]);
    for (int i = 0; i < scenario->target_count; i++) {
        const struct target *target = &scenario->targets[i];
        require(!kind_kills(kind) ? target->hp == NO_LIMIT : is_value(target->hp));
        require(is_value(target->armor));
        require(target->resist >= RESIST_MIN && target->resist <= DECIMAL_ONE);
    }
    require(kind == KIND_MANA ? is_cap(scenario->overkill) : scenario->overkill == NO_LIMIT);
    require(kind_reads(kind, RULE_DEADLINE) ? is_cap(scenario->time) : scenario->time == NO_LIMIT);
    require(is_cap(scenario->player.mana) && is_value(scenario->chip));
}

void require_worded(const struct diagnostic *diagnostic) {
    struct span text = span_of(diagnostic->text);
    require(text.length > 0 && as_cell(text).length == text.length);
    for (size_t i = 0; i < text.length; i++)
        require((unsigned char)text.bytes[i] >= ' ' && text.bytes[i] != 0x7f);
}

struct span as_cell(struct span input) {
    return span_cut(input, 0, encoding_valid_utf8(input));
}

struct span kept(struct arena *arena, struct text *text) {
    require(!text->failed);
    struct span copy = arena_span(arena, text_span(text));
    text_free(text);
    *text = (struct text){0};
    return copy;
}

FILE *file_of(struct span bytes) {
    FILE *file = tmpfile();
    require(file != NULL);
    require(fwrite(bytes.bytes, 1, bytes.length, file) == bytes.length);
    require(fflush(file) == 0 && fseek(file, 0, SEEK_SET) == 0);
    return file;
}

struct shown path_of(FILE *file) {
    struct shown path;
    snprintf(path.text, sizeof path.text, "/dev/fd/%d", fileno(file));
    return path;
}
