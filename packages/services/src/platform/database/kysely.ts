import {
  type CompiledQuery,
  type DatabaseConnection,
  DummyDriver,
  Kysely,
  PostgresAdapter,
  PostgresIntrospector,
  PostgresQueryCompiler,
  type QueryResult,
} from "kysely";
import type { DB } from "#generated/tables/types";
import type { Transaction } from "./connect.ts";

export type Tables = DB;

/** Runs statements in Prisma's transaction, which Prisma begins and ends. */
class PrismaDriver extends DummyDriver implements DatabaseConnection {
  readonly #db: Transaction;

  constructor(db: Transaction) {
    super();
    this.#db = db;
  }

  override async acquireConnection(): Promise<DatabaseConnection> {
    return this;
  }

  async executeQuery<Row>({ sql, parameters, query }: CompiledQuery): Promise<QueryResult<Row>> {
    const givesRows =
      query.kind === "RawNode" || query.kind === "SelectQueryNode" || ("returning" in query && query.returning);
    if (givesRows) return { rows: await this.#db.$queryRawUnsafe<Row[]>(sql, ...parameters) };
    return { rows: [], numAffectedRows: BigInt(await this.#db.$executeRawUnsafe(sql, ...parameters)) };
  }

  streamQuery(): never {
    throw new Error("Prisma gives no stream of rows");
  }
}

/** The typed query builder, on this database or transaction. */
export function kysely(db: Transaction): Kysely<Tables> {
  return new Kysely({
    dialect: {
      createAdapter: () => new PostgresAdapter(),
      createDriver: () => new PrismaDriver(db),
      createIntrospector: (builder) => new PostgresIntrospector(builder),
      createQueryCompiler: () => new PostgresQueryCompiler(),
    },
  });
}
