// Plays the browser build in headless Chromium, found on PATH or in $CHROMIUM.
//
// Usage: node check.mjs WEB_FOLDER NATIVE_BINARY

import assert from "node:assert/strict";
import { execFileSync, execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

const [folder, native] = process.argv.slice(2);
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim(),
});
after(() => browser.close());

/** Starts the game in a new tab, which fails the test if it logs an error. */
async function open(t) {
  const page = await browser.newPage({ viewport: { width: 480, height: 320 } });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });

  const game = {
    page,
    tuning: readFileSync(join(folder, "tuning.toml"), "utf8"),
    /** Waits until the game has drawn this many more frames. */
    frames: (count) =>
      page.evaluate(async (count) => {
        while (count--) await new Promise(requestAnimationFrame);
      }, count),
    /** What the game prints, matching `pattern`, in answer to `act`. */
    async answer(pattern, act) {
      const printed = page.waitForEvent("console", (message) => pattern.test(message.text()));
      await act();
      return (await printed).text();
    },
    async press(key, frames = 2) {
      await page.keyboard.down(key);
      await game.frames(frames);
      await page.keyboard.up(key);
      await game.frames(1);
    },
    /** The score and checksum that F5 or F9 reports. */
    state: async (key) =>
      (await game.answer(/^(saved|loaded): /, () => game.press(key))).split(": ")[1],
  };

  // Every request is answered from the folder, so nothing reaches a network.
  await page.route("**/*", (route) => {
    const file = new URL(route.request().url()).pathname;
    return route.fulfill(
      file === "/tuning.toml" ? { body: game.tuning } : { path: join(folder, file) },
    );
  });
  const started = page.waitForResponse(/tuning\.toml/);
  await page.goto("http://localhost/index.html");
  await started;
  await game.frames(2);
  return game;
}

// The tuning file finds pools by name before the game has used them, which needs the derive's
// entries to survive the wasm linker, and to survive the constructors running again on each call.
test("finds its pools by name, and plays the same game as the native build", async (t) => {
  const game = await open(t);
  const expected = execFileSync(native, ["--headless", "--frames", "3000", "--seed", "7"]);
  const outcome = await game.answer(/^score/, () =>
    game.page.evaluate("wasm_exports.play_headless(3000, 7)"),
  );
  assert.equal(outcome, expected.toString().trim());
  assert.match(outcome, /^0 allocations/m);
});

test("suggests the nearest name for a misspelt pool, plays on, and takes the fix", async (t) => {
  const game = await open(t);
  const error = await game.answer(/tuning\.toml/, () => (game.tuning = "[Debirs]\nsize = 9"));
  assert.match(error, /did you mean `Debris`/);
  assert.notEqual(await game.state("F5"), await game.state("F5"));
  await game.answer(/tuning reloaded/, () => (game.tuning = "[debris]\nsize = 9"));
});

test("draws the ship's flight, and nothing new while paused", async (t) => {
  const game = await open(t);
  const pictureChanges = async () => {
    const before = await game.page.screenshot();
    await game.press("ArrowUp", 6);
    return !before.equals(await game.page.screenshot());
  };
  assert.equal(await pictureChanges(), true);
  await game.press("p");
  assert.equal(await pictureChanges(), false);
});

test("quick-saves, loads and rewinds", async (t) => {
  const game = await open(t);
  await game.press("Space", 15);
  await game.press("p");
  const saved = await game.state("F5");
  await game.press("p");
  await game.press("ArrowUp", 10);
  await game.press("p");
  assert.equal(await game.state("F9"), saved);

  await game.press("Backspace", 4);
  assert.notEqual(await game.state("F5"), saved);
});
