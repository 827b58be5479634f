lode_layer(lode_process spawn.c process.c exchange.c PUBLIC lode_common)
