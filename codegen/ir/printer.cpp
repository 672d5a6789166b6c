// Values and blocks are numbered as they appear, so that the text does not depend on what passes have come and gone.
#include "codegen/ir/printer.h"

#include <fmt/format.h>

namespace djc::ir {
namespace {

// A class's name is written once in the source but on many lines here, so a long one would make the text quadratic.
// The id keeps shortened names apart.
template <typename Id>
std::string shortened(std::string_view name, Id id) {
  constexpr std::size_t kLongestName = 64;
  if (name.size() <= kLongestName) return std::string(name);
  return fmt::format("{}...{}", name.substr(0, kLongestName), indexOf(id));
}

class Printer {
 public:
  Printer(const Module& module, const Function& function)
      : module_(module), function_(function), flow_(function), names_(nameValues(function, flow_)) {}

  void list(std::vector<ListingLine>& lines) const {
    const Span span = module_.symbols.methods[function_.method].span;
    lines.push_back({name(function_.method) + ":", span});
    if (!fallbackNote().empty()) lines.push_back({"  ; " + fallbackNote(), span});
    for (const BlockId block : flow_.order) {
      if (block != kEntry) lines.push_back({name(block) + ":", {}});
      for (const ValueId id : function_[block].code) {
        if (!function_[id].is(Opcode::Statement)) lines.push_back({"  " + describe(id), function_[id].origin.span});
      }
    }
  }

  // Names are identifiers, so nothing here needs escaping.
  void draw(std::string& out) const {
    const auto node = [&](BlockId block) { return fmt::format("m{}{}", indexOf(function_.method), name(block)); };
    out += fmt::format("  subgraph cluster{} {{\n    label=\"{}{}\"\n", indexOf(function_.method),
                       name(function_.method), fallbackNote().empty() ? "" : "\\n" + fallbackNote());
    for (const BlockId block : flow_.order) {
      out += fmt::format("    {} [label=\"{}:\\l", node(block), name(block));
      for (const ValueId id : function_[block].code) {
        if (!function_[id].is(Opcode::Statement)) out += fmt::format("  {}\\l", describe(id));
      }
      out += "\"]\n";
      for (const BlockId next : function_[block].successors) {
        const char* outcome = next == function_[block].successors[0] ? " [label=yes]" : " [label=no]";
        out += fmt::format("    {} -> {}{}\n", node(block), node(next),
                           function_.terminator(block).isBranch() ? outcome : "");
      }
    }
    out += "  }\n";
  }

 private:
  // Empty unless the compiler was asked to optimise the method, and could not.
  std::string fallbackNote() const {
    const std::string_view reason = reasonFor(module_.fallbacks.methods[function_.method]);
    return reason.empty() ? "" : fmt::format("Compiled as at -O0, because {}.", reason);
  }

  std::string name(ClassId id) const { return shortened(module_.symbols.classes[id].name, id); }

  std::string name(FieldId id) const {
    const FieldInfo& field = module_.symbols.fields[id];
    return name(field.owner) + "." + shortened(field.name, id);
  }

  std::string name(MethodId id) const { return nameOf(module_.symbols, id); }

  std::string name(BlockId block) const {
    return flow_.isReachable(block) ? fmt::format("b{}", flow_.positionOf(block)) : "unreachable";
  }

  // A static object is @ and its address.
  std::string name(ValueId id) const {
    const Instruction& value = function_[id];
    const bool isReference = value.kind == Kind::Reference;
    if (!value.is(Opcode::Constant)) return names_[id].empty() ? "undefined" : names_[id];
    if (isReference && value.immediate == 0) return "null";
    return fmt::format("{}{}", isReference ? "@" : "", value.immediate);
  }

  std::string variableName(Word variable) const {
    const auto& variables = module_.symbols.methods[function_.method].variables;
    if (variable == 0) return "this";
    return variable <= variables.size() ? variables[VariableId{variable - 1}].name : std::to_string(variable);
  }

  std::string immediateOf(const Instruction& instruction) const {
    switch (instruction.opcode) {
      case Opcode::Parameter:
      case Opcode::LoadWord:
      case Opcode::StoreWord:
      case Opcode::Halt: return std::to_string(instruction.immediate);
      case Opcode::GetVariable:
      case Opcode::SetVariable: return variableName(instruction.immediate);
      case Opcode::Allocate: return name(ClassId{instruction.immediate});
      case Opcode::Load:
      case Opcode::Store: return name(instruction.field());
      case Opcode::MethodAddress:
      case Opcode::Call:
      case Opcode::Dispatch:
      case Opcode::Switch: return name(instruction.method());
      default: return "";
    }
  }

  std::string describe(ValueId id) const {
    const Instruction& instruction = function_[id];
    const Block& block = function_[instruction.block];
    std::string text = instruction.kind == Kind::None ? "" : name(id) + " = ";
    text += infoOf(instruction.opcode).name;
    if (const std::string immediate = immediateOf(instruction); !immediate.empty()) text += " " + immediate;
    for (std::uint32_t index = 0; index < instruction.operands.size(); ++index) {
      text += index == 0 ? " " : ", ";
      if (instruction.is(Opcode::Phi) && index < block.predecessors.size()) {
        text += name(block.predecessors[index]) + ": ";
      }
      text += name(instruction.operands[index]);
    }
    if (!instruction.isTerminator()) return text;
    if (block.successors.size() > 1) text += " ->";
    for (const BlockId successor : block.successors) text += " " + name(successor);
    return text;
  }

  const Module& module_;
  const Function& function_;
  Flow flow_;
  IdVector<ValueId, std::string> names_;
};

}  // namespace

IdVector<ValueId, std::string> nameValues(const Function& function, const Flow& flow) {
  IdVector<ValueId, std::string> names(function.values.size());
  std::uint32_t count = 0;
  for (const BlockId block : flow.order) {
    for (const ValueId id : function[block].code) {
      const Kind kind = function[id].kind;
      if (kind != Kind::None) names[id] = fmt::format("{}{}", kind == Kind::Reference ? 'p' : 'v', count++);
    }
  }
  return names;
}

std::string nameOf(const SymbolTables& symbols, MethodId id) {
  const MethodInfo& method = symbols.methods[id];
  if (!method.owner) return "main";
  return shortened(symbols.classes[*method.owner].name, *method.owner) + "." + shortened(method.name, id);
}

std::vector<ListingLine> list(const Module& module) {
  std::vector<ListingLine> lines;
  for (const Function& function : module.functions) {
    if (!function.exists()) continue;
    if (!lines.empty()) lines.emplace_back();
    Printer(module, function).list(lines);
  }
  return lines;
}

std::vector<ListingLine> list(const Module& module, const Function& function) {
  std::vector<ListingLine> lines;
  Printer(module, function).list(lines);
  return lines;
}

std::string toText(const Module& module, const Function& function) { return djc::toText(list(module, function)); }

std::string toDot(const Module& module) {
  std::string out = "digraph program {\n  graph [fontname=monospace]\n  node [shape=box fontname=monospace]\n";
  for (const Function& function : module.functions) {
    if (function.exists()) Printer(module, function).draw(out);
  }
  return out + "}\n";
}

}  // namespace djc::ir
