// Names come from short lists of plain words, so that a case reads like one that a person wrote. No word is in two
// lists, is a keyword of any edition, or is spelled out in a template.
#include "grader/generate/variation.h"

#include <cctype>
#include <string_view>
#include <vector>

#include "grader/generate/notation.h"
#include "reference/translator/text_editor.h"
#include "support/text.h"

namespace djc::grader {
namespace {

struct Vocabulary {
  std::string_view letters;
  std::string_view words;
};

constexpr std::string_view kClassLetters = "abcd";
constexpr auto kVocabularies = std::to_array<Vocabulary>({
    {kClassLetters,
     "account badge basket bridge cabin canal castle comet engine ferry garden harbour island kettle ladder lantern "
     "meadow orchard parcel planet river robot rocket shelf signal ticket tower tunnel valley wagon"},
    {"fghs",
     "age charge colour cost depth height label length mass owner rank score size speed stock tag weight width"},
    {"mnpq",
     "add apply build carry check climb fetch fill grow lift mark measure mix move pack scale shift turn visit"},
    {"ij", "counter day i index j k lap page round step tick"},
    {"otxyz", "amount answer bound extra gap item limit number offset part rate rest result share sum total value"},
});

// The first of each number's range, and then the end of the last.
constexpr std::array<std::uint32_t, 10> kNumberRanges = {2, 5, 10, 20, 30, 40, 50, 60, 70, 100};

bool isInWord(const std::string& text, std::size_t index) {
  return index < text.size() && (std::isalnum(static_cast<unsigned char>(text[index])) != 0 || text[index] == '_');
}

}  // namespace

Variation::Variation(reference::Random& random) : random_(random) {
  for (std::size_t index = 0; index < numbers_.size(); ++index) {
    numbers_[index] = random.between(kNumberRanges[index], kNumberRanges[index + 1] - 1);
  }
  for (const Vocabulary& vocabulary : kVocabularies) {
    std::vector<std::string_view> unused = splitWords(vocabulary.words);
    for (const char letter : vocabulary.letters) {
      const auto chosen = unused.begin() + random.below(unused.size());
      names_[letter] = *chosen;
      unused.erase(chosen);
    }
  }
  for (const char letter : kClassLetters) {
    names_[static_cast<char>(letter - 'a' + 'A')] = reference::capitalised(names_[letter]);
  }
}

std::string Variation::applyTo(const std::string& text) {
  const auto choose = [this](std::string_view slot) { return random_.pick(alternativesIn(slot)); };
  return withNames(withNumbers(fillSlots(text, choose)));
}

std::string Variation::expression() {
  const char* shape = random_.pick({"$0 + $1", "$0 * $1", "$0 + $1 * $2", "($0 + $1) * $2", "$0 * $1 - $2",
                                    "$0 * ($1 + $2)", "$0 + $1 - $2", "$0 * $1 + $2 * $0"});
  const auto number = [this] { return std::to_string(random_.pick(numbers_)); };
  return reference::fill(shape, {number(), number(), number()});
}

std::string Variation::withNumbers(const std::string& text) {
  std::string result;
  for (std::size_t index = 0; index < text.size(); ++index) {
    if (text[index] != '#' || !isInWord(text, index + 1)) {
      result += text[index];
    } else if (text[++index] == 'e') {
      result += expression();
    } else {
      result += std::to_string(numbers_.at(static_cast<std::size_t>(text[index] - '1')));
    }
  }
  return result;
}

std::string Variation::withNames(const std::string& text) const {
  std::string result;
  bool isInComment = false;
  for (std::size_t index = 0; index < text.size(); ++index) {
    isInComment = text[index] != '\n' && (isInComment || text.compare(index, 2, "//") == 0);
    const auto name = names_.find(text[index]);
    const bool isName = name != names_.end() && !isInWord(text, index - 1) && !isInWord(text, index + 1);
    result += isName && !isInComment ? name->second : std::string(1, text[index]);
  }
  return result;
}

}  // namespace djc::grader
