// The list of clips, with its search box. After them comes the rest pose of each rig.
import { byId, create, nameOf } from "./dom.js";

/** @import { Asset, Clip, Rig } from "../lib/asset.js" */
/** @typedef {{ clip?: Clip, rig: Rig }} Choice */

export const REST_POSE = "Rest pose";
const FEWEST_CLIPS_TO_SEARCH = 10;

export class ClipList {
  #rows;

  /** @param {Asset} asset @param {Choice} chosen @param {(choice: Choice) => void} choose */
  constructor({ clips, rigs }, chosen, choose) {
    /** @type {Choice[]} */
    const choices = [...clips.map((clip) => ({ clip, rig: clip.rig })), ...rigs.map((rig) => ({ rig }))];
    this.#rows = choices.map(({ clip, rig }) => {
      const name = clip ? nameOf(clip) : rigs.length > 1 ? `${REST_POSE} of ${nameOf(rig)}` : REST_POSE;
      const checked = clip === chosen.clip && rig === chosen.rig;
      const radio = create("input", { type: "radio", name: "clip", checked, onchange: () => choose({ clip, rig }) });
      const length = create("span", { className: "length" }, clip ? `${clip.duration.toFixed(2)} s` : "");
      const words = (name.match(/[^_.|:/]*[_.|:/]*/g) ?? []).flatMap((word) => [word, create("wbr", {})]);
      const row = create("label", {}, radio, create("span", { className: "name", dir: "auto" }, ...words), length);
      byId("clips").append(row);
      return { row, radio, name: name.toLowerCase() };
    });
    this.#rows.find(({ radio }) => radio.checked)?.row.scrollIntoView({ block: "center" });
    byId("clip-count").textContent = String(clips.length);
    const search = byId("search", HTMLInputElement);
    search.hidden = choices.length < FEWEST_CLIPS_TO_SEARCH;
    search.addEventListener("input", () => this.#filter(search.value.trim().toLowerCase()));
    search.addEventListener("keydown", (event) => {
      const first = this.#rows.find(({ row }) => !row.hidden)?.radio;
      if (first && (event.key === "Enter" || event.key === "ArrowDown")) {
        event.preventDefault();
        first.click();
        first.focus();
      }
    });
  }

  /** @param {string} wanted */
  #filter(wanted) {
    for (const { row, name } of this.#rows) row.hidden = !name.includes(wanted);
    byId("no-clips").hidden = this.#rows.some(({ row }) => !row.hidden);
  }

  /** Among those that the search leaves. @param {1 | -1} way */
  step(way) {
    const shown = this.#rows.filter(({ row }) => !row.hidden);
    const at = shown.findIndex(({ radio }) => radio.checked);
    const next = shown.at(at < 0 ? 0 : (at + way) % shown.length);
    next?.radio.click();
    next?.row.scrollIntoView({ block: "nearest" });
  }
}
