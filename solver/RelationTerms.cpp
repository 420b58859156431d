//===- RelationTerms.cpp - Converting between terms and relations ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// isl's functions accept null and pass it on, so a failure is noticed once, at
// the end of each conversion.
//
//===----------------------------------------------------------------------===//

#include "solver/Relations.h"

#include "llvm/ADT/STLExtras.h"

#include <isl/aff.h>
#include <isl/constraint.h>
#include <isl/id.h>
#include <isl/local_space.h>
#include <isl/map.h>
#include <isl/set.h>
#include <isl/space.h>
#include <isl/val.h>

using namespace bufx;
using llvm::ArrayRef;
using llvm::SmallVector;

/// The wrapping and the range of a wide parameter are left to Z3, since isl
/// slows down on such numbers.
static constexpr Integer largestSpan = Integer(1) << 30;

class Polyhedra::Encoder {
public:
  Encoder(Polyhedra &owner, ArrayRef<Term> counters)
      : owner(owner), counters(counters) {}
  Encoder(const Encoder &) = delete;
  ~Encoder() {
    for (auto [term, number] : numbers)
      isl_pw_aff_free(number);
  }

  isl_set *getUniverse() {
    return isl_set_universe(
        isl_space_set_alloc(owner.context, 0, counters.size()));
  }
  isl_pw_aff *encode(Term term);
  isl_pw_aff *encode(Integer value) {
    return isl_pw_aff_val_on_domain(getUniverse(), getValue(value));
  }
  isl_set *encodeCondition(Term term);

private:
  isl_val *getValue(Integer value) {
    if (value == long(value))
      return isl_val_int_from_si(owner.context, long(value));
    return isl_val_read_from_str(owner.context, toString(value).c_str());
  }
  bool isParameter(Term term);
  isl_pw_aff *build(Term term);
  isl_pw_aff *buildParameter(Term term);

  Polyhedra &owner;
  ArrayRef<Term> counters;
  llvm::SmallDenseMap<Term, isl_pw_aff *, 16> numbers;
};

bool Polyhedra::Encoder::isParameter(Term term) {
  if (owner.terms.getDependence(term) != Dependence::Fixed)
    return false;
  return !isAffineOperation(term) || (term->kind == TermNode::Remainder &&
                                      term->operands[1]->value > largestSpan);
}

isl_pw_aff *Polyhedra::Encoder::encode(Term term) {
  if (!numbers.contains(term)) {
    isl_pw_aff *number = build(term);
    numbers[term] = number;
  }
  return isl_pw_aff_copy(numbers[term]);
}

isl_pw_aff *Polyhedra::Encoder::buildParameter(Term term) {
  isl_pw_aff *parameter = isl_pw_aff_param_on_domain_id(
      getUniverse(),
      isl_id_alloc(owner.context, ("p" + std::to_string(term->id)).c_str(),
                   const_cast<TermNode *>(term)));
  auto [low, high] = term->range;
  if (!low || !high || *high - *low > largestSpan)
    return parameter;
  isl_set *above = isl_pw_aff_ge_set(isl_pw_aff_copy(parameter), encode(*low));
  isl_set *below = isl_pw_aff_le_set(isl_pw_aff_copy(parameter), encode(*high));
  return isl_pw_aff_intersect_domain(parameter,
                                     isl_set_intersect(above, below));
}

