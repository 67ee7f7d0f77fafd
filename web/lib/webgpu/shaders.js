// The shaders. They give the same picture as those in src/render/shaders, which explain the lighting.

export const MAX_LIGHTS = 64;

/** Each has the feature 1 << its place here, and two bindings from FIRST_TEXTURE_BINDING on. */
export const TEXTURE_SLOTS = ["baseColor", "emissive", "metallicRoughness", "normal", "occlusion"];
export const FIRST_TEXTURE_BINDING = 2;

/** What a pipeline is specialised for. */
export const FEATURE = {
  SKINNED: 1 << 5,
  MORPHED: 1 << 6,
  FLAT: 1 << 7,
  UNLIT: 1 << 8,
  MASKED: 1 << 9,
  SOLID_PART: 1 << 10,
  BLENDED: 1 << 11,
  ADDITIVE: 1 << 12,
  DROP_BACK: 1 << 13,
  DROP_FRONT: 1 << 14,
  SHADOWED: 1 << 15,
  FROM_LIGHT: 1 << 16,
  DEPTH_ONLY: 1 << 17,
  /** The base colour's texels are squares. */
  SHEET: 1 << 18,
};

const featureFlags = Object.entries(FEATURE).map(([name, bit]) => `override ${name} = (features & ${bit}u) != 0u;`);

const textureReaders = TEXTURE_SLOTS.map(
  (name, slot) => /* wgsl */ `
override ${name}Present = (features & ${1 << slot}u) != 0u;
@group(2) @binding(${FIRST_TEXTURE_BINDING + 2 * slot}) var ${name}Map: texture_2d<f32>;
@group(2) @binding(${FIRST_TEXTURE_BINDING + 2 * slot + 1}) var ${name}Sampler: sampler;
fn ${name}Texel(uvs: vec4f) -> vec4f {
  if (${name}Present) { return textureSample(${name}Map, ${name}Sampler, mapped(uvs, ${slot})); }
  return vec4f(1);
}`,
);

const frameSource = /* wgsl */ `
override features = 0u;
${featureFlags.join("\n")}

struct Light { place: vec4f, color: vec4f }
struct Frame {
  toClip: mat4x4f, toShadow: mat4x4f,
  eye: vec4f, sky: vec4f, earth: vec4f, ground: vec4f, ink: vec4f, veil: vec4f,
  halfSize: vec2f, pen: f32, gridSpacing: f32,
  shadowTexel: f32, shadowOffset: f32, lightCount: f32,
  lights: array<Light, ${MAX_LIGHTS}>,
}
@group(0) @binding(0) var<uniform> frame: Frame;
@group(1) @binding(0) var shadowMap: texture_depth_2d;
@group(1) @binding(1) var shadowSampler: sampler_comparison;

fn toPass() -> mat4x4f {
  if (FROM_LIGHT) { return frame.toShadow; }
  return frame.toClip;
}

fn lightReaching(position: vec3f, taps: i32, spacing: f32) -> f32 {
  let at = (frame.toShadow * vec4f(position, 1)).xyz;
  // WebGPU's samplers have no border colour.
  if (!SHADOWED || any(abs(at.xy) > vec2f(1))) { return 1; }
  var sums = vec2f(0);
  for (var i = 0; i < taps * taps; i++) {
    let offset = vec2f(f32(i % taps), f32(i / taps)) - 0.5 * f32(taps - 1);
    let tent = 0.5 * f32(taps + 1) - abs(offset);
    let uv = at.xy * vec2f(0.5, -0.5) + 0.5 + offset * spacing * frame.shadowTexel;
    sums += tent.x * tent.y * vec2f(textureSampleCompareLevel(shadowMap, shadowSampler, uv, min(at.z, 0.9999)), 1);
  }
  return sums.x / sums.y;
}`;

