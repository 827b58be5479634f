lode_layer(lode_model PUBLIC lode_gen lode_solve lode_support)
