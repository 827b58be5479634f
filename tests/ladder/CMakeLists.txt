lode_test(ladder test_ladder.c LINK lode_model)
