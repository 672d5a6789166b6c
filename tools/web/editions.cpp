// Each value is spelled as its option spells it.
#include "tools/web/editions.h"

#include <nlohmann/json.hpp>

#include "driver/switch_names.h"

namespace djc::web {

using Json = nlohmann::json;

Json describeSwitches(const Edition& edition) {
  Json features = Json::array();
  for (std::size_t index = 0; index < kFeatureNames.size(); ++index) {
    if (edition.has(static_cast<Feature>(index))) features.push_back(kFeatureNames[index]);
  }
  return {{"name", edition.name},
          {"features", features},
          {"underscores", kUnderscoreNames[static_cast<std::size_t>(edition.underscores)]},
          {"precedence", kPrecedenceNames[static_cast<std::size_t>(edition.precedence)]},
          {"branch", kBranchNames[edition.branchesOnGreater ? 1 : 0]}};
}

Json describeEditions() {
  Json editions = Json::array();
  for (const Edition& edition : allEditions()) editions.push_back(describeSwitches(edition));
  const Json choices = {{"features", kFeatureNames},
                        {"underscores", kUnderscoreNames},
                        {"precedence", kPrecedenceNames},
                        {"branch", kBranchNames}};
  return {{"editions", editions}, {"defaultName", defaultEdition().name}, {"choices", choices}};
}

}  // namespace djc::web
