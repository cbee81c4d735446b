import { expect, test } from "vitest";
import { readExecution } from "../executions/execution.ts";
import { readTrajectory } from "../executions/read-trajectory.ts";
import { parseJson } from "../values/json.ts";
import { createMasker } from "./create-masker.ts";
import { maskExecution } from "./mask-execution.ts";
import { DEFAULT_MASKING, MASK_KINDS, maskingRulesSchema } from "./settings.ts";

const maskerOf = (rules) => createMasker(maskingRulesSchema.parse(rules));
const everything = maskerOf({ kinds: MASK_KINDS });
// Put together here, so that no scanner takes this file for a leak.
const token = (prefix) => prefix + "a1B2".repeat(8);

test.each([
  [`key ${token("sk-proj-")}.`, "key [masked:secret]."],
  [`(${token("ghp_")})`, "([masked:secret])"],
  [`${token("crivo_")}abcdefghijk`, "[masked:secret]"],
  [`Authorization: Bearer ${token("")}`, "Authorization: Bearer [masked:secret]"],
  [`${token("eyJ")}.${token("eyJ")}.${token("")} ok`, "[masked:secret] ok"],
  ["postgres://app:hunter2@db/main", "postgres://app:[masked:secret]@db/main"],
  ['DB_PASSWORD="hunter22" next', 'DB_PASSWORD="[masked:secret]" next'],
  [`a\n-----BEGIN RSA ${"PRIVATE"} KEY-----\nMIIE\ncut`, "a\n[masked:secret]"],
  ["Write to joão.o'neil+x@mail.example.org.", "Write to [masked:email]."],
  ["'ana@example.com'", "'[masked:email]'"],
  ["4111 1111 1111 1111 12/30", "[masked:card] 12/30"],
  ["in 2024 4111-1111-1111-1111", "in 2024 [masked:card]"],
  ["378282246310005, 3782 822463 10005", "[masked:card], [masked:card]"],
  ["GB82 WEST 1234 5698 7654 32 now", "[masked:iban] now"],
  ["BE68 5390 0754 7034 BIC", "[masked:iban] BIC"],
  ["+55 (11) 91234-5678 or (415) 555-0100", "[masked:phone] or [masked:phone]"],
  ["from 203.0.113.7:80 and 2001:db8::1.", "from [masked:ip_address]:80 and [masked:ip_address]."],
  ["CPF 529.982.247-25, cpf:52998224725.", "CPF [masked:cpf], cpf:[masked:cpf]."],
  ["11.222.333/0001-81 11222333000181", "[masked:cnpj] [masked:cnpj]"],
  ["12.ABC.345/01DE-35, 12ABC34501DE35, 12.abc.345/01de-35", "[masked:cnpj], [masked:cnpj], [masked:cnpj]"],
  ["(11) 91234-5678, (21)3456-7890, 11 9 1234 5678", "[masked:br_phone], [masked:br_phone], [masked:br_phone]"],
  ["11912345678 5511912345678 91234-5678.", "[masked:br_phone] [masked:br_phone] [masked:br_phone]."],
  ["SSN 123-45-6789", "SSN [masked:us_ssn]"],
])("hides what a built-in kind covers: %j", (text, masked) => {
  expect(everything("input", text)).toBe(masked);
  expect(everything("input", masked)).toBe(masked);
});

test.each([
  "4111 1111 1111 1112 fails Luhn's check",
  "529.982.247-26, 111.111.111-11, 11.222.333/0001-82 and 12.ABC.345/01DE-36",
  "CEP 01310-100, 2024-2025, 1767225600 and (20) 91234 5678",
  "GB83 WEST 1234 5698 7654 32",
  "2026-01-31T09:30:00+01:00, 1767225600000 and 0.4111111111111111",
  "version 1.2.3.4.5 of react@19.0.0, std::vector",
  "the task-management-for-everyone password is unknown",
])("leaves what only looks alike: %j", (text) => expect(everything("input", text)).toBe(text));

const byDefault = createMasker(DEFAULT_MASKING);

