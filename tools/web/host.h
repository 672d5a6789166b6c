// What the WebAssembly module asks of the JavaScript around it. web/core/instance.ts is the other half.
//
// Only numbers cross the boundary. So before a call the host copies each text into an *argument*, and the module
// answers by sending texts back.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace djc::web {

using Texts = std::vector<std::string>;

// Calls `work` with the host's arguments, and sends what it gives. If it throws, the host gets the message instead.
void serve(const std::function<Texts(Texts& arguments)>& work);

// Nothing if there is no such file. It throws a runtime_error if the file cannot be read.
std::optional<std::string> readFile(const std::string& location);

}  // namespace djc::web
