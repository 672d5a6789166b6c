// How an editor and a server cut a stream of bytes into messages. The Language Server Protocol and the Debug Adapter
// Protocol both put a header before each:
//
//     Content-Length: 17\r\n
//     \r\n
//     {"method":"exit"}
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace djc::editor {

// The message with its header.
std::string frame(std::string_view message);

// Takes bytes in pieces of any size. It passes over whatever is not a header, so it finds its place again after a
// message whose length was wrong.
class MessageReader {
 public:
  // A header that announces more than this is passed over too.
  static constexpr std::size_t kSizeLimit = std::size_t{256} << 20U;

  void feed(std::string_view bytes);
  // Nothing until the whole of a message has come.
  std::optional<std::string> next();

 private:
  bool readHeaderLine();

  std::string buffer_;
  std::size_t start_ = 0;     // Of what has not been read.
  std::size_t searched_ = 0;  // No line ends between `start_` and here.
  std::optional<std::size_t> length_;
  bool isInBody_ = false;
};

}  // namespace djc::editor
