import { type Charter, charterSchema } from "@crivo/core/experiments/charter";
import { type ReleaseGate, readReleaseGate } from "@crivo/core/experiments/release-gate";
import { type Checked, checkAgainst } from "@crivo/core/values/issues";
import { CliError } from "../terminal/cli-error.ts";
import { readSettingsText } from "./read-settings-text.ts";
import { readYaml, type YamlScalar } from "./read-yaml.ts";

/** Reads a YAML file through `check`. Under the keys that `isText` picks, `1.10` and `true` stay as they are written. */
export async function readSettings<Value>(
  file: string,
  check: (data: unknown) => Checked<Value>,
  isText: (path: YamlScalar["path"]) => boolean = () => false,
): Promise<Value> {
  const yaml = readYaml(file, await readSettingsText(file));
  const checked = check(yaml.toData(({ path, value, written }) => (value !== null && isText(path) ? written : value)));
  if (checked.ok) return checked.value;
  const issues = checked.issues.map((issue) => ({ file, line: yaml.lineOf(issue.field), ...issue }));
  throw new CliError("invalid_file", `${file} can't be used.`, issues);
}

export function readCharter(file: string): Promise<Charter> {
  return readSettings(
    file,
    (data) => checkAgainst(charterSchema, data),
    ([key]) => key !== "constraints",
  );
}

export function readGate(file: string, charter?: Charter): Promise<ReleaseGate> {
  return readSettings(
    file,
    (data) => readReleaseGate(data, charter),
    (path) => path.includes("no_major_regression"),
  );
}
