// From parameter lists to exactly one parameter. A method with none gets one that it does not use. In a method with
// several, all but the last travel in new fields of the receiver, so that a call allocates nothing.
//
//     nat add(nat a, nat b) { a + b; }    =>    nat addA;
//                                               C setAddA(nat value) { addA = value; this; }
//                                               nat add(nat b) { nat a; a = addA; a + b; }
//     c.add(1, 2)                         =>    c.setAddA(1).add(2)
//
// A later argument might call the same method and overwrite such a field. So where one has an effect, the receiver and
// all the arguments are first evaluated into new locals.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <span>
#include <vector>

#include "reference/translator/effects.h"
#include "reference/translator/passes.h"
#include "reference/translator/rewriter.h"

namespace djc::reference {
namespace {

using ast::ExprId;

// What carries one parameter.
struct Carrier {
  std::string field;
  std::string setter;
};

class ParameterRewriter : public Rewriter {
 public:
  ParameterRewriter(const Source& source, const Edition& edition)
      : Rewriter(source, edition), effects_(effectsOf(program())) {}

 private:
  const SymbolTables& symbols() const { return program().symbols; }

  // An override uses the carriers of the method that it overrides.
  MethodId originOf(MethodId id) const {
    while (symbols().methods[id].overrides) id = *symbols().methods[id].overrides;
    return id;
  }

  const Carrier& carrierOf(MethodId method, std::uint32_t parameter) {
    const auto [entry, isNew] = carriers_.try_emplace({originOf(method), parameter});
    if (isNew) {
      const MethodInfo& info = symbols().methods[method];
      entry->second.field = editor().freshName(info.name + capitalised(info.variables[VariableId{parameter}].name));
      entry->second.setter = editor().freshName("set" + capitalised(entry->second.field));
    }
    return entry->second;
  }

  Phrase rewrite(ExprId id) override {
    const auto* call = tree().as<ast::Call>(id);
    if (call == nullptr || call->arguments.count == 1) return copy(id);
    const auto* method = std::get_if<MethodId>(&program().bindings[id]);
    // The wrong number of arguments is an error that cannot be made with one parameter.
    if (method != nullptr && symbols().methods[*method].parameterCount != call->arguments.count) return copy(id);

    std::string receiver = call->receiver ? operand(rewrite(*call->receiver), kPrimary) : "this";
    std::vector<std::string> arguments;
    for (const ExprId argument : tree()[call->arguments]) arguments.push_back(rewrite(argument).text);
    if (arguments.empty()) arguments.emplace_back("0");
    if (method != nullptr && needsLocals(*call)) receiver = evaluateIntoLocals(*method, receiver, arguments);

    std::string text = call->receiver || receiver != "this" ? receiver + "." : "";
    for (std::uint32_t index = 0; method != nullptr && index + 1 < arguments.size(); ++index) {
      text += fmt::format("{}({}).", carrierOf(*method, index).setter, arguments[index]);
    }
    return {fmt::format("{}{}({})", text, tree().spellings[call->name.symbol], arguments.back())};
  }

  bool needsLocals(const ast::Call& call) const {
    const std::span<const ExprId> arguments = tree()[call.arguments];
    const auto acts = [&](ExprId argument) { return effects_[argument].acts; };
    return isValid() && !arguments.empty() && std::ranges::any_of(arguments.subspan(1), acts);
  }

  // Returns an expression that fills the locals and yields the receiver. The arguments become the locals' names.
  std::string evaluateIntoLocals(MethodId method, const std::string& receiver, std::vector<std::string>& arguments) {
    const MethodInfo& info = symbols().methods[method];
    const std::string object =
        receiver == "this" ? receiver : declareLocal(symbols().classes[*info.owner].name, "receiver");
    std::string statements = object == receiver ? "" : fmt::format("{} = {}; ", object, receiver);
    for (const VariableId id : IdRange<VariableId>{0, info.parameterCount}) {
      const std::string local = declareLocal(symbols().nameOf(info.variables[id].type), info.variables[id].name);
      statements += fmt::format("{} = {}; ", local, arguments[indexOf(id)]);
      arguments[indexOf(id)] = local;
    }
    return operand(sequence(statements + object, "null"), kPrimary);
  }

  void rewriteDeclarations() override {
    std::uint32_t count = 0;
    for (const ast::Class& declared : tree().classes) {
      std::vector<std::string> fields;
      std::vector<std::string> setters;
      for (const ast::Method& method : declared.methods) {
        const MethodId id{count++};
        keepLastParameter(method, id);
        for (std::uint32_t index = 0; originOf(id) == id && index + 1 < method.parameters.size(); ++index) {
          const Carrier& carrier = carrierOf(id, index);
          const std::string type = editor().textOf(method.parameters[index].type.name.span);
          fields.push_back(fmt::format("{} {};", type, carrier.field));
          setters.push_back(fmt::format("{} {}({} value) {{ {} = value; this; }}",
                                        tree().spellings[declared.name.symbol], carrier.setter, type, carrier.field));
        }
      }
      fields.insert(fields.end(), setters.begin(), setters.end());
      if (!fields.empty()) insertBefore(declared.methods.front(), fields);
    }
  }

  void keepLastParameter(const ast::Method& method, MethodId id) {
    if (method.parameters.empty()) {
      const Token& open = editor().tokens()[editor().tokenAt(method.name.span.end)];
      if (unused_.empty()) unused_ = editor().freshName("unused");
      return editor().insert(open.span.end, "nat " + unused_);
    }
    editor().replace({spanOf(method.parameters.front()).begin, spanOf(method.parameters.back()).begin}, "");
    const std::uint32_t start = startOf(method.body.exprs);
    const std::string separator = editor().separatorAt(start);
    std::string assignments;
    for (std::uint32_t index = 0; index + 1 < method.parameters.size(); ++index) {
      const ast::Variable& parameter = method.parameters[index];
      editor().insert(start, editor().textOf(spanOf(parameter)) + ";" + separator);
      assignments +=
          fmt::format("{} = {};{}", tree().spellings[parameter.name.symbol], carrierOf(id, index).field, separator);
    }
    editor().insert(start, assignments);
  }

  static Span spanOf(const ast::Variable& variable) { return {variable.type.name.span.begin, variable.name.span.end}; }

  // The new members go above any comment that describes the method.
  void insertBefore(const ast::Method& method, const std::vector<std::string>& members) {
    const std::size_t first = editor().tokenAt(method.result.name.span.begin) - (method.isFinal ? 1 : 0);
    const Span gap{editor().tokens()[first - 1].span.end, editor().tokens()[first].span.begin};
    const std::size_t lineEnd = editor().textOf(gap).find_first_of("\r\n");
    const std::uint32_t place = gap.begin + (lineEnd == std::string::npos ? 0 : static_cast<std::uint32_t>(lineEnd));
    for (const std::string& member : members) editor().insert(place, editor().separatorAt(gap.end) + member);
  }

  IdVector<ExprId, Effects> effects_;
  std::map<std::pair<MethodId, std::uint32_t>, Carrier> carriers_;
  std::string unused_;
};

}  // namespace

std::string removeParameterLists(const Source& source, const Edition& edition) {
  return ParameterRewriter(source, edition).run();
}

}  // namespace djc::reference