const meshVertexSource = /* wgsl */ `
struct Mapping { u: vec4f, v: vec4f }
struct Surface {
  baseColor: vec4f, emissive: vec3f, alphaCutoff: f32,
  metallic: f32, roughness: f32, normalScale: f32, occlusionStrength: f32,
  vertexCount: i32, extraInfluences: i32, morphCount: i32, morphStart: i32,
  mappings: array<Mapping, ${TEXTURE_SLOTS.length}>,
}
@group(0) @binding(1) var<storage> palette: array<mat4x4f>;
@group(0) @binding(2) var<storage> morphWeights: array<f32>;
@group(2) @binding(0) var<uniform> surface: Surface;
@group(2) @binding(1) var<storage> extras: array<f32>;

struct Vertex {
  @builtin(vertex_index) index: u32,
  @location(0) position: vec3f, @location(1) normal: vec3f, @location(2) uvs: vec4f, @location(3) color: vec4f,
  @location(4) joints: vec4f, @location(5) weights: vec4f, @location(6) uvBounds: vec4f,
}
struct Instance {
  @location(7) x: vec4f, @location(8) y: vec4f, @location(9) z: vec4f, @location(10) w: vec4f,
  @location(11) color: vec4f, @location(12) wash: vec4f, @location(13) starts: vec2i,
}
struct Point {
  @builtin(position) @invariant clip: vec4f,
  @location(0) position: vec3f,
  @location(1) @interpolate(perspective, centroid) normal: vec3f,
  @location(2) @interpolate(perspective, centroid) uvs: vec4f,
  @location(3) @interpolate(perspective, centroid) color: vec4f,
  @location(4) @interpolate(flat) wash: vec4f,
  @location(5) @interpolate(flat) handednessAndFade: vec2f,
  @location(6) @interpolate(flat) uvBounds: vec4f,
}

fn extraVector(at: i32) -> vec3f { return vec3f(extras[at], extras[at + 1], extras[at + 2]); }

fn skinMatrix(vertex: Vertex, first: i32) -> mat4x4f {
  let at = vec4i(vertex.joints) + first;
  let w = vertex.weights;
  var sum = palette[at.x] * w.x + palette[at.y] * w.y + palette[at.z] * w.z + palette[at.w] * w.w;
  for (var i = 0; i < surface.extraInfluences; i++) {
    let pair = 2 * (i32(vertex.index) * surface.extraInfluences + i);
    sum += palette[first + i32(extras[pair])] * extras[pair + 1];
  }
  sum[3].w = 1;
  return sum;
}

@vertex fn meshVertex(vertex: Vertex, instance: Instance) -> Point {
  var point = vertex.position;
  var facing = vertex.normal;
  if (MORPHED && instance.starts.y >= 0) {
    for (var i = 0; i < surface.morphCount; i++) {
      let weight = morphWeights[instance.starts.y + i];
      let at = surface.morphStart + 6 * (i * surface.vertexCount + i32(vertex.index));
      point += weight * extraVector(at);
      facing += weight * extraVector(at + 3);
    }
  }
  var m = mat4x4f(instance.x, instance.y, instance.z, instance.w);
  if (SKINNED) { m *= skinMatrix(vertex, instance.starts.x); }
  let world = m * vec4f(point, 1);
  let cofactors = mat3x3f(cross(m[1].xyz, m[2].xyz), cross(m[2].xyz, m[0].xyz), cross(m[0].xyz, m[1].xyz));
  let handedness = select(1.0, -1.0, dot(m[0].xyz, cofactors[0]) < 0);
  facing = cofactors * facing * handedness;
  facing /= max(peakOf(abs(facing)), 1e-30);
  let color = vertex.color * surface.baseColor * vec4f(instance.color.rgb, 1);
  return Point(toPass() * world, world.xyz, unit(facing), vertex.uvs, color, instance.wash,
               vec2f(handedness, instance.color.a), vertex.uvBounds);
}`;

