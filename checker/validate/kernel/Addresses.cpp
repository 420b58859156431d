//===- Addresses.cpp - Where the addresses of buffers go ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "checker/validate/kernel/Addresses.h"

#include "mlir/Interfaces/CallInterfaces.h"

using namespace bufx;
using namespace bufx::validate;
using namespace mlir;

bool validate::mayGiveAwayAddress(Statement &kernel, Universe &universe) {
  const TermFunction *address = &universe.getAddress();
  // The handles of the buffers that hold addresses, and what is loaded there.
  DenseSet<Term> carriers;
  DenseMap<Term, bool> known;
  auto carries = [&](auto &self, Term term) -> bool {
    if (term->function == address || carriers.contains(term))
      return true;
    if (auto found = known.find(term); found != known.end())
      return found->second;
    universe.budget.spend();
    bool isFlag =
        term->range.low >= 0 && term->range.high && term->range.high <= 1;
    bool result = !isFlag && llvm::any_of(term->operands, [&](Term operand) {
      return self(self, operand);
    });
    return known[term] = result;
  };
  auto leadsToAddress = [&](Term term) { return carries(carries, term); };

  bool isGivenAway = false;
  auto visit = [&](Statement &statement) {
    bool getsAddress = llvm::any_of(statement.operands, leadsToAddress);
    if (statement.kind == Statement::Load &&
        leadsToAddress(statement.cell.buffer))
      carriers.insert(statement.results[0]);
    if (statement.kind == Statement::Store && getsAddress) {
      const Buffer *buffer = universe.findBuffer(statement.cell.buffer);
      isGivenAway |= !buffer || buffer->isShared();
      carriers.insert(statement.cell.buffer);
    }
    // A callee that is not inlined may take addresses of its own.
    isGivenAway |= (statement.isPinned() && getsAddress) ||
                   (statement.kind == Statement::Opaque &&
                    isa<CallOpInterface>(statement.op));
  };
  for (size_t numKnown = SIZE_MAX;
       !isGivenAway && numKnown != carriers.size();) {
    numKnown = carriers.size();
    known.clear();
    kernel.walk(visit);
  }
  return isGivenAway;
}
