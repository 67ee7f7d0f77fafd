// The WebAssembly module: its memory, its structs and its errors. Nothing here but SinewError is public.

/** @typedef {"argument" | "memory" | "stale" | "not-found" | "io" | "data" | "unsupported" | "limit"} ErrorCode */
/** @typedef {{ kind: string, offset: number, size: number }} Field */
/** @typedef {{ size: number, fields: Map<string, Field>, scratch: number }} Struct */

/** @type {ErrorCode[]} In the order of sinew_result, from 1. */
const ERROR_CODES = ["argument", "memory", "stale", "not-found", "io", "data", "unsupported", "limit"];
const LAYOUT_ENTRY_BYTES = 16;
const WASI_NOT_SUPPORTED = 52;

/** What every failure throws. The code is stable; the wording is not. */
export class SinewError extends Error {
  /** @param {ErrorCode} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.name = "SinewError";
    this.code = code;
  }
}

/**
 * The number of an enum's member.
 * @param {readonly (string | undefined)[]} names @param {string | undefined} name @param {string} what
 */
export function enumValue(names, name, what) {
  if (name !== undefined && !names.includes(name)) {
    throw new SinewError("argument", `${what} is "${name}", and must be one of: ${names.filter(Boolean).join(", ")}`);
  }
  return name === undefined ? undefined : names.indexOf(name);
}

export class Core {
  /** @type {Map<string, Struct>} */
  #structs = new Map();
  #memory;
  #view;
  #decoder = new TextDecoder("utf-8", { ignoreBOM: true });

  /** @param {WebAssembly.Module} module */
  static async instantiate(module) {
    // The C library's formatting links in calls for files, which are never made.
    const calls = WebAssembly.Module.imports(module).map(({ name }) => [name, () => WASI_NOT_SUPPORTED]);
    return new Core(await WebAssembly.instantiate(module, { wasi_snapshot_preview1: Object.fromEntries(calls) }));
  }

  /** @param {WebAssembly.Instance} instance */
  constructor({ exports }) {
    this.api = /** @type {Record<string, (...values: (number | bigint)[]) => number>} */ (exports);
    this.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    this.#view = new DataView(this.#memory.buffer);
    this.api._initialize();
    this.#readLayout();
    /** Where a call writes its sinew_error. */
    this.error = this.allocate(this.sizeOf("sinew_error"));
    /** Room for what a call writes through its `out_` argument. */
    this.out = this.allocate(64);
    this.context = this.made(this.api.sinew_context_create(0, this.out, this.error));
  }

  #readLayout() {
    let fields = new Map();
    for (let at = this.api.web_layout(); this.int(at) !== 0; at += LAYOUT_ENTRY_BYTES) {
      const name = this.text(this.int(at));
      const [kind, offset, size] = [String.fromCharCode(this.int(at + 4)), this.int(at + 8), this.int(at + 12)];
      if (kind === "S") {
        fields = new Map();
        this.#structs.set(name, { size, fields, scratch: 0 });
      } else {
        const camelCase = name.replace(/_(.)/g, (_, letter) => letter.toUpperCase()).replace(/\W/g, "");
        fields.set(camelCase, { kind, offset, size });
      }
    }
  }

