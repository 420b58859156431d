//===- Relations.h - Relations between integer tuples ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A thin layer over isl. Every operation is exact unless it says otherwise,
// and one that takes too long throws `BudgetExceeded`.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_SOLVER_RELATIONS_H
#define BUFX_SOLVER_RELATIONS_H

#include "solver/Budget.h"
#include "solver/Expressions.h"

struct isl_ctx;
struct isl_map;

namespace bufx {

class Polyhedra;

/// Pairs of tuples, which may depend on parameters. A set of tuples is a
/// relation from them to the empty tuple.
class Relation {
public:
  Relation() = default;
  Relation(const Relation &other);
  Relation(Relation &&other) noexcept { swap(other); }
  Relation &operator=(Relation other) {
    swap(other);
    return *this;
  }
  ~Relation();

  explicit operator bool() const { return map != nullptr; }
  unsigned getNumInputs() const;
  unsigned getNumOutputs() const;

  bool isEmpty() const;
  bool isSubsetOf(const Relation &other) const;
  /// Whether no input has two outputs.
  bool isFunction() const;

  /// Either side may be null, which stands for the empty relation.
  Relation operator|(const Relation &other) const;
  Relation operator&(const Relation &other) const;
  Relation operator-(const Relation &other) const;
  /// This relation, and then `next`.
  Relation then(const Relation &next) const;
  Relation invert() const;
  Relation getDomain() const;
  Relation getRange() const { return invert().getDomain(); }
  Relation restrictDomain(const Relation &set) const;
  Relation restrictRange(const Relation &set) const;
  /// The set of inputs followed by their outputs.
  Relation flatten() const;
  /// Applies this to the first places of a tuple, and `other` to the rest.
  Relation beside(const Relation &other) const;
  /// Gives each input its outputs here followed by those in `other`.
  Relation appendOutputs(const Relation &other) const;
  /// Adds unconstrained inputs at the end, up to `count`.
  Relation padInputs(unsigned count) const;
  /// The pairs that agree in their first `count` places.
  Relation agreeOn(unsigned count) const;
  /// The pairs whose input is less than their output in this place.
  Relation increaseAt(unsigned place) const;

  /// A superset: all pairs that satisfy the equations that these do.
  Relation getAffineHull() const;
  /// A superset of the transitive closure, which is often equal to it.
  Relation getClosure() const;
  /// For each input, the lexicographically first or last output.
  Relation getFirst() const;
  Relation getLast() const;

private:
  friend class Polyhedra;
  Relation(Polyhedra &owner, isl_map *map);
  isl_map *copy() const;
  Relation derive(isl_map *result) const { return {*owner, result}; }
  void swap(Relation &other) {
    std::swap(owner, other.owner);
    std::swap(map, other.map);
  }

  Polyhedra *owner = nullptr;
  isl_map *map = nullptr;
};

/// A statement's access, for flow analysis.
struct OrderedAccess {
  /// From iterations to cells.
  Relation cells;
  /// The loops around it, outermost first, by any numbers that identify them.
  llvm::ArrayRef<unsigned> loops;
  /// Its place in the program's text.
  unsigned order;
};

/// Where a read's values come from.
struct LastWrites {
  /// For each write, from the read's iterations to its own; null if none.
  llvm::SmallVector<Relation> writes;
  /// From the iterations that find no write to their cells.
  Relation unwritten;
};

/// One piece of a function: its results where `condition` holds.
struct Piece {
  Term condition;
  llvm::SmallVector<Term, 4> results;
};

/// Owns relations, and converts between them and terms. Terms must be affine in
/// `counters`; each fixed part that is not affine becomes a parameter.
class Polyhedra {
public:
  Polyhedra(Expressions &terms, Budget &budget);
  Polyhedra(const Polyhedra &) = delete;
  ~Polyhedra();

  /// The counters' values, within their ranges, for which `condition` holds.
  Relation getSet(llvm::ArrayRef<Term> counters, Term condition);
  Relation getFunction(llvm::ArrayRef<Term> counters,
                       llvm::ArrayRef<Term> results);
  Relation getIdentity(unsigned size);

  LastWrites findLastWrites(const OrderedAccess &read,
                            llvm::ArrayRef<OrderedAccess> writes);

  /// The condition on the parameters under which `relation` has a pair.
  Term getCondition(const Relation &relation);
  /// A single-valued relation as terms over `counters`.
  llvm::SmallVector<Piece, 2> getPieces(const Relation &function,
                                        llvm::ArrayRef<Term> counters);

private:
  friend class Relation;
  class Encoder;
  class Decoder;

  /// Accounts for one operation, and throws unless it succeeded.
  void finish(bool succeeded);

  Expressions &terms;
  Budget &budget;
  isl_ctx *context;
};

} // namespace bufx

#endif // BUFX_SOLVER_RELATIONS_H
