// The code that misses a goal may be innocent: it may have been given a wrong register, operand or variable by earlier
// code. So the diagnosis looks at what that code read. Something in the ledger is blamed only if the code used it.
#include "reference/explain/diagnosis.h"

#include <fmt/format.h>

#include <algorithm>

#include "codegen/course/stack_machine.h"
#include "reference/explain/wording.h"

namespace djc::reference::lockstep {
namespace {

using Operation = dism::Kind;
using Cause = std::optional<Departure>;

// A check for a full memory may leave this much unused.
constexpr Word kNearlyFull = 1024;

bool readsRegister(const dism::Operation& operation, Word number) {
  switch (operation.kind) {
    case Operation::Mov:
    case Operation::Goto:
    case Operation::Read:
    case Operation::Fault: return false;
    case Operation::Load:
    case Operation::Jump:
    case Operation::Print:
    case Operation::Halt: return operation.left == number;
    default: return operation.left == number || operation.right == number;
  }
}

bool writesRegister(const dism::Operation& operation, Word number) {
  return (operation.kind <= Operation::Load || operation.kind == Operation::Read) && operation.result == number;
}

class Diagnosis {
 public:
  explicit Diagnosis(const Scene& scene)
      : scene_(scene),
        program_(scene.program),
        ledger_(scene.ledger),
        loss_(scene.loss),
        frame_(ledger_.frames.back()) {}

  Cause findEarlierCause() const {
    for (const auto suspect :
         {&Diagnosis::fullMemory, &Diagnosis::damagedRegister, &Diagnosis::driftedOperands, &Diagnosis::wrongPlace,
          &Diagnosis::overwrittenWord, &Diagnosis::oddReturnAddress, &Diagnosis::oddClassNumber}) {
      if (Cause cause = (this->*suspect)()) return cause;
    }
    return std::nullopt;
  }

 private:
  // ---- What the code read ----

  bool usesRegister(Word number) const {
    for (const Executed& executed : scene_.trace) {
      if (readsRegister(executed.operation, number)) return true;
      if (writesRegister(executed.operation, number)) return false;
    }
    return false;
  }

  // The loads of words that were there at the last checkpoint, latest first.
  std::vector<Executed> loads() const {
    std::vector<Executed> found;
    std::vector<bool> isWritten(dism::kMemorySize);
    for (const Executed& executed : scene_.trace) {
      if (executed.address >= dism::kMemorySize) continue;
      if (executed.operation.kind == Operation::Store) isWritten[executed.address] = true;
      if (executed.operation.kind == Operation::Load && !isWritten[executed.address]) found.push_back(executed);
    }
    std::ranges::reverse(found);
    return found;
  }

  // ---- Who did it ----

  // Blames the expression, prologue or epilogue that a stretch was for.
  Departure blameStretch(const Stretch& stretch, const std::string& complaint, std::string_view symptom) const {
    if (stretch.kind != Goal::Kind::Return && !stretch.isEntry) {
      return blame(program_, stretch.expr, complaint, symptom, {stretch.steps});
    }
    const MethodInfo& method = program_.symbols.methods[stretch.method];
    return blamePart(stretch.isEntry ? course::prologueOf(method) : course::epilogueOf(method),
                     stretch.isEntry ? "prologue" : "epilogue", program_.symbols.fullNameOf(stretch.method), complaint,
                     symptom, {stretch.steps});
  }

  // The word should have been left alone.
  Departure blameWriter(Word address, const std::string& word) const {
    const Stretch writer = ledger_.writers.at(address);
    const bool isInHeap = address < scene_.run.markedRegister(course::kHeapRegister);
    if (isInHeap && ledger_.overlap && !ledger_.hasFieldsAbove) {
      return blameOverlap(program_, ledger_.overlap->first, ledger_.overlap->second);
    }
    if (!isInHeap && writer.kind != Goal::Kind::Store && ledger_.overrun &&
        ledger_.overrun->seenAt <= writer.steps.end) {
      return blameDrift(program_, *ledger_.overrun);
    }
    if (writer.kind == Goal::Kind::Store) {
      return blameStretch(writer, "should store in a word of its own, and stores in " + word,
                          "stores in another variable's word");
    }
    return blameStretch(writer, "overwrites " + word, "overwrites a word that is still needed");
  }

  // The code that should have given the place that is being read its value. For a local that has not been assigned,
  // that is the prologue, which may be part of the very code that missed.
  Stretch setterOf(const Place& place) const {
    const bool isLocal = std::holds_alternative<VariableId>(program_.bindings[loss_.goal.expr]);
    if (!isLocal || place.since.steps.end != 0) return place.since;
    return frame_.entry.value_or(
        Stretch{.steps = {ledger_.trustedStep, loss_.miss.step}, .method = frame_.method, .isEntry = true});
  }

