/** An exporter's parallel requests arrive in any order, so a root is given this long to be joined by its children. */
export const QUIET_MS = 3000;

/** How long a run without a root must be silent before it is taken as it is. */
export const ROOTLESS_MS = 10 * 60_000;

/** How long spans are kept in case an agent or model span joins them. */
export const NO_RUN_MS = 24 * 3600_000;

/**
 * How long a run waits for content that comes as logs. SDKs export those every one to five seconds, which is all that
 * a sender who may record no content is given. One who surely logs gets time for its retries too.
 */
export const LOGS_MS = { perhaps: 10_000, surely: 60_000 };
