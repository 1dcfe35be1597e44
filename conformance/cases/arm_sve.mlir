// An op whose result has one of a few types.

func.func @f(%n: i64) {
  %0 = "arm_sve.intr.whilelt"(%n, %n) : (i64, i64) -> vector<[4]xi1>
  return
}
