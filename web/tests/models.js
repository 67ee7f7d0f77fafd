// The files that the tests play, made from nothing.
import { PNG } from "pngjs";
import { write } from "./support.js";

export const HOSTILE_NAME = "</script><img src=x onerror=alert(1)>";

export function png(width, height, colorAt) {
  const image = new PNG({ width, height });
  for (let i = 0; i < width * height; i++) image.data.set(colorAt(i % width, Math.floor(i / width)), 4 * i);
  return PNG.sync.write(image);
}

class Gltf {
  json = { asset: { version: "2.0" } };

  add(list, item) {
    return (this.json[list] ??= []).push(item) - 1;
  }

  /** Rows of numbers. */
  accessor(rows, Type = Float32Array) {
    const bytes = Buffer.from(Type.from(rows.flat()).buffer);
    const uri = `data:application/octet-stream;base64,${bytes.toString("base64")}`;
    const buffer = this.add("buffers", { uri, byteLength: bytes.length });
    const extremes = (pick) => rows[0].map((_, k) => Math.fround(pick(...rows.map((row) => row[k]))));
    return this.add("accessors", {
      bufferView: this.add("bufferViews", { buffer, byteLength: bytes.length }),
      componentType: Type === Float32Array ? 5126 : 5123,
      type: { 1: "SCALAR", 16: "MAT4" }[rows[0].length] ?? `VEC${rows[0].length}`,
      count: rows.length,
      min: extremes(Math.min),
      max: extremes(Math.max),
    });
  }

  texture(bytes, sampler = {}) {
    const source = this.add("images", { uri: `data:image/png;base64,${bytes.toString("base64")}` });
    return { index: this.add("textures", { source, sampler: this.add("samplers", sampler) }) };
  }

  /** A surface of quads; `pointAt` gives each vertex's attributes from its u and v. */
  sheet(columns, rows, pointAt, material) {
    const points = [];
    const indices = [];
    for (let y = 0; y <= rows; y++) {
      for (let x = 0; x <= columns; x++) {
        const [a, b] = [points.length, points.length + columns + 1];
        if (x < columns && y < rows) indices.push([a], [a + 1], [b], [b], [a + 1], [b + 1]);
        points.push({ TEXCOORD_0: [x / columns, y / rows], ...pointAt(x / columns, y / rows) });
      }
    }
    const column = (name) => points.map((point) => point[name]);
    const names = Object.keys(points[0]).filter((name) => name !== "morph");
    const accessors = names.map((name) => [
      name,
      this.accessor(column(name), /JOINTS/.test(name) ? Uint16Array : undefined),
    ]);
    const primitive = {
      attributes: Object.fromEntries(accessors),
      indices: this.accessor(indices, Uint16Array),
      material: this.add("materials", material),
      targets: points[0].morph && [{ POSITION: this.accessor(column("morph")) }],
    };
    return this.add("meshes", { primitives: [primitive] });
  }

  clip(name, node, path, keys, extras) {
    const input = this.accessor(keys.map(([time]) => [time]));
    const output = this.accessor(keys.map(([, ...value]) => value));
    this.add("animations", {
      name,
      extras,
      samplers: [{ input, output }],
      channels: [{ sampler: 0, target: { node, path } }],
    });
  }

  save(name) {
    const { nodes } = this.json;
    const roots = [...nodes.keys()].filter((i) => !nodes.some(({ children }) => children?.includes(i)));
    return write(name, JSON.stringify({ ...this.json, scenes: [{ nodes: roots }] }));
  }
}

function tube(u, v, radius, height) {
  const NORMAL = [Math.sin(2 * Math.PI * u), 0, Math.cos(2 * Math.PI * u)];
  return { NORMAL, POSITION: [radius * NORMAL[0], height * v, radius * NORMAL[2]] };
}

const turn = (radians) => [0, 0, Math.sin(radians / 2), Math.cos(radians / 2)];
const lowered = (y) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -y, 0, 1];

/** A red and green tube, 2 high, with a joint at its foot and one halfway up. */
export function tentacle(name = "tentacle.gltf") {
  const gltf = new Gltf();
  const stripes = png(1, 4, (_, y) => (y % 2 ? [230, 20, 20, 255] : [20, 200, 20, 255]));
  const pointAt = (u, v) => {
    const point = tube(u, v, 0.25, 2);
    const upper = Math.min(Math.max(4 * v - 1.5, 0), 1);
    const morph = point.NORMAL.map((value) => 0.3 * value);
    return { ...point, JOINTS_0: [0, 1, 0, 0], WEIGHTS_0: [1 - upper, upper, 0, 0], morph };
  };
  const pbrMetallicRoughness = { metallicFactor: 0, baseColorTexture: gltf.texture(stripes, { magFilter: 9728 }) };
  const mesh = gltf.sheet(10, 8, pointAt, { doubleSided: true, pbrMetallicRoughness });
  gltf.json.meshes[mesh].name = "<b>skin</b>";
  const foot = gltf.add("nodes", { name: "foot", children: [1] });
  const knee = gltf.add("nodes", { name: "<i>knee</i>", translation: [0, 1, 0] });
  const skin = gltf.add("skins", { joints: [foot, knee], inverseBindMatrices: gltf.accessor([0, 1].map(lowered)) });
  const body = gltf.add("nodes", { name: "<b>skin</b>", mesh, skin });
  const bend = [0, 1.4, 0].map((angle, i) => [i, ...turn(angle)]);
  const markers = [
    { time: 0.5, name: "Step", value: "Left" },
    { time: 1.5, name: HOSTILE_NAME },
  ];
  gltf.clip("Bend", knee, "rotation", bend, { markers, priority: "Movement" });
  gltf.clip(
    "Lean",
    knee,
    "rotation",
    [0, 1].map((time) => [time, ...turn(-1.2)]),
  );
  gltf.clip(
    HOSTILE_NAME,
    body,
    "weights",
    [0, 1].map((time) => [time, time]),
  );
  return gltf.save(name);
}