isl_pw_aff *Polyhedra::Encoder::build(Term term) {
  if (term->isConstant())
    return encode(term->value);
  if (const Term *counter = llvm::find(counters, term);
      counter != counters.end())
    return isl_pw_aff_var_on_domain(
        isl_local_space_from_space(
            isl_space_set_alloc(owner.context, 0, counters.size())),
        isl_dim_set, counter - counters.begin());
  if (isParameter(term))
    return buildParameter(term);
  if (!isAffineOperation(term))
    return nullptr;

  ArrayRef<Term> x = term->operands;
  if (term->kind == TermNode::Quotient)
    return isl_pw_aff_floor(
        isl_pw_aff_scale_down_val(encode(x[0]), getValue(x[1]->value)));
  if (term->kind == TermNode::Remainder)
    return isl_pw_aff_mod_val(encode(x[0]), getValue(x[1]->value));
  if (term->kind == TermNode::Sum) {
    isl_pw_aff *sum = encode(term->value);
    for (auto [operand, count] : llvm::zip(x, term->coefficients))
      sum = isl_pw_aff_add(
          sum, isl_pw_aff_scale_val(encode(operand), getValue(count)));
    return sum;
  }
  if (getConnective(term) == Connective::Minimum)
    return isl_pw_aff_min(encode(x[0]), encode(x[1]));
  if (getConnective(term) == Connective::Select)
    return isl_pw_aff_coalesce(
        isl_pw_aff_cond(isl_set_indicator_function(encodeCondition(x[0])),
                        encode(x[1]), encode(x[2])));
  return isl_set_indicator_function(encodeCondition(term));
}

isl_set *Polyhedra::Encoder::encodeCondition(Term term) {
  switch (getConnective(term)) {
  case Connective::NonPositive:
    return isl_pw_aff_nonneg_set(isl_pw_aff_neg(encode(term->operands[0])));
  case Connective::Zero:
    return isl_pw_aff_zero_set(encode(term->operands[0]));
  case Connective::And: {
    isl_set *all = getUniverse();
    for (Term conjunct : getConjuncts(term))
      all = isl_set_intersect(all, encodeCondition(conjunct));
    return isl_set_coalesce(all);
  }
  default:
    return isl_set_coalesce(isl_pw_aff_pos_set(encode(term)));
  }
}

Relation Polyhedra::getSet(ArrayRef<Term> counters, Term condition) {
  Encoder encoder(*this, counters);
  isl_set *set = encoder.encodeCondition(condition);
  for (Term counter : counters) {
    if (auto low = counter->range.low)
      set = isl_set_intersect(set, isl_pw_aff_ge_set(encoder.encode(counter),
                                                     encoder.encode(*low)));
    if (auto high = counter->range.high)
      set = isl_set_intersect(set, isl_pw_aff_le_set(encoder.encode(counter),
                                                     encoder.encode(*high)));
  }
  return {*this, isl_map_from_domain(
                     isl_set_remove_redundancies(isl_set_coalesce(set)))};
}

Relation Polyhedra::getFunction(ArrayRef<Term> counters,
                                ArrayRef<Term> results) {
  Encoder encoder(*this, counters);
  isl_map *map = isl_map_from_domain(encoder.getUniverse());
  for (Term result : results)
    map = isl_map_flat_range_product(
        map, isl_map_from_pw_aff(encoder.encode(result)));
  return {*this, map};
}

/// Owns an isl object until the end of a full expression or a scope.
template <typename T>
static auto own(T *object, T *(*release)(T *)) {
  return std::unique_ptr<T, T *(*)(T *)>(object, release);
}

class Polyhedra::Decoder {
public:
  Decoder(Polyhedra &owner, ArrayRef<Term> counters)
      : terms(owner.terms), counters(counters) {}

  /// Each of these takes its argument. An expression is rounded down.
  Term decode(isl_aff *expression);
  Term decode(isl_set *set);

  bool succeeded = true;

private:
  Integer decode(isl_val *value);
  Term decode(isl_basic_set *set);
  int checkSize(isl_size size) {
    succeeded &= size >= 0;
    return size;
  }

  Expressions &terms;
  ArrayRef<Term> counters;
};

Integer Polyhedra::Decoder::decode(isl_val *value) {
  auto owned = own(value, isl_val_free);
  uint64_t chunks[2] = {};
  isl_size count = isl_val_n_abs_num_chunks(value, sizeof(uint64_t));
  succeeded &= count >= 0 && count <= 2 &&
               isl_val_get_abs_num_chunks(value, sizeof(uint64_t), chunks) ==
                   isl_stat_ok &&
               chunks[1] >> 32 == 0;
  Integer magnitude = Integer(uint32_t(chunks[1])) << 64 | chunks[0];
  return isl_val_is_neg(value) == isl_bool_true ? -magnitude : magnitude;
}

