// The analysis goes in steps, and most of them may give up: list what a round does, match the loads of fields with the
// stores, find the variables and how everything moves with them, and turn the tests into limits.
#include "codegen/opt/induction.h"

#include <set>

#include "codegen/opt/loop_paths.h"

namespace djc::opt {
namespace {

constexpr Word kLargest = ~0U;

// The operands of a test for "less", the smaller first.
std::pair<ValueId, ValueId> inOrder(const Condition& test) {
  return test.holds ? std::pair(test.left, test.right) : std::pair(test.right, test.left);
}

class Analyser {
 public:
  Analyser(ir::Function& function, const ir::Flow& flow, const ir::Loop& loop, const LoopPath& path)
      : function_(function),
        flow_(flow),
        loop_(loop),
        path_(path),
        result_{.header = loop.header, .preheader = loop.preheader} {}

  std::optional<CountingLoop> run() && {
    listRound();
    findDistinctObjects();
    findMotions();  // So far, of the values that are still.
    if (!findVariables()) return std::nullopt;
    findMotions();
    if (!findFollowers()) return std::nullopt;
    findMotions();
    if (!findLimits() || pathsTakeTurns()) return std::nullopt;
    if (!isExact()) result_.exactExit.reset();
    sortLimits();
    return std::move(result_);
  }

 private:
  using FieldOfObject = std::pair<FieldId, ValueId>;

  // What a round finds in a phi or a field, and what it leaves there. Either may be missing for a field.
  struct State {
    ValueId first = ir::kNoValue;
    ValueId last = ir::kNoValue;
  };

  bool isInside(BlockId block) const { return flow_.contains(loop_, block); }
  ValueId operandOf(ValueId id, std::uint32_t index) const { return result_.resolve(function_[id].operands[index]); }

  BlockId after(BlockId block) const { return block == path_.back() ? loop_.header : path_[path_.find(block) + 1]; }
  BlockId before(BlockId block) const { return block == loop_.header ? path_.back() : path_[path_.find(block) - 1]; }

  // What a phi gets from the path, looking through the phis that end its `if`s.
  ValueId arrivingAt(ValueId phi) const {
    const BlockId block = function_[phi].block;
    const ValueId value = operandOf(phi, function_[block].predecessors.find(before(block)));
    const BlockId source = function_[value].block;
    return function_[value].is(Opcode::Phi) && source != loop_.header && isInside(source) ? arrivingAt(value) : value;
  }

  void listRound() {
    for (const BlockId block : path_) {
      result_.stepsPerRound += function_.size(block);
      for (const ValueId id : function_[block].code) {
        round_.push_back(id);
        if (function_[id].accessesField()) noteAccess(id);
      }
    }
  }

  void noteAccess(ValueId id) {
    State& state = fields_[{function_[id].field(), operandOf(id, 0)}];
    if (function_[id].is(Opcode::Store)) {
      state.last = operandOf(id, 1);
    } else if (state.first == ir::kNoValue && state.last == ir::kNoValue) {
      state.first = id;
    } else {
      result_.sameLoad[id] = state.last != ir::kNoValue ? state.last : state.first;
    }
  }

  // noteAccess() takes different references to mean different objects. This notes where that matters.
  void findDistinctObjects() {
    for (auto one = fields_.begin(); one != fields_.end(); ++one) {
      for (auto other = std::next(one); other != fields_.end() && other->first.first == one->first.first; ++other) {
        if (one->second.last == ir::kNoValue && other->second.last == ir::kNoValue) continue;
        result_.distinctObjects.emplace_back(one->first.second, other->first.second);
      }
    }
  }

  std::optional<Motion> motionOf(ValueId id) const {
    if (function_.isConstant(id) || !isInside(function_[id].block)) return Motion{};
    if (!result_.motions.contains(id)) return std::nullopt;
    return result_.motions.at(id);
  }

  bool isInvariant(ValueId id) const { return motionOf(id) && isStill(*motionOf(id)); }

  void findMotions() {
    for (const ValueId id : round_) {
      if (const std::optional<Motion> motion = deriveMotion(id)) result_.motions[id] = *motion;
    }
  }

