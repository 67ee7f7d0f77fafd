// What the device keeps from one frame to the next: meshes, images, and surfaces, each a mesh in a material.
// An entry holds a reference to its source, so that no other object can come to have that address.
import { UploadedMesh, bufferOf } from "./meshes.js";
import { bindInOrder } from "./pipelines.js";
import { FEATURE, TEXTURE_SLOTS } from "./shaders.js";
import { Textures } from "./textures.js";

/** @import { Asset } from "../asset.js" */
/** @import { Core } from "../core.js" */
/** @import { UploadedImage } from "./textures.js" */
/** @typedef {{ loaded: Promise<void>, image?: UploadedImage }} PendingImage */

/**
 * @typedef {object} Surface
 * @property {UploadedMesh} mesh
 * @property {any} material A sinew_material.
 * @property {number} features Those that no instance has a say in.
 * @property {boolean} hasHoles Its texture or its vertices have some alpha below 1.
 * @property {GPUBindGroup} group
 */

const IDLE_FRAMES_KEPT = 600;
const COLOR_SLOTS = 2;
const SURFACE_COUNTS_AT = 12;

/** The shaders' Surface. @param {any} material @param {any[]} textures @param {number[]} counts @param {boolean} glows */
function surfaceUniforms(material, textures, counts, glows) {
  const mappings = textures.flatMap(({ rotation, scale, offset, uvSet }) => {
    const [c, s] = [Math.cos(rotation), Math.sin(rotation)];
    return [c * scale[0], s * scale[1], offset[0], uvSet, -s * scale[0], c * scale[1], offset[1], 0];
  });
  const { baseColor, emissive, alphaCutoff, metallic, roughness, normalScale, occlusionStrength } = material;
  const finish = [alphaCutoff, metallic, roughness, normalScale, occlusionStrength];
  const words = new Float32Array([baseColor, glows ? emissive : [0, 0, 0], finish, counts, mappings].flat());
  new Int32Array(words.buffer).set(counts, SURFACE_COUNTS_AT);
  return words;
}

export class Uploads {
  /** @type {Map<string, { value: any, destroy: () => void, lastFrame: number }>} */
  #entries = new Map();
  /** @type {Map<number, Asset>} Their images stay for as long as they do. */
  #prepared = new Map();
  #frame = 0;
  #imagesLoaded = 0;
  #device;
  #core;
  #layout;
  #warn;
  #textures;

  /**
   * @param {GPUDevice} device @param {Core} core @param {GPUBindGroupLayout} layout Of a surface.
   * @param {(message: string) => void} warn
   */
  constructor(device, core, layout, warn) {
    this.#device = device;
    this.#core = core;
    this.#layout = layout;
    this.#warn = warn;
    this.#textures = new Textures(device);
  }

