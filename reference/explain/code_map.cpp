// The code between two checkpoints begins with the tail of the last expression: a check of the stack, a pop, a jump.
// The next expression's own code is taken to begin with the straight run of instructions that makes its first push.
#include "reference/explain/code_map.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "codegen/course/stack_machine.h"
#include "reference/explain/search.h"

namespace djc::reference {
namespace {

using namespace lockstep;
using dism::Kind;
using Trace = std::span<const Executed>;

// Within one method's code, no jump but a call passes over more than a `hlt` and its code.
constexpr Word kLongestSkip = 4;

bool changes(const Executed& executed, Word number) {
  return executed.operation.kind <= Kind::Load && executed.operation.result == number;
}

class Mapper {
 public:
  Mapper(const CheckedProgram& program, const dism::Program& dism)
      : program_(program),
        owners_(dism.code.size()),
        isLabelled_(dism.code.size()),
        isStatement_(program.tree.exprs.size()) {
    debug_.instructions.resize(dism.code.size());
    for (const dism::Label& label : dism.labels) isLabelled_[label.address] = true;
    for (const MethodInfo& method : program.symbols.methods) markStatements(method.body);
    for (const ast::Expr& expr : program.tree.exprs)
      std::visit([this](const auto& node) { markParts(node); }, expr.node);
  }

  void learn(const Goal& goal, const Ledger& ledger, StudentRun& run) {
    const Frame& frame = ledger.frames.back();
    const Origin own{goal.kind == Goal::Kind::Return ? course::epilogueOf(program_.symbols.methods[frame.method])
                                                     : program_.tree[goal.expr].span,
                     ScopeId{indexOf(frame.method)}};
    // The same goal, reached from the same place by as many steps, teaches nothing new.
    if (seen_.emplace(goal.expr, goal.kind, lastPc_, run.steps() - run.markedStep()).second) {
      const std::vector<Executed> trace = run.traceTo(run.steps());
      if (goal.pushes()) {
        learnPush(trace, goal, ledger, own);
      } else {
        learnOperation(trace, goal, frame, own);
      }
    }
    last_ = own;
    if (goal.kind == Goal::Kind::Return) {
      last_ = {program_.tree[goal.expr].span, ScopeId{indexOf(ledger.frames[ledger.frames.size() - 2].method)}};
    }
    lastPc_ = run.machine().pc;
  }

  DebugInfo finish(const Edition& edition) {
    for (Word address = 0; address < owners_.size(); ++address) {
      InstructionInfo& info = debug_.instructions[address];
      if (owners_[address] == Owner::Many) info.origin = {};
      if (info.origin.span.empty()) continue;
      // The tail of a shared subroutine has only a likely owner, and must not stretch a method to reach it.
      const bool isOwn = owners_[address] == Owner::Sure || info.role == Role::Return;
      const auto method = methods_.find(MethodId{indexOf(info.origin.scope)});
      if (method != methods_.end() && (isOwn || address < method->second.end + kLongestSkip)) {
        method->second.end = std::max(method->second.end, address + 1);
      } else {
        info.origin = {};
      }
    }
    for (const auto& [id, code] : methods_) debug_.methods.push_back(code);
    std::ranges::sort(debug_.methods, {}, &MethodCode::entry);
    for (std::size_t index = 1; index < debug_.methods.size(); ++index) {
      debug_.methods[index - 1].end = std::min(debug_.methods[index - 1].end, debug_.methods[index].entry);
    }
    for (const MethodId method : program_.symbols.methods.ids()) debug_.scopes.add({method});
    debug_.stackStart = course::kStackStart;
    debug_.followsCourse = true;
    debug_.hasParameterLists = edition.has(Feature::ParameterLists);
    return std::move(debug_);
  }

 private:
  enum class Owner : std::uint8_t { None, Likely, Sure, Many };

  void markStatements(ast::ExprList block) {
    for (const ast::ExprId id : program_.tree[block]) isStatement_[id] = true;
  }

  template <typename Node>
  void markParts(const Node& node) {
    if constexpr (std::is_same_v<Node, ast::If>) markStatements(node.thenBlock), markStatements(node.elseBlock);
    if constexpr (std::is_same_v<Node, ast::For>) isStatement_[node.step] = true;
    if constexpr (requires { node.body; }) markStatements(node.body), isStatement_[node.test] = true;
  }

  // A tail is only likely to be the last expression's, since the branches of an `if` share theirs. Code that two
  // methods run, or that two expressions both surely run, is a subroutine.
  void claim(Trace trace, const Origin& origin, Owner how) {
    for (const Executed& executed : trace) {
      Owner& owner = owners_[executed.pc];
      Origin& known = debug_.instructions[executed.pc].origin;
      const bool isContested = owner == Owner::Sure && how == Owner::Sure && known.span != origin.span;
      if (owner != Owner::None && (known.scope != origin.scope || isContested)) {
        owner = Owner::Many;
      } else if (owner < how) {
        owner = how;
        known = origin;
      }
    }
  }

