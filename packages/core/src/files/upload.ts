/** The largest file that the API takes as one body. */
export const MAX_UPLOAD_BYTES = 2 * 2 ** 30;

/** How much of a file a preview looks at, which is as much as a workbook may be. */
export const MAX_PREVIEW_BYTES = 32 * 2 ** 20;