const meshFragmentSource = /* wgsl */ `
fn mapped(uvs: vec4f, slot: i32) -> vec2f {
  let mapping = surface.mappings[slot];
  let uv = vec3f(select(uvs.zw, uvs.xy, mapping.u.w == 0), 1);
  return vec2f(dot(mapping.u.xyz, uv), dot(mapping.v.xyz, uv));
}
${textureReaders.join("\n")}

fn baseColorAt(p: Point) -> vec4f {
  let held = vec4f(clamp(p.uvs.xy, p.uvBounds.xy, p.uvBounds.zw), p.uvs.zw);
  return p.color * baseColorTexel(select(p.uvs, held, SHEET));
}

fn peakOf(v: vec3f) -> f32 { return max(v.x, max(v.y, v.z)); }
fn unit(v: vec3f) -> vec3f { return v * inverseSqrt(max(dot(v, v), 1e-30)); }
fn fifthPower(x: f32) -> f32 { return x * x * x * x * x; }
fn surroundings(direction: vec3f) -> vec3f { return mix(frame.earth.rgb, frame.sky.rgb, direction.y * 0.5 + 0.5); }
fn isCutOut(alpha: f32) -> bool { return MASKED && alpha < surface.alphaCutoff; }
fn opacity(p: Point, alpha: f32) -> f32 { return saturate(alpha * p.handednessAndFade.y); }

fn bumped(uvs: vec4f, n: vec3f, alongX: vec3f, alongY: vec3f, front: bool) -> vec3f {
  let uv = mapped(uvs, ${TEXTURE_SLOTS.indexOf("normal")});
  let uvX = dpdx(uv);
  let uvY = dpdy(uv);
  let acrossX = cross(alongY, n);
  let acrossY = cross(n, alongX);
  let side = select(1.0, -1.0, (dot(alongX, acrossX) < 0) == front);
  let tangent = unit(acrossX * uvX.x + acrossY * uvY.x) * side;
  let bitangent = unit(acrossX * uvX.y + acrossY * uvY.y) * -side;
  let bump = normalTexel(uvs).xyz * 2 - 1;
  return unit((tangent * bump.x + bitangent * bump.y) * surface.normalScale + n * bump.z);
}

fn highlight(nl: f32, nv: f32, nh: f32, roughness: f32) -> f32 {
  let alpha = roughness * roughness;
  let lobe = alpha / (nh * nh * (alpha * alpha - 1) + 1);
  return lobe * lobe * 0.5 / mix(2 * nl * nv, nl + nv, alpha);
}

fn lit(p: Point, albedo: vec3f, front: bool) -> vec3f {
  let view = unit(frame.eye.xyz - p.position * frame.eye.w);
  let alongX = dpdx(p.position) / frame.ground.w;
  let alongY = dpdy(p.position) / frame.ground.w;
  let plain = unit(select(select(-p.normal, p.normal, front), cross(alongY, alongX), FLAT));
  var n = plain;
  if (normalPresent) { n = bumped(p.uvs, plain, alongX, alongY, front); }

  let finish = vec2f(surface.roughness, surface.metallic) * metallicRoughnessTexel(p.uvs).gb;
  let roughness = clamp(finish.x, 0.1, 1);
  let metallic = saturate(finish.y);
  let diffuse = albedo * (1 - metallic);
  let specular = mix(vec3f(0.04), albedo, metallic);
  let nv = clamp(dot(n, view), 0.01, 1);
  let gloss = 1 - roughness;
  let mirror = specular + (max(vec3f(gloss), specular) - specular) * fifthPower(1 - nv) * gloss;
  var sum = diffuse * surroundings(n) + mirror * surroundings(mix(reflect(-view, n), n, roughness * roughness));
  sum *= mix(1, occlusionTexel(p.uvs).r, surface.occlusionStrength);

  let unshadowed = lightReaching(p.position + plain * frame.shadowOffset, 3, 1);
  let scattered = diffuse + specular * metallic * roughness * roughness * 0.6;
  for (var i = 0; i < i32(frame.lightCount); i++) {
    let light = frame.lights[i];
    var toLight = light.place.xyz;
    var reach = 1.0;
    if (light.place.w > 0) {
      toLight = (toLight - p.position) / light.place.w;
      reach = max(1 - dot(toLight, toLight), 0);
    }
    let l = unit(toLight);
    let h = unit(l + view);
    let nl = max(dot(n, l), 0);
    let fresnel = specular + (1 - specular) * fifthPower(1 - saturate(dot(view, h)));
    let response = scattered + fresnel * highlight(nl, nv, saturate(dot(n, h)), roughness);
    sum += response * light.color.rgb * (nl * reach * reach * mix(1, unshadowed, light.color.a));
  }
  return sum;
}

fn compressed(radiance: vec3f) -> vec3f {
  const knee = 0.85;
  let peak = max(peakOf(radiance), knee);
  let excess = peak - knee;
  let shown = knee + (1 - knee) * excess / (excess + 1 - knee);
  return mix(vec3f(shown), radiance * (shown / peak), 1 / (1 + 0.15 * (peak - shown)));
}

@fragment fn meshFragment(p: Point, @builtin(front_facing) counterClockwise: bool) -> @location(0) vec4f {
  if (DEPTH_ONLY) { return vec4f(0); }
  let front = counterClockwise == (p.handednessAndFade.x > 0);
  let base = baseColorAt(p);
  var shown = mix(base.rgb, p.wash.rgb, p.wash.a);
  if (!UNLIT) { shown = compressed(lit(p, shown, front) + surface.emissive * emissiveTexel(p.uvs).rgb); }
  let alpha = select(1, opacity(p, base.a), BLENDED);
  let isDropped = (DROP_BACK && !front) || (DROP_FRONT && front);
  if (isCutOut(base.a) || (SOLID_PART && opacity(p, base.a) < 0.99) || isDropped) { discard; }
  return vec4f(shown * alpha, alpha);
}

// A fine pattern of holes reads, once the map is filtered, as a lighter shadow.
@fragment fn casterFragment(p: Point) {
  let alpha = baseColorAt(p).a;
  let at = vec2i(p.clip.xy);
  let mixed = at.x ^ at.y;
  let threshold = (f32((mixed & 1) * 8 + (at.y & 1) * 4 + (mixed & 2) + (at.y & 2) / 2) + 0.5) / 16;
  if (isCutOut(alpha) || (BLENDED && opacity(p, alpha) < threshold)) { discard; }
}`;

