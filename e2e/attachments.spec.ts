import { readFile } from "node:fs/promises";
import { fileOf, picture } from "../packages/core/src/testing/pictures.ts";
import { signInAs } from "./support/accounts.ts";
import { checkScreen } from "./support/check-screen.ts";
import { expect } from "./support/fixtures.ts";
import { test } from "./support/seed.ts";

test("a run's image is shown to people and given to the judge, and its other files are downloads", async ({
  page,
  crivo,
  scenario,
}) => {
  const { evaluator } = scenario;
  const photo = picture(120, 160);
  const drawing = fileOf(Buffer.from('<svg xmlns="http://www.w3.org/2000/svg"><circle r="4"/></svg>'), "image/svg+xml");
  const seesPhoto = () =>
    expect(page.getByRole("img", { name: "Attached to the run" }).first()).toHaveJSProperty("naturalWidth", 160);
  await signInAs(page, crivo, "editor");

  await page.goto(`/evaluators/${evaluator}`);
  await page.getByRole("button", { name: "Edit", exact: true }).click();
  await page.getByLabel("Give the model images").check();
  await checkScreen(page, "attachments-editor");
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await expect
    .poll(async () => JSON.stringify(await crivo.api("GET", `evaluators/${evaluator}`)))
    .toContain('["images"]');
  await crivo.api("POST", "config?approve=true", { evaluators: [{ ...scenario.definition, attachments: ["images"] }] });

  const content = [
    { type: "text", text: "Is it damaged?" },
    { type: "image_url", image_url: { url: photo.url } },
  ];
  const [id] = await scenario.send(1, {
    messages: [{ role: "user", content }],
    artifacts: { drawing: drawing.url, lost: picture(1).reference },
  });
  await page.goto(`/executions/${id}`);
  await seesPhoto();
  await checkScreen(page, "attachments-conversation");
  await page.getByRole("tab", { name: "Attachments" }).click();
  await expect(page.getByText("image/png, 852 B: not stored")).toBeVisible();
  await checkScreen(page, "attachments-all");
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download image/svg+xml" }).click();
  expect(await readFile(await (await download).path())).toEqual(drawing.content);

  const { answer } = scenario;
  let sent = "";
  scenario.answer = (request) => {
    sent = JSON.stringify(request.body);
    return answer(request);
  };
  await scenario.evaluate();
  expect(sent).toContain(photo.url);

  await crivo.api("POST", "review-queues", { name: evaluator, evaluator, random_share: 1 });
  await crivo.api("POST", `review-queues/${evaluator}/fill`, {});
  await page.goto("/review");
  await page.getByRole("link", { name: `Review ${evaluator}`, exact: true }).click();
  await seesPhoto();
  await checkScreen(page, "attachments-review");
});
