lode_layer(lode_check cases.c check.c finding.c guard.c isolate.c oracle.c rescore.c scratch.c
                      settings.c shapes.c shrink.c trial.c
           PUBLIC lode_common lode_gen)
