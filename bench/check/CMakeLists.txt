lode_layer(lode_check PUBLIC lode_gen PRIVATE OpenMP::OpenMP_C Threads::Threads)
