// Where a motion goes, where its ground is, and where a crowd of it stands. As cli/stage/measure.c has them.
import { Crowd } from "../lib/crowd.js";
import { Framing } from "../lib/drawing.js";
import { clamp, cornersOf, isEmpty, minus, plus } from "../lib/vectors.js";

/** @import { Clip } from "../lib/asset.js" */
/** @import { Box, DrawList, Outfit } from "../lib/drawing.js" */
/** @import { Engine } from "../lib/engine.js" */
/** @typedef {{ framing: Framing, groundHeight: number }} Motion */

const LOOKS_A_SECOND = 20;
const FEWEST_LOOKS = 6;
const MOST_LOOKS = 24;

/** @param {Box} box */
const longestSide = (box) => Math.max(...minus(box.max, box.min));

/** It must not follow the motion, or it would hide feet that float or sink. @param {Box} rest @param {Box} motion */
function findGround(rest, motion) {
  if (isEmpty(rest)) return 0;
  const lowest = motion.min[1];
  const height = rest.max[1] - rest.min[1];
  const soles = Math.abs(rest.min[1]) < 0.03 * height ? 0 : rest.min[1];
  const onSoles = soles < 0 ? Math.abs(soles - lowest) < Math.abs(lowest) : Math.min(soles, lowest) > longestSide(rest);
  const ground = onSoles ? soles : 0;
  return lowest < ground - 0.3 * height ? lowest : ground;
}

/**
 * Adds the moments of a clip to the framing. With no clip, that is the rest pose.
 * @param {Framing} framing @param {DrawList} list @param {Outfit} outfit @param {Clip | undefined} clip
 */
function followClip(framing, list, outfit, clip) {
  const body = new Crowd(outfit.rig);
  const duration = clip?.duration ?? 0;
  const steps = duration && clamp(Math.ceil(duration * LOOKS_A_SECOND), FEWEST_LOOKS, MOST_LOOKS);
  if (clip) body.animators[0].play(clip, { loop: "hold" });
  for (let step = 0; step <= steps; step++) {
    body.update(step && duration / steps);
    list.clear();
    list.add(body, outfit);
    framing.add(list);
  }
  body.release();
}

/**
 * @param {Engine} engine @param {DrawList} list For scratch. @param {Outfit} outfit
 * @param {Clip | undefined} clip @param {Clip} [layer] It is given room, and has no say in the ground.
 * @returns {Motion}
 */
export function measureMotion(engine, list, outfit, clip, layer) {
  const [rest, framing] = [new Framing(engine), new Framing(engine)];
  followClip(rest, list, outfit, undefined);
  followClip(framing, list, outfit, clip);
  const groundHeight = findGround(rest.bounds, framing.bounds);
  rest.release();
  if (layer) followClip(framing, list, outfit, layer);
  // So that what flies is seen with the ground under it.
  const { min, max } = isEmpty(framing.bounds) ? { min: [0, 0, 0], max: [0, 0, 0] } : framing.bounds;
  framing.addPoint([(min[0] + max[0]) / 2, groundHeight, (min[2] + max[2]) / 2]);
  return { framing, groundHeight };
}

/** Places the members, and returns a framing round them all. @param {Engine} engine @param {Crowd} crowd @param {Motion} motion */
export function standInGrid(engine, crowd, motion) {
  const count = crowd.animators.length;
  const columns = Math.ceil(Math.sqrt(count));
  const rows = Math.ceil(count / columns);
  const box = motion.framing.bounds;
  const [width, , depth] = minus(box.max, box.min);
  // Room for each to move in, but a clip that travels need not scatter the crowd.
  const spacing = clamp(Math.max(width, depth), 0.45 * crowd.rig.extent, 1.2 * crowd.rig.extent);
  const half = [((columns - 1) * spacing) / 2, 0, ((rows - 1) * spacing) / 2];
  const { transforms } = crowd;
  for (let i = 0; i < count; i++) {
    transforms[16 * i + 12] = (i % columns) * spacing - half[0];
    transforms[16 * i + 14] = half[2] - Math.floor(i / columns) * spacing;
  }
  const framing = new Framing(engine);
  for (const corner of cornersOf({ min: minus(box.min, half), max: plus(box.max, half) })) framing.addPoint(corner);
  return framing;
}
