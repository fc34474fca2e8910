#include "rules/dice.h"

struct dice dice_add(struct arena *arena, struct dice dice, int count, int sides) {
    if (sides == 1)
        return dice;
    int *all = ARENA_NEW(arena, int, dice.count + count);
    for (int die = 0; die < dice.count + count; die++)
        all[die] = die < dice.count ? dice.sides[die] : sides;
    return (struct dice){all, dice.count + count, dice.highest + count * (sides - 1)};
}

/* Adds one die at a time. Each total is the mean of as many earlier ones as the die has sides. */
const double *dice_chances(struct arena *arena, struct dice dice) {
    double *chances = ARENA_ZERO(arena, double, dice.highest + 1);
    int highest = 0;
    chances[0] = 1;
    for (int die = 0; die < dice.count; die++) {
        int sides = dice.sides[die];
        int before = highest;
        highest += sides - 1;
        for (int total = highest; total >= 0; total--) {
            double sum = 0;
            for (int face = total > before ? total - before : 0; face < sides && face <= total;
                 face++)
                sum += chances[total - face];
            chances[total] = sum / sides;
        }
    }
    return chances;
}
