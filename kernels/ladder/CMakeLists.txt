# The teaching rungs. Only the first of these lists runs on every CPU.
lode_kernel_objects(generic any table.c rolling.c autovec.c column.c slab.c leaders.c branchless.c
                    planes.c)
if(LODE_X86_KERNELS)
  lode_kernel_objects(auto_avx2 any intrinsics.c narrow.c tiles.c threads.c shuffle.c streams.c
                      pruned.c)
  target_link_libraries(lode_ladder_auto_avx2_any PRIVATE OpenMP::OpenMP_C)
endif()
