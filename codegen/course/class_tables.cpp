// `jmp r #Table` goes to the instruction that is R[r] places after #Table, so a row of jumps is a table.
//
// Dispatch does what the definition of DJ says. The static class and the static method, which the caller pushed, give
// the method's name. Then it looks for that name in the receiver's own class, and in each superclass in turn.
#include "codegen/course/class_tables.h"

#include <fmt/format.h>

#include <map>

namespace djc::course {
namespace {

// At run time a method's name is a number.
using NameNumbers = std::map<std::string_view, dism::Word>;

NameNumbers numberNames(const SymbolTables& symbols) {
  NameNumbers numbers;
  for (const MethodInfo& method : symbols.methods) numbers.emplace(method.name, numbers.size());
  return numbers;
}

IdVector<ClassId, Label> labelEachClass(Assembler& code, const SymbolTables& symbols, std::string_view prefix) {
  IdVector<ClassId, Label> labels;
  for (const ClassId id : symbols.classes.ids()) labels.add(code.namedLabel(fmt::format("{}{}", prefix, indexOf(id))));
  return labels;
}

// Points R[1] at the first word of the frame. Without parameter lists there is always one argument.
void findFrame(Assembler& code, bool hasParameterLists) {
  const FrameShape frame{.hasParameterLists = hasParameterLists, .parameterCount = hasParameterLists ? 0U : 1U};
  code.mov(1, frame.wordsFromCaller()).comment("dispatch: find the start of the frame");
  code.add(1, SP, 1);
  if (hasParameterLists) {
    code.lod(2, SP, 1).comment("the number of arguments");
    code.add(1, 1, 2);
  }
}

// From the static class in R[2] and the static method in R[3], puts the name in R[2]. Then goes to `receivers` + R[4].
void emitNameTable(Assembler& code, const SymbolTables& symbols, const NameNumbers& names, Label receivers) {
  const Label classes = code.namedLabel("StaticClasses");
  const IdVector<ClassId, Label> methodsOf = labelEachClass(code, symbols, "MethodsOfC");
  code.add(3, 3, 3).comment("each method has two instructions in its table");
  code.jmp(2, classes);
  code.place(classes);
  for (const ClassId id : symbols.classes.ids()) code.jmp(3, methodsOf[id]).comment(symbols.classes[id].name);
  for (const ClassId id : symbols.classes.ids()) {
    code.place(methodsOf[id]);
    for (const MethodId method : symbols.classes[id].methods) {
      code.mov(2, names.at(symbols.methods[method].name)).comment("the name of " + symbols.fullNameOf(method));
      code.jmp(4, receivers);
    }
  }
}

// Enters the class's own method of the name in R[2], if it has one.
void emitSearch(Assembler& code, const SymbolTables& symbols, const ClassInfo& searched, const NameNumbers& names,
                const IdVector<MethodId, Label>& entries) {
  for (const MethodId method : searched.methods) {
    code.mov(3, names.at(symbols.methods[method].name));
    code.beq(2, 3, entries[method]).comment("enter " + symbols.fullNameOf(method));
  }
}

}  // namespace

void emitDispatch(Assembler& code, const SymbolTables& symbols, bool hasParameterLists, Label dispatch,
                  const IdVector<MethodId, Label>& entries) {
  const NameNumbers names = numberNames(symbols);
  const Label receivers = code.namedLabel("ReceiverClasses");
  const IdVector<ClassId, Label> lookIn = labelEachClass(code, symbols, "LookInC");

  code.place(dispatch);
  findFrame(code, hasParameterLists);
  code.lod(2, 1, below(kStaticClassDepth)).comment("the static class");
  code.lod(3, 1, below(kStaticMethodDepth)).comment("the static method");
  code.lod(4, 1, below(kReceiverDepth)).comment("the receiver");
  code.lod(4, 4, 0).comment("the receiver's class");
  emitNameTable(code, symbols, names, receivers);

  code.place(receivers);
  for (const ClassId id : symbols.classes.ids()) code.jmp(ZERO, lookIn[id]).comment(symbols.classes[id].name);
  for (const ClassId id : symbols.classes.ids()) {
    const ClassInfo& searched = symbols.classes[id];
    code.place(lookIn[id]);
    emitSearch(code, symbols, searched, names, entries);
    if (searched.superclass) {
      code.jmp(ZERO, lookIn[*searched.superclass]).comment("look in " + symbols.classes[*searched.superclass].name);
    } else {
      code.hlt(3).comment("never reached, since the checker found the method");
    }
  }
}

void emitSuperclassOf(Assembler& code, const SymbolTables& symbols, Label superclassOf) {
  const Label table = code.namedLabel("Superclasses");
  code.place(superclassOf);
  code.add(1, 1, 1).comment("each class has two instructions in the table");
  code.jmp(1, table);
  code.place(table);
  for (const ClassInfo& info : symbols.classes) {
    code.mov(1, indexOf(info.superclass.value_or(kObjectClass))).comment("the superclass of " + info.name);
    code.jmp(4, 0);
  }
}

}  // namespace djc::course
