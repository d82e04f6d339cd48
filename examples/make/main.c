#include <stdio.h>

#include "toll.h"

int main(void) {
    tn_world *world = toll_world_new(NULL);
    if (!world) return 1;

    toll_Fare_query query = toll_Fare_default();
    query.wheels = 2;
    int32_t fare = 0;
    int32_t rule = toll_Fare_match(world, &query, &fare);
    printf("%s pays %d\n", toll_Fare_rule_name(rule), (int)fare);

    return tn_world_free(world) == TN_OK ? 0 : 1;
}
