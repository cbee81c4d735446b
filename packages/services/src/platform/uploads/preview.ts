import { wordingField } from "@crivo/core/wording/phrase";
import { z } from "zod";
import { formatField } from "./translated.ts";

export const previewView = z.object({
  format: formatField,
  sheets: z.array(z.string()).describe("Of a workbook, those that hold anything."),
  columns: z.array(
    z.object({
      name: z.string().describe("A heading, a key or a path, as `map` takes it."),
      samples: z.array(z.string()),
      field: z.string().nullable().describe("The field that it fills by its own name."),
    }),
  ),
  fields: z.array(z.string()).describe("What a column may be mapped to."),
  suggested: z.record(z.string(), z.string()).describe("Guesses for `map`, from the columns' names. None is applied."),
  records: z.array(z.object({ line: z.int(), value: z.unknown() })).describe("The sound ones of the first five."),
  issues: z
    .array(z.object({ line: z.int().optional(), field: z.string(), message: z.string(), ...wordingField }))
    .describe("The faults of the others, or of the file."),
});
