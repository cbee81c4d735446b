import { Command } from "@commander-js/extra-typings";
import { DEFAULT_URL } from "@crivo/sdk/internal/transport";
import manifest from "../package.json" with { type: "json" };

type Group = [commands: string[], load: () => Promise<(program: Command) => void>];

/** Loading them all takes several times as long as most commands do, so only help and a mistyped name do that. */
const GROUPS: Group[] = [
  [["serve", "web", "worker"], async () => (await import("./serve/commands.ts")).registerServeCommands],
  [["demo"], async () => (await import("./demo/commands.ts")).registerDemoCommand],
  [["apply"], async () => (await import("./apply/commands.ts")).registerApplyCommand],
  [["config"], async () => (await import("./apply/config-command.ts")).registerConfigCommand],
  [["approvals"], async () => (await import("./approvals/commands.ts")).registerApprovalCommands],
  [["import"], async () => (await import("./import/commands.ts")).registerImportCommand],
  [["senders", "reread"], async () => (await import("./traces/commands.ts")).registerTraceCommands],
  [["evaluate"], async () => (await import("./sweeps/commands.ts")).registerEvaluateCommand],
  [["backfill"], async () => (await import("./sweeps/backfill-command.ts")).registerBackfillCommand],
  [["study"], async () => (await import("./study/commands.ts")).registerStudyCommand],
  [["evaluations"], async () => (await import("./evaluations/commands.ts")).registerEvaluationCommands],
  [["calibrate"], async () => (await import("./calibrate/commands.ts")).registerCalibrateCommand],
  [["labels"], async () => (await import("./labels/commands.ts")).registerLabelCommands],
  [["align"], async () => (await import("./align/commands.ts")).registerAlignCommand],
  [["gate", "promote", "override", "rollback"], async () => (await import("./gate/commands.ts")).registerGateCommands],
  [["rollout"], async () => (await import("./rollouts/commands.ts")).registerRolloutCommands],
  [["harms"], async () => (await import("./harms/commands.ts")).registerHarmCommands],
  [["alerts"], async () => (await import("./alerts/commands.ts")).registerAlertCommands],
  [["keys"], async () => (await import("./keys/commands.ts")).registerKeyCommands],
  [["audit"], async () => (await import("./audit/commands.ts")).registerAuditCommands],
  [["erase"], async () => (await import("./erase/commands.ts")).registerEraseCommand],
  [["init"], async () => (await import("./init/commands.ts")).registerInitCommand],
  [["run"], async () => (await import("./run/commands.ts")).registerRunCommand],
  [["report", "compare"], async () => (await import("./report/commands.ts")).registerReportCommands],
  [["datasets"], async () => (await import("./datasets/commands.ts")).registerDatasetCommands],
  [["experiments"], async () => (await import("./experiments/commands.ts")).registerExperimentCommands],
  [["recover", "confirm"], async () => (await import("./recover/commands.ts")).registerAccountCommands],
  [
    ["backup", "restore", "doctor", "secret-key"],
    async () => (await import("./operate/commands.ts")).registerOperateCommands,
  ],
];

const FOOTER = `
Environment:
  CRIVO_URL      the server to talk to (default: ${DEFAULT_URL})
  CRIVO_API_KEY  the key to send

Exit codes:
  0 pass or done, 1 fail, 2 inconclusive, 3 could not decide`;

export async function createProgram(command: string | undefined): Promise<Command> {
  const program = new Command("crivo")
    .description("Govern the evaluation of AI agents.")
    .version(manifest.version)
    // Otherwise `rollback --version v1` would print Crivo's own version and exit with 0.
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ outputError: () => {} })
    .addHelpText("after", FOOTER);

  const named = GROUPS.filter(([names]) => names.includes(command ?? ""));
  for (const [, load] of named.length > 0 ? named : GROUPS) (await load())(program);
  return program;
}
