// Where a frame's camera, lights, shadow and ground are: the shaders' Frame. As src/render/uniforms.c has them.
import {
  axesFrom,
  axesOf,
  cornersOf,
  dot,
  isEmpty,
  minus,
  plus,
  projection,
  roundSpacing,
  sphereRound,
  unit,
  worldToClip,
} from "../vectors.js";
import { MAX_LIGHTS } from "./shaders.js";

/** @import { Box, Camera, Contents } from "../drawing.js" */
/** @import { Axes } from "../vectors.js" */

/**
 * @typedef {object} DrawOptions
 * @property {Camera} [camera] Default: one that frames the list from the front.
 * @property {number[]} [background] Red, green and blue in sRGB, from 0 to 255. Default a pale grey.
 * @property {Box} [focus] What the ground lies round and the shadows are for. Give every frame the same, and
 *   they will hold still. Default: the list's bounds.
 * @property {"grid" | "shadow" | "none"} [ground] Default "grid".
 * @property {number} [groundHeight] Default 0.
 * @property {number} [gridSpacing] Default: a round number that suits the focus.
 * @property {boolean} [shadows] From the first directional light that casts them. Default true.
 */

/** @typedef {{ lights: number[][], sky: number[], earth: number[] }} Lighting Each light is the shaders' Light. */

export const FRAME_BYTES = 256 + 32 * MAX_LIGHTS;
export const PALE_BACKGROUND = [226, 230, 237];
/** In radii of the focus. */
export const GROUND_REACH = 2.2;
const PIXELS_PER_PEN = 360;
const LEAST_AMBIENT = [0.1, 0.1, 0.1];

/** @param {number} byte */
function linearFromSrgb(byte) {
  const value = byte / 255;
  return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
}

/** @param {Axes} axes @param {number} right @param {number} up @param {number} back */
function toward(axes, right, up, back) {
  return unit(plus(plus(plus([0, 0, 0], axes.right, right), axes.up, up), axes.back, back));
}

/** A key, a fill and a rim, which turn with the camera. @param {Axes} view @returns {Lighting} */
function studioLighting(view) {
  const levelBack = unit([-view.right[2], 0, view.right[0]]);
  const level = axesFrom(dot(levelBack, levelBack) > 0 ? levelBack : [0, 0, 1], [0, 1, 0]);
  const lights = [
    [...toward(level, -0.42, 1, 0.5), 0, 0.8, 0.76, 0.7, 1],
    [...toward(view, 0.3, 0, 0.95), 0, 0.24, 0.245, 0.26, 0],
    [...toward(level, 0.7, 0.35, -0.65), 0, 0.25, 0.26, 0.28, 0],
  ];
  return { lights, sky: [0.3, 0.32, 0.36], earth: [0.17, 0.16, 0.15] };
}

/** @param {Contents} contents @returns {Lighting} */
function listedLighting({ lights, ambient = LEAST_AMBIENT }) {
  const isPoint = (/** @type {{ kind: number }} */ light) => light.kind === 0;
  const caster = lights.find((light) => !isPoint(light) && light.castsShadows);
  const packed = lights.slice(0, MAX_LIGHTS).map((light) => {
    const place = isPoint(light) ? [...light.position, light.range] : [...light.direction, 0];
    const power = isPoint(light) && light.range <= 0 ? 0 : light.intensity;
    return [...place, ...plus([0, 0, 0], light.color, power), light === caster ? 1 : 0];
  });
  return { lights: packed, sky: ambient, earth: ambient };
}

/** The map is square, and just holds the focus. @param {number[]} toLight @param {Box} focus */
function placeShadow(toLight, focus) {
  const { centre, radius } = sphereRound(focus);
  const { right, up, back } = axesFrom(toLight, [0, 1, 0]);
  const offsets = cornersOf(focus).map((corner) => minus(corner, centre));
  const half = 1.1 * Math.max(radius / 4, ...offsets.flatMap((offset) => [dot(offset, right), dot(offset, up)]));
  const toShadow = projection([
    [right, centre, 1 / half, 0],
    [up, centre, 1 / half, 0],
    [back, centre, -1 / (4 * radius), 0.5],
    [back, centre, 0, 1],
  ]);
  return { toShadow, half };
}

/** @param {number[]} clearColor @param {boolean} hasGrid */
function groundColors(clearColor, hasGrid) {
  const dark = dot(clearColor, [0.2, 0.7, 0.1]) < 0.1;
  const ink = dark ? [0.8, 0.85, 1, 0.07] : [0.01, 0.015, 0.03, 0.3];
  // A dark ground is lit a little, or no shadow would show on it.
  const veil = [...clearColor.map((value, i) => 0.5 * value + (dark ? 0.035 * ink[i] : 0)), 0.5];
  return hasGrid ? [...ink, ...veil] : Array(8).fill(0);
}

/**
 * @param {Contents} contents @param {Camera} camera @param {DrawOptions} options
 * @param {{ width: number, height: number, shadowSide: number }} size
 */
export function composeFrame(contents, camera, options, { width, height, shadowSide }) {
  const { background = PALE_BACKGROUND, focus = contents.bounds, ground = "grid", groundHeight = 0 } = options;
  const view = axesOf(camera);
  const isListed = contents.lights.length > 0 || contents.ambient !== undefined;
  const { lights, sky, earth } = isListed ? listedLighting(contents) : studioLighting(view);
  const caster = lights.find((light) => light[7] === 1);
  const { toShadow, half } = placeShadow(caster?.slice(0, 3) ?? [0, 1, 0], focus);
  const { centre, radius } = sphereRound(focus);
  const level = groundHeight - radius / 10000;
  const clearColor = background.map(linearFromSrgb);
  const pen = Math.max(Math.min(width, height) / PIXELS_PER_PEN, 1);
  const uniforms = [
    worldToClip(camera, width / height),
    toShadow,
    camera.orthographic ? [...view.back, 0] : [...camera.eye, 1],
    [...sky, 0, ...earth, 0],
    [centre[0], level, centre[2], GROUND_REACH * radius],
    groundColors(clearColor, ground === "grid"),
    [width / 2, height / 2, pen, options.gridSpacing ?? roundSpacing(radius / 4)],
    [1 / shadowSide, (4 * half) / shadowSide, lights.length, 0],
    ...lights,
  ];
  return {
    uniforms: new Float32Array(uniforms.flat()),
    clearColor: [...clearColor, 1],
    shadowed: options.shadows !== false && caster !== undefined && !isEmpty(focus),
    showsGround: ground !== "none" && (camera.orthographic ? view.back[1] > 0 : camera.eye[1] > level),
  };
}
