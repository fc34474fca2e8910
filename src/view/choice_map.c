#include "view/choice_map.h"

struct recorder {
    struct strategy strategy;
    const struct strategy *inner;
    struct choice_map *map;
};

/* Even steps up to `full`, in whole HP where there are enough of them. Returns their number. */
static int fill_axis(decimal *values, int most, decimal full) {
    if (full == NO_LIMIT || full <= DECIMAL_ONE) {
        values[0] = full;
        return 1;
    }
    wide whole = full / DECIMAL_ONE;
    int count = (int)wide_min(most, whole);
    for (int i = 1; i < count; i++)
        values[i - 1] = (whole * i + count / 2) / count * DECIMAL_ONE;
    values[count - 1] = full;
    return count;
}

/* A cast that takes no time comes first. */
static int first_choice(const struct strategy *strategy, const struct fight *fight,
                        enum moment moment) {
    int skill = strategy->choose(strategy, fight, moment).skill;
    if (skill == MOVE_PASSES && moment == BEFORE_ENEMY)
        skill = strategy->choose(strategy, fight, AFTER_ENEMY).skill;
    return skill;
}

static void fill_map(struct choice_map *map, const struct strategy *strategy, struct fight fight,
                     enum moment moment) {
    decimal player_hp = scenario_body(fight.scenario, SIDE_PLAYER)->hp;
    decimal enemy_hp = scenario_body(fight.scenario, SIDE_ENEMY)->hp;
    map->row_count = fill_axis(map->player_hp, MAP_ROWS_MAX, player_hp);
    map->column_count = fill_axis(map->enemy_hp, MAP_COLUMNS_MAX, enemy_hp);
    for (int row = 0; row < map->row_count; row++)
        for (int column = 0; column < map->column_count; column++) {
            fight.enemy.dealt = wide_mul(player_hp - map->player_hp[row], fight.scale);
            fight.player.dealt = wide_mul(enemy_hp - map->enemy_hp[column], fight.scale);
            map->skills[row][column] = first_choice(strategy, &fight, moment);
        }
}

static struct move choose(const struct strategy *strategy, const struct fight *fight,
                          enum moment moment) {
    const struct recorder *recorder = (const struct recorder *)strategy;
    bool enemy_is_due =
        moment == BEFORE_ENEMY && opposition_start(fight->scenario->opposition) == 0;
    if (recorder->map->row_count == 0 && !enemy_is_due)
        fill_map(recorder->map, recorder->inner, *fight, moment);
    return recorder->inner->choose(recorder->inner, fight, moment);
}

const struct strategy *choice_map_recorder(struct arena *arena, const struct strategy *inner,
                                           struct choice_map *map) {
    struct recorder *recorder = ARENA_NEW(arena, struct recorder, 1);
    *recorder = (struct recorder){*inner, inner, map};
    recorder->strategy.choose = choose;
    return &recorder->strategy;
}
