/* Where the best answer is sure to be monotone in a column, so that a search may bisect. */
#ifndef GCSOLVE_ANALYSIS_TREND_H
#define GCSOLVE_ANALYSIS_TREND_H

#include "rules/column.h"

/* A trend that two scenarios share, which differ only in that column, holds between them too. */
enum trend column_trend(const struct scenario *scenario, enum column column);

#endif