test.each([
  { headers: { Authorization: "Bearer HIDE" } },
  { headers: [{ name: "X-Api-Key", value: "HIDE" }] },
  { token: token("HIDE") },
  { "http.request.header.cookie": ["sid=HIDE"] },
  { password: { old: "HIDE" } },
  '{"\\u0070assword": "HIDE"}',
  "curl -H 'Authorization: Token HIDEme' -u ana:HIDE https://example.com",
  `https://example.com/?token=${token("HIDE")}&page=2`,
  `export SLACK_TOKEN=${token("HIDE")}`,
  "Cookie: theme=dark; sid=HIDE",
  "password: HIDEme",
  "password=HIDEsupersecret",
  { senha: "HIDE" },
  { Authorization: "HIDE123def456" },
  { headers: [["X-Api-Key", token("HIDE")]] },
  `https://example.com/?key=${token("HIDE")}`,
  "redis://:HIDE@cache",
  "Hi, api_key=my_HIDE_key, as before (or api_key=my_HIDE_key)",
  "model: small\napi_key: my_HIDE_key\n",
  "mongodb://ana:a@HIDE@db/main and jdbc:mysql://db/main?user=ana&password=HIDE",
  "GET /v1?user=ana&client_secret=the_HIDE_secret&page=2",
  'credentials: "ana:HIDE"',
  { credentials: "ana@example.com:HIDE" },
  { auth: "ana:HIDE" },
  '{"auth": "ana:HIDE"}',
  'requests.get(url, auth=("ana", "HIDE"))',
  "curl https://example.com \\\n  --user=ana:HIDE",
  "curl -su ana:HIDE https://example.com",
  `send Basic ${btoa("ana:sesame")} along`,
  "Server=db;Uid=ana;Pwd=HIDE;",
  "AccountName=a;AccountKey=HIDEabc123==;",
  "export X_TOKEN=HIDE-me",
  "PGPASSWORD=HIDE psql",
  "DB_PASS='HIDE'",
  "login --password HIDEme --verbose",
  "login --client-secret=HIDEme now",
  "mysql -u root -pHIDE shop",
  "x-api-key: my_HIDE_key\naccept: */*",
  `use ${token("sk-HIDE")}`,
  `cut short: {"log": "a\\n${token("ghp_HIDE")}`,
])("the default rules hide a secret, once: %j", (value) => {
  const masked = byDefault("input", value);
  expect(JSON.stringify(masked)).toContain("[masked:secret]");
  expect(JSON.stringify(masked)).not.toContain("HIDE");
  expect(byDefault("input", masked)).toEqual(masked);
});

test.each([
  { name: "get_token", max_tokens: 500, token: "hello", next_page_token: token(""), sha: "9f86d081884c7d659a2feaa0" },
  { authorization: "approved", prior_authorization: { id: "PA-20260131-000123" }, cookie: "oatmeal" },
  { reset_password: "done", properties: { password: { type: "string", description: "The user's" } } },
  { required: ["password", "user_name"], code: "login({ password: newPassword })" },
  { api_key: "<your key>", password: "required" },
  "hf_hub_download_with_retries, npm_config_registry_url, sk-learn-compatible-models",
  "The bearer responsibilities are in the Bearer authentication guide. To reset your password: follow the link.",
  'Client(api_key=api_key); password = getpass(); secret = os.environ["X"]; password: string; apiKey: process.env.KEY',
  "Client(api_key=openai_api_key)\nClient(\n  model=name,\n  api_key=my_key\n)\nself.api_key=my_key\napi_key = my_key\nf(g(), api_key=my_key)\n{ api_key: my_key }",
  'fetch(url, { credentials: "same-origin" }); credentials: https://example.com/a; auth: required; Basic training',
  { credentials: "MD, PhD", auth: "oauth2", author: "Re:Zero" },
  "Use the --password option, or --token instead. Usage: login --password PASSWORD --token <token> --password-stdin",
  "export X_TOKEN=$TOKEN MAX_TOKEN=4096 EOS_TOKEN=</s> SORT_KEY=name PWD=/home/ana; mysql -u root -p shop",
  "x-api-key: the header that holds it",
  "Authorization: Bearer YOUR_API_KEY_HERE, password=$DB_PASSWORD",
])("the default rules leave ordinary content: %j", (value) => expect(byDefault("input", value)).toBe(value));

test("reads JSON inside a text, so that no escape hides a match and the text stays JSON", () => {
  const text = String.raw`{"to": "x\nana\u0040example.com", "card": 4111111111111111, "n": 12345678901234567890}`;
  expect(everything("arguments", text)).toBe(
    String.raw`{"to":"x\n[masked:email]","card":"[masked:card]","n":12345678901234567890}`,
  );
  expect(everything("arguments", '{ "to": "nobody" }')).toBe('{ "to": "nobody" }');
});

test("hides keys without losing their values, and any value of a field that is named like a secret", () => {
  const given = parseJson('{"a@example.com": 1, "b@example.com": 2, "__proto__": {"X-Api-Key": "x", "max_tokens": 5}}');
  expect(JSON.stringify(everything("metadata", given))).toBe(
    '{"[masked:email]":1,"[masked:email] 2":2,"__proto__":{"X-Api-Key":"[masked:secret]","max_tokens":5}}',
  );
});