  std::optional<Motion> deriveMotion(ValueId id) const {
    const ir::Instruction& instruction = function_[id];
    if (instruction.is(Opcode::ClassOf)) return Motion{};
    if (instruction.is(Opcode::Load) && fields_.at({instruction.field(), operandOf(id, 0)}).last == ir::kNoValue) {
      return Motion{};
    }
    if (!instruction.isArithmetic()) return std::nullopt;
    const std::optional<Motion> left = motionOf(operandOf(id, 0));
    const std::optional<Motion> right = motionOf(operandOf(id, 1));
    if (!left || !right) return std::nullopt;
    if (instruction.is(Opcode::Add)) return motionOfSum(*left, *right);
    if (instruction.is(Opcode::Subtract)) return motionOfDifference(*left, *right);
    if (isStill(*right)) return motionOfProduct(*left, operandOf(id, 1));
    if (isStill(*left)) return motionOfProduct(*right, operandOf(id, 0));
    return std::nullopt;
  }

  Motion motionOfProduct(const Motion& motion, ValueId factor) const {
    if (isStill(motion)) return motion;
    if (!motion.stride || !function_.isConstant(factor)) return {motion.direction, std::nullopt};
    return {motion.direction, *motion.stride * function_[factor].immediate};
  }

  // Returns false for a count of depth that is not that of the loop's own rounds.
  bool findVariables() {
    result_.entryEdge = function_[loop_.header].predecessors.find(loop_.preheader);
    for (const ValueId phi : function_.phis(loop_.header)) classify({phi, arrivingAt(phi)});
    for (const auto& [field, state] : fields_) {
      if (state.last != ir::kNoValue) classify(state);
    }
    return std::ranges::none_of(
        round_, [&](ValueId id) { return function_[id].is(Opcode::CountDepth) && id != result_.depthCount; });
  }

  // All that a round changes must be an induction variable, the count of depth, or something that it never reads.
  void classify(State state) {
    if (state.first == ir::kNoValue || !isRead(state.first)) {
      overwritesSomething_ = true;
      return;
    }
    const ir::Instruction& last = function_[state.last];
    if (last.is(Opcode::CountDepth) && last.operands[0] == state.first && function_.isConstant(last.operands[1])) {
      result_.depthCount = state.last;
      return;
    }
    InductionVariable variable{.value = state.first, .saturates = last.is(Opcode::Subtract), .origin = last.origin};
    const std::optional<Motion> motion = findAmounts(state.last, variable) ? motionOfVariable(variable) : std::nullopt;
    if (motion) {
      addVariable(std::move(variable), *motion);
    } else {
      followers_.push_back(state);
    }
  }

  void addVariable(InductionVariable variable, Motion motion) {
    result_.motions[variable.value] = motion;
    result_.variables.push_back(std::move(variable));
  }

  // What does not step itself has to follow something that does.
  bool findFollowers() {
    if (!std::ranges::all_of(followers_, [&](State state) { return motionOf(state.last).has_value(); })) return false;
    for (const auto& [first, last] : followers_) {
      addVariable({.value = first, .follows = last, .origin = function_[last].origin}, *motionOf(last));
    }
    return true;
  }

  bool isRead(ValueId value) const {
    const auto isValue = [&](ValueId operand) { return result_.resolve(operand) == value; };
    return std::ranges::any_of(round_,
                               [&](ValueId id) { return std::ranges::any_of(function_[id].operands, isValue); });
  }

  // Follows a chain of additions, or of subtractions, from the variable's next value back to the variable.
  bool findAmounts(ValueId next, InductionVariable& variable) const {
    while (next != variable.value) {
      if (!function_[next].is(variable.saturates ? Opcode::Subtract : Opcode::Add) || isInvariant(next)) return false;
      const std::uint32_t amount = !variable.saturates && isInvariant(operandOf(next, 0)) ? 0 : 1;
      if (!isInvariant(operandOf(next, amount))) return false;
      variable.amounts.push_back(operandOf(next, amount));
      next = operandOf(next, 1 - amount);
    }
    return true;
  }

  // x - a - b is x - (a + b) only if that sum does not wrap.
  std::optional<Motion> motionOfVariable(const InductionVariable& variable) const {
    if (!std::ranges::all_of(variable.amounts, [&](ValueId id) { return function_.isConstant(id); })) {
      if (variable.saturates && variable.amounts.size() > 1) return std::nullopt;
      return Motion{variable.saturates ? Direction::Down : Direction::Up, std::nullopt};
    }
    std::uint64_t sum = 0;
    for (const ValueId amount : variable.amounts) sum += function_[amount].immediate;
    if (!variable.saturates) return motionOfAdding(static_cast<Word>(sum));
    if (sum > kLargest) return std::nullopt;
    return Motion{Direction::Down, static_cast<Word>(sum)};
  }

