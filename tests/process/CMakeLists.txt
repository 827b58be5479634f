lode_test(process process.c LINK lode_process)