/** Tubes in two rows, each with a kind of surface or of deformation of its own. */
export function sampler() {
  const gltf = new Gltf();
  const checks = (a, b, filter) =>
    gltf.texture(
      png(8, 8, (x, y) => ((x + y) % 2 ? a : b)),
      filter,
    );
  const surface = (pbr, rest) => ({ pbrMetallicRoughness: { metallicFactor: 0, ...pbr }, ...rest });
  const [red, blue, clear, square] = [[220, 30, 30, 255], [30, 60, 220, 255], [0, 200, 0, 40], { magFilter: 9728 }];
  const moved = { extensions: { KHR_texture_transform: { scale: [0.4, 1.5], rotation: 0.4, offset: [0.2, 0.1] } } };
  const joints = [0, 1, 2, 3, 4, 5].map((i) => gltf.add("nodes", { translation: [2.4 + 0.25 * (i >> 2), 1.2, 0] }));
  const flipped = [gltf.add("nodes", { translation: [3.3, 1.2, 0], scale: [-1, 1, 1] })];
  const sixWays = () => ({
    JOINTS_0: [0, 1, 2, 3],
    JOINTS_1: [4, 5, 0, 0],
    WEIGHTS_0: [0.17, 0.17, 0.17, 0.17],
    WEIGHTS_1: [0.16, 0.16, 0, 0],
  });
  const plain = (...color) => surface({ baseColorFactor: [...color, 1] });
  const tubes = [
    [surface({ baseColorTexture: checks(red, blue, square) })],
    [surface({ baseColorTexture: { ...checks(red, blue, { wrapT: 33648 }), ...moved } })],
    [surface({ baseColorTexture: checks(red, clear, square) }, { alphaMode: "MASK", doubleSided: true })],
    [surface({ baseColorTexture: checks(blue, clear, square) }, { alphaMode: "BLEND" })],
    [surface({ baseColorFactor: [0.9, 0.5, 0, 0.5] }, { alphaMode: "BLEND" })],
    [surface({ metallicFactor: 1, metallicRoughnessTexture: checks([0, 70, 255, 255], [0, 255, 0, 255], square) })],
    [surface({}, { normalTexture: checks([210, 128, 220, 255], [128, 40, 220, 255], square) })],
    [surface({ baseColorFactor: [0, 0, 0, 1] }, { emissiveFactor: [1, 1, 0], emissiveTexture: checks(red, blue) })],
    [
      plain(0.1, 0.6, 0.6),
      (u, v) => ({ COLOR_0: [v, 1, u], morph: [0.3 * v, 0, 0] }),
      { weights: [0.8], scale: [-1, 1, 1] },
    ],
    [plain(0.5, 0.1, 0.6), sixWays, { skin: gltf.add("skins", { joints }) }],
    [
      plain(0.2, 0.6, 0.1),
      () => ({ JOINTS_0: [0, 0, 0, 0], WEIGHTS_0: [1, 0, 0, 0] }),
      { skin: gltf.add("skins", { joints: flipped }) },
    ],
  ];
  tubes.forEach(([material, more, node], i) => {
    const mesh = gltf.sheet(10, 2, (u, v) => ({ ...tube(u, v, 0.3, 1), ...more?.(u, v) }), material);
    gltf.add("nodes", { mesh, translation: [0.8 * (i % 6), 1.2 * Math.floor(i / 6), 0], ...node });
  });
  return gltf.save("sampler.gltf");
}

/** A skin sheet with a magenta head and a cyan body, and nothing on its outer layers. */
export function skinSheet() {
  const isInner = (x, y) => (y < 16 ? x < 32 : y < 32 || (y >= 48 && x >= 16 && x < 48));
  const colorAt = (x, y) =>
    !isInner(x, y) ? [0, 0, 0, 0] : y < 16 ? [230, 20, 230, 255] : [20, 150 + 60 * ((x + y) % 2), 220, 255];
  return write("skin.png", png(64, 64, colorAt));
}
