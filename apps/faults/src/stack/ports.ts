import { randomInt } from "node:crypto";
import { requireFreePort } from "../../../cli/src/machine/ports.ts";

/** Below the range that the system hands out, so that no other program is given the port while its server is down. */
export async function findLastingPort(): Promise<number> {
  for (let attempt = 1; ; attempt++) {
    const port = randomInt(20_000, 32_000);
    try {
      await requireFreePort(port, "127.0.0.1");
      return port;
    } catch (error) {
      if (attempt === 20) throw error;
    }
  }
}
