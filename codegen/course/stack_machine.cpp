// The code generator that the course teaches: one recursive walk of the checked tree, with one rule.
//
//     The code for any expression pushes exactly one word, its value.
//
// So `a + b` is the code for `a`, then the code for `b`, then code that replaces the top two words by their sum. No
// register holds anything from one expression to the next, and no construct needs to know where it stands.
//
// The picture above each construct shows the stack once its operands have been pushed, and then once it is done. The
// top is on the right, at M[SP + 1]. layout.h has the registers, frames and objects.
#include "codegen/course/stack_machine.h"

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

#include "codegen/course/assembler.h"
#include "codegen/course/class_tables.h"

namespace djc::course {
namespace {

// `new` leaves this many words for the stack, so that a program that fills the heap halts there and not at a push.
constexpr dism::Word kStackReserve = 256;

class Generator : Assembler {
 public:
  Generator(const CheckedProgram& program, const Edition& edition)
      : Assembler(edition.branchesOnGreater),
        program_(program),
        symbols_(program.symbols),
        hasParameterLists_(edition.has(Feature::ParameterLists)) {
    for (const MethodId id : symbols_.methods.ids()) {
      const std::optional<ClassId> owner = symbols_.methods[id].owner;
      entries_.add(namedLabel(owner ? fmt::format("C{}M{}", indexOf(*owner), methodNumber(symbols_, id)) : "Main"));
    }
  }

  // A run begins at the first instruction, so `main` comes first.
  StackCode generateProgram() {
    mov(ZERO, 0U).comment("R[0] is always 0");
    mov(HP, heapStart(symbols_.staticCount)).comment("HP: the heap begins after the static fields");
    mov(SP, kStackStart).comment("SP: the stack begins at the top of memory");
    mov(FP, kStackStart).comment("FP: so does the frame of main");
    generateMethod(symbols_.main());
    for (const ClassInfo& info : symbols_.classes) {
      for (const MethodId method : info.methods) generateMethod(method);
    }

    origin_ = {};
    if (makesCalls_) emitDispatch(*this, symbols_, hasParameterLists_, dispatch_, entries_);
    if (testsClasses_) emitSuperclassOf(*this, symbols_, superclassOf_);
    generateHalt(heapFull_, HaltCode::HeapFull, "out of memory in `new`");
    generateHalt(stackFull_, HaltCode::StackFull, "out of memory on the stack");
    generateHalt(nullDereference_, HaltCode::NullDereference, "null dereference");
    generateHalt(assertFailed_, HaltCode::AssertFailed, "failed assertion");
    return withDebugInfo(finish());
  }

 private:
  // ---- The stack ----

  // ...  =>  ... value
  void push(Register value, std::string_view what) {
    str(SP, 0, value).comment(fmt::format("push {}", what));
    mov(1, 1U);
    sub(SP, SP, 1);
    blt(SP, HP, stackFull_).role(Role::Check);
  }

  void pushNumber(dism::Word number, std::string_view what) {
    mov(1, number);
    push(1, what);
  }

  // ... value  =>  ...
  void pop(Register value, std::string_view what) {
    lod(value, SP, 1).comment(fmt::format("pop {}", what));
    mov(4, 1U);
    add(SP, SP, 4);
  }

  // ... value  =>  ...
  void discard(std::string_view what) {
    mov(1, 1U).comment(fmt::format("discard {}", what));
    add(SP, SP, 1);
  }

  // ---- Methods ----

  // The caller has pushed the frame as far as the arguments.
  //
  // ... return receiver class method arguments  =>  ... return receiver class method arguments locals FP
  void generateMethod(MethodId id) {
    const MethodInfo& method = symbols_.methods[id];
    frame_ = frameOf(method, hasParameterLists_);
    MethodCode code{.method = id, .entry = nextAddress(), .size = frame_.size(), .resultRegister = 1};

    origin_ = {prologueOf(method), ScopeId{indexOf(id)}};
    place(entries_[id]);
    for (std::uint32_t local = method.parameterCount; local < method.variables.size(); ++local) {
      push(ZERO, "the local " + method.variables[VariableId{local}].name);
    }
    if (!frame_.isMain) {
      push(FP, "the caller's FP");
      mov(1, frame_.size());
      add(FP, SP, 1).comment("FP points at the return address");
    }

    code.bodyStart = nextAddress();
    generate(method.body);

    origin_.span = epilogueOf(method);
    if (frame_.isMain) {
      hlt(ZERO).comment("the program ends with code 0");
    } else {
      generateReturn();
    }
    code.end = nextAddress();
    methods_.push_back(code);
  }

