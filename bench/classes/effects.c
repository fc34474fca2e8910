#include "classes/draw.h"

const struct row_class effects_classes[] = {
    {0},
};
