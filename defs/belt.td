// A dialect whose format needs a directive that its user supplies.
include "mlir/IR/OpBase.td"

def Belt_Dialect : Dialect {
  let name = "belt";
  let cppNamespace = "::belt";
  let summary = "A conveyor belt";
}

def Belt_AdvanceOp : Op<Belt_Dialect, "advance"> {
  let summary = "Move the belt by a number of steps";
  let description = [{
    The number is a value, `$steps`, or a constant, `$static_steps`.

    ```mlir
    belt.advance by 4
    belt.advance by %steps
    ```
  }];
  let arguments = (ins Optional<Index>:$steps, OptionalAttr<IndexAttr>:$static_steps);
  let assemblyFormat = "`by` custom<DynamicIndex>($steps, $static_steps) attr-dict";
}
