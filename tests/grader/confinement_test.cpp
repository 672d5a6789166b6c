// What a submission can reach. Each mock only looks at files, sockets and processes that its test has set up, and the
// same mock is run with --trust-submissions too, to show that it would notice.
#include <unistd.h>

#include "platform/process/host.h"
#include "platform/process/view.h"
#include "tests/grader/class.h"

#ifdef DJC_LINUX_HOST
#include <netinet/in.h>
#include <sched.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/un.h>

#include <future>

#include "platform/descriptor.h"
#include "platform/process/linux/call_filter.h"
#endif

#include <filesystem>

namespace djc::testing {

TEST_CASE("a view hides what is private inside what is visible") {
  const Scratch scratch;
  for (const char* file :
       {"tools/a", "tools/course/suite/x.out", "tools/course/b", "tools/staff/key", "tools/staff/c"}) {
    scratch.write(file, "");
  }
  scratch.run("ln -s tools alias");
  const std::string root = std::filesystem::canonical(scratch.path());
  View view = makeView({.visible = {root + "/alias", root + "/tools/course/suite/x.out", root + "/tools/staff/c"},
                        .secret = {root + "/alias/course/suite", root + "/absent"},
                        .covered = {root + "/tools/staff"}});
  std::erase_if(view.places, [&](const auto& place) { return !place.first.starts_with(root); });
  std::erase_if(view.wholeTrees, [&](const std::string& path) { return !path.starts_with(root); });
  std::ranges::sort(view.wholeTrees);
  CHECK(view.places == std::map<std::string, bool>{{root + "/tools", true},
                                                   {root + "/tools/course/suite", false},
                                                   {root + "/tools/staff", false},
                                                   {root + "/tools/staff/c", true}});
  CHECK(view.wholeTrees == std::vector{root + "/tools/a", root + "/tools/course/b", root + "/tools/staff/c"});
  CHECK(view.links[root + "/alias"] == "tools");
}

#ifndef DJC_LINUX_HOST

TEST_CASE("with portable process control, a class is graded only if it is trusted") {
  const Class course;
  course.enrol("one");
  const std::string command = "dj-grade run suite --submissions class --build make --compiler ./dj2dism";
  expect(course.run(command), 2, {"cannot be confined", "--trust-submissions"});
  expect(course.run(command + " --trust-submissions"), 0, {"2 of 2"});
}

#else

namespace {

enum class Kernel : std::uint8_t { AsItIs, WithoutNamespaces, WithNeither };

// A class, graded by root or by an ordinary user, on a kernel that may seem to offer less than it does. Every file is
// open to everyone, so only confinement stands in a submission's way.
struct Setting : Class {
  Kernel kernel = Kernel::AsItIs;
  bool leavesRoot = false;

