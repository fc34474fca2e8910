#include "classes/draw.h"

const struct row_class crowd_classes[] = {
    {0},
};
