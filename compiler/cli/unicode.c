#include "cli/unicode.h"

#include "base/arena.h"

// The common blocks only. The C library's wcwidth is exact, but depends on the locale and is absent from Windows.
int character_width(uint32_t code_point) {
    static const struct {
        uint32_t first, last;
        int width;
    } blocks[] = {
        {0x0300, 0x036F, 0},   // combining accents
        {0x1100, 0x115F, 2},   // Hangul Jamo
        {0x1AB0, 0x1AFF, 0},   // more combining accents
        {0x1DC0, 0x1DFF, 0},   //
        {0x200B, 0x200F, 0},   // zero-width spaces and joiners
        {0x20D0, 0x20FF, 0},   // combining marks for symbols
        {0x2E80, 0xA4CF, 2},   // Chinese and Japanese
        {0xAC00, 0xD7A3, 2},   // Hangul
        {0xF900, 0xFAFF, 2},   // compatibility ideographs
        {0xFE00, 0xFE0F, 0},   // variation selectors
        {0xFE30, 0xFE6F, 2},   // compatibility forms
        {0xFF01, 0xFF60, 2},   // full-width forms
        {0x1F300, 0x1FAFF, 2}, // emoji
        {0x20000, 0x3FFFD, 2}, // rarer ideographs
    };
    for (int i = 0; i < COUNT_OF(blocks) && code_point >= blocks[i].first; i++)
        if (code_point <= blocks[i].last) return blocks[i].width;
    return 1;
}
