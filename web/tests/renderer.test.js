// The WebGPU renderer, from the module's own files on a loopback server, against the Vulkan one.
import assert from "node:assert/strict";
import { test } from "node:test";
import { uvBounds } from "../lib/webgpu/meshes.js";
import { difference, share } from "./browser.js";
import { sampler, skinSheet, tentacle } from "./models.js";
import { drawnByVulkan, openStudio } from "./studio.js";
import { convert } from "./support.js";

test("a vertex's uvs are bounded by its triangles'", () => {
  const bounds = uvBounds(Float32Array.of(1, 2, 3, 2, 1, 4, 5, 6), [0, 1, 2, 2, 1, 3]);
  assert.deepEqual([...bounds], [1, 2, 3, 4, 1, 2, 5, 6, 1, 2, 5, 6, 1, 2, 5, 6]);
  const [leastU, , mostU] = uvBounds(Float32Array.of(1, 2), []);
  assert.ok(leastU < -1e9 && mostU > 1e9);
});

test("the renderer", async (t) => {
  const { draw, problems, close } = await openStudio();
  t.after(close);
  const stripes = convert(tentacle(), "stripes.sinew");

  await t.test("draws every kind of surface as the command does", async () => {
    const file = sampler();
    const ours = await draw(convert(file, "sampler.sinew"), { name: "sampler" });
    assert.ok(share(ours, (r, g, b) => Math.max(r, g, b) - Math.min(r, g, b) > 60) > 0.08);
    const differing = difference(ours, drawnByVulkan(file));
    assert.ok(differing < 0.006, `${differing} of the pixels differ`);
  });

  await t.test("draws a skin as the command does", async () => {
    const file = convert(skinSheet(), "skin.sinew", "--clip", "idle", "--trim", "0:0.001");
    const ours = await draw(file, { name: "skin", clip: "idle" });
    const differing = difference(ours, drawnByVulkan(file));
    assert.ok(differing < 0.006, `${differing} of the pixels differ`);
  });

  await t.test("follows a look and the list's lights", async () => {
    const isBlue = (r, g, b) => b > r + 80 && b > g + 80;
    const isRed = (r, g, b) => r > g + 100 && r > b + 100;
    const plain = await draw(stripes);
    const faded = await draw(stripes, { look: { color: [1, 1, 1, 0.3] } });
    const washed = await draw(stripes, { look: { wash: [0, 0, 1, 1] } });
    const lights = [{ kind: "point", color: [0, 0, 1], position: [-1, 1, 2], intensity: 2 }];
    const lamplit = await draw(stripes, { look: { wash: [1, 1, 1, 1] }, lights });
    assert.deepEqual(
      [plain, faded].map((picture) => share(picture, isRed) > 0.02),
      [true, false],
    );
    assert.ok(share(faded, (r, g) => r > g + 15) > 0.02);
    assert.deepEqual(
      [plain, washed, lamplit].map((picture) => share(picture, isBlue) > 0.02),
      [false, true, true],
    );
  });

  assert.deepEqual(problems, []);
});
