"builtin.module"() ({
  "loom.thread"() <{weave = #loom.weave<plain>}> : () -> ()
  "loom.thread"() <{finish = #loom.finish<wash, dye>, weave = #loom.weave<twill>}> {note} : () -> ()
  "loom.beat"() : () -> ()
  "loom.beat"() <{hard, times = 3 : i32, weave = #loom.weave<twill>}> : () -> ()
  "loom.beat"() <{times = 2 : i32}> : () -> ()
  "loom.cut"() <{length = 4 : i32, pieces = 1 : i64}> : () -> ()
  "loom.cut"() <{length = 4 : i32, pieces = 3 : i64, straight, weave = #loom.weave<twill>}> {note} : () -> ()
  "loom.cut"() <{cloth = #loom.cloth<sizes = [2, 3], finish = [wash, dye], weave = plain, last = wash, dye>, length = 1 : i32, pieces = 1 : i64}> : () -> ()
  "loom.cut"() <{length = 1 : i32, pieces = 1 : i64}> {note = [#loom.weave<twill>, #loom.finish<wash, dye>, #loom.cloth<sizes = [1], weave = twill>]} : () -> ()
  "loom.shift"() ({
    "loom.pass"() ({
      %0 = "loom.start"() : () -> token
      "loom.wait"(%0) : (token) -> ()
    }) : () -> ()
  }) : () -> ()
}) : () -> ()

