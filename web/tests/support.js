import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const web = fileURLToPath(new URL("..", import.meta.url));
export const build = resolve(process.env.SINEW_BUILD ?? join(web, "..", "build"));
export const wasm = join(build, "web", "sinew.wasm");
export const scratch = mkdtempSync(join(tmpdir(), "sinew-web-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export const sinew = (...args) => execFileSync(join(build, "sinew"), args, { encoding: "utf8", stdio: "pipe" });

export function write(name, contents) {
  writeFileSync(join(scratch, name), contents);
  return join(scratch, name);
}

export function convert(input, name, ...options) {
  sinew("convert", input, "-o", join(scratch, name), ...options);
  return join(scratch, name);
}
