// The host registers of native code, and the best x86-64 for each arithmetic operation, given the facts before it.
#pragma once

#define XBYAK_NO_OP_NAMES
#include <xbyak/xbyak.h>

#include <bit>
#include <utility>

#include "runtime/engines/jit/facts.h"

namespace djc::dism::x86 {

// R[0] to R[7] live in r8 to r15. Only their low halves are ever written, so each can also serve as an index.
inline Xbyak::Reg32 host(std::uint8_t reg) { return Xbyak::Reg32(Xbyak::Operand::R8 + reg); }
inline Xbyak::Reg64 wide(std::uint8_t reg) { return Xbyak::Reg64(Xbyak::Operand::R8 + reg); }

// Xbyak wants a displacement extended to 64 bits.
inline std::size_t displacement(Word offset) { return static_cast<std::size_t>(static_cast<std::int32_t>(offset)); }

class ArithmeticEmitter : public Xbyak::CodeGenerator {
 protected:
  ArithmeticEmitter(std::size_t capacity, void* buffer) : CodeGenerator(capacity, buffer) {}

  // Each of these may change eax and the flags.
  void emitMove(const Xbyak::Reg32& result, std::uint8_t source) {
    if (result != host(source)) mov(result, host(source));
  }

  void emitConstant(const Xbyak::Reg32& result, Word value) {
    if (value == 0) return xor_(result, result);
    mov(result, value);
  }

  void emitAddConstant(const Xbyak::Reg32& result, std::uint8_t source, Word value) {
    if (value == 0) return emitMove(result, source);
    if (result == host(source)) return add(result, value);
    lea(result, ptr[wide(source) + displacement(value)]);
  }

  void emitAdd(const Xbyak::Reg32& result, std::uint8_t left, std::uint8_t right, const Facts& facts) {
    if (const auto value = facts.constant(right)) return emitAddConstant(result, left, *value);
    if (const auto value = facts.constant(left)) return emitAddConstant(result, right, *value);
    if (result == host(right)) std::swap(left, right);
    if (result == host(left)) return add(result, host(right));
    lea(result, ptr[wide(left) + wide(right)]);
  }

  void emitMultiplyByConstant(const Xbyak::Reg32& result, std::uint8_t source, Word value) {
    if (value == 1) return emitMove(result, source);
    if (value == 2 || value == 3 || value == 5 || value == 9) {
      return lea(result, ptr[wide(source) + wide(source) * static_cast<int>(value - 1)]);
    }
    if (!std::has_single_bit(value)) return imul(result, host(source), static_cast<int>(value));
    emitMove(result, source);
    shl(result, std::countr_zero(value));
  }

  void emitMultiply(const Xbyak::Reg32& result, std::uint8_t left, std::uint8_t right, const Facts& facts) {
    if (const auto value = facts.constant(right)) return emitMultiplyByConstant(result, left, *value);
    if (const auto value = facts.constant(left)) return emitMultiplyByConstant(result, right, *value);
    if (result == host(right)) std::swap(left, right);
    emitMove(result, left);
    imul(result, host(right));
  }

  void emitSubtract(const Xbyak::Reg32& result, std::uint8_t left, std::uint8_t right, const Facts& facts) {
    const std::optional<Word> value = facts.constant(right);
    const bool mayStopAtZero = !facts.isAtLeast(left, right);
    if (value && !mayStopAtZero) return emitAddConstant(result, left, 0 - *value);
    const Xbyak::Reg32 difference = result == host(right) && !value ? eax : result;
    emitMove(difference, left);
    value ? sub(difference, *value) : sub(difference, host(right));
    if (mayStopAtZero) cmovb(difference, zero_);
    if (difference != result) mov(result, difference);
  }

  // An Add, Sub, Mul or Mov.
  void emitArithmetic(const Xbyak::Reg32& result, const Operation& operation, const Facts& facts) {
    if (const Range range = facts.resultOf(operation); range.isConstant()) return emitConstant(result, range.low);
    if (operation.kind == Kind::Add) return emitAdd(result, operation.left, operation.right, facts);
    if (operation.kind == Kind::Sub) return emitSubtract(result, operation.left, operation.right, facts);
    emitMultiply(result, operation.left, operation.right, facts);
  }

  const Xbyak::Reg32 zero_ = ebx;
};

}  // namespace djc::dism::x86
