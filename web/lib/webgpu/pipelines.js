// The layouts, and a pipeline for each way that the shaders are used.
import { INSTANCE, LINE_FLOATS } from "../drawing.js";
import { VERTEX_FLOATS } from "./meshes.js";
import { FEATURE, FIRST_TEXTURE_BINDING, SCENE_SHADERS, TEXTURE_SLOTS } from "./shaders.js";

/** @typedef {"mesh" | "ground" | "bone"} Program */

export const SAMPLES = 4;
export const DEPTH_FORMAT = "depth32float";
export const SHADOW_FORMAT = "depth16unorm";

/**
 * Attributes that lie side by side.
 * @param {GPUVertexStepMode} stepMode @param {number} words @param {number} firstLocation
 * @param {GPUVertexFormat[]} formats
 */
function stream(stepMode, words, firstLocation, formats) {
  let end = 0;
  const attributes = formats.map((format, i) => {
    const offset = end;
    end += 4 * Number(format.at(-1));
    return { format, offset, shaderLocation: firstLocation + i };
  });
  return { stepMode, arrayStride: 4 * words, attributes };
}

const STREAMS = {
  mesh: [
    stream("vertex", VERTEX_FLOATS, 0, ["float32x3", "float32x3", ...Array(5).fill("float32x4")]),
    stream("instance", INSTANCE.words, 7, [...Array(6).fill("float32x4"), "sint32x2"]),
  ],
  ground: [],
  bone: [stream("instance", LINE_FLOATS, 0, ["float32x3", "float32x3", "float32x4"])],
};

/** @param {GPUDevice} device */
function createLayouts(device) {
  const { VERTEX, FRAGMENT } = GPUShaderStage;
  /** @type {GPUBindGroupLayoutEntry} */
  const uniforms = { binding: 0, visibility: VERTEX | FRAGMENT, buffer: {} };
  /** @returns {GPUBindGroupLayoutEntry} */
  const storage = (/** @type {number} */ binding) => ({
    binding,
    visibility: VERTEX,
    buffer: { type: "read-only-storage" },
  });
  const textures = TEXTURE_SLOTS.flatMap((_, slot) => [
    { binding: FIRST_TEXTURE_BINDING + 2 * slot, visibility: FRAGMENT, texture: {} },
    { binding: FIRST_TEXTURE_BINDING + 2 * slot + 1, visibility: FRAGMENT, sampler: {} },
  ]);
  return {
    frame: device.createBindGroupLayout({ entries: [uniforms, storage(1), storage(2)] }),
    shadow: device.createBindGroupLayout({
      entries: [
        { binding: 0, visibility: FRAGMENT, texture: { sampleType: "depth" } },
        { binding: 1, visibility: FRAGMENT, sampler: { type: "comparison" } },
      ],
    }),
    // For the shadow's own pass, which cannot read what it writes.
    noShadow: device.createBindGroupLayout({ entries: [] }),
    surface: device.createBindGroupLayout({ entries: [uniforms, storage(1), ...textures] }),
  };
}

export class Pipelines {
  /** @type {Map<string, GPURenderPipeline>} */
  #made = new Map();
  #device;
  #format;
  #module;

  /** @param {GPUDevice} device @param {GPUTextureFormat} format */
  constructor(device, format) {
    this.#device = device;
    this.#format = format;
    this.#module = device.createShaderModule({ code: SCENE_SHADERS });
    this.layouts = createLayouts(device);
  }

  /**
   * @param {Program} program @param {number} features
   * @param {GPUPrimitiveTopology} topology @param {GPUCullMode} cullMode
   */
  get(program, features, topology = "triangle-strip", cullMode = "none") {
    const key = `${program} ${features} ${topology} ${cullMode}`;
    const pipeline = this.#made.get(key) ?? this.#create(program, features, { topology, cullMode });
    this.#made.set(key, pipeline);
    return pipeline;
  }

  /** @param {Program} program @param {number} features @param {GPUPrimitiveState} primitive */
  #create(program, features, primitive) {
    const fromLight = (features & FEATURE.FROM_LIGHT) !== 0;
    const { frame, shadow, noShadow, surface } = this.layouts;
    const bindGroupLayouts = [frame, fromLight ? noShadow : shadow, ...(program === "mesh" ? [surface] : [])];
    const stage = { module: this.#module, constants: { features } };
    return this.#device.createRenderPipeline({
      layout: this.#device.createPipelineLayout({ bindGroupLayouts }),
      vertex: { ...stage, entryPoint: `${program}Vertex`, buffers: STREAMS[program] },
      primitive,
      ...(fromLight ? this.#intoShadow(stage, features, primitive) : this.#intoPicture(stage, features, program)),
    });
  }

  /**
   * @param {GPUProgrammableStage} stage @param {number} features @param {GPUPrimitiveState} primitive
   * @returns {Partial<GPURenderPipelineDescriptor>}
   */
  #intoShadow(stage, features, primitive) {
    const hasHoles = (features & (FEATURE.MASKED | FEATURE.BLENDED)) !== 0;
    const bias = primitive.topology?.startsWith("triangle") ? { depthBias: 4, depthBiasSlopeScale: 1.5 } : {};
    return {
      fragment: hasHoles ? { ...stage, entryPoint: "casterFragment", targets: [] } : undefined,
      depthStencil: { format: SHADOW_FORMAT, depthWriteEnabled: true, depthCompare: "less-equal", ...bias },
    };
  }

  /**
   * @param {GPUProgrammableStage} stage @param {number} features @param {Program} program
   * @returns {Partial<GPURenderPipelineDescriptor>}
   */
  #intoPicture(stage, features, program) {
    const blends = program !== "mesh" || (features & FEATURE.BLENDED) !== 0;
    /** @type {GPUBlendComponent} */
    const over = { operation: "add", srcFactor: "one", dstFactor: "one-minus-src-alpha" };
    /** @type {GPUColorTargetState} */
    const target = {
      format: this.#format,
      blend: blends
        ? { color: features & FEATURE.ADDITIVE ? { ...over, dstFactor: "one" } : over, alpha: over }
        : undefined,
      writeMask: features & FEATURE.DEPTH_ONLY ? 0 : GPUColorWrite.ALL,
    };
    const depthCompare = program === "bone" ? "always" : "less-equal";
    return {
      fragment: { ...stage, entryPoint: `${program}Fragment`, targets: [target] },
      depthStencil: { format: DEPTH_FORMAT, depthWriteEnabled: !blends, depthCompare },
      multisample: { count: SAMPLES },
    };
  }
}

/** @param {GPUDevice} device @param {GPUBindGroupLayout} layout @param {GPUBindingResource[]} resources In order. */
export function bindInOrder(device, layout, resources) {
  return device.createBindGroup({ layout, entries: resources.map((resource, binding) => ({ binding, resource })) });
}
