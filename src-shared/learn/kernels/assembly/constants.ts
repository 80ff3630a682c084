/**
 * Four copies of a constant. V8 rebuilds a literal vector at each use inside a loop, but keeps one in a register if it
 * depends on an argument, so any finite argument will do for `unknown`.
 */
export function inRegister(value: f32, unknown: f32): v128 {
  return f32x4.splat(value + 0 * unknown);
}
