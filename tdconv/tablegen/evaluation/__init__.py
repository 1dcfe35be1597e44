"""Runs compiled expressions and statements, which makes records.

Nothing is substituted into a record when it is defined. Take:

    class Shape<int n> { int size = !mul(n, 2); int area = !mul(size, size); }
    def Tile : Shape<4> { let size = 3; }

`Shape` is a `Layout`: a table with an expression for `size` and one for `area`. `Tile` has the
same table, but with the expression `3` for `size`, and an `Environment` in which `n` is 4.
Reading `Tile["area"]` runs that field's expression. It asks the environment for `size`, gets 3,
and gives 9. Both values are kept. A field that nobody reads is never computed.
"""
