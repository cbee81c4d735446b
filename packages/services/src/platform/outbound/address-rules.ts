import { isIP } from "node:net";
import { domainToASCII } from "node:url";
import ipaddr from "ipaddr.js";

type Address = ipaddr.IPv4 | ipaddr.IPv6;

/** Whether Crivo may connect to `address`, which it reached by the name `hostname`. */
export type AddressRule = (hostname: string, address: string) => boolean;

const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");
const NAT64 = ipaddr.parseCIDR("64:ff9b::/96");
// Azure serves each machine's configuration from this address, in an otherwise public range.
const AZURE_PLATFORM = "168.63.129.16";

/** Only ordinary internet addresses are public. One that wraps an IPv4 address is as public as that one. */
export function isPublicAddress(text: string): boolean {
  if (!isIP(text)) return false;
  const address = ipaddr.process(text);
  if (address.kind() === "ipv4") return address.range() === "unicast" && address.toString() !== AZURE_PLATFORM;
  if (address.match(NAT64)) return isPublicAddress(address.toByteArray().slice(12).join("."));
  return address.range() === "unicast" && address.match(GLOBAL_IPV6);
}

/** The entries of `CRIVO_OUTBOUND_ALLOW`. */
export function splitAllowList(text: string): string[] {
  return text.split(/[\s,]+/).filter(Boolean);
}

/** Public addresses pass, and so does whatever `allow` lists: host names, IP addresses, CIDR ranges, `loopback`. */
export function createAddressRule(allow: string[]): AddressRule {
  const names = new Set<string>();
  const ranges: [Address, number][] = [];
  for (const entry of allow.map((text) => text.trim().toLowerCase()).filter(Boolean)) {
    const literal = withoutBrackets(entry);
    if (entry === "loopback") {
      ranges.push(ipaddr.parseCIDR("127.0.0.0/8"), ipaddr.parseCIDR("::1/128"));
    } else if (isIP(literal)) {
      const address = ipaddr.process(literal);
      ranges.push([address, address.kind() === "ipv4" ? 32 : 128]);
    } else if (isIP(entry.split("/")[0] ?? "") && ipaddr.isValidCIDR(entry)) {
      ranges.push(ipaddr.parseCIDR(entry));
    } else {
      names.add(readHostName(entry));
    }
  }

  return (hostname, text) => {
    if (!isIP(text)) return false;
    if (isPublicAddress(text) || names.has(hostname.toLowerCase().replace(/\.$/, ""))) return true;
    const address = ipaddr.process(text);
    return ranges.some((range) => range[0].kind() === address.kind() && address.match(range));
  };
}

export function withoutBrackets(host: string): string {
  return host.replace(/^\[(.*)\]$/, "$1");
}

function readHostName(entry: string): string {
  const name = /^[\p{L}\p{N}_.-]+$/u.test(entry) ? domainToASCII(entry).replace(/\.$/, "") : "";
  if (name && !isIP(name)) return name;
  throw new Error(
    `CRIVO_OUTBOUND_ALLOW: "${entry}" is not a host name, an IP address, a CIDR range or "loopback". ` +
      "Leave out the scheme, the port and the path.",
  );
}
