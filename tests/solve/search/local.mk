check_PROGRAMS += %D%/test_effects
%C%_test_effects_SOURCES = %D%/test_effects.c %D%/oracle.c %D%/oracle.h
