import { hash } from "node:crypto";
import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import { type Commitment, EVIDENCE_PARTS, type Evidence } from "@crivo/core/bundles/evidence";
import { canonicalJson } from "@crivo/core/values/json";
import { isUnnamed } from "#records/datasets/holdout";

export type PackedEvidence = { commitment: Commitment; content: Uint8Array<ArrayBuffer> };

/** The agent is locked meanwhile, so each part is written out once, and compressed lightly. */
export async function packEvidence(evidence: Evidence): Promise<PackedEvidence> {
  const parts = EVIDENCE_PARTS.map((part) => [part, canonicalJson(evidence[part])] as const);
  const digests = Object.fromEntries(
    parts.map(([part, json]) => [part, hash("sha256", json)]),
  ) as Commitment["digests"];
  const runs = evidence.experiments?.finished.flatMap(({ candidate }) => candidate) ?? [];
  const text = `{${parts.map(([part, json]) => `"${part}":${json}`).join(",")}}`;
  return {
    commitment: { digests, holdout: runs.some((run) => run.split === "holdout" || isUnnamed(run)) },
    content: await compressEvidence(text),
  };
}

export async function compressEvidence(json: string): Promise<PackedEvidence["content"]> {
  return new Uint8Array(await promisify(gzip)(json, { level: 1 }));
}

export async function unpackEvidence(content: Uint8Array): Promise<Record<string, unknown>> {
  return JSON.parse((await promisify(gunzip)(content)).toString());
}
