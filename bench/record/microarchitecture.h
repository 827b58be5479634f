/* The name of a CPU's design. A cloud's "AMD EPYC" may be any of five. */
#ifndef RECORD_MICROARCHITECTURE_H
#define RECORD_MICROARCHITECTURE_H

/* Such as "Zen 4" for "family 25 model 17 stepping 1". NULL for NULL, or an unknown model. */
const char *microarchitecture_of(const char *cpu_id);

#endif