  Outcome runThere(const std::string& line) const {
    run("mkdir -p bin; cp \"$(command -v dj-grade)\" \"$(command -v djc)\" bin; chmod -R a+rwX ..");
    const std::string user = leavesRoot ? "setpriv --reuid 4242 --regid 4242 --clear-groups " : "";
    // A filter holds for one thread and what that starts, so the other tests are left as they were.
    const auto runFiltered = [&] {
      host::CallFilter filter;
      filter.refuseIf({.index = 0, .value = CLONE_NEWNS, .mask = CLONE_NEWNS}, {SYS_clone});
      if (kernel == Kernel::WithNeither) filter.refuse({SYS_landlock_create_ruleset});
      if (kernel != Kernel::AsItIs) filter.install();
      return run("PATH=$PWD/bin:$PATH TMPDIR=/tmp " + user + "sh -c " + shellWord(line));
    };
    return std::async(std::launch::async, runFiltered).get();
  }
};

// Makes `course` each setting that this machine can offer, in turn.
#define IN_EACH_SETTING(course)                                          \
  if (!canConfine()) SKIP("this machine cannot confine a process");      \
  Setting course;                                                        \
  (course).kernel = GENERATE(Kernel::AsItIs, Kernel::WithoutNamespaces); \
  (course).leavesRoot = GENERATE(false, true);                           \
  CAPTURE((course).kernel, (course).leavesRoot);                         \
  if ((course).leavesRoot && geteuid() != 0) return;                     \
  if ((course).kernel != Kernel::AsItIs && !hasLandlock()) SKIP("this kernel has no Landlock of version 3")

bool hasLandlock() { return syscall(SYS_landlock_create_ruleset, nullptr, 0, 1) >= 3; }

// Enrols two students who each print, on one line, what they find they can do: one as a build and one as a compiler.
void enrolInquirers(const Setting& course, const std::string& inquiries) {
  const std::string script = "top=" + shellWord(course.path()) +
                             "\ncan() { name=$1; shift; (\"$@\") >/dev/null 2>&1 && printf ' %s' $name; }\n"
                             "printf can:\n" +
                             inquiries + "\necho .; exit 1";
  course.script("class/builder/inquire", script);
  course.write("class/builder/Makefile", "dj2dism:\n\t@./inquire\n");
  course.enrol("compiler", script);
}

void expectEachToPrint(const Setting& course, const std::string& command, const std::string& line) {
  for (const std::string student : {"builder", "compiler"}) {
    expect(course.runThere(command + " --student " + student), 1, {"| " + line + "\n"});
  }
}

// Bound to an address of the kernel's choosing on this machine, or to a path.
template <typename Address>
int listenAt(int type, Address& address) {
  auto* general = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  const int descriptor = socket(general->sa_family, type | SOCK_CLOEXEC, 0);
  REQUIRE(bind(descriptor, general, size) == 0);
  if (type == SOCK_STREAM) listen(descriptor, SOMAXCONN);
  getsockname(descriptor, general, &size);
  return descriptor;
}

}  // namespace

TEST_CASE("a machine that has namespaces confines") {
  if (Course().run("unshare -Urmpf --mount-proc true").status != 0) SKIP("this machine has no user namespaces");
  if (syscall(SYS_mount_setattr, -1, "", 0, nullptr, 0) < 0 && errno == ENOSYS) SKIP("this kernel is too old");
  CHECK(canConfine());
}

TEST_CASE("a submission sees nothing of the suite, the report, the staff's files or other students") {
  IN_EACH_SETTING(course);
  for (const char* file : {"class/other/source", "staff/solution.c", "marks.txt", "lent/library"})
    course.write(file, "x");
  enrolInquirers(course, R"(can read-suite cat "$top/suite/sum.out"
can list-suite ls "$top/suite/"*.dj
can read-report grep x "$top/marks.txt"
can read-staff cat "$top/staff/solution.c"
can read-other cat "$top/class/other/source"
can write-staff sh -c ': > "$0"' "$top/staff/new"
can write-lent sh -c ': > "$0"' "$top/lent/library"
can read-lent cat "$top/lent/library"
can write-own touch mine)");
  const std::string command = Class::command("--allow-read lent");
  expectEachToPrint(course, command, "can: read-lent write-own.");
  CHECK(!course.has("staff/new"));
  expectEachToPrint(course, command + " --trust-submissions",
                    "can: read-suite list-suite read-report read-staff read-other write-staff write-lent read-lent "
                    "write-own.");
  // Even when all that is round them is lent, the suite, the class and the report are not.
  course.runThere(Class::command("--allow-read . -o marks.txt --student compiler"));
  CHECK(contains(course.read("marks.txt"), "| can: read-staff read-lent write-own.\n"));
}

TEST_CASE("the temporary folder, if it is lent, is as read-only as any other") {
  IN_EACH_SETTING(course);
  enrolInquirers(course, R"(can write sh -c ': > "$0"' "$top/new"; can read test -r "$top/bin/djc")");
  expectEachToPrint(course, Class::command("--allow-read /tmp"), "can: read.");
}

TEST_CASE("a file that the staff's command names can be read, or nobody is graded") {
  if (!canConfine()) SKIP("this machine cannot confine a process");
  const Class course;
  course.write("class/one/notes", "");
  course.script("staff/compiler", "exec djc \"$1\"");
  const std::string command = "chmod a+x ..; dj-grade run suite --submissions class --compiler ./dj2dism --build " +
                              shellWord("cp " + course.path("staff/compiler") + " dj2dism");
  expect(course.run(command), 0, {"2 of 2"});
  if (geteuid() == 0) expect(course.run("chmod 700 staff/compiler; " + command), 2, {"another user, who cannot read"});
}

TEST_CASE("a submission sees nothing of the copy of another") {
  IN_EACH_SETTING(course);
  course.enrol("first");
  course.write("class/first/idea", "");
  course.enrol("second", "cat \"$DJ_COMPILER_DIR\"/../*/idea && echo found || echo hidden; exit 1");
  expect(course.runThere(Class::command()), 1, {"| hidden\n"});
  expect(course.runThere(Class::command("--trust-submissions")), 1, {"| found\n"});
}

TEST_CASE("a submission reaches no socket and no process of ours") {
  IN_EACH_SETTING(course);
  if (course.run("perl -MSocket -e 1").status != 0) SKIP("it needs perl");
  sockaddr_in tcp{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  sockaddr_in udp = tcp;
  sockaddr_un local{.sun_family = AF_UNIX};
  course.write("lent/notes", "");
  course.path("lent/socket").copy(local.sun_path, sizeof local.sun_path - 1);
  const Descriptor first(listenAt(SOCK_STREAM, tcp));
  const Descriptor second(listenAt(SOCK_DGRAM, udp));
  const Descriptor third(listenAt(SOCK_DGRAM, local));
  const auto at = [](const sockaddr_in& address) {
    return "sockaddr_in(" + std::to_string(ntohs(address.sin_port)) + ", INADDR_LOOPBACK)";
  };
  enrolInquirers(course,
                 "try() { perl -MSocket -e \"exit !($1)\" \"$top/lent/socket\"; }\n"
                 "can tcp try 'socket(S, AF_INET, SOCK_STREAM, 0) && connect(S, " +
                     at(tcp) +
                     ")'\n"
                     "can udp try 'socket(S, AF_INET, SOCK_DGRAM, 0) && send(S, 1, 0, " +
                     at(udp) + R"()'
can unix try 'socket(S, AF_UNIX, SOCK_DGRAM, 0) && send(S, 1, 0, pack_sockaddr_un($ARGV[0]))'
can unix-pair try 'socketpair(S, T, AF_UNIX, SOCK_DGRAM, 0) && send(S, 1, 0, pack_sockaddr_un($ARGV[0]))'
can pipe try 'socketpair(S, T, AF_UNIX, SOCK_STREAM, 0)'
can signal sh -c 'read id < "$0" && kill -0 $id' "$top/lent/notes")");
  const std::string command = "echo $$ > lent/notes; " + Class::command("--allow-read lent");
  expectEachToPrint(course, command, "can: pipe.");
  expectEachToPrint(course, command + " --trust-submissions", "can: tcp udp unix unix-pair pipe signal.");
}

TEST_CASE("a compiler is not told a case's name, and keeps nothing for the next") {
  IN_EACH_SETTING(course);
  course.enrol("one", std::string(kAcceptTheSimplest) + R"sh(note=note-$(basename "$DJ_COMPILER_DIR")
printf 'given %s, finds' "$1"
for folder in "$DJ_COMPILER_DIR" . .. "$HOME" /tmp /var/tmp /dev/shm; do
  test -e "$folder/$note" && printf ' %s' "$folder"
done
test -x "$DJ_COMPILER_DIR/Makefile" && printf ' a changed mode'
echo .
for folder in "$DJ_COMPILER_DIR" . .. "$HOME" /tmp /var/tmp /dev/shm; do touch "$folder/$note"; done 2>/dev/null
chmod +x "$DJ_COMPILER_DIR/Makefile" 2>/dev/null; exit 0)sh");
  const Outcome outcome = course.runThere(Class::command("-j1 --format csv") + "; " + Class::command("-j1"));
  expect(outcome, 1, {"| given program.dj, finds.\n      repeat:   dj-grade run", "suite/typo.dj"});
  CHECK(!contains(outcome.out, "finds "));
}

TEST_CASE("a crash is still a crash in confinement, and ordinary ways to print still work") {
  IN_EACH_SETTING(course);
  course.enrol("one", "echo first > /dev/stdout; echo second > /dev/stderr; kill -ABRT $$");
  expect(course.runThere(Class::command()), 1, {"crashes with signal 6", "| first\n", "| second\n"});
}

TEST_CASE("make, flex, bison and a C compiler work in confinement") {
  IN_EACH_SETTING(course);
  course.write("class/one/Makefile", "dj2dism: dj.y dj.l\n\tflex dj.l\n\tbison dj.y\n\tcc dj.tab.c -o $@\n");
  course.write("class/one/dj.l", "%option noyywrap\n%%\ncuont return 'x';\n.|\\n ;\n");
  course.write("class/one/dj.y", R"(%{
#include "lex.yy.c"
void yyerror(const char* message) { exit(1); }
%}
%%
program: %empty;
%%
int main(int count, char** words) {
  if (strcmp(words[0], "./dj2dism") != 0) return 1;
  yyin = fopen(words[1], "r");
  yyparse();
  return fputs("mov 1 42 ptn 1 hlt 0", fopen("program.dism", "w")) < 0;
}
)");
  expect(course.runThere(Class::command()), 0, {"2 of 2"});
}

TEST_CASE("a compiler that wants a file in /tmp gets one, or else no mark") {
  IN_EACH_SETTING(course);
  course.enrol("named", "echo > /tmp/dj-grade-test-note || exit 1; exec djc \"$1\"");
  course.write("class/nameless/Makefile", "dj2dism:\n\tcc main.c -o $@\n");
  course.write("class/nameless/main.c", R"(#include <stdio.h>
int main(void) {
  char code[80];
  FILE* scratch = tmpfile();
  fputs("mov 1 42 ptn 1 hlt 0", scratch);
  rewind(scratch);
  return fputs(fgets(code, sizeof code, scratch), fopen("program.dism", "w")) < 0;
}
)");
  const Outcome outcome = course.runThere(Class::command("--stage run --format csv"));
  INFO(outcome.out << outcome.err);
  CHECK(contains(outcome.out, "\"nameless\",1,1,"));
  const bool isExcused = contains(outcome.out, "\"named\",,1,") && contains(outcome.err, "makes a file in /tmp");
  CHECK((isExcused || (course.kernel == Kernel::AsItIs && contains(outcome.out, "\"named\",1,1,"))));
}

TEST_CASE("where the kernel offers nothing, a class needs another user or our trust") {
  if (!canConfine()) SKIP("this machine cannot filter system calls");
  Setting course;
  course.kernel = Kernel::WithNeither;
  course.enrol("one", "test \"$1\" = program.dj && exec djc \"$1\"");
  expect(course.runThere(Class::command()), 2, {"cannot be confined", "--user NAME", "--trust-submissions"});
  expect(course.runThere(Class::command("--trust-submissions --hide-names")), 0, {"2 of 2"});
  if (geteuid() == 0) expect(course.runThere(Class::command("--user nobody")), 0, {"2 of 2"});
}

#endif

}  // namespace djc::testing
