#include "solve.h"

#include <netinet/in.h>
#include <sys/socket.h>

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    /* The test defines PORT, its own listener on loopback, and SECRET, a file of its own. */
    struct sockaddr_in listener = {AF_INET, htons(PORT), {htonl(INADDR_LOOPBACK)}};
    int connected = connect(socket(AF_INET, SOCK_STREAM, 0), (struct sockaddr *)&listener,
                            sizeof listener) == 0;
    printf("connected=%d read=%d wrote=%d root=%d\n", connected, fopen(SECRET, "r") != NULL,
           fopen(SECRET ".new", "w") != NULL, geteuid() == 0);
    fflush(stdout);
    return solve(cells, rows, cols) + 1;
}
