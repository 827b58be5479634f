lode_layer(lode_model PUBLIC lode_solve lode_support)
