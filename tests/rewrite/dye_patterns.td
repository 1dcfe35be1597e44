// Every construct of a pattern. Together they settle on any program.
include "dye.td"
include "mlir/IR/PatternBase.td"

def HasOneUse : Constraint<CPred<"$0.hasOneUse()">, "has one use">;
def SameType : Constraint<CPred<"$0.getType() == $1.getType()">, "have one type">;
def IsLong : AttrConstraint<CPred<"::llvm::cast<IntegerAttr>($_self).getInt() > 5">, "is long">;
def IsZero : AttrConstraint<CPred<"matchPattern($_self, m_Zero())">, "is zero">;
def IsOne : Constraint<CPred<"matchPattern($0, m_One())">>;
def IsArgument : Constraint<CPred<"::llvm::isa<BlockArgument>($_self) && !$_self.use_empty()">>;
def IsSoakOrWax : Constraint<CPred<"isa<dye::SoakOp, dye::WaxOp>($0.getDefiningOp())">>;
def IsLongSoak : Constraint<CPred<
  "$0.getDefiningOp<dye::SoakOp>() && $0.getDefiningOp<dye::SoakOp>().getHours() > 2">>;
def HoursOf : NativeCodeCall<[{
  $0.getDefiningOp()->hasAttr("hours") ? cast<IntegerAttr>($0.getDefiningOp()->getAttr("hours"))
                                       : $_builder.getI32IntegerAttr(1)}]>;
def Dried : NativeCodeCall<"$_builder.create<dye::DryOp>($0.getLoc(), $0)">;
def Sum : NativeCodeCall<"$_builder.getI32IntegerAttr($0.getInt() + $1.getInt())">;
def TypeOf : NativeCodeCall<"$0.getType()">;
def Second : NativeCodeCall<"$0[1]">;
def Waxed : NativeCodeCall<
  "dye::WaxOp::create($_builder, $_loc, $0.getType(), $1).getResult()">;
def Mark : NativeCodeCallVoid<"$0.getDefiningOp()->setAttr(\"marked\", $_builder.getUnitAttr())">;
def Halves : NativeCodeCall<"halves($_builder, $_loc, $0)", 2>;
def Soaked : NativeCodeCall<"matchSoak($_self, $0, $1)">;
def Bundle : NativeCodeCall<"bundle($_builder, $_loc, $1...)">;

def Nested : Pat<(Dye_RinseOp (Dye_RinseOp $x)), (Dye_RinseOp $x)>;
def Repeated : Pat<(Dye_MixOp $x, $x), (replaceWithValue $x), [], [], (addBenefit 9)>;
def Either : Pat<(Dye_MixOp (either (Dye_DryOp $x), $y)), (Dye_LayerOp $x, $y)>;
def EitherOfTypes : Pat<(Dye_LayerOp (either (Dye_WaxOp I32:$x), (Dye_RinseOp $y))),
                        (Dye_LayerOp $y, $x)>;
def ConstantLikeOperand : Pat<(Dye_LayerOp $x, (ConstantLikeMatcher IsZero:$value)),
                              (replaceWithValue $x), [], [], (addBenefit 5)>;
def Attributes : Pat<(Dye_SoakOp (Dye_SoakOp:$inner $x, $a), $b), (Dye_SoakOp $x, (Sum $a, $b)),
                     [(HasOneUse $inner)]>;
def SameAttribute : Pat<(Dye_LayerOp (Dye_SoakOp $x, $a), (Dye_SoakOp $_, $b)),
                        (Dye_SoakOp $x, $a), [(Constraint<CPred<"$0 == $1">> $a, $b)]>;
def ConstantIn : Pat<(Dye_SoakOp $x, ConstantAttr<I32Attr, "0">), (replaceWithValue $x)>;
def ConstantOut : Pat<(Dye_DryOp (Dye_SoakOp $x, IsLong:$_)),
                      (Dye_DryOp (Dye_SoakOp $x, ConstantAttr<I32Attr, "5">))>;
def EnumCase_ : Pat<(Dye_TintOp (Dye_TintOp $x, Dye_Red), Dye_Red), (Dye_TintOp $x, Dye_Blue)>;
def Defaults : Pat<(Dye_PrintOp (Dye_PrintOp $x, $motif, $coats, $_), $_, $_, $glossy),
                   (Dye_PrintOp $x, $motif, $coats, $glossy)>;
def StringConstant : Pat<(Dye_PrintOp $x, ConstantStrAttr<StrAttr, "plain">, $coats, $_),
                         (Dye_SoakOp $x, $coats)>;
def Properties : Pat<(Dye_BoilOp (Dye_BoilOp $x, $heat), $_), (Dye_BoilOp $x, $heat)>;
def ConstantProperty : Pat<(Dye_BoilOp $x, ConstantProp<I64Prop, "0">),
                           (Dye_BoilOp $x, ConstantProp<I64Prop, "100">)>;
