// Turns one method's tree into blocks of instructions, in the order that DJ evaluates them.
//
// An expression is lowered in one of two ways: for its value, or as a test that branches to one of two blocks. So
// `a < b && !c` in an `if` makes no boolean. Variables stay as gets and sets, for buildSsa() or for the frame.
#include "codegen/ir/lower.h"

#include <stdexcept>
#include <utility>

#include "codegen/course/layout.h"

namespace djc::ir {
namespace {

using ast::BinaryOperator;
using ast::ExprId;

class Lowering {
 public:
  Lowering(const CheckedProgram& checked, Module& module, MethodId method)
      : checked_(checked),
        symbols_(checked.symbols),
        hierarchy_(module.hierarchy),
        info_(symbols_.methods[method]),
        function_(module.functions[method]),
        scope_{indexOf(method)},
        courseWords_(course::kFrameHeaderWords + static_cast<Word>(info_.variables.size())) {}

  void lowerMethod() {
    current_ = function_.addBlock();
    span_ = info_.span;
    function_.parameterCount = info_.owner ? 1 + info_.parameterCount : 0;
    function_.variableCount = 1 + static_cast<Word>(info_.variables.size());
    for (Word variable = info_.owner ? 0 : 1; variable < function_.variableCount; ++variable) initialise(variable);
    const ValueId result = valueOf(info_.body);
    span_ = spanOfExit({info_.bodySpan.end - 1, info_.bodySpan.end});
    if (info_.owner) {
      emit(Opcode::Return, Kind::None, {result});
    } else {
      emit(Opcode::Halt, Kind::None, {}, indexOf(HaltCode::Done));
    }
  }

 private:
  ValueId emit(Opcode opcode, Kind kind, Operands operands, Word immediate = 0) {
    return function_.append(current_, {.opcode = opcode,
                                       .kind = kind,
                                       .immediate = immediate,
                                       .origin = {span_, scope_},
                                       .operands = std::move(operands)});
  }

  // A statement that is only a literal, such as a recursion's `1;`, has no instruction of its own. If the block ends
  // with one, the jump or return counts as its code, so that the debugger can stop on its line.
  Span spanOfExit(Span usual) const {
    const auto& code = function_[current_].code;
    const bool followsLiteral = !code.empty() && function_[code.back()].is(Opcode::Statement);
    return followsLiteral ? function_[code.back()].origin.span : usual;
  }

  void jump(BlockId to) { function_.appendJump(current_, to, {spanOfExit(span_), scope_}); }

  void branch(Opcode opcode, ValueId left, ValueId right, BlockId yes, BlockId no) {
    emit(opcode, Kind::None, {left, right});
    function_.addEdge(current_, yes);
    function_.addEdge(current_, no);
  }

  void initialise(Word variable) {
    const Kind kind = kindOfVariable(info_, variable);
    const bool isParameter = variable < function_.parameterCount;
    const ValueId value = isParameter ? emit(Opcode::Parameter, kind, {}, variable) : function_.constant(0, kind);
    if (variable == 0) function_[value].nonNull = true;
    emit(Opcode::SetVariable, Kind::None, {value}, variable);
  }

  ValueId get(Word variable) { return emit(Opcode::GetVariable, kindOfVariable(info_, variable), {}, variable); }

  void markStatement(ExprId id) {
    if (!function_.unoptimised) return;
    function_.append(current_, {.opcode = Opcode::Statement, .origin = {checked_.tree[id].span, scope_}});
  }

  ValueId valueOf(ast::ExprList list) {
    ValueId last = kNoValue;
    for (const ExprId id : checked_.tree[list]) {
      markStatement(id);
      last = valueOf(id);
    }
    return last;
  }

  ValueId valueOf(ExprId id) {
    const Span outer = std::exchange(span_, checked_.tree[id].span);
    const ValueId value = std::visit([&](const auto& node) { return lower(node, id); }, checked_.tree[id].node);
    span_ = outer;
    return value;
  }

  // Lowers an expression while one earlier operand waits, as it would on the course's stack.
  ValueId valueAfterOperand(ExprId id) {
    ++courseWords_;
    const ValueId value = valueOf(id);
    --courseWords_;
    return value;
  }

