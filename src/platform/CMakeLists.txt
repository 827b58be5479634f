lode_layer(lode_platform affinity.c cpu.c placement.c resources.c topology.c
           PUBLIC PkgConfig::HWLOC OpenMP::OpenMP_C Threads::Threads)
