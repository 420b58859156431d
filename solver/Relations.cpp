//===- Relations.cpp - Relations between integer tuples -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "solver/Relations.h"

#include "llvm/ADT/STLExtras.h"

#include <isl/flow.h>
#include <isl/map.h>
#include <isl/options.h>
#include <isl/set.h>
#include <isl/space.h>

using namespace bufx;
using llvm::ArrayRef;

/// isl's own count of work for one operation, and what one costs in steps.
static constexpr unsigned long operationLimit = 3'000'000;
static constexpr unsigned stepsPerOperation = 500;

Polyhedra::Polyhedra(Expressions &terms, Budget &budget)
    : terms(terms), budget(budget), context(isl_ctx_alloc()) {
  isl_options_set_on_error(context, ISL_ON_ERROR_CONTINUE);
  isl_ctx_set_max_operations(context, operationLimit);
}

Polyhedra::~Polyhedra() { isl_ctx_free(context); }

void Polyhedra::finish(bool succeeded) {
  succeeded &= isl_ctx_last_error(context) == isl_error_none;
  isl_ctx_reset_error(context);
  isl_ctx_reset_operations(context);
  if (!succeeded)
    throw BudgetExceeded{/*timedOut=*/false};
  budget.spend(stepsPerOperation);
}

// Delegating makes the destructor run if `finish` throws.
Relation::Relation(Polyhedra &polyhedra, isl_map *result) : Relation() {
  owner = &polyhedra;
  map = result;
  owner->finish(map != nullptr);
}

Relation::Relation(const Relation &other)
    : owner(other.owner), map(other.copy()) {}
Relation::~Relation() { isl_map_free(map); }
isl_map *Relation::copy() const { return isl_map_copy(map); }

unsigned Relation::getNumInputs() const { return isl_map_dim(map, isl_dim_in); }
unsigned Relation::getNumOutputs() const {
  return isl_map_dim(map, isl_dim_out);
}

bool Relation::isEmpty() const {
  if (!map)
    return true;
  isl_bool answer = isl_map_is_empty(map);
  owner->finish(answer != isl_bool_error);
  return answer == isl_bool_true;
}

bool Relation::isSubsetOf(const Relation &other) const {
  if (!map || !other)
    return isEmpty();
  isl_bool answer = isl_map_is_subset(map, other.map);
  owner->finish(answer != isl_bool_error);
  return answer == isl_bool_true;
}

bool Relation::isFunction() const {
  isl_bool answer = isl_map_is_single_valued(map);
  owner->finish(answer != isl_bool_error);
  return answer == isl_bool_true;
}

Relation Relation::operator|(const Relation &other) const {
  if (!map || !other)
    return map ? *this : other;
  return derive(isl_map_coalesce(isl_map_union(copy(), other.copy())));
}

Relation Relation::operator&(const Relation &other) const {
  return derive(isl_map_intersect(copy(), other.copy()));
}

Relation Relation::operator-(const Relation &other) const {
  return other ? derive(isl_map_subtract(copy(), other.copy())) : *this;
}

Relation Relation::then(const Relation &next) const {
  return derive(isl_map_apply_range(copy(), next.copy()));
}

Relation Relation::invert() const { return derive(isl_map_reverse(copy())); }

Relation Relation::getDomain() const {
  return derive(isl_map_from_domain(isl_map_domain(copy())));
}

Relation Relation::restrictDomain(const Relation &set) const {
  return derive(isl_map_intersect_domain(copy(), isl_map_domain(set.copy())));
}

Relation Relation::restrictRange(const Relation &set) const {
  return derive(isl_map_intersect_range(copy(), isl_map_domain(set.copy())));
}

Relation Relation::flatten() const {
  return derive(isl_map_from_domain(isl_set_flatten(isl_map_wrap(copy()))));
}

Relation Relation::beside(const Relation &other) const {
  return derive(isl_map_flat_product(copy(), other.copy()));
}

Relation Relation::appendOutputs(const Relation &other) const {
  return derive(isl_map_flat_range_product(copy(), other.copy()));
}

Relation Relation::padInputs(unsigned count) const {
  if (count == getNumInputs())
    return *this;
  return derive(isl_map_add_dims(copy(), isl_dim_in, count - getNumInputs()));
}

Relation Relation::agreeOn(unsigned count) const {
  isl_map *result = copy();
  for (unsigned place = 0; place < count; ++place)
    result = isl_map_equate(result, isl_dim_in, place, isl_dim_out, place);
  return derive(result);
}

Relation Relation::increaseAt(unsigned place) const {
  return derive(
      isl_map_order_lt(copy(), isl_dim_in, place, isl_dim_out, place));
}

Relation Relation::getAffineHull() const {
  return derive(isl_map_from_basic_map(
      isl_basic_map_remove_divs(isl_map_affine_hull(copy()))));
}

Relation Relation::getClosure() const {
  isl_bool isExact;
  return derive(isl_map_coalesce(isl_map_transitive_closure(copy(), &isExact)));
}

Relation Relation::getFirst() const { return derive(isl_map_lexmin(copy())); }
Relation Relation::getLast() const { return derive(isl_map_lexmax(copy())); }

Relation Polyhedra::getIdentity(unsigned size) {
  return {*this, isl_map_identity(isl_space_alloc(context, 0, size, size))};
}

/// isl's encoding of how two statements are ordered.
static int compareAccesses(void *first, void *second) {
  const auto &a = *static_cast<OrderedAccess *>(first);
  const auto &b = *static_cast<OrderedAccess *>(second);
  auto shared = llvm::mismatch(a.loops, b.loops).first - a.loops.begin();
  return 2 * int(shared) + (a.order < b.order);
}

LastWrites Polyhedra::findLastWrites(const OrderedAccess &read,
                                     ArrayRef<OrderedAccess> writes) {
  LastWrites result;
  result.writes.resize(writes.size());
  if (writes.empty()) {
    result.unwritten = read.cells;
    return result;
  }
  auto erase = [](const OrderedAccess &access) {
    return const_cast<OrderedAccess *>(&access);
  };
  isl_access_info *info = isl_access_info_alloc(
      read.cells.copy(), erase(read), compareAccesses, int(writes.size()));
  for (const OrderedAccess &write : writes)
    info = isl_access_info_add_source(info, write.cells.copy(), /*must=*/1,
                                      erase(write));
  std::unique_ptr<isl_flow, decltype(&isl_flow_free)> flow(
      isl_access_info_compute_flow(info), isl_flow_free);
  finish(flow != nullptr);

  // Nothing may be thrown through isl, so the callback only collects.
  struct Collector {
    const OrderedAccess *first;
    LastWrites &result;
  } collector{writes.data(), result};
  auto collect = [](isl_map *map, int, void *write, void *user) {
    auto &[first, result] = *static_cast<Collector *>(user);
    isl_map *&found =
        result.writes[static_cast<OrderedAccess *>(write) - first].map;
    map = isl_map_reverse(map);
    found = isl_map_coalesce(found ? isl_map_union(found, map) : map);
    return found ? isl_stat_ok : isl_stat_error;
  };
  finish(isl_flow_foreach(flow.get(), collect, &collector) == isl_stat_ok);
  for (Relation &write : result.writes) {
    write.owner = this;
    if (write.isEmpty())
      write = {};
  }
  result.unwritten = {
      *this, isl_map_coalesce(isl_flow_get_no_source(flow.get(), /*must=*/1))};
  return result;
}
