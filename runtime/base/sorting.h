// Lists that are in order: adding to a short one, searching, and comparing for qsort and bsearch.
#ifndef SKT_BASE_SORTING_H
#define SKT_BASE_SORTING_H

#include <stddef.h>
#include <stdint.h>

// Puts an item into a list of the `most` whose float `key` is least, after any that tie with it.
#define SKT_RANK(items, count, most, key, item)                                                    \
    do {                                                                                           \
        uint32_t rank_ = (count);                                                                  \
        (count) += (count) < (most);                                                               \
        rank_ -= rank_ == (most) && (item).key < (items)[rank_ - 1].key;                           \
        for (; rank_ > 0 && (item).key < (items)[rank_ - 1].key; rank_--) {                        \
            (items)[rank_] = (items)[rank_ - 1];                                                   \
        }                                                                                          \
        if (rank_ < (most)) {                                                                      \
            (items)[rank_] = (item);                                                               \
        }                                                                                          \
    } while (0)

// Moves `index` on, but not past `end`, to the first place where `is_before` is false. That is an
// expression in `index` which, once false, stays so.
#define SKT_BISECT(index, end, is_before)                                                          \
    do {                                                                                           \
        uint32_t low_ = (index);                                                                   \
        for (uint32_t high_ = (end); low_ < high_;) {                                              \
            (index) = low_ + (high_ - low_) / 2;                                                   \
            if (is_before) {                                                                       \
                low_ = (index) + 1;                                                                \
            } else {                                                                               \
                high_ = (index);                                                                   \
            }                                                                                      \
        }                                                                                          \
        (index) = low_;                                                                            \
    } while (0)

// For comparing by several keys: the sign of the first difference that is not zero.
static inline int skt_first_sign(const double *differences, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (differences[i] != 0) {
            return differences[i] > 0 ? 1 : -1;
        }
    }
    return 0;
}

// For numbers, and for structures that begin with one.
static inline int skt_compare_u32(const void *a, const void *b) {
    uint32_t first = *(const uint32_t *)a;
    uint32_t second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

#endif
