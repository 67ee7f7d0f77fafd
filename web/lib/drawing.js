// From posed characters to a draw list, and a camera that holds them. See include/sinew/draw.h.
import { listOf } from "./asset.js";
import { Handle, SinewError, enumValue } from "./core.js";

/** @import { Asset, Rig } from "./asset.js" */
/** @import { Crowd } from "./crowd.js" */
/** @import { Engine } from "./engine.js" */
/** @typedef {{ min: number[], max: number[] }} Box Empty when min[0] > max[0]. */

/**
 * @typedef {object} Camera
 * @property {number[]} eye
 * @property {number[]} target
 * @property {number[]} up
 * @property {number} fovY Radians, from the bottom of the picture to the top.
 * @property {number} nearPlane
 * @property {number} farPlane
 * @property {boolean} orthographic
 * @property {number} halfHeight Of an orthographic picture.
 */

/**
 * @typedef {object} Look Colours are linear.
 * @property {"auto" | "off" | "on" | "only"} [skeleton] Default "auto": when there are no meshes.
 * @property {number[]} [color] Red, green, blue and alpha, which multiply the materials'.
 * @property {number[]} [wash] The surface is mixed towards the first three, by the fourth.
 * @property {boolean} [additive]
 * @property {boolean} [castsShadow] Default true.
 */

/**
 * @typedef {object} Light
 * @property {"point" | "directional" | "ambient"} [kind] Default "point".
 * @property {number[]} [color] Linear. Default white.
 * @property {number} [intensity] Default 1.
 * @property {number[]} [position] Of a point light.
 * @property {number} [range] A point light fades to nothing at this distance. Default 10.
 * @property {number[]} [direction] Towards a directional light.
 * @property {boolean} [castsShadows] Default true.
 */

/**
 * @typedef {object} View Angles are in radians.
 * @property {number} [yaw] Where the camera stands: 0 is on +Z, and a quarter turn on +X. Default -0.55.
 * @property {number} [pitch] How far above. Default 0.25.
 * @property {number} [aspect] The picture's width over its height. Default 1.
 * @property {number} [fovY] Default 0.5.
 * @property {number} [fill] How much of the picture the motion takes. Default 0.86.
 * @property {boolean} [orthographic]
 * @property {boolean} [turntable] Stand equally far off at every yaw.
 */

/** Of sinew_instance and sinew_line, whose layouts are fixed: sizes and places in 32-bit words. */
export const INSTANCE = { words: 28, color: 16, wash: 20, firstMatrix: 24, firstWeight: 25, tag: 26 };
export const LINE_FLOATS = 10;

/** @param {ArrayLike<number>} six @returns {Box} */
function boxOf(six) {
  return { min: [six[0], six[1], six[2]], max: [six[3], six[4], six[5]] };
}

/** What a rig wears: the asset's shapes, each in a slot of its name. A whole crowd can share one. */
export class Outfit extends Handle {
  /** @param {Asset} asset @param {Rig} [rig] Default: the asset's first. */
  constructor(asset, rig = asset.rigs[0]) {
    const { core } = asset;
    const { api } = core;
    const outfit = core.made(api.sinew_outfit_create(rig.pointerFor(core), asset.pointer, core.out, core.error));
    super(core, outfit, api.sinew_outfit_release);
    this.rig = rig;
    /** @type {readonly string[]} */
    this.slots = listOf(api.sinew_outfit_slot_count(outfit), (i) => core.text(api.sinew_outfit_slot_name(outfit, i)));
  }

  /** @param {string} slot @param {boolean} visible */
  setVisible(slot, visible) {
    const { core } = this;
    core.lend(slot, (name) => core.check(core.api.sinew_outfit_set_visible(this.pointer, name, +visible, core.error)));
  }
}

/** All that a renderer needs for one frame. Clear it and fill it again for the next. */
export class DrawList extends Handle {
  #finished = false;

  /** @param {Engine} engine */
  constructor({ core }) {
    const list = core.made(core.api.sinew_draw_list_create(core.context, core.out, core.error));
    super(core, list, core.api.sinew_draw_list_release);
  }

