// These three imports are all that the module calls, so it needs none of Emscripten's JavaScript.
#include "tools/web/host.h"

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <utility>

namespace djc::web {

enum class FileStatus : std::int32_t { Absent, Read, Unreadable };

[[clang::import_module("host"), clang::import_name("send")]] void hostSend(const char* text, std::size_t size);
[[clang::import_module("host"), clang::import_name("refuse")]] void hostRefuse(const char* text, std::size_t size);
// It adds an argument: the file's contents, or why it cannot be read.
[[clang::import_module("host"), clang::import_name("readFile")]] FileStatus hostReadFile(const char* location,
                                                                                         std::size_t size);

namespace {

// The host adds these one call at a time, so they have to outlive each call.
Texts pendingArguments;  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

}  // namespace

// Gives the place for the host to copy the text to.
[[clang::export_name("addArgument")]] char* addArgument(std::size_t size) {
  return pendingArguments.emplace_back(size, '\0').data();
}

// For the host to ask after a trap. The stack grows down to address 0, and its pointer is left where it was.
[[clang::export_name("isStackFull")]] bool isStackFull() {
  constexpr std::intptr_t kLargestFrame = 65'536;
  return reinterpret_cast<std::intptr_t>(__builtin_frame_address(0)) < kLargestFrame;
}

void serve(const std::function<Texts(Texts& arguments)>& work) {
  try {
    Texts arguments = std::exchange(pendingArguments, {});
    for (const std::string& text : work(arguments)) hostSend(text.data(), text.size());
  } catch (const std::exception& error) {
    const std::string_view message = error.what();
    hostRefuse(message.data(), message.size());
  }
}

std::optional<std::string> readFile(const std::string& location) {
  const FileStatus status = hostReadFile(location.data(), location.size());
  if (status == FileStatus::Absent) return std::nullopt;
  Texts answer = std::exchange(pendingArguments, {});
  if (status == FileStatus::Unreadable) throw std::runtime_error(answer.front());
  return std::move(answer.front());
}

}  // namespace djc::web
