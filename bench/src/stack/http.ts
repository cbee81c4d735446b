import { Agent, request } from "node:http";
import { text } from "node:stream/consumers";

const agent = new Agent({ keepAlive: true, timeout: 4000 });

/** A POST if there is a body. It avoids `fetch`, because the senders share the cores with what they measure. */
export function send(url: string, headers: Record<string, string>, body?: string | Uint8Array): Promise<string> {
  return new Promise((resolve, reject) => {
    request(url, { agent, headers, method: body === undefined ? "GET" : "POST" }, (reply) => {
      text(reply).then((answer) => {
        if ((reply.statusCode ?? 500) < 300) resolve(answer);
        else reject(new Error(`${url} gave ${reply.statusCode}: ${answer.slice(0, 500)}`));
      }, reject);
    })
      .on("error", reject)
      .end(body);
  });
}
