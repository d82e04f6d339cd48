/* What the inline functions of a generated header call. They are inline so that a host which never calls one links
 * none of its code. Not for hosts: it may change in any version. */
#ifndef TENET_INLINE_H
#define TENET_INLINE_H

#include "named.h"

#ifdef __cplusplus
extern "C" {
#endif

struct tn_module;

TN_API int32_t tn_host_match_best(tn_world *w, const struct tn_module *module, const char *call, tn_handle ruleset,
                                  const void *queries, int32_t count, int32_t *which, void *result);
TN_API int32_t tn_host_top(tn_world *w, const struct tn_module *module, const char *call, tn_handle ruleset,
                           const void *query, tn_choice *offers, int32_t capacity);
TN_API int32_t tn_host_run(tn_world *w, const struct tn_module *module, const char *call, tn_handle ruleset,
                           const void *query, const tn_choice *choice, void *result);
TN_API int32_t tn_host_times(tn_world *w, const struct tn_module *module, const char *call, tn_handle ruleset,
                             int32_t rule);
TN_API bool tn_host_is_enabled(tn_world *w, const struct tn_module *module, const char *call, tn_handle ruleset,
                               int32_t rule);
TN_API tn_status tn_host_unpost(tn_world *w, const struct tn_module *module, const char *call, tn_handle event,
                                tn_entity target);

#ifdef __cplusplus
}
#endif

#endif
