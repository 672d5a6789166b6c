// The back end as a whole: checked tree -> SSA -> optimised SSA -> DISM program -> text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "codegen/compiled_program.h"
#include "codegen/listing.h"
#include "typecheck/checked_program.h"

namespace djc {

struct CodegenOptions {
  bool optimise = true;
  bool branchOnGreater = false;  // Use bgt in place of blt.
  bool verify = false;           // Check the IR after every pass, and throw std::logic_error if it is broken.
  // Methods to compile as at -O0 regardless. The compiler falls back on that rarely, so tests ask for it.
  std::vector<MethodId> unoptimisedMethods;
  std::vector<std::string> skippedPasses;  // Some of optionalPassNames().
  std::string shownPass;                   // One of passNames(), for toPassesText().
};

CompiledProgram generateCode(const CheckedProgram& checked, const CodegenOptions& options);

// The program as a .dism file, with each source line as a comment above its code.
std::string toDismText(const CompiledProgram& compiled, const Source& source);

// The lines of toDismText.
std::vector<ListingLine> listDism(const CompiledProgram& compiled, const Source& source);

// The SSA that generateCode() turns into DISM, as text and as a Graphviz picture. A method that fell back says why.
std::vector<ListingLine> listIr(const CheckedProgram& checked, const CodegenOptions& options);
std::string toCfgDot(const CheckedProgram& checked, const CodegenOptions& options);

// Each method's code after each pass that changed it, in the order in which that happened. If CodegenOptions::shownPass
// is set, only after that pass.
std::string toPassesText(const CheckedProgram& checked, const CodegenOptions& options);

struct PassListing {
  std::vector<ListingLine> lines;                // Those of toPassesText.
  std::vector<std::string_view> changingPasses;  // Every pass that changed some method, in the order of passNames().
};

PassListing listPasses(const CheckedProgram& checked, const CodegenOptions& options);

// The names of all the passes, from lowering to the machine's, and of those that can be left out.
std::vector<std::string_view> passNames();
std::vector<std::string_view> optionalPassNames();

}  // namespace djc
