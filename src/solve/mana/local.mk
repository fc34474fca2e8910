libgcsolve_a_SOURCES += src/solve/mana/mana.c src/solve/mana/mana.h
