// The instruction sets that the VAE's kernels are built for. Include it before Highway.
#pragma once

// SSSE3 and AVX3_DL add nothing for floats, and SVE's vectors cannot be kept in arrays.
#define HWY_DISABLED_TARGETS \
  (HWY_SSSE3 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
