// The ES module, in Node.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Crowd, DrawList, Engine, Framing, Mask, Outfit, Renderer } from "../lib/sinew.js";
import { HOSTILE_NAME, tentacle } from "./models.js";
import { build, convert, scratch, sinew, wasm, web, write } from "./support.js";

const file = convert(tentacle(), "tentacle.sinew");
const r15 = convert("r15", "r15.sinew");
const engine = await Engine.create({ wasm: readFileSync(wasm) });
const load = (path = file) => engine.load(readFileSync(path));
const fails = (code, message, call) => assert.throws(call, { name: "SinewError", code, message });

/** Of the knee of a crowd's member, about z. */
function kneeAngle(crowd, member = 0) {
  const [cosine, sine] = crowd.palettes.subarray(32 * member + 16);
  return Number(Math.atan2(sine, cosine).toFixed(2)) + 0;
}

test("the core is under 250 kB", () => {
  assert.ok(statSync(wasm).size < 250_000, `it is ${statSync(wasm).size} bytes`);
});

test("an asset tells what it holds", () => {
  const { clips, rigs } = load();
  assert.deepEqual(
    clips.map(({ name }) => name),
    ["Bend", "Lean", HOSTILE_NAME],
  );
  const { duration, loop, priority, markers, rig } = clips[0];
  assert.deepEqual([duration, loop, priority, rig], [2, "repeat", "Movement", rigs[0]]);
  assert.deepEqual(markers[0], { time: 0.5, name: "Step", value: "Left" });
  assert.deepEqual(
    rig.skins[0].joints.map((i) => rig.joints[i].name),
    ["foot", "<i>knee</i>"],
  );
});

test("a crowd has the bits that the command's has", () => {
  const times = [0, 0.13, 0.31, 0.4, 0.52, 0.66];
  const { frames } = JSON.parse(sinew("pose", r15, "--clip", "walk", "--time", times.join(), "--runtime", "--json"));
  const walk = load(r15).clip("walk");
  const crowd = new Crowd(walk.rig, { size: times.length, outputs: ["parts"] });
  crowd.animators.forEach((animator, i) => animator.play(walk, { time: times[i] }));
  crowd.pose();
  const expected = frames.flatMap(({ joints }) => joints.flatMap(({ world }) => world));
  const unsigned = (numbers) => Array.from(numbers, (value) => Math.fround(value) + 0);
  assert.deepEqual(unsigned(crowd.output("parts")), unsigned(expected));
});

test("tracks blend by priority, weight and mask", () => {
  const asset = load();
  const crowd = new Crowd(asset.rigs[0]);
  const [animator] = crowd.animators;
  const angle = (seconds = 0) => (crowd.update(seconds), kneeAngle(crowd));
  const bend = animator.play(asset.clip("Bend"), { time: 1, speed: 0 });
  assert.equal(angle(), 1.4);
  const lean = animator.play(asset.clip("Lean"), { fadeSeconds: 1 });
  assert.deepEqual([angle(0.5), lean.state.weight, angle(0.5)], [0.1, 0.5, -1.2]);
  lean.setPriority("Core");
  assert.equal(angle(), 1.4);
  bend.setMask(new Mask(asset.rigs[0], 1).setSubtree("<i>knee</i>", 0));
  assert.equal(angle(), -1.2);
  lean.setWeight(0);
  bend.setMask(undefined);
  bend.seek(0.5);
  bend.setSpeed(2);
  assert.equal(angle(0.125), 1.05);
  bend.setPaused(true);
  assert.equal(angle(1), 1.05);
});

test("events come in order, with their tracks", () => {
  const asset = load();
  const crowd = new Crowd(asset.rigs[0], { size: 2 });
  const track = crowd.animators[1].play(asset.clip("Bend"));
  const events = crowd.update(2.6);
  assert.deepEqual(
    events.map(({ kind, name }) => name || kind),
    ["Step", HOSTILE_NAME, "looped", "Step"],
  );
  assert.deepEqual(events[3], { kind: "marker", track, name: "Step", value: "Left", time: 0.5, offset: 2.5 });
  assert.equal(events[3].track, track);
  track.stop(0.1);
  assert.deepEqual(
    crowd.update(0.2).map(({ kind }) => kind),
    ["stopped", "ended"],
  );
  assert.deepEqual([track.ended, crowd.animators[1].tracks], [true, []]);
  fails("stale", /"Bend" has ended/, () => track.seek(0));
});

