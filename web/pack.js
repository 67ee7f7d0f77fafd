// Run by `npm pack`: brings in the core that CMake built and the licence, and writes the type declarations.
import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";

const core = `${process.env.SINEW_BUILD ?? "../build"}/web/sinew.wasm`;
if (!existsSync(core)) throw new Error(`${core} is not there: run \`make setup all\` in the folder above first`);
copyFileSync(core, "lib/sinew.wasm");
copyFileSync("../LICENSE", "LICENSE");
rmSync("types", { recursive: true, force: true });
const options = ["--allowJs", "--declaration", "--emitDeclarationOnly", "--skipLibCheck", "--strict"];
const target = ["--target", "es2022", "--module", "nodenext", "--types", "@webgpu/types", "--outDir", "types"];
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", ...options, ...target, "lib/sinew.js"], {
  stdio: "inherit",
});
writeFileSync("types/sinew.d.ts", `/// <reference types="@webgpu/types" />\n${readFileSync("types/sinew.d.ts")}`);
