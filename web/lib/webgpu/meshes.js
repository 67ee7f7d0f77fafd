// The device's copy of a mesh.
import { SinewError } from "../core.js";
import { boxRound, sphereRound } from "../vectors.js";

/** @import { Core } from "../core.js" */

/** A position, a normal, two uvs, a colour, four joints, their weights, and bounds for the first uv. */
export const VERTEX_FLOATS = 26;
const UV_BOUNDS_PLACE = 22;
const FAR_UV = 1e30;
const VERTEX_PLACES = { positions: 0, normals: 3, uvs0: 6, uvs1: 8, colors: 10, joints: 14, weights: 18 };
/** @type {GPUPrimitiveTopology[]} */
const TOPOLOGIES = ["triangle-list", "line-list", "point-list"];
/** No binding may be smaller than one of its items. */
const LEAST_BUFFER_BYTES = 64;

/** @param {GPUDevice} device @param {number} usage @param {number} size @param {string} what */
export function createBuffer(device, usage, size, what) {
  const { maxBufferSize, maxStorageBufferBindingSize } = device.limits;
  const most = usage & GPUBufferUsage.STORAGE ? maxStorageBufferBindingSize : maxBufferSize;
  if (size > most) throw new SinewError("limit", `${what} would take ${size} bytes, and the device allows ${most}`);
  return device.createBuffer({ size: Math.max(size, LEAST_BUFFER_BYTES), usage: usage | GPUBufferUsage.COPY_DST });
}

/** @param {GPUDevice} device @param {number} usage @param {Float32Array<ArrayBuffer> | Int32Array<ArrayBuffer>} data */
export function bufferOf(device, usage, data) {
  const buffer = createBuffer(device, usage, data.byteLength, "a mesh");
  device.queue.writeBuffer(buffer, 0, data);
  return buffer;
}

/**
 * Copies some columns of one table into another.
 * @param {ArrayLike<number>} from @param {number} width Of `from`.
 * @param {{ to: Float32Array, stride: number, at: number, first?: number, count?: number, step?: number }} where
 */
function copyColumns(from, width, { to, stride, at, first = 0, count = width, step = 1 }) {
  for (let row = 0; row * width < from.length; row++) {
    for (let k = 0; k < count; k++) to[row * stride + at + k * step] = from[row * width + first + k];
  }
}

/**
 * For each vertex, the least and the greatest uv of the triangles that it is in. Not every driver keeps a centroid
 * inside its triangle, and a sheet's pieces lie edge to edge, so the shader holds a sample to these.
 * @param {Float32Array} uvs @param {ArrayLike<number>} triangles
 */
export function uvBounds(uvs, triangles) {
  const least = triangles.length > 0 ? FAR_UV : -FAR_UV;
  const bounds = new Float32Array(2 * uvs.length).map((_, i) => (i % 4 < 2 ? least : -least));
  for (let i = 0; i < triangles.length; i++) {
    for (let corner = i - (i % 3), end = corner + 3; corner < end; corner++) {
      for (let axis = 0; axis < 2; axis++) {
        const uv = uvs[2 * triangles[corner] + axis];
        const at = 4 * triangles[i] + axis;
        bounds[at] = Math.min(bounds[at], uv);
        bounds[at + 2] = Math.max(bounds[at + 2], uv);
      }
    }
  }
  return bounds;
}

/** @param {Core} core @param {Record<string, number>} mesh */
function interleave(core, mesh) {
  const { vertexCount, influenceCount } = mesh;
  const to = new Float32Array(VERTEX_FLOATS * vertexCount);
  for (let at = VERTEX_PLACES.colors; at < to.length; at += VERTEX_FLOATS) to.fill(1, at, at + 4);
  /** @type {Record<string, number>} */
  const widths = { positions: 3, normals: 3, uvs0: 2, uvs1: 2, colors: 4 };
  for (const [name, at] of Object.entries(VERTEX_PLACES)) {
    const width = widths[name] ?? influenceCount;
    const from = core[name === "joints" ? "ints" : "floats"](mesh[name], mesh[name] && width * vertexCount);
    copyColumns(from, width, { to, stride: VERTEX_FLOATS, at, count: Math.min(width, 4) });
  }
  const triangles = core.ints(mesh.indices, TOPOLOGIES[mesh.topology] === "triangle-list" ? mesh.indexCount : 0);
  const bounds = mesh.uvs0 ? uvBounds(core.floats(mesh.uvs0, 2 * vertexCount), triangles) : [];
  copyColumns(bounds, 4, { to, stride: VERTEX_FLOATS, at: UV_BOUNDS_PLACE });
  return to;
}

/**
 * For each vertex, a joint and a weight for each influence past the fourth. Then, for each morph target and
 * vertex, the offsets of a position and of a normal.
 * @param {Core} core @param {Record<string, number>} mesh @param {number} count Of those influences.
 */
function gatherExtras(core, mesh, count) {
  const { vertexCount, influenceCount, morphCount } = mesh;
  const morphStart = 2 * count * vertexCount;
  const to = new Float32Array(morphStart + 6 * morphCount * vertexCount);
  const pairs = { to, stride: 2 * count, first: 4, count, step: 2 };
  copyColumns(core.ints(mesh.joints, influenceCount * vertexCount), influenceCount, { ...pairs, at: 0 });
  copyColumns(core.floats(mesh.weights, influenceCount * vertexCount), influenceCount, { ...pairs, at: 1 });
  [mesh.morphPositions, mesh.morphNormals].forEach((offsets, i) => {
    const from = core.floats(offsets, offsets && 3 * morphCount * vertexCount);
    copyColumns(from, 3, { to, stride: 6, at: morphStart + 3 * i });
  });
  return to;
}

export class UploadedMesh {
  /** @param {GPUDevice} device @param {Core} core @param {number} pointer */
  constructor(device, core, pointer) {
    /** @type {Record<string, number>} */
    const mesh = core.read("sinew_mesh_desc", core.api.sinew_mesh_describe(pointer));
    const { vertexCount } = mesh;
    const extraInfluences = Math.max(mesh.influenceCount - 4, 0);
    this.extras = bufferOf(device, GPUBufferUsage.STORAGE, gatherExtras(core, mesh, extraInfluences));
    this.vertices = bufferOf(device, GPUBufferUsage.VERTEX, interleave(core, mesh));
    this.indices = bufferOf(device, GPUBufferUsage.INDEX, core.ints(mesh.indices, mesh.indexCount));
    this.indexCount = mesh.indexCount;
    this.topology = TOPOLOGIES[mesh.topology];
    this.flatShaded = Boolean(mesh.flatShaded);
    this.hasWeights = mesh.influenceCount > 0;
    this.hasMorphs = mesh.morphCount > 0;
    /** As the shaders' Surface has them. */
    this.counts = [vertexCount, extraInfluences, mesh.morphCount, 2 * extraInfluences * vertexCount];
    const colors = core.floats(mesh.colors, mesh.colors && 4 * vertexCount);
    this.seeThrough = colors.some((value, i) => i % 4 === 3 && value < 1);
    /** These two place it for sorting. */
    this.centre = sphereRound(boxRound(core.floats(mesh.positions, 3 * vertexCount))).centre;
    this.firstJoint = this.hasWeights ? core.int(mesh.joints) : 0;
  }

  destroy() {
    for (const buffer of [this.vertices, this.indices, this.extras]) buffer.destroy();
  }
}
