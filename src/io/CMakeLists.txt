lode_layer(lode_io decimal.c doubt.c draw.c npy.c npy_header.c npy_slab.c pgm.c read.c source.c
           store.c write.c text/colours.c text/digits.c text/fields.c text/head.c text/lists.c
           text/stream.c text/survey.c text/table.c text/text.c text/titles.c text/values.c
           PUBLIC lode_common PRIVATE m)
