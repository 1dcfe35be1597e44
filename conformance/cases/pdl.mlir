// A pattern is valid only as a whole.

// -----
pdl.pattern @swap : benefit(2) {
  %one = pdl.operand
  %rest = pdl.operands
  %root = pdl.operation "other.op"(%one, %rest : !pdl.value, !pdl.range<value>)
  pdl.apply_native_constraint "is_small"(%one : !pdl.value)
  pdl.rewrite %root {
    %both = pdl.range %rest, %one : !pdl.range<value>, !pdl.value
    %new = pdl.apply_native_rewrite "make"(%both : !pdl.range<value>) : !pdl.operation
    pdl.replace %root with %new
    pdl.erase %new
  }
}
