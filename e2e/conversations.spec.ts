import { signInAs } from "./support/accounts.ts";
import { checkScreen } from "./support/check-screen.ts";
import { expect } from "./support/fixtures.ts";
import { test } from "./support/seed.ts";

test("a conversation is judged whole, read turn by turn, and labelled with its steps", async ({
  page,
  crivo,
  scenario,
}) => {
  const press = (name: string) => page.getByRole("button", { name, exact: true }).click();
  const [talk, steps, conversation_id] = ["talk", "steps", "ticket/7 #"].map((name) => `${name}-${scenario.evaluator}`);
  const evaluators = [
    { ...scenario.definition, name: talk, unit: "conversation", prompt: "{{ conversation }}" },
    { ...scenario.definition, name: steps, unit: "step", steps: { name: "find_order" } },
  ];
  await crivo.api("POST", "config?approve=true", { evaluators });
  const tool_calls = [{ name: "find_order", arguments: { id: 17 }, result: "Shipped on <b>Monday</b>" }];
  await scenario.send(1, { conversation_id, tool_calls, conversation_ended: true });
  await scenario.evaluate();
  const [last] = await scenario.send(1, {
    conversation_id,
    input: "Are you sure?",
    tool_calls: [],
    conversation_ended: true,
  });
  await scenario.evaluate();

  await signInAs(page, crivo, "admin");
  await page.goto(`/executions/${last}`);
  await page.getByRole("link", { name: conversation_id }).click();
  await expect(page.getByRole("article")).toContainText(["find_order (call-1)", "Are you sure?"]);
  const whole = page.getByRole("region", { name: "The whole conversation" });
  await expect(whole).toContainText("Superseded: revision 1, of 1 turn");
  for (const what of ["the conversation", "find_order (call-1)"]) {
    await press(`Label ${what}`);
    await page.getByLabel("Value").selectOption("2");
    await press("Save label");
    await expect(page.getByRole("dialog")).toBeHidden();
  }
  await expect(whole).toContainText("solved 2");
  await expect(page.getByRole("article", { name: "Turn 1" })).toContainText(`For ${steps}`);
  await checkScreen(page, "conversation");

  await whole.getByRole("link", { name: talk }).click();
  await expect(page.getByRole("region", { name: "Conversation of 2 turns" })).toContainText("Where is my order?");
  await expect(page.getByRole("region", { name: "Labels" })).toContainText("solved 2");
  await checkScreen(page, "conversation-evaluation");

  await page.goto(`/evaluators/${steps}?edit=1`);
  await expect(page.getByLabel("Unit")).toBeDisabled();
  await page.getByLabel("Kind of step").selectOption("tool");
  await press("Run test");
  await expect(page.getByRole("region", { name: "Test run" })).toContainText("find_order (call-1) in");
  await press("Save");
  await expect(page.getByText("step named find_order").first()).toBeVisible();
});
