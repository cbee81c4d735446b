import { PrismaPg } from "@prisma/adapter-pg";
import type { SqlDriverAdapter, SqlDriverAdapterFactory } from "@prisma/driver-adapter-utils";
import type pg from "pg";
import { offerConnection } from "./bulk.ts";
import { shareConnections } from "./share-connections.ts";

const CONNECTIONS = 12;
const WAIT_MS = 10_000;
const IDENTITY = { provider: "postgres", adapterName: "crivo" } as const;

type Connection = { adapter: SqlDriverAdapter; client?: pg.PoolClient };

/**
 * Prisma's driver adapter for a pool that organizations share. Each connection is a `pg` pool of one, which opens and
 * reopens it, so it is known which client a transaction runs on.
 */
export function createPoolAdapter(config: pg.PoolConfig, onPoolError: (error: Error) => void): SqlDriverAdapterFactory {
  const factory = new PrismaPg({ ...config, max: 1, connectionTimeoutMillis: WAIT_MS }, { onPoolError });
  async function open(): Promise<Connection> {
    const adapter = await factory.connect();
    const connection: Connection = { adapter };
    adapter.underlyingDriver().on("acquire", (client) => (connection.client = client));
    return connection;
  }
  return { ...IDENTITY, connect: async () => poolOf(await Promise.all(Array.from({ length: CONNECTIONS }, open))) };
}

function poolOf(connections: Connection[]): SqlDriverAdapter {
  const borrow = shareConnections(connections, WAIT_MS);
  async function inTurn<Result>(work: (adapter: SqlDriverAdapter) => Promise<Result>): Promise<Result> {
    const { connection, giveBack } = await borrow();
    return work(connection.adapter).finally(giveBack);
  }

  return {
    ...IDENTITY,
    getConnectionInfo: () => ({ supportsRelationJoins: true }),
    queryRaw: (query) => inTurn((adapter) => adapter.queryRaw(query)),
    executeRaw: (query) => inTurn((adapter) => adapter.executeRaw(query)),
    executeScript: (script) => inTurn((adapter) => adapter.executeScript(script)),
    dispose: async () => void (await Promise.all(connections.map(({ adapter }) => adapter.dispose()))),
    async startTransaction(isolationLevel) {
      const { connection, giveBack } = await borrow();
      const tx = await connection.adapter.startTransaction(isolationLevel).catch((error) => {
        giveBack();
        throw error;
      });
      const withdraw = offerConnection(connection.client);
      async function end(how: "commit" | "rollback"): Promise<void> {
        withdraw();
        await tx
          .executeRaw({ sql: how.toUpperCase(), args: [], argTypes: [] })
          .finally(() => tx[how]().finally(giveBack));
      }
      return {
        ...IDENTITY,
        // Prisma then leaves COMMIT and ROLLBACK to `end`, so no bulk statement can follow them.
        options: { usePhantomQuery: true },
        queryRaw: (query) => tx.queryRaw(query),
        executeRaw: (query) => tx.executeRaw(query),
        createSavepoint: tx.createSavepoint?.bind(tx),
        rollbackToSavepoint: tx.rollbackToSavepoint?.bind(tx),
        releaseSavepoint: tx.releaseSavepoint?.bind(tx),
        commit: () => end("commit"),
        rollback: () => end("rollback"),
      };
    },
  };
}
