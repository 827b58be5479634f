find_package(Iconv REQUIRED)
lode_layer(lode_support PUBLIC m PkgConfig::UTF8PROC Iconv::Iconv)
