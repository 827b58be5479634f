lode_layer(lode_common clock.c error.c input.c name_filter.c output_file.c printable.c
                       quantity.c status_line.c words.c
           PUBLIC lode_solve)
