/* What a strategy chooses, by both sides' HP. */
#ifndef GCSOLVE_VIEW_CHOICE_MAP_H
#define GCSOLVE_VIEW_CHOICE_MAP_H

#include "rules/duel/strategy.h"

enum { MAP_ROWS_MAX = 10, MAP_COLUMNS_MAX = 20 };

/* The first choice of the fight, had it begun with other HP. Both axes rise. */
struct choice_map {
    int row_count, column_count; /* one row if the player has no HP; none if it never chooses */
    decimal player_hp[MAP_ROWS_MAX], enemy_hp[MAP_COLUMNS_MAX];
    int skills[MAP_ROWS_MAX][MAP_COLUMNS_MAX]; /* or MOVE_PASSES, or MOVE_IS_LOST */
};

/* A strategy that plays as `inner` does, and fills in the empty `map` at its first choice. The
 * state is thus one that a fight has reached, even where the enemy goes first. */
const struct strategy *choice_map_recorder(struct arena *arena, const struct strategy *inner,
                                           struct choice_map *map);

#endif
