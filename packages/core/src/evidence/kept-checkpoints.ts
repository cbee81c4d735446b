type Kept = { ok: true; checkpoints: unknown[] } | { ok: false; problem: string };

/** Splits a kept file, which holds one checkpoint in any layout or one on each line. It runs in browsers too. */
export function parseKeptCheckpoints(text: string): Kept {
  const lines = text.split(/[\r\n]+/).flatMap((line) => line.trim() || []);
  if (lines.length === 0) return { ok: false, problem: "is empty, so it holds no checkpoint" };
  for (const records of [[lines.join("")], lines]) {
    try {
      return { ok: true, checkpoints: records.map((record) => JSON.parse(record)) };
    } catch {}
  }
  return { ok: false, problem: "is neither JSON nor JSON Lines, so it holds no checkpoint" };
}
