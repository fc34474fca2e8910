#include "solve/duel/planes.h"

#include "solve/common/kernels.h"

enum { WORK_PER_ROW = 10 };

bool planes_open(struct planes *planes, const struct cell_grid *layout, struct arena *arena) {
    size_t width = (size_t)layout->width;
    size_t rows = (size_t)layout->graph->plane_count * (size_t)layout->rows;
    uint64_t *room = ARENA_TRY(arena, uint64_t, 5 * width + 8);
    if (!room)
        return false;
    *planes = (struct planes){layout,
                              .cells = ARENA_TRY(arena, uint64_t, rows * (width + 1)),
                              .zeros = memset(room, 0, (5 * width + 8) * sizeof *room),
                              .picked = room + width,
                              .run = room + 2 * width,
                              .padded = room + 3 * width};
    return planes->cells != NULL;
}

static inline uint64_t eroded(enum landing landing, uint64_t a, uint64_t b) {
    return (a < b) == (landing == LANDS_BEST) ? a : b;
}

/* An arc with a draw, as it is read for one row. */
struct reading {
    int head, row;
    const struct draw *draw;
    const struct cell_spread *spread;
    /* The head's row, with its ends padded; NULL unless the draw changes the player's HP. */
    const uint64_t *origin;
};

static const uint64_t *pad_row(struct planes *planes, const struct reading *reading) {
    const struct cell_grid *layout = planes->layout;
    const uint64_t *values = planes_row(planes, reading->head, reading->row);
    const struct term *last = &reading->spread->terms[reading->spread->count - 1];
    if (last->map)
        return values;
    int width = layout->width;
    int pad = last->shift + last->count + 1;
    bool heals = reading->draw->heals;
    uint64_t *origin = planes->padded + (heals ? 1 : pad);
    memcpy(origin, values, (size_t)width * sizeof *values);
    fill_with(heals ? origin + width : planes->padded, pad,
              heals ? values[width - 1] : planes->loss);
    if (reading->spread->erodes)
        for (int i = 0; i < width; i++)
            origin[i] = eroded(layout->landing, values[i],
                               heals ? values[i + (i + 1 < width)]
                               : i   ? values[i - 1]
                                     : planes->loss);
    return origin;
}

static struct reading start_reading(struct planes *planes, const struct control_arc *arc, int row) {
    struct reading reading = {arc->head, row, &planes->layout->graph->draws.items[arc->draw],
                              &planes->layout->spreads[arc->draw], NULL};
    if (reading.draw->target == SIDE_PLAYER)
        reading.origin = pad_row(planes, &reading);
    return reading;
}

/* Negative if the enemy is dead. */
static inline int row_after(const struct cell_grid *layout, const struct draw *draw,
                            const struct term *term, int row, int further) {
    if (term->map)
        return term->map[row];
    int shift = term->shift + further;
    return !draw->heals ? row - shift : row + shift < layout->rows ? row + shift : layout->rows - 1;
}

static inline const uint64_t *row_or_zeros(const struct planes *planes, int node, int row) {
    return row < 0 ? planes->zeros : planes_row(planes, node, row);
}

/* Each cell's value after change number `further` of a term. It may last only until the next. */
static inline const uint64_t *values_after(struct planes *planes, const struct reading *reading,
                                           const struct term *term, int further) {
    const struct cell_grid *layout = planes->layout;
    if (reading->origin && !term->map)
        return reading->origin +
               (ptrdiff_t)(reading->draw->heals ? 1 : -1) * (term->shift + further);
    if (reading->origin) {
        for (int i = 0; i < layout->width; i++)
            planes->picked[i] = term->map[i] < 0 ? planes->loss : reading->origin[term->map[i]];
        return planes->picked;
    }
    const uint64_t *values = row_or_zeros(
        planes, reading->head, row_after(layout, reading->draw, term, reading->row, further));
    if (!reading->spread->erodes)
        return values;
    const uint64_t *others = row_or_zeros(
        planes, reading->head, row_after(layout, reading->draw, term, reading->row, further + 1));
    for (int i = 0; i < layout->width; i++)
        planes->picked[i] = eroded(layout->landing, values[i], others[i]);
    planes->work += layout->width;
    return planes->picked;
}

