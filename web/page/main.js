// Starts the page from the core and the asset that it carries, and runs its frames.
import { Engine } from "../lib/engine.js";
import { ClipList, REST_POSE } from "./clip_list.js";
import { byId, counted, nameOf, notify } from "./dom.js";
import { listenToKeys } from "./keys.js";
import { CrowdPanel, LayerPanel, showParts } from "./panels.js";
import { Show } from "./show.js";
import { Stage } from "./stage.js";
import { Transport } from "./transport.js";

/** @import { Asset, Clip } from "../lib/asset.js" */
/** @import { DrawList } from "../lib/drawing.js" */

/** A tab that was hidden goes on from where it was. */
const LONGEST_STEP_SECONDS = 0.25;
const LOOP_WORDS = { repeat: "loops", once: "plays once", hold: "holds its last pose" };

/** @param {string} id */
function takeBytes(id) {
  const holder = byId(id);
  const letters = atob(holder.textContent ?? "");
  holder.remove();
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < letters.length; i++) bytes[i] = letters.charCodeAt(i);
  return bytes;
}

/** A first sight should be of the body moving, and not of a T-pose or of its death. @param {readonly Clip[]} clips */
function openingClip(clips) {
  const moving = clips.filter(({ duration }) => duration > 0.1);
  const named = [/(^|\W)walk(ing)?(_a|_loop)?$/i, /(^|\W)idle/i].map((word) =>
    moving.find(({ name }) => word.test(name)),
  );
  return named.find(Boolean) ?? moving[0] ?? clips[0];
}

/** As a model with no materials is, which the pale background would swallow. @param {DrawList} list */
function isMostlyWhite(list) {
  const { core } = list;
  const isPale = (/** @type {ArrayLike<number>} */ color) => Math.min(color[0], color[1], color[2]) >= 0.6;
  let [white, all] = [0, 0];
  for (const draw of list.read().draws) {
    const { baseColor, baseColorTexture } = core.read("sinew_material", draw.material);
    const { vertexCount, colors } = core.read("sinew_mesh_desc", core.api.sinew_mesh_describe(draw.mesh));
    const isPlain = core.read("sinew_texture", baseColorTexture).image < 0 && isPale(baseColor);
    for (let v = 0; isPlain && v < vertexCount; v++) white += +(!colors || isPale(core.floats(colors + 16 * v, 3)));
    all += vertexCount;
  }
  return 4 * white > 3 * all;
}

/** @param {Show} show @param {Asset} asset */
function showCaptions({ clip, rig }, asset) {
  const markers = clip?.markers.length ? [counted(clip.markers.length, "marker")] : [];
  byId("clip-name").textContent = clip ? nameOf(clip) : REST_POSE;
  byId("clip-facts").textContent = clip
    ? [`${clip.priority} priority`, LOOP_WORDS[clip.loop], ...markers].join(" · ")
    : "";
  byId("summary").textContent = `${counted(rig.joints.length, "joint")} · ${counted(asset.clips.length, "clip")}`;
}

/** @param {unknown} error */
function giveUp(error) {
  document.body.classList.add("failed");
  byId("notice").replaceChildren();
  notify(`This animation cannot be shown: ${error instanceof Error ? error.message : error}.`);
}

/** @param {Show} show @param {Stage} stage @param {Transport} transport @param {CrowdPanel} crowd */
function runFrames(show, stage, transport, crowd) {
  let last = performance.now();
  const drawFrame = (/** @type {number} */ now) => {
    const seconds = Math.min(Math.max(now - last, 0) / 1000, LONGEST_STEP_SECONDS);
    last = now;
    const plays = show.playing && show.moves;
    const start = performance.now();
    const passed = plays ? show.advance(seconds) : [];
    const animated = performance.now();
    stage.refresh(show, seconds);
    if (plays) crowd.countFrame(now, animated - start, performance.now() - animated);
    else crowd.skipFrame(now);
    return passed;
  };
  const onFrame = (/** @type {number} */ now) => {
    try {
      transport.refresh(stage.isBusy ? [] : drawFrame(now), now);
      requestAnimationFrame(onFrame);
    } catch (error) {
      giveUp(error);
    }
  };
  onFrame(last);
}

async function startPage() {
  byId("title").textContent = document.title;
  const engine = await Engine.create({ wasm: takeBytes("core") });
  const asset = engine.load(takeBytes("asset"));
  const stage = new Stage();
  await stage.open(engine, asset);
  const show = new Show(engine, asset, openingClip(asset.clips));
  show.playing = !matchMedia("(prefers-reduced-motion)").matches;
  stage.dark.checked = isMostlyWhite(show.fillList(false));
  const [transport, layer, crowd] = [new Transport(show), new LayerPanel(show), new CrowdPanel(show)];
  const describe = (/** @type {boolean} */ isNewRig) => {
    if (isNewRig) {
      layer.showRig(asset.clips);
      crowd.showRig(stage.isSketching);
      showParts(show);
    }
    layer.describe();
    transport.showClip();
    showCaptions(show, asset);
  };
  const clips = new ClipList(asset, show, ({ clip, rig }) => {
    const isNewRig = rig !== show.rig;
    show.setClip(clip, rig);
    describe(isNewRig);
  });
  describe(true);
  stage.onFallBack = () => crowd.showRig(true);
  listenToKeys(stage, transport, clips);
  byId("reframe").addEventListener("click", () => stage.orbit.reset());
  for (const tab of /** @type {NodeListOf<HTMLInputElement>} */ (document.getElementsByName("tab"))) {
    tab.addEventListener("change", () => (document.body.dataset.tab = tab.value));
  }
  runFrames(show, stage, transport, crowd);
}

startPage().catch(giveUp);
