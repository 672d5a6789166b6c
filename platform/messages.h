// What our programs say on standard error.
#pragma once

#include <exception>
#include <string_view>

namespace djc {

// The exit status of each program for a wrong call.
constexpr int kWrongCallStatus = 2;

// Whether standard error is a terminal that wants colour: see https://no-color.org.
bool wantsColour();

// A failure to write is ignored, as there is nowhere left to report it.
void printMessage(std::string_view text);

// "djc: error: ..." and "djc: note: ...".
void complain(std::string_view program, const std::exception& error);
void addNote(std::string_view program, std::string_view message);

}  // namespace djc