test("a crowd keeps its members as it and the memory grow, and after its asset has gone", () => {
  const asset = load();
  const crowd = new Crowd(asset.rigs[0]);
  crowd.animators[0].play(asset.clip("Lean"));
  crowd.transforms[12] = 7;
  asset.release();
  crowd.resize(20_000);
  assert.deepEqual([kneeAngle(crowd), kneeAngle(crowd, 19_999), crowd.transforms[12]], [-1.2, 0, 7]);
  crowd.resize(0);
  assert.deepEqual([crowd.update(1), crowd.palettes.length], [[], 0]);
  crowd.release();
  fails("stale", /released/, () => crowd.update(1));
  fails("stale", /released/, () => new Crowd(asset.rigs[0]));
});

test("what is released is freed", async () => {
  const own = await Engine.create({ wasm: readFileSync(wasm) });
  const bytes = readFileSync(r15);
  const memoryAfter = (rounds) => {
    for (let i = 0; i < rounds; i++) {
      const asset = own.load(bytes);
      const made = [new Crowd(asset.rigs[0], { size: 50 }), new Outfit(asset), new DrawList(own), new Framing(own)];
      made[0].animators[0].play(asset.clip("walk"));
      made[0].update(1);
      made[2].add(made[0], made[1]);
      for (const object of [asset, ...made]) object.release();
    }
    return own.core.view.byteLength;
  };
  assert.equal(memoryAfter(5), memoryAfter(60));
});

test("a mistake is an error that names it", async () => {
  const asset = load();
  const crowd = new Crowd(asset.rigs[0]);
  const play = (options) => () => crowd.animators[0].play(asset.clips[0], options);
  const damaged = readFileSync(file);
  damaged[damaged.length >> 1] ^= 1;
  fails("data", /damaged|checksum/, () => engine.load(damaged));
  fails("argument", /ArrayBuffer/, () => engine.load("tentacle.sinew"));
  fails("not-found", /Bend/, () => asset.clip("Bnd"));
  fails("not-found", /"elbow"/, () => new Mask(asset.rigs[0]).setJoint("elbow"));
  fails("argument", /"fade" is not one of.*fadeSeconds/, play({ fade: 1 }));
  fails("argument", /priority is "high"/, play({ priority: "high" }));
  fails("argument", /weight/, play({ weight: NaN }));
  fails("argument", /speed must be a number/, play({ speed: "2" }));
  fails("argument", /"frames"/, () => crowd.output("frames"));
  fails("argument", /1\.5 members/, () => crowd.resize(1.5));
  fails("memory", /out of memory/, () => crowd.resize(2 ** 28));
  fails("argument", /its crowd/, () => crowd.animators[0].release());
  const other = await Engine.create({ wasm: readFileSync(wasm) });
  fails("argument", /another Engine/, () => crowd.animators[0].play(other.load(readFileSync(file)).clips[0]));
  await assert.rejects(Renderer.create(engine, {}), { code: "unsupported" });
  assert.deepEqual([crowd.animators.length, crowd.animators[0].tracks], [1, []]);
});

test("the packed module runs the manual's example, and its types check that", () => {
  const run = (cwd, ...command) =>
    execFileSync(command[0], command.slice(1), { cwd, encoding: "utf8", env: { ...process.env, SINEW_BUILD: build } });
  const packed = run(web, "npm", "pack", "--silent", "--pack-destination", scratch).trim();
  const installed = join(scratch, "node_modules", "sinew");
  run(scratch, "mkdir", "-p", installed);
  run(scratch, "tar", "xzf", packed, "--strip-components=1", "-C", installed);
  const example = readFileSync(join(web, "..", "docs", "web.md"), "utf8").match(/```js\n(.*?)```/s)[1];
  write("example.mjs", example);
  assert.match(run(scratch, process.execPath, "example.mjs"), /Footstep/);

  write(
    "typed.mjs",
    `${example}\n// @ts-expect-error\ncrowd.animators[0].play(asset.clip("walk"), { loop: "twice" });`,
  );
  const checks = ["--noEmit", "--checkJs", "--strict", "--module", "nodenext", "--target", "es2022", "--skipLibCheck"];
  const types = [
    "--typeRoots",
    `${join(web, "node_modules")},${join(web, "node_modules", "@types")}`,
    "--types",
    "node",
  ];
  assert.equal(run(scratch, join(web, "node_modules", ".bin", "tsc"), ...checks, ...types, "typed.mjs"), "");
});
