check_PROGRAMS += %D%/test_chance
