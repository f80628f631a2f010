// Comes before each source of Recast and Detour. They sort with ties, which every C library's qsort
// leaves in an order of its own, and that order decides how the floor is cut into polygons.
#ifndef SKT_STABLE_QSORT_HPP
#define SKT_STABLE_QSORT_HPP

#include <stdlib.h>

#include <algorithm>

template <typename Item>
void skt_stable_qsort(Item *items, size_t count, int (*compare)(const void *, const void *)) {
    std::stable_sort(items, items + count,
                     [compare](const Item &a, const Item &b) { return compare(&a, &b) < 0; });
}

#define qsort(items, count, size, compare) skt_stable_qsort(&(items)[0], count, compare)

#endif
