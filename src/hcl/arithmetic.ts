import { once } from "../source/lazy.ts";
import { decimalLibrary, formatNumber, parseNumber } from "../values/numbers.ts";

export type ArithmeticOperator = "+" | "-" | "*" | "/" | "%";

/** Terraform's numbers are binary floats with a mantissa this long. */
const PRECISION = 512;

type Fraction = readonly [numerator: bigint, denominator: bigint];

/** Wide enough for the exact sum of any two doubles. */
const wideDecimal = once(() => decimalLibrary().Decimal.clone({ precision: 700 }));

const DECIMAL_OPERATIONS = { "+": "add", "-": "sub", "*": "mul", "/": "div" } as const;

/** What Terraform computes, or NaN if that is not a number that a double prints exactly. */
export function calculate(operator: ArithmeticOperator, a: number, b: number): number {
  if (operator === "%") return remainder(a, b);
  const rough = operator === "+" ? a + b : operator === "-" ? a - b : operator === "*" ? a * b : a / b;
  if (!Number.isFinite(rough)) return NaN;
  if (rough === 0 && (a === 0 || b === 0)) return rough;
  if ([a, b, rough].every(Number.isSafeInteger) && (operator !== "/" || a % b === 0)) return rough;

  const exact = wideDecimal()[DECIMAL_OPERATIONS[operator]](a, b);
  const result = parseNumber(exact.toString()) ?? NaN;
  if (Number.isNaN(result)) return NaN;
  // Where its rounding errors do not cancel, Terraform prints a tail of some 150 digits.
  const [n, d] = rounded(operate(operator, rounded(fractionOf(a)), rounded(fractionOf(b))));
  const [wantedN, wantedD] = rounded(fractionOf(result));
  return n * wantedD === wantedN * d ? result : NaN;
}

function remainder(a: number, b: number): number {
  if (b === 0) return a;
  if (Number.isSafeInteger(a) && Number.isSafeInteger(b)) return a % b || 0;
  // Fractions that are exact in binary leave nothing to round.
  return [a, b].every((operand) => Number.isSafeInteger(operand * 1024) && Math.abs(operand) < 1e5) ? a % b || 0 : NaN;
}

function operate(operator: keyof typeof DECIMAL_OPERATIONS, [a, b]: Fraction, [c, d]: Fraction): Fraction {
  if (operator === "*") return [a * c, b * d];
  if (operator === "/") return c < 0n ? [-a * d, -b * c] : [a * d, b * c];
  return [operator === "+" ? a * d + c * b : a * d - c * b, b * d];
}

function fractionOf(value: number): Fraction {
  const [whole = "", decimals = ""] = formatNumber(value).split(".");
  return [BigInt(whole + decimals), 10n ** BigInt(decimals.length)];
}

/** Rounds to the nearest float, ties to even. */
function rounded([numerator, denominator]: Fraction): Fraction {
  if (numerator <= 0n) {
    const [n, d] = numerator === 0n ? [0n, 1n] : rounded([-numerator, denominator]);
    return [-n, d];
  }
  const scaledBy = (shift: number): Fraction =>
    shift >= 0 ? [numerator << BigInt(shift), denominator] : [numerator, denominator << BigInt(-shift)];
  let shift = PRECISION - numerator.toString(2).length + denominator.toString(2).length;
  let [n, d] = scaledBy(shift);
  if ((n / d) >> BigInt(PRECISION) > 0n) [n, d] = scaledBy(--shift);
  const excess = 2n * (n % d) - d;
  const mantissa = n / d + (excess > 0n || (excess === 0n && (n / d) % 2n === 1n) ? 1n : 0n);
  return shift >= 0 ? [mantissa, 1n << BigInt(shift)] : [mantissa << BigInt(-shift), 1n];
}