  // ---- The suspects ----

  Cause fullMemory() const {
    if (scene_.comparison.shouldRunOut && ledger_.collision) {
      return blameStretch(*ledger_.collision, "makes the stack meet the heap, so it should halt, and goes on",
                          "does not check for a full memory");
    }
    if (!hasRunOut(loss_, scene_.run)) return std::nullopt;
    const auto worst = std::ranges::max_element(ledger_.leaks, {}, [](const auto& leak) { return leak.second.second; });
    if (worst == ledger_.leaks.end() || worst->second.second < kNearlyFull) return std::nullopt;
    Departure departure = blameDrift(program_, worst->second.first);
    departure.help = fmt::format("that adds up to {} words, and memory runs out", worst->second.second);
    return departure;
  }

  Cause damagedRegister() const {
    if (const auto& damage = ledger_.zero; damage && usesRegister(course::kZeroRegister)) {
      return blameStretch(damage->since, fmt::format("should leave 0 in R[0], and leaves {}", damage->found),
                          "changes R[0]");
    }
    if (const auto& damage = ledger_.framePointer; damage && usesRegister(course::kFrameRegister)) {
      if (damage->drift) return blameDrift(program_, *damage->drift);
      const bool isReturn = damage->since.kind == Goal::Kind::Return;
      const Word saved = damage->savedAt;
      if (isReturn && damage->saver)
        return blameStretch(*damage->saver,
                            fmt::format("leaves the wrong word in M[{}], where the caller's FP belongs", saved),
                            "loses the caller's FP");
      return blameStretch(damage->since,
                          fmt::format("should {} {}, and leaves it at {}",
                                      isReturn                ? "restore FP to"
                                      : damage->since.isEntry ? "set FP to"
                                                              : "leave FP at",
                                      damage->expected, damage->found),
                          isReturn ? "does not restore FP" : "leaves FP wrong");
    }
    const bool concernsHeap = loss_.miss.kind == Event::Kind::Halt || loss_.goal.kind == Goal::Kind::New;
    if (const auto& damage = ledger_.heapPointer; damage && concernsHeap && usesRegister(course::kHeapRegister)) {
      return blameStretch(damage->since, fmt::format("moves HP from {} to {}", damage->expected, damage->found),
                          "leaves HP wrong");
    }
    return std::nullopt;
  }

  // Code finds its operands by SP, so words between them put it wrong. An epilogue may go by FP instead.
  Cause driftedOperands() const {
    std::optional<Drift> drift;
    if (loss_.goal.entersMethod) {
      drift = frame_.drift;
    } else if (loss_.goal.kind == Goal::Kind::Return) {
      const auto readsUnderResult = [this](const Executed& load) {
        return load.operation.left == course::kStackRegister && load.address > ledger_.operands.back().address;
      };
      if (std::ranges::any_of(loads(), readsUnderResult)) drift = driftUnder(ledger_, 1);
    } else if (loss_.operands > 1) {
      drift = driftUnder(ledger_, loss_.operands);
    }
    return drift ? Cause(blameDrift(program_, *drift)) : std::nullopt;
  }

  // A variable or field has the wrong value. Was it stored wrongly, overwritten, or read from the wrong word?
  Cause wrongPlace() const {
    if (loss_.place == nullptr || loss_.miss.kind != Event::Kind::Top || loss_.miss.address != loss_.goal.address) {
      return std::nullopt;
    }
    const std::vector<Executed> read = loads();
    const auto source = std::ranges::find(read, loss_.miss.value, &Executed::value);
    if (source == read.end()) return std::nullopt;
    const Place& place = *loss_.place;
    if (source->address != place.address && source->address != place.home) return std::nullopt;
    if (place.drift) return blameDrift(program_, *place.drift);

    const std::string word = describeWord(program_, ledger_, source->address);
    const std::string value = describeValue(program_, ledger_, loss_.goal.expr, place.value);
    if (place.state == Place::State::NeverStored) {
      return blameStretch(place.since, fmt::format("should store {} in {}, and stores nothing there", value, word),
                          "stores nothing");
    }
    if (source->address != place.address) {
      return blameStretch(
          place.since,
          fmt::format("should store in {}, and stores in {}", word, describeWord(program_, ledger_, place.address)),
          "stores in the wrong word");
    }
    const Stretch since = setterOf(place);
    if (ledger_.writers.at(source->address).steps.end > since.steps.end) return blameWriter(source->address, word);
    if (place.state == Place::State::Stored) {
      return blameStretch(since, fmt::format("should store {}, and stores {}", value, source->value),
                          "stores the wrong value");
    }
    if (since.steps.end == 0) return std::nullopt;
    return blameStretch(since, fmt::format("should set {} to 0, and leaves {} there", word, source->value),
                        "does not set a variable to 0");
  }

