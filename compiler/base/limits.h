// The language's limits. They bound the compiler's stack, time and memory, and the stack that generated code needs.
// Those that apply at run time are in the runtime's header.
#ifndef TENET_BASE_LIMITS_H
#define TENET_BASE_LIMITS_H

enum {
    MAX_SOURCE_BYTES = 64 * 1024 * 1024,
    MAX_NESTING = 200,       // of blocks, expressions and imports: every pass recurses this deep
    MAX_CHAIN_LINKS = 10000, // of `a + b + ...` or `else if`, which are lists and cost no stack
    MAX_LIMITS_OF_A_RULE = 16,
    MAX_RULES = 1000000,           // in a program
    MAX_OFFERS = 256,              // of one `top`
    MAX_COMPONENTS = 4096,         // so that a component's number and a filter's flags share 16 bits
    MAX_FIELDS = 16384,            // or parameters, in one declaration
    MAX_PATTERN_BYTES = 64 * 1024, // of a line or a translation
    MAX_PATTERN_NESTING = 32,      // of its choices
    MAX_LANGUAGES = 1000,          // in a program
    MAX_VALUE_BYTES = 1 << 20,     // of one component, event, struct or array
    MAX_LOCAL_BYTES = 64 * 1024    // of the variables and parameters of one body, which live on the C stack
};

// These refuse no valid program. They keep a badly broken one quick to reject.
enum {
    MAX_ERRORS = 100000,             // then the compilation stops
    MAX_WARNINGS_OF_A_CODE = 100000, // further ones are dropped
    LARGE_SOURCE_BYTES = 4 << 20     // once a larger file is read, the first `limit` error stops the compilation
};

#endif
