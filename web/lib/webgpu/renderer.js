// Draws a draw list into a canvas: the shadow map; then all that is solid, the ground, all that is blended,
// and the bones.
import { SinewError } from "../core.js";
import { Framing, LINE_FLOATS } from "../drawing.js";
import { clamp } from "../vectors.js";
import { planCalls } from "./calls.js";
import { FRAME_BYTES, composeFrame } from "./frame.js";
import { createBuffer } from "./meshes.js";
import { DEPTH_FORMAT, Pipelines, SAMPLES, SHADOW_FORMAT, bindInOrder } from "./pipelines.js";
import { FEATURE } from "./shaders.js";
import { Uploads } from "./uploads.js";

/** @import { Asset } from "../asset.js" */
/** @import { DrawList } from "../drawing.js" */
/** @import { Engine } from "../engine.js" */
/** @import { Call } from "./calls.js" */
/** @import { DrawOptions } from "./frame.js" */
/** @typedef {"instances" | "lines" | "palette" | "weights"} BufferName */

const SMALLEST_SHADOW_MAP = 256;
const LARGEST_SHADOW_MAP = 2048;

/**
 * @param {GPUDevice} device @param {GPUTextureFormat} format @param {GPUBindGroupLayout} shadowLayout
 * @param {{ width: number, height: number }} canvas
 */
function createTargets(device, format, shadowLayout, { width, height }) {
  const usage = GPUTextureUsage.RENDER_ATTACHMENT;
  const shadowSide = clamp(Math.max(width, height), SMALLEST_SHADOW_MAP, LARGEST_SHADOW_MAP);
  const textures = [
    device.createTexture({ size: [width, height], format, usage, sampleCount: SAMPLES }),
    // The canvas could be resolved into through an sRGB view, but SwiftShader then leaves the colours linear.
    device.createTexture({ size: [width, height], format, usage: usage | GPUTextureUsage.COPY_SRC }),
    device.createTexture({ size: [width, height], format: DEPTH_FORMAT, usage, sampleCount: SAMPLES }),
    device.createTexture({
      size: [shadowSide, shadowSide],
      format: SHADOW_FORMAT,
      usage: usage | GPUTextureUsage.TEXTURE_BINDING,
    }),
  ];
  const [color, resolveTarget, depth, shadow] = textures.map((texture) => texture.createView());
  const sampler = device.createSampler({ compare: "less-equal", magFilter: "linear", minFilter: "linear" });
  const shadowGroup = bindInOrder(device, shadowLayout, [shadow, sampler]);
  const destroy = () => textures.forEach((texture) => texture.destroy());
  return { width, height, shadowSide, color, resolveTarget, picture: textures[1], depth, shadow, shadowGroup, destroy };
}

export class Renderer {
  /** @type {Record<string, GPUBuffer>} */
  #buffers = {};
  /** @type {ReturnType<typeof createTargets> | undefined} */
  #targets;
  #engine;
  #context;
  #format;
  #pipelines;
  #uploads;

  /**
   * Throws "unsupported" where there is no WebGPU, and then leaves the canvas free for another use.
   * @param {Engine} engine @param {HTMLCanvasElement | OffscreenCanvas} canvas
   * @param {{ warn?: (message: string) => void }} [options] `warn` hears of what is left out. Default: the console.
   */
  static async create(engine, canvas, { warn = console.warn } = {}) {
    const adapter = await globalThis.navigator?.gpu?.requestAdapter();
    const device = await adapter?.requestDevice();
    const context = device && /** @type {GPUCanvasContext | null} */ (canvas.getContext("webgpu"));
    if (!context) throw new SinewError("unsupported", "this browser has no WebGPU, or has it turned off");
    return new Renderer(engine, device, context, warn);
  }

  /**
   * Not public: see create().
   * @param {Engine} engine @param {GPUDevice} device @param {GPUCanvasContext} context
   * @param {(message: string) => void} warn
   */
  constructor(engine, device, context, warn) {
    const format = navigator.gpu.getPreferredCanvasFormat();
    /** Watch its `lost` promise: a renderer does not outlive its device. */
    this.device = device;
    this.#engine = engine;
    this.#context = context;
    this.#format = /** @type {GPUTextureFormat} */ (`${format}-srgb`);
    context.configure({ device, format, usage: GPUTextureUsage.COPY_DST });
    this.#pipelines = new Pipelines(device, this.#format);
    this.#uploads = new Uploads(device, engine.core, this.#pipelines.layouts.surface, warn);
    this.#buffers.frame = createBuffer(device, GPUBufferUsage.UNIFORM, FRAME_BYTES, "the lights");
  }

  /** Decodes the asset's textures. Without this, its first frames are drawn with none. @param {Asset} asset */
  prepare(asset) {
    return this.#uploads.prepare(asset);
  }

