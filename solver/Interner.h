//===- Interner.h - Numbering triples of small numbers --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Keys that are made at about the same time are close to one another, and this
// table keeps them close in memory. A hash that scatters them, as that of
// `DenseMap` does, misses the cache on nearly every lookup in a large function.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_SOLVER_INTERNER_H
#define BUFX_SOLVER_INTERNER_H

#include <cstdint>
#include <utility>
#include <vector>

namespace bufx {

class Interner {
public:
  struct Key {
    uint32_t first, second, third;
    bool operator==(const Key &) const = default;
  };

  /// Number zero is taken, and has a key of zeros that no lookup finds.
  Interner() : buckets(256) {
    entries.reserve(buckets.size() / 2);
    entries.emplace_back();
  }

  /// New keys are numbered in order.
  uint32_t intern(Key key) {
    uint32_t &head = getBucket(key);
    for (uint32_t number = head; number != 0; number = entries[number].next)
      if (entries[number].key == key)
        return number;
    entries.push_back({key, head});
    head = entries.size() - 1;
    if (2 * entries.size() == buckets.size())
      grow();
    return entries.size() - 1;
  }

  const Key &operator[](uint32_t number) const { return entries[number].key; }
  uint32_t size() const { return entries.size(); }

private:
  struct Entry {
    Key key;
    uint32_t next;
  };

  uint32_t &getBucket(Key key) {
    uint64_t area = (key.first >> 5) * 0x9e3779b97f4a7c15U +
                    (key.second >> 5) * 0xc2b2ae3d27d4eb4fU +
                    (key.third >> 5) * 0x165667b19e3779f9U;
    uint32_t place = (key.first + 5 * key.second + 17 * key.third) % 128;
    return buckets[((area >> 32) + place) & (buckets.size() - 1)];
  }

  void grow() {
    buckets.assign(4 * buckets.size(), 0);
    entries.reserve(buckets.size() / 2);
    for (uint32_t number = 1; number < entries.size(); ++number)
      entries[number].next =
          std::exchange(getBucket(entries[number].key), number);
  }

  std::vector<Entry> entries;
  std::vector<uint32_t> buckets;
};

} // namespace bufx

#endif // BUFX_SOLVER_INTERNER_H
