lode_layer(lode_gen PUBLIC lode_kernels)
