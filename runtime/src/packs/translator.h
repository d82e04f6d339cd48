/* Checks a routine's tree, and turns it into instructions in the same pass.
 *
 * Room in the frame is taken as from a stack, and is given back only between statements. So whatever an operand refers
 * to was set by code that ran before, and still has the operand's type. */
#ifndef TENET_TRANSLATOR_H
#define TENET_TRANSLATOR_H

#include "reader.h"

typedef enum tn_form {
    TN_KNOWN,   /* a scalar: `bits` */
    TN_IN_SLOT, /* a scalar */
    TN_IN_PLACE /* at the address in `slot`, plus `offset` */
} tn_form;

/* What an expression gives. After a failure, and for no value, its type is void. */
typedef struct tn_operand {
    const tn_layout *type;
    uint64_t bits;
    uint32_t slot, offset;
    tn_form form;
    bool is_writable, is_write_only;
    bool is_fresh; /* nothing else refers to it */
} tn_operand;

/* Jumps that wait for their target: 1 + the latest one's place, whose `a` leads on in the same way; or 0. */
typedef uint32_t tn_jumps;

typedef struct tn_loop {
    tn_jumps breaks, continues;
    uint32_t depth;
} tn_loop;

typedef struct tn_translator {
    tn_reader *r;
    const tn_routine *routine;
    TN_ARRAY(tn_instruction) code;
    TN_ARRAY(tn_operand) variables;
    TN_ARRAY(tn_operand) arguments; /* of the calls that are being read */
    uint32_t top, frame_size;
    uint32_t depth;    /* of the tree */
    uint32_t producer; /* 1 + the place of the last instruction, if it gives a slot a value and no jump leads past it */
    tn_loop *loop;
} tn_translator;

/* ---- instructions.c ---- */

/* These stand around each node. The first gives false after a failure. */
bool tn_descend(tn_translator *t);
static inline void tn_ascend(tn_translator *t) { t->depth--; }

tn_operand tn_no_operand(const tn_translator *t);
tn_operand tn_known(const tn_layout *type, uint64_t bits);
/* Gives the offset of some room in the frame. */
uint32_t tn_take_room(tn_translator *t, uint32_t size, uint32_t alignment);
tn_operand tn_new_place(tn_translator *t, const tn_layout *type);
/* What lies at the address in a slot, or at a constant one. */
tn_operand tn_place_at(const tn_layout *type, uint32_t slot);
tn_operand tn_constant_place(tn_translator *t, const tn_layout *type, const void *value);
tn_operand tn_default_of(tn_translator *t, const tn_layout *type);

/* The instruction may be changed until the next is added. */
tn_instruction *tn_emit(tn_translator *t, tn_opcode opcode, uint32_t a, uint32_t b, uint32_t c);
/* One that gives a new slot a value. */
tn_operand tn_produce(tn_translator *t, const tn_layout *type, tn_instruction instruction);
#define TN_INSTRUCTION(opcode, x, y, b, c) ((tn_instruction){(uint8_t)(opcode), (uint8_t)(x), (uint8_t)(y), 0, b, c})

/* Jumps if the truth of the instruction's test is `truth`. */
void tn_jump(tn_translator *t, tn_jumps *jumps, tn_opcode opcode, bool truth, uint32_t b, uint32_t c);
/* Has them lead to the next instruction, and gives its place. */
uint32_t tn_land(tn_translator *t, tn_jumps jumps);

/* Gives a slot that has the scalar. */
uint32_t tn_in_slot(tn_translator *t, tn_operand value);
void tn_move(tn_translator *t, uint32_t slot, tn_operand value);
/* The address of a place, as a scalar. */
tn_operand tn_address_of(tn_translator *t, tn_operand place);
void tn_assign(tn_translator *t, tn_operand to, tn_operand value);

/* ---- translate_values.c ---- */

/* A tn_expression_tag; or for a service, TN_EXPRESSION_TAG_COUNT plus that. */
uint32_t tn_read_tag(tn_translator *t);
tn_operand tn_translate_tagged(tn_translator *t, uint32_t tag);
/* One that may be only for writing. */
tn_operand tn_translate_target(tn_translator *t);
tn_operand tn_translate_value(tn_translator *t);
tn_operand tn_translate_typed(tn_translator *t, const tn_layout *type);

/* ---- translate_tests.c ---- */

bool tn_is_test(uint32_t tag);
void tn_translate_tagged_test(tn_translator *t, uint32_t tag, bool truth, tn_jumps *jumps);
/* Jumps if the next expression's truth is `truth`. */
void tn_translate_test(tn_translator *t, bool truth, tn_jumps *jumps);
void tn_compare(tn_translator *t, tn_comparison comparison, tn_operand left, tn_operand right, bool truth,
                tn_jumps *jumps);

/* ---- translate_calls.c ---- */

tn_operand tn_translate_call(tn_translator *t);
tn_operand tn_translate_host_call(tn_translator *t);
tn_operand tn_translate_service(tn_translator *t, tn_service service);

/* ---- translate_statements.c ---- */

void tn_add_variable(tn_translator *t, tn_operand variable);
/* All of a routine's statements. */
void tn_translate_body(tn_translator *t);

#endif
