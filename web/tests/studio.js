// A page on a loopback server that draws a file with the module, at rest or as a clip starts, as `sinew render` would.
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { PNG } from "pngjs";
import { keepPicture, launch, pictureFromUrl, watch } from "./browser.js";
import { scratch, sinew, wasm, web } from "./support.js";

const SIDE = 320;

export function drawnByVulkan(file, ...options) {
  const output = join(scratch, "vulkan.png");
  sinew("render", file, "-o", output, "--size", String(SIDE), "--background", "#e2e6ed", ...options);
  return PNG.sync.read(readFileSync(output));
}

/** Runs in the browser. */
async function drawInPage({ side, clip, look, lights = [] }) {
  const { Crowd, DrawList, Engine, Framing, Outfit, Renderer } = await import("/lib/sinew.js");
  const canvas = (window.canvas ??= Object.assign(document.createElement("canvas"), { width: side, height: side }));
  const engine = (window.engine ??= await Engine.create());
  const renderer = (window.renderer ??= await Renderer.create(engine, canvas));
  const asset = engine.load(await (await fetch("/asset")).arrayBuffer());
  await renderer.prepare(asset);
  const [list, framing] = [new DrawList(engine), new Framing(engine)];
  const crowd = new Crowd(asset.rigs[0]);
  if (clip) crowd.animators[0].play(asset.clip(clip));
  crowd.update(0);
  list.add(crowd, new Outfit(asset), look);
  for (const light of lights) list.addLight(light);
  framing.add(list);
  renderer.draw(list, { focus: framing.bounds });
  return canvas.toDataURL();
}

export async function openStudio() {
  let asset;
  const server = createServer(({ url }, response) => {
    const file = { "/asset": asset, "/lib/sinew.wasm": wasm }[url] ?? join(web, url);
    const isServed = (url === "/asset" || url.startsWith("/lib/")) && existsSync(file);
    response.setHeader("Content-Type", isServed ? "text/javascript" : "text/html");
    response.end(isServed ? readFileSync(file) : "<!doctype html>");
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const origin = `http://127.0.0.1:${server.address().port}/`;
  const browser = await launch();
  const page = await browser.newPage();
  const problems = watch(page, (url) => url.startsWith(origin));
  await page.goto(origin);
  const draw = async (file, { name, ...options } = {}) => {
    asset = file;
    const drawn = pictureFromUrl(await page.evaluate(drawInPage, { side: SIDE, ...options }));
    if (name) keepPicture(name, PNG.sync.write(drawn));
    return drawn;
  };
  return { draw, problems, close: () => browser.close().then(() => server.close()) };
}
