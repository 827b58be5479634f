/* Which instruction sets this CPU and operating system run. */
#ifndef PLATFORM_CPU_H
#define PLATFORM_CPU_H

enum cpu_feature {
    CPU_AVX2 = 1,
    CPU_AVX512 = 2, /* F, BW, DQ and VL: what every AVX-512 server since Skylake has */
};

/* A set of cpu_feature bits. */
unsigned cpu_features(void);

#endif
