import { Command } from "commander";
import manifest from "../package.json" with { type: "json" };
import { registerAlertCommands } from "./alerts/commands.ts";
import { registerAlignCommand } from "./align/commands.ts";
import { registerApplyCommand } from "./apply/commands.ts";
import { registerConfigCommand } from "./apply/config-command.ts";
import { registerApprovalCommands } from "./approvals/commands.ts";
import { registerAuditCommands } from "./audit/commands.ts";
import { registerCalibrateCommand } from "./calibrate/commands.ts";
import { DEFAULT_URL } from "./client/client.ts";
import { registerDatasetCommands } from "./datasets/commands.ts";
import { registerDemoCommand } from "./demo/commands.ts";
import { registerEvaluationCommands } from "./evaluations/commands.ts";
import { registerExperimentCommands } from "./experiments/commands.ts";
import { registerGateCommands } from "./gate/commands.ts";
import { registerImportCommand } from "./import/commands.ts";
import { registerInitCommand } from "./init/commands.ts";
import { registerKeyCommands } from "./keys/commands.ts";
import { registerLabelCommands } from "./labels/commands.ts";
import { registerOperateCommands } from "./operate/commands.ts";
import { registerRecoverCommand } from "./recover/commands.ts";
import { registerReportCommands } from "./report/commands.ts";
import { registerRolloutCommands } from "./rollouts/commands.ts";
import { registerRunCommand } from "./run/commands.ts";
import { registerServeCommands } from "./serve/commands.ts";
import { registerStudyCommand } from "./study/commands.ts";
import { registerBackfillCommand } from "./sweeps/backfill-command.ts";
import { registerEvaluateCommand } from "./sweeps/commands.ts";

const FOOTER = `
Environment:
  CRIVO_URL      the server to talk to (default: ${DEFAULT_URL})
  CRIVO_API_KEY  the key to send

Exit codes:
  0 pass or done, 1 fail, 2 inconclusive, 3 could not decide`;

export function createProgram(): Command {
  const program = new Command("crivo")
    .description("Govern the evaluation of AI agents.")
    .version(manifest.version)
    // Otherwise `rollback --version v1` would print Crivo's own version and exit with 0.
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ outputError: () => {} })
    .addHelpText("after", FOOTER);

  registerServeCommands(program);
  registerDemoCommand(program);
  registerApplyCommand(program);
  registerConfigCommand(program);
  registerApprovalCommands(program);
  registerImportCommand(program);
  registerEvaluateCommand(program);
  registerBackfillCommand(program);
  registerStudyCommand(program);
  registerEvaluationCommands(program);
  registerCalibrateCommand(program);
  registerLabelCommands(program);
  registerAlignCommand(program);
  registerGateCommands(program);
  registerRolloutCommands(program);
  registerAlertCommands(program);
  registerKeyCommands(program);
  registerAuditCommands(program);
  registerInitCommand(program);
  registerRunCommand(program);
  registerReportCommands(program);
  registerDatasetCommands(program);
  registerExperimentCommands(program);
  registerRecoverCommand(program);
  registerOperateCommands(program);
  return program;
}
