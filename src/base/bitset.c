#include "base/bitset.h"

#include <glib.h>
#include <string.h>

Word *bitset_new(int bits) {
    return g_new0(Word, MAX(bitset_words(bits), 1));
}

int bitset_count(const Word *set, int words) {
    return bitset_count_common(set, set, words);
}

int bitset_count_common(const Word *a, const Word *b, int words) {
    int count = 0;
    for (int i = 0; i < words; i++)
        count += __builtin_popcountll(a[i] & b[i]);
    return count;
}

bool bitset_is_subset(const Word *part, const Word *whole, int words) {
    for (int i = 0; i < words; i++)
        if (part[i] & ~whole[i])
            return false;
    return true;
}

void bitset_unite(Word *into, const Word *other, int words) {
    for (int i = 0; i < words; i++)
        into[i] |= other[i];
}

void bitset_intersect(Word *into, const Word *other, int words) {
    for (int i = 0; i < words; i++)
        into[i] &= other[i];
}

void bitset_subtract(Word *from, const Word *other, int words) {
    for (int i = 0; i < words; i++)
        from[i] &= ~other[i];
}

BitMatrix bitmatrix_new(int rows, int columns) {
    int words = bitset_words(columns);
    Word *bits = g_new0(Word, (size_t)rows * (size_t)words + 1);
    return (BitMatrix){
        .bits = bits, .rows = rows, .columns = columns, .words = words, .capacity = rows};
}

BitMatrix bitmatrix_transpose(const BitMatrix *matrix) {
    BitMatrix turned = bitmatrix_new(matrix->columns, matrix->rows);
    for (int row = 0; row < matrix->rows; row++) {
        const Word *bits = bitmatrix_row(matrix, row);
        for (int word = 0; word < matrix->words; word++)
            for (Word rest = bits[word]; rest; rest &= rest - 1)
                bitset_add(bitmatrix_row(&turned, word * WORD_BITS + __builtin_ctzll(rest)), row);
    }
    return turned;
}

Word *bitmatrix_add_row(BitMatrix *matrix, const Word *row) {
    size_t words = (size_t)matrix->words;
    if (matrix->rows == matrix->capacity) {
        matrix->capacity = 2 * matrix->capacity + 4;
        matrix->bits = g_renew(Word, matrix->bits, (size_t)matrix->capacity * words + 1);
    }
    Word *added = bitmatrix_row(matrix, matrix->rows++);
    if (!row)
        return memset(added, 0, words * sizeof(Word));
    memmove(added, row, words * sizeof(Word));
    if (matrix->columns % WORD_BITS)
        added[words - 1] &= ((Word)1 << (matrix->columns % WORD_BITS)) - 1;
    return added;
}

void bitmatrix_clear(BitMatrix *matrix) {
    g_free(matrix->bits);
    *matrix = (BitMatrix){0};
}
