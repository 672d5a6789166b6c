// Each change removes a class, a method, a variable or a parameter, or moves a type or method down the hierarchy so
// that one can go next. Nothing here takes care to keep the program's meaning: the reducer tests whether the fault is
// still there.
#include "reference/reducer/reshape.h"

#include <algorithm>

#include "reference/reducer/lists.h"

namespace djc::reference {
namespace {

using ast::Program;
using Change = std::function<void(Program&)>;

bool encloses(Span outer, Span inner) { return outer.begin <= inner.begin && inner.end <= outer.end; }

// Those of the methods in order, then that of `main`.
template <typename AnyProgram>
auto bodiesOf(AnyProgram& program) {
  std::vector<decltype(&program.main)> bodies;
  for (auto& declared : program.classes) {
    for (auto& method : declared.methods) bodies.push_back(&method.body);
  }
  bodies.push_back(&program.main);
  return bodies;
}

// Every place where a type is written.
template <typename AnyProgram>
auto typesOf(AnyProgram& program) {
  std::vector<decltype(&program.main.locals[0].type)> types;
  const auto add = [&](auto& variables) {
    for (auto& variable : variables) types.push_back(&variable.type);
  };
  for (auto* body : bodiesOf(program)) add(body->locals);
  for (auto& declared : program.classes) {
    add(declared.statics);
    add(declared.fields);
    for (auto& method : declared.methods) {
      add(method.parameters);
      types.push_back(&method.result);
    }
  }
  return types;
}

auto findVariable(const std::vector<ast::Variable>& variables, const ast::Name& name) {
  return std::ranges::find(variables, name.symbol, [](const ast::Variable& variable) { return variable.name.symbol; });
}

bool declares(const std::vector<ast::Variable>& variables, const ast::Name& name) {
  return findVariable(variables, name) != variables.end();
}

void removeMethod(ast::Class& declared, const ast::Name& name) {
  std::erase_if(declared.methods, [&](const ast::Method& method) { return method.name.symbol == name.symbol; });
}

// A class melts into its superclass, which takes its members and answers to its name.
void mergeClass(Program& program, std::size_t index) {
  const ast::Class merged = program.classes[index];
  replaceRun(program.classes, index, 1);
  for (ast::Class& heir : program.classes) {
    if (heir.name.symbol != merged.superclass.symbol) continue;
    replaceRun(heir.statics, heir.statics.size(), 0, merged.statics);
    replaceRun(heir.fields, heir.fields.size(), 0, merged.fields);
    for (const ast::Method& method : merged.methods) {
      removeMethod(heir, method.name);
      heir.methods.push_back(method);
    }
  }
  program.spellings[merged.name.symbol] = program.spellings[merged.superclass.symbol];
}

// A parameter goes from every method of one name, and its argument from every call of that name.
void removeParameter(Program& program, ast::Symbol name, std::size_t index) {
  for (ast::Class& declared : program.classes) {
    for (ast::Method& method : declared.methods) {
      if (method.name.symbol == name && index < method.parameters.size()) replaceRun(method.parameters, index, 1);
    }
  }
  for (ast::Expr& expr : program.exprs) {
    auto* call = std::get_if<ast::Call>(&expr.node);
    if (call != nullptr && call->name.symbol == name && index < call->arguments.count) {
      call->arguments = withRunReplaced(program, call->arguments, index, 1);
    }
  }
}

// An assignment that stands alone goes with its variable, and the value takes the place of each later use.
void inlineVariable(Program& program, ast::Body& body, std::size_t position) {
  const ast::Expr statement = program[program[body.exprs][position]];
  const auto& assign = std::get<ast::Assign>(statement.node);
  for (ast::Expr& expr : program.exprs) {
    const auto* access = std::get_if<ast::Access>(&expr.node);
    if (access != nullptr && !access->receiver && access->name.symbol == assign.name.symbol &&
        encloses({statement.span.end, body.span.end}, expr.span)) {
      expr.node = program[assign.value].node;
    }
  }
  body.exprs = withRunReplaced(program, body.exprs, position, 1);
  std::erase_if(body.locals, [&](const ast::Variable& local) { return local.name.symbol == assign.name.symbol; });
}

// Rewrites an expression of a method so that it means much the same at the place of a call.
void moveToCaller(Program& program, ast::Expr& expr, const ast::Method& method, const ast::Call& call) {
  const auto* access = std::get_if<ast::Access>(&expr.node);
  if (access != nullptr && !access->receiver && declares(method.parameters, access->name)) {
    const auto index =
        static_cast<std::size_t>(findVariable(method.parameters, access->name) - method.parameters.begin());
    expr.node = program[program[call.arguments][index]].node;
  } else if (std::holds_alternative<ast::This>(expr.node) && call.receiver) {
    expr.node = program[*call.receiver].node;
  } else {
    std::visit(
        [&](auto& node) {
          if constexpr (requires { node.receiver; }) {
            if (!node.receiver && !declares(method.body.locals, node.name)) node.receiver = call.receiver;
          }
        },
        expr.node);
  }
}

// What an inlined call adds to its caller.
struct Prelude {
  std::vector<ast::Variable> locals;
  std::vector<ast::ExprId> statements;

