/** The largest file that the API takes as one body. */
export const MAX_UPLOAD_BYTES = 2 * 2 ** 30;
