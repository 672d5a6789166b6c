// A course with a folder of submissions, each of which builds a shell script as its compiler.
#pragma once

#include <string>

#include "tests/grader/course.h"

namespace djc::testing {

// For the top of a mock compiler that does anything but compile. Unless it accepts this program, it is asked no other.
constexpr const char* kAcceptTheSimplest = "test \"$(cat \"$1\")\" = 'main { 0; }' && exit 0\n";

// It cannot on macOS, under an emulator, or on an old kernel.
inline bool canConfine() {
  static const bool kCan = !contains(
      Course().run("mkdir -p class/one; dj-grade run suite --submissions class --compiler true").err, "be confined");
  return kCan;
}

inline std::string trustIfNeedBe() { return canConfine() ? "" : " --trust-submissions"; }

struct Class : Course {
  void enrol(const std::string& student, const std::string& compiler = "exec djc \"$1\"") const {
    write("class/" + student + "/source", "#!/bin/sh\n" + compiler + "\n");
    write("class/" + student + "/Makefile", "dj2dism: source\n\tcp source $@\n\tchmod +x $@\n");
  }

  static std::string command(const std::string& options = "") {
    return "dj-grade run suite --submissions class --build make --compiler ./dj2dism" + trustIfNeedBe() + " " + options;
  }

  Outcome grade(const std::string& options = "") const { return run(command(options)); }

  // Each student's name and score, as "ada 2 bob 0".
  std::string scores(const std::string& options = "") const {
    return run(command(options) + " --format csv | tail -n +2 | cut -d, -f1,2 | tr , ' ' | xargs | tr -d '\\n'").out;
  }
};

}  // namespace djc::testing
