// Whatever goes wrong with a write, nothing is lost or half written, and the message names the cause.
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <functional>

#include "platform/descriptor.h"
#include "platform/files.h"
#include "tests/frontend/front_end.h"
#include "tests/harness/catch.h"
#include "tests/harness/scratch.h"

namespace djc::testing {
namespace {

struct Folder : Scratch {
  Folder() {
    write("a.dj", "main { printNat(1); }\n");
    write("big.dj", "main {\n" + repeat("printNat(readNat() + 1);\n", 5000) + "}\n");
  }

  // The exit status and standard error.
  std::string failureOf(std::string_view command) const {
    const auto outcome = run(command);
    return std::to_string(outcome.status) + " " + outcome.err;
  }
};

// The status from waitpid.
int statusOfChild(const std::function<int()>& work) {
  const pid_t child = fork();
  if (child == 0) _exit(work());
  int status = 0;
  waitpid(child, &status, 0);
  return status;
}

constexpr uid_t kNobody = 65534;

// Writes the file `out` as an ordinary user, since permissions do not bind root. Gives the message of the failure.
std::string writeAsUser(const Scratch& folder, const std::string& modes, const std::string& contents,
                        rlim_t sizeLimit = RLIM_INFINITY) {
  folder.run("touch message; chmod 666 message; " + modes);
  const int status = statusOfChild([&] {
    if (chdir(folder.path().c_str()) != 0 || (geteuid() == 0 && setuid(kNobody) != 0)) return 1;
    const rlimit limit{sizeLimit, sizeLimit};
    setrlimit(RLIMIT_FSIZE, &limit);
    ignoreWriteSignals();
    try {
      checkWritable("out");
      writeFile("out", contents);
    } catch (const FileError& error) {
      std::ofstream("message") << error.what();
    }
    return 0;
  });
  folder.run("chmod 755 .");
  REQUIRE(status == 0);
  return folder.read("message");
}

TEST_CASE("the source is never written over, under any name") {
  const Folder folder;
  const std::string command =
      GENERATE(as<std::string>(), "djc a.dj -o ./a.dj", "ln -s a.dj a.dism; djc a.dj", "ln a.dj a.dism; djc a.dj",
               "djc - -o a.dj <a.dj", "djc --emit=ast a.dj >>a.dj", "ln -s a.dj big.dism; djc big.dj a.dj");
  CHECK(folder.failureOf(command) == "2 djc: error: will not write over the source file a.dj\n");
  CHECK(folder.read("a.dj") == "main { printNat(1); }\n");
}

TEST_CASE("a path that cannot be written is named, with the cause") {
  const Folder folder;
  CHECK(folder.failureOf("djc a.dj -o no/a.dism") ==
        "2 djc: error: cannot write no/a.dism: No such file or directory\n");
  CHECK(folder.failureOf("mkdir a.dism; djc a.dj") == "2 djc: error: cannot write a.dism: Is a directory\n");
  CHECK(folder.failureOf("ln -s loop loop; djc a.dj -o loop") ==
        "2 djc: error: cannot write loop: Too many levels of symbolic links\n");
}

TEST_CASE("a read-only file is left as it was, and a read-only folder gets no new file") {
  const Scratch folder;
  CHECK(writeAsUser(folder, "chmod 555 .", "new") == "cannot write out: Permission denied");
  folder.write("out", "old");
  CHECK(writeAsUser(folder, "chmod 777 .; chmod 444 out", "new") == "cannot write out: Permission denied");
  CHECK(folder.read("out") == "old");
}

TEST_CASE("a file that may be written but not replaced is written in place") {
  const std::string folderMode = GENERATE(as<std::string>(), "555", "1777");
  const std::string contents = GENERATE(as<std::string>(), "", "new", "much longer than it was");
  const Scratch folder;
  folder.write("out", "the old text");
  CHECK(writeAsUser(folder, "chmod 666 out; chmod " + folderMode + " .", contents).empty());
  CHECK(folder.read("out") == contents);
  CHECK(folder.run("ls -A").out == "message\nout\n");
}

TEST_CASE("a write in place that finds no room keeps the old text") {
  const Scratch folder;
  folder.write("out", "old");
  CHECK(writeAsUser(folder, "chmod 666 out; chmod 555 .", std::string(1000, 'x'), 100) ==
        "cannot write out: File too large");
  CHECK(folder.read("out") == "old");
}

TEST_CASE("a file that is mounted into a container is written") {
  const Folder folder;
  if (folder.run("touch host out; unshare -rm mount --bind host out").status != 0) SKIP("it needs user namespaces");
  CHECK(folder.failureOf("unshare -rm sh -c 'mount --bind host out && djc a.dj -o out'") == "0 ");
  CHECK(folder.read("host") == folder.run("djc a.dj -o -").out);
}

TEST_CASE("a replaced file keeps its owner and group") {
  if (geteuid() != 0) SKIP("only root may give a file away");
  const Folder folder;
  CHECK(
      folder.run("touch a.dism; chown 123:456 a.dism; djc a.dj; ls -ln a.dism | awk '{print $3, $4, ($5 > 0)}'").out ==
      "123 456 1\n");
}

TEST_CASE("a full disk is reported") {
  const Folder folder;
  CHECK(folder.failureOf("djc a.dj -o /dev/full") == "2 djc: error: cannot write /dev/full: No space left on device\n");
  CHECK(folder.failureOf("djc --help >/dev/full") ==
        "2 djc: error: cannot write standard output: No space left on device\n");
}

TEST_CASE("a write that fails half way keeps the old file and leaves no other") {
  const Folder folder;
  folder.write("big.dism", "old");
  CHECK(folder.failureOf("ulimit -f 8; djc big.dj") == "2 djc: error: cannot write big.dism: File too large\n");
  CHECK(folder.read("big.dism") == "old");
  CHECK(folder.run("ls -A").out == "a.dj\nbig.dism\nbig.dj\n");
}

TEST_CASE("a kill in the middle of a write keeps the old file") {
  const Scratch folder;
  folder.write("out", "old");
  const int status = statusOfChild([&] {
    // The signal for passing the size limit comes when part of the text has been written.
    const rlimit limit{4096, 4096};
    setrlimit(RLIMIT_FSIZE, &limit);
    std::signal(SIGXFSZ, [](int) { raise(SIGKILL); });
    writeFile(folder.path("out"), std::string(100'000, 'x'));
    return 0;
  });
  CHECK((WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL));
  CHECK(folder.read("out") == "old");
#ifdef O_TMPFILE
  const bool hasNamelessFiles = Descriptor(open(folder.path().c_str(), O_TMPFILE | O_WRONLY, 0600)).isOpen();
  if (hasNamelessFiles) CHECK(folder.run("ls -A").out == "out\n");
#endif
}

TEST_CASE("a closed pipe is reported") {
  const auto outcome = Folder().run("{ djc --emit=ast big.dj; echo $? >&2; } | true");
  CHECK(outcome.err == "djc: error: cannot write standard output: Broken pipe\n2\n");
}

TEST_CASE("compiles to one file at once leave one of their outputs, whole") {
  const Folder folder;
  const auto outcome = folder.run("for i in 1 2 3 4; do djc -O0 big.dj -o out & djc a.dj -o out & done; wait");
  CHECK(outcome.err.empty());
  const std::string out = folder.read("out");
  CHECK((out == folder.run("djc -O0 big.dj -o -").out || out == folder.run("djc a.dj -o -").out));
  CHECK(folder.run("ls -A").out == "a.dj\nbig.dj\nout\n");
}

TEST_CASE("a link, a pipe, an open file and a file's mode all survive a write") {
  const Folder folder;
  const std::string code = folder.run("djc a.dj -o -").out;
  REQUIRE_FALSE(code.empty());
  CHECK(folder.run("mkdir d; ln -s real d/link; djc a.dj -o d/link && test -L d/link && cat d/real").out == code);
  CHECK(folder.run("mkfifo pipe; cat pipe & djc a.dj -o pipe; wait; test -p pipe || echo replaced").out == code);
  CHECK(folder.run("echo first >log; djc a.dj -o /dev/stdout >>log; cat log").out == "first\n" + code);
  CHECK(folder.run("touch a.dism; chmod 640 a.dism; djc a.dj; ls -l a.dism").out.starts_with("-rw-r-----"));
}

}  // namespace
}  // namespace djc::testing
