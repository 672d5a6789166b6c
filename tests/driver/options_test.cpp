// Editions and the options that choose them.
#include "tests/frontend/front_end.h"
#include "tests/harness/catch.h"

namespace djc::testing {
namespace {

bool haveSameSwitches(Edition one, const Edition& other) {
  one.name = other.name;
  return one == other;
}

TEST_CASE("the switches can make each year out of the default") {
  const auto matches = [](std::string_view year, const std::string& flags) {
    return haveSameSwitches(editionOf(flags), findEdition(year).value());
  };
  const std::string plain = "--without=bool,static,instanceof ";
  const std::string like2016 = plain + "--without=less,and --with=greater,or,object-keyword --precedence=A";
  const std::string like2017 = plain + "--without=for --with=while,parameter-lists --underscores=inner --precedence=A";
  const std::string like2025 =
      plain + "--without=for,and,leading-zeros --with=while,or,final,assert --underscores=anywhere --precedence=C";
  CHECK(matches("2016", like2016));
  CHECK(matches("2017", like2017));
  CHECK(matches("2020", "--without=less --with=greater"));
  CHECK(matches("2021", like2025 + " --branch=bgt"));
  CHECK(matches("2022", like2016 + " --branch=bgt"));
  CHECK(matches("2023", like2017 + " --without=less --with=greater --branch=bgt"));
  CHECK(matches("2024", ""));
  CHECK(matches("2025", like2025));
  CHECK(matches("all", "--with=while,greater,or,parameter-lists,final,assert --underscores=anywhere"));
}

TEST_CASE("a switch adjusts the year whether it comes before or after") {
  CHECK(editionOf("--branch=blt --with for --edition=2021") ==
        editionOf("\xEF\xBB\xBF--edition 2021\r\n--with=for\t--branch=blt\r\n"));
  CHECK(editionOf("--edition=2021 --edition=2023") == findEdition("2023"));
}

TEST_CASE("a default can be overridden") {
  EditionOptions options;
  options.read("--with=while --without=static");
  options.keepAsDefaults();
  options.read("--without=while --with=static");
  CHECK(options.edition() == defaultEdition());
}

TEST_CASE("senseless options are refused with the reason") {
  CHECK_THROWS_WITH(editionOf("--edition=1999"),
                    "--edition cannot be `1999`; choose from 2016, 2017, 2020, 2021, 2022, 2023, 2024, 2025, all");
  CHECK_THROWS_WITH(editionOf("--branch"), "--branch cannot be ``; choose from blt, bgt");
  CHECK_THROWS_WITH(editionOf("--with=,"), "--with needs a list of features");
  CHECK_THROWS_WITH(editionOf("--run"), "`--run` is not an edition option");
  CHECK_THROWS_WITH(editionOf("--with=or --without=or"), "--with=or and --without=or contradict each other");
  CHECK_THROWS_WITH(editionOf("--without=for"),
                    "these options leave DJ with no loop; it needs --with=for or --with=while");
  CHECK_THROWS_WITH(editionOf("--without=less"),
                    "these options leave DJ with no way to order numbers; it needs --with=less or --with=greater");
  CHECK_THROWS_WITH(editionOf("--without=and"),
                    "these options leave DJ with no way to join tests; it needs --with=and or --with=or");
}

}  // namespace
}  // namespace djc::testing
