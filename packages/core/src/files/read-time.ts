import { DAY_MS } from "../time/durations.ts";
import { phrase } from "../wording/phrase.ts";
import type { Cell } from "./read-cell.ts";

const TIME = /^(\d{4}-\d\d-\d\d)(?:[ T](\d\d:\d\d)(:[\d.]+)? ?(?:(Z|UTC)|([+-]\d\d):?(\d\d)?)?)?$/i;

let lastFormat: { zone: string; format: Intl.DateTimeFormat } | undefined;

function offsetAt(ms: number, zone: string): string {
  if (lastFormat?.zone !== zone)
    lastFormat = { zone, format: new Intl.DateTimeFormat("en-US", { timeZone: zone, timeZoneName: "longOffset" }) };
  return /[+-]\d\d:\d\d/.exec(lastFormat.format.format(ms))?.[0] ?? "+00:00";
}

export function isTimeZone(zone: string): boolean {
  try {
    return Boolean(offsetAt(0, zone));
  } catch {
    return false;
  }
}

/** Takes the forms that SQL, data frames and workbooks give. Any other stays as it is, to be refused. */
export function readTime(text: string, zone: string | undefined): Cell {
  const [, date, time = "00:00", seconds = ":00", utc, hours, minutes = "00"] = TIME.exec(text) ?? [];
  const local = `${date}T${time}${seconds}`;
  if (utc || hours) return { value: `${local}${hours ? `${hours}:${minutes}` : "Z"}` };
  const asUtc = Date.parse(`${local}Z`);
  if (Number.isNaN(asUtc)) return { value: text };
  if (!zone) return { issue: phrase("cell.no_zone", { text }) };
  // When the clocks change, an hour comes twice or not at all.
  const nearby = new Set([offsetAt(asUtc - DAY_MS, zone), offsetAt(asUtc + DAY_MS, zone)]);
  const [offset, another] = [...nearby].filter((one) => offsetAt(Date.parse(local + one), zone) === one);
  if (!offset || another) return { issue: phrase("cell.clock_change", { text, zone }) };
  return { value: local + offset.replace("+00:00", "Z") };
}
