#include "classes/draw.h"

const struct row_class chance_classes[] = {
    {0},
};
