lode_test(gen test_gen.c LINK lode_model)
