lode_layer(lode_io PUBLIC lode_model PRIVATE PkgConfig::JANSSON)