  /** Any call that allocates may move the memory, and empty every view of it. */
  get view() {
    if (this.#view.buffer !== this.#memory.buffer) this.#view = new DataView(this.#memory.buffer);
    return this.#view;
  }

  /** @param {number} at */
  int(at) {
    return this.view.getInt32(at, true);
  }

  /** @param {number} at @param {number} count */
  bytes(at, count) {
    return new Uint8Array(this.#memory.buffer, at, count);
  }

  /** @param {number} at @param {number} count */
  ints(at, count) {
    return new Int32Array(this.#memory.buffer, at, count);
  }

  /** @param {number} at @param {number} count */
  floats(at, count) {
    return new Float32Array(this.#memory.buffer, at, count);
  }

  /** @param {number} at */
  text(at) {
    if (at === 0 || this.view.getUint8(at) === 0) return "";
    const rest = new Uint8Array(this.#memory.buffer, at);
    return this.#decoder.decode(rest.subarray(0, rest.indexOf(0)));
  }

  /** @param {number} size */
  allocate(size) {
    const at = size < 2 ** 31 ? this.api.web_allocate(size) : 0;
    if (at === 0) throw new SinewError("memory", `out of memory, for ${size} bytes`);
    return at;
  }

  /**
   * Lends `use` a copy of the bytes, or of the text with a NUL after it.
   * @template T
   * @param {Uint8Array | string} data @param {(at: number) => T} use
   */
  lend(data, use) {
    const bytes = typeof data === "string" ? new TextEncoder().encode(`${data}\0`) : data;
    const at = this.allocate(bytes.length);
    try {
      this.bytes(at, bytes.length).set(bytes);
      return use(at);
    } finally {
      this.api.web_free(at);
    }
  }

  errorMessage() {
    return this.text(this.read("sinew_error", this.error).message);
  }

  /** @param {number} result @param {string} [what] For a call that takes no sinew_error: what it was doing. */
  check(result, what) {
    if (result === 0) return;
    const message = what ? `${what}: ${this.text(this.api.sinew_result_name(result))}` : this.errorMessage();
    throw new SinewError(ERROR_CODES[result - 1], message);
  }

  /** The object that a _create call wrote to `out`. @param {number} result */
  made(result) {
    this.check(result);
    return this.int(this.out);
  }

  /** @param {string} type */
  #struct(type) {
    return /** @type {Struct} */ (this.#structs.get(type));
  }

  /** @param {string} type */
  sizeOf(type) {
    return this.#struct(type).size;
  }

  /**
   * A struct's fields, by their names in camel case. A struct within it is given as its address.
   * @param {string} type @param {number} at
   * @returns {any}
   */
  read(type, at) {
    /** @type {Record<string, unknown>} */
    const values = {};
    for (const [name, field] of this.#struct(type).fields) values[name] = this.#readField(field, at + field.offset);
    return values;
  }

  /** @param {Field} field @param {number} at */
  #readField({ kind, size }, at) {
    const view = this.view;
    if (kind === "i") return view.getInt32(at, true);
    if (kind === "f") return size === 4 ? view.getFloat32(at, true) : [...this.floats(at, size / 4)];
    if (kind === "d") return view.getFloat64(at, true);
    if (kind === "b") return view.getUint8(at) !== 0;
    if (kind === "k") return view.getBigInt64(at, true);
    return kind === "t" ? this.text(view.getInt32(at, true)) : at;
  }

  /** Leaves alone the fields that are undefined. @param {string} type @param {number} at @param {object} values */
  write(type, at, values) {
    const { fields } = this.#struct(type);
    for (const [name, value] of Object.entries(values)) {
      const field = fields.get(name);
      if (!field) throw new SinewError("argument", `"${name}" is not one of: ${[...fields.keys()].join(", ")}`);
      if (value !== undefined) this.#writeField(name, field, at + field.offset, value);
    }
  }

  /** @param {string} name @param {Field} field @param {number} at @param {any} value */
  #writeField(name, { kind, size }, at, value) {
    if (kind === "b") {
      this.view.setUint8(at, value ? 1 : 0);
    } else if (kind === "f" && size > 4) {
      if (value?.length !== size / 4) throw new SinewError("argument", `${name} must be ${size / 4} numbers`);
      this.floats(at, size / 4).set(value);
    } else if (typeof value !== "number") {
      throw new SinewError("argument", `${name} must be a number`);
    } else if (kind === "i") {
      this.view.setInt32(at, value, true);
    } else if (kind === "f") {
      this.view.setFloat32(at, value, true);
    } else {
      this.view.setFloat64(at, value, true);
    }
  }

  /**
   * A desc from its _init call, with these fields set. It lasts until the next of its type is asked for.
   * @param {string} type @param {object} [values]
   */
  desc(type, values = {}) {
    const struct = this.#struct(type);
    struct.scratch ||= this.allocate(struct.size);
    this.api[`${type}_init`](struct.scratch, struct.size);
    this.write(type, struct.scratch, values);
    return struct.scratch;
  }
}

/** An object in the module's memory, which the garbage collector does not free. */
export class Handle {
  #pointer;
  #destroy;

  /** @param {Core} core @param {number} pointer @param {(pointer: number) => void} destroy */
  constructor(core, pointer, destroy) {
    /** Not public. */
    this.core = core;
    this.#pointer = pointer;
    this.#destroy = destroy;
  }

  /** Not public. */
  get pointer() {
    if (this.released) throw new SinewError("stale", `this ${this.constructor.name} has been released`);
    return this.#pointer;
  }

  /** Not public: the pointer, for a call on an object of that core. @param {Core} core */
  pointerFor(core) {
    if (core !== this.core) throw new SinewError("argument", `this ${this.constructor.name} is of another Engine`);
    return this.pointer;
  }

  get released() {
    return this.#pointer === 0;
  }

  /** Gives it up. Whatever is still using it keeps what it needs, so the order does not matter. */
  release() {
    const pointer = this.#pointer;
    this.#pointer = 0;
    if (pointer !== 0) this.#destroy(pointer);
  }
}
