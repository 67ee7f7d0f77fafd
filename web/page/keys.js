// The keyboard. Where `sinew view` has a key for something, it is the same one.
import { byId, create } from "./dom.js";

/** @import { ClipList } from "./clip_list.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Transport } from "./transport.js" */

const RADIANS_PER_PRESS = Math.PI / 16;
const ZOOM_PER_PRESS = 0.88;

/** Whether the control that has the focus needs the key for itself. @param {KeyboardEvent} event */
function isForControl({ target, key }) {
  const control = /** @type {HTMLElement} */ (target);
  if (control.matches("select, [type=search], dialog *")) return true;
  if (key === " ") return control.matches("button, summary, [type=checkbox]");
  return /^(Arrow|Home|End)/.test(key) && control.matches("[type=radio], [type=range]:not(#time)");
}

/** @param {Stage} stage @param {Transport} transport @param {ClipList} clips */
export function listenToKeys(stage, transport, clips) {
  const { orbit } = stage;
  const dialog = byId("keys", HTMLDialogElement);
  const turn = (/** @type {number} */ yaw, /** @type {number} */ pitch) => () =>
    orbit.turn(yaw * RADIANS_PER_PRESS, pitch * RADIANS_PER_PRESS);
  const faster = () => transport.changeSpeed(1);
  /** @type {[keys: string, does: string, actions: Record<string, () => void>][]} */
  const table = [
    ["Space", "Play or pause", { " ": () => transport.togglePlaying() }],
    ["← →", "Step one frame", { arrowleft: () => transport.step(-1), arrowright: () => transport.step(1) }],
    ["Home End", "First or last frame", { home: () => transport.holdAt(0), end: () => transport.holdAt(Infinity) }],
    ["M", "Next marker", { m: () => transport.nextMarker() }],
    [
      "+ − 1",
      "Faster, slower, normal",
      { "+": faster, "=": faster, "-": () => transport.changeSpeed(-1), 1: () => transport.resetSpeed() },
    ],
    ["N P", "Next or previous clip", { n: () => clips.step(1), p: () => clips.step(-1) }],
    ["Shift ← →", "Orbit round", { "shift arrowleft": turn(1, 0), "shift arrowright": turn(-1, 0) }],
    ["Shift ↑ ↓", "Orbit over and under", { "shift arrowup": turn(0, 1), "shift arrowdown": turn(0, -1) }],
    ["I O", "Zoom in or out", { i: () => orbit.zoomBy(ZOOM_PER_PRESS), o: () => orbit.zoomBy(1 / ZOOM_PER_PRESS) }],
    ["F", "Frame the motion again", { f: () => orbit.reset() }],
    ["S G", "Skeleton, ground", { s: () => stage.skeleton.click(), g: () => stage.ground.click() }],
    ["?", "These keys", { "?": () => dialog.showModal() }],
  ];
  for (const [keys, does] of table) {
    const caps = keys.split(" ").map((key) => create("kbd", {}, key));
    byId("key-list").append(create("dt", {}, ...caps), create("dd", {}, does));
  }
  const actions = new Map(table.flatMap((row) => Object.entries(row[2])));
  byId("show-keys").addEventListener("click", () => dialog.showModal());
  document.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const action = (event.shiftKey && actions.get(`shift ${key}`)) || actions.get(key);
    if (!action || event.ctrlKey || event.metaKey || event.altKey || isForControl(event)) return;
    event.preventDefault();
    action();
  });
}
