import type { z } from "zod";

/** A stored row as the API gives it. Only the fields that `view` lists may leave, and times become ISO text. */
export function toView<View>(view: z.ZodType<View>, row: NoInfer<{ [Field in keyof View]: unknown }>): View {
  return view.parse(JSON.parse(JSON.stringify(row, (_, value) => (typeof value === "bigint" ? String(value) : value))));
}
