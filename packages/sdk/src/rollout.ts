import { createHash } from "node:crypto";
import type { PublishedRollout } from "./api-types.ts";
import { CrivoError } from "./errors.ts";
import { readReply, type Transport } from "./transport.ts";

const REQUEST_TIMEOUT_MS = 5000;
const HEX_DIGITS = 13;

export type RolloutOptions = {
  /** Default: the client's; so is `environment`. */
  agent?: string;
  environment?: string;
  /** Chosen until Crivo has named a version. */
  stableVersion: string;
  /** Default 10,000. */
  refreshIntervalMs?: number;
};

/** `version` answers the user. `shadowVersion`, if any, should run on the same input, through `crivo.shadow`. */
export type VersionChoice = { version: string; shadowVersion: string | null };

/** A stable number in [0, 1): the server's sampling hash. */
export function sampleValue(salt: string, key: string | number): number {
  const digest = createHash("sha256").update(`${salt}:${key}`).digest("hex");
  return Number.parseInt(digest.slice(0, HEX_DIGITS), 16) / 16 ** HEX_DIGITS;
}

/** An agent's rollout in one environment, as last seen. It refreshes itself, and never keeps the process alive. */
export class Rollout {
  readonly #transport: Transport;
  readonly #options: RolloutOptions;
  #published: PublishedRollout | undefined;
  #asked = 0;
  #answered = 0;
  #isFailing = false;

  constructor(transport: Transport, options: RolloutOptions) {
    this.#transport = transport;
    this.#options = options;
    void Rollout.#keepFresh(new WeakRef(this), options.refreshIntervalMs ?? 10_000);
  }

  /** The version for a user's or a conversation's key. It never throws and never waits. */
  choose(key: string | number, slices: readonly string[] = []): VersionChoice {
    const version = this.#published?.stable_version ?? this.#options.stableVersion;
    const stable = { version, shadowVersion: null };
    if (!this.#published?.candidate_version) return stable;
    const { candidate_version, stage, share, salt, eligible_slices } = this.#published;
    const isListed = Array.isArray(slices) && slices.some((slice) => eligible_slices.includes(slice));
    if (eligible_slices.length > 0 && !isListed) return stable;
    if (stage === "shadow") return { version, shadowVersion: candidate_version };
    // Without this, everyone who has no key would share one, and could all meet the candidate.
    const hasKey = (typeof key === "string" && key !== "") || Number.isInteger(key);
    const isCanary = stage === "canary" && hasKey && sampleValue(salt, key) < share;
    return isCanary ? { version: candidate_version, shadowVersion: null } : stable;
  }

  /** Asks Crivo now, and says whether it answered. It never rejects. */
  refresh(): Promise<boolean> {
    return this.#fetch(false);
  }

  /** The reference is weak, so that a rollout which nobody holds stops asking. */
  static async #keepFresh(reference: WeakRef<Rollout>, intervalMs: number): Promise<void> {
    const rollout = reference.deref();
    if (!rollout) return;
    await rollout.#fetch(true);
    setTimeout(Rollout.#keepFresh, intervalMs, reference, intervalMs).unref();
  }

  async #fetch(background: boolean): Promise<boolean> {
    const turn = ++this.#asked;
    try {
      const { agent, environment } = this.#options;
      if (!agent || !environment) throw new CrivoError("bad_usage", "A rollout needs an agent and an environment.");
      const path = `rollouts/current?${new URLSearchParams({ agent, environment })}`;
      const reply = await this.#transport.send({ method: "GET", path, timeoutMs: REQUEST_TIMEOUT_MS, background });
      const published = readReply<PublishedRollout>(
        reply,
        (body) => body.agent === agent && body.environment === environment && isWellFormed(body),
      );
      // A slow answer from before a stop must not bring the candidate back.
      if (turn > this.#answered) [this.#published, this.#answered] = [published, turn];
      this.#isFailing = false;
    } catch (error) {
      if (!this.#isFailing) console.warn(`crivo: the rollout was not refreshed: ${(error as Error).message}`);
      this.#isFailing = true;
    }
    return !this.#isFailing;
  }
}

function isWellFormed(body: Record<string, unknown>): boolean {
  const { stable_version, candidate_version, stage, share, salt, eligible_slices } = body;
  return (
    [stable_version, candidate_version, stage].every((text) => text === null || typeof text === "string") &&
    typeof share === "number" &&
    share >= 0 &&
    share <= 1 &&
    typeof salt === "string" &&
    Array.isArray(eligible_slices)
  );
}
