// From a draw list to draw calls: what each needs of the shaders, and the order of the blended ones.
// The rules are those of src/render/calls.c.
import { INSTANCE } from "../drawing.js";
import { axesOf, dot, minus, transformed } from "../vectors.js";
import { FEATURE } from "./shaders.js";

/** @import { Camera, Contents } from "../drawing.js" */
/** @import { Surface, Uploads } from "./uploads.js" */

/**
 * @typedef {object} Call
 * @property {Surface} surface
 * @property {number} features
 * @property {GPUCullMode} cull
 * @property {number} first Of its instances.
 * @property {number} count
 */
/** @typedef {Call & { castsShadow: boolean, fades: boolean, hasSolidPart: boolean }} WholeDraw */

const ALPHA_MASK = 1;
const ALPHA_BLEND = 2;
const CULL_NONE = 1;
const CULL_FRONT = 3;
const SHAPE_FEATURES = FEATURE.SKINNED | FEATURE.MORPHED;
const BASE_TEXTURE_FEATURE = 1;

/** @param {Float32Array} m */
function anyMirrors(m) {
  for (let i = 0; i < m.length; i += 16) {
    const x = m[i] * (m[i + 5] * m[i + 10] - m[i + 6] * m[i + 9]);
    const y = m[i + 1] * (m[i + 6] * m[i + 8] - m[i + 4] * m[i + 10]);
    if (x + y + m[i + 2] * (m[i + 4] * m[i + 9] - m[i + 5] * m[i + 8]) < 0) return true;
  }
  return false;
}

/** Exporters mark much as blended that is opaque. That is drawn with depth, and needs no sorting. */
function chooseBlending(
  /** @type {Contents} */ { instances },
  /** @type {any} */ draw,
  /** @type {Surface} */ surface,
) {
  const { alphaMode, baseColor } = surface.material;
  const solid = { features: alphaMode === ALPHA_MASK ? FEATURE.MASKED : 0, fades: false, hasSolidPart: false };
  if (draw.additive) return { ...solid, features: FEATURE.BLENDED | FEATURE.ADDITIVE };
  if (alphaMode !== ALPHA_BLEND) return solid;
  let [least, most] = [1, 0];
  for (let i = draw.firstInstance; i < draw.firstInstance + draw.instanceCount; i++) {
    const alpha = instances[i * INSTANCE.words + INSTANCE.color + 3] * baseColor[3];
    [least, most] = [Math.min(least, alpha), Math.max(most, alpha)];
  }
  const fades = !surface.hasHoles && baseColor[3] >= 1;
  return surface.hasHoles || least < 1
    ? { features: FEATURE.BLENDED, fades, hasSolidPart: !fades && most >= 1 }
    : solid;
}

/**
 * @param {Contents} contents @param {any} draw @param {Surface} surface
 * @param {{ jointsMirror: boolean, shadowed: boolean }} frame
 * @returns {WholeDraw}
 */
function prepareDraw(contents, draw, surface, { jointsMirror, shadowed }) {
  const blending = chooseBlending(contents, draw, surface);
  const skinned = draw.skinned && surface.mesh.hasWeights;
  const culls = draw.cull !== CULL_NONE && surface.mesh.topology === "triangle-list";
  const dropsBack = draw.cull !== CULL_FRONT;
  // Where joints mirror, only the shader can tell which side it is on.
  const drops = culls && skinned && jointsMirror ? (dropsBack ? FEATURE.DROP_BACK : FEATURE.DROP_FRONT) : 0;
  return {
    ...blending,
    surface,
    features:
      surface.features |
      blending.features |
      drops |
      (skinned ? FEATURE.SKINNED : 0) |
      (shadowed ? FEATURE.SHADOWED : 0),
    cull: !culls || drops ? "none" : dropsBack !== draw.mirrored ? "back" : "front",
    first: draw.firstInstance,
    count: draw.instanceCount,
    castsShadow: draw.castsShadow && !draw.additive,
  };
}

/** @param {WholeDraw} draw @returns {Call} */
function shadowCall(draw) {
  const holes = draw.features & (FEATURE.MASKED | FEATURE.BLENDED);
  const kept = SHAPE_FEATURES | (holes ? holes | BASE_TEXTURE_FEATURE : 0);
  return { ...draw, features: (draw.features & kept) | FEATURE.FROM_LIGHT, cull: "none" };
}

/** @param {Contents} contents @param {WholeDraw[]} draws @param {Camera} camera */
function backToFront({ instances, instanceWords, palette }, draws, camera) {
  const { back } = axesOf(camera);
  const items = draws.flatMap((draw) =>
    Array.from({ length: draw.count }, (_, i) => {
      const at = (draw.first + i) * INSTANCE.words;
      const { centre, firstJoint } = draw.surface.mesh;
      const joint = 16 * (instanceWords[at + INSTANCE.firstMatrix] + firstJoint);
      const posed = draw.features & FEATURE.SKINNED ? transformed(palette, joint, centre) : centre;
      return { draw, at, depth: dot(minus(camera.eye, transformed(instances, at, posed)), back) || 0 };
    }),
  );
  return items.sort((a, b) => b.depth - a.depth);
}

/**
 * The blended instances are copied, in their order, to go after the list's own.
 * @param {Contents} contents @param {WholeDraw[]} draws @param {Camera} camera
 */
function sortBlended(contents, draws, camera) {
  const words = contents.instanceWords;
  const items = backToFront(contents, draws, camera);
  const sortedInstances = new Int32Array(items.length * INSTANCE.words);
  /** @type {WholeDraw[]} */
  const runs = [];
  items.forEach(({ draw, at }, i) => {
    sortedInstances.set(words.subarray(at, at + INSTANCE.words), i * INSTANCE.words);
    const last = items[i - 1];
    // Fading instances that share a call hide each other, as the parts of one body should.
    const fadesWithLast = () => [INSTANCE.tag, INSTANCE.color + 3].every((k) => words[at + k] === words[last.at + k]);
    if (last?.draw === draw && (!draw.fades || fadesWithLast())) runs[runs.length - 1].count++;
    else runs.push({ ...draw, first: words.length / INSTANCE.words + i, count: 1 });
  });
  const depthOnly = (/** @type {Call} */ run) => ({
    ...run,
    features: (run.features & SHAPE_FEATURES) | FEATURE.DEPTH_ONLY,
  });
  return { sortedInstances, blended: runs.flatMap((run) => (run.fades ? [depthOnly(run), run] : [run])) };
}

/** @param {Contents} contents @param {Uploads} uploads @param {Camera} camera @param {boolean} shadowed */
export function planCalls(contents, uploads, camera, shadowed) {
  const frame = { jointsMirror: anyMirrors(contents.palette), shadowed };
  const draws = contents.draws.map((draw) => prepareDraw(contents, draw, uploads.surface(draw), frame));
  const isBlended = (/** @type {Call} */ draw) => (draw.features & FEATURE.BLENDED) !== 0;
  const solidPart = (/** @type {Call} */ draw) => ({
    ...draw,
    features: (draw.features & ~FEATURE.BLENDED) | FEATURE.SOLID_PART,
  });
  return {
    casters: draws.filter((draw) => draw.castsShadow).map(shadowCall),
    solid: draws.flatMap((draw) => (!isBlended(draw) ? [draw] : draw.hasSolidPart ? [solidPart(draw)] : [])),
    ...sortBlended(contents, draws.filter(isBlended), camera),
  };
}
