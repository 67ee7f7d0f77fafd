// One character, and the tracks that play on it. The rules are those of include/sinew/track.h.
import { LOOP_NAMES, PRIORITY_NAMES } from "./asset.js";
import { Handle, SinewError, enumValue } from "./core.js";

/** @import { Clip, Loop, Mask, Priority } from "./asset.js" */
/** @import { Core } from "./core.js" */

/**
 * @typedef {object} PlayOptions
 * @property {number} [weight] Default 1.
 * @property {number} [speed] 0 holds the pose, and below 0 runs backwards. Default 1.
 * @property {Loop} [loop] Default: as the clip says.
 * @property {Priority} [priority] Default: as the clip says.
 * @property {number} [group] Not 0: the other tracks of this group stop, over this track's fade. Default 0.
 * @property {number} [fadeSeconds] Default 0.
 * @property {number} [endFadeSeconds] How long a track that plays once takes to fade out. Default 0.1.
 * @property {number} [time] Where in the clip to start. Default 0.
 * @property {Mask} [mask] Default: the whole body.
 * @property {boolean} [additive] Adds the clip's difference from rest to the other tracks' result.
 * @property {boolean} [paused]
 */

/**
 * @typedef {object} TrackState
 * @property {number} time
 * @property {number} speed
 * @property {number} weight
 * @property {number} targetWeight
 * @property {Loop} loop
 * @property {Priority} priority
 * @property {boolean} paused
 * @property {boolean} stopping It is fading out, and will end.
 * @property {boolean} finished It does not repeat, and has reached the end of its clip.
 */

/** A clip that is playing. Once it has ended, stop() does nothing and the other calls throw "stale". */
export class Track {
  #id;
  #core;

  /** Not public: see Animator.play(). @param {Animator} animator @param {bigint} id @param {Clip} clip */
  constructor(animator, id, clip) {
    this.animator = animator;
    this.clip = clip;
    this.#id = id;
    this.#core = animator.core;
  }

  /** @param {string} what @param {(...values: (number | bigint)[]) => number} call @param {number[]} values */
  #call(what, call, ...values) {
    if (this.ended) throw new SinewError("stale", `the track of "${this.clip.name}" has ended`);
    this.#core.check(call(this.animator.pointer, this.#id, ...values), what);
  }

  get ended() {
    return this.animator.released || this.animator.trackById(this.#id) === undefined;
  }

  /** @returns {TrackState} */
  get state() {
    const at = this.#core.desc("sinew_track_status");
    this.#call("the state", this.#core.api.sinew_track_query, at);
    const state = this.#core.read("sinew_track_status", at);
    return { ...state, loop: LOOP_NAMES[state.loop], priority: PRIORITY_NAMES[state.priority] };
  }

  /** Fades it out while it plays on. It ends in the update that finishes the fade. */
  stop(fadeSeconds = 0) {
    if (!this.ended) this.#call("the fade", this.#core.api.sinew_track_stop, fadeSeconds);
  }

  /** Fires no events. @param {number} time */
  seek(time) {
    this.#call("the time", this.#core.api.sinew_track_seek, time);
  }

  /** @param {number} weight */
  setWeight(weight, fadeSeconds = 0) {
    this.#call("the weight or the fade", this.#core.api.sinew_track_set_weight, weight, fadeSeconds);
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.#call("the speed", this.#core.api.sinew_track_set_speed, speed);
  }

  /** @param {boolean} paused */
  setPaused(paused) {
    this.#call("pausing", this.#core.api.sinew_track_set_paused, paused ? 1 : 0);
  }

  /** @param {Loop} loop */
  setLoop(loop) {
    this.#call("the loop", this.#core.api.sinew_track_set_loop, enumValue(LOOP_NAMES, loop, "loop") ?? 0);
  }

  /** @param {Priority} priority */
  setPriority(priority) {
    const value = enumValue(PRIORITY_NAMES, priority, "priority") ?? 0;
    this.#call("the priority", this.#core.api.sinew_track_set_priority, value);
  }

  /** @param {Mask | undefined} mask */
  setMask(mask) {
    this.#call("the mask", this.#core.api.sinew_track_set_mask, mask?.pointerFor(this.#core) ?? 0);
  }
}

/** A member of a Crowd, which makes, updates and releases it. */
export class Animator extends Handle {
  /** @type {Map<bigint, Track>} */
  #tracks = new Map();

  /** Not public: see Crowd. @param {Core} core @param {number} rig @param {number} index */
  constructor(core, rig, index) {
    const animator = core.made(core.api.sinew_animator_create(rig, 0, core.out, core.error));
    super(core, animator, core.api.sinew_animator_release);
    /** Its place in the crowd. */
    this.index = index;
  }

  /** Starts a new track. @param {Clip} clip @param {PlayOptions} [options] */
  play(clip, options = {}) {
    const { core } = this;
    const desc = core.desc("sinew_play_desc", {
      ...options,
      loop: enumValue(LOOP_NAMES, options.loop, "loop"),
      priority: enumValue(PRIORITY_NAMES, options.priority, "priority"),
      mask: options.mask?.pointerFor(core),
    });
    core.check(core.api.sinew_animator_play(this.pointer, clip.pointerFor(core), desc, core.out, core.error));
    const id = core.view.getBigInt64(core.out, true);
    const track = new Track(this, id, clip);
    this.#tracks.set(id, track);
    return track;
  }

  stopAll(fadeSeconds = 0) {
    this.core.check(this.core.api.sinew_animator_stop_all(this.pointer, fadeSeconds), "the fade");
  }

  /** In the order that they were started, with those that are fading out. */
  get tracks() {
    return [...this.#tracks.values()];
  }

  /** Refused, since its crowd would go on updating it. */
  release() {
    throw new SinewError("argument", "an animator is released by its crowd: resize or release that");
  }

  /** Not public. */
  dismiss() {
    super.release();
  }

  /** Not public. @param {bigint} id */
  trackById(id) {
    return this.#tracks.get(id);
  }

  /** Not public. @param {bigint} id */
  forgetTrack(id) {
    this.#tracks.delete(id);
  }
}
