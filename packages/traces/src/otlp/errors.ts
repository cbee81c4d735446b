/** A body that is not an export request. The message names the cause. */
export class UnreadableExport extends Error {}

export class ExportTooLarge extends Error {}
