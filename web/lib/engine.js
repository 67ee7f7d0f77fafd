// Starting the core, and loading files into it.
import { Asset } from "./asset.js";
import { Core, SinewError } from "./core.js";

/** @typedef {string | URL | ArrayBuffer | ArrayBufferView} Source A URL to fetch, or the bytes themselves. */

/** @param {ArrayBuffer | ArrayBufferView} data */
function bytesIn(data) {
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  if (data instanceof ArrayBuffer) return new Uint8Array(data);
  throw new SinewError("argument", "the file must be given as an ArrayBuffer or a typed array");
}

/** @param {Source} source */
async function readSource(source) {
  if (typeof source !== "string" && !(source instanceof URL)) return bytesIn(source);
  if (String(source).startsWith("file:") && "process" in globalThis) {
    // Node cannot fetch a file. The name is in a variable so that bundlers leave it alone.
    const name = "node:fs/promises";
    const { readFile } = await import(/* webpackIgnore: true */ /* @vite-ignore */ name);
    return bytesIn(await readFile(new URL(source)));
  }
  const response = await fetch(source);
  if (!response.ok) throw new SinewError("io", `${source}: the server answered ${response.status}`);
  return bytesIn(await response.arrayBuffer());
}

/** One copy of the core, with a memory of its own. Objects that are used together must share one. */
export class Engine {
  /** @param {{ wasm?: Source | WebAssembly.Module }} [options] Default: sinew.wasm, beside this file. */
  static async create({ wasm = new URL("sinew.wasm", import.meta.url) } = {}) {
    if (wasm instanceof WebAssembly.Module) return new Engine(await Core.instantiate(wasm));
    const bytes = /** @type {BufferSource} */ (await readSource(wasm));
    const module = await WebAssembly.compile(bytes).catch((error) => {
      throw new SinewError(
        "unsupported",
        `the core needs WebAssembly with SIMD, and did not compile: ${error.message}`,
      );
    });
    return new Engine(await Core.instantiate(module));
  }

  /** Not public: see create(). @param {Core} core */
  constructor(core) {
    /** Not public. */
    this.core = core;
    this.version = core.text(core.api.sinew_version());
  }

  /** Reads a .sinew file, which `sinew convert` makes from any other. @param {ArrayBuffer | ArrayBufferView} file */
  load(file) {
    const { core } = this;
    const bytes = bytesIn(file);
    const read = (/** @type {number} */ at) =>
      core.made(core.api.sinew_asset_load_baked(core.context, at, bytes.length, 0, core.out, core.error));
    return new Asset(core, core.lend(bytes, read));
  }
}
