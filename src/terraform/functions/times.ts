import { NUMBER, STRING } from "../../values/type.ts";
import { builtin, type Builtins } from "./builtin.ts";
import type { Invocation } from "./invocation.ts";
import { type FunctionParameter, TEXT } from "./parameters.ts";

interface Time {
  /** Its UTC fields show the local time, to the second. */
  readonly clock: Date;
  readonly nanoseconds: number;
  readonly offsetMinutes: number;
}

const RFC_3339 = /^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(?:\.(\d+))?(?:Z|([+-])([01]\d|2[0-3]):([0-5]\d))$/;
const DURATION_TERM = /(\d+(?:\.\d*)?|\.\d+)(ns|us|µs|μs|ms|s|m|h)/gy;
const DATE_TOKEN = /''|'(?:[^']|'')*'?|([a-zA-Z])\1*/g;
const NANOSECONDS: Readonly<Record<string, number>> = { ns: 1, ms: 1e6, s: 1e9, m: 60e9, h: 3600e9 };
const MONTHS = "January February March April May June July August September October November December";
const DAYS = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday";

const TIME: FunctionParameter<Time> = {
  type: STRING,
  read(value, reject) {
    const text = TEXT.read(value, reject);
    if (text === undefined) return undefined;
    const [, local = "", fraction = "", sign, hours = 0, minutes = 0] = RFC_3339.exec(text) ?? [];
    const clock = new Date(`${local}Z`);
    if (local === "" || Number.isNaN(clock.getTime()) || !clock.toISOString().startsWith(local))
      reject("not a valid RFC 3339 timestamp");
    const offsetMinutes = (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
    return { clock, nanoseconds: Number(fraction.slice(0, 9).padEnd(9, "0")), offsetMinutes };
  },
};

const twoDigits = (number: number): string => String(number).padStart(2, "0");

function zoneOf({ offsetMinutes }: Time, separator: string): string {
  const size = Math.abs(offsetMinutes);
  return (offsetMinutes < 0 ? "-" : "+") + twoDigits(Math.floor(size / 60)) + separator + twoDigits(size % 60);
}

/** What each letter gives when it is written once, twice and so on. */
function dateFields(time: Time): Readonly<Record<string, readonly (string | undefined)[]>> {
  const { clock, offsetMinutes } = time;
  const numeric = (number: number): string[] => [String(number), twoDigits(number)];
  const named = (names: string, index: number): string[] => {
    const name = names.split(" ")[index] ?? "";
    return [name.slice(0, 3), name];
  };
  const year = clock.toISOString().slice(0, 4);
  const half = clock.getUTCHours() < 12 ? "AM" : "PM";
  const [compact, long] = [zoneOf(time, ""), zoneOf(time, ":")];
  return {
    Y: [undefined, year.slice(2), undefined, year],
    M: [...numeric(clock.getUTCMonth() + 1), ...named(MONTHS, clock.getUTCMonth())],
    D: numeric(clock.getUTCDate()),
    E: [undefined, undefined, ...named(DAYS, clock.getUTCDay())],
    h: numeric(clock.getUTCHours()),
    H: numeric(clock.getUTCHours() % 12 || 12),
    A: [undefined, half],
    a: [undefined, half.toLowerCase()],
    m: numeric(clock.getUTCMinutes()),
    s: numeric(clock.getUTCSeconds()),
    Z: [offsetMinutes === 0 ? "Z" : long, undefined, offsetMinutes === 0 ? "UTC" : compact, compact, long],
  };
}

function formatDate(call: Invocation, format: string, time: Time): string {
  const fields = dateFields(time);
  return format.replace(DATE_TOKEN, (token, letter: string | undefined) => {
    if (letter !== undefined)
      return fields[letter]?.[token.length - 1] ?? call.reject(`invalid date format verb in ${call.shown(0)}`, 0);
    if (token === "''") return "'";
    if (token.length < 2 || !token.endsWith("'")) call.reject("unterminated literal '", 0);
    return token.slice(1, -1).replaceAll("''", "'");
  });
}

function nanosecondsIn(call: Invocation, duration: string): number {
  const unsigned = duration.replace(/^[+-]/, "");
  if (unsigned !== "0" && (unsigned === "" || unsigned.replace(DURATION_TERM, "") !== ""))
    call.reject(`invalid duration ${call.shown(1)}: its units are ns, us, ms, s, m and h`, 1);
  let total = 0;
  for (const [, amount, unit = ""] of unsigned.matchAll(DURATION_TERM))
    total += Math.round(Number(amount) * (NANOSECONDS[unit] ?? 1e3));
  if (total >= 2 ** 63) call.reject(`the duration ${call.shown(1)} is too long`, 1);
  return duration.startsWith("-") ? -total : total;
}

/** Any time shows whether a format is valid. */
const epoch = (): Time => ({ clock: new Date(0), nanoseconds: 0, offsetMinutes: 0 });
const TIME_IF_KNOWN: FunctionParameter<Time | null> = {
  type: STRING,
  read: (value, reject) => TIME.read(value, reject) ?? null,
};

export const timeFunctions = (): Builtins => ({
  formatdate: builtin({ takes: [TEXT, TIME_IF_KNOWN], gives: STRING }, (call, [format, time]) => {
    const text = formatDate(call, format, time ?? epoch());
    return time ? text : undefined;
  }),

  timeadd: builtin({ takes: [TIME_IF_KNOWN, TEXT], gives: STRING }, (call, [time, duration]) => {
    const nanoseconds = nanosecondsIn(call, duration);
    if (!time) return undefined;
    const sum = new Date(time.clock.getTime() + Math.floor((time.nanoseconds + nanoseconds) / 1e9) * 1000);
    const [local] = /^\d{4}[^.]*/.exec(sum.toISOString()) ?? [];
    if (local === undefined) return call.unseen(STRING, "year without four digits");
    return local + (time.offsetMinutes === 0 ? "Z" : zoneOf(time, ":"));
  }),

  timecmp: builtin({ takes: [TIME, TIME], gives: NUMBER }, (_, [a, b]) => {
    const instant = ({ clock, offsetMinutes }: Time): number => clock.getTime() - offsetMinutes * 60_000;
    return Math.sign(instant(a) - instant(b) || a.nanoseconds - b.nanoseconds);
  }),
});
