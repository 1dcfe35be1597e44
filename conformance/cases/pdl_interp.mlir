// A loop whose argument must fit its range.

// -----
func.func @f(%all: !pdl.range<value>) {
  pdl_interp.foreach %one : !pdl.value in %all {
    pdl_interp.continue
  } -> ^done
^done:
  return
}
