// A scratch folder with a small suite in it, and shell scripts that stand in for students' compilers.
#pragma once

#include <string>
#include <string_view>

#include "tests/harness/catch.h"
#include "tests/harness/scratch.h"

namespace djc::testing {

struct Course : Scratch {
  Course() {
    write("suite/sum.dj", "main { printNat(readNat() + 2); }\n");
    write("suite/sum.in", "40\n");
    write("suite/sum.out", "42\nhalt 0\n");
    write("suite/typo.dj", "main {\n  nat count;\n  cuont;\n}\n");
    write("suite/typo.out", "reject\n");
  }

  void script(const std::string& name, const std::string& body) const {
    write(name, "#!/bin/sh\n" + body + "\n");
    run("chmod +x " + shellWord(name));
  }

  // A compiler that writes the same DISM whatever it is given.
  void emitter(const std::string& name, const std::string& dism) const {
    script(name, "echo " + shellWord(dism) + " > \"${1%.dj}.dism\"");
  }
};

inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

// Checks a command's exit status, and that it prints each of some pieces of text.
inline void expect(const Outcome& outcome, int status, std::initializer_list<std::string_view> parts) {
  INFO(outcome.out << outcome.err);
  CHECK(outcome.status == status);
  for (const std::string_view part : parts) {
    INFO("wanted: " << part);
    CHECK(contains(outcome.out + outcome.err, part));
  }
}

}  // namespace djc::testing
