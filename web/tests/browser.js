// Debian's Chromium, or any other that CHROMIUM names, drawing with SwiftShader.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";
import { build } from "./support.js";

const QUIET = [
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];
const WEBGPU = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
];

function findChromium() {
  const places = process.env.PATH.split(delimiter).flatMap((folder) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)),
  );
  return process.env.CHROMIUM ?? places.find(existsSync) ?? assert.fail("no Chromium on PATH: set CHROMIUM");
}

export const launch = () => chromium.launch({ executablePath: findChromium(), args: [...QUIET, ...WEBGPU] });

/** Gathers every console message, error and dialog, and each request that is not allowed. */
export function watch(page, allows) {
  const problems = [];
  page.on("console", (message) => problems.push(`console: ${message.text()}`));
  page.on("pageerror", (error) => problems.push(`error: ${error.stack}`));
  page.on("dialog", (dialog) => problems.push(`dialog: ${dialog.message()}`));
  page.on("request", (request) => !allows(request.url()) && problems.push(`request: ${request.url()}`));
  return problems;
}

/**
 * Opens a page from disk. It asks for reduced motion, so that the page starts paused and the camera never glides.
 */
export async function open(browser, file, { before, ...options } = {}) {
  const settings = { viewport: { width: 980, height: 560 }, reducedMotion: "reduce", offline: true, ...options };
  const page = await browser.newPage(settings);
  const url = pathToFileURL(file).href;
  const problems = watch(page, (requested) => requested === url);
  if (before) await page.addInitScript(before);
  await page.goto(url);
  await page.waitForFunction(() => document.querySelector("#clock").textContent || document.querySelector(".failed"));
  return { page, problems };
}

export const pictureFromUrl = (url) => PNG.sync.read(Buffer.from(url.split(",")[1], "base64"));

/** The canvas's own pixels, once the page has drawn all that it has been told. */
export async function picture(page) {
  const url = await page.evaluate(async () => {
    const frame = () => new Promise(requestAnimationFrame);
    const isBusy = () => document.querySelector("#stage.drawing");
    do await frame().then(frame);
    while (isBusy());
    return document.querySelector("canvas").toDataURL();
  });
  return pictureFromUrl(url);
}

/** Kept in the build folder, to be looked at. */
export function keepPicture(name, bytes) {
  const folder = join(build, "web", "screenshots");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `${name}.png`), bytes);
}

export async function screenshot(page, name) {
  await picture(page);
  keepPicture(name, await page.screenshot());
}

/** The share of the pixels for which `test` of red, green and blue holds. */
export function share({ data }, test) {
  let count = 0;
  for (let i = 0; i < data.length; i += 4) count += test(data[i], data[i + 1], data[i + 2], i) ? 1 : 0;
  return count / (data.length / 4);
}

/** The share of the pixels that differ plainly. */
export function difference(a, b, by = 24) {
  assert.deepEqual([a.width, a.height], [b.width, b.height]);
  return share(a, (...pixel) => [0, 1, 2].some((c) => Math.abs(pixel[c] - b.data[pixel[3] + c]) > by));
}
