import { PROVIDER_TYPES } from "@crivo/core/providers/provider";
import { type ReactElement, type ReactNode, useState } from "react";
import type { RouteInput } from "@/api/route-types";
import { apiAll } from "@/client/api";
import { invalidInput } from "@/client/api-error";
import type { Provider } from "@/client/resources";
import { Dialog, DialogForm } from "@/ui/dialog";
import { Checkbox } from "@/ui/form/controls";
import { SelectField, TextField } from "@/ui/form/fields";
import type { FormValues } from "@/ui/form/form";
import { saveEdit } from "@/ui/save-edit";
import { toastApplied } from "@/ui/toast-applied";
import { PriceFields, readPrices, toPriceRows } from "./price-fields.tsx";

const TYPES = Object.entries(PROVIDER_TYPES).map(([value, { label }]) => ({ value, label }));
const OUTPUT_MODES = [
  { value: "json_schema", label: "Send a schema" },
  { value: "none", label: "Send none" },
];
const CAP_FIELDS = [{ value: "", label: "By host" }, "max_completion_tokens", "max_tokens"];
const NUMBERS = ["concurrency", "requests_per_minute", "max_attempts", "timeout_seconds"];
const TEXTS = ["name", "type", "base_url", "api_key", "daily_budget_usd", "structured_output", "max_tokens_field"];

/** An empty field is left out. Text that is not a number is sent as typed, so that the server reports it. */
function readSettings(values: FormValues): Record<string, unknown> {
  const entries = [...TEXTS, ...NUMBERS].flatMap((name) => {
    const text = values[name]?.trim();
    return text ? [[name, NUMBERS.includes(name) && !Number.isNaN(Number(text)) ? Number(text) : text]] : [];
  });
  return { ...Object.fromEntries(entries), ...(values.forget_key && { api_key: "" }) };
}

export function ProviderEditor({ provider, trigger }: { provider?: Provider; trigger: ReactElement }): ReactNode {
  return (
    <Dialog wide title={provider ? `Edit ${provider.name}` : "New provider"} trigger={trigger}>
      <ProviderForm provider={provider} />
    </Dialog>
  );
}

function ProviderForm({ provider }: { provider?: Provider }): ReactNode {
  const [type, setType] = useState(provider?.type ?? "openai");
  const [prices, setPrices] = useState(() => toPriceRows(provider?.prices ?? {}));

  async function save(values: FormValues, base?: Provider): Promise<void> {
    const entry = { ...readSettings(values), prices: readPrices(prices) } as Record<string, unknown>;
    if (!provider && (await apiAll("GET /providers", {})).some(({ name }) => name === entry.name)) {
      throw invalidInput([{ field: "name", message: "is taken by another provider" }]);
    }
    const result = await saveEdit("POST /config", { providers: [entry] } as RouteInput<"POST /config">, {
      providers: [base],
    });
    toastApplied(result, `Saved ${entry.name}.`);
  }

  return (
    <DialogForm submitLabel="Save provider" issuePrefix="providers[0]." base={provider} onSubmit={save}>
      <div className="grid gap-4 sm:grid-cols-2">
        <TextField name="name" label="Name" defaultValue={provider?.name} readOnly={Boolean(provider)} required />
        <SelectField
          name="type"
          label="API"
          options={TYPES}
          value={type}
          onChange={({ target }) => setType(target.value as Provider["type"])}
        />
        <TextField
          name="base_url"
          label="Base URL"
          defaultValue={provider?.base_url}
          placeholder={PROVIDER_TYPES[type].baseUrl}
          hint="Leave it empty for the vendor's own."
        />
        <div className="space-y-2">
          <TextField
            name="api_key"
            label="API key"
            type="password"
            autoComplete="new-password"
            hint={
              provider?.has_api_key
                ? "Leave it empty to keep the stored key. A new URL needs it again."
                : "A local server may need none."
            }
          />
          {provider?.has_api_key && <Checkbox name="forget_key" label="Forget the stored key" />}
        </div>
      </div>
      <fieldset className="grid grid-cols-2 gap-4 border-t pt-3 sm:grid-cols-3">
        <legend className="pr-2 font-semibold">Limits</legend>
        <TextField name="concurrency" label="Calls at a time" defaultValue={provider?.concurrency ?? 8} />
        <TextField
          name="requests_per_minute"
          label="Calls a minute"
          placeholder="No limit"
          defaultValue={provider?.requests_per_minute}
        />
        <TextField
          name="daily_budget_usd"
          label="Daily budget (USD)"
          placeholder="No limit"
          defaultValue={provider?.daily_budget_usd}
        />
        <TextField name="max_attempts" label="Attempts" defaultValue={provider?.max_attempts ?? 5} />
        <TextField name="timeout_seconds" label="Time-out (seconds)" defaultValue={provider?.timeout_seconds ?? 120} />
      </fieldset>
      <PriceFields rows={prices} onChange={setPrices} />
      <fieldset className="grid grid-cols-2 gap-4 border-t pt-3">
        <legend className="pr-2 font-semibold">For servers that differ</legend>
        <SelectField
          name="structured_output"
          label="Structured output"
          options={OUTPUT_MODES}
          defaultValue={provider?.structured_output}
        />
        {type === "openai" && (
          <SelectField
            name="max_tokens_field"
            label="Field for the output cap"
            options={CAP_FIELDS}
            defaultValue={provider?.max_tokens_field}
          />
        )}
      </fieldset>
    </DialogForm>
  );
}
