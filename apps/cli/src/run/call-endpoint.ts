import { once } from "node:events";
import { request as http, type IncomingMessage } from "node:http";
import { request as https } from "node:https";
import { describeNetworkError, readText } from "@crivo/sdk/internal/transport";
import { type Call, MAX_REPLY_BYTES, TOO_LONG } from "./call.ts";

/** Not `fetch`, which gives up after five minutes and does not tell whether it ever connected. */
export function createEndpointCall(url: string, headers: Record<string, string>): Call {
  const isSecure = new URL(url).protocol === "https:";
  return async (task, signal) => {
    let isConnected = false;
    try {
      // A connection of its own: a kept one that the server has just closed would look like a crash.
      const options = {
        method: "POST",
        headers: { "content-type": "application/json", ...headers },
        agent: false,
        signal,
      };
      const request = (isSecure ? https : http)(url, options);
      request.on("error", () => {});
      request.on("socket", (socket) =>
        socket.once(isSecure ? "secureConnect" : "connect", () => {
          isConnected = true;
        }),
      );
      const [response] = (await once(request.end(task), "response")) as [IncomingMessage];
      const text = await readText(response, MAX_REPLY_BYTES);
      if (text === undefined) return { kind: "crashed", cause: TOO_LONG };
      const status = response.statusCode ?? 0;
      if (status >= 200 && status < 300) return { kind: "replied", text };
      return { kind: "crashed", cause: `it answered HTTP ${status}: ${text.slice(0, 2000)}` };
    } catch (error) {
      return { kind: isConnected ? "crashed" : "unreachable", cause: describeNetworkError(error) };
    }
  };
}
