// Keeps the DJ program's objects, variables and frames in the ledger, each with the words that the DISM uses for it.
#include "reference/explain/diagnosis.h"
#include "reference/explain/pursuit.h"

namespace djc::reference::lockstep {

Place Pursuit::placeAt(Word address, Word value, const Stretch& since) {
  return {.value = value, .home = address, .address = address, .since = since};
}

bool Pursuit::isInstance(Word address, ClassId wanted) const {
  const auto object = ledger_.objects.find(address);
  return object != ledger_.objects.end() && symbols_.isSubclass(object->second.classId, wanted);
}

Place* Pursuit::placeOf(const Open& open, Word object) {
  const Binding& binding = program_.bindings[open.id];
  if (const auto* variable = std::get_if<VariableId>(&binding)) {
    return &ledger_.variables[ledger_.frames.back().firstVariable + indexOf(*variable)];
  }
  const FieldInfo& field = symbols_.fields[std::get<FieldId>(binding)];
  if (field.isStatic) return &ledger_.statics[field.slot];
  return isInstance(object, field.owner) ? &ledger_.fields[ledger_.objects.at(object).firstField + field.slot]
                                         : nullptr;
}

void Pursuit::allocate(const Open& open, Word address) {
  const Object object{std::get<ClassId>(program_.bindings[open.id]), address, tracker_.run().word(address),
                      ledger_.fields.size(), tracker_.lastStretch()};
  const std::uint32_t fieldCount = symbols_.classes[object.classId].objectFieldCount;
  if (const auto [older, isNew] = ledger_.objects.try_emplace(address, object); !isNew) {
    pass_.departure = blameOverlap(program_, older->second, object);
    stop(false);
  } else if (!ledger_.overlap && address > newest_.address && address - newest_.address <= fieldCount) {
    ledger_.overlap = {newest_, object};
  }
  for (std::uint32_t slot = 0; slot < fieldCount; ++slot) {
    ledger_.fields.push_back(placeAt(course::addressOfField(address, slot), 0, object.birth));
  }
  newest_ = object;
  if (ledger_.fields.size() > 2 * dism::kMemorySize) halt(open.id, HaltCode::HeapFull);
}

void Pursuit::store(const Open& open, Place& place, Word value, std::size_t operands) {
  const std::uint64_t begin = ledger_.trustedStep;
  const std::optional<Drift> drift = operands == 2 ? driftUnder(ledger_, operands) : std::nullopt;
  const Goal goal{Kind::Store, open.id, value, open.base};
  const std::optional<Event> stored = tracker_.reachStore(goal, place.home);
  if (const Event& miss = tracker_.miss();
      !stored && (miss.kind == Event::Kind::Fault || (miss.kind == Event::Kind::Halt && miss.value != 0))) {
    lose(goal, operands);
  }
  place.value = value;
  place.drift = drift;
  place.state = stored ? Place::State::Stored : Place::State::NeverStored;
  place.since = stored ? tracker_.lastStretch() : Stretch{{begin, tracker_.miss().step}, open.id, Kind::Store};
  if (stored) place.address = stored->address;
  // The course's layout has the field as far below the object's address as this has it above.
  const Word middle = (place.address + place.home) / 2;
  ledger_.hasFieldsAbove |= place.address > place.home && ledger_.objects.contains(middle);
  noteSideEffect();
}

Frame Pursuit::frameOfCall(const Open& open, MethodId method, const Stretch& receiverStretch,
                           std::size_t argumentCount) {
  const Operand& receiver = ledger_.operands[ledger_.operands.size() - argumentCount - 1];
  const Word base = receiver.address + guess_.habits[Habit::WordsBeforeReceiver];
  Frame frame{.method = method,
              .call = open.id,
              .base = base,
              .pointer = base + framePointerOffset_,
              .self = placeAt(receiver.address, receiver.value, receiverStretch),
              .returnAddress = tracker_.run().word(base),
              .opening = ledger_.writers.at(base),
              .earlyDrift = base != open.base ? ledger_.drift : std::nullopt,
              .drift = argumentCount > 0 ? driftUnder(ledger_, 1 + argumentCount) : std::nullopt};
  if (isWrongTurn({.expr = open.id, .method = frame.method}, true)) {
    addOddDispatchWords(*pass_.wrongTurn, program_, ledger_, tracker_.run(), frame);
    frame.method = *guess_.wrongTurn->method;
  }
  return frame;
}

void Pursuit::enter(Frame frame, std::size_t argumentCount) {
  const MethodInfo& method = symbols_.methods[frame.method];
  frame.firstVariable = ledger_.variables.size();
  frame.firstOperand = ledger_.operands.size();
  for (const Operand& argument : std::span(ledger_.operands).last(argumentCount)) {
    const Stretch since{{argument.since, argument.since}, argument.expr};
    ledger_.variables.push_back(placeAt(argument.address, argument.value, since));
  }
  const auto localCount = static_cast<Word>(method.variables.size() - method.parameterCount);
  const Word others = method.owner ? habit(Habit::WordsAfterArguments) : 0;
  const Word firstLocal = tracker_.nextAddress() - (others > 0 ? others - 1 : 0);
  for (Word local = 0; local < localCount; ++local) ledger_.variables.push_back(placeAt(firstLocal - local));
  tracker_.expectGap(localCount + others);
  frame.lowest = tracker_.nextAddress() + 1;
  ledger_.frames.push_back(frame);
  ledger_.passage = {Passage::Kind::Entry, frame.call, frame.method};
  hasEntered_[frame.method] = true;
}

LastValue Pursuit::leave(const Open& open) {
  Frame& callee = ledger_.frames.back();
  const Word value = ledger_.operands.back().value;
  const Word pointer = tracker_.run().registerValue(course::kFrameRegister);
  const bool isNumberedAsUsual = hasCourseNumbers(program_, tracker_.run(), callee);
  const Word savedAt = callee.lowest;
  const Word saved = tracker_.run().word(savedAt);
  const Stretch saver = ledger_.writers.at(savedAt);
  // By the time of the return, FP should be the caller's.
  callee.pointer = ledger_.frames[ledger_.frames.size() - 2].pointer;
  const Goal goal{.kind = Kind::Return,
                  .expr = open.id,
                  .value = value,
                  .address = callee.base,
                  .takesAnyValue = open.use == Use::Discard};
  const std::optional<Drift> drift = driftUnder(ledger_, 1);
  const std::optional<Event> top = tracker_.reachReturn(goal, callee.returnAddress);
  if (!top) return lose(goal, 1);
  if (auto& damage = ledger_.framePointer; damage && damage->since.steps.end == top->step) {
    damage->drift = drift;
    damage->savedAt = savedAt;
    if (saved == damage->found) damage->saver = saver;
  }
  // What has worked once is this compiler's way.
  if (top->address == callee.base && !ledger_.framePointer) {
    framePointerOffset_ = pointer - callee.base;
    ledger_.numbersDifferently |= !isNumberedAsUsual;
  }
  if (callee.returnsOddly) ledger_.oddReturn = callee;
  ledger_.variables.resize(callee.firstVariable);
  ledger_.frames.pop_back();
  return {open.id, top->address, value};
}

}  // namespace djc::reference::lockstep
