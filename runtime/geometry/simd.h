// Four floats at a time, on SSE2, NEON or plain C.
//
// Only correctly rounded operations are offered, and min and max are defined by a comparison, so
// all three give the same bits. A `skt_m4` holds four truth values; its "lanes" are those as bits.
#ifndef SKT_GEOMETRY_SIMD_H
#define SKT_GEOMETRY_SIMD_H

#include <math.h>
#include <stdint.h>

enum {
    SKT_LANES = 4
};

#ifdef __GNUC__
#define SKT_INLINE static inline __attribute__((always_inline))
#else
#define SKT_INLINE static inline
#endif

// Each back end is a table, which reads best with a line to an operation.
// clang-format off
#if !defined(SKT_NO_SIMD) && (defined(__SSE2__) || defined(_M_X64))

#include <emmintrin.h>

typedef __m128 skt_f4;
typedef __m128 skt_m4;

SKT_INLINE skt_f4 f4_all(float value) { return _mm_set1_ps(value); }
SKT_INLINE skt_f4 f4_load(const float *from) { return _mm_loadu_ps(from); }
SKT_INLINE void f4_store(float *to, skt_f4 a) { _mm_storeu_ps(to, a); }
SKT_INLINE skt_f4 f4_add(skt_f4 a, skt_f4 b) { return _mm_add_ps(a, b); }
SKT_INLINE skt_f4 f4_sub(skt_f4 a, skt_f4 b) { return _mm_sub_ps(a, b); }
SKT_INLINE skt_f4 f4_mul(skt_f4 a, skt_f4 b) { return _mm_mul_ps(a, b); }
SKT_INLINE skt_f4 f4_div(skt_f4 a, skt_f4 b) { return _mm_div_ps(a, b); }
SKT_INLINE skt_f4 f4_sqrt(skt_f4 a) { return _mm_sqrt_ps(a); }
SKT_INLINE skt_f4 f4_min(skt_f4 a, skt_f4 b) { return _mm_min_ps(a, b); }
SKT_INLINE skt_f4 f4_max(skt_f4 a, skt_f4 b) { return _mm_max_ps(a, b); }
SKT_INLINE skt_m4 f4_less(skt_f4 a, skt_f4 b) { return _mm_cmplt_ps(a, b); }
SKT_INLINE skt_m4 f4_at_most(skt_f4 a, skt_f4 b) { return _mm_cmple_ps(a, b); }
SKT_INLINE skt_m4 m4_and(skt_m4 a, skt_m4 b) { return _mm_and_ps(a, b); }
SKT_INLINE skt_m4 m4_or(skt_m4 a, skt_m4 b) { return _mm_or_ps(a, b); }
SKT_INLINE unsigned m4_lanes(skt_m4 a) { return (unsigned)_mm_movemask_ps(a); }

SKT_INLINE skt_f4 f4_select(skt_m4 test, skt_f4 yes, skt_f4 no) {
    return _mm_or_ps(_mm_and_ps(test, yes), _mm_andnot_ps(test, no));
}

SKT_INLINE void f4_store_truncated(int32_t *to, skt_f4 a) {
    _mm_storeu_si128((__m128i *)to, _mm_cvttps_epi32(a));
}

// `test`, in the lanes where `sets` and `set` have a bit in common.
SKT_INLINE skt_m4 m4_and_shares(skt_m4 test, const uint32_t *sets, uint32_t set) {
    __m128i shared = _mm_and_si128(_mm_loadu_si128((const __m128i *)sets), _mm_set1_epi32((int)set));
    return _mm_andnot_ps(_mm_castsi128_ps(_mm_cmpeq_epi32(shared, _mm_setzero_si128())), test);
}

#elif !defined(SKT_NO_SIMD) && (defined(__aarch64__) || defined(_M_ARM64))

#include <arm_neon.h>

typedef float32x4_t skt_f4;
typedef uint32x4_t skt_m4;

SKT_INLINE skt_f4 f4_all(float value) { return vdupq_n_f32(value); }
SKT_INLINE skt_f4 f4_load(const float *from) { return vld1q_f32(from); }
SKT_INLINE void f4_store(float *to, skt_f4 a) { vst1q_f32(to, a); }
SKT_INLINE skt_f4 f4_add(skt_f4 a, skt_f4 b) { return vaddq_f32(a, b); }
SKT_INLINE skt_f4 f4_sub(skt_f4 a, skt_f4 b) { return vsubq_f32(a, b); }
SKT_INLINE skt_f4 f4_mul(skt_f4 a, skt_f4 b) { return vmulq_f32(a, b); }
SKT_INLINE skt_f4 f4_div(skt_f4 a, skt_f4 b) { return vdivq_f32(a, b); }
SKT_INLINE skt_f4 f4_sqrt(skt_f4 a) { return vsqrtq_f32(a); }
SKT_INLINE skt_f4 f4_min(skt_f4 a, skt_f4 b) { return vbslq_f32(vcltq_f32(a, b), a, b); }
SKT_INLINE skt_f4 f4_max(skt_f4 a, skt_f4 b) { return vbslq_f32(vcgtq_f32(a, b), a, b); }
SKT_INLINE skt_m4 f4_less(skt_f4 a, skt_f4 b) { return vcltq_f32(a, b); }
SKT_INLINE skt_m4 f4_at_most(skt_f4 a, skt_f4 b) { return vcleq_f32(a, b); }
SKT_INLINE skt_m4 m4_and(skt_m4 a, skt_m4 b) { return vandq_u32(a, b); }
SKT_INLINE skt_m4 m4_or(skt_m4 a, skt_m4 b) { return vorrq_u32(a, b); }
SKT_INLINE skt_f4 f4_select(skt_m4 test, skt_f4 yes, skt_f4 no) { return vbslq_f32(test, yes, no); }
SKT_INLINE void f4_store_truncated(int32_t *to, skt_f4 a) { vst1q_s32(to, vcvtq_s32_f32(a)); }

