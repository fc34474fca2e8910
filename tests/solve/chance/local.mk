check_PROGRAMS += %D%/test_chance %D%/test_interpolation
