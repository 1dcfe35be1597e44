// Ops that name a sequence, or that belong in a particular one.

//% set op, number = ["!transform.any_op", "!transform.param<i64>"]
//% set taking = "(%h: " ~ op ~ " {transform.readonly})"
//% for use in [
  "%0 = transform.include @same failures(suppress) (%h) : (" ~ op ~ ") -> " ~ op,
  "%0 = transform.collect_matching @same in %h : (" ~ op ~ ") -> " ~ op,
]
// -----
module attributes {transform.with_named_sequence} {
  transform.named_sequence @same{{ taking }} -> {{ op }} {
    transform.yield %h : {{ op }}
  }
  transform.named_sequence @main{{ taking }} {
    {{ use }}
    transform.yield
  }
}
//% endfor
// -----
module attributes {transform.with_named_sequence} {
  transform.named_sequence @same{{ taking }} -> {{ op }} {
    transform.yield %h : {{ op }}
  }
  transform.named_sequence @nothing{{ taking }} {
    transform.yield
  }
  transform.named_sequence @main(%h: {{ op }} {transform.consumed}) {
    %0 = transform.foreach_match in %h @same -> @nothing : ({{ op }}) -> {{ op }}
    transform.yield
  }
}
// -----
func.func @f(%h: {{ op }}) {
  transform.match.structured %h : {{ op }} {
  ^bb0(%s: {{ op }}):
    "transform.match.structured.body"(%s) <{passthrough}> : ({{ op }}) -> ()
    transform.match.structured.dim %s[all] {{ "parallel" if mlir >= 24 else "{parallel}" }} : {{ op }}
    transform.match.structured.input %s[0] {{ "permutation" if mlir >= 24 else "{permutation}" }} : {{ op }}
    transform.match.structured.init %s[0] {{ "permutation" if mlir >= 24 else "{permutation}" }} : {{ op }}
    %rank = transform.match.structured.rank %s : ({{ op }}) -> {{ number }}
    %inputs = transform.match.structured.num_inputs %s : ({{ op }}) -> {{ number }}
    %inits = transform.match.structured.num_inits %s : ({{ op }}) -> {{ number }}
    %user = transform.match.structured.result %s[0] single : ({{ op }}) -> {{ op }}
    %product:4 = transform.match.structured.classify_contraction_dims %s
      : ({{ op }}) -> ({{ ([number] * 4) | join(", ") }})
    %filter:8 = transform.match.structured.classify_convolution_dims %s
      : ({{ op }}) -> ({{ ([number] * 8) | join(", ") }})
    transform.match.structured.yield
  }
  return
}
// -----
func.func @f(%h: {{ op }}) {
  transform.apply_conversion_patterns to %h {
    transform.apply_conversion_patterns.dialect_to_llvm "func"
  } with type_converter {
    transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
  } : {{ op }}
  return
}
// -----
transform.with_pdl_patterns {
^bb0(%h: {{ op }}):
  transform.sequence %h : {{ op }} failures(suppress) {
  ^bb0(%inner: {{ op }}):
  }
}
// -----
func.func @f(%n: {{ number }}) {
  transform.smt.constrain_params(%n) : ({{ number }}) -> () {
  ^bb0(%x: !smt.int):
    smt.yield
  }
  return
}
// -----
func.func @f() {
  transform.tune.alternatives<"way"> {
    transform.yield
  }, {
    transform.yield
  }
  return
}
// -----
func.func @f(%h: {{ op }}) {
  %0 = transform.irdl.collect_matching in %h : ({{ op }}) -> {{ op }} {
  ^bb0(%inner: {{ op }}):
    irdl.dialect @other {
      irdl.operation @op
    }
  }
  return
}
