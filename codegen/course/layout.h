// How compilers written in the course use the machine's registers and memory. It is written down here and nowhere
// else, for the stack machine, the debugger, the evaluator's count of memory and `dj-grade explain`.
//
//       65535 | the locals of main  | <- FP, while main runs
//             | operands and frames |
//             |                     | <- SP, the next free word; the stack grows down
//             |                     | <- HP, the next free word; the heap grows up
//             | objects             |
//           1 | static fields       |
//           0 | null                |
#pragma once

#include <cstdint>

#include "runtime/program.h"
#include "typecheck/symbols.h"

namespace djc::course {

// R[1] to R[4] are scratch.
constexpr dism::Word kZeroRegister = 0;
constexpr dism::Word kHeapRegister = 5;   // HP
constexpr dism::Word kStackRegister = 6;  // SP. The word on top of the stack is M[SP + 1].
constexpr dism::Word kFrameRegister = 7;  // FP

// Where SP and FP start.
constexpr dism::Word kStackStart = dism::kMemorySize - 1;

// Static fields are in source order, and the heap follows them.
constexpr dism::Word addressOfStatic(std::uint32_t slot) { return 1 + slot; }
constexpr dism::Word heapStart(std::uint32_t staticCount) { return addressOfStatic(staticCount); }

// An object's address holds its class number, which is its ClassId. Its fields lie below that, inherited ones first.
constexpr dism::Word objectSize(std::uint32_t fieldCount) { return fieldCount + 1; }
constexpr dism::Word fieldDepth(std::uint32_t slot) { return 1 + slot; }
constexpr dism::Word addressOfField(dism::Word object, std::uint32_t slot) { return object - fieldDepth(slot); }

// A word of a frame is named by its depth: it is at M[FP - depth]. The caller pushes the words down to the number of
// arguments, and the method pushes the rest.
//
//     FP -> | return address      |
//           | receiver            |
//           | static class        |  the number of the class in which the checker found the method
//           | static method       |  the method's number in that class, from 0
//           | arguments ...       |
//           | number of arguments |  only in editions with parameter lists
//           | locals ...          |
//           | caller's FP         |
constexpr dism::Word kReturnAddressDepth = 0;
constexpr dism::Word kReceiverDepth = 1;
constexpr dism::Word kStaticClassDepth = 2;
constexpr dism::Word kStaticMethodDepth = 3;
constexpr dism::Word kFirstArgumentDepth = 4;

// A depth as the offset of a `lod` or `str`.
constexpr int below(dism::Word depth) { return -static_cast<int>(depth); }

// What a call pushes as the static method.
inline dism::Word methodNumber(const SymbolTables& symbols, MethodId method) {
  return indexOf(method) - symbols.classes[*symbols.methods[method].owner].methods.first;
}

// The words that every frame has: the four above, and the caller's FP.
constexpr dism::Word kFrameHeaderWords = kFirstArgumentDepth + 1;

// A frame, less its parameters and locals.
constexpr dism::Word frameOverhead(bool hasParameterLists) { return kFrameHeaderWords + (hasParameterLists ? 1 : 0); }

// The frame of one method. That of `main` holds only its locals.
struct FrameShape {
  bool isMain = false;
  bool hasParameterLists = false;
  std::uint32_t parameterCount = 0;
  std::uint32_t variableCount = 0;  // Parameters and locals.

  // Only with parameter lists.
  constexpr dism::Word argumentCountDepth() const { return kFirstArgumentDepth + parameterCount; }
  constexpr dism::Word wordsFromCaller() const {
    return isMain ? 0 : argumentCountDepth() + (hasParameterLists ? 1 : 0);
  }
  // Variables are numbered as VariableId numbers them: the parameters, then the locals.
  constexpr dism::Word variableDepth(std::uint32_t variable) const {
    return variable < parameterCount ? kFirstArgumentDepth + variable : wordsFromCaller() + variable - parameterCount;
  }
  // Not for `main`.
  constexpr dism::Word callerFrameDepth() const { return size() - 1; }
  constexpr dism::Word size() const { return variableCount + (isMain ? 0 : frameOverhead(hasParameterLists)); }
};

inline FrameShape frameOf(const MethodInfo& method, bool hasParameterLists) {
  return {.isMain = !method.owner,
          .hasParameterLists = hasParameterLists,
          .parameterCount = method.parameterCount,
          .variableCount = static_cast<std::uint32_t>(method.variables.size())};
}

}  // namespace djc::course
