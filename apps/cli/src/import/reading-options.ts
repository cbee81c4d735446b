import { InvalidArgumentError, Option } from "@commander-js/extra-typings";
import { isTimeZone } from "@crivo/core/files/read-time";
import type { Mapping, Reading } from "@crivo/core/files/reading";
import { nonEmpty } from "../terminal/options.ts";

export type ReadingOptions = { map?: Mapping; sheet?: string; timeZone?: string };

export const readingOf = ({ map, sheet, timeZone }: ReadingOptions): Reading => ({ map, sheet, time_zone: timeZone });

function addToMapping(text: string, earlier: Mapping = {}): Mapping {
  const [, field, column = ""] = /^\s*([^=]*[^=\s])\s*=(.*)$/s.exec(text) ?? [];
  if (field === undefined) throw new InvalidArgumentError("It must be FIELD=COLUMN, as in input=Question.");
  if (Object.hasOwn(earlier, field)) throw new InvalidArgumentError(`${field} is mapped twice.`);
  return { ...earlier, [field]: column.trim() };
}

export function mapOption(): Option<"--map <field=column>", undefined, undefined, Mapping> {
  return new Option("--map <field=column>", "the column or path that holds a field; repeat it").argParser(addToMapping);
}

export function sheetOption(): Option<"--sheet <name>", undefined, undefined, string> {
  return new Option("--sheet <name>", "the sheet to read, if a workbook has several").argParser(nonEmpty);
}

export function timeZoneOption(): Option<"--time-zone <zone>", undefined, undefined, string> {
  return new Option("--time-zone <zone>", "for times in cells that name no zone").argParser((zone) => {
    if (isTimeZone(zone)) return zone;
    throw new InvalidArgumentError("It must be a time zone, such as UTC, Europe/Lisbon or +01:00.");
  });
}

export function previewOption(): Option<"--preview"> {
  return new Option("--preview", "show the columns and the first records, with no server, and store nothing");
}
