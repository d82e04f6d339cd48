/* What a pack's code asks of links. The translator has checked each relation, side and timed field. */
#include <tenet/internal.h>
#include <tenet/pack_format.h>

static void *address_in(uint64_t slot) { return (void *)(uintptr_t)slot; } /* NOLINT(performance-no-int-to-ptr) */

uint64_t tn_serve_links(tn_world *w, unsigned service, const uint64_t *operands) {
    uint32_t relation = (uint32_t)operands[0];
    uint32_t member = (uint32_t)operands[1];
    tn_side side = operands[1] ? TN_TO : TN_FROM;
    double seconds = 0;
    uint64_t result = 0;
    switch (service) {
    case TN_SERVE_LINK: return (uintptr_t)tn_link_or_default(w, relation, operands[1], operands[2]);
    case TN_SERVE_IS_LINKED: return tn_is_linked(w, relation, operands[1], operands[2]);
    case TN_SERVE_MAKE_LINK: return tn_make_link(w, relation, operands[1], operands[2]);
    case TN_SERVE_SET_LINK: tn_set_link(w, relation, operands[1], operands[2], address_in(operands[3])); break;
    case TN_SERVE_UNLINK: tn_unlink(w, relation, operands[1], operands[2]); break;
    case TN_SERVE_COUNT_LINKS: return (uint64_t)tn_count_links(w, relation, side, operands[2]);
    case TN_SERVE_FIRST_LINK: return tn_first_link(w, relation, side, operands[2]);
    case TN_SERVE_NEXT_LINK: return tn_next_link(w, relation, side, operands[2], address_in(operands[3]));
    case TN_SERVE_LINK_EXPIRE_AFTER:
        memcpy(&seconds, &operands[4], sizeof seconds);
        tn_link_expire_after(w, relation, member, operands[2], operands[3], seconds);
        break;
    case TN_SERVE_LINK_CANCEL_EXPIRY: tn_link_cancel_expiry(w, relation, member, operands[2], operands[3]); break;
    default:
        seconds = tn_link_remaining(w, relation, member, operands[2], operands[3]);
        memcpy(&result, &seconds, sizeof result);
    }
    return result;
}
