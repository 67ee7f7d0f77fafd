// What is being shown: which clips play, on how many characters, and at what time. It knows nothing of the page.
import { Mask } from "../lib/asset.js";
import { Crowd } from "../lib/crowd.js";
import { DrawList, Outfit } from "../lib/drawing.js";
import { measureMotion, standInGrid } from "./measure.js";

/** @import { Asset, Clip, Priority, Rig } from "../lib/asset.js" */
/** @import { Engine } from "../lib/engine.js" */
/** @typedef {{ clip: Clip, weight: number, priority: Priority, joint: number }} Layer The joint is -1 for all. */

const CLIP_FADE_SECONDS = 0.2;
const GOLDEN_FRACTION = 0.6180339887498949;

export class Show {
  /** @type {Clip | undefined} None is the rest pose. */
  clip;
  /** @type {Layer | undefined} */
  layer;
  playing = true;
  speed = 1;
  /** In the clip. */
  time = 0;
  /** Goes up whenever the picture would change. */
  revision = 0;
  /** The layer loops at a length of its own, so it needs a time that the clip does not wrap. */
  #layerTime = 0;
  /** @type {Map<Rig, Outfit>} */
  #outfits = new Map();
  #engine;
  #asset;

  /** @param {Engine} engine @param {Asset} asset @param {Clip | undefined} clip */
  constructor(engine, asset, clip) {
    this.#engine = engine;
    this.#asset = asset;
    this.list = new DrawList(engine);
    this.clip = clip;
    this.crowd = new Crowd(clip?.rig ?? asset.rigs[0]);
    this.motion = measureMotion(engine, this.list, this.outfit, clip);
    this.framing = standInGrid(engine, this.crowd, this.motion);
    this.#cue(0);
  }

  get rig() {
    return this.crowd.rig;
  }

  get outfit() {
    const outfit = this.#outfits.get(this.rig) ?? new Outfit(this.#asset, this.rig);
    this.#outfits.set(this.rig, outfit);
    return outfit;
  }

  get duration() {
    return this.clip?.duration ?? 0;
  }

  /** Whether there is anything to play. */
  get moves() {
    return this.duration > 0 || (this.layer?.clip.duration ?? 0) > 0;
  }

  /** @param {Clip | undefined} clip @param {Rig} rig */
  setClip(clip, rig) {
    const changesRig = rig !== this.rig;
    if (changesRig) {
      this.crowd.release();
      this.crowd = new Crowd(rig);
      this.layer = undefined;
    }
    this.clip = clip;
    this.time = this.#layerTime = 0;
    this.#measure();
    this.#cue(this.playing && this.moves && !changesRig ? CLIP_FADE_SECONDS : 0);
  }

  /** @param {Layer | undefined} layer */
  setLayer(layer) {
    const changesClip = layer?.clip !== this.layer?.clip;
    this.layer = layer;
    if (changesClip) this.#measure();
    this.#cue(0);
  }

  /** @param {number} size */
  setCrowdSize(size) {
    this.crowd.resize(size);
    this.#arrange();
    this.#cue(0);
  }

  /** @param {string} slot @param {boolean} visible */
  setVisible(slot, visible) {
    this.outfit.setVisible(slot, visible);
    this.revision++;
  }

  /** @param {boolean} playing */
  setPlaying(playing) {
    this.playing = playing;
    // Or it might be held in the middle of a cross-fade.
    this.#cue(0);
  }

  /** @param {number} time */
  seek(time) {
    this.time = this.#layerTime = Math.min(Math.max(time, 0), this.duration);
    this.#cue(0);
  }

  /** Returns the first character's markers that were passed. @param {number} seconds */
  advance(seconds) {
    const step = seconds * this.speed;
    const events = this.crowd.update(step);
    this.time = this.duration > 0 ? (this.time + step) % this.duration : 0;
    this.#layerTime += step;
    this.revision++;
    return events.filter(({ kind, track }) => kind === "marker" && track.animator.index === 0 && !track.state.stopping);
  }

  /** @param {boolean} skeleton */
  fillList(skeleton) {
    this.list.clear();
    this.list.add(this.crowd, this.outfit, { skeleton: skeleton ? "on" : "auto" });
    return this.list;
  }

  #measure() {
    this.motion.framing.release();
    this.motion = measureMotion(this.#engine, this.list, this.outfit, this.clip, this.layer?.clip);
    this.#arrange();
  }

  #arrange() {
    this.framing.release();
    this.framing = standInGrid(this.#engine, this.crowd, this.motion);
  }

  /** Starts every track afresh, as the settings now stand. @param {number} fadeSeconds */
  #cue(fadeSeconds) {
    const { clip, layer } = this;
    const mask = layer && layer.joint >= 0 ? new Mask(this.rig).setSubtree(layer.joint) : undefined;
    // At its very end, a loop is back at its start.
    const time = Math.min(this.time, this.duration * (1 - 1e-9));
    for (const animator of this.crowd.animators) {
      const lead = (animator.index * GOLDEN_FRACTION) % 1;
      const options = /** @type {const} */ ({ fadeSeconds, loop: "repeat" });
      animator.stopAll(fadeSeconds);
      if (clip) animator.play(clip, { ...options, time: time + lead * clip.duration });
      if (layer) {
        const { weight, priority } = layer;
        const layerTime = this.#layerTime + lead * layer.clip.duration;
        animator.play(layer.clip, { ...options, weight, priority, mask, time: layerTime });
      }
    }
    mask?.release();
    this.crowd.update(0);
    this.revision++;
  }
}
