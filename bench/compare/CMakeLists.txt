lode_layer(lode_compare PUBLIC lode_record)

set(LODE_CALIBRATION_PERCENT "" CACHE STRING
    "For scripts/calibrate-gate.sh only: extra work for the gate to find")
mark_as_advanced(LODE_CALIBRATION_PERCENT)
if(LODE_CALIBRATION_PERCENT)
  set_source_files_properties(harness/lode/worker.c PROPERTIES COMPILE_DEFINITIONS
                              LODE_CALIBRATION_PERCENT=${LODE_CALIBRATION_PERCENT})
endif()
