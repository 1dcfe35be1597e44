"""The bit patterns of MLIR's float types, and how mlir-opt spells them."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Literal

# Which patterns are not numbers: infinities and NaNs as in IEEE 754; only all ones; only the
# pattern of negative zero; or none.
_Specials = Literal["ieee", "all ones", "negative zero", "none"]
_SHORT_DIGITS = 6
_MAX_PADDING = 3
_MAX_EXPONENT = 5000


class FloatFormat:
    """A sign, a biased exponent and a significand of `precision` bits, the leading one implied."""

    is_signed = True

    def __init__(
        self,
        exponent_bits: int,
        precision: int,
        specials: _Specials = "ieee",
        bias: int | None = None,
    ) -> None:
        self.precision = precision
        self.width = exponent_bits + precision
        self._specials = specials
        self.has_nan = specials != "none"
        self._bias = 2 ** (exponent_bits - 1) - 1 if bias is None else bias
        self._sign = 1 << (self.width - 1)
        self._infinity = ((1 << exponent_bits) - 1) << (precision - 1)
        self._largest = {"ieee": self._infinity - 1, "all ones": self._sign - 2}.get(
            specials, self._sign - 1
        )
        self._least_exponent = 2 - self._bias - precision

    def _nan(self, negative: bool) -> int:
        if self._specials == "negative zero":
            return self._sign
        quiet = self._infinity | 1 << (self.precision - 2)
        return negative * self._sign | (quiet if self._specials == "ieee" else self._sign - 1)

    def _overflow(self, negative: bool) -> int:
        if self._specials == "ieee":
            return negative * self._sign | self._infinity
        return self._nan(negative)

    def _decode(self, bits: int) -> tuple[bool, int, int] | float:
        """The sign, significand and power of two; or the float that is not finite."""
        negative, magnitude = bits >= self._sign, bits & (self._sign - 1)
        if self._specials == "negative zero" and bits == self._sign:
            return math.nan
        if magnitude > self._largest:
            infinite = self._specials == "ieee" and magnitude == self._infinity
            return (-math.inf if negative else math.inf) if infinite else math.nan
        above = max((magnitude >> (self.precision - 1)) - 1, 0)
        return negative, magnitude - (above << (self.precision - 1)), self._least_exponent + above

    def _encode(self, negative: bool, numerator: int, denominator: int) -> int:
        """The pattern nearest to a fraction, with ties to even."""
        magnitude = 0
        if numerator:
            exponent = max(
                _floor_log2(numerator, denominator) + 1 - self.precision, self._least_exponent
            )
            above = (exponent - self._least_exponent) << (self.precision - 1)
            magnitude = above + _round(numerator, denominator, exponent)
        if magnitude > self._largest:
            return self._overflow(negative)
        if magnitude == 0 and self._specials == "negative zero":
            return 0
        return negative * self._sign | magnitude

    def from_float(self, value: float) -> int:
        negative = math.copysign(1.0, value) < 0
        if math.isnan(value):
            return self._nan(negative)
        if math.isinf(value):
            return self._overflow(negative)
        return self._encode(negative, *abs(value).as_integer_ratio())

    def from_ratio(self, numerator: int, denominator: int) -> int:
        return self._encode(numerator < 0, abs(numerator), denominator)

    def from_decimal(self, text: str) -> int:
        """The pattern nearest to a decimal literal."""
        rough = float(text)
        _, _, exponent = text.lower().partition("e")
        # Beyond this every format has overflowed, and the exact number would take long to make.
        if self is DOUBLE or abs(float(exponent or 0)) > _MAX_EXPONENT + len(text):
            return self.from_float(rough)
        from decimal import Decimal  # Importing it would slow the start of every program.

        return self._encode(text[0] == "-", *Decimal(text).copy_abs().as_integer_ratio())

    def from_bits(self, bits: int) -> int:
        """The pattern that upstream keeps when it reads `bits`."""
        return bits

    def to_float(self, bits: int, ldexp: Callable[[int, int], float] = math.ldexp) -> float:
        """`ldexp` makes the number from its significand and its power of two."""
        parts = self._decode(bits)
        if isinstance(parts, float):
            return parts
        negative, significand, exponent = parts
        try:
            value = ldexp(significand, exponent)
        except OverflowError:
            value = math.inf
        return -value if negative else value

    def text(self, bits: int) -> str:
        """Six digits if they read back the same, else all that count, else hexadecimal."""
        parts = self._decode(bits)
        if not isinstance(parts, float):
            negative, significand, power = parts
            sign = "-" if negative else ""
            if significand == 0:
                return sign + "0.000000e+00"
            digits, exponent = _decimal(significand, power, _SHORT_DIGITS)
            ratio = int(digits) * 10 ** max(exponent, 0), 10 ** max(-exponent, 0)
            if self._encode(negative, *ratio) == bits:
                scale = exponent + len(digits) - 1
                return f"{sign}{digits[0]}.{digits[1:]:0<{_SHORT_DIGITS}}e{scale:+03}"
            if text := _long_text(significand, power, 2 + self.precision * 59 // 196):
                return sign + text
        return f"0x{bits:X}"


class _UnsignedFormat(FloatFormat):
    """A format without a sign bit. A negative number is not a number in it."""

    is_signed = False

    def __init__(self, exponent_bits: int, precision: int) -> None:
        super().__init__(exponent_bits, precision, "all ones")
        self.width -= 1

    def _nan(self, negative: bool) -> int:
        return super()._nan(False)

    def _encode(self, negative: bool, numerator: int, denominator: int) -> int:
        if negative and numerator:
            return self._nan(False)
        return super()._encode(False, numerator, denominator)


class _PowerOfTwoFormat(FloatFormat):
    """f8E8M0FNU: an exponent alone, with no sign and no zero."""

    is_signed = False

    def __init__(self) -> None:
        super().__init__(7, 1, bias=127)

    def _nan(self, negative: bool) -> int:
        return 0xFF

    def _overflow(self, negative: bool) -> int:
        return 0xFF

    def _decode(self, bits: int) -> tuple[bool, int, int] | float:
        return math.nan if bits == 0xFF else (False, 1, bits - self._bias)

    def _encode(self, negative: bool, numerator: int, denominator: int) -> int:
        if numerator == 0:
            return 0
        exponent = max(_floor_log2(numerator, denominator), -self._bias)
        exponent += _round(numerator, denominator, exponent) == 2
        return min(exponent + self._bias, 0xFF)


class _ExtendedFormat(FloatFormat):
    """f80, which stores the significand's leading bit."""

    def __init__(self) -> None:
        super().__init__(15, 64)
        self.width = 80

    @staticmethod
    def _widen(bits: int) -> int:
        top = bits >> 63
        return top << 64 | bool(top & 0x7FFF) << 63 | bits & (2**63 - 1)

    def _nan(self, negative: bool) -> int:
        return self._widen(super()._nan(negative))

    def _overflow(self, negative: bool) -> int:
        return self._widen(super()._overflow(negative))

    def _encode(self, negative: bool, numerator: int, denominator: int) -> int:
        bits = super()._encode(negative, numerator, denominator)
        return bits if bits == self._overflow(negative) else self._widen(bits)

    def _decode(self, bits: int) -> tuple[bool, int, int] | float:
        if bits >> 64 & 0x7FFF and not bits >> 63 & 1:
            return math.nan
        return super()._decode(bits >> 64 << 63 | bits & (2**63 - 1))

    def from_bits(self, bits: int) -> int:
        exponent, leading = bits >> 64 & 0x7FFF, bits >> 63 & 1
        if exponent and not leading:
            return bits | 0x7FFF << 64
        return bits | 1 << 64 if leading and not exponent else bits


