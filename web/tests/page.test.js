// The page that `sinew convert` writes, opened from disk with no network.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { difference, launch, open, picture, screenshot, share } from "./browser.js";
import { HOSTILE_NAME, skinSheet, tentacle } from "./models.js";
import { convert, write } from "./support.js";

const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
const isRed = (r, g, b) => r > g + 90 && r > b + 90;
const isGreen = (r, g, b) => g > r + 60 && g > b + 60;
const isBoneOrange = (r, g, b) => r > 230 && g > 120 && g < 190 && b < 70;

const browser = await launch();
after(() => browser.close());
const gltfPage = convert(tentacle("<img src=x> & co.gltf"), "gltf.html");
const robloxPage = convert(convert("r15", "walk.rbxm", "--clip", "walk"), "roblox.html");

function onPage(name, file, options, run) {
  test(name, async (t) => {
    const { page, problems } = await open(browser, file, options);
    t.after(() => page.close());
    await run(page, t);
    assert.deepEqual(problems, []);
  });
}

const text = (page, id) => page.locator(`#${id}`).innerText();
const time = async (page) => (await picture(page), parseFloat(await text(page, "clock")));

/** Returns the picture after the action, which must have changed it. */
async function changes(page, action, least = 0.005) {
  const before = await picture(page);
  await action();
  const now = await picture(page);
  assert.ok(difference(before, now) > least, `${action} changed ${difference(before, now)} of the picture`);
  return now;
}

async function scrub(page, fraction) {
  const { x, y, width, height } = await page.locator("#time").boundingBox();
  await page.mouse.click(x + 7 + (width - 14) * fraction, y + height - 8);
}

onPage("a glTF character", gltfPage, {}, async (page, t) => {
  const upright = await picture(page);

  await t.test("is drawn in its texture", async () => {
    assert.ok(share(upright, isRed) > 0.01 && share(upright, isGreen) > 0.01);
    assert.deepEqual([...upright.data.subarray(0, 4)], [226, 230, 237, 255]);
    assert.equal(await page.locator("#notice").isVisible(), false);
  });

  await t.test("is scrubbed, and goes to a marker", async () => {
    await changes(page, () => scrub(page, 0.5));
    assert.ok(Math.abs((await time(page)) - 1) < 0.03);
    await page.getByTitle("Step: Left").click();
    assert.deepEqual([await time(page), await text(page, "marker-name")], [0.5, "Step: Left"]);
    await screenshot(page, "gltf");
    await page.keyboard.press("Home");
  });

  await t.test("takes a layer by its weight and priority", async () => {
    const whole = await changes(page, () => page.selectOption("#layer-clip", { label: "Lean" }));
    await changes(page, () => page.fill("#layer-weight", "0.5"));
    const unlayered = await changes(page, () => page.fill("#layer-weight", "0"));
    await page.fill("#layer-weight", "1");
    await page.selectOption("#layer-priority", { label: "Core" });
    assert.equal(difference(await picture(page), unlayered), 0);
    await page.selectOption("#layer-priority", { label: "Action" });
    assert.equal(difference(await picture(page), whole), 0);
    await page.selectOption("#layer-joint", { label: "From <b>skin</b>" });
    assert.equal(difference(await picture(page), unlayered), 0);
    await page.selectOption("#layer-clip", { label: "None" });
  });

  await t.test("is orbited, zoomed and framed again", async () => {
    await page.mouse.move(450, 250);
    await changes(page, () => page.mouse.wheel(0, 300));
    await page.mouse.down();
    await changes(page, () => page.mouse.move(500, 320));
    await page.mouse.up();
    await page.getByLabel("Frame the motion").click();
    assert.equal(difference(await picture(page), upright), 0);
  });

  await t.test("shows its skeleton, and hides a part", async () => {
    await page.getByLabel("Skeleton").check();
    await page.locator("summary").click();
    await page.getByLabel("<b>skin</b>", { exact: true }).uncheck();
    const bones = await picture(page);
    assert.deepEqual([share(upright, isBoneOrange), share(bones, isGreen)], [0, 0]);
    assert.ok(share(bones, isBoneOrange) > 0.0005);
    await page.getByLabel("<b>skin</b>", { exact: true }).check();
  });

  await t.test("keeps every name as text, and morphs", async () => {
    await page.getByRole("radio", { name: HOSTILE_NAME }).check();
    const thin = share(await picture(page), isRed);
    await page.keyboard.press("Tab");
    await scrub(page, 1);
    assert.ok(share(await picture(page), isRed) > 1.5 * thin);
    assert.deepEqual([await text(page, "clip-name"), await page.title()], [HOSTILE_NAME, "<img src=x> & co.gltf"]);
    assert.equal(await page.locator("img, b, i").count(), 0);
    assert.ok(!readFileSync(gltfPage, "utf8").includes("<img"));
  });
});

