/* The server keeps a seperate queue for each of its clients.

   It is neccessary to close the queue when the client is done. */
#include "recieve.h"

#define SEPERATE_QUEUES 4 // Each worker will recieve one of them.
#if 0
int recieve(void);
#endif

static const char *help = "Lines like /* it is neccessary to wait */ are comments.";
static const char quote = '"'; /* The client will recieve this as it is. */
static const char *address = "https://example.org// the server will recieve it";
static const char *joined = "The server will \
// recieve the answer of the client.";

int recieve_request(int lenght) {
    // Wait until the whole request has been recieved.
    return lenght /* the size of a seperate buffer */ / SEPERATE_QUEUES;
}
