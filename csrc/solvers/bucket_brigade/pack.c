#include "solvers/bucket_brigade/brigade.h"

#define FARM_KERNELS "solvers/bucket_brigade/pack_kernel.h"
#include "base/kernels.h"

size_t farm_brigade_pack(uint64_t *open, const uint8_t *text, size_t groups) {
  return FARM_KERNEL(pack_farm)(open, text, groups);
}
