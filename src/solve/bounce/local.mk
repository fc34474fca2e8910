libgcsolve_a_SOURCES += src/solve/bounce/bounce.c src/solve/bounce/bounce.h
