//===- Search.cpp - Finding a repair that is proved -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Each family that a fault is traced to gets a list of candidates, small ones
// first. A trial applies the current candidate of every family to the original
// text, and checks the result. Each family that is blamed again goes on to its
// next, so one proof serves any number of faults, and no wrong guess is kept.
//
//===----------------------------------------------------------------------===//

#include "tools/fix/Search.h"

#include "checker/repair/Patient.h"
#include "tools/fix/Proofs.h"
#include "tools/fix/Rewriter.h"

#include <deque>

using namespace bufx;
using namespace bufx::fix;
using namespace bufx::repair;
using namespace mlir;

/// A guess that a short check leaves undecided is often right, but its proof
/// long, so a few may go on to a whole proof.
static constexpr unsigned maxLongGuesses = 2;
/// Once the steps are spent, frees are placed anew, in this many trials at
/// most.
static constexpr unsigned maxLateTrials = 8;

namespace {
/// A fault, traced back to the original module.
struct Blame {
  unsigned patient;
  Hazard hazard;
  Operation *culprit;
};

class Search {
public:
  Search(Source &source, Text &text, unsigned linesBeforeResult,
         const LifetimeOptions &options);
  std::variant<Solution, Note> run(const LifetimeResult &faults);

private:
  /// What an op of a trial was before, or the patient that wrote it.
  struct Descent {
    Operation *original = nullptr;
    std::optional<unsigned> writer = std::nullopt;
  };
  using Tracer = function_ref<Descent(Operation *)>;

  unsigned admit(Value member);
  void sweep(Operation *scope, bool takesAll);

  std::optional<Blame> blameFree(Operation *op, Hazard hazard, Tracer trace);
  std::optional<Blame> blame(const Incident &incident, Tracer trace);
  bool assess(const LifetimeResult &result, const LifetimeOptions &asked,
              Tracer trace);
  void noteObstacle(const Incident &incident, Tracer trace);
  void settleBlame();
  void treatBlamed();
  bool isWorthProving(Operation *root, Tracer trace);
  std::optional<Solution> runTrial();

  Note refuse(Operation *op, const Twine &reason) const;
  Note giveUp(const Patient &patient) const;
  bool isWorthGuessing(unsigned patient);

  Source &source;
  Text &text;
  unsigned linesBeforeResult;
  const LifetimeOptions &options;
  /// Looks for every fault, so that a guess cannot trade one for another whose
  /// rule is off.
  LifetimeOptions strict;
  bool hasRulesOff = false;
  Proofs proofs;
  Flows flows;
  Essentials essentials;

  std::deque<Patient> patients;
  DenseMap<Value, unsigned> patientOf;
  /// The patients that are treated though no fault was traced to them.
  DenseSet<unsigned> unaccused;
  /// What had been spent when each patient was first blamed.
  DenseMap<unsigned, uint64_t> spentBefore;
  SmallVector<Blame> blames;
  /// The patients whose candidate the last trial was the first to try.
  llvm::SetVector<unsigned> latest;
  /// Set once it is clear that nothing will work.
  std::optional<Note> refusal;
  /// What first kept a trial from being either proved or refuted.
  std::optional<Note> doubt;
  unsigned numLongGuesses = 0, numLateTrials = 0;
};
} // namespace

Search::Search(Source &source, Text &text, unsigned linesBeforeResult,
               const LifetimeOptions &options)
    : source(source), text(text), linesBeforeResult(linesBeforeResult),
      options(options), strict(options), proofs(options.steps),
      flows(source.getRoot()), essentials(flows) {
  for (auto hazard = unsigned(Hazard::Leak);
       hazard <= unsigned(Hazard::InFlight); ++hazard) {
    hasRulesOff |= !options.errors.contains(Hazard(hazard));
    strict.checked.insert(Hazard(hazard));
    strict.errors.insert(Hazard(hazard));
  }
  strict.checked.insert(Hazard::FreesArgument);
}

//===----------------------------------------------------------------------===//
// Patients
//===----------------------------------------------------------------------===//

