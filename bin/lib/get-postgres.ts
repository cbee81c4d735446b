// For bin/test: suites that run side by side would otherwise each install PostgreSQL, into the same folder.
import { chooseAccount } from "../../apps/cli/src/postgres/account.ts";
import { findOrInstallPostgres } from "../../apps/cli/src/postgres/install-postgres.ts";

try {
  await findOrInstallPostgres(chooseAccount(""), null);
} catch (error) {
  console.error(`crivo: ${(error as Error).message}`);
  process.exit(3);
}
