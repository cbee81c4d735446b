type Kept = { ok: true; checkpoints: unknown[] } | { ok: false; problem: string };

/** Splits a kept file, which holds checkpoints one after another, in any layout. It runs in browsers too. */
export function parseKeptCheckpoints(text: string): Kept {
  const lines = text.split(/[\r\n]+/).flatMap((line) => line.trim() || []);
  if (lines.length === 0) return { ok: false, problem: "is empty, so it holds no checkpoint" };
  const joined = lines.join("");
  // Outside a string, JSON has `}{` only between two values.
  for (const records of [[joined], lines, joined.split(/(?<=\})\s*(?=\{)/)]) {
    try {
      return { ok: true, checkpoints: records.map((record) => JSON.parse(record)) };
    } catch {}
  }
  return { ok: false, problem: "is neither JSON nor JSON Lines, so it holds no checkpoint" };
}
