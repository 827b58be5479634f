lode_layer(lode_check cases.c check.c finding.c guard.c isolate.c oracle.c rescore.c scratch.c
                      settings.c shapes.c shrink.c spinning.c trial.c
           PUBLIC lode_common lode_gen PRIVATE OpenMP::OpenMP_C Threads::Threads)