onPage("the keyboard alone", gltfPage, {}, async (page) => {
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press("ArrowRight", "ArrowRight", "ArrowRight");
  assert.equal(await time(page), 0.1);
  await press("m", "m");
  assert.deepEqual([await time(page), await text(page, "marker-name")], [1.5, HOSTILE_NAME]);
  await changes(page, () => press("Shift+ArrowLeft"));
  await changes(page, () => press("o"));
  await press("n", "+", "s");
  assert.equal(await text(page, "clip-name"), "Lean");
  assert.equal(await page.locator("#speed :checked").innerText(), "1.5×");
  assert.ok(await page.getByLabel("Skeleton").isChecked());
  await press("?");
  assert.ok(await page.getByRole("dialog").isVisible());
  await press("Escape");

  const reached = new Set();
  for (let i = 0; i < 14; i++) {
    await press("Tab");
    reached.add(await page.evaluate(() => document.activeElement.id || document.activeElement.name));
  }
  for (const id of ["stage", "play", "time", "speed", "clip", "layer-clip", "crowd", "skeleton"])
    assert.ok(reached.has(id), id);
  await page.focus("#crowd");
  await changes(page, () => press("ArrowRight"));
  assert.equal(await text(page, "crowd-figure"), "4");
});

onPage("a Roblox character plays, alone and in a crowd", robloxPage, { reducedMotion: null }, async (page) => {
  await page.locator("#marker-name", { hasText: "Footstep" }).waitFor();
  await page.fill("#crowd", "2");
  await page.locator("#cost-animate", { hasText: /^[\d.]+ ms$/ }).waitFor();
  await page.getByLabel("Pause").click();
  const held = await time(page);
  assert.deepEqual([await time(page), await text(page, "crowd-figure")], [held, "9"]);
  await page.emulateMedia({ reducedMotion: "reduce" });
  await screenshot(page, "roblox-crowd");
  await changes(page, () => page.fill("#crowd", "0"));
  await scrub(page, 0);
  const stride = await changes(page, () => scrub(page, 0.5));
  assert.ok(share(stride, (r, g, b) => Math.max(r, g, b) - Math.min(r, g, b) > 60) > 0.02);
});

test("the speed scales the time", async (t) => {
  const { page } = await open(browser, gltfPage, { before: () => delete Navigator.prototype.gpu });
  t.after(() => page.close());
  await page.clock.install();
  await page.reload();
  await page.locator("#clock", { hasText: "s" }).waitFor();
  await page.clock.pauseAt(Date.now() + 3_600_000);
  await page.selectOption("#speed", { label: "0.25×" });
  await page.locator("#play").dispatchEvent("click");
  await page.clock.runFor(800);
  assert.ok(Math.abs(parseFloat(await text(page, "clock")) - 0.2) < 0.07, await text(page, "clock"));
});

