import type { LookupAddress } from "node:dns";
import { isIP, type LookupFunction } from "node:net";
import { type Phrase, phrase, word } from "@crivo/core/wording/phrase";
import { Agent, type buildConnector, type Dispatcher, interceptors } from "undici";
import { type AddressRule, withoutBrackets } from "./address-rules.ts";

/** Every address of a host name. */
export type Resolver = (hostname: string) => Promise<LookupAddress[]>;

/** Makes the function that opens sockets, which must find a name's addresses by `lookup`. */
export type OpenConnector = (options: { lookup: LookupFunction }) => buildConnector.connector;

export const MAX_RESPONSE_BYTES = 32 * 2 ** 20;
// Callers set their own deadlines. This is the longest that a provider's can be.
const MAX_SILENCE_MS = 3_600_000;

/** The guard would not make this request, and won't next time either. */
export class OutboundRefusedError extends Error {
  override readonly name = "OutboundRefusedError";
  readonly code = "outbound_refused";
  readonly phrase: Phrase;

  constructor(refusal: Phrase) {
    super(word(refusal));
    this.phrase = refusal;
  }
}

/**
 * Checks addresses as the socket is opened, and gives the socket only those that passed. A name that resolves
 * differently a moment later therefore gains nothing.
 */
export function createGuardedDispatcher(
  mayConnect: AddressRule,
  resolve: Resolver,
  openConnector: OpenConnector,
): Dispatcher {
  async function resolveAllowed(hostname: string): Promise<[LookupAddress, ...LookupAddress[]]> {
    const addresses = await resolve(hostname);
    if (addresses.length === 0) throw Object.assign(new Error(`${hostname} has no address`), { code: "ENOTFOUND" });
    const [first, ...others] = addresses.filter(({ address }) => mayConnect(hostname, address));
    if (!first) throw refuse(hostname);
    return [first, ...others];
  }

  const lookup: LookupFunction = (hostname, options, callback) => {
    resolveAllowed(hostname).then(
      (allowed) => (options.all ? callback(null, allowed) : callback(null, allowed[0].address, allowed[0].family)),
      (error) => callback(error, []),
    );
  };
  const connect = openConnector({ lookup });

  const agent = new Agent({
    maxResponseSize: MAX_RESPONSE_BYTES,
    headersTimeout: MAX_SILENCE_MS,
    bodyTimeout: MAX_SILENCE_MS,
    connect(options, callback): void {
      // A socket looks up names only, so an address written in the URL is checked here.
      const host = withoutBrackets(options.hostname);
      if (isIP(host) && !mayConnect(host, host)) callback(refuse(host), null);
      else connect(options, callback);
    },
  });
  // A compressed answer can unfold to a thousand times its size.
  return agent.compose(interceptors.decompress({ skipErrorResponses: false, maxSize: MAX_RESPONSE_BYTES }));
}

function refuse(host: string): OutboundRefusedError {
  return new OutboundRefusedError(phrase("outbound.private", { host }));
}
