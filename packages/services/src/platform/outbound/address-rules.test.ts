import { expect, test } from "vitest";
import { createAddressRule, isPublicAddress } from "./address-rules.ts";

test.each([
  ...["0.0.0.0", "0.1.2.3", "10.0.0.1", "100.64.0.1", "127.0.0.1", "127.255.0.1", "169.254.1.1", "168.63.129.16"],
  ...["172.16.0.1", "172.31.255.255", "192.0.0.8", "192.168.1.1", "198.18.0.1", "224.0.0.1", "255.255.255.255"],
  ...["::", "::1", "fe80::1", "fe80::1%eth0", "fc00::1", "fd12::1", "fec0::1", "ff02::1", "2001:db8::1"],
  // IPv4 inside IPv6: mapped, compatible, translated, NAT64, 6to4 and Teredo.
  ...["::ffff:10.0.0.1", "::ffff:7f00:1", "::7f00:1", "::ffff:0:a00:1", "64:ff9b::a00:1", "64:ff9b:1::a00:1"],
  ...["2002:a00:1::1", "2001:0:a00:1::1"],
  ...["", "example.com", "0x7f.1"],
])("%j is not public", (address) => {
  expect(isPublicAddress(address)).toBe(false);
});

test.each(["8.8.8.8", "172.32.0.1", "100.128.0.1", "2606:4700::1", "::ffff:8.8.8.8", "64:ff9b::808:808"])(
  "%s is public",
  (address) => {
    expect(isPublicAddress(address)).toBe(true);
  },
);

test.each([
  ["loopback", "localhost", "127.0.0.2", true],
  ["loopback", "localhost", "::1", true],
  ["loopback", "localhost", "::ffff:127.0.0.1", true],
  ["loopback", "loopback", "10.0.0.1", false],
  ["loopback", "any", "0.0.0.0", false],
  ["10.0.0.5", "models.internal", "10.0.0.5", true],
  ["10.0.0.5", "models.internal", "10.0.0.6", false],
  ["10.1.0.0/16", "any", "10.1.200.3", true],
  ["10.1.0.0/16", "any", "10.2.0.1", false],
  ["10.1.0.0/16", "any", "fd00::1", false],
  ["fd00::/8", "any", "fd12::1", true],
  ["[fd00::1]", "any", "fd00::1", true],
  [" Models.Internal ", "models.internal.", "10.0.0.5", true],
  ["models.internal", "other.models.internal", "10.0.0.5", false],
  ["", "example.com", "8.8.8.8", true],
])("allowing %j, %s at %s passes: %s", (entry, hostname, address, passes) => {
  expect(createAddressRule([entry])(hostname, address)).toBe(passes);
});

test.each(["http://models.internal", "models.internal:8080", "10.0.0.0/33", "10.1", "*"])(
  "the entry %s is refused by name",
  (entry) => {
    expect(() => createAddressRule([entry])).toThrow(`CRIVO_OUTBOUND_ALLOW: "${entry}"`);
  },
);