  // ... return receiver class method arguments locals FP result  =>  ... result
  void generateReturn() {
    lod(1, SP, 1).comment("the result");
    lod(2, FP, below(kReturnAddressDepth)).comment("the return address");
    str(FP, 0, 1).comment("the result replaces the whole frame");
    mov(1, 1U);
    sub(SP, FP, 1);
    lod(FP, FP, below(frame_.callerFrameDepth())).comment("FP is the caller's again");
    jmp(2, 0).role(Role::Return);
  }

  void generateHalt(Label label, HaltCode code, std::string meaning) {
    place(label);
    mov(1, static_cast<dism::Word>(code)).comment(std::move(meaning));
    hlt(1);
  }

  // ---- The walk ----

  void generate(ast::ExprId id) {
    const Span outer = std::exchange(origin_.span, program_.tree[id].span);
    std::visit([this, id](const auto& node) { this->generate(node, program_.bindings[id]); }, program_.tree[id].node);
    origin_.span = outer;
  }

  // An expression at which the debugger stops.
  void generateStatement(ast::ExprId id) {
    const dism::Word start = nextAddress();
    generate(id);
    markStatement(start);
  }

  // A sequence discards each value but the last.
  void generate(ast::ExprList sequence) {
    const std::span<const ast::ExprId> items = program_.tree[sequence];
    for (const ast::ExprId item : items.first(items.size() - 1)) {
      generateStatement(item);
      const Span outer = std::exchange(origin_.span, program_.tree[item].span);
      discard("the statement's value");
      origin_.span = outer;
    }
    generateStatement(items.back());
  }

  // ---- Leaves:  ...  =>  ... value ----

  void generate(const ast::NatLiteral& literal, const Binding&) {
    if (literal.value <= dism::kLargestImmediate) return pushNumber(literal.value, "the number");
    mov(1, literal.value / 2).comment("too large for one `mov`, so add two halves");
    mov(2, literal.value % 2);
    add(2, 2, 1);
    add(1, 1, 2);
    push(1, "the number");
  }

  void generate(const ast::BoolLiteral& literal, const Binding&) {
    pushNumber(literal.value ? 1 : 0, literal.value ? "true" : "false");
  }

  void generate(const ast::NullLiteral&, const Binding&) { push(ZERO, "null"); }

  static void generate(const ast::Error&, const Binding&) { throw std::logic_error("compiling a syntax error"); }

  void generate(const ast::This&, const Binding&) { pushThis(); }

  void generate(const ast::Read&, const Binding&) {
    rdn(1);
    push(1, "the number read");
  }

  // The heap gains the fields, each 0, and then the class number. The object's address is that of the class number.
  void generate(const ast::New&, const Binding& binding) {
    const ClassId id = std::get<ClassId>(binding);
    const ClassInfo& info = symbols_.classes[id];
    const Label clear = newLabel("Clear");
    const Label cleared = newLabel("Cleared");
    mov(1, info.objectFieldCount).comment("the number of fields");
    add(2, HP, 1).comment("the new object's address");
    mov(1, kStackReserve).comment("is there room for it, and some to spare?");
    add(1, 2, 1);
    blt(SP, 1, heapFull_).role(Role::Check);
    mov(1, 1U);
    place(clear);
    beq(HP, 2, cleared);
    str(HP, 0, ZERO).comment("each field starts as 0");
    add(HP, HP, 1);
    jmp(ZERO, clear);
    place(cleared);
    mov(3, indexOf(id)).comment("the class number of " + info.name);
    str(HP, 0, 3);
    add(HP, HP, 1).role(Role::Allocate, objectSize(info.objectFieldCount));
    push(2, "the object");
  }

  // ---- Variables and fields ----

  void loadThis() { lod(1, FP, below(kReceiverDepth)).comment("the receiver's word of the frame"); }

  void pushThis() {
    loadThis();
    push(1, "this");
  }

  // A member without a receiver is a member of `this`.
  void generateReceiver(std::optional<ast::ExprId> receiver) { receiver ? generate(*receiver) : pushThis(); }

  void checkNotNull(Register object) { beq(object, ZERO, nullDereference_).role(Role::Check); }

