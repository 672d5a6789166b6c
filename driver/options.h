// The options that choose an edition, shared by djc, dj-grade and the djc.flags files of test suites.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "lexer/edition.h"

namespace djc {

// A wrong call. Its text is a whole message.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Options are given one at a time. A later one overrides an earlier one of its kind, and the switches adjust the
// year whether they come before or after it. Each function throws UsageError for what it does not understand.
class EditionOptions {
 public:
  EditionOptions() = default;
  // Starts from this edition in place of the default one.
  explicit EditionOptions(const Edition& base) : year_(base) {}

  // set("--with", "for,while")
  void set(std::string_view option, std::string_view value);

  // Options separated by white space, as in a djc.flags file: "--edition=2021 --with=for".
  void read(std::string_view text);

  // Makes the options so far mere defaults: a later --with then overrides an earlier --without, and the reverse.
  void keepAsDefaults();

  // Refuses a senseless combination. --branch ends up in Edition::branchesOnGreater.
  Edition edition() const;

  // Whether any option was given.
  bool empty() const { return words_.empty(); }
  // What was given, each as "--option=value", for repeating in a command.
  const std::vector<std::string>& words() const { return words_; }

  // Declares the options to a CLI::App. This is a template so that only the files with a main() compile CLI11.
  template <typename App>
  void addTo(App& app) {
    for (const Description& description : kDescriptions) {
      const auto setter = [this, &description](const std::string& value) { set(description.option, value); };
      app.template add_option_function<std::string>(description.option, setter, description.help)
          ->type_name(description.value)
          ->trigger_on_parse()
          ->group("Edition");
    }
  }

 private:
  struct Description {
    const char* option;
    const char* value;
    const char* help;
  };
  static constexpr std::array<Description, 6> kDescriptions = {{
      {"--edition", "YEAR|all", "2016, 2017, 2020 to 2025, or every feature at once (default: 2024)"},
      {"--with", "FEATURE,...",
       "Add features: for while less greater and or parameter-lists bool\nstatic instanceof final assert "
       "object-keyword leading-zeros"},
      {"--without", "FEATURE,...", "Take features away"},
      {"--underscores", "none|inner|anywhere", "Where a name may have `_`"},
      {"--precedence", "A|B|C", "The scheme of operator precedence"},
      {"--branch", "blt|bgt", "The branch instruction of the DISM (default: that of the year)"},
  }};

  Edition year_ = defaultEdition();
  std::uint32_t addedByDefault_ = 0;
  std::uint32_t removedByDefault_ = 0;
  std::uint32_t added_ = 0;
  std::uint32_t removed_ = 0;
  std::optional<Underscores> underscores_;
  std::optional<Precedence> precedence_;
  std::optional<bool> branchesOnGreater_;
  std::vector<std::string> words_;
};

}  // namespace djc
