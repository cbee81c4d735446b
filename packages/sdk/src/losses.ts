/** Past this many lost runs their ids are not kept, so memory stays bounded and the loss can't be cleared. */
const MAX_IDS = 10_000;
/** A lost run without a version could belong to any, but must not block every later version for ever. */
const UNNAMED_LIFE_MS = 24 * 3600_000;

/** Whose run it is. A name that is missing or can't be read is undefined. */
export type Origin = { agent: string | undefined; version: string | undefined };
export type RunLabel = Origin & { id: string };

type Loss = Origin & { ids: Set<string>; hasMore: boolean; at: number; cause: string };

export function mayBeOf(run: Origin, { agent, version }: Origin): boolean {
  return (run.agent ?? agent) === agent && (run.version ?? version) === version;
}

/** The runs that this process dropped on their way to one server, whose gate knows nothing of them. */
export class Losses {
  static readonly #byServer = new Map<string, Losses>();
  readonly #losses = new Map<string, Loss>();

  /** Clients share it, since one often records while another, with a stronger key, promotes. */
  static of(server: string): Losses {
    const losses = Losses.#byServer.get(server) ?? new Losses();
    Losses.#byServer.set(server, losses);
    return losses;
  }

  add({ id, agent, version }: RunLabel, cause: string): void {
    this.#forgetExpired();
    const key = JSON.stringify([agent, version]);
    const { ids = new Set<string>(), hasMore = false } = this.#losses.get(key) ?? {};
    if (ids.size < MAX_IDS) ids.add(id);
    this.#losses.set(key, { agent, version, ids, hasMore: hasMore || !ids.has(id), at: performance.now(), cause });
  }

  /** A run that was recorded again, and stored, is lost no more. */
  recover(run: RunLabel): void {
    for (const [key, loss] of this.#losses) {
      if (mayBeOf(loss, run) && loss.ids.delete(run.id) && !loss.ids.size && !loss.hasMore) this.#losses.delete(key);
    }
  }

  /** What the version may have lost, if anything. */
  describe(origin: Origin): string | undefined {
    this.#forgetExpired();
    const loss = [...this.#losses.values()].find((one) => mayBeOf(one, origin));
    if (!loss) return undefined;
    const whose = isNamed(loss) ? `of ${loss.agent} ${loss.version}` : "without an agent or a version";
    const ids = [...loss.ids].slice(0, 3).join(", ") + (loss.ids.size > 3 || loss.hasMore ? ", ..." : "");
    return `This process dropped runs ${whose} (${ids}). Record them again under their ids, or ask from another process to go without them. The last cause: ${loss.cause}`;
  }

  #forgetExpired(): void {
    for (const [key, loss] of this.#losses) {
      if (!isNamed(loss) && performance.now() - loss.at > UNNAMED_LIFE_MS) this.#losses.delete(key);
    }
  }
}

function isNamed({ agent, version }: Origin): boolean {
  return agent !== undefined && version !== undefined;
}