unsigned Search::admit(Value member) {
  if (auto known = patientOf.find(member); known != patientOf.end())
    return known->second;
  Patient &patient = patients.emplace_back(member, flows, essentials);
  for (Value other : patient.family.members)
    patientOf.try_emplace(other, patients.size() - 1);
  return patients.size() - 1;
}

/// A check shows only the first few faults of a function. This takes up the
/// families whose faults are plain to see, or all that can be placed anew.
void Search::sweep(Operation *scope, bool takesAll) {
  scope->walk([&](Operation *op) {
    for (Value result : op->getResults()) {
      if (!isBuffer(result.getType()))
        continue;
      unsigned number = admit(result);
      Patient &patient = patients[number];
      if (!patient.canPlaceAnew() || (patient.current && !takesAll))
        continue;
      if (patient.family.frees.empty()
              ? options.errors.contains(Hazard::Leak)
              : patient.isPlainlyFaulty() || takesAll) {
        if (!patient.current) {
          patient.culprit = op;
          unaccused.insert(number);
        }
        patient.placeAnew();
        latest.insert(number);
      }
    }
  });
}

//===----------------------------------------------------------------------===//
// Blame
//===----------------------------------------------------------------------===//

/// The patient that an op of a trial frees a buffer for.
std::optional<Blame> Search::blameFree(Operation *op, Hazard hazard,
                                       Tracer trace) {
  auto [original, writer] = trace(op);
  if (writer)
    return Blame{*writer, hazard, nullptr};
  if (!original)
    return std::nullopt;
  for (OpOperand &operand : original->getOpOperands())
    if (isBuffer(operand.get().getType()) &&
        llvm::is_contained({Use::Free, Use::Hide}, flows.getUse(operand).kind))
      return Blame{admit(operand.get()), hazard, original};
  return std::nullopt;
}

std::optional<Blame> Search::blame(const Incident &incident, Tracer trace) {
  if (auto made = dyn_cast_if_present<OpResult>(incident.origin);
      made && incident.hazard == Hazard::Leak) {
    Operation *maker = trace(made.getOwner()).original,
              *loser = trace(incident.op).original;
    if (maker && made.getResultNumber() < maker->getNumResults())
      return Blame{admit(maker->getResult(made.getResultNumber())),
                   incident.hazard, loser ? loser : maker};
  }
  // An earlier free spoils a use. Of two frees, a guess is the likelier fault.
  bool isOfUse = incident.hazard == Hazard::UseAfterFree;
  if (incident.cause && (isOfUse || incident.hazard == Hazard::DoubleFree))
    if (std::optional<Blame> earlier =
            blameFree(incident.cause, incident.hazard, trace);
        earlier && (isOfUse || patients[earlier->patient].isGuessing()))
      return earlier;
  return blameFree(incident.op, incident.hazard, trace);
}

/// Why no change to frees can get past the incident, or else nothing.
static StringRef explainHopeless(const Incident &incident) {
  switch (incident.hazard) {
  case Hazard::UnknownOp:
  case Hazard::LoweredAllocation:
    return "no repair can be proved while it is unknown what this op does";
  case Hazard::InFlight:
    if (incident.isRelease)
      return {};
    [[fallthrough]];
  case Hazard::StackEscape:
  case Hazard::StackGrowth:
  case Hazard::ReturnsBorrowed:
    return incident.witness ? "no change to frees cures the error at this op"
                            : "";
  default:
    return {};
  }
}

void Search::noteObstacle(const Incident &incident, Tracer trace) {
  Operation *op = trace(incident.op).original;
  if (!op || refusal)
    return;
  if (StringRef reason = explainHopeless(incident);
      !reason.empty() &&
      (isObstacle(incident.hazard) || options.errors.contains(incident.hazard)))
    refusal = refuse(op, reason);
  // A free would satisfy the checker, and be wrong if the buffer is only lent.
  if (incident.hazard == Hazard::LentBuffer && latest.empty())
    refusal = refuse(op, "no repair can be proved while it is unknown who is "
                         "to free a result of a function without a body");
  if (!incident.witness && !latest.empty() && !doubt)
    doubt = refuse(op, "the proof of a repair stops at this op");
}

