#include "solve/duel/draws.h"

enum { FIRST_DRAWS = 16, AMOUNTS_MAX = 2500000, WORK_PER_AMOUNT = 60, FIXED_WORDS = 3 };

bool draws_open(struct draws *draws, const struct instance *instance, struct arena *arena) {
    *draws = (struct draws){.items = ARENA_NEW(arena, struct draw, FIRST_DRAWS)};
    return hash_index_open(&draws->index, arena, FIXED_WORDS + instance->opposition->effect_count,
                           FIRST_DRAWS);
}

/* A blow without dice is known by its amount, and any other by all that decides it. */
static void write_key(const struct instance *instance, const struct state *state, struct blow blow,
                      int64_t *key) {
    const struct instance_opposition *opposition = instance->opposition;
    memset(key, 0, (size_t)(FIXED_WORDS + opposition->effect_count) * sizeof *key);
    if (blow_dice(instance, blow).count == 0) {
        wide amount = blow_amount(instance, state, blow, 0);
        key[0] = -1 - (2 * (int)blow_target(blow) + blow_heals(blow));
        memcpy(&key[1], &amount, sizeof amount);
        return;
    }
    key[0] = blow.type;
    key[1] = blow.caster;
    key[2] = blow.source;
    for (int i = 0; i < opposition->effect_count && !blow_heals(blow); i++)
        if (effect_changes_blows(opposition->effects[i].parts))
            key[FIXED_WORDS + i] = state_turn(instance, state)->effects[i].stacks;
}

/* `sums` has room for one more than the totals. */
static void roll_dice(struct dice dice, uint64_t *chances, uint64_t *sums) {
    int totals = dice.highest + 1;
    memset(chances, 0, (size_t)totals * sizeof *chances);
    chances[0] = SURE;
    sums[0] = 0;
    for (int die = 0; die < dice.count; die++) {
        int sides = dice.sides[die];
        for (int total = 0; total < totals; total++)
            sums[total + 1] = sums[total] + chances[total];
        for (int total = 0; total < totals; total++)
            chances[total] = (sums[total + 1] - sums[total + 1 > sides ? total + 1 - sides : 0]) /
                             (uint64_t)sides;
    }
}

static bool make_draw(struct draw *draw, const struct instance *instance, const struct state *state,
                      struct blow blow, struct arena *arena) {
    struct dice dice = blow_dice(instance, blow);
    *draw = (struct draw){blow_target(blow), blow_heals(blow),
                          .amounts = ARENA_TRY(arena, wide, dice.highest + 1),
                          .chances = ARENA_TRY(arena, uint64_t, dice.highest + 1)};
    if (!draw->amounts || !draw->chances)
        return false;
    roll_dice(dice, draw->chances, (uint64_t *)(void *)draw->amounts);
    wide hp = instance->opposition->hp[draw->target];
    for (int total = 0; total <= dice.highest; total++) {
        wide amount = hp == NO_LIMIT ? 0 : wide_min(blow_amount(instance, state, blow, total), hp);
        uint64_t chance = draw->chances[total];
        if (amount == 0) {
            draw->can_be_nothing = true;
            draw->nothing += chance;
        } else if (draw->count > 0 && draw->amounts[draw->count - 1] == amount) {
            draw->chances[draw->count - 1] += chance;
        } else {
            draw->amounts[draw->count] = amount;
            draw->chances[draw->count++] = chance;
        }
    }
    if (draw->count == 0)
        draw->nothing = SURE;
    else if (draw->count == 1 && !draw->can_be_nothing)
        draw->chances[0] = SURE;
    return true;
}

static bool grow(struct draws *draws, struct arena *arena) {
    int capacity = 4 * draws->index.capacity;
    struct draw *items = ARENA_TRY(arena, struct draw, capacity);
    if (!items)
        return false;
    draws->items = memcpy(items, draws->items, (size_t)draws->index.count * sizeof *items);
    return hash_index_grow(&draws->index, arena, capacity);
}

int draws_find(struct draws *draws, const struct instance *instance, const struct state *state,
               struct blow blow, struct work *work) {
    struct hash_index *index = &draws->index;
    if (index->count == index->capacity && !grow(draws, work->scratch))
        return NONE;
    int64_t *key = hash_index_key(index, index->count);
    write_key(instance, state, blow, key);
    int number = hash_index_find(index, key);
    if (number != HASH_INDEX_NONE)
        return number;
    struct dice dice = blow_dice(instance, blow);
    draws->amounts += dice.highest + 1;
    if (draws->amounts > AMOUNTS_MAX ||
        !make_draw(&draws->items[index->count], instance, state, blow, work->scratch))
        return NONE;
    budget_spend(&work->budget, (int64_t)(dice.highest + 1) * (WORK_PER_AMOUNT + 5 * dice.count));
    return hash_index_add(index, key);
}
