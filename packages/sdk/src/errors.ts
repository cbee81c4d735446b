/** A call that could not be done. `code` is the server's, or one of those that docs/sdks.md lists. */
export class CrivoError extends Error {
  override name = "CrivoError";
  readonly code: string;
  /** The HTTP status, if a reply came. */
  readonly status: number | undefined;

  constructor(code: string, message: string, status?: number) {
    super(message);
    this.code = code;
    this.status = status;
  }
}