const groundSource = /* wgsl */ `
struct GroundPoint { @builtin(position) clip: vec4f, @location(0) position: vec3f }

@vertex fn groundVertex(@builtin(vertex_index) index: u32) -> GroundPoint {
  let corner = vec2f(vec2u(index & 1, index >> 1)) * 2 - 1;
  let position = frame.ground.xyz + vec3f(corner.x, 0, corner.y) * frame.ground.w;
  return GroundPoint(frame.toClip * vec4f(position, 1), position);
}

fn over(top: vec4f, under: vec4f) -> vec4f { return top + under * (1 - top.a); }

@fragment fn groundFragment(p: GroundPoint) -> @location(0) vec4f {
  let cells = p.position.xz / frame.gridSpacing;
  let perPixel = max(fwidth(cells), vec2f(1e-6));
  let pixelsAway = abs(fract(cells + 0.5) - 0.5) / perPixel;
  let cover = saturate(0.75 + 0.3 * frame.pen - pixelsAway) * (1 - smoothstep(vec2f(0.1), vec2f(0.4), perPixel));
  let outward = length(p.position.xz - frame.ground.xz) / frame.ground.w;
  let lines = vec4f(frame.ink.rgb, 1) * max(cover.x, cover.y) * frame.ink.a;
  let shade = (1 - lightReaching(p.position, 5, 1.5)) * (1 - smoothstep(0.7, 1, outward));
  let grid = over(lines, frame.veil) * (1 - smoothstep(0.15, 1, outward));
  return over(vec4f(0.002, 0.003, 0.008, 1) * 0.48 * shade, grid);
}`;

const boneSource = /* wgsl */ `
struct BonePoint {
  @builtin(position) clip: vec4f,
  @location(0) pixel: vec2f,
  @location(1) @interpolate(flat) span: f32,
  @location(2) @interpolate(flat) color: vec4f,
}

@vertex fn boneVertex(@builtin(vertex_index) index: u32, @location(0) head: vec3f, @location(1) tail: vec3f,
                      @location(2) color: vec4f) -> BonePoint {
  let halfSize = select(frame.halfSize, vec2f(0.5 / frame.shadowTexel), FROM_LIGHT);
  var a = toPass() * vec4f(head, 1);
  var b = toPass() * vec4f(tail, 1);
  if (max(a.z, b.z) <= 0) { return BonePoint(vec4f(0, 0, 0, 1), vec2f(0), 0, color); }
  if (a.z < 0) { a = mix(a, b, a.z / (a.z - b.z)); } else if (b.z < 0) { b = mix(b, a, b.z / (b.z - a.z)); }
  let start = a.xy / a.w * halfSize;
  let way = b.xy / b.w * halfSize - start;
  let span = length(way);
  let along = select(vec2f(1, 0), way / max(span, 1e-3), span > 1e-3);
  let margin = select(3 * frame.pen + 2, 2 * frame.pen, FROM_LIGHT);
  let pixel = vec2f(select(span + margin, -margin, (index & 1) == 0), select(margin, -margin, index < 2));
  let corner = start + along * pixel.x + vec2f(-along.y, along.x) * pixel.y;
  let depth = select(0, mix(a.z, b.z, f32(index & 1)), FROM_LIGHT);
  return BonePoint(vec4f(corner / halfSize, depth, 1), pixel, span, color);
}

@fragment fn boneFragment(p: BonePoint) -> @location(0) vec4f {
  let width = select(clamp(p.span / 8, 0.5 * frame.pen, 2.2 * frame.pen), 1.5 * frame.pen, p.span < 1e-3);
  let along = clamp(p.pixel.x, 0, p.span);
  let shaft = distance(p.pixel, vec2f(along, 0)) - width * mix(1, 0.35, along / max(p.span, 1e-3));
  let outside = min(shaft, distance(p.pixel, vec2f(p.span, 0)) - width);
  let rim = saturate(0.5 + 0.6 * frame.pen - outside);
  return vec4f(p.color.rgb * mix(0.08, 1, saturate(0.5 - outside)), 1) * rim * p.color.a;
}`;

export const SCENE_SHADERS = [frameSource, meshVertexSource, meshFragmentSource, groundSource, boneSource].join("\n");

/** Draws one level of a texture from the level before. */
export const MIPMAP_SHADERS = /* wgsl */ `
@group(0) @binding(0) var larger: texture_2d<f32>;
@group(0) @binding(1) var smoothly: sampler;
struct Corner { @builtin(position) clip: vec4f, @location(0) uv: vec2f }

@vertex fn cover(@builtin(vertex_index) index: u32) -> Corner {
  let uv = vec2f(vec2u(index & 1, index >> 1)) * 2;
  return Corner(vec4f(uv * vec2f(2, -2) + vec2f(-1, 1), 0, 1), uv);
}

@fragment fn halve(corner: Corner) -> @location(0) vec4f { return textureSample(larger, smoothly, corner.uv); }`;
