lode_layer(lode_support PUBLIC m PkgConfig::UTF8PROC)