  /** @template T @param {string} key @param {() => { value: T, destroy: () => void }} make @returns {T} */
  #use(key, make) {
    const entry = this.#entries.get(key) ?? { ...make(), lastFrame: 0 };
    this.#entries.set(key, entry);
    entry.lastFrame = this.#frame;
    return entry.value;
  }

  /** @param {number} pointer */
  #mesh(pointer) {
    return this.#use(`mesh ${pointer}`, () => {
      const { api } = this.#core;
      const value = new UploadedMesh(this.#device, this.#core, pointer);
      api.sinew_mesh_retain(pointer);
      return { value, destroy: () => [value.destroy(), api.sinew_mesh_release(pointer)] };
    });
  }

  /** The asset's images that have been asked for. @param {number} asset */
  #imagesOf(asset) {
    return this.#use(`images ${asset}`, () => {
      const { api } = this.#core;
      /** @type {Map<string, PendingImage>} */
      const value = new Map();
      api.sinew_asset_retain(asset);
      const destroy = () => {
        for (const pending of value.values()) pending.loaded.then(() => pending.image?.texture.destroy());
        api.sinew_asset_release(asset);
      };
      return { value, destroy };
    });
  }

  /** @param {number} asset @param {number} index @param {boolean} isColor */
  #startImage(asset, index, isColor) {
    const core = this.#core;
    const { name, mediaType, bytes, byteCount } = core.read("sinew_image", core.api.sinew_asset_image(asset, index));
    const load = async () => {
      try {
        if (bytes === 0) throw new Error("it was not found when the file was converted");
        const image = await this.#textures.upload(
          new Blob([core.bytes(bytes, byteCount)], { type: mediaType }),
          isColor,
        );
        this.#imagesLoaded++;
        return image;
      } catch (error) {
        this.#warn(`image ${index} ("${name}") is left out: ${/** @type {Error} */ (error).message}`);
        return undefined;
      }
    };
    /** @type {PendingImage} */
    const pending = { loaded: load().then((image) => void (pending.image = image)) };
    return pending;
  }

  /** A material's textures in the order of their slots, each with its image. @param {number} asset @param {any} material */
  #texturesOf(asset, material) {
    return TEXTURE_SLOTS.map((name, slot) => {
      const texture = this.#core.read("sinew_texture", material[`${name}Texture`]);
      if (texture.image < 0) return texture;
      const images = this.#imagesOf(asset);
      const key = `${texture.image} ${slot < COLOR_SLOTS}`;
      if (!images.has(key)) images.set(key, this.#startImage(asset, texture.image, slot < COLOR_SLOTS));
      return { ...texture, pending: images.get(key) };
    });
  }

  /** @param {Asset} asset */
  async prepare(asset) {
    const core = this.#core;
    const pointer = asset.pointerFor(core);
    this.#prepared.set(pointer, asset);
    for (let i = 0; i < core.api.sinew_asset_material_count(pointer); i++) {
      this.#texturesOf(pointer, core.read("sinew_material", core.api.sinew_asset_material(pointer, i)));
    }
    await Promise.all([...this.#imagesOf(pointer).values()].map(({ loaded }) => loaded));
  }

  /** @param {{ mesh: number, material: number, images: number }} draw @returns {Surface} */
  surface(draw) {
    const mesh = this.#mesh(draw.mesh);
    if (draw.images !== 0) this.#imagesOf(draw.images);
    // A draw's material is a copy that moves, so it is known by its contents.
    const words = this.#core.ints(draw.material, this.#core.sizeOf("sinew_material") / 4).join();
    const key = `surface ${draw.mesh} ${draw.images} ${draw.images && this.#imagesLoaded} ${words}`;
    return this.#use(key, () =>
      this.#createSurface(mesh, draw.images, this.#core.read("sinew_material", draw.material)),
    );
  }

  /** @param {UploadedMesh} mesh @param {number} asset @param {any} material */
  #createSurface(mesh, asset, material) {
    const textures = this.#texturesOf(asset, material);
    /** @type {(UploadedImage | undefined)[]} */
    const images = textures.map(({ pending }) => pending?.image);
    // Lines and points that came with no normals have nothing to be lit by.
    const unlit = material.unlit || (mesh.flatShaded && mesh.topology !== "triangle-list");
    const features =
      images.reduce((bits, image, slot) => bits | (image ? 1 << slot : 0), 0) |
      (textures[0].nearest ? FEATURE.SHEET : 0) |
      (mesh.hasMorphs ? FEATURE.MORPHED : 0) |
      (unlit ? FEATURE.UNLIT : mesh.flatShaded ? FEATURE.FLAT : 0);
    // The emissive factor is there to scale its texture; without it the whole surface would glow.
    const emissive = TEXTURE_SLOTS.indexOf("emissive");
    const glows = textures[emissive].image < 0 || images[emissive] !== undefined;
    const buffer = bufferOf(
      this.#device,
      GPUBufferUsage.UNIFORM,
      surfaceUniforms(material, textures, mesh.counts, glows),
    );
    const sampled = textures.flatMap((texture, slot) => [
      (images[slot]?.texture ?? this.#textures.blank).createView(),
      this.#textures.sampler(texture),
    ]);
    const group = bindInOrder(this.#device, this.#layout, [{ buffer }, { buffer: mesh.extras }, ...sampled]);
    const hasHoles = mesh.seeThrough || images[0]?.seeThrough === true;
    return { value: { mesh, material, features, hasHoles, group }, destroy: () => buffer.destroy() };
  }

  /** Ends a frame. A surface is never used later than its mesh and images, so it never outlasts them. */
  sweep(idleFramesKept = IDLE_FRAMES_KEPT) {
    for (const [pointer, asset] of this.#prepared) {
      if (asset.released) this.#prepared.delete(pointer);
      else this.#imagesOf(pointer);
    }
    this.#frame++;
    for (const [key, entry] of this.#entries) {
      if (this.#frame - entry.lastFrame > idleFramesKept) {
        entry.destroy();
        this.#entries.delete(key);
      }
    }
  }
}