  // Leaves the field's address in R[1], given the object there. A static field needs no object, so that may be null.
  void findField(const FieldInfo& field) {
    if (field.isStatic) {
      mov(1, addressOfStatic(field.slot)).comment("the address of the static field " + field.name);
    } else {
      checkNotNull(1);
      mov(3, fieldDepth(field.slot));
      sub(1, 1, 3).comment("the address of the field " + field.name);
    }
  }

  // x:    ...         =>  ... x
  // o.f:  ... object  =>  ... f
  void generate(const ast::Access& access, const Binding& binding) {
    const std::string& name = program_.tree.spellings[access.name.symbol];
    if (const auto* variable = std::get_if<VariableId>(&binding)) {
      lod(1, FP, below(frame_.variableDepth(indexOf(*variable)))).comment(name + "'s word of the frame");
    } else {
      generateReceiver(access.receiver);
      pop(1, "the object");
      findField(symbols_.fields[std::get<FieldId>(binding)]);
      lod(1, 1, 0);
    }
    push(1, name);
  }

  // x = e and f = e:  ... value         =>  ... value
  // o.f = e:          ... object value  =>  ... value
  void generate(const ast::Assign& assign, const Binding& binding) {
    const std::string& name = program_.tree.spellings[assign.name.symbol];
    if (assign.receiver) generate(*assign.receiver);
    generate(assign.value);
    if (const auto* variable = std::get_if<VariableId>(&binding)) {
      lod(1, SP, 1).comment("the value, which stays on the stack");
      str(FP, below(frame_.variableDepth(indexOf(*variable))), 1).comment("store it in " + name);
    } else {
      pop(2, "the value");
      assign.receiver ? pop(1, "the object") : loadThis();
      findField(symbols_.fields[std::get<FieldId>(binding)]);
      str(1, 0, 2).comment("store the value in " + name);
      push(2, "the value");
    }
  }

  // ---- Calls ----

  // ... return receiver class method arguments  =>  ... result
  void generate(const ast::Call& call, const Binding& binding) {
    const MethodId method = std::get<MethodId>(binding);
    const ClassId owner = *symbols_.methods[method].owner;
    const FrameShape callee = frameOf(symbols_.methods[method], hasParameterLists_);
    const Label back = newLabel("Back");
    mov(1, back);
    push(1, "the return address");
    generateReceiver(call.receiver);
    pushNumber(indexOf(owner), "the static class, " + symbols_.classes[owner].name);
    pushNumber(methodNumber(symbols_, method), "the static method, " + symbols_.methods[method].name);
    for (const ast::ExprId argument : program_.tree[call.arguments]) generate(argument);
    if (hasParameterLists_) pushNumber(call.arguments.count, "the number of arguments");
    lod(1, SP, static_cast<int>(callee.wordsFromCaller() - kReceiverDepth)).comment("the receiver");
    checkNotNull(1);
    jmp(ZERO, dispatch_).role(Role::Call);
    place(back);
    makesCalls_ = true;
  }

  // ---- Operators ----

  // Pushes 1 if the branch just made, to `yes`, is taken, and 0 if it is not.
  void pushWhetherTaken(Label yes) {
    const Label done = newLabel("Done");
    mov(1, 0U).comment("false");
    jmp(ZERO, done);
    place(yes);
    mov(1, 1U).comment("true");
    place(done);
    push(1, "the answer");
  }

  // !e:                        ... operand  =>  ... answer
  // printNat(e) and assert e:  ... operand  =>  ... operand
  void generate(const ast::Unary& unary, const Binding&) {
    generate(unary.operand);
    if (unary.op == ast::UnaryOperator::Not) {
      const Label yes = newLabel("Yes");
      pop(1, "the operand");
      beq(1, ZERO, yes);
      return pushWhetherTaken(yes);
    }
    lod(1, SP, 1).comment("the operand, which stays on the stack");
    if (unary.op == ast::UnaryOperator::Print) {
      ptn(1);
    } else {
      beq(1, ZERO, assertFailed_).role(Role::Check);
    }
  }

  // ... left right  =>  ... result
  void generate(const ast::Binary& binary, const Binding&) {
    using enum ast::BinaryOperator;
    if (binary.op == And || binary.op == Or) return generateShortCircuit(binary);
    generate(binary.left);
    generate(binary.right);
    pop(2, "the right operand");
    pop(1, "the left operand");
    if (binary.op == Plus || binary.op == Minus || binary.op == Times) {
      if (binary.op == Plus) add(1, 1, 2);
      if (binary.op == Minus) sub(1, 1, 2);
      if (binary.op == Times) mul(1, 1, 2);
      push(1, "the result");
    } else {
      const Label yes = newLabel("Yes");
      if (binary.op == Equal) beq(1, 2, yes);
      if (binary.op == Less) blt(1, 2, yes);
      if (binary.op == Greater) blt(2, 1, yes);
      pushWhetherTaken(yes);
    }
  }

