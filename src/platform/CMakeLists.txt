lode_layer(lode_platform cpu.c PUBLIC PkgConfig::HWLOC OpenMP::OpenMP_C Threads::Threads)