/// Returns whether the result is proved, and otherwise fills `blames`.
bool Search::assess(const LifetimeResult &result, const LifetimeOptions &asked,
                    Tracer trace) {
  bool isProved = true;
  for (const EntryResult &entry : result.entries) {
    isProved &= entry.open.empty() && !entry.limit;
    for (const Incident &incident :
         llvm::concat<const Incident>(entry.confirmed, entry.open)) {
      bool isError = asked.errors.contains(incident.hazard);
      bool isDubiousFree =
          !isError && (incident.hazard == Hazard::FreesArgument ||
                       incident.hazard == Hazard::FreesView);
      if (!isError && !isDubiousFree && !isObstacle(incident.hazard))
        continue;
      noteObstacle(incident, trace);
      std::optional<Blame> blamed = blame(incident, trace);
      bool isTreated = blamed && patients[blamed->patient].current;
      // A repair may keep such a warning, but not bring one.
      if (isDubiousFree && blamed && !isTreated)
        patients[blamed->patient].oldWarnings.insert(incident.hazard);
      if (isDubiousFree &&
          (!blamed ||
           patients[blamed->patient].oldWarnings.contains(incident.hazard)))
        continue;
      isProved = false;
      // A mere suspicion may stem from another family's candidate.
      if (blamed && (isTreated || (incident.witness &&
                                   options.errors.contains(incident.hazard))))
        blames.push_back(*blamed);
    }
  }
  return isProved;
}

/// A guess may free another family's buffer, so a placement is not blamed
/// while a new guess is about. With nobody to blame, what is new takes it.
void Search::settleBlame() {
  auto isGuessing = [&](unsigned number) {
    return patients[number].isGuessing();
  };
  bool hasNewGuess = llvm::any_of(latest, isGuessing);
  llvm::erase_if(blames, [&](const Blame &blame) {
    return hasNewGuess && patients[blame.patient].current &&
           !isGuessing(blame.patient);
  });
  if (!blames.empty())
    return;
  for (unsigned number : latest)
    if (isGuessing(number) || !hasNewGuess)
      blames.push_back({number, patients[number].hazard, nullptr});
}

//===----------------------------------------------------------------------===//
// Trials
//===----------------------------------------------------------------------===//

/// Checks guesses on a small budget, and fills `blames` if they fail.
bool Search::isWorthProving(Operation *root, Tracer trace) {
  LifetimeResult result = proofs.checkBriefly(root, strict);
  if (!isDecided(result, strict.errors) && numLongGuesses++ < maxLongGuesses)
    return true;
  return assess(result, strict, trace);
}

std::optional<Solution> Search::runTrial() {
  proofs.chargeForText(text.getContents().size());
  Rewriter rewriter(text, flows);
  bool hasGuess = false;
  for (auto [number, patient] : llvm::enumerate(patients)) {
    if (!patient.current)
      continue;
    hasGuess |= patient.isGuessing();
    if (failed(rewriter.add(patient.current->repair, number)))
      blames.push_back({unsigned(number), patient.hazard, nullptr});
  }
  std::optional<Patch> patch = rewriter.finish();
  if (!patch || !blames.empty())
    return std::nullopt;

  Solution solution;
  solution.patch = std::move(*patch);
  solution.contents = llvm::MemoryBuffer::getMemBufferCopy(
      applyPatch(solution.patch, text.getContents()),
      source.getMap().locate(source.getRoot()).path);
  FileReport ignored;
  solution.source = Source::parse(*solution.contents, linesBeforeResult,
                                  *source.getRoot()->getContext(), ignored);
  if (!solution.source)
    return std::nullopt;

  Text patched(solution.contents->getBuffer(), linesBeforeResult,
               solution.source->getMap());
  Backtracker backtracker(solution.patch);
  auto trace = [&](Operation *op) -> Descent {
    auto [replacement, offset] = backtracker.trace(patched.getOffset(op));
    if (replacement)
      return {nullptr, replacement->tag};
    return {text.findOp(source.getRoot(), offset)};
  };
  // A short check can miss warnings, so it only ever rules a guess out.
  Operation *root = solution.source->getRoot();
  if (hasGuess && !isWorthProving(root, trace))
    return std::nullopt;
  const LifetimeOptions &asked = hasGuess ? strict : options;
  LifetimeResult result = proofs.prove(root, asked);
  if (const EntryResult *entry = findOverBudget(result); entry && !doubt)
    doubt = refuse(trace(entry->function).original,
                   entry->limit == Limit::Steps
                       ? "the proof of a repair ran out of steps; raise "
                         "--max-steps"
                       : "the proof of a repair ran out of time; raise "
                         "--timeout");
  Flows patchedFlows(root);
  if (!assess(result, asked, trace) ||
      !essentials.isSameAs(Essentials(patchedFlows)))
    return std::nullopt;

  for (const Patient &patient : patients)
    if (patient.current)
      for (const Edit &edit : patient.current->repair)
        if (std::optional<Note> note = rewriter.describe(edit))
          solution.notes.push_back(std::move(*note));
  llvm::sort(solution.notes, [](const Note &a, const Note &b) {
    return std::tie(a.position.line, a.position.column, a.message) <
           std::tie(b.position.line, b.position.column, b.message);
  });
  return solution;
}

