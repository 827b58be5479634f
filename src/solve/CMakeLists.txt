lode_layer(lode_solve version.c PUBLIC lode_kernels lode_platform)
