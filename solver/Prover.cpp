//===- Prover.cpp - Deciding expressions with Z3 --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "solver/Prover.h"

#include "solver/Z3Session.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace bufx;
using llvm::formatv;

static constexpr unsigned resourceLimit = 2'000'000;
/// Z3 heeds no limit while it parses, which is slow for deep terms.
static constexpr unsigned maxBindings = 4'000;

namespace {
/// The SMT-LIB text of a condition. Names count up from zero, so questions of
/// the same form have the same text.
class Script {
public:
  explicit Script(Term condition) {
    std::string root = spellCondition(condition);
    text = formatv("{0}(assert {1}{2}{3})\n", declarations, bindings, root,
                   std::string(numBindings, ')'));
    text += ranges;
  }

  bool isTooLarge() const { return numBindings > maxBindings; }

  std::string text;
  llvm::SmallVector<std::pair<Term, std::string>> inputs;

private:
  std::string spell(Term term);
  std::string spellCondition(Term term);
  std::string spellOperation(Term term);
  std::string declare(Term unknown);
  std::string spellCall(Term term);

  std::string declarations, bindings, ranges;
  unsigned numBindings = 0;
  llvm::DenseMap<Term, std::string> names;
  llvm::DenseMap<std::pair<const TermFunction *, unsigned>, unsigned> functions;
};
} // namespace

static std::string spellNumber(Integer value) {
  return value < 0 ? "(- " + toString(-value) + ")" : toString(value);
}

static bool isBoolean(Term term) {
  return getConnective(term) <= Connective::And;
}

std::string Script::declare(Term unknown) {
  std::string name = "x" + std::to_string(names.size());
  declarations += "(declare-const " + name + " Int)\n";
  if (auto low = unknown->range.low)
    ranges += formatv("(assert (<= {0} {1}))\n", spellNumber(*low), name);
  if (auto high = unknown->range.high)
    ranges += formatv("(assert (<= {0} {1}))\n", name, spellNumber(*high));
  if (unknown->symbol->role == Role::Input)
    inputs.emplace_back(unknown, name);
  return name;
}

std::string Script::spellCall(Term term) {
  auto [entry, isNew] = functions.try_emplace(
      {term->function, term->operands.size()}, functions.size());
  std::string name = "f" + std::to_string(entry->second), call = name, domain;
  for (Term operand : term->operands) {
    call += " " + spell(operand);
    domain += domain.empty() ? "Int" : " Int";
  }
  if (isNew)
    declarations += formatv("(declare-fun {0} ({1}) Int)\n", name, domain);
  if (!term->operands.empty())
    call = "(" + call + ")";
  // Clamping keeps the call in its range without an axiom.
  auto [low, high] = term->range;
  if (!low || !high)
    return call;
  return formatv("(ite (<= {1} {0} {2}) {0} {1})", call, spellNumber(*low),
                 spellNumber(*high));
}

std::string Script::spellOperation(Term term) {
  // Operands are spelled one by one, so that names do not depend on the order
  // in which a compiler evaluates arguments.
  Connective connective = getConnective(term);
  if (term->kind == TermNode::Call && connective == Connective::None)
    return spellCall(term);
  llvm::SmallVector<std::string, 3> x;
  for (Term operand : term->operands)
    x.push_back(connective == Connective::And ||
                        (connective == Connective::Select && x.empty())
                    ? spellCondition(operand)
                    : spell(operand));
  switch (connective) {
  case Connective::NonPositive:
    return formatv("(<= {0} 0)", x[0]);
  case Connective::Zero:
    return formatv("(= {0} 0)", x[0]);
  case Connective::And:
    return formatv("(and {0} {1})", x[0], x[1]);
  case Connective::Minimum:
    return formatv("(ite (<= {0} {1}) {0} {1})", x[0], x[1]);
  case Connective::Select:
    return formatv("(ite {0} {1} {2})", x[0], x[1], x[2]);
  case Connective::None:
    break;
  }
  if (term->kind != TermNode::Sum)
    return formatv("({0} {1} {2})",
                   term->kind == TermNode::Product    ? "*"
                   : term->kind == TermNode::Quotient ? "div"
                                                      : "mod",
                   x[0], x[1]);
  std::string sum = "(+ " + spellNumber(term->value);
  for (auto [operand, count] : llvm::zip(x, term->coefficients))
    sum += formatv(" (* {0} {1})", spellNumber(count), operand);
  return sum + ")";
}

