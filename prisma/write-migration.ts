// `pnpm migration <name>` writes the SQL that takes snapshot/, the schema as of the last migration, to schema/.
// It uses Prisma's schema engine as WebAssembly, so it needs neither a download nor a database.
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import type { DiffTarget, SchemaEngine } from "@prisma/schema-engine-wasm";

const SCHEMA = join(import.meta.dirname, "schema");
const SNAPSHOT = join(import.meta.dirname, "snapshot");

/** The package's own entry imports a .wasm file, which Node 22 does only behind a flag. */
async function loadEngine(schema: string): Promise<SchemaEngine> {
  const glueUrl = import.meta.resolve("@prisma/schema-engine-wasm/schema_engine_bg");
  const glue = await import(glueUrl);
  const wasm = readFileSync(new URL("schema_engine_bg.wasm", glueUrl));
  const { instance } = await WebAssembly.instantiate(wasm, { "./schema_engine_bg.js": glue });
  glue.__wbg_set_wasm(instance.exports);
  (instance.exports.__wbindgen_start as () => void)();

  // The engine insists on a connection, though comparing two schemas reads nothing from it.
  const identity = { provider: "postgres", adapterName: "offline" } as const;
  const refuse = (): Promise<never> => Promise.reject(new Error("writing a migration uses no database"));
  const connect = async () => ({
    ...identity,
    queryRaw: async () => ({ columnNames: [], columnTypes: [], rows: [] }),
    executeRaw: async () => 0,
    executeScript: async () => {},
    startTransaction: refuse,
    dispose: async () => {},
  });
  const adapter = bindMigrationAwareSqlAdapterFactory({ ...identity, connect, connectToShadowDb: connect });
  return glue.SchemaEngine.new({ datamodels: [["schema.prisma", schema]] }, () => {}, adapter);
}

function readSchema(folder: string): string {
  return readdirSync(folder)
    .map((file) => readFileSync(join(folder, file), "utf8"))
    .join("\n");
}

function readTarget(folder: string): DiffTarget {
  return { tag: "schemaDatamodel", files: [{ path: "schema.prisma", content: readSchema(folder) }] };
}

const name = process.argv[2];
if (name === undefined || !/^[a-z0-9_]+$/.test(name)) {
  console.error("Usage: pnpm migration <name>, with a name in snake_case such as add_review_queues");
  process.exit(1);
}

const engine = await loadEngine(readSchema(SCHEMA));
const { stdout: sql, exitCode } = await engine.diff({
  from: readTarget(SNAPSHOT),
  to: readTarget(SCHEMA),
  script: true,
  exitCode: true,
  filters: { externalTables: [], externalEnums: [] },
});

if (exitCode === 0 || sql === null) {
  console.log("The schema's changes need no SQL, so no migration was written.");
} else {
  const timestamp = new Date().toISOString().replace(/\D/g, "").slice(0, 14);
  const folder = join(import.meta.dirname, "migrations", `${timestamp}_${name}`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "migration.sql"), `${sql.trimEnd()}\n`);
  console.log(`Wrote ${relative(process.cwd(), folder)}/migration.sql. Read it before you commit it.`);
}
rmSync(SNAPSHOT, { recursive: true });
cpSync(SCHEMA, SNAPSHOT, { recursive: true });