Note Search::refuse(Operation *op, const Twine &reason) const {
  Note note{source.getMap().locate(op ? op : source.getRoot()), reason.str()};
  note.position.op = nullptr;
  return note;
}

Note Search::giveUp(const Patient &patient) const {
  if (doubt)
    return *doubt;
  if (Operation *obstacle = patient.family.obstacle)
    return refuse(obstacle, "no edit to one free was proved, and frees cannot "
                            "be placed anew for a buffer that passes this op");
  return refuse(patient.culprit,
                "no edit that was tried here gave a program that is proved");
}

bool Search::isWorthGuessing(unsigned patient) {
  uint64_t before =
      spentBefore.try_emplace(patient, proofs.getSpent()).first->second;
  return !hasRulesOff && !proofs.isLate() &&
         proofs.getSpent() - before <=
             proofs.getWorth(patients[patient].getPlacementSize());
}

/// Gives each blamed patient its next candidate.
void Search::treatBlamed() {
  bool isFirst = latest.empty(), hasNewPatient = false;
  latest.clear();
  llvm::SetVector<Operation *> functions;
  for (const Blame &blame : std::exchange(blames, {})) {
    if (!latest.insert(blame.patient))
      continue;
    Patient &patient = patients[blame.patient];
    functions.insert(getFunction(patient.family.members.front()));
    // What a sweep took up may have been right as it was.
    if (unaccused.erase(blame.patient)) {
      patient.current.reset();
      continue;
    }
    if (!patient.current) {
      patient.hazard = blame.hazard;
      patient.culprit = blame.culprit;
      hasNewPatient = true;
    }
    if (!patient.advance(
            /*prefersPlacement=*/!isWorthGuessing(blame.patient))) {
      refusal = giveUp(patient);
      return;
    }
  }
  if (hasNewPatient && !isFirst)
    sweep(source.getRoot(), /*takesAll=*/false);
  if (numLateTrials != 0)
    for (Operation *function : functions)
      sweep(function, /*takesAll=*/true);
}

std::variant<Solution, Note> Search::run(const LifetimeResult &faults) {
  assess(faults, options, [](Operation *op) { return Descent{op}; });
  if (!refusal && blames.empty())
    return refuse(source.getRoot(), "no free is found to be at fault");
  while (!refusal) {
    treatBlamed();
    if (refusal)
      break;
    numLateTrials += proofs.isLate();
    if (std::optional<Solution> solution = runTrial())
      return std::move(*solution);
    settleBlame();
    if (numLateTrials == maxLateTrials)
      return doubt.value_or(
          refuse(patients[latest.front()].culprit,
                 "the search for a repair that is proved reached its limit"));
  }
  return *refusal;
}

std::variant<Solution, Note> fix::findRepair(Source &source, Text &text,
                                             unsigned linesBeforeResult,
                                             const LifetimeOptions &options,
                                             const LifetimeResult &faults) {
  return Search(source, text, linesBeforeResult, options).run(faults);
}