  /** Over the whole canvas, at the size that it has. @param {DrawList} list @param {DrawOptions} [options] */
  draw(list, options = {}) {
    list.pointerFor(this.#engine.core);
    const { canvas } = this.#context;
    if (canvas.width === 0 || canvas.height === 0) return;
    const targets = this.#fitTargets();
    const camera = options.camera ?? this.#frameFromFront(list);
    const contents = list.read();
    const frame = composeFrame(contents, camera, options, targets);
    const { casters, solid, blended, sortedInstances } = planCalls(contents, this.#uploads, camera, frame.shadowed);
    const { VERTEX, STORAGE } = GPUBufferUsage;
    this.device.queue.writeBuffer(this.#buffers.frame, 0, frame.uniforms);
    this.#fill("instances", VERTEX, contents.instances, sortedInstances);
    this.#fill("lines", VERTEX, contents.lines);
    this.#fill("palette", STORAGE, contents.palette);
    this.#fill("weights", STORAGE, contents.weights);
    const shared = ["frame", "palette", "weights"].map((name) => ({ buffer: this.#buffers[name] }));
    const frameGroup = bindInOrder(this.device, this.#pipelines.layouts.frame, shared);
    const boneCount = contents.lines.length / LINE_FLOATS;

    const commands = this.device.createCommandEncoder();
    if (frame.shadowed) {
      const pass = commands.beginRenderPass({
        colorAttachments: [],
        depthStencilAttachment: {
          view: targets.shadow,
          depthClearValue: 1,
          depthLoadOp: "clear",
          depthStoreOp: "store",
        },
      });
      pass.setBindGroup(0, frameGroup);
      pass.setBindGroup(1, bindInOrder(this.device, this.#pipelines.layouts.noShadow, []));
      this.#drawMeshes(pass, casters);
      // Bones that stand in for a body also stand in for its shadow.
      if (contents.draws.length === 0) this.#drawBones(pass, boneCount, FEATURE.FROM_LIGHT);
      pass.end();
    }
    const { resolveTarget, picture, width, height } = targets;
    const pass = commands.beginRenderPass({
      colorAttachments: [
        { view: targets.color, resolveTarget, clearValue: frame.clearColor, loadOp: "clear", storeOp: "discard" },
      ],
      depthStencilAttachment: {
        view: targets.depth,
        depthClearValue: 1,
        depthLoadOp: "clear",
        depthStoreOp: "discard",
      },
    });
    pass.setBindGroup(0, frameGroup);
    pass.setBindGroup(1, targets.shadowGroup);
    this.#drawMeshes(pass, solid);
    if (frame.showsGround) {
      pass.setPipeline(this.#pipelines.get("ground", frame.shadowed ? FEATURE.SHADOWED : 0));
      pass.draw(4);
    }
    this.#drawMeshes(pass, blended);
    this.#drawBones(pass, boneCount, 0);
    pass.end();
    commands.copyTextureToTexture({ texture: picture }, { texture: this.#context.getCurrentTexture() }, [
      width,
      height,
    ]);
    this.device.queue.submit([commands.finish()]);
    this.#uploads.sweep();
  }

  release() {
    this.#uploads.sweep(0);
    this.#context.unconfigure();
    this.device.destroy();
  }

  #fitTargets() {
    const { canvas } = this.#context;
    if (this.#targets?.width !== canvas.width || this.#targets.height !== canvas.height) {
      this.#targets?.destroy();
      this.#targets = createTargets(this.device, this.#format, this.#pipelines.layouts.shadow, canvas);
    }
    return this.#targets;
  }

  /** @param {DrawList} list */
  #frameFromFront(list) {
    const { width, height } = this.#context.canvas;
    const framing = new Framing(this.#engine);
    framing.add(list);
    const camera = framing.camera({ aspect: width / height });
    framing.release();
    return camera;
  }

  /** @param {BufferName} name @param {number} usage @param {ArrayBufferView<ArrayBuffer>[]} arrays One after another. */
  #fill(name, usage, ...arrays) {
    const size = arrays.reduce((sum, array) => sum + array.byteLength, 0);
    if (!(this.#buffers[name]?.size >= size)) {
      const larger = createBuffer(this.device, usage, size, `the frame's ${name}`);
      this.#buffers[name]?.destroy();
      this.#buffers[name] = larger;
    }
    let at = 0;
    for (const array of arrays) {
      this.device.queue.writeBuffer(this.#buffers[name], at, array);
      at += array.byteLength;
    }
  }

  /** @param {GPURenderPassEncoder} pass @param {Call[]} calls */
  #drawMeshes(pass, calls) {
    pass.setVertexBuffer(1, this.#buffers.instances);
    for (const { surface, features, cull, first, count } of calls) {
      const { mesh } = surface;
      pass.setPipeline(this.#pipelines.get("mesh", features, mesh.topology, cull));
      pass.setBindGroup(2, surface.group);
      pass.setVertexBuffer(0, mesh.vertices);
      pass.setIndexBuffer(mesh.indices, "uint32");
      pass.drawIndexed(mesh.indexCount, count, 0, 0, first);
    }
  }

  /** @param {GPURenderPassEncoder} pass @param {number} count @param {number} features */
  #drawBones(pass, count, features) {
    if (count === 0) return;
    pass.setPipeline(this.#pipelines.get("bone", features));
    pass.setVertexBuffer(0, this.#buffers.lines);
    pass.draw(4, count);
  }
}
