// Sends any bytes to the debug adapter: as messages, and then as requests about each kind of program. For those, a line
// is a command, a space and its arguments, so that a mutation seldom spoils the envelope.
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "codegen/course/stack_machine.h"
#include "driver/pipeline.h"
#include "editor/debug/adapter.h"
#include "editor/framing.h"
#include "platform/stack.h"
#include "support/text.h"
#include "tests/fuzz/fuzzing.h"

namespace djc::fuzzing {
namespace {

using Json = nlohmann::json;

constexpr const char* kProgram = R"(class Node extends Object { static nat made; nat value; Node next;
  nat sum(nat total) { made = made + 1;
    if (next == null) { total; } else { value + next.sum(total); }; } }
main { Node list; nat i;
  list = new Node(); list.next = new Node();
  for (i = readNat(); 0 < i; i = i - 1) {
    printNat(list.sum(i)); };
  list.next.next.value; })";

// Gives how many of the messages are responses.
int countResponses(const std::vector<std::string>& messages) {
  int count = 0;
  for (const std::string& text : messages) {
    const Json message = Json::parse(text);
    count += message.at("type") == "response" ? 1 : 0;
    require(!message.value("message", "").starts_with("Internal error"), "nothing unforeseen is thrown");
  }
  return count;
}

int send(editor::DebugAdapter& adapter, std::string_view message) {
  const int responses = countResponses(adapter.receive(message));
  require(countResponses(adapter.runSlice()) == 0, "a slice gives only events");
  return responses;
}

void request(editor::DebugAdapter& adapter, std::string_view command, const Json& arguments) {
  const Json message = {{"seq", 1}, {"type", "request"}, {"command", command}, {"arguments", arguments}};
  require(send(adapter, message.dump(-1, ' ', false, Json::error_handler_t::replace)) == 1,
          "a request has one response");
}

void converse(Json launch, std::string_view input) {
  static const Source kSource("a.dj", kProgram);
  static const std::string kCourseCode =
      toText(course::list(course::generate(*checkSource(kSource, defaultEdition()).value, defaultEdition()), kSource));
  launch["files"] = {{"a.dj", kProgram}, {"a.dism", kCourseCode}};
  launch["maxSteps"] = 20'000;
  editor::DebugAdapter adapter({}, runOnLargeStack);
  request(adapter, "launch", launch);
  for (const std::string_view line : splitWords(input, "\n")) {
    const std::string_view command = line.substr(0, line.find(' '));
    const Json arguments = Json::parse(line.substr(command.size()), nullptr, false);
    request(adapter, command, arguments.is_discarded() ? Json() : arguments);
  }
}

}  // namespace

void fuzz(std::string_view input) {
  runOnLargeStack([&] {
    editor::DebugAdapter adapter({}, runOnLargeStack);
    editor::MessageReader reader;
    reader.feed(input);
    while (const std::optional<std::string> message = reader.next()) send(adapter, *message);
    for (const std::string_view line : splitWords(input, "\n")) send(adapter, line);

    converse({{"program", "a.dj"}, {"stopOnEntry", true}}, input);
    converse({{"program", "a.dj"}, {"layout", "course"}, {"stopAtEnd", true}}, input);
    converse({{"program", "a.dj"}, {"noDebug", true}, {"profile", true}}, input);
    converse({{"program", "a.dj"}, {"dism", "a.dism"}, {"stopOnEntry", true}}, input);
    converse({{"program", "a.dism"}, {"stopOnEntry", true}}, input);
    return 0;
  });
}

}  // namespace djc::fuzzing
