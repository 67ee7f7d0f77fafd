// A crowd in sinew and in three.js's AnimationMixer, in one process, in turns.
//   node web/bench/three.js FILE.glb --clip A [--clip B ...] [--characters 1000] [--rounds 9] [--json]
// Every character blends all the clips, each from its own time and at its own weight, at 60 Hz.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { AnimationClip, AnimationMixer, Bone, Group, REVISION, SkinnedMesh, Skeleton, Texture } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { Crowd, Engine } from "../lib/sinew.js";

const STEP = 1 / 60;
const FRAMES_OF_A_TURN = { sinew: 120, three: 6 };

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    clip: { type: "string", multiple: true, default: [] },
    characters: { type: "string", default: "1000" },
    rounds: { type: "string", default: "9" },
    json: { type: "boolean", default: false },
  },
});
const [file] = positionals;
const names = options.clip;
const size = Number(options.characters);
if (!file || names.length === 0) throw new Error("give a .glb file, and --clip for each clip to blend");
const build = process.env.SINEW_BUILD ?? fileURLToPath(new URL("../../build", import.meta.url));

/** Spread evenly, so that no two characters are alike. @param {number} character */
function tracksOf(character) {
  const tracks = names.map((_, layer) => character * names.length + layer);
  const weights = tracks.map((track) => 0.2 + ((track * 0.7548776662) % 1));
  const total = weights.reduce((sum, weight) => sum + weight);
  return tracks.map((track, i) => ({ start: (track * 0.6180339887) % 1, weight: weights[i] / total }));
}

async function makeSinewCrowd() {
  const folder = mkdtempSync(join(tmpdir(), "sinew-"));
  execFileSync(join(build, "sinew"), ["convert", file, "-o", join(folder, "asset.sinew")]);
  const engine = await Engine.create({ wasm: readFileSync(join(build, "web", "sinew.wasm")) });
  const asset = engine.load(readFileSync(join(folder, "asset.sinew")));
  rmSync(folder, { recursive: true });
  const clips = names.map((name) => asset.clip(name));
  const crowd = new Crowd(clips[0].rig, { size, outputs: ["palettes"] });
  for (const animator of crowd.animators) {
    tracksOf(animator.index).forEach(({ start, weight }, i) => {
      animator.play(clips[i], { weight, time: start * clips[i].duration, loop: "repeat" });
    });
  }
  return crowd;
}

/** Each character is only the skin's joints, as a sinew palette is: no meshes, and no tracks for other nodes. */
async function makeThreeCrowd() {
  // Node has no decoder for images.
  const loader = new GLTFLoader().register(() => ({ name: "no_images", loadTexture: async () => new Texture() }));
  const { scene, animations } = await loader.parseAsync(new Uint8Array(readFileSync(file)).buffer, "");
  const mesh = scene.getObjectByProperty("isSkinnedMesh", true);
  if (!(mesh instanceof SkinnedMesh)) throw new Error(`${file} has no skin`);
  const { bones, boneInverses } = /** @type {Skeleton} */ (mesh.skeleton);
  const clips = names.map((name) => {
    const { duration, tracks } = /** @type {AnimationClip} */ (AnimationClip.findByName(animations, name));
    const ofBones = tracks.filter((track) => bones.some((bone) => track.name.startsWith(`${bone.name}.`)));
    return new AnimationClip(name, duration, ofBones).optimize();
  });
  scene.updateMatrixWorld();
  return Array.from({ length: size }, (_, character) => {
    const root = new Group();
    const copies = bones.map((bone) => new Bone().copy(bone, false));
    bones.forEach(({ parent }, i) => {
      const above = copies[bones.findIndex((bone) => bone === parent)];
      if (!above && parent) parent.matrixWorld.decompose(root.position, root.quaternion, root.scale);
      (above ?? root).add(copies[i]);
    });
    const mixer = new AnimationMixer(root);
    tracksOf(character).forEach(({ start, weight }, i) => {
      Object.assign(mixer.clipAction(clips[i]).play(), { weight, time: start * clips[i].duration });
    });
    return { root, mixer, skeleton: new Skeleton(copies, boneInverses) };
  });
}

/** Processor milliseconds for one frame, which other work on the machine disturbs less. @param {() => void} frame @param {number} count */
function timeFrames(frame, count) {
  const start = process.cpuUsage();
  for (let i = 0; i < count; i++) frame();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000 / count;
}

const crowd = await makeSinewCrowd();
const characters = await makeThreeCrowd();
const sinewFrame = () => crowd.update(STEP);
const mixerFrame = () => characters.forEach(({ mixer }) => mixer.update(STEP));
const wholeFrame = () => {
  for (const { root, mixer, skeleton } of characters) {
    mixer.update(STEP);
    root.updateMatrixWorld();
    skeleton.update();
  }
};

// Both must be doing the same job. They blend rotations by different rules, so they agree only nearly.
sinewFrame();
wholeFrame();
const { palettes, rig } = crowd;
const gaps = characters.flatMap(({ skeleton }, i) =>
  [...(skeleton.boneMatrices ?? [])].map((value, k) => Math.abs(value - palettes[16 * rig.paletteCount * i + k])),
);
const meanGap = gaps.reduce((sum, gap) => sum + gap) / gaps.length;
if (!(meanGap < 0.01 * rig.extent)) throw new Error(`the palettes differ by ${meanGap} on average`);

const rounds = Array.from({ length: Number(options.rounds) + 1 }, () => [
  timeFrames(sinewFrame, FRAMES_OF_A_TURN.sinew),
  timeFrames(wholeFrame, FRAMES_OF_A_TURN.three),
  timeFrames(mixerFrame, FRAMES_OF_A_TURN.three),
]).slice(1);
const [sinew, three, mixerAlone] = [0, 1, 2].map(
  (i) => rounds.map((round) => round[i]).sort((a, b) => a - b)[rounds.length >> 1],
);

const setting = { characters: size, joints: rig.paletteCount, layers: names.length, meanGap };
if (options.json) {
  console.log(JSON.stringify({ ...setting, milliseconds: { sinew, three, mixerAlone } }));
} else {
  const line = (/** @type {number} */ time) =>
    `${time.toFixed(2).padStart(8)} ms a frame, ${(time / sinew).toFixed(1)}x`;
  console.log(
    `${size} characters, ${setting.joints} joints, ${names.length} clips; Node ${process.version}, ${cpus()[0].model}`,
  );
  console.log(`sinew, to palettes           ${line(sinew)}`);
  console.log(`three.js r${REVISION}, to palettes   ${line(three)}`);
  console.log(`its AnimationMixer alone     ${line(mixerAlone)}`);
  console.log(`The palettes' numbers differ by ${meanGap.toPrecision(2)} on average.`);
}
