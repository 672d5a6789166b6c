// Reading a file whole, and writing one whole or not at all.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "support/source.h"

namespace djc {

// The path that stands for standard input when read, and for standard output when written.
constexpr std::string_view kStandardStream = "-";

// Its text is a whole message, safe for a terminal: "cannot read a.dj: No such file or directory".
struct FileError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Throws FileError, also when the file has more than `sizeLimit` bytes.
std::string readFile(const std::string& path, std::size_t sizeLimit);

constexpr std::size_t kSourceSizeLimit = std::size_t{64} << 20U;

// Reads a DJ file, or standard input for "-". Throws FileError.
Source readSource(const std::string& path);

// A reader sees the old file or the new one and never a part, even if this process is killed or another writes too.
// A symbolic link is followed. A device, a pipe and a file that cannot be replaced are written in place.
// Throws FileError.
void writeFile(const std::string& path, std::string_view contents);

void writeStandardOutput(std::string_view text);

// Throws the FileError that writeFile would, so that an hour's work is not lost to a mistyped name.
void checkWritable(const std::string& path);

// The same for all the names of one file: its device and inode.
using FileIdentity = std::pair<std::uint64_t, std::uint64_t>;

// Nothing unless the path leads to an ordinary file.
std::optional<FileIdentity> identifyInput(const std::string& path);
std::optional<FileIdentity> identifyOutput(const std::string& path);

// Whether writing `output` would replace the ordinary file `input`, under whatever names.
bool wouldOverwrite(const std::string& output, const std::string& input);

// A closed pipe or a file size limit kills a process without a word. After this call the write fails instead.
void ignoreWriteSignals();

}  // namespace djc
