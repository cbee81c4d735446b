import { readFileSync } from "node:fs";
import { governanceFileSchema } from "@crivo/core/governance/governance-file";
import { damaged, mutatedJson, seeded } from "@crivo/core/testing/malformed";
import { checkAgainst } from "@crivo/core/values/issues";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { parseGovernance } from "../project/read-governance-file.ts";
import { CliError } from "../terminal/cli-error.ts";

const EXAMPLE = readFileSync(new URL("../../../../examples/governance.yaml", import.meta.url), "utf8");

test("a spoilt governance file is read, or refused with its issues, and never crashes the command", () => {
  const outcomes = new Set();
  fc.assert(
    fc.property(fc.oneof(damaged(EXAMPLE).map(String), mutatedJson(parse(EXAMPLE))), (text) => {
      try {
        const { config, place } = parseGovernance("crivo.yaml", text, { OPENAI_API_KEY: "key" });
        const checked = checkAgainst(governanceFileSchema, config);
        outcomes.add(checked.ok ? "valid" : checked.issues.map(place).at(0).file);
      } catch (error) {
        if (!(error instanceof CliError)) throw error;
        outcomes.add("unreadable");
      }
    }),
    seeded(100),
  );
  expect(outcomes).toEqual(new Set(["valid", "crivo.yaml", "unreadable"]));
});