  bool findLimits() {
    for (const ValueId id : round_) {
      const Opcode opcode = function_[id].opcode;
      if (opcode == Opcode::CheckNull) {
        result_.conditions.push_back(
            {Opcode::BranchEqual, operandOf(id, 0), function_.constant(0, ir::Kind::Reference), false});
      } else if (function_[id].isBranch() && !addBranch(id)) {
        return false;
      }
    }
    if (result_.limits.empty()) return false;
    for (const State& follower : followers_) limitSubtractions(follower.last, false);
    return true;
  }

  // Whatever leaves the path ends the counting, whether it leaves the loop too or only takes another way round.
  bool addBranch(ValueId id) {
    const BlockId block = function_[id].block;
    const bool staysIfTrue = function_[block].successors[0] == after(block);
    const BlockId other = function_[block].successors[staysIfTrue ? 1 : 0];
    result_.exactExit = {block, other};  // Kept only if isExact(), when this is the one branch.
    hasOtherPaths_ |= isInside(other);
    const Condition test = withoutDifference({function_[id].opcode, operandOf(id, 0), operandOf(id, 1), staysIfTrue});
    if (!motionOf(test.left) || !motionOf(test.right)) return false;
    // Of the two sides of an `if`, the one for values that have already passed each other is seldom the long one.
    return !(isInside(other) && movesApart(test)) && addTest(test);
  }

  // Since subtraction stops at 0, `x - y == 0` is a way to write `!(y < x)`.
  Condition withoutDifference(const Condition& test) const {
    const ValueId other = function_.isConstant(test.left, 0) ? test.right : test.left;
    const bool isEqualToZero =
        test.opcode == Opcode::BranchEqual && (other == test.right || function_.isConstant(test.right, 0));
    if (!isEqualToZero || !function_[other].is(Opcode::Subtract) || isInvariant(other)) return test;
    return {Opcode::BranchLess, operandOf(other, 1), operandOf(other, 0), !test.holds};
  }

  bool movesApart(const Condition& test) const {
    if (test.opcode != Opcode::BranchLess) return false;
    const auto [low, high] = inOrder(test);
    return (isInvariant(low) && motionOf(high)->direction == Direction::Up) ||
           (isInvariant(high) && motionOf(low)->direction == Direction::Down);
  }

  // The path is taken for as long as this comes out the same way.
  bool addTest(const Condition& test) {
    if (isInvariant(test.left) && isInvariant(test.right)) {
      result_.conditions.push_back(test);
      return true;
    }
    if (test.opcode == Opcode::BranchEqual) return !test.holds && addInequality(test.left, test.right);
    const auto [low, high] = inOrder(test);
    if (!movesApart(test)) return test.holds ? addLimit({low, high}) : addLimitOfAtMost(low, high);
    // Such values keep their order until one of them wraps.
    result_.conditions.push_back(test);
    return isInvariant(low) ? addLimit({high, function_.constant(kLargest)}) : addLimit({function_.constant(0), low});
  }

  bool addInequality(ValueId low, ValueId high) {
    if (motionOf(low)->direction == Direction::Down || motionOf(high)->direction == Direction::Up) std::swap(low, high);
    return addLimit({low, high, !function_.isConstant(low, 0)});
  }

  // 5 <= x is 4 < x. Without a constant to adjust, the limit leaves out the round in which they are equal.
  bool addLimitOfAtMost(ValueId low, ValueId high) {
    if (function_.isConstant(low) && !function_.isConstant(low, 0)) {
      return addLimit({function_.constant(function_[low].immediate - 1), high});
    }
    if (function_.isConstant(high) && !function_.isConstant(high, kLargest)) {
      return addLimit({low, function_.constant(function_[high].immediate + 1)});
    }
    outlastsLimit_ = true;
    return addLimit({low, high});
  }

