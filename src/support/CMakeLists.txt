lode_layer(lode_support PUBLIC m)
