// Under the stage: play and pause, the timeline with its markers, and the speed.
import { clamp } from "../lib/vectors.js";
import { byId, create, fillSelect, showSliderValue } from "./dom.js";

/** @import { Marker } from "../lib/asset.js" */
/** @import { Show } from "./show.js" */

const SPEEDS = [0.1, 0.25, 0.5, 0.75, 1, 1.5, 2, 4];
const FRAMES_A_SECOND = 30;
const MARKER_SHOWN_MILLISECONDS = 450;
const SAME_TIME = 1e-4;
const KEYFRAME_MARKER = "NamedKeyframeEvent";

/** @param {Marker} marker */
function labelOf({ name, value }) {
  return name === KEYFRAME_MARKER ? value : [name, value].filter(Boolean).join(": ");
}

export class Transport {
  #play = byId("play", HTMLButtonElement);
  #slider = byId("time", HTMLInputElement);
  #speed = byId("speed", HTMLSelectElement);
  #markerName = byId("marker-name");
  #markerShownUntil = 0;
  #revision = -1;
  #show;

  /** @param {Show} show */
  constructor(show) {
    this.#show = show;
    const labels = SPEEDS.map((speed) => `${speed}×`);
    fillSelect(this.#speed, labels, SPEEDS.indexOf(1));
    this.#speed.addEventListener("change", () => this.changeSpeed(0));
    this.#play.addEventListener("click", () => this.togglePlaying());
    this.#slider.addEventListener("pointerdown", () => show.setPlaying(false));
    this.#slider.addEventListener("input", () => this.holdAt(this.#slider.valueAsNumber));
  }

  get #markers() {
    return this.#show.clip?.markers ?? [];
  }

  showClip() {
    const { duration } = this.#show;
    this.#slider.max = String(duration);
    this.#slider.disabled = duration === 0;
    const strip = byId("markers");
    strip.replaceChildren();
    for (const marker of this.#markers) {
      const title = `${labelOf(marker)}, at ${marker.time.toFixed(2)} s`;
      // The M key goes through them, since a clip may have hundreds.
      const button = create("button", { type: "button", title, tabIndex: -1, onclick: () => this.holdAt(marker.time) });
      button.style.left = `${100 * clamp(marker.time / duration || 0, 0, 1)}%`;
      strip.append(button);
    }
  }

  togglePlaying() {
    this.#show.setPlaying(!this.#show.playing);
  }

  /** @param {number} time */
  holdAt(time) {
    this.#show.playing = false;
    this.#show.seek(time);
  }

  /** @param {number} frames */
  step(frames) {
    this.holdAt((Math.round(this.#show.time * FRAMES_A_SECOND) + frames) / FRAMES_A_SECOND);
  }

  nextMarker() {
    const { time, duration } = this.#show;
    const next = this.#markers.find((marker) => Math.min(marker.time, duration) > time + SAME_TIME) ?? this.#markers[0];
    if (next) this.holdAt(next.time);
  }

  /** @param {number} steps Along the list of speeds. */
  changeSpeed(steps) {
    this.#speed.selectedIndex = clamp(this.#speed.selectedIndex + steps, 0, SPEEDS.length - 1);
    this.#show.speed = SPEEDS[this.#speed.selectedIndex];
  }

  resetSpeed() {
    this.changeSpeed(SPEEDS.indexOf(1) - this.#speed.selectedIndex);
  }

  /** @param {Marker[]} passed In this frame. @param {number} now Milliseconds. */
  refresh(passed, now) {
    const { time, duration, playing, moves, revision } = this.#show;
    if (revision === this.#revision) return;
    this.#revision = revision;
    const named = playing ? passed : this.#markers.filter((marker) => Math.abs(marker.time - time) < SAME_TIME);
    if (named.length > 0) {
      this.#markerName.textContent = [...new Set(named.map(labelOf))].join(" · ");
      this.#markerShownUntil = now + MARKER_SHOWN_MILLISECONDS;
    }
    this.#markerName.hidden = named.length === 0 && !(playing && moves && now < this.#markerShownUntil);
    this.#play.disabled = !moves;
    this.#play.ariaLabel = playing && moves ? "Pause" : "Play";
    document.body.classList.toggle("playing", playing && moves);
    this.#slider.valueAsNumber = time;
    showSliderValue(this.#slider, `${time.toFixed(2)} seconds`);
    byId("clock").textContent = `${time.toFixed(2)} / ${duration.toFixed(2)} s`;
  }
}