  // ... left  =>  ... answer                              if the left side decides
  // ... left  =>  ...  =>  ... right  =>  ... answer      if it does not
  void generateShortCircuit(const ast::Binary& binary) {
    const Label yes = newLabel("Yes");
    const Label no = newLabel("No");
    generate(binary.left);
    pop(1, "the left side");
    if (binary.op == ast::BinaryOperator::And) {
      beq(1, ZERO, no).comment("if it is false, the right side does not run");
    } else {
      blt(ZERO, 1, yes).comment("if it is true, the right side does not run");
    }
    generate(binary.right);
    pop(1, "the right side");
    blt(ZERO, 1, yes);
    place(no);
    pushWhetherTaken(yes);
  }

  // Climbs from the object's class towards Object, which is class 0.
  //
  // ... object  =>  ... answer
  void generate(const ast::InstanceOf& test, const Binding& binding) {
    const ClassId wanted = std::get<ClassId>(binding);
    const Label climb = newLabel("Climb");
    const Label yes = newLabel("Yes");
    const Label no = newLabel("No");
    generate(test.operand);
    pop(1, "the object");
    beq(1, ZERO, no).comment("null is an instance of nothing");
    lod(1, 1, 0).comment("the object's class");
    mov(2, indexOf(wanted)).comment("the class number of " + symbols_.classes[wanted].name);
    mov(4, climb);
    place(climb);
    beq(1, 2, yes);
    blt(ZERO, 1, superclassOf_).comment("unless it is Object, try again with its superclass");
    place(no);
    pushWhetherTaken(yes);
    testsClasses_ = true;
  }

  // ---- Control ----

  // ... test  =>  ...  =>  ... value of one branch
  void generate(const ast::If& choice, const Binding&) {
    const Label otherwise = newLabel("Else");
    const Label done = newLabel("Done");
    generate(choice.test);
    pop(1, "the test");
    beq(1, ZERO, otherwise);
    generate(choice.thenBlock);
    jmp(ZERO, done);
    place(otherwise);
    generate(choice.elseBlock);
    place(done);
  }

  void generate(const ast::For& loop, const Binding&) {
    generate(loop.start);
    discard("the first part's value");
    generateLoop(loop.test, loop.body, loop.step);
  }

  void generate(const ast::While& loop, const Binding&) { generateLoop(loop.test, loop.body, std::nullopt); }

  // Each round leaves the stack as it found it.
  //
  // ...  =>  ... 0
  void generateLoop(ast::ExprId test, ast::ExprList body, std::optional<ast::ExprId> step) {
    const Label loop = newLabel("Loop");
    const Label done = newLabel("Done");
    place(loop);
    generateStatement(test);
    pop(1, "the test");
    beq(1, ZERO, done);
    generate(body);
    discard("the body's value");
    if (step) {
      generateStatement(*step);
      discard("the step's value");
    }
    jmp(ZERO, loop);
    place(done);
    push(ZERO, "0, the value of a loop");
  }

  StackCode withDebugInfo(StackCode code) {
    DebugInfo& debug = code.compiled.debug;
    for (const MethodId method : symbols_.methods.ids()) debug.scopes.add({method});
    debug.methods = std::move(methods_);
    debug.stackStart = kStackStart;
    debug.followsCourse = true;
    debug.hasParameterLists = hasParameterLists_;
    return code;
  }

  const CheckedProgram& program_;
  const SymbolTables& symbols_;
  const bool hasParameterLists_;

  FrameShape frame_;  // Of the method being generated.
  IdVector<MethodId, Label> entries_;
  std::vector<MethodCode> methods_;
  bool makesCalls_ = false;
  bool testsClasses_ = false;

  const Label dispatch_ = namedLabel("Dispatch");
  const Label superclassOf_ = namedLabel("SuperclassOf");
  const Label heapFull_ = namedLabel("HeapFull");
  const Label stackFull_ = namedLabel("StackFull");
  const Label nullDereference_ = namedLabel("NullDereference");
  const Label assertFailed_ = namedLabel("AssertFailed");
};

}  // namespace

StackCode generate(const CheckedProgram& program, const Edition& edition) {
  return Generator(program, edition).generateProgram();
}

}  // namespace djc::course
