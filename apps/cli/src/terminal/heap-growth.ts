/** Left alone, V8 lets garbage grow to several times the memory in use. This flag says how far, in percent. */
export function heapGrowthFlag(env: NodeJS.ProcessEnv, defaultPercent: number): string {
  // A variable of Crivo's own, because Node refuses this flag in NODE_OPTIONS.
  const percent = env.CRIVO_HEAP_GROWTH_PERCENT || String(defaultPercent);
  if (!/^\d{1,4}$/.test(percent)) throw new Error("CRIVO_HEAP_GROWTH_PERCENT must be a whole number from 0 to 9999.");
  return `--heap-growing-percent=${percent}`;
}
