import { type Command, InvalidArgumentError } from "@commander-js/extra-typings";
import { parseBuildDigest } from "@crivo/core/bundles/decision-statement";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@crivo/core/time/durations";
import { EXIT, EXIT_BY_VERDICT } from "../terminal/exit.ts";
import { type JsonOption, jsonOption, nonEmpty, repeatable } from "../terminal/options.ts";
import { printResult, styled } from "../terminal/print.ts";
import { describeDecision, describeVerification } from "./describe-verification.ts";
import { readTrust } from "./read-trust.ts";
import { verifyFile, verifyPass } from "./verify-file.ts";

const UNITS_MS: Record<string, number> = { s: 1000, m: MINUTE_MS, h: HOUR_MS, d: DAY_MS };

function durationMs(text: string): number {
  const [, count, unit = ""] = /^([1-9]\d{0,8})([a-z])$/.exec(text) ?? [];
  const unitMs = UNITS_MS[unit];
  if (unitMs) return Number(count) * unitMs;
  throw new InvalidArgumentError("It must be a whole number with a unit, such as 90s, 30m, 12h or 7d.");
}

function sha256(text: string): string {
  const digest = parseBuildDigest(text);
  if (digest) return digest;
  throw new InvalidArgumentError('It must be a SHA-256: 64 hex digits, with or without "sha256:" before them.');
}

export function registerVerifyCommands(audit: Command): void {
  const verifying = (name: string): Command<[string], { checkpoint?: string[]; key?: string[] } & JsonOption> =>
    audit
      .command(name)
      .argument("<file>", "what to verify", nonEmpty)
      .option("--checkpoint <file>", "checkpoints that were kept elsewhere; may be repeated", repeatable)
      .option("--key <id-or-file>", "a trusted key's id, or a file of public keys in PEM; may be repeated", repeatable)
      .addOption(jsonOption());

  verifying("verify")
    .description("Verify that an export, an evidence bundle or a signed statement is authentic, with no server")
    .action(async (file, options) => {
      const verification = await verifyFile(file, await readTrust(options.checkpoint, options.key));
      printResult(options, verification, describeVerification(verification));
      process.exitCode = EXIT_BY_VERDICT[verification.verdict];
    });

  verifying("verify-pass")
    .description("For a deployment: exit with 0 only if a statement or a bundle is the gate's pass for it")
    .requiredOption("--agent <name>", "the agent to deploy", nonEmpty)
    .requiredOption("--version <name>", "its version", nonEmpty)
    .requiredOption("--environment <name>", "where it is to run", nonEmpty)
    .option("--build-digest <sha256>", "the digest of the artifact to deploy", sha256)
    .option("--max-age <duration>", "how old the decision may be, such as 30m, 12h or 7d", durationMs)
    .action(async (file, options) => {
      const { agent, version, environment, buildDigest, maxAge: maxAgeMs } = options;
      const trust = await readTrust(options.checkpoint, options.key);
      const result = await verifyPass(file, trust, { agent, version, environment, buildDigest, maxAgeMs }, new Date());
      const { allowed, decision, problems } = result;
      printResult(options, result, [
        ...(allowed && decision
          ? describeDecision(decision)
          : [styled(`Do not deploy ${agent} ${version} to ${environment}`, "bold", "red")]),
        ...problems.map(({ code, message }) => `${code}: ${message}`),
      ]);
      process.exitCode = allowed ? EXIT.done : EXIT.fail;
    });
}
