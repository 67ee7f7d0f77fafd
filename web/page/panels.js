// The controls beside the stage: the layer, the crowd with its costs, and the parts.
import { PRIORITIES } from "../lib/asset.js";
import { byId, counted, create, fillSelect, nameOf, showSliderValue } from "./dom.js";

/** @import { Clip } from "../lib/asset.js" */
/** @import { Show } from "./show.js" */

const CROWD_SIZES = [1, 4, 9, 25, 49, 100, 250, 500, 1000, 2500, 5000];
/** A crowd's palettes must fit one buffer, on any device. */
const MOST_JOINTS_IN_A_CROWD = 1e6;
const MOST_SKETCHED = 49;
const COSTS_SHOWN_EVERY_MILLISECONDS = 500;

export class LayerPanel {
  #clip = byId("layer-clip", HTMLSelectElement);
  #weight = byId("layer-weight", HTMLInputElement);
  #priority = byId("layer-priority", HTMLSelectElement);
  #joint = byId("layer-joint", HTMLSelectElement);
  /** @type {Clip[]} */
  #clips = [];
  #show;

  /** @param {Show} show */
  constructor(show) {
    this.#show = show;
    fillSelect(this.#priority, PRIORITIES, PRIORITIES.length - 1);
    for (const control of [this.#clip, this.#weight, this.#priority, this.#joint]) {
      control.addEventListener("input", () => this.#apply());
    }
  }

  /** @param {readonly Clip[]} clips The whole file's. */
  showRig(clips) {
    const { rig } = this.#show;
    this.#clips = clips.filter((clip) => clip.rig === rig);
    fillSelect(this.#clip, ["None", ...this.#clips.map(nameOf)]);
    fillSelect(this.#joint, ["Whole body", ...rig.joints.map((joint) => `From ${nameOf(joint)}`)]);
  }

  #apply() {
    const clip = this.#clips[this.#clip.selectedIndex - 1];
    const priority = PRIORITIES[this.#priority.selectedIndex];
    const [weight, joint] = [this.#weight.valueAsNumber, this.#joint.selectedIndex - 1];
    this.#show.setLayer(clip && { clip, weight, priority, joint });
    this.describe();
  }

  describe() {
    const { layer, clip } = this.#show;
    const percent = `${Math.round(100 * this.#weight.valueAsNumber)}%`;
    byId("layer", HTMLFieldSetElement).disabled = !layer;
    byId("layer-weight-figure").textContent = percent;
    showSliderValue(this.#weight, percent);
    let hint = "Play a second clip at the same time.";
    if (layer && clip) {
      const rank = Math.sign(PRIORITIES.indexOf(layer.priority) - PRIORITIES.indexOf(clip.priority));
      hint = [
        `Below the main clip's ${clip.priority}: it moves only the joints which that leaves alone.`,
        `Level with the main clip's ${clip.priority}: they mix by weight.`,
        `Above the main clip's ${clip.priority}: it takes its share of each joint first.`,
      ][rank + 1];
    }
    byId("layer-hint").textContent = hint;
  }
}

export class CrowdPanel {
  #slider = byId("crowd", HTMLInputElement);
  #sums = { frames: 0, animate: 0, draw: 0, since: 0 };
  #show;

  /** @param {Show} show */
  constructor(show) {
    this.#show = show;
    this.#slider.addEventListener("input", () => this.#apply());
  }

  /** @param {boolean} isSketching */
  showRig(isSketching) {
    const { joints, paletteCount } = this.#show.rig;
    const most = isSketching ? MOST_SKETCHED : MOST_JOINTS_IN_A_CROWD / Math.max(joints.length, paletteCount);
    this.#slider.max = String(CROWD_SIZES.slice(1).filter((size) => size <= most).length);
    this.#apply();
  }

  #apply() {
    const size = CROWD_SIZES[this.#slider.valueAsNumber];
    this.#show.setCrowdSize(size);
    byId("crowd-figure").textContent = size.toLocaleString("en");
    showSliderValue(this.#slider, counted(size, "character"));
    this.skipFrame(performance.now());
  }

  /** For a frame in which nothing played. @param {number} now */
  skipFrame(now) {
    this.#sums = { frames: 0, animate: 0, draw: 0, since: now };
  }

  /** A browser's clock is coarse, so only a mean says much. @param {number} now @param {number} animate @param {number} draw */
  countFrame(now, animate, draw) {
    const sums = this.#sums;
    sums.frames++;
    sums.animate += animate;
    sums.draw += draw;
    if (now - sums.since < COSTS_SHOWN_EVERY_MILLISECONDS) return;
    const mean = (/** @type {number} */ sum) => `${(sum / sums.frames).toFixed(sum < 10 * sums.frames ? 2 : 0)} ms`;
    const rate = (1000 * sums.frames) / (now - sums.since);
    byId("cost-animate").textContent = mean(sums.animate);
    byId("cost-draw").textContent = mean(sums.draw);
    byId("cost-rate").textContent = `${rate.toFixed(rate < 10 ? 1 : 0)} fps`;
    this.skipFrame(now);
  }
}

/** @param {Show} show */
export function showParts(show) {
  const { slots } = show.outfit;
  const parts = byId("parts");
  parts.replaceChildren();
  for (const name of slots) {
    const box = create("input", { type: "checkbox", role: "switch", checked: true });
    box.addEventListener("change", () => show.setVisible(name, box.checked));
    show.setVisible(name, true);
    parts.append(create("label", { className: "switch" }, create("span", { dir: "auto" }, nameOf({ name })), box));
  }
  byId("part-count").textContent = String(slots.length);
  byId("parts-section").hidden = slots.length === 0;
}
