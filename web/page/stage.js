// The canvas, and whichever of the renderer and the sketcher draws on it.
import { PALE_BACKGROUND } from "../lib/webgpu/frame.js";
import { Renderer } from "../lib/webgpu/renderer.js";
import { byId, create, notify } from "./dom.js";
import { Orbit } from "./orbit.js";
import { Sketcher } from "./sketcher.js";

/** @import { Asset } from "../lib/asset.js" */
/** @import { Engine } from "../lib/engine.js" */
/** @import { Show } from "./show.js" */

const DARK_BACKGROUND = [52, 58, 72];
const MOST_PIXEL_RATIO = 2;
const MOST_PIXELS_A_SIDE = 4096;
/** More, and the controls would lag behind a slow device. */
const MOST_FRAMES_IN_FLIGHT = 2;

export class Stage {
  element = byId("stage");
  orbit = new Orbit(this.element);
  skeleton = byId("skeleton", HTMLInputElement);
  ground = byId("ground", HTMLInputElement);
  dark = byId("dark", HTMLInputElement);
  onFallBack = () => {};
  #canvas = /** @type {HTMLCanvasElement} */ (this.element.firstElementChild);
  /** @type {Renderer | Sketcher | undefined} */
  #painter;
  #inFlight = 0;
  /** All that the last picture depended on. */
  #shown = "";
  #calm = matchMedia("(prefers-reduced-motion)");

  /** @param {Engine} engine @param {Asset} asset */
  async open(engine, asset) {
    try {
      const renderer = await Renderer.create(engine, this.#canvas, { warn: (text) => notify(`Warning: ${text}.`) });
      this.#painter = renderer;
      const fail = () => this.#fallBack("The graphics device has failed", "Reload the page to try again.");
      renderer.device.lost.then(fail);
      renderer.device.addEventListener("uncapturederror", fail);
      await renderer.prepare(asset);
    } catch {
      if (isSecureContext) this.#fallBack("This browser has no WebGPU", "One that has it shows the whole character.");
      else this.#fallBack("Browsers give no WebGPU to a page from http:", "Open it from https:, or from disk.");
    }
  }

  /** @param {string} cause @param {string} cure */
  #fallBack(cause, cure) {
    if (this.isSketching) return;
    // A canvas keeps the first kind of context that it gave.
    this.#canvas = create("canvas", {});
    this.element.replaceChildren(this.#canvas);
    this.#painter = new Sketcher(this.#canvas);
    this.#shown = "";
    this.#countInFlight(-this.#inFlight);
    this.skeleton.checked = this.skeleton.disabled = true;
    notify(`${cause}, so this is only the moving skeleton. ${cure}`);
    this.onFallBack();
  }

  get isSketching() {
    return this.#painter instanceof Sketcher;
  }

  get isBusy() {
    return this.#inFlight >= MOST_FRAMES_IN_FLIGHT;
  }

  /** @param {number} change */
  #countInFlight(change) {
    this.#inFlight = Math.max(this.#inFlight + change, 0);
    this.element.classList.toggle("drawing", this.#inFlight > 0);
  }

  /** Draws, if anything has changed. @param {Show} show @param {number} seconds Since the last call. */
  refresh(show, seconds) {
    const { clientWidth, clientHeight } = this.element;
    const ratio = Math.min(
      devicePixelRatio,
      MOST_PIXEL_RATIO,
      MOST_PIXELS_A_SIDE / Math.max(clientWidth, clientHeight),
    );
    const [width, height] = [clientWidth, clientHeight].map((side) => Math.max(Math.round(side * ratio), 1));
    const camera = this.orbit.follow(show, width / height, this.#calm.matches ? Infinity : seconds);
    const [skeleton, ground, dark] = [this.skeleton, this.ground, this.dark].map(({ checked }) => checked);
    const shown = [show.revision, this.orbit.revision, width, height, skeleton, ground, dark].join();
    if (shown === this.#shown) return;
    this.#shown = shown;
    if (this.#canvas.width !== width || this.#canvas.height !== height) Object.assign(this.#canvas, { width, height });
    document.body.classList.toggle("dark", dark);
    this.#painter?.draw(show.fillList(skeleton), {
      camera,
      focus: show.framing.bounds,
      background: dark ? DARK_BACKGROUND : PALE_BACKGROUND,
      ground: ground ? "grid" : "none",
      groundHeight: show.motion.groundHeight,
    });
    if (this.#painter instanceof Renderer) {
      const landed = () => this.#countInFlight(-1);
      this.#countInFlight(1);
      this.#painter.device.queue.onSubmittedWorkDone().then(landed, landed);
    }
  }
}
