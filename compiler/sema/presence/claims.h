// What the presence pass knows at one point of the code. A *claim* is a statement such as "`e` has Health", and it is
// *held* while it is known to be true. Components come and go only when the queue drains, which never happens while
// code runs, so a claim is held until its scope ends.
#ifndef TENET_SEMA_PRESENCE_CLAIMS_H
#define TENET_SEMA_PRESENCE_CLAIMS_H

#include "sema/program.h"

typedef struct Subject Subject;

typedef enum {
    CLAIM_HAS,        // the subject has a component
    CLAIM_LACKS,      // it does not
    CLAIM_HAS_ONE_OF, // it has at least one of `choices`
    CLAIM_GIVEN,      // it is an optional fact that was passed
    CLAIM_UNKNOWN     // a condition had an error, so it might have proved anything
} ClaimKind;

// Equal claims are one pointer, those of CLAIM_HAS_ONE_OF aside.
typedef struct {
    ClaimKind kind;
    bool is_held;
    uint64_t mark;    // for intersecting lists
    Subject *subject; // NULL for CLAIM_GIVEN and CLAIM_UNKNOWN
    RecordList choices;
} Claim;
typedef LIST(Claim *) ClaimList;

// What a claim is about: an entity or an optional fact that cannot be reassigned. Locals that copy one another share
// it.
struct Subject {
    Map has, lacks;       // from Record to Claim
    ClaimList has_one_of; // those that are held
    Claim given;
    bool is_spawned; // so it lacks whatever it is not known to have
    bool is_unknown; // an error hides what it is
};

// Start with `arena` set, and `unknown` of its kind.
typedef struct {
    Arena *arena;
    Map subjects;    // from Local
    Map criteria;    // from NamedCriterion to what it proves
    ClaimList held;  // oldest first
    ClaimList found; // scratch
    Claim unknown;
    uint64_t last_mark;
} Knowledge;

Subject *subject_of_local(Knowledge *knowledge, const Local *local);

// For an expression that names a local that cannot be assigned; otherwise NULL.
Subject *subject_named_by(Knowledge *knowledge, const Expr *expr);

// The same; or, for a `spawn` or a `first`, a new subject that is known to have the components it was made or found
// with.
Subject *subject_of_value(Knowledge *knowledge, const Expr *expr);

// These add to `found`.
void find_claim(Knowledge *knowledge, ClaimKind kind, Subject *subject, const Record *component);
void find_choice(Knowledge *knowledge, Subject *subject, RecordList choices);
void find_filter(Knowledge *knowledge, Subject *subject, const Filter *filter);

void hold(Knowledge *knowledge, Claim *claim);
// Marks the claims in `found` as held, and empties it.
void hold_found(Knowledge *knowledge);
// Holds the filter of a parameter, a fact or a holder, if it has one.
void hold_own_filter(Knowledge *knowledge, const Local *local);
// Drops the newest claims, until `held` has this count.
void forget_since(Knowledge *knowledge, int count);

// The subject may be NULL, of which nothing is known.
bool is_known_to_have(const Subject *subject, const Record *component);
bool is_known_to_pass(const Subject *subject, const Term *term);

#endif
