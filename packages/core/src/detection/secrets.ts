// Secrets are masked by default, so these must leave prose, code and ids alone. Like all detectors, they take linear time.
import { isJsonObject } from "../values/json.ts";
import { type Detector, matching } from "./matching.ts";

const SECRET_NAME =
  "(?:api[_-]?(?:keys?|token)|secret(?:[_-]?(?:access[_-]?)?key)?|passw(?:or)?d|passphrase|(?<![a-z])senha|(?:access|auth|bearer|refresh|session)[_-]?token|(?:private|subscription|account|shared[_-]?access)[_-]?key)";
const PREFIXES =
  "sk-(?:proj|ant|live|test|svcacct|admin|or)-|[sr]k_(?:live|test)_|whsec_|gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|AIza|ya29\\.|crivo_(?=[\\w-]{43})";
/** Names begin with these too, such as `hf_hub_download_url`. */
const SHORT_PREFIXES = "sk-|hf_|npm_|gsk_|xai-|pplx-";

/** What any text that holds a secret has, JSON too. Most have none of it, and this one look is all that they cost. */
export const SECRET_SIGN = new RegExp(
  String.raw`key|secret|passw|passphrase|senha|token|bearer|authorization|auth\\*["']? ?[:=]|basic |credential|creds|pwd|_pass|cookie|eyJ|AKIA|ASIA|curl |mysql|sshpass|:\\*/\\*/[^\s/@]{0,401}@|\\u00[2-7]|${PREFIXES}|${SHORT_PREFIXES}`,
  "i",
);

const isWords = (text: string): boolean =>
  text.split(/[-_./]/).every((part) => /^(?:[A-Z]?[a-z]{0,16}|[A-Z]{1,16}|[a-z]{0,6}\d{1,4}[a-z]?)$/.test(part));

/** Long and made of no words, as an issued token is. One that begins with `0x` is a coin's address. */
const isOpaque = (text: string): boolean => /^(?!0x)[\w.~+/|:-]{16,}=*$/.test(text) && !isWords(text);

