// Characters of one rig, updated in one call. A lone character is a crowd of one.
import { Animator } from "./animator.js";
import { listOf } from "./asset.js";
import { Handle, SinewError, enumValue } from "./core.js";

/** @import { Track } from "./animator.js" */
/** @import { Rig } from "./asset.js" */
/** @typedef {"palettes" | "frames" | "parts" | "attachments" | "locals" | "channels" | "bounds"} OutputName */

/**
 * @typedef {object} CrowdOptions
 * @property {number} [size] Default 1.
 * @property {OutputName[]} [outputs] Only these are worked out. Default: what drawing takes, which is
 *   palettes, parts and channels.
 * @property {"4x4" | "3x4"} [layout] Column-major, or the top three rows one after another. Default "4x4".
 */

/**
 * @typedef {object} TrackEvent
 * @property {"marker" | "looped" | "stopped" | "ended" | "held"} kind More kinds may be added.
 * @property {Track} track
 * @property {string} name The marker's; "" for other kinds.
 * @property {string} value Likewise.
 * @property {number} time In the clip.
 * @property {number} offset Seconds into the update's step.
 */

/** @type {TrackEvent["kind"][]} */
const EVENT_KINDS = ["marker", "looped", "stopped", "ended", "held"];
const IDENTITY_MATRIX = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/** @param {Rig} rig @param {number} matrix Floats in one. @returns {Record<OutputName, number>} */
function floatsOfOneMember(rig, matrix) {
  const joints = rig.joints.length;
  return {
    palettes: matrix * rig.paletteCount,
    frames: matrix * joints,
    parts: matrix * joints,
    attachments: matrix * rig.attachments.length,
    locals: 10 * joints,
    channels: rig.channels.length,
    bounds: 6,
  };
}

export class Crowd extends Handle {
  /** @type {Animator[]} */
  #animators = [];
  /** @type {Map<string, { floats: number, at: number }>} Each array that has a stretch for every member. */
  #arrays = new Map([
    ["transforms", { floats: 16, at: 0 }],
    ["animators", { floats: 1, at: 0 }],
  ]);
  /** One allocation holds them all. */
  #block = 0;
  #queue = 0;
  #heldRig = 0;

  /** @param {Rig} rig @param {CrowdOptions} [options] */
  constructor(rig, { size = 1, outputs = ["palettes", "parts", "channels"], layout = "4x4" } = {}) {
    const { core } = rig;
    const { api } = core;
    super(core, core.allocate(core.sizeOf("sinew_output")), (output) => {
      for (const animator of this.#animators) animator.dismiss();
      api.sinew_event_queue_release(this.#queue);
      api.sinew_rig_release(this.#heldRig);
      api.web_free(this.#block);
      api.web_free(output);
    });
    this.rig = rig;
    this.layout = layout;
    try {
      this.#heldRig = api.sinew_rig_retain(rig.pointer);
      const floats = floatsOfOneMember(rig, layout === "3x4" ? 12 : 16);
      for (const name of outputs) {
        enumValue(Object.keys(floats), name, "an output");
        this.#arrays.set(name, { floats: floats[name], at: 0 });
      }
      this.#queue = core.made(api.sinew_event_queue_create(core.context, 0, core.out, core.error));
      api.sinew_output_init(this.pointer, core.sizeOf("sinew_output"));
      const settings = { layout: enumValue(["4x4", "3x4"], layout, "layout"), events: this.#queue };
      core.write("sinew_output", this.pointer, settings);
      this.resize(size);
    } catch (error) {
      this.release();
      throw error;
    }
  }

  /** @returns {readonly Animator[]} */
  get animators() {
    return this.#animators;
  }

  /** Adds members at the end, at rest and at the origin, or releases the last ones. @param {number} size */
  resize(size) {
    if (!Number.isInteger(size) || size < 0) throw new SinewError("argument", `a crowd cannot have ${size} members`);
    const { core } = this;
    const buffers = core.read("sinew_output", this.pointer);
    const bytesOf = (/** @type {number} */ floats) => Math.ceil((4 * floats * size) / 64) * 64;
    const block = core.allocate([...this.#arrays.values()].reduce((sum, { floats }) => sum + bytesOf(floats), 0));
    const kept = this.#animators.slice(0, size);
    const animators = [...kept];
    try {
      while (animators.length < size) animators.push(new Animator(core, this.#heldRig, animators.length));
    } catch (error) {
      for (const animator of animators.slice(kept.length)) animator.dismiss();
      core.api.web_free(block);
      throw error;
    }
    const oldTransforms = this.transforms.subarray(0, 16 * kept.length);
    let at = block;
    for (const [name, array] of this.#arrays) {
      array.at = at;
      at += bytesOf(array.floats);
      const bytes = 4 * array.floats * size;
      if (name in buffers) {
        core.write("sinew_buffer", buffers[name], { data: bytes && array.at, size: bytes, stride: 4 * array.floats });
      }
    }
    for (const animator of this.#animators.slice(size)) animator.dismiss();
    this.#animators = animators;
    const transforms = this.transforms;
    transforms.set(oldTransforms);
    for (let i = kept.length; i < size; i++) transforms.set(IDENTITY_MATRIX, 16 * i);
    core.ints(this.#array("animators").byteOffset, size).set(animators.map(({ pointer }) => pointer));
    core.api.web_free(this.#block);
    this.#block = block;
    this.pose();
  }

  /** @param {string} name */
  #array(name) {
    const array = this.#arrays.get(name);
    if (!array) throw new SinewError("argument", `this crowd was not made with "${name}" among its outputs`);
    return this.core.floats(this.pointer && array.at, array.floats * this.#animators.length);
  }

  /**
   * One member's stretch after another, in model space. It is a view of the engine's memory, which any
   * call may move, so ask again after each update.
   * @param {OutputName} name
   */
  output(name) {
    return this.#array(name);
  }

  /** The same as output("palettes"): rig.paletteCount matrices for each member. */
  get palettes() {
    return this.#array("palettes");
  }

  /** Where each member is drawn: a 4x4 matrix for you to write. A view, as output() gives. */
  get transforms() {
    return this.#array("transforms");
  }

  /** Advances every track and writes the outputs. @param {number} seconds @returns {TrackEvent[]} */
  update(seconds) {
    const { core } = this;
    const members = this.#array("animators");
    core.check(core.api.sinew_crowd_update(members.byteOffset, members.length, seconds, this.pointer, core.error));
    const first = core.api.sinew_event_queue_take(this.#queue, core.out);
    const stride = core.sizeOf("sinew_event");
    return listOf(core.int(core.out), (i) => {
      const {
        kind,
        animatorIndex,
        track: id,
        name,
        value,
        time,
        offset,
      } = core.read("sinew_event", first + i * stride);
      const animator = this.#animators[animatorIndex];
      const track = /** @type {Track} */ (animator.trackById(id));
      if (EVENT_KINDS[kind] === "ended") animator.forgetTrack(id);
      return { kind: EVENT_KINDS[kind], track, name, value, time, offset };
    });
  }

  /** Writes the outputs without advancing. */
  pose() {
    const { core } = this;
    const members = this.#array("animators");
    core.check(core.api.sinew_crowd_pose(members.byteOffset, members.length, this.pointer, core.error));
  }
}