  // A receiver or an argument is used many times once it is inlined, so it goes into a new variable first.
  ast::ExprId keep(Program& program, ast::ExprId value, const ast::TypeName& type) {
    std::size_t number = 1;
    while (std::ranges::count(program.spellings, "t" + std::to_string(number)) > 0) ++number;
    const ast::Name name{program.spellings.add("t" + std::to_string(number))};
    locals.push_back({type, name});
    statements.push_back(program.exprs.add({{}, ast::Assign{std::nullopt, name, value}}));
    return program.exprs.add({{}, ast::Access{std::nullopt, name}});
  }
};

// The method's last expression takes the place of the call, the others go before the statement that makes the call,
// and every method of that name goes.
void inlineMethod(Program& program, const ast::Class& owner, const ast::Method& method, ast::ExprId callId) {
  auto call = std::get<ast::Call>(program[callId].node);
  const Span place = program[callId].span;
  Prelude prelude{method.body.locals};
  if (call.receiver) call.receiver = prelude.keep(program, *call.receiver, {ast::TypeName::Kind::Class, owner.name});
  for (std::size_t index = 0; index < method.parameters.size(); ++index) {
    const ast::ExprId kept = prelude.keep(program, program[call.arguments][index], method.parameters[index].type);
    call.arguments = withRunReplaced(program, call.arguments, index, 1, {kept});
  }
  for (ast::Expr& expr : program.exprs) {
    if (encloses(method.body.span, expr.span)) moveToCaller(program, expr, method, call);
  }
  const std::span<const ast::ExprId> statements = program[method.body.exprs];
  program.exprs[callId].node = program[statements.back()].node;
  prelude.statements.insert(prelude.statements.end(), statements.begin(), statements.end() - 1);
  for (ast::Body* body : bodiesOf(program)) {
    if (!encloses(body->span, place)) continue;
    const auto endsEarlier = [&](ast::ExprId id) { return program[id].span.end <= place.begin; };
    const auto position = static_cast<std::size_t>(std::ranges::count_if(program[body->exprs], endsEarlier));
    body->exprs = withRunReplaced(program, body->exprs, position, 0, prelude.statements);
    for (const ast::Variable& local : prelude.locals) {
      if (!declares(body->locals, local.name)) body->locals.push_back(local);
    }
  }
  for (ast::Class& declared : program.classes) removeMethod(declared, method.name);
}

// In the subclass, the methods that it calls are those that really run, so they can be inlined.
void moveMethodDown(Program& program, ast::Symbol from, std::size_t to, const ast::Method& method) {
  for (ast::Class& declared : program.classes) {
    if (declared.name.symbol == from) removeMethod(declared, method.name);
  }
  program.classes[to].methods.push_back(method);
}

void addChangesOfMethod(const Program& program, const ast::Class& owner, const ast::Method& method,
                        std::vector<Change>& changes) {
  for (std::size_t heir = 0; heir < program.classes.size(); ++heir) {
    if (program.classes[heir].superclass.symbol != owner.name.symbol) continue;
    changes.emplace_back([&, heir](Program& copy) { moveMethodDown(copy, owner.name.symbol, heir, method); });
  }
  for (const ast::ExprId id : program.exprs.ids()) {
    const auto* call = std::get_if<ast::Call>(&program[id].node);
    if (call != nullptr && call->name.symbol == method.name.symbol &&
        call->arguments.count == method.parameters.size() && !encloses(method.body.span, program[id].span)) {
      changes.emplace_back([&, id](Program& copy) { inlineMethod(copy, owner, method, id); });
    }
  }
  for (std::size_t index = 0; index < method.parameters.size(); ++index) {
    changes.emplace_back([&method, index](Program& copy) { removeParameter(copy, method.name.symbol, index); });
  }
}

void addChangesOfClass(const Program& program, std::size_t index, std::vector<Change>& changes) {
  const ast::Class& declared = program.classes[index];
  changes.emplace_back([index](Program& copy) { mergeClass(copy, index); });
  for (const ast::Method& method : declared.methods) addChangesOfMethod(program, declared, method, changes);
  const auto types = typesOf(program);
  for (std::size_t place = 0; place < types.size(); ++place) {
    if (types[place]->kind == ast::TypeName::Kind::Class && types[place]->name.symbol == declared.superclass.symbol) {
      changes.emplace_back([&declared, place](Program& copy) { typesOf(copy)[place]->name = declared.name; });
    }
  }
}

void addChangesOfBodies(const Program& program, std::vector<Change>& changes) {
  const auto bodies = bodiesOf(program);
  for (std::size_t index = 0; index < bodies.size(); ++index) {
    const std::span<const ast::ExprId> statements = program[bodies[index]->exprs];
    for (std::size_t position = 0; position + 1 < statements.size(); ++position) {
      const auto* assign = std::get_if<ast::Assign>(&program[statements[position]].node);
      if (assign != nullptr && !assign->receiver && declares(bodies[index]->locals, assign->name)) {
        changes.emplace_back(
            [index, position](Program& copy) { inlineVariable(copy, *bodiesOf(copy)[index], position); });
      }
    }
  }
}

}  // namespace

void reshape(const Program& program, const std::function<bool(const Program&)>& accept) {
  std::vector<Change> changes;
  for (std::size_t index = 0; index < program.classes.size(); ++index) addChangesOfClass(program, index, changes);
  addChangesOfBodies(program, changes);
  for (const Change& change : changes) {
    Program copy = program;
    change(copy);
    if (accept(copy)) return;
  }
}

}  // namespace djc::reference
