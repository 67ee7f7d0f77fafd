// What draws where there is no WebGPU: the ground, the bones, and a box for each rigid part, on a plain canvas.
import { INSTANCE, LINE_FLOATS } from "../lib/drawing.js";
import { boxRound, cornersOf, roundSpacing, sphereRound, transformed, worldToClip } from "../lib/vectors.js";

/** @import { Box, Camera, DrawList } from "../lib/drawing.js" */
/** @typedef {{ camera: Camera, focus: Box, background: number[], ground: string, groundHeight: number }} Setting */

/** Pairs of a box's corners that differ along one axis. */
const BOX_EDGES = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((a) =>
  [1, 2, 4].filter((bit) => a & bit).map((bit) => [a - bit, a]),
);

/** A disc of lines. @param {Box} focus @param {number} height */
function gridLines(focus, height) {
  const { centre, radius } = sphereRound(focus);
  const spacing = roundSpacing(radius / 4);
  const lines = [];
  for (let i = -Math.floor(radius / spacing); i * spacing <= radius; i++) {
    const [across, along] = [i * spacing, Math.sqrt(Math.max(radius ** 2 - (i * spacing) ** 2, 0))];
    lines.push([-along, along].map((z) => [centre[0] + across, height, centre[2] + z]));
    lines.push([-along, along].map((x) => [centre[0] + x, height, centre[2] + across]));
  }
  return lines;
}

export class Sketcher {
  /** @type {Map<number, number[][]>} The corners of each mesh. The page's meshes last as long as it does. */
  #corners = new Map();
  #context;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  }

  /** @param {DrawList} list @param {Setting} setting */
  draw(list, { camera, focus, background, ground, groundHeight }) {
    const context = this.#context;
    const { width, height } = context.canvas;
    const toClip = worldToClip(camera, width / height);
    const pen = Math.max(Math.min(width, height) / 500, 1);
    /** @param {number[][][]} lines @param {string} color @param {number} pens */
    const stroke = (lines, color, pens) => {
      context.beginPath();
      for (const line of lines) {
        const ends = line.map((point) => transformed(toClip, 0, point));
        if (ends.some(([, , z]) => z <= 0)) continue;
        const [from, to] = ends.map(([x, y, , w]) => [((1 + x / w) * width) / 2, ((1 - y / w) * height) / 2]);
        context.moveTo(from[0], from[1]);
        context.lineTo(to[0] + 0.01, to[1]);
      }
      Object.assign(context, { strokeStyle: color, lineWidth: pens * pen, lineCap: "round" });
      context.stroke();
    };
    context.fillStyle = `rgb(${background.join()})`;
    context.fillRect(0, 0, width, height);
    if (ground !== "none") stroke(gridLines(focus, groundHeight), "#7f899c55", 1);
    stroke(this.#partEdges(list), background[0] < 128 ? "#aab6cf" : "#56637d", 1.2);
    const { lines } = list.read();
    const bones = Array.from({ length: lines.length / LINE_FLOATS }, (_, i) =>
      [0, 3].map((end) => [...lines.subarray(i * LINE_FLOATS + end, i * LINE_FLOATS + end + 3)]),
    );
    const joints = bones.map(([, tip]) => [tip, tip]);
    const thickness = Math.min(Math.max(20 / Math.sqrt(bones.length), 1), 3.5);
    stroke(bones, "#f58b12", thickness);
    stroke(joints, "#b85c00", 2 * thickness);
  }

  /** A block's limb ends in no joint, so bones alone would not show it move. @param {DrawList} list */
  #partEdges(list) {
    const { core } = list;
    const { draws, instances } = list.read();
    // On a body that has a skin, the rigid parts are props, and would hide the bones.
    if (draws.some(({ skinned }) => skinned)) return [];
    return draws.flatMap(({ mesh, firstInstance, instanceCount }) => {
      if (!this.#corners.has(mesh)) {
        const { positions, vertexCount } = core.read("sinew_mesh_desc", core.api.sinew_mesh_describe(mesh));
        this.#corners.set(mesh, cornersOf(boxRound(core.floats(positions, 3 * vertexCount))));
      }
      return Array.from({ length: instanceCount }, (_, i) => {
        const at = (firstInstance + i) * INSTANCE.words;
        const placed = (this.#corners.get(mesh) ?? []).map((corner) => transformed(instances, at, corner));
        return BOX_EDGES.map((edge) => edge.map((corner) => placed[corner]));
      }).flat();
    });
  }
}
