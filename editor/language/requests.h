// The protocol's side of an open file: each question as JSON in, and its answer as JSON out.
#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "editor/language/document.h"
#include "editor/positions.h"

namespace djc::editor {

using Json = nlohmann::json;

struct OpenFile {
  std::string uri;
  bool isDism = false;
  Text text{""};
  std::unique_ptr<Document> document;  // It refers to the text.
};

// Each throws a Json::exception if the parameters are not of the right shape.
using Answer = Json (*)(const OpenFile& file, const Json& parameters);

// Null if the method is none of ours.
Answer answerFor(std::string_view method);

// What `initialize` promises.
Json capabilities();

Json diagnosticsOf(const OpenFile& file);
Json toJson(const OpenFile& file, const Diagnostic& diagnostic);
Position positionFrom(const Json& position);

}  // namespace djc::editor
