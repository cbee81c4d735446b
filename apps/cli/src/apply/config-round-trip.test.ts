import { formatGovernance } from "@crivo/core/governance/format-governance";
import { governanceFileSchema } from "@crivo/core/governance/governance-file";
import { applyGovernance } from "@crivo/services/governance/files/apply-governance";
import { exportGovernance } from "@crivo/services/governance/files/export-governance";
import { evaluator, policy, provider } from "@crivo/services/testing/fixtures";
import { useTestInstall } from "@crivo/services/testing/test-install";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parseGovernance } from "../project/read-governance-file.ts";

const { newOrg } = await useTestInstall();
const throughYaml = (file) => parseGovernance("crivo.yaml", formatGovernance(file), {}).config;
const VARIABLE = ["$", "{HOME}"].join("");

test("any text survives the trip through YAML, as a value and as a key", () => {
  const pieces = ["007", "1.10", "true", "null", "~", "<<", VARIABLE, "$", "{", ": ", "#", "- ", "---", "'", '"', "\\"];
  const blanks = [" ", "\n", "\r", "\t", "\u00a0", "\u0085", "\u2028", "\ufeff", "\u001b", "é", "a"];
  const text = fc.array(fc.constantFrom(...pieces, ...blanks), { maxLength: 6 }).map((parts) => parts.join(""));
  fc.assert(
    fc.property(text, (value) => {
      const file = {
        providers: [{ name: value, prices: { [value]: { input: "0.10" } } }],
        evaluators: [{ prompt: value, sampling: { agents: { [value]: { rate: 1e-7 } } } }],
      };
      expect(throughYaml(file)).toEqual(file);
    }),
    { numRuns: 1000 },
  );
});

test("the exported configuration is all that was applied, less keys, and applies with no changes", async () => {
  const org = await newOrg();
  await org.member("editor");
  const file = {
    organization: { four_eyes: true, failure_modes: ["retrieval", "tone"] },
    providers: [
      provider(org.judge.url, {
        name: `z ${VARIABLE}`,
        prices: { "1.10": { input: "0.1234567890123456789", output: 1 } },
      }),
    ],
    agents: [{ name: "007", owner: "null", risk: "high" }],
    evaluators: [
      evaluator({
        name: "1e3",
        provider: `z ${VARIABLE}`,
        prompt: `Keep ${VARIABLE}: {{ output }}\n\n  # as it is \n`,
        measures: [{ name: "solved", type: "label", labels: ["no", "1", "true"] }],
        sampling: { rate: "7.5%", only: ["007"], only_metadata: { tier: "1.10" }, agents: { "<<": { rate: 1 } } },
      }),
    ],
    policies: [policy({ name: "true", evaluator: "1e3", threshold: "1", agent: "007", enabled: false })],
    environments: [{ name: "0x1f", after: "development", evidence_from: ["007"], max_unjudged_share: 0 }],
  };
  await org.apply(file);
  await applyGovernance(org.admin, { evaluators: [{ ...file.evaluators[0], task: "A draft, not in force" }] });

  const exported = JSON.parse(JSON.stringify(await exportGovernance(await org.key(["read"]), {})));
  // A section that is added to the file must be added to the export.
  expect(Object.keys(exported)).toEqual(Object.keys(governanceFileSchema.shape));
  expect(formatGovernance(exported)).not.toMatch(/api_key|key-for-the-stand-in/);
  const { organization, ...sections } = governanceFileSchema.parse(file);
  expect(exported.organization).toEqual(organization);
  for (const [section, entries] of Object.entries(sections)) {
    for (const { api_key, ...entry } of entries) expect(exported[section]).toContainEqual(entry);
  }
  for (const flags of [{}, { prune: true, approve: true }]) {
    const result = await applyGovernance(await org.member("editor"), { ...throughYaml(exported), ...flags });
    expect(result).toMatchObject({ changes: [], pending: [] });
  }
  await expect(exportGovernance(await org.key(["read"], ["007"]), {})).rejects.toThrow(/limited/);
});