  ValueId lower(const ast::NatLiteral& node, ExprId /*id*/) { return function_.constant(node.value); }
  ValueId lower(const ast::BoolLiteral& node, ExprId /*id*/) { return function_.constant(node.value ? 1 : 0); }
  ValueId lower(const ast::NullLiteral& /*node*/, ExprId /*id*/) { return function_.constant(0, Kind::Reference); }
  static ValueId lower(const ast::Error& /*node*/, ExprId /*id*/) { throw std::logic_error("lowering a syntax error"); }
  ValueId lower(const ast::This& /*node*/, ExprId /*id*/) { return get(0); }
  ValueId lower(const ast::Read& /*node*/, ExprId /*id*/) { return emit(Opcode::Read, Kind::Number, {}); }

  // The heap may grow into words that the stack has used, so a new object must be cleared.
  ValueId lower(const ast::New& /*node*/, ExprId id) {
    const auto classId = std::get<ClassId>(checked_.bindings[id]);
    const ValueId object = emit(Opcode::Allocate, Kind::Reference, {}, indexOf(classId));
    function_[object].nonNull = true;
    for (const FieldId field : hierarchy_.fewFieldsOf(classId)) {
      const ValueId zero = function_.constant(0, kindOf(symbols_.fields[field].type));
      function_[emit(Opcode::Store, Kind::None, {object, zero}, indexOf(field))].zeroes = true;
    }
    return object;
  }

  ValueId receiverOf(std::optional<ExprId> receiver) { return receiver ? valueOf(*receiver) : get(0); }

  void checkNull(std::optional<ExprId> receiver, ValueId object) {
    if (!receiver || std::holds_alternative<ast::This>(checked_.tree[*receiver].node)) return;
    emit(Opcode::CheckNull, Kind::None, {object});
  }

  // A static field's receiver is evaluated, but neither checked nor used.
  ValueId holderOf(FieldId field, std::optional<ExprId> receiver) {
    if (!symbols_.fields[field].isStatic) return receiverOf(receiver);
    if (receiver) valueOf(*receiver);
    return function_.constant(0, Kind::Reference);
  }

  ValueId lower(const ast::Access& node, ExprId id) {
    if (const auto* variable = std::get_if<VariableId>(&checked_.bindings[id])) return get(1 + indexOf(*variable));
    const auto field = std::get<FieldId>(checked_.bindings[id]);
    const ValueId object = holderOf(field, node.receiver);
    if (!symbols_.fields[field].isStatic) checkNull(node.receiver, object);
    return emit(Opcode::Load, kindOf(checked_.types[id]), {object}, indexOf(field));
  }

  ValueId lower(const ast::Assign& node, ExprId id) {
    if (const auto* variable = std::get_if<VariableId>(&checked_.bindings[id])) {
      const ValueId value = valueOf(node.value);
      emit(Opcode::SetVariable, Kind::None, {value}, 1 + indexOf(*variable));
      return value;
    }
    const auto field = std::get<FieldId>(checked_.bindings[id]);
    // `this` cannot change, so it is fetched last and never waits in the frame.
    const ValueId early = node.receiver ? holderOf(field, node.receiver) : kNoValue;
    const ValueId value = node.receiver ? valueAfterOperand(node.value) : valueOf(node.value);
    const ValueId object = node.receiver ? early : holderOf(field, std::nullopt);
    if (!symbols_.fields[field].isStatic) checkNull(node.receiver, object);
    emit(Opcode::Store, Kind::None, {object, value}, indexOf(field));
    return value;
  }

  ValueId lower(const ast::Call& node, ExprId id) {
    const Word outerWords = courseWords_;
    Operands operands{node.receiver ? valueOf(*node.receiver) : kNoValue};
    if (node.receiver) ++courseWords_;
    for (const ExprId argument : checked_.tree[node.arguments]) {
      operands.add(valueOf(argument));
      ++courseWords_;
    }
    courseWords_ = outerWords;
    if (!node.receiver) operands[0] = get(0);
    checkNull(node.receiver, operands[0]);
    const ClassId receiverClass = node.receiver ? checked_.types[*node.receiver].classId : *info_.owner;
    return call(std::get<MethodId>(checked_.bindings[id]), receiverClass, std::move(operands));
  }

