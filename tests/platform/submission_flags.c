/* Prints the flags that the grader would give a submission on this CPU, for a named set. */
#include "cpu.h"

#include <stdio.h>
#include <string.h>

int main(int argc, char **argv)
{
    for (enum isa isa = ISA_generic; argc == 2 && isa < ISA_COUNT; isa++) {
        if (strcmp(argv[1], isa_name(isa)) == 0)
            return puts(isa_submission_flags(isa).text) < 0;
    }
    return 1;
}
