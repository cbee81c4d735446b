import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";

test("installs from its tarball, with types and nothing else", () => {
  const folder = mkdtempSync(join(tmpdir(), "crivo-sdk-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const bin = join(import.meta.dirname, "../../../node_modules/.bin");
  const env = { ...process.env, PATH: `${bin}:${process.env.PATH}` };
  const run = (command, ...args) => execFileSync(command, args, { cwd: folder, env, encoding: "utf8" }).trim();
  writeFileSync(join(folder, "package.json"), '{"type": "module"}');
  writeFileSync(
    join(folder, "agent.ts"),
    `import { Crivo } from "@crivo/sdk";
    interface Said { role: "user"; content: string }
    const messages: Said[] = [];
    const crivo = new Crivo({ apiKey: "", onDrop() {} });
    const length: number = crivo.wrap((text: string) => text.length, { messages })("four");
    // @ts-expect-error
    crivo.record({ latency_ms: "soon" });
    console.log(length);`,
  );

  const tarball = run("npm", "pack", "--silent", join(import.meta.dirname, ".."));
  run("npm", "install", "--offline", "--no-audit", "--no-fund", `./${tarball}`);
  run("tsc", "--strict", "--module", "nodenext", "agent.ts");
  expect(run(process.execPath, "agent.js")).toBe("4");
  expect(readdirSync(join(folder, "node_modules")).filter((name) => !name.startsWith("."))).toEqual(["@crivo"]);
});
