/**
 * How the usual files begin, in base64, by which they are found under any key and in any text. WebP and WAV share a
 * container, and differ after its four bytes of length.
 */
const SIGNATURES = Object.entries({
  "image/png": "iVBORw0KGg",
  "image/jpeg": "[/_]9j[/_]",
  "image/gif": "R0lGOD[dl]h",
  "image/webp": "UklGR.{6}XRUJQ",
  "audio/wav": "UklGR.{6}XQVZF",
  "audio/mpeg": "SUQz[AB]",
  "audio/ogg": "T2dnUw",
  "application/pdf": "JVBERi0",
  "application/zip": "UEsDB[A-D]",
}).map(([type, start]) => ({ type, start, pattern: new RegExp(`^${start}`) }));

export const ANY_SIGNATURE = SIGNATURES.map(({ start }) => start).join("|");

/** What a file's first bytes say that it is. */
export function sniffType(content: Buffer): string | undefined {
  const start = content.toString("base64", 0, 18);
  return SIGNATURES.find(({ pattern }) => pattern.test(start))?.type;
}