  // Where in the trace the code begins that makes the first push, to `address`.
  std::size_t startOfPush(Trace trace, Word address) const {
    std::size_t start = trace.size() - 1;
    for (std::size_t index = trace.size(); index-- > 0;) {
      if (trace[index].operation.kind == Kind::Store && trace[index].address == address) {
        start = index;
        break;
      }
    }
    for (; start > 0 && !isLabelled_[trace[start].pc]; --start) {
      const Executed& before = trace[start - 1];
      const bool pops = changes(before, course::kStackRegister) && trace[start].stackPointer > before.stackPointer;
      if (before.pc + 1 != trace[start].pc || pops || changes(before, course::kFrameRegister) ||
          (before.operation.kind > Kind::Load && before.operation.kind != Kind::Read)) {
        break;
      }
    }
    return start;
  }

  void learnPush(Trace trace, const Goal& goal, const Ledger& ledger, const Origin& own) {
    const Frame& frame = ledger.frames.back();
    const std::size_t start = startOfPush(trace, frame.entry ? goal.address + goal.gap : frame.lowest - 1);
    if (frame.entry) {
      claim(trace.first(start), last_, Owner::Likely);
    } else {
      learnEntry(trace.first(start + 1), ledger);
    }
    claim(trace.subspan(start), own, Owner::Sure);
    for (std::size_t index = ledger.open.size(); index-- > ledger.firstUnstarted;) {
      if (isStatement_[ledger.open[index]]) debug_.instructions[trace[start].pc].role = Role::Statement;
    }
  }

  // The trace runs from the caller, through the dispatch code and the prologue, to the first instruction of the body.
  void learnEntry(Trace trace, const Ledger& ledger) {
    const Frame& frame = ledger.frames.back();
    const MethodInfo& method = program_.symbols.methods[frame.method];
    const auto call = std::ranges::find(trace, frame.returnAddress - 1, &Executed::pc);
    const std::size_t afterCall = method.owner && call != trace.end() ? call - trace.begin() + 1 : 0;
    std::size_t entry = trace.size() - 1;
    for (std::size_t index = entry; index-- > afterCall;) {
      if (trace[index].pc < trace[entry].pc && trace[index].pc + kLongestSkip >= trace[entry].pc) entry = index;
    }
    if (afterCall > 0) {
      claim(trace.first(afterCall), {program_.tree[frame.call].span, last_.scope}, Owner::Likely);
      debug_.instructions[call->pc].role = Role::Call;
    }
    claim(trace.first(trace.size() - 1).subspan(entry), {course::prologueOf(method), ScopeId{indexOf(frame.method)}},
          Owner::Likely);
    methods_.try_emplace(frame.method, MethodCode{.method = frame.method,
                                                  .entry = trace[entry].pc,
                                                  .end = trace.back().pc + 1,
                                                  .bodyStart = trace.back().pc,
                                                  .size = frame.base + 1 - frame.lowest,
                                                  .resultRegister = 1});
  }

  void learnOperation(Trace trace, const Goal& goal, const Frame& frame, const Origin& own) {
    if (goal.kind == Goal::Kind::Return) {
      const auto back = std::ranges::find(trace, frame.returnAddress, &Executed::pc);
      trace = trace.first(static_cast<std::size_t>(back - trace.begin()));
      if (!trace.empty()) debug_.instructions[trace.back().pc].role = Role::Return;
    }
    // Many checks share one `hlt`.
    if (goal.kind != Goal::Kind::Halt || goal.value == 0) claim(trace, own, Owner::Likely);
  }

  const CheckedProgram& program_;
  DebugInfo debug_;
  std::map<MethodId, MethodCode> methods_;
  std::vector<Owner> owners_;
  std::vector<bool> isLabelled_;
  IdVector<ast::ExprId, bool> isStatement_;
  std::set<std::tuple<ast::ExprId, Goal::Kind, Word, std::uint64_t>> seen_;
  Origin last_;
  Word lastPc_ = 0;
};

}  // namespace

CodeMap mapCode(const CheckedProgram& program, const Edition& edition, const dism::Program& dism,
                std::string_view input, StackProvider onFreshStack, std::uint64_t maxSteps) {
  const Trial trial{program, edition, dism, input, onFreshStack, maxSteps};
  const Comparison comparison{trial, dism::decode(dism), numbersIn(input)};
  const BestPass best = search(comparison);
  Mapper mapper(program, dism);
  follow(comparison, best.guess,
         [&mapper](const Goal& goal, const Ledger& ledger, StudentRun& run) { mapper.learn(goal, ledger, run); });
  CodeMap map{mapper.finish(edition)};
  if (best.departure) {
    map.rightUntil = best.pass.steps;
    for (const Steps& steps : best.departure->steps) map.rightUntil = std::min(map.rightUntil, steps.begin);
  }
  return map;
}

}  // namespace djc::reference
