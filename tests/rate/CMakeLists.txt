lode_test(copies test_copies.c LINK lode_rate PkgConfig::HWLOC)
lode_test(frozen test_frozen.c LINK lode_rate)
lode_test(score test_score.c LINK lode_rate)
