import { type Case, readCase } from "@crivo/core/datasets/case";
import { CASE_LAYOUT } from "@crivo/core/datasets/case-layout";
import { mentionsHoldout, splitNamedBy } from "@crivo/core/datasets/file-names";
import { Translation } from "@crivo/core/files/formats/translation";
import { word } from "@crivo/core/wording/phrase";
import { CliError } from "../terminal/cli-error.ts";
import { printAside } from "../terminal/print.ts";
import { describePlace, type Place, readFiles } from "./read-files.ts";

/** By id. A file that is named after a split gives its cases that split. */
export async function readCases(paths: readonly string[]): Promise<Map<string, Case>> {
  const cases = new Map<string, Case>();
  const places = new Map<string, Place>();
  const translation = new Translation();
  await readFiles(paths, {
    layout: { ...CASE_LAYOUT, translation },
    read: readCase,
    take(given, place) {
      const first = places.get(given.id);
      if (first) return `the case "${given.id}" is also at ${describePlace(first)}`;
      const split = splitNamedBy(place.file);
      if (split && given.split && given.split !== split)
        return `its split is ${given.split}, and its file's is ${split}`;
      if (!split && !given.split && mentionsHoldout(place.file))
        return "its file's name mentions the holdout; give the case a split, or name the file after one";
      places.set(given.id, place);
      cases.set(given.id, split ? { ...given, split } : given);
      return undefined;
    },
  });
  for (const note of translation.describeNotes()) printAside(word(note));
  if (cases.size === 0) throw new CliError("invalid_file", `There are no cases in ${paths.join(", ")}.`);
  return cases;
}
