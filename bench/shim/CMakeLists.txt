find_package(benchmark 1.6.1 REQUIRED)
lode_layer(lode_shim shim.cpp PRIVATE benchmark::benchmark)
