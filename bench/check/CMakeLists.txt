lode_layer(lode_check PUBLIC lode_model PRIVATE OpenMP::OpenMP_C Threads::Threads)
