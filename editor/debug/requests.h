// The requests about a launched program. Each file has a table of those that it answers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "editor/debug/context.h"

namespace djc::editor::dap {

struct Request {
  enum class Kind : std::uint8_t {
    Always,    // It is answered with `noDebug` too.
    Question,  // It needs the debugger. A client shows its refusal in place of the answer.
    Action,    // It needs the debugger, and the program to have started. The user is told if it is refused.
  };

  std::string_view command;
  Json (*answer)(Context& context, const Arguments& arguments);  // Gives the response's body, or throws Refusal.
  Kind kind = Kind::Question;
};

// moving.cpp
std::span<const Request> movingRequests();
// If the program waits for input and the text holds only numbers, they become its input, and this gives true.
bool offerInput(Context& context, std::string_view text);

// stops.cpp
// Goes on with the move, and tells the client what comes of it.
void runSlice(Context& context);
void reportStop(Context& context, const debugger::Stop& stop);

// ending.cpp
bool isFailure(const Context& context, const dism::Outcome& outcome);
// Shows the report of a failed run, and gives its cause in a phrase.
std::string reportFailure(Context& context, const dism::Outcome& outcome);
// Ends a run that is not debugged, with all that there is to say of it.
void finishPlainRun(Context& context, const dism::Outcome& outcome);
void terminate(Context& context, const dism::Outcome& outcome);

// breakpoints.cpp
std::span<const Request> breakpointRequests();
// Tells the client of those that have found their code, and of those that the session has deleted.
void reportChangedBreakpoints(Context& context);

// code.cpp
std::span<const Request> codeRequests();
// The frame that `frameId` names, counting from the innermost.
std::size_t frameIn(const Arguments& arguments);
// The address that a field names, plus `offset`. An instruction counts as one byte.
std::int64_t addressIn(const Arguments& arguments, const std::string& name);
// The protocol's Source, for the DJ program or for the DISM.
Json sourceOf(const Context& context, bool isDism);
// Where an instruction comes from in the DJ program. Null if that is not known.
Json placeInDj(const Context& context, Word address);

// variables.cpp
std::span<const Request> variableRequests();
// The variable of this name, in the container that `variablesReference` names.
debugger::Value findVariable(const Context& context, const Arguments& arguments);
// "SP", "FP" or "HP". Empty if the layout gives the register no such part to play.
std::string_view roleOfRegister(const Context& context, Word index);
using WordNames = std::map<Word, debugger::NamedWord>;
WordNames nameWords(const Context& context, const debugger::Describer& describer);
// In order, those that have a name, or in which the program has ever put anything.
std::vector<Word> usedAddresses(const dism::Machine& machine, const WordNames& names);

// picture.cpp
std::span<const Request> pictureRequests();

}  // namespace djc::editor::dap
