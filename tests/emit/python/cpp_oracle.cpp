// Evaluates C++ expressions on attributes that are read from stdin, one to a line.
// It prints a line for each expression and attribute: the value, or `-` where C++ has none.
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/StringExtras.h"
#include <csetjmp>
#include <csignal>
#include <iostream>
using namespace mlir;
using namespace llvm;
using Text = std::string;
static sigjmp_buf undefined;

template <typename T> Text printed(T value) {
  Text text;
  raw_string_ostream(text) << value;
  return text;
}

template <typename T> Text show(T value) {
  if constexpr (std::is_enum_v<T>)
    return show(unsigned(value));
  else if constexpr (std::is_integral_v<T>)
    return (std::is_signed_v<T> ? "i" : "u") +
           std::to_string(std::is_same_v<T, bool> ? 1 : sizeof(T) * 8) + " " + std::to_string(value);
  else if constexpr (std::is_floating_point_v<T>)
    return value != value ? "nan" : std::to_string(bit_cast<uint64_t>(double(value)));
  else if constexpr (std::is_same_v<T, APFloat>)
    return show(FloatAttr::getValueAsDouble(value));
  else if constexpr (std::is_same_v<T, APInt>)
    return std::to_string(value.getBitWidth()) + " bits " + toString(value, 10, false);
  else if constexpr (std::is_same_v<T, StringRef>)
    return "text " + toHex(value);
  else if constexpr (std::is_same_v<T, VectorType::Builder>)
    return show(VectorType(value));
  else if constexpr (std::is_same_v<T, AffineMap>)
    return printed(value);
  else if constexpr (std::is_base_of_v<mlir::Value, T>)
    return "value " + show(value.getType());
  else if constexpr (std::is_base_of_v<mlir::Type, T>)
    return value ? show(TypeAttr::get(value)) : "null";
  else if constexpr (std::is_base_of_v<mlir::Attribute, T>) {
    // A release build makes invalid types without complaint, and they do not parse.
    if (value && !parseAttribute(printed(value), value.getContext()))
      siglongjmp(undefined, 1);
    return value ? printed(value) : "null";
  } else {
    Text text = "[";
    for (auto item : value)
      text += show(item) + "; ";
    return text + "]";
  }
}

#define INPUTS                                                                                     \
  mlir::Attribute $_self, mlir::Type $_type, Operation &$_op, Region &$_region, Builder $_builder, \
      MLIRContext *$_ctxt
#define CASE(condition, ...) [](INPUTS) -> Text { return (condition) ? show(__VA_ARGS__) : "-"; },
static Text (*cases[])(INPUTS) = {
    // CASES
};

int main() {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  context.allowUnregisteredDialects();
  for (int signal_number : {SIGABRT, SIGSEGV, SIGILL, SIGFPE, SIGTRAP})
    signal(signal_number, [](int) { siglongjmp(undefined, 1); });
  for (Text line; std::getline(std::cin, line);) {
    auto module = parseSourceString<ModuleOp>(line, ParserConfig(&context, false));
    Operation &op = module->getBody()->back();
    mlir::Attribute subject = op.getAttr("subject");
    auto held = dyn_cast<TypeAttr>(subject);
    for (auto run : cases) {
      Text answer = "-";
      if (!sigsetjmp(undefined, 1))
        answer = run(subject, held ? held.getValue() : mlir::Type(), op, op.getRegion(0),
                     Builder(&context), &context);
      std::cout << answer << "\n";
    }
  }
}