  bool addLimit(const Limit& limit) {
    const Motion low = *motionOf(limit.low);
    const Motion high = *motionOf(limit.high);
    if (low.direction == Direction::Down || high.direction == Direction::Up) return false;
    // The sum of the two strides must not wrap.
    if (!isStill(low) && !isStill(high) && (!low.stride || !high.stride || *low.stride > kLargest - *high.stride)) {
      return false;
    }
    result_.limits.push_back(limit);
    limitSubtractions(limit.low, false);
    limitSubtractions(limit.high, !limit.wraps);
    return true;
  }

  // Adds a limit for each subtraction that a tested value comes from, so that none of them reaches 0. That is not
  // needed for a value that `staysPositive` because of some other limit.
  void limitSubtractions(ValueId id, bool staysPositive) {
    if (isInvariant(id) || !limited_.insert(id).second) return;
    const auto variable = std::ranges::find(result_.variables, id, &InductionVariable::value);
    const bool isVariable = variable != result_.variables.end();
    const bool saturates = isVariable ? variable->saturates : function_[id].is(Opcode::Subtract);
    if (saturates && !staysPositive) result_.limits.push_back({function_.constant(0), id});
    if (isVariable) {
      variable->isLimited = true;
      return;
    }
    limitSubtractions(operandOf(id, 0), saturates);  // If x - c stays positive, so does x.
    limitSubtractions(operandOf(id, 1), false);
  }

  // counting_loops.cpp asks of each in turn whether it leaves many rounds. A small quotient is the likeliest reason for
  // a no, and a gap that wraps takes the most steps to measure.
  void sortLimits() {
    const auto rank = [&](const Limit& limit) { return std::pair(result_.strideOf(limit) == 1U, limit.wraps); };
    std::ranges::stable_sort(result_.limits, {}, rank);
  }

  // Paths take turns if this one resets a variable, or if another changes what is tested, as in Euclid's algorithm.
  // Skipping the first rounds of one path would then gain little.
  bool pathsTakeTurns() const {
    if (hasOtherPaths_ && !followers_.empty()) return true;
    return std::ranges::any_of(result_.variables, [&](const InductionVariable& variable) {
      const ir::Instruction& phi = function_[variable.value];
      if (!variable.isLimited || !phi.is(Opcode::Phi)) return false;
      const auto isSame = [&](ValueId next) { return result_.resolve(next) == arrivingAt(variable.value); };
      return std::ranges::count_if(phi.operands, isSame) + 1 < std::ssize(phi.operands);
    });
  }

  // Whether the trip count is the gap itself, and all that the loop leaves behind is a product away.
  bool isExact() const {
    if (result_.limits.size() > 1 || !result_.conditions.empty() || !result_.distinctObjects.empty()) return false;
    if (hasOtherPaths_ || outlastsLimit_ || overwritesSomething_ || !followers_.empty()) return false;
    if (result_.strideOf(result_.limits[0]) != 1U) return false;
    return std::ranges::none_of(result_.variables,
                                [&](const InductionVariable& each) { return result_.needsOwnDivision(each); });
  }

  ir::Function& function_;  // It only gains constants.
  const ir::Flow& flow_;
  const ir::Loop& loop_;
  const LoopPath& path_;
  CountingLoop result_;
  std::vector<ValueId> round_;  // The path's instructions, in the order in which they run.
  std::map<FieldOfObject, State> fields_;
  std::vector<State> followers_;
  std::set<ValueId> limited_;
  bool overwritesSomething_ = false;  // Only a real round can set it.
  bool outlastsLimit_ = false;
  bool hasOtherPaths_ = false;
};

}  // namespace

std::optional<Word> CountingLoop::strideOf(const Limit& limit) const {
  const std::optional<Word> rise = motionOf(limit.low).stride;
  const std::optional<Word> fall = motionOf(limit.high).stride;
  if (!rise || !fall) return std::nullopt;
  return *rise + *fall;
}

const InductionVariable* CountingLoop::variableOf(ValueId id) const {
  const auto found = std::ranges::find(variables, id, &InductionVariable::value);
  return found == variables.end() ? nullptr : &*found;
}

std::optional<CountingLoop> analyseCountingLoop(ir::Function& function, const ir::Flow& flow, const ir::Loop& loop) {
  for (const LoopPath& path : findQuietPaths(function, flow, loop)) {
    if (std::optional<CountingLoop> counting = Analyser(function, flow, loop, path).run()) return counting;
  }
  return std::nullopt;
}

}  // namespace djc::opt