/** What documentation and templates write where a secret would stand. */
const STAND_IN = /^(?:\$[{(]|\$[A-Z_]+$|\{\{|\{\w+\}$|<.*>$|<your|your[-_ ]|[*•x.]{3,}$|\[?redacted)/i;
const TYPE_OR_STATE =
  /^(?:string|number|integer|boolean|object|array|undefined|required|optional|missing|invalid|incorrect|expired|changed|updated|unknown|SecretStr)\W?$/i;
const isValue = (text: string): boolean => !STAND_IN.test(text) && !TYPE_OR_STATE.test(text);

/** A call, a look-up, or a variable that is named after what it holds. */
const CODE =
  /^(?:[a-z_][a-z_.]*(?:\([a-z_.]*\)*|\[[a-z_]*\]?)$|(?:self|this|os|process|config|settings|env|args|req|request|user)\.[a-z_.]+\)*$|(?:[a-z_.]*[_.])?(?:key|secret|password|token)[)}]*$)/i;
const CAMEL_CASE_NAME = /^[a-z][A-Za-z]*(?:Key|Secret|Password|Token)[)}]*$/;
const isLiteral = (text: string): boolean => isValue(text) && !CODE.test(text) && !CAMEL_CASE_NAME.test(text);
/** Outside source code, a value such as `my_secret_key` is the secret itself and not a variable. */
const isBareValue = (text: string): boolean => isValue(text) && !/^[$%]|[([]|^[a-z_]+\.[a-z_.]+$/i.test(text);

/** As in `user:pass`. A path, an address or an ARN only says where credentials are. */
const isLogin = (text: string): boolean =>
  /^(?!arn:|env:|file:|vault:)[\w.@+-]{1,100}:(?![/\\:])\S{3,}$/.test(text) &&
  isValue(text.slice(text.indexOf(":") + 1));
const isEncodedLogin = (text: string): boolean => text.length % 4 === 0 && /^[\w.@+-]+:[\x20-\x7e]*$/.test(atob(text));
const LOGIN_NAME = "(?:credentials?|(?<![a-z])(?:creds|auth)|userpwd)";

const IN_A_CALL = String.raw`\w\((?:(?:[^()]|\([^()]{0,60}\)){0,300},)?\s{0,40}`;
const WHOLE_SECRET_NAME = new RegExp(`^${SECRET_NAME}$`, "i");
const ASSIGNED = String.raw`${SECRET_NAME}\\?["']? {0,3}[:=] {0,3}`;
/** As in "To reset your password: follow the link". */
const SENTENCE = "(?<=: {1,3})[a-z]{1,20},? [a-z]";

const FORMS = [
  matching(new RegExp(String.raw`(?:(?<![\w-])|(?<=\\[nrt]))(?:${PREFIXES})[\w-]{16,}`)),
  matching(new RegExp(String.raw`(?:(?<![\w-])|(?<=\\[nrt]))(?:${SHORT_PREFIXES})[\w-]{16,}`), (key) => !isWords(key)),
  matching(/\b(?:AKIA|ASIA)[A-Z\d]{16}\b/),
  matching(/(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/),
  // A key that was cut short has no last line.
  matching(/-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----[\s\S]*?(?:-----END [A-Z ]{1,40}-----|$)/),
  matching(
    /\bbearer {1,3}([\w.~+/|-]{7,}[\w~+/-]=*)/i,
    (token) => isValue(token) && (isOpaque(token) || /\d/.test(token) || /[-_].*[-_]/.test(token)),
  ),
  matching(/\bauthorization\\?["']? ?[:=] ?\\?["']?(?:basic|bearer|token|api-?key|bot) ([\w.~+/|:-]{6,}=*)/i, isValue),
  matching(/\b(?:authorization|token)\\?["']? {0,3}[:=] {0,3}\\?["']?([\w.~+/|-]{16,}=*)/i, isOpaque),
  matching(/[?&]key=([\w.~+/-]{16,}=*)/, isOpaque),
  matching(/[A-Z]_(?:TOKEN|KEY)=["']?([\w.~+/|:-]{16,}=*)/, isOpaque),
  // A variable of the environment. Inside a call it would be an argument.
  matching(
    /(?<![\w(]|[(,] )[A-Z\d_]{0,60}(?<!PAGE|NEXT|[BE]OS|PAD|UNK|SEP|CLS|MASK|MAX)(?:_TOKEN|_PASS|_PWD|PASSWORD|SECRET|SECRET_KEY|API_KEY)=["']?([^\s"'\\;&,)]{4,})(?![^\s"'\\;&]|,)/,
    (value) => isBareValue(value) && !/^(?:true|false|none|null)$/i.test(value),
  ),
  matching(
    /(?<=\bx-(?:\w{1,20}-){0,2}(?:key|token|secret)): ?([^\s"'\\,;]{6,})(?![^\s"'\\,;]| [a-z]+ [a-z])/i,
    isBareValue,
  ),
  matching(/\bbasic ([a-z\d+/]{6,}={0,2})(?![\w+/=])/i, isEncodedLogin),
  matching(new RegExp(String.raw`${LOGIN_NAME}\\?["']? {0,3}[:=] {0,3}\\?["']?([^\s"'\\,;]{5,300})`, "i"), isLogin),
  matching(/\b(?:auth ?= ?|BasicAuth)\(["'][^"'\n]{1,100}["'], ?["']([^"'\n]{1,200})["']\)/, isValue),
  matching(/(?:[;?&]|; |\buser=\w{1,60} )(?:pwd|password)=([^\s"'\\;&]{1,200})/i, isBareValue),
  matching(/\bcookie: ?([\w.-]{1,100}=[^\s"'\\;]*(?:; ?[\w.-]{1,100}=[^\s"'\\;]*)*)/i),
  matching(/:\/\/[^\s:/@"]{0,200}:([^\s/@"]{1,200}(?:@[^\s/@"?#,;']{1,100}){0,2})@/, isValue),
  matching(
    /\bcurl (?:[^\n]|(?<=\\)\n){0,300}?(?<=\s)(?:-[a-zA-Z]{0,4}u ?|--(?:proxy-)?user[ =])["']?[^\s:]{1,100}:([^\s"']{1,200})/,
    isValue,
  ),
  matching(/\b(?:mysql(?:dump|admin)? [^\n]{0,200}?(?<= )-p|sshpass -p ?)["']?([^\s"']{1,200})/, isBareValue),
  matching(
    /--(?:[a-z]{1,20}-){0,2}(?:api-key|password|token|secret)[ =]["']?([^\s"']{6,})/,
    (value) => isBareValue(value) && /\d/.test(value),
  ),
  // A plain word is taken only where the command ends or goes on with an option, and a sentence would not.
  matching(
    /(?<!\b(?:the|a|an|use|pass|with) )--(?:[a-z]{1,20}-){0,2}(?:api-key|password|token|secret)(?:=["']?| ["']| (?=[^\s"']{4,200}(?:$|["'\n]| [-\\|&>]| \w{1,60}[.:/@]\w)|[a-z]{1,30}[-_@!#]))([^\s"'-][^\s"']{3,})/,
    (value) => isBareValue(value) && !/^[A-Z_]+\]?$|^[a-z]+[.,:?]$|^(?:option|flag|argument)s?$/.test(value),
  ),
  // YAML or a header, where an object's member would be followed by a comma or a brace.
  matching(
    new RegExp(String.raw`${SECRET_NAME}: ([a-z]{1,20}_[a-z_]{3,60})(?![^\s"']|\s{0,40}[}=|?])`, "i"),
    (value) => isValue(value) && !WHOLE_SECRET_NAME.test(value) && !/^[A-Z_]+$/.test(value),
  ),
  // Without spaces, and outside a call. `api_key=api_key` hands a variable on.
  matching(
    new RegExp(
      String.raw`(?=${SECRET_NAME}=)(?<!(?:${IN_A_CALL}|\.)\w{0,40})${SECRET_NAME}=([\w-]{6,200})(?![^\s"'\\&;.,)]|\.\w|,\n)`,
      "i",
    ),
    (value) => isValue(value) && !WHOLE_SECRET_NAME.test(value),
  ),
  matching(new RegExp(String.raw`${ASSIGNED}\\?["']([^\s"'\\),;][^\s"'\\]{5,})`, "i"), isValue),
  matching(new RegExp(String.raw`${ASSIGNED}(?!${SENTENCE})([^\s"'\\&,;]{6,})`, "i"), isLiteral),
];

export const findSecrets: Detector = (text) => (SECRET_SIGN.test(text) ? FORMS.flatMap((find) => find(text)) : []);

const SECRET_FIELD = new RegExp(`${SECRET_NAME}$`, "i");
/** A tool or a flag, such as `reset_password`. */
const ABOUT_A_SECRET = /^(?:get|has|is|needs|requires?|reset|forgot|change|rotate|revoke|list)[_A-Z-]/;
/** Not `next_page_token`, which an agent passes from call to call. */
const TOKEN_FIELD = /(?:^|\.|(?:id|bot|app|user|oauth|private|security|github|gitlab|slack)[_-]?)token$/i;
const LOGIN_FIELD = new RegExp(`${LOGIN_NAME}$`, "i");
const SCHEMA_TYPE = /^(?:string|number|integer|boolean|object|array)$/i;

/** Whether a field's name says that its whole value is a secret. A name with an everyday sense needs a value to match. */
export function isSecretField(name: string, value: unknown): boolean {
  if (!SECRET_SIGN.test(name) && !/auth$/i.test(name)) return false;
  const has = (test: (text: string) => boolean): boolean =>
    [value].flat().some((one) => typeof one === "string" && test(one));
  if (SECRET_FIELD.test(name)) {
    if (ABOUT_A_SECRET.test(name)) return has(isOpaque);
    if (isJsonObject(value)) return !SCHEMA_TYPE.test(String(value.type)) || "value" in value;
    return typeof value !== "string" || isValue(value);
  }
  if (/(?:^|[.-]|proxy_?|http_)authorization$/i.test(name))
    return has(
      (text) =>
        isOpaque(text) ||
        /^(?=.*\d)(?=.*[a-z])\w{10,}$/.test(text) ||
        /^(?:basic|bearer|token|digest|api-?key|bot|key|oauth|aws4\S*) \S/i.test(text),
    );
  if (LOGIN_FIELD.test(name)) return has(isLogin);
  if (/cookies?$/i.test(name)) return has((text) => isOpaque(text) || /^[\w.-]+=/.test(text));
  return TOKEN_FIELD.test(name) && has(isOpaque);
}

/** Stricter than a field, since two texts in a list may as well be two names. */
export function isSecretHeader(name: string, value: unknown): boolean {
  return /^[\w-]{1,60}$/.test(name) && typeof value === "string" && !isWords(value) && isSecretField(name, value);
}
