// The editions that the translator and the generator are tried on.
#pragma once

#include <string>
#include <vector>

#include "driver/options.h"
#include "platform/stack.h"

namespace djc::testing {

// The eight years, and two that no year is like.
inline const std::vector<std::string> kEditionFlags = {
    "--edition=2016",
    "--edition=2017",
    "--edition=2020",
    "--edition=2021",
    "--edition=2022",
    "--edition=2023",
    "--edition=2024",
    "--edition=2025",
    "--edition=2025 --with=for,static,instanceof,parameter-lists,and --precedence=B --branch=bgt",
    ("--edition=2020 --with=while,or,assert,final,object-keyword --without=for,static,leading-zeros --precedence=C "
     "--underscores=inner"),
};

inline EditionOptions optionsOf(const std::string& flags) {
  EditionOptions options;
  options.read(flags);
  return options;
}

// The result of `work`, which needs room for an endless recursion of DJ.
template <typename Work>
auto onLargeStack(Work work) {
  decltype(work()) result;
  runOnLargeStack([&] {
    result = work();
    return 0;
  });
  return result;
}

}  // namespace djc::testing
