/* An old name, until its user has moved. */
#include "solve/single/single.h"
#define timed_solve single_solve