static inline void add_share(struct planes *planes, struct row_sum *sum, const uint64_t *values,
                             uint64_t chance) {
    int width = planes->layout->width;
    if (chance == SURE) {
        sum->base = values;
        planes->work += WORK_PER_ROW;
        return;
    }
    add_weighed(sum->cells, sum->base, width, values, chance << 1);
    sum->base = sum->cells;
    planes->work += width + WORK_PER_ROW;
}

/* A run along the row is a sliding sum. */
static void add_column_run(struct planes *planes, const struct reading *reading,
                           const struct term *term, uint64_t chance, struct row_sum *sum) {
    int width = planes->layout->width;
    const uint64_t *leaves =
        reading->origin + (reading->draw->heals ? term->shift - 1 : -term->shift - term->count);
    uint64_t window = 0;
    for (int i = 0; i < term->count; i++)
        window += leaves[i];
    if (sum->base != sum->cells)
        sum->base = memcpy(sum->cells, sum->base, (size_t)width * sizeof window);
    add_run(sum->cells, width, leaves + term->count, leaves, &window, 1, 0, chance << 1);
    planes->work += 3 * width / 2 + term->count + WORK_PER_ROW;
}

static void add_row_run(struct planes *planes, const struct reading *reading,
                        const struct term *term, uint64_t chance, struct row_sum *sum) {
    int width = planes->layout->width;
    int count = term->count;
    if (!reading->draw->heals && count > reading->row - term->shift + 1)
        count = reading->row - term->shift + 1;
    const uint64_t *base = planes->zeros;
    for (int i = 0; i < count; i++, base = planes->run)
        add_rows(planes->run, base, width, values_after(planes, reading, term, i));
    planes->work += (int64_t)count * (width + WORK_PER_ROW) / 3;
    add_share(planes, sum, base, chance);
}

void planes_add_arc(struct planes *planes, const struct control_arc *arc, int row,
                    struct row_sum *sum) {
    if (arc->draw == NONE) {
        add_share(planes, sum, planes_row(planes, arc->head, row), arc->chance);
        return;
    }
    struct reading reading = start_reading(planes, arc, row);
    for (int i = 0; i < reading.spread->count; i++) {
        const struct term *term = &reading.spread->terms[i];
        uint64_t chance = both(arc->chance, term->chance);
        if (!reading.origin && row_after(planes->layout, reading.draw, term, row, 0) < 0)
            return;
        if (term->count == 1)
            add_share(planes, sum, values_after(planes, &reading, term, 0), chance);
        else if (reading.origin)
            add_column_run(planes, &reading, term, chance, sum);
        else
            add_row_run(planes, &reading, term, chance, sum);
    }
}

static void widen(struct planes *planes, const uint64_t *values, uint64_t *least, uint64_t *most) {
    for (int i = 0; i < planes->layout->width; i++) {
        least[i] = values[i] < least[i] ? values[i] : least[i];
        most[i] = values[i] > most[i] ? values[i] : most[i];
    }
    planes->work += planes->layout->width + WORK_PER_ROW;
}

void planes_widen(struct planes *planes, const struct control_arc *arc, int row, uint64_t *least,
                  uint64_t *most) {
    if (arc->draw == NONE) {
        widen(planes, planes_row(planes, arc->head, row), least, most);
        return;
    }
    struct reading reading = start_reading(planes, arc, row);
    for (int i = 0; i < reading.spread->count; i++)
        for (int further = 0; further < reading.spread->terms[i].count; further++)
            widen(planes, values_after(planes, &reading, &reading.spread->terms[i], further), least,
                  most);
}

uint64_t planes_arc_error(const struct planes *planes, const struct control_arc *arc, int row) {
    const struct cell_grid *layout = planes->layout;
    const struct draw *draw = arc->draw == NONE ? NULL : &layout->graph->draws.items[arc->draw];
    if (draw && draw->target == SIDE_ENEMY) {
        const struct cell_spread *spread = &layout->spreads[arc->draw];
        const struct term *term = &spread->terms[draw->heals ? spread->count - 1 : 0];
        row = row_after(layout, draw, term, row, draw->heals ? term->count - 1 : 0);
    }
    return row < 0 ? 0 : planes_row(planes, arc->head, row)[layout->width];
}