  clear() {
    this.core.api.sinew_draw_list_clear(this.pointer);
    this.#finished = false;
  }

  /** Every member, as it was last posed. @param {Crowd} crowd @param {Outfit} outfit @param {Look} [look] */
  add(crowd, outfit, look = {}) {
    const { core } = this;
    if (crowd.layout !== "4x4" || crowd.rig !== outfit.rig) {
      throw new SinewError("argument", `a crowd that is drawn needs the layout "4x4", and an outfit for its own rig`);
    }
    const skeleton = enumValue(["auto", "off", "on", "only"], look.skeleton, "skeleton");
    const desc = core.desc("sinew_look", { ...look, skeleton });
    const poses = [crowd.pointerFor(core), crowd.transforms.byteOffset, crowd.animators.length];
    this.#finished = false;
    core.check(core.api.web_draw_crowd(outfit.pointer, ...poses, desc, this.pointer, core.error));
  }

  /** A list with no lights is lit from the camera's upper left. @param {Light} light */
  addLight(light) {
    const { core } = this;
    const kind = enumValue(["point", "directional", "ambient"], light.kind, "a light's kind");
    const desc = core.desc("sinew_light", { ...light, kind });
    this.#finished = false;
    core.check(core.api.sinew_draw_list_add_light(this.pointer, desc, core.error));
  }

  /** Not public: the pointer, with the draws put in order. */
  finish() {
    if (!this.#finished) this.core.api.sinew_draw_list_finish(this.pointer);
    this.#finished = true;
    return this.pointer;
  }

  /** Not public: sinew_draw_contents, with its draws and lights. The arrays are views. */
  read() {
    const { core } = this;
    const list = this.finish();
    const all = core.read("sinew_draw_contents", core.api.sinew_draw_list_contents(list));
    return {
      draws: listOf(all.drawCount, (i) => core.read("sinew_draw", core.api.sinew_draw_list_draw(list, i))),
      lights: listOf(all.lightCount, (i) => core.read("sinew_light", core.api.sinew_draw_list_light(list, i))),
      ambient: /** @type {number[] | undefined} */ (all.hasAmbient ? all.ambient : undefined),
      bounds: boxOf(all.bounds),
      instances: core.floats(all.instances, INSTANCE.words * all.instanceCount),
      instanceWords: core.ints(all.instances, INSTANCE.words * all.instanceCount),
      palette: core.floats(all.palette, 16 * all.matrixCount),
      weights: core.floats(all.weights, all.weightCount),
      lines: core.floats(all.lines, LINE_FLOATS * all.lineCount),
    };
  }
}

/** @typedef {ReturnType<DrawList["read"]>} Contents */

/** Finds a camera that holds a whole motion: add the draw list of each of its moments. */
export class Framing extends Handle {
  /** @param {Engine} engine */
  constructor({ core }) {
    const framing = core.made(core.api.sinew_framing_create(core.context, core.out, core.error));
    super(core, framing, core.api.sinew_framing_release);
  }

  /** @param {DrawList} list */
  add(list) {
    const { core } = this;
    core.check(core.api.sinew_framing_add(this.pointer, list.pointerFor(core) && list.finish(), core.error));
  }

  /** @param {number[]} point */
  addPoint([x, y, z]) {
    const { core } = this;
    core.floats(core.out, 3).set([x, y, z]);
    core.check(core.api.sinew_framing_add_point(this.pointer, core.out), "the point");
  }

  get bounds() {
    this.core.api.sinew_framing_bounds(this.core.out, this.pointer);
    return boxOf(this.core.floats(this.core.out, 6));
  }

  /** @param {View} [view] @returns {Camera} */
  camera(view = {}) {
    const { core } = this;
    const camera = core.desc("sinew_camera");
    core.check(core.api.sinew_framing_camera(this.pointer, core.desc("sinew_view_desc", view), camera, core.error));
    return core.read("sinew_camera", camera);
  }
}
