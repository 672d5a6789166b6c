// Where a compile's result goes, and the promise that it never replaces a source.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>

#include "platform/files.h"

namespace djc {

// FILE.dism for FILE.dj, and standard output for standard input.
std::string dismPathFor(const std::string& sourcePath);

class OutputWriter {
 public:
  // All the sources of one call: one file's output could be another's source.
  explicit OutputWriter(std::span<const std::string> sourcePaths);

  // Whole or not at all. Throws FileError, also if the path is a source under any name.
  void write(const std::string& path, std::string_view text) const;

 private:
  std::map<FileIdentity, std::string> sources_;
};

}  // namespace djc
