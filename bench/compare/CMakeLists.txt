# By itself, so that a fuzzer can link the reader alone.
lode_layer(lode_result_file result_file.c PUBLIC lode_common PRIVATE PkgConfig::JANSSON)

lode_layer(lode_compare benchmark_pair.c compare.c cores.c for_machines.c for_people.c gate.c lode_pair.c
           sampling.c stored_pair.c verdict.c worker.c worker_link.c workloads.c
           PUBLIC lode_common lode_stats
           PRIVATE lode_gen lode_process lode_result_file PkgConfig::JANSSON)

set(LODE_CALIBRATION_PERCENT "" CACHE STRING
    "For scripts/calibrate-gate.sh only: extra work for the gate to find")
mark_as_advanced(LODE_CALIBRATION_PERCENT)
if(LODE_CALIBRATION_PERCENT)
  set_source_files_properties(worker.c PROPERTIES COMPILE_DEFINITIONS
                              LODE_CALIBRATION_PERCENT=${LODE_CALIBRATION_PERCENT})
endif()
