// What a .sinew file holds: rigs, and the clips that were packed for them.
import { Handle, SinewError } from "./core.js";

/** @import { Core } from "./core.js" */
/** @typedef {"repeat" | "once" | "hold"} Loop */
/** @typedef {"Core" | "Idle" | "Movement" | "Action" | "Action2" | "Action3" | "Action4"} Priority */
/** @typedef {{ time: number, name: string, value: string }} Marker */

/** @type {readonly (Loop | undefined)[]} */
export const LOOP_NAMES = [undefined, "repeat", "once", "hold"];
/** @type {readonly Priority[]} From the lowest up. */
export const PRIORITIES = Object.freeze(["Core", "Idle", "Movement", "Action", "Action2", "Action3", "Action4"]);
export const PRIORITY_NAMES = [undefined, ...PRIORITIES];

/** @template T @param {number} count @param {(index: number) => T} item */
export function listOf(count, item) {
  return Array.from({ length: count }, (_, index) => item(index));
}

/** The structure of a body. It is released with its asset. */
export class Rig extends Handle {
  /** Not public. @param {Core} core @param {number} rig */
  constructor(core, rig) {
    const { api } = core;
    super(core, api.sinew_rig_retain(rig), api.sinew_rig_release);
    const desc = core.read("sinew_rig_desc", api.sinew_rig_describe(rig));
    /** @type {string} */
    this.name = desc.name;
    /** @type {number} */
    this.metresPerUnit = desc.metresPerUnit;
    /** @type {number[]} The way that the body faces. */
    this.forward = desc.forward;
    /** The longest side of its bounds at rest. */
    this.extent = api.sinew_rig_extent(rig);
    /** @type {{ name: string, parent: number }[]} A parent comes before its children; a root's is -1. */
    this.joints = listOf(api.sinew_rig_joint_count(rig), (i) => core.read("sinew_joint", api.sinew_rig_joint(rig, i)));
    /** @type {{ name: string, joint: number }[]} Morph weights and other animated numbers. */
    this.channels = listOf(api.sinew_rig_channel_count(rig), (i) =>
      core.read("sinew_channel", api.sinew_rig_channel(rig, i)),
    );
    /** @type {{ name: string, joint: number }[]} */
    this.attachments = listOf(api.sinew_rig_attachment_count(rig), (i) =>
      core.read("sinew_attachment", api.sinew_rig_attachment(rig, i)),
    );
    /** @type {{ name: string, joints: number[], paletteStart: number }[]} A palette has one skin after another. */
    this.skins = listOf(api.sinew_rig_skin_count(rig), (i) => {
      const { name, joints, jointCount } = core.read("sinew_skin", api.sinew_rig_skin(rig, i));
      return { name, joints: [...core.ints(joints, jointCount)], paletteStart: api.sinew_rig_palette_start(rig, i) };
    });
    /** The matrices in one character's palette. */
    this.paletteCount = api.sinew_rig_palette_count(rig);
  }
}

/** An animation. It is released with its asset. */
export class Clip extends Handle {
  /** Not public. @param {Core} core @param {number} clip @param {Rig[]} rigs */
  constructor(core, clip, rigs) {
    const { api } = core;
    super(core, api.sinew_clip_retain(clip), api.sinew_clip_release);
    const desc = core.read("sinew_clip_desc", api.sinew_clip_describe(clip));
    /** @type {string} */
    this.name = desc.name;
    /** In seconds. */
    this.duration = api.sinew_clip_duration(clip);
    this.loop = /** @type {Loop} */ (LOOP_NAMES[desc.loop]);
    this.priority = /** @type {Priority} */ (PRIORITY_NAMES[desc.priority]);
    /** @type {Marker[]} In order of time. */
    this.markers = listOf(api.sinew_clip_marker_count(clip), (i) =>
      core.read("sinew_marker", api.sinew_clip_marker(clip, i)),
    );
    const packedFor = api.sinew_clip_packed_rig(clip);
    /** The rig that it was packed for. It plays on others too, by the names of their joints. */
    this.rig = rigs.find((rig) => rig.pointer === packedFor) ?? rigs[0];
  }
}

export class Asset extends Handle {
  /** Not public: see Engine.load(). @param {Core} core @param {number} asset */
  constructor(core, asset) {
    const { api } = core;
    super(core, asset, () => {
      for (const part of [...this.clips, ...this.rigs]) part.release();
      api.sinew_asset_release(asset);
    });
    /** @type {readonly Rig[]} */
    this.rigs = listOf(api.sinew_asset_rig_count(asset), (i) => new Rig(core, api.sinew_asset_rig(asset, i)));
    /** @type {readonly Clip[]} */
    this.clips = listOf(
      api.sinew_asset_clip_count(asset),
      (i) => new Clip(core, api.sinew_asset_clip(asset, i), [...this.rigs]),
    );
    /** What the reader skipped. */
    this.warnings = listOf(api.sinew_asset_warning_count(asset), (i) => core.text(api.sinew_asset_warning(asset, i)));
  }

  /** The first clip of that name. When there is none, the error lists the nearest. @param {string} name */
  clip(name) {
    const { core } = this;
    const found = this.clips.find((clip) => clip.name === name);
    if (found) return found;
    core.lend(name, (text) => core.api.sinew_asset_find_clip(this.pointer, text, core.error));
    throw new SinewError("not-found", core.errorMessage());
  }
}

/** A factor from 0 to 1 for each joint, which scales a track there. Tracks see changes to it at once. */
export class Mask extends Handle {
  #rig;

  /** @param {Rig} rig @param {number} [factor] Where every joint starts. */
  constructor(rig, factor = 0) {
    const { core } = rig;
    const mask = core.made(core.api.sinew_mask_create(rig.pointer, factor, core.out, core.error));
    super(core, mask, core.api.sinew_mask_release);
    this.#rig = rig;
  }

  /** @param {string | number} joint */
  #indexOf(joint) {
    const index = typeof joint === "number" ? joint : this.#rig.joints.findIndex(({ name }) => name === joint);
    if (!this.#rig.joints[index]) throw new SinewError("not-found", `the rig has no joint "${joint}"`);
    return index;
  }

  /** @param {string | number} joint A name or an index. */
  setJoint(joint, factor = 1) {
    this.core.check(this.core.api.sinew_mask_set_joint(this.pointer, this.#indexOf(joint), factor), "the factor");
    return this;
  }

  /** The joint, its descendants and their channels. @param {string | number} joint A name or an index. */
  setSubtree(joint, factor = 1) {
    this.core.check(this.core.api.sinew_mask_set_subtree(this.pointer, this.#indexOf(joint), factor), "the factor");
    return this;
  }
}
