// Decoding images, with the browser's own decoders, and sampling them.
import { bindInOrder } from "./pipelines.js";
import { MIPMAP_SHADERS } from "./shaders.js";

/** @typedef {{ texture: GPUTexture, seeThrough: boolean }} UploadedImage */

/** @type {GPUAddressMode[]} */
const WRAPS = ["repeat", "clamp-to-edge", "mirror-repeat"];

/** @param {ImageBitmap} bitmap */
function hasAlpha(bitmap) {
  const { width, height } = bitmap;
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  context?.drawImage(bitmap, 0, 0);
  const pixels = context?.getImageData(0, 0, width, height).data ?? [];
  for (let i = 3; i < pixels.length; i += 4) if (pixels[i] < 255) return true;
  return false;
}

export class Textures {
  /** @type {Map<GPUTextureFormat, GPURenderPipeline>} */
  #halvers = new Map();
  #device;

  /** @param {GPUDevice} device */
  constructor(device) {
    this.#device = device;
    /** Stands in where a material has no texture. The shaders never read it. */
    this.blank = device.createTexture({ size: [1, 1], format: "rgba8unorm", usage: GPUTextureUsage.TEXTURE_BINDING });
  }

  /** @param {{ wrapU: number, wrapV: number, nearest: boolean }} texture */
  sampler({ wrapU, wrapV, nearest }) {
    const filter = nearest ? "nearest" : "linear";
    return this.#device.createSampler({
      addressModeU: WRAPS[wrapU],
      addressModeV: WRAPS[wrapV],
      magFilter: filter,
      minFilter: filter,
      mipmapFilter: filter,
      // A sheet of square texels packs its pieces edge to edge, and mipmaps would run them together.
      lodMaxClamp: nearest ? 0 : 32,
    });
  }

  /** @param {Blob} file @param {boolean} isColor @returns {Promise<UploadedImage>} */
  async upload(file, isColor) {
    const device = this.#device;
    const bitmap = await createImageBitmap(file, { premultiplyAlpha: "none", colorSpaceConversion: "none" });
    try {
      const size = [bitmap.width, bitmap.height];
      const longest = device.limits.maxTextureDimension2D;
      if (Math.max(...size) > longest) throw new Error(`it is past the device's limit of ${longest} pixels a side`);
      const texture = device.createTexture({
        size,
        format: isColor ? "rgba8unorm-srgb" : "rgba8unorm",
        mipLevelCount: 1 + Math.floor(Math.log2(Math.max(...size))),
        usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST | GPUTextureUsage.RENDER_ATTACHMENT,
      });
      device.queue.copyExternalImageToTexture({ source: bitmap }, { texture }, size);
      this.#makeMipmaps(texture);
      return { texture, seeThrough: isColor && file.type !== "image/jpeg" && hasAlpha(bitmap) };
    } finally {
      bitmap.close();
    }
  }

  /** @param {GPUTextureFormat} format */
  #createHalver(format) {
    const module = this.#device.createShaderModule({ code: MIPMAP_SHADERS });
    const fragment = { module, targets: [{ format }] };
    return this.#device.createRenderPipeline({ layout: "auto", vertex: { module }, fragment });
  }

  /** @param {GPUTexture} texture */
  #makeMipmaps(texture) {
    const device = this.#device;
    const pipeline = this.#halvers.get(texture.format) ?? this.#createHalver(texture.format);
    this.#halvers.set(texture.format, pipeline);
    const sampler = device.createSampler({ minFilter: "linear" });
    const level = (/** @type {number} */ baseMipLevel) => texture.createView({ baseMipLevel, mipLevelCount: 1 });
    const commands = device.createCommandEncoder();
    for (let i = 1; i < texture.mipLevelCount; i++) {
      const pass = commands.beginRenderPass({
        colorAttachments: [{ view: level(i), loadOp: "clear", storeOp: "store" }],
      });
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, bindInOrder(device, pipeline.getBindGroupLayout(0), [level(i - 1), sampler]));
      pass.draw(3);
      pass.end();
    }
    device.queue.submit([commands.finish()]);
  }
}
