/** The WebAssembly module that `npm run build` compiles from assembly/ into compiled.js. */
export const WASM_BYTES: number[];
