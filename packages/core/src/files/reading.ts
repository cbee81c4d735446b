import { z } from "zod";
import { textUpTo } from "../values/text.ts";
import { hint } from "../values/word-issue.ts";
import type { Layout } from "./layout.ts";
import { isTimeZone } from "./read-time.ts";

/** By field, the column or path that holds it. An empty one says that no column does, whatever the headings. */
export const mappingSchema = z
  .record(textUpTo(200), textUpTo(500))
  .refine((map) => Object.keys(map).length <= 200, hint("map.too_many"));
export type Mapping = z.output<typeof mappingSchema>;

/** What the user says of a file that does not speak for itself. */
export const readingSchema = z.strictObject({
  map: mappingSchema.optional(),
  sheet: textUpTo(200).optional().describe("The sheet to read, if a workbook has several."),
  time_zone: textUpTo(100)
    .refine(isTimeZone, hint("map.time_zone"))
    .optional()
    .describe("For times in cells that name no zone, such as `UTC` or `Europe/Lisbon`."),
});
export type Reading = z.output<typeof readingSchema> & Pick<Layout, "maxSheetRows" | "translation">;

/** A file whose columns the user has mapped is read as it is written, whichever tool wrote it. */
export function withReading(layout: Layout, reading: Reading = {}): Layout {
  const { map, sheet, time_zone, maxSheetRows, translation = layout.translation } = reading;
  const isMapped = map !== undefined && Object.keys(map).length > 0;
  return {
    ...layout,
    sheet,
    maxSheetRows,
    translation,
    timeZone: time_zone,
    ...(isMapped && { map, kind: undefined }),
  };
}

export const forPreview = (reading: Reading): Reading => ({ ...reading, maxSheetRows: 200 });
