// Gives an ordinary file new contents, without losing the old ones to a write that fails. files.h is its one user.
#pragma once

#include <string>
#include <string_view>

namespace djc {

// The file need not exist. If it does, it keeps its permissions, and its owner and group as far as the system allows.
// Throws FileError.
void replaceFile(const std::string& path, std::string_view contents);

// Unlike realpath, this also follows a link to a file that does not exist yet. The caller has ruled out a cycle.
std::string followLinks(std::string path);

// With its final slash.
std::string folderOf(const std::string& path);

// These throw FileError. Without a reason, it is that of errno.
[[noreturn]] void failToWrite(std::string_view name, std::string_view reason = {});
void writeOrFail(int descriptor, std::string_view name, std::string_view contents);

}  // namespace djc