Term Polyhedra::Decoder::decode(isl_aff *expression) {
  auto owned = own(expression, isl_aff_free);
  auto denominator = own(isl_aff_get_denominator_val(expression), isl_val_free);
  auto scale = [&](isl_val *value) {
    return terms.constant(
        decode(isl_val_mul(value, isl_val_copy(denominator.get()))));
  };
  auto space = own(isl_aff_get_space(expression), isl_space_free);
  auto getVariable = [&](isl_dim_type type, int place) {
    if (type == isl_dim_in)
      return counters[place];
    if (type == isl_dim_div)
      return decode(isl_aff_get_div(expression, place));
    auto id = own(isl_space_get_dim_id(space.get(), type, place), isl_id_free);
    succeeded &= id != nullptr;
    return id ? static_cast<Term>(isl_id_get_user(id.get()))
              : terms.flag(false);
  };
  Term sum = scale(isl_aff_get_constant_val(expression));
  for (isl_dim_type type : {isl_dim_param, isl_dim_in, isl_dim_div}) {
    for (int i = 0, e = checkSize(isl_aff_dim(expression, type)); i < e; ++i) {
      Term count = scale(isl_aff_get_coefficient_val(expression, type, i));
      if (count->value != 0)
        sum = terms.add(sum, terms.multiply(count, getVariable(type, i)));
    }
  }
  return terms.quotient(sum, terms.constant(decode(denominator.release())));
}

Term Polyhedra::Decoder::decode(isl_basic_set *set) {
  auto owned = own(set, isl_basic_set_free);
  auto list =
      own(isl_basic_set_get_constraint_list(set), isl_constraint_list_free);
  Term all = terms.flag(true), zero = terms.constant(0);
  for (int i = 0, e = checkSize(isl_constraint_list_size(list.get())); i < e;
       ++i) {
    auto constraint =
        own(isl_constraint_list_get_at(list.get(), i), isl_constraint_free);
    Term value = decode(isl_constraint_get_aff(constraint.get()));
    all = terms.both(all, isl_constraint_is_equality(constraint.get())
                              ? terms.equal(value, zero)
                              : terms.lessEqual(zero, value));
  }
  return all;
}

Term Polyhedra::Decoder::decode(isl_set *set) {
  auto owned = own(isl_set_compute_divs(isl_set_coalesce(set)), isl_set_free);
  auto list =
      own(isl_set_get_basic_set_list(owned.get()), isl_basic_set_list_free);
  Term any = terms.flag(false);
  for (int i = 0, e = checkSize(isl_basic_set_list_size(list.get())); i < e;
       ++i)
    any = terms.either(any, decode(isl_basic_set_list_get_at(list.get(), i)));
  return any;
}

Term Polyhedra::getCondition(const Relation &relation) {
  Decoder decoder(*this, {});
  Term condition =
      decoder.decode(isl_set_from_params(isl_map_params(relation.copy())));
  finish(decoder.succeeded);
  return condition;
}

SmallVector<Piece, 2> Polyhedra::getPieces(const Relation &function,
                                           ArrayRef<Term> counters) {
  struct Collector {
    Decoder decoder;
    SmallVector<Piece, 2> pieces;
  } collector{{*this, counters}, {}};
  auto collect = [](isl_set *where, isl_multi_aff *results, void *user) {
    auto &[decoder, pieces] = *static_cast<Collector *>(user);
    auto owned = own(results, isl_multi_aff_free);
    pieces.push_back({decoder.decode(where), {}});
    for (int i = 0, e = isl_multi_aff_size(results); i < e; ++i)
      pieces.back().results.push_back(
          decoder.decode(isl_multi_aff_get_at(results, i)));
    return isl_stat_ok;
  };
  auto whole =
      own(isl_pw_multi_aff_from_map(function.copy()), isl_pw_multi_aff_free);
  finish(isl_pw_multi_aff_foreach_piece(whole.get(), collect, &collector) ==
             isl_stat_ok &&
         collector.decoder.succeeded);
  return collector.pieces;
}
