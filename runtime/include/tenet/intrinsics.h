/* The runtime's functions that a program's code calls, apart from those of the built-ins. Each is
 * `tn_symbol(w, operands...)`, and is described in choosing.h, generated.h, ledgers.h, lines.h, links.h, random.h,
 * storage.h or testing.h. The compiler and the reader of packs both go by this table: define INTRINSIC(ID, symbol,
 * result, operands), and include it. Not for hosts.
 *
 * The result is a kind of type, or VOID. `operands` has a letter for each:
 *
 *     values      b bool   i i32   I i64   u u32   U u64   f f32   d f64   s string   e entity   t a text
 *     numbers of  C a component   E an event   Y a type   R a ruleset   X a ruleset with an explainer   F a filter
 *                 S a shape   T a timed field   M a system   P a pick   r a rule of that ruleset, or 0   p a pick with
 * a `per` N a relation   m a timed field of that   D a tn_side addresses   v of a value of that component, event,
 * relation, type or query   l of a list of rules that ends in 0 x of a line   c of a cursor over links   K of a choice
 * h of an array of choices, and k its length w as v, but it may be changed   o of the ruleset's result, if it has one
 * n of an i32 A of a tn_crowd, or none   a of that crowd's source, if it has one */

/* Faults and limits */
INTRINSIC(FAULT, fault, VOID, "tt")
INTRINSIC(CHECK_INDEX, check_index, BOOL, "Iit")
INTRINSIC(CHECK_UNSIGNED_INDEX, check_unsigned_index, BOOL, "Uit")
INTRINSIC(OUT_OF_MEMORY, out_of_memory, BOOL, "")
INTRINSIC(HALTED, halted, BOOL, "")
INTRINSIC(NEST, nest, BOOL, "t")
INTRINSIC(UNNEST, unnest, VOID, "")
INTRINSIC(GUARD_BEGIN, guard_begin, U32, "")
INTRINSIC(GUARD_END, guard_end, BOOL, "u")

/* Entities */
INTRINSIC(COUNT, count, I32, "Fi")
INTRINSIC(FIRST, first, ENTITY, "F")
INTRINSIC(LOOP_BEGIN, loop_begin, VOID, "")
INTRINSIC(LOOP_END, loop_end, VOID, "")
INTRINSIC(MAKE, make, ENTITY, "S")
INTRINSIC(MAKE_LOOSE, make_loose, BOOL, "eC")
INTRINSIC(ANNOUNCE, announce, VOID, "e")
INTRINSIC(ADD, add, VOID, "eCv")
INTRINSIC(REMOVE, remove, VOID, "eC")
INTRINSIC(NOTICE, notice, VOID, "eC")

/* Time, events and systems */
INTRINSIC(EXPIRE_AFTER, expire_after, VOID, "eTd")
INTRINSIC(CANCEL_EXPIRIES, cancel_expiries, VOID, "eTi")
INTRINSIC(REMAINING, remaining, F64, "eT")
INTRINSIC(POST, post, VOID, "Eev")
INTRINSIC(POST_AFTER, post_after, VOID, "Eevd")
INTRINSIC(UNPOST, unpost, VOID, "Ee")
INTRINSIC(SYSTEM_IS_ON, system_is_on, BOOL, "M")
INTRINSIC(SYSTEM_ENABLE, system_enable, VOID, "Mb")

/* Rules and random numbers */
INTRINSIC(RULE_ENABLE, rule_enable, VOID, "Rrb")
INTRINSIC(RULE_RESET, rule_reset, VOID, "Rr")
INTRINSIC(RULE_IS_ENABLED, rule_is_enabled, BOOL, "Rr")
INTRINSIC(RULE_TIMES, rule_times, I32, "Rr")
INTRINSIC(RULE_SINCE, rule_since, F64, "Rr")
INTRINSIC(PICK, pick, U32, "P")
INTRINSIC(PICK_PER, pick_per, U32, "pUUU")
INTRINSIC(CHANCE, chance, BOOL, "d")
INTRINSIC(ROLL, roll, BOOL, "UUUd")
INTRINSIC(RANDOM_SIGNED, random_signed, I64, "II")
INTRINSIC(RANDOM_UNSIGNED, random_unsigned, U64, "UU")
INTRINSIC(RANDOM_F32, random_f32, F32, "ff")
INTRINSIC(RANDOM_F64, random_f64, F64, "dd")

/* Contests */
INTRINSIC(CHOOSE, choose, I32, "RwAao")
INTRINSIC(SCORE_BEST, score_best, I32, "RwAan")
INTRINSIC(TOP, top, I32, "RwAahk")
INTRINSIC(RUN_CHOICE, run_choice, I32, "RvKo")

/* Printing */
INTRINSIC(WRITE, write, VOID, "t")
INTRINSIC(WRITE_STRING, write_string, VOID, "s")
INTRINSIC(WRITE_QUOTED, write_quoted, VOID, "s")
INTRINSIC(WRITE_SIGNED, write_signed, VOID, "I")
INTRINSIC(WRITE_UNSIGNED, write_unsigned, VOID, "U")
INTRINSIC(WRITE_F32, write_f32, VOID, "f")
INTRINSIC(WRITE_F64, write_f64, VOID, "d")
INTRINSIC(WRITE_ENTITY, write_entity, VOID, "e")
INTRINSIC(WRITE_VALUE, write_value, VOID, "Yv")
INTRINSIC(WRITE_LINE, write_line, VOID, "x")
INTRINSIC(PRINT_LINE, print_line, VOID, "")

/* Links. These are neighbours, from the first to the last. */
INTRINSIC(IS_LINKED, is_linked, BOOL, "Nee")
INTRINSIC(MAKE_LINK, make_link, BOOL, "Nee")
INTRINSIC(SET_LINK, set_link, VOID, "Neev")
INTRINSIC(UNLINK, unlink, VOID, "Nee")
INTRINSIC(COUNT_LINKS, count_links, I32, "NDe")
INTRINSIC(FIRST_LINK, first_link, ENTITY, "NDe")
INTRINSIC(NEXT_LINK, next_link, ENTITY, "NDec")
INTRINSIC(LINK_EXPIRE_AFTER, link_expire_after, VOID, "Nmeed")
INTRINSIC(LINK_CANCEL_EXPIRY, link_cancel_expiry, VOID, "Nmee")
INTRINSIC(LINK_REMAINING, link_remaining, F64, "Nmee")

/* Lines */
INTRINSIC(FLOAT_BITS, float_bits, U64, "d")

/* Tests */
INTRINSIC(TEST_TEXT, test_text, STRING, "xs")
INTRINSIC(TEST_GOES_ON, test_goes_on, BOOL, "")
INTRINSIC(TEST_STEP, test_step, VOID, "dt")
INTRINSIC(TEST_FAIL, test_fail, VOID, "tt")
INTRINSIC(TEST_PICKS, test_picks, BOOL, "XwAaltt")
INTRINSIC(TEST_EXPLAIN, test_explain, VOID, "XwAa")

#undef INTRINSIC
