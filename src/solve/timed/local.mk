libgcsolve_a_SOURCES += src/solve/timed/timed.c src/solve/timed/timed.h