def _floor_log2(numerator: int, denominator: int) -> int:
    guess = numerator.bit_length() - denominator.bit_length()
    return guess - (numerator << max(-guess, 0) < denominator << max(guess, 0))


def _round(numerator: int, denominator: int, exponent: int) -> int:
    """The integer nearest to the fraction divided by `2**exponent`, with ties to even."""
    divisor = denominator << max(exponent, 0)
    whole, rest = divmod(numerator << max(-exponent, 0), divisor)
    return whole + (2 * rest + whole % 2 > divisor)


def _decimal(significand: int, power: int, precision: int) -> tuple[str, int]:
    """At most `precision` digits, without trailing zeros, and their power of ten.

    LLVM first truncates to about that many digits and only then rounds half up, so the last digit
    is not always the nearest.
    """
    zeros = (significand & -significand).bit_length() - 1
    significand, power = significand >> zeros, power + zeros
    exponent = min(power, 0)
    whole: int = significand << power if power >= 0 else significand * 5**-power
    dropped = max(whole.bit_length() - (precision * 196 + 58) // 59, 0) * 59 // 196
    whole //= 10**dropped
    extra = max(len(str(whole)) - precision, 0)
    text = str((whole + 10**extra // 2) // 10**extra)
    digits = text.rstrip("0")
    return digits, exponent + dropped + extra + len(text) - len(digits)


def _long_text(significand: int, power: int, precision: int) -> str | None:
    """None where the text would have no point, and so read back as an integer."""
    digits, exponent = _decimal(significand, power, precision)
    whole = exponent + len(digits)
    if exponent > _MAX_PADDING or whole > precision or 1 - whole > _MAX_PADDING:
        return f"{digits[0]}.{digits[1:] or '0'}E{whole - 1:+}"
    if exponent >= 0:
        return None
    return f"{digits[:whole]}.{digits[whole:]}" if whole > 0 else f"0.{'0' * -whole}{digits}"


DOUBLE = FloatFormat(11, 53)
FORMATS = {
    "f4E2M1FN": FloatFormat(2, 2, "none"),
    "f6E2M3FN": FloatFormat(2, 4, "none"),
    "f6E3M2FN": FloatFormat(3, 3, "none"),
    "f8E3M4": FloatFormat(3, 5),
    "f8E4M3": FloatFormat(4, 4),
    "f8E4M3FN": FloatFormat(4, 4, "all ones"),
    "f8E4M3FNUZ": FloatFormat(4, 4, "negative zero", bias=8),
    "f8E4M3B11FNUZ": FloatFormat(4, 4, "negative zero", bias=11),
    "f8E5M2": FloatFormat(5, 3),
    "f8E5M2FNUZ": FloatFormat(5, 3, "negative zero", bias=16),
    "f8E5M3FNU": _UnsignedFormat(5, 4),
    "f8E8M0FNU": _PowerOfTwoFormat(),
    "bf16": FloatFormat(8, 8),
    "f16": FloatFormat(5, 11),
    "tf32": FloatFormat(8, 11),
    "f32": FloatFormat(8, 24),
    "f64": DOUBLE,
    "f80": _ExtendedFormat(),
    "f128": FloatFormat(15, 113),
}
