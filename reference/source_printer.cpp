// An operand is put in parentheses when it binds more loosely than its place demands. A block with one short
// expression stays on its line, so that a reduced program is a few lines long.
#include "reference/source_printer.h"

#include <fmt/format.h>

#include "reference/precedence.h"

namespace djc::reference {
namespace {

constexpr std::size_t kShortLine = 50;

struct Printed {
  std::string text;
  int level = kPrimary;
};

std::string indented(const std::vector<std::string>& items) {
  std::string text = "{";
  for (const std::string& item : items) {
    text += "\n  ";
    for (const char character : item) character == '\n' ? text += "\n  " : text += character;
  }
  return text + "\n}";
}

std::string inBraces(const std::vector<std::string>& items) {
  if (items.empty()) return "{ }";
  const bool isShort = items.size() == 1 && items[0].size() <= kShortLine && items[0].find('\n') == std::string::npos;
  return isShort ? fmt::format("{{ {} }}", items[0]) : indented(items);
}

class Printer {
 public:
  Printer(const ast::Program& program, Precedence precedence) : program_(program), scheme_(precedence) {}

  std::string program() const {
    std::string text;
    for (const ast::Class& declared : program_.classes) text += declaration(declared) + "\n";
    return fmt::format("{}main {}\n", text, block(program_.main.exprs, program_.main.locals));
  }

 private:
  const std::string& spelling(const ast::Name& name) const { return program_.spellings[name.symbol]; }

  std::string_view spelling(const ast::TypeName& type) const {
    if (type.kind == ast::TypeName::Kind::Class) return spelling(type.name);
    return type.kind == ast::TypeName::Kind::Nat ? "nat" : "bool";
  }

  std::string declaration(const ast::Variable& variable) const {
    return fmt::format("{} {}", spelling(variable.type), spelling(variable.name));
  }

  std::string declaration(const ast::Method& method) const {
    std::string parameters;
    for (const ast::Variable& parameter : method.parameters) {
      parameters += (parameters.empty() ? "" : ", ") + declaration(parameter);
    }
    return fmt::format("{}{} {}({}) {}", method.isFinal ? "final " : "", spelling(method.result), spelling(method.name),
                       parameters, block(method.body.exprs, method.body.locals));
  }

  std::string declaration(const ast::Class& declared) const {
    std::vector<std::string> members;
    for (const ast::Variable& field : declared.statics) members.push_back("static " + declaration(field) + ";");
    for (const ast::Variable& field : declared.fields) members.push_back(declaration(field) + ";");
    for (const ast::Method& method : declared.methods) members.push_back(declaration(method));
    return fmt::format("{}class {} extends {} {}", declared.isFinal ? "final " : "", spelling(declared.name),
                       spelling(declared.superclass), inBraces(members));
  }

  std::string block(ast::ExprList exprs, const std::vector<ast::Variable>& locals = {}) const {
    std::vector<std::string> items;
    for (const ast::Variable& local : locals) items.push_back(declaration(local) + ";");
    for (const ast::ExprId id : program_[exprs]) items.push_back(operand(id) + ";");
    return inBraces(items);
  }

  std::string operand(ast::ExprId id, int level = kLoosest) const {
    Printed printed = std::visit([this](const auto& node) { return this->print(node); }, program_[id].node);
    return printed.level < level ? "(" + printed.text + ")" : std::move(printed.text);
  }

  std::string member(std::optional<ast::ExprId> receiver, const ast::Name& name) const {
    return receiver ? operand(*receiver, kPrimary) + "." + spelling(name) : spelling(name);
  }

  static Printed print(const ast::NatLiteral& literal) { return {std::to_string(literal.value)}; }
  static Printed print(const ast::BoolLiteral& literal) { return {literal.value ? "true" : "false"}; }
  static Printed print(const ast::NullLiteral&) { return {"null"}; }
  static Printed print(const ast::Error&) { return {"?"}; }
  static Printed print(const ast::This&) { return {"this"}; }
  static Printed print(const ast::Read&) { return {"readNat()"}; }
  Printed print(const ast::New& creation) const { return {fmt::format("new {}()", spelling(creation.className))}; }
  Printed print(const ast::Access& access) const { return {member(access.receiver, access.name)}; }

  Printed print(const ast::Assign& assign) const {
    return {member(assign.receiver, assign.name) + " = " + operand(assign.value, kAssign), kAssign};
  }

  Printed print(const ast::Call& call) const {
    std::string arguments;
    for (const ast::ExprId id : program_[call.arguments]) arguments += (arguments.empty() ? "" : ", ") + operand(id);
    return {fmt::format("{}({})", member(call.receiver, call.name), arguments)};
  }

  Printed print(const ast::Unary& unary) const {
    const int level = tightnessOf(signOf(unary.op), scheme_);
    switch (unary.op) {
      case ast::UnaryOperator::Not: return {"!" + operand(unary.operand, level), level};
      case ast::UnaryOperator::Assert: return {"assert " + operand(unary.operand), level};
      case ast::UnaryOperator::Print: break;
    }
    return {fmt::format("printNat({})", operand(unary.operand))};
  }

  Printed print(const ast::Binary& binary) const {
    const TokenKind sign = signOf(binary.op);
    const int level = tightnessOf(sign, scheme_);
    return {fmt::format("{} {} {}", operand(binary.left, tightnessLeftOf(sign, scheme_)), infoOf(sign).spelling,
                        operand(binary.right, level + 1)),
            level};
  }

  Printed print(const ast::InstanceOf& test) const {
    return {operand(test.operand, kPrimary) + " instanceof " + spelling(test.className), kInstanceOf};
  }

  // `if` and the loops are ordinary operands, but are easier to read in parentheses.
  Printed print(const ast::If& choice) const {
    return {fmt::format("if ({}) {} else {}", operand(choice.test), block(choice.thenBlock), block(choice.elseBlock)),
            kAssign};
  }

  Printed print(const ast::For& loop) const {
    return {fmt::format("for ({}; {}; {}) {}", operand(loop.start), operand(loop.test), operand(loop.step),
                        block(loop.body)),
            kAssign};
  }

  Printed print(const ast::While& loop) const {
    return {fmt::format("while ({}) {}", operand(loop.test), block(loop.body)), kAssign};
  }

  const ast::Program& program_;
  Precedence scheme_;
};

}  // namespace

std::string toSource(const ast::Program& program, Precedence precedence) {
  return Printer(program, precedence).program();
}

}  // namespace djc::reference
