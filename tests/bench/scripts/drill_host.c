/* Usage: drill JOB FRAMES. Prints the CPU time in nanoseconds, and the job's result. */
#include <tenet/named.h>

#include "../timing.h"
#include "drill.h"

int main(int argc, char **argv) {
    require(argc == 3, "usage: drill JOB FRAMES");
    tn_world *w = drill_world_new(NULL);
    require(w && tn_init(w) == TN_OK, "the world did not start");
    tn_handle job = tn_lookup(w, TN_FUNCTION, argv[1]);
    int32_t frames = (int32_t)strtol(argv[2], NULL, 10);
    double result = 0;
    double start = nanoseconds();
    require(tn_function_call(w, job, &frames, &result) == TN_OK, "the job failed");
    printf("time %.0f\nresult %.17g\n", nanoseconds() - start, result);
    tn_world_free(w);
    return 0;
}
