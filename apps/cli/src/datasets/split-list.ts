import { InvalidArgumentError } from "@commander-js/extra-typings";
import { SPLITS, type Split, splitSchema } from "@crivo/core/datasets/vocabulary";
import { commaList } from "../terminal/options.ts";

export function splitList(text: string, earlier: Split[] = []): Split[] {
  const splits = splitSchema.array().safeParse(commaList(text));
  if (!splits.success) throw new InvalidArgumentError(`The splits are ${SPLITS.join(", ")}.`);
  return [...earlier, ...splits.data];
}