std::string Script::spell(Term term) {
  if (term->isConstant())
    return spellNumber(term->value);
  if (!names.contains(term)) {
    std::string name;
    if (term->kind == TermNode::Unknown) {
      name = declare(term);
    } else {
      std::string operation = spellOperation(term);
      name = "t" + std::to_string(numBindings++);
      bindings += "\n  (let ((" + name + " " + operation + ")) ";
    }
    names[term] = name;
  }
  return isBoolean(term) ? "(ite " + names[term] + " 1 0)" : names[term];
}

std::string Script::spellCondition(Term term) {
  if (term->kind == TermNode::Sum && term->value == 1 &&
      term->operands.size() == 1 && term->coefficients[0] == -1 &&
      isBoolean(term->operands[0]))
    return "(not " + spellCondition(term->operands[0]) + ")";
  std::string number = spell(term);
  return isBoolean(term) ? names[term] : "(distinct " + number + " 0)";
}

class Prover::Session : Z3Session {
public:
  explicit Session(Budget &budget) : Z3Session(budget, resourceLimit) {}

  z3::expr parse(const Script &script) {
    return z3::mk_and(context.parse_string(script.text.c_str()));
  }
  z3::expr getUnknown(const std::string &name) {
    return context.int_const(name.c_str());
  }
  Answer check(const z3::expr &question);
  /// The value in the last model, or the largest if it is larger.
  int64_t evaluate(const z3::expr &unknown) {
    int64_t value;
    bool fits = getValue(unknown).is_numeral_i64(value);
    return fits && value != INT64_MIN ? value : INT64_MAX;
  }
  void shrink(z3::expr &question, const z3::expr &unknown);
};

Prover::Answer Prover::Session::check(const z3::expr &question) {
  switch (Z3Session::check(question)) {
  case z3::sat:
    return Possible;
  case z3::unsat:
    return Impossible;
  case z3::unknown:
    return Undecided;
  }
  llvm_unreachable("unknown answer from Z3");
}

/// Adds to a satisfiable question the tightest bound on the unknown.
void Prover::Session::shrink(z3::expr &question, const z3::expr &unknown) {
  auto within = [&](int64_t bound) {
    return unknown <= context.int_val(bound) &&
           unknown >= context.int_val(-bound);
  };
  int64_t low = 0, high = std::abs(evaluate(unknown));
  while (low < high) {
    // Small answers are the likely ones, so probe upwards before halving.
    auto probe =
        int64_t(std::min<Integer>(Integer(low) * 4, low + (high - low) / 2));
    if (check(question && within(probe)) == Possible)
      high = std::abs(evaluate(unknown));
    else
      low = probe + 1;
  }
  question = question && within(high);
  if (evaluate(unknown) >= 0 || check(question && unknown >= 0) == Possible)
    question = question && unknown >= 0;
}

Prover::Prover(Budget &budget, QuestionLog log)
    : budget(budget), log(std::move(log)) {}
Prover::~Prover() = default;

Prover::Session &Prover::getSession() {
  if (!session)
    session = std::make_unique<Session>(budget);
  return *session;
}

Prover::Answer Prover::check(Term condition, llvm::StringRef purpose) {
  if (condition->isConstant())
    return isTrue(condition) ? Possible : Impossible;
  Script script(condition);
  budget.spend(script.text.size());
  if (script.isTooLarge())
    return Undecided;
  if (auto known = answers.find(script.text); known != answers.end())
    return known->second;
  Answer answer = getSession().check(getSession().parse(script));
  static constexpr const char *statuses[] = {"unsat", "sat", "unknown"};
  if (log)
    log(purpose,
        formatv("(set-logic UFNIA)\n(set-info :status {0})\n{1}(check-sat)\n",
                statuses[answer], script.text)
            .str());
  return answers[script.text] = answer;
}

std::optional<Model> Prover::findSmallest(Term condition) {
  if (condition->isConstant())
    return isTrue(condition) ? std::optional(Model()) : std::nullopt;
  Script script(condition);
  budget.spend(script.text.size());
  if (script.isTooLarge())
    return std::nullopt;
  Session &z3 = getSession();
  z3::expr question = z3.parse(script);
  if (z3.check(question) != Possible)
    return std::nullopt;
  llvm::sort(script.inputs, [](const auto &a, const auto &b) {
    return a.first->symbol->tag < b.first->symbol->tag;
  });
  for (auto &[unknown, name] : script.inputs)
    z3.shrink(question, z3.getUnknown(name));
  Model model;
  for (auto &[unknown, name] : script.inputs)
    model[unknown] = z3.evaluate(z3.getUnknown(name));
  return model;
}
