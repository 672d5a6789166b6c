// What the compiler knows about the DISM that it made: plain data beside the program, costing no executed step.
//
// A run is deterministic, so a backtrace comes from replaying it with a shadow stack that follows `Role`.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/program.h"
#include "typecheck/symbols.h"

namespace djc {

// Halt codes of compiled programs.
enum class HaltCode : std::uint8_t { Done = 0, HeapFull = 66, StackFull = 77, NullDereference = 88, AssertFailed = 99 };

enum class ScopeId : std::uint32_t {};  // Indexes DebugInfo::scopes. Scope n, for each method n, is that method itself.

// One copy of a method's body: the method itself, or a copy inlined into another scope.
struct Scope {
  MethodId method{};
  std::optional<ScopeId> caller;  // The scope that this copy was inlined into.
  Span callSpan;                  // The call that it replaced.
  bool loops = false;             // Its calls to itself became a loop, so one frame stands for many.
};

// A place in the source, with the chain of inlined calls that leads to it.
struct Origin {
  Span span;  // Empty for code that belongs to no expression, such as start-up, dispatch tables and the halts.
  ScopeId scope{};
};

enum class Role : std::uint8_t {
  Plain,
  Call,       // The jump that makes a call. A dispatch table may come between it and the method's entry.
              // At -O0, InstructionInfo::words is how far the caller has moved the stack pointer.
  Return,     // The jump that ends a call.
  Allocate,   // One instruction of each `new`; InstructionInfo::words is the object's size.
  Check,      // A branch that, when taken, leads to a halt with a failing code. Its origin is what failed.
  Statement,  // Only at -O0: the first instruction of an expression in a block, or of a loop's test or step.
};

struct InstructionInfo {
  Origin origin;
  Role role = Role::Plain;
  std::uint32_t words = 0;
};

// At -O0 a method's frame is `size` words, at the offsets from the stack pointer that `layout` gives. From `bodyStart`
// until the epilogue every slot is up to date, and the stack pointer moves only around a call, to cover the operands
// that wait for its result.
struct MethodCode {
  MethodId method{};
  dism::Word entry = 0;
  dism::Word end = 0;  // One past its last instruction.
  dism::Word bodyStart = 0;
  dism::Word size = 0;
  std::uint8_t resultRegister = 0;
};

// Memory at -O0. Address 0 is null, statics follow in slot order, and the heap grows upward after them.
// An object's address holds its class's ClassInfo::preorder, and field `slot` is at address + 1 + slot.
// The stack grows down from the top of memory.
namespace layout {
constexpr dism::Word kStackRegister = 7;
constexpr dism::Word kHeapPointerAddress = 1;  // Holds the address of the next free heap word.
constexpr dism::Word kFirstStaticAddress = 2;
// The stack pointer stays this far below the lowest frame, so these words can be used without a check.
constexpr dism::Word kRedZone = 96;
constexpr dism::Word kThisSlot = kRedZone;               // Unused in `main`.
constexpr dism::Word kFirstVariableSlot = kRedZone + 1;  // Then one for each VariableId, then the return address.
}  // namespace layout

struct DebugInfo {
  std::vector<InstructionInfo> instructions;  // One for each instruction of the program.
  IdVector<ScopeId, Scope> scopes;
  std::vector<MethodCode> methods;  // Those that have code of their own, in order of address.
  dism::Word stackStart = 0;        // The stack pointer before `main` has a frame.
  // The code is a stack machine whose memory is as codegen/course/layout.h has it. Its roles are those of -O0.
  bool followsCourse = false;
  bool hasParameterLists = false;  // Only if it is. The course's frames then have one more word.
};

}  // namespace djc
