// Interprocedural dead-code elimination: removes unused arguments, results and stores across the whole program.
//
//     C.m:   v1 = parameter 1                        C.m:   v1 = parameter 0
//            v2 = parameter 2                               print v1
//            store C.neverRead @2, v2       =>              return
//            print v1
//            return v1
//     main:  v0 = call C.m @2, 5, 6                  main:  v0 = call C.m 5
//
// An argument matters only if its parameter does, a returned value only if some call's result does, and a store only if
// some load of its field does. Everything starts out as unneeded, and need spreads backward from the instructions that
// have an effect. So a parameter that a recursion only passes along to itself goes too.
#include "codegen/opt/passes.h"

namespace djc::opt {
namespace {

class UnusedDataRemover {
 public:
  UnusedDataRemover(ir::Module& module, const ir::CallGraph& graph)
      : module_(module),
        graph_(graph),
        needed_(module.functions.size()),
        interfaces_(module.functions.size()),
        fields_(module.symbols.fields.size()) {}

  void run() {
    for (const ir::Function& function : module_.functions) {
      if (!function.exists()) continue;
      needed_[function.method].resize(function.values.size());
      interfaceOf(function.method).parameters.resize(function.parameterCount);
    }
    for (const ir::Function& function : module_.functions) {
      function.forEachValue([&](ValueId id) { survey(function, id); });
    }
    while (!pending_.empty()) {
      const Use use = pending_.back();
      pending_.pop_back();
      need(use);
    }
    for (ir::Function& function : module_.functions) {
      function.forEachValue([&](ValueId id) { strip(function, id); });
      if (function.exists()) function.parameterCount = newIndexOf(function.method, function.parameterCount);
    }
  }

 private:
  struct Use {
    MethodId method;
    ValueId value;
  };
  // The values that flow into a parameter, result or field, held back until something needs what comes out.
  struct Channel {
    std::vector<Use> sources;
    bool isNeeded = false;
  };
  struct Interface {
    std::vector<Channel> parameters;
    Channel result;
  };

  Interface& interfaceOf(MethodId method) { return interfaces_[graph_.conventionOf(method)]; }

  // Sorts the instruction's operands into those that are needed now, and those that wait in a channel.
  void survey(const ir::Function& function, ValueId id) {
    const ir::Instruction& instruction = function[id];
    for (std::uint32_t index = 0; index < instruction.operands.size(); ++index) {
      const Use use{function.method, instruction.operands[index]};
      if (instruction.isCall() && index < instruction.arguments().size()) {
        interfaceOf(instruction.method()).parameters[index].sources.push_back(use);
      } else if (instruction.is(Opcode::Return)) {
        interfaceOf(function.method).result.sources.push_back(use);
      } else if (instruction.is(Opcode::Store)) {
        fields_[instruction.field()].sources.push_back(use);
      } else if (infoOf(instruction.opcode).hasEffect) {
        pending_.push_back(use);
      }
    }
  }

  void open(Channel& channel) {
    if (!channel.isNeeded) pending_.insert(pending_.end(), channel.sources.begin(), channel.sources.end());
    channel.isNeeded = true;
  }

  void need(Use use) {
    if (needed_[use.method][use.value]) return;
    needed_[use.method][use.value] = true;
    const ir::Instruction& instruction = module_.functions[use.method][use.value];
    if (instruction.isCall()) return open(interfaceOf(instruction.method()).result);
    if (instruction.is(Opcode::Parameter)) open(interfaceOf(use.method).parameters[instruction.immediate]);
    if (instruction.is(Opcode::Load)) open(fields_[instruction.field()]);
    for (const ValueId operand : instruction.operands) pending_.push_back({use.method, operand});
  }

  // How many of the parameters before this one are kept. A method has at most 255.
  Word newIndexOf(MethodId method, Word parameter) {
    return static_cast<Word>(
        std::ranges::count_if(std::span(interfaceOf(method).parameters).first(parameter), &Channel::isNeeded));
  }

  void strip(ir::Function& function, ValueId id) {
    ir::Instruction& instruction = function[id];
    if (instruction.is(Opcode::Parameter)) instruction.immediate = newIndexOf(function.method, instruction.immediate);
    if (instruction.is(Opcode::Return) && !interfaceOf(function.method).result.isNeeded) instruction.operands = {};
    if (instruction.is(Opcode::Store) && !fields_[instruction.field()].isNeeded) return function.remove(id);
    if (!instruction.isCall()) return;
    const std::vector<Channel>& parameters = interfaceOf(instruction.method()).parameters;
    ir::Operands kept;
    for (std::uint32_t index = 0; index < instruction.operands.size(); ++index) {
      const bool isClassNumber = index == parameters.size();
      if (isClassNumber || parameters[index].isNeeded) kept.add(instruction.operands[index]);
    }
    instruction.operands = std::move(kept);
    instruction.nonNullArguments = 0;  // Its bits are for the old numbering.
  }

  ir::Module& module_;
  const ir::CallGraph& graph_;
  IdVector<MethodId, IdVector<ValueId, bool>> needed_;
  IdVector<MethodId, Interface> interfaces_;
  IdVector<FieldId, Channel> fields_;
  std::vector<Use> pending_;
};

}  // namespace

Methods removeUnusedMethods(Context& context) {
  context.graph = ir::CallGraph(context.module);
  for (const MethodId method : context.module.functions.ids()) {
    if (!context.graph.isReachable(method)) context.module.functions[method] = {};
  }
  return {};
}

Methods removeUnusedData(Context& context) {
  UnusedDataRemover(context.module, context.graph).run();
  Methods all;
  for (const ir::Function& function : context.module.functions) {
    if (function.exists()) all.push_back(function.method);
  }
  return all;
}

}  // namespace djc::opt