onPage("a block character, on a phone", convert(skinSheet(), "block.html"), PHONE, async (page) => {
  const first = await picture(page);
  assert.ok(share(first, (r, g, b) => r > g + 80 && b > g + 80) > 0.005);
  assert.ok(share(first, (r, g, b) => b > r + 80 && g > r + 50) > 0.02);
  await changes(page, () => scrub(page, 0.3));
  await screenshot(page, "block-phone");
  await page.getByLabel("Controls", { exact: true }).first().tap();
  await changes(page, () => page.getByLabel("Dark background").tap(), 0.5);
  const overflows = await page.evaluate(() =>
    [...document.querySelectorAll("button, input, select, canvas")].filter((control) => {
      const { left, right } = control.getBoundingClientRect();
      return left < 0 || right > 360;
    }),
  );
  assert.deepEqual([overflows, await page.evaluate(() => document.documentElement.scrollHeight)], [[], 640]);
  await screenshot(page, "block-phone-controls");

  const touch = await page.context().newCDPSession(page);
  const pinch = async (type, ...xs) =>
    touch.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x, id) => ({ x, y: 200, id })) });
  await pinch("touchStart", 150, 210);
  await changes(page, () => pinch("touchMove", 120, 240));
  await pinch("touchEnd");
});

onPage(
  "with no WebGPU, the skeleton moves, and clips are searched",
  convert("r15", "r15.html"),
  { before: () => delete Navigator.prototype.gpu },
  async (page) => {
    assert.match(await text(page, "notice"), /no WebGPU/);
    assert.ok(share(await changes(page, () => scrub(page, 0.3)), isBoneOrange) > 0.002);
    await screenshot(page, "no-webgpu");
    await page.getByLabel("Find a clip").fill("LEAN");
    await changes(page, () => page.keyboard.press("Enter"));
    assert.deepEqual(
      [await text(page, "clip-name"), await page.locator("#clips label:visible").count()],
      ["lean_left", 2],
    );
  },
);

function asIfOverHttp() {
  delete Navigator.prototype.gpu;
  Object.defineProperty(window, "isSecureContext", { value: false });
}

onPage(
  "over plain http, the address is blamed; long names are whole",
  gltfPage,
  { before: asIfOverHttp },
  async (page) => {
    assert.match(await text(page, "notice"), /from http:.*from https:/);
    const name = page.locator("#clips .name", { hasText: "onerror" });
    assert.equal(await name.innerText(), HOSTILE_NAME);
    assert.ok(await name.evaluate((span) => span.scrollWidth <= span.clientWidth));
  },
);

function keepDevice() {
  const { requestDevice } = GPUAdapter.prototype;
  GPUAdapter.prototype.requestDevice = async function () {
    return (window.device = await requestDevice.call(this));
  };
}

/** A Roblox model with a clip for R6, and one for R15. */
function clipsForTwoRigs() {
  const [r6, r15] = ["r6", "r15"].map((rig) => readFileSync(convert(rig, `${rig}.rbxmx`, "--clip", "wave"), "utf8"));
  const items = r15.slice(r15.indexOf("<Item"), r15.lastIndexOf("</Item>")).replaceAll('referent="', 'referent="B');
  return write(
    "two.rbxmx",
    r6.replace("</roblox>", () => `${items}</Item></roblox>`),
  );
}

onPage(
  "two rigs, and a device that is lost",
  convert(clipsForTwoRigs(), "two.html"),
  { before: keepDevice },
  async (page) => {
    assert.equal(await text(page, "summary"), "7 joints · 2 clips");
    await page.selectOption("#layer-clip", { label: "wave" });
    await changes(page, () => page.getByRole("radio", { name: "wave" }).last().check());
    assert.equal(await text(page, "summary"), "16 joints · 2 clips");
    assert.deepEqual(
      [await page.inputValue("#layer-clip"), await page.locator("#layer-clip option").count()],
      ["0", 2],
    );
    await page.evaluate(() => window.device.destroy());
    await page.locator("#notice", { hasText: "device has failed" }).waitFor();
    assert.ok(share(await picture(page), isBoneOrange) > 0.002);
  },
);

const cutShort = readFileSync(gltfPage, "utf8").replace(/(id="asset"[^>]*>\s*[^<]{400})[^<]*/, "$1");
onPage("a damaged page says so", write("damaged.html", cutShort), {}, async (page) => {
  assert.match(await text(page, "notice"), /cannot be shown: .*(damaged|cut)/);
});
