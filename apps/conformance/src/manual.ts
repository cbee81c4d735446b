import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readCapture } from "./capture.ts";
import { USUAL_ENV } from "./record.ts";
import { type Cell, judgeTakes } from "./replay.ts";
import { SCENARIOS } from "./scenarios.ts";
import { isPython, ROOT, type Sender, versionOf } from "./sender.ts";

const PAGE = join(ROOT, "../../docs/tracing.md");
const GENERATED = /(<!-- bin\/conformance writes the (variables|exporter|set-ups|table) -->\n)[\s\S]*?(<!-- end -->)/g;

export const readManual = (): string => readFileSync(PAGE, "utf8");

export function writeManual(senders: Sender[]): void {
  writeFileSync(PAGE, updateManual(senders));
}

/** The page with its generated parts as the captures and the set-ups that were run have them. */
export function updateManual(senders: Sender[]): string {
  const parts: Record<string, string> = {
    variables: fenced("sh", exportsOf(USUAL_ENV).join("\n")),
    exporter: fenced("python", readFileSync(join(ROOT, "support/exporter.py"), "utf8")),
    "set-ups": senders.map(describeSetup).join("\n"),
    table: drawTable(senders),
  };
  return readManual().replace(GENERATED, (_, start, name, end) => `${start}${parts[name]}${end}`);
}

const fenced = (language: string, code: string): string => `\`\`\`${language}\n${code.trim()}\n\`\`\`\n`;

function exportsOf(env: Record<string, string> = {}): string[] {
  return Object.entries(env).map(([name, value]) => `export ${name}=${/[$ ]/.test(value) ? `"${value}"` : value}`);
}

function describeSetup(sender: Sender): string {
  const { title, folder, packages, env, tracing, note } = sender;
  const quoted = packages.map((name) => (/[[<>]/.test(name) ? `'${name}'` : name));
  const install = `${isPython(sender) ? "pip" : "npm"} install ${quoted.join(" ")}`;
  const blocks = [
    fenced("sh", [install, ...exportsOf(env)].join("\n")),
    tracing && fenced(isPython(sender) ? "python" : "ts", readFileSync(join(folder, tracing), "utf8")),
    note && `${note}\n`,
  ];
  return `<details><summary>${title}</summary>\n\n${blocks.filter(Boolean).join("\n")}\n</details>\n`;
}

function drawTable(senders: Sender[]): string {
  const heads = ["Sender", ...Object.values(SCENARIOS), "Never exports"];
  const rows = senders.map((sender) => {
    const cells = judgeTakes(sender, readCapture(sender.id));
    const played = cells.filter(({ unsupported }) => !unsupported);
    const never =
      played[0]?.unexported.filter((name) => played.every(({ unexported }) => unexported.includes(name))) ?? [];
    return [
      sender.title.replace(/(?=,|$)/, ` ${versionOf(sender)}`),
      ...cells.map((cell) => drawCell(cell, never)),
      never.join(", "),
    ];
  });
  return [heads, heads.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |\n`).join("");
}

function drawCell({ wrong, unexported, unsupported }: Cell, never: string[]): string {
  if (wrong.length > 0) return "**wrong**";
  if (unsupported) return "–";
  const lacking = unexported.filter((name) => !never.includes(name));
  return lacking.length > 0 ? `no ${lacking.join(", ")}` : "✓";
}
