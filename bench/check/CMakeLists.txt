lode_layer(lode_check guard.c shapes.c shrink.c PUBLIC lode_common lode_gen)
