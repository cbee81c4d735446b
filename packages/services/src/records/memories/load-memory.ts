import { byStanding } from "@crivo/core/memory/change-memory";
import {
  type Episode,
  episodeSchema,
  type Memory,
  memorySettingsSchema,
  vectorFromBytes,
} from "@crivo/core/memory/memory";
import { mapInTurns } from "@crivo/judges/memory/in-turns";
import type { z } from "zod";
import type { Prisma } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { notFound } from "#platform/errors";
import { loadTextMasker } from "#records/privacy/masking-rules";
import { loadSubjectsOf, subjectView } from "#records/subjects/subject-view";

export const episodeView = episodeSchema.omit({ sibling_keys: true }).extend(subjectView.shape);

export async function toEpisodeViews(
  db: Transaction,
  orgId: string,
  rows: { label_id: string }[],
): Promise<z.output<typeof episodeView>[]> {
  const mask = await loadTextMasker(db, orgId);
  const subjectOf = await loadSubjectsOf(
    db,
    orgId,
    "labels",
    rows.map(({ label_id }) => label_id),
  );
  return rows.map((row) => maskEpisode(mask, episodeView.parse({ ...row, ...subjectOf(row.label_id) })));
}

export type MemoryOutline = Omit<Memory, "episodes"> & { id: string };

/** A memory without its episodes, which may be many. */
export async function loadMemoryOutline(db: Transaction, orgId: string, digest: string): Promise<MemoryOutline> {
  const stored = await db.memory.findUnique({
    where: { org_id_digest: { org_id: orgId, digest } },
    // An erased guideline has no text.
    include: { guidelines: { where: { text: { not: "" } }, omit: { memory_id: true } } },
  });
  if (!stored) throw notFound("memory", digest);
  return {
    id: stored.id,
    settings: memorySettingsSchema.parse(stored.settings),
    guidelines: stored.guidelines.sort(byStanding),
  };
}

/** An episode may be older than the masking rules. */
function maskEpisode<One extends Pick<Episode, "input" | "output">>(mask: (text: string) => string, episode: One): One {
  return { ...episode, input: episode.input && mask(episode.input), output: episode.output && mask(episode.output) };
}

export function episodesOf(memoryId: string): Prisma.EpisodeWhereInput {
  return { memories: { some: { memory_id: memoryId } } };
}

export async function loadMemory(db: Transaction, orgId: string, digest: string): Promise<Memory> {
  const { id, ...outline } = await loadMemoryOutline(db, orgId, digest);
  const rows = await db.episode.findMany({ where: episodesOf(id), orderBy: { label_id: "asc" } });
  const mask = await loadTextMasker(db, orgId);
  const episodes = await mapInTurns(
    rows,
    (row): Episode => ({
      ...maskEpisode(mask, episodeSchema.parse(row)),
      vector: row.vector && vectorFromBytes(row.vector),
    }),
  );
  return { ...outline, episodes };
}
