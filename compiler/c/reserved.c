// The words that C and C++ keep for themselves. docs/c-api.md publishes this list, and a host that writes
// `query.concept_` relies on it, so any change to it needs an upgrade step in the changelog.
#include <string.h>

#include "c/names.h"

// Each word has a space on both sides.
static const char reserved_words[] =
    // Keywords of C, to C23, and of C++, to C++23
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char16_t char32_t char8_t class "
    "co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue decltype "
    "default delete do double dynamic_cast else enum explicit export extern false float for friend goto if inline int "
    "long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public register "
    "reinterpret_cast requires restrict return short signed sizeof static static_assert static_cast struct switch "
    "template this thread_local throw true try typedef typeid typename typeof typeof_unqual union unsigned using "
    "virtual void volatile wchar_t while xor xor_eq "
    // Macros of the standard headers, and of compilers outside their strict modes
    " assert complex errno fpclassify imaginary isfinite isgreater isgreaterequal isinf isless islessequal "
    "islessgreater isnan isnormal isunordered math_errhandling noreturn offsetof setjmp signbit stderr stdin stdout "
    "va_arg va_copy va_end va_start i386 linux unix BUFSIZ CHAR_BIT CLOCKS_PER_SEC DECIMAL_DIG EDOM EILSEQ EOF ERANGE "
    "EXIT_FAILURE EXIT_SUCCESS HUGE_VAL HUGE_VALF HUGE_VALL I INFINITY L_tmpnam MATH_ERREXCEPT MATH_ERRNO MAXFLOAT "
    "M_1_PI M_2_PI M_2_SQRTPI M_E M_LN10 M_LN2 M_LOG10E M_LOG2E M_PI M_PI_2 M_PI_4 M_SQRT1_2 M_SQRT2 NAN NDEBUG NULL "
    "SEEK_CUR SEEK_END SEEK_SET SIGABRT SIGFPE SIGILL SIGINT SIGSEGV SIGTERM SIG_DFL SIG_ERR SIG_IGN WEOF WIN32 WIN64 "
    "FP_FAST_FMA FP_FAST_FMAF FP_FAST_FMAL FP_ILOGB0 FP_ILOGBNAN FP_INFINITE FP_NAN FP_NORMAL FP_SUBNORMAL FP_ZERO "
    "DBL_EPSILON FLT_EPSILON LDBL_EPSILON DBL_DIG FLT_DIG LDBL_DIG FLT_RADIX FLT_ROUNDS FLT_EVAL_METHOD "
    // Further macros of <math.h>, <stdint.h>, <stdlib.h> and <string.h>, on macOS or in the Windows SDK
    " DOMAIN FP_QNAN FP_SNAN FP_SUPERNORMAL HUGE OVERFLOW PLOSS RSIZE_MAX SING TLOSS UNDERFLOW X_TLOSS bcopy bzero "
    "environ matherr memccpy memcpy memmove memset stpcpy stpncpy strcat strcpy strlcat strlcpy strncat strncpy "
    "sys_errlist sys_nerr wcswcs "
    // The rest of the Windows SDK's <errno.h>, which its <string.h> includes
    " E2BIG EACCES EADDRINUSE EADDRNOTAVAIL EAFNOSUPPORT EAGAIN EALREADY EBADF EBADMSG EBUSY ECANCELED ECHILD "
    "ECONNABORTED ECONNREFUSED ECONNRESET EDEADLK EDEADLOCK EDESTADDRREQ EEXIST EFAULT EFBIG EHOSTUNREACH EIDRM "
    "EINPROGRESS EINTR EINVAL EIO EISCONN EISDIR ELOOP EMFILE EMLINK EMSGSIZE ENAMETOOLONG ENETDOWN ENETRESET "
    "ENETUNREACH ENFILE ENOBUFS ENODATA ENODEV ENOENT ENOEXEC ENOLCK ENOLINK ENOMEM ENOMSG ENOPROTOOPT ENOSPC ENOSR "
    "ENOSTR ENOSYS ENOTCONN ENOTDIR ENOTEMPTY ENOTRECOVERABLE ENOTSOCK ENOTSUP ENOTTY ENXIO EOPNOTSUPP EOTHER "
    "EOVERFLOW EOWNERDEAD EPERM EPIPE EPROTO EPROTONOSUPPORT EPROTOTYPE EROFS ESPIPE ESRCH ETIME ETIMEDOUT ETXTBSY "
    "EWOULDBLOCK EXDEV STRUNCATE "
    // Types that generated code names
    " int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t intptr_t uintptr_t intmax_t uintmax_t "
    "ptrdiff_t size_t float_t double_t int_fast8_t int_fast16_t int_fast32_t int_fast64_t uint_fast8_t uint_fast16_t "
    "uint_fast32_t uint_fast64_t int_least8_t int_least16_t int_least32_t int_least64_t uint_least8_t "
    "uint_least16_t uint_least32_t uint_least64_t max_align_t ";

// Each of these, followed by one of `limit_suffixes`, is a macro.
static const char limit_stems[] =
    " CHAR SCHAR UCHAR SHRT USHRT INT UINT LONG ULONG LLONG ULLONG FLT DBL LDBL SIZE PTRDIFF WCHAR WINT SIG_ATOMIC "
    "RAND FILENAME FOPEN TMP MB_CUR MB_LEN "
    "INT8 INT16 INT32 INT64 UINT8 UINT16 UINT32 UINT64 INTPTR UINTPTR INTMAX UINTMAX "
    "INT_LEAST8 INT_LEAST16 INT_LEAST32 INT_LEAST64 UINT_LEAST8 UINT_LEAST16 UINT_LEAST32 UINT_LEAST64 "
    "INT_FAST8 INT_FAST16 INT_FAST32 INT_FAST64 UINT_FAST8 UINT_FAST16 UINT_FAST32 UINT_FAST64 ";
static const char limit_suffixes[] = " _MIN _MAX _WIDTH _C ";

static bool lists(const char *words, const char *word, size_t length) {
    char wanted[32] = " ";
    if (length + 3 > sizeof wanted) return false;
    memcpy(wanted + 1, word, length);
    wanted[length + 1] = ' ';
    return strstr(words, wanted);
}

bool is_reserved_in_c(const char *name) {
    if (name[0] == '_' && (name[1] == '_' || (name[1] >= 'A' && name[1] <= 'Z'))) return true;
    if (lists(reserved_words, name, strlen(name))) return true;
    const char *suffix = strrchr(name, '_');
    return suffix && lists(limit_suffixes, suffix, strlen(suffix)) && lists(limit_stems, name, (size_t)(suffix - name));
}
