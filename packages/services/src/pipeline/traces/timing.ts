/** An exporter's parallel requests arrive in any order, so a root is given this long to be joined by its children. */
export const QUIET_MS = 3000;

/** How long a run without a root must be silent before it is taken as it is. */
export const ROOTLESS_MS = 10 * 60_000;

/** How long spans are kept in case an agent or model span joins them. */
export const NO_RUN_MS = 24 * 3600_000;
