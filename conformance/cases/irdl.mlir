// Constraints that name a definition.

//% if mlir >= 20
irdl.dialect @d {
  irdl.type @box {
    %0 = irdl.any
    irdl.parameters(held: %0)
  }
  irdl.operation @open {
    %0 = irdl.is i32
    %1 = irdl.parametric @d::@box<%0>
    %2 = irdl.base @d::@box
    %3 = irdl.base "!builtin.integer"
    irdl.operands(first: %1, rest: variadic %2)
    irdl.results(held: optional %3)
  }
}
//% endif
