// The little geometry that cameras and lights take. Vectors are arrays of three; matrices are column-major.

/** @import { Box, Camera } from "./drawing.js" */
/** @typedef {{ right: number[], up: number[], back: number[] }} Axes */

/** @param {number[]} a @param {number[]} b */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** @param {number[]} a @param {number[]} b */
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
/** a + b * factor. @param {number[]} a @param {number[]} b */
export const plus = (a, b, factor = 1) => a.map((value, i) => value + b[i] * factor);
/** @param {number[]} a @param {number[]} b */
export const minus = (a, b) => plus(a, b, -1);
/** @param {number[]} v */
export const unit = (v) => plus([0, 0, 0], v, 1 / (Math.hypot(...v) || 1));
/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
/** @param {Box} box */
export const isEmpty = (box) => box.min[0] > box.max[0];

/** The bits of a corner's index say which of x, y and z are at their most. @param {Box} box */
export function cornersOf({ min, max }) {
  return [0, 1, 2, 3, 4, 5, 6, 7].map((corner) => min.map((least, axis) => ((corner >> axis) & 1 ? max[axis] : least)));
}

/** @param {Box} box */
export function sphereRound(box) {
  const across = minus(box.max, box.min);
  const radius = Math.hypot(...across) / 2;
  if (isEmpty(box) || !Number.isFinite(radius)) return { centre: [0, 0, 0], radius: 1 };
  return { centre: plus(box.min, across, 0.5), radius: radius || 1 };
}

/** @param {ArrayLike<number>} positions Three a point. @returns {Box} */
export function boxRound(positions) {
  const box = { min: [Infinity, Infinity, Infinity], max: [-Infinity, -Infinity, -Infinity] };
  for (let i = 0; i < positions.length; i++) {
    box.min[i % 3] = Math.min(box.min[i % 3], positions[i]);
    box.max[i % 3] = Math.max(box.max[i % 3], positions[i]);
  }
  return box;
}

/** All four components. @param {ArrayLike<number>} m @param {number} at Where the matrix starts. @param {number[]} point */
export function transformed(m, at, [x, y, z]) {
  return [0, 1, 2, 3].map((row) => m[at + row] * x + m[at + 4 + row] * y + m[at + 8 + row] * z + m[at + 12 + row]);
}

/** A camera may well look straight along its up. @param {number[]} back Of unit length. @param {number[]} up */
export function axesFrom(back, up) {
  let right = cross(unit(up), back);
  if (Math.hypot(...right) < 1e-5) right = cross(Math.abs(back[1]) > 0.9 ? [0, 0, -1] : [0, 1, 0], back);
  right = unit(right);
  return { right, up: cross(back, right), back };
}

/** @param {Camera} camera */
export const axesOf = (camera) => axesFrom(unit(minus(camera.eye, camera.target)), camera.up);

/**
 * Each row gives scale * (the distance from origin along axis) + offset.
 * @param {[axis: number[], origin: number[], scale: number, offset: number][]} rows
 */
export function projection(rows) {
  const values = rows.map(([axis, origin, scale, offset]) => [
    ...axis.map((value) => value * scale),
    offset - dot(axis, origin) * scale,
  ]);
  return Array.from({ length: 16 }, (_, i) => values[i % 4][i >> 2]);
}

/** To clip space, with y up and depth from 0 to 1. @param {Camera} camera @param {number} aspect */
export function worldToClip(camera, aspect) {
  const { eye, orthographic, nearPlane, farPlane } = camera;
  const { right, up, back } = axesOf(camera);
  const half = orthographic ? camera.halfHeight : Math.tan(camera.fovY / 2);
  const depthScale = (orthographic ? 1 : farPlane) / (farPlane - nearPlane);
  return projection([
    [right, eye, 1 / (half * aspect), 0],
    [up, eye, 1 / half, 0],
    [back, eye, -depthScale, -nearPlane * depthScale],
    [back, eye, orthographic ? 0 : -1, orthographic ? 1 : 0],
  ]);
}

/** The nearest among 1, 2 and 5 times the powers of ten. @param {number} spacing */
export function roundSpacing(spacing) {
  const power = 10 ** Math.floor(Math.log10(spacing));
  const digits = spacing / power;
  return power * (digits < 1.5 ? 1 : digits < 3.2 ? 2 : digits < 7 ? 5 : 10);
}
