lode_layer(lode_gen gen.c fish_patterns.c gold_patterns.c pattern.c rodinia.c starry_patterns.c
           PUBLIC lode_common)
