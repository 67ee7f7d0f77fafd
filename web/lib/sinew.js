// The public API. docs/web.md is its manual.
export { Animator, Track } from "./animator.js";
export { Asset, Clip, Mask, PRIORITIES, Rig } from "./asset.js";
export { SinewError } from "./core.js";
export { Crowd } from "./crowd.js";
export { DrawList, Framing, Outfit } from "./drawing.js";
export { Engine } from "./engine.js";
export { Renderer } from "./webgpu/renderer.js";

/** @typedef {import("./animator.js").PlayOptions} PlayOptions */
/** @typedef {import("./animator.js").TrackState} TrackState */
/** @typedef {import("./asset.js").Loop} Loop */
/** @typedef {import("./asset.js").Marker} Marker */
/** @typedef {import("./asset.js").Priority} Priority */
/** @typedef {import("./crowd.js").CrowdOptions} CrowdOptions */
/** @typedef {import("./crowd.js").TrackEvent} TrackEvent */
/** @typedef {import("./drawing.js").Box} Box */
/** @typedef {import("./drawing.js").Camera} Camera */
/** @typedef {import("./drawing.js").Light} Light */
/** @typedef {import("./drawing.js").Look} Look */
/** @typedef {import("./drawing.js").View} View */
/** @typedef {import("./webgpu/frame.js").DrawOptions} DrawOptions */
