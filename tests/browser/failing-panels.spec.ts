import { expect, STORY, test } from "./sharing/helpers";

test("a panel or dialog that cannot be downloaded says so, and can be tried again", async ({
  player,
  page,
  consoleErrors,
}) => {
  await player.openLink(STORY);
  await page.route("**/assets/**", (route) => route.abort());
  await player.showTab("History");
  await expect(page.getByRole("alert")).toContainText("This panel could not be shown");
  await player.expectAccessible();
  await player.button("Share").click();
  const dialog = page.getByRole("dialog", { name: "This dialog could not be shown" });
  await expect(dialog).toBeVisible();

  await page.unrouteAll();
  await dialog.getByRole("button", { name: "Try again" }).click();
  await expect(page.getByRole("textbox", { name: "Link" })).toBeVisible();
  await page.keyboard.press("Escape");
  await player.button("Try again").click();
  await expect(player.steps).toHaveCount(3);
  // Its style sheet came too.
  await expect(player.steps.first()).toHaveCSS("display", "flex");
  expect(consoleErrors.splice(0).filter((error) => !error.includes("Failed to load resource"))).toEqual([]);
});

test("a panel that throws leaves the rest of the page working", async ({ player, page, consoleErrors }) => {
  await player.openLink(STORY);
  await player.showTab("Warehouse");
  await page.evaluate(() => {
    const { observe } = ResizeObserver.prototype;
    ResizeObserver.prototype.observe = () => {
      ResizeObserver.prototype.observe = observe;
      throw new Error("A made-up fault");
    };
  });
  await player.showTab("Files");
  await expect(page.getByRole("alert")).toContainText("A made-up fault");
  await player.run("run");
  await player.button("Try again").click();
  await expect(player.row("a.sql")).toBeVisible();
  expect(consoleErrors.splice(0).filter((error) => !error.includes("A made-up fault"))).toEqual([]);
});
