lode_layer(lode_support PUBLIC lode_solve m)
