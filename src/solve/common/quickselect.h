/* Hoare's selection, in linear time on average. */
#ifndef GCSOLVE_SOLVE_COMMON_QUICKSELECT_H
#define GCSOLVE_SOLVE_COMMON_QUICKSELECT_H

/* The value that sorting would put at `rank`, from 0 for the least. It reorders the values. */
double quickselect(double *values, int count, int rank);

#endif
