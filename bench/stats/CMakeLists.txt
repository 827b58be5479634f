lode_layer(lode_stats stats.c student.c PUBLIC m)
