export function describeCost(usd: string | null): string {
  return usd === null ? "unknown" : `$${usd}`;
}
