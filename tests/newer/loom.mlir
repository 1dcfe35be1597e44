module {
  loom.thread plain
  loom.thread twill then wash, dye {note}
  loom.beat
  loom.beat hard, times = 3, as <twill>
  loom.beat times = 2
  loom.cut <length = 4>
  loom.cut <pieces = 3, length = 4, straight, weave = twill> {note}
  loom.cut <length = 1, cloth = <sizes = [2, 3], finish = [wash, dye], weave = plain, last = wash, dye>>
  loom.cut <length = 1> {note = [#loom.weave<twill>, #loom.finish<wash, dye>, #loom.cloth<sizes = [1], weave = twill>]}
  loom.shift {
    loom.pass {
      %0 = loom.start
      loom.wait %0
    }
  }
}