  ValueId call(MethodId method, ClassId receiverClass, Operands operands) {
    const Kind kind = kindOf(symbols_.methods[method].result);
    const std::span<const Run> runs = hierarchy_.runsOf(method, hierarchy_.instancesOf(receiverClass));
    if (runs.empty()) return function_.constant(0, kind);  // No such object exists, so control never gets here.
    if (runs.size() > 1) operands.add(emit(Opcode::ClassOf, Kind::Number, {operands[0]}, indexOf(receiverClass)));
    const ValueId result = runs.size() > 1 ? emit(Opcode::Dispatch, kind, std::move(operands), indexOf(method))
                                           : emit(Opcode::Call, kind, std::move(operands), indexOf(runs[0].target));
    function_[result].courseWords = courseWords_;
    function_[result].fewestWords = 1;
    return result;
  }

  ValueId lower(const ast::Unary& node, ExprId id) {
    if (node.op == ast::UnaryOperator::Not) return truthOf(id);
    const ValueId operand = valueOf(node.operand);
    if (node.op == ast::UnaryOperator::Print) {
      emit(Opcode::Print, Kind::None, {operand});
      return operand;
    }
    const BlockId failed = function_.addBlock();
    const BlockId passed = function_.addBlock();
    branch(Opcode::BranchEqual, operand, function_.constant(0), failed, passed);
    current_ = failed;
    emit(Opcode::Halt, Kind::None, {}, indexOf(HaltCode::AssertFailed));
    current_ = passed;
    return operand;
  }

  ValueId lower(const ast::Binary& node, ExprId id) {
    switch (node.op) {
      case BinaryOperator::Plus: return arithmetic(Opcode::Add, node);
      case BinaryOperator::Minus: return arithmetic(Opcode::Subtract, node);
      case BinaryOperator::Times: return arithmetic(Opcode::Multiply, node);
      default: return truthOf(id);
    }
  }

  ValueId arithmetic(Opcode opcode, const ast::Binary& node) {
    const ValueId left = valueOf(node.left);
    const ValueId right = valueAfterOperand(node.right);
    return emit(opcode, Kind::Number, {left, right});
  }

  ValueId lower(const ast::InstanceOf& /*node*/, ExprId id) { return truthOf(id); }

  ValueId lower(const ast::If& node, ExprId id) {
    return choose(node.test, kindOf(checked_.types[id]),
                  [&](bool holds) { return valueOf(holds ? node.thenBlock : node.elseBlock); });
  }

  // 1 or 0, for a test whose value is needed.
  ValueId truthOf(ExprId id) {
    return choose(id, Kind::Number, [&](bool holds) { return function_.constant(holds ? 1 : 0); });
  }

  template <typename Arm>
  ValueId choose(ExprId test, Kind kind, Arm lowerArm) {
    const BlockId yes = function_.addBlock();
    const BlockId no = function_.addBlock();
    const BlockId join = function_.addBlock();
    branchOn(test, yes, no);
    Operands results;
    for (const BlockId arm : {yes, no}) {
      current_ = arm;
      results.add(lowerArm(arm == yes));
      jump(join);
    }
    current_ = join;
    return emit(Opcode::Phi, kind, std::move(results));
  }

  ValueId lower(const ast::For& node, ExprId /*id*/) {
    valueOf(node.start);
    return loop(node.test, node.body, node.step);
  }

  ValueId lower(const ast::While& node, ExprId /*id*/) { return loop(node.test, node.body, std::nullopt); }

  ValueId loop(ExprId test, ast::ExprList body, std::optional<ExprId> step) {
    const BlockId header = function_.addBlock();
    const BlockId inside = function_.addBlock();
    const BlockId after = function_.addBlock();
    jump(header);
    current_ = header;
    markStatement(test);
    branchOn(test, inside, after);
    current_ = inside;
    valueOf(body);
    if (step) {
      markStatement(*step);
      valueOf(*step);
    }
    jump(header);
    current_ = after;
    return function_.constant(0);
  }

