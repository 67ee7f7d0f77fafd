// The camera. It glides to where the show's framing puts it, and the pointer turns, zooms and pans it from there.
import { axesOf, clamp, minus, plus, sphereRound } from "../lib/vectors.js";

/** @import { Camera } from "../lib/drawing.js" */
/** @import { Show } from "./show.js" */

const HOME_YAW = -0.55;
const LONE_VIEW = { pitch: 0.25, fill: 0.8 };
/** A crowd is seen from higher, so that its back rows show. */
const CROWD_VIEW = { pitch: 0.55, fill: 0.94 };
const STEEPEST_PITCH = 1.55;
const GLIDE_SECONDS = 0.12;
const ZOOM_PER_WHEEL_PIXEL = 0.0015;
const PIXELS_PER_WHEEL_LINE = 30;

export class Orbit {
  /** Goes up whenever the picture would change. */
  revision = 0;
  #yaw = 0;
  #pitch = 0;
  #zoom = 1;
  #pan = [0, 0, 0];
  /** @type {number[] | undefined} Where the glide has got to: a target, a distance, a yaw and a pitch. */
  #home;
  /** @type {Camera | undefined} */
  #camera;
  /** @type {Map<number, number[]>} */
  #pointers = new Map();
  #stage;

  /** @param {HTMLElement} stage */
  constructor(stage) {
    this.#stage = stage;
    stage.addEventListener("pointerdown", (event) => {
      stage.setPointerCapture(event.pointerId);
      this.#pointers.set(event.pointerId, [event.clientX, event.clientY]);
    });
    stage.addEventListener("pointermove", (event) => this.#drag(event));
    stage.addEventListener("lostpointercapture", (event) => this.#pointers.delete(event.pointerId));
    stage.addEventListener("contextmenu", (event) => event.preventDefault());
    stage.addEventListener("dblclick", () => this.reset());
    const scroll = (/** @type {WheelEvent} */ event) => {
      event.preventDefault();
      this.zoomBy(Math.exp(event.deltaY * (event.deltaMode ? PIXELS_PER_WHEEL_LINE : 1) * ZOOM_PER_WHEEL_PIXEL));
    };
    stage.addEventListener("wheel", scroll, { passive: false });
  }

  reset() {
    this.#yaw = this.#pitch = 0;
    this.#zoom = 1;
    this.#pan = [0, 0, 0];
    this.revision++;
  }

  /** @param {number} yaw @param {number} pitch */
  turn(yaw, pitch) {
    const home = this.#home?.[5] ?? 0;
    this.#yaw += yaw;
    this.#pitch = clamp(this.#pitch + pitch, -STEEPEST_PITCH - home, STEEPEST_PITCH - home);
    this.revision++;
  }

  /** @param {number} factor Of the distance. */
  zoomBy(factor) {
    this.#zoom = clamp(this.#zoom * factor, 0.01, 20);
    this.revision++;
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const before = this.#pointers.get(event.pointerId);
    if (!before || !this.#camera) return;
    const now = [event.clientX, event.clientY];
    const [x, y] = minus(now, before).map((pixels) => pixels / this.#stage.clientHeight / this.#pointers.size);
    const other = [...this.#pointers.values()].find((place) => place !== before);
    this.#pointers.set(event.pointerId, now);
    if (!other && event.buttons === 1 && !event.shiftKey) return this.turn(-Math.PI * x, Math.PI * y);
    const { eye, target, fovY } = this.#camera;
    const { right, up } = axesOf(this.#camera);
    const height = 2 * Math.tan(fovY / 2) * Math.hypot(...minus(eye, target));
    this.#pan = plus(plus(this.#pan, right, -x * height), up, y * height);
    const apart = (/** @type {number[]} */ place) => Math.max(Math.hypot(...minus(place, other ?? place)), 1);
    this.zoomBy(apart(before) / apart(now));
  }

  /** Moves the camera on. @param {Show} show @param {number} aspect @param {number} seconds Infinite to arrive at once. */
  follow(show, aspect, seconds) {
    const isAlone = show.crowd.animators.length === 1;
    const view = isAlone ? LONE_VIEW : CROWD_VIEW;
    const framing = isAlone ? show.motion.framing : show.framing;
    const heading = HOME_YAW + Math.atan2(show.rig.forward[0], show.rig.forward[2]);
    const framed = framing.camera({ ...view, aspect, yaw: heading });
    const goal = [...framed.target, Math.hypot(...minus(framed.eye, framed.target)), heading, view.pitch];
    const way = minus(goal, this.#home ?? goal);
    const isThere = way.every((left, i) => Math.abs(left) < 1e-3 * (i < 4 ? goal[3] : 1));
    this.#home = isThere ? goal : plus(goal, way, -Math.exp(-seconds / GLIDE_SECONDS));
    if (way.some((left) => left !== 0)) this.revision++;

    const target = plus(this.#home.slice(0, 3), this.#pan);
    const distance = this.#home[3] * this.#zoom;
    const yaw = this.#home[4] + this.#yaw;
    const pitch = clamp(this.#home[5] + this.#pitch, -STEEPEST_PITCH, STEEPEST_PITCH);
    const back = [Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), Math.cos(yaw) * Math.cos(pitch)];
    const farPlane = distance + Math.hypot(...this.#pan) + 8 * sphereRound(framing.bounds).radius;
    const eye = plus(target, back, distance);
    this.#camera = { ...framed, target, eye, up: [0, 1, 0], nearPlane: distance / 20, farPlane };
    return this.#camera;
  }
}
