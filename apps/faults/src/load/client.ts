import type { Patience } from "../patience.ts";
import type { Stack } from "../stack/start-stack.ts";

/** Status 0 stands for no answer. */
export type Answer<Body> = { status: number; body?: Body };

const TIMEOUT_MS = 120_000;

export class Client {
  readonly counts = { requests: 0, unanswered: 0, serverErrors: 0 };
  readonly #stack: Stack;
  readonly #patience: Patience;

  constructor(stack: Stack, patience: Patience) {
    this.#stack = stack;
    this.#patience = patience;
  }

  /** A POST if there is a body. A path without a leading slash is under `/api/v1`. The web servers take turns. */
  async send<Body>(path: string, body?: object): Promise<Answer<Body>> {
    const { urls } = this.#stack;
    const url = urls[this.counts.requests++ % urls.length];
    try {
      const response = await fetch(new URL(path, `${url}/api/v1/`), {
        method: body ? "POST" : "GET",
        headers: { authorization: `Bearer ${this.#stack.apiKey}`, "content-type": "application/json" },
        body: body && JSON.stringify(body),
        signal: AbortSignal.any([this.#patience.signal, AbortSignal.timeout(TIMEOUT_MS)]),
      });
      if (response.status >= 500) this.counts.serverErrors++;
      return { status: response.status, body: (await response.json()) as Body };
    } catch {
      this.#patience.signal.throwIfAborted();
      this.counts.unanswered++;
      return { status: 0 };
    }
  }

  /** For when no fault is at work. A busy machine can still make a request time out, so that is tried again. */
  async expect<Body>(path: string, body?: object): Promise<Body> {
    let answer: Answer<Body> = { status: 0 };
    const isAnswered = async (): Promise<boolean> => {
      answer = await this.send<Body>(path, body);
      return answer.status > 0 && answer.status < 500;
    };
    await this.#patience.until(`${path} answered`, isAnswered, 1000);
    if (answer.status >= 300 || !answer.body) throw new Error(`${path} gave ${JSON.stringify(answer)}`);
    return answer.body;
  }

  async list<Row>(path: string): Promise<Row[]> {
    const rows: Row[] = [];
    for (let page = 1; ; page++) {
      const { data } = await this.expect<{ data: Row[] }>(`${path}?page_size=500&page=${page}`);
      if (data.length === 0) return rows;
      rows.push(...data);
    }
  }
}
