import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryRows } from "#platform/database/sql";

export type VersionName = { agent: string; version?: string | undefined };
export type Registry = Map<string, { id: string; versionIds: Map<string, string> }>;

const nullableText = z.string().nullable();
const versionRow = z.object({ id: z.string(), agent: z.string(), version_id: nullableText, version: nullableText });

/** Gives the ids of these agents and versions, creating those that are new. */
export async function registerVersions(
  tx: Transaction,
  orgId: string,
  names: readonly VersionName[],
): Promise<Registry> {
  // Sorted, so that two requests that bring the same new names can't deadlock.
  const agents = [...new Set(names.map(({ agent }) => agent))].sort();
  const versions = [...new Set(names.flatMap(({ version }) => version ?? []))];
  const read = async (): Promise<Registry> => {
    const rows = await queryRows(tx, versionRow)`
      SELECT agent.id, agent.name AS agent, version.id AS version_id, version.name AS version
      FROM agents agent
      LEFT JOIN agent_versions version ON version.agent_id = agent.id AND version.name = ANY(${versions}::text[])
      WHERE agent.org_id = ${orgId}::uuid AND agent.name = ANY(${agents}::text[])`;
    const found: Registry = new Map(rows.map(({ id, agent }) => [agent, { id, versionIds: new Map() }]));
    for (const { agent, version, version_id } of rows) {
      if (version && version_id) found.get(agent)?.versionIds.set(version, version_id);
    }
    return found;
  };

  let registry = await read();
  const newAgents = agents.filter((name) => !registry.has(name));
  if (newAgents.length > 0) {
    await tx.agent.createMany({ data: newAgents.map((name) => ({ org_id: orgId, name })), skipDuplicates: true });
    registry = await read();
  }

  const newVersions = new Map<string, { agent_id: string; name: string }>();
  for (const { agent, version } of names) {
    const known = registry.get(agent);
    if (known && version && !known.versionIds.has(version))
      newVersions.set(known.id + version, { agent_id: known.id, name: version });
  }
  if (newVersions.size === 0) return registry;
  const data = [...newVersions].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, version]) => version);
  await tx.agentVersion.createMany({ data, skipDuplicates: true });
  return read();
}