SKT_INLINE unsigned m4_lanes(skt_m4 a) {
    const uint32_t bits[SKT_LANES] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(a, vld1q_u32(bits)));
}

SKT_INLINE skt_m4 m4_and_shares(skt_m4 test, const uint32_t *sets, uint32_t set) {
    return vandq_u32(test, vtstq_u32(vld1q_u32(sets), vdupq_n_u32(set)));
}

#else

typedef struct skt_f4 { float at[SKT_LANES]; } skt_f4;
typedef unsigned skt_m4;

#define SKT_EACH(statement) for (int i = 0; i < SKT_LANES; i++) { statement; }
#define SKT_F4(value) skt_f4 result; SKT_EACH(result.at[i] = (value)) return result
#define SKT_M4(truth) skt_m4 result = 0; SKT_EACH(result |= (unsigned)(truth) << i) return result

SKT_INLINE skt_f4 f4_all(float value) { SKT_F4(value); }
SKT_INLINE skt_f4 f4_load(const float *from) { SKT_F4(from[i]); }
SKT_INLINE void f4_store(float *to, skt_f4 a) { SKT_EACH(to[i] = a.at[i]) }
SKT_INLINE skt_f4 f4_add(skt_f4 a, skt_f4 b) { SKT_F4(a.at[i] + b.at[i]); }
SKT_INLINE skt_f4 f4_sub(skt_f4 a, skt_f4 b) { SKT_F4(a.at[i] - b.at[i]); }
SKT_INLINE skt_f4 f4_mul(skt_f4 a, skt_f4 b) { SKT_F4(a.at[i] * b.at[i]); }
SKT_INLINE skt_f4 f4_div(skt_f4 a, skt_f4 b) { SKT_F4(a.at[i] / b.at[i]); }
SKT_INLINE skt_f4 f4_sqrt(skt_f4 a) { SKT_F4(sqrtf(a.at[i])); }
SKT_INLINE skt_f4 f4_min(skt_f4 a, skt_f4 b) { SKT_F4(a.at[i] < b.at[i] ? a.at[i] : b.at[i]); }
SKT_INLINE skt_f4 f4_max(skt_f4 a, skt_f4 b) { SKT_F4(a.at[i] > b.at[i] ? a.at[i] : b.at[i]); }
SKT_INLINE skt_m4 f4_less(skt_f4 a, skt_f4 b) { SKT_M4(a.at[i] < b.at[i]); }
SKT_INLINE skt_m4 f4_at_most(skt_f4 a, skt_f4 b) { SKT_M4(a.at[i] <= b.at[i]); }
SKT_INLINE skt_m4 m4_and(skt_m4 a, skt_m4 b) { return a & b; }
SKT_INLINE skt_m4 m4_or(skt_m4 a, skt_m4 b) { return a | b; }
SKT_INLINE unsigned m4_lanes(skt_m4 a) { return a; }
SKT_INLINE void f4_store_truncated(int32_t *to, skt_f4 a) { SKT_EACH(to[i] = (int32_t)a.at[i]) }

SKT_INLINE skt_f4 f4_select(skt_m4 test, skt_f4 yes, skt_f4 no) {
    SKT_F4((test >> i) & 1 ? yes.at[i] : no.at[i]);
}

SKT_INLINE skt_m4 m4_and_shares(skt_m4 test, const uint32_t *sets, uint32_t set) {
    SKT_M4(((test >> i) & 1) && (sets[i] & set));
}

#endif
// clang-format on

// Removes the lowest lane from a set that is not empty, and gives it.
SKT_INLINE unsigned skt_take_lane(unsigned *lanes) {
#ifdef __GNUC__
    unsigned lane = (unsigned)__builtin_ctz(*lanes);
#else
    unsigned lane = 0;
    while (!((*lanes >> lane) & 1)) {
        lane++;
    }
#endif
    *lanes &= *lanes - 1;
    return lane;
}

#endif
