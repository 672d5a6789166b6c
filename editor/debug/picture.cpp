// Two requests of our own, for a client that draws the whole state at once rather than unfold it. What they give is
// bounded, however deep the stack and however large the heap.
#include <algorithm>
#include <array>
#include <numeric>
#include <set>
#include <utility>

#include "editor/debug/requests.h"

namespace djc::editor::dap {
namespace {

using debugger::Slot;

constexpr std::uint64_t kUsualMaxFrames = 50;
constexpr std::uint64_t kUsualMaxObjects = 100;
constexpr std::uint64_t kUsualWordCount = 256;

// Draws the frames and statics first, and then the objects in the order in which it has met references to them. That
// is a breadth-first search, so the objects that are left out are those furthest from any variable.
class Painter {
 public:
  explicit Painter(const Context& context) : context_(context), describer_(context.session.describer()) {}

  void paint(Json& state, std::uint64_t maxFrames, std::uint64_t maxObjects) {
    state["frames"] = paintFrames(maxFrames);
    state["frameCount"] = memory().frames().size();
    state["statics"] = paintSlots(memory().statics());
    state["objects"] = paintObjects(maxObjects);
    const debugger::Heap& heap = memory().heap();
    state["objectCount"] =
        std::ranges::count_if(heap.items, [](const debugger::HeapItem& item) { return item.classId.has_value(); });
    if (!heap.problem.empty()) state["heapProblem"] = heap.problem;
  }

 private:
  const debugger::MemoryView& memory() const { return describer_.memory(); }

  // Gives whether the slot refers to an object.
  bool meet(const Slot& slot) {
    const Word address = context_.machine().memory[slot.address];
    if (!slot.type || !slot.type->isReference() || !classAt(memory().heap(), address)) return false;
    if (isMet_.insert(address).second) met_.push_back(address);
    return true;
  }

  Json paintSlots(const std::vector<Slot>& slots) {
    Json list = Json::array();
    for (const Slot& slot : slots) {
      const debugger::Value value = memory().valueIn(slot);
      Json painted = {
          {"address", slot.address}, {"name", slot.name}, {"word", value.word}, {"value", describer_.describe(value)}};
      if (slot.type) painted["type"] = memory().symbols().nameOf(*slot.type);
      if (meet(slot)) painted["refersTo"] = value.word;
      list.push_back(std::move(painted));
    }
    return list;
  }

  // One wrong pointer can make a frame of nearly all memory, so the words that are no variables are limited.
  Json paintFrame(const debugger::Frame& frame) {
    constexpr std::size_t kMostPlainWords = 64;
    std::vector<Slot> slots;
    std::size_t plainWords = 0;
    for (const Slot& slot : frame.slots) {
      if (slot.type || ++plainWords <= kMostPlainWords) slots.push_back(slot);
    }
    Json painted = {{"name", frame.call ? memory().symbols().fullNameOf(frame.call->method) : "?"},
                    {"slots", paintSlots(slots)}};
    if (Json place = frame.pc ? placeInDj(context_, *frame.pc) : Json(); !place.is_null()) painted["place"] = place;
    if (!frame.problem.empty()) painted["problem"] = frame.problem;
    return painted;
  }

  // The innermost ones, and then the outermost, whose variables lead to most of the objects.
  Json paintFrames(std::uint64_t most) {
    const std::vector<debugger::Frame>& frames = memory().frames();
    Json list = Json::array();
    for (std::size_t index = 0; index < frames.size(); ++index) {
      if (index + 1 < most || (index + 1 == frames.size() && most > 0)) list.push_back(paintFrame(frames[index]));
    }
    return list;
  }

  std::vector<Slot> fieldsOf(Word address) const {
    return *memory().fieldsOf({.word = address, .type = Type{Type::Kind::Class, kObjectClass}});
  }

  Json paintObject(Word address, bool isReachable) {
    return {{"address", address},
            {"className", memory().symbols().classes[*classAt(memory().heap(), address)].name},
            {"isReachable", isReachable},
            {"slots", paintSlots(fieldsOf(address))}};
  }

  Json paintObjects(std::uint64_t most) {
    // A frame that is not drawn still keeps its objects reachable.
    for (const debugger::Frame& frame : memory().frames()) {
      for (const Slot& slot : frame.slots) meet(slot);
    }
    Json list = Json::array();
    while (list.size() < std::min<std::uint64_t>(most, met_.size()))
      list.push_back(paintObject(met_[list.size()], true));
    const std::set<Word> reachable = isMet_;
    for (const debugger::HeapItem& item : memory().heap().items) {
      if (list.size() < most && item.classId && !reachable.contains(item.address)) {
        list.push_back(paintObject(item.address, false));
      }
    }
    return list;
  }

  const Context& context_;
  debugger::Describer describer_;
  std::vector<Word> met_;  // The addresses of objects.
  std::set<Word> isMet_;
};

Json describeState(Context& context, const Arguments& arguments) {
  const dism::Machine& machine = context.machine();
  Json state = {{"step", machine.steps},
                {"furthestStep", std::max(machine.steps, context.endStep.value_or(context.session.furthestStep()))},
                {"printed", context.session.numbersPrinted()},
                {"registers", machine.registers},
                {"pc", machine.pc},
                {"frames", Json::array()},
                {"frameCount", 0},
                {"statics", Json::array()},
                {"objects", Json::array()},
                {"objectCount", 0}};
  for (Word index = 0; index < dism::kRegisterCount; ++index) {
    state["registerRoles"].push_back(roleOfRegister(context, index));
  }
  if (context.endStep) state["endStep"] = *context.endStep;
  if (machine.pc < context.listing().size()) {
    state["dismLine"] = context.client.toClientLine(context.listing().lineOf(machine.pc));
    Json place = context.launch.dj
                     ? placeInDj(context, machine.pc)
                     : context.client.placeOf(context.debuggee.dism(), context.listing().spanOf(machine.pc));
    if (!place.is_null()) state["place"] = std::move(place);
  }
  if (context.target().hasSource()) {
    Painter(context).paint(state, arguments.count("maxFrames").value_or(kUsualMaxFrames),
                           arguments.count("maxObjects").value_or(kUsualMaxObjects));
  }
  return state;
}

Json describeMemory(Context& context, const Arguments& arguments) {
  const std::uint64_t start = arguments.count("start").value_or(0);
  const std::uint64_t count = arguments.count("count").value_or(kUsualWordCount);
  debugger::Describer describer = context.session.describer();
  const WordNames names = nameWords(context, describer);
  std::vector<Word> addresses;
  if (arguments.flag("onlyUsed").value_or(false)) {
    addresses = usedAddresses(context.machine(), names);
  } else {
    addresses.resize(dism::kMemorySize);
    std::iota(addresses.begin(), addresses.end(), 0);
  }

  Json page = {{"words", Json::array()}};
  for (const Word address : addresses) {
    if (address < start) continue;
    if (page["words"].size() == count) {
      page["next"] = address;
      break;
    }
    Json word = {{"address", address}, {"word", context.machine().memory[address]}};
    if (const auto named = names.find(address); named != names.end()) {
      word["owner"] = describer.flagged(named->second.owner, named->second.problem);
      word["name"] = named->second.slot.name;
      word["value"] = describer.describe(describer.memory().valueIn(named->second.slot));
    }
    page["words"].push_back(std::move(word));
  }
  return page;
}

}  // namespace

std::span<const Request> pictureRequests() {
  static constexpr auto kRequests = std::to_array<Request>({
      {"dj/state", describeState},
      {"dj/memory", describeMemory},
  });
  return kRequests;
}

}  // namespace djc::editor::dap
