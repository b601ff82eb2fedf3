/* Bitsets are plain arrays of words. Bits past the last one in use are always zero. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uint64_t Word;
enum { WORD_BITS = 64 };

static inline int bitset_words(int bits) {
    return (bits + WORD_BITS - 1) / WORD_BITS;
}

static inline bool bitset_has(const Word *set, int bit) {
    return (set[(unsigned)bit / WORD_BITS] >> ((unsigned)bit % WORD_BITS)) & 1;
}

static inline void bitset_add(Word *set, int bit) {
    set[(unsigned)bit / WORD_BITS] |= (Word)1 << ((unsigned)bit % WORD_BITS);
}

static inline void bitset_remove(Word *set, int bit) {
    set[(unsigned)bit / WORD_BITS] &= ~((Word)1 << ((unsigned)bit % WORD_BITS));
}

static inline void bitset_put(Word *set, int bit, bool value) {
    if (value)
        bitset_add(set, bit);
    else
        bitset_remove(set, bit);
}

/* The first member at or after `from`, or -1. */
static inline int bitset_next(const Word *set, int words, int from) {
    int word = from / WORD_BITS;
    if (word >= words)
        return -1;
    Word rest = set[word] & (~(Word)0 << (from % WORD_BITS));
    while (!rest && ++word < words)
        rest = set[word];
    return rest ? word * WORD_BITS + __builtin_ctzll(rest) : -1;
}

/* Empty and never NULL; release with g_free. */
Word *bitset_new(int bits);

int bitset_count(const Word *set, int words);
int bitset_count_common(const Word *a, const Word *b, int words);
bool bitset_is_subset(const Word *part, const Word *whole, int words);
void bitset_unite(Word *into, const Word *other, int words);
void bitset_intersect(Word *into, const Word *other, int words);
void bitset_subtract(Word *from, const Word *other, int words);

/* Rows of equally long bitsets in one block. Adding a row may move the others. */
typedef struct {
    Word *bits;
    int rows;
    int columns;
    int words; /* per row */
    int capacity;
} BitMatrix;

BitMatrix bitmatrix_new(int rows, int columns);
BitMatrix bitmatrix_transpose(const BitMatrix *matrix);
/* Appends a copy of the first `columns` bits of `row`, or an empty row for NULL, and returns it. */
Word *bitmatrix_add_row(BitMatrix *matrix, const Word *row);
void bitmatrix_clear(BitMatrix *matrix);

static inline Word *bitmatrix_row(const BitMatrix *matrix, int row) {
    return matrix->bits + (size_t)row * (size_t)matrix->words;
}