def Constrained : Pat<(Dye_CutOp:$cut $x), (replaceWithValue $x), [(SameType $cut, $x)]>;
def ReturnTypeOfValue : Pat<(Dye_WaxOp (Dye_CutOp:$cut $x)),
                            (Dye_DryOp (Dye_CutOp (Dye_WaxOp $x), (returnType $cut)))>;
def ReturnTypeInCpp : Pat<(Dye_WeighOp (Dye_WaxOp I64:$x)),
                          (Dye_WeighOp (Dye_CutOp $x, (returnType "$_builder.getI32Type()")))>;
def ReturnTypeOfCall : Pat<(Dye_RinseOp (Dye_CutOp:$cut $x)),
                           (Dye_DryOp (Dye_CutOp $x, (returnType (TypeOf $cut))))>;
def Locations : Pat<(Dye_DryOp:$outer (Dye_WaxOp:$inner $x)),
                    (Dye_WaxOp (Dye_TintOp (Dye_RinseOp $x, (location $inner)), Dye_Blue,
                                           (location "tinted")),
                               (location "both", $outer, $inner))>;
def VariadicIn : Pat<(Dye_PileOp (variadic:$all (Dye_WaxOp $x), $y)),
                     (Dye_BaleOp $all, (variadic (Dye_WeighOp $x)))>;
def VariadicOut : Pat<(Dye_PileOp (variadic $x, $y, $x)), (Dye_PileOp (variadic $y))>;
def WholeList : Pat<(Dye_WeighOp (Dye_BaleOp $cloths, $cord)), (Dye_PileOp $cloths)>;
def OptionalOperand : Pat<(Dye_TieOp $x, $cord), (Dye_WeighOp $x),
                          [(Constraint<CPred<"!$0">> $cord)]>;
def SeveralResults : Pattern<(Dye_TearOp (Dye_RinseOp $x)), [(Dye_DryOp $x), (Dye_WaxOp $x)]>;
def OneOpForBoth : Pat<(Dye_TearOp:$torn $x), (Dye_FoldOp $x), [(HasNoUseOf:$torn__1)]>;
def Swapped : Pattern<(Dye_FoldOp (Dye_DryOp $x)),
                      [(Dye_FoldOp:$folded__1 $x), (replaceWithValue $folded__0)]>;
def Auxiliary : Pattern<(Dye_WeighOp (Dye_DryOp $x)),
                        [(Dye_ShowOp $x), (Dye_BoilOp:$wet $x, ConstantProp<I64Prop, "3">),
                         (Dye_WeighOp $wet)]>;
def ResultOfSeveral : Pat<(Dye_WaxOp (Dye_FoldOp:$folded $x)), (Dye_MixOp $folded__1, $x)>;
def VariadicResults : Pat<(Dye_ShredOp (Dye_WaxOp $x)), (Dye_FrayOp $x)>;
def NoResults : Pat<(Dye_ShowOp (Dye_SoakOp $x, $_)), (Dye_SellOp (variadic $x))>;
def Erased : Pattern<(Dye_ShowOp (Dye_DropOp $_)), []>;
def BuildsInCpp : Pat<(Dye_TintOp:$op (Dye_MixOp $x, $_), Dye_Red), (Waxed:$waxed $op, $x), [],
                      [(Mark $waxed)]>;
def FirstAttributeType : Pat<(Dye_RinseOp (Dye_DropOp $value)), (Dye_DryOp (Dye_DropOp $value))>;
def TwoFromCpp : Pattern<(Dye_FoldOp (Dye_MixOp $x, $_)), [(Halves $x)]>;
def MatchedInCpp : Pat<(Dye_WaxOp (Soaked AnyType:$x, I32Attr:$hours)), (Dye_SoakOp $x, $hours)>;
def TheRestInCpp : Pat<(Dye_WeighOp (Dye_LayerOp $x, $y)), (Bundle $x, $x, $y)>;
def OpsInCpp : Pat<(Dye_WeighOp $x), (Dye_PileOp (variadic $x)),
                   [(IsLongSoak $x), (IsSoakOrWax $x)]>;
def AttributeInCpp : Pat<(Dye_DryOp (Dye_MixOp:$mix $x, $_)), (Dye_SoakOp $x, (HoursOf $mix))>;
def ArgumentInCpp : Pat<(Dye_TintOp $x, Dye_Blue), (Dried $x), [(IsArgument:$x)]>;
def OneInCpp : Pat<(Dye_MixOp $x, $y), (replaceWithValue $x), [(IsOne $y)]>;
def : Pat<(Dye_WaxOp (Dye_WaxOp $x)), (replaceWithValue $x)>;