  void branchOn(ExprId id, BlockId yes, BlockId no) {
    const Span outer = std::exchange(span_, checked_.tree[id].span);
    const auto& node = checked_.tree[id].node;
    const auto* unary = std::get_if<ast::Unary>(&node);
    const auto* binary = std::get_if<ast::Binary>(&node);
    if (unary != nullptr && unary->op == ast::UnaryOperator::Not) {
      branchOn(unary->operand, no, yes);
    } else if (binary != nullptr && (binary->op == BinaryOperator::And || binary->op == BinaryOperator::Or)) {
      shortCircuit(*binary, yes, no);
    } else if (binary != nullptr && binary->op >= BinaryOperator::Equal) {
      compare(*binary, yes, no);
    } else if (const auto* test = std::get_if<ast::InstanceOf>(&node)) {
      testClass(test->operand, std::get<ClassId>(checked_.bindings[id]), yes, no);
    } else {
      const ValueId value = valueOf(id);
      branch(Opcode::BranchEqual, value, function_.constant(0), no, yes);
    }
    span_ = outer;
  }

  void shortCircuit(const ast::Binary& node, BlockId yes, BlockId no) {
    const BlockId undecided = function_.addBlock();
    const bool isAnd = node.op == BinaryOperator::And;
    branchOn(node.left, isAnd ? undecided : yes, isAnd ? no : undecided);
    current_ = undecided;
    branchOn(node.right, yes, no);
  }

  void compare(const ast::Binary& node, BlockId yes, BlockId no) {
    ValueId left = valueOf(node.left);
    ValueId right = valueAfterOperand(node.right);
    if (node.op == BinaryOperator::Greater) std::swap(left, right);
    branch(node.op == BinaryOperator::Equal ? Opcode::BranchEqual : Opcode::BranchLess, left, right, yes, no);
  }

  // A range test on the class number. Null's is 0, which lies below every range but Object's.
  void testClass(ExprId operand, ClassId tested, BlockId yes, BlockId no) {
    const ValueId object = valueOf(operand);
    const Type type = checked_.types[operand];
    const Range possible = type.kind == Type::Kind::Class ? hierarchy_.instancesOf(type.classId) : kEmptyRange;
    const Range wanted = hierarchy_.instancesOf(tested) & possible;
    if (wanted.empty()) return branch(Opcode::BranchLess, function_.constant(1), function_.constant(1), yes, no);
    if (wanted == possible) return branch(Opcode::BranchEqual, object, function_.constant(0, Kind::Reference), no, yes);
    const ValueId number = emit(Opcode::ClassOf, Kind::Number, {object}, indexOf(type.classId));
    if (wanted.high < possible.high) {
      if (wanted.isSingle()) return branch(Opcode::BranchEqual, number, function_.constant(wanted.low), yes, no);
      const BlockId notAbove = function_.addBlock();
      branch(Opcode::BranchLess, function_.constant(wanted.high), number, no, notAbove);
      current_ = notAbove;
    }
    branch(Opcode::BranchLess, number, function_.constant(wanted.low), no, yes);
  }

  const CheckedProgram& checked_;
  const SymbolTables& symbols_;
  const Hierarchy& hierarchy_;
  const MethodInfo& info_;
  Function& function_;
  ScopeId scope_;
  Word courseWords_;  // See Instruction::courseWords.
  BlockId current_ = kEntry;
  Span span_;
};

}  // namespace

Module lower(const CheckedProgram& checked, const Fallbacks& fallbacks) {
  Module module(checked, fallbacks);
  std::vector<MethodId> pending{checked.symbols.main()};
  IdVector<MethodId, bool> isDispatched(module.functions.size());
  while (!pending.empty()) {
    const MethodId method = pending.back();
    pending.pop_back();
    Function& function = module.functions[method];
    if (function.exists()) continue;
    function.method = method;
    function.isMain = method == checked.symbols.main();
    function.unoptimised = fallbacks.isUnoptimised(method);
    // Seldom exceeded, and it spares the vector most of its growing.
    const Span body = checked.symbols.methods[method].bodySpan;
    function.values.reserve(8 + (body.end - body.begin) / 6);
    Lowering(checked, module, method).lowerMethod();
    for (const Instruction& call : function.values) {
      if (call.is(Opcode::Call)) pending.push_back(call.method());
      if (!call.is(Opcode::Dispatch) || isDispatched[module.hierarchy.familyOf(call.method())]) continue;
      isDispatched[module.hierarchy.familyOf(call.method())] = true;
      for (const Run& run : module.hierarchy.runsOf(call.method())) pending.push_back(run.target);
    }
  }
  return module;
}

}  // namespace djc::ir
