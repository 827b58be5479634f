find_package(benchmark 1.7 REQUIRED)
lode_layer(lode_shim shim.cpp PRIVATE benchmark::benchmark)