  // An operand, a word of the frame or an object's class number changed while it waited.
  Cause overwrittenWord() const {
    for (const Executed& load : loads()) {
      const std::uint64_t writtenAt = ledger_.writers.at(load.address).steps.end;
      const auto operand = std::ranges::find(ledger_.operands, load.address, &Operand::address);
      if (operand != ledger_.operands.end() && writtenAt > operand->since && load.value != operand->value &&
          operand->expr != ledger_.last.expr) {
        return blameWriter(load.address, fmt::format("M[{}], where an operand waits", load.address));
      }
      const auto object = ledger_.objects.find(load.address);
      const bool isLinkage =
          ledger_.frames.size() > 1 && (load.address == frame_.base || load.address == frame_.lowest);
      if ((object != ledger_.objects.end() && load.value != object->second.header) ||
          (isLinkage && frame_.entry && writtenAt > frame_.entry->steps.end)) {
        return blameWriter(load.address, describeWord(program_, ledger_, load.address));
      }
    }
    return std::nullopt;
  }

  Cause oddReturnAddress() const {
    const Frame* frame = loss_.goal.kind == Goal::Kind::Return && frame_.returnsOddly ? &frame_ : nullptr;
    if (ledger_.oddReturn) frame = &*ledger_.oddReturn;
    if (frame == nullptr) return std::nullopt;
    if (frame->earlyDrift) return blameDrift(program_, *frame->earlyDrift);
    Departure departure =
        blame(program_, frame->call,
              fmt::format("should push the address that follows its jump, and pushes {}", frame->returnAddress),
              "pushes the wrong return address", {frame->opening.steps, frame->entry->steps});
    departure.doubt = "a method may also return to some other place that does the right thing";
    return departure;
  }

  Cause oddClassNumber() const {
    if (!std::holds_alternative<ast::InstanceOf>(program_.tree[loss_.goal.expr].node) || loss_.operands == 0)
      return std::nullopt;
    const auto tested = ledger_.objects.find(ledger_.operands.back().value);
    if (tested == ledger_.objects.end() || tested->second.header == indexOf(tested->second.classId))
      return std::nullopt;
    const Object& object = tested->second;
    Departure departure = blameStretch(object.birth,
                                       fmt::format("should put the class number {} in M[{}], and puts {} there",
                                                   indexOf(object.classId), object.address, object.header),
                                       "gives an object the wrong class");
    departure.doubt = "a compiler may number its classes in another way";
    return departure;
  }

  const Scene& scene_;
  const CheckedProgram& program_;
  const Ledger& ledger_;
  const Loss& loss_;
  const Frame& frame_;
};

// Says where a wrong value came from, if that was another variable's word.
void addWrongRead(Departure& departure, const Scene& scene) {
  const Loss& loss = scene.loss;
  if (loss.place == nullptr || departure.span != scene.program.tree[loss.goal.expr].span) return;
  for (std::size_t index = scene.trace.size(); index-- > 0 && loss.miss.kind == Event::Kind::Top;) {
    const Executed& load = scene.trace[index];
    if (load.operation.kind != Operation::Load || load.value != loss.miss.value ||
        load.operation.left == course::kStackRegister) {
      continue;
    }
    if (load.address == loss.place->address) return;
    departure.help =
        fmt::format("the code reads {}, but {} is in M[{}]", describeWord(scene.program, scene.ledger, load.address),
                    placeNameOf(scene.program, loss.goal.expr), loss.place->address);
    return;
  }
  if (loss.miss.kind == Event::Kind::Top && loss.miss.value == loss.place->address) {
    departure.help = "that is its address, so the code lacks a `lod`";
  }
}

}  // namespace

bool hasRunOut(const Loss& loss, const StudentRun& run) {
  return loss.miss.kind == Event::Kind::Halt && loss.miss.value != 0 &&
         run.markedRegister(course::kStackRegister) < run.markedRegister(course::kHeapRegister) + kNearlyFull;
}

Departure diagnose(const Comparison& comparison, const Ledger& ledger, StudentRun& run, const Loss& loss) {
  const Scene scene{comparison, comparison.trial.program, ledger, run, loss, run.traceTo(loss.miss.step)};
  Departure direct = describeMiss(scene);
  Cause cause = Diagnosis(scene).findEarlierCause();
  if (!cause) {
    addWrongRead(direct, scene);
    return direct;
  }
  cause->consequence = {direct.span, direct.message};
  if (!cause->stack) cause->stack = direct.stack;
  return std::move(*cause);
}

}  // namespace djc::reference::lockstep