test("hides overlapping matches whole, whatever the order of the rules", () => {
  const patterns = [
    { name: "short", pattern: "ab" },
    { name: "long", pattern: "(?i)B\\d+" },
  ];
  for (const order of [patterns, patterns.toReversed()])
    expect(maskerOf({ patterns: order })("input", "😀 ab123 😀 B4")).toBe("😀 [masked:short] 😀 [masked:long]");
});

test("a field path matches its names in order, at any depth and in any letter case", () => {
  const run = { id: "1", agent: "a", input: { people: [{ SSN: 7, ok: true }] }, output: { ssn: 8 } };
  expect(maskExecution(maskerOf({ fields: ["input.ssn"] }), run)).toEqual({
    ...run,
    input: { people: [{ SSN: "[masked:field]", ok: true }] },
  });
  expect(maskExecution(everything, run)).toBe(run);
  for (const path of ["", "a..b", "a.*", "a[0]", "a. b", "a "])
    expect(maskingRulesSchema.safeParse({ fields: [path] }).success, path).toBe(false);
});

test.each([
  { patterns: [{ name: "all", pattern: "(?s).+" }] },
  { fields: ["messages", "id", "usage", "conversation_id"] },
])("leaves a valid execution with its identity, counts and calls, however greedy the rule: %j", (rules) => {
  const call = { id: "c1", type: "function", function: { name: "find", arguments: '{"q":"Ana"}' } };
  const kept = { id: "1", agent: "a", version: "v1", cost_usd: "0.1", usage: { input_tokens: 3 } };
  const messages = [
    { role: "assistant", tool_calls: [call] },
    { role: "tool", tool_call_id: "c1", content: "Ana" },
  ];
  const [one, other] = ["Ana", "Bo"].map((conversation_id) =>
    maskExecution(maskerOf(rules), { ...kept, conversation_id, messages }),
  );
  expect(readExecution(one)).toMatchObject({ ok: true, value: kept });
  expect(JSON.stringify(one)).not.toContain("Ana");
  expect(readTrajectory(one).calls).toMatchObject([{ result: expect.stringContaining("[masked:") }]);
  expect(one.conversation_id).not.toBe(other.conversation_id);
});

// In quadratic time any of these would take minutes.
test.each([
  "a",
  "a@",
  "1 ",
  "eyJ",
  "://",
  "-----BEGIN ",
  "AB12 ",
  "+1",
  "abcd:",
  "secret ",
  "curl ",
  "password=",
  "cookie:a=",
  "sk-",
  "token=",
  "A_TOKEN=",
  "(),secret=",
  "--token ",
  "--token=",
  "auth:",
  "mysql ",
  "x-key:",
  "basic ",
])("gets through a long run of %j", (piece) =>
  expect(everything("input", piece.repeat(200_000 / piece.length))).toBeTypeOf("string"),
);

test.each([
  ["{'id': 7, 'city': 'São Paulo'}", "{'id': 7, 'city': '#'}"],
  [`{'City': "L'Aquila", 'id': 7}`, `{'City': "#", 'id': 7}`],
  [String.raw`{'city': 'a\'b\\', 'id': 'c'}`, "{'city': '#', 'id': 'c'}"],
  ["Order(city=City(name='Rio', zip=20040, old=None), id=7)", "Order(city=City(name='#', zip='#', old=None), id=7)"],
  ["{'city': [{'name': 'Rio'}, 'Faro'], 'id': 7}", "{'city': [{'name': '#'}, '#'], 'id': 7}"],
  [String.raw`Out(text='{\'city\': \'Rio\', \'id\': 7}')`, String.raw`Out(text='{\'city\': \'#\', \'id\': 7}')`],
  [`It's here: {"city": "Rio", "id": 7}.`, `It's here: {"city": "#", "id": 7}.`],
  ['{"id": 7, "city": "São Pau', '{"id": 7, "city": "#'],
  ["{'name': 'Lamp', 'buyer': {'name': 'Ana'}}", "{'name': 'Lamp', 'buyer': {'name': '#'}}"],
  ["The city: 'Rio' has a capacity=3", "The city: 'Rio' has a capacity=3"],
])("a field is hidden in the printed value %s", (text, shown) => {
  const mask = maskerOf({ fields: ["city", "buyer.name"] });
  const masked = mask("output", text);
  expect(masked).toBe(shown.replaceAll("#", "[masked:field]"));
  expect(mask("output", masked)).toBe(masked);
});

test("a printed value of any form is masked in linear time", () => {
  const mask = maskerOf({ fields: ["city"] });
  for (const piece of ["a.", "\\", "'", "city=", "["]) {
    expect(mask("output", `city=[7, ${piece.repeat(100_000)}`)).toMatch(/^city=\['\[masked:field\]', /);
  }
});
