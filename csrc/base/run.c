#include "base/run.h"

#include <string.h>

// The header of an allocation. Its size keeps what follows aligned for any of farm's types.
typedef struct FarmBlock {
  struct FarmBlock *previous, *next;
  uint64_t size;
} Block;

static Block *block_of(void *items) {
  return (Block *)items - 1;
}

static void link_block(FarmRun *run, Block *block) {
  *(block->previous ? &block->previous->next : &run->blocks) = block;
  if (block->next) block->next->previous = block;
}

static size_t room(const FarmRun *run) {
  return run->memory_limit - run->bytes;
}

bool farm_reserve(FarmRun *run, size_t count, size_t size) {
  // Small factors cannot overflow, which spares the usual case a division.
  bool fits = (count | size) < 0xFFFF ? count * size <= room(run) : count <= room(run) / size;
  if (!fits) return farm_fail(run, FARM_MEMORY_LIMIT);
  run->bytes += count * size;
  return true;
}

static void *resize(FarmRun *run, void *items, size_t count, size_t size) {
  Block *old = items ? block_of(items) : NULL;
  size_t old_size = old ? (size_t)old->size : 0;
  size_t before = run->bytes;
  run->bytes -= old_size;
  Block *block = NULL;
  if (farm_reserve(run, 1, sizeof(Block)) && farm_reserve(run, count, size)) {
    block = run->allocate(run->allocator_data, old, old_size, sizeof(Block) + count * size);
    if (!block) farm_fail(run, FARM_OUT_OF_MEMORY);
  }
  if (!block) {
    run->bytes = before;
    return NULL;
  }
  if (!old) *block = (Block){.next = run->blocks};
  block->size = sizeof(Block) + count * size;
  link_block(run, block);
  return block + 1;
}

void *farm_alloc(FarmRun *run, size_t count, size_t size) {
  return resize(run, NULL, count, size);
}

void *farm_alloc_zeroed(FarmRun *run, size_t count, size_t size) {
  void *items = farm_alloc(run, count, size);
  return items && farm_zero(run, items, count * size) ? items : NULL;
}

void *farm_grow(FarmRun *run, void *items, size_t *capacity, size_t needed, size_t size) {
  if (items && needed <= *capacity) return items;
  // Grow by half, but near the limit take only half of what is left.
  size_t extra = farm_min(farm_max(*capacity / 2, 8), room(run) / size / 2);
  size_t count = farm_max(needed, *capacity + extra);
  items = resize(run, items, count, size);
  if (items) *capacity = count;
  return items;
}

void farm_free(FarmRun *run, void *items) {
  if (!items) return;
  Block *block = block_of(items);
  FARM_ASSERT(block->size <= run->bytes);
  *(block->previous ? &block->previous->next : &run->blocks) = block->next;
  if (block->next) block->next->previous = block->previous;
  run->bytes -= (size_t)block->size;
  run->allocate(run->allocator_data, block, (size_t)block->size, 0);
}

void farm_run_close(FarmRun *run) {
  while (run->blocks) farm_free(run, run->blocks + 1);
}

bool farm_fill(FarmRun *run, void *memory, int byte, size_t size) {
  const size_t slice = 1 << 18;
  for (size_t done = 0; done < size; done += slice) {
    size_t part = farm_min(slice, size - done);
    memset((char *)memory + done, byte, part);
    if (!farm_tick(run, part / 8)) return false;
  }
  return true;
}

bool farm_poll(FarmRun *run) {
  if (run->status != FARM_OK) return false;
  double now = farm_clock();
  if (run->polled_at == 0) run->started = now;
  run->polled_at = run->ticks;
  run->overdue = now - run->started >= run->time_limit;
  if (run->overdue && !run->has_answer) return farm_fail(run, FARM_TIME_LIMIT);
  return run->watch(run, now - run->started) || farm_fail(run, FARM_CANCELLED);
}

FarmOutcome farm_attempt(FarmRun *run, FarmOutcome (*search)(void *data), void *data) {
  if (run->status != FARM_OK) return FARM_STOPPED;
  FarmOutcome outcome = search(data);
  if (run->status != FARM_MEMORY_LIMIT) return run->status == FARM_OK ? outcome : FARM_STOPPED;
  run->status = FARM_OK;
  return FARM_GAVE_UP;
}
